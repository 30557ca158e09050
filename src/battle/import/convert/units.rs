//! Units.

use std::collections::{BTreeMap, HashSet};

use super::gaps::Gaps;
use super::{Converter, MAX_PATH_LEVEL, path, path_level, price, shown_name, strikes, traits};
use crate::battle::import::catalogue::{Id, Named};
use crate::battle::import::commands::{Rank, Section};
use crate::battle::import::content::{Mask, Monster, PATH_COLUMNS, RandomMagic, Values};
use crate::battle::magic::{self, Paths, RandomPath};
use crate::battle::{Age, Commander, ItemSlots, Roster, Stat, Trait, Unit};
use crate::text::listed;

const STAT_COLUMNS: [(Stat, &str); 14] = [
    (Stat::Size, "size"),
    (Stat::Hp, "hp"),
    (Stat::Strength, "str"),
    (Stat::Attack, "att"),
    (Stat::Defence, "def"),
    (Stat::Precision, "prec"),
    (Stat::Morale, "mor"),
    (Stat::MagicResistance, "mr"),
    (Stat::Protection, "prot"),
    (Stat::Encumbrance, "enc"),
    (Stat::Speed, "ap"),
    (Stat::Leadership, "leader"),
    (Stat::UndeadLeadership, "undeadleader"),
    (Stat::MagicLeadership, "magicleader"),
];

/// Of weapons, of pieces of armour, and of retinues.
const MAX_LIST: usize = 10;
const MAX_RANDOM_PATHS: usize = 16;

impl Converter<'_> {
    /// `roster` has the gear and the items.
    pub(super) fn units(&self, roster: &Roster) -> BTreeMap<String, Unit> {
        let nations = || self.content.nations.iter().map(|(_, nation)| &nation.value);
        let recruited = |rank| nations().flat_map(move |nation| self.recruits(nation, rank));
        let troops: HashSet<Id> = recruited(Rank::Troop).collect();
        let heroes = nations().flat_map(|nation| nation.heroes.values().copied());
        let commanders: HashSet<Id> = recruited(Rank::Commander).chain(heroes).collect();
        let convert = |(id, entry): (Id, &Named<Monster>)| {
            let (key, monster) = (self.unit_keys[&id].clone(), &entry.value);
            let mut gaps = Gaps::default();
            let mut unit = self.unit(id, monster, &mut gaps);
            let has_magic = unit.may_have_magic();
            let is_commander = !troops.contains(&id)
                && (commanders.contains(&id) || has_magic || monster.is_god());
            let gold = price::gold(monster.values.get("basecost"), &unit, is_commander);
            unit.gold = gold.clamp(0, 99_999) as i32;
            gaps.note_if(
                commanders.contains(&id) && unit.shapes.first.len() > 1,
                "which of its first shapes a commander takes",
            );
            self.give_items(&mut unit, monster, roster, &mut gaps);
            gaps.fit_list("weapons", &mut unit.weapons, MAX_LIST);
            gaps.fit_list("pieces of armour", &mut unit.armour, MAX_LIST);
            gaps.fit_list("retinues", &mut unit.retinue, MAX_LIST);
            unit.name = shown_name(&entry.name, &key);
            unit.unmodelled = self.listed(entry, gaps);
            (key, unit)
        };
        self.content.monsters.iter().map(convert).collect()
    }

    fn unit(&self, id: Id, monster: &Monster, gaps: &mut Gaps) -> Unit {
        let values = &monster.values;
        let pieces = monster.armour.iter().flat_map(|&id| self.pieces(id, gaps));
        let weapons = monster.weapons.iter();
        let mut unit = Unit {
            id: id.try_into().ok(),
            armour: pieces.map(|(key, _)| key).collect(),
            weapons: weapons.filter_map(|&id| self.weapon_key(id)).collect(),
            traits: traits::traits(Section::Unit, values, gaps),
            paths: boosted_paths(monster, gaps),
            random_paths: random_paths(&monster.random_magic, gaps),
            afflictions: strikes::afflictions(Mask(values.get("startingaff")), gaps),
            slots: slots(values, gaps),
            age: age(values, gaps),
            shapes: self.shapes(id, monster, gaps),
            retinue: self.retinues(&monster.links, gaps),
            // A price decides no battle, so one beyond our limits is no gap.
            resources: values.get("rcost").clamp(0, 999) as i32,
            ..Unit::default()
        };
        for (stat, column) in STAT_COLUMNS {
            *unit.stat_mut(stat) = gaps.fit(stat.field(), values.get(column), stat.range());
        }
        let gear_size = values.get("ressize").clamp(0, 6) as i32;
        unit.gear_size = (gear_size != 0 && gear_size != unit.size).then_some(gear_size);
        if let Some(spell) = monster.links.get("onebattlespell") {
            unit.opening_spell = self.spell_keys.get(&spell).cloned();
            gaps.note_if(unit.opening_spell.is_none(), "all or part of its spell");
        }
        add_body(&mut unit, monster, gaps);
        add_command(&mut unit, values, gaps);
        unit
    }

    /// The items that it always has become part of it, and take up its slots.
    fn give_items(&self, unit: &mut Unit, monster: &Monster, roster: &Roster, gaps: &mut Gaps) {
        const GAP: &str = "all or part of its own item";
        let own = monster.links.iter().filter(|&(it, _)| it == "startitem");
        let own = own.filter_map(|(_, id)| self.item_keys.get(&id).cloned());
        let bearer = Commander {
            items: own.collect(),
            ..Commander::default()
        };
        if bearer.items.is_empty() {
            return;
        }
        let Ok(free) = magic::fit(unit, &bearer.items, roster) else {
            return gaps.note(GAP);
        };
        let boons = magic::equip(unit, &bearer, roster);
        unit.traits
            .extend(boons.into_iter().flat_map(|it| it.traits));
        gaps.fit_list("traits", &mut unit.traits, 200);
        let levels = unit.paths.iter();
        unit.paths = (levels.map(|(path, level)| (path, level.min(MAX_PATH_LEVEL)))).collect();
        unit.slots = free;
        unit.about = format!("Always has {}.", listed(&bearer.items));
        for (_, item) in magic::items_of(&bearer, roster) {
            unit.afflictions.extend(&item.afflictions);
            let casts = [&item.opening_spell, &item.round_spell, &item.spell];
            let needs_rules_of_items =
                casts.iter().any(|it| it.is_some()) || !item.gems.is_empty() || item.blesses;
            gaps.note_if(needs_rules_of_items || !item.unmodelled.is_empty(), GAP);
        }
    }
}

