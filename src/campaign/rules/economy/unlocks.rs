//! What each level of research brings.

use crate::battle::magic::{Paths, School, Spell};
use crate::campaign::content::Ritual;
use crate::campaign::state::{Campaign, RealmId};

/// A spell, a ritual or an item that a level of some school brings.
pub struct Unlock<'a> {
    pub level: u8,
    pub name: &'a str,
    pub paths: Paths,
    pub kind: UnlockKind<'a>,
}

pub enum UnlockKind<'a> {
    Spell(&'a Spell),
    Ritual(&'a Ritual),
    Item,
}

/// All that a school has for a realm, at every level.
pub fn unlocks(campaign: &Campaign, realm: RealmId, school: School) -> Vec<Unlock<'_>> {
    let (rules, nation) = (&campaign.rules, &campaign[realm].nation);
    let is_ours = |nations: &[String]| nations.is_empty() || nations.contains(nation);
    let spells = rules.roster.spells.iter().filter_map(|(name, spell)| {
        let (taught, level) = spell.school?;
        (taught == school && is_ours(&spell.nations)).then(|| Unlock {
            level,
            name,
            paths: [spell.path].into_iter().chain(spell.second_path).collect(),
            kind: UnlockKind::Spell(spell),
        })
    });
    let rituals = rules.data.rituals.iter();
    let rituals = rituals.filter(|(_, ritual)| ritual.school.0 == school);
    let rituals = rituals.map(|(name, ritual)| Unlock {
        level: ritual.school.1,
        name,
        paths: ritual.paths().collect(),
        kind: UnlockKind::Ritual(ritual),
    });
    let recipes = rules.data.recipes.iter();
    let recipes = recipes.filter(|_| school == School::Construction);
    let items = recipes.map(|(name, recipe)| Unlock {
        level: recipe.level,
        name,
        paths: recipe.paths,
        kind: UnlockKind::Item,
    });
    spells.chain(rituals).chain(items).collect()
}
