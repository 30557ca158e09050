//! Level files: a starting position, and perhaps some moves from it.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Catalogue, Class, Mark, Move, Offset, PerSide, Piece, Position, Side, Square, Squares,
    Statuses, UnitDef, UnitId,
};
use crate::files::{Document, Problem, is_default};

pub const MAX_BONUS: u32 = 1_000_000;

/// Everything in it is as it stands before the upkeep of `ply`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Chess", deny_unknown_fields)]
pub struct Level {
    pub version: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    #[serde(default = "first_ply")]
    pub ply: u32,
    /// Morale on top of the units' values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: PerSide<i32>,
    #[serde(default = "on")]
    pub decay: bool,
    #[serde(default = "on")]
    pub king_drain: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: Vec<Move>,
    #[serde(deserialize_with = "by_square")]
    pub white: BTreeMap<Square, String>,
    #[serde(deserialize_with = "by_square")]
    pub black: BTreeMap<Square, String>,
    /// The units that are not fresh.
    #[serde(
        default,
        deserialize_with = "by_square",
        skip_serializing_if = "is_default"
    )]
    pub states: BTreeMap<Square, UnitState>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub death_squares: PerSide<Squares>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub graveyard: PerSide<Vec<String>>,
    /// Units of its own, which replace any of the same names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub units: BTreeMap<String, UnitDef>,
}

/// How a unit differs from a fresh one. Timers are in plies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "State", default, deny_unknown_fields)]
pub struct UnitState {
    pub value: Option<u16>,
    /// Left out, a unit is unmoved if it is on its side's first two ranks.
    pub moved: Option<bool>,
    pub frozen: u8,
    pub petrified: u8,
    pub poisoned: u8,
    /// The plies left, and the way that it steps.
    pub compelled: Option<(u8, Offset)>,
    pub enchanted: u8,
}

fn first_ply() -> u32 {
    1
}

fn on() -> bool {
    true
}

/// Reads a map of squares, and refuses one that is given twice in different letter case.
pub(super) fn by_square<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    reader: D,
) -> Result<BTreeMap<Square, T>, D::Error> {
    struct Entries<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
        type Value = BTreeMap<Square, T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a map of squares, such as {\"e1\": \"King\"}")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut map = BTreeMap::new();
            while let Some((square, value)) = entries.next_entry()? {
                if map.insert(square, value).is_some() {
                    return Err(de::Error::custom(format!("{square} is given twice")));
                }
            }
            Ok(map)
        }
    }

    reader.deserialize_map(Entries(PhantomData))
}

impl Document for Level {
    const KIND: &'static str = "Chess";
}

impl Default for Level {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            name: String::new(),
            about: String::new(),
            ply: first_ply(),
            bonus: PerSide::default(),
            decay: on(),
            king_drain: on(),
            moves: Vec::new(),
            white: BTreeMap::new(),
            black: BTreeMap::new(),
            states: BTreeMap::new(),
            marks: Vec::new(),
            death_squares: PerSide::default(),
            graveyard: PerSide::default(),
            units: BTreeMap::new(),
        }
    }
}

impl Level {
    pub fn army(&self, side: Side) -> &BTreeMap<Square, String> {
        match side {
            Side::White => &self.white,
            Side::Black => &self.black,
        }
    }

    /// The position before the first upkeep. The catalogue must have the level's own units.
    pub fn position(&self, catalogue: &Catalogue) -> Result<Position, Problem> {
        let mut position = Position {
            ply: self.ply,
            morale: self.bonus,
            pieces: Vec::new(),
            marks: self.marks.clone(),
            death_squares: self.death_squares,
            graveyard: PerSide::default(),
            has_lost: PerSide::from_fn(|side| !self.death_squares[side].is_empty()),
            decay: self.decay,
            king_drain: self.king_drain,
            outcome: None,
            next_id: 0,
        };
        for side in Side::BOTH {
            if self.bonus[side].unsigned_abs() > MAX_BONUS {
                return Err(Problem::new(
                    ["bonus"],
                    format!("a bonus is at most {MAX_BONUS} either way"),
                ));
            }
            self.add_army(side, catalogue, &mut position)?;
            for name in &self.graveyard[side] {
                let kind = catalogue
                    .find(name)
                    .map_err(|cause| Problem::new(["graveyard", name], cause))?;
                position.graveyard[side].push(kind.name.clone());
            }
        }
        if let Some(at) = self.states.keys().find(|&&at| position.piece(at).is_none()) {
            return Err(Problem::new([at], format!("there is no unit on {at}")).within("states"));
        }
        position.pieces.sort_by_key(|piece| piece.at);
        position.marks.sort();
        position.check(catalogue)?;
        Ok(position)
    }

    fn add_army(
        &self,
        side: Side,
        catalogue: &Catalogue,
        position: &mut Position,
    ) -> Result<(), Problem> {
        let mut has_king = false;
        for (&at, name) in self.army(side) {
            let problem = |cause: String| Problem::new([at], cause).within(side.key());
            let kind = catalogue
                .find(name)
                .map_err(|cause| problem(format!("{at}: {cause}")))?;
            if position.piece(at).is_some() {
                return Err(problem(format!("two units stand on {at}")));
            }
            let state = self.states.get(&at).copied().unwrap_or_default();
            let UnitState {
                frozen,
                petrified,
                poisoned,
                compelled,
                ..
            } = state;
            let compelled = compelled.filter(|&(plies, _)| plies > 0);
            let piece = Piece {
                id: UnitId(position.next_id),
                at,
                side,
                kind: kind.name.clone(),
                value: state.value.unwrap_or(kind.cost),
                moved: state.moved.unwrap_or(at.rank_of(side) > 1),
                statuses: Statuses {
                    frozen,
                    petrified,
                    poisoned,
                    compelled: compelled.map_or(0, |it| it.0),
                },
                heading: compelled.map(|(_, heading)| heading),
                enchanted: state.enchanted,
                nullified: false,
                voided: false,
                original_king: kind.class == Class::King && !has_king,
                moves: None,
            };
            has_king |= piece.original_king;
            position.next_id += 1;
            position.morale[side] += i32::from(piece.value);
            position.pieces.push(piece);
        }
        Ok(())
    }
}
