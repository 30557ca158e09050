//! What a killer gains or suffers.

use super::scenario::{scenario, start};
use crate::chess::Side::White;

#[test]
fn a_bomber_dies_with_its_victim_on_the_victims_square() {
    start("Bomber d4", "Rook d5")
        .play("d4d5")
        .leaves("", "")
        .death_squares("d5", "d5");
}

#[test]
fn a_fireball_vanishes_when_it_destroys_and_nobody_is_its_killer() {
    start("Fireball d2, Wrath c1", "Rook d5")
        .play("d2d5")
        .leaves("Wrath c1", "")
        .death_squares("d2", "d5")
        .marks(&[]);
}

#[test]
fn a_slime_that_kills_becomes_a_giant_slime() {
    start("Slime+ d4", "Rook d5")
        .play("d4d5")
        .leaves("GiantSlime+ d5", "")
        .morale_moved(7 - 2, -12)
        .death_squares("", "d5");
}

#[test]
fn a_prince_that_kills_is_crowned_only_if_his_side_has_no_king() {
    start("Prince d4", "Pawn d5")
        .play("d4d5")
        .leaves("Prince d5", "");
    scenario("Prince d4", "Pawn d5")
        .kingless(White)
        .start()
        .play("d4d5 -")
        .leaves("King d5", "")
        .morale_moved(-3 - 9 + 20, 0)
        .death_squares("", "d5");
    scenario("Prince d4", "Bomber d5")
        .kingless(White)
        .start()
        .play("d4d5")
        .morale_moved(-3 - 9, -1);
}

#[test]
fn a_fire_elemental_gains_value_by_killing_up_to_100() {
    start("FireElemental d4", "Pawn d6")
        .play("d4d6")
        .worth("d4", 18)
        .morale_moved(3, 0);
    scenario("FireElemental d4", "Pawn d6")
        .worth("d4", 99)
        .start()
        .play("d4d6")
        .worth("d4", 100);
}

#[test]
fn pride_gains_half_its_victims_value_without_limit() {
    scenario("Pride d4", "Queen d5")
        .worth("d4", 99)
        .start()
        .play("d4d5")
        .worth("d5", 109);
}

#[test]
fn an_air_elemental_loses_value_by_killing_and_reverts_at_nothing() {
    start("AirElemental d4", "Pawn d5")
        .play("d4d5")
        .worth("d5", 6);
    scenario("AirElemental+ d4", "Pawn d5")
        .worth("d4", 1)
        .start()
        .play("d4d5")
        .leaves("Sylph+ d5", "");
}

#[test]
fn a_reavers_kill_costs_its_own_side_morale_even_if_it_dies() {
    start("Reaver d4", "Pawn d5")
        .play("d4d5")
        .morale_moved(-3, 0);
    start("Reaver d4", "Bomber d5")
        .play("d4d5")
        .morale_moved(-3 - 3, -1);
}

#[test]
fn a_vampire_drains_morale_into_its_king() {
    start("Vampire d4", "Pawn d5")
        .play("d4d5")
        .worth("h1", 2)
        .worth("d5", 16)
        .morale_moved(2, -2);
    start("Vampire d4", "Bomber d5")
        .play("d4d5")
        .worth("h1", 2)
        .morale_moved(2 - 16, -2 - 1);
}

#[test]
fn with_no_king_a_vampire_keeps_the_gain_and_a_bat_does_not() {
    scenario("Vampire d4", "Pawn d5")
        .kingless(White)
        .start()
        .play("d4d5")
        .worth("d5", 18);
    scenario("Bat d4", "Pawn d3")
        .kingless(White)
        .start()
        .play("d4d3")
        .worth("d3", 0)
        .morale_moved(-3, -1);
}

#[test]
fn a_drain_never_raises_a_unit_above_100() {
    scenario("Vampire d4", "Pawn d5")
        .worth("h1", 99)
        .start()
        .play("d4d5")
        .worth("h1", 100);
    scenario("Vampire d4", "Pawn d5")
        .worth("h1", 120)
        .start()
        .play("d4d5")
        .worth("h1", 120);
    scenario("Vampire d4", "Pawn d5")
        .kingless(White)
        .worth("d4", 99)
        .start()
        .play("d4d5")
        .worth("d5", 100);
}

#[test]
fn a_minotaur_that_kills_a_champion_swaps_with_the_enemy_king() {
    start("Minotaur d4", "Rook d5, King a8")
        .play("d4d5")
        .leaves("Minotaur a8", "King d5");
    start("Minotaur d4", "Pawn d5, King a8")
        .play("d4d5")
        .leaves("Minotaur d5", "King a8");
}

#[test]
fn a_dead_minotaur_moves_no_king() {
    start("Minotaur d4", "Wisp d5, King a8")
        .play("d4d5")
        .leaves("", "King a8");
}

#[test]
fn a_mercenary_that_kills_a_champion_changes_sides() {
    start("Mercenary d4", "Rook d5")
        .play("d4d5")
        .leaves("", "Mercenary d5")
        .morale_moved(-1, -12 - 1 + 1);
    start("Mercenary d4", "Pawn d5")
        .play("d4d5")
        .leaves("Mercenary d5", "");
}

#[test]
fn gluttony_takes_a_pawns_squares_as_its_own_forward_ones() {
    let mut game = start("Gluttony d3", "Pawn d4, Rook c5, Rook c3");
    game.play("d3d4")
        .worth("d4", 8)
        .play("-")
        .allows("d4d5 d4c5 d4e6")
        .forbids("d4c3 d4d3");
}

#[test]
fn gluttonys_own_squares_are_overwritten() {
    start("Gluttony d3", "Pawn d4, Rook d5")
        .play("d3d4 -")
        .forbids("d4d5");
}

#[test]
fn gluttony_is_worth_at_most_100() {
    scenario("Gluttony d3", "Pawn d4")
        .worth("d3", 99)
        .start()
        .play("d3d4")
        .worth("d4", 100);
}

#[test]
fn gluttony_copies_no_passives_and_no_castling() {
    start("Gluttony d3", "Ghast d4, Rook d8, Rook a7")
        .play("d3d4")
        .forbids("d8d2");
    start("Gluttony d3, Rook a4", "King d4, Rook a8")
        .play("d3d4 a8b8")
        .forbids("d4a4")
        .allows("d4e5");
}

#[test]
fn an_automatic_attack_feeds_gluttony() {
    start("Gluttony d3", "Samurai d4, Bishop d5")
        .play("d3d4 -")
        .worth("d5", 11)
        .play("- -")
        .allows("d5a2");
}

#[test]
fn a_leap_feeds_gluttony_and_the_chain_outlives_the_change() {
    start("Gluttony d1", "Toad d2, Rook d3, Bishop d5")
        .play("d1d2 - d2d3")
        .leaves("Gluttony d6", "")
        .worth("d6", 14);
}

#[test]
fn a_rush_feeds_gluttony() {
    start("Gluttony d1", "Taurus d2, Rook d5, Pawn d6")
        .play("d1d2 - d2d5")
        .worth("d5", 11);
}

#[test]
fn a_destroy_does_not_feed_gluttony() {
    start("Gluttony d1", "Ranger d2, Rook f4")
        .play("d1d2 - d2f4")
        .worth("d2", 8);
}

#[test]
fn copied_abilities_use_gluttonys_own_tier() {
    start("Gluttony+ d1", "Vampire+++ d2")
        .play("d1d2 - d2e4")
        .leaves("Bat+ e4", "");
}
