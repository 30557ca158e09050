//! The community code, in and out.

use super::scenario::{Trial, scenario, units};
use crate::chess::code::CodeError;
use crate::chess::{Catalogue, Code, Game, Level, MarkKind, PerSide, Side};
use crate::files::Source;

/// A code with these fields changed from an empty board's, and then these action fields.
fn code(changes: &[(usize, &str)], actions: &[&str]) -> String {
    let mut fields = vec!["0"; 165];
    fields[..6].copy_from_slice(&["54", "White", "Black", "0", "0", "1"]);
    fields[6..12].fill("1");
    fields[13..19].fill("1");
    fields[37..101].fill("");
    for &(field, text) in changes {
        fields[field] = text;
    }
    [&fields, actions].concat().join(",")
}

/// Kings on e1 and e8, a white Ranger+ on c3 and a black Pawn on c7, with both drains on.
fn outpost(changes: &[(usize, &str)], actions: &[&str]) -> String {
    let head = [(5, "Outpost"), (32, "1"), (33, "1"), (35, "5")];
    let white = [(37 + 39, "King"), (37 + 21, "Ranger2")];
    let black = [
        (37 + 32, "King"),
        (101 + 32, "1"),
        (37 + 17, "Pawn"),
        (101 + 17, "1"),
    ];
    code(&[&head[..], &white, &black, changes].concat(), actions)
}

fn parse(text: &str) -> Result<Code, CodeError> {
    Code::parse(text, &Catalogue::built_in())
}

fn export(game: &Game) -> Result<String, CodeError> {
    Code::of(game, &PerSide::default()).map(|code| code.to_string())
}

#[test]
fn a_position_is_read_down_the_files_and_written_back() {
    let text = outpost(&[], &[]);
    let mut trial = Trial::of(&parse(&text).unwrap().level);
    trial.leaves("King e1, Ranger+ c3", "King e8, Pawn c7");
    assert_eq!(trial.position().morale, PerSide { white: 8, black: 5 });
    assert_eq!(export(&trial.game).unwrap(), text);
}

#[test]
fn actions_are_numbered_along_the_ranks() {
    let white = [(37 + 39, "King"), (37 + 63, "Rook"), (37 + 6, "Pawn")];
    let black = [
        (37 + 32, "King"),
        (101 + 32, "1"),
        (37 + 8, "Knight2"),
        (101 + 8, "1"),
    ];
    let text = code(
        &[&white[..], &black].concat(),
        &["60", "63", "1", "18", "48", "32"],
    );
    let game = Game::new(&parse(&text).unwrap().level, &Catalogue::built_in()).unwrap();
    let moves: Vec<_> = game.moves().map(|chosen| chosen.to_string()).collect();
    assert_eq!(moves, ["e1h1", "b8c6", "a2a4"]);
    assert!(!game.position().decay && !game.position().king_drain);
    assert_eq!(export(&game).unwrap(), text);
}

#[test]
fn untidy_codes_read_like_clean_ones() {
    let changes = [
        (0, "v0.52"),
        (3, "?"),
        (31, "anything"),
        (32, "True"),
        (33, " true "),
        (36, "False"),
    ];
    let untidy = format!("  {},,, \r\n", outpost(&changes, &[]));
    assert_eq!(parse(&untidy), parse(&outpost(&[], &[])));
    assert_eq!(
        parse(&outpost(&[(34, "-3")], &[]))
            .unwrap()
            .level
            .bonus
            .white,
        -3
    );
}

