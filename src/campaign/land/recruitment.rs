//! The queues in which recruits wait for resources and points.

use std::iter::repeat;
use std::mem::take;

use serde::{Deserialize, Serialize};

use crate::battle::Ability;
use crate::campaign::{
    Campaign, ProvinceId, RealmId, Recruit, Recruitment, Refusal, Report, Topic, Whereabouts,
};

pub(super) const LONGEST_QUEUE: usize = 250;
/// A schedule looks no further ahead.
const HORIZON: u32 = 99;

/// Resources, with recruitment or commander points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effort {
    pub resources: i32,
    pub points: i32,
}

/// What a province can do in a month.
#[derive(Clone, Copy)]
struct Capacity {
    resources: i32,
    recruitment_points: i32,
    commander_points: i32,
    sacred_units: i32,
}

/// An entry of a queue, at work.
struct Job {
    needs: Effort,
    spent: Effort,
    is_commander: bool,
    is_sacred: bool,
    done_in: Option<u32>,
}

/// Serves the commanders in order and then the troops. In each line, the first that cannot be
/// finished takes what is left; sacred units past the limit let the others by.
fn work(jobs: &mut [Job], mut left: Capacity, month: u32) {
    let lines = [
        (true, left.commander_points),
        (false, left.recruitment_points),
    ];
    for (is_commander, mut points) in lines {
        let waits = |job: &&mut Job| job.done_in.is_none() && job.is_commander == is_commander;
        for job in jobs.iter_mut().filter(waits) {
            if job.is_sacred && left.sacred_units <= 0 {
                continue;
            }
            let has_gear = spend(
                &mut left.resources,
                &mut job.spent.resources,
                job.needs.resources,
            );
            let has_hands = spend(&mut points, &mut job.spent.points, job.needs.points);
            if !(has_gear && has_hands) {
                break;
            }
            job.done_in = Some(month);
            left.sacred_units -= i32::from(job.is_sacred);
        }
    }
}

/// Moves what it can from `stock` to `spent`, and says whether that now meets the need.
fn spend(stock: &mut i32, spent: &mut i32, need: i32) -> bool {
    let amount = need.saturating_sub(*spent).min(*stock).max(0);
    *stock -= amount;
    *spent += amount;
    *spent >= need
}

impl Recruitment {
    fn remove(&mut self, place: usize) -> Recruit {
        if place < self.progress.len() {
            self.progress.remove(place);
        }
        self.queue.remove(place)
    }
}

impl Campaign {
    /// How many sacred units each of the realm's provinces can recruit in a month.
    pub fn sacred_limit(&self, realm: RealmId) -> i32 {
        self.dominion_strength(realm).total
    }

    /// For each entry of the queue, in how many months it will be done: 1 is this month, and `None`
    /// is never, as things stand.
    pub fn recruitment_schedule(&self, province: ProvinceId) -> Vec<Option<u32>> {
        let mut jobs = self.jobs(province);
        if self.is_recruiting(province).is_ok() {
            let sacred_units = if jobs.iter().any(|job| job.is_sacred) {
                self.sacred_limit(self[province].holder())
            } else {
                0
            };
            let capacity = self.capacity(province, sacred_units);
            for month in 1..=HORIZON {
                work(&mut jobs, capacity, month);
            }
        }
        jobs.iter().map(|job| job.done_in).collect()
    }

    /// Forgets all that the province's last holder had ordered and paid for there.
    pub fn forfeit_orders(&mut self, province: ProvinceId) {
        self[province].recruitment = Recruitment::default();
        self[province].works.clear();
    }

    pub(super) fn enlist(
        &mut self,
        province: ProvinceId,
        recruit: &Recruit,
    ) -> Result<(), Refusal> {
        if !self.volunteers(province).contains(recruit) {
            let hint = match self[province].fort {
                None => " A nation's own units need a fort.",
                Some(_) => "",
            };
            let why = format!("No {} can be recruited here.{hint}", recruit.kind);
            return Err(Refusal::new(why));
        }
        self.queue_up(province, recruit)
    }

    fn queue_up(&mut self, province: ProvinceId, recruit: &Recruit) -> Result<(), Refusal> {
        self.can_order(province, recruit)?;
        if self[province].recruitment.queue.len() >= LONGEST_QUEUE {
            let why = format!("A queue holds at most {LONGEST_QUEUE} recruits.");
            return Err(Refusal::new(why));
        }
        let (holder, gold) = (self[province].holder(), self.rules[&recruit.kind].unit.gold);
        self[holder].pay(gold)?;
        self[province].recruitment.queue.push(recruit.clone());
        Ok(())
    }

    pub(super) fn dismiss(&mut self, province: ProvinceId, place: usize) -> Result<(), Refusal> {
        let is_queued = place < self[province].recruitment.queue.len();
        Refusal::unless(is_queued, "The queue has no such entry.")?;
        self.refund(province, place);
        Ok(())
    }

    fn refund(&mut self, province: ProvinceId, place: usize) {
        let recruit = self[province].recruitment.remove(place);
        let (holder, gold) = (self[province].holder(), self.rules[&recruit.kind].unit.gold);
        self[holder].earn(gold);
    }

