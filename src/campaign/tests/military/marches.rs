//! Map move, prices, borders, routes and collisions.

use super::*;
use crate::campaign::explain::Outlook;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{military, units};
use crate::campaign::{fog, turn};

fn map_move(leader: &str, troops: &[(&str, usize)], change: impl Fn(&mut Commander)) -> i32 {
    let mut campaign = land(2);
    let id = campaign.army(RED, 0, leader, troops);
    change(&mut campaign[id]);
    units::map_move(&campaign, id).total
}

#[test]
fn a_party_marches_as_its_slowest_member() {
    for (troop, expected) in [
        ("Man", 2 * 6 + 2),
        ("Reef Thrall", 2 * 6 + 2 - 2),
        // Twice the encumbrance of body armour, 6 at most.
        ("Spearman", 14 - 2),
        ("Man-at-Arms", 14 - 6),
        ("Knight", 3 * 6 + 2 - 6),
        ("Stump", 0),
    ] {
        assert_eq!(
            map_move("Chief", &[(troop, 1)], |_| {}),
            expected,
            "{troop}"
        );
    }
}

#[test]
fn a_commander_has_two_more_and_wings_six_more() {
    for (leader, expected) in [
        ("Man", 16),
        ("Sprite", 2 * 6 + 8 + 2),
        ("Dawn Templar", 22),
        // 42 + 2, to the nearest 5.
        ("Quickling Prince", 45),
        // From 100, a commander has no more.
        ("Queen of the Gale", 100),
    ] {
        assert_eq!(map_move(leader, &[], |_| {}), expected, "{leader}");
    }
}

#[test]
fn wounds_age_and_gear_change_a_commanders_map_move() {
    let afflicted = |affliction| map_move("Man", &[], |one| one.body.afflictions.push(affliction));
    assert_eq!(afflicted(Affliction::Limp), 16 - 4);
    assert_eq!(afflicted(Affliction::Crippled), 16 / 4);
    assert_eq!(afflicted(Affliction::Shrunk), 16 - 2);
    let span = DRILL[&UnitName::from("Man")].age.span;
    assert_eq!(map_move("Man", &[], |one| one.body.age = span), 16 - 2);
    assert_eq!(map_move("Man", &[], |one| one.body.age = 3 * span), 16 - 6);
    let bearing = |leader, item: &str| map_move(leader, &[], |one| one.items.push(item.into()));
    assert_eq!(bearing("Man", "Drover's Boots"), 16 + 6);
    // Two for each step of size, unless the map move is 100 or more.
    assert_eq!(bearing("Man", "Ogre's Belt"), 16 + 2);
    assert_eq!(bearing("Queen of the Gale", "Ogre's Belt"), 100);
    // Magic armour counts one lighter, and half of that for one who never tires.
    assert_eq!(bearing("Man", "Starmetal Plate"), 16 - 2);
    assert_eq!(bearing("Colossus", "Starmetal Plate"), 16 - 1);
}

#[test]
fn a_rug_carries_fourteen_size_points() {
    let with_rug = |men| {
        map_move("Chief", &[("Man", men)], |one| {
            one.items.push("Wind Rug".into())
        })
    };
    assert_eq!((with_rug(6), with_rug(7)), (20, 14));
}

#[test]
fn a_border_costs_the_prices_of_both_its_sides() {
    let cost = |leader, change: &dyn Fn(&mut Campaign)| {
        let mut campaign = land(4);
        let id = campaign.army(RED, 0, leader, &[]);
        change(&mut campaign);
        let forecast =
            MilitaryOrder::Move(vec![P[1]]).forecast(&campaign, campaign.actor(id).unwrap());
        forecast.figures[1].1.total
    };
    let on = |ground| move |campaign: &mut Campaign| campaign[P[1]].ground.insert(ground);
    let hostile = |campaign: &mut Campaign| campaign[P[1]].owner = BLUE;
    assert_eq!(cost("Man", &|_| {}), 3 + 3);
    assert_eq!(cost("Man", &on(Ground::Forest)), 3 + 5);
    assert_eq!(cost("Man", &on(Ground::Cave)), 3 + 6);
    assert_eq!(cost("Man", &on(Ground::Swamp)), 3 + 7);
    assert_eq!(cost("Scout", &on(Ground::Forest)), 3 + 5 - 2);
    assert_eq!(cost("Man", &hostile), 3 + 3 + 4);
    assert_eq!(cost("Scout", &hostile), 3 + 3 + 3);
    assert_eq!(cost("Man", &|it| it[P[1]].scales.heat = -1), 3 + 3 + 1);
    assert_eq!(
        cost("Man", &|it| it.set_border(0, 1, Crossing::Road)),
        2 + 2
    );
    assert_eq!(cost("Sprite", &on(Ground::Swamp)), 3 + 3);
    assert_eq!(cost("Sprite", &hostile), 3 + 4);
}

