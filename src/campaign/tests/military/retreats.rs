//! Where fugitives go.

use super::*;
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::rules::{economy, military};

/// Red has just fled from blue's province 2, with home on one side and more of blue on the other.
fn routed(
    leader: &str,
    troops: &[(&str, usize)],
    change: impl FnOnce(&mut Campaign),
) -> (Campaign, CommanderId) {
    let mut campaign = land(4);
    let id = campaign.army(RED, 1, leader, troops);
    campaign.army(BLUE, 2, "Stump", &[]);
    campaign.march_to(id, &[2]);
    campaign.march_out();
    let mut game = duel();
    game.agree_draw();
    fights::settle(&mut campaign, SettleMethod::duel(&game).unwrap());
    campaign.military.records.clear();
    change(&mut campaign);
    (campaign, id)
}

fn gets_home(id: CommanderId) -> impl Fn(&mut Campaign) -> bool {
    move |campaign| {
        campaign.play(&[Phase::Retreats]);
        campaign.where_is(id) == Some(1)
    }
}

/// Morale 10 holds against 10 this often.
const STEADY: f64 = 0.542274;

#[test]
fn a_commander_keeps_its_head_by_luck_or_morale_or_else_runs_any_way() {
    let (campaign, id) = routed("Man", &[], |_| {});
    let panics = 0.5 * (1.0 - STEADY);
    assert_chance(&campaign, 100.0 * (1.0 - panics / 2.0), gets_home(id));
}

#[test]
fn knowing_the_country_is_a_third_chance() {
    let (campaign, id) = routed("Scout", &[], |it| it[P[2]].ground.insert(Ground::Forest));
    let panics = 0.5 * (1.0 - STEADY) * 0.5;
    assert_chance(&campaign, 100.0 * (1.0 - panics / 2.0), gets_home(id));
}

#[test]
fn a_fearless_commander_all_but_always_gets_home() {
    let (campaign, id) = routed("Colossus", &[], |_| {});
    assert_chance(&campaign, 100.0 - 0.08 / 2.0, gets_home(id));
}

#[test]
fn a_fugitive_dies_at_a_border_that_it_cannot_cross() {
    for crossing in [Crossing::River, Crossing::Pass, Crossing::Impassable] {
        let (campaign, id) = routed("Man", &[("Man", 3)], |it| it.set_border(1, 2, crossing));
        for mut copy in campaign.reseeded(20) {
            assert!(!gets_home(id)(&mut copy));
            assert_eq!((0..4).map(|at| copy.heads(RED, at)).sum::<usize>(), 0);
            assert!(copy.was_told(RED, "4 died on the way"));
        }
    }
}

#[test]
fn troops_follow_by_morale_and_the_rest_straggle() {
    // The undisciplined roll at -3: morale 11 then holds 37.6% of the time.
    for (kind, follows) in [("Man", STEADY), ("Raider", 0.376093)] {
        let (campaign, id) = routed("Colossus", &[(kind, 30)], |_| {});
        let (mut led, mut unled) = (0, 0);
        for mut copy in campaign.reseeded(100) {
            assert!(gets_home(id)(&mut copy));
            led += copy[id].troops().count();
            unled += copy[P[1]].garrisons.get(&RED).map_or(0, Vec::len);
        }
        assert_share(led, 3000, 100.0 * follows);
        // Half keep their heads, and half of the rest happen to run the right way.
        assert_share(unled, 3000, 100.0 * (1.0 - follows) * 0.75);
    }
}

#[test]
fn a_smart_fugitive_makes_for_its_fort() {
    let (campaign, id) = routed("Man", &[], |it| economy::raise_fort(it, P[2], RED, 0));
    assert_chance(&campaign, 100.0 * (1.0 - 0.5 * (1.0 - STEADY)), |it| {
        it.play(&[Phase::Retreats]);
        it.where_is(id) == Some(2) && military::is_behind_walls(it, id)
    });
}

/// A blue colossus in province 2, whom its first wound sends home, and a red one in province 1.
fn homing() -> (Campaign, [CommanderId; 2]) {
    let mut campaign = land(4);
    let red = campaign.army(RED, 1, "Colossus", &[]);
    let blue = campaign.army(BLUE, 2, "Colossus", &[]);
    campaign[blue].items.push("Homing Stone".into());
    (campaign, [red, blue])
}

#[test]
fn whoever_is_sent_home_to_a_capital_that_falls_in_the_same_fight_dies() {
    let (mut campaign, [red, blue]) = homing();
    campaign[BLUE].capital = Some(P[2]);
    campaign.march_to(red, &[2]);
    campaign.make_war();
    assert_eq!((campaign[P[2]].owner, campaign.where_is(blue)), (RED, None));
    assert!(campaign.was_told(BLUE, "a capital that is lost"));
}

#[test]
fn whoever_is_sent_home_from_a_march_is_behind_the_walls_at_once() {
    let (mut campaign, [_, blue]) = homing();
    economy::raise_fort(&mut campaign, P[3], BLUE, 0);
    campaign.march_to(blue, &[1]);
    let mut homecomings = 0;
    for mut copy in campaign.reseeded(4) {
        copy.march_out();
        copy.fight_all();
        // Now and then it ends in the Void.
        if copy.where_is(blue) == Some(3) {
            assert!(military::is_behind_walls(&copy, blue));
            homecomings += 1;
        }
    }
    assert!(homecomings > 0);
}
