//! Algebraic moves, FEN and PGN, as people and sites write them.

use super::fen::FenError;
use super::{Fen, MoveError, Pgn, read_move};
use crate::chess::{Catalogue, Game, GameTree, Refusal, Side};
use crate::files::{LoadError, Source};

fn fen(text: &str) -> Result<Fen, FenError> {
    Fen::parse(text, &Catalogue::built_in())
}

fn read(position: &str, text: &str) -> Result<String, MoveError> {
    let game = Game::new(&fen(position).unwrap().level, &Catalogue::built_in()).unwrap();
    read_move(text, &game.analysis()).map(String::from)
}

fn pgn(text: &str) -> Result<GameTree, LoadError> {
    Pgn::parse(&Source::new("a.pgn", text.to_owned()))?.read(0, &Catalogue::built_in())
}

fn refusal(text: &str) -> String {
    pgn(text).err().unwrap().to_string()
}

const MIDDLE_GAME: &str = "r3k3/1P6/8/3pP3/2P5/8/1N3N2/R3K2R w KQq - 0 20";

#[test]
fn a_move_is_read_however_it_is_written() {
    for (written, meant) in [
        ("e6", "e5e6"),
        ("cxd5", "c4d5"),
        ("cd5", "c4d5"),
        ("c4xd5!?", "c4d5"),
        ("e5-e6", "e5e6"),
        ("E5E6", "e5e6"),
        ("Ne4", "f2e4"),
        ("♘e4", "f2e4"),
        ("Nbd3", "b2d3"),
        ("Nf2-d3", "f2d3"),
        ("Rxa8+", "a1a8"),
        ("O-O", "e1h1"),
        ("0-0", "e1h1"),
        ("O-O-O#", "e1a1"),
        ("b8=B", "b7b8"),
        ("bxa8", "b7a8"),
        ("b7b8b", "b7b8"),
    ] {
        assert_eq!(
            read(MIDDLE_GAME, written).as_deref(),
            Ok(meant),
            "{written}"
        );
    }
}

#[test]
fn a_move_that_leaves_our_rules_is_refused_with_the_rule() {
    let square = |name: &str| name.parse().unwrap();
    for (written, error) in [
        ("exd6", MoveError::EnPassant),
        ("b8=Q", MoveError::Promotion("Queen")),
        (
            "Nd3",
            MoveError::Ambiguous(vec![square("b2"), square("f2")]),
        ),
        ("Qd1", MoveError::NoUnit(Side::White, "Queen", square("d1"))),
        ("Rag1", Refusal::Blocked.into()),
        ("pass", Refusal::MustAct.into()),
        ("e9", MoveError::NotAMove),
        ("e6=B", MoveError::NotAMove),
        ("", MoveError::NotAMove),
    ] {
        assert_eq!(read(MIDDLE_GAME, written), Err(error), "{written}");
    }
}

#[test]
fn a_unit_that_is_pinned_to_its_king_is_not_the_one_meant() {
    assert_eq!(
        read("4k3/8/8/b7/8/2N5/8/4K1N1 w - - 0 9", "Ne2").as_deref(),
        Ok("g1e2")
    );
}

