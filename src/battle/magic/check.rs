//! Refusing spells, items and armies' magic whose numbers are impossible or whose names are unknown.

use super::mage::may_conserve_gems;
use super::{
    Area, Blessing, Creature, Enchantment, Growth, Item, ItemRefusal, MAX_GOD_LEVEL, MAX_RESEARCH,
    Path, Paths, RandomPath, Rate, Spell, SpellEffect, SpellPart, Summons, fit, paths_needed,
};
use crate::battle::{
    Checker, Commander, Doctrine, Level, Party, Place, Problem, Role, Roster, Side, Step, look_up,
};

pub const MAX_LEVELS: u8 = 20;
pub const MAX_GEMS: u8 = 60;
const MAX_PARTS: usize = 16;
pub const MAX_ITEMS: usize = 20;
const MAX_BLESSINGS: usize = 80;
const MAX_FORBIDDEN: usize = 2000;

/// Checks the magic of `new`, whose names may refer to anything in `all`.
pub fn check_content(new: &Roster, all: &Roster, problems: &mut Vec<Problem>) {
    fn entry<'a>(list: &'static str, name: &str, problems: &'a mut Vec<Problem>) -> Checker<'a> {
        Checker {
            place: Place::Entry {
                list,
                name: name.to_owned(),
            },
            problems,
        }
    }
    for (name, unit) in &new.units {
        let mut check = entry("units", name, problems);
        check.levels(unit.paths);
        check.random_paths(&unit.random_paths);
    }
    for (name, spell) in &new.spells {
        entry("spells", name, problems).spell(spell, all);
    }
    for (name, item) in &new.items {
        entry("items", name, problems).item(item, all);
    }
    for (name, nation) in &new.nations {
        entry("nations", name, problems).doctrine(&nation.doctrine, all);
    }
    for (name, blessing) in &new.blessings {
        entry("blessings", name, problems).blessing(blessing);
    }
}

pub(super) fn check_army(level: &Level, side: Side, roster: &Roster, problems: &mut Vec<Problem>) {
    let army = level.army(side);
    let mut check = Checker {
        place: Place::Party(Party::army(side)),
        problems,
    };
    for (school, &reached) in &army.research.0 {
        check.within(&format!("research in {school}"), reached, 0..=MAX_RESEARCH);
    }
    check.bless(&army.bless, roster);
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
        check.commander(commander, roster);
        if commander.conserve_gems && !may_conserve_gems(level, side) {
            check.warn("only the defender of an open battle conserves gems");
        }
    }
}

