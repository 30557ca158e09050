//! What the log records of magic.

use serde::{Deserialize, Serialize};

use serde_json::{Value, json};

use super::{BattleSpells, CastCost, Path, Paths, Refusal, SpellId, SpellLook};
use crate::battle::{Square, Tick, UnitId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum MagicEvent {
    /// The best few spells that a free caster weighed, each with its score. It takes the first.
    Choice {
        caster: UnitId,
        scores: Vec<(SpellId, i32)>,
    },
    Prepare {
        caster: UnitId,
        spell: SpellId,
        scripted: bool,
        /// In percent of a round.
        time: i32,
        roll: i32,
        ticks: Tick,
    },
    NotCast {
        caster: UnitId,
        spell: SpellId,
        scripted: bool,
        why: Refusal,
    },
    Cast {
        caster: UnitId,
        spell: SpellId,
        look: SpellLook,
        from: Square,
        /// `None` for a spell on the whole field.
        target: Option<Square>,
        score: i32,
        /// `None` for a spell that an item or a unit's nature casts.
        #[serde(rename = "bill")]
        cost: Option<CastCost>,
    },
    /// Something other than a strike settles on these squares.
    Cover {
        caster: UnitId,
        spell: SpellId,
        look: SpellLook,
        squares: Vec<Square>,
    },
    /// Something other than a strike or a buff takes hold of a unit.
    Touch {
        unit: UnitId,
        spell: SpellId,
    },
    Boost {
        unit: UnitId,
        spell: SpellId,
        paths: Paths,
    },
    Jump {
        unit: UnitId,
        spell: SpellId,
        from: Square,
        to: Square,
    },
    /// Levels and rolls are the caster's, then the target's.
    Duel {
        caster: UnitId,
        target: UnitId,
        levels: [u8; 2],
        rolls: [i32; 2],
    },
    JoinCommunion {
        unit: UnitId,
        master: bool,
        slaves: u32,
    },
    LeaveCommunion {
        unit: UnitId,
        slaves: u32,
        ended: bool,
    },
    SlaveFatigue {
        slave: UnitId,
        master: UnitId,
        spell: SpellId,
        /// In tenths, before and after the levels are compared.
        share: i32,
        tenths: i32,
        slave_level: u8,
        master_level: u8,
        fatigue: i32,
    },
    Enchant {
        caster: UnitId,
        spell: SpellId,
        look: SpellLook,
    },
    EnchantmentEnds {
        caster: UnitId,
        spell: SpellId,
    },
    /// A d100 that succeeds at or below `chance`.
    #[serde(rename = "Gamble")]
    #[strum(serialize = "gamble")]
    Chance {
        unit: UnitId,
        on: MagicChance,
        chance: i32,
        roll: i32,
    },
    GodFalls {
        unit: UnitId,
    },
    /// One pick of random magic: a d100 at or below `chance` gains so many levels in a path.
    RandomPath {
        unit: UnitId,
        chance: i32,
        roll: i32,
        gained: Option<(Path, u8)>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MagicChance {
    Interruption(SpellId),
    GuardianSpirit,
    Horror,
    Overflow,
    /// Rain saves a unit from a burning wall.
    Doused,
}

impl MagicEvent {
    /// Whose story it belongs to.
    pub fn units(&self) -> [Option<UnitId>; 2] {
        match *self {
            Self::Duel {
                caster: one,
                target: other,
                ..
            }
            | Self::SlaveFatigue {
                slave: one,
                master: other,
                ..
            } => [Some(one), Some(other)],
            Self::Choice { caster: unit, .. }
            | Self::Prepare { caster: unit, .. }
            | Self::NotCast { caster: unit, .. }
            | Self::Cast { caster: unit, .. }
            | Self::Cover { caster: unit, .. }
            | Self::Enchant { caster: unit, .. }
            | Self::EnchantmentEnds { caster: unit, .. }
            | Self::Touch { unit, .. }
            | Self::Boost { unit, .. }
            | Self::Jump { unit, .. }
            | Self::JoinCommunion { unit, .. }
            | Self::LeaveCommunion { unit, .. }
            | Self::Chance { unit, .. }
            | Self::RandomPath { unit, .. }
            | Self::GodFalls { unit } => [Some(unit), None],
        }
    }

    /// Its fields in the JSON log. Scripts rely on them, so each is chosen here.
    pub fn json(&self, book: &BattleSpells) -> Value {
        let (magic, unit): (&str, _) = (self.into(), self.units()[0]);
        match *self {
            Self::Cast { spell, cost, .. } => json!({
                "magic": magic, "unit": unit, "spell": book.spell_name(spell),
                "fatigue": cost.map(|cost| cost.fatigue), "gems": cost.map_or(0, |cost| cost.gems.total()),
            }),
            Self::NotCast { spell, why, .. } => {
                json!({"magic": magic, "unit": unit, "spell": book.spell_name(spell), "why": why.to_string()})
            }
            Self::RandomPath { gained, .. } => json!({
                "magic": magic, "unit": unit,
                "path": gained.map(|(path, _)| path), "levels": gained.map_or(0, |(_, levels)| levels),
            }),
            _ => json!({"magic": magic, "unit": unit}),
        }
    }

    /// The lowest level of the log, from 1 to 3, that shows it.
    pub fn detail(&self) -> u8 {
        match *self {
            Self::Chance { chance, roll, .. } if roll > chance => 3,
            Self::Choice { .. }
            | Self::Cover { .. }
            | Self::SlaveFatigue { .. }
            | Self::Touch { .. } => 3,
            Self::Prepare { .. }
            | Self::RandomPath { .. }
            | Self::Jump { .. }
            | Self::Boost { .. }
            | Self::NotCast {
                scripted: false, ..
            } => 2,
            _ => 1,
        }
    }

    /// Whether the timeline marks it.
    pub fn is_key_moment(&self) -> bool {
        matches!(
            self,
            Self::Enchant { .. }
                | Self::EnchantmentEnds { .. }
                | Self::Duel { .. }
                | Self::GodFalls { .. }
                | Self::LeaveCommunion { ended: true, .. }
                | Self::NotCast { scripted: true, .. }
        )
    }
}
