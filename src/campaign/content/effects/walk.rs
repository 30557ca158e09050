//! Looking through effects at every depth.

use super::{Effect, Effects, Summons, Transformation};
use crate::campaign::content::formula::Formula;

impl Effect {
    /// The lists of effects within it, in the order in which they are written.
    pub fn branches(&self) -> Vec<&Effects> {
        match self {
            Self::If(_, then)
            | Self::Repeat(_, then)
            | Self::Unresisted(_, then)
            | Self::EachPath(then)
            | Self::Summon(Summons { each: then, .. }) => vec![then],
            Self::Cases(cases) => cases.iter().map(|(_, then)| then).collect(),
            Self::Table(rows) => rows.iter().map(|(_, then)| then).collect(),
            Self::Chance(chance) => vec![&chance.then, &chance.otherwise],
            Self::Contest(contest) => vec![&contest.won, &contest.lost],
            Self::Provinces(choice) => vec![&choice.then, &choice.otherwise],
            Self::Seek(seek) => vec![&seek.then, &seek.otherwise],
            Self::Units(choice) => vec![&choice.then, &choice.otherwise],
            Self::Attack(attack) | Self::Ambush(attack) => {
                vec![&attack.host, &attack.won, &attack.lost]
            }
            _ => Vec::new(),
        }
    }

    /// Its own formulas, without those of the effects within it.
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Let(_, formula)
            | Self::If(formula, _)
            | Self::Repeat(formula, _)
            | Self::Unresisted(formula, _)
            | Self::Locals(formula)
            | Self::Mark(formula)
            | Self::Seed(formula)
            | Self::Age(formula)
            | Self::Gold(formula)
            | Self::Gems(_, formula)
            | Self::Change(_, formula)
            | Self::Reveal(formula) => vec![formula],
            Self::Cases(cases) => cases.iter().map(|(condition, _)| condition).collect(),
            Self::Chance(chance) => vec![&chance.percent],
            Self::Contest(contest) => {
                let sides = [&contest.ours, &contest.theirs].into_iter();
                sides.chain(&contest.dice).collect()
            }
            Self::Provinces(choice) => choice.only.iter().chain(&choice.draws).collect(),
            Self::Seek(seek) => seek.only.iter().chain(&seek.prey).collect(),
            Self::Units(choice) => {
                let given = [&choice.across, &choice.only, &choice.draws];
                given.into_iter().flatten().collect()
            }
            Self::Summon(summons) => summons.count.iter().chain([&summons.leads]).collect(),
            Self::Wound(wound) => vec![&wound.damage],
            Self::Kill(killing) => vec![&killing.people],
            Self::Become(Transformation { shapes, .. })
            | Self::Twiceborn(shapes)
            | Self::Resurrect(shapes) => shapes.iter().map(|(condition, _)| condition).collect(),
            Self::Table(_)
            | Self::EachPath(_)
            | Self::Attack(_)
            | Self::Ambush(_)
            | Self::Afflict(_)
            | Self::Item(_)
            | Self::Stop
            | Self::End
            | Self::Defect
            | Self::Slay
            | Self::Travel(_)
            | Self::Raze(_)
            | Self::TempleCheck
            | Self::Free => Vec::new(),
        }
    }
}

/// Each of the effects, followed by all that are within it.
pub fn flattened(effects: &[Effect]) -> Vec<&Effect> {
    let with_those_within = |effect| {
        let within = Effect::branches(effect).into_iter();
        std::iter::once(effect).chain(within.flat_map(|then| flattened(then)))
    };
    effects.iter().flat_map(with_those_within).collect()
}

pub fn any_effect(effects: &[Effect], wanted: impl Fn(&Effect) -> bool) -> bool {
    flattened(effects).into_iter().any(wanted)
}