impl Checker<'_> {
    fn bless(&mut self, names: &[String], roster: &Roster) {
        if !self.within("the number of blessings", names.len(), 0..=MAX_BLESSINGS) {
            return;
        }
        let god = paths_needed(
            names
                .iter()
                .filter_map(|name| self.known("blessing", name, &roster.blessings)),
        );
        for (path, points) in god.iter().filter(|&(_, points)| points > MAX_GOD_LEVEL) {
            self.refuse(format!(
                "its bless costs {points} points of {path}, and no god has more than {MAX_GOD_LEVEL}"
            ));
        }
    }

    fn doctrine(&mut self, doctrine: &Doctrine, all: &Roster) {
        self.bless(&doctrine.bless, all);
        doctrine
            .spells
            .iter()
            .for_each(|name| _ = self.known("spell", name, &all.spells));
        doctrine
            .items
            .iter()
            .for_each(|name| _ = self.known("item", name, &all.items));
    }

    fn commander(&mut self, commander: &Commander, roster: &Roster) {
        self.levels(commander.paths.unwrap_or_default());
        self.gems(commander.gems);
        for step in commander.script.iter().take(Commander::MAX_STEPS) {
            if let Step::Cast(name) = step {
                self.known("spell", name, &roster.spells);
            }
        }
        if self.within(
            "the number of forbidden spells",
            commander.forbidden.len(),
            0..=MAX_FORBIDDEN,
        ) {
            for name in &commander.forbidden {
                self.known("spell", name, &roster.spells);
            }
        }
        if !self.within("the number of items", commander.items.len(), 0..=MAX_ITEMS) {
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
            Err(ItemRefusal::Unknown(name)) => _ = self.known("item", &name, &roster.items),
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn levels(&mut self, paths: Paths) {
        for (path, level) in paths.iter() {
            self.within(&format!("the level of {path}"), level, 0..=MAX_LEVELS);
        }
    }

    fn random_paths(&mut self, random_paths: &[RandomPath]) {
        self.within(
            "the number of random paths",
            random_paths.len(),
            0..=RandomPath::MAX_COUNT,
        );
        for random in random_paths.iter().take(RandomPath::MAX_COUNT) {
            self.within(
                "the number of paths to pick from",
                random.from.len(),
                1..=MAX_PARTS,
            );
            self.within("the chance of a random path", random.chance, 1..=100);
            self.within("the levels of a random path", random.levels, 1..=MAX_LEVELS);
            self.within("picks", random.picks, 1..=RandomPath::MAX_PICKS);
        }
    }

    fn gems(&mut self, gems: Paths) {
        for (path, count) in gems.iter() {
            match path {
                Path::Holy => self.refuse("there are no Holy gems"),
                _ => _ = self.within(&format!("the number of {path} gems"), count, 0..=MAX_GEMS),
            }
        }
    }

    fn growth(&mut self, field: &str, growth: Growth, most: u16) {
        self.within(field, growth.base, 0..=most);
        self.within(
            &format!("the gain in {field}"),
            growth.gain,
            0..=most.min(100),
        );
    }

    fn spell(&mut self, spell: &Spell, all: &Roster) {
        self.within(
            "the level of research",
            spell.school.map_or(0, |(_, level)| level),
            0..=MAX_RESEARCH,
        );
        for (path, level) in spell.second_path.into_iter().chain([spell.path]) {
            self.within(&format!("the level of {path}"), level, 0..=MAX_LEVELS);
        }
        self.within(
            "the number of god paths",
            spell.god_paths.len(),
            0..=MAX_PARTS,
        );
        self.within("gems", spell.gems, 0..=MAX_GEMS);
        self.within("fatigue", spell.fatigue, 0..=9999);
        self.within("time", spell.time.unwrap_or(100), 1..=9999);
        self.within("precision", spell.precision, -999..=999);
        self.growth("range", spell.range, 999);
        self.growth("count", spell.count, 500);
        for name in &spell.nations {
            self.known("nation", name, &all.nations);
        }
        // An import keeps a spell of which nothing is modelled, so that it can say so.
        let fewest = usize::from(spell.unmodelled.is_empty());
        if self.within("the number of parts", spell.parts.len(), fewest..=MAX_PARTS) {
            spell.parts.iter().for_each(|part| self.part(part, all));
            self.within(
                "the count times all its areas and summons",
                spell
                    .reach(spell.path.1)
                    .saturating_mul(spell.count.base.into()),
                0..=Spell::MAX_REACH,
            );
        }
    }

    fn part(&mut self, part: &SpellPart, all: &Roster) {
        match part.area {
            Area::One => {}
            Area::Squares(squares) => self.growth("area", squares, Spell::MAX_SQUARES),
            Area::Field(percent) => _ = self.within("the share of the field", percent, 1..=100),
        }
        self.growth("amount", part.amount, 30_000);
        self.within("cloud", part.cloud, 0..=150);
        match &part.work {
            SpellEffect::Buff(traits) => _ = self.traits(traits),
            SpellEffect::Boost(paths) => self.levels(*paths),
            SpellEffect::Polymorph(unit) => _ = self.known("unit", unit, &all.units),
            SpellEffect::Summon(summons) => self.summons(summons, part.amount, all),
            SpellEffect::Enchant(enchantment) => self.enchantment(enchantment, part.amount, all),
            _ => {}
        }
    }

    fn enchantment(&mut self, enchantment: &Enchantment, amount: Growth, all: &Roster) {
        match enchantment {
            Enchantment::Strikes(strikes) => {
                let (Rate::Percent(rate) | Rate::Squares(rate)) = strikes.rate;
                self.within("rate", rate, 1..=100);
            }
            Enchantment::Grants(granted) => _ = self.traits(&granted.traits),
            Enchantment::Boost(boost) => self.levels(boost.paths),
            Enchantment::Arrivals(arrivals) => {
                self.within("per_deaths", arrivals.per_deaths.unwrap_or(1), 1..=u8::MAX);
                self.summons(&arrivals.of, amount, all);
            }
            Enchantment::BloodScent(_, summons) => self.summons(summons, amount, all),
            _ => {}
        }
    }

    fn summons(&mut self, summons: &Summons, amount: Growth, all: &Roster) {
        self.growth("the number summoned", amount, Spell::MAX_SUMMONED);
        match &summons.who {
            Creature::Unit(name) => _ = self.known("unit", name, &all.units),
            Creature::Any(role) => self.role(*role, all),
        }
    }

    fn role(&mut self, role: Role, all: &Roster) {
        if all.roles.get(&role).is_none_or(Vec::is_empty) {
            self.warn(format!("no unit has the role {role:?}, so none will come"));
        }
    }

    fn item(&mut self, item: &Item, all: &Roster) {
        self.traits(&item.traits);
        self.levels(item.boost);
        self.gems(item.gems);
        self.within("the number of retinues", item.retinue.len(), 0..=MAX_PARTS);
        if let Some(name) = &item.weapon {
            self.known("weapon", name, &all.weapons);
        }
        if let Some(name) = &item.armour {
            self.known("armour", name, &all.armour);
        }
        for name in [&item.spell, &item.opening_spell, &item.round_spell]
            .into_iter()
            .flatten()
        {
            self.known("spell", name, &all.spells);
        }
        for retinue in &item.retinue {
            self.known("unit", &retinue.unit, &all.units);
        }
        if let Some((other, traits)) = &item.pair {
            self.known("item", other, &all.items);
            self.traits(traits);
        }
    }

    fn blessing(&mut self, blessing: &Blessing) {
        self.within("cost", blessing.cost.1, 0..=MAX_GOD_LEVEL);
        self.traits(&blessing.traits);
    }
}
