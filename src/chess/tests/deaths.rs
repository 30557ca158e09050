//! What a death sets off, at once and from the queue.

use super::scenario::{scenario, start};
use crate::chess::MarkKind::Thunder;
use crate::chess::Side::Black;
use crate::chess::Status::{Frozen, Poisoned};

#[test]
fn a_death_penalty_comes_on_top_of_the_value() {
    start("Rook d1", "Militia d5")
        .play("d1d5")
        .morale_moved(0, -1 - 4);
}

#[test]
fn a_hostages_death_costs_the_other_side_whatever_killed_it() {
    start("Rook d1", "Hostage d5")
        .play("d1d5")
        .morale_moved(-8, 0);
    scenario("", "Hostage d5")
        .poisoned("d5", 1)
        .start()
        .morale_moved(-8, 0);
}

#[test]
fn a_hostage_between_two_enemy_champions_is_rescued_and_does_not_die() {
    start("Rook c4, Rook e1", "Hostage+ d5, Dove a7")
        .play("e1e6")
        .leaves("Rook c4, Rook e6", "Dove a7")
        .morale_moved(3, -1)
        .death_squares("", "");
    start("Rook c5, Pawn e5, Rook d4", "Hostage d5").worth("d5", 0);
}

#[test]
fn a_bomber_takes_its_attacker_with_it_on_the_attackers_square() {
    scenario("Antimage d3", "Bomber d5")
        .enchanted("d3")
        .start()
        .play("d3d5")
        .leaves("", "")
        .death_squares("d3", "d5");
    start("Ranger b3", "Bomber d5")
        .play("b3d5")
        .leaves("Ranger b3", "");
}

#[test]
fn a_snake_poisons_an_attacker_that_was_worth_at_most_ten() {
    start("Bishop b3", "Snake d5")
        .play("b3d5")
        .timer("d5", Poisoned, 5);
    start("Rook d1", "Snake d5")
        .play("d1d5")
        .timer("d5", Poisoned, 0);
    scenario("Gluttony d4", "Snake d5")
        .worth("d4", 10)
        .start()
        .play("d4d5")
        .timer("d5", Poisoned, 5);
}

#[test]
fn a_phoenix_leaves_an_egg_and_no_graveyard_entry() {
    start("Rook d1", "Phoenix+ d5")
        .play("d1d5")
        .leaves("", "PhoenixEgg+ d5")
        .morale_moved(-12, -17 + 5)
        .death_squares("d1", "d5")
        .graveyard(Black, &[]);
}

#[test]
fn two_phoenixes_leave_their_eggs_where_they_stood() {
    start("Phoenix d4", "Phoenix d5")
        .play("d4d5")
        .leaves("PhoenixEgg d4", "PhoenixEgg d5")
        .death_squares("d4", "d5");
}

#[test]
fn an_egg_needs_an_empty_place_of_death() {
    scenario("", "Phoenix d5")
        .marked("d5", Thunder, 3)
        .start()
        .leaves("", "PhoenixEgg d5");
    // The Dove takes its step before the queue is emptied.
    scenario("Dove d4", "Phoenix d5")
        .marked("d5", Thunder, 3)
        .start()
        .leaves("Dove d5", "");
}

#[test]
fn aquarius_splashes_the_enemies_around_its_death() {
    start(
        "Rook d1, Rook c5, Phalanx e6, Antimage e4, MageTower d6",
        "Aquarius d5, Pawn c6",
    )
    .play("d1d5")
    .leaves(
        "Rook d5, Rook b5, Phalanx e6, Antimage e4, MageTower d7",
        "Pawn c6",
    )
    .timer("b5", Frozen, 2)
    .timer("e6", Frozen, 2)
    .timer("d5", Frozen, 0);
}

#[test]
fn aquarius_splashes_around_the_unit_that_it_strikes() {
    start("Aquarius d4", "Rook e6, FrostMephit e5, Pawn d6")
        .play("d4e6")
        .leaves("", "Rook e6, FrostMephit e4, Pawn c6")
        .timer("e6", Frozen, 5)
        .timer("c6", Frozen, 1);
}

#[test]
fn a_destroyer_is_spared_its_victims_death_effects() {
    start("Pyromancer d4, Rook c5", "Aquarius d5")
        .play("d4d5")
        .leaves("Pyromancer d4, Rook b5", "")
        .timer("d4", Frozen, 0);
    start("Salamander d4, Pawn c5", "Comet d5")
        .play("d4d5")
        .timer("d4", Frozen, 0)
        .timer("c5", Frozen, 6);
}

#[test]
fn nobody_is_pushed_under_a_destroyer() {
    start("FireElemental d3, Rook d4", "Aquarius d5")
        .play("d3d5")
        .leaves("FireElemental d3, Rook d4", "");
}

