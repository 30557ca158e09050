//! Chess in the window: matches, the computer, armies, codes, puzzles and lessons.

use std::fs;

use serde_json::Value;

use super::Window;
use crate::support::Player;

const IVORY: [u8; 3] = [0xfb, 0xf6, 0xe9];
const EBONY: [u8; 3] = [0x22, 0x1f, 0x2b];
const POISONED_EBONY: [u8; 3] = [0x2f, 0x3d, 0x32];
const SELECTED: [u8; 3] = [0x7f, 0xa0, 0xbd];
const LIGHT_SQUARE: [u8; 3] = [0xdc, 0xc7, 0xa0];
const WHITE_MORALE: [u8; 3] = [0x6d, 0xb7, 0xff];
const BLACK_MORALE: [u8; 3] = [0xff, 0x9d, 0x4d];

/// White's Rook can take Black's Queen for nothing.
pub const HANGING_QUEEN: &str = r#"Chess(version: 1, name: "Hanging Queen", ply: 3,
    bonus: (white: 20, black: 20),
    white: {"e1": "King", "a1": "Rook", "h2": "Pawn"},
    black: {"h8": "King", "a6": "Queen", "g8": "Knight", "g7": "Pawn"})"#;

/// A middle game with a poison, a freeze and a thunder mark on their way.
const OMENS: &str = r#"Chess(version: 1, ply: 19,
    white: {"a1": "Rook", "c1": "Minotaur", "e1": "King", "h1": "Rook", "a2": "Pawn", "b2": "Phoenix", "e2": "Hoplite",
        "f2": "Pawn", "g2": "Archer", "b3": "ThunderMage", "c3": "Samurai+", "g1": "Knight++", "h2": "Frog", "d4": "Wizard++"},
    black: {"a8": "Tombstone", "d8": "King", "e8": "Vampire+", "g8": "Dragon", "h8": "Rook", "a7": "Skeleton", "b7": "Pawn",
        "e7": "Shieldsman", "g7": "Ghost", "h7": "Pawn", "c6": "FireElemental", "d7": "Pikeman", "f4": "Ninja", "g6": "FrostMage+"},
    states: {"c6": (poisoned: 6)},
)"#;

pub fn state(window: &Window) -> Value {
    window.report()["state"]["chess"].clone()
}

/// Waits until so many moves have been made and their effects have played.
pub fn wait_for_moves(window: &Window, count: usize) {
    window.wait_until(&format!("{count} moves"), |report| {
        let chess = &report["state"]["chess"];
        chess["at_rest"] == true
            && chess["moves"]
                .as_array()
                .is_some_and(|moves| moves.len() == count)
    });
}

/// Clicks moves such as `e2e4 e7e5`.
pub fn play(window: &Window, moves: &str) {
    for chosen in moves.split(' ') {
        let made = state(window)["moves"].as_array().map_or(0, Vec::len);
        window.click(&chosen[..2]);
        window.click(&chosen[2..]);
        window.wait_until(chosen, |report| {
            report["state"]["chess"]["moves"][made] == chosen
                && report["state"]["chess"]["at_rest"] == true
        });
    }
}

fn saves(player: &Player) -> Vec<String> {
    let files = player.files_in("saves/chess");
    files
        .iter()
        .map(|path| path.display().to_string())
        .collect()
}

