//! A snapshot of a game in plain data: what the screen draws and what a save holds.

use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{Board, Calendar, Graves, MAX_BURIED, MapId, Marks, Morale, Timers, Unit};
use super::rules::Rulebook;
use super::{
    Action, Catalogue, Event, Kind, Mark, MoveMap, Offset, Outcome, PerSide, Side, Square, Squares,
    Status, UnitId,
};
use crate::files::{Problem, is_default};

const MAX_PLY: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub ply: u32,
    pub morale: PerSide<i32>,
    /// In scan order.
    pub pieces: Vec<Piece>,
    pub marks: Vec<Mark>,
    pub death_squares: PerSide<Squares>,
    /// Fallen champions, oldest first.
    pub graveyard: PerSide<Vec<String>>,
    /// Whether the side has ever had a death square.
    pub has_lost: PerSide<bool>,
    pub decay: bool,
    pub king_drain: bool,
    pub outcome: Option<Outcome>,
    /// The id of the next unit to appear.
    pub next_id: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub id: UnitId,
    pub at: Square,
    pub side: Side,
    pub kind: String,
    pub value: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub statuses: Statuses,
    /// The way that it steps while compelled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: Option<Offset>,
    /// The actions of both sides, the coming one included, until its enchant ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enchanted: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nullified: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub voided: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub original_king: bool,
    /// Its move map, once a rule has rewritten it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: Option<Arc<MoveMap>>,
}

/// The plies left on each status, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Statuses {
    #[serde(skip_serializing_if = "is_default")]
    pub frozen: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub petrified: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub poisoned: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub compelled: u8,
}

impl Statuses {
    pub fn running(self) -> impl Iterator<Item = (Status, u8)> {
        let timers = Status::ALL
            .into_iter()
            .map(move |status| (status, self[status]));
        timers.filter(|&(_, plies)| plies > 0)
    }
}

impl Index<Status> for Statuses {
    type Output = u8;

    fn index(&self, status: Status) -> &u8 {
        match status {
            Status::Frozen => &self.frozen,
            Status::Petrified => &self.petrified,
            Status::Poisoned => &self.poisoned,
            Status::Compelled => &self.compelled,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Armour {
    None,
    Intact,
    Broken,
}

impl Piece {
    pub fn move_map<'a>(&'a self, kind: &'a Kind) -> &'a MoveMap {
        self.moves.as_ref().unwrap_or(&kind.moves)
    }

    pub fn armour(&self, kind: &Kind) -> Armour {
        if self.move_map(kind).has(Action::ArmorMoveAttack) {
            Armour::Intact
        } else if kind.moves.has(Action::ArmorMoveAttack) {
            Armour::Broken
        } else {
            Armour::None
        }
    }

    fn of(unit: &Unit, rules: &Rulebook) -> Self {
        let [frozen, petrified, poisoned, compelled] =
            Status::ALL.map(|status| unit.timers.left(status));
        Self {
            id: unit.id,
            at: unit.at,
            side: unit.side,
            kind: rules.kind(unit).name.clone(),
            value: unit.value,
            moved: unit.moved,
            statuses: Statuses {
                frozen,
                petrified,
                poisoned,
                compelled,
            },
            heading: (compelled > 0).then_some(unit.heading),
            enchanted: unit.enchanted,
            nullified: unit.nullified,
            voided: unit.voided,
            original_king: unit.original_king,
            moves: (unit.map.0 != unit.kind.0).then(|| rules.map(unit).clone()),
        }
    }

    fn to_unit(&self, rules: &Rulebook) -> Unit {
        let kind = rules.named(&self.kind).id;
        let mut timers = Timers::default();
        for (status, plies) in self.statuses.running() {
            timers.set(status, Some(plies));
        }
        Unit {
            id: self.id,
            kind,
            map: self
                .moves
                .clone()
                .and_then(|map| rules.intern(map))
                .unwrap_or(MapId(kind.0)),
            at: self.at,
            side: self.side,
            value: self.value,
            timers,
            heading: self
                .heading
                .filter(|_| self.statuses.compelled > 0)
                .unwrap_or_default(),
            enchanted: self.enchanted,
            owed: 0,
            moved: self.moved,
            original_king: self.original_king,
            nullified: self.nullified,
            voided: self.voided,
            doomed: false,
        }
    }
}

impl Position {
    pub fn to_move(&self) -> Side {
        Side::on_ply(self.ply)
    }

    pub fn piece(&self, at: Square) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.at == at)
    }

    /// Makes the position before an event into the position after it.
    pub fn apply(&mut self, event: &Event) {
        event.patch.apply_to(self);
    }

    /// The name of every unit on the board and in the graveyards.
    pub(super) fn kinds(&self) -> impl Iterator<Item = &str> {
        let buried = self.graveyard.white.iter().chain(&self.graveyard.black);
        self.pieces
            .iter()
            .map(|piece| &piece.kind)
            .chain(buried)
            .map(String::as_str)
    }

    pub(super) fn of(board: &impl Board, rules: &Rulebook) -> Self {
        let &Calendar {
            ply,
            decay,
            king_drain,
            outcome,
            next_id,
        } = board.part();
        let graves = board.part::<Graves>();
        let name = |&kind| rules.catalogue().kind(kind).name.clone();
        Self {
            ply,
            morale: board.part::<Morale>().0,
            pieces: board
                .occupied()
                .map(|at| Piece::of(&board.unit(at), rules))
                .collect(),
            marks: board.part::<Marks>().to_vec(),
            death_squares: graves.squares,
            graveyard: PerSide::from_fn(|side| graves.yard[side].iter().map(name).collect()),
            has_lost: graves.has_lost,
            decay,
            king_drain,
            outcome,
            next_id,
        }
    }

    /// Makes sure of all that the rules take on trust.
    pub(super) fn check(&self, catalogue: &Catalogue) -> Result<(), Problem> {
        if !(1..=MAX_PLY).contains(&self.ply) {
            return Err(Problem::new(
                ["ply"],
                format!("the ply must be from 1 to {MAX_PLY}"),
            ));
        }
        if let Some(name) = self.kinds().find(|name| catalogue.get(name).is_none()) {
            return Err(Problem::new([name], catalogue.unknown(name)));
        }
        let (mut squares, mut ids, mut marks) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for Piece {
            at, id, heading, ..
        } in &self.pieces
        {
            if !squares.insert(at) {
                return Err(Problem::new([at, at], format!("two units stand on {at}")));
            }
            if !ids.insert(id) || heading.is_some_and(|heading| heading.range() != 1) {
                return Err(Problem::new(
                    [at],
                    format!("the unit on {at} has a bad id or heading"),
                ));
            }
        }
        if let Some(Mark { at, kind, .. }) = self
            .marks
            .iter()
            .find(|mark| !marks.insert((mark.at, mark.kind)))
        {
            return Err(Problem::new(
                ["marks"],
                format!("{at} has two {kind} marks"),
            ));
        }
        if Side::BOTH
            .iter()
            .any(|&side| self.graveyard[side].len() > MAX_BURIED)
        {
            return Err(Problem::new(
                ["graveyard"],
                format!("a graveyard holds at most {MAX_BURIED} champions"),
            ));
        }
        Ok(())
    }

    /// Sets up a checked position on an empty board.
    pub(super) fn set_up(&self, board: &mut impl Board, rules: &Rulebook) {
        let &Self {
            ply,
            decay,
            king_drain,
            outcome,
            next_id,
            ..
        } = self;
        *board.part_mut() = Calendar {
            ply,
            decay,
            king_drain,
            outcome,
            next_id,
        };
        *board.part_mut() = Morale(self.morale);
        *board.part_mut() = Graves {
            squares: self.death_squares,
            has_lost: self.has_lost,
            yard: PerSide::from_fn(|side| {
                self.graveyard[side]
                    .iter()
                    .map(|name| rules.named(name).id)
                    .collect()
            }),
        };
        for &mark in &self.marks {
            board.part_mut::<Marks>().add(mark);
        }
        for piece in &self.pieces {
            rules.place(board, piece.to_unit(rules));
        }
    }
}

/// The difference between two positions. Replays are played from these, so they need no rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Patch {
    #[serde(skip_serializing_if = "is_default")]
    vacated: Squares,
    /// Those that are new or have changed.
    #[serde(skip_serializing_if = "is_default")]
    pieces: Vec<Piece>,
    #[serde(skip_serializing_if = "is_default")]
    ply: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    morale: Option<PerSide<i32>>,
    #[serde(skip_serializing_if = "is_default")]
    marks: Option<Vec<Mark>>,
    #[serde(skip_serializing_if = "is_default")]
    death_squares: Option<PerSide<Squares>>,
    #[serde(skip_serializing_if = "is_default")]
    graveyard: Option<PerSide<Vec<String>>>,
    #[serde(skip_serializing_if = "is_default")]
    has_lost: Option<PerSide<bool>>,
    #[serde(skip_serializing_if = "is_default")]
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    next_id: Option<u16>,
}

