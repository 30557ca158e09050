//! Samurai, Lust, Alchemist and the guards.

use super::scenario::{scenario, start};
use crate::chess::Side::Black;
use crate::chess::Status::{Frozen, Petrified, Poisoned};

#[test]
fn a_samurai_attacks_in_its_own_sides_upkeep_and_keeps_its_turn() {
    let mut game = scenario("Samurai d4", "Rook a5").ply(4).start();
    game.play("a5d5").leaves("Samurai d5", "").allows("d5e6");
    start("Rook d4", "Samurai d5")
        .leaves("Rook d4", "Samurai d5")
        .play("-")
        .leaves("", "Samurai d4");
}

#[test]
fn a_samurai_breaks_armour_and_does_not_pierce_it() {
    start("Samurai d4", "HauntedArmor d5")
        .leaves("Samurai d4", "HauntedArmor d5")
        .until(5)
        .leaves("Samurai d5", "");
}

#[test]
fn a_frozen_or_petrified_samurai_does_not_attack() {
    scenario("Samurai d4, Samurai b4", "Rook d5, Rook b5")
        .frozen("d4")
        .petrified("b4")
        .start()
        .leaves("Samurai d4, Samurai b4", "Rook d5, Rook b5");
}

#[test]
fn an_enchanted_samurai_attacks_a_king() {
    scenario("Samurai d4", "King d5")
        .enchanted("d4")
        .start()
        .leaves("Samurai d5", "");
}

#[test]
fn a_samurai_spares_the_enchanted() {
    scenario("Samurai d4", "Rook d5")
        .enchanted("d5")
        .start()
        .leaves("Samurai d4", "Rook d5");
}

#[test]
fn a_samurai_attacks_once_in_an_upkeep() {
    start("Samurai d4", "Rook d5, Rook d6").leaves("Samurai d5", "Rook d6");
}

#[test]
fn a_trigger_square_cannot_be_chosen() {
    start("Samurai d4", "").reaches("d4", "c5 e5");
}

#[test]
fn whites_triggers_keep_the_truce_of_the_first_ply() {
    scenario("Samurai d4, Lust a1", "Rook d5, Rook c3")
        .ply(1)
        .start()
        .leaves("Samurai d4, Lust a1", "Rook d5, Rook c3");
}

#[test]
fn lust_pulls_every_enemy_on_her_squares_one_closer() {
    start("Lust d4, Rook b2", "Rook b6, Rook f6").leaves("Lust d4, Rook b2", "Rook c5, Rook e5");
}

#[test]
fn lust_is_ranged_so_a_blocked_mephit_does_not_freeze_her() {
    start("Lust d4, Pawn e5", "FrostMephit f6")
        .timer("d4", Frozen, 0)
        .worth("f6", 2);
    start("Lust d4, Ghost e5", "FrostMephit f6")
        .timer("d4", Frozen, 0)
        .worth("f6", 2);
}

#[test]
fn a_frozen_lusts_remaining_pulls_lapse() {
    start("Lust d4", "FrostMephit b6, Rook f6")
        .leaves("Lust d4", "FrostMephit c5, Rook f6")
        .timer("d4", Frozen, 1);
}

#[test]
fn lust_does_not_pull_the_immune() {
    start("Lust d4", "Antimage b6, Phalanx f6").leaves("Lust d4", "Antimage b6, Phalanx f6");
}

#[test]
fn lust_pulls_in_time_for_a_samurai_to_strike() {
    start("Lust c3, Samurai d3", "Queen e5").leaves("Lust c3, Samurai d4", "");
}

#[test]
fn of_two_lusts_the_first_in_scan_order_pulls_and_nobody_is_pulled_twice() {
    start("Lust b3, Lust f3", "Rook d5").leaves("Lust b3, Lust f3", "Rook c4");
    start("Lust b3, Lust e2", "Rook d5").leaves("Lust b3, Lust e2", "Rook c4");
}

#[test]
fn an_alchemist_cures_every_status_of_each_ally_beside_it_for_one_morale_each() {
    let mut game = scenario("Alchemist d4, Rook d5, Rook c4, Rook e5", "Rook d3")
        .frozen("d5")
        .poisoned("d5", 4)
        .petrified("c4")
        .frozen("e5")
        .frozen("d3")
        .start();
    game.timer("d5", Frozen, 0)
        .timer("d5", Poisoned, 0)
        .timer("c4", Petrified, 0)
        .timer("e5", Frozen, 9)
        .timer("d3", Frozen, 9)
        .morale_moved(-2, 0);
}

#[test]
fn a_cure_is_compulsory_even_when_it_loses_the_game() {
    scenario("Alchemist d4, Pawn d5", "")
        .frozen("d5")
        .bonus(-7, 10)
        .start()
        .ends(Some(Black));
}

