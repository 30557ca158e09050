//! The weather generator and the calendar.

use super::*;

const TRIALS: usize = 6000;

/// The weather after one battle step, many times over.
fn steps(calendar: &Calendar, from: &Weather, boost: u32) -> Vec<Weather> {
    let mut dice = Dice::new(2);
    let step = |_| {
        let mut weather = from.clone();
        calendar.battle_step(&mut weather, boost, &mut dice);
        weather
    };
    (0..TRIALS).map(step).collect()
}

#[test]
fn a_step_picks_from_the_table_and_drifts() {
    let calendar = Calendar {
        phenomena: false,
        ..Calendar::default()
    };
    let after = steps(
        &calendar,
        &Weather {
            intensity: 2,
            hour: 23,
            ..Weather::default()
        },
        0,
    );
    for tag in [Tag::Clear, Tag::Cloudy, Tag::Dry] {
        assert_share(
            after.iter().filter(|weather| weather.tag == tag).count(),
            TRIALS,
            1.0 / 3.0,
        );
    }
    for (intensity, share) in [(1, 0.225), (2, 0.55), (3, 0.225)] {
        assert_share(
            after
                .iter()
                .filter(|weather| weather.intensity == intensity)
                .count(),
            TRIALS,
            share,
        );
    }
    assert!(after.iter().all(|weather| weather.hour == 0));
}

#[test]
fn the_chance_of_a_phenomenon_is_base_and_boosts_up_to_25() {
    for (base, boost, share) in [(0, 0, 0.0), (0, 8, 0.08), (20, 14, 0.25)] {
        let after = steps(
            &Calendar {
                phenomena_chance: base,
                ..Calendar::default()
            },
            &Weather::default(),
            boost,
        );
        assert_share(
            after
                .iter()
                .filter(|weather| weather.phenomenon.is_some() && weather.lock == 2)
                .count(),
            TRIALS,
            share,
        );
    }
}

#[test]
fn a_locked_phenomenon_governs_its_lock_plus_one_rounds() {
    let mut war = staged("grail:900/60", "grail:900/60", "ASHFALL 1 12");
    (
        war.weather.lock,
        war.calendar.auto_advance,
        war.calendar.phenomena,
    ) = (2, true, false);
    let mut dice = Dice::new(1);
    let under_ash = [(); 4].map(|()| {
        fought(&mut war, &mut dice)
            .unwrap()
            .weather
            .starts_with("Ashfall")
    });
    assert_eq!(under_ash, [true, true, true, false]);
}

#[test]
fn the_ember_creed_keeps_its_heat_through_locks_and_phenomena() {
    let mut war = staged("fire-cult:9000/60", "grail:9000/60", "SNOW 2 9");
    war.calendar.lock_weather = true;
    let mut dice = Dice::new(1);
    fought(&mut war, &mut dice).unwrap();
    assert_eq!(
        (war.weather.tag, war.weather.intensity, war.weather.hour),
        (Tag::Heat, 2, 9)
    );
    war.calendar = Calendar {
        phenomena_chance: 25,
        ..Calendar::default()
    };
    for _ in 0..40 {
        assert_eq!(fought(&mut war, &mut dice).unwrap().stop, None);
        assert!(matches!(war.weather.tag, Tag::Clear | Tag::Dry | Tag::Heat));
    }
}

#[test]
fn the_first_season_is_a_turn_short() {
    let (mut war, mut dice) = (War::new("Test"), Dice::new(1));
    let seasons = [(); 11].map(|()| {
        war.apply(&Command::NextTurn, &mut dice)
            .map(|_| war.calendar.season)
            .unwrap()
    });
    assert_eq!(
        seasons[3..],
        [
            [Season::Spring].as_slice(),
            &[Season::Summer; 6],
            &[Season::Autumn]
        ]
        .concat()
    );
    assert_eq!((war.session.turn, war.recent_weather.len()), (12, 8));
    war.calendar.lock_weather = true;
    assert_eq!(
        war.apply(&Command::NextTurn, &mut dice).map(drop),
        Err(Refusal::WeatherLocked)
    );
}

#[test]
fn a_climate_swaps_once() {
    let mut calendar = Calendar {
        season: Season::Winter,
        climate: Climate::Tropical,
        lock_season: true,
        phenomena: false,
        ..Calendar::default()
    };
    let (mut weather, mut dice, mut rain) = (Weather::default(), Dice::new(4), 0);
    for _ in 0..TRIALS {
        calendar.advance(&mut weather, &mut dice);
        assert!((7..=20).contains(&weather.hour));
        rain += usize::from(weather.tag == Tag::Rain);
    }
    assert_share(rain, TRIALS, 3.0 / 9.0);
}

#[test]
fn day_does_not_wrap_round_midnight() {
    let calendar = Calendar {
        day_start: 20,
        night_start: 4,
        ..Calendar::default()
    };
    assert!((0..24).all(|hour| {
        Weather {
            hour,
            ..Weather::default()
        }
        .conditions(&calendar)
        .is_dark()
    }));
}

#[test]
fn a_new_session_clears_the_table_and_the_phenomenon() {
    let mut war = staged("grail:100/60", "grail:100/60", "ASHFALL 3 12");
    (war.calendar.turn, war.weather.lock) = (9, 2);
    war.new_session(&mut Dice::new(1));
    assert_eq!(
        (
            &war.battle,
            war.calendar.turn,
            war.weather.phenomenon,
            war.weather.lock
        ),
        (&Battle::default(), 1, None, 0)
    );
}
