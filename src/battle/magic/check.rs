//! Refusing spells, items and armies' magic whose numbers are impossible or whose names are unknown.

use super::mage::may_conserve_gems;
use super::{
    Area, Blessing, Creature, Enchantment, Growth, Item, ItemRefusal, MAX_GOD_LEVEL, MAX_RESEARCH,
    Path, Paths, RandomPath, Rate, Spell, SpellEffect, SpellPart, Summons, fit, paths_needed,
};
use crate::battle::{
    Checker, Commander, Doctrine, Level, Party, Place, Problem, Role, Roster, Side, Step,
    check_traits, entry_checker,
};
use crate::files::look_up;

pub const MAX_LEVELS: u8 = 20;
pub const MAX_GEMS: u8 = 60;
const MAX_PARTS: usize = 16;
const MAX_CHOICES: usize = 200;
pub const MAX_ITEMS: usize = 20;
const MAX_BLESSINGS: usize = 80;
const MAX_FORBIDDEN: usize = 2000;

/// Checks the magic of `new`, whose names may refer to anything in `all`.
pub fn check_content(new: &Roster, all: &Roster, problems: &mut Vec<Problem>) {
    for (name, unit) in &new.units {
        let mut check = entry_checker("units", name, problems);
        check_levels(&mut check, unit.paths);
        check_random_paths(&mut check, &unit.random_paths);
    }
    for (name, spell) in &new.spells {
        check_spell(&mut entry_checker("spells", name, problems), spell, all);
    }
    for (name, item) in &new.items {
        check_item(&mut entry_checker("items", name, problems), item, all);
    }
    for (name, nation) in &new.nations {
        check_doctrine(
            &mut entry_checker("nations", name, problems),
            &nation.doctrine,
            all,
        );
    }
    for (name, blessing) in &new.blessings {
        check_blessing(&mut entry_checker("blessings", name, problems), blessing);
    }
}

pub(super) fn check_army(level: &Level, side: Side, roster: &Roster, problems: &mut Vec<Problem>) {
    let army = level.army(side);
    let mut check = Checker::new(Place::Party(Party::army(side)), problems);
    for (school, &reached) in &army.research.0 {
        check.within(&format!("research in {school}"), reached, 0..=MAX_RESEARCH);
    }
    check_bless(&mut check, &army.bless, roster);
    let enchantments = &army.enchantments;
    if check.within(
        "the number of enchantments",
        enchantments.len(),
        0..=MAX_PARTS,
    ) {
        for name in enchantments {
            check.known("spell", name, &roster.spells);
        }
    }
    for (n, commander) in army.commanders.iter().enumerate() {
        check.place = Place::Party(Party {
            side,
            commander: Some(n),
            squad: None,
        });
        check_commander(&mut check, commander, roster);
        if commander.conserve_gems && !may_conserve_gems(level, side) {
            check.warn("only the defender of an open battle conserves gems");
        }
    }
}

fn check_bless(check: &mut Checker, names: &[String], roster: &Roster) {
    if !check.within("the number of blessings", names.len(), 0..=MAX_BLESSINGS) {
        return;
    }
    let god = paths_needed(
        names
            .iter()
            .filter_map(|name| check.known("blessing", name, &roster.blessings)),
    );
    for (path, points) in god.iter().filter(|&(_, points)| points > MAX_GOD_LEVEL) {
        check.refuse(format!(
            "its bless costs {points} points of {path}, and no god has more than {MAX_GOD_LEVEL}"
        ));
    }
}

fn check_doctrine(check: &mut Checker, doctrine: &Doctrine, all: &Roster) {
    check_bless(check, &doctrine.bless, all);
    doctrine
        .spells
        .iter()
        .for_each(|name| _ = check.known("spell", name, &all.spells));
    doctrine
        .items
        .iter()
        .for_each(|name| _ = check.known("item", name, &all.items));
}

