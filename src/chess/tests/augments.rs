//! Extra squares that a passive works out from the position.

use super::scenario::{scenario, start};
use crate::chess::Side::{Black, White};
use crate::chess::Status::Frozen;

#[test]
fn a_royal_guard_teleports_beside_any_allied_royal() {
    let mut game = start(
        "RoyalGuard a1, Queen+ d4, Prince a8, Princess+ h5",
        "Queen e7",
    );
    game.allows("a1c3 a1e5 a1b7 a1g4 a1g2").forbids("a1e6 a1d4");
}

#[test]
fn an_extra_square_is_never_the_units_own() {
    start("RoyalGuard g2", "").forbids("g2g2");
    scenario("Ghast d4", "")
        .death_squares(White, "d4")
        .start()
        .forbids("d4d4");
}

#[test]
fn an_extra_square_applies_where_the_listed_action_is_not_legal() {
    start("RoyalGuard g3", "Rook g2")
        .play("g3g2")
        .leaves("RoyalGuard g2", "");
    scenario("Ghast d4, Pawn d5", "")
        .death_squares(White, "d5")
        .start()
        .play("d4d5")
        .leaves("Ghast d5, Pawn d4", "");
}

#[test]
fn a_ghast_teleports_to_its_own_sides_empty_death_squares_which_stay() {
    let mut game = scenario("Ghast a1, Pawn c6", "")
        .death_squares(White, "e5 c6")
        .death_squares(Black, "f6")
        .start();
    game.reaches("a1", "a2 b1 b2 e5")
        .play("a1e5")
        .leaves("Ghast e5, Pawn c6", "")
        .death_squares("c6 e5", "f6");
}

#[test]
fn a_tombstone_raises_a_skeleton_on_a_near_death_square_and_erases_it_for_the_ghast_too() {
    let mut game = scenario("Tombstone d2, Ghast a7", "")
        .death_squares(White, "d4 d5")
        .start();
    game.reaches("d2", "d4")
        .play("d2d4")
        .worth("d4", 0)
        .morale_moved(-4 + 2, 0)
        .death_squares("d5", "");
    game.play("- d4e4 -").forbids("a7d4").allows("a7d5");
}

#[test]
fn a_tombstones_magic_feeds_every_allied_tombstone_up_to_its_limit() {
    let mut game = scenario("Tombstone d2, Tombstone+ a2", "Tombstone d7")
        .worth("d2", 3)
        .death_squares(White, "d4")
        .start();
    game.play("d2d4")
        .worth("d2", 4)
        .worth("a2", 4)
        .worth("d7", 0);
}

#[test]
fn another_units_magic_does_not_feed_a_tombstone() {
    start("Tombstone a2, Lich d2", "")
        .play("d2d4")
        .worth("a2", 0);
}

#[test]
fn a_comet_strikes_any_enemy_champion_and_dies_on_its_square() {
    let mut game = start("Comet a1", "Rook e6, Pawn e7, Pawn d7, Knight d6");
    game.reaches("a1", "d6 e6")
        .play("a1e6")
        .leaves("", "Rook e6, Pawn e7, Pawn d7, Knight d6")
        .death_squares("e6", "")
        .morale_moved(-7, 0);
    game.timer("e6", Frozen, 5)
        .timer("e7", Frozen, 5)
        .timer("d7", Frozen, 0)
        .timer("d6", Frozen, 0);
}

#[test]
fn comet_and_aquarius_cannot_strike_the_magic_immune_or_the_status_immune() {
    start("Comet a1", "Antimage d6, MageTower e6").reaches("a1", "");
    start(
        "Aquarius d4",
        "Hostage e6, Skeleton c6, FrostMephit b5, Pawn f5",
    )
    .forbids("d4e6 d4c6 d4b5")
    .allows("d4f5");
}

#[test]
fn a_frozen_unit_can_still_be_struck() {
    scenario("Comet a1", "Rook e6")
        .frozen("e6")
        .start()
        .play("a1e6")
        .timer("e6", Frozen, 8);
}
