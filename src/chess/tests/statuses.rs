//! Frost, stone, poison, compulsion and enchantment.

use super::scenario::{scenario, start};
use crate::chess::Status::{Frozen, Petrified, Poisoned};

#[test]
fn a_unit_frozen_for_three_turns_misses_exactly_three() {
    let mut game = start("FrostMage d2", "Rook d5");
    game.play("d2d5")
        .timer("d5", Frozen, 5)
        .reaches("d5", "")
        .until(8)
        .reaches("d5", "")
        .until(10)
        .allows("d5d2");
}

#[test]
fn a_unit_petrified_for_five_turns_misses_exactly_five() {
    start("Medusa d3", "Rook d5")
        .play("d3d5")
        .timer("d5", Petrified, 9)
        .until(12)
        .reaches("d5", "")
        .until(14)
        .allows("d5d3");
}

#[test]
fn poison_kills_six_plies_later_and_nobody_is_the_killer() {
    let mut game = start("PoisonMage d3", "Rook d5, Wrath c6");
    game.play("d3d5")
        .until(8)
        .timer("d5", Poisoned, 1)
        .until(9)
        .leaves("PoisonMage d3", "Wrath c6")
        .morale_moved(0, -12)
        .marks(&[]);
}

#[test]
fn the_poisoned_cannot_be_poisoned_again() {
    start("PoisonMage d3", "Rook d5")
        .play("d3d5 -")
        .forbids("d3d5");
}

#[test]
fn a_freeze_is_legal_only_if_it_would_last_longer() {
    start("FrostMage d2", "Rook d5")
        .play("d2d5 - d2d5")
        .timer("d5", Frozen, 5);
    scenario("FrostMage d2", "Rook d5")
        .frozen("d5")
        .start()
        .forbids("d2d5");
}

#[test]
fn different_statuses_run_side_by_side() {
    start("FrostMage d2, Medusa f5, Spider d6", "Rook d5")
        .play("d2d5 - f5d5 - d6d5")
        .timer("d5", Frozen, 1)
        .timer("d5", Petrified, 7)
        .timer("d5", Poisoned, 5);
}

#[test]
fn a_frozen_unit_can_be_moved_by_others() {
    scenario("WindMage c1", "Rook c3")
        .frozen("c3")
        .start()
        .play("c1c3")
        .timer("c6", Frozen, 8);
}

#[test]
fn a_compelled_unit_steps_towards_the_caster_in_three_of_its_upkeeps() {
    start("Siren d1", "Rook d7")
        .play("d1d7")
        .leaves("Siren d1", "Rook d6")
        .until(12)
        .leaves("Siren d1", "Rook d4");
}

#[test]
fn a_compelled_unit_still_acts_and_keeps_its_direction() {
    start("Siren d1", "Rook d7")
        .play("d1d7 d6a6 -")
        .leaves("Siren d1", "Rook a5");
}

#[test]
fn a_compelled_unit_steps_while_frozen_but_not_into_a_unit() {
    scenario("Siren d1, Ghost d5", "Rook d7")
        .frozen("d7")
        .start()
        .play("d1d7")
        .until(8)
        .leaves("Siren d1, Ghost d5", "Rook d6");
}

#[test]
fn a_new_compulsion_replaces_the_direction() {
    start("Siren e1, Siren a6", "Rook e7")
        .play("e1e7 - a6e6")
        .leaves("Siren e1, Siren a6", "Rook d6");
}

#[test]
fn a_frost_mephit_costs_whoever_targets_it_one_turn() {
    let mut game = start("Rook d1", "FrostMephit d5");
    game.play("d1d5 -")
        .reaches("d5", "")
        .until(7)
        .allows("d5d1");
}

#[test]
fn a_frost_mephit_answers_a_destroy_and_a_charm() {
    start("Pyromancer d4", "FrostMephit d5")
        .play("d4d5")
        .timer("d4", Frozen, 2);
    start("Lilith d4", "FrostMephit d5")
        .play("d4d5")
        .timer("d4", Frozen, 2);
}

