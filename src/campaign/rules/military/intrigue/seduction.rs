//! Seduction, in the flesh or in dreams, and corruption.

use super::{
    Plot, STEADFAST, USUAL_MORALE, USUAL_RESISTANCE, is_divine, is_female, start_ambush, tell_of,
};
use crate::battle::{Ability, Stat};
use crate::campaign::content::TalentKind;
use crate::campaign::event::PlotOutcome;
use crate::campaign::explain::{Check, Figure, Forecast, Outlook, RollLabel, Sum, TermLabel};
use crate::campaign::rules::military::odds::{DRN, Tie, percent, total};
use crate::campaign::rules::units::{self, Mobility, MoveAbility};
use crate::campaign::state::{Actor, Campaign, CommanderId, Order, ProvinceId, Whereabouts};

/// What a dream is sent with, against magic resistance.
const DREAM: i32 = 13;
/// A victim who wins the contest of morale by no more than this keeps the secret.
const WAVERING: i64 = 2;

/// How an agent goes about it.
struct Approach {
    /// For a dream, what it is sent with.
    penetration: Option<i32>,
    charm: Sum,
}

/// What would stop an elopement even if the victim were willing.
#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    CannotBeMoved,
    SameSex,
    Devout,
}

fn approach_of(campaign: &Campaign, agent: CommanderId, corrupts: bool) -> Approach {
    let talents = campaign.talents(agent);
    if corrupts {
        let charm = Sum::of(TermLabel::Corrupter, talents.of(TalentKind::Corrupter));
        return Approach {
            penetration: None,
            charm,
        };
    }
    let dreams = !talents.has(TalentKind::Seducer);
    let talent_kind = if dreams {
        TalentKind::DreamSeducer
    } else {
        TalentKind::Seducer
    };
    Approach {
        penetration: dreams
            .then(|| DREAM + units::commander_profile(campaign, agent).of(Ability::Penetration)),
        charm: Sum::of(TermLabel::Seducer, talents.of(talent_kind))
            .plus(TermLabel::Allure, talents.of(TalentKind::Allure).max(0)),
    }
}

/// The friendly neighbours that one of this mobility can run to.
fn havens_of(campaign: &Campaign, Actor { id, at }: Actor, mobility: Mobility) -> Vec<ProvinceId> {
    let borders = campaign[at].borders.iter().filter(|&&border| {
        campaign.are_friends(campaign[border.to].owner, campaign[id].realm)
            && units::border_obstacle(campaign, mobility, at, border).is_none()
    });
    borders.map(|border| border.to).collect()
}

/// Those to which the victim can be taken: on foot, or else carried by a flier no smaller than it.
fn havens_for_two(campaign: &Campaign, plot: Plot) -> Vec<ProvinceId> {
    let (agent, mobility) = (
        Actor {
            id: plot.agent,
            at: plot.at,
        },
        units::commander_mobility(campaign, plot.agent),
    );
    let size = |id| units::commander_stat(campaign, id, Stat::Size);
    let can_carry = size(plot.agent) >= size(plot.victim);
    let mut havens = havens_of(
        campaign,
        agent,
        if can_carry {
            mobility
        } else {
            mobility.without(MoveAbility::Flies)
        },
    );
    let victim = units::commander_profile(campaign, plot.victim);
    havens.retain(|&haven| victim.can_breathe(campaign[haven].is_sea()));
    havens
}

fn obstacle_to(campaign: &Campaign, plot: Plot, corrupts: bool) -> Option<Obstacle> {
    let is_immobile = units::commander_profile(campaign, plot.victim).has(Ability::Immobile);
    match () {
        () if !corrupts && is_female(campaign, plot.agent) == is_female(campaign, plot.victim) => {
            Some(Obstacle::SameSex)
        }
        () if havens_for_two(campaign, plot).is_empty() => Some(Obstacle::CannotBeMoved),
        () if is_divine(campaign, plot.victim) => Some(Obstacle::Devout),
        () if is_immobile => Some(Obstacle::CannotBeMoved),
        () => None,
    }
}

