//! How computer rulers wage war, and how their characters show in it.

use super::ai::{BEYOND, BORDER, CAPITAL, NORMAL, host, realm};
use super::*;
use crate::campaign::ai::{self, AiRuler};
use crate::campaign::rules::religion;

const HARD: AiRuler = AiRuler::Computer(Difficulty::Hard);

fn order_of(game: &mut Campaign, ai_ruler: AiRuler, id: CommanderId) -> Order {
    ai::play_realm_as(game, RED, ai_ruler).unwrap();
    game[id].order.clone()
}

fn march(way: &[u16]) -> Order {
    let way = way.iter().copied().map(ProvinceId).collect();
    Order::Military(MilitaryOrder::Move(way))
}

fn in_character(name: &str) -> Campaign {
    let mut game = realm();
    game[RED].character = Some(name.into());
    game
}

#[test]
fn every_built_in_unit_has_been_measured_as_it_now_is() {
    let kinds = RULES.roster.units.keys();
    let stale: Vec<_> = kinds
        .filter(|name| RULES.listed_might(&name.as_str().into()).is_none())
        .collect();
    assert!(stale.is_empty(), "run `omenfall dev might` for {stale:?}");
}

#[test]
fn a_changed_unit_is_measured_afresh_and_a_repriced_one_is_not() {
    let spearman = UnitName::from("Spearman");
    let changed = |change: fn(&mut crate::battle::Unit)| {
        let mut roster = RULES.roster.clone();
        change(roster.units.get_mut("Spearman").unwrap());
        Rules::new(roster, RULES.data.clone())
    };
    let usual = RULES.might(&spearman);
    assert!((8..=12).contains(&usual));
    let dearer = changed(|unit| unit.gold *= 2);
    assert_eq!(dearer.listed_might(&spearman), Some(usual));
    let giant = changed(|unit| (unit.hp, unit.strength, unit.attack) = (60, 25, 15));
    assert_eq!(giant.listed_might(&spearman), None);
    assert!(giant.might(&spearman) > 2 * usual);
}

#[test]
fn a_reaver_raids_an_army_that_it_dare_not_attack_and_a_warden_does_not() {
    let order = |character| {
        let mut game = in_character(character);
        let jarl = game.army(RED, 2, "Jarl", &[("Raider", 40)]);
        game.army(BLUE, 3, "Jarl", &[("Raider", 32)]);
        order_of(&mut game, NORMAL, jarl)
    };
    assert_eq!(
        order("Reaver"),
        Order::Military(MilitaryOrder::Raid(BEYOND))
    );
    assert_eq!(order("Warden"), Order::Defend);
}

#[test]
fn a_reaver_pillages_a_border_that_worships_a_rival_and_spares_its_own_faithful() {
    let order = |god| {
        let mut game = in_character("Reaver");
        game[BORDER].dominion = Some(Dominion { god, candles: 3 });
        let marshal = host(&mut game, RED, 2, 40);
        host(&mut game, BLUE, 3, 32);
        order_of(&mut game, NORMAL, marshal)
    };
    assert_eq!(order(BLUE), Order::Military(MilitaryOrder::Pillage));
    assert_eq!(order(RED), Order::Defend);
}

#[test]
fn an_army_does_not_wait_where_it_would_starve() {
    let order = |population| {
        let mut game = realm();
        game[BORDER].population = population;
        let marshal = host(&mut game, RED, 2, 150);
        host(&mut game, BLUE, 3, 125);
        order_of(&mut game, NORMAL, marshal)
    };
    // 1,000 people and a castle two provinces away feed 40 and 60.
    assert_eq!(order(1_000), march(&[1]));
    assert_eq!(order(10_000), Order::Defend);
}

#[test]
fn a_god_leaves_a_border_where_a_rivals_army_stands() {
    let mut game = realm();
    let god = game.army(RED, 2, "Sainted King", &[]);
    game[god].rank = Rank::God;
    host(&mut game, BLUE, 3, 60);
    assert_eq!(order_of(&mut game, NORMAL, god), march(&[1]));
}

#[test]
fn of_two_like_provinces_it_attacks_the_one_with_a_throne() {
    for throne_at in [1, 3] {
        let mut game = realm();
        (game.turn, game[ProvinceId(1)].owner, game[CAPITAL].fort) = (20, BLUE, None);
        let throne = game.rules.data.thrones.keys().next().unwrap().clone();
        religion::place_throne(&mut game, &throne, ProvinceId(throne_at));
        let marshal = host(&mut game, RED, 2, 60);
        assert_eq!(order_of(&mut game, NORMAL, marshal), march(&[throne_at]));
    }
}

