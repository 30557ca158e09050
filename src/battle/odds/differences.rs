//! What differs between two versions of a battle: in their levels, and in their results.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Odds, Run, RunLosses, commander_label};
use crate::battle::{Army, Fate, Level, Setup, Side, Squad};
use crate::text::{counted, joined};

/// Luck gives a change of this many standard errors once in 1,000. It is strict because many figures
/// are tested at once.
const Z_CLEAR: f64 = 3.29;
/// With fewer runs, the standard error is itself too uncertain to judge by.
const MIN_JUDGED_RUNS: usize = 30;
const MAX_KILL_CHANGES: usize = 3;
/// In units a run.
const MIN_KILL_CHANGE: f64 = 0.5;
const MAX_VALUE_LETTERS: usize = 160;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Differences {
    pub level: Vec<LevelChange>,
    /// Each figure whose mean is not the same.
    pub results: Vec<ResultChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelChange {
    pub what: String,
    pub this: String,
    pub other: String,
}

/// A figure's mean in each version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResultChange {
    pub what: String,
    pub this: f64,
    pub other: f64,
    /// Whether it is more than noise. `None` where that was not tested.
    pub significant: Option<bool>,
}

impl Differences {
    /// Both must start from the same seed.
    pub fn between(this: &Odds, other: &Odds) -> Self {
        Self {
            level: level_changes(&this.setup, &other.setup),
            results: result_changes(this, other),
        }
    }
}

impl fmt::Display for LevelChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { what, this, other } = self;
        write!(f, "{what}: {this} here, {other} in the other")
    }
}

impl ResultChange {
    pub fn judgement(&self) -> &'static str {
        match self.significant {
            Some(true) => "more than noise",
            Some(false) => "could be noise",
            None => "not tested",
        }
    }
}

impl fmt::Display for ResultChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (what, this, other) = (&self.what, self.this, self.other);
        let judgement = self.judgement();
        write!(
            f,
            "{what}: {this:.1} here, {other:.1} in the other ({judgement})"
        )
    }
}

fn result_changes(this: &Odds, other: &Odds) -> Vec<ResultChange> {
    let paired = |what: String, ours: &dyn Fn(&Run) -> f64, theirs: &dyn Fn(&Run) -> f64| {
        let pairs = this.runs.iter().zip(&other.runs);
        paired_change(what, pairs.map(|(one, two)| (ours(one), theirs(two))))
    };
    let rounds = |run: &Run| f64::from(run.rounds);
    let mut changes = vec![paired("Rounds".to_owned(), &rounds, &rounds)];
    for side in Side::ARMIES {
        let army = this.setup.army_name(side);
        for (name, figure) in RunLosses::FIGURES {
            let figure = |run: &Run| figure(run.losses(side)) as f64;
            let what = format!("{army}, {}", name.to_lowercase());
            changes.push(paired(what, &figure, &figure));
        }
        let [ours, theirs] = [this, other].map(|odds| &odds.commanders[side as usize]);
        for pair in pair_up(ours, theirs, |one, two| one == two) {
            if let (Some(one), Some(two)) = pair {
                let lives = |place: usize| {
                    move |run: &Run| match run.losses(side).commanders.get(place) {
                        Some(Fate::Dead) => 0.0,
                        _ => 100.0,
                    }
                };
                let who = commander_label(ours, one);
                let what = format!("{army}, % of runs that {who} survives");
                let change = paired(what, &lives(one), &lives(two));
                // An army has many commanders, and most of them fare much the same.
                changes.extend((change.significant == Some(true)).then_some(change));
            }
        }
        changes.extend(kill_changes(this, other, side));
    }
    changes.retain(|change| change.this != change.other);
    changes
}

