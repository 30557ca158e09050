//! Names for generated provinces, which suit their ground.

use std::collections::BTreeSet;

use super::*;
use crate::campaign::Audit;

/// A way of naming places: a root, set into a form such as `"{}wood"` or `"The {} Fens"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tongue {
    pub roots: Vec<String>,
    /// For plains, and for any ground with no forms of its own.
    pub forms: Vec<String>,
    #[serde(default)]
    pub by_ground: BTreeMap<Ground, Vec<String>>,
}

impl Tongue {
    pub fn audit_lore(audit: &mut Audit) {
        audit.each("tongues", &audit.rules.lore.tongues, |audit, tongue| {
            for words in [&tongue.roots, &tongue.forms]
                .into_iter()
                .chain(tongue.by_ground.values())
            {
                audit.within("a list's length", words.len(), 1..=1_000);
                for word in words {
                    audit.at(word, |audit| {
                        audit.within("its length", word.chars().count(), 1..=24);
                    });
                }
            }
        });
    }

    fn coin(&self, ground: Set<Ground>, dice: &mut Dice) -> Option<String> {
        let own = ground
            .iter()
            .filter_map(|ground| self.by_ground.get(&ground));
        let form = dice.pick(own.last().unwrap_or(&self.forms))?;
        Some(form.replacen("{}", dice.pick(&self.roots)?, 1))
    }
}

impl Draft {
    /// A different name for each cell. Neighbouring homes speak different tongues.
    pub(super) fn names(&mut self, rules: &Rules) -> Vec<String> {
        /// After so many names that were taken, a number sets the next one apart.
        const TRIES: usize = 20;

        let mut tongues: Vec<_> = rules.lore.tongues.values().collect();
        self.dice.shuffle(&mut tongues);
        let mut taken = BTreeSet::new();
        let name = |(number, cell): (usize, &Cell)| {
            let tongue = tongues.iter().cycle().nth(cell.home);
            let coined = (0..TRIES).filter_map(|_| tongue?.coin(cell.ground, &mut self.dice));
            let numbered = (number..).map(|number| format!("March {number}"));
            let mut names = coined.chain(numbered);
            names
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default()
        };
        self.cells.iter().enumerate().map(name).collect()
    }
}