#[test]
fn a_route_takes_months_and_each_fight_ends_one() {
    let mut campaign = land(12);
    let id = campaign.army(RED, 0, "Chief", &[("Man", 5)]);
    let actor = campaign.actor(id).unwrap();
    let route = military::route(&campaign, actor, ProvinceId(7), false).unwrap();
    assert_eq!(military::reach(&campaign, actor, false), [P[1], P[2]]);
    // 14 pays for two borders at 6, but not for one at 6 and a hostile one at 10.
    let stops = [2, 4, 5, 6, 7];
    assert_eq!(
        military::route_stops(&campaign, actor, &route, false),
        stops.map(ProvinceId)
    );
    campaign.order_to(id, MilitaryOrder::Move(route));
    for stop in stops {
        turn::resolve(&mut campaign);
        assert_eq!(campaign.where_is(id), Some(stop));
    }
    assert_eq!(campaign[id].order, Order::Defend);
    assert_eq!(campaign[ProvinceId(7)].owner, RED);
}

#[test]
fn one_border_can_always_be_crossed() {
    let mut campaign = land(6);
    campaign[P[1]].ground.insert(Ground::Swamp);
    let id = campaign.army(RED, 0, "Chief", &[("Man-at-Arms", 1)]);
    campaign.march_to(id, &[1, 2]);
    campaign.make_war();
    assert_eq!(campaign.where_is(id), Some(1));
}

#[test]
fn rivers_passes_and_seas_bar_those_without_the_means() {
    let crosses = |leader, crossing, heat: [i32; 2], is_sea| {
        let mut campaign = land(4);
        campaign.set_border(0, 1, crossing);
        [campaign[P[0]].scales.heat, campaign[P[1]].scales.heat] = heat;
        if is_sea {
            campaign[P[1]].ground.insert(Ground::Sea);
        }
        let id = campaign.army(RED, 0, leader, &[]);
        campaign.may(id, MilitaryOrder::Move(vec![P[1]]))
    };
    use Crossing::*;
    for (leader, crossing, heat, is_open) in [
        ("Man", River, [0, 0], false),
        ("Man", River, [-1, 0], false),
        ("Man", River, [-1, -1], true),
        ("Fen Chief", River, [0, 0], true),
        ("Tide Lord", River, [0, 0], true),
        ("Sprite", River, [0, 0], true),
        ("Wisp", River, [0, 0], false),
        ("Wisp", Pass, [0, 0], true),
        ("Vampire Count", River, [-1, -1], false),
        ("Man", Pass, [1, 0], false),
        ("Man", Pass, [1, 1], true),
        ("Jarl", Pass, [-3, -3], true),
        ("Sprite", Pass, [0, 0], true),
        ("Sprite", Impassable, [0, 0], false),
    ] {
        assert_eq!(
            crosses(leader, crossing, heat, false),
            is_open,
            "{leader} {crossing:?} {heat:?}"
        );
    }
    let dives = |leader| crosses(leader, Open, [0, 0], true);
    assert_eq!(
        ["Man", "Fen Chief", "Tide Lord"].map(dives),
        [false, false, true]
    );
}

#[test]
fn a_route_goes_round_a_river_and_is_dropped_if_one_thaws() {
    let mut campaign = land(8);
    campaign.set_border(0, 2, Crossing::River);
    let id = campaign.army(RED, 0, "Chief", &[]);
    let actor = campaign.actor(id).unwrap();
    assert_eq!(
        military::route(&campaign, actor, P[2], false).unwrap(),
        [P[1], P[2]]
    );
    (campaign[P[0]].scales.heat, campaign[P[2]].scales.heat) = (-1, -1);
    assert_eq!(
        military::route(&campaign, actor, P[2], false).unwrap(),
        [P[2]]
    );
    campaign.march_to(id, &[2]);
    campaign[P[2]].scales.heat = 0;
    campaign.make_war();
    assert_eq!(campaign.where_is(id), Some(0));
    assert!(campaign.was_told(RED, "river"));
}

