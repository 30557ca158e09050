//! Assassins, seducers, sirens and spies.

use super::*;
use crate::battle::{Light, Terrain};
use crate::campaign::command::{self, Command};
use crate::campaign::fog;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{economy, fights, military, units};

/// A red agent at work in blue's province 2, which has one commander, and the sea beyond it.
fn plot(agent: &str, intrigue: Intrigue, victim: &str) -> (Campaign, [CommanderId; 2]) {
    let mut campaign = land(4);
    campaign[P[3]].ground.insert(Ground::Sea);
    let ids = [
        campaign.army(RED, 2, agent, &[]),
        campaign.army(BLUE, 2, victim, &[]),
    ];
    campaign.give(ids[0], Order::Intrigue(intrigue));
    military::open_month(&mut campaign);
    (campaign, ids)
}

/// Runs the phase, and returns the ambush that it led to.
fn ambush(campaign: &mut Campaign) -> Option<Ambush> {
    turn::run_phase(campaign, Phase::Assassinations);
    match campaign.next_fight()?.engagement {
        Engagement::Ambush(ambush) => Some(ambush),
        _ => None,
    }
}

fn is_won_over(victim: CommanderId) -> impl Fn(&mut Campaign) -> bool {
    move |campaign| ambush(campaign).is_none() && campaign[victim].realm == RED
}

fn drowns(victim: CommanderId) -> impl Fn(&mut Campaign) -> bool {
    move |campaign| ambush(campaign).is_none() && campaign.actor(victim).is_none()
}

#[test]
fn an_assassin_kills_one_commander_and_stays_hidden() {
    let (mut campaign, [agent, victim]) = plot("Veiled Knife", Intrigue::Assassinate, "Stump");
    campaign[agent].script.then = Some(battle::CommanderOrder::Attack);
    campaign[P[2]].defence = 10;
    assert_chance(&campaign, 50.0, |it| {
        ambush(it).unwrap().light == Light::Night
    });
    campaign.play(&[Phase::Assassinations]);
    assert_eq!(
        (campaign.where_is(victim), campaign[P[2]].owner),
        (None, BLUE)
    );
    assert!(campaign[agent].is_hidden && campaign.last_record().defenders.started() == 1);
}

#[test]
fn an_assassin_with_no_script_attacks() {
    let (mut campaign, [_, victim]) = plot("Veiled Knife", Intrigue::Assassinate, "Stump");
    campaign.play(&[Phase::Assassinations]);
    assert_eq!(campaign.where_is(victim), None);
}

#[test]
fn only_five_guards_can_come_each_by_its_own_chance() {
    let (mut campaign, [_, victim]) = plot("Veiled Knife", Intrigue::Assassinate, "Chief");
    for order in [Some(battle::Order::GuardCommander), None] {
        let soldiers = vec![campaign.new_soldier(&"Man".into()); 8];
        let tactics = Tactics {
            order,
            ..Tactics::default()
        };
        campaign[victim].squads.push(Squad { tactics, soldiers });
    }
    let mut guards = 0;
    for mut copy in campaign.reseeded(150) {
        copy.play(&[Phase::Assassinations]);
        let side_losses = &copy.last_record().defenders;
        guards += side_losses.started() as usize - 1;
        assert_eq!(copy.heads(BLUE, 2), 17 - side_losses.dead() as usize);
    }
    // Patience 2 takes 20 off the usual 50%.
    assert_share(guards, 150 * 5, 30.0);
}

#[test]
fn slaves_are_at_hand_in_one_ambush_of_five() {
    let (mut campaign, [_, victim]) = plot("Veiled Knife", Intrigue::Assassinate, "Chief");
    campaign[victim].gems[Path::Blood] = 20;
    assert_chance(&campaign, 20.0, |it| {
        ambush(it);
        fights::find_next_fight(it);
        military::fight_level(it).unwrap().defender.commanders[0].gems[Path::Blood] > 0
    });
}

