//! Ranged and magic abilities that destroy, push, summon or rewrite.

use super::scenario::{scenario, start};
use crate::chess::Side::White;
use crate::chess::Status::{Frozen, Petrified, Poisoned};

#[test]
fn ranged_abilities_are_blocked_and_magic_is_not() {
    start("Ranger c3, Pawn d4", "Rook e5").forbids("c3e5");
    start("FireElemental c3, Pawn d4", "Rook e5")
        .play("c3e5")
        .leaves("FireElemental c3, Pawn d4", "");
}

#[test]
fn a_ranged_destroy_kills_an_enemy_from_where_it_stands() {
    start("Ranger c3, Rook a1", "Ghost d4, Rook e5")
        .forbids("c3a1 c3a5")
        .play("c3e5")
        .leaves("Ranger c3, Rook a1", "Ghost d4")
        .morale_moved(0, -12);
}

#[test]
fn a_push_slides_either_sides_unit_three_squares_and_costs_one() {
    start("WindMage c1", "Rook c3")
        .play("c1c3")
        .leaves("WindMage c1", "Rook c6")
        .morale_moved(-1, 0);
    start("Harpy c1, Rook c2", "")
        .play("c1c2")
        .leaves("Harpy c1, Rook c5", "")
        .morale_moved(-1, 0);
}

#[test]
fn a_push_stops_at_the_edge_and_before_any_unit_even_a_transparent_one() {
    start("WindMage c5", "Rook c7")
        .play("c5c7")
        .leaves("WindMage c5", "Rook c8");
    start("WindMage c1", "Rook c3, Ghost c5")
        .play("c1c3")
        .leaves("WindMage c1", "Rook c4, Ghost c5");
}

#[test]
fn a_push_that_moves_nothing_is_illegal() {
    start("WindMage c3", "Rook a3, Rook c5, Pawn c6, Fortress e3").forbids("c3a3 c3c5 c3e3");
}

#[test]
fn a_ranged_push_needs_a_line_and_a_magic_push_does_not() {
    start("AirElemental a1, WindMage e1, Pawn b2, Pawn d2", "Rook c3")
        .forbids("a1c3")
        .allows("e1c3");
}

#[test]
fn a_splash_pushes_one_square_and_freezes_for_two_turns() {
    start("Hydromancer d4", "Rook d5")
        .play("d4d5")
        .leaves("Hydromancer d4", "Rook d6")
        .timer("d6", Frozen, 3)
        .morale_moved(0, 0);
}

#[test]
fn a_push_from_a_knights_offset_follows_the_longer_axis() {
    start("WaterElemental d4", "Rook e6")
        .play("d4e6")
        .leaves("WaterElemental d4", "Rook e7");
    start("WaterElemental d4", "Rook b5")
        .play("d4b5")
        .leaves("WaterElemental d4", "Rook a5");
}

#[test]
fn a_mage_tower_can_be_splashed_only_when_it_has_room_to_move() {
    start("Hydromancer b7", "MageTower a8").forbids("b7a8");
    start("Hydromancer c6", "MageTower b7")
        .play("c6b7")
        .leaves("Hydromancer c6", "MageTower a8")
        .timer("a8", Frozen, 0);
}

#[test]
fn a_splash_that_cannot_push_still_freezes() {
    start("Hydromancer b7", "Rook a8")
        .play("b7a8")
        .timer("a8", Frozen, 3);
    start("Hydromancer d4", "Phalanx d5")
        .play("d4d5")
        .timer("d5", Frozen, 3);
}

#[test]
fn a_stone_mage_raises_a_pillar_or_petrifies_for_four_turns() {
    start("StoneMage d4", "")
        .play("d4e5")
        .leaves("StoneMage d4, StonePillar e5", "")
        .morale_moved(0, 0);
    start("StoneMage d4, Rook c5", "Rook e5")
        .forbids("d4c5")
        .play("d4e5")
        .timer("e5", Petrified, 7)
        .morale_moved(-1, 0);
}

#[test]
fn a_lich_pays_four_for_a_skeleton_worth_nothing() {
    start("Lich d4", "Rook d2")
        .forbids("d4d2")
        .play("d4d6")
        .leaves("Lich d4, Skeleton d6", "Rook d2")
        .worth("d6", 0)
        .morale_moved(-4, 0);
}

#[test]
fn a_charmed_minion_keeps_its_value_and_statuses_and_turns_round() {
    let mut game = scenario("Lilith d4", "Pawn+ d5, Rook c4")
        .worth("d5", 7)
        .poisoned("d5", 9)
        .start();
    game.forbids("d4c4")
        .play("d4d5")
        .leaves("Lilith d4, Pawn+ d5", "Rook c4")
        .morale_moved(7, -7)
        .timer("d5", Poisoned, 7)
        .death_squares("", "");
    game.play("-").allows("d5d6");
}

#[test]
fn a_charmed_minion_counts_as_moved() {
    start("Lilith d3", "Pawn d2")
        .play("d3d2 - d3e5 -")
        .reaches("d2", "d3");
}

