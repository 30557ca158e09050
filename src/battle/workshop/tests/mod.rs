//! The editor's commands and the duel, on a small roster of their own.

mod duel;
mod editing;
mod groups;
mod scripts;

use std::sync::Arc;

use super::*;
use crate::battle::{Trait, Unit};

/// A nation of Pikes and undead Bones, led by Sergeants (40), Generals (80) and Necromancers.
fn roster() -> Roster {
    let unit = |gold, leadership| Unit {
        gold,
        leadership,
        ..Unit::default()
    };
    let units = [
        ("Pike", unit(10, 0)),
        (
            "Bones",
            Unit {
                traits: vec![Trait::Undead],
                ..unit(5, 0)
            },
        ),
        ("Sergeant", unit(30, 40)),
        ("General", unit(70, 80)),
        (
            "Necromancer",
            Unit {
                undead_leadership: 50,
                ..unit(100, 10)
            },
        ),
        ("Stranger", unit(10, 40)),
    ];
    let nation = crate::battle::Nation {
        troops: ["Pike", "Bones"].map(String::from).into(),
        commanders: ["General", "Sergeant", "Necromancer"]
            .map(String::from)
            .into(),
        ..Default::default()
    };
    Roster {
        units: units.map(|(name, unit)| (name.to_owned(), unit)).into(),
        nations: [("Marsh".to_owned(), nation)].into(),
        ..Roster::default()
    }
}

fn squad(unit: &str, count: u32, at: (i32, i32)) -> Squad {
    Squad {
        unit: unit.into(),
        count,
        at: Some(at),
        ..Squad::default()
    }
}

fn commander(unit: &str, at: (i32, i32)) -> Commander {
    Commander {
        unit: unit.into(),
        at: Some(at),
        ..Commander::default()
    }
}

fn blank() -> Draft {
    Draft::new(blank_level(&roster()), Arc::new(roster()))
}
