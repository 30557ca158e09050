//! What a kill sets off at once: retaliation, and then the killer's own passives.

use super::{Origin, Referee, Sink};
use crate::chess::board::{Board, Death, Status, Unit};
use crate::chess::units::{Action, Class, Passive, Rewrite, Summon, Trait, Traits};
use crate::chess::{Cause, Effect, Square};

/// Most gains from kills stop at this value.
pub const VALUE_CAP: u16 = 100;

impl<B: Board, S: Sink> Referee<'_, B, S> {
    /// A melee attack, which moves the killer to `landing`, or a Destroy, which has none.
    pub(super) fn kill(
        &mut self,
        killer: &Unit,
        action: Action,
        at: Square,
        landing: Option<Square>,
    ) {
        let origin = Origin::action(action, killer);
        let victim = &self.board.unit(at);
        let in_melee = landing.is_some();
        let caster = (!in_melee).then_some(killer.id);
        self.fall(
            at,
            Death {
                unit: *victim,
                in_melee,
                caster,
            },
            origin,
        );

        let mut moved = *killer;
        if let Some(landing) = landing {
            moved = self.shift(killer.at, landing, origin);
            if moved.enchanted > 0 {
                moved = self.edit(landing, |unit| unit.enchanted = 0);
                let origin = Origin::rule(Cause::Enchant);
                self.report(origin, |rules| Effect::Disenchanted {
                    unit: rules.actor(&moved),
                });
            }
        }
        self.retaliate(&moved, killer.at, action, victim);
        if self.rules.kind(killer).traits.overlaps(Traits::ON_KILL) {
            for passive in &self.rules.kind(killer).passives {
                self.reward_side(&moved, victim, passive);
                if let Some(killer) = self.board.find(moved) {
                    self.reward_killer(&killer, victim, in_melee, passive);
                }
            }
        }
        self.mourn(victim, true);
    }

    /// A killer that dies of it has its place of death on `start`, where it attacked from.
    fn retaliate(&mut self, killer: &Unit, start: Square, action: Action, victim: &Unit) {
        if self.rules.has(victim, Trait::Reflect)
            && self.judge().check_immunity(action, killer).is_ok()
        {
            return self.die(killer.at, start, Origin::passive(Trait::Reflect, victim));
        }
        self.freeze_targeter(killer, victim);
        if !action.is_melee() {
            return;
        }
        if self.judge().listed_action(victim, start) == Some(Action::Spikes) {
            return self.die(killer.at, start, Origin::action(Action::Spikes, victim));
        }
        if self.rules.has(victim, Trait::MeleeDeathDestroysAttacker) {
            return self.die(
                killer.at,
                start,
                Origin::passive(Trait::MeleeDeathDestroysAttacker, victim),
            );
        }
        for passive in &self.rules.kind(victim).passives {
            if let &Passive::MeleeDeathPoisonsAttacker { max_value, turns } = passive
                && killer.value <= max_value
            {
                self.afflict(
                    killer.at,
                    Status::Poisoned,
                    turns,
                    Origin::passive(passive, victim),
                );
            }
        }
    }

    /// The changes to morale and to a King, which happen even if the killer has died.
    fn reward_side(&mut self, killer: &Unit, victim: &Unit, passive: &Passive) {
        let origin = Origin::passive(passive, killer);
        match *passive {
            Passive::KillCostsMorale { morale } => {
                self.add_morale(killer.side, -i32::from(morale), origin)
            }
            Passive::KillDrains {
                morale,
                value,
                self_if_no_king,
            } => {
                self.add_morale(victim.side, -i32::from(morale), origin);
                let itself = || self.board.find(*killer).filter(|_| self_if_no_king);
                if let Some(heir) = self.board.king(killer.side).or_else(itself) {
                    self.gain_up_to_cap(&heir, value, origin);
                }
            }
            Passive::ChampionKillDefects { morale } if self.rules.is(victim, Class::Champion) => {
                self.add_morale(victim.side, -i32::from(morale), origin);
            }
            _ => {}
        }
    }

    fn reward_killer(&mut self, killer: &Unit, victim: &Unit, in_melee: bool, passive: &Passive) {
        let origin = Origin::passive(passive, killer);
        let (at, side) = (killer.at, killer.side);
        let killed_champion = self.rules.is(victim, Class::Champion);
        match *passive {
            Passive::KillDestroysSelf => {
                self.die(at, if in_melee { victim.at } else { at }, origin)
            }
            Passive::KillTransforms { .. } => self.evolve(killer, passive),
            Passive::KillCrowns { morale } if self.board.kings(side).is_empty() => {
                self.transform(
                    at,
                    self.rules.catalogue().summon(Summon::King, 0),
                    side,
                    origin,
                );
                self.add_morale(side, morale.into(), origin);
            }
            Passive::KillGainsValue { value } => self.gain_up_to_cap(killer, value, origin),
            Passive::KillGainsHalfValue => {
                _ = self.add_value(at, (victim.value / 2).into(), origin)
            }
            Passive::KillLosesValue { value } => _ = self.add_value(at, -i32::from(value), origin),
            Passive::ChampionKillSwapsWithKing if killed_champion => {
                if let Some(king) = self.board.king(side.other())
                    && self.judge().check_movable(&king).is_ok()
                {
                    self.swap(at, king.at, origin);
                }
            }
            Passive::ChampionKillDefects { .. } if killed_champion => self.change_sides(at, origin),
            Passive::MeleeKillAssimilates { value } if in_melee => {
                self.rewrite_map(at, Rewrite::Assimilate(victim.map));
                self.report(origin, |rules| Effect::Assimilated {
                    unit: rules.actor(killer),
                });
                self.gain_up_to_cap(killer, value, origin);
            }
            _ => {}
        }
    }

    fn gain_up_to_cap(&mut self, unit: &Unit, value: u16, origin: Origin) {
        let gain = value.min(VALUE_CAP.saturating_sub(unit.value));
        self.add_value(unit.at, gain.into(), origin);
    }
}