#[test]
fn only_a_climber_reaches_into_a_besieged_fort() {
    for (agent, reaches) in [("Cutthroat", false), ("Veiled Knife", true)] {
        let (mut campaign, _) = plot(agent, Intrigue::Assassinate, "Chief");
        economy::raise_fort(&mut campaign, P[2], BLUE, 0);
        campaign[P[2]].owner = RED;
        assert_eq!(ambush(&mut campaign).is_some(), reaches);
    }
}

#[test]
fn a_hidden_commander_is_no_target() {
    let (mut campaign, [_, victim]) = plot("Veiled Knife", Intrigue::Assassinate, "Scout");
    campaign.order_to(victim, MilitaryOrder::Hide);
    military::open_month(&mut campaign);
    assert_eq!(ambush(&mut campaign), None);
}

#[test]
fn a_seducer_wins_by_charm_and_a_near_miss_is_kept_secret() {
    let (campaign, [_, victim]) = plot("Dryad", Intrigue::Seduce, "Chief");
    assert_chance(&campaign, 45.7726, is_won_over(victim));
    // It comes to blows only if the victim's roll is 3 or more higher.
    assert_chance(&campaign, 30.1668, |it| ambush(it).is_some());
}

#[test]
fn the_seduced_flee_with_their_items_and_without_their_troops() {
    let (mut campaign, [agent, victim]) = plot("Dryad", Intrigue::Seduce, "Chief");
    campaign[victim].items.push("Troll Heart".into());
    campaign.raise_troops(BLUE, &"Man".into(), 5, P[2]);
    units::take_troops(&mut campaign, victim);
    let won = |mut copy| is_won_over(victim)(&mut copy).then_some(copy);
    let campaign = campaign.reseeded(20).find_map(won).unwrap();
    assert_eq!(
        [agent, victim].map(|id| campaign.where_is(id)),
        [Some(1); 2]
    );
    assert_eq!(
        (campaign[victim].items.len(), campaign.heads(BLUE, 2)),
        (1, 5)
    );
    assert!(!campaign.was_told(BLUE, &campaign[agent].name));
}

#[test]
fn seduction_needs_the_other_sex_a_mortal_and_somewhere_to_run() {
    let always_fights =
        |campaign: &Campaign| assert_chance(campaign, 100.0, |it| ambush(it).is_some());
    always_fights(&plot("Minstrel", Intrigue::Seduce, "Chief").0);
    let (mut campaign, [_, victim]) = plot("Dryad", Intrigue::Seduce, "Chief");
    campaign[victim].rank = Rank::Prophet;
    assert_chance(&campaign, 0.0, is_won_over(victim));
    campaign[victim].rank = Rank::Common;
    campaign[P[1]].owner = BLUE;
    assert_chance(&campaign, 0.0, |it| {
        ambush(it).is_some() || it[victim].realm == RED
    });
}

#[test]
fn a_comb_makes_its_bearer_a_woman_with_one_more_charm() {
    let (mut campaign, [agent, victim]) = plot("Minstrel", Intrigue::Seduce, "Chief");
    campaign[agent].items.push("Moonsilver Comb".into());
    assert_chance(&campaign, 54.2274, is_won_over(victim));
}

#[test]
fn a_dream_must_beat_magic_resistance_first() {
    let (mut campaign, [_, victim]) = plot("Night Visitor", Intrigue::Seduce, "Chief");
    // 13 against resistance 10, then 12 against morale 10.
    assert_chance(&campaign, 69.8332 * 0.623907, is_won_over(victim));
    // Over a pass she must carry him, which she can unless he is larger.
    campaign.set_border(1, 2, Crossing::Pass);
    assert_chance(&campaign, 69.8332 * 0.623907, is_won_over(victim));
    campaign[victim].body.kind = "Knight".into();
    assert_chance(&campaign, 0.0, is_won_over(victim));
}

#[test]
fn a_victim_of_the_same_sex_keeps_no_secret_even_if_she_could_not_be_carried_off() {
    let (mut campaign, [_, victim]) = plot("Night Visitor", Intrigue::Seduce, "Knight");
    campaign[victim].items.push("Moonsilver Comb".into());
    campaign.set_border(1, 2, Crossing::Pass);
    assert_chance(&campaign, 100.0, |it| {
        ambush(it).is_some() || it.was_told(RED, "slept on untroubled")
    });
}

