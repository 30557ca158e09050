//! The terms of the evaluation. Each makes sense for any unit, and has a row of weights.

use strum::{EnumCount, EnumIter};

use super::power::Power;
use super::role::Role;
use crate::chess::{Action, Trait};

const ROLES: usize = Role::COUNT;
/// A square's file from the nearer edge, and its rank.
pub const SPOTS: usize = 4 * 8;
/// The grades of a unit's freedom to move.
pub const GRADES: usize = 16;
/// The steps of a lead in champions.
pub const LEADS: usize = 6;

/// Lists each term with the length of its row, and with the score that it is expected to stay within.
macro_rules! terms {
    ($($(#[$about:meta])* $term:ident: $length:expr, $spread:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumCount, EnumIter)]
        #[derive(serde::Deserialize)]
        pub enum Term {
            $($(#[$about])* $term,)*
        }

        const LENGTHS: [usize; Term::COUNT] = [$($length),*];
        const SPREADS: [u16; Term::COUNT] = [$($spread),*];
    };
}

terms! {
    /// Being the side to move.
    Tempo: 1, 100;
    /// The lead in morale, less what poison is sure to take: with decay off, and on.
    Morale: 2, 300;
    /// The same, as decay draws near.
    MoraleInDecay: 1, 300;
    /// Morale with diminishing returns.
    Stamina: 1, 300;
    /// How little morale is left of the last few points.
    Panic: 1, 200;
    /// Who outlasts the other if nothing more dies, and by how much, as that end draws near.
    Race: 2, 300;
    /// Having no King: with the drain off, and on. It is set by hand, since self-play has no King
    /// lost with bonus morale in hand, where `Race` says too little.
    Kingless: 2, 0;

    Role: ROLES, 400;
    /// By class.
    Cost: 4, 400;
    /// The square of the cost, by class.
    CostSquared: 4, 150;
    Passive: Trait::COUNT, 80;
    /// The same, times the unit's stature.
    PassiveStature: Trait::COUNT, 40;
    /// What a minion's power adds to that of any unit.
    MinionPower: Power::MEASURES, 100;
    /// The morale that a unit's death costs beyond its value.
    Penalty: 1, 100;
    Power: Power::MEASURES, 300;
    /// The root of the squares that an action can expect to reach.
    Reach: Action::COUNT, 80;
    /// What that adds for a minion.
    MinionReach: Action::COUNT, 40;
    /// The same root for what nothing can block: attacks, shots and hexes.
    Unblockable: 3, 100;
    /// That for its moves forward, and whether it has any back.
    Gait: 2, 60;

    /// By role, as are the next two.
    Rank: ROLES * 8, 35;
    File: ROLES * 4, 25;
    Spot: ROLES * SPOTS, 10;
    /// By stature and then by each measure of power: ranks advanced, being at home, and centrality.
    Posting: 3 * (1 + Power::MEASURES), 25;
    /// What promotion would gain, by the moves to it.
    Advance: 8, 60;
    /// Safe squares to go to, with diminishing returns.
    Freedom: ROLES, 60;
    /// The same, times stature.
    FreedomStature: 1, 40;
    /// What each grade of it adds.
    Mobility: ROLES * GRADES, 10;
    /// A minion with nowhere to go.
    Stuck: ROLES, 25;
    /// By the squares that a champion can go to and not be lost, up to seven.
    Refuges: ROLES * 8, 20;
    /// No allied minion ahead: with an enemy one there, and with none.
    OpenFile: ROLES * 2, 25;
    /// Covered by a minion, where no enemy minion will come.
    Outpost: ROLES, 30;
    /// Just behind a minion of either side.
    Screened: ROLES, 20;
    /// The number of allied minions, of those that an enemy minion stops, and of enemy champions.
    Company: ROLES, 25;
    Locks: ROLES, 20;
    Rivals: ROLES, 25;
    /// A second champion with the same role.
    Twin: ROLES, 25;
    /// The range to its own King, and to the enemy's.
    Escort: ROLES, 20;
    Menace: ROLES, 25;
    /// By the files to the enemy's, up to three, and the ranks.
    Bearing: ROLES * SPOTS, 10;
    /// Champions that keep to one colour, on both colours.
    BothColours: 1, 60;
    /// Allied footmen on their colour, and those of them that cannot advance.
    SameColour: 2, 30;
    /// Two champions on one line into the enemy's half.
    Battery: 1, 30;

    /// By their number.
    Footmen: 9, 25;
    /// By square, with the King on the left: their own, and then the enemy's.
    Wing: 2 * 64, 10;
    /// By the range to the same two Kings, each without and then with the cover of a minion.
    Tended: 4 * 8, 12;
    /// Footmen that a minion covers, by rank.
    Chained: 8, 25;
    Abreast: 8, 25;
    /// Either of those, with no enemy minion on its file.
    Candidate: 8, 25;
    /// Stopped by an enemy minion.
    Locked: 8, 20;
    Doubled: 1, 30;
    /// With an enemy minion ahead, and with none.
    Isolated: 2, 30;
    Backward: 2, 30;
    /// No enemy minion ahead, by the moves to promotion: a footman, and then any other.
    Passed: 2 * 8, 60;
    /// This and the next eight are by the moves to promotion too.
    PassedProspect: 8, 60;
    PassedFree: 8, 40;
    PassedSafe: 8, 40;
    PassedClear: 8, 60;
    PassedCovered: 8, 30;
    PassedLinked: 8, 30;
    /// The enemy has one champion at most.
    PassedUnwatched: 8, 50;
    PassedEscort: 8, 60;
    PassedPursuit: 8, 80;
    /// By file from the edge.
    PassedFile: 4, 20;
    /// No champion is left to stop it, and the King is too far.
    Unstoppable: 1, 200;

    /// This and the next fourteen are for the side to move, and then for the other.
    ByMinion: 2 * ROLES, 50;
    /// By a cheap champion.
    ByLight: 2 * ROLES, 40;
    ByHeavy: 2 * ROLES, 25;
    /// Struck, and not covered enough.
    Hanging: 2 * ROLES, 40;
    /// The stature of what hangs, and of what the next four reach.
    HangingStature: 2, 50;
    MinionStature: 2, 50;
    ShotStature: 2, 80;
    HexStature: 2, 50;
    /// Shot at, but immune to some shots.
    WardedStature: 2, 60;
    /// Struck while frozen or petrified.
    HeldStature: 2, 100;
    /// A champion that is struck, with no free square to go to.
    TrappedStature: 2, 80;
    /// Struck, but armoured, enchanted or deadly to kill.
    ShieldedStature: 2, 60;
    Fork: 2, 80;
    /// What a promotion on the next move would gain: on a square that the enemy strikes, and on any other.
    Crowning: 2, 60;
    SafeCrowning: 2, 150;
    /// Champions that a minion would strike from one rank further on.
    Harried: 1, 30;
    /// Champions that nothing covers.
    Loose: 1, 30;
    /// Struck squares in the enemy's half.
    Space: 1, 50;
    /// Squares that both strike, and that the enemy does not hold firmly.
    Contested: 1, 30;
    /// By the role of the enemy that stands between a line and its King.
    Pin: ROLES, 40;
    /// An ally that stands there.
    Discovery: 1, 50;

    /// By file from the edge, and the range to the first allied minion ahead of the King.
    Shelter: 4 * 4, 25;
    /// By the range to the first enemy one: with its way open, and blocked.
    Storm: 2 * 6, 25;
    /// Strikes near the enemy King, by role.
    Siege: ROLES, 30;
    /// A move that would strike the enemy King, by role: from a safe square, and from any other.
    SafeCheck: ROLES, 60;
    Check: ROLES, 25;
    /// Such a move by a unit with armour, or one that takes its killer with it.
    HardCheck: 2, 80;
    /// A safe check that nothing can block, by the squares that he can flee to. Like the last, it is
    /// for the side to move, and then for the other.
    Trap: 2 * 4, 80;
    /// Squares beside the King that the enemy strikes; that only he covers; and that minions strike.
    KingRing: 3, 40;
    /// By the squares that he can flee to: with no safe check against him, with one after his
    /// side's move, and with one at once.
    Flights: 3 * 4, 50;
    /// A King that the enemy can hex.
    KingHexed: 1, 50;
    /// The range between the Kings, and the enemy's from the centre, once it has no champion.
    Chase: 2, 80;

    /// The terms of peril are summed for each King, and he is harmed by the square of the sum. This
    /// one is for the side to move, and then for the other.
    PerilTurn: 2, 150;
    /// By his rank, his file from the edge, and the squares that he can flee to.
    PerilRank: 4, 50;
    PerilFile: 4, 40;
    PerilFlights: 4, 50;
    /// The files on which a minion shields him, the champions near him, and whether he can castle.
    PerilCover: 3, 80;
    /// The three of `KingRing`, and the struck squares a step further out.
    PerilRing: 4, 80;
    /// By role: each enemy that strikes near him, and its strikes.
    PerilBesieger: ROLES, 40;
    PerilSiege: ROLES, 30;
    /// The cost of the enemy's champions, and whether one is heavy.
    PerilForce: 2, 150;
    /// Whether an ally alone screens him from a line, and whether an enemy does.
    PerilLine: 2, 60;
    /// By role: a safe check, after his side's move and at once; one from beside him; and any other.
    PerilSafeCheck: ROLES * 2, 50;
    PerilCloseCheck: ROLES, 50;
    PerilCheck: ROLES, 40;
    PerilHardCheck: 1, 80;

    /// The terms of doubt are summed for the side that leads, and take a share off its lead. This one
    /// is by its minions, up to four, and then by its lead in champions.
    DoubtLead: 5 * LEADS, 200;
    /// The enemy has no champion: by those minions, and then with champions and without.
    DoubtUndefended: 5 * 2, 200;
    /// The two sides' champions keep to opposite colours: among others, and alone.
    DoubtColours: 2, 200;
    /// Its passed minions, the breadth of all its minions, whether it has a straight champion or a
    /// heavy one, and whether the enemy has a heavy one.
    DoubtMeans: 5, 150;

    /// Stature times plies frozen or petrified.
    Held: 1, 100;
    /// Units that are as good as dead, by role.
    Doomed: ROLES, 400;
    DoomedStature: 1, 400;
    /// Stature, as is the next.
    Compelled: 1, 60;
    UnderMark: 1, 60;
    Enchanted: 1, 40;
    /// Butterfly marks placed and still to open.
    Butterflies: 1, 80;
}

/// Where each term's row starts, and then where the last one ends.
const STARTS: [usize; Term::COUNT + 1] = {
    let (mut starts, mut term) = ([0; Term::COUNT + 1], 0);
    while term < Term::COUNT {
        starts[term + 1] = starts[term] + LENGTHS[term];
        term += 1;
    }
    starts
};

/// The number of weights in all the rows.
pub const ENTRIES: usize = STARTS[Term::COUNT];

impl Term {
    /// The place among all weights of one in its row.
    #[inline(always)]
    pub fn entry(self, column: usize) -> usize {
        debug_assert!(column < LENGTHS[self as usize], "{self:?} {column}");
        STARTS[self as usize] + column
    }

    pub fn entries(self) -> std::ops::Range<usize> {
        STARTS[self as usize]..STARTS[self as usize + 1]
    }

    /// Tuning needs strong evidence to change the worth of a typical amount of it by more than this.
    /// At 0, it leaves the term alone.
    pub fn spread(self) -> f32 {
        SPREADS[self as usize].into()
    }
}
