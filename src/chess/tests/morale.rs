//! Morale, the drains, Kings and the end of the game.

use super::scenario::{scenario, start};
use crate::chess::Side::{Black, White};
use crate::chess::Status::Frozen;
use crate::chess::{Ending, Move};

#[test]
fn morale_starts_as_the_units_values_plus_the_bonus() {
    let game = scenario("Queen d1, Pawn+ a2", "Rook a8")
        .bonus(0, -2)
        .start();
    assert_eq!(
        (game.position().morale.white, game.position().morale.black),
        (22, 10)
    );
}

#[test]
fn a_side_with_no_morale_loses() {
    scenario("Rook d1", "Rook d5")
        .bonus(0, 0)
        .start()
        .play("d1d5")
        .ends(Some(White));
    scenario("Rook d1", "Rook d5")
        .bonus(0, 1)
        .start()
        .play("d1d5")
        .goes_on();
}

#[test]
fn a_king_costs_his_value_and_25_and_then_three_a_turn_from_the_first() {
    let mut game = scenario("Rook d1", "King d5, Rook a8")
        .worth("d5", 4)
        .start();
    game.play("d1d5")
        .morale_moved(0, -4 - 25 - 3)
        .play("a8b8")
        .morale_moved(0, -32)
        .play("-")
        .morale_moved(0, -35);
}

#[test]
fn a_levels_first_upkeep_drains_too() {
    scenario("Rook d1", "")
        .kingless(White)
        .start()
        .morale_moved(-3, 0);
}

#[test]
fn decay_begins_with_whites_51st_turn() {
    scenario("", "")
        .ply(99)
        .start()
        .until(100)
        .morale_moved(0, 0)
        .until(101)
        .morale_moved(-1, 0)
        .until(102)
        .morale_moved(-1, -1)
        .until(103)
        .morale_moved(-2, -1);
}

#[test]
fn with_decay_a_kingless_side_loses_four_each_time_its_opponent_moves() {
    scenario("", "Rook a8")
        .kingless(Black)
        .ply(101)
        .start()
        .play("-")
        .morale_moved(-1, -4)
        .play("a8b8 -")
        .morale_moved(-2, -8);
}

#[test]
fn a_level_can_switch_either_drain_off() {
    let late = || scenario("Rook d1", "").kingless(White).ply(101);
    late()
        .with(|level| level.decay = false)
        .start()
        .morale_moved(-3, 0);
    late()
        .with(|level| level.king_drain = false)
        .start()
        .morale_moved(-1, 0);
}

#[test]
fn a_side_may_pay_more_than_it_has() {
    scenario("Lich d2", "")
        .bonus(-3, 10)
        .start()
        .play("d2d4")
        .ends(Some(Black));
}

#[test]
fn morale_may_dip_below_zero_before_it_is_judged() {
    // The poison takes 12 of White's 11 as the Vampire's kill gives 2.
    scenario("Vampire d4, Rook a2", "Pawn d5")
        .poisoned("a2", 2)
        .bonus(-17, 10)
        .start()
        .play("d4d5")
        .goes_on()
        .morale_moved(-10, -2);
    // Paying takes White to -3, and the twin then adds 15.
    scenario("Gemini a2", "")
        .bonus(-14, 10)
        .start()
        .play("a2d2")
        .goes_on();
}

#[test]
fn a_samurai_turns_the_winning_capture_into_a_draw() {
    let mut game = scenario("Queen a5", "Rook d5, Samurai d6")
        .bonus(0, -3)
        .start();
    assert_eq!(
        (game.position().morale.white, game.position().morale.black),
        (21, 12)
    );
    game.play("a5d5").ends(None);
}

#[test]
fn repeating_a_position_is_no_draw() {
    start("", "").until(40).goes_on();
}

#[test]
fn a_side_that_cannot_act_passes_and_no_other_may() {
    let mut game = scenario("King a1, Rook d4", "")
        .frozen("a1")
        .frozen("d4")
        .start();
    assert_eq!(game.legal_moves(), [Move::Pass]);
    game.play("pass").timer("a1", Frozen, 8).forbids("pass");
}

#[test]
fn a_pass_counts_as_an_action_for_an_enchantment() {
    scenario("King a1, Princess d4", "")
        .ply(1)
        .frozen("a1")
        .frozen("d4")
        .start()
        .play("pass - pass")
        .enchanted("d4", false);
}

#[test]
fn where_nobody_can_act_the_drains_end_the_game() {
    let mut game = scenario("Tree a1", "Tree a8")
        .kingless(White)
        .kingless(Black)
        .bonus(4, 4)
        .start();
    game.play("pass pass pass pass").ends(Some(Black));
}

#[test]
fn a_side_may_resign_or_agree_a_draw() {
    let mut resigned = start("", "").game;
    resigned.resign(White);
    let outcome = resigned.outcome().unwrap();
    assert_eq!(
        (outcome.winner, outcome.reason),
        (Some(Black), Ending::Resignation)
    );
    let mut drawn = start("", "").game;
    drawn.agree_draw();
    assert_eq!(drawn.outcome().unwrap().winner, None);
    assert_eq!(drawn.legal_moves(), []);
}

#[test]
fn each_king_costs_25_and_the_drain_needs_all_gone() {
    start("Rook d1", "King d5, King d7, Rook a8")
        .play("d1d5")
        .morale_moved(0, -25)
        .play("a8b8 d5d7")
        .morale_moved(0, -53);
}

#[test]
fn the_original_king_keeps_his_place_when_envy_makes_another() {
    let two_kings = || {
        start(
            "Envy a2, King f1, Vampire d4, Valkyrie c7, Pride f6",
            "King b5, Pawn d5, Rook f8",
        )
    };
    two_kings()
        .play("a2b5 b5a6 d4d5")
        .worth("f1", 2)
        .worth("a2", 0);
    two_kings().play("a2b5 b5a6 c7c8").leaves(
        "King a2, King c8, Vampire d4, Valkyrie c7, Pride f6",
        "King a6, Pawn d5, Rook f8",
    );
    two_kings().play("a2b5 f8f6").worth("f1", 3).worth("a2", 0);
}

#[test]
fn of_a_levels_kings_the_first_in_scan_order_is_the_original_wherever_he_goes() {
    start("King b1, King b3, Vampire d4", "Pawn d5")
        .play("b1c1 - d4d5")
        .worth("c1", 2)
        .worth("b3", 0);
    start("Minotaur d4", "Rook d5, King a7, King a8")
        .play("d4d5")
        .leaves("Minotaur a7", "King d5, King a8");
}

#[test]
fn when_the_original_is_gone_the_king_is_the_first_in_scan_order() {
    scenario("King a1, King c1, King e1, Vampire d4", "Pawn d5, Rook a8")
        .ply(4)
        .start()
        .play("a8a1 d4d5")
        .worth("c1", 2)
        .worth("e1", 0);
}