#[test]
fn a_priest_claims_the_nearest_throne_first_and_goes_any_way_for_one() {
    let order = |thrones_at: &[u16]| {
        let mut game = plains(16, 1);
        for id in 0..15 {
            game[ProvinceId(id)].owner = RED;
        }
        let names: Vec<_> = game.rules.data.thrones.keys().cloned().collect();
        for (name, &at) in names.iter().zip(thrones_at) {
            religion::place_throne(&mut game, name, ProvinceId(at));
        }
        let saint = game.army(RED, 12, "Barefoot Saint", &[]);
        order_of(&mut game, NORMAL, saint)
    };
    assert_eq!(order(&[9, 13]), march(&[13]));
    assert_eq!(
        order(&[9, 12]),
        Order::Religious(ReligiousOrder::ClaimThrone)
    );
    assert_eq!(order(&[2]), march(&[11, 10, 9, 8, 7, 6, 5, 4, 3, 2]));
}

#[test]
fn a_hard_ruler_buys_the_defence_that_tips_a_close_fight() {
    let defence = |ai_ruler| {
        let mut game = realm();
        game[RED].gold = 2_000;
        host(&mut game, RED, 2, 60);
        host(&mut game, BLUE, 3, 66);
        // A spy counts the enemy to within 5%.
        game.army(RED, 3, "Court Spy", &[]);
        ai::play_realm_as(&mut game, RED, ai_ruler).unwrap();
        game[BORDER].defence
    };
    assert!(defence(HARD) > defence(NORMAL));
}

#[test]
fn a_nations_troop_is_worth_halfway_to_its_price_within_limits() {
    let might = |name: &str, price: i32| {
        let measured = RULES.listed_might(&name.into()).unwrap();
        let mut roster = RULES.roster.clone();
        roster.units.get_mut(name).unwrap().gold = measured * price / 100;
        let might = Rules::new(roster, RULES.data.clone()).might(&name.into());
        (might, measured)
    };
    for (price, percent) in [(100, 100), (150, 125), (900, 150), (0, 75)] {
        let (might, measured) = might("Mammoth", price);
        assert!((might - measured * percent / 100).abs() <= 1, "{price}");
    }
    let (might, measured) = might("Yeoman", 900);
    assert_eq!(might, measured);
}

#[test]
fn a_ruler_raises_one_more_leader_in_its_first_month() {
    let leaders = |turn| {
        let mut game = realm();
        game.turn = turn;
        ai::play_realm_as(&mut game, RED, NORMAL).unwrap();
        let queue = game[CAPITAL].recruitment.queue.iter();
        queue.filter(|one| one.as_commander).count()
    };
    assert_eq!(leaders(1), leaders(2) + 1);
}

#[test]
fn the_land_round_a_fort_comes_before_an_independent_throne_until_turn_fifteen() {
    let order = |turn| {
        let mut game = realm();
        game.turn = turn;
        for id in [ProvinceId(1), BEYOND] {
            game[id].owner = RealmId::INDEPENDENTS;
        }
        let throne = game.rules.data.thrones.keys().next().unwrap().clone();
        religion::place_throne(&mut game, &throne, BEYOND);
        for guard in game[BEYOND].commanders().to_vec() {
            game.remove_commander(guard);
        }
        game[BEYOND].garrisons.clear();
        let marshal = host(&mut game, RED, 2, 150);
        order_of(&mut game, NORMAL, marshal)
    };
    assert_eq!([order(14), order(15)], [march(&[1]), march(&[3])]);
}

#[test]
fn a_hard_ruler_wins_mercenaries_from_a_normal_one_even_if_that_employs_them() {
    const BAND: &str = "Disinherited";
    let bid = |ai_ruler, employer: Option<RealmId>| {
        let mut game = realm();
        game[RED].gold = 3_000;
        let contract = employer.map(|employer| Contract {
            employer,
            leader: game.army(
                employer,
                game[employer].capital.unwrap().0,
                "Robber Baron",
                &[],
            ),
            last_month: game.turn,
        });
        game.economy.bands.insert(BAND.into(), contract);
        ai::play_realm_as(&mut game, RED, ai_ruler).unwrap();
        game[RED].bids[BAND].gold
    };
    let (usual, renewal) = (bid(NORMAL, None), bid(NORMAL, Some(RED)));
    assert!((usual + 1..2 * usual).contains(&bid(HARD, None)));
    // An employer's bid counts double.
    assert!(bid(HARD, Some(BLUE)) > 2 * renewal);
}

#[test]
fn a_hard_rulers_god_is_imprisoned_for_its_scales_unless_it_raises_the_dead() {
    let ruler = Ruler::Computer(Difficulty::Hard);
    for nation in RULES.realm_nations() {
        let god = religion::suggested_god(&RULES, nation, &ruler, false, 1);
        assert!(religion::check_design(&god, &RULES, nation, &ruler).is_ok());
        assert_eq!((god.scales.production, god.scales.order), (3, 3));
        assert_eq!(god.awakening == Awakening::Imprisoned, nation != "Ossuary");
    }
}
