//! Thunder, meteors and butterflies.

use super::scenario::{scenario, start};
use crate::chess::MarkKind::{Butterfly, Meteor, Thunder};
use crate::chess::Side::White;

#[test]
fn thunder_costs_one_and_kills_whoever_is_there_eight_plies_later() {
    let mut game = start("ThunderMage d1, Rook a5", "");
    game.play("d1d5")
        .marks(&[("d5", Thunder, 11)])
        .morale_moved(-1, 0)
        .play("- a5d5");
    game.until(10)
        .leaves("ThunderMage d1, Rook d5", "")
        .until(11)
        .leaves("ThunderMage d1", "")
        .marks(&[]);
}

#[test]
fn a_mark_stays_on_its_square_and_blocks_nothing() {
    start("ThunderMage d1", "Rook d5")
        .play("d1d5 d5d7 -")
        .allows("d7d2")
        .until(11)
        .leaves("ThunderMage d1", "Rook d7");
}

#[test]
fn a_square_takes_one_mark_of_a_kind_from_either_side_until_it_falls() {
    let mut game = start("ThunderMage d1, FireMage d2", "ThunderMage h5");
    game.play("d1d5")
        .forbids("h5d5")
        .play("-")
        .forbids("d1d5")
        .allows("d2d5")
        .until(12)
        .allows("h5d5");
}

#[test]
fn a_meteor_costs_two_and_falls_twelve_plies_later() {
    let mut game = start("FireMage d2, Pawn c4", "Rook d5, Rook d6, Fortress e5");
    game.play("d2d5")
        .marks(&[("d5", Meteor, 15)])
        .morale_moved(-2, 0)
        .until(14)
        .worth("d5", 12);
    game.until(15)
        .leaves("FireMage d2, Pawn b3", "Rook d7, Fortress e5");
}

#[test]
fn a_meteor_pushes_even_when_it_hits_nobody() {
    scenario("Rook d4", "Rook e6, Pawn f7")
        .marked("d5", Meteor, 3)
        .start()
        .leaves("Rook d3", "Rook e6, Pawn f7");
}

#[test]
fn a_meteor_scatters_champions_before_a_dove_can_enchant_them() {
    scenario("Dove d4, Rook d5", "")
        .marked("d4", Meteor, 3)
        .start()
        .leaves("Rook d6", "")
        .enchanted("d6", false);
    scenario("Dove d4, Rook d5, Pawn d6", "")
        .marked("d4", Meteor, 3)
        .start()
        .enchanted("d5", true);
}

#[test]
fn marks_spare_the_magic_immune_but_not_the_enchanted() {
    scenario("Antimage d4, Antimage d5", "")
        .marked("d4", Meteor, 3)
        .marked("d4", Thunder, 3)
        .start()
        .leaves("Antimage d4, Antimage d5", "");
    scenario("", "Antimage d4")
        .marked("d4", Butterfly, 3)
        .start()
        .leaves("", "Antimage d4");
    scenario("Rook d4", "")
        .enchanted("d4")
        .marked("d4", Thunder, 3)
        .start()
        .leaves("", "");
}

#[test]
fn a_butterfly_dies_to_mark_a_square_and_returns_after_41_plies() {
    let mut game = start("Butterfly+ a2", "");
    game.play("a2d5")
        .marks(&[("d5", Butterfly, 44)])
        .death_squares("a2", "")
        .until(43)
        .leaves("", "");
    game.until(44)
        .leaves("Butterfly+ d5", "")
        .morale_moved(0, 0);
}

#[test]
fn a_butterflys_mark_kills_an_enemy_and_enchants_an_ally() {
    scenario("", "Queen d5")
        .marked("d5", Butterfly, 4)
        .start()
        .play("-")
        .leaves("", "");
    scenario("Queen d5", "")
        .marked("d5", Butterfly, 4)
        .start()
        .until(7)
        .enchanted("d5", true)
        .until(8)
        .enchanted("d5", false);
}

#[test]
fn a_new_butterfly_misses_the_meteor_but_not_the_thunder() {
    scenario("", "")
        .marked("d5", Butterfly, 4)
        .marked("d5", Meteor, 4)
        .start()
        .play("-")
        .leaves("Butterfly d5", "");
    scenario("", "")
        .marked("d5", Butterfly, 4)
        .marked("d5", Thunder, 4)
        .start()
        .play("-")
        .leaves("", "")
        .death_squares("d5", "");
}

#[test]
fn a_butterflys_doom_follows_a_unit_that_moves() {
    scenario("Rook d4", "Samurai d5")
        .marked("d5", Butterfly, 4)
        .start()
        .play("-")
        .leaves("", "")
        .death_squares("d4", "d4");
}

#[test]
fn a_butterflys_doom_is_lost_on_transforming() {
    scenario("", "Sapling d5")
        .worth("d5", 2)
        .marked("d5", Butterfly, 3)
        .start()
        .leaves("", "Tree d5");
}

#[test]
fn a_unit_dragged_under_thunder_has_a_turn_to_escape() {
    let mut game = start("GravityMage d1, ThunderMage h5", "Rook b5");
    game.play("h5d5")
        .until(9)
        .play("d1b5")
        .leaves("GravityMage d1, ThunderMage h5", "Rook d5")
        .play("d5d7")
        .leaves("GravityMage d1, ThunderMage h5", "Rook d7")
        .marks(&[]);
}

#[test]
fn wrath_marks_the_enemy_king_free_of_charge_when_an_ally_beside_it_is_killed() {
    start("Rook d1", "Pawn d5, Wrath c6")
        .play("d1d5")
        .marks(&[("h1", Thunder, 11)])
        .morale_moved(0, 0);
    start("Rook d1", "Pawn d5, Wrath c7")
        .play("d1d5")
        .marks(&[]);
}

#[test]
fn wrath_needs_an_enemy_king_on_a_square_without_thunder() {
    scenario("Rook d1", "Pawn d5, Wrath c6")
        .marked("h1", Thunder, 9)
        .start()
        .play("d1d5")
        .marks(&[("h1", Thunder, 9)]);
    scenario("Rook d1", "Pawn d5, Wrath c6")
        .kingless(White)
        .start()
        .play("d1d5")
        .marks(&[]);
}
