//! The queues in which recruits wait for resources and points.

use std::iter::repeat;
use std::mem::take;

use super::recruits::{self, is_recruiting, recruit_price};
use super::{treasury, yields};
use crate::battle::Ability;
use crate::campaign::event::{DroppedOrder, News, RealmEvent};
use crate::campaign::refusal::{RecruitRefusal, Refusal};
use crate::campaign::rules::{religion, reports, units};
use crate::campaign::state::{
    Campaign, Effort, MAX_QUEUE, ProvinceId, Rally, RealmId, Recruit, Whereabouts,
};

/// A schedule looks no further ahead.
const HORIZON: u32 = 99;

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

/// How many sacred units each of the realm's provinces can recruit in a month.
pub fn sacred_limit(campaign: &Campaign, realm: RealmId) -> i32 {
    religion::dominion_strength(campaign, realm).total
}

/// For each entry of the queue, in how many months it will be done: 1 is this month, and `None`
/// is never, as things stand.
pub fn recruitment_schedule(campaign: &Campaign, province: ProvinceId) -> Vec<Option<u32>> {
    let mut jobs = jobs_in(campaign, province);
    if is_recruiting(campaign, province).is_ok() {
        let sacred_units = if jobs.iter().any(|job| job.is_sacred) {
            sacred_limit(campaign, campaign[province].holder())
        } else {
            0
        };
        let capacity = capacity_of(campaign, province, sacred_units);
        for month in 1..=HORIZON {
            work(&mut jobs, capacity, month);
        }
    }
    jobs.iter().map(|job| job.done_in).collect()
}

pub(super) fn enlist(
    campaign: &mut Campaign,
    province: ProvinceId,
    recruit: &Recruit,
) -> Result<(), Refusal> {
    if !recruits::volunteers(campaign, province).contains(recruit) {
        let (kind, has_fort) = (recruit.kind.clone(), campaign[province].fort.is_some());
        return Err(RecruitRefusal::NotOffered { kind, has_fort }.into());
    }
    queue_up(campaign, province, recruit)
}

fn queue_up(
    campaign: &mut Campaign,
    province: ProvinceId,
    recruit: &Recruit,
) -> Result<(), Refusal> {
    recruits::can_order(campaign, province, recruit)?;
    if campaign[province].recruitment.queue.len() >= MAX_QUEUE {
        return Err(RecruitRefusal::QueueFull { max: MAX_QUEUE }.into());
    }
    let (holder, gold) = (
        campaign[province].holder(),
        campaign.rules[&recruit.kind].unit.gold,
    );
    treasury::pay(&mut campaign[holder], gold)?;
    campaign[province].recruitment.queue.push(recruit.clone());
    Ok(())
}

pub(super) fn dismiss(
    campaign: &mut Campaign,
    province: ProvinceId,
    place: usize,
) -> Result<(), Refusal> {
    let is_queued = place < campaign[province].recruitment.queue.len();
    Refusal::unless(is_queued, RecruitRefusal::NotInQueue)?;
    refund(campaign, province, place);
    Ok(())
}

pub(super) fn set_rally(
    campaign: &mut Campaign,
    province: ProvinceId,
    rally: Option<Rally>,
) -> Result<(), Refusal> {
    if let Some(Rally { to, .. }) = rally {
        Refusal::unless(to != province, RecruitRefusal::RallyAtHome)?;
        let goal = campaign.provinces.get(usize::from(to.0));
        let holder = campaign[province].holder();
        let is_friendly = goal.is_some_and(|goal| campaign.are_friends(goal.owner, holder));
        Refusal::unless(is_friendly, RecruitRefusal::RallyInHostileLand)?;
    }
    campaign[province].recruitment.rally = rally;
    Ok(())
}

fn refund(campaign: &mut Campaign, province: ProvinceId, place: usize) {
    let recruit = campaign[province].recruitment.remove(place);
    let (holder, gold) = (
        campaign[province].holder(),
        campaign.rules[&recruit.kind].unit.gold,
    );
    campaign[holder].earn(gold);
}

