//! What the search makes of a unit. It is all worked out from the unit's data, so that a custom unit
//! is understood as well as a built-in one.

use std::cell::{Cell, OnceCell};

use strum::{EnumCount, IntoEnumIterator};

use super::formation::Formations;
use super::power::{ActionUse, MapSummary, Power, list_map, list_reaches};
use super::role::Role;
use super::terms::{GRADES, SPOTS, Term};
use super::weights::{Listing, Sum, Tally, Weight};
use crate::chess::board::{Board, Flat, Unit};
use crate::chess::rules::{Judge, Rulebook};
use crate::chess::units::Traits;
use crate::chess::{Action, Class, Kind, Passive, Side, Square, Squares, Trait};

/// Histories tell this many kinds apart.
pub const KIND_SLOTS: usize = 32;

const WARDS: [Trait; 4] = [
    Trait::StatusImmune,
    Trait::PoisonImmune,
    Trait::MagicImmune,
    Trait::RangedImmune,
];

/// Every move map is the same to the left and to the right, so a square is as good as its mirror image.
pub fn spot(at: Square, side: Side) -> usize {
    usize::from(at.file().min(7 - at.file()) * 8 + at.rank_of(side)) % SPOTS
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub role: Role,
    /// Its place in the histories.
    pub slot: usize,
    pub cost: i32,
    /// A rough size, by which threats to it and harm to it are weighed.
    pub stature: i32,
    /// The morale that its death costs its side beyond its value, less what it costs the other.
    pub penalty: i32,
    /// What promotion would add to its cost, or 0.
    pub prospect: i32,
    /// The most ranks that it advances in a move.
    pace: u8,
    /// Of the move map that it starts with.
    power: Power,
    /// Whether its move map overstates or understates where it can strike.
    pub is_irregular: bool,
    pub keeps_to_one_colour: bool,
    /// Whether its killer dies too.
    pub avenges: bool,
    /// Whether some shots and spells cannot harm it.
    pub is_warded: bool,
    /// Whether it dies of its own kill.
    pub is_spent_by_kill: bool,
    /// The terms that it has wherever it stands, apart from those of its move map.
    pub body: Listing,
    /// The sums of those and `list_spot`, by side and square.
    by_square: [[Weight; 64]; 2],
    /// The sums of `list_mobility`.
    pub by_mobility: [Weight; GRADES],
    /// What its move map adds to its use on the board, as a rule.
    pub usefulness: Weight,
}

impl Profile {
    #[cold]
    fn of(kind: &Kind, rules: &Rulebook, slot: usize) -> Box<Self> {
        let (cost, power) = (i32::from(kind.cost), Power::of(&kind.moves));
        let sum = |amount: &dyn Fn(&Passive) -> i32| kind.passives.iter().map(amount).sum::<i32>();
        let cells = || kind.moves.cells();
        let strides = || cells().filter(|&(_, action)| ActionUse::of(action).strides);
        let pace = strides().map(|(offset, _)| offset.dy).max();
        let penalty = sum(&|passive| match *passive {
            Passive::DeathPenalty { morale } => morale.into(),
            Passive::DeathCostsOpponent { morale } => -i32::from(morale),
            _ => 0,
        });
        let mut profile = Box::new(Self {
            role: Role::of(kind, power),
            slot,
            cost,
            stature: if kind.class == Class::King {
                30
            } else {
                (cost + penalty.max(0)).min(60) + 3
            },
            penalty,
            prospect: sum(&|passive| match passive {
                Passive::Promotes { into } => {
                    (i32::from(rules.named(into).cost) - cost).clamp(1, 30)
                }
                _ => 0,
            }),
            power,
            pace: pace.unwrap_or(1).max(1).unsigned_abs(),
            is_irregular: kind.traits.overlaps(Traits::LIMITS_ON_TARGETS)
                || kind.has(Trait::WaitsForFirstLoss)
                || kind.moves.actions().any(Action::follows_path),
            keeps_to_one_colour: power.stride > 0
                && strides().all(|(offset, _)| (offset.dx + offset.dy) % 2 == 0),
            avenges: kind.has(Trait::MeleeDeathDestroysAttacker) || kind.has(Trait::Reflect),
            is_warded: WARDS.into_iter().any(|ward| kind.has(ward)),
            is_spent_by_kill: kind.has(Trait::KillDestroysSelf),
            body: Listing::default(),
            by_square: [[Weight::default(); 64]; 2],
            by_mobility: [Weight::default(); GRADES],
            usefulness: Weight::default(),
        });
        profile.body = profile.list_body(kind);
        let body = profile.body.sum();
        let by_spot: [Weight; SPOTS] =
            std::array::from_fn(|it| body + Sum::of(|sum| profile.list_spot(it, sum)));
        profile.by_square = Side::BOTH
            .map(|side| std::array::from_fn(|at| by_spot[spot(Square::from_index(at), side)]));
        profile.by_mobility =
            std::array::from_fn(|it| Sum::of(|sum| profile.list_mobility(it, sum)));
        profile.usefulness = profile.usual_freedom() + list_map(&kind.moves).sum();
        profile
    }

