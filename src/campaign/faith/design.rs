//! A god as its player designs it, and what each choice costs.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoEnumIterator, IntoStaticStr, VariantArray};

use super::Scale;
use crate::battle::magic::{MAX_GOD_LEVEL, MIN_BLESSING_LEVEL, Path, Paths};
use crate::battle::{Label, Scales, is_default};
use crate::campaign::{Difficulty, Refusal, Ruler, Rules, Sum, Traditions, Way};

const GOD_POINTS: i32 = 425;
const DISCIPLE_POINTS: i32 = 300;
const POINTS_PER_DIFFICULTY: i32 = 50;
/// The n-th level bought in a path costs n times this, and likewise for dominion.
const PATH_STEP: i32 = 8;
const DOMINION_STEP: i32 = 7;
const SCALE_STEP: i32 = 40;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct God {
    pub name: String,
    /// Its body, among the lore's forms.
    pub form: String,
    /// Its form's own levels included. Holy is never bought.
    pub paths: Paths,
    pub dominion: i32,
    pub scales: Scales,
    pub bless: Vec<String>,
    pub awakening: Awakening,
    /// Whether it serves the god of its team. It then has only a name, a form and paths.
    pub is_disciple: bool,
}

/// A unit that a god can be, under the unit's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub cost: i32,
    /// The dominion strength that it starts with.
    pub dominion: i32,
    /// The cost of the first level in a path that it lacks.
    pub new_path: i32,
    /// Left out, it is open to all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nations: Vec<String>,
    /// Whether it is three commanders, who die and are called back one by one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_trinity: bool,
}

/// When a god enters the world. Each comment is the players' help.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Awakening {
    /// Stands in the capital from the first month.
    #[default]
    Awake,
    /// Wakes after about a year. Until then its incarnate blessings fail.
    Dormant,
    /// Breaks free after about three years. Until then its incarnate blessings fail.
    Imprisoned,
}

impl Awakening {
    /// The design points that it gives.
    pub fn points(self) -> i32 {
        match self {
            Self::Awake => 0,
            Self::Dormant => 150,
            Self::Imprisoned => 350,
        }
    }

    pub fn help(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }
}

impl God {
    pub const MOST_DOMINION: i32 = 10;

