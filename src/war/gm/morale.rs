//! The roll of an allied army that loses a round while morale is low.

use serde::{Deserialize, Serialize};

use super::Meter;
use super::turn::doubles_losses;
use crate::dice::Dice;
use crate::war::dice_ext::DiceExt;
use crate::war::{Army, Fight, Relation, Role, War};

/// The highest faces of a d6 on which a tenth of an army deserts, and on which it runs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MoraleLimits {
    /// A fight is sent to a job only for its odds, which have no words.
    #[serde(skip)]
    tier: &'static str,
    deserts_on: u8,
    flees_on: u8,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MoraleCheck {
    pub tier: &'static str,
    pub roll: u8,
    pub deserters: u32,
    pub flees: bool,
}

impl War {
    pub fn morale_limits(&self, army: &Army) -> Option<MoraleLimits> {
        let tier = self.tier(Meter::Morale)?;
        let is_shaken =
            self.relation(army) == Relation::Ally && tier.deserts_on + tier.flees_on > 0;
        is_shaken.then_some(MoraleLimits {
            tier: &tier.name,
            deserts_on: tier.deserts_on,
            flees_on: tier.flees_on,
        })
    }
}

impl Fight {
    /// `None` if the loser, which has `size` left, need not roll.
    pub fn check_morale(&self, loser: Role, size: u32, dice: &mut Dice) -> Option<MoraleCheck> {
        let morale_limits = self.sides[loser].morale_limits.filter(|_| size > 0)?;
        let roll = dice.face(6);
        Some(MoraleCheck {
            tier: morale_limits.tier,
            roll,
            deserters: if roll <= morale_limits.deserts_on {
                size / 10
            } else {
                0
            },
            flees: roll <= morale_limits.flees_on && !doubles_losses(self, loser.other()),
        })
    }
}
