//! The research that the computer wants for its rituals.

use std::collections::BTreeMap;

use crate::battle::magic::{Research, School};
use crate::campaign::content::{Purpose, Ritual};
use crate::campaign::fog::View;
use crate::campaign::rules::economy;
use crate::campaign::state::RealmId;

/// The next few levels to research: those that give a realm's mages most rituals for their cost.
pub fn wanted_schools(view: &View, realm: RealmId) -> Vec<School> {
    let own = view
        .commanders()
        .filter(|(_, one)| one.realm == realm && !one.paths.is_empty());
    let skills: BTreeMap<_, _> = own
        .map(|(_, one)| (one.paths.to_string(), one.paths))
        .collect();
    let is_in_reach = |ritual: &&Ritual| {
        let mut skills = skills.values();
        skills.any(|paths| ritual.paths().all(|(path, level)| paths[path] >= level))
    };
    let weight = |ritual: &Ritual| match ritual.purpose() {
        Purpose::Global => 5,
        Purpose::Summons | Purpose::Attack => 3,
        Purpose::Search | Purpose::Dome | Purpose::Dispel => 2,
        Purpose::Boon => 1,
        Purpose::Travel | Purpose::Change => 0,
    };
    let rituals = view.rules.data.rituals.values().filter(is_in_reach);
    let wishes: Vec<_> = rituals
        .map(|ritual| (ritual.school, weight(ritual)))
        .collect();

    let (mut known, mut research_queue): (Research, _) = (view[realm].research.clone(), Vec::new());
    while research_queue.len() < 6 {
        let unknown = wishes
            .iter()
            .filter(|((school, level), _)| *level > known.level(*school));
        let bargain = |&&((school, level), _): &&((School, u8), i64)| {
            let steps = known.level(school) + 1..=level;
            let opened = wishes
                .iter()
                .filter(|((of, at), _)| *of == school && steps.contains(at));
            let gain: i64 = opened.map(|(_, weight)| weight).sum();
            gain * 100_000
                / steps
                    .map(|step| i64::from(economy::research_cost(view, step)))
                    .sum::<i64>()
                    .max(1)
        };
        let Some(&((school, _), _)) = unknown.max_by_key(bargain) else {
            break;
        };
        *known.0.entry(school).or_default() += 1;
        research_queue.push(school);
    }
    research_queue
}