#[test]
fn a_soul_flare_dies_of_its_own_magic() {
    start("SoulFlare d4", "Drake d6")
        .play("d4d6")
        .leaves("Drake d6", "")
        .death_squares("d4", "");
}

#[test]
fn a_nullified_unit_is_worth_nothing_and_blocks_no_line() {
    let mut game = start("NullMage c4, Rook d1", "Queen d5, Pawn d7");
    game.forbids("d1d7")
        .play("c4d5")
        .worth("d5", 0)
        .morale_moved(0, -21)
        .play("-")
        .allows("d1d7")
        .forbids("c4d5");
}

#[test]
fn a_nullified_unit_can_gain_value_and_be_nullified_again() {
    start("NullMage c4, Rook d6", "Pride d5")
        .play("c4d5 d5d6")
        .worth("d6", 6)
        .play("c4d6")
        .worth("d6", 0);
}

#[test]
fn void_turns_lines_into_moves_and_everything_else_into_teleports() {
    let mut game = start("VoidMage a2, Pawn b5, Pawn c6", "Dragon a4");
    game.play("a2a4")
        .morale_moved(-2, 0)
        .allows("a4a3 a4b6 a4c5")
        .forbids("a4a2 a4b5")
        .play("-")
        .forbids("a2a4");
}

#[test]
fn void_turns_a_path_attack_into_a_teleport() {
    start("VoidMage d4", "Fortress d5, Pawn e4")
        .play("d4d5")
        .allows("d5f4");
}

#[test]
fn void_ends_triggers_and_extra_squares_but_not_other_passives() {
    start("VoidMage d3, Rook a4", "Samurai d5")
        .play("d3d5 - a4d4")
        .leaves("VoidMage d3, Rook d4", "Samurai d5")
        .forbids("d5d4");
    start("VoidMage d3", "RoyalGuard d5")
        .play("d3d5")
        .forbids("d5g7");
    start("VoidMage d3, Rook a5", "Bomber d5")
        .play("d3d5 - a5d5")
        .leaves("VoidMage d3", "");
}

#[test]
fn void_is_illegal_where_it_would_change_nothing() {
    start("VoidMage d3", "Wisp d5, Princess b3, Tombstone f3")
        .forbids("d3d5 d3b3")
        .allows("d3f3");
}

#[test]
fn a_valkyrie_calls_her_king_to_an_empty_square() {
    start("Valkyrie d4, King a1", "")
        .play("d4d5")
        .leaves("Valkyrie d4, King d5", "");
    scenario("Valkyrie d4", "")
        .kingless(White)
        .start()
        .forbids("d4d5");
}

#[test]
fn a_life_stone_revives_the_newest_champion_that_it_can_afford() {
    let mut game = scenario(
        "LifeStone a2, LifeStone c2, LifeStone++ e2, Guardian b6, Rook d6, Guardian f6",
        "Rook a6",
    )
    .ply(4)
    .start();
    game.play("a6b6 - b6d6 - d6f6")
        .graveyard(White, &["Guardian", "Rook", "Guardian"]);
    game.play("a2a3").graveyard(White, &["Guardian", "Rook"]);
    game.play("- c2c3 - e2e3")
        .leaves("Guardian a3, Guardian c3, Rook e3", "Rook f6")
        .graveyard(White, &[]);
    // The champions are back; the stones cost their values and their penalties.
    game.morale_moved(-(4 + 5) - (4 + 5) - (6 + 7), 0);
}

#[test]
fn a_life_stone_goes_by_listed_cost_and_revives_a_fresh_unit() {
    scenario("LifeStone++ a2, FireElemental d6", "Rook a6")
        .worth("d6", 10)
        .ply(4)
        .start()
        .play("a6d6")
        .forbids("a2a3");
    scenario("LifeStone a2, Knight+ d6", "Rook a6")
        .worth("d6", 30)
        .frozen("d6")
        .ply(4)
        .start()
        .play("a6d6 a2a3")
        .leaves("Knight+ a3", "Rook d6")
        .worth("a3", 8)
        .timer("a3", Frozen, 0);
}

#[test]
fn a_life_stones_reach_is_twice_its_present_value() {
    let with_value = |value| {
        scenario("LifeStone a2, Rook d6", "Rook a6")
            .worth("a2", value)
            .ply(4)
            .start()
    };
    with_value(5).play("a6d6").forbids("a2a3");
    with_value(6).play("a6d6").allows("a2a3");
}

#[test]
fn minions_and_tokens_are_not_revived() {
    scenario("LifeStone a2, Drake c6, Tree d6", "Rook a6")
        .ply(4)
        .start()
        .play("a6c6 - c6d6")
        .graveyard(White, &[])
        .forbids("a2a3");
}

#[test]
fn a_water_elemental_spends_itself_on_magic() {
    scenario("WaterElemental d4", "Rook e6, Rook b5")
        .worth("d4", 2)
        .start()
        .play("d4e6")
        .worth("d4", 1)
        .play("- d4b5")
        .leaves("", "Rook e7, Rook a5")
        .morale_moved(-2, 0);
}
