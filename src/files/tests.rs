//! Reading files as people save them, and losing nothing when things go wrong.

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};
use tempfile::tempdir;

use super::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Score", deny_unknown_fields)]
struct Score {
    version: u32,
    #[serde(default)]
    about: Option<String>,
    #[serde(default)]
    counts: BTreeMap<String, u32>,
}

impl Document for Score {
    const KIND: &'static str = "Score";
}

impl Default for Score {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            about: None,
            counts: BTreeMap::new(),
        }
    }
}

fn refusal(text: &str) -> String {
    Score::parse(&Source::new("t.ron", text.to_owned()))
        .unwrap_err()
        .to_string()
}

fn count_one(score: &mut Score) {
    *score.counts.entry("wins".into()).or_default() += 1;
}

#[test]
fn every_usual_encoding_reads_like_clean_utf8() {
    let text = "Score(\r\n version: 1, about: \"Ærø café\",\r\n)";
    let utf16 = |order: fn(u16) -> [u8; 2], bom: &str| -> Vec<u8> {
        format!("{bom}{text}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let saved = [
        format!("\u{feff}{text}").into_bytes(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    ];
    for bytes in saved {
        let score = Score::parse(&Source::new("t.ron", decode_text(bytes))).unwrap();
        assert_eq!(score.about.as_deref(), Some("Ærø café"));
    }
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    let cases = [
        (
            "Score(\nversion: 1,\nabuot: \"x\")",
            "t.ron:3: unknown field \"abuot\"; did you mean \"about\"?",
        ),
        (
            "Score(version: 1, counts: {\n\"a\": 1,\n\"a\": 2})",
            "t.ron:3: \"a\" is given twice",
        ),
        (
            "Score(version: 1,\ncounts: {\"a\"",
            "t.ron:2: the file ends before its brackets are closed",
        ),
        (
            "// note\nOther(version: 1)",
            "t.ron:2: the file starts with `Other(`",
        ),
        (
            "Score(\nversion: 9, shiny: true)",
            "t.ron:2: the file is from a newer Omenfall",
        ),
        ("Score()", "t.ron:1: the field \"version\" is missing"),
        ("", "t.ron: the file is empty"),
    ];
    for (text, start) in cases {
        assert!(refusal(text).starts_with(start), "{}", refusal(text));
    }
}

#[test]
fn nesting_and_count_past_their_limits_are_refused() {
    assert!(refusal(&format!("Score(about: {}", "[".repeat(100_000))).contains("32 deep"));
    assert!(
        refusal(&format!("Score(about: [{}", ",".repeat(2_000_001))).contains("2000000 values")
    );
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("huge.ron");
    fs::File::create(&path)
        .unwrap()
        .set_len(MAX_FILE_BYTES + 1)
        .unwrap();
    assert_eq!(
        Source::read(&path).unwrap_err().cause,
        "the file is larger than the limit of 32 MB"
    );
}

#[test]
fn a_trail_passes_over_comments_and_earlier_fields() {
    let text =
        "Chess(\n// black e8\nwhite: {\"e8\": 1}, /* black /* e8 */ */\nblack: {\n\"e8\": 2})";
    assert_eq!(
        Source::new("t", text)
            .error_near(&["black", "e8"], "taken")
            .line,
        Some(5)
    );
}

#[test]
fn what_is_saved_reads_back_unchanged() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("new folder/ünï.ron");
    let score = Score {
        about: Some("a \"quoted\" {brace: \\".into()),
        ..Score::default()
    };
    score.save(&path).unwrap();
    assert_eq!(Score::read(&path).unwrap(), score);
    assert_eq!(Source::read(&path).unwrap().top_text("about"), score.about);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("save.ron");
    fs::write(&path, "old").unwrap();
    let error = write_atomic_with(&path, |file| {
        file.write_all(&[b'x'; 100_000])?;
        Err(std::io::ErrorKind::StorageFull.into())
    });
    assert_eq!(error.unwrap_err().cause, "the disk is full");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn two_writers_lose_none_of_each_others_changes() {
    let folder = tempdir().unwrap();
    let store = || Store::<Score>::at(folder.path().join("score.ron"));
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                (0..10).for_each(|_| _ = store().update(&mut Vec::new(), count_one).unwrap())
            });
        }
    });
    assert_eq!(store().load(&mut Vec::new()).counts["wins"], 20);
}

