//! The roll of an allied army that loses a round while morale is low.

use std::fmt;

use super::Meter;
use super::turn::is_merciless;
use crate::dice::Dice;
use crate::war::chance::Chance;
use crate::war::{Army, Fight, Relation, Role, War};

/// The highest faces of a d6 on which a tenth of an army deserts, and on which it runs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Nerve {
    tier: &'static str,
    deserts_on: u8,
    flees_on: u8,
}

pub struct MoraleCheck {
    tier: &'static str,
    roll: u8,
    pub deserters: u32,
    pub flees: bool,
}

impl War {
    pub fn nerve(&self, army: &Army) -> Option<Nerve> {
        let tier = self.tier(Meter::Morale)?;
        let is_shaken =
            self.relation(army) == Relation::Ally && tier.deserts_on + tier.flees_on > 0;
        is_shaken.then_some(Nerve {
            tier: &tier.name,
            deserts_on: tier.deserts_on,
            flees_on: tier.flees_on,
        })
    }
}

impl Fight {
    /// `None` if the loser, which has `size` left, need not roll.
    pub fn check_morale(&self, loser: Role, size: u32, dice: &mut Dice) -> Option<MoraleCheck> {
        let nerve = self.sides[loser].nerve.filter(|_| size > 0)?;
        let roll = dice.face(6);
        Some(MoraleCheck {
            tier: nerve.tier,
            roll,
            deserters: if roll <= nerve.deserts_on {
                size / 10
            } else {
                0
            },
            flees: roll <= nerve.flees_on && !is_merciless(self, loser.other()),
        })
    }
}

impl fmt::Display for MoraleCheck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Morale is {}: they roll {}, and ", self.tier, self.roll)?;
        match self.deserters {
            0 if self.flees => f.write_str("they retreat."),
            0 => f.write_str("they hold."),
            deserters => write!(f, "{deserters} desert."),
        }
    }
}
