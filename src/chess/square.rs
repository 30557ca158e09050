//! Squares, offsets and sides, and moves as players write them.

use std::fmt;
use std::ops::{Index, IndexMut, Neg, Sub};
use std::str::FromStr;

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

/// A square of the board. Squares sort in scan order: a1, a2, … a8, b1, … h8.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Component, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Square(u8);

impl Square {
    /// Files and ranks count from 0.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 {
            Some(Self(file * 8 + rank))
        } else {
            None
        }
    }

    pub(super) const fn from_index(index: usize) -> Self {
        Self((index % 64) as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self)
    }

    /// The place in scan order.
    pub const fn index(self) -> usize {
        // The remainder lets the compiler drop the bounds check of every table of squares.
        self.0 as usize % 64
    }

    pub const fn file(self) -> u8 {
        self.0 / 8 % 8
    }

    pub const fn rank(self) -> u8 {
        self.0 % 8
    }

    /// The rank as `side` counts it, from its own edge of the board.
    pub const fn rank_of(self, side: Side) -> u8 {
        match side {
            Side::White => self.rank(),
            Side::Black => 7 - self.rank(),
        }
    }

    /// The square at `offset` from this one, if it is on the board.
    pub const fn step(self, offset: Offset) -> Option<Self> {
        Self::new(
            self.file().wrapping_add_signed(offset.dx),
            self.rank().wrapping_add_signed(offset.dy),
        )
    }
}

impl Sub for Square {
    type Output = Offset;

    fn sub(self, from: Self) -> Offset {
        Offset {
            dx: self.file() as i8 - from.file() as i8,
            dy: self.rank() as i8 - from.rank() as i8,
        }
    }
}

/// A displacement: `dx` towards file h and `dy` towards rank 8.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(deny_unknown_fields)]
pub struct Offset {
    pub dx: i8,
    pub dy: i8,
}

impl Offset {
    pub const FORWARD: Self = Self::new(0, 1);

    pub const fn new(dx: i8, dy: i8) -> Self {
        Self { dx, dy }
    }

    /// Converts between a move map, which is drawn for White, and the board.
    pub fn facing(self, side: Side) -> Self {
        match side {
            Side::White => self,
            Side::Black => -self,
        }
    }

    /// The number of King's steps that it spans.
    pub fn range(self) -> u8 {
        self.dx.unsigned_abs().max(self.dy.unsigned_abs())
    }

    /// Whether it runs along a rank, file or diagonal.
    pub fn is_straight(self) -> bool {
        self.dx == 0 || self.dy == 0 || self.dx.abs() == self.dy.abs()
    }

    pub fn signum(self) -> Self {
        Self::new(self.dx.signum(), self.dy.signum())
    }

    /// One step this way: along its line, or along the longer axis if it is on none.
    pub fn direction(self) -> Self {
        if self.is_straight() {
            self.signum()
        } else if self.dx.abs() > self.dy.abs() {
            Self::new(self.dx.signum(), 0)
        } else {
            Self::new(0, self.dy.signum())
        }
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.dx, -self.dy)
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Component,
    Serialize,
    Deserialize,
    strum::Display,
)]
pub enum Side {
    #[default]
    White,
    Black,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The side that acts on a ply. White has the first.
    pub const fn on_ply(ply: u32) -> Self {
        if ply % 2 == 1 {
            Self::White
        } else {
            Self::Black
        }
    }

    pub const fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// The name in files and JSON.
    pub const fn key(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    bound(deserialize = "T: Deserialize<'de> + Default")
)]
pub struct PerSide<T> {
    #[serde(default)]
    pub white: T,
    #[serde(default)]
    pub black: T,
}

impl<T> PerSide<T> {
    pub fn from_fn(mut of: impl FnMut(Side) -> T) -> Self {
        Self {
            white: of(Side::White),
            black: of(Side::Black),
        }
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::White => &self.white,
            Side::Black => &self.black,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::White => &mut self.white,
            Side::Black => &mut self.black,
        }
    }
}

/// What a player does on a ply. The two squares identify the action.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Move {
    Act {
        from: Square,
        to: Square,
    },
    /// Legal only when nothing else is.
    Pass,
}

impl Move {
    pub const fn new(from: Square, to: Square) -> Self {
        Self::Act { from, to }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("\"{0:.20}\" is not a square; squares run from a1 to h8")]
    Square(String),
    #[error("\"{0:.20}\" is not a move; write two squares, such as e2e4, or pass")]
    Move(String),
}

impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let square = match *text.trim().as_bytes() {
            [file, rank] => Self::new(
                file.to_ascii_lowercase().wrapping_sub(b'a'),
                rank.wrapping_sub(b'1'),
            ),
            _ => None,
        };
        square.ok_or_else(|| NotationError::Square(text.to_owned()))
    }
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Self::Pass);
        }
        text.split_at_checked(2)
            .and_then(|(from, to)| Some(Self::new(from.parse().ok()?, to.parse().ok()?)))
            .ok_or_else(|| NotationError::Move(text.to_owned()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act { from, to } => write!(f, "{from}{to}"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

/// Files and debug output show these types as players write them.
macro_rules! written_as_text {
    ($($name:ty),*) => {$(
        impl TryFrom<String> for $name {
            type Error = NotationError;

            fn try_from(text: String) -> Result<Self, NotationError> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

written_as_text!(Square, Move);
