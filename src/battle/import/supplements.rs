//! What the tables leave out, as `assets/import/supplements.ron` supplies it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::catalogue::Id;
use crate::battle::Trait;
use crate::files::built_in;

/// The file explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supplements {
    pub weapon_conditions: BTreeMap<Id, u32>,
    pub never_rise: Vec<Id>,
    pub rise_as: BTreeMap<Id, Vec<Id>>,
    pub pairs: Vec<((Id, Id), Vec<Trait>)>,
    pub head_weapons: Words,
    pub shapeless_animals: Words,
    pub legless: Words,
}

#[derive(Deserialize)]
#[serde(from = "Vec<String>")]
pub struct Words(BTreeSet<String>);

impl From<Vec<String>> for Words {
    fn from(words: Vec<String>) -> Self {
        Self(words.into_iter().collect())
    }
}

impl Words {
    /// Whether one of them is a word of this name.
    pub fn occur_in(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        name.split([' ', '-']).any(|word| self.0.contains(word))
    }
}

pub static SUPPLEMENTS: LazyLock<Supplements> = LazyLock::new(|| {
    let source = built_in("assets/import/supplements.ron").expect("the supplements are built in");
    ron::from_str(&source.text).expect("the tests read the supplements")
});