#[test]
fn two_people_play_a_whole_game_by_mouse() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-hot-seat");
    window.click("level:classic");
    window.click("start");
    window.assert_drawn(window.rect("e2"), IVORY, 0.05);
    window.assert_drawn(window.rect("e8"), EBONY, 0.1);
    window.assert_drawn(window.rect("morale:Black"), BLACK_MORALE, 0.9);

    window.click("e2");
    window.assert_drawn(window.rect("e2"), SELECTED, 0.5);
    window.click("e5");
    window.wait_for_text("Not allowed");
    window.drag("g1", "g3");
    assert_eq!(state(&window)["pieces"]["g1"], "White Knight");
    window.drag("e2", "e4");
    wait_for_moves(&window, 1);
    window.assert_drawn(window.rect("e4"), IVORY, 0.05);
    play(&window, "f7f6 d1h5 a7a6");
    window.assert_drawn(window.rect("e2"), LIGHT_SQUARE, 0.99);

    // A King costs 25, and having none costs 3 more in every upkeep.
    window.click("h5");
    window.hover("e8");
    window.wait_for_text("Black loses 28 morale: 77 to 49.");
    window.click_here();
    wait_for_moves(&window, 5);
    play(&window, "a6a5 e8d8 a5a4 d8c8 a4a3 c8b8 h7h6 b8a8");

    window.wait_for_text("White wins: Black is out of morale.");
    let end = state(&window);
    assert_eq!(
        (&end["result"], &end["pieces"]["a8"]),
        (&"white".into(), &"White Queen".into())
    );
    // Queen 21, Bishop 10, Knight 6 and Rook 12, with four more drains.
    assert_eq!(end["morale"]["black"], 49 - 49 - 4 * 3);
    window.click("see-board");
    window.assert_drawn(window.rect("morale:White"), WHITE_MORALE, 0.9);
    assert!(window.share_of(window.rect("morale:Black"), BLACK_MORALE) < 0.01);
    window.wait_until("the result in the save", |_| {
        player.json(&["chess", "play", &saves(&player)[0]])["result"] == "white"
    });

    window.key("Home");
    window.assert_drawn(window.rect("e8"), EBONY, 0.1);
    assert_eq!(
        state(&window)["result"],
        "white",
        "browsing changes nothing"
    );
    window.click("key:PlayOn");
    wait_for_moves(&window, 0);
}

#[test]
fn the_computer_hints_answers_is_undone_and_takes_a_rematch() {
    let player = Player::new();
    player.write("levels/queen.ron", HANGING_QUEEN);
    let window = Window::open(&player, &[]);
    window.choose("chess-computer");
    window.click("strength");
    window.click("strength:Club");
    window.click("level:queen");
    window.click("start");
    window.click("key:Hint");
    window.wait_for_state("/chess/advice/0/Best", "a1a6");
    play(&window, "h2h3");
    wait_for_moves(&window, 2);
    assert_eq!(state(&window)["pieces"]["a1"], "Black Queen");
    window.click("key:Undo");
    wait_for_moves(&window, 0);
    play(&window, "h2h4");
    wait_for_moves(&window, 2);

    window.click("key:Resign");
    window.click("answer:true");
    window.wait_for_text("Black wins: White has resigned.");
    window.click("rematch");
    window.wait_for_state("/chess/bottom", "black");
    window.wait_for_state("/chess/moves/0", "a1a6");
}

#[test]
fn a_game_is_played_by_keyboard_and_resumed_after_a_restart() {
    let player = Player::new();
    let window = Window::open(&player, &["classic"]);
    wait_for_moves(&window, 0);
    // The cursor takes Enter back from a button. The first unit that can act is the Pawn on a2.
    for key in ["Tab", "n", "d", "Return", "w", "w", "Return"] {
        window.key(key);
    }
    window.wait_for_state("/chess/moves/0", "b2b4");
    let window = window.kill_and_reopen(&player, &[]);
    window.click("continue");
    wait_for_moves(&window, 1);
    play(&window, "e7e5");
    assert_eq!(saves(&player).len(), 1);
}

