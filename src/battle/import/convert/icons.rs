//! Picks a silhouette for an imported unit from its name, traits and weapons.

use serde::Deserialize;

use crate::battle::import::columns::is_among;
use crate::battle::magic::Path;
use crate::battle::{Trait, Unit, Version};
use crate::files::{Document, built_in};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Icons {
    #[serde(rename = "version")]
    _version: Version,
    /// The first that fits is taken.
    rules: Vec<Rule>,
}

impl Document for Icons {
    const KIND: &'static str = "Icons";
}

/// A unit must meet every condition that is given.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rule {
    icon: String,
    /// Words, one of which ends its name, or ends the part of it before "of".
    is: String,
    /// Words, one of which is in the name of one of its weapons.
    wields: String,
    traits: Vec<Trait>,
    /// The path in which it is best.
    path: Option<Path>,
    smallest: i32,
    commander: bool,
}

/// What the rules look at, worked out once for a unit.
struct Likeness<'a> {
    unit: &'a Unit,
    noun: &'a str,
    weapon_words: Vec<&'a str>,
    best_path: Option<Path>,
    is_commander: bool,
}

impl Icons {
    /// A test holds the built-in file to be sound; without rules every unit has the usual icon.
    pub fn built_in() -> Self {
        let source = built_in("assets/import/icons.ron");
        source
            .and_then(|source| Self::parse(&source))
            .unwrap_or_default()
    }

    pub fn choose<'a>(&'a self, name: &str, unit: &'a Unit, is_commander: bool) -> &'a str {
        let (name, weapons) = (name.to_lowercase(), unit.weapons.join(" ").to_lowercase());
        let head = name.split(" of ").next().unwrap_or(&name);
        let likeness = Likeness {
            unit,
            noun: head.rsplit(' ').next().unwrap_or(head),
            weapon_words: weapons.split(' ').collect(),
            best_path: unit
                .paths
                .iter()
                .min_by_key(|&(_, level)| !level)
                .map(|(path, _)| path),
            is_commander,
        };
        let rule = self.rules.iter().find(|rule| rule.fits(&likeness));
        rule.map_or(&unit.icon, |rule| &rule.icon)
    }
}

impl Rule {
    fn fits(&self, likeness: &Likeness) -> bool {
        let wields = |word: &&str| is_among(word, &self.wields);
        likeness.unit.size >= self.smallest
            && (likeness.is_commander || !self.commander)
            && (self.path.is_none() || self.path == likeness.best_path)
            && self
                .traits
                .iter()
                .all(|wanted| likeness.unit.has(wanted.ability()))
            && (self.is.is_empty() || is_among(likeness.noun, &self.is))
            && (self.wields.is_empty() || likeness.weapon_words.iter().any(wields))
    }
}
