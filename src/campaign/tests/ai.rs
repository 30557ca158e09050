//! What computer rulers do, through real months.

use super::*;
use crate::battle::magic::Path;
use crate::campaign::ai::{self, AiRuler};
use crate::campaign::rules::{economy, religion};
use crate::campaign::{soak, turn};

pub const NORMAL: AiRuler = AiRuler::Computer(Difficulty::Normal);
pub const CAPITAL: ProvinceId = ProvinceId(0);
/// Red's last province, and Blue's first.
pub const BORDER: ProvinceId = ProvinceId(2);
pub const BEYOND: ProvinceId = ProvinceId(3);

/// Red has a capital with every building, and a prophet in it.
pub fn realm() -> Campaign {
    let mut game = plains(6, 1);
    economy::raise_fort(&mut game, CAPITAL, RED, 2);
    (game[CAPITAL].temple, game[CAPITAL].laboratory) = (true, true);
    let prophet = game.army(RED, 0, "Bishop", &[]);
    (game[prophet].rank, game[prophet].paths[Path::Holy]) = (Rank::Prophet, 3);
    game[RED].cult.prophet = Some(prophet);
    game
}

fn play(game: &mut Campaign, ai_ruler: AiRuler, months: u32) {
    for _ in 0..months {
        ai::play_realm_as(game, RED, ai_ruler).unwrap();
        turn::resolve(game);
    }
}

pub fn host(game: &mut Campaign, realm: RealmId, at: u16, troops: usize) -> CommanderId {
    game.army(realm, at, "Marshal", &[("Man-at-Arms", troops)])
}

#[test]
fn it_attacks_the_weak_and_not_the_strong_and_the_defender_attacks_neither() {
    let attacks = |ai_ruler, enemies| {
        let mut game = realm();
        let leader = host(&mut game, RED, 2, 40);
        host(&mut game, BLUE, 3, enemies);
        ai::play_realm_as(&mut game, RED, ai_ruler).unwrap();
        matches!(&game[leader].order, Order::Military(MilitaryOrder::Move(way)) if way.contains(&BEYOND))
    };
    assert_eq!(
        [
            attacks(NORMAL, 3),
            attacks(NORMAL, 60),
            attacks(AiRuler::Defender, 3)
        ],
        [true, false, false]
    );
}

#[test]
fn it_brings_an_army_from_the_rear_and_places_its_squads() {
    let mut game = realm();
    host(&mut game, RED, 0, 60);
    while game[BEYOND].owner != RED {
        assert!(game.turn <= 3);
        play(&mut game, NORMAL, 1);
    }
    let squads = game
        .commanders_of(RED, BEYOND)
        .flat_map(|id| &game[id].squads);
    let places: Vec<_> = squads.map(|squad| squad.tactics.at).collect();
    assert!(!places.is_empty() && !places.contains(&None));
}

#[test]
fn it_besieges_a_fort_and_storms_it() {
    let mut game = realm();
    economy::raise_fort(&mut game, BEYOND, BLUE, 0);
    host(&mut game, BLUE, 3, 2);
    host(&mut game, RED, 2, 80);
    play(&mut game, NORMAL, 5);
    assert_eq!(game[BEYOND].holder(), RED);
}

#[test]
fn it_walks_a_high_priest_to_a_throne_and_claims_it() {
    let mut game = realm();
    let throne = game.rules.data.thrones.keys().next().unwrap().clone();
    religion::place_throne(&mut game, &throne, BORDER);
    play(&mut game, NORMAL, 3);
    assert_eq!(game.claimant(BORDER), Some(RED));
}

#[test]
fn it_recruits_and_researches_but_stays_out_of_debt() {
    let mut game = realm();
    play(&mut game, AiRuler::Defender, 20);
    let troops = game
        .province_ids()
        .flat_map(|id| game.bodies_in(id))
        .count();
    assert!(troops > 40 && game[BORDER].defence > 0);
    assert!(game[RED].research.0.values().any(|&level| level > 0));
    assert!(economy::balance(&game, RED).total > 0);
}

#[test]
fn it_builds_a_laboratory_in_a_fort_that_has_none() {
    let mut game = realm();
    (game.turn, game[CAPITAL].laboratory) = (20, false);
    game[RED].gold = 2_000;
    let mage = game.army(RED, 0, "Iron Magister", &[]);
    ai::play_realm_as(&mut game, RED, NORMAL).unwrap();
    assert_eq!(
        game[mage].order,
        Order::Economy(EconomyOrder::Build(Building::Laboratory))
    );
}

#[test]
fn it_sends_an_assassin_to_a_rivals_army() {
    let mut game = realm();
    let knife = game.army(RED, 2, "Veiled Knife", &[]);
    host(&mut game, BLUE, 3, 10);
    play(&mut game, NORMAL, 1);
    ai::play_realm_as(&mut game, RED, NORMAL).unwrap();
    assert_eq!(game[knife].order, Order::Intrigue(Intrigue::Assassinate));
}

#[test]
fn a_difficulty_changes_the_computers_income() {
    let income = |difficulty| {
        let mut game = realm();
        game.drop_traditions();
        game[RED].ruler = Ruler::Computer(difficulty);
        income_of(&game, BORDER)
    };
    let difficulties = [
        Difficulty::Easy,
        Difficulty::Normal,
        Difficulty::Hard,
        Difficulty::Mighty,
    ];
    assert_eq!(difficulties.map(income), [80, 100, 100, 170]);
}

#[test]
fn random_campaigns_keep_every_invariant() {
    for seed in 0..2 {
        let game =
            soak::soak(&RULES, seed, 5).unwrap_or_else(|breach| panic!("seed {seed}: {breach}"));
        assert!(game.military.fought > 0);
    }
}