#[test]
fn a_fen_gives_the_units_the_side_to_move_and_the_move_number() {
    let Fen { level, caveats } = fen("4k2r/8/8/8/8/8/4P3/R3K3 b Qk - 3 12\r\n").unwrap();
    let units = |side| format!("{:?}", level.army(side));
    assert_eq!(
        units(Side::White),
        r#"{a1: "Rook", e1: "King", e2: "Pawn"}"#
    );
    assert_eq!(units(Side::Black), r#"{e8: "King", h8: "Rook"}"#);
    assert_eq!((level.ply, caveats.len()), (24, 0));
    assert_eq!(fen("4k2r/8/8/8/8/8/4P3/R3K3").unwrap().level.ply, 1);
}

#[test]
fn a_fen_on_move_one_does_not_forbid_whites_capture() {
    let position = "r3k2n/8/8/8/8/8/8/R3K3 w Qq - 0 1";
    assert_eq!(read(position, "Rxa8").as_deref(), Ok("a1a8"));
    assert!(fen(position).unwrap().caveats[0].contains("move 2"));
}

#[test]
fn a_broken_fen_says_where() {
    for (text, error) in [
        ("8/8/8/8/8/8/8 w", FenError::Ranks(7)),
        ("8/8/8/8/8/8/7/8 w", FenError::Width(2)),
        ("8k/8/8/8/8/8/8/8 w", FenError::Width(8)),
        ("8/8/8/3X4/8/8/8/8 w", FenError::Letter(5, 'X')),
        ("8/8/8/8/8/8/8/8 w - - 0 1 bm", FenError::Fields),
        ("8/8/8/8/8/8/8/8\n8/8/8/8/8/8/8/8", FenError::Lines(2)),
    ] {
        assert_eq!(fen(text), Err(error));
    }
    let error = fen("8/8/8/8/8/8/8/8 white").unwrap_err().to_string();
    assert_eq!(
        error,
        "the FEN's side to move is \"white\", but must be w or b"
    );
}

#[test]
fn an_export_keeps_its_comments_signs_and_variations() {
    let text = "\u{feff}[Event \"Club \\\"Open\\\"\"]\r\n[Date \"2031.04.??\"]\r\n[White \"Ada, B.\"]\r\n[Black \"?\"]\r\n\
        [Variant \"Standard\"]\r\n[TimeControl \"180+2\"]\r\n\r\n% not read\r\n\
        {A short game.} 1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5 $6 ( {Or} 1... c5! {is\r\nsharper} 2.Nf3 (2.c3 $14) )\r\n\
        2.Nf3 ; the usual move\r\nNc6 3. Bc4 Nf6 4. 0-0 1-0\r\n";
    let expected = "\
Ada, B. v Black
Club \"Open\"
2031.04 · 1-0

   (A short game.)
1. Pawn e2–e4, Pawn e7–e5?!
    or 1… Pawn c7–c5!
       (Or is sharper)
    2. Knight g1–f3
        or 2. Pawn c2–c3 +=
2. Knight g1–f3
   (the usual move)
2… Knight b8–c6
3. Bishop f1–c4, Knight g8–f6
4. King castles with h1";
    assert_eq!(pgn(text).unwrap().to_text(), expected);
}

#[test]
fn games_are_told_apart_by_a_result_or_by_the_next_tags() {
    let text = format!(
        "1. e4 *\n1. d4 d5\n[FEN \"{MIDDLE_GAME}\"]\n\n20. Rxa8+ Kd7 21. e6 1-0 {{Resigns.}}\n"
    );
    let file = Pgn::parse(&Source::new("a.pgn", text)).unwrap();
    let read = |index| file.read(index, &Catalogue::built_in());
    assert_eq!(
        [0, 1].map(|index| read(index).unwrap().move_count()),
        [1, 2]
    );
    // The Rook was all of Black's morale.
    let over = "a.pgn:5: game 3, Black's move 20, Kd7, cannot be played. The game is over. White wins: Black is out of morale.";
    assert_eq!(read(2).err().unwrap().to_string(), over);
    assert_eq!(
        read(3).err().unwrap().cause,
        "there is no game 4: the file holds 3 games"
    );
}

#[test]
fn a_game_is_refused_at_the_move_that_leaves_our_rules() {
    let passant = refusal("1. e4 a6 2. e5 d5\n3. exd6 e.p. e6");
    assert_eq!(
        passant,
        format!(
            "a.pgn:2: White's move 3, exd6, cannot be played. {}",
            MoveError::EnPassant
        )
    );
    let castle = refusal("1. d4 d5 2. Nc3 Nc6 3. Bf4 Bf5 4. Qd2 Qd7 5. O-O-O");
    assert!(
        castle.contains("move 5, O-O-O,") && castle.contains("b file"),
        "{castle}"
    );
    assert!(refusal("[Variant \"Atomic\"]\n1. e4").starts_with("a.pgn:1: the variant is Atomic"));
}

#[test]
fn the_legal_part_of_a_refused_game_can_still_be_read() {
    let source = Source::new(
        "a.pgn",
        "1. e4 a6 (1... Ke7 2. d4 (2. c4)) 2. e5 d5 3. exd6 e6",
    );
    let read = Pgn::parse(&source)
        .unwrap()
        .read_what_is_legal(0, &Catalogue::built_in());
    let (tree, refusals) = read.unwrap();
    assert_eq!((tree.move_count(), refusals.len()), (4, 2));
}

#[test]
fn a_broken_or_huge_file_is_refused_with_its_line() {
    for (text, cause) in [
        (
            "1. e4\n{cut off".to_owned(),
            "a.pgn:2: this comment is never closed",
        ),
        (
            "1. e4\n(1. d4".to_owned(),
            "a.pgn:2: this variation is never closed",
        ),
        ("1. e4 )".to_owned(), "a.pgn:1: this ) closes nothing"),
        (
            "[Event Open]\n1. e4".to_owned(),
            "a.pgn:1: a tag is written",
        ),
        (
            "1. e4 hello".to_owned(),
            "a.pgn:1: Black's move 1, hello, is not a move",
        ),
        ("{Nothing.}".to_owned(), "a.pgn: the PGN holds no game"),
        (
            format!("1. e4 {}", "(1. d4 ".repeat(101)),
            "a.pgn:1: variations are nested more than 100 deep",
        ),
        (
            format!("1. e4 {{{}}}", "a ".repeat(9000)),
            "a.pgn:1: a move's comments have at most",
        ),
        (
            "1. e4 * ".repeat(10_001),
            "a.pgn:1: a PGN file holds at most 10000 games",
        ),
    ] {
        let error = refusal(&text);
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn other_text_is_not_taken_for_pgn_or_fen() {
    for text in [
        "[{\"name\": \"a\"}]",
        "[\"a\"]",
        "1.5,2,3",
        "Name,Size\nA/B,3",
        "// a/b/c/d/e\nChess()",
        "54,White,Black",
        "",
    ] {
        let source = Source::new("a.txt", text);
        assert!(!Pgn::is_in(&source) && !Fen::is_in(&source), "{text}");
    }
    assert!(Pgn::is_in(&Source::new("the text", " 1.e4 e5")));
    assert!(Fen::is_in(&Source::new("the text", Fen::ORTHODOX)));
}
