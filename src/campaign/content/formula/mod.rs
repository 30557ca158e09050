//! Amounts and conditions as files write them: `"10 + 2d6!"`, `"forest and cold >= 1"`.

mod fact;
mod parse;

pub use fact::{ProvinceFact, SceneFact, UnitFact, Word};

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A whole number, worked out afresh each time. As a condition, it holds when it is above 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula(Arc<(String, Expr)>);

#[derive(Debug, PartialEq)]
pub enum Expr {
    Number(i32),
    Word(Word),
    Not(Box<Expr>),
    Pair(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Or,
    And,
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
    Plus,
    Minus,
    Times,
    Over,
    Min,
    Max,
    Dice,
    OpenDice,
}

/// What a formula is worked out against.
pub trait Reader {
    fn read(&mut self, word: &Word) -> i32;

    fn roll(&mut self, count: i32, faces: i32, is_open: bool) -> i32;
}

impl Formula {
    /// No value, nor any step towards one, is further from 0.
    const LIMIT: i64 = 100_000_000;

    const MAX_DICE: i32 = 100;

    pub fn work_out(&self, reader: &mut impl Reader) -> i32 {
        self.0.1.work_out(reader)
    }

    pub fn constant(&self) -> Option<i32> {
        match self.0.1 {
            Expr::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn has_dice(&self) -> bool {
        let mut found = false;
        self.0.1.visit(&mut |expr| {
            found |= matches!(expr, Expr::Pair(Operator::Dice | Operator::OpenDice, _));
        });
        found
    }

    pub fn words(&self) -> Vec<&Word> {
        let mut words = Vec::new();
        self.0.1.visit(&mut |expr| {
            if let Expr::Word(word) = expr {
                words.push(word);
            }
        });
        words
    }

    pub fn expr(&self) -> &Expr {
        &self.0.1
    }
}

impl Expr {
    fn work_out(&self, reader: &mut impl Reader) -> i32 {
        let (operator, [left, right]) = match self {
            Self::Number(number) => return *number,
            Self::Word(word) => return reader.read(word),
            Self::Not(inner) => return (inner.work_out(reader) <= 0).into(),
            Self::Pair(operator, pair) => (*operator, &**pair),
        };
        let first = left.work_out(reader);
        match operator {
            Operator::Or if first > 0 => return 1,
            Operator::And if first <= 0 => return 0,
            _ => {}
        }
        let second = right.work_out(reader);
        let (a, b) = (i64::from(first), i64::from(second));
        let value = match operator {
            Operator::Or | Operator::And => (b > 0).into(),
            Operator::Below => (a < b).into(),
            Operator::AtMost => (a <= b).into(),
            Operator::Equal => (a == b).into(),
            Operator::AtLeast => (a >= b).into(),
            Operator::Above => (a > b).into(),
            Operator::Plus => a + b,
            Operator::Minus => a - b,
            Operator::Times => a * b,
            Operator::Over => a.checked_div(b).unwrap_or(0),
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
            Operator::Dice | Operator::OpenDice => {
                let count = first.clamp(0, Formula::MAX_DICE);
                let is_open = operator == Operator::OpenDice;
                reader.roll(count, second, is_open).into()
            }
        };
        value.clamp(-Formula::LIMIT, Formula::LIMIT) as i32
    }

    fn visit<'a>(&'a self, see: &mut impl FnMut(&'a Self)) {
        see(self);
        match self {
            Self::Number(_) | Self::Word(_) => {}
            Self::Not(inner) => inner.visit(see),
            Self::Pair(_, pair) => pair.iter().for_each(|side| side.visit(see)),
        }
    }
}

impl From<i32> for Formula {
    fn from(number: i32) -> Self {
        Self(Arc::new((number.to_string(), Expr::Number(number))))
    }
}

impl Default for Formula {
    fn default() -> Self {
        0.into()
    }
}

impl std::str::FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expr = parse::parse(text)?;
        Ok(Self(Arc::new((text.to_owned(), expr))))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.0)
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.0)
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FormulaVisitor)
    }
}

struct FormulaVisitor;

impl de::Visitor<'_> for FormulaVisitor {
    type Value = Formula;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number, or a formula in quotes")
    }

    fn visit_bool<E: de::Error>(self, holds: bool) -> Result<Formula, E> {
        Ok(i32::from(holds).into())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Formula, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Formula, E> {
        text.parse().map_err(E::custom)
    }
}
