//! Attacks of every kind, with armour and spikes.

use super::scenario::{scenario, start};
use crate::chess::Side::Black;

#[test]
fn an_attack_kills_and_takes_the_square() {
    start("Pawn c4", "Rook d5")
        .forbids("c4b5")
        .play("c4d5")
        .leaves("Pawn d5", "")
        .morale_moved(0, -12)
        .death_squares("", "d5")
        .graveyard(Black, &["Rook"]);
}

#[test]
fn a_move_or_attack_stops_at_the_first_unit() {
    start("Rook a1, Pawn c1", "Pawn a3, Pawn a5").reaches("a1", "a2 a3 b1");
}

#[test]
fn a_jump_passes_over_units() {
    start("Knight a1, Pawn a2, Pawn b2", "Rook b3")
        .reaches("a1", "b3 c2")
        .play("a1b3")
        .leaves("Knight b3, Pawn a2, Pawn b2", "");
}

#[test]
fn an_attacking_jump_cannot_go_to_an_empty_square() {
    start("Temperance d2, Pawn d3", "Rook d5")
        .allows("d2d5")
        .forbids("d2a2");
}

#[test]
fn a_tiger_pounces_on_minions_only() {
    start("Tiger d4, Pawn d5", "Pawn d6, Rook b4, Tree f4, King d2")
        .allows("d4d6")
        .forbids("d4b4 d4f4 d4d2");
}

#[test]
fn a_straight_path_starts_with_one_diagonal_step() {
    start("Fortress c2, Pawn c3, Pawn c4", "Rook d5, Rook a3")
        .allows("c2d5 c2a3")
        .forbids("c2b5");
    start("Fortress c2, Pawn d3, Pawn b3", "Rook d5, Rook a3").forbids("c2d5 c2a3");
    start("Fortress c2, Pawn d4", "Rook d5").forbids("c2d5");
}

#[test]
fn a_diagonal_path_starts_with_one_straight_step() {
    start("ArchBishop c2, Pawn d3, Pawn b3", "Rook e5, Rook a3").allows("c2e5 c2a3");
    start("ArchBishop c2, Pawn c3, Pawn b2", "Rook e5, Rook a3").forbids("c2e5 c2a3");
    start("ArchBishop c2, Pawn d4", "Rook e5").forbids("c2e5");
}

#[test]
fn a_path_runs_through_transparent_units() {
    start("ArchBishop c2, Ghost c3", "Ghost d4, Rook e5").allows("c2e5");
}

#[test]
fn armour_stops_one_attack_and_then_is_gone_from_every_square() {
    let mut game = start("Warrior d4, Bishop c4", "HauntedArmor d5");
    game.play("d4d5")
        .leaves("Warrior d4, Bishop c4", "HauntedArmor d5")
        .morale_moved(0, 0);
    game.play("- c4d5").leaves("Warrior d4, Bishop d5", "");
}

#[test]
fn broken_armour_still_moves_and_attacks() {
    start("Rook d4", "HauntedArmor d5")
        .play("d4d5")
        .allows("d5e5")
        .play("d5d4")
        .leaves("", "HauntedArmor d4");
}

#[test]
fn armour_covers_only_its_own_squares() {
    start("Rook d3", "HauntedArmor d5")
        .play("d3d5")
        .leaves("Rook d5", "");
    start("Rook d6", "Duelist d5")
        .play("d6d5")
        .leaves("Rook d5", "");
    start("Rook d4", "Duelist d5")
        .play("d4d5")
        .leaves("Rook d4", "Duelist d5");
}

#[test]
fn unblockable_attacks_ignore_armour() {
    start("Ghost d4", "HauntedArmor d5")
        .play("d4d5")
        .leaves("Ghost d5", "");
    start("Snake d4", "Duelist d5")
        .play("d4d5")
        .leaves("Snake d5", "");
    start("Toad d4", "HauntedArmor d5")
        .play("d4d5")
        .leaves("Toad d6", "");
}

#[test]
fn armour_does_not_stop_a_destroy() {
    start("Pyromancer d4", "HauntedArmor d5")
        .play("d4d5")
        .leaves("Pyromancer d4", "");
}

#[test]
fn frozen_armour_and_spikes_still_work() {
    scenario("Rook d4", "HauntedArmor d5")
        .frozen("d5")
        .start()
        .play("d4d5")
        .leaves("Rook d4", "HauntedArmor d5");
    scenario("Knight c3", "Pikeman d5")
        .petrified("d5")
        .start()
        .play("c3d5")
        .leaves("", "");
}

#[test]
fn spikes_kill_an_attacker_on_the_square_it_came_from() {
    start("Knight c3", "Pikeman d5")
        .play("c3d5")
        .leaves("", "")
        .morale_moved(-6, -2)
        .death_squares("c3", "d5");
}

#[test]
fn spikes_cover_only_their_own_squares() {
    start("Knight c7", "Pikeman d5")
        .play("c7d5")
        .leaves("Knight d5", "");
}

