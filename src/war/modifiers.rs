//! Everything that bears on a side's pool but does not depend on how the army is faring.

use serde::{Deserialize, Serialize};

use super::class::{ElementResponse, WeatherPreference};
use super::fight::SideView;
use super::nearby::Theft;
use super::roll::RollModifiers;
use super::rules::Toggle;
use super::special::{Effect, Special, When};
use super::terms::terms;
use super::{Die, Matchup, Phenomenon, Term};

terms! {
    /// The family of rules that a line of a breakdown comes from.
    LineSource as "source" {
        Base "base" "Size and STR",
        Cap "cap" "Caps",
        Class "class" "Class",
        Matchup "matchup" "Matchup",
        Weather "weather" "Weather",
        Special "special" "Class and weather",
        Context "context" "Context",
        Doctrine "doctrine" "Doctrine",
        Pressure "pressure" "Phenomenon",
        Implied "implied" "Phenomenon",
        Phenomenon "phenomenon" "Phenomenon",
        Nearby "nearby" "Nearby armies",
        Gm "gm" "Campaign rules",
        Manual "manual" "The GM's hand",
    }
}

/// One line of a breakdown. A line of 0 dice tells of some other change, such as a larger die.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Line", deny_unknown_fields)]
pub struct PoolLine {
    pub source: LineSource,
    pub label: String,
    pub dice: i32,
}

impl PoolLine {
    pub fn new(source: LineSource, label: impl Into<String>, dice: i32) -> Self {
        Self {
            source,
            label: label.into(),
            dice,
        }
    }
}

impl std::fmt::Display for PoolLine {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.dice {
            0 => f.write_str(&self.label),
            dice => write!(f, "{} {dice:+}", self.label),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Modifiers {
    pub lines: Vec<PoolLine>,
    /// The primary die.
    pub die: Die,
    pub size_gain: u32,
    /// STR lost for the round, of which `lasting_str_loss` stays lost.
    pub str_loss: u32,
    pub lasting_str_loss: u32,
    pub thefts: Vec<Theft>,
    pub prepares_siege: bool,
    pub roll_modifiers: RollModifiers,
    pub toggles: Vec<Toggle>,
}

impl Modifiers {
    pub fn of(view: SideView) -> Self {
        let own = view.own();
        let mut all = Self {
            die: own.class.die,
            ..Self::default()
        };
        all.add_matchups(view);
        all.add_weather(view);
        // A class sets its die before any doctrine steps it up, and `specials` keeps that order.
        for special in specials(view) {
            all.add_special(special, view.fight.conditions.intensity);
        }
        for special in specials(view.enemy()) {
            if let Effect::EnemyDice(dice) = special.effect {
                all.add(special.source, &special.label, dice.into());
            }
        }
        all.add_ammunition(view);
        all.add_phenomenon(view);
        for neighbour in &own.neighbours {
            neighbour.act(view, &mut all);
        }
        all.lines.extend(
            own.gm_modifiers
                .lines
                .iter()
                .chain(&own.gm_modifiers.boosts)
                .cloned(),
        );
        all.add_orders(view);
        all
    }

    fn add(&mut self, source: LineSource, label: &str, dice: i32) {
        if dice != 0 {
            self.lines.push(PoolLine::new(source, label, dice));
        }
    }

    fn add_matchups(&mut self, view: SideView) {
        let enemy = view.enemy().own();
        for &matchup in Matchup::ALL {
            if view.own().class.has_matchup(matchup, &enemy.class) {
                let label = match matchup {
                    Matchup::Deadly => format!("Deadly foe: {}", enemy.class_name),
                    _ => format!("{matchup} to {}", enemy.class_name),
                };
                self.add(LineSource::Matchup, &label, matchup.dice());
            }
        }
        for doctrine in view.deadly_doctrines() {
            self.add(
                LineSource::Matchup,
                &format!("Deadly doctrine: {doctrine}"),
                Matchup::Deadly.dice(),
            );
        }
    }

    fn add_weather(&mut self, view: SideView) {
        let (class, conditions) = (&view.own().class, view.fight.conditions);
        if conditions.suits(&class.preferred, &[]) {
            self.add(
                LineSource::Weather,
                "Preferred weather",
                conditions.intensity,
            );
        }
        if conditions.suits(&class.undesired, &[]) {
            self.add(
                LineSource::Weather,
                "Undesired weather",
                -conditions.intensity,
            );
        }
    }

