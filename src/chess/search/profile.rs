//! What the search makes of a unit. It is all worked out from the unit's data, so that a custom unit
//! is understood as well as a built-in one.

use strum::{EnumCount, IntoEnumIterator};

use super::weights::Term;
use crate::chess::board::{Flat, MapId, Unit};
use crate::chess::rules::{Judge, Rulebook};
use crate::chess::units::Traits;
use crate::chess::{
    Action, ActionKind, Class, Kind, MoveMap, Offset, Passive, Side, Square, Squares, Trait,
};

/// What an action is good for.
#[derive(Clone, Copy, Debug, Default)]
pub struct ActionUse {
    /// It takes the unit to an empty square.
    pub strides: bool,
    /// It does away with an enemy, now or soon.
    pub strikes: bool,
    /// It does something else to an enemy.
    pub hexes: bool,
}

impl ActionUse {
    fn of(action: Action) -> Self {
        let strikes = action.is_melee() && action != Action::JumpAttackMinion
            || action.is_destroy()
            || matches!(
                action,
                Action::Poison | Action::MakeGhost | Action::PlantSapling
            );
        let moves = matches!(action.kind(), ActionKind::Move | ActionKind::Melee);
        let once = matches!(action, Action::MoveFromStart | Action::TeleportFromStart);
        Self {
            strides: moves && action.works_on_empty() && !once,
            strikes,
            hexes: !strikes && action.works_on_enemy() && action != Action::DeathFreezeMinions,
        }
    }
}

/// The squares of each sort that a move map can expect to reach on a crowded board, in sixteenths.
#[derive(Clone, Copy, Debug, Default)]
pub struct Power {
    pub stride: i32,
    pub strike: i32,
    /// Strikes that leave the unit where it is.
    pub shot: i32,
    pub hex: i32,
    pub support: i32,
    pub armour: i32,
}

/// Out of 4096, the chance that an offset is on the board and that its line is clear.
fn availability(offset: Offset, action: Action) -> i32 {
    let on_board = (8 - i32::from(offset.dx.abs())) * (8 - i32::from(offset.dy.abs())) * 64;
    let between = if action.needs_line() {
        offset.range() - 1
    } else {
        0
    };
    (0..between).fold(on_board, |chance, _| chance * 7 / 10)
}

impl Power {
    fn of(map: &MoveMap) -> Self {
        let sum = |counts: &dyn Fn(Action, ActionUse) -> bool| {
            let cells = map
                .cells()
                .filter(|&(_, action)| counts(action, ActionUse::of(action)));
            cells
                .map(|(offset, action)| availability(offset, action))
                .sum::<i32>()
                / 256
        };
        // A Wisp goes anywhere, but is not sixty times as useful as a unit with one step.
        let tapered = |reach: i32| reach * 320 / (reach + 320);
        Self {
            stride: tapered(sum(&|_, it| it.strides)),
            strike: sum(&|action, it| it.strikes && action.is_melee()),
            shot: sum(&|action, it| it.strikes && !action.is_melee()),
            hex: tapered(sum(&|_, it| it.hexes)),
            support: tapered(sum(&|action, _| {
                matches!(action.kind(), ActionKind::Magic | ActionKind::Ranged)
                    && !action.works_on_enemy()
            })),
            armour: map.has(Action::ArmorMoveAttack).into(),
        }
    }

    #[inline(always)]
    pub fn terms(self) -> [(Term, i32); 6] {
        [
            (Term::Stride, self.stride),
            (Term::Strike, self.strike),
            (Term::Shot, self.shot),
            (Term::Hex, self.hex),
            (Term::Support, self.support),
            (Term::Armour, self.armour),
        ]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub class: Class,
    pub cost: i32,
    /// The morale that its death costs its side beyond its value, less what it costs the other.
    pub penalty: i32,
    /// What promotion would add to its cost, or 0.
    pub prospect: i32,
    /// Whether its move map overstates or understates where it can strike.
    pub is_irregular: bool,
    /// Whether it has no long lines, and so does best near the centre.
    pub is_short_ranged: bool,
    /// Whether its killer dies too.
    pub avenges: bool,
    /// Its use on the board, as a score.
    usefulness: i32,
}

impl Profile {
    #[cold]
    fn of(kind: &Kind, rules: &Rulebook) -> Self {
        let cost = i32::from(kind.cost);
        let sum = |amount: &dyn Fn(&Passive) -> i32| kind.passives.iter().map(amount).sum();
        let body = [(Term::of_class(kind.class), 1), (Term::Cost, cost)];
        let terms = body.into_iter().chain(Power::of(&kind.moves).terms());
        Self {
            class: kind.class,
            cost,
            penalty: sum(&|passive| match *passive {
                Passive::DeathPenalty { morale } => morale.into(),
                Passive::DeathCostsOpponent { morale } => -i32::from(morale),
                _ => 0,
            }),
            prospect: sum(&|passive| match passive {
                Passive::Promotes { into } => {
                    (i32::from(rules.named(into).cost) - cost).clamp(1, 30)
                }
                _ => 0,
            }),
            is_irregular: kind.traits.overlaps(Traits::LIMITS_ON_TARGETS)
                || kind.has(Trait::WaitsForFirstLoss)
                || kind.moves.actions().any(Action::follows_path),
            is_short_ranged: kind.moves.cells().all(|(offset, _)| offset.range() <= 3),
            avenges: kind.has(Trait::MeleeDeathDestroysAttacker) || kind.has(Trait::Reflect),
            usefulness: terms.map(|(term, amount)| term.typical(amount)).sum(),
        }
    }

