use super::*;
use crate::battle::{Event, Tick, UnitId};
use crate::files::{Home, built_in};

fn fought(level: &str) -> Playback {
    let home = Home::at("no such folder");
    let roster = Roster::load(&home, &mut Vec::new()).unwrap();
    let source = built_in(&format!("levels/battle/{level}.ron")).unwrap();
    Playback::record(Arc::new(Setup::open(&source, &roster, &home).unwrap()), 7)
}

fn saved(recording: &Recording) -> Source {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("replay.ron");
    assert_eq!(recording.save(&path).unwrap(), recording.chapters.is_some());
    Source::read(&path).unwrap()
}

fn entries(playback: &Playback) -> Vec<Entry> {
    let mut entries = Vec::new();
    playback.visit(0..Tick::MAX / 2, |entry| entries.push(entry.clone()));
    entries
}

#[test]
fn a_replay_has_every_event_and_explains_each_as_before() {
    for level in ["assassination", "communion", "storming-the-gate"] {
        let original = fought(level);
        let (replayed, outcome) = Replay::open(&saved(&original.recording().unwrap())).unwrap();
        assert_eq!(Some(&outcome), original.outcome());
        assert_eq!(replayed.field(), original.field());
        assert_eq!(replayed.report(), original.report());
        assert_eq!(replayed.moments(), original.moments());
        assert!(entries(&replayed) == entries(&original));
        for entry in entries(&original).iter().step_by(7) {
            assert_eq!(replayed.explain(entry), original.explain(entry));
        }
    }
}

#[test]
fn a_replay_shows_what_happened_even_where_the_rules_would_now_give_something_else() {
    let original = fought("assassination");
    // Another seed stands in for changed rules: fighting it again would give another battle.
    let mut recording = original.recording().unwrap();
    recording.ending.outcome.seed += 1;
    let (replayed, _) = Replay::open(&saved(&recording)).unwrap();
    assert!(
        entries(&Playback::record(replayed.setup().clone(), replayed.seed())) != entries(&original)
    );
    assert!(entries(&replayed) == entries(&original));
}

#[test]
fn a_battle_too_large_to_store_is_fought_again_with_its_own_content() {
    let original = fought("assassination");
    let recording = Recording {
        chapters: None,
        ..original.recording().unwrap()
    };
    let (replayed, outcome) = Replay::open(&saved(&recording)).unwrap();
    assert_eq!(replayed.setup().roster, original.setup().roster);
    assert_eq!(
        crate::battle::fight(replayed.setup(), replayed.seed()),
        outcome
    );
}

#[test]
fn a_damaged_replay_is_refused() {
    let sound = saved(&fought("assassination").recording().unwrap());
    let middle = sound.text.len() / 2;
    for damage in ["00000000", "not hex!", ""] {
        let mut text = sound.text.to_string();
        text.replace_range(middle..middle + 8, damage);
        let error = Replay::open(&Source::new("replay.ron", text))
            .err()
            .unwrap();
        assert!(error.to_string().contains("damaged"), "{error}");
    }
}

#[test]
fn an_event_about_a_unit_that_never_arrived_is_refused() {
    let mut recording = fought("assassination").recording().unwrap();
    let stray = Entry {
        tick: 0,
        event: Event::Leave { unit: UnitId(9999) },
    };
    recording.chapters.as_mut().unwrap()[1] = Arc::new(Chapter {
        keyframe: Scene::default(),
        entries: vec![stray],
    });
    let replay = Replay {
        version: Version::default(),
        name: String::new(),
        archive: recording.pack(recording.chapters.as_deref()).unwrap(),
    };
    let written = Source::new("replay.ron", replay.to_ron().unwrap());
    let on_opening = Replay::open(&written).err().unwrap().cause;
    let folder = tempfile::tempdir().unwrap();
    let on_saving = recording
        .save(&folder.path().join("replay.ron"))
        .unwrap_err()
        .cause;
    for cause in [on_opening, on_saving] {
        assert!(cause.contains("round 1 makes no sense"), "{cause}");
    }
}