#[test]
fn rated_players_choose_unseen_and_must_consent_to_a_takeback() {
    let player = Player::new();
    player.copy_fixture("chess/ratings-1.ron", "chess-ratings.ron");
    let window = Window::open(&player, &[]);
    window.choose("chess-hot-seat");
    for (field, name) in [("player-name:White", "Ada"), ("player-name:Black", "Bo")] {
        window.click(field);
        window.type_text(name);
    }
    window.click_all(&["rated", "field:Armies", "start", "ready", "take-army"]);
    window.wait_for_text("Hand over to Bo");
    assert!(window.report()["rects"]["a1"].is_null());
    window.click("ready");
    window.assert_drawn(window.rect("e2"), LIGHT_SQUARE, 0.99);
    window.click("take-army");
    window.wait_for_text("Ada · 1400");

    for key in ["n", "Return", "n", "Return"] {
        window.key(key);
    }
    wait_for_moves(&window, 1);
    window.click("key:Undo");
    window.wait_for_text("Ada asks to take back");
    window.click("answer:false");
    window.click("key:OfferDraw");
    window.click("answer:true");
    window.wait_for_text("1399 (-1)");
    wait_for_moves(&window, 1);
    assert!(
        fs::read_to_string(player.path("profiles.ron"))
            .unwrap()
            .contains("1001")
    );
}

#[test]
fn a_code_is_copied_out_and_pasted_in_and_an_army_is_kept() {
    let player = Player::new();
    let window = Window::open(&player, &["classic"]);
    play(&window, "g1f3");
    window.key("c");
    window.click("menu");
    window.choose("chess-code");
    window.click("paste");
    window.click("keep-army:Black");
    window.wait_for_text("is now among your saved armies");
    assert_eq!(player.files_in("armies/chess").len(), 1);
    window.click("open-code");
    window.wait_for_state("/chess/pieces/f3", "White Knight");
}

#[test]
fn a_bad_code_and_a_broken_level_say_what_is_wrong() {
    let player = Player::new();
    player.write("levels/queen.ron", HANGING_QUEEN.replace("Rook", "Roc"));
    let window = Window::open(&player, &[]);
    window.choose("chess-code");
    window.click("code");
    window.type_text("54,Ada,Bo");
    window.wait_for_text("may be cut off");
    assert!(!window.shows("the text:"));
    window.click("menu");
    window.choose("chess-hot-seat");
    window.click("level:queen");
    window.wait_for_text("This level cannot be opened");
    window.wait_for_text("unknown unit \"Roc\"");
    window.click("level:classic");
    window.rect("e2");
    assert!(!window.shows("unknown unit"));
}

#[test]
fn a_copy_of_a_rated_game_is_unrated_and_can_be_deleted() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-hot-seat");
    for (field, name) in [("player-name:White", "Ada"), ("player-name:Black", "Bo")] {
        window.click(field);
        window.type_text(name);
    }
    window.click_all(&["rated", "level:classic", "start"]);
    window.rect("scrubber");
    play(&window, "e2e4");
    window.key("ctrl+s");
    window.wait_for_text("File name");
    window.key("Return");
    window.wait_for_text("Saved as");
    window.click("menu");
    window.choose("chess-saves");
    window.click("open-save");
    window.wait_for_text("Chess · hot-seat · move 1");
    window.click("menu");
    window.choose("chess-saves");
    window.click_all(&["delete-save", "answer:true"]);
    window.wait_for_text("-ada-v-bo.ron");
    assert_eq!(saves(&player).len(), 1);
    window.click("open-save");
    window.wait_for_text("Chess · rated hot-seat · move 1");
}

#[test]
fn a_lesson_refuses_a_stray_move_and_is_remembered() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-lessons");
    window.click("start");
    window.drag("a1", "a2");
    window.wait_for_text("not what this step asks for");
    play(&window, "a1a6 c1g5");
    window.wait_for_text("Well done");
    window.click("back");
    window.wait_for_text("Carry on");
}

