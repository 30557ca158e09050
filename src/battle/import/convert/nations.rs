//! Nations: their recruits, those of their capitals, their gods, heroes and province defence.

use std::collections::{BTreeMap, HashSet};

use super::Converter;
use super::gaps::{Gaps, is_unknown_attribute};
use crate::battle::Nation;
use crate::battle::import::catalogue::{Id, Named};
use crate::battle::import::commands::{Rank, Section};
use crate::battle::import::content::{self, Content};
use crate::text::joined;

/// Each nation's name, with its era. A mod's block for a nation that nobody defines makes none.
pub fn names(content: &Content) -> impl Iterator<Item = (Id, String)> {
    content.nations.iter().filter_map(|(id, nation)| {
        let era = match nation.value.era {
            _ if nation.name.is_empty() => "",
            1 => " (early)",
            2 => " (middle)",
            3 => " (late)",
            _ => "",
        };
        let has_troops = nation.value.recruits.of(Rank::Troop).next().is_some();
        (!nation.name.is_empty() || has_troops).then(|| (id, format!("{}{era}", nation.name)))
    })
}

impl Converter<'_> {
    pub(super) fn nations(&self) -> BTreeMap<String, Nation> {
        let monsters = self.content.monsters.iter();
        let gods = monsters.filter(|(_, god)| god.value.is_god() && !god.value.realms.is_empty());
        let gods: Vec<_> = gods.map(|(id, god)| (id, &god.value.realms[..])).collect();
        let convert = |(&id, key): (&Id, &String)| {
            Some((
                key.clone(),
                self.nation(self.content.nations.get(id)?, &gods),
            ))
        };
        self.nation_keys.iter().filter_map(convert).collect()
    }

    /// Those of its forts first, and then those of its capital's sites.
    pub(super) fn recruits<'a>(
        &'a self,
        nation: &'a content::Nation,
        rank: Rank,
    ) -> impl Iterator<Item = Id> + 'a {
        let sites = nation.sites.iter();
        let sites = sites.filter_map(|&id| self.content.sites.value(id));
        let of_capital = sites.flat_map(move |site| site.recruits.of(rank));
        nation.recruits.of(rank).chain(of_capital)
    }

    /// `gods` are those that belong to realms, each with its realms.
    fn nation(&self, entry: &Named<content::Nation>, gods: &[(Id, &[i64])]) -> Nation {
        let (nation, values) = (&entry.value, &entry.value.values);
        let shares_realm = |realms: &[i64]| realms.iter().any(|it| nation.realms.contains(it));
        let of_its_realms = gods.iter().filter(|(_, realms)| shares_realm(realms));
        let gods = (nation.recruits.of(Rank::God)).chain(of_its_realms.map(|&(id, _)| id));
        let named = |columns: [&str; 2]| self.distinct_units(columns.map(|it| values.get(it)));
        Nation {
            about: nation.epithet.clone(),
            troops: self.distinct_units(self.recruits(nation, Rank::Troop)),
            commanders: self.distinct_units(self.recruits(nation, Rank::Commander)),
            gods: self.distinct_units(gods.filter(|id| !nation.barred_gods.contains(id))),
            heroes: self.distinct_units(nation.heroes.values().copied()),
            militia: named(["defunit1", "defunit2"]),
            militia_commanders: named(["defcom1", "defcom2"]),
            guardian_spirit: self.unit_keys.get(&values.get("guardspirit")).cloned(),
            unmodelled: unmodelled(nation),
            ..Nation::default()
        }
    }

    fn distinct_units(&self, ids: impl IntoIterator<Item = Id>) -> Vec<String> {
        let mut seen = HashSet::new();
        let distinct = ids.into_iter().filter(|&id| seen.insert(id));
        (distinct.filter_map(|id| self.unit_keys.get(&id).cloned())).collect()
    }
}

/// The tables name few of a nation's many attributes, so the rest share one line.
fn unmodelled(nation: &content::Nation) -> Vec<String> {
    let names = nation.values.iter().map(|(name, _)| name);
    let (numbers, words): (Vec<_>, Vec<_>) =
        names.partition(|name| is_unknown_attribute(Section::Nation, name));
    let mut gaps = Gaps::default();
    for word in words {
        gaps.note_word(Section::Nation, word);
    }
    let mut named = gaps.all;
    if !numbers.is_empty() {
        named.push(format!(
            "attributes of unknown meaning ({})",
            joined(numbers, ", ")
        ));
    }
    named
}
