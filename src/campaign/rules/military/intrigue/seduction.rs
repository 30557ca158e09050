//! Seduction, in the flesh or in dreams, and corruption.

use super::{Plot, USUAL_MORALE, USUAL_RESISTANCE, is_divine, is_female, start_ambush, tell_of};
use crate::battle::{Ability, Stat};
use crate::campaign::content::TalentKind;
use crate::campaign::explain::{Check, Forecast, Sum};
use crate::campaign::rules::military::odds::{DRN, Tie, percent, total};
use crate::campaign::rules::units::{self, Mobility, MoveAbility};
use crate::campaign::state::{Actor, Campaign, CommanderId, Order, ProvinceId, Whereabouts};

/// What a dream is sent with, against magic resistance.
const DREAM: i32 = 13;
/// A victim who wins the contest of morale by no more than this keeps the secret.
const WAVERING: i64 = 2;
/// From this morale, a victim is not even tempted.
const STEADFAST: i32 = 20;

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
        let charm = Sum::of("Corrupter", talents.of(TalentKind::Corrupter));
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
        charm: Sum::of("Seducer", talents.of(talent_kind))
            .plus("Allure", talents.of(TalentKind::Allure).max(0)),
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
        let text = "{AGENT} made no attempt, having no friendly land next door to flee to.";
        return tell_of(campaign, plot, agent, text, Vec::new());
    }
    let (approach, mut checks) = (approach_of(campaign, agent, corrupts), Vec::new());
    if let Some(penetration) = approach.penetration {
        let resistance = units::commander_stat(campaign, victim, Stat::MagicResistance);
        let what = "The dream against magic resistance";
        let dream = DRN.roll(
            &mut campaign.dice,
            what,
            penetration,
            resistance,
            Tie::Theirs,
        );
        if !checks.push_mut(dream).passed() {
            let text = "{AGENT} sent dreams to {VICTIM}, who slept on untroubled.";
            return tell_of(campaign, plot, agent, text, checks);
        }
    }
    let morale = units::commander_stat(campaign, victim, Stat::Morale);
    let charm = DRN.roll(
        &mut campaign.dice,
        "Charm against morale",
        approach.charm.total,
        morale,
        Tie::Theirs,
    );
    let wavers = matches!(charm, Check::Contest { ours, theirs, .. } if total(ours) >= total(theirs) - WAVERING);
    let is_willing = checks.push_mut(charm).passed();
    let text = match (is_willing, obstacle_to(campaign, plot, corrupts)) {
        (true, None) => return elope(campaign, plot, checks),
        (true, Some(Obstacle::CannotBeMoved)) => {
            "{VICTIM} was willing, but {AGENT} had no way to take them along, and it came to blows."
        }
        (false, obstacle) if wavers && !corrupts && obstacle != Some(Obstacle::SameSex) => {
            let text = "{VICTIM} chose duty over {AGENT}, but has told nobody.";
            return tell_of(campaign, plot, agent, text, checks);
        }
        (_, obstacle) if morale < STEADFAST && obstacle != Some(Obstacle::SameSex) => {
            "{VICTIM} refused {AGENT}, and it came to blows."
        }
        _ => "{VICTIM} was not even tempted by {AGENT}, and it came to blows.",
    };
    tell_of(campaign, plot, agent, text, checks);
    start_ambush(campaign, plot, false);
}

fn elope(campaign: &mut Campaign, plot: Plot, checks: Vec<Check>) {
    let havens = havens_for_two(campaign, plot);
    let haven = campaign.dice.pick(&havens).copied().unwrap_or(plot.at);
    let text = "{VICTIM} has run off with {AGENT}, and now serves us.";
    tell_of(
        campaign,
        Plot { at: haven, ..plot },
        plot.agent,
        text,
        checks,
    );
    tell_of(
        campaign,
        plot,
        plot.victim,
        "{VICTIM} was gone one morning, and left no word.",
        Vec::new(),
    );
    campaign.change_realm(plot.victim, campaign[plot.agent].realm);
    (campaign[plot.agent].order, campaign[plot.agent].is_hidden) = (Order::Defend, false);
    for id in [plot.agent, plot.victim] {
        campaign.place(id, Whereabouts::In(haven));
    }
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor, corrupts: bool) -> Forecast {
    let approach = approach_of(campaign, actor.id, corrupts);
    let charm = percent(DRN.chance(approach.charm.total, USUAL_MORALE, Tie::Theirs));
    let mut chance = Sum::of(format!("Against morale {USUAL_MORALE}"), charm);
    if let Some(penetration) = approach.penetration {
        let dream = percent(DRN.chance(penetration, USUAL_RESISTANCE, Tie::Theirs));
        chance = chance.times(
            format!("Against magic resistance {USUAL_RESISTANCE}"),
            dream,
        );
    }
    if havens_of(
        campaign,
        actor,
        units::commander_mobility(campaign, actor.id),
    )
    .is_empty()
    {
        chance = chance.becomes("No friendly land next door to flee to", 0);
    }
    let whom = match () {
        () if corrupts => "who is no god or prophet",
        () if is_female(campaign, actor.id) => "if that is a man, and no god or prophet",
        () => "if that is a woman, and no god or prophet",
    };
    Forecast {
        chance: Some(chance),
        text: format!(
            "Wins over one enemy commander here, chosen at random, {whom}. Both then flee to a \
                 friendly neighbour. Failure usually means a fight."
        ),
        figures: vec![("Charm", approach.charm)],
    }
}
