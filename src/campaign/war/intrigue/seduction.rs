//! Seduction, in the flesh or in dreams, and corruption.

use super::{Plot, USUAL_MORALE, USUAL_RESISTANCE};
use crate::battle::{Ability, Stat};
use crate::campaign::war::gait::{Gait, Means};
use crate::campaign::war::odds::{DRN, Tie, percent, total};
use crate::campaign::*;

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

impl Campaign {
    fn approach(&self, agent: CommanderId, corrupts: bool) -> Approach {
        let talents = self.talents(agent);
        if corrupts {
            let charm = Sum::of("Corrupter", talents.of(Knack::Corrupter));
            return Approach {
                penetration: None,
                charm,
            };
        }
        let dreams = !talents.has(Knack::Seducer);
        let knack = if dreams {
            Knack::DreamSeducer
        } else {
            Knack::Seducer
        };
        Approach {
            penetration: dreams
                .then(|| DREAM + self.commander_profile(agent).of(Ability::Penetration)),
            charm: Sum::of("Seducer", talents.of(knack))
                .plus("Allure", talents.of(Knack::Allure).max(0)),
        }
    }

    /// The friendly neighbours that one of this gait can run to.
    fn havens(&self, Actor { id, at }: Actor, gait: Gait) -> Vec<ProvinceId> {
        let borders = self[at].borders.iter().filter(|&&border| {
            self.are_friends(self[border.to].owner, self[id].realm)
                && self.bars(gait, at, border).is_none()
        });
        borders.map(|border| border.to).collect()
    }

    /// Those to which the victim can be taken: on foot, or else carried by a flier no smaller than it.
    fn havens_for_two(&self, plot: Plot) -> Vec<ProvinceId> {
        let (agent, gait) = (
            Actor {
                id: plot.agent,
                at: plot.at,
            },
            self.commander_gait(plot.agent),
        );
        let size = |id| self.commander_stat(id, Stat::Size);
        let can_carry = size(plot.agent) >= size(plot.victim);
        let mut havens = self.havens(
            agent,
            if can_carry {
                gait
            } else {
                gait.without(Means::Flies)
            },
        );
        let victim = self.commander_profile(plot.victim);
        havens.retain(|&haven| victim.can_breathe(self[haven].is_sea()));
        havens
    }

    fn obstacle(&self, plot: Plot, corrupts: bool) -> Option<Obstacle> {
        let is_immobile = self.commander_profile(plot.victim).has(Ability::Immobile);
        match () {
            () if !corrupts && self.is_female(plot.agent) == self.is_female(plot.victim) => {
                Some(Obstacle::SameSex)
            }
            () if self.havens_for_two(plot).is_empty() => Some(Obstacle::CannotBeMoved),
            () if self.is_divine(plot.victim) => Some(Obstacle::Devout),
            () if is_immobile => Some(Obstacle::CannotBeMoved),
            () => None,
        }
    }

    pub(super) fn seduce(&mut self, plot: Plot, corrupts: bool) {
        let Plot { agent, victim, at } = plot;
        if self
            .havens(Actor { id: agent, at }, self.commander_gait(agent))
            .is_empty()
        {
            let text = "{AGENT} made no attempt, having no friendly land next door to flee to.";
            return self.tell_of(plot, agent, text, Vec::new());
        }
        let (approach, mut checks) = (self.approach(agent, corrupts), Vec::new());
        if let Some(penetration) = approach.penetration {
            let resistance = self.commander_stat(victim, Stat::MagicResistance);
            let what = "The dream against magic resistance";
            let dream = DRN.roll(&mut self.dice, what, penetration, resistance, Tie::Theirs);
            if !checks.push_mut(dream).passed() {
                let text = "{AGENT} sent dreams to {VICTIM}, who slept on untroubled.";
                return self.tell_of(plot, agent, text, checks);
            }
        }
        let morale = self.commander_stat(victim, Stat::Morale);
        let charm = DRN.roll(
            &mut self.dice,
            "Charm against morale",
            approach.charm.total,
            morale,
            Tie::Theirs,
        );
        let wavers = matches!(charm, Check::Contest { ours, theirs, .. } if total(ours) >= total(theirs) - WAVERING);
        let is_willing = checks.push_mut(charm).passed();
        let text = match (is_willing, self.obstacle(plot, corrupts)) {
            (true, None) => return self.elope(plot, checks),
            (true, Some(Obstacle::CannotBeMoved)) => {
                "{VICTIM} was willing, but {AGENT} had no way to take them along, and it came to blows."
            }
            (false, obstacle) if wavers && !corrupts && obstacle != Some(Obstacle::SameSex) => {
                let text = "{VICTIM} chose duty over {AGENT}, but has told nobody.";
                return self.tell_of(plot, agent, text, checks);
            }
            (_, obstacle) if morale < STEADFAST && obstacle != Some(Obstacle::SameSex) => {
                "{VICTIM} refused {AGENT}, and it came to blows."
            }
            _ => "{VICTIM} was not even tempted by {AGENT}, and it came to blows.",
        };
        self.tell_of(plot, agent, text, checks);
        self.spring(plot, false);
    }

    fn elope(&mut self, plot: Plot, checks: Vec<Check>) {
        let havens = self.havens_for_two(plot);
        let haven = self.dice.pick(&havens).copied().unwrap_or(plot.at);
        let text = "{VICTIM} has run off with {AGENT}, and now serves us.";
        self.tell_of(Plot { at: haven, ..plot }, plot.agent, text, checks);
        self.tell_of(
            plot,
            plot.victim,
            "{VICTIM} was gone one morning, and left no word.",
            Vec::new(),
        );
        self.win_over(plot.victim, self[plot.agent].realm);
        (self[plot.agent].order, self[plot.agent].is_hidden) = (Order::Defend, false);
        for id in [plot.agent, plot.victim] {
            self.place(id, Whereabouts::In(haven));
        }
    }

    pub(super) fn forecast_seduction(&self, actor: Actor, corrupts: bool) -> Forecast {
        let approach = self.approach(actor.id, corrupts);
        let charm = percent(DRN.chance(approach.charm.total, USUAL_MORALE, Tie::Theirs));
        let mut chance = Sum::of(format!("Against morale {USUAL_MORALE}"), charm);
        if let Some(penetration) = approach.penetration {
            let dream = percent(DRN.chance(penetration, USUAL_RESISTANCE, Tie::Theirs));
            chance = chance.times(
                format!("Against magic resistance {USUAL_RESISTANCE}"),
                dream,
            );
        }
        if self.havens(actor, self.commander_gait(actor.id)).is_empty() {
            chance = chance.becomes("No friendly land next door to flee to", 0);
        }
        let whom = match () {
            () if corrupts => "who is no god or prophet",
            () if self.is_female(actor.id) => "if that is a man, and no god or prophet",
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
}