    /// What it comes to on a square, whatever else is on the board.
    #[inline(always)]
    pub fn on(&self, at: Square, side: Side) -> Weight {
        self.by_square[side as usize][at.index()]
    }

    /// What it gains by having half its squares free.
    fn usual_freedom(&self) -> Weight {
        if !Role::ROAMERS.contains(&self.role) {
            return Weight::default();
        }
        self.by_mobility[grade_of(self.power.stride as usize / 20)]
    }

    fn list_body(&self, kind: &Kind) -> Listing {
        let mut tally = Listing::default();
        tally.add(Term::Role, self.role as usize, 1);
        tally.add(Term::Cost, kind.class as usize, self.cost);
        let square = self.cost.min(40).pow(2) / 8;
        tally.add(Term::CostSquared, kind.class as usize, square);
        if kind.class == Class::Minion {
            for (measure, amount) in self.power.measures().into_iter().enumerate() {
                tally.add(Term::MinionPower, measure, amount);
            }
            list_reaches(Term::MinionReach, &kind.moves, &mut tally);
        }
        if kind.class != Class::King {
            tally.add(Term::Penalty, 0, self.penalty.clamp(-30, 30));
            for passive in &kind.passives {
                let column = Trait::from(passive) as usize;
                tally.add(Term::Passive, column, 1);
                tally.add(Term::PassiveStature, column, self.stature);
            }
        }
        tally
    }

    pub fn list_spot(&self, spot: usize, tally: &mut impl Tally) {
        tally.add(Term::Spot, self.role.column(SPOTS, spot), 1);
        tally.add(Term::File, self.role.column(4, spot / 8), 1);
        tally.add(Term::Rank, self.role.column(8, spot % 8), 1);
        let (file, rank) = ((spot / 8) as i32, (spot % 8) as i32);
        tally.add(
            Term::Advance,
            self.moves_to_promote(rank as u8),
            self.prospect,
        );
        if Role::ROAMERS.contains(&self.role) {
            let postings = [
                rank.min(5) - 2,
                (rank == 0).into(),
                file + rank.min(7 - rank) - 4,
            ];
            // In larger units than those of `Term::Power`, since whole weights would be too coarse.
            let powers = self.power.measures().map(|amount| amount.min(1000) / 16);
            for (row, size) in std::iter::once(self.stature).chain(powers).enumerate() {
                for (column, posting) in postings.into_iter().enumerate() {
                    tally.add(Term::Posting, 3 * row + column, size * posting);
                }
            }
        }
    }

    pub fn list_mobility(&self, grade: usize, tally: &mut impl Tally) {
        /// Each further square is of less use than the one before.
        const FREEDOM: [i32; GRADES] = [-14, -10, -7, -4, -2, 0, 2, 3, 4, 5, 6, 8, 9, 11, 12, 14];

        tally.add(Term::Freedom, self.role as usize, FREEDOM[grade]);
        tally.add(Term::FreedomStature, 0, FREEDOM[grade] * self.stature / 4);
        tally.add(Term::Mobility, self.role.column(GRADES, grade), 1);
    }

