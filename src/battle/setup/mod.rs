//! From a level and a roster to a battle that is ready to fight, or to the reasons why it is not.

mod catalogue;
mod content;
mod deploy;
mod edits;
mod muster;
mod plan;
mod problem;
mod scenery;

use std::collections::BTreeSet;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use catalogue::{Catalogue, Id};
pub use content::check_traits;
pub use deploy::Deployment;
pub use plan::{Origin, SquadPlan};
pub use problem::{Checker, Party, Place, Problem, entry_checker, locate};

use super::{
    Armour, Commander, Cost, DamageKind, Flag, Level, Profile, Roster, Side, Unit, Weapon, magic,
};
use crate::files::{Document, Home, LoadError, Source};
use crate::text::joined;

/// A checked level with its names resolved. Every run of a battle shares one.
#[derive(Clone, Debug)]
pub struct Setup {
    pub level: Level,
    /// With the level's own content.
    pub roster: Roster,
    /// The roster's types, then those that the level edits or equips.
    pub units: Catalogue<Unit>,
    pub weapons: Catalogue<Weapon>,
    pub armour: Catalogue<Armour>,
    pub fist: Id<Weapon>,
    /// For an assassination, which is deployed anew in each run, the smallest field with every guard.
    pub deployment: Deployment,
    pub magic: magic::BattleSpells,
    /// What is odd about the level, though it can be fought.
    pub warnings: Vec<Problem>,
}

impl Setup {
    /// Reads a level, and blames the line of the first thing that is wrong with it.
    pub fn open(source: &Source, roster: &Roster, home: &Home) -> Result<Self, LoadError> {
        let level = Level::parse(source)?;
        let roster = roster
            .for_level(&level, home)
            .map_err(|error| source.error_near(&["roster"], error))?;
        Self::new(&level, &roster).map_err(|problem| locate(&problem, source, Some(&level)))
    }

    pub fn new(level: &Level, roster: &Roster) -> Result<Self, Problem> {
        let (setup, problems) = Self::draft(level, roster);
        problems
            .into_iter()
            .find(|problem| problem.severe)
            .map_or(Ok(setup), Err)
    }

    /// As much of the battle as can be set up, and all that is wrong with it.
    pub fn draft(level: &Level, roster: &Roster) -> (Self, Vec<Problem>) {
        let mut merged = roster.with_level(level);
        let mut problems = Roster::of_level(level).problems_within(&merged);
        let sound = !problems.iter().any(|problem| problem.severe);
        if !sound {
            // Impossible numbers must not reach the formulas.
            merged = roster.clone();
        }
        if let Some((_, unit)) = &level.haunting {
            let (place, problems) = (Place::Level("haunting"), &mut problems);
            Checker::new(place, problems).known("unit", unit, &merged.units);
        }
        if merged.is_outdated_import() {
            let (place, problems) = (Place::Level("roster"), &mut problems);
            Checker::new(place, problems).warn(Roster::OUTDATED_IMPORT);
        }
        let mut weapons = Catalogue::new(&merged.weapons, |weapon| &mut weapon.name);
        let mut setup = Self {
            level: checked_surroundings(level, &mut problems),
            units: Catalogue::new(&merged.units, |unit| &mut unit.name),
            fist: weapons.push(fist()),
            weapons,
            armour: Catalogue::new(&merged.armour, |piece| &mut piece.name),
            deployment: Deployment::default(),
            magic: magic::BattleSpells::default(),
            warnings: Vec::new(),
            roster: merged,
        };
        if sound {
            let squads = setup.muster(&mut problems);
            setup.magic = magic::prepare(&setup.level, &setup.roster, &mut problems);
            setup.deployment = Deployment::new(&setup, squads, 1, &mut problems);
            magic::check_scripts(&setup, &mut problems);
        }
        setup.warnings = problems
            .iter()
            .filter(|problem| !problem.severe)
            .cloned()
            .collect();
        (setup, problems)
    }

    /// The shape in which a type of unit takes this field. `nth` picks among several first shapes.
    pub fn shape_on_field(&self, mut kind: Id<Unit>, nth: usize) -> Id<Unit> {
        /// A first shape may have one of its own, and they may name each other.
        const MAX_STEPS: usize = 4;
        for _ in 0..MAX_STEPS {
            let first = &self.units[kind].shapes.first;
            let shape = nth.checked_rem(first.len()).map(|nth| &first[nth]);
            kind = shape.and_then(|name| self.units.id(name)).unwrap_or(kind);
        }
        let shapes = &self.units[kind].shapes;
        let for_element = match self.level.terrain.is_under_water() {
            true => &shapes.in_water,
            false => &shapes.on_land,
        };
        (for_element.as_ref().and_then(|name| self.units.id(name))).unwrap_or(kind)
    }

    pub fn army_name(&self, side: Side) -> String {
        match side {
            Side::Wild => "The wild".into(),
            _ if self.level.army(side).name.is_empty() => format!("The {}", side.key()),
            _ => self.level.army(side).name.clone(),
        }
    }

    /// The same after other words, where "the attacker" has no capital.
    pub fn army_name_in_sentence(&self, side: Side) -> String {
        let name = self.army_name(side);
        match side == Side::Wild || self.level.army(side).name.is_empty() {
            true => name.to_lowercase(),
            false => name,
        }
    }

