//! Looking through effects at every depth.

use super::{Effect, Effects, Summons};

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
