//! Mages at their books, and the schools that their work advances.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::sites::plus_sites;
use super::unlocks::unlocks;
use super::{workplace, yields};
use crate::battle::magic::{MAX_RESEARCH, Paths, Research, School};
use crate::campaign::content::{TalentKind, TraditionKind, magic_levels};
use crate::campaign::event::{MagicEvent, News, NextStudy};
use crate::campaign::explain::{Figure, Forecast, Outlook, Sum, TermLabel};
use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::rules::orders::{self};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{Actor, Campaign, CommanderId, EconomyOrder, Order, RealmId};

/// A level that a realm is going to research.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResearchStep {
    pub school: School,
    pub level: u8,
    pub points_left: i32,
    /// From now, at the present pace: 1 is this month, and `None` is never.
    pub months: Option<i32>,
}

/// With an empty queue, no work is wasted: it goes to the school that is furthest behind.
fn next_school(known: &Research, research_queue: &[School]) -> Option<School> {
    let is_open = |school: &School| known.level(*school) < MAX_RESEARCH;
    let furthest_behind = || {
        School::iter()
            .filter(is_open)
            .min_by_key(|&school| known.level(school))
    };
    research_queue
        .iter()
        .copied()
        .find(is_open)
        .or_else(furthest_behind)
}

/// The points that a level of any school takes.
pub fn research_cost(campaign: &Campaign, level: u8) -> i32 {
    let costs = &campaign.rules.data.economy.research;
    let cost = costs.get(usize::from(level).saturating_sub(1));
    cost.copied().unwrap_or(i32::MAX)
}

/// What a commander would yield in a laboratory where it stands. Items that raise a path do not count.
pub fn research_of(campaign: &Campaign, id: CommanderId) -> Sum {
    let (commander, in_use) = (&campaign[id], units::paths(campaign, id));
    let own = commander.paths.iter();
    let levels = magic_levels(
        own.map(|(path, level)| (path, level.min(in_use[path])))
            .collect::<Paths>(),
    );
    if levels == 0 {
        return Sum::of(TermLabel::NotAMage, 0);
    }
    let mut sum = Sum::of(TermLabel::AnyMage, 5)
        .plus(TermLabel::MagicLevels(levels), 2 * levels)
        .plus(TermLabel::Experience, commander.body.stars().into())
        .plus(
            TermLabel::ResearchBonus,
            campaign.talents(id).of(TalentKind::ResearchBonus),
        )
        .plus(
            TermLabel::Scholars,
            campaign
                .traditions(commander.realm)
                .of(TraditionKind::Scholars),
        );
    if let Some(province) = commander.province() {
        let (scale, points) = yields::climate(campaign, province, commander.realm)
            .magic
            .at(1);
        sum = plus_sites(campaign, sum.plus(scale, points), province, |site| {
            site.research
        });
    }
    let floored = sum.total.max(0);
    sum.becomes(TermLabel::AtLeast, floored)
}

/// What all the realm's researchers will yield this month, with a line for each kind of mage.
pub fn research_points(campaign: &Campaign, realm: RealmId) -> Sum {
    let mut by_kind = BTreeMap::new();
    for (id, commander) in campaign.commanders() {
        let is_at_work = commander.realm == realm
            && commander.order == Order::Economy(EconomyOrder::Research)
            && campaign
                .actor(id)
                .is_some_and(|actor| can_research(campaign, actor).is_ok());
        if is_at_work {
            let (count, points) = by_kind.entry(&commander.body.kind).or_insert((0, 0));
            *count += 1;
            *points += research_of(campaign, id).total;
        }
    }
    by_kind
        .into_iter()
        .fold(Sum::default(), |sum, (kind, (count, points))| {
            sum.plus(
                TermLabel::Researchers {
                    kind: kind.clone(),
                    count,
                },
                points,
            )
        })
}

