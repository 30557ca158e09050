//! The terms of the evaluation, and their weights as `scripts/bench chess tune` prints them.

use strum::{EnumCount, EnumIter};

use super::score::DECIDED;
use crate::chess::Class;

/// The cost of the champions on a board that counts as full.
pub const FULL_BOARD: i32 = 150;
/// Weights are in sixteenths of a score.
pub const WEIGHT_SCALE: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter)]
pub enum Term {
    /// Morale, less what poison is sure to take.
    Morale,
    /// The same with diminishing returns, and far less with no King.
    Stamina,
    /// Morale, as decay draws near.
    MoraleInDecay,
    Kingless,
    /// Being the side to move.
    Tempo,
    Minion,
    Champion,
    Token,
    King,
    Cost,
    /// This and the next five are the parts of `Power`.
    Stride,
    Strike,
    Shot,
    Hex,
    Support,
    Armour,
    /// Safe squares of champions, with diminishing returns.
    Mobility,
    MinionMobility,
    HexTargets,
    /// Champions' nearness to the centre.
    Centre,
    /// The same, for those that need no lines.
    ShortCentre,
    MinionCentre,
    /// Champions that are still at home.
    BackRank,
    /// Ranks that costly champions have advanced.
    HeavyOut,
    /// Champions with reach along a file that has no allied minion.
    OpenFile,
    /// Ranks advanced, squared, times the prospect of promotion.
    Advance,
    /// The same, with no enemy minion ahead.
    Passed,
    /// The same, with nothing at all ahead.
    FreePassed,
    /// How much nearer to it its own King is than the enemy's, by rank.
    PassedKings,
    /// Minions that a minion covers.
    Chained,
    Abreast,
    Doubled,
    Isolated,
    KingCentre,
    KingRank,
    /// Minions just ahead of the King.
    Shelter,
    /// Squares that see the King.
    KingExposure,
    /// Squares beside the King that the enemy strikes.
    KingRing,
    /// The square of the strikes that fall near the King.
    KingSiege,
    /// Champions that a minion strikes.
    MinionThreat,
    /// Costly champions that a cheap one strikes.
    LightThreat,
    /// Struck units that nothing covers.
    Hanging,
    /// Worth times plies frozen or petrified, in hundreds.
    Held,
    /// Worth, in hundreds, as are the next two.
    Poisoned,
    Compelled,
    UnderMark,
    Enchanted,
    /// Butterfly marks placed and still to open.
    Butterflies,
}

impl Term {
    pub fn of_class(class: Class) -> Self {
        match class {
            Class::Minion => Self::Minion,
            Class::Champion => Self::Champion,
            Class::King => Self::King,
            Class::Token => Self::Token,
        }
    }

    /// The score of an amount of it, half way through a game.
    pub fn typical(self, amount: i32) -> i32 {
        let [full, bare] = WEIGHTS[self as usize];
        amount * (full + bare) / (2 * WEIGHT_SCALE)
    }
}

/// The amounts of each term: the mover's, less the other side's.
pub struct TermAmounts {
    pub amounts: [i32; Term::COUNT],
    /// From 0 to `FULL_BOARD`.
    pub fullness: i32,
}

impl TermAmounts {
    pub fn score(&self) -> i32 {
        let (mut full, mut bare) = (0, 0);
        for (&amount, &[if_full, if_bare]) in self.amounts.iter().zip(&WEIGHTS) {
            full += i64::from(amount) * i64::from(if_full);
            bare += i64::from(amount) * i64::from(if_bare);
        }
        let blend = full * i64::from(self.fullness) + bare * i64::from(FULL_BOARD - self.fullness);
        let limit = i64::from(DECIDED / 2);
        (blend / i64::from(FULL_BOARD * WEIGHT_SCALE)).clamp(-limit, limit) as i32
    }
}

/// For each term, its weight on a full board and on a bare one.
#[rustfmt::skip]
pub static WEIGHTS: [[i32; 2]; Term::COUNT] = [
    [   434,    633], // Morale
    [    44,    137], // Stamina
    [    13,    426], // MoraleInDecay
    [-21394, -16970], // Kingless
    [   734,    452], // Tempo
    [   996,    211], // Minion
    [  1239,   1148], // Champion
    [   191,    445], // Token
    [    -3,     -5], // King
    [   -35,    117], // Cost
    [    -1,      3], // Stride
    [    19,     53], // Strike
    [    43,     19], // Shot
    [     8,      1], // Hex
    [    18,     16], // Support
    [  1346,   1121], // Armour
    [    61,     90], // Mobility
    [    41,     49], // MinionMobility
    [   155,     81], // HexTargets
    [    56,    102], // Centre
    [   147,     30], // ShortCentre
    [    85,    -46], // MinionCentre
    [  -403,    -36], // BackRank
    [   -13,    290], // HeavyOut
    [   -61,    119], // OpenFile
    [     2,      5], // Advance
    [     3,     14], // Passed
    [     1,      8], // FreePassed
    [    -3,    132], // PassedKings
    [    89,     11], // Chained
    [    91,     24], // Abreast
    [  -322,   -464], // Doubled
    [  -248,   -160], // Isolated
    [  -297,    197], // KingCentre
    [  -805,    101], // KingRank
    [   180,    -27], // Shelter
    [   -76,     -3], // KingExposure
    [  -338,   -133], // KingRing
    [   -51,     -3], // KingSiege
    [  1286,   1051], // MinionThreat
    [   809,    650], // LightThreat
    [   613,    689], // Hanging
    [   -36,    -38], // Held
    [  -465,   -742], // Poisoned
    [  -129,   -128], // Compelled
    [  -101,   -101], // UnderMark
    [   147,    156], // Enchanted
    [   640,    640], // Butterflies
];
