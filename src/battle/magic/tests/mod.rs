//! Magic's rules, tested on small battles that the real systems fight.

mod blame;
mod casting;
mod chances;
mod choice;
mod communion;
mod content;
mod cost;
mod enchantments;
mod generate;
mod items;
mod known_spells;
mod landing;
mod random_paths;
mod refusals;
mod workings;

use std::sync::{Arc, LazyLock};

use super::*;
use crate::battle::sim::Simulation;
use crate::battle::{Entry, Event, Fight, Level, Profile, Roster, Setup, UnitId};
use crate::files::{Document, Source};

static ROSTER: LazyLock<Roster> = LazyLock::new(|| Roster::built_in().unwrap());

/// The first commander of the attacker.
const MAGE: UnitId = UnitId(0);

/// Units that stay where they are put, hurt nobody and never run.
const UNITS: &str = r#"
    "Mage": (hp: 100, morale: 30, leadership: 999, undead_leadership: 999, traits: [Immobile, NoArms, Amphibian]),
    "Post": (hp: 100, morale: 30, leadership: 999, undead_leadership: 999, traits: [Immobile, NoArms, Amphibian]),
    "Idol": (hp: 100, morale: 30, traits: [Immobile, NoArms, Sacred]),
    "Bones": (hp: 100, morale: 30, traits: [Immobile, NoArms, Undead]),
    "Rock": (hp: 9999, morale: 30, traits: [Immobile, NoArms, AfflictionResistance(999)]),
"#;

/// A level in the making. Each field is the RON that goes in its place.
#[derive(Clone, Default)]
struct Drill {
    level: String,
    attacker: String,
    defender: String,
    commanders: Vec<String>,
    enemies: Vec<String>,
}

