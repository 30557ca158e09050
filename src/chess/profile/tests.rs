//! Profiles on disk, their migration, and ratings.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::chess::Strength;

const PROGRESS: (&str, &str) = ("chess/progress-1.ron", "chess-progress.ron");
/// Ada has 1400 and Bo has 1000, here and in `PROFILES`.
const RATINGS: (&str, &str) = ("chess/ratings-1.ron", "chess-ratings.ron");
const PROFILES: (&str, &str) = ("profiles-1.ron", "profiles.ron");

fn home_with(files: &[(&str, &str)]) -> (TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for (fixture, name) in files {
        fs::copy(fixtures.join(fixture), folder.path().join(name)).unwrap();
    }
    let home = Home::at(folder.path());
    (folder, home)
}

fn load_cleanly(home: &Home) -> Profiles {
    let mut notices = Vec::new();
    let profiles = Profiles::load(home, &mut notices);
    assert_eq!(notices, []);
    profiles
}

fn fixture() -> Profiles {
    let (_folder, home) = home_with(&[PROFILES]);
    load_cleanly(&home)
}

fn names(white: &str, black: &str) -> PerSide<String> {
    PerSide {
        white: white.to_owned(),
        black: black.to_owned(),
    }
}

#[test]
fn a_first_launch_has_one_new_player() {
    let (_folder, home) = home_with(&[]);
    assert_eq!(load_cleanly(&home).players(), [Profile::new("Player")]);
}

#[test]
fn profiles_of_version_1_open_whole_and_are_written_back_whole() {
    let (_folder, home) = home_with(&[PROFILES]);
    let profiles = load_cleanly(&home);
    let bo = profiles.current();
    assert_eq!((&*bo.name, bo.rating, bo.stars("pikes")), ("Bo", 1000, 2));
    assert_eq!(bo.by_level[&Strength::Casual].games(), 4);
    assert_eq!(bo.runs[0].day.as_deref(), Some("2026-01-01"));
    Profiles::update(&home, &mut Vec::new(), |_| {}).unwrap();
    assert_eq!(load_cleanly(&home), profiles);
}

#[test]
fn earlier_progress_and_ratings_carry_over_and_their_files_stay() {
    let (_folder, home) = home_with(&[PROGRESS, RATINGS]);
    let learn = |profiles: &mut Profiles| profiles.current_mut().record_lesson("armour");
    Profiles::update(&home, &mut Vec::new(), learn).unwrap();

    let profiles = load_cleanly(&home);
    let [ada, bo] = profiles.players() else {
        panic!("{profiles:?}");
    };
    assert_eq!((&*ada.name, ada.rating, ada.rated_games), ("Ada", 1400, 21));
    assert_eq!((&*bo.name, bo.rating, bo.rated_games), ("Bo", 1000, 21));
    for player in [ada, bo] {
        assert!(player.has_lesson("morale"));
        assert_eq!(player.puzzle("first"), Some(Solved::Clean));
        assert_eq!(player.puzzle("third"), Some(Solved::WithHelp));
    }
    assert!(ada.has_lesson("armour") && !bo.has_lesson("armour"));
    assert!(home.data(PROGRESS.1).exists() && home.data(RATINGS.1).exists());
}

#[test]
fn progress_without_ratings_goes_to_the_first_player() {
    let (_folder, home) = home_with(&[PROGRESS]);
    assert!(load_cleanly(&home).current().has_lesson("morale"));
}

#[test]
fn a_damaged_profile_is_set_aside_and_the_earlier_files_are_read_again() {
    let (_folder, home) = home_with(&[PROFILES, RATINGS]);
    let path = home.data(PROFILES.1);
    let text = fs::read_to_string(&path).unwrap();
    let damaged = text.replace("\"pikes\": 2", "\"pikes\": 9");
    fs::write(&path, &damaged).unwrap();

    let mut notices = Vec::new();
    let profiles = Profiles::load(&home, &mut notices);
    let [Notice::SetAside { error, kept_as }] = &notices[..] else {
        panic!("{notices:?}");
    };
    assert_eq!(error.line, Some(13));
    assert_eq!(error.cause, "a challenge has at most 3 stars");
    assert_eq!(fs::read_to_string(kept_as).unwrap(), damaged);
    assert_eq!(profiles.named("Bo").unwrap().rated_games, 21);
}

#[test]
fn stars_and_puzzles_only_improve() {
    let mut player = Profile::new("Ada");
    for (stars, best) in [(1, 1), (3, 3), (2, 3)] {
        player.record_stars("pikes", stars);
        assert_eq!(player.stars("pikes"), best);
    }
    for (is_clean, best) in [
        (false, Solved::WithHelp),
        (true, Solved::Clean),
        (false, Solved::Clean),
    ] {
        player.record_puzzle("first", is_clean);
        assert_eq!(player.puzzle("first"), Some(best));
    }
    assert_eq!((player.stars("other"), player.puzzle("other")), (0, None));
}

#[test]
fn a_run_is_recorded_once() {
    let mut bo = fixture().current().clone();
    let run = bo.runs[0].clone();
    bo.record_run(run.clone());
    bo.record_run(RunRecord { id: 8, ..run });
    assert_eq!(Vec::from_iter(bo.runs.iter().map(|run| run.id)), [7, 8]);
}

#[test]
fn a_player_cannot_take_anothers_name() {
    let mut profiles = fixture();
    let taken = NameRefusal::Taken("Ada".to_owned());
    assert_eq!(profiles.rename_current(" ada"), Err(taken));
    assert_eq!(profiles.rename_current(" "), Err(NameRefusal::Empty));
    assert_eq!(profiles.rename_current("Bodil "), Ok(()));
    let bodil = profiles.current();
    assert_eq!((&*bodil.name, bodil.rating), ("Bodil", 1000));
}

#[test]
fn a_win_is_worth_more_the_less_it_was_expected() {
    let gains = |white, black| {
        let gains = fixture().rate_game(&names(white, black), Some(Side::White));
        (gains.white, gains.black)
    };
    assert_eq!(gains("New", "Newer"), (16, -16));
    // 400 points of difference make the odds 10 to 1: 32 / 11 and 320 / 11.
    assert_eq!(gains("Ada", "Bo"), (3, -3));
    assert_eq!(gains("Bo", "Ada"), (29, -29));
}

#[test]
fn a_draw_moves_one_point_from_the_higher_to_the_lower() {
    let mut profiles = fixture();
    profiles.rate_game(&names("bo ", "ADA"), None);
    assert_eq!(
        (profiles.rating("Ada"), profiles.rating("Bo")),
        (1399, 1001)
    );
    assert_eq!(profiles.players().len(), 2);
    let gains = profiles.rate_game(&names("New", "Newer"), None);
    assert_eq!(gains, PerSide::default());
}

#[test]
fn a_new_player_is_level_with_the_club_computer() {
    let mut player = Profile::new("Ada");
    assert_eq!(
        player.rate(computer_rating(Strength::Club), Finish::Won),
        16
    );
    assert_eq!((player.rating, player.past_ratings), (1216, vec![1200]));
}
