//! The analysis board: variations, the computer's lines, the review, and PGN and FEN.

use serde_json::json;

use super::Window;
use super::chess::{HANGING_QUEEN, play, state, wait_for_moves};
use crate::chess_notation::TWO_GAMES;
use crate::support::Player;

/// Clicks a move on the board, and waits for the tree to have so many.
fn explore(window: &Window, chosen: &str, moves: usize) {
    window.click_all(&[&chosen[..2], &chosen[2..]]);
    window.wait_for_state("/analysis/moves", moves);
    window.wait_for_state("/chess/at_rest", true);
}

fn with_game(moves: &str) -> (Player, Window) {
    let player = Player::new();
    let moves: Vec<_> = moves.split(' ').collect();
    player.run(
        &[
            &["chess", "play", "classic", "--save", "game.ron"],
            &moves[..],
        ]
        .concat(),
    );
    let window = Window::open(&player, &["game.ron"]);
    (player, window)
}

#[test]
fn a_move_in_an_earlier_position_starts_a_variation_that_is_kept_apart_from_the_game() {
    let (player, window) = with_game("e4 e5");
    window.click("move:1");
    explore(&window, "c7c5", 3);
    window.click("key:Evaluation");
    window.click("comment");
    window.type_text("Sharper");
    window.key("Return");
    window.key("Prior");
    window.wait_for_state("/chess/moves/1", "e7e5");

    window.right_click("move:2-c7c5");
    window.click("make-main");
    window.wait_for_state("/analysis/main_line", json!(["e2e4", "c7c5"]));
    window.key("Delete");
    window.wait_for_state("/analysis/moves", 2);
    window.key("ctrl+z");
    window.wait_for_state("/analysis/moves", 3);

    window.click("back-to-game");
    window.wait_until("the game", |report| report["state"]["analysis"].is_null());
    assert_eq!(state(&window)["moves"], json!(["e2e4", "e7e5"]));
    window.key("End");
    play(&window, "g1f3");
    window.click("key:Analyse");
    window.wait_for_state("/analysis/main_line", json!(["e2e4", "e7e5", "g1f3"]));
    window.wait_for_text("Sharper");

    let [file] = &player.files_in("saves/analysis")[..] else {
        panic!("one game has one analysis");
    };
    let text = player.run(&["chess", "text", file.to_str().unwrap()]);
    assert!(
        text.contains("Pawn c7–c5") && text.contains("(Sharper)"),
        "{text}"
    );
}

#[test]
fn the_menu_continues_the_game_and_not_its_variations() {
    let (_player, window) = with_game("e4 e5");
    wait_for_moves(&window, 2);
    play(&window, "g1f3");
    window.click("move:1");
    explore(&window, "c7c5", 4);
    window.click_all(&["menu", "continue"]);
    window.wait_for_state("/chess/moves", json!(["e2e4", "e7e5", "g1f3"]));
}

#[test]
fn a_pasted_fen_shows_three_lines_and_a_click_plays_one() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-analysis");
    window.wait_for_state("/analysis/moves", 0);
    window.paste("6nk/6p1/q7/8/8/8/7P/R3K1N1 w Q - 0 9");
    window.wait_until("three lines, of which the best takes the Queen", |report| {
        let best = &report["state"]["analysis"]["best"];
        best[0] == "a1a6" && best[2].is_string()
    });
    window.click("line:0-0");
    window.wait_for_state("/analysis/main_line", json!(["a1a6"]));
}

#[test]
fn a_mistake_is_retried_until_a_good_move_is_found() {
    let (_player, window) = with_game("e4 e5 Nf3 Qg5 d3 Qg4 h3");
    window.click_all(&["key:Resign", "answer:true", "review", "retry:white"]);
    window.wait_for_state("/chess/advice/0/Mistake", "d2d3");
    play(&window, "a2a3");
    window.wait_for_text("You can do better");
    window.click("retry");
    wait_for_moves(&window, 4);
    play(&window, "f3g5");
    window.wait_for_text("The best move");
    window.click("stop-retry");
    window.wait_for_state("/analysis/moves", 7);
    let accuracy = window.state("/analysis/accuracy/white");
    assert!(
        accuracy.as_u64().is_some_and(|percent| percent < 80),
        "{accuracy}"
    );
}

#[test]
fn a_game_is_chosen_from_a_pgn_and_one_that_leaves_our_rules_says_where() {
    let player = Player::new();
    player.write("games.pgn", TWO_GAMES);
    let window = Window::open(&player, &["games.pgn"]);
    window.click("game:2");
    window.wait_for_text("White's move 3, exd6, cannot be played. There is no en passant");
    window.click("open-legal");
    window.wait_for_state("/analysis/moves", 4);

    window.paste(TWO_GAMES);
    window.click("game:1");
    window.wait_for_state("/analysis/moves", 10);
    window.wait_for_text("Far too early.");
    window.click("move:5-f1b5");
    window.wait_for_state("/chess/viewed", 5);
    window.wait_for_text("Depth");
    window.picture("chess-analysis");
}

#[test]
fn a_rated_game_cannot_be_analysed_until_it_is_over() {
    let player = Player::new();
    player.write("queen.ron", HANGING_QUEEN);
    player.run(&["chess", "play", "queen.ron", "Ra2", "--save", "game.ron"]);
    let save = std::fs::read_to_string(player.path("game.ron")).unwrap();
    assert!(save.contains("rated: false"));
    player.write("game.ron", save.replace("rated: false", "rated: true"));
    let window = Window::open(&player, &["game.ron"]);
    wait_for_moves(&window, 1);
    window.key("b");
    window.key("Left");
    window.wait_for_state("/chess/viewed", 0);
    window.click_all(&["a1", "a6", "key:LastMove"]);
    window.wait_for_state("/chess/viewed", 1);
    assert!(window.state("/analysis").is_null() && !window.shows("Analyse"));
    window.click_all(&["key:Resign", "answer:true", "see-board", "key:Analyse"]);
    window.wait_for_state("/analysis/moves", 1);
}
