//! A real battle, stopped before its first tick, on which one rule can be tried thousands of times.

use std::sync::Arc;

use crate::battle::*;
use crate::files::{Document, Home, LoadError, Source as File};

/// In a [`duel`], the attacker's commander and the defender's, on adjacent squares.
pub const A: UnitId = UnitId(0);
pub const B: UnitId = UnitId(1);

const TRIALS: usize = 4000;

const ROSTER: &str = r#"Roster(
    version: 1,
    weapons: {
        "Stick": (length: 1),
        "Dagger": (damage: 2, attack: 1, kinds: [Pierce]),
        "Sword": (damage: 6, attack: 1, defence: 1, length: 1, kinds: [Slash], flags: [Iron]),
        "Spear": (damage: 3, length: 3, kinds: [Pierce], resources: 1),
        "Bow": (damage: 6, strength: Third, range: Squares(35), ammo: 12, kinds: [Pierce]),
    },
    armour: {
        "Mail": (protection: 10, defence: -1, encumbrance: 1, resources: 5, iron: true),
        "Cap": (slot: Helmet, protection: 16, resources: 2),
        "Shield": (slot: Shield, protection: 16, parry: 4, encumbrance: 1, resources: 2),
    },
    units: {
        "Man": (weapons: ["Stick"]),
        "Archer": (weapons: ["Bow", "Dagger"]),
        "Post": (hp: 999, morale: 30, attack: 0, leadership: 999, undead_leadership: 999, traits: [Immobile, NoArms]),
        "Corpse": (morale: 50, traits: [Undead]),
        "Bug": (size: 1, hp: 2),
        "Horror": (traits: [Horror]),
    },
    roles: {Soulless: ["Corpse"], Bug: ["Bug"], SoulVessel: ["Bug"], LesserHorror: ["Horror"], GreaterHorror: ["Horror"]},
    nations: {"Realm": (troops: ["Man", "Archer"], commanders: ["Man"])},
)"#;

/// A level with these fields, on the tests' own roster.
pub fn try_setup(fields: &str) -> Result<Setup, LoadError> {
    let roster = Roster::parse(&File::new("roster", ROSTER)).unwrap();
    Setup::open(
        &File::new("level.ron", format!("Battle(version: 1, {fields})")),
        &roster,
        &Home::at("nowhere"),
    )
}

#[track_caller]
pub fn setup(fields: &str) -> Arc<Setup> {
    Arc::new(try_setup(fields).unwrap())
}

/// Two units, given by their fields, face to face.
#[track_caller]
pub fn duel(a: &str, b: &str) -> Lab {
    duel_with("", a, b)
}