fn check_commander(check: &mut Checker, commander: &Commander, roster: &Roster) {
    check_levels(check, commander.paths.unwrap_or_default());
    check_gems(check, commander.gems);
    for step in commander.script.iter().take(Commander::MAX_STEPS) {
        if let Step::Cast(name) = step {
            check.known("spell", name, &roster.spells);
        }
    }
    if check.within(
        "the number of forbidden spells",
        commander.forbidden.len(),
        0..=MAX_FORBIDDEN,
    ) {
        for name in &commander.forbidden {
            check.known("spell", name, &roster.spells);
        }
    }
    if !check.within("the number of items", commander.items.len(), 0..=MAX_ITEMS) {
        return;
    }
    let Some(mut unit) = look_up(&roster.units, &commander.unit).cloned() else {
        return;
    };
    commander
        .edits
        .stats
        .iter()
        .for_each(|(&stat, &value)| *unit.stat_mut(stat) = value);
    unit.traits.extend(&commander.edits.traits);
    match fit(&unit, &commander.items, roster) {
        Ok(_) => {}
        Err(ItemRefusal::Unknown(name)) => _ = check.known("item", &name, &roster.items),
        Err(refusal) => check.refuse(refusal),
    }
}

fn check_levels(check: &mut Checker, paths: Paths) {
    for (path, level) in paths.iter() {
        check.within(&format!("the level of {path}"), level, 0..=MAX_LEVELS);
    }
}

fn check_random_paths(check: &mut Checker, random_paths: &[RandomPath]) {
    check.within(
        "the number of random paths",
        random_paths.len(),
        0..=RandomPath::MAX_COUNT,
    );
    for random in random_paths.iter().take(RandomPath::MAX_COUNT) {
        check.within(
            "the number of paths to pick from",
            random.from.len(),
            1..=MAX_PARTS,
        );
        check.within("the chance of a random path", random.chance, 1..=100);
        check.within("the levels of a random path", random.levels, 1..=MAX_LEVELS);
        check.within("picks", random.picks, 1..=RandomPath::MAX_PICKS);
    }
}

fn check_gems(check: &mut Checker, gems: Paths) {
    for (path, count) in gems.iter() {
        match path {
            Path::Holy => check.refuse("there are no Holy gems"),
            _ => _ = check.within(&format!("the number of {path} gems"), count, 0..=MAX_GEMS),
        }
    }
}

fn check_growth(check: &mut Checker, field: &str, growth: Growth, most: u16) {
    check.within(field, growth.base, 0..=most);
    check.within(
        &format!("the gain in {field}"),
        growth.gain,
        0..=most.min(100),
    );
}

fn check_spell(check: &mut Checker, spell: &Spell, all: &Roster) {
    check.within(
        "the level of research",
        spell.school.map_or(0, |(_, level)| level),
        0..=MAX_RESEARCH,
    );
    for (path, level) in spell.second_path.into_iter().chain([spell.path]) {
        check.within(&format!("the level of {path}"), level, 0..=MAX_LEVELS);
    }
    check.within(
        "the number of god paths",
        spell.god_paths.len(),
        0..=MAX_PARTS,
    );
    check.within("gems", spell.gems, 0..=MAX_GEMS);
    check.within("fatigue", spell.fatigue, 0..=9999);
    check.within("time", spell.time.unwrap_or(100), 1..=9999);
    check.within("precision", spell.precision, -999..=999);
    check_growth(check, "range", spell.range, 999);
    check_growth(check, "count", spell.count, 500);
    for name in &spell.nations {
        check.known("nation", name, &all.nations);
    }
    // An import keeps a spell of which nothing is modelled, so that it can say so.
    let fewest = usize::from(spell.unmodelled.is_empty());
    if check.within("the number of parts", spell.parts.len(), fewest..=MAX_PARTS) {
        spell
            .parts
            .iter()
            .for_each(|part| check_part(check, part, all));
        check.within(
            "the count times all its areas and summons",
            spell
                .reach(spell.path.1)
                .saturating_mul(spell.count.base.into()),
            0..=Spell::MAX_REACH,
        );
    }
}

