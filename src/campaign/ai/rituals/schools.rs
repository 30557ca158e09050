//! The research that the computer wants, for its rituals and its battles.

use std::collections::BTreeMap;

use super::prospects::Prospect;
use crate::battle::magic::{MAX_RESEARCH, Research, School};
use crate::campaign::ai::planner::{AiPlanner, CommanderRole};
use crate::campaign::content::Purpose;
use crate::campaign::rules::economy;

const QUEUE_LENGTH: usize = 6;
/// The points that a mage yields in a month, given that some have other work.
const PACE: i64 = 8;
/// What a battle spell is worth for each level of its school and each mage who could cast it.
const SPELL: i64 = 3;
/// More casters than this are not all on one field.
const MAX_CASTERS: usize = 6;

/// Levels that are worth something once all are known.
struct Wish {
    levels: Vec<(School, u8)>,
    gain: i64,
}

fn points_to(planner: &AiPlanner, known: &Research, levels: &[(School, u8)]) -> i64 {
    let (view, realm) = (&planner.view, &planner.view[planner.realm]);
    let points = levels.iter().map(|&(school, level)| {
        let steps = known.level(school) + 1..=level;
        let cost: i64 = steps
            .map(|step| i64::from(economy::research_cost(view, step)))
            .sum();
        let is_under_way = known.level(school) == realm.research.level(school);
        let done = realm.study.get(&school).filter(|_| is_under_way);
        (cost - i64::from(done.copied().unwrap_or(0))).max(0)
    });
    points.sum()
}

/// If it studied nothing else.
pub fn months_to(planner: &AiPlanner, levels: &[(School, u8)]) -> i32 {
    let pace = PACE * planner.count(CommanderRole::Mage).max(2) as i64;
    let points = points_to(planner, &planner.view[planner.realm].research, levels);
    ((points + pace - 1) / pace).min(1_000) as i32
}

pub fn are_queued(planner: &AiPlanner, levels: &[(School, u8)]) -> bool {
    let realm = &planner.view[planner.realm];
    levels.iter().all(|&(school, level)| {
        let queued = realm.research_queue.iter().filter(|&&one| one == school);
        usize::from(realm.research.level(school)) + queued.count() >= level.into()
    })
}

/// The next few levels to research: again and again, those that gain most for their points.
pub fn wanted(planner: &AiPlanner, prospects: &[Prospect]) -> Vec<School> {
    let mut wishes = for_rituals(prospects);
    wishes.extend(for_battles(planner));
    let (mut known, mut research_queue) =
        (planner.view[planner.realm].research.clone(), Vec::new());
    while research_queue.len() < QUEUE_LENGTH {
        wishes.retain(|wish| {
            wish.levels
                .iter()
                .any(|&(school, level)| level > known.level(school))
        });
        let bargain = |aim: &&Wish| {
            let is_met = |&(school, level): &(School, u8)| {
                let mut aimed = aim.levels.iter();
                level <= known.level(school)
                    || aimed.any(|&(of, up_to)| of == school && level <= up_to)
            };
            let met = wishes.iter().filter(|wish| wish.levels.iter().all(is_met));
            met.map(|wish| wish.gain).sum::<i64>() * 10_000
                / points_to(planner, &known, &aim.levels).max(1)
        };
        let Some(best) = wishes.iter().max_by_key(bargain) else {
            break;
        };
        for &(school, level) in &best.levels {
            while known.level(school) < level {
                *known.0.entry(school).or_default() += 1;
                research_queue.push(school);
            }
        }
    }
    research_queue
}

/// Each unknown ritual's best prospect. One that would only take gems from a better that is known
/// counts for little, unless it is a global, which works beside the rest.
fn for_rituals(prospects: &[Prospect]) -> Vec<Wish> {
    let mut best = BTreeMap::<_, &Prospect>::new();
    for prospect in prospects.iter().filter(|one| !one.research.is_empty()) {
        let kept = best.entry(&prospect.casting.ritual).or_insert(prospect);
        if prospect.gain > kept.gain {
            *kept = prospect;
        }
    }
    let wish = |wanted: &Prospect| {
        let is_outdone = prospects.iter().any(|known| {
            known.research.is_empty() && known.path == wanted.path && known.profit > wanted.profit
        });
        let percent = match wanted.purpose {
            Purpose::Global => 200,
            _ if is_outdone => 25,
            _ => 100,
        };
        Wish {
            levels: wanted.research.clone(),
            gain: wanted.gain * percent / 100,
        }
    };
    best.into_values().map(wish).collect()
}

fn for_battles(planner: &AiPlanner) -> Vec<Wish> {
    let view = &planner.view;
    let mut gains = BTreeMap::<_, i64>::new();
    for spell in view.rules.roster.spells.values() {
        let Some((school, level @ 1..=MAX_RESEARCH)) = spell.school else {
            continue;
        };
        let everyone = planner.everyone();
        let able = everyone.filter(|(actor, _)| view[actor.id].paths[spell.path.0] >= spell.path.1);
        if let (true, casters @ 1..) = (school != School::Divine, able.take(MAX_CASTERS).count()) {
            *gains.entry((school, level)).or_default() += SPELL * i64::from(level) * casters as i64;
        }
    }
    let wish = |(level, gain)| Wish {
        levels: vec![level],
        gain,
    };
    gains.into_iter().map(wish).collect()
}