#[test]
fn a_route_that_leaves_the_map_is_refused() {
    let mut campaign = land(4);
    let id = campaign.army(RED, 0, "Chief", &[]);
    for route in [
        vec![],
        vec![P[2]],
        vec![P[1], ProvinceId(900)],
        [P[1], P[0]].repeat(9),
    ] {
        assert!(!campaign.may(id, MilitaryOrder::Move(route)));
    }
    assert!(!campaign.may(id, MilitaryOrder::Raid(ProvinceId(900))));
}

/// Red marches from 1 to 2 and blue the other way, each with a chief and so many men, all worth 10.
fn head_on(red: usize, blue: usize) -> (Campaign, [CommanderId; 2]) {
    let mut campaign = land(4);
    let red = campaign.army(RED, 1, "Chief", &[("Man", red)]);
    let blue = campaign.army(BLUE, 2, "Chief", &[("Man", blue)]);
    campaign.march_to(red, &[2]);
    campaign.march_to(blue, &[1]);
    (campaign, [red, blue])
}

fn meet(campaign: &mut Campaign, ids: [CommanderId; 2]) -> [Option<u16>; 2] {
    campaign.play(&[Phase::FriendlyMovement, Phase::Movement]);
    ids.map(|id| campaign.where_is(id))
}

#[test]
fn small_armies_may_pass_each_other() {
    let (campaign, ids) = head_on(9, 19);
    // Of 0 to 349, 249 numbers are above 100 and 149 above 200.
    let chance = 100.0 * (249.0 / 350.0) * (149.0 / 350.0);
    assert_chance(&campaign, chance, |it| meet(it, ids) == [Some(2), Some(1)]);
}

#[test]
fn the_greater_army_is_likelier_to_push_the_other_back() {
    let (campaign, ids) = head_on(79, 39);
    // 80 + d800 against 40 + d400: blue wins ties, and so whenever its die is at least 40 higher.
    let pushed_back = 100.0 * (360.0 * 361.0 / 2.0) / (800.0 * 400.0);
    assert_chance(&campaign, pushed_back, |it| {
        meet(it, ids) == [Some(1), Some(1)]
    });
    assert_chance(&campaign, 100.0 - pushed_back, |it| {
        meet(it, ids) == [Some(2), Some(2)]
    });
}

#[test]
fn a_sneak_passes_through_enemies_and_stays_hidden() {
    let mut campaign = land(4);
    let scout = campaign.army(RED, 1, "Scout", &[]);
    let chief = campaign.army(RED, 1, "Huntmaster", &[("Man", 1)]);
    campaign.army(BLUE, 2, "Chief", &[]);
    assert!(!campaign.may(chief, MilitaryOrder::Sneak(vec![P[2]])));
    campaign.order_to(scout, MilitaryOrder::Sneak(vec![P[2]]));
    turn::resolve(&mut campaign);
    assert_eq!(
        (campaign.where_is(scout), campaign[scout].is_hidden),
        (Some(2), true)
    );
    assert_eq!((campaign.military.fought, campaign[P[2]].owner), (0, BLUE));
    assert_eq!(fog::seen_by(&campaign, BLUE).heads(RED, 2), 0);
    campaign.order_to(scout, MilitaryOrder::Attack);
    campaign.march_out();
    assert_eq!(campaign.next_fight().unwrap().attacker, RED);
}

#[test]
fn a_watch_as_strong_as_a_sneaks_stealth_finds_it_a_little_less_than_half_the_time() {
    let mut campaign = land(4);
    let scout = campaign.army(RED, 2, "Scout", &[]);
    campaign.order_to(scout, MilitaryOrder::Hide);
    military::open_month(&mut campaign);
    let is_found = |it: &mut Campaign| {
        turn::run_phase(it, Phase::Discovery);
        !it[scout].is_hidden && it.next_fight().is_some()
    };
    campaign[P[2]].defence = 14;
    assert_chance(&campaign, 0.0, is_found);
    // Two open d25 tie with two others 2.57% of the time.
    campaign[P[2]].defence = 14 + 50;
    assert_chance(&campaign, (100.0 - 2.57) / 2.0, is_found);
    let forecast = MilitaryOrder::Hide.forecast(&campaign, campaign.actor(scout).unwrap());
    assert!(matches!(forecast.outlook, Outlook::Watch(risk) if risk.known == 49));
    assert!(forecast.chance.is_none(), "patrols cannot be seen");
}
