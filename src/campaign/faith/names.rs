//! Commanders' personal names.

use serde::{Deserialize, Serialize};

use crate::campaign::*;

/// The names that one nation gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    pub men: Vec<String>,
    pub women: Vec<String>,
    /// What follows the first name: "the Bold", "of the Fens".
    pub bynames: Vec<String>,
}

impl Campaign {
    /// A name for a new commander. It follows from the id, so that every pair of first name and
    /// byname comes up before any comes twice. A nation with no names borrows the independents'.
    pub fn personal_name(&self, id: CommanderId, realm: RealmId, kind: &Kind) -> String {
        let of = |realm: RealmId| self.rules.lore.names.get(&self[realm].nation);
        let is_woman = self.rules[kind].talents.has(Knack::Female);
        let named = || {
            let names = of(realm).or_else(|| of(RealmId::INDEPENDENTS))?;
            let first_names = if is_woman { &names.women } else { &names.men };
            let number = id.0 as usize;
            let place = number.checked_rem(first_names.len())?;
            let round = number / first_names.len();
            Some(match (place + round).checked_rem(names.bynames.len()) {
                Some(byname) => format!("{} {}", first_names[place], names.bynames[byname]),
                None => first_names[place].clone(),
            })
        };
        named().unwrap_or_else(|| kind.to_string())
    }
}
