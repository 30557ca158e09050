//! A god as its player designs it, and what each choice costs.

use strum::{IntoEnumIterator, VariantArray};

use crate::battle::magic::{MAX_GOD_LEVEL, MIN_BLESSING_LEVEL, Path};
use crate::campaign::content::{God, GodForm, Rules, Scale, TraditionKind, Traditions};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::refusal::{DesignRefusal, Refusal};
use crate::campaign::state::{Difficulty, Ruler};

const GOD_POINTS: i32 = 425;
const DISCIPLE_POINTS: i32 = 300;
const POINTS_PER_DIFFICULTY: i32 = 50;
/// The n-th level bought in a path costs n times this, and likewise for dominion.
const PATH_STEP: i32 = 8;
const DOMINION_STEP: i32 = 7;
const SCALE_STEP: i32 = 40;
const MAX_NAME: usize = 40;

pub fn design_points_left(god: &God, rules: &Rules, nation: &str, ruler: &Ruler) -> Sum {
    let mut points = if god.is_disciple {
        Sum::of(TermLabel::DisciplesPoints, DISCIPLE_POINTS)
    } else {
        Sum::of(TermLabel::GodsPoints, GOD_POINTS)
            .plus(TermLabel::Awakening(god.awakening), god.awakening.points())
    };
    if let Ruler::Computer(difficulty) = *ruler {
        let steps = match difficulty {
            Difficulty::Easy => -1,
            Difficulty::Normal | Difficulty::Hard => 0,
            Difficulty::Mighty => 2,
        };
        let label = TermLabel::Computer(difficulty);
        points = points.plus(label, steps * POINTS_PER_DIFFICULTY);
    }
    let Some(form) = rules.data.god_forms.get(&god.form) else {
        return points;
    };
    points = points.plus(TermLabel::Named(god.form.clone()), -form.cost);
    let innate = god.innate_paths(rules);
    for (path, level) in god.paths.iter() {
        let cost = path_cost(form, innate[path], level);
        points = points.plus(TermLabel::PathLevel(path, level), -cost);
    }
    if god.is_disciple {
        return points;
    }
    let bought = god.dominion.clamp(0, God::MAX_DOMINION) - form.dominion;
    let label = TermLabel::Dominion(god.dominion);
    points = points.plus(label, -rising_cost(DOMINION_STEP, bought));
    Scale::VARIANTS.iter().fold(points, |points, &scale| {
        let steps = scale.of(god.scales).clamp(-Scale::MAX, Scale::MAX);
        // Any weather but the nation's own is a hardship.
        let worth = match scale {
            Scale::Heat => -(steps - liked_heat(rules, nation)).abs().min(Scale::MAX),
            _ => steps,
        };
        points.plus(TermLabel::Scale(scale, steps), -SCALE_STEP * worth)
    })
}

/// What it has left to spend on blessings of one path.
pub fn bless_points(god: &God, rules: &Rules, path: Path) -> Sum {
    let level = god.paths[path];
    let mut points = Sum::of(TermLabel::PathLevel(path, level), level.into());
    if level < MIN_BLESSING_LEVEL {
        points = points.becomes(TermLabel::BelowLevel(MIN_BLESSING_LEVEL), 0);
    }
    let chosen = god.bless.iter().filter_map(|name| {
        let (paid_in, cost) = rules.roster.blessings.get(name)?.cost;
        (paid_in == path).then(|| (name.clone(), i32::from(cost.max(1))))
    });
    chosen.fold(points, |points, (name, cost)| {
        points.plus(TermLabel::Named(name), -cost)
    })
}

pub fn check_design(god: &God, rules: &Rules, nation: &str, ruler: &Ruler) -> Result<(), Refusal> {
    if !(1..=MAX_NAME).contains(&god.name.trim().chars().count()) {
        return refuse(DesignRefusal::BadName { max: MAX_NAME });
    }
    let mut open = God::forms(rules, nation);
    let Some((_, form)) = open.find(|(name, _)| **name == god.form) else {
        return refuse(DesignRefusal::NoSuchForm {
            nation: nation.into(),
            form: god.form.clone(),
        });
    };
    check_paths(god, rules)?;
    if !god.is_disciple {
        check_dominion(god, form)?;
        check_bless(god, rules)?;
    }
    match design_points_left(god, rules, nation, ruler).total {
        0.. => Ok(()),
        left => refuse(DesignRefusal::Overspent { points: -left }),
    }
}

fn check_paths(god: &God, rules: &Rules) -> Result<(), Refusal> {
    Refusal::unless(god.paths[Path::Holy] == 0, DesignRefusal::HolyBought)?;
    let innate = god.innate_paths(rules);
    match Path::iter().find(|&path| !(innate[path]..=MAX_GOD_LEVEL).contains(&god.paths[path])) {
        Some(path) => refuse(DesignRefusal::PathOutOfRange {
            path,
            min: innate[path],
            max: MAX_GOD_LEVEL,
        }),
        None => Ok(()),
    }
}

fn check_dominion(god: &God, form: &GodForm) -> Result<(), Refusal> {
    let (least, most) = (form.dominion, God::MAX_DOMINION);
    if !(least..=most).contains(&god.dominion) {
        return refuse(DesignRefusal::DominionOutOfRange {
            min: least,
            max: most,
        });
    }
    let is_in_range = |scale: &Scale| (-Scale::MAX..=Scale::MAX).contains(&scale.of(god.scales));
    Refusal::unless(
        Scale::VARIANTS.iter().all(is_in_range),
        DesignRefusal::ScaleOutOfRange,
    )
}

fn check_bless(god: &God, rules: &Rules) -> Result<(), Refusal> {
    let is_unknown = |name: &&String| !rules.roster.blessings.contains_key(*name);
    if let Some(name) = god.bless.iter().find(is_unknown) {
        return refuse(DesignRefusal::NoSuchBlessing(name.clone()));
    }
    match Path::iter().find(|&path| bless_points(god, rules, path).total < 0) {
        Some(path) => refuse(DesignRefusal::BlessTooDear {
            path,
            min_level: MIN_BLESSING_LEVEL,
        }),
        None => Ok(()),
    }
}

fn refuse(why: DesignRefusal) -> Result<(), Refusal> {
    Err(why.into())
}

/// The cost of `count` things, of which the n-th costs n steps.
fn rising_cost(step: i32, count: i32) -> i32 {
    (1..=count).map(|n| n * step).sum()
}

fn path_cost(form: &GodForm, innate: u8, level: u8) -> i32 {
    let cost = rising_cost(PATH_STEP, i32::from(level) - i32::from(innate));
    if innate == 0 {
        cost - PATH_STEP + form.new_path
    } else {
        cost
    }
}

pub(super) fn liked_heat(rules: &Rules, nation: &str) -> i32 {
    traditions_of(rules, nation).of(TraditionKind::Heat)
}

pub(super) fn traditions_of(rules: &Rules, nation: &str) -> Traditions {
    let listed = rules.data.traditions.get(nation).into_iter().flatten();
    listed.copied().collect()
}