    /// A line for each weapon that follows this one, in the hands of a unit of this strength.
    pub fn follow_ups_in_words(&self, weapon: &Weapon, strength: i32) -> Vec<String> {
        let links = [
            ("On a hit", &weapon.on_hit),
            ("On damage", &weapon.on_damage),
        ];
        let line = |(when, key): (&str, &Option<String>)| {
            let next = self.weapons.get(key.as_ref()?)?;
            let harm = next.harm_in_words(next.damage_with(strength));
            let rules = joined(std::iter::once(harm).chain(next.rules_in_words()), ", ");
            Some(format!("{when}: {} ({rules})", next.name))
        };
        links.into_iter().filter_map(line).collect()
    }

    /// The commander that a party is, or that leads it.
    pub fn commander(&self, party: Party) -> Option<&Commander> {
        self.level.army(party.side).commanders.get(party.commander?)
    }

    /// A commander, or the first member of a squad, as it will take the field.
    pub fn card(&self, party: Party) -> Option<Profile> {
        let squad = self
            .deployment
            .squads
            .iter()
            .find(|squad| squad.party == party)?;
        Some(Profile::new(self, squad.members.first()?.0.clone()))
    }

    /// What a side's commanders and troops cost. Province defence is free.
    pub fn cost(&self, side: Side) -> Cost {
        let army = self.level.army(side);
        let commanders = army
            .commanders
            .iter()
            .map(|commander| (commander.unit.as_str(), 1));
        let mut total = Cost::default();
        for (name, count) in commanders.chain(army.all_squads().flat_map(|squad| squad.members())) {
            let cost = self
                .units
                .get(name)
                .map(|unit| self.roster.cost(unit))
                .unwrap_or_default();
            total.gold = total.gold.saturating_add(cost.gold * i64::from(count));
            total.resources = total
                .resources
                .saturating_add(cost.resources * i64::from(count));
        }
        total
    }

    /// Each unit and weapon in the battle that has rules which an import could not carry over, with
    /// each such rule.
    pub fn unmodelled(&self) -> Vec<(String, String)> {
        let mut found: BTreeSet<_> = magic::unmodelled(self).collect();
        for (loadout, _) in self
            .deployment
            .squads
            .iter()
            .flat_map(|squad| &squad.members)
        {
            let rules = self.unmodelled_of(&self.units[loadout.kind]);
            found.extend(rules.map(|(name, rule)| (name.clone(), rule.clone())));
        }
        if self.roster.is_outdated_import() {
            found.insert(("The roster".into(), Roster::OUTDATED_IMPORT.into()));
        }
        let is_imported_militia = |squad: &SquadPlan| {
            let mut members = squad.members.iter();
            squad.origin == Origin::Militia
                && members.any(|(it, _)| self.units[it.kind].id.is_some())
        };
        if self.deployment.squads.iter().any(is_imported_militia) {
            found.insert((
                "Province defence".into(),
                "its true numbers and mix of troops".into(),
            ));
        }
        found.into_iter().collect()
    }

    /// The same for one unit and its weapons.
    fn unmodelled_of<'a>(
        &'a self,
        unit: &'a Unit,
    ) -> impl Iterator<Item = (&'a String, &'a String)> {
        let next = |weapon: &&Weapon| self.weapons.get(weapon.follow_up()?);
        let weapons = unit.weapons.iter().flat_map(move |name| {
            std::iter::successors(self.weapons.get(name), next).take(Weapon::MAX_CHAIN)
        });
        std::iter::once((&unit.name, &unit.unmodelled))
            .chain(weapons.map(|weapon| (&weapon.name, &weapon.unmodelled)))
            .flat_map(|(name, rules)| rules.iter().map(move |rule| (name, rule)))
    }

    /// Those rules as a unit's card lists them.
    pub fn unmodelled_on_card(&self, unit: &Unit) -> Vec<String> {
        let word = |(name, rule): (&String, &String)| match *name == unit.name {
            true => rule.clone(),
            false => format!("{rule} ({name})"),
        };
        let mut rules: Vec<_> = self.unmodelled_of(unit).map(word).collect();
        rules.dedup();
        rules
    }
}

fn fist() -> Weapon {
    Weapon {
        name: "Fist".into(),
        damage: -2,
        attack: -1,
        length: -1,
        kinds: [DamageKind::Blunt].into(),
        flags: [Flag::Intrinsic].into(),
        ..Weapon::default()
    }
}

/// The level with its scales, candles and scenery checked, and cleared where they are impossible.
fn checked_surroundings(level: &Level, problems: &mut Vec<Problem>) -> Level {
    let mut level = level.clone();
    scenery::retain_sound(&mut level.scenery, problems);
    let mut check = Checker::new(Place::Level("scales"), problems);
    if !level
        .scales
        .named()
        .into_iter()
        .all(|(name, steps)| check.within(name, steps, -3..=3))
    {
        level.scales = Default::default();
    }
    for side in Side::ARMIES {
        check.place = Place::Party(Party::army(side));
        let army = level.army_mut(side);
        if !check.within("candles", army.candles, 0..=10) {
            army.candles = 0;
        }
        if !check.within("province_defence", army.province_defence, 0..=100) {
            army.province_defence = 0;
        }
    }
    if level.attacker.candles > 0 && level.defender.candles > 0 {
        check.refuse(
            "a province holds the candles of one god only, and the attacker has some already",
        );
    }
    if !level.terrain.has_sky()
        && level
            .weather
            .is_some_and(|weather| weather != Default::default())
    {
        check.place = Place::Level("weather");
        check.warn("there is no weather in caves or under water, so it will be clear");
    }
    level
}

/// For a job. Only the level and the roster are sent, as the rest follows from them.
impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.level, &self.roster).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Setup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (level, roster) = Deserialize::deserialize(deserializer)?;
        Ok(Self::draft(&level, &roster).0)
    }
}