#[test]
fn a_kill_is_previewed_through_the_upkeep_and_then_stepped_through() {
    let player = Player::new();
    player.write("omens.ron", OMENS);
    let window = Window::open(&player, &["omens.ron"]);
    play(&window, "g1f3 g6f3 b3b7 h7h6");
    window.wait_for_text("Thunder strikes b7 in 3 turns.");
    window.click("d4");
    window.hover("f4");
    window.wait_for_text("Then, as Black’s turn starts:");
    window.picture("chess");
    window.click_here();
    wait_for_moves(&window, 5);
    assert!(state(&window)["pieces"]["c6"].is_null());

    window.click("key:StepEffect");
    window.assert_drawn(window.rect("c6"), POISONED_EBONY, 0.1);
    assert!(!window.shows("Poison, as Black’s turn starts"));
    window.click("key:StepEffect");
    window.wait_for_text("Poison, as Black’s turn starts");
    let [left, top, right, bottom] = window.rect("callout");
    for square in state(&window)["pieces"].as_object().unwrap().keys() {
        let unit: [i64; 4] =
            serde_json::from_value(window.report()["rects"][square].clone()).unwrap();
        let is_clear = unit[0] >= right || unit[2] <= left || unit[1] >= bottom || unit[3] <= top;
        assert!(is_clear, "the caption covers {square}");
    }
    window.click("key:SkipEffects");
    window.assert_drawn(window.rect("c6"), LIGHT_SQUARE, 0.85);

    window.assert_drawn(window.rect("b5"), LIGHT_SQUARE, 0.99);
    window.drag_with("3", "a5", "c5");
    assert!(
        window.share_of(window.rect("b5"), LIGHT_SQUARE) < 0.9,
        "an arrow crosses b5"
    );
}

#[test]
fn a_saved_clock_runs_out_with_nobody_touching_the_window() {
    let player = Player::new();
    player.copy_fixture("chess/match-1.ron", "saves/chess/match.ron");
    let window = Window::open(&player, &[]);
    window.choose("chess-saves");
    window.wait_for_text("0:01.5");
    window.click("open-save");
    window.click("start-clock");
    window.wait_for_text("White wins: Black is out of time.");
    window.wait_for_text("1216 (+16)");
}

#[test]
fn a_puzzle_refutes_a_wrong_move_and_is_remembered_once_solved() {
    let player = Player::new();
    let window = Window::open(&player, &["cold-snap"]);
    window.wait_for_text("A hint names it");
    play(&window, "b1a1");
    window.wait_for_state("/puzzle", "failed");
    window.wait_for_text("A Comet dies on its target");
    window.click("retry");
    wait_for_moves(&window, 0);
    play(&window, "e3f4");
    window.click("g5");
    window.hover("g7");
    window.picture("chess-puzzle");
    window.click_here();
    wait_for_moves(&window, 4);
    play(&window, "f4h6");
    window.wait_for_state("/puzzle", "solved");
    window.assert_drawn(window.rect("h6"), IVORY, 0.05);
    drop(window);
    let window = Window::open(&player, &[]);
    window.choose("chess-puzzles");
    window.wait_for_text("1 of 40");
    assert!(
        !window.shows("Jumps ignore armour"),
        "an unsolved puzzle keeps its trick"
    );
}

#[test]
fn the_review_finds_the_blunder_and_shows_the_better_move() {
    let player = Player::new();
    let moves = ["e2e4", "e7e5", "g1f3", "d8g5", "d2d3", "g5g4", "h2h3"];
    player.run(
        &[
            &["chess", "play", "classic", "--save", "game.ron"],
            &moves[..],
        ]
        .concat(),
    );
    let window = Window::open(&player, &["game.ron"]);
    window.click_all(&["key:Resign", "answer:true", "review", "turning-point:4"]);
    window.wait_for_state("/chess/advice/0/Mistake", "d2d3");
    window.wait_for_state("/chess/advice/1/Best", "f3g5");
    window.assert_drawn(window.rect("evaluation"), WHITE_MORALE, 0.8);
    window.hover("g5");
    window.picture("chess-review");
    assert!(
        player.json(&["chess", "play", "game.ron"])["result"].is_null(),
        "a file from elsewhere is left alone"
    );
}