/// Some shapes raise or lower the paths that a unit has.
fn boosted_paths(monster: &Monster, gaps: &mut Gaps) -> Paths {
    let (values, mut paths) = (&monster.values, Paths::default());
    for ((column, number), bit) in PATH_COLUMNS
        .into_iter()
        .zip(0..)
        .zip(RandomMagic::FIRST_BIT..)
    {
        let Some(path) = path(number) else { continue };
        let is_holy = path == magic::Path::Holy;
        let boost = (values.get(&format!("magicboost{column}"))).saturating_add(if is_holy {
            0
        } else {
            values.get("magicboostall")
        });
        match values.get(column) {
            0 => gaps.note_if(
                boost != 0 && monster.random_magic.iter().any(|it| it.mask.has(bit)),
                "what this shape does to a random path",
            ),
            level => paths[path] = path_level(level.saturating_add(boost).max(0), gaps),
        }
    }
    paths
}

fn random_paths(source: &[RandomMagic], gaps: &mut Gaps) -> Vec<RandomPath> {
    let pick = |random: &RandomMagic| {
        let numbers = random
            .mask
            .bits()
            .filter_map(|bit| bit.checked_sub(RandomMagic::FIRST_BIT));
        let from: Vec<_> = numbers.filter_map(|number| path(number.into())).collect();
        let is_all_paths = from.len() == random.mask.bits().count();
        gaps.note_if(
            !is_all_paths,
            "a random path that Dominions 5 does not have",
        );
        (!from.is_empty() && random.chance > 0).then(|| RandomPath {
            from,
            chance: gaps.fit("the chance of a random path", random.chance, 1..=100),
            levels: gaps.fit("random levels", random.levels.max(1), 1..=9),
            picks: gaps.fit("random picks", random.picks.max(1), 1..=10),
        })
    };
    let mut picks: Vec<_> = source.iter().filter_map(pick).collect();
    gaps.fit_list("random paths", &mut picks, MAX_RANDOM_PATHS);
    picks
}

/// The traits that no one column gives.
fn add_body(unit: &mut Unit, monster: &Monster, gaps: &mut Gaps) {
    let eyes = (monster.values.has("eyes"))
        .then(|| gaps.fit("eyes", monster.values.get("eyes"), 1..=99_i16));
    let spare_heads = i16::from(unit.slots.head) - 1;
    let traits = [
        eyes.map(|eyes| Trait::SpareEyes(eyes - 2)),
        (unit.slots.hands == 0).then_some(Trait::NoArms),
        monster.lacks_legs.then_some(Trait::NoLegs),
        monster.lacks_head.then_some(Trait::NoHead),
        (spare_heads > 0).then_some(Trait::SpareHeads(spare_heads)),
        monster.is_god().then_some(Trait::Divine),
    ];
    unit.traits.extend(traits.into_iter().flatten());
}

/// A mod's `#command` leads more troops without a better morale bonus, which comes in steps of 40.
fn add_command(unit: &mut Unit, values: &Values, gaps: &mut Gaps) {
    let extra = gaps.fit("command", values.get("command"), -999..=999_i16);
    let total = unit.leadership + i32::from(extra);
    if total.div_euclid(40) == unit.leadership / 40 {
        unit.leadership = total;
    } else {
        unit.traits.push(Trait::Leadership(extra));
    }
}

fn slots(values: &Values, gaps: &mut Gaps) -> ItemSlots {
    let mut count = |column| gaps.fit("item slots", values.get(column), 0..=8);
    ItemSlots {
        hands: count("hand"),
        head: count("head"),
        body: count("body"),
        feet: count("foot"),
        misc: count("misc"),
        crown_only: values.has("crownonly"),
    }
}

/// A unit is old only where the table gives both an age and a span that say so.
fn age(values: &Values, gaps: &mut Gaps) -> Age {
    let usual = Age::default();
    let mut given = |column| gaps.fit("age", values.get(column).max(0), 0..=50_000);
    let (start, span) = (given("startage"), given("maxage"));
    let years = match (start, span) {
        (0, 0) => usual.years,
        (0, _) => usual.years.min(span / 2),
        _ => start,
    };
    let span = if span == 0 {
        usual.span.max(years + 1)
    } else {
        span
    };
    let older = gaps.fit("age", values.get("older"), -999..=999);
    let years = (years + older).max(0);
    gaps.note_if(
        values.has("addrandomage") && values.get("addrandomage") >= (span - years).into(),
        "a random age, which may be old age",
    );
    Age { years, span }
}
