//! FEN, PGN and algebraic moves on the command line.

use crate::support::Player;

/// Two games as a site exports them. The second takes en passant.
pub const TWO_GAMES: &str = "\u{feff}[Event \"Casual game\"]\r\n[White \"Ada\"]\r\n[Black \"Bo\"]\r\n[Result \"1-0\"]\r\n\r\n\
    1. e4 { [%clk 0:05:00] } 1... e5 2. Nf3 Qg5?? { Far too early. } (2... Nc6 3. Bb5 (3. Bc4 Bc5) 3... a6 $1) 3. Nxg5 1-0\r\n\r\n\
    [Event \"Return game\"]\r\n[White \"Bo\"]\r\n[Black \"Ada\"]\r\n\r\n1. e4 a6 2. e5 d5\r\n3. exd6 *\r\n";

#[test]
fn algebraic_moves_give_the_same_game_as_squares() {
    let player = Player::new();
    let play = |moves: &str| {
        let moves: Vec<_> = moves.split(' ').collect();
        player.json(&[&["chess", "play", "classic"], &moves[..]].concat())
    };
    assert_eq!(
        play("e4 d5 exd5 Nf6 Nf3 Qxd5 Be2 Nc6 O-O"),
        play("e2e4 d7d5 e4d5 g8f6 g1f3 d8d5 f1e2 b8c6 e1h1")
    );
    let refusal = player.refusal(&["chess", "play", "classic", "e4", "Bc5"]);
    assert!(
        refusal.contains("move 2, Bc5, is illegal. Another unit stands in the way."),
        "{refusal}"
    );
}

#[test]
fn a_fen_file_is_a_level() {
    let player = Player::new();
    player.write("rooks.fen", "r3k3/8/8/8/8/8/4P3/4K2R b Kq - 0 7\r\n");
    let position = player.json(&["chess", "play", "rooks.fen", "Ra2"]);
    assert_eq!(position["ply"], 15);
    assert_eq!(position["pieces"].as_array().unwrap().len(), 5);
    assert!(
        player
            .run(&["check", "rooks.fen"])
            .contains("valid, a FEN position")
    );
    player.write("short.fen", "r3k3/8/8 w");
    let refusal = player.refusal(&["chess", "play", "short.fen"]);
    assert!(
        refusal.contains("short.fen: the FEN has 3 ranks"),
        "{refusal}"
    );
}

#[test]
fn a_pgn_file_plays_its_main_line_and_says_what_it_leaves() {
    let player = Player::new();
    player.write("games.pgn", TWO_GAMES);
    let (output, notices) = player.output(&["chess", "play", "games.pgn", "h6"], 0);
    assert!(output.contains("Ply 7, White to move."), "{output}");
    assert!(
        notices.contains("the first of its 2 games; only the main line is played"),
        "{notices}"
    );

    let text = player.run(&["chess", "text", "games.pgn", "--game", "1"]);
    assert!(
        text.starts_with("Ada v Bo\nCasual game\n1-0\n\n1. Pawn e2–e4, Pawn e7–e5\n"),
        "{text}"
    );
    assert!(
        text.contains("Queen d8–g5??\n   (Far too early.)\n    or 2… Knight b8–c6\n"),
        "{text}"
    );
}

#[test]
fn a_pgn_that_leaves_our_rules_is_refused_at_that_move() {
    let player = Player::new();
    player.write("games.pgn", TWO_GAMES);
    for command in [
        &["chess", "play", "games.pgn", "--game", "2"][..],
        &["check", "games.pgn"],
    ] {
        let refusal = player.refusal(command);
        let expected =
            "games.pgn:13: game 2, White's move 3, exd6, cannot be played. There is no en passant";
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn the_first_analysis_format_opens_whole() {
    let player = Player::new();
    player.copy_fixture("chess/analysis-1.ron", "analysis.ron");
    let text = player.run(&["chess", "text", "analysis.ron"]);
    let moves = "1. Pawn e2–e4, Pawn e7–e5\n    or 1… Pawn c7–c5\n       (Sharper)\n";
    assert!(text.contains(moves), "{text}");
}
