//! The chance of an attack, from trial battles against what the ruler can see of the defenders.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_egui::egui::{RichText, Ui};

use super::context::BoardContext;
use super::parts;
use crate::campaign::fog::View;
use crate::campaign::rules::military::{self, Attack, AttackKind, TRIAL_BATTLES, TrialResult};
use crate::campaign::state::{Actor, Order, Sight};
use crate::client::prelude::*;
use crate::text::counted;

/// It holds for one view only. One attack is tried at a time.
#[derive(Default)]
pub struct AttackOdds {
    known: BTreeMap<Attack, Odds>,
    trial: Option<RunningTrial>,
}

struct RunningTrial {
    attack: Attack,
    job: Job<TrialResult>,
    /// The last frame in which something on screen was waiting for it.
    wanted: u64,
}

#[derive(Clone, Copy)]
pub enum Odds {
    Pending,
    /// The defenders are out of sight, or the trial broke down.
    Unknown,
    Known(TrialResult),
}

impl AttackOdds {
    pub fn of(&mut self, context: &egui::Context, view: &Arc<View>, attack: &Attack) -> Odds {
        if view.sight(attack.objective.province) < Sight::Bordering {
            return Odds::Unknown;
        }
        if let Some(trial) = &mut self.trial
            && let Some(result) = trial.job.poll(context)
        {
            let odds = result.map_or(Odds::Unknown, Odds::Known);
            self.known.insert(trial.attack.clone(), odds);
            self.trial = None;
        }
        if let Some(&odds) = self.known.get(attack) {
            return odds;
        }
        let now = context.cumulative_frame_nr();
        (self.trial).take_if(|trial| trial.attack != *attack && trial.wanted + 1 < now);
        let trial = self.trial.get_or_insert_with(|| {
            context.request_repaint();
            RunningTrial {
                attack: attack.clone(),
                job: Job::spawn(
                    (view.clone(), attack.clone()),
                    |(view, attack), progress| {
                        military::try_attack(&view, &attack, &|| progress.goes_on())
                    },
                ),
                wanted: now,
            }
        });
        if trial.attack == *attack {
            trial.wanted = now;
        }
        Odds::Pending
    }
}

/// The first commander whose order leads to a fight, and its attack. All who are bound for the same
/// fight join in.
fn planned_attack(board: &BoardContext, orders: &[(Actor, &Order)]) -> Option<(Actor, Attack)> {
    let (leader, objective) = orders.iter().find_map(|&(actor, order)| {
        Some((actor, military::objective(board.view, actor, order)?))
    })?;
    let mut attacks = military::attacks(board.view, board.realm, orders).into_iter();
    Some((
        leader,
        attacks.find(|attack| attack.objective == objective)?,
    ))
}

/// Warns if these orders do not all lead to `attack`, and says whom its odds are for.
fn waves(ui: &mut Ui, view: &View, leader: Actor, attack: &Attack, orders: &[(Actor, &Order)]) {
    let fights: BTreeSet<_> = orders
        .iter()
        .filter_map(|&(actor, order)| military::objective(view, actor, order))
        .filter(|objective| objective.kind == AttackKind::Field)
        .collect();
    let (count, place) = (fights.len(), attack.objective.province);
    if count < 2 {
        return;
    }
    let warning = if fights.iter().all(|fight| fight.province == place) {
        format!(
            "They reach {} in {count} waves, and each wave fights alone.",
            view[place].name
        )
    } else {
        format!("They make {count} separate attacks, and each party fights alone.")
    };
    ui.add(egui::Label::new(RichText::new(warning).size(13.0).color(ui.palette().bad)).wrap());
    let name = &view[leader.id].name;
    let party = match attack.commanders.len() {
        0 | 1 => format!("The odds are for {name} alone."),
        all => format!(
            "The odds are only for {name} and {}.",
            counted(all - 1, "other commander")
        ),
    };
    parts::note(ui, &party);
}

/// Shows the odds if any of these orders leads to a fight.
pub fn show(ui: &mut Ui, board: &mut BoardContext, orders: &[(Actor, &Order)]) {
    let Some((leader, attack)) = planned_attack(board, orders) else {
        return;
    };
    let (view, objective) = (board.view, attack.objective);
    waves(ui, view, leader, &attack, orders);
    let heading = match objective.kind {
        AttackKind::Raid(_) => "Chance to win if caught",
        _ => "Chance to win",
    };
    let outlook = match board.focus.attack_odds.of(ui, view, &attack) {
        Odds::Pending => {
            ui.fact(heading, "…");
            return;
        }
        Odds::Unknown => {
            ui.caption("You cannot tell who would stand against them.");
            return;
        }
        Odds::Known(outlook) => outlook,
    };
    let palette = ui.palette();
    let tone = match outlook.percent() {
        75.. => palette.good,
        40.. => palette.accent,
        _ => palette.bad,
    };
    let figure = RichText::new(format!("about {}%", outlook.percent()));
    ui.fact(heading, figure.font(widgets::bold(14.0)).color(tone));
    let place = match objective.delay {
        0 => String::new(),
        _ => format!(" for {}", view[objective.province].name),
    };
    let foes = match objective.kind {
        AttackKind::Assassination(_) => "a likely victim with no guards",
        _ => "those you can see",
    };
    let losses = match outlook.dead {
        0 => "hardly any".to_owned(),
        dead => format!("about {dead}"),
    };
    ui.caption(format!(
        "Won {} of {TRIAL_BATTLES} trial battles{place} with {} against {foes}, losing {losses} of {}.",
        outlook.wins,
        counted(attack.commanders.len(), "commander"),
        outlook.started
    ));
    if military::may_meet_unseen_defence(view, &attack) {
        ui.caption("Only a spy can see its province defence, which is not counted.");
    }
}