#[test]
fn a_comet_freezes_minions_however_it_dies() {
    scenario("Pawn d4, Rook c5", "Comet d5, Pawn d6")
        .marked("d5", Thunder, 3)
        .start()
        .timer("d4", Frozen, 6)
        .timer("c5", Frozen, 0)
        .timer("d6", Frozen, 0);
}

#[test]
fn an_angels_death_enchants_all_allied_minions_for_one_enemy_action() {
    let mut game = start("Rook d1", "Angel d5, Pawn a5, Rook f5");
    game.play("d1d5")
        .enchanted("f5", false)
        .play("-")
        .forbids("d5a5")
        .play("-")
        .enchanted("a5", true)
        .play("-")
        .allows("d5a5");
}

#[test]
fn a_doves_death_enchants_the_champions_beside_it_for_two_enemy_actions() {
    let mut game = start("Rook d1", "Dove d5, Knight c5, Pawn e5, Knight a7");
    game.play("d1d5")
        .enchanted("e5", false)
        .enchanted("a7", false)
        .until(7)
        .forbids("d5c5")
        .until(9)
        .allows("d5c5");
}

#[test]
fn pride_leaves_half_its_value_to_its_king() {
    scenario("Rook d1", "Pride d5")
        .worth("d5", 251)
        .start()
        .play("d1d5")
        .worth("h8", 125)
        .morale_moved(0, -126);
}

#[test]
fn a_giant_slime_killed_in_melee_leaves_slimes_on_its_empty_squares() {
    start("Rook d1", "GiantSlime+ d5, Pawn c6")
        .play("d1d5")
        .leaves("Rook d5", "Slime e6, Pawn c6");
    start("Ranger b3", "GiantSlime d5")
        .play("b3d5")
        .leaves("Ranger b3", "");
}

#[test]
fn a_frozen_giant_slime_leaves_none() {
    scenario("Rook d1", "GiantSlime d5")
        .frozen("d5")
        .start()
        .play("d1d5")
        .leaves("Rook d5", "");
}

#[test]
fn a_moon_fox_killed_in_melee_returns_behind_with_twelve_less() {
    scenario("Rook d1", "MoonFox+ d5")
        .frozen("d5")
        .start()
        .play("d1d5")
        .leaves("Rook d5", "MoonFox+ d6")
        .worth("d6", 2)
        .timer("d6", Frozen, 0)
        .morale_moved(0, -12 - 2)
        .graveyard(Black, &["MoonFox+"]);
}

#[test]
fn a_moon_fox_needs_twelve_value_an_empty_square_and_a_melee_death() {
    scenario("Rook d1", "MoonFox d5")
        .worth("d5", 11)
        .start()
        .play("d1d5")
        .leaves("Rook d5", "");
    start("Rook d1", "MoonFox d5, Pawn d6")
        .play("d1d5")
        .leaves("Rook d5", "Pawn d6");
    start("Ranger b3", "MoonFox d5")
        .play("b3d5")
        .leaves("Ranger b3", "");
}

#[test]
fn a_moon_fox_returns_to_the_square_that_its_attacker_left() {
    start("Rook d6", "MoonFox d5")
        .play("d6d5")
        .leaves("Rook d5", "MoonFox d6");
}

#[test]
fn temperance_loses_value_with_each_allied_death() {
    start("Rook d1, Temperance a1", "Pawn d5, Temperance a8")
        .play("d1d5")
        .worth("a8", 9)
        .worth("a1", 10);
}

#[test]
fn a_bone_pile_rises_on_its_fourth_death() {
    scenario("Rook d1, BonePile a4", "Bomber d5")
        .worth("a4", 1)
        .start()
        .play("d1d5")
        .worth("a4", 3);
    scenario("Rook d1, BonePile a4", "Pawn d5")
        .worth("a4", 3)
        .start()
        .play("d1d5")
        .leaves("Rook d5, Skeleton a4", "");
}

#[test]
fn doves_step_once_for_each_enemy_death_and_a_column_moves_together() {
    start("Toad d1, Dove a2, Dove a3", "Pawn d2, Pawn d4, Dove f7")
        .play("d1d2")
        .leaves("Toad d5, Dove a4, Dove a5", "Dove f7");
    scenario("Pawn d5", "Rook d8, Dove a6, Dove a7")
        .ply(4)
        .start()
        .play("d8d5")
        .leaves("", "Rook d5, Dove a5, Dove a6");
}

#[test]
fn two_enemy_doves_that_aim_at_one_square_both_stay() {
    start("Rook d1, Dove a3", "Bomber d5, Dove a5")
        .play("d1d5")
        .leaves("Dove a3", "Dove a5");
}

#[test]
fn a_blocked_or_frozen_dove_loses_its_step() {
    let mut game = scenario("Rook d1, Dove a3, Dove b3", "Pawn d5, Rook a4")
        .frozen("b3")
        .start();
    game.play("d1d5 a4a8")
        .until(16)
        .leaves("Rook d5, Dove a3, Dove b3", "Rook a8");
}