#[test]
fn a_damaged_store_is_set_aside_and_never_overwritten() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("score.ron");
    let mut notices = Vec::new();
    for damage in ["Score(ver", "Score(version: 1, cou"] {
        fs::write(&path, damage).unwrap();
        Store::at(path.clone())
            .update(&mut notices, count_one)
            .unwrap();
    }
    let kept = notices.iter().map(|notice| match notice {
        Notice::SetAside { kept_as, .. } => fs::read_to_string(kept_as).unwrap(),
        other => panic!("{other}"),
    });
    assert_eq!(
        kept.collect::<Vec<_>>(),
        ["Score(ver", "Score(version: 1, cou"]
    );
}

#[test]
fn a_store_from_a_newer_release_is_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("score.ron");
    fs::write(&path, "Score(version: 2)").unwrap();
    let error = Store::at(path.clone())
        .update(&mut Vec::new(), count_one)
        .unwrap_err();
    assert!(error.cause.contains("newer Omenfall"), "{error}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "Score(version: 2)");
}

#[test]
fn a_name_is_found_in_any_letter_case_but_the_exact_one_wins() {
    assert_eq!(find_name("pawn", ["Rook", "Pawn"]), Some(1));
    assert_eq!(find_name("pawn", ["Pawn", "pawn"]), Some(1));
    assert_eq!(find_name("Pwan", ["Pawn"]), None);
    assert_eq!(
        unknown_name("unit", "Zzz", ["Pawn"]),
        "unknown unit \"Zzz\""
    );
}

#[test]
fn a_players_name_makes_a_safe_file_name() {
    let stems = ["../Red Keep!", "", "NUL", "Drachenhöhle"].map(file_stem);
    assert_eq!(stems, ["red-keep", "unnamed", "nul-file", "drachenhöhle"]);
}

#[test]
fn two_copies_that_continue_one_save_each_keep_their_game() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("game.ron");
    Score::default().save(&path).unwrap();
    let played = |about: &str| Score {
        about: Some(about.into()),
        ..Score::default()
    };
    let [mut first, mut second] = [&path, &path].map(|path| OwnFile::at(path.clone()));
    first.save(&played("e4")).unwrap();
    second.save(&played("d4")).unwrap();
    first.save(&played("e4 e5")).unwrap();
    assert_eq!(Score::read(&path).unwrap(), played("e4 e5"));
    assert_eq!(Score::read(second.path()).unwrap(), played("d4"));
}

#[test]
fn a_few_words_in_a_code_page_are_enough_to_read_it() {
    let sheet = "name,class,size,str\r\nДружина,swords,100,50\r\n";
    assert_eq!(
        decode_text(encoding_rs::WINDOWS_1251.encode(sheet).0),
        sheet
    );
}

#[test]
fn what_would_not_open_again_does_not_replace_what_does() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("score.ron");
    Score::default().save(&path).unwrap();
    let unreadable = Score {
        version: 0,
        ..Score::default()
    };
    let error = unreadable.save(&path).unwrap_err();
    assert_eq!(error.cause, "it would not open again: versions start at 1");
    assert_eq!(Score::read(&path).unwrap(), Score::default());
}

#[test]
fn a_lock_keeps_a_second_copy_out_until_it_is_dropped() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("score.ron");
    let held = lock(&path).unwrap();
    assert!(storage::try_lock(&path).unwrap().is_none());
    drop(held);
    assert!(storage::try_lock(&path).unwrap().is_some());
}

#[test]
fn settings_can_be_read_by_a_build_that_knows_no_keys() {
    let stored = Source::new(
        "settings.ron",
        include_str!("../../tests/fixtures/settings-1.ron"),
    );
    let settings = SettingsFile::<serde::de::IgnoredAny>::parse(&stored).unwrap();
    assert_eq!(settings.ui_scale_percent, 150);
}
