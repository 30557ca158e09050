//! What a move map can do, wherever its unit stands.

use strum::EnumCount;

use super::terms::Term;
use super::weights::{Listing, Weight};
use crate::chess::units::Pattern;
use crate::chess::{Action, ActionKind, MoveMap, Offset, Side, Square, Squares};

/// What an action is good for.
#[derive(Clone, Copy, Debug, Default)]
pub struct ActionUse {
    /// It takes the unit to an empty square.
    pub strides: bool,
    /// The same, even if it can be used only once.
    pub travels: bool,
    /// It does away with an enemy, now or soon.
    pub strikes: bool,
    /// The same, even if the enemy must be a minion.
    pub takes: bool,
    /// It does something else to an enemy.
    pub hexes: bool,
    /// It brings a champion onto the board.
    pub recruits: bool,
}

impl ActionUse {
    pub fn of(action: Action) -> Self {
        let strikes = action.is_melee() && action != Action::JumpAttackMinion
            || action.is_destroy()
            || matches!(
                action,
                Action::Poison | Action::MakeGhost | Action::PlantSapling
            );
        let moves = matches!(action.kind(), ActionKind::Move | ActionKind::Melee);
        let once = matches!(action, Action::MoveFromStart | Action::TeleportFromStart);
        let takes_minion = matches!(
            action,
            Action::JumpAttackMinion | Action::CharmMinion | Action::Necromancy
        );
        Self {
            strides: moves && action.works_on_empty() && !once,
            travels: moves && action.works_on_empty(),
            strikes,
            takes: strikes || takes_minion,
            hexes: !strikes && action.works_on_enemy() && action != Action::DeathFreezeMinions,
            recruits: matches!(action, Action::SplitTwins | Action::ReviveChampion),
        }
    }
}

/// The squares of each sort that a move map can expect to reach on a crowded board, in sixteenths.
#[derive(Clone, Copy, Debug, Default)]
pub struct Power {
    pub stride: i32,
    pub strike: i32,
    forward_strike: i32,
    /// Strikes that leave the unit where it is.
    pub shot: i32,
    pub hex: i32,
    pub support: i32,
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
    pub const MEASURES: usize = 8;

    pub fn of(map: &MoveMap) -> Self {
        let mut power = Self::default();
        for (offset, action) in map.cells() {
            let purpose = ActionUse::of(action);
            let share = |applies: bool| availability(offset, action) / 256 * i32::from(applies);
            let casts = matches!(action.kind(), ActionKind::Magic | ActionKind::Ranged);
            power.stride += share(purpose.strides);
            power.strike += share(purpose.strikes && action.is_melee());
            power.forward_strike += share(purpose.strikes && offset.dy > 0);
            power.shot += share(purpose.strikes && !action.is_melee());
            power.hex += share(purpose.hexes);
            power.support += share(casts && !action.works_on_enemy());
        }
        power
    }

    pub fn measures(self) -> [i32; Self::MEASURES] {
        // A Wisp goes anywhere, but is not sixty times as useful as a unit with one step.
        let tapered = |reach: i32| reach * 320 / (reach + 320);
        [
            tapered(self.stride),
            self.strike,
            self.forward_strike,
            self.shot,
            tapered(self.hex),
            tapered(self.support),
            // A weapon is worth more to a unit that can carry it about.
            (tapered(self.stride) * self.strike).isqrt(),
            (tapered(self.stride) * self.shot).isqrt(),
        ]
    }
}

/// The terms that a move map has wherever its unit stands.
pub fn list_map(map: &MoveMap) -> Listing {
    let mut tally = Listing::default();
    for (measure, amount) in Power::of(map).measures().into_iter().enumerate() {
        tally.add(Term::Power, measure, amount);
    }
    let mut leaps = [0; 3];
    let (mut advance, mut retreats) = (0, false);
    for (offset, action) in map.cells() {
        let (purpose, chance) = (ActionUse::of(action), availability(offset, action));
        if offset.range() > 1 && !action.needs_line() && (purpose.strikes || purpose.hexes) {
            let column = if purpose.hexes {
                2
            } else {
                usize::from(!action.is_melee())
            };
            leaps[column] += chance;
        }
        if purpose.strides {
            advance += chance * i32::from(offset.dy > 0);
            retreats |= offset.dy < 0;
        }
    }
    for (column, chances) in leaps.into_iter().enumerate() {
        tally.add(Term::Unblockable, column, (chances / 64).isqrt());
    }
    tally.add(Term::Gait, 0, (advance / 64).isqrt());
    tally.add(Term::Gait, 1, 8 * i32::from(retreats));
    list_reaches(Term::Reach, map, &mut tally);
    tally
}

