//! What a move map can do, wherever its unit stands.

use strum::EnumCount;

use super::terms::Term;
use super::weights::{Sum, Tally, Weight};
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
pub fn list_map(map: &MoveMap, tally: &mut impl Tally) {
    for (measure, amount) in Power::of(map).measures().into_iter().enumerate() {
        tally.add(Term::Power, measure, amount);
    }
    let mut reaches = [0; Action::COUNT];
    for (offset, action) in map.cells() {
        reaches[action as usize] += availability(offset, action);
    }
    for action in map.actions() {
        let root = (reaches[action as usize] / 64).isqrt();
        tally.add(Term::Reach, action as usize, root);
    }
}

/// The squares of each use that a move map has, before anything blocks them.
#[derive(Default)]
pub struct MapSummary {
    /// The sum of `list_map`.
    pub weight: Weight,
    pub power: Power,
    pub has_lines: bool,
    /// Whether it has any shots or hexes.
    pub casts: bool,
    pub is_armoured: bool,
    pub strides: Pattern,
    pub strikes: Pattern,
    /// Those that a unit in between would block. Bent paths are taken to be blocked.
    pub lined: Pattern,
    /// The strikes that leave the unit where it is.
    pub shots: Pattern,
    pub hexes: Pattern,
}

impl MapSummary {
    #[cold]
    pub fn of(map: &MoveMap) -> Box<Self> {
        let mut summary = Box::new(Self {
            weight: Sum::of(|sum| list_map(map, sum)),
            power: Power::of(map),
            is_armoured: map.has(Action::ArmorMoveAttack),
            ..Self::default()
        });
        for (offset, action) in map.cells() {
            let purpose = ActionUse::of(action);
            let is_used = purpose.strides || purpose.strikes || purpose.hexes;
            let is_lined = is_used && action.needs_line() && offset.range() > 1;
            let shoots = purpose.strikes && !action.is_melee();
            summary.has_lines |= is_lined;
            summary.casts |= shoots || purpose.hexes;
            let patterns = [
                (&mut summary.strides, purpose.strides),
                (&mut summary.strikes, purpose.strikes),
                (&mut summary.lined, is_lined),
                (&mut summary.shots, shoots),
                (&mut summary.hexes, purpose.hexes),
            ];
            for (pattern, _) in patterns.into_iter().filter(|&(_, applies)| applies) {
                pattern.insert(offset);
            }
        }
        summary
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
        let aimed = self.strikes.around(at, side) & targets;
        if aimed.is_empty() || !self.has_lines {
            return aimed;
        }
        let lined = aimed & self.lined.around(at, side);
        (aimed - lined) | lined.in_sight_of(at, blockers)
    }

    /// The squares from which a unit of `side` would strike `target`, which has `sight`.
    #[inline(always)]
    pub fn posts_against(&self, target: Square, sight: Squares, side: Side) -> Squares {
        // Black's pattern is White's turned half a circle, which also leads back from a target.
        let behind = |pattern: &Pattern| pattern.around(target, side.other());
        behind(&self.strikes) - (behind(&self.lined) - sight)
    }
}
