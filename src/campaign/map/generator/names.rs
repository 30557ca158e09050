//! Names for generated provinces, which suit their ground.

use std::collections::BTreeSet;

use super::{Cell, Draft};
use crate::campaign::content::{Ground, PlaceNames, Rules};
use crate::dice::Dice;
use crate::set::Set;

fn coin_name(names: &PlaceNames, ground: Set<Ground>, dice: &mut Dice) -> Option<String> {
    let own = ground
        .iter()
        .filter_map(|ground| names.by_ground.get(&ground));
    let form = dice.pick(own.last().unwrap_or(&names.forms))?;
    Some(form.replacen("{}", dice.pick(&names.roots)?, 1))
}

impl Draft {
    /// A different name for each cell. Neighbouring homes speak different tongues.
    pub(super) fn names(&mut self, rules: &Rules) -> Vec<String> {
        /// After so many names that were taken, a number sets the next one apart.
        const TRIES: usize = 20;

        let mut tongues: Vec<_> = rules.data.tongues.values().collect();
        self.dice.shuffle(&mut tongues);
        let mut taken = BTreeSet::new();
        let name = |(number, cell): (usize, &Cell)| {
            let tongue = tongues.iter().cycle().nth(cell.home);
            let coined = (0..TRIES).filter_map(|_| coin_name(tongue?, cell.ground, &mut self.dice));
            let numbered = (number..).map(|number| format!("March {number}"));
            let mut names = coined.chain(numbered);
            names
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default()
        };
        self.cells.iter().enumerate().map(name).collect()
    }
}
