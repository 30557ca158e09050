//! The order in which a turn is shown, and what the panels say about a position.

use strum::IntoEnumIterator;

use super::beat::Beat;
use super::effects::{Visual, pose};
use super::insight::Insight;
use super::timeline::Moment;
use super::wording::{rule_of, sentence, threat};
use super::{Playback, latest};
use crate::chess::{Action, Catalogue, Cause, Game, Phase, Position, Side, Square, random_level};
use crate::client::chess::testing::{game, square};
use crate::client::prelude::{Settings, Sound, egui};
use crate::dice::Dice;

const FRAME: f64 = 1.0 / 60.0;

/// A game after its moves, and a playback that has yet to show the last of them.
fn played(white: &str, black: &str, moves: &str) -> (Game, Playback) {
    let mut game = game(white, black);
    let mut playback = Playback::new(&game);
    for chosen in moves.split(' ') {
        playback.jump(&game, latest(&game));
        game.play(chosen.parse().unwrap()).unwrap();
    }
    (game, playback)
}

/// Plays to the end, and hands `watch` the beat and the sounds of each frame.
fn watch(
    (game, mut playback): (Game, Playback),
    frame: f64,
    settings: &Settings,
    mut watch: impl FnMut(&Beat, &[Sound]),
) {
    for count in 0..10_000 {
        let sounds = playback.advance(&game, f64::from(count) * frame, settings);
        match playback.beat() {
            Some(beat) => watch(beat, &sounds),
            None => return assert_eq!(playback.picture(&game), game.position()),
        }
    }
    panic!("the effects never end");
}

/// Each moment that is shown, with whether a unit stands on `target` in it, and a side's morale.
fn story(turn: (Game, Playback), frame: f64, target: &str, side: Side) -> Vec<(Moment, bool, i32)> {
    let mut story = Vec::new();
    watch(turn, frame, &Settings::default(), |beat, _| {
        let stands = beat
            .picture()
            .piece(square(target))
            .is_some_and(|piece| piece.side == Side::Black);
        story.push((beat.timeline.moment().unwrap(), stands, beat.morale()[side]));
    });
    story.dedup();
    story
}

/// White's Pawn takes a Rook on the last rank, and is promoted in the upkeep.
fn capture_and_promotion() -> (Game, Playback) {
    played("e1 King, b7 Pawn", "e8 King, a8 Rook, h7 Pawn", "b7a8")
}

#[test]
fn a_kill_is_shown_as_cause_flight_hit_death_and_then_morale_however_slow_the_frames() {
    for (attacker, chosen) in [
        ("d1 Rook", "d1d5"),
        ("d3 Archer", "d3d5"),
        ("d4 Pyromancer", "d4d5"),
    ] {
        for frame in [FRAME, 5.0] {
            let turn = played(&format!("e1 King, {attacker}"), "e8 King, d5 Rook", chosen);
            // Black has its Rook's 12 and 5 extra.
            let expected = [
                (Moment::Cause, true, 17),
                (Moment::Flight, true, 17),
                (Moment::Hit, true, 17),
                (Moment::Fate, false, 17),
                (Moment::Morale, false, 5),
            ];
            assert_eq!(
                story(turn, frame, "d5", Side::Black)[..5],
                expected,
                "{attacker}"
            );
        }
    }
}

#[test]
fn an_attacker_is_beside_its_victim_at_the_hit_and_on_its_square_only_afterwards() {
    let rect_of = |at: Square| {
        let corner = egui::pos2(at.file().into(), at.rank().into());
        egui::Rect::from_min_size(corner, egui::Vec2::splat(1.0))
    };
    let mut gaps = Vec::new();
    let turn = played("e1 King, d1 Rook", "e8 King, d5 Rook", "d1d5");
    watch(turn, FRAME, &Settings::default(), |beat, _| {
        let place = pose(&rect_of, beat, beat.before.piece(square("d1")).unwrap()).rect;
        gaps.push((
            beat.timeline.moment().unwrap(),
            place.center().distance(rect_of(square("d5")).center()),
        ));
    });
    for (moment, expected) in [
        (Moment::Cause, 4.0..4.5),
        (Moment::Hit, 0.4..1.0),
        (Moment::Morale, 0.0..0.01),
    ] {
        let seen: Vec<_> = gaps.iter().filter(|gap| gap.0 == moment).collect();
        assert!(
            !seen.is_empty() && seen.iter().all(|gap| expected.contains(&gap.1)),
            "{seen:?}"
        );
    }
}

