//! Units.

use std::collections::{BTreeMap, HashSet};

use super::{Converter, Gaps, price, shown_name, traits};
use crate::battle::import::catalogue::{Id, Named};
use crate::battle::import::columns::{CHASSIS, STATS, is_among};
use crate::battle::import::content::{Monster, Nation, Values};
use crate::battle::magic::Path;
use crate::battle::{Age, ItemSlots, Retinue, Shapes, Stat, Trait, Unit};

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

const LONGEST_LIST: usize = 10;

/// Columns that are neither stats nor plain traits.
const READ_HERE: &str = "startage maxage older shrinkhp growhp illusion eyes bug uwbug";

/// Whether a unit's column is one that we play, even if this set of tables lacks it.
pub fn is_modelled(column: &str) -> bool {
    is_among(column, READ_HERE) || traits::ability(column).is_some()
}

impl Converter<'_> {
    pub(super) fn units(&self) -> BTreeMap<String, Unit> {
        let recruits = |list: fn(&Nation) -> &Vec<Id>| -> HashSet<Id> {
            let nations = self.content.nations.iter();
            nations
                .flat_map(|(_, nation)| list(&nation.value))
                .copied()
                .collect()
        };
        let (troops, commanders) = (recruits(|it| &it.troops), recruits(|it| &it.commanders));
        let convert = |(id, monster): (Id, &Named<Monster>)| {
            let (key, mut gaps) = (self.unit_keys[&id].clone(), Gaps::default());
            let mut unit = self.unit(id, &monster.value, &mut gaps);
            let has_magic = !unit.paths.is_empty() || monster.value.has_random_magic;
            let is_commander = !troops.contains(&id) && (commanders.contains(&id) || has_magic);
            let gold = price::gold(monster.value.values.get("basecost"), &unit, is_commander);
            unit.gold = gaps.fit("gold", gold, 0..=99_999);
            unit.name = shown_name(&monster.name, &key);
            unit.unmodelled = gaps.0;
            (key, unit)
        };
        self.content.monsters.iter().map(convert).collect()
    }

    fn unit(&self, id: Id, monster: &Monster, gaps: &mut Gaps) -> Unit {
        let values = &monster.values;
        let pieces = monster.armour.iter().flat_map(|&id| self.pieces(id, gaps));
        let mut unit = Unit {
            id: id.try_into().ok(),
            armour: pieces.map(|(key, _)| key).collect(),
            weapons: monster
                .weapons
                .iter()
                .filter_map(|&id| self.weapon_key(id))
                .collect(),
            traits: traits::traits(values, &[STATS, CHASSIS, READ_HERE], gaps),
            paths: gaps.paths(values),
            slots: slots(values, gaps),
            age: age(values, gaps),
            shapes: self.shapes_by_hit_points(id, values, gaps),
            resources: gaps.fit("resources", values.get("rcost"), 0..=999),
            ..Unit::default()
        };
        for (stat, column) in STAT_COLUMNS {
            *unit.stat_mut(stat) = gaps.fit(stat.field(), values.get(column), stat.range());
        }
        let gear_size = gaps.fit("resource size", values.get("ressize"), 0..=6);
        unit.gear_size = (gear_size != 0 && gear_size != unit.size).then_some(gear_size);
        add_derived_traits(&mut unit, values, gaps);
        for (column, link) in &monster.links {
            if link
                .id()
                .and_then(|id| self.follow(&mut unit, column, id))
                .is_none()
            {
                gaps.note(traits::in_words(column));
            }
        }
        if unit
            .armour
            .len()
            .max(unit.retinue.len())
            .max(unit.weapons.len())
            > LONGEST_LIST
        {
            gaps.note(format!(
                "more than {LONGEST_LIST} weapons, pieces of armour or retinues"
            ));
            unit.armour.truncate(LONGEST_LIST);
            unit.retinue.truncate(LONGEST_LIST);
            unit.weapons.truncate(LONGEST_LIST);
        }
        if monster.has_random_magic {
            gaps.note("random magic (set its paths in the editor)");
        }
        unit
    }

    /// `None` if the link is of a kind, or to a thing, that we cannot use.
    fn follow(&self, unit: &mut Unit, column: &str, id: Id) -> Option<()> {
        match column {
            "onebattlespell" => unit.opening_spell = Some(self.spell_keys.get(&id)?.clone()),
            "secondshape" | "secondtmpshape" => {
                unit.shapes.second = Some(self.unit_keys.get(&id)?.clone());
            }
            _ => unit.retinue.push(self.retinue(column, id)?),
        }
        Some(())
    }

    /// From a column such as `batstartsum2` or `batstartsum5d6`.
    pub(super) fn retinue(&self, column: &str, id: Id) -> Option<Retinue> {
        let number = column.strip_prefix("batstartsum")?;
        let (count, dice) = match number.strip_suffix("d6") {
            Some(dice) => (0, dice.parse().ok().filter(|dice| (1..=9).contains(dice))?),
            None => (
                number
                    .parse()
                    .ok()
                    .filter(|count| (1..=9).contains(count))?,
                0,
            ),
        };
        let unit = self.unit_keys.get(&id)?.clone();
        Some(Retinue { unit, count, dice })
    }

    /// Such shapes are neighbours in the table: the next id is the smaller one.
    fn shapes_by_hit_points(&self, id: Id, values: &Values, gaps: &mut Gaps) -> Shapes {
        let mut shape = |column, step| {
            let hp = values
                .has(column)
                .then(|| gaps.fit(column, values.get(column), 1..=9999))?;
            Some((hp, self.unit_keys.get(&id.checked_add(step)?)?.clone()))
        };
        Shapes {
            shrinks: shape("shrinkhp", 1),
            grows: shape("growhp", -1),
            ..Shapes::default()
        }
    }
}

fn add_derived_traits(unit: &mut Unit, values: &Values, gaps: &mut Gaps) {
    if values.has("illusion") {
        let images = (2 * i16::from(unit.paths[Path::Air])).max(1);
        unit.traits.push(Trait::MirrorImage(images));
    }
    if values.has("eyes") {
        unit.traits.push(Trait::SpareEyes(
            gaps.fit("eyes", values.get("eyes"), 1..=99_i16) - 2,
        ));
    }
    if unit.slots.hands == 0 {
        unit.traits.push(Trait::NoArms);
    }
    // A mod's `#command` leads more troops without a better morale bonus, which comes in steps of 40.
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
    Age {
        years: (years + older).max(0),
        span,
    }
}
