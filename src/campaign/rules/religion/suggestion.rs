//! Ready-made gods, fitted to the points that a ruler has.

use super::design::{check_design, liked_heat, traditions_of};
use crate::battle::magic::{MAX_GOD_LEVEL, Path};
use crate::campaign::content::{Awakening, God, Rules, Scale, TraditionKind};
use crate::campaign::state::{Difficulty, Ruler};
use crate::campaign::text;
use crate::dice::Dice;

/// The scales that spare points go to, the most useful first.
const SCALES_BY_WORTH: [Scale; 5] = [
    Scale::Order,
    Scale::Growth,
    Scale::Production,
    Scale::Magic,
    Scale::Luck,
];

/// No scale is lowered further than this below 0 to raise another.
const MAX_SACRIFICE: i32 = 2;

/// A sound design that spends its points, for the computer or as a player's starting point.
pub fn suggested_god(
    rules: &Rules,
    nation: &str,
    ruler: &Ruler,
    is_disciple: bool,
    seed: u64,
) -> God {
    let designs = rules.data.god_designs.values();
    let mut drafts: Vec<_> = designs
        .filter(|design| design.nation == nation)
        .map(|design| design.god.clone())
        .collect();
    Dice::new(seed).shuffle(&mut drafts);
    drafts.push(plainest_god(rules, nation));

    let is_sound = |god: &God| check_design(god, rules, nation, ruler).is_ok();
    let affordable = drafts.into_iter().find_map(|draft| {
        let draft = if is_disciple {
            as_disciple(&draft)
        } else {
            draft
        };
        std::iter::successors(Some(draft), |god| cheapened(god, rules)).find(is_sound)
    });
    let mut god = affordable.unwrap_or_default();
    let is_warlike = !is_disciple
        && matches!(
            ruler,
            Ruler::Computer(Difficulty::Hard | Difficulty::Mighty)
        );
    // A god's points do more in the scales than its body does on the map, unless it has the dead to raise.
    if is_warlike && !traditions_of(rules, nation).has(TraditionKind::CheapDead) {
        god.awakening = Awakening::Imprisoned;
    }
    while let Some(better) = improvements(&god).find(is_sound) {
        god = better;
    }
    if is_warlike {
        gear_for_war(&mut god);
    }
    god
}

/// Moves steps from the other scales to those that decide how many troops a realm can raise. Every
/// step has the same price, so the design stays sound.
fn gear_for_war(god: &mut God) {
    for wanted in [Scale::Production, Scale::Order] {
        while wanted.of(god.scales) < Scale::MAX {
            let spare = [Scale::Luck, Scale::Magic, Scale::Growth].into_iter();
            let spare = spare.filter(|scale| scale.of(god.scales) > -MAX_SACRIFICE);
            let Some(spare) = spare.max_by_key(|scale| scale.of(god.scales)) else {
                return;
            };
            spare.shift(&mut god.scales, -1);
            wanted.shift(&mut god.scales, 1);
        }
    }
}

/// The nation's cheapest form, with nothing added.
fn plainest_god(rules: &Rules, nation: &str) -> God {
    let mut god = God::default();
    god.scales.heat = liked_heat(rules, nation).clamp(-Scale::MAX, Scale::MAX);
    if let Some((name, _)) = God::forms(rules, nation).min_by_key(|(_, form)| form.cost) {
        god.name = text::NAMELESS_GOD.into();
        god.take_form(rules, name);
    }
    god
}

fn as_disciple(god: &God) -> God {
    God {
        name: god.name.clone(),
        form: god.form.clone(),
        paths: god.paths,
        is_disciple: true,
        ..God::default()
    }
}

/// The same god a step cheaper. Scales go before paths, which the bless rests on.
fn cheapened(base: &God, rules: &Rules) -> Option<God> {
    let mut god = base.clone();
    let scales = SCALES_BY_WORTH.into_iter().rev();
    let scales = scales.filter(|scale| scale.of(base.scales) > -Scale::MAX);
    let best = scales.min_by_key(|scale| -scale.of(base.scales));
    if let Some(scale) = best.filter(|_| !base.is_disciple) {
        scale.shift(&mut god.scales, -1);
        return Some(god);
    }
    let innate = base.innate_paths(rules);
    let bought = base
        .paths
        .iter()
        .filter(|&(path, level)| level > innate[path]);
    let (path, _) = bought.max_by_key(|&(path, level)| level - innate[path])?;
    god.paths[path] -= 1;
    god.bless.clear();
    Some(god)
}

/// Each way of spending a little more, the best first.
fn improvements(base: &God) -> impl Iterator<Item = God> + use<> {
    let mut ways = Vec::new();
    let mut offer = |change: &dyn Fn(&mut God)| {
        let mut god = base.clone();
        change(&mut god);
        if god != *base {
            ways.push(god);
        }
    };
    if !base.is_disciple {
        for scale in SCALES_BY_WORTH {
            offer(&|god| scale.shift(&mut god.scales, 1));
        }
        offer(&|god| god.dominion = (god.dominion + 1).min(God::MAX_DOMINION));
    }
    let mut known: Vec<(Path, u8)> = base.paths.iter().collect();
    known.sort_by_key(|&(_, level)| level);
    for (path, level) in known {
        offer(&|god| god.paths[path] = (level + 1).min(MAX_GOD_LEVEL));
    }
    ways.into_iter()
}
