//! The order of the upkeep's steps, each pair shown by a position where it matters.

use super::scenario::{scenario, start};
use crate::chess::MarkKind::{Butterfly, Meteor, Thunder};
use crate::chess::Side::{Black, White};
use crate::chess::Status::Frozen;

#[test]
fn the_death_queue_comes_before_the_triggers() {
    // The Comet's frost reaches the Samurai before it can strike the Rook.
    start("Comet a1, Rook d4", "Samurai d5, Knight e5")
        .play("a1e5")
        .leaves("Rook d4", "Samurai d5, Knight e5");
}

#[test]
fn a_pull_comes_before_a_compelled_step() {
    // Pulled from f6 to e5 in White's upkeep, the Rook takes its next step from there.
    start("Siren f1, Lust d4", "Rook f7")
        .play("f1f7 - -")
        .leaves("Siren f1, Lust d4", "Rook e4");
}

#[test]
fn a_compelled_step_comes_before_the_meteor() {
    scenario("Siren d1", "Rook d7")
        .marked("d6", Meteor, 4)
        .start()
        .play("d1d7")
        .leaves("Siren d1", "");
}

#[test]
fn the_meteor_comes_before_promotion() {
    scenario("Pawn d7", "")
        .marked("d6", Meteor, 3)
        .start()
        .leaves("Bishop d8", "");
}

#[test]
fn promotion_comes_before_the_butterfly() {
    scenario("", "Pawn d1")
        .marked("d1", Butterfly, 3)
        .start()
        .leaves("", "")
        .graveyard(Black, &["Bishop"]);
}

#[test]
fn the_butterfly_comes_before_the_triggers() {
    scenario("", "Samurai d5")
        .marked("d4", Butterfly, 4)
        .start()
        .play("-")
        .leaves("", "Samurai d4");
}

#[test]
fn a_samurai_that_reaches_the_last_rank_promotes_in_the_next_upkeep() {
    start("Samurai d7", "Rook d8")
        .leaves("Samurai d8", "")
        .play("-")
        .leaves("Ninja d8", "");
}

#[test]
fn triggers_fire_in_one_scan() {
    // The Alchemist on c4 thaws the Samurai before its turn in the scan; the one on e4 is too late.
    scenario("Alchemist c4, Samurai d4", "Rook d5")
        .frozen("d4")
        .start()
        .leaves("Alchemist c4, Samurai d5", "");
    scenario("Alchemist e4, Samurai d4", "Rook d5")
        .frozen("d4")
        .start()
        .leaves("Alchemist e4, Samurai d4", "Rook d5");
}

#[test]
fn triggers_come_before_poison_and_thunder() {
    scenario("Samurai d4", "Rook d5")
        .poisoned("d4", 1)
        .start()
        .leaves("", "");
    scenario("Samurai d4", "Rook d5")
        .marked("d4", Thunder, 3)
        .start()
        .leaves("Samurai d5", "");
    scenario("Alchemist c4, Rook d4", "")
        .poisoned("d4", 1)
        .start()
        .leaves("Alchemist c4, Rook d4", "");
}

#[test]
fn a_fire_elemental_burns_down_in_its_own_upkeeps_from_its_move() {
    let mut game = scenario("FireElemental d4", "FireElemental+++ d7")
        .worth("d4", 2)
        .ply(69)
        .start();
    game.worth("d4", 2)
        .until(70)
        .worth("d7", 20)
        .until(71)
        .worth("d4", 1)
        .worth("d7", 20)
        .until(73)
        .leaves("", "FireElemental+++ d7");
}

#[test]
fn a_rescue_comes_before_poison() {
    scenario("Rook c5, Rook e5", "Hostage d5")
        .poisoned("d5", 1)
        .start()
        .morale_moved(2, 0);
}

#[test]
fn a_reverting_elemental_outlives_its_poison() {
    scenario("EarthElemental d4", "")
        .worth("d4", 3)
        .poisoned("d4", 1)
        .start()
        .leaves("Gnome d4", "");
}

#[test]
fn hatching_comes_before_thunder() {
    scenario("", "PhoenixEgg d5")
        .worth("d5", 13)
        .marked("d5", Thunder, 3)
        .start()
        .leaves("", "PhoenixEgg d5")
        .worth("d5", 0);
}

#[test]
fn doves_step_for_a_death_late_in_the_upkeep_before_its_effects() {
    scenario("Dove d3", "Comet d5")
        .marked("d5", Thunder, 3)
        .start()
        .timer("d4", Frozen, 6);
}

#[test]
fn late_deaths_are_paid_for_before_morale_is_judged() {
    scenario("", "Militia d5")
        .poisoned("d5", 1)
        .bonus(10, 4)
        .start()
        .ends(Some(White));
}