    /// Roughly what its side loses with a unit, for ordering and pruning moves.
    pub fn worth(&self, unit: &Unit) -> i32 {
        /// A morale point, at the morale that a side usually has.
        const MORALE: i32 = 35;
        const CROWN: i32 = 3000;

        let crown = if self.class == Class::King { CROWN } else { 0 };
        (self.usefulness + (i32::from(unit.value) + self.penalty) * MORALE + crown)
            .clamp(0, 3 * CROWN)
    }
}

/// The squares of each use that a move map has from one square, before anything blocks them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Targets {
    pub strides: Squares,
    pub strikes: Squares,
    pub hexes: Squares,
    /// Those of them that a unit in between would block. Bent paths are taken to be blocked.
    pub lined: Squares,
}

impl Targets {
    fn of(map: &MoveMap, at: Square, side: Side) -> Self {
        let mut targets = Self::default();
        for (action, squares) in map.reaches(at, side) {
            let purpose = ActionUse::of(action);
            targets.strides |= squares & Squares::all_if(purpose.strides);
            targets.strikes |= squares & Squares::all_if(purpose.strikes);
            targets.hexes |= squares & Squares::all_if(purpose.hexes);
            if action.needs_line() && (purpose.strides | purpose.strikes | purpose.hexes) {
                targets.lined |= squares - Squares::adjacent_to(at);
            }
        }
        targets
    }
}

/// A move map's power, and its targets for each side and square.
struct MapSummary {
    power: Power,
    targets: [[Targets; 64]; 2],
}

impl MapSummary {
    #[cold]
    fn of(map: &MoveMap) -> Box<Self> {
        let targets = Side::BOTH.map(|side| {
            std::array::from_fn(|index| Targets::of(map, Square::from_index(index), side))
        });
        Box::new(Self {
            power: Power::of(map),
            targets,
        })
    }
}

/// Gluttony can make thousands of move maps, so only this many summaries are kept.
const MAX_MAP_SUMMARIES: usize = 1024;

/// Profiles by kind and summaries by move map, each worked out when it is first met.
pub struct ProfileCache {
    uses: [ActionUse; Action::COUNT],
    kinds: Vec<Option<Profile>>,
    map_summaries: Box<[Option<(MapId, Box<MapSummary>)>; MAX_MAP_SUMMARIES]>,
}

impl ProfileCache {
    pub fn new(rules: &Rulebook) -> Self {
        let mut uses = [ActionUse::default(); Action::COUNT];
        Action::iter().for_each(|action| uses[action as usize] = ActionUse::of(action));
        Self {
            uses,
            kinds: vec![None; rules.catalogue().kinds().len()],
            map_summaries: Box::new([const { None }; MAX_MAP_SUMMARIES]),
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

    #[inline(always)]
    pub fn of(&mut self, unit: &Unit, rules: &Rulebook) -> &Profile {
        self.kinds[usize::from(unit.kind.0)]
            .get_or_insert_with(|| Profile::of(rules.kind(unit), rules))
    }

    #[inline]
    pub fn worth(&mut self, unit: &Unit, rules: &Rulebook) -> i32 {
        self.of(unit, rules).worth(unit)
    }

    #[inline(always)]
    pub fn map_summary(&mut self, unit: &Unit, rules: &Rulebook) -> (&Power, Targets) {
        let slot = &mut self.map_summaries[usize::from(unit.map.0) % MAX_MAP_SUMMARIES];
        slot.take_if(|(map, _)| *map != unit.map);
        let (_, map_summary) =
            slot.get_or_insert_with(|| (unit.map, MapSummary::of(rules.map(unit))));
        (
            &map_summary.power,
            map_summary.targets[unit.side as usize][unit.at.index()],
        )
    }
}
