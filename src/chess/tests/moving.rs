//! Moves, teleports, swaps and castling.

use super::scenario::{scenario, start};

#[test]
fn a_move_needs_a_clear_line_and_an_empty_square() {
    start("Pawn c2", "")
        .reaches("c2", "c3 c4")
        .play("c2c4")
        .leaves("Pawn c4", "");
    start("Pawn c2", "Rook c3").reaches("c2", "");
    start("Pawn c2", "Rook c4").reaches("c2", "c3");
}

#[test]
fn blacks_squares_are_whites_turned_round() {
    scenario("Rook b6, Rook d8", "Pawn c7")
        .ply(4)
        .start()
        .reaches("c7", "b6 c6 c5");
}

#[test]
fn a_levels_units_count_as_unmoved_only_on_their_own_first_two_ranks() {
    start("Pawn a1, Pawn c2, Pawn e3, Pawn f6", "")
        .allows("a1a3 c2c4")
        .forbids("e3e5 f6f8");
}

#[test]
fn a_unit_that_has_changed_square_by_any_means_has_moved() {
    start("Pawn c1", "").play("c1c2 -").forbids("c2c4");
    start("Pawn c2, Apprentice c1", "")
        .play("c1c2 - c2c1 -")
        .forbids("c2c4");
}

#[test]
fn a_first_teleport_ignores_blockers_and_is_lost_on_moving() {
    start("Archer++ c1, Rook d2, Rook d3", "")
        .allows("c1e4")
        .play("c1b2 -")
        .forbids("b2d5");
}

#[test]
fn a_teleport_passes_over_anything_but_needs_an_empty_square() {
    start("Wisp a1, Rook a2", "Rook a4, Rook b2")
        .allows("a1a3 a1c3")
        .forbids("a1a2 a1a4 a1b2");
}

#[test]
fn a_teleport_swap_takes_any_allys_place_but_no_enemys() {
    let mut game = scenario("Apprentice d4, Antimage d5, Rook c4, Knight e4", "Rook d3")
        .frozen("c4")
        .enchanted("e4")
        .start();
    game.allows("d4c4 d4e4 d4c3")
        .forbids("d4d3")
        .play("d4d5")
        .leaves("Apprentice d5, Antimage d4, Rook c4, Knight e4", "Rook d3");
}

#[test]
fn a_jump_swap_moves_attacks_or_swaps() {
    start("Ghost d4, Rook d5", "Rook e4")
        .allows("d4c4 d4e4")
        .play("d4d5")
        .leaves("Ghost d5, Rook d4", "Rook e4");
}

#[test]
fn each_square_of_a_move_map_stands_alone() {
    start("Crusader d1", "")
        .play("d1d4")
        .leaves("Crusader d4", "");
    start("Ranger c3", "Rook e5").forbids("c3d4").allows("c3e5");
}

#[test]
fn a_transparent_unit_blocks_no_line_but_holds_its_square() {
    start("Rook a2, Ghost a3", "Phantasm a5, Pawn a7")
        .allows("a2a4 a2a5 a2a7")
        .forbids("a2a3 a2a8");
}

#[test]
fn white_cannot_attack_or_target_an_enemy_on_the_first_ply() {
    let mut game = scenario(
        "Rook a1, FrostMage d2, ThunderMage e1",
        "Rook a7, Rook d5, Rook e5",
    )
    .ply(1)
    .start();
    game.forbids("a1a7 d2d5")
        .allows("e1e5")
        .play("-")
        .allows("a7a1");
}

#[test]
fn a_king_may_step_into_attack_and_there_is_no_en_passant() {
    start("King e1", "Rook d8").allows("e1d1");
    start("Pawn c2", "Pawn d4").play("c2c4").reaches("d4", "d3");
}

#[test]
fn hoplites_beside_a_moving_hoplite_step_with_it() {
    start("Hoplite c3, Hoplite+ d3, Hoplite e3, Pawn b3", "")
        .play("c3c4")
        .leaves("Hoplite c4, Hoplite+ d4, Hoplite e3, Pawn b3", "");
}

#[test]
fn the_foremost_hoplite_follows_first() {
    start("Hoplite c3, Hoplite d2, Hoplite d3, Hoplite c2", "")
        .play("c3c4")
        .leaves("Hoplite c4, Hoplite d3, Hoplite d4, Hoplite c3", "");
}

#[test]
fn blocked_and_frozen_hoplites_stay() {
    scenario("Hoplite b3, Hoplite c3, Hoplite d3", "Rook b4")
        .frozen("d3")
        .start()
        .play("c3c4")
        .leaves("Hoplite b3, Hoplite c4, Hoplite d3", "Rook b4");
}

#[test]
fn hoplites_do_not_follow_an_attack_or_a_push() {
    start("Hoplite c3, Hoplite d3", "Rook c4")
        .play("c3c4")
        .leaves("Hoplite c4, Hoplite d3", "");
    start("Hoplite c3, Hoplite d3, WindMage c1", "")
        .play("c1c3")
        .leaves("Hoplite c6, Hoplite d3, WindMage c1", "");
}

#[test]
fn the_short_castle_moves_the_king_two_squares() {
    start("King e1, Knight h1", "")
        .play("e1h1")
        .leaves("King g1, Knight f1", "");
}

#[test]
fn the_long_castle_moves_the_king_three_squares() {
    start("King e1, Rook a1", "")
        .play("e1a1")
        .leaves("King b1, Rook c1", "");
}

#[test]
fn a_king_castles_along_a_file_too_and_only_once() {
    start("King e1, Rook e4, Rook b3", "")
        .play("e1e4")
        .leaves("King e3, Rook e2, Rook b3", "")
        .play("-")
        .forbids("e3b3");
}

#[test]
fn castling_ignores_earlier_moves_threats_and_frost() {
    scenario("King e2, Rook h1", "Rook f8, Rook e8")
        .frozen("h1")
        .start()
        .play("e2e1 -")
        .allows("e1h1");
}

#[test]
fn a_transparent_unit_stops_a_castle_unless_beside_the_king_in_the_long_one() {
    start("King e1, Rook a1, Rook h1, Ghost d1, Ghost f1", "")
        .forbids("e1h1")
        .play("e1a1")
        .leaves("King b1, Rook c1, Rook h1, Ghost d1, Ghost f1", "");
    start("King e1, Rook a1, Rook h1, Ghost c1, Ghost g1", "").forbids("e1a1 e1h1");
    start("King e1, Rook a1, Ghost b1", "").forbids("e1a1");
    start("King e1, Rook a1, Pawn d1", "").forbids("e1a1");
}

#[test]
fn castling_moves_an_immovable_champion() {
    start("King e1, Fortress h1", "")
        .play("e1h1")
        .leaves("King g1, Fortress f1", "");
}

#[test]
fn only_an_allied_champion_castles() {
    start("King e1, Pawn a1, Tree h1", "Rook e4").forbids("e1a1 e1h1 e1e4");
    start("King e1, GeminiTwin h1", "").allows("e1h1");
}

#[test]
fn undefined_abilities_are_never_legal() {
    start("ChaosPortal d4, Sorceress a1", "Rook d5, Rook a3")
        .reaches("d4", "")
        .reaches("a1", "a2 b1 b2");
}
