//! Tries what an import counts as working: each weapon and spell must do something in a fight of its
//! own, and no mage may learn a spell that only follows another.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::Import;
use super::content::Content;
use super::convert::gaps;
use crate::battle::magic::{Growth, MagicEvent, Needs, Path, School, Spell};
use crate::battle::{
    Armour, Army, Commander, CommanderOrder, Condition, Edits, Event, Flag, Level, Order, Roster,
    Setup, Shapes, Simulation, Squad, Step, Terrain, Trait, Unit, UnitId, Weather,
};
use crate::text::counted;

const DID_NOTHING: &str = "its effect, which did nothing in a trial fight";

const ROUNDS: usize = 5;
const SEEDS: u64 = 4;
/// Between them, these are all that a weapon or a spell can be limited to.
const TARGETS: [&[Trait]; 3] = [
    &[Trait::Animal, Trait::MagicBeing, Trait::SaltVulnerable(5)],
    &[Trait::Undead, Trait::Inanimate],
    &[Trait::Demon],
];
/// The names of a trial's own units and armour. No imported key ends in `#`.
const ACTOR: &str = "Actor #";
const TARGET: &str = "Target #";
const MAIL: &str = "Mail #";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SelfCheck {
    /// How many were tried.
    pub weapons: usize,
    pub spells: usize,
    pub problems: Vec<String>,
}

impl fmt::Display for SelfCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (weapons, spells) = (
            counted(self.weapons, "weapon"),
            counted(self.spells, "spell"),
        );
        write!(f, "Trial fights of {weapons} and {spells}: ")?;
        match self.problems.len() {
            0 => write!(f, "each did something, and no mage can learn a follow-up."),
            count => write!(f, "{}.", counted(count, "problem")),
        }
    }
}

/// The keys of the spells that follow another.
pub(super) fn follow_ups(content: &Content, roster: &Roster) -> BTreeSet<String> {
    let spells = content.spells.iter();
    let ids = spells.flat_map(|(id, spell)| spell.value.follow_ups(id));
    let ids: BTreeSet<_> = ids.map(|(id, _)| id).collect();
    let follows = |spell: &Spell| spell.id.is_some_and(|id| ids.contains(&id.into()));
    let spells = roster.spells.iter().filter(|(_, spell)| follows(spell));
    spells.map(|(key, _)| key.clone()).collect()
}

impl Import {
    /// Runs the check, and counts whatever did nothing as not modelled from then on.
    pub fn check(&mut self) {
        let roster = &self.roster;
        let is_whole = |key: &&String| gaps::of_weapon(roster, key).next().is_none();
        let weapons: Vec<_> = roster.weapons.keys().filter(is_whole).cloned().collect();
        let spells = (roster.spells.iter()).filter(|(_, spell)| spell.unmodelled.is_empty());
        let spells: Vec<_> = spells.map(|(key, _)| key.clone()).collect();
        let idle = |keys: &[String], trial: fn(&Roster, &str) -> Trial| -> Vec<String> {
            let idle = keys
                .par_iter()
                .filter(|key| !trial(roster, key).has_effect());
            idle.cloned().collect()
        };
        let (idle_weapons, idle_spells) = (
            idle(&weapons, Trial::of_weapon),
            idle(&spells, Trial::of_spell),
        );
        let mut problems = Vec::new();
        for key in &self.follow_ups {
            // A mod may well let one of the real spells follow another, and that one has its price.
            let spell = &roster.spells[key];
            if spell.school.is_some() && spell.listed_fatigue() == 0 && spell.path.0 != Path::Holy {
                problems.push(format!(
                    "mages can learn the follow-up \"{key}\", and cast it for nothing"
                ));
            }
        }
        for key in idle_weapons {
            problems.push(format!("the weapon \"{key}\" did nothing"));
            let weapon = self.roster.weapons.entry(key).or_default();
            weapon.unmodelled.push(DID_NOTHING.to_owned());
        }
        for key in idle_spells {
            problems.push(format!("the spell \"{key}\" did nothing"));
            let spell = self.roster.spells.entry(key).or_default();
            spell.unmodelled.push(DID_NOTHING.to_owned());
        }
        gaps::spread(&mut self.roster);
        self.report.count(&self.roster);
        self.report.self_check = Some(SelfCheck {
            weapons: weapons.len(),
            spells: spells.len(),
            problems,
        });
    }
}