#[test]
fn a_frost_mephit_does_not_freeze_its_allies() {
    start("WindMage d1, FrostMephit d3", "")
        .play("d1d3")
        .timer("d1", Frozen, 0);
}

#[test]
fn a_frozen_fireball_dies_with_no_killer() {
    start("FrostMage d2", "Fireball d5, Wrath c6")
        .play("d2d5")
        .leaves("FrostMage d2", "Wrath c6")
        .marks(&[]);
}

#[test]
fn an_alchemist_saves_a_frozen_fireball() {
    start("FrostMage d2", "Fireball d5, Alchemist d6")
        .play("d2d5")
        .timer("d5", Frozen, 0)
        .morale_moved(0, -1);
}

#[test]
fn an_enchantment_stops_melee_for_two_enemy_actions() {
    let mut game = start("Enchantress d2, Rook d4", "Rook d8, Knight c6");
    game.play("d2d4")
        .forbids("d8d4 c6d4")
        .until(6)
        .forbids("d8d4")
        .until(8)
        .allows("d8d4");
}

#[test]
fn only_an_ally_can_be_enchanted() {
    start("Enchantress d2", "Rook d4").forbids("d2d4 d2b2");
}

#[test]
fn an_enchantment_outlasts_its_owners_next_action_and_bars_it_from_the_king() {
    let mut game = start("Enchantress d2, Rook d4", "King d8, Rook a7");
    game.play("d2d4 a7b7")
        .forbids("d4d8")
        .play("- b7a7")
        .forbids("d4d8")
        .play("-")
        .enchanted("d4", false)
        .play("a7b7")
        .allows("d4d8");
}

#[test]
fn an_enchanted_unit_cannot_aim_an_ability_at_a_king_either() {
    scenario("FrostMage d2", "King d5, Rook a2")
        .enchanted("d2")
        .start()
        .forbids("d2d5")
        .allows("d2a2");
}

#[test]
fn everything_but_melee_reaches_an_enchanted_unit() {
    scenario("Ranger b3, Pyromancer d4, Spider e5", "Rook d5")
        .enchanted("d5")
        .start()
        .allows("b3d5 d4d5 e5d5");
}

#[test]
fn a_melee_kill_ends_an_enchantment_and_a_destroy_does_not() {
    scenario("Rook d1", "Pawn d5")
        .enchanted("d1")
        .start()
        .play("d1d5")
        .enchanted("d5", false);
    scenario("Ranger b3", "Pawn d5")
        .enchanted("b3")
        .start()
        .play("b3d5")
        .enchanted("b3", true);
}

#[test]
fn an_enchantment_is_legal_only_if_it_would_end_later() {
    scenario("Enchantress d2, Rook d4", "")
        .enchanted("d4")
        .start()
        .forbids("d2d4");
    start("Enchantress d2, Rook d4", "")
        .play("d2d4 - d2d4")
        .until(9)
        .enchanted("d4", true)
        .until(10)
        .enchanted("d4", false);
}

#[test]
fn a_princess_starts_enchanted_until_after_her_sides_next_action() {
    let mut game = scenario("Princess d2", "Princess d7").ply(1).start();
    game.until(2)
        .enchanted("d7", true)
        .until(3)
        .enchanted("d7", false)
        .enchanted("d2", true)
        .until(4)
        .enchanted("d2", false);
}

#[test]
fn a_princess_of_a_higher_tier_is_enchanted_for_longer_and_only_from_the_first_ply() {
    scenario("Princess+ d2", "")
        .ply(1)
        .start()
        .until(5)
        .enchanted("d2", true)
        .until(6)
        .enchanted("d2", false);
    start("Princess d2", "").enchanted("d2", false);
}

#[test]
fn a_charmed_units_enchantment_ends_after_its_new_sides_action() {
    // Cast on ply 4, it would have ended after ply 8.
    let mut game = scenario("Lilith d4", "Pawn d5, Enchantress d7")
        .ply(4)
        .start();
    game.play("d7d5 d4d5")
        .until(9)
        .enchanted("d5", true)
        .until(10)
        .enchanted("d5", false);
}
