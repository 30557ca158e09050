//! Scenery and the marks of the fight are kept, and are only for the eye.

use std::collections::HashMap;
use std::sync::Arc;

use crate::battle::{
    Event, Level, Mark, MarkKind, Playback, ROUND, Replay, Roster, Season, Setup, Tick, Weather,
};
use crate::files::{Document, Home, Source};

const MILL_LANE: &str = include_str!("../../../tests/fixtures/battle/level-v2.ron");

fn open(text: &str) -> Result<Setup, String> {
    let home = Home::at("no such folder");
    let roster = Roster::load(&home, &mut Vec::new()).unwrap();
    Setup::open(&Source::new("lane.ron", text.to_owned()), &roster, &home)
        .map_err(|error| error.to_string())
}

fn fought(text: &str) -> Playback {
    Playback::record(Arc::new(open(text).unwrap()), 3)
}

fn marks(playback: &Playback, tick: Tick) -> Vec<Mark> {
    let marks = playback.marks().until(tick);
    marks.map(|(_, mark)| mark).collect()
}

#[test]
fn scenery_and_season_change_no_outcome() {
    let dressed = fought(MILL_LANE);
    let bare = Level {
        season: Season::Winter,
        scenery: Vec::new(),
        ..dressed.setup().level.clone()
    };
    let bare = fought(&bare.to_ron().unwrap());
    assert_eq!(dressed.outcome(), bare.outcome());
    assert_eq!(dressed.report(), bare.report());
}

#[test]
fn a_replay_keeps_the_scenery_and_the_marks() {
    let (original, folder) = (fought(MILL_LANE), tempfile::tempdir().unwrap());
    let path = folder.path().join("replay.ron");
    original.recording().unwrap().save(&path).unwrap();
    let (replayed, _) = Replay::open(&Source::read(&path).unwrap()).unwrap();
    let level = &replayed.setup().level;
    assert_eq!((level.season, level.scenery.len()), (Season::Autumn, 4));
    assert_eq!(*level, original.setup().level);
    assert_eq!(marks(&replayed, Tick::MAX), marks(&original, Tick::MAX));
}

#[test]
fn a_level_of_version_1_is_a_bare_summer_field_and_is_saved_as_version_2() {
    let text = include_str!("../../../tests/fixtures/battle/level-v1.ron");
    let level = Level::parse(&Source::new("old.ron", text)).unwrap();
    assert_eq!((level.season, level.scenery.len()), (Season::Summer, 0));
    assert!(level.to_ron().unwrap().contains("version: 3,"));
}

#[test]
fn impossible_scenery_is_refused_with_its_line_and_cause() {
    let crowded = "Landmark(kind: Camp, x: 1), ".repeat(30) + "Landmark(";
    for (sound, wrong, message) in [
        (
            "width: 3",
            "width: 9",
            "6: scenery, piece 1: width is 9, but must be from 1 to 8",
        ),
        (
            "(79, 19)",
            "(79, 40)",
            "7: scenery, piece 2: the y of point 2 is 40, but must be from 0 to 39",
        ),
        (
            "(0, 22), ",
            "",
            "7: scenery, piece 2: the number of points is 1, but must be from 2 to 16",
        ),
        (
            "radius: 3",
            "radius: 0",
            "8: scenery, piece 3: radius is 0, but must be from 1 to 12",
        ),
        (
            "Windmill",
            "Windmil",
            r#"9: unknown name "Windmil"; did you mean "Windmill"?"#,
        ),
        (
            "Landmark(",
            &crowded,
            "5: scenery: the number of pieces is 34, but must be from 0 to 32",
        ),
    ] {
        let refusal = open(&MILL_LANE.replace(sound, wrong)).unwrap_err();
        assert_eq!(refusal, format!("lane.ron:{message}"));
    }
}

#[test]
fn earth_is_trodden_from_the_first_blow_and_an_arrow_lies_once_it_has_landed() {
    let playback = fought(MILL_LANE);
    let (mut blows, mut landings) = (Vec::new(), Vec::new());
    playback.visit(0..playback.ready_until(), |entry| match &entry.event {
        Event::Strike(_) => blows.push(entry.tick),
        Event::Launch(flight) if flight.from.x < flight.to.x => landings.push(flight.lands),
        _ => {}
    });
    for (kind, ticks) in [
        (MarkKind::Trodden, blows),
        (MarkKind::Arrow { from_left: true }, landings),
    ] {
        let first = ticks.into_iter().min().unwrap();
        let shows = |tick| marks(&playback, tick).iter().any(|mark| mark.kind == kind);
        assert!(shows(first) && !shows(first - 1), "{kind:?}");
    }
    let mut counts: HashMap<_, u8> = HashMap::new();
    for mark in marks(&playback, Tick::MAX) {
        *counts.entry((mark.square, mark.kind)).or_default() += 1;
    }
    assert!(counts.iter().all(|(key, &count)| count <= key.1.limit()));
}

#[test]
fn rain_is_counted_for_as_long_as_it_has_fallen() {
    let playback = fought(&MILL_LANE.replace("season: Autumn", "weather: Rain"));
    let ticks_of = |weather| playback.marks().ticks_of(&[weather], 2 * ROUND);
    assert_eq!(ticks_of(Weather::Rain), 2 * ROUND);
    assert_eq!(ticks_of(Weather::Snow), 0);
}