/// A fight in which nothing happens but what one unit's weapon or spell does. Nobody else is armed.
struct Trial {
    /// Only what the fight needs, since setting one up copies its roster.
    roster: Roster,
    level: Level,
}

impl Trial {
    /// `actor` stands `distance` squares from an enemy mage, with a few friends at its back.
    fn new(actor: Unit, script: Vec<Step>, distance: i32) -> Self {
        let commander = |unit: &str, x, script| Commander {
            unit: unit.to_owned(),
            at: Some((x, 20)),
            script,
            edits: wounded(),
            ..Commander::default()
        };
        let friends = Squad {
            unit: TARGET.to_owned(),
            count: 3,
            at: Some((39 - distance, 20)),
            order: Some(Order::GuardCommander),
            edits: wounded(),
            ..Squad::default()
        };
        let army = |commander| Army {
            commanders: vec![commander],
            ..Army::default()
        };
        let level = Level {
            weather: Some(Weather::Clear),
            attacker: army(Commander {
                squads: vec![friends],
                order: Some(CommanderOrder::Attack),
                ..commander(ACTOR, 40 - distance, script)
            }),
            defender: army(commander(TARGET, 39, vec![Step::Hold; ROUNDS])),
            ..Level::default()
        };
        let mail = Armour {
            protection: 1,
            iron: true,
            ..Armour::default()
        };
        let roster = Roster {
            units: [(ACTOR.to_owned(), actor)].into(),
            armour: [(MAIL.to_owned(), mail)].into(),
            ..Roster::default()
        };
        Self { roster, level }
    }

    fn of_weapon(all: &Roster, key: &str) -> Self {
        let weapon = &all.weapons[key];
        let actor = Unit {
            weapons: vec![key.to_owned()],
            strength: 20,
            attack: 99,
            precision: 199,
            ..dummy(&[])
        };
        let range = weapon
            .range
            .map_or(1, |range| range.squares(actor.strength));
        let mut trial = Self::new(actor, vec![Step::HoldOrFire; ROUNDS], range.clamp(1, 2));
        trial.add_weapon(all, key);
        if weapon.flags.has(Flag::OnlyUnderWater) {
            trial.level.terrain = Terrain::Sea;
        }
        trial
    }

    fn of_spell(all: &Roster, key: &str) -> Self {
        let original = &all.spells[key];
        // It is the effect that is on trial, and not who may cast it or at what price.
        let mut spell = Spell {
            id: None,
            school: Some((School::Divine, 0)),
            nations: Vec::new(),
            god_paths: Vec::new(),
            gems: 0,
            fatigue: 0,
            time: None,
            precision: 100,
            ..original.clone()
        };
        // A follow-up has no range of its own.
        if original.school.is_none() && spell.is_personal() && spell.parts[0].is_hostile() {
            spell.range = Growth::fixed(5);
        }
        let level = (spell.second_path.map_or(0, |(_, level)| level)).max(spell.path.1);
        let actor = Unit {
            paths: Path::iter().map(|path| (path, level)).collect(),
            ..dummy(&[Trait::Spellsinger])
        };
        // By the second casting, everyone is a little tired.
        let script = vec![Step::Cast(key.to_owned()); ROUNDS];
        let mut trial = Self::new(actor, script, 1);
        let needs = |need| spell.needs.contains(&need);
        let mut summoned: BTreeSet<_> = gaps::units_of(&spell, &all.roles).collect();
        let is_aquatic = |key: &&String| all.units[*key].traits.contains(&Trait::Aquatic);
        if needs(Needs::Water) || !summoned.is_empty() && summoned.iter().all(is_aquatic) {
            trial.level.terrain = Terrain::Sea;
        } else if needs(Needs::Storm) {
            trial.level.weather = Some(Weather::Storm);
        }
        let roles = all.roles.iter();
        let roles = roles.filter(|(_, units)| units.iter().all(|unit| summoned.contains(unit)));
        trial.roster.roles = roles.map(|(&role, units)| (role, units.clone())).collect();
        while let Some(key) = summoned.pop_first() {
            trial
                .roster
                .units
                .insert(key.clone(), unarmed(&all.units[key]));
        }
        trial.roster.spells.insert(key.to_owned(), spell);
        trial
    }