#[test]
fn corruption_ignores_sex_and_every_failure_is_a_fight() {
    let (campaign, [agent, victim]) = plot("Gilded Tongue", Intrigue::Corrupt, "Chief");
    assert_chance(&campaign, 45.7726, is_won_over(victim));
    assert_chance(&campaign, 54.2274, |it| ambush(it).is_some());
    // The forecast is against morale 12.
    let forecast = Intrigue::Corrupt.forecast(&campaign, campaign.actor(agent).unwrap());
    assert_eq!(forecast.chance.unwrap().total, 30);
}

#[test]
fn a_siren_drowns_a_man_who_fails_both_rolls() {
    let (mut campaign, [agent, victim]) = plot("Siren", Intrigue::Lure, "Chief");
    // 16 against resistance 10 and 11 against morale 10, with the ties.
    assert_chance(&campaign, 89.1966 * 0.623907, drowns(victim));
    campaign[victim].body.kind = "Wise Woman".into();
    assert_chance(&campaign, 0.0, drowns(victim));
    campaign[P[3]].ground.remove(Ground::Sea);
    assert!(
        Intrigue::Lure
            .check(&campaign, campaign.actor(agent).unwrap())
            .is_err()
    );
}

#[test]
fn a_victim_who_breathes_water_fights_under_it() {
    let (mut campaign, [_, victim]) = plot("Siren", Intrigue::Lure, "Chief");
    campaign[victim].items.push("Gill Charm".into());
    assert_chance(&campaign, 0.0, drowns(victim));
    let fights = |mut copy| ambush(&mut copy).map(|_| copy);
    let mut campaign = campaign.reseeded(20).find_map(fights).unwrap();
    fights::find_next_fight(&mut campaign);
    assert_eq!(
        military::fight_level(&campaign).unwrap().terrain,
        Terrain::Sea
    );
}

#[test]
fn the_strong_break_out_of_a_web() {
    let (mut campaign, [agent, victim]) = plot("Loom Widow", Intrigue::Lure, "Chief");
    let lured = 89.1966 * 0.623907;
    assert_chance(&campaign, lured * 0.858520, drowns(victim));
    assert_chance(&campaign, lured * 0.141480, |it| ambush(it).is_some());
    campaign[P[2]].ground.insert(Ground::Waste);
    assert!(
        Intrigue::Lure
            .check(&campaign, campaign.actor(agent).unwrap())
            .is_err()
    );
}

#[test]
fn a_spy_causes_an_open_d20_of_unrest_and_sees_more_than_a_scout() {
    let (campaign, _) = plot("Court Spy", Intrigue::CauseUnrest, "Chief");
    for (unrest, percent) in [(1..=10, 50.0), (20..=999, 5.0)] {
        assert_chance(&campaign, percent, |it| {
            ambush(it).is_none() && unrest.contains(&it[P[2]].unrest)
        });
    }
    assert_eq!(fog::seen_by(&campaign, RED).sight(P[2]), Sight::Spied);
}

#[test]
fn a_spy_infiltrates_a_capital_half_the_time() {
    let mut campaign = land(4);
    let [outside, spy] = [2, 3].map(|at| campaign.army(RED, at, "Court Spy", &[]));
    let order = Order::Intrigue(Intrigue::Infiltrate);
    assert!(command::apply(&mut campaign, RED, &Command::Order(outside, order.clone())).is_err());
    campaign.give(spy, order);
    assert_chance(&campaign, 50.0, |it| {
        ambush(it).is_none() && it.military.has_infiltrated(RED, BLUE)
    });
}

#[test]
fn from_morale_20_a_victim_is_not_even_tempted_by_a_web() {
    // A woman is never lured by one. The comb makes one of either.
    for (victim, is_scornful) in [("Chief", false), ("Colossus", true)] {
        let (mut campaign, [_, victim]) = plot("Loom Widow", Intrigue::Lure, victim);
        campaign[victim].items.push("Moonsilver Comb".into());
        assert!(ambush(&mut campaign).is_none());
        assert!(campaign.was_told(RED, "would not follow"));
        assert_eq!(campaign.was_told(RED, "not even tempted"), is_scornful);
    }
}