    fn add_special(&mut self, special: &Special, intensity: i32) {
        let Special {
            source,
            label,
            effect,
            ..
        } = special;
        let change = match *effect {
            Effect::Dice(dice) => return self.add(*source, label, dice.into()),
            Effect::DicePerIntensity(dice) => {
                return self.add(*source, label, i32::from(dice) * intensity);
            }
            Effect::EnemyDice(_) => return,
            Effect::Str(loss) => {
                self.str_loss += u32::from(loss);
                format!("-{loss} STR")
            }
            Effect::LastingStr(loss) => {
                self.str_loss += u32::from(loss);
                self.lasting_str_loss += u32::from(loss);
                format!("-{loss} STR for good")
            }
            Effect::Die(die) => {
                self.die = die;
                format!("{die}s")
            }
            Effect::StepUp => {
                self.die = self.die.stepped_up();
                format!("up to {}s", self.die)
            }
        };
        self.lines
            .push(PoolLine::new(*source, format!("{label}: {change}"), 0));
    }

    fn add_ammunition(&mut self, view: SideView) {
        let enemy = &view.enemy().own().class;
        for element in view
            .own()
            .army
            .doctrines
            .iter()
            .filter_map(|training| training.element)
        {
            let wasted = enemy
                .marks(element)
                .iter()
                .any(|mark| matches!(mark, ElementResponse::Immune | ElementResponse::Resistant));
            let dice = -enemy.element_score(element) - i32::from(wasted);
            self.add(LineSource::Doctrine, &format!("{element} ammunition"), dice);
        }
    }

    fn add_phenomenon(&mut self, view: SideView) {
        let (class, conditions) = (&view.own().class, view.fight.conditions);
        let Some(phenomenon) = conditions.phenomenon else {
            return;
        };
        if phenomenon.rules().pressure {
            self.add(
                LineSource::Pressure,
                &format!("{phenomenon} weighs on all"),
                -conditions.intensity,
            );
        }
        // Here the hour is ignored, and a liking for any weather does not count.
        let implied = |preferences: &[WeatherPreference]| {
            preferences
                .iter()
                .filter_map(|preference| preference.0)
                .find(|tag| conditions.implied().contains(tag))
        };
        if let Some(tag) = implied(&class.preferred) {
            self.add(
                LineSource::Implied,
                &format!("Feels like preferred weather: {tag}"),
                conditions.intensity,
            );
        }
        if let Some(tag) = implied(&class.undesired) {
            self.add(
                LineSource::Implied,
                &format!("Feels like undesired weather: {tag}"),
                -conditions.intensity,
            );
        }
        if phenomenon == Phenomenon::ElementalDisturbance {
            let dice =
                conditions.subtype.multiplier() * class.element_score(conditions.subtype.element());
            self.add(
                LineSource::Phenomenon,
                &format!("{} in the air", conditions.subtype),
                dice,
            );
        }
    }

    fn add_orders(&mut self, view: SideView) {
        let own = view.own();
        self.toggles = view
            .active_doctrines()
            .filter_map(|doctrine| doctrine.rules().toggle)
            .collect();
        if let Some(die) = own.orders.die {
            self.die = die;
            self.lines.push(PoolLine::new(
                LineSource::Manual,
                format!("Die set to {die}"),
                0,
            ));
        }
        let net = i32::from(own.orders.advantage) - i32::from(own.orders.disadvantage);
        self.roll_modifiers.advantage = net + own.gm_modifiers.advantage;
        match net {
            0 => {}
            1.. => self.lines.push(PoolLine::new(
                LineSource::Manual,
                format!("Advantage {net}"),
                0,
            )),
            _ => self.lines.push(PoolLine::new(
                LineSource::Manual,
                format!("Disadvantage {}", -net),
                0,
            )),
        }
    }
}

/// The specials of a side's class, its doctrines and the phenomenon, whose conditions hold.
fn specials(view: SideView<'_>) -> impl Iterator<Item = &Special> {
    let of_doctrines = view
        .active_doctrines()
        .flat_map(|doctrine| &doctrine.rules().specials);
    let of_phenomenon = view
        .fight
        .conditions
        .phenomenon
        .into_iter()
        .flat_map(|phenomenon| &phenomenon.rules().specials);
    let all = view
        .own()
        .class
        .specials
        .iter()
        .chain(of_doctrines)
        .chain(of_phenomenon);
    all.filter(move |special| When::all_hold(&special.when, view))
}