    fn add_weapon(&mut self, all: &Roster, key: &str) {
        let weapon = &all.weapons[key];
        let is_new = self
            .roster
            .weapons
            .insert(key.to_owned(), weapon.clone())
            .is_none();
        for next in weapon
            .on_hit
            .iter()
            .chain(&weapon.on_damage)
            .filter(|_| is_new)
        {
            self.add_weapon(all, next);
        }
    }

    fn has_effect(mut self) -> bool {
        // On land they must be able to drown.
        let gills = (self.level.terrain.is_under_water()).then_some(Trait::WaterBreathing);
        if let Some(actor) = self.roster.units.get_mut(ACTOR) {
            actor.traits.extend(gills);
        }
        TARGETS.into_iter().any(|traits| {
            let mut target = Unit {
                paths: [(Path::Astral, 1)].into_iter().collect(),
                ..dummy(traits)
            };
            target.traits.extend(gills);
            self.roster.units.insert(TARGET.to_owned(), target);
            let setup = Setup::new(&self.level, &self.roster).map(Arc::new);
            setup.is_ok_and(|setup| (0..SEEDS).any(|seed| shows_an_effect(&setup, seed)))
        })
    }
}

/// It stands still, resists nothing and tires a little each round, so that relief has work to do.
fn dummy(traits: &[Trait]) -> Unit {
    const ALWAYS: [Trait; 5] = [
        Trait::Immobile,
        Trait::NoArms,
        Trait::Sacred,
        Trait::BearTattoo(1),
        Trait::Reinvigoration(-10),
    ];
    Unit {
        hp: 800,
        strength: 1,
        defence: 0,
        magic_resistance: 0,
        morale: 30,
        encumbrance: 1,
        leadership: 99,
        undead_leadership: 99,
        magic_leadership: 99,
        armour: vec![MAIL.to_owned()],
        traits: [&ALWAYS, traits].concat(),
        ..Unit::default()
    }
}

fn wounded() -> Edits {
    Edits {
        wounds: 100,
        ..Edits::default()
    }
}

/// A summoned unit need only arrive, so it names nothing else of the roster.
fn unarmed(unit: &Unit) -> Unit {
    Unit {
        id: None,
        weapons: Vec::new(),
        armour: Vec::new(),
        opening_spell: None,
        shapes: Shapes::default(),
        retinue: Vec::new(),
        ..unit.clone()
    }
}

fn shows_an_effect(setup: &Arc<Setup>, seed: u64) -> bool {
    let mut simulation = Simulation::new(setup, seed, true);
    // The armies' own arrival is no summons.
    simulation.take_entries();
    for _ in 0..ROUNDS {
        let goes_on = simulation.play_round();
        let entries = simulation.take_entries();
        let has_effect = entries.iter().any(|entry| is_an_effect(&entry.event));
        if has_effect || !goes_on {
            return has_effect;
        }
    }
    false
}

fn is_an_effect(event: &Event) -> bool {
    const THE_ACTOR: UnitId = UnitId(0);
    match event {
        Event::Fatigue {
            unit,
            change,
            source,
            ..
        } => *change < 0 || source.is_some() && *unit != THE_ACTOR,
        Event::Condition {
            condition, gained, ..
        } => *gained && ![Condition::Casting, Condition::Routing].contains(condition),
        Event::Magic(event) => matches!(
            **event,
            MagicEvent::Touch { .. }
                | MagicEvent::Boost { .. }
                | MagicEvent::Duel { .. }
                | MagicEvent::Enchant { .. }
        ),
        Event::Hurt(_)
        | Event::Heal { .. }
        | Event::Afflicted { .. }
        | Event::Frightened { .. }
        | Event::Boon(_)
        | Event::Changed { .. }
        | Event::Shape { .. }
        | Event::Turned { .. }
        | Event::Arrive(_)
        | Event::Death { .. } => true,
        _ => false,
    }
}