fn check_part(check: &mut Checker, part: &SpellPart, all: &Roster) {
    match part.area {
        Area::One => {}
        Area::Squares(squares) => check_growth(check, "area", squares, Spell::MAX_SQUARES),
        Area::Field(percent) => _ = check.within("the share of the field", percent, 1..=100),
    }
    check_growth(check, "amount", part.amount, 30_000);
    check.within("cloud", part.cloud, 0..=150);
    match &part.work {
        SpellEffect::Buff(traits) => _ = check_traits(check, traits),
        SpellEffect::Boost(paths) => check_levels(check, *paths),
        SpellEffect::Polymorph(unit) => _ = check.known("unit", unit, &all.units),
        SpellEffect::Summon(summons) => check_summons(check, summons, part.amount, all),
        SpellEffect::Enchant(enchantment) => {
            check_enchantment(check, enchantment, part.amount, all)
        }
        _ => {}
    }
}

fn check_enchantment(check: &mut Checker, enchantment: &Enchantment, amount: Growth, all: &Roster) {
    match enchantment {
        Enchantment::Strikes(strikes) => {
            let (Rate::Percent(rate) | Rate::Squares(rate)) = strikes.rate;
            check.within("rate", rate, 1..=100);
        }
        Enchantment::Grants(granted) => _ = check_traits(check, &granted.traits),
        Enchantment::Boost(boost) => check_levels(check, boost.paths),
        Enchantment::Arrivals(arrivals) => {
            check.within("per_deaths", arrivals.per_deaths.unwrap_or(1), 1..=u8::MAX);
            check_summons(check, &arrivals.of, amount, all);
        }
        Enchantment::BloodScent(_, summons) => check_summons(check, summons, amount, all),
        _ => {}
    }
}

fn check_summons(check: &mut Checker, summons: &Summons, amount: Growth, all: &Roster) {
    check_growth(check, "the number summoned", amount, Spell::MAX_SUMMONED);
    match &summons.who {
        Creature::Unit(name) => _ = check.known("unit", name, &all.units),
        Creature::Any(role) => check_role(check, *role, all),
        Creature::OneOf(names) => {
            if check.within(
                "the number of units to draw from",
                names.len(),
                1..=MAX_CHOICES,
            ) {
                (names.iter()).for_each(|name| _ = check.known("unit", name, &all.units));
            }
        }
    }
}

fn check_role(check: &mut Checker, role: Role, all: &Roster) {
    if all.roles.get(&role).is_none_or(Vec::is_empty) {
        check.warn(format!("no unit has the role {role:?}, so none will come"));
    }
}

fn check_item(check: &mut Checker, item: &Item, all: &Roster) {
    check_traits(check, &item.traits);
    check_levels(check, item.boost);
    check_gems(check, item.gems);
    check.within("the number of retinues", item.retinue.len(), 0..=MAX_PARTS);
    if let Some(name) = &item.weapon {
        check.known("weapon", name, &all.weapons);
    }
    if let Some(name) = &item.armour {
        check.known("armour", name, &all.armour);
    }
    for name in [&item.spell, &item.opening_spell, &item.round_spell]
        .into_iter()
        .flatten()
    {
        check.known("spell", name, &all.spells);
    }
    for name in item.retinue.iter().flat_map(|retinue| retinue.kinds()) {
        check.known("unit", name, &all.units);
    }
    if let Some((other, traits)) = &item.pair {
        check.known("item", other, &all.items);
        check_traits(check, traits);
    }
}

fn check_blessing(check: &mut Checker, blessing: &Blessing) {
    check.within("cost", blessing.cost.1, 0..=MAX_GOD_LEVEL);
    check_traits(check, &blessing.traits);
}