/// A step for each entry of the queue, or the one that the mages will choose if it is empty.
pub fn research_schedule(campaign: &Campaign, realm: RealmId) -> Vec<ResearchStep> {
    let pace = research_points(campaign, realm).total;
    let realm = &campaign[realm];
    let (mut known, mut study, mut needed) = (realm.research.clone(), realm.study.clone(), 0_i32);
    let unbidden = next_school(&known, &[]).filter(|_| realm.research_queue.is_empty());
    let lesson = |school| {
        let level = known.level(school).saturating_add(1);
        known.0.insert(school, level);
        let points_left = research_cost(campaign, level) - study.remove(&school).unwrap_or(0);
        needed = needed.saturating_add(points_left);
        ResearchStep {
            school,
            level,
            points_left,
            months: (pace > 0).then(|| (needed - 1) / pace + 1),
        }
    };
    realm
        .research_queue
        .iter()
        .copied()
        .chain(unbidden)
        .map(lesson)
        .collect()
}

pub(super) fn set_research_queue(
    campaign: &mut Campaign,
    realm: RealmId,
    research_queue: &[School],
) -> Result<(), Refusal> {
    let mut known = campaign[realm].research.clone();
    for &school in research_queue {
        Refusal::unless(school != School::Divine, EconomyRefusal::DivineResearch)?;
        let level = known.level(school);
        if level >= MAX_RESEARCH {
            return Err(EconomyRefusal::SchoolEnds {
                school,
                max: MAX_RESEARCH,
            }
            .into());
        }
        known.0.insert(school, level + 1);
    }
    campaign[realm].research_queue = research_queue.to_vec();
    Ok(())
}

pub(super) fn can_research(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    Refusal::unless(
        units::is_a_mage(campaign, actor.id),
        EconomyRefusal::ResearcherNotMage,
    )?;
    workplace::needs_laboratory(campaign, actor)?;
    let known = &campaign[campaign[actor.id].realm].research;
    Refusal::unless(
        next_school(known, &[]).is_some(),
        EconomyRefusal::NothingToLearn,
    )
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor) -> Forecast {
    let (points, realm) = (
        research_of(campaign, actor.id),
        &campaign[campaign[actor.id].realm],
    );
    let school = next_school(&realm.research, &realm.research_queue);
    let towards = school.map(|school| (school, realm.research.level(school) + 1));
    Forecast {
        chance: None,
        outlook: Outlook::Research {
            points: points.total,
            towards,
        },
        figures: vec![(Figure::Research, points)],
    }
}

pub fn do_research(campaign: &mut Campaign) {
    let mut yields: BTreeMap<RealmId, i32> = BTreeMap::new();
    let researches = |order: &EconomyOrder| *order == EconomyOrder::Research;
    orders::carry_out(campaign, researches, |campaign, actor| {
        let points = yields.entry(campaign[actor.id].realm).or_default();
        *points = points.saturating_add(research_of(campaign, actor.id).total);
    });
    for (realm, points) in yields {
        study(campaign, realm, points);
    }
}

fn study(campaign: &mut Campaign, id: RealmId, mut points: i32) {
    while points > 0
        && let Some(school) = next_school(&campaign[id].research, &campaign[id].research_queue)
    {
        let level = campaign[id].research.level(school) + 1;
        let (cost, realm) = (research_cost(campaign, level), &mut campaign[id]);
        let done = realm
            .study
            .remove(&school)
            .unwrap_or(0)
            .saturating_add(points);
        if done < cost {
            realm.study.insert(school, done);
            return;
        }
        points = done - cost;
        realm.research.0.insert(school, level);
        if let Some(place) = realm
            .research_queue
            .iter()
            .position(|&listed| listed == school)
        {
            realm.research_queue.remove(place);
        }
        let next = match (
            realm.research_queue.is_empty(),
            next_school(&realm.research, &realm.research_queue),
        ) {
            (_, None) => NextStudy::Nothing,
            (true, Some(next)) => NextStudy::Unordered(next),
            (false, Some(next)) => NextStudy::Queued(next),
        };
        let brought = unlocks(campaign, id, school).into_iter();
        let brought = brought.filter(|unlock| unlock.level == level);
        let event = MagicEvent::Researched {
            school,
            level,
            unlocked: brought.map(|unlock| unlock.name.to_owned()).collect(),
            next,
        };
        reports::tell(campaign, id, News::of(event));
    }
}
