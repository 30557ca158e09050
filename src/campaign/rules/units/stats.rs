//! Soldiers and commanders as a battle finds them, so that the map and the field share their numbers.

use std::borrow::Cow;

use crate::battle::magic::{self, MAX_GEMS, MAX_ITEMS, MAX_LEVELS, Path, Paths};
use crate::battle::{self, Age, Edits, Profile, Stat, Trait};
use crate::campaign::content::{TalentKind, Talents, UnitName, magic_levels};
use crate::campaign::state::{Campaign, CommanderId, Soldier};

/// As many as a level can list.
const MAX_AFFLICTIONS: usize = 50;

pub fn stat(campaign: &Campaign, soldier: &Soldier, stat: Stat) -> i32 {
    profile(campaign, soldier).stat(stat)
}

pub fn commander_stat(campaign: &Campaign, id: CommanderId, stat: Stat) -> i32 {
    commander_profile(campaign, id).stat(stat)
}

/// A commander's levels of magic, with its items and afflictions.
pub fn paths(campaign: &Campaign, id: CommanderId) -> Paths {
    let commander = &campaign[id];
    let items = magic::distinct(&commander.items, &campaign.rules.roster);
    let boosted = items.fold(commander.paths, |paths, (_, item)| {
        paths.boosted(item.boost)
    });
    let afflictions = commander.body.afflictions.iter().copied();
    magic::afflicted(boosted, afflictions.collect())
}

/// A soldier's stats and abilities, with armour, experience, age and afflictions.
pub fn profile<'a>(campaign: &'a Campaign, soldier: &Soldier) -> Cow<'a, Profile> {
    let is_sound = soldier.afflictions.is_empty()
        && !soldier.is_starving
        && age_of(campaign, soldier).old_age_steps() == 0;
    if is_sound {
        return Cow::Borrowed(campaign.rules.card(&soldier.kind, soldier.stars()));
    }
    Cow::Owned(
        campaign
            .rules
            .draw_card(&soldier.kind, &edits(campaign, soldier), None),
    )
}

/// The same for a commander, with its rank, items and magic.
pub fn commander_profile(campaign: &Campaign, id: CommanderId) -> Cow<'_, Profile> {
    let commander = &campaign[id];
    let kind = &commander.body.kind;
    let is_typical = commander.items.is_empty()
        && commander.paths == campaign.rules[kind].unit.paths
        && campaign.rank_traits(id).is_empty();
    if is_typical {
        return profile(campaign, &commander.body);
    }
    let armed = battle_commander(campaign, id);
    Cow::Owned(campaign.rules.draw_card(kind, &armed.edits, Some(&armed)))
}

pub(super) fn age_of(campaign: &Campaign, soldier: &Soldier) -> Age {
    Age {
        years: soldier.age.clamp(0, Age::MAX_YEARS),
        span: campaign.rules[&soldier.kind]
            .age
            .span
            .clamp(1, Age::MAX_YEARS),
    }
}

/// How a soldier differs from its type.
pub fn edits(campaign: &Campaign, soldier: &Soldier) -> Edits {
    edits_with(campaign, soldier, &campaign.rules[&soldier.kind].talents)
}

fn edits_with(campaign: &Campaign, soldier: &Soldier, talents: &Talents) -> Edits {
    let marks = soldier.horror_marks.clamp(0, 999) as i16;
    let seed = soldier.horror_seed.clamp(0, 999) as i16;
    let traits = [
        (marks > 0).then_some(Trait::HorrorMarks(marks)),
        (seed > 0).then_some(Trait::HorrorSeed(seed)),
        (talents.has(TalentKind::Immortal) || talents.has(TalentKind::Deathless))
            .then_some(Trait::Immortal),
        talents
            .has(TalentKind::VoidSanity)
            .then_some(Trait::VoidSane),
    ];
    let afflictions = soldier.afflictions.iter().take(MAX_AFFLICTIONS);
    let age = age_of(campaign, soldier);
    Edits {
        stars: soldier.stars(),
        afflictions: afflictions.copied().collect(),
        traits: traits.into_iter().flatten().collect(),
        age: Some(age).filter(|&age| age != campaign.rules[&soldier.kind].unit.age),
        wounds: soldier.wounds.clamp(0, u16::MAX.into()) as u16,
        starving: soldier.is_starving,
        ..Edits::default()
    }
}

/// A commander as a level lists it, with no orders and no squads.
pub fn battle_commander(campaign: &Campaign, id: CommanderId) -> battle::Commander {
    let commander = &campaign[id];
    let mut edits = edits_with(campaign, &commander.body, &campaign.talents(id));
    edits.traits.extend(campaign.rank_traits(id));
    let at_most = |levels: Paths, most: u8| -> Paths {
        let each = levels.iter();
        each.map(|(path, level)| (path, level.min(most))).collect()
    };
    let mut gems = at_most(commander.gems, MAX_GEMS);
    gems[Path::Holy] = 0;
    battle::Commander {
        unit: commander.body.kind.to_string(),
        name: commander.name.clone(),
        paths: Some(at_most(commander.paths, MAX_LEVELS)),
        gems,
        items: sort_items(campaign, &commander.body.kind, commander.items.clone()).0,
        edits,
        ..battle::Commander::default()
    }
}

/// The items that such a body can bear, the first first, and the rest.
pub fn sort_items(
    campaign: &Campaign,
    kind: &UnitName,
    items: Vec<String>,
) -> (Vec<String>, Vec<String>) {
    let (mut borne, mut spare) = (Vec::new(), Vec::new());
    for item in items {
        borne.push(item);
        let fit = magic::fit(&campaign.rules[kind].unit, &borne, &campaign.rules.roster);
        if fit.is_err() || borne.len() > MAX_ITEMS {
            spare.extend(borne.pop());
        }
    }
    (borne, spare)
}

pub fn priest_level(campaign: &Campaign, id: CommanderId) -> i32 {
    paths(campaign, id)[Path::Holy].into()
}

pub fn is_a_mage(campaign: &Campaign, id: CommanderId) -> bool {
    magic_levels(campaign[id].paths) > 0 && magic_levels(paths(campaign, id)) > 0
}
