//! Saving a battle as a replay, and reading it back.

use super::*;
use crate::battle::{Event, Scene, Secrecy, Tick, Trait, UnitId};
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
    recording.save(&path).unwrap();
    Source::read(&path).unwrap()
}

pub fn entries(playback: &Playback) -> Vec<Entry> {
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
fn a_battle_that_outgrew_its_log_is_saved_whole_and_watched_within_the_same_budget() {
    let original = fought("communion");
    let great = Playback::record_within(original.setup().clone(), 7, Secrets::NONE, 1);
    let mut recording = great.recording().unwrap();
    recording.ending.outcome.seed += 1;
    let (replayed, _) = Replay::open_within(&saved(&recording), 1).unwrap();
    assert!(matches!(replayed.round_logs[1], StoredRound::Dropped(_)));
    assert!(entries(&replayed) == entries(&original));
    assert_eq!(replayed.report(), original.report());

    let (saved_again, _) = Replay::open(&saved(&replayed.recording().unwrap())).unwrap();
    assert!(entries(&saved_again) == entries(&original));
}

/// A replay with these files in its archive beside those that every replay has.
fn made_of(playback: &Playback, add: impl FnOnce(&mut Packer)) -> Source {
    let (recording, mut packer) = (playback.recording().unwrap(), Packer::default());
    let (level, roster) = (
        recording.setup.level.to_ron(),
        recording.setup.roster.to_ron(),
    );
    packer.bytes(LEVEL, level.unwrap().as_bytes()).unwrap();
    packer.bytes(ROSTER, roster.unwrap().as_bytes()).unwrap();
    packer.json(RESULT, &recording.ending).unwrap();
    add(&mut packer);
    let archive = packer.finish().unwrap();
    let digits: String = archive.iter().map(|byte| format!("{byte:02x}")).collect();
    let text = format!(r#"BattleReplay(version: 3, name: "", archive: "{digits}")"#);
    Source::new("replay.ron", text)
}

#[test]
fn an_old_replay_with_no_events_is_fought_again_with_its_own_content() {
    let original = fought("assassination");
    let (replayed, outcome) = Replay::open(&made_of(&original, |_| {})).unwrap();
    assert_eq!(replayed.setup().roster, original.setup().roster);
    assert_eq!(
        crate::battle::fight(replayed.setup(), replayed.seed()),
        outcome
    );
}

#[test]
fn a_round_that_is_missing_garbled_or_too_large_is_refused_by_name() {
    let original = fought("assassination");
    let cause_with = |round: &[u8]| {
        let replay = made_of(&original, |packer| {
            packer.bytes(PROFILES, b"[]").unwrap();
            packer.bytes("rounds/0.bin", round).unwrap();
        });
        Replay::open(&replay).err().unwrap().cause
    };
    // A round is six lists, each of which starts with its length.
    assert!(cause_with(&[0; 6]).contains("do not run to the end"));
    assert!(cause_with(&[1, 0, 0, 0, 0, 0, 0]).contains("rounds/0.bin: its columns do not match"));
    assert!(cause_with(&[0xff; 40]).contains("rounds/0.bin: "));
    assert!(cause_with(&vec![0; (128 << 20) + 1]).contains("rounds/0.bin is larger than 128 MB"));
}

#[test]
fn a_damaged_replay_is_refused() {
    let sound = saved(&fought("assassination").recording().unwrap());
    let middle = sound.text.len() / 2;
    for damage in ["00000000", "not so !", ""] {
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
    recording.round_logs[1] = StoredRound::Kept(Arc::new(RoundLog {
        keyframe: Scene::default(),
        entries: vec![stray],
    }));
    let folder = tempfile::tempdir().unwrap();
    let written = folder.path().join("unchecked.ron");
    recording
        .write(&recording.pack().unwrap(), &written)
        .unwrap();
    let on_opening = Replay::open(&Source::read(&written).unwrap())
        .err()
        .unwrap()
        .cause;
    let on_saving = recording
        .save(&folder.path().join("replay.ron"))
        .unwrap_err()
        .cause;
    for cause in [on_opening, on_saving] {
        assert!(cause.contains("round 1 makes no sense"), "{cause}");
    }
}

const ATTACKERS_SECRETS: Secrets = Secrets([Secrecy::PlansAndBless, Secrecy::Open]);

/// A communion of scripted mages with gems, whose blessed troops are led by a god.
fn blessed_communion() -> Arc<Setup> {
    let setup = fought("communion").setup().clone();
    let mut level = setup.level.clone();
    level.attacker.bless = vec!["Keen Edge".into(), "Burning Blades".into()];
    (level.attacker.candles, level.defender.candles) = (1, 0);
    let lord = &mut level.attacker.commanders[0];
    lord.edits.traits.extend([Trait::Divine, Trait::Sacred]);
    Arc::new(Setup::new(&level, &setup.roster).unwrap())
}

/// Every word that the log can give, and every boon on every card.
fn all_told(playback: &Playback) -> String {
    let explain = |entry: &Entry| format!("{:?}\n", playback.explain(entry));
    let cards = (playback.profiles.iter()).map(|profile| format!("{:?}\n", profile.loadout.boons));
    let level = format!("{:?}", playback.setup().level.attacker);
    (entries(playback).iter().map(explain).chain(cards)).fold(level, |all, more| all + &more)
}

#[test]
fn an_onlooker_sees_the_same_battle_without_the_plans_behind_it() {
    let setup = blessed_communion();
    let whole = Playback::record(setup.clone(), 7);
    let seen = Playback::record_within(setup.clone(), 7, ATTACKERS_SECRETS, usize::MAX);
    let (reopened, _) = Replay::open(&saved(&seen.recording().unwrap())).unwrap();
    let for_others = whole.recording().unwrap().withholding(ATTACKERS_SECRETS);
    let (left_for_others, _) = Replay::open(&saved(&for_others)).unwrap();
    // Within this budget, most rounds are fought again whenever they are asked for.
    let refought = Playback::record_within(setup, 7, ATTACKERS_SECRETS, 1);
    let (great, _) = Replay::open(&saved(&refought.recording().unwrap())).unwrap();
    let secrets = [
        "scripted",
        "chooses",
        "Cast(",
        "Keen Edge",
        "FlamingWeapons",
        "ncarnate",
    ];
    let told = all_told(&whole);
    assert!(secrets.iter().all(|secret| told.contains(secret)));
    for playback in [&seen, &reopened, &left_for_others, &refought, &great] {
        let told = all_told(playback);
        for secret in secrets {
            assert!(!told.contains(secret), "{secret} can be seen");
        }
        assert_eq!(playback.secrets(), ATTACKERS_SECRETS);
        assert_eq!(
            (playback.outcome(), playback.report()),
            (whole.outcome(), whole.report())
        );
        let (mut ours, mut theirs) = (playback.opening(), whole.opening());
        for tick in (0..whole.ready_until()).step_by(5_000) {
            playback.seek(&mut ours, tick);
            whole.seek(&mut theirs, tick);
            assert_eq!(
                (&ours.units, &ours.flights),
                (&theirs.units, &theirs.flights)
            );
        }
    }
}

#[test]
fn a_level_carries_the_units_that_another_roster_lacks() {
    let base = Roster::built_in().unwrap();
    let mut level = fought("assassination").setup().level.clone();
    let mut roster = base.with_level(&level);
    let victim = &mut level.defender.commanders[0].unit;
    roster
        .units
        .insert("Stranger".into(), roster.units[victim.as_str()].clone());
    *victim = "Stranger".into();
    assert!(Setup::new(&level, &base).is_err());
    Setup::new(&roster.carried_in(&level, &base), &base).unwrap();
}