    /// The forms open to a nation.
    pub fn forms<'a>(
        rules: &'a Rules,
        nation: &str,
    ) -> impl Iterator<Item = (&'a String, &'a Form)> {
        rules.lore.god_forms.iter().filter(move |(_, form)| {
            form.nations.is_empty() || form.nations.iter().any(|open| open == nation)
        })
    }

    /// Changes its body, and raises its paths and dominion to what that body is born with.
    pub fn take_form(&mut self, rules: &Rules, name: &str) {
        self.form = name.into();
        for (path, level) in self.innate_paths(rules).iter() {
            self.paths[path] = self.paths[path].max(level);
        }
        if let Some(form) = rules.lore.god_forms.get(name) {
            self.dominion = self.dominion.max(form.dominion);
        }
    }

    /// The levels that come with its form, but for Holy.
    pub fn innate_paths(&self, rules: &Rules) -> Paths {
        let unit = rules.roster.units.get(&self.form);
        let mut paths = unit.map(|unit| unit.paths).unwrap_or_default();
        paths[Path::Holy] = 0;
        paths
    }

    pub fn points_left(&self, rules: &Rules, nation: &str, ruler: &Ruler) -> Sum {
        let mut points = if self.is_disciple {
            Sum::of("A disciple's points", DISCIPLE_POINTS)
        } else {
            Sum::of("A god's points", GOD_POINTS)
                .plus(self.awakening.label(), self.awakening.points())
        };
        if let Ruler::Computer(difficulty) = *ruler {
            let steps = difficulty as i32 - Difficulty::Normal as i32;
            let label = format!("{} computer", difficulty.label());
            points = points.plus(label, steps * POINTS_PER_DIFFICULTY);
        }
        let Some(form) = rules.lore.god_forms.get(&self.form) else {
            return points;
        };
        points = points.plus(self.form.clone(), -form.cost);
        let innate = self.innate_paths(rules);
        for (path, level) in self.paths.iter() {
            let cost = path_cost(form, innate[path], level);
            points = points.plus(format!("{path} {level}"), -cost);
        }
        if self.is_disciple {
            return points;
        }
        let bought = self.dominion.clamp(0, Self::MOST_DOMINION) - form.dominion;
        let label = format!("Dominion {}", self.dominion);
        points = points.plus(label, -rising_cost(DOMINION_STEP, bought));
        Scale::VARIANTS.iter().fold(points, |points, &scale| {
            let steps = scale.of(self.scales).clamp(-Scale::MOST, Scale::MOST);
            // Any weather but the nation's own is a hardship.
            let worth = match scale {
                Scale::Heat => -(steps - liked_heat(rules, nation)).abs().min(Scale::MOST),
                _ => steps,
            };
            points.plus(scale.describe(steps), -SCALE_STEP * worth)
        })
    }

    /// What it has left to spend on blessings of one path.
    pub fn bless_points(&self, rules: &Rules, path: Path) -> Sum {
        let level = self.paths[path];
        let mut points = Sum::of(format!("{path} {level}"), level.into());
        if level < MIN_BLESSING_LEVEL {
            points = points.becomes(format!("Below level {MIN_BLESSING_LEVEL}"), 0);
        }
        let chosen = self.bless.iter().filter_map(|name| {
            let (paid_in, cost) = rules.roster.blessings.get(name)?.cost;
            (paid_in == path).then(|| (name.clone(), i32::from(cost.max(1))))
        });
        chosen.fold(points, |points, (name, cost)| points.plus(name, -cost))
    }

    pub fn check(&self, rules: &Rules, nation: &str, ruler: &Ruler) -> Result<(), Refusal> {
        if !(1..=LONGEST_NAME).contains(&self.name.trim().chars().count()) {
            return refuse(format!(
                "A god needs a name of 1 to {LONGEST_NAME} letters."
            ));
        }
        let mut open = Self::forms(rules, nation);
        let Some((_, form)) = open.find(|(name, _)| **name == self.form) else {
            return refuse(format!(
                "{nation} has no god of the form \"{}\".",
                self.form
            ));
        };
        self.check_paths(rules)?;
        if !self.is_disciple {
            self.check_dominion(form)?;
            self.check_bless(rules)?;
        }
        match self.points_left(rules, nation, ruler).total {
            0.. => Ok(()),
            left => refuse(format!("The design costs {} points too many.", -left)),
        }
    }

    fn check_paths(&self, rules: &Rules) -> Result<(), Refusal> {
        Refusal::unless(self.paths[Path::Holy] == 0, "Holy levels cannot be bought.")?;
        let innate = self.innate_paths(rules);
        match Path::iter().find(|&path| !(innate[path]..=MAX_GOD_LEVEL).contains(&self.paths[path]))
        {
            Some(path) => refuse(format!(
                "{path} must be from {} to {MAX_GOD_LEVEL} in this form.",
                innate[path]
            )),
            None => Ok(()),
        }
    }

    fn check_dominion(&self, form: &Form) -> Result<(), Refusal> {
        let (least, most) = (form.dominion, Self::MOST_DOMINION);
        if !(least..=most).contains(&self.dominion) {
            return refuse(format!(
                "Dominion must be from {least} to {most} in this form."
            ));
        }
        let is_in_range =
            |scale: &Scale| (-Scale::MOST..=Scale::MOST).contains(&scale.of(self.scales));
        Refusal::unless(
            Scale::VARIANTS.iter().all(is_in_range),
            "A scale goes at most 3 steps either way.",
        )
    }

    fn check_bless(&self, rules: &Rules) -> Result<(), Refusal> {
        let is_unknown = |name: &&String| !rules.roster.blessings.contains_key(*name);
        if let Some(name) = self.bless.iter().find(is_unknown) {
            return refuse(format!("There is no blessing called \"{name}\"."));
        }
        match Path::iter().find(|&path| self.bless_points(rules, path).total < 0) {
            Some(path) => refuse(format!(
                "The bless needs more {path}. A path gives a point a level, once it reaches {MIN_BLESSING_LEVEL}."
            )),
            None => Ok(()),
        }
    }
}

fn refuse(why: String) -> Result<(), Refusal> {
    Err(Refusal::new(why))
}

/// The cost of `count` things, of which the n-th costs n steps.
fn rising_cost(step: i32, count: i32) -> i32 {
    (1..=count).map(|n| n * step).sum()
}

fn path_cost(form: &Form, innate: u8, level: u8) -> i32 {
    let cost = rising_cost(PATH_STEP, i32::from(level) - i32::from(innate));
    if innate == 0 {
        cost - PATH_STEP + form.new_path
    } else {
        cost
    }
}

pub(super) fn liked_heat(rules: &Rules, nation: &str) -> i32 {
    let listed = rules.lore.traditions.get(nation).into_iter().flatten();
    listed.copied().collect::<Traditions>().of(Way::Heat)
}