impl Drill {
    /// A mage at (30, 20) with these fields, and an idle enemy commander far away.
    fn mage(fields: &str) -> Self {
        let drill = Self::default().commander(&format!(r#"unit: "Mage", at: (30, 20), {fields}"#));
        drill.enemy(r#"unit: "Post", at: (0, 0)"#)
    }

    fn commander(mut self, fields: &str) -> Self {
        self.commanders.push(format!("({fields})"));
        self
    }

    fn enemy(mut self, fields: &str) -> Self {
        self.enemies.push(format!("({fields})"));
        self
    }

    /// A squad whose front is 14 squares from the mage.
    fn targets(self, unit: &str, count: u32) -> Self {
        self.enemy(&format!(
            r#"unit: "Post", at: (0, 39), squads: [(unit: "{unit}", count: {count}, at: (35, 20))]"#
        ))
    }

    /// Defines the spell "Test", which needs Astral 1 and no research.
    fn spell(self, fields: &str) -> Self {
        self.with(&format!(
            r#"spells: {{"Test": (school: (Divine, 0), {fields})}}"#
        ))
    }

    fn with(mut self, fields: &str) -> Self {
        self.level += &format!("{fields},");
        self
    }

    fn army(mut self, fields: &str) -> Self {
        self.attacker += &format!("{fields},");
        self
    }

    fn researched(self) -> Self {
        self.army("research: {Conjuration: 9, Alteration: 9, Evocation: 9, Construction: 9, Enchantment: 9, Thaumaturgy: 9, Blood: 9}")
    }

    fn level(&self) -> Level {
        let Self {
            level,
            attacker,
            defender,
            ..
        } = self;
        let weather = if level.contains("weather:") {
            ""
        } else {
            "weather: Clear,"
        };
        let (commanders, enemies) = (self.commanders.join(","), self.enemies.join(","));
        let text = format!(
            "Battle(version: 1, {weather} {level} units: {{{UNITS}}},
                attacker: ({attacker} commanders: [{commanders}]), defender: ({defender} commanders: [{enemies}]))"
        );
        Level::parse(&Source::new("drill", text)).unwrap()
    }

    fn setup(&self) -> Arc<Setup> {
        Arc::new(Setup::new(&self.level(), &ROSTER).unwrap())
    }

    fn run(&self, rounds: u32) -> Run {
        Run::new(&self.setup(), 1, rounds)
    }
}

struct Run {
    setup: Arc<Setup>,
    simulation: Simulation,
    log: Vec<Entry>,
}

impl Run {
    fn new(setup: &Arc<Setup>, seed: u64, rounds: u32) -> Self {
        let mut run = Self {
            setup: setup.clone(),
            simulation: Simulation::new(setup, seed, true),
            log: Vec::new(),
        };
        run.play(rounds);
        run
    }

    fn play(&mut self, rounds: u32) {
        _ = (0..rounds).all(|_| self.simulation.play_round());
        self.log.extend(self.simulation.take_entries());
    }

    fn with<T>(&mut self, action: impl FnOnce(&mut Fight) -> T) -> T {
        let result = self.simulation.with(action);
        self.log.extend(self.simulation.take_entries());
        result
    }

    fn profile(&mut self, unit: UnitId) -> Arc<Profile> {
        self.with(|fight| fight.profile(unit).clone())
    }

    /// The units of this type that are on the field.
    fn all(&mut self, name: &str) -> Vec<UnitId> {
        self.with(|fight| {
            fight
                .unit_ids()
                .filter(|&unit| fight.on_field(unit) && fight.unit_type(unit).name == name)
                .collect()
        })
    }

    fn kill(&mut self, unit: UnitId) {
        self.with(|fight| fight.kill(unit, None, crate::battle::HarmSource::TurnLimit));
    }

    fn events(&self) -> impl Iterator<Item = &Event> {
        self.log.iter().map(|entry| &entry.event)
    }

    fn magic(&self) -> impl Iterator<Item = (u32, &MagicEvent)> {
        self.log.iter().filter_map(|entry| match &entry.event {
            Event::Magic(event) => Some((entry.tick, &**event)),
            _ => None,
        })
    }

    /// Each spell that a unit cast, with its cost.
    fn casts(&self, unit: UnitId) -> Vec<(&str, Option<CastCost>)> {
        let cast = |(_, event): (u32, &MagicEvent)| match *event {
            MagicEvent::Cast {
                caster,
                spell,
                cost,
                ..
            } if caster == unit => Some((self.setup.magic.spell_name(spell), cost)),
            _ => None,
        };
        self.magic().filter_map(cast).collect()
    }

    fn costs(&self, unit: UnitId, name: &str) -> Vec<CastCost> {
        self.casts(unit)
            .into_iter()
            .filter(|cast| cast.0 == name)
            .filter_map(|cast| cast.1)
            .collect()
    }

    fn refusals(&self) -> Vec<Refusal> {
        let refusal = |(_, event): (u32, &MagicEvent)| match *event {
            MagicEvent::NotCast {
                why,
                scripted: true,
                ..
            } => Some(why),
            _ => None,
        };
        self.magic().filter_map(refusal).collect()
    }

    /// Whether each of the logged percent rolls of one kind succeeded.
    fn chances(&self, wanted: impl Fn(MagicChance) -> bool) -> Vec<bool> {
        let outcome = |(_, event): (u32, &MagicEvent)| match *event {
            MagicEvent::Chance {
                on, chance, roll, ..
            } if wanted(on) => Some(roll <= chance),
            _ => None,
        };
        self.magic().filter_map(outcome).collect()
    }
}

/// Fails if `hits` of `trials` is more than 3.5 standard deviations from `chance`.
#[track_caller]
fn assert_rate(hits: usize, trials: usize, chance: f64) {
    let spread = (trials as f64 * chance * (1.0 - chance)).sqrt();
    assert!(trials >= 400, "{trials} trials prove little");
    assert!(
        (hits as f64 - trials as f64 * chance).abs() <= 3.5 * spread,
        "{hits} of {trials} is not {chance}"
    );
}
