//! The files of a game's earlier months.

use std::fs;

use super::start::started;
use super::*;
use crate::campaign::save::{MAX_MONTHS, MonthFiles};

#[test]
fn an_earlier_month_opens_only_for_the_game_that_it_led_to() {
    let folder = tempfile::tempdir().unwrap();
    let files = MonthFiles::of(&folder.path().join("war.ron"));
    let mut game = started("borderlands", 1);
    files.keep(&game).unwrap();
    turn::resolve(&mut game);
    assert_eq!(files.open(1, &game).unwrap().turn, 1);
    assert_eq!(MonthFiles::of(&files.path(1)).turns(), [1].into());

    game[RED].standings[0].0[0] += 1;
    let error = files.open(1, &game).unwrap_err().to_string();
    assert!(
        error.ends_with("turn-1.ron: it is not turn 1 of this campaign"),
        "{error}"
    );
}

#[test]
fn old_months_are_let_go_and_a_branch_takes_only_those_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let [trunk, branch] = ["a.ron", "b.ron"].map(|name| MonthFiles::of(&folder.path().join(name)));
    let notes = trunk.path(1).with_file_name("notes.txt");
    let files = (1..30).map(|turn| trunk.path(turn));
    for file in files.chain([branch.path(99), notes.clone()]) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    let mut game = started("borderlands", 1);
    game.turn = 30;
    trunk.keep(&game).unwrap();
    assert_eq!(trunk.turns(), (30 - MAX_MONTHS..=30).collect());

    branch.inherit(Some(&trunk), 9).unwrap();
    assert_eq!(branch.turns(), [6, 7, 8].into());
    trunk.delete().unwrap();
    assert!(trunk.turns().is_empty() && notes.exists());
}