#[test]
fn a_leap_lands_beyond_its_victim_or_steps_to_an_empty_square() {
    start("Toad d4", "Rook d5")
        .allows("d4c4")
        .play("d4d5")
        .leaves("Toad d6", "")
        .death_squares("", "d5");
}

#[test]
fn a_leap_needs_an_empty_landing_square() {
    start("Toad d4, Ghost b4", "Rook d5, Rook d6, Rook c4").forbids("d4d5 d4c4");
}

#[test]
fn chained_leaps_are_compulsory_and_keep_to_one_line() {
    start("Toad a1", "Rook b2, Rook d4, Rook e6, Rook c4")
        .play("a1b2")
        .leaves("Toad e5", "Rook e6, Rook c4");
}

#[test]
fn a_unit_on_a2_can_be_leapt_only_from_a1_and_a3() {
    start("Toad a1, Toad a3, Toad b1, Toad b2, Toad b3", "Rook a2").forbids("b1a2 b2a2 b3a2");
    start("Toad a1", "Rook a2")
        .play("a1a2")
        .leaves("Toad a3", "");
    start("Toad a3", "Rook a2")
        .play("a3a2")
        .leaves("Toad a1", "");
}

#[test]
fn a_unit_in_a_corner_cannot_be_leapt() {
    start("Toad a2, Toad b1, Toad b2", "Rook a1").forbids("a2a1 b1a1 b2a1");
}

#[test]
fn a_chain_ends_when_the_leaper_dies_or_is_frozen() {
    start("Toad d1", "Bomber d2, Rook d4")
        .play("d1d2")
        .leaves("", "Rook d4")
        .death_squares("d1", "d2");
    start("Toad d1", "FrostMephit d2, Rook d4")
        .play("d1d2")
        .leaves("Toad d3", "Rook d4");
}

#[test]
fn each_leap_is_an_attack_from_where_it_begins() {
    start("Toad d1", "Rook d2, Bomber d4")
        .play("d1d2")
        .leaves("", "")
        .death_squares("d3", "d2 d4");
}

#[test]
fn a_chain_stops_before_an_enchanted_unit() {
    scenario("Toad d1", "Rook d2, Rook d4")
        .enchanted("d4")
        .start()
        .play("d1d2")
        .leaves("Toad d3", "Rook d4");
}

#[test]
fn a_rush_with_three_empty_squares_behind_only_drives_the_enemy_back() {
    start("Taurus d1", "Rook d4")
        .play("d1d4")
        .leaves("Taurus d6", "Rook d7")
        .morale_moved(0, 0);
}

#[test]
fn a_rush_crushes_the_enemy_against_a_unit_or_the_edge() {
    start("Taurus d1", "Rook d4, Pawn d7")
        .play("d1d4")
        .leaves("Taurus d6", "Pawn d7")
        .death_squares("", "d6");
    start("Taurus d4", "Rook d7")
        .play("d4d7")
        .leaves("Taurus d8", "");
    start("Taurus d1", "Rook d4, Ghost d5")
        .play("d1d4")
        .leaves("Taurus d4", "Ghost d5");
}

#[test]
fn a_rush_needs_a_line_and_an_enemy_that_can_be_moved() {
    start("Taurus d4, Pawn d5", "Rook d7, Fortress a4, Phalanx b6").forbids("d4d7 d4a4 d4b6 d4d1");
}

#[test]
fn a_rush_is_melee() {
    scenario("Taurus d4", "Rook d7")
        .enchanted("d7")
        .start()
        .forbids("d4d7");
    start("Taurus d4", "Bomber d7")
        .play("d4d7")
        .leaves("", "")
        .death_squares("d4", "d8");
}

#[test]
fn a_valkyrie_neither_moves_nor_attacks_before_her_sides_first_loss() {
    let mut game = start("Valkyrie c1, Pawn a4", "Rook a8, Pawn d4");
    game.reaches("c1", "b1 c2 d1")
        .play("- a8a4")
        .allows("c1d4 c1b4");
}

#[test]
fn patience_attacks_from_the_26th_move() {
    scenario("Patience c1", "Rook c2, Rook e3")
        .ply(49)
        .start()
        .forbids("c1c2 c1e3")
        .allows("c1d2")
        .until(51)
        .allows("c1c2 c1e3");
    scenario("Rook c6", "Patience c7")
        .ply(50)
        .start()
        .forbids("c7c6")
        .until(52)
        .allows("c7c6");
}

#[test]
fn temperance_spares_units_worth_less_than_itself() {
    scenario("Temperance d4", "Bishop d5, Knight c4, Queen e4")
        .worth("e4", 9)
        .start()
        .allows("d4d5")
        .forbids("d4c4 d4e4");
}

#[test]
fn chastity_attacks_only_in_her_own_half_but_moves_anywhere() {
    start("Chastity d4", "Rook d5, Rook a4")
        .allows("d4a4 d4e5")
        .forbids("d4d5");
    scenario("Rook d4, Rook a5", "Chastity d5")
        .ply(4)
        .start()
        .allows("d5a5")
        .forbids("d5d4");
}