pub(super) fn attempt(campaign: &mut Campaign, plot: Plot, corrupts: bool) {
    let Plot { agent, victim, at } = plot;
    if havens_of(
        campaign,
        Actor { id: agent, at },
        units::commander_mobility(campaign, agent),
    )
    .is_empty()
    {
        let outcome = PlotOutcome::NoHaven;
        return tell_of(campaign, plot, agent, outcome, Vec::new());
    }
    let (approach, mut checks) = (approach_of(campaign, agent, corrupts), Vec::new());
    if let Some(penetration) = approach.penetration {
        let resistance = units::commander_stat(campaign, victim, Stat::MagicResistance);
        let what = RollLabel::Dream;
        let dream = DRN.roll(
            &mut campaign.dice,
            what,
            penetration,
            resistance,
            Tie::Theirs,
        );
        if !checks.push_mut(dream).passed() {
            let outcome = PlotOutcome::DreamFailed;
            return tell_of(campaign, plot, agent, outcome, checks);
        }
    }
    let morale = units::commander_stat(campaign, victim, Stat::Morale);
    let charm = DRN.roll(
        &mut campaign.dice,
        RollLabel::Charm,
        approach.charm.total,
        morale,
        Tie::Theirs,
    );
    let wavers = matches!(charm, Check::Contest { ours, theirs, .. } if total(ours) >= total(theirs) - WAVERING);
    let is_willing = checks.push_mut(charm).passed();
    let outcome = match (is_willing, obstacle_to(campaign, plot, corrupts)) {
        (true, None) => return elope(campaign, plot, checks),
        (true, Some(Obstacle::CannotBeMoved)) => PlotOutcome::CouldNotCarry,
        (false, obstacle) if wavers && !corrupts && obstacle != Some(Obstacle::SameSex) => {
            let outcome = PlotOutcome::Wavered;
            return tell_of(campaign, plot, agent, outcome, checks);
        }
        (_, obstacle) if morale < STEADFAST && obstacle != Some(Obstacle::SameSex) => {
            PlotOutcome::Refused
        }
        _ => PlotOutcome::NotTempted,
    };
    tell_of(campaign, plot, agent, outcome, checks);
    start_ambush(campaign, plot, false);
}

fn elope(campaign: &mut Campaign, plot: Plot, checks: Vec<Check>) {
    let havens = havens_for_two(campaign, plot);
    let haven = campaign.dice.pick(&havens).copied().unwrap_or(plot.at);
    let outcome = PlotOutcome::Eloped;
    tell_of(
        campaign,
        Plot { at: haven, ..plot },
        plot.agent,
        outcome,
        checks,
    );
    tell_of(campaign, plot, plot.victim, PlotOutcome::Gone, Vec::new());
    campaign.change_realm(plot.victim, campaign[plot.agent].realm);
    (campaign[plot.agent].order, campaign[plot.agent].is_hidden) = (Order::Defend, false);
    for id in [plot.agent, plot.victim] {
        campaign.place(id, Whereabouts::In(haven));
    }
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor, corrupts: bool) -> Forecast {
    let approach = approach_of(campaign, actor.id, corrupts);
    let charm = percent(DRN.chance(approach.charm.total, USUAL_MORALE, Tie::Theirs));
    let mut chance = Sum::of(TermLabel::AgainstMorale(USUAL_MORALE), charm);
    if let Some(penetration) = approach.penetration {
        let dream = percent(DRN.chance(penetration, USUAL_RESISTANCE, Tie::Theirs));
        chance = chance.times(TermLabel::AgainstResistance(USUAL_RESISTANCE), dream);
    }
    if havens_of(
        campaign,
        actor,
        units::commander_mobility(campaign, actor.id),
    )
    .is_empty()
    {
        chance = chance.becomes(TermLabel::NoHaven, 0);
    }
    let outlook = if corrupts {
        Outlook::Corrupt
    } else {
        Outlook::Seduce {
            is_female: is_female(campaign, actor.id),
        }
    };
    Forecast {
        chance: Some(chance),
        outlook,
        figures: vec![(Figure::Charm, approach.charm)],
    }
}