/// A duel in which the attacker wields a weapon with these fields.
#[track_caller]
pub fn armed(weapon: &str, a: &str, b: &str) -> Lab {
    duel_with(
        &format!(r#"weapons: {{"Tool": ({weapon})}},"#),
        &format!(r#"weapons: ["Tool"], {a}"#),
        b,
    )
}

#[track_caller]
pub fn duel_with(fields: &str, a: &str, b: &str) -> Lab {
    let weather = if fields.contains("weather") {
        ""
    } else {
        "weather: Clear,"
    };
    Lab::new(&format!(
        r#"{fields} {weather} units: {{"A": ({a}), "B": ({b})}},
        attacker: (commanders: [(unit: "A", at: (39, 20))]), defender: (commanders: [(unit: "B", at: (39, 20))])"#
    ))
}

/// A mundane blow from `A` whose roll comes to exactly `amount`.
pub fn exactly(amount: i32) -> Blow {
    Blow {
        at_least: amount,
        ..blow(-999)
    }
}

/// A mundane blow from `A`.
pub fn blow(amount: i32) -> Blow {
    Blow::new(
        HarmSource::Ability(Ability::Trample),
        Some(A),
        Side::Attacker,
        amount,
    )
}

pub fn on(location: Location) -> Contact {
    Contact::at(location, None)
}

pub struct Lab(pub Simulation);

impl Lab {
    #[track_caller]
    pub fn new(fields: &str) -> Self {
        let mut simulation = Simulation::new(&setup(fields), 1, true);
        simulation.start_round();
        simulation.take_entries();
        Self(simulation)
    }

    pub fn with<T>(&mut self, action: impl FnOnce(&mut Fight) -> T) -> T {
        self.0.with(action)
    }

    pub fn profile(&mut self, unit: UnitId) -> Arc<Profile> {
        self.with(|fight| fight.profile(unit).clone())
    }

    /// The events of one action.
    pub fn events(&mut self, action: impl FnOnce(&mut Self)) -> Vec<Event> {
        self.0.take_entries();
        action(self);
        self.0
            .take_entries()
            .into_iter()
            .map(|entry| entry.event)
            .collect()
    }

    /// `A` strikes `B` once with its first weapon.
    pub fn strike(&mut self) {
        self.with(|fight| fight.strike(A, &fight.profile(A).weapons[0].clone(), B));
    }

    /// Brings a blow to `B`'s body, and returns what it dealt.
    pub fn hit(&mut self, blow: Blow) -> i32 {
        self.with(|fight| fight.hit(&blow, B, on(Location::Body)))
    }

    pub fn next_round(&mut self) {
        self.0.start_round();
    }

    /// The events of each of many tries of one action, all from the present state but with fresh dice.
    pub fn tries(&mut self, count: usize, action: impl Fn(&mut Self)) -> Vec<Vec<Event>> {
        let rewind = self.with(|fight| {
            let units: Vec<_> = fight
                .unit_ids()
                .map(|u| {
                    let body = (
                        fight.health(u),
                        fight.fatigue(u),
                        fight.conditions(u),
                        fight.afflictions(u),
                        fight.profile_id(u),
                    );
                    (
                        u,
                        body,
                        fight.position(u),
                        (fight.identity(u), fight.squad(u)),
                        fight.harassment(u),
                        fight.morale_loss(u),
                        fight.weapon_use(u),
                    )
                })
                .collect();
            let (grid, squads, clock) = (
                fight.grid.clone(),
                fight.squads.clone(),
                fight.clock.clone(),
            );
            let (morale, timers) = (fight.morale.clone(), fight.timers.clone());
            move |fight: &mut Fight| {
                let mut moved = false;
                for &(u, body, position, identity, harassment, morale_loss, arms) in &units {
                    let now = std::mem::replace(fight.position_mut(u), position);
                    moved |= (now.square, now.presence, now.footing)
                        != (position.square, position.presence, position.footing);
                    (
                        *fight.health_mut(u),
                        fight.fatigue_mut(u).0,
                        fight.conditions_mut(u).0,
                    ) = (body.0, body.1, body.2);
                    (
                        *fight.afflictions_mut(u),
                        *fight.profile_id_mut(u),
                        (*fight.identity_mut(u), *fight.squad_mut(u)),
                    ) = (body.3, body.4, identity);
                    (
                        *fight.harassment_mut(u),
                        *fight.morale_loss_mut(u),
                        *fight.weapon_use_mut(u),
                    ) = (harassment, morale_loss, arms);
                }
                if moved {
                    *fight.grid = grid.clone();
                }
                (*fight.squads, *fight.clock) = (squads.clone(), clock.clone());
                (*fight.morale, *fight.timers) = (morale.clone(), timers.clone());
            }
        });
        (0..count)
            .map(|_| {
                self.events(|lab| {
                    action(lab);
                    lab.with(&rewind);
                })
            })
            .collect()
    }

    pub fn trials(&mut self, action: impl Fn(&mut Self)) -> Vec<Vec<Event>> {
        self.tries(TRIALS, action)
    }

    /// Asserts that an action leads to an event in `percent` of its trials.
    #[track_caller]
    pub fn assert_chance(
        &mut self,
        percent: f64,
        action: impl Fn(&mut Self),
        happened: impl Fn(&Event) -> bool,
    ) {
        let certain = percent <= 0.0 || percent >= 100.0;
        let trials = self.tries(if certain { 100 } else { TRIALS }, action);
        assert_share(
            percent,
            trials.iter().map(|events| events.iter().any(&happened)),
        );
    }
}

/// Asserts a share to within three and a half standard errors, which leaves none for a certainty.
#[track_caller]
pub fn assert_share(percent: f64, outcomes: impl IntoIterator<Item = bool>) {
    let (count, hits) = outcomes.into_iter().fold((0.0, 0.0), |(count, hits), hit| {
        (count + 1.0, hits + f64::from(u8::from(hit)))
    });
    let (expected, found) = (percent / 100.0, hits / count);
    let tolerance = 3.5 * (expected * (1.0 - expected) / count).sqrt();
    assert!(
        (found - expected).abs() <= tolerance,
        "{:.2}% of {count}, not {percent}%",
        100.0 * found
    );
}

pub fn strikes(events: &[Event]) -> impl Iterator<Item = &Strike> {
    events.iter().filter_map(|event| {
        if let Event::Strike(strike) = event {
            Some(&**strike)
        } else {
            None
        }
    })
}

pub fn wounds(events: &[Event]) -> impl Iterator<Item = &Wound> {
    events.iter().filter_map(|event| {
        if let Event::Wound(wound) = event {
            Some(&**wound)
        } else {
            None
        }
    })
}

pub fn hurts(unit: UnitId) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Hurt(hurt) if hurt.unit == unit)
}

pub fn dies(who: UnitId) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Death { unit, .. } if *unit == who)
}

pub fn gains(wanted: Condition) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Condition { condition, gained: true, .. } if *condition == wanted)
}

pub fn loses(wanted: Condition) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Condition { condition, gained: false, .. } if *condition == wanted)
}

pub fn passes(kind: ContestKind) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Contest(test) if test.kind == kind && test.passed)
}

/// Every entry of a whole battle.
pub fn entries(playback: &Playback) -> Vec<Entry> {
    let mut entries = Vec::new();
    playback.visit(0..Tick::MAX, |entry| entries.push(entry.clone()));
    entries
}
