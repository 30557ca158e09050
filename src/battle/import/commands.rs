//! What becomes of each column, attribute and mod command, as `assets/import/commands.ron` lists it.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::battle::Ability;
use crate::files::built_in;

/// Where a word stands. The same word may mean different things in different places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Section {
    #[strum(to_string = "top-level")]
    Top,
    Unit,
    Item,
    Weapon,
    Armour,
    Spell,
    Nation,
    Site,
}

/// The file explains each of these.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Meaning {
    Read,
    Same(String),
    Trait(Ability),
    Link(Section),
    Bits(Vec<u32>, Vec<u32>),
    Kind(i64),
    Recruit(Rank),
    Harmless,
    Unmodelled(String),
    Dominions6,
}

/// What a unit is to its nation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Rank {
    Troop,
    Commander,
    God,
    Hero,
}

/// A word under its main name. One that the table lacks has no meaning.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub name: &'a str,
    pub meaning: Option<&'static Meaning>,
}

impl Word<'_> {
    pub fn is_harmless(self) -> bool {
        self.meaning == Some(&Meaning::Harmless)
    }

    pub fn is_of_dominions_6(self) -> bool {
        self.meaning == Some(&Meaning::Dominions6)
    }

    /// Whether Dominions 5 has no such thing, as far as we know.
    pub fn is_unknown(self) -> bool {
        self.meaning.is_none() || self.is_of_dominions_6()
    }
}

/// Every line of the file, a word at a time.
pub fn all() -> Vec<(Section, String, Meaning)> {
    type Group = (Vec<Section>, Vec<(Meaning, String)>);
    let source = built_in("assets/import/commands.ron").expect("the table of commands is built in");
    let groups: Vec<Group> = ron::from_str(&source.text).expect("the tests read this table");
    let mut words = Vec::new();
    for (sections, lines) in groups {
        for (meaning, names) in lines {
            for name in names.split_whitespace() {
                let entry = |&section| (section, name.to_owned(), meaning.clone());
                words.extend(sections.iter().map(entry));
            }
        }
    }
    words
}

/// Looks up a name that is in lower case.
pub fn look_up(section: Section, name: &str) -> Word<'_> {
    static TABLE: LazyLock<HashMap<Section, HashMap<String, Meaning>>> = LazyLock::new(|| {
        let mut table = HashMap::<_, HashMap<_, _>>::new();
        for (section, name, meaning) in all() {
            table.entry(section).or_default().insert(name, meaning);
        }
        table
    });
    let meaning_of = |name: &str| TABLE.get(&section)?.get(name);
    match meaning_of(name) {
        Some(Meaning::Same(main)) => Word {
            name: main,
            meaning: meaning_of(main),
        },
        meaning => Word { name, meaning },
    }
}
