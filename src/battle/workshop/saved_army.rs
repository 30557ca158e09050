//! One army in a file of its own, to be fielded on either side of any battle.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::battle::{Army, Level, Roster, Setup, Side, Terrain, locate};
use crate::files::{Document, Home, LoadError, Source, Version, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "BattleArmy", deny_unknown_fields)]
pub struct SavedArmy {
    pub version: Version<{ SavedArmy::VERSION }>,
    /// The name of the imported roster that it draws on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roster: Option<String>,
    pub army: Army,
    /// The units, spells and so on that its battle defined for itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub content: Roster,
}

impl Document for SavedArmy {
    const KIND: &'static str = "BattleArmy";
    const VERSION: u32 = 2;
    const LINE_DEPTH: usize = 5;
}

impl SavedArmy {
    pub fn of(level: &Level, side: Side) -> Self {
        Self {
            version: Version::default(),
            roster: level.roster.clone(),
            army: level.army(side).clone(),
            content: Roster::of_level(level),
        }
    }

    /// Judges a file by how its army would stand as the attacker, on land or else under water.
    pub(super) fn check(
        source: &Source,
        roster: &Roster,
        home: &Home,
    ) -> Result<String, LoadError> {
        let level = Self::parse(source)?.fielded(&Level::default(), Side::Attacker);
        let roster = roster
            .for_level(&level, home)
            .map_err(|error| source.error_near(&["roster"], error))?;
        let problem = |terrain| {
            let (_, problems) = Setup::draft(
                &Level {
                    terrain,
                    ..level.clone()
                },
                &roster,
            );
            problems
                .into_iter()
                .find(|problem| problem.severe && problem.place.side() != Some(Side::Defender))
        };
        match problem(Terrain::Plain).filter(|_| problem(Terrain::Sea).is_some()) {
            Some(problem) => Err(locate(&problem, source, Some(&level))),
            None => Ok("a battle army".to_owned()),
        }
    }

    /// `level` with this army on one side. What the level defines for itself stays as it is.
    pub fn fielded(self, level: &Level, side: Side) -> Level {
        fn fill<T>(own: &mut BTreeMap<String, T>, mut brought: BTreeMap<String, T>) {
            brought.append(own);
            *own = brought;
        }
        let mut level = level.clone();
        fill(&mut level.weapons, self.content.weapons);
        fill(&mut level.armour, self.content.armour);
        fill(&mut level.units, self.content.units);
        fill(&mut level.spells, self.content.spells);
        fill(&mut level.items, self.content.items);
        fill(&mut level.blessings, self.content.blessings);
        fill(&mut level.nations, self.content.nations);
        level.roster = self.roster.or(level.roster);
        let candles = if level.army(side.enemy()).candles > 0 {
            0
        } else {
            self.army.candles
        };
        *level.army_mut(side) = Army {
            candles,
            ..self.army
        };
        level
    }
}