#[test]
fn each_error_names_its_field() {
    let whole = outpost(&[], &[]);
    let cases = [
        (whole[..whole.len() - 2].to_owned(), "field 164 is missing"),
        (String::new(), "field 0 is missing"),
        (
            outpost(&[(58, "Rangr2")], &[]),
            "field 58 of the community code: on c3, unknown unit \"Rangr2\"; did you mean \"Ranger2\"?",
        ),
        (outpost(&[(58, "King2")], &[]), "field 58 "),
        (
            outpost(&[(101, "2")], &[]),
            "field 101 of the community code: the side on a8 must be 0 or 1",
        ),
        (outpost(&[(32, "maybe")], &[]), "field 32 "),
        (
            outpost(&[(35, "1.5")], &[]),
            "field 35 of the community code: Black's bonus must be an integer",
        ),
        (outpost(&[(34, "-2147483648")], &[]), "field 34 "),
        (
            outpost(&[], &["60"]),
            "field 165 of the community code: there is an odd number",
        ),
        (
            outpost(&[], &["60", "64"]),
            "field 166 of the community code: a square is a number from 0 to 63",
        ),
        (outpost(&[], &["-1", "52"]), "field 165 "),
        (
            outpost(&[], &["60", "52", "52", "44"]),
            "field 167 of the community code: e2e3 cannot be played",
        ),
        // With no morale, Black has lost before the first move.
        (
            outpost(&[(35, "0")], &["60", "52"]),
            "field 165 of the community code: e1e2 cannot be played",
        ),
        (outpost(&[], &["0"; 30_000]), "at most"),
    ];
    for (text, expected) in cases {
        let error = parse(&text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn forced_passes_are_left_out_and_put_back() {
    let mut trial = scenario("Rook a1", "Tree a8")
        .kingless(Side::Black)
        .ply(1)
        .start();
    trial.play("a1a2 pass a2a3");
    let text = export(&trial.game).unwrap();
    assert!(text.ends_with(",0,56,48,48,40"), "{text}");
    assert_eq!(
        parse(&text).unwrap().level.moves,
        trial.game.moves().collect::<Vec<_>>()
    );
}

#[test]
fn an_action_where_nobody_can_ever_act_is_refused() {
    let text = code(&[(37, "Tree"), (38, "Tree"), (102, "1")], &["0", "1"]);
    assert!(parse(&text).unwrap_err().to_string().contains("field 165 "));
}

#[test]
fn names_lose_their_commas() {
    let level = Level {
        name: "One, two\n".to_owned(),
        white: units("Rook a1"),
        ..Level::default()
    };
    let players = PerSide {
        white: "Grey, Jane".to_owned(),
        black: String::new(),
    };
    let text = Code::of(&Trial::of(&level).game, &players)
        .unwrap()
        .to_string();
    assert!(
        text.starts_with("54,Grey Jane,Black,0,0,One two,1,"),
        "{text}"
    );
}

#[test]
fn a_start_that_the_code_cannot_hold_is_refused() {
    let fresh = || scenario("Rook a1", "").ply(1);
    let starts = [
        (fresh().ply(2), "ply 2"),
        (fresh().frozen("a1"), "Rook on a1"),
        (fresh().worth("a1", 3), "changed value"),
        (fresh().marked("d4", MarkKind::Thunder, 9), "marks"),
        (fresh().death_squares(Side::Black, "d4"), "death squares"),
    ];
    for (start, expected) in starts {
        let error = export(&start.start().game).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_code_is_told_from_other_files_with_commas() {
    let is_code = |text: String| Code::is_in(&Source::new("file", text));
    assert!(is_code(outpost(&[(0, "v0.52")], &[])));
    assert!(is_code("54,White,Bla".to_owned()));
    assert!(!is_code("name,class,size\nReavers,cavalry,150".to_owned()));
    assert!(!is_code(format!("[{}0]", "0,".repeat(200))));
}

#[test]
fn a_code_from_another_version_opens_with_a_word_about_it() {
    let source = |version| Source::new("game.txt", outpost(&[(0, version)], &[]));
    assert_eq!(Code::caveat(&source("54")), None);
    assert!(crate::chess::load(&source("55"), &Catalogue::built_in()).is_ok());
    let caveat = crate::chess::caveat(&source("55")).unwrap().to_string();
    assert!(
        caveat.starts_with("game.txt: this code is from version 0.55") && caveat.contains("0.54")
    );
}

#[test]
fn a_piece_maker_code_is_named_as_what_it_is() {
    let source = Source::new(
        "unit.txt",
        "Gatekeeper,Champion,Basic,Rare\r\n\r\n9,,1:6768\r\n".to_owned(),
    );
    let error = crate::chess::load(&source, &Catalogue::built_in()).unwrap_err();
    assert!(error.to_string().contains("piece-maker code"), "{error}");
}
