//! Units that become other units, by an action or by a passive.

use super::scenario::{scenario, start};
use crate::chess::Side::Black;
use crate::chess::Status::{Frozen, Petrified, Poisoned};

#[test]
fn a_pawn_promotes_to_a_fresh_bishop_of_its_tier() {
    scenario("Pawn++ d7", "Pawn d2")
        .worth("d7", 40)
        .poisoned("d7", 5)
        .enchanted("d7")
        .start()
        .play("d7d8 d2d1")
        .leaves("Bishop++ d8", "Bishop d1")
        .worth("d8", 13)
        .timer("d8", Poisoned, 0)
        .enchanted("d8", false)
        .morale_moved(13 - 40, 10)
        .death_squares("", "");
}

#[test]
fn a_unit_promotes_however_it_reached_the_last_rank() {
    start("Pawn d5, WindMage d3", "")
        .play("d3d5")
        .leaves("Bishop d8, WindMage d3", "");
    start("Lilith d7", "Pawn d8")
        .play("d7d8")
        .leaves("Lilith d7, Bishop d8", "");
}

#[test]
fn only_some_minions_promote() {
    start("Drake d7", "").play("d7d8").leaves("Drake d8", "");
}

#[test]
fn promoting_a_princess_costs_no_penalty() {
    start("Princess d7", "")
        .play("d7d8")
        .leaves("Queen d8", "")
        .morale_moved(21, 0);
}

#[test]
fn transforming_ends_void_and_null() {
    let mut game = start("VoidMage c2, NullMage c3, Rook a1", "Pawn d2");
    game.play("c2d2 - c3d2 d2d1")
        .worth("d1", 10)
        .forbids("a1e1")
        .play("-")
        .allows("d1c2");
}

#[test]
fn a_dryad_plants_a_sapling_or_turns_an_enemy_into_one() {
    start("Dryad d4", "")
        .play("d4d5")
        .leaves("Dryad d4, Sapling d5", "")
        .morale_moved(-1 + 1, 0);
    start("Dryad d4", "Rook d5")
        .play("d4d5")
        .leaves("Dryad d4, Sapling d5", "")
        .morale_moved(-1 + 1, -12)
        .death_squares("", "d5")
        .graveyard(Black, &[]);
}

#[test]
fn a_sapling_grows_in_the_opponents_upkeeps_into_a_tree() {
    start("Dryad d4", "")
        .play("d4d5")
        .worth("d5", 1)
        .until(5)
        .worth("d5", 1)
        .until(7)
        .worth("d5", 2)
        .until(8)
        .leaves("Dryad d4, Tree d5", "");
}

#[test]
fn a_transformed_unit_pays_its_penalty_but_has_no_death_effects() {
    start("SoulKeeper d4", "King d5, Rook a8")
        .play("d4d5")
        .leaves("SoulKeeper d4, Ghost d5", "Rook a8")
        .morale_moved(-1 + 3, -25 - 3);
    start("SoulKeeper d4", "Phoenix d5")
        .play("d4d5")
        .leaves("SoulKeeper d4, Ghost d5", "");
    start("SoulKeeper d4", "Angel d5, Pawn a7")
        .play("d4d5")
        .enchanted("a7", false);
}

#[test]
fn no_unit_reacts_to_a_transformation() {
    start(
        "SoulKeeper d4, Dove a2, BonePile b2",
        "Rook d5, Temperance a8, Wrath c6",
    )
    .play("d4d5")
    .worth("a2", 0)
    .worth("b2", 0)
    .worth("a8", 10)
    .marks(&[]);
}

#[test]
fn a_necromancer_raises_a_skeletons_tier_up_to_the_last() {
    let mut game = start("Necromancer d4, Skeleton c6, Skeleton+++ e6, Pawn b5", "");
    game.forbids("d4e6 d4b5 d4f5")
        .play("d4c6")
        .leaves("Necromancer d4, Skeleton+ c6, Skeleton+++ e6, Pawn b5", "")
        .morale_moved(-2 + 1, 0)
        .death_squares("c6", "");
}

#[test]
fn a_necromancer_turns_an_enemy_minion_into_bones() {
    start("Necromancer d4", "Drake c6, Rook e6")
        .forbids("d4e6")
        .play("d4c6")
        .leaves("Necromancer d4, BonePile c6", "Rook e6")
        .morale_moved(-2, -4);
}

