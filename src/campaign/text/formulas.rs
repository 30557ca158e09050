//! Formulas as a player reads them.

use crate::campaign::content::{Expr, Formula, Operator, Word};
use crate::campaign::explain::Throw;
use crate::text::Label;

/// How dice are written.
#[derive(Clone, Copy)]
enum DiceStyle {
    /// "2d6", where a whole spell has to fit on a page.
    Short,
    /// "2 dice of 6 sides", in a report.
    Long,
}

/// How tightly a phrase holds together. One that is looser than its place needs gets brackets.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    /// "the lesser of 3 and 4", whose end a reader cannot see.
    Clause,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Atom,
}

struct Phrase(String, Binding);

impl Formula {
    /// "10 + 2d6 × cold", or "forest and heat is over 0".
    pub fn in_words(&self) -> String {
        phrase(self.expr(), DiceStyle::Short).0
    }

    /// The same with its dice spelt out.
    pub(super) fn as_rolled(&self) -> String {
        phrase(self.expr(), DiceStyle::Long).0
    }
}

impl Phrase {
    fn within(self, place: Binding) -> String {
        match self {
            Self(words, binding) if binding < place => format!("({words})"),
            Self(words, _) => words,
        }
    }
}

fn phrase(expr: &Expr, style: DiceStyle) -> Phrase {
    match expr {
        Expr::Number(number) => Phrase(number.to_string(), Binding::Atom),
        Expr::Word(word) => Phrase(noun(word), Binding::Atom),
        Expr::Not(inner) => {
            let inner = phrase(inner, style).within(Binding::Atom);
            Phrase(format!("not {inner}"), Binding::Comparison)
        }
        Expr::Pair(operator, pair) => joined(*operator, pair, style),
    }
}

fn joined(operator: Operator, pair @ [left, right]: &[Expr; 2], style: DiceStyle) -> Phrase {
    let part = |expr, place| phrase(expr, style).within(place);
    let infix = |sign: &str, binding, right_place| {
        let (left, right) = (part(left, binding), part(right, right_place));
        Phrase(format!("{left} {sign} {right}"), binding)
    };
    let comparison = |sign| infix(sign, Binding::Comparison, Binding::Sum);
    let choice = |which| {
        let (left, right) = (part(left, Binding::Sum), part(right, Binding::Sum));
        Phrase(
            format!("the {which} of {left} and {right}"),
            Binding::Clause,
        )
    };
    match operator {
        // Brackets spare the reader from knowing that "and" comes before "or".
        Operator::Or if matches!(left, Expr::Pair(Operator::Or, _)) => {
            infix("or", Binding::Or, Binding::Comparison)
        }
        Operator::Or => {
            let [left, right] = [left, right].map(|side| part(side, Binding::Comparison));
            Phrase(format!("{left} or {right}"), Binding::Or)
        }
        Operator::And => infix("and", Binding::And, Binding::And),
        Operator::Below => comparison("is under"),
        Operator::AtMost => comparison("is at most"),
        Operator::Equal => comparison("is"),
        Operator::AtLeast => comparison("is at least"),
        Operator::Above => comparison("is over"),
        Operator::Plus => infix("+", Binding::Sum, Binding::Sum),
        Operator::Minus if *left == Expr::Number(0) => {
            Phrase(format!("-{}", part(right, Binding::Atom)), Binding::Product)
        }
        Operator::Minus => infix("-", Binding::Sum, Binding::Product),
        Operator::Times => infix("×", Binding::Product, Binding::Atom),
        Operator::Over => infix("÷", Binding::Product, Binding::Atom),
        Operator::Min => choice("lesser"),
        Operator::Max => choice("greater"),
        Operator::Dice => dice(pair, false, style),
        Operator::OpenDice => dice(pair, true, style),
    }
}

fn dice(pair: &[Expr; 2], is_open: bool, style: DiceStyle) -> Phrase {
    if let (DiceStyle::Long, &[Expr::Number(count), Expr::Number(faces)]) = (style, pair) {
        let (throw, binding) = match (count, is_open) {
            (1, false) => (Throw::Die(faces), Binding::Atom),
            (_, false) => (Throw::Dice(count, faces), Binding::Atom),
            (1, true) => (Throw::OpenDie(faces), Binding::Clause),
            (_, true) => (Throw::OpenDice(count, faces), Binding::Clause),
        };
        return Phrase(throw.to_string(), binding);
    }
    let [count, faces] = pair.each_ref().map(|side| match side {
        Expr::Number(number) => number.to_string(),
        other => format!("({})", phrase(other, style).0),
    });
    let count = if count == "1" { "" } else { &count };
    let open = if is_open { "open " } else { "" };
    Phrase(format!("{open}{count}d{faces}"), Binding::Atom)
}

fn noun(word: &Word) -> String {
    let spaced = |name: &str| name.replace('_', " ");
    match word {
        Word::Province(fact) => spaced(fact.into()),
        Word::Unit(fact) => spaced(fact.into()),
        Word::Scene(fact) => spaced(fact.into()),
        Word::Own(name) => spaced(name),
        Word::Ability(ability) => ability.label().to_lowercase(),
        Word::Talent(talent) => talent.label().to_lowercase(),
        Word::Path(path) => path.to_string(),
        Word::Is(kind) => kind.clone(),
        Word::Nation(nation) => format!("of {nation}"),
        Word::Site(site) => format!("at {site}"),
    }
}

#[cfg(test)]
mod tests {
    use super::Formula;

    fn formula(text: &str) -> Formula {
        text.parse().unwrap()
    }

    #[test]
    fn a_formula_keeps_its_meaning_and_loses_its_code() {
        for (text, words) in [
            ("10+2d6!*cold", "10 + open 2d6 × cold"),
            ("(1 + 2) * 3 - (4 - 5)", "(1 + 2) × 3 - (4 - 5)"),
            ("8 / (2 * 2)", "8 ÷ (2 × 2)"),
            ("-4d10", "-4d10"),
            ("-(100 + d100)", "-(100 + d100)"),
            ("d(slain / 100)", "d(slain ÷ 100)"),
            ("2 * min(3, level)", "2 × (the lesser of 3 and level)"),
            ("sea or cave or not fort", "sea or cave or not fort"),
            ("sea and fort or cave", "(sea and fort) or cave"),
            ("not (sea or cave)", "not (sea or cave)"),
            (
                "fresh_water and heat >= 1",
                "fresh water and heat is at least 1",
            ),
            (
                "not ForestSurvival and not is('Crag Troll')",
                "not forest survival and not Crag Troll",
            ),
        ] {
            assert_eq!(formula(text).in_words(), words);
        }
    }

    #[test]
    fn a_report_spells_its_dice_out() {
        for (text, words) in [
            ("population*d6/100", "population × a 6-sided die ÷ 100"),
            (
                "5 + 2d8!",
                "5 + (2 dice of 8 sides, each rolled again on its top face)",
            ),
        ] {
            assert_eq!(formula(text).as_rolled(), words);
        }
    }
}
