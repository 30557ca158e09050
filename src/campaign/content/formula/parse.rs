//! Reading a formula's text.

use super::fact::Word;
use super::{Expr, Formula, Operator};

/// It also bounds how deep a formula can be.
const MAX_LETTERS: usize = 240;
/// From the loosest to the tightest. `not` comes after `and`, and dice after them all.
const RANKS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("<", Operator::Below),
        ("<=", Operator::AtMost),
        ("==", Operator::Equal),
        (">=", Operator::AtLeast),
        (">", Operator::Above),
    ],
    &[("+", Operator::Plus), ("-", Operator::Minus)],
    &[("*", Operator::Times), ("/", Operator::Over)],
];
const RANK_OF_NOT: usize = 2;

pub(super) fn parse(text: &str) -> Result<Expr, String> {
    if text.len() > MAX_LETTERS {
        return Err(format!("a formula has at most {MAX_LETTERS} letters"));
    }
    let mut parser = Parser { rest: text };
    let whole = parser.ranked(0).and_then(|expr| match parser.peek() {
        "" => Ok(expr),
        extra => Err(format!("\"{extra}\" was not expected")),
    });
    whole.map_err(|cause| format!("in the formula \"{text}\", {cause}"))
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// The next token, which is empty at the end.
    fn peek(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let run = |holds: fn(char) -> bool| rest.find(|letter| !holds(letter));
        let mut letters = rest.chars();
        let length = match (letters.next(), letters.next()) {
            (None, _) => None,
            (Some('0'..='9'), _) => run(|letter| letter.is_ascii_digit()),
            (Some('d'), Some('0'..='9')) => Some(1),
            (Some('a'..='z' | 'A'..='Z'), _) => {
                run(|letter| letter.is_ascii_alphabetic() || letter == '_')
            }
            (Some('<' | '>' | '='), Some('=')) => Some(2),
            (Some(sign), _) => Some(sign.len_utf8()),
        };
        &rest[..length.unwrap_or(rest.len())]
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest.trim_start()[token.len()..];
        token
    }

    fn takes(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        if is_next {
            self.next();
        }
        is_next
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        let missing = || format!("\"{token}\" is missing");
        self.takes(token).then_some(()).ok_or_else(missing)
    }

    fn ranked(&mut self, rank: usize) -> Result<Expr, String> {
        let Some(operators) = RANKS.get(rank) else {
            return self.dice();
        };
        if rank == RANK_OF_NOT && self.takes("not") {
            return Ok(Expr::Not(Box::new(self.ranked(rank)?)));
        }
        let mut left = self.ranked(rank + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.takes(sign)) {
            left = pair(operator, left, self.ranked(rank + 1)?);
        }
        Ok(left)
    }

    fn dice(&mut self) -> Result<Expr, String> {
        if self.takes("-") {
            return Ok(match self.dice()? {
                Expr::Number(number) => Expr::Number(-number),
                other => pair(Operator::Minus, Expr::Number(0), other),
            });
        }
        let count = match self.peek() {
            "d" => Expr::Number(1),
            _ => self.atom()?,
        };
        if !self.takes("d") {
            return Ok(count);
        }
        if matches!(count, Expr::Number(count) if count > Formula::MAX_DICE) {
            return Err(format!("at most {} dice are rolled", Formula::MAX_DICE));
        }
        let faces = self.atom()?;
        let operator = if self.takes("!") {
            Operator::OpenDice
        } else {
            Operator::Dice
        };
        Ok(pair(operator, count, faces))
    }

    fn atom(&mut self) -> Result<Expr, String> {
        match self.next() {
            "" => Err("something is missing at the end".into()),
            "(" => self.closed_by(")"),
            name @ ("min" | "max") => {
                let operator = if name == "min" {
                    Operator::Min
                } else {
                    Operator::Max
                };
                self.expect("(")?;
                Ok(pair(operator, self.closed_by(",")?, self.closed_by(")")?))
            }
            digits if digits.starts_with(|first: char| first.is_ascii_digit()) => {
                let number = digits.parse::<i32>().ok();
                let small = number.filter(|&number| i64::from(number) <= Formula::LIMIT);
                small
                    .map(Expr::Number)
                    .ok_or_else(|| format!("{digits} is more than {}", Formula::LIMIT))
            }
            name if name.starts_with(|first: char| first.is_ascii_alphabetic()) => {
                let word = if self.takes("(") {
                    Word::test(name, self.quoted()?)
                } else {
                    Word::named(name)
                };
                word.map(Expr::Word)
            }
            other => Err(format!("\"{other}\" was not expected")),
        }
    }

    fn closed_by(&mut self, token: &str) -> Result<Expr, String> {
        let inner = self.ranked(0)?;
        self.expect(token).map(|()| inner)
    }

    /// A name may hold an apostrophe, so only one before a bracket ends it.
    fn quoted(&mut self) -> Result<&'a str, String> {
        self.expect("'")?;
        let (name, rest) = self.rest.split_once("')").ok_or("\"')\" is missing")?;
        self.rest = rest;
        Ok(name)
    }
}

fn pair(operator: Operator, left: Expr, right: Expr) -> Expr {
    Expr::Pair(operator, Box::new([left, right]))
}
