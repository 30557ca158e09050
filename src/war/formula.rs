//! Dice formulas that the GM types, such as `2d6+3` or `4d6kh3`.

use jiff::Timestamp;

use super::chance::Chance;
use super::history::listed;
use super::{Note, Refusal, War};
use crate::dice::Dice;

const MAX_LENGTH: usize = 100;
const MAX_COUNT: usize = 100;

const ROLLED: &str = "Rolled";

impl Note {
    pub fn is_roll(&self) -> bool {
        self.text.starts_with(ROLLED)
    }
}

impl War {
    /// Rolls a formula into the journal, with every die shown, and returns its total.
    pub fn roll_formula(
        &mut self,
        formula: &str,
        public: bool,
        dice: &mut Dice,
    ) -> Result<i64, Refusal> {
        let formula = formula.trim();
        let (total, working) =
            evaluate(formula, dice).ok_or_else(|| Refusal::Formula(formula.into()))?;
        let text = format!("{ROLLED} {formula}: {working} = {total}");
        self.journal.push(
            Note {
                at: Timestamp::now(),
                text,
                public,
            }
            .into(),
        );
        Ok(total)
    }
}

fn evaluate(formula: &str, dice: &mut Dice) -> Option<(i64, String)> {
    if formula.len() > MAX_LENGTH {
        return None;
    }
    let (mut total, mut working) = (0, String::new());
    for term in formula
        .to_lowercase()
        .replace('-', "+-")
        .trim_start_matches('+')
        .split('+')
    {
        let (sign, term) = term
            .trim()
            .strip_prefix('-')
            .map_or((1, term), |rest| (-1, rest));
        let (value, shown) = roll_term(term.trim(), dice)?;
        total += sign * value;
        working += match (sign, working.is_empty()) {
            (1, true) => "",
            (1, false) => " + ",
            _ => " - ",
        };
        working += &shown;
    }
    Some((total, working))
}

fn roll_term(term: &str, dice: &mut Dice) -> Option<(i64, String)> {
    let Some((count, rest)) = term.split_once('d') else {
        return term
            .parse::<u32>()
            .ok()
            .map(|number| (number.into(), term.into()));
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
    let keeping = keep.map_or_else(String::new, |_| format!(", keeping {}", listed(&kept, " ")));
    Some((
        kept.iter().copied().map(i64::from).sum(),
        format!("[{}{keeping}]", listed(&rolls, " ")),
    ))
}