    /// Who will join the realm this month, and whom its repeating queues will then order.
    pub(super) fn intake(&self, realm: RealmId) -> (Vec<&Recruit>, Vec<&Recruit>) {
        let sacred_units = self.sacred_limit(realm);
        let (mut joining, mut repeated) = (Vec::new(), Vec::new());
        for province in self.province_ids() {
            let orders = &self[province].recruitment;
            let is_idle = orders.queue.is_empty() && orders.to_repeat.is_empty();
            if is_idle || self[province].holder() != realm || self.is_recruiting(province).is_err()
            {
                continue;
            }
            let mut jobs = self.jobs(province);
            work(&mut jobs, self.capacity(province, sacred_units), 1);
            let done = orders.queue.iter().zip(&jobs);
            let done = done.filter_map(|(recruit, job)| job.done_in.and(Some(recruit)));
            if orders.repeats {
                repeated.extend(done.clone().chain(&orders.to_repeat));
            }
            joining.extend(done);
        }
        (joining, repeated)
    }

    fn capacity(&self, province: ProvinceId, sacred_units: i32) -> Capacity {
        Capacity {
            resources: self.resources(province).total,
            recruitment_points: self.recruitment_points(province).total,
            commander_points: self.commander_points(province).total,
            sacred_units,
        }
    }

    fn jobs(&self, province: ProvinceId) -> Vec<Job> {
        let orders = &self[province].recruitment;
        let progress = orders
            .progress
            .iter()
            .copied()
            .chain(repeat(Effort::default()));
        let job = |(recruit, spent): (&Recruit, Effort)| {
            let price = self.price(recruit);
            Job {
                needs: Effort {
                    resources: price.resources,
                    points: price.points.total,
                },
                spent,
                is_commander: recruit.as_commander,
                is_sacred: self.rules[&recruit.kind].unit.has(Ability::Sacred),
                done_in: None,
            }
        };
        orders.queue.iter().zip(progress).map(job).collect()
    }
}

pub fn recruit(campaign: &mut Campaign) {
    let realms = [RealmId::INDEPENDENTS]
        .into_iter()
        .chain(campaign.players());
    let limits: Vec<_> = realms.map(|realm| campaign.sacred_limit(realm)).collect();
    for province in campaign.province_ids() {
        campaign[province].recruitment.defence_bought = 0;
        if campaign[province].recruitment.queue.is_empty() {
            continue;
        }
        drop_the_impossible(campaign, province);
        let holder = campaign[province].holder();
        match campaign.is_recruiting(province) {
            Ok(()) => work_queue(campaign, province, limits[usize::from(holder.0)]),
            Err(why) => {
                let text = format!(
                    "The recruits in {} must wait. {why}",
                    campaign[province].name
                );
                campaign.tell(holder, Report::new(Topic::Realm, text).at(province));
            }
        }
    }
}

/// Pays back the entries whose fort, laboratory or temple is gone.
fn drop_the_impossible(campaign: &mut Campaign, province: ProvinceId) {
    let volunteers = campaign.volunteers(province);
    let mut dropped = Vec::new();
    for place in (0..campaign[province].recruitment.queue.len()).rev() {
        let recruit = &campaign[province].recruitment.queue[place];
        if !volunteers.contains(recruit) || campaign.can_train(province, &recruit.kind).is_err() {
            dropped.push(recruit.kind.to_string());
            campaign.refund(province, place);
        }
    }
    dropped.sort();
    dropped.dedup();
    if !dropped.is_empty() {
        let text = format!(
            "{} can no longer recruit these, and their gold is back in the treasury: {}.",
            campaign[province].name,
            dropped.join(", ")
        );
        let report = Report::new(Topic::DroppedOrder, text).at(province);
        campaign.tell(campaign[province].holder(), report);
    }
}

fn work_queue(campaign: &mut Campaign, province: ProvinceId, sacred_units: i32) {
    let (holder, mut jobs) = (campaign[province].holder(), campaign.jobs(province));
    work(&mut jobs, campaign.capacity(province, sacred_units), 1);
    let mut orders = take(&mut campaign[province].recruitment);
    orders.progress.clear();
    for (recruit, job) in take(&mut orders.queue).into_iter().zip(jobs) {
        if job.done_in.is_none() {
            orders.queue.push(recruit);
            orders.progress.push(job.spent);
            continue;
        }
        if recruit.as_commander {
            campaign.raise_commander(holder, &recruit.kind, Whereabouts::In(province));
        } else {
            campaign.raise_troops(holder, &recruit.kind, 1, province);
        }
        if orders.repeats && orders.to_repeat.len() < LONGEST_QUEUE {
            orders.to_repeat.push(recruit);
        }
    }
    while orders.progress.last() == Some(&Effort::default()) {
        orders.progress.pop();
    }
    campaign[province].recruitment = orders;
}

/// Orders again whoever a repeating queue has finished. Those that cannot be had yet are tried next month.
pub fn repeat_recruitment(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        let mut again = take(&mut campaign[province].recruitment.to_repeat);
        if !again.is_empty() {
            let volunteers = campaign.volunteers(province);
            again.retain(|one| {
                volunteers.contains(one) && campaign.queue_up(province, one).is_err()
            });
            campaign[province].recruitment.to_repeat = again;
        }
    }
}