#[test]
fn a_spell_is_paid_for_after_it_has_landed_even_if_a_guard_steps_in_first() {
    for (black, beats_before) in [
        ("e8 King, d5 Rook", 0),
        ("e8 King, d5 Rook, d4 Shieldsman", 1),
    ] {
        let turn = played("e1 King, b5 WindMage", black, "b5d5");
        let full = turn.0.start().morale.white;
        let story = story(turn, FRAME, "d5", Side::White);
        let paid = story
            .iter()
            .position(|&(.., morale)| morale == full - 1)
            .unwrap();
        assert_eq!(
            (story[paid - 1].0, story[paid].0),
            (Moment::Fate, Moment::Morale)
        );
        let flights = story[..paid].iter().filter(|told| told.0 == Moment::Flight);
        assert_eq!(flights.count(), 1 + beats_before);
    }
}

#[test]
fn thunder_and_its_victim_are_one_beat_that_is_heard_as_it_strikes() {
    let moves = "d1d5 e8e7 e1e2 e7e8 e2e1 e8e7 e1e2 e7e8";
    let mut heard = Vec::new();
    watch(
        played("e1 King, d1 ThunderMage", "e8 King, d5 Rook", moves),
        FRAME,
        &Settings::default(),
        |beat, sounds| {
            if sounds.contains(&Sound::Thunder) {
                heard.push((
                    beat.timeline.moment(),
                    rule_of(&beat.headline),
                    sentence(&beat.headline),
                ));
            }
        },
    );
    let caption = (
        "Thunder, as White’s turn starts",
        "Rook on d5 is killed by the thunder.",
    );
    assert_eq!(
        heard,
        [(
            Some(Moment::Hit),
            caption.0.to_owned(),
            caption.1.to_owned()
        )]
    );
}

#[test]
fn each_weapon_and_spell_has_the_picture_that_its_name_promises() {
    for (attacker, chosen, visual) in [
        ("d1 Rook", "d1d5", Visual::Blade),
        ("d3 Archer", "d3d5", Visual::Arrow),
        ("d3 Fireball", "d3d5", Visual::Fire),
        ("d4 Salamander", "d4d5", Visual::Fire),
        ("d2 FrostMage", "d2d5", Visual::Frost),
        ("d4 Spider", "d4d5", Visual::Poison),
        ("d3 Medusa", "d3d5", Visual::Stone),
        ("d2 Taurus", "d2d5", Visual::Charge),
        ("b3 Lich", "b3b5", Visual::Necromancy),
    ] {
        let (game, mut playback) =
            played(&format!("e1 King, {attacker}"), "e8 King, d5 Rook", chosen);
        playback.advance(&game, 0.0, &Settings::default());
        assert_eq!(playback.beat().unwrap().visual, visual, "{attacker}");
    }
}

#[test]
fn in_random_games_the_beats_tell_every_event_once_and_no_action_goes_unseen() {
    let (units, mut dice) = (Catalogue::built_in(), Dice::new(14));
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..30 {
        let level = random_level(&units, seed);
        let mut game = Game::new(&level, &units).unwrap();
        for _ in 0..60 {
            let (before, moves) = (game.position().clone(), game.legal_moves());
            let Some(&chosen) = dice.pick(&moves) else {
                break;
            };
            let turn = game.play(chosen).unwrap();
            let (mut told, mut morale) = (0, before.morale);
            for beat in Beat::all(&turn.events, &before, &units) {
                assert_eq!((beat.events.start, beat.before.morale), (told, morale));
                (told, morale) = (beat.events.end, beat.after.morale);
                let ids = |position: &Position| {
                    Vec::from_iter(position.pieces.iter().map(|piece| (piece.id, piece.at)))
                };
                assert!(
                    beat.visual != Visual::None || ids(&beat.before) == ids(&beat.after),
                    "{:?}",
                    beat.lead
                );
                if let Cause::Action(action) = beat.lead.cause {
                    seen.insert(action);
                }
            }
            assert_eq!((told, morale), (turn.events.len(), turn.after.morale));
        }
    }
    assert!(seen.len() > Action::iter().count() / 2, "{seen:?}");
}