/// A paired test of the mean difference, by the normal approximation.
pub(super) fn paired_change(what: String, pairs: impl Iterator<Item = (f64, f64)>) -> ResultChange {
    let (mut count, mut this, mut other, mut squares) = (0, 0.0, 0.0, 0.0);
    for (ours, theirs) in pairs {
        count += 1;
        this += ours;
        other += theirs;
        squares += (ours - theirs) * (ours - theirs);
    }
    let runs = count.max(1) as f64;
    let change = (this - other) / runs;
    let variance = (squares - runs * change * change).max(0.0) / (runs - 1.0).max(1.0);
    let is_clear = change.abs() > Z_CLEAR * (variance / runs).sqrt();
    ResultChange {
        what,
        this: this / runs,
        other: other / runs,
        significant: (count >= MIN_JUDGED_RUNS).then_some(is_clear),
    }
}

/// The spells and weapons whose kills changed most. Only their sums are kept, so they are not tested.
fn kill_changes(this: &Odds, other: &Odds, side: Side) -> Vec<ResultChange> {
    let mut means: BTreeMap<String, [f64; 2]> = BTreeMap::new();
    for (version, odds) in [this, other].into_iter().enumerate() {
        for kill in odds.causes(side).killed_by {
            means.entry(kill.label()).or_default()[version] += kill.mean;
        }
    }
    let size = |[ours, theirs]: &[f64; 2]| (ours - theirs).abs();
    let mut means: Vec<_> = means.into_iter().collect();
    means.retain(|(_, pair)| size(pair) >= MIN_KILL_CHANGE);
    means.sort_by(|(_, a), (_, b)| size(b).total_cmp(&size(a)));
    let army = this.setup.army_name(side);
    let largest = means.into_iter().take(MAX_KILL_CHANGES);
    largest
        .map(|(label, [this, other])| ResultChange {
            what: format!("{army}, killed by {label}"),
            this,
            other,
            significant: None,
        })
        .collect()
}

/// Fields are compared as they are stored, so that a new one cannot be forgotten here.
pub(super) fn level_changes(this: &Setup, other: &Setup) -> Vec<LevelChange> {
    let mut changes = LevelChanges::default();
    let skipped = ["version", "name", "about", "attacker", "defender"];
    let [ours, theirs]: [&Level; 2] = [&this.level, &other.level];
    changes.fields("Battlefield", ours, theirs, &skipped);
    for side in Side::ARMIES {
        let (name, before) = (this.army_name(side), changes.0.len());
        changes.armies(&name, ours.army(side), theirs.army(side));
        if changes.0.len() == before && ours.army(side) != theirs.army(side) {
            let what = format!("{name}, list of commanders and squads");
            changes.push(what, "in one order", "in another");
        }
    }
    changes.0
}

#[derive(Default)]
struct LevelChanges(Vec<LevelChange>);

impl LevelChanges {
    fn push(&mut self, what: String, this: impl Into<String>, other: impl Into<String>) {
        let (this, other) = (this.into(), other.into());
        self.0.push(LevelChange { what, this, other });
    }

