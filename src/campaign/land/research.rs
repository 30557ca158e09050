//! Mages at their books, and the schools that their work advances.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::recruits::magic_levels;
use super::{Labour, counted};
use crate::battle::magic::{MAX_RESEARCH, Paths, Research, School};
use crate::campaign::{
    Actor, Campaign, CommanderId, Errand, Forecast, Knack, Order, RealmId, Refusal, Report, Sum,
    Topic, Way,
};

const RESEARCHING: Order = Order::Labour(Labour::Research);

/// A level that a realm is going to research.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    pub school: School,
    pub level: u8,
    pub points_left: i32,
    /// From now, at the present pace: 1 is this month, and `None` is never.
    pub months: Option<i32>,
}

/// With nothing on the syllabus, no work is wasted: it goes to the school that is furthest behind.
fn next_school(known: &Research, syllabus: &[School]) -> Option<School> {
    let is_open = |school: &School| known.level(*school) < MAX_RESEARCH;
    let furthest_behind = || {
        School::iter()
            .filter(is_open)
            .min_by_key(|&school| known.level(school))
    };
    syllabus
        .iter()
        .copied()
        .find(is_open)
        .or_else(furthest_behind)
}

impl Campaign {
    /// The points that a level of any school takes.
    pub fn research_cost(&self, level: u8) -> i32 {
        let costs = &self.rules.lore.economy.research;
        let cost = costs.get(usize::from(level).saturating_sub(1));
        cost.copied().unwrap_or(i32::MAX)
    }

    /// What a commander would yield in a laboratory where it stands. Items that raise a path do not count.
    pub fn research_of(&self, id: CommanderId) -> Sum {
        let (commander, in_use) = (&self[id], self.paths(id));
        let own = commander.paths.iter();
        let levels = magic_levels(
            own.map(|(path, level)| (path, level.min(in_use[path])))
                .collect::<Paths>(),
        );
        if levels == 0 {
            return Sum::of("Not a mage", 0);
        }
        let mut sum = Sum::of("Any mage", 5)
            .plus(counted(levels, "level") + " of magic", 2 * levels)
            .plus("Experience", commander.body.stars().into())
            .plus("Research bonus", self.talents(id).of(Knack::ResearchBonus))
            .plus(
                "Scholars",
                self.traditions(commander.realm).of(Way::Scholars),
            );
        if let Some(province) = commander.province() {
            let (scale, points) = self.climate(province, commander.realm).magic.at(1);
            sum = self.plus_sites(sum.plus(scale, points), province, |site| site.research);
        }
        let floored = sum.total.max(0);
        sum.becomes("At least", floored)
    }

    /// What all the realm's researchers will yield this month, with a line for each kind of mage.
    pub fn research_points(&self, realm: RealmId) -> Sum {
        let mut by_kind = BTreeMap::new();
        for (id, commander) in self.commanders() {
            let is_at_work = commander.realm == realm
                && commander.order == RESEARCHING
                && self
                    .actor(id)
                    .is_some_and(|actor| RESEARCHING.check(self, actor).is_ok());
            if is_at_work {
                let (count, points) = by_kind.entry(&commander.body.kind).or_insert((0, 0));
                *count += 1;
                *points += self.research_of(id).total;
            }
        }
        by_kind
            .into_iter()
            .fold(Sum::default(), |sum, (kind, (count, points))| {
                sum.plus(format!("{kind} × {count}"), points)
            })
    }

    /// A lesson for each entry of the syllabus, or the one that the mages will choose if it is empty.
    pub fn research_schedule(&self, realm: RealmId) -> Vec<Lesson> {
        let pace = self.research_points(realm).total;
        let realm = &self[realm];
        let (mut known, mut study, mut needed) =
            (realm.research.clone(), realm.study.clone(), 0_i32);
        let unbidden = next_school(&known, &[]).filter(|_| realm.syllabus.is_empty());
        let lesson = |school| {
            let level = known.level(school).saturating_add(1);
            known.0.insert(school, level);
            let points_left = self.research_cost(level) - study.remove(&school).unwrap_or(0);
            needed = needed.saturating_add(points_left);
            Lesson {
                school,
                level,
                points_left,
                months: (pace > 0).then(|| (needed - 1) / pace + 1),
            }
        };
        realm
            .syllabus
            .iter()
            .copied()
            .chain(unbidden)
            .map(lesson)
            .collect()
    }

    pub(super) fn set_syllabus(
        &mut self,
        realm: RealmId,
        syllabus: &[School],
    ) -> Result<(), Refusal> {
        let mut known = self[realm].research.clone();
        for &school in syllabus {
            Refusal::unless(school != School::Divine, "Divine magic needs no research.")?;
            let level = known.level(school);
            if level >= MAX_RESEARCH {
                return Err(Refusal::new(format!(
                    "{school} ends at level {MAX_RESEARCH}."
                )));
            }
            known.0.insert(school, level + 1);
        }
        self[realm].syllabus = syllabus.to_vec();
        Ok(())
    }
}

pub(super) fn can_research(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    Refusal::unless(campaign.is_a_mage(actor.id), "Only a mage can research.")?;
    campaign.needs_laboratory(actor)?;
    let known = &campaign[campaign[actor.id].realm].research;
    Refusal::unless(
        next_school(known, &[]).is_some(),
        "There is nothing left to learn.",
    )
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor) -> Forecast {
    let (points, realm) = (
        campaign.research_of(actor.id),
        &campaign[campaign[actor.id].realm],
    );
    let school = next_school(&realm.research, &realm.syllabus);
    let towards = school.map_or_else(String::new, |school| {
        format!(", towards {school} {}", realm.research.level(school) + 1)
    });
    Forecast {
        chance: None,
        text: format!(
            "Yields {} each month{towards}.",
            counted(points.total, "research point")
        ),
        figures: vec![("Research", points)],
    }
}

pub fn research(campaign: &mut Campaign) {
    let mut yields: BTreeMap<RealmId, i32> = BTreeMap::new();
    campaign.carry_out(
        |order| *order == RESEARCHING,
        |campaign, actor| {
            let points = yields.entry(campaign[actor.id].realm).or_default();
            *points = points.saturating_add(campaign.research_of(actor.id).total);
        },
    );
    for (realm, points) in yields {
        study(campaign, realm, points);
    }
}

fn study(campaign: &mut Campaign, id: RealmId, mut points: i32) {
    while points > 0
        && let Some(school) = next_school(&campaign[id].research, &campaign[id].syllabus)
    {
        let level = campaign[id].research.level(school) + 1;
        let (cost, realm) = (campaign.research_cost(level), &mut campaign[id]);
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
        if let Some(place) = realm.syllabus.iter().position(|&listed| listed == school) {
            realm.syllabus.remove(place);
        }
        let next = match (
            realm.syllabus.is_empty(),
            next_school(&realm.research, &realm.syllabus),
        ) {
            (_, None) => "Nothing is left to learn.".into(),
            (true, Some(next)) => format!("With no more orders, they turn to {next}."),
            (false, Some(next)) => format!("{next} is next."),
        };
        let text = format!("Your mages have mastered {school} {level}. {next}");
        campaign.tell(id, Report::new(Topic::Magic, text));
    }
}