/// For each action, the root of the squares that it can expect to reach.
pub fn list_reaches(term: Term, map: &MoveMap, tally: &mut Listing) {
    let mut reaches = [0; Action::COUNT];
    for (offset, action) in map.cells() {
        reaches[action as usize] += availability(offset, action);
    }
    for action in map.actions() {
        let root = (reaches[action as usize] / 64).isqrt();
        tally.add(term, action as usize, root);
    }
}

/// The squares of each use that a move map has from one square, before anything blocks them.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Outlook {
    pub strides: Squares,
    pub strikes: Squares,
    pub hexes: Squares,
    /// Those that a unit in between would block. Bent paths are taken to be blocked.
    pub lined: Squares,
}

/// What the search makes of a move map.
pub struct MapSummary {
    /// Those of `list_map`, and their sum.
    pub terms: Listing,
    pub weight: Weight,
    pub power: Power,
    /// Whether it has any shots or hexes.
    pub casts: bool,
    pub is_armoured: bool,
    pub castles: bool,
    /// The strikes that leave the unit where it is.
    pub shots: Pattern,
    /// By side and square.
    outlooks: [[Outlook; 64]; 2],
}

impl MapSummary {
    #[cold]
    pub fn of(map: &MoveMap) -> Box<Self> {
        let pattern = |applies: fn(ActionUse, Action, Offset) -> bool| {
            let mut pattern = Pattern::default();
            for (offset, action) in map.cells() {
                if applies(ActionUse::of(action), action, offset) {
                    pattern.insert(offset);
                }
            }
            pattern
        };
        let strides = pattern(|it, _, _| it.strides);
        let strikes = pattern(|it, _, _| it.strikes);
        let hexes = pattern(|it, _, _| it.hexes);
        let lined = pattern(|it, action, offset| {
            (it.strides || it.strikes || it.hexes) && action.needs_line() && offset.range() > 1
        });
        let outlook = |at, side| Outlook {
            strides: strides.around(at, side),
            strikes: strikes.around(at, side),
            hexes: hexes.around(at, side),
            lined: lined.around(at, side),
        };
        let casts = |action: Action| {
            let purpose = ActionUse::of(action);
            purpose.hexes || purpose.strikes && !action.is_melee()
        };
        let terms = list_map(map);
        Box::new(Self {
            weight: terms.sum(),
            terms,
            power: Power::of(map),
            casts: map.actions().any(casts),
            is_armoured: map.has(Action::ArmorMoveAttack),
            castles: map.has(Action::Castle),
            shots: pattern(|it, action, _| it.strikes && !action.is_melee()),
            outlooks: Side::BOTH
                .map(|side| std::array::from_fn(|at| outlook(Square::from_index(at), side))),
        })
    }

    #[inline(always)]
    pub fn outlook(&self, at: Square, side: Side) -> &Outlook {
        &self.outlooks[side as usize][at.index()]
    }

    /// Those of `targets` that a unit of `side` would strike from a square.
    #[inline(always)]
    pub fn struck_from(
        &self,
        at: Square,
        side: Side,
        targets: Squares,
        blockers: Squares,
    ) -> Squares {
        let outlook = self.outlook(at, side);
        let aimed = outlook.strikes & targets;
        let lined = aimed & outlook.lined;
        if lined.is_empty() {
            return aimed;
        }
        (aimed - lined) | lined.in_sight_of(at, blockers)
    }

    /// The squares from which a unit of `side` would strike `target`, which has `sight`.
    #[inline(always)]
    pub fn posts_against(&self, target: Square, sight: Squares, side: Side) -> Squares {
        // Black's pattern is White's turned half a circle, which also leads back from a target.
        let behind = self.outlook(target, side.other());
        behind.strikes - (behind.lined - sight)
    }
}