impl Patch {
    pub fn between(before: &Position, after: &Position) -> Self {
        fn changed<T: Clone + PartialEq>(before: &T, after: &T) -> Option<T> {
            (before != after).then(|| after.clone())
        }
        let squares = |position: &Position| {
            position
                .pieces
                .iter()
                .map(|piece| piece.at)
                .collect::<Squares>()
        };
        Self {
            vacated: squares(before) - squares(after),
            pieces: after
                .pieces
                .iter()
                .filter(|&piece| before.piece(piece.at) != Some(piece))
                .cloned()
                .collect(),
            ply: changed(&before.ply, &after.ply),
            morale: changed(&before.morale, &after.morale),
            marks: changed(&before.marks, &after.marks),
            death_squares: changed(&before.death_squares, &after.death_squares),
            graveyard: changed(&before.graveyard, &after.graveyard),
            has_lost: changed(&before.has_lost, &after.has_lost),
            outcome: changed(&before.outcome, &after.outcome).flatten(),
            next_id: changed(&before.next_id, &after.next_id),
        }
    }

    pub fn apply_to(&self, position: &mut Position) {
        fn update<T: Clone>(field: &mut T, change: &Option<T>) {
            if let Some(value) = change {
                field.clone_from(value);
            }
        }
        let replaced = self.vacated | self.pieces.iter().map(|piece| piece.at).collect();
        position.pieces.retain(|piece| !replaced.contains(piece.at));
        position.pieces.extend(self.pieces.iter().cloned());
        position.pieces.sort_by_key(|piece| piece.at);
        update(&mut position.ply, &self.ply);
        update(&mut position.morale, &self.morale);
        update(&mut position.marks, &self.marks);
        update(&mut position.death_squares, &self.death_squares);
        update(&mut position.graveyard, &self.graveyard);
        update(&mut position.has_lost, &self.has_lost);
        update(&mut position.next_id, &self.next_id);
        position.outcome = self.outcome.or(position.outcome);
    }
}
