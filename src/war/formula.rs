//! Dice formulas that the GM types, such as `2d6+3` or `4d6kh3`.

use super::Refusal;
use super::dice_ext::DiceExt;
use crate::dice::Dice;

const MAX_LENGTH: usize = 100;
const MAX_COUNT: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub struct FormulaRoll {
    pub formula: String,
    pub terms: Vec<RolledTerm>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RolledTerm {
    pub is_subtracted: bool,
    pub value: i64,
    pub working: Working,
}

/// Where a term's value comes from.
#[derive(Debug, Clone, PartialEq)]
pub enum Working {
    /// As it was typed.
    Number(String),
    /// With no `kept`, every roll counts.
    Dice {
        rolls: Vec<u32>,
        kept: Option<Vec<u32>>,
    },
}

impl FormulaRoll {
    pub fn total(&self) -> i64 {
        let signed = |term: &RolledTerm| {
            if term.is_subtracted {
                -term.value
            } else {
                term.value
            }
        };
        self.terms.iter().map(signed).sum()
    }
}

/// Whether a formula can be read does not depend on its dice, so any will do.
pub fn check(formula: &str) -> Result<(), Refusal> {
    roll(formula, &mut Dice::new(0)).map(drop)
}

pub fn roll(formula: &str, dice: &mut Dice) -> Result<FormulaRoll, Refusal> {
    let formula = formula.trim().to_owned();
    match roll_terms(&formula, dice) {
        Some(terms) => Ok(FormulaRoll { formula, terms }),
        None => Err(Refusal::Formula(formula)),
    }
}

fn roll_terms(formula: &str, dice: &mut Dice) -> Option<Vec<RolledTerm>> {
    if formula.len() > MAX_LENGTH {
        return None;
    }
    let sum = formula.to_lowercase().replace('-', "+-");
    let terms = sum.trim_start_matches('+').split('+').map(|term| {
        let subtracted = term.trim().strip_prefix('-');
        let (value, working) = roll_term(subtracted.unwrap_or(term).trim(), dice)?;
        Some(RolledTerm {
            is_subtracted: subtracted.is_some(),
            value,
            working,
        })
    });
    terms.collect()
}

fn roll_term(term: &str, dice: &mut Dice) -> Option<(i64, Working)> {
    let Some((count, rest)) = term.split_once('d') else {
        return Some((
            term.parse::<u32>().ok()?.into(),
            Working::Number(term.into()),
        ));
    };
    let count = if count.is_empty() {
        1
    } else {
        count
            .parse()
            .ok()
            .filter(|count| (1..=MAX_COUNT).contains(count))?
    };
    let (faces, keep) = rest
        .split_once('k')
        .map_or((rest, None), |(faces, keep)| (faces, Some(keep)));
    let faces = faces.parse().ok().filter(|&faces| faces > 0)?;
    let rolls: Vec<u32> = (0..count).map(|_| dice.roll(faces)).collect();
    let mut kept = rolls.clone();
    kept.sort_unstable();
    if let Some(keep) = keep {
        let (end, number) = keep.split_at_checked(1)?;
        match end {
            "h" => kept.reverse(),
            "l" => {}
            _ => return None,
        }
        kept.truncate(if number.is_empty() {
            1
        } else {
            number.parse().ok()?
        });
    }
    let value = kept.iter().copied().map(i64::from).sum();
    let kept = keep.map(|_| kept);
    Some((value, Working::Dice { rolls, kept }))
}