    #[inline]
    pub fn moves_to_promote(&self, rank: u8) -> usize {
        usize::from((7 - rank).div_ceil(self.pace)) % 8
    }
}

/// The grade of having so many squares to choose from.
#[inline(always)]
pub fn grade_of(squares: usize) -> usize {
    const GRADE_OF: [u8; 23] = [
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 11, 12, 12, 13, 13, 13, 14, 14, 14, 15,
    ];
    usize::from(GRADE_OF[squares.min(GRADE_OF.len() - 1)]) % GRADES
}

/// Profiles by kind and summaries by move map, each worked out when it is first met.
pub struct ProfileCache {
    uses: [ActionUse; Action::COUNT],
    kinds: Vec<OnceCell<Box<Profile>>>,
    kinds_met: Cell<usize>,
    map_summaries: Vec<OnceCell<Box<MapSummary>>>,
    pub(super) formations: Formations,
}

impl ProfileCache {
    pub fn new(rules: &Rulebook) -> Self {
        let mut uses = [ActionUse::default(); Action::COUNT];
        Action::iter().for_each(|action| uses[action as usize] = ActionUse::of(action));
        Self {
            uses,
            kinds: vec![OnceCell::new(); rules.catalogue().kinds().len()],
            kinds_met: Cell::new(0),
            map_summaries: (0..rules.max_maps()).map(|_| OnceCell::new()).collect(),
            formations: Formations::new(),
        }
    }

    #[inline]
    pub fn use_of(&self, action: Action) -> ActionUse {
        self.uses[action as usize]
    }

    /// Those of `targets` that a unit can strike by the full rules.
    pub fn legal_strikes(&self, judge: Judge<Flat>, unit: &Unit, targets: Squares) -> Squares {
        let reaches = judge.rules.map(unit).reaches(unit.at, unit.side);
        let aimed = reaches.filter(|&(action, squares)| {
            self.use_of(action).strikes && !(squares & targets).is_empty()
        });
        aimed.fold(Squares::NONE, |all, (action, squares)| {
            all | judge.legal(unit, action, squares & targets)
        })
    }

    /// What a unit's state and passives make of the `strikes` of its move map, and of the squares
    /// that are `hidden` from it.
    #[inline(never)]
    pub fn limited(
        &self,
        judge: Judge<Flat>,
        unit: &Unit,
        strikes: Squares,
        hidden: Squares,
    ) -> (Squares, Squares) {
        if unit.is_held() {
            return (Squares::NONE, Squares::ALL);
        }
        if !self.of(unit, judge.rules).is_irregular {
            return (strikes, hidden);
        }
        let enemies = judge.board.side(unit.side.other());
        let on_enemies = self.legal_strikes(judge, unit, enemies);
        let near = (strikes & Squares::adjacent_to(unit.at)) - enemies;
        (on_enemies | near, hidden - on_enemies)
    }

    #[inline(always)]
    pub fn of(&self, unit: &Unit, rules: &Rulebook) -> &Profile {
        match self
            .kinds
            .get(usize::from(unit.kind.0))
            .and_then(OnceCell::get)
        {
            Some(known) => known,
            None => self.meet_kind(unit, rules),
        }
    }

    #[cold]
    #[inline(never)]
    fn meet_kind(&self, unit: &Unit, rules: &Rulebook) -> &Profile {
        let kind = unit.kind;
        self.kinds[usize::from(kind.0)].get_or_init(move || {
            let number = self.kinds_met.replace(self.kinds_met.get() + 1);
            Profile::of(rules.catalogue().kind(kind), rules, number % KIND_SLOTS)
        })
    }

    #[inline(always)]
    pub fn map_summary(&self, unit: &Unit, rules: &Rulebook) -> &MapSummary {
        match self
            .map_summaries
            .get(usize::from(unit.map.0))
            .and_then(OnceCell::get)
        {
            Some(known) => known,
            None => self.meet_map(unit, rules),
        }
    }

    #[cold]
    #[inline(never)]
    fn meet_map(&self, unit: &Unit, rules: &Rulebook) -> &MapSummary {
        self.map_summaries[usize::from(unit.map.0)].get_or_init(|| MapSummary::of(rules.map(unit)))
    }
}