    fn armies(&mut self, army: &str, this: &Army, other: &Army) {
        self.fields(army, this, other, &["commanders", "squads"]);
        let leader = |army: &Army, place: Option<usize>| match place {
            Some(place) => {
                let commander = &army.commanders[place];
                let name = Some(&commander.name).filter(|name| !name.is_empty());
                format!("{} (no. {})", name.unwrap_or(&commander.unit), place + 1)
            }
            None => "nobody".to_owned(),
        };
        let leaders = pair_up(&this.commanders, &other.commanders, |a, b| a.unit == b.unit);
        for &(ours, theirs) in &leaders {
            let what = match ours {
                Some(_) => format!("{army}, {}", leader(this, ours)),
                None => format!("{army}, {}", leader(other, theirs)),
            };
            match (ours, theirs) {
                (Some(ours), Some(theirs)) => {
                    let (ours, theirs) = (&this.commanders[ours], &other.commanders[theirs]);
                    self.fields(&what, ours, theirs, &["squads"]);
                }
                (Some(_), None) => self.push(what, "present", "absent"),
                (None, _) => self.push(what, "absent", "present"),
            }
        }
        let (ours, theirs) = (led_squads(this), led_squads(other));
        for (one, two) in pair_up(&ours, &theirs, |a, b| a.1.unit == b.1.unit) {
            let size = |squad: &Squad| counted(squad.size(), "unit");
            let what = |squad: &Squad| format!("{army}, {} squad", squad.unit);
            match (one.map(|one| ours[one]), two.map(|two| theirs[two])) {
                (Some((led_by, squad)), Some((was_led_by, was))) => {
                    self.fields(&what(squad), squad, was, &[]);
                    let is_same = led_by.is_some() == was_led_by.is_some()
                        && (led_by.is_none() || leaders.contains(&(led_by, was_led_by)));
                    if !is_same {
                        let what = format!("{}, leader", what(squad));
                        self.push(what, leader(this, led_by), leader(other, was_led_by));
                    }
                }
                (Some((_, squad)), None) => self.push(what(squad), size(squad), "absent"),
                (None, Some((_, was))) => self.push(what(was), "absent", size(was)),
                (None, None) => {}
            }
        }
    }

    fn fields<T: Serialize>(&mut self, what: &str, this: &T, other: &T, skipped: &[&str]) {
        let [this, other] = [this, other].map(|item| {
            let mut value = serde_json::to_value(item).unwrap_or_default();
            if let Some(fields) = value.as_object_mut() {
                fields.retain(|key, _| !skipped.contains(&key.as_str()));
            }
            value
        });
        self.values(what, &this, &other);
    }

    fn values(&mut self, what: &str, this: &Value, other: &Value) {
        match (this, other) {
            _ if this == other => {}
            (Value::Object(ours), Value::Object(theirs)) => {
                let only_theirs = theirs.keys().filter(|&key| !ours.contains_key(key));
                for key in ours.keys().chain(only_theirs) {
                    let field = if key == "at" { "place" } else { key };
                    let what = format!("{what}, {}", field.replace('_', " "));
                    self.values(&what, &this[key], &other[key]);
                }
            }
            _ => self.push(what.to_owned(), shortened(this), shortened(other)),
        }
    }
}

/// Every squad, with the place of its commander.
fn led_squads(army: &Army) -> Vec<(Option<usize>, &Squad)> {
    let led = (army.commanders.iter().enumerate())
        .flat_map(|(place, leader)| leader.squads.iter().map(move |squad| (Some(place), squad)));
    let unled = army.squads.iter().map(|squad| (None, squad));
    led.chain(unled).collect()
}

/// Matches the places of two lists: first the items that are equal, then those that are alike.
fn pair_up<T: PartialEq>(
    ours: &[T],
    theirs: &[T],
    is_alike: fn(&T, &T) -> bool,
) -> Vec<(Option<usize>, Option<usize>)> {
    let mut free: Vec<_> = (0..theirs.len()).collect();
    let mut pairs: Vec<_> = (0..ours.len()).map(|place| (Some(place), None)).collect();
    for matches in [T::eq as fn(&T, &T) -> bool, is_alike] {
        for (item, (_, partner)) in ours.iter().zip(&mut pairs) {
            if partner.is_none() {
                let found = free.iter().position(|&place| matches(item, &theirs[place]));
                *partner = found.map(|found| free.remove(found));
            }
        }
    }
    pairs.extend(free.into_iter().map(|place| (None, Some(place))));
    pairs
}

fn shortened(value: &Value) -> String {
    let words = in_words(value);
    match words.char_indices().nth(MAX_VALUE_LETTERS) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words,
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => "not set".to_owned(),
        Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", joined(items.iter().map(in_words), ", ")),
        Value::Object(fields) => {
            let fields = fields.iter();
            let words = fields.map(|(key, value)| format!("{key} {}", in_words(value)));
            joined(words, ", ")
        }
    }
}