#[test]
fn enchant_void_and_null_are_not_cured() {
    scenario("Alchemist d4, Rook d5", "")
        .enchanted("d5")
        .start()
        .enchanted("d5", true)
        .morale_moved(0, 0);
    start("NullMage c4, VoidMage d3", "Rook d5, Alchemist d6")
        .play("c4d5 - d3d5")
        .worth("d5", 0)
        .forbids("d5d3")
        .morale_moved(-2, -12);
}

#[test]
fn a_guard_takes_the_blow_meant_for_a_champion() {
    start("Rook a6", "Queen d6, Shieldsman d5")
        .play("a6d6")
        .leaves("Rook d6", "Queen d5");
}

#[test]
fn a_guard_needs_no_line_and_answers_abilities_too() {
    start("Spider c6", "Queen d6, Guardian c4, Pawn c5, Pawn d5")
        .play("c6d6")
        .leaves("Spider c6", "Guardian d6, Queen c4, Pawn c5, Pawn d5")
        .timer("d6", Poisoned, 5);
}

#[test]
fn guards_cover_only_champions_that_can_be_moved() {
    start("Rook a6", "Drake d6, Shieldsman d5")
        .play("a6d6")
        .leaves("Rook d6", "Shieldsman d5");
    start("Rook a6", "King d6, Shieldsman d5")
        .play("a6d6")
        .leaves("Rook d6", "Shieldsman d5");
    start("Rook a6", "Sapling d6, Shieldsman d5")
        .play("a6d6")
        .leaves("Rook d6", "Shieldsman d5");
    start("Rook a6", "Fortress d6, Shieldsman d5")
        .play("a6d6")
        .leaves("Rook d6", "Shieldsman d5");
}

#[test]
fn a_frozen_guard_does_not_swap() {
    scenario("Rook a6", "Queen d6, Shieldsman d5")
        .frozen("d5")
        .start()
        .play("a6d6")
        .leaves("Rook d6", "Shieldsman d5");
}

#[test]
fn an_allys_action_sets_off_no_guard() {
    start("Enchantress b4, Queen d4, Shieldsman d5", "")
        .play("b4d4")
        .leaves("Enchantress b4, Queen d4, Shieldsman d5", "");
}

#[test]
fn the_first_guard_in_scan_order_swaps() {
    start(
        "Rook a6",
        "Queen d6, Guardian c4, Shieldsman d5, Guardian e4",
    )
    .play("a6d6")
    .leaves("Rook d6", "Queen c4, Shieldsman d5, Guardian e4");
}

#[test]
fn two_guardians_that_cover_each_other_swap_once() {
    start("Rook a6", "Guardian+++ d6, Guardian++ b5")
        .play("a6d6")
        .leaves("Rook d6", "Guardian+++ b5");
}

#[test]
fn an_action_that_is_illegal_against_the_guard_is_wasted() {
    scenario("Rook a6", "Queen d6, Shieldsman d5")
        .enchanted("d5")
        .start()
        .play("a6d6")
        .leaves("Rook a6", "Shieldsman d6, Queen d5");
    // Poison is legal against the Queen, but her guard has it already.
    scenario("Spider c6", "Queen d6, Shieldsman d5")
        .poisoned("d5", 4)
        .start()
        .play("c6d6")
        .timer("d6", Poisoned, 2)
        .timer("d5", Poisoned, 0);
}

#[test]
fn a_swap_that_blocks_the_line_foils_the_attack() {
    // Nullified, the guard let the Rook see past it. The Queen who takes its place does not.
    start("Rook d1, NullMage c4", "Queen d6, Shieldsman d5")
        .play("c4d5 - d1d6")
        .leaves("Rook d1, NullMage c4", "Shieldsman d6, Queen d5");
}

#[test]
fn a_comets_strike_hits_a_guard_that_is_a_minion() {
    start("Comet a1", "Queen d6, Shieldsman d5")
        .play("a1d6")
        .leaves("", "Shieldsman d6, Queen d5")
        .timer("d6", Frozen, 5)
        .timer("d5", Frozen, 0);
}

#[test]
fn guards_answer_a_samurai_and_a_pull() {
    start("Samurai d5", "Queen d6, Guardian c4").leaves("Samurai d6", "Queen c4");
    start("Lust b4", "Queen d6, Shieldsman d5").leaves("Lust b4", "Shieldsman c5, Queen d5");
}

#[test]
fn a_guard_answers_each_leap_of_a_chain() {
    start("Toad a6", "Pawn b6, Queen d6, Shieldsman d5")
        .play("a6b6")
        .leaves("Toad e6", "Queen d5");
}

#[test]
fn a_foiled_ability_is_still_paid_for() {
    start("VoidMage d4, NullMage c4", "Queen d6, Shieldsman d5")
        .play("c4d5 - d4d6")
        .leaves("VoidMage d4, NullMage c4", "Shieldsman d6, Queen d5")
        .morale_moved(-2, 0)
        .allows("d6e5 d5d4");
}
