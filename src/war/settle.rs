//! From the score of a round to the state of both armies after it.

use super::army::MAX_STAT;
use super::class::ClassAbility;
use super::fight::SideState;
use super::gm::{GmRule, MoraleCheck, attack_exhaustion};
use super::pool::PreparedFight;
use super::roll::Score;
use super::rules::Toggle;
use super::{Role, Sides};

/// A soul is stolen when a d6 shows this.
pub const SOUL_ROLL: u8 = 6;
const SOULS_TAKEN: u32 = 10;

/// The chance events of a round that come after its score.
#[derive(Debug, Clone, Copy, Default)]
pub struct SideLuck {
    /// The soul roll would succeed, if the side gets one.
    pub steals_souls: bool,
    pub rolled_a_one: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settled {
    pub winner: Role,
    pub loss: Sides<u32>,
    pub after: Sides<SideState>,
}

/// What happened to a side in a round, beside its loss.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Consequence {
    StrLost(u32),
    LossDoubled,
    Raised(u32),
    /// The size taken from the enemy, or `None` if the roll failed.
    SoulRoll(Option<u32>),
    Fatigued(u8),
    Exhausted(u8),
    RealDice,
    Morale(MoraleCheck),
    Medal {
        victories: u16,
    },
    SoulsBound,
}

impl PreparedFight {
    pub fn effective_sizes(&self, standing: Sides<SideState>) -> Sides<u32> {
        Sides::each(|role| self.effective_size(role, standing[role].size))
    }

    pub fn can_steal_souls(&self, role: Role) -> bool {
        let enemy = &self.fight.sides[role.other()].class;
        let steals = |ability: &ClassAbility| matches!(ability, ClassAbility::StealsSouls { except } if !enemy.is_among(except));
        self.fight.sides[role].class.gifts.iter().any(steals)
    }

    pub fn settle(
        &self,
        before: Sides<SideState>,
        Score { winner, mut loss }: Score,
        luck: Sides<SideLuck>,
        mut tell: impl FnMut(Role, Consequence),
    ) -> Settled {
        let mut after = Sides::each(|role| {
            let size = self
                .effective_size(role, before[role].size)
                .saturating_sub(loss[role]);
            self.apply_wear(
                role,
                SideState {
                    size,
                    ..before[role]
                },
                luck[role],
                &mut tell,
            )
        });
        let loser = winner.other();
        for ability in &self.fight.sides[winner].class.gifts {
            match ability {
                ClassAbility::DoublesLosses if loss[loser] > 0 => {
                    loss[loser] = loss[loser].saturating_mul(2);
                    after[loser].size = before[loser].size.saturating_sub(loss[loser]);
                    tell(loser, Consequence::LossDoubled);
                }
                ClassAbility::Raises(classes)
                    if loss[loser] > 0 && self.fight.sides[loser].class.is_among(classes) =>
                {
                    let raised = loss[loser].min(before[loser].size);
                    after[winner].size = (after[winner].size + raised).min(MAX_STAT);
                    tell(winner, Consequence::Raised(raised));
                }
                _ => {}
            }
        }
        for role in Role::BOTH {
            if loss[role] > 0 && self.can_steal_souls(role) {
                let taken = luck[role]
                    .steals_souls
                    .then(|| after[role.other()].size.min(SOULS_TAKEN));
                after[role.other()].size -= taken.unwrap_or(0);
                after[role].size = (after[role].size + taken.unwrap_or(0)).min(MAX_STAT);
                tell(role, Consequence::SoulRoll(taken));
            }
        }
        Settled {
            winner,
            loss,
            after,
        }
    }

    /// What a round does to a side whoever wins it.
    fn apply_wear(
        &self,
        role: Role,
        mut side: SideState,
        luck: SideLuck,
        tell: &mut impl FnMut(Role, Consequence),
    ) -> SideState {
        let modifiers = &self.modifiers[role];
        let str_lost = modifiers.lasting_str_loss.min(side.str);
        if str_lost > 0 {
            side.str -= str_lost;
            tell(role, Consequence::StrLost(str_lost));
        }
        let tires = |toggle: &&Toggle| **toggle == Toggle::Tiring || luck.rolled_a_one;
        side.fatigue = modifiers.toggles.iter().filter(tires).count() as u8;
        if side.fatigue > 0 {
            tell(role, Consequence::Fatigued(side.fatigue));
        }
        side.siege_prep =
            modifiers.prepares_siege || (side.siege_prep && !self.spends_siege_prep(role));
        if role == Role::Attacker && self.fight.settings.uses(GmRule::Exhaustion) {
            let levels = attack_exhaustion(&mut side.attacks);
            side.exhaustion = side.exhaustion.saturating_add(levels);
            if levels > 0 {
                tell(role, Consequence::Exhausted(levels));
            }
        }
        side
    }
}
