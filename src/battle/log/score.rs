//! One side of a contest: a number, the labelled parts that make it, and the dice added to it.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::dice::{Dice, Roll};

/// The label of a part of a [`Score`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
pub enum ScoreLabel {
    // What a score starts from.
    Attack,
    Defence,
    Damage,
    Protection,
    Morale,
    SquadMorale,
    MagicResistance,
    Strength,
    Difficulty,
    SizeInTheSquare,
    Dodge,
    ThreeOpenDice,
    // What changes it.
    TwentySidedDie,
    Parry,
    Fatigue,
    Harassment,
    Routing,
    HeldFast,
    Helpless,
    FlailAgainstShield,
    UnseenTarget,
    Limit,
    Leadership,
    Inspiration,
    Taskmaster,
    Beastmaster,
    LooseFormation,
    MixedSquad,
    Standard,
    Fear,
    Survivors,
    OnlyFrightened,
    Commander,
    SizeDifference,
    MarginOfTheRepel,
    Awe,
    Magical,
    IgnoresShields,
    AirShield,
    Charge,
    Bane,
    Resistance,
    Invulnerability,
    Ice,
    IceProtection,
    CriticalHit,
    Piercing,
    ArmourPiercing,
    ArmourNegating,
    Shield,
    Penetration,
    SkillInThePath,
    Terrain,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The first part is what it starts from.
    pub parts: ArrayVec<(ScoreLabel, i32), 8>,
    pub roll: Option<Roll>,
}

impl Score {
    #[inline]
    pub fn new(why: ScoreLabel, value: i32) -> Self {
        let mut parts = ArrayVec::new();
        parts.push((why, value));
        Self { parts, roll: None }
    }

    #[inline]
    pub fn add(&mut self, why: ScoreLabel, value: i32) {
        if value == 0 {
            return;
        }
        // No rule gives this many parts, but the sum must hold if one does.
        if self.parts.try_push((why, value)).is_err() {
            self.parts[0].1 += value;
        }
    }

    #[must_use]
    #[inline]
    pub fn plus(mut self, why: ScoreLabel, value: i32) -> Self {
        self.add(why, value);
        self
    }

    /// Records whatever it takes to make the score `value`.
    #[inline]
    pub fn set(&mut self, why: ScoreLabel, value: i32) {
        self.add(why, value - self.value());
    }

    #[must_use]
    #[inline]
    pub fn at_least_zero(mut self) -> Self {
        self.set(ScoreLabel::Limit, self.value().max(0));
        self
    }

    /// Adds two open dice.
    #[must_use]
    #[inline]
    pub fn rolled(mut self, dice: &mut Dice) -> Self {
        self.roll = Some(dice.drn());
        self
    }

    /// Without the dice.
    #[inline]
    pub fn value(&self) -> i32 {
        self.parts.iter().map(|(_, value)| value).sum()
    }

    #[inline]
    pub fn dice(&self) -> i32 {
        self.roll.map_or(0, Roll::total)
    }

    #[inline]
    pub fn total(&self) -> i32 {
        self.value() + self.dice()
    }
}
