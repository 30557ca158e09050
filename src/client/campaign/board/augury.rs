//! The chance of an attack, from trial battles against what the ruler can see of the defenders.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering;

use bevy_egui::egui::{RichText, Ui};

use super::aim;
use super::desk::Desk;
use crate::battle::Side;
use crate::battle::odds::{Odds, Trial};
use crate::campaign::war::Manoeuvre;
use crate::campaign::{Actor, Campaign, CommanderId, Order, ProvinceId, Sight};
use crate::client::prelude::*;

const RUNS: u32 = 20;

/// A province, and who would attack it.
type Attack = (ProvinceId, Vec<CommanderId>);

/// It holds for one view only.
#[derive(Default)]
pub struct Augury {
    known: BTreeMap<Attack, Omen>,
    asked: Option<(Attack, Job<Omen>)>,
}

#[derive(Clone, Copy)]
struct Omen {
    wins: u32,
    /// In all the runs together.
    dead: u32,
    started: u32,
}

/// The hostile province that an order attacks this month.
fn target(view: &Campaign, actor: Actor, order: &Order) -> Option<ProvinceId> {
    let to = match order {
        Order::Manoeuvre(Manoeuvre::Move(_)) => *aim::stops(view, actor, order).first()?,
        Order::Manoeuvre(Manoeuvre::Attack | Manoeuvre::Sally) => actor.at,
        _ => return None,
    };
    (!view.are_friends(view[to].owner, view[actor.id].realm)).then_some(to)
}

/// Shows the odds if the first of these orders is an attack. All who are bound there join in.
pub fn show(ui: &mut Ui, desk: &mut Desk, orders: &[(Actor, &Order)]) {
    let view = desk.view;
    let Some(to) = orders
        .first()
        .and_then(|&(actor, order)| target(view, actor, order))
    else {
        return;
    };
    if view.sight(to) < Sight::Bordering {
        ui.caption("You cannot see who defends it.");
        return;
    }
    let joins = |actor: &&Actor| {
        let planned = orders.iter().find(|(other, _)| other == *actor);
        let order = planned.map_or(&view[actor.id].order, |(_, order)| order);
        target(view, **actor, order) == Some(to)
    };
    let attackers: Vec<_> = desk
        .ledger
        .commanders
        .iter()
        .filter(joins)
        .map(|actor| actor.id)
        .collect();
    let count = attackers.len();
    let Some(omen) = desk.focus.augury.ask(ui, view, (to, attackers)) else {
        ui.fact("Chance to win", "…");
        return;
    };
    let (palette, percent) = (ui.palette(), 100 * omen.wins / RUNS);
    let tone = match percent {
        75.. => palette.good,
        40.. => palette.accent,
        _ => palette.bad,
    };
    ui.fact(
        "Chance to win",
        RichText::new(format!("about {percent}%"))
            .font(widgets::bold(14.0))
            .color(tone),
    );
    let together = if count > 1 {
        format!(" with {count} commanders")
    } else {
        String::new()
    };
    ui.caption(format!(
        "Won {} of {RUNS} trial battles{together} against those you can see, losing about {} of {}.",
        omen.wins,
        (omen.dead + RUNS / 2) / RUNS,
        omen.started
    ));
}

impl Augury {
    /// `None` until the battles have been fought.
    fn ask(&mut self, context: &egui::Context, view: &Campaign, attack: Attack) -> Option<Omen> {
        if let Some(&omen) = self.known.get(&attack) {
            return Some(omen);
        }
        self.asked.take_if(|(asked, _)| *asked != attack);
        let (_, job) = self.asked.get_or_insert_with(|| {
            let setup = view.battle_setup(&view.party_level(&attack.1, attack.0));
            let trial = Trial {
                first_seed: 1,
                runs: RUNS,
                threads: NonZeroUsize::MIN,
            };
            let job = Job::spawn(move |progress| {
                let odds = Odds::gather(&setup, trial, &|| !progress.stop.load(Ordering::Relaxed));
                let tolls = || odds.runs.iter().map(|run| run.toll(Side::Attacker));
                Omen {
                    wins: odds.wins(Side::Attacker).count,
                    dead: tolls().map(|toll| toll.dead).sum(),
                    started: tolls().next().map_or(0, |toll| toll.started),
                }
            });
            (attack.clone(), job)
        });
        let omen = job.poll(context)?.ok()?;
        self.asked = None;
        self.known.insert(attack, omen);
        Some(omen)
    }
}