#[test]
fn envy_becomes_a_fresh_copy_and_leaves_a_death_square() {
    scenario("Envy d2", "FireElemental e5")
        .worth("e5", 1)
        .frozen("e5")
        .start()
        .play("d2e5")
        .leaves("FireElemental d2", "FireElemental e5")
        .worth("d2", 15)
        .timer("d2", Frozen, 0)
        .morale_moved(11, 0)
        .death_squares("d2", "");
}

#[test]
fn a_copied_princess_is_not_enchanted() {
    scenario("Princess+++ e4", "Envy d7")
        .ply(1)
        .start()
        .play("- d7e4")
        .enchanted("d7", false)
        .enchanted("e4", true);
}

#[test]
fn gemini_splits_into_twins_of_its_present_value() {
    scenario("Gemini+ a2", "")
        .worth("a2", 9)
        .start()
        .play("a2d2")
        .leaves("GeminiTwin+ a2, GeminiTwin+ d2", "")
        .worth("a2", 9)
        .worth("d2", 9)
        .morale_moved(9 - 4, 0)
        .death_squares("a2", "");
    start("Gemini a2, Pawn b2", "").forbids("a2d2");
}

#[test]
fn a_vampire_flies_off_as_a_bat_even_when_frozen_or_petrified() {
    scenario("Vampire+ d4", "Rook c6")
        .frozen("d4")
        .petrified("d4")
        .start()
        .reaches("d4", "b3 b5 c2 e2 e6 f3 f5")
        .play("d4e6")
        .leaves("Bat+ e6", "Rook c6")
        .timer("e6", Frozen, 0)
        .morale_moved(1 - 19, 0)
        .death_squares("d4", "");
}

#[test]
fn a_gnome_that_petrifies_becomes_an_earth_elemental_and_crumbles_back() {
    let mut game = start("Gnome d2", "Rook d3");
    game.play("d2d3")
        .leaves("EarthElemental d2", "Rook d3")
        .worth("d2", 6)
        .timer("d3", Petrified, 9);
    game.play("- d2a2 - d2g2")
        .worth("d2", 4)
        .play("- d2d5")
        .leaves(
            "Gnome d2, StonePillar a2, StonePillar g2, StonePillar d5",
            "Rook d3",
        );
}

#[test]
fn a_sylph_grows_by_pushing_enemies_and_not_allies() {
    start("Sylph b2", "Rook c3")
        .play("b2c3")
        .leaves("Sylph+ b2", "Rook f6");
    start("Sylph b2, Rook c3", "")
        .play("b2c3")
        .leaves("Sylph b2, Rook f6", "");
}

#[test]
fn the_greatest_air_elemental_leaves_a_sylph_where_the_enemy_stood() {
    start("AirElemental+++ a1", "Rook c3")
        .play("a1c3")
        .leaves("AirElemental+++ a1, Sylph c3", "Rook f6");
}

#[test]
fn an_egg_warms_in_the_opponents_upkeeps_and_hatches_without_penalty() {
    let mut game = scenario("PhoenixEgg d4", "").worth("d4", 12).start();
    game.worth("d4", 12)
        .until(5)
        .worth("d4", 13)
        .until(6)
        .leaves("Phoenix d4", "")
        .morale_moved(2, 0)
        .death_squares("", "");
}

#[test]
fn an_egg_with_a_status_does_not_warm() {
    scenario("PhoenixEgg d4", "")
        .frozen("d4")
        .start()
        .until(8)
        .worth("d4", 0);
}

#[test]
fn an_egg_poisoned_a_turn_from_hatching_hatches_three_turns_later() {
    let mut game = scenario("Spider d4", "PhoenixEgg d5")
        .worth("d5", 12)
        .start();
    game.worth("d5", 13)
        .play("d4d5")
        .until(8)
        .worth("d5", 13)
        .until(9)
        .leaves("Spider d4", "Phoenix d5")
        .timer("d5", Poisoned, 0);
}

#[test]
fn an_egg_poisoned_any_earlier_dies() {
    scenario("Spider d4", "PhoenixEgg d5")
        .worth("d5", 11)
        .start()
        .play("d4d5")
        .until(9)
        .leaves("Spider d4", "")
        .morale_moved(0, -11 - 11);
}
