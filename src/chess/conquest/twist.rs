//! What makes a fight unusual: marks on the board, extra units or a handicap.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::chess::{Catalogue, Class, Level, Mark, PerSide, Side, Square, Trait};
use crate::files::is_default;

/// The player is White.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Twist {
    pub name: String,
    pub about: String,
    pub icon: String,
    /// What a win adds to the budget, on top of the usual.
    pub prize: u16,
    /// The plies that count as played already. After an odd number the opponent moves first.
    #[serde(skip_serializing_if = "is_default")]
    head_start: u16,
    #[serde(skip_serializing_if = "is_default")]
    morale: PerSide<i32>,
    /// The plies for which each side's champions start frozen.
    #[serde(skip_serializing_if = "is_default")]
    frozen: PerSide<u8>,
    #[serde(skip_serializing_if = "is_default")]
    marks: Vec<Mark>,
    /// Units that stand between the armies.
    #[serde(skip_serializing_if = "is_default")]
    units: PerSide<BTreeMap<Square, String>>,
}

impl Twist {
    pub(super) fn apply(&self, level: &mut Level) {
        level.ply += u32::from(self.head_start);
        level.bonus = self.morale;
        level.marks.clone_from(&self.marks);
        level.white.extend(self.units.white.clone());
        level.black.extend(self.units.black.clone());
        let catalogue = Catalogue::built_in();
        let can_freeze = |name: &str| {
            catalogue.get(name).is_some_and(|kind| {
                let is_immune = kind.has(Trait::StatusImmune) || kind.has(Trait::FreezeImmune);
                kind.class == Class::Champion && !is_immune
            })
        };
        for side in Side::BOTH {
            for (at, name) in level.army(side).clone() {
                if self.frozen[side] > 0 && can_freeze(&name) {
                    level.states.entry(at).or_default().frozen = self.frozen[side];
                }
            }
        }
    }
}