/// Who will join the realm this month, and whom its repeating queues will then order.
pub(super) fn intake(campaign: &Campaign, realm: RealmId) -> (Vec<&Recruit>, Vec<&Recruit>) {
    let sacred_units = sacred_limit(campaign, realm);
    let (mut joining, mut repeated) = (Vec::new(), Vec::new());
    for province in campaign.province_ids() {
        let orders = &campaign[province].recruitment;
        let is_idle = orders.queue.is_empty() && orders.to_repeat.is_empty();
        if is_idle
            || campaign[province].holder() != realm
            || is_recruiting(campaign, province).is_err()
        {
            continue;
        }
        let mut jobs = jobs_in(campaign, province);
        work(&mut jobs, capacity_of(campaign, province, sacred_units), 1);
        let done = orders.queue.iter().zip(&jobs);
        let done = done.filter_map(|(recruit, job)| job.done_in.and(Some(recruit)));
        if orders.repeats {
            repeated.extend(done.clone().chain(&orders.to_repeat));
        }
        joining.extend(done);
    }
    (joining, repeated)
}

fn capacity_of(campaign: &Campaign, province: ProvinceId, sacred_units: i32) -> Capacity {
    Capacity {
        resources: yields::resources(campaign, province).total,
        recruitment_points: yields::recruitment_points(campaign, province).total,
        commander_points: yields::commander_points(campaign, province).total,
        sacred_units,
    }
}

fn jobs_in(campaign: &Campaign, province: ProvinceId) -> Vec<Job> {
    let orders = &campaign[province].recruitment;
    let progress = orders
        .progress
        .iter()
        .copied()
        .chain(repeat(Effort::default()));
    let job = |(recruit, spent): (&Recruit, Effort)| {
        let price = recruit_price(campaign, recruit);
        Job {
            needs: Effort {
                resources: price.resources,
                points: price.points.total,
            },
            spent,
            is_commander: recruit.as_commander,
            is_sacred: campaign.rules[&recruit.kind].unit.has(Ability::Sacred),
            done_in: None,
        }
    };
    orders.queue.iter().zip(progress).map(job).collect()
}

pub fn recruit(campaign: &mut Campaign) {
    let realms = [RealmId::INDEPENDENTS]
        .into_iter()
        .chain(campaign.players());
    let limits: Vec<_> = realms.map(|realm| sacred_limit(campaign, realm)).collect();
    for province in campaign.province_ids() {
        campaign[province].recruitment.defence_bought = 0;
        if campaign[province].recruitment.queue.is_empty() {
            continue;
        }
        drop_the_impossible(campaign, province);
        let holder = campaign[province].holder();
        match is_recruiting(campaign, province) {
            Ok(()) => work_queue(campaign, province, limits[usize::from(holder.0)]),
            Err(why) => {
                let event = RealmEvent::RecruitsWait {
                    province,
                    refusal: why,
                };
                reports::tell(campaign, holder, News::of(event).at(province));
            }
        }
    }
}

/// Pays back the entries whose fort, laboratory or temple is gone.
fn drop_the_impossible(campaign: &mut Campaign, province: ProvinceId) {
    let volunteers = recruits::volunteers(campaign, province);
    let mut dropped = Vec::new();
    for place in (0..campaign[province].recruitment.queue.len()).rev() {
        let recruit = &campaign[province].recruitment.queue[place];
        if !volunteers.contains(recruit)
            || recruits::can_train(campaign, province, &recruit.kind).is_err()
        {
            dropped.push(recruit.kind.clone());
            refund(campaign, province, place);
        }
    }
    dropped.sort();
    dropped.dedup();
    if !dropped.is_empty() {
        let event = DroppedOrder::RecruitsDropped {
            province,
            kinds: dropped,
        };
        let news = News::of(event).at(province);
        reports::tell(campaign, campaign[province].holder(), news);
    }
}

fn work_queue(campaign: &mut Campaign, province: ProvinceId, sacred_units: i32) {
    let (holder, mut jobs) = (campaign[province].holder(), jobs_in(campaign, province));
    work(&mut jobs, capacity_of(campaign, province, sacred_units), 1);
    let mut orders = take(&mut campaign[province].recruitment);
    orders.progress.clear();
    for (recruit, job) in take(&mut orders.queue).into_iter().zip(jobs) {
        if job.done_in.is_none() {
            orders.queue.push(recruit);
            orders.progress.push(job.spent);
            continue;
        }
        if recruit.as_commander {
            units::raise_commander(campaign, holder, &recruit.kind, Whereabouts::In(province));
        } else {
            campaign.raise_troops(holder, &recruit.kind, 1, province);
        }
        if orders.repeats && orders.to_repeat.len() < MAX_QUEUE {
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
            let volunteers = recruits::volunteers(campaign, province);
            again.retain(|one| {
                volunteers.contains(one) && queue_up(campaign, province, one).is_err()
            });
            campaign[province].recruitment.to_repeat = again;
        }
    }
}
