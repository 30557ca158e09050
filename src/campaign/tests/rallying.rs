//! The orders that commanders take up unbidden, and who counts as idle.

use super::*;
use crate::campaign::refusal::{RecruitRefusal, Refusal};
use crate::campaign::rules::economy::RealmCommand;
use crate::campaign::rules::orders;

const HOME: ProvinceId = ProvinceId(0);
const FRONT: ProvinceId = ProvinceId(2);
const RESEARCH: Order = Order::Economy(EconomyOrder::Research);

fn set_rally(campaign: &mut Campaign, to: ProvinceId, takes_mages: bool) -> Result<(), Refusal> {
    let rally = RealmCommand::Rally(HOME, Some(Rally { to, takes_mages }));
    command::apply(campaign, RED, &Command::Realm(rally))
}

/// Red's capital has a laboratory and 10 spearmen, and the month is under way.
fn mustering(rally: Option<bool>) -> Campaign {
    let mut campaign = plains(6, 1);
    campaign[HOME].laboratory = true;
    campaign.raise_troops(RED, &"Spearman".into(), 10, HOME);
    if let Some(takes_mages) = rally {
        set_rally(&mut campaign, FRONT, takes_mages).unwrap();
    }
    campaign.stage = Stage::After(Phase::Recruitment);
    campaign
}

fn march_to_the_front() -> Order {
    Order::Military(MilitaryOrder::Move(vec![ProvinceId(1), FRONT]))
}

fn new_mage(campaign: &mut Campaign, at: u16) -> CommanderId {
    let id = campaign.army(RED, at, "Captain", &[]);
    campaign[id].paths = [(crate::battle::magic::Path::Fire, 1)]
        .into_iter()
        .collect();
    id
}

#[test]
fn a_new_mage_researches_if_it_has_a_laboratory_and_only_once() {
    let mut campaign = mustering(None);
    let [housed, homeless] = [0, 1].map(|at| new_mage(&mut campaign, at));
    turn::run_phase(&mut campaign, Phase::Rallying);
    assert_eq!(campaign[housed].order, RESEARCH);
    assert_eq!(campaign[homeless].order, Order::Defend);

    campaign[housed].order = Order::Defend;
    turn::run_phase(&mut campaign, Phase::Rallying);
    assert_eq!(campaign[housed].order, Order::Defend);
}

#[test]
fn a_new_commander_leads_the_garrison_to_the_rally_point_and_mages_go_only_if_asked() {
    for (takes_mages, order) in [(false, RESEARCH), (true, march_to_the_front())] {
        let mut campaign = mustering(Some(takes_mages));
        let captain = campaign.army(RED, 0, "Captain", &[]);
        let mage = new_mage(&mut campaign, 0);
        turn::run_phase(&mut campaign, Phase::Rallying);
        assert_eq!(campaign[captain].order, march_to_the_front());
        assert_eq!(campaign[mage].order, order);

        for _ in 0..2 {
            turn::run_phase(&mut campaign, Phase::FriendlyMovement);
        }
        assert_eq!(campaign[captain].province(), Some(FRONT));
        assert_eq!(campaign[captain].troops().count(), 10);
    }
}

#[test]
fn an_idle_commander_sets_out_only_if_there_are_troops_to_escort() {
    let mut campaign = mustering(Some(false));
    campaign.stage = Stage::Orders;
    let [sentry, escort, spare] = [0; 3].map(|at| campaign.army(RED, at, "Captain", &[]));
    campaign.give(sentry, Order::Defend);
    turn::run_phase(&mut campaign, Phase::Rallying);
    let orders = [sentry, escort, spare].map(|id| campaign[id].order.clone());
    assert_eq!(orders, [Order::Defend, march_to_the_front(), Order::Defend]);
}

#[test]
fn nobody_rallies_through_hostile_land_and_the_ruler_is_told() {
    let mut campaign = mustering(Some(false));
    campaign[ProvinceId(1)].owner = BLUE;
    let captain = campaign.army(RED, 0, "Captain", &[]);
    turn::run_phase(&mut campaign, Phase::Rallying);
    assert!(orders::is_idle(&campaign, captain));
    assert_eq!(campaign[HOME].garrisons[&RED].len(), 10);
    assert!(
        campaign[RED].reports[0]
            .text
            .contains("no way through friendly land")
    );
}

#[test]
fn a_rally_point_is_another_friendly_province_and_a_secret() {
    let mut campaign = plains(6, 1);
    let before = campaign.all_shown_to(BLUE);
    for (to, why) in [
        (0, RecruitRefusal::RallyAtHome),
        (3, RecruitRefusal::RallyInHostileLand),
        (99, RecruitRefusal::RallyInHostileLand),
    ] {
        assert_eq!(
            set_rally(&mut campaign, ProvinceId(to), false),
            Err(why.into())
        );
    }
    set_rally(&mut campaign, FRONT, false).unwrap();
    assert_eq!(campaign.all_shown_to(BLUE), before);
}

#[test]
fn besiegers_are_not_idle() {
    let mut campaign = plains(2, 1);
    let [besieger, besieged] = [RED, BLUE].map(|realm| campaign.army(realm, 0, "Captain", &[]));
    campaign[HOME].fort = Some(Fort {
        owner: BLUE,
        ..Fort::default()
    });
    assert!(!orders::is_idle(&campaign, besieger));
    assert!(orders::is_idle(&campaign, besieged));
}