#[test]
fn under_reduced_motion_each_effect_is_a_still_picture_of_its_result() {
    let settings = Settings {
        reduced_motion: true,
        ..Settings::default()
    };
    let mut phases = Vec::new();
    watch(capture_and_promotion(), FRAME, &settings, |beat, _| {
        assert_eq!(beat.timeline.moment(), Some(Moment::Reading));
        assert_eq!(
            (beat.picture(), beat.morale()),
            (&beat.after, beat.after.morale)
        );
        phases.push(beat.lead.phase);
    });
    assert!(phases.len() > 60, "they stay up to be read");
    phases.dedup();
    assert_eq!(phases, [Phase::Action, Phase::Promotion]);
}

#[test]
fn effects_play_one_at_a_time_in_phase_order() {
    let mut on_a8 = Vec::new();
    watch(
        capture_and_promotion(),
        FRAME,
        &Settings::default(),
        |beat, _| {
            on_a8.push((
                beat.lead.phase,
                beat.picture().piece(square("a8")).unwrap().kind.clone(),
            ));
        },
    );
    on_a8.dedup();
    let expected = [
        (Phase::Action, "Rook"),
        (Phase::Action, "Pawn"),
        (Phase::Promotion, "Pawn"),
        (Phase::Promotion, "Bishop"),
    ];
    assert_eq!(
        on_a8,
        expected.map(|(phase, kind)| (phase, kind.to_owned()))
    );
}

#[test]
fn a_stepped_effect_waits_and_a_skip_ends_the_turn() {
    let ((game, mut playback), settings) = (capture_and_promotion(), Settings::default());
    playback.advance(&game, 0.0, &settings);
    playback.step(&game);
    for second in 1..60 {
        playback.advance(&game, second.into(), &settings);
    }
    assert!(playback.has_news(&game) && !playback.is_running());
    playback.skip(&game);
    assert!(playback.beat().is_none() && !playback.has_news(&game));
}

#[test]
fn browsing_stays_put_while_the_game_goes_on() {
    let (mut game, mut playback) = capture_and_promotion();
    playback.jump(&game, 0);
    game.play("h7h6".parse().unwrap()).unwrap();
    playback.advance(&game, 9.0, &Settings::default());
    assert_eq!(playback.picture(&game), &game.turns()[0].after);
    assert!(
        !playback.has_news(&game),
        "the clocks run while a player browses"
    );
}

#[test]
fn an_undo_in_the_middle_of_an_effect_returns_to_the_live_position() {
    let (mut game, mut playback) = capture_and_promotion();
    playback.advance(&game, 0.0, &Settings::default());
    game.undo();
    playback.advance(&game, 0.1, &Settings::default());
    assert_eq!(playback.picture(&game), game.position());
}

#[test]
fn the_preview_of_a_move_that_hangs_a_queen_names_what_could_take_it() {
    let mut insight = Insight::new(&game("e1 King, d1 Queen", "e8 King, f6 Knight"), 0);
    let mut risks_of = |chosen: &str| {
        insight.try_out(chosen.parse().ok());
        let after = &insight.preview().unwrap().after;
        Vec::from_iter(insight.risks.iter().map(|risk| threat(risk, after)))
    };
    assert_eq!(risks_of("d1h5"), ["Knight on f6 can attack Queen on h5."]);
    assert_eq!(risks_of("d1d2"), [""; 0]);
}
