//! The director's choices, checked against the logs of seeded battles.

use std::sync::{Arc, LazyLock};

use super::*;
use crate::battle::magic::MagicEvent;
use crate::battle::{Ability, CueKind, Entry, Event, Level, Roster, Setup, Side, Square, UnitId};
use crate::files::{Document, built_in};

static BATTLES: LazyLock<[Playback; 6]> = LazyLock::new(|| {
    let roster = Roster::built_in().unwrap();
    [
        "ford",
        "cavalry-charge",
        "thunderhead",
        "assassination",
        "lone-champion",
        "greenwood",
    ]
    .map(|name| {
        let level = Level::parse(&built_in(&format!("levels/battle/{name}.ron")).unwrap()).unwrap();
        Playback::record(Arc::new(Setup::new(&level, &roster).unwrap()), 1)
    })
});

fn entries(playback: &Playback) -> Vec<Entry> {
    let mut entries = Vec::new();
    playback.visit(0..playback.ready_until() + 1, |entry| {
        entries.push(entry.clone())
    });
    entries
}

fn square(playback: &Playback, unit: UnitId, tick: Tick) -> Square {
    let mut scene = playback.opening();
    playback.seek(&mut scene, tick);
    scene.units[unit.0 as usize].square
}

fn text(director: &Director, tick: Tick) -> String {
    director
        .caption(tick)
        .map_or(String::new(), |caption| caption.text(tick))
}

/// The first blow in melee by a unit that is mounted, or by one that is not.
fn first_blow(playback: &Playback, mounted: bool) -> (Tick, Square) {
    let blow = entries(playback)
        .into_iter()
        .find_map(|entry| match entry.event {
            Event::Strike(strike)
                if playback.profile(strike.profiles[0]).has(Ability::Mounted) == mounted =>
            {
                Some((entry.tick, square(playback, strike.target, entry.tick)))
            }
            _ => None,
        });
    blow.unwrap()
}

#[test]
fn it_opens_on_both_armies_and_names_them() {
    let ford = &BATTLES[0];
    let director = Director::new(ford);
    let (area, units) = (director.area(0, false), ford.opening().units);
    let shown = units
        .iter()
        .filter(|unit| area.contains(middle(unit.square)));
    assert!(shown.count() * 100 >= units.len() * 95);
    assert!(text(&director, 0).starts_with("The March against the Raiders: "));
}

#[test]
fn it_is_close_on_the_first_blow_before_it_falls() {
    let ford = &BATTLES[0];
    let (director, (tick, square)) = (Director::new(ford), first_blow(ford, false));
    for still in [false, true] {
        for tick in [tick - seconds(0.3), tick, tick + seconds(1.0)] {
            let area = director.area(tick, still);
            assert!(
                area.contains(middle(square)) && area.width() <= MEDIUM.x,
                "{area:?}"
            );
        }
    }
    assert!(text(&director, tick).starts_with("The lines meet"));
}

#[test]
fn it_finds_the_charge_at_harrow_field() {
    let battle = &BATTLES[1];
    let (director, (tick, square)) = (Director::new(battle), first_blow(battle, true));
    let area = director.area(tick, false);
    assert!(area.contains(middle(square)) && area.width() <= MEDIUM.x);
    assert!(
        text(&director, tick).contains(" squad charges "),
        "{}",
        text(&director, tick)
    );
}

#[test]
fn it_finds_a_commander_as_he_falls() {
    let battle = &BATTLES[3];
    let (director, units) = (Director::new(battle), battle.opening().units);
    let fall = entries(battle)
        .into_iter()
        .find_map(|entry| match entry.event {
            Event::Death { unit, .. } if units[unit.0 as usize].commander => {
                Some((entry.tick, unit))
            }
            _ => None,
        });
    let (tick, unit) = fall.unwrap();
    assert!(
        director
            .area(tick, false)
            .contains(middle(square(battle, unit, tick)))
    );
    let words = format!("{} falls to ", battle.unit_name(unit));
    assert!(text(&director, tick).starts_with(&words));
}

#[test]
fn a_spell_is_named_as_it_is_cast_and_its_toll_is_the_logs() {
    let battle = &BATTLES[2];
    let (director, entries) = (Director::new(battle), entries(battle));
    let spells = battle.cues().iter().filter_map(|cue| match &cue.subject {
        CueKind::Spell(casting) if text(&director, cue.tick).starts_with(&battle.headline(cue)) => {
            Some((cue, casting))
        }
        _ => None,
    });
    let (cue, casting) = spells
        .max_by_key(|(_, casting)| casting.strength())
        .unwrap();
    let is_its_cast = |entry: &Entry| {
        matches!(&entry.event, Event::Magic(magic) if matches!(**magic,
            MagicEvent::Cast { caster, spell, .. } if (caster, spell) == (casting.caster, casting.spell)))
    };
    assert!(
        entries
            .iter()
            .any(|entry| entry.tick == cue.tick && is_its_cast(entry))
    );
    let later = entries.iter().filter(|entry| entry.tick >= cue.tick);
    let own = later.take_while(|entry| entry.tick == cue.tick || !is_its_cast(entry));
    let deaths = own.filter(|entry| {
        matches!(&entry.event, Event::Death { unit, cause } if cause.by == Some(casting.caster)
            && cause.source == crate::battle::HarmSource::Spell(casting.spell)
            && battle.opening().units.get(unit.0 as usize).is_none_or(|unit| unit.side != cue.side))
    });
    assert_eq!(casting.killed as usize, deaths.count());
    assert!(text(&director, casting.lands.unwrap()).ends_with(&casting.result()));
    assert!(!text(&director, cue.tick - 1).contains(':'));
}

#[test]
fn it_says_when_an_army_breaks_and_who_has_won() {
    let ford = &BATTLES[0];
    let director = Director::new(ford);
    let breaks = |entry: &Entry| matches!(&entry.event, Event::Rout(rout) if rout.squad.is_none());
    let tick = entries(ford).into_iter().find(breaks).unwrap().tick;
    assert!(
        text(&director, tick).contains("army of"),
        "{}",
        text(&director, tick)
    );
    let winner = ford.army_mid_sentence(ford.outcome().unwrap().winner);
    assert_eq!(entries(ford).into_iter().filter(breaks).count(), 2);
    assert_eq!(
        text(&director, ford.ready_until() + seconds(1.0)),
        format!("The field is won by {winner}: both armies broke, and the last on the field wins")
    );
}

#[test]
fn wolves_that_an_enchantment_calls_are_not_put_down_to_later_spells() {
    let greenwood = &BATTLES[5];
    for cue in greenwood.cues() {
        if let CueKind::Spell(casting) = &cue.subject {
            let name = greenwood.setup().magic.spell_name(casting.spell);
            let calls_nobody = ["Marsh Breath", "True Flight", "Toad's Lesson"].contains(&name);
            assert!(!calls_nobody || casting.summoned == 0, "{name}");
        }
    }
}

#[test]
fn a_lone_champion_is_counted_with_his_retinue_and_never_out_of_view() {
    let battle = &BATTLES[4];
    let (director, mut scene) = (Director::new(battle), battle.opening());
    battle.seek(&mut scene, seconds(0.1));
    let [own, others] = scene.standing();
    assert!(text(&director, 0).ends_with(&format!(": {own} to {others}")));
    for tick in (0..battle.ready_until()).step_by(seconds(0.2) as usize) {
        battle.seek(&mut scene, tick);
        let champion = &scene.units[0];
        let is_shown = director
            .area(tick, false)
            .expand(1.0)
            .contains(middle(champion.square));
        assert!(is_shown || !champion.presence.on_field(), "at {tick}");
    }
}

#[test]
fn the_review_goes_close_to_each_army_and_hands_over_without_a_jump() {
    let ford = &BATTLES[0];
    let (director, units) = (Director::new(ford), ford.opening().units);
    let areas: Vec<_> = (0..)
        .map_while(|tick| director.review(tick, false))
        .collect();
    for side in Side::ARMIES {
        let shows_it = |area: &Rect| {
            let own = units.iter().filter(|unit| unit.side == side);
            area.width() < MEDIUM.x
                && own.filter(|it| area.contains(middle(it.square))).count() > 10
        };
        assert!(areas.iter().any(shows_it), "{side:?}");
    }
    let next = director.area(areas.len() as Tick, false);
    assert!(areas.last().unwrap().min.distance(next.min) < 0.1);
}

#[test]
fn a_pursuit_is_over_in_a_few_seconds() {
    let ford = &BATTLES[0];
    let director = Director::new(ford);
    let breaks = Side::ARMIES.map(|side| ford.broken_at(side).unwrap());
    let pursuit = breaks[0].max(breaks[1])..ford.ready_until();
    let watched: f64 = pursuit
        .map(|tick| 1.0 / f64::from(director.pace(tick)))
        .sum();
    assert!(watched < f64::from(seconds(9.0)), "{watched}");
}

#[test]
fn the_camera_never_jumps_and_under_reduced_motion_only_cuts() {
    const FRAME: Tick = seconds(1.0 / 60.0);
    for battle in &*BATTLES {
        let director = Director::new(battle);
        let mut last_cut = 0;
        for tick in (0..battle.ready_until()).step_by(FRAME as usize) {
            let [now, next] = [tick, tick + FRAME].map(|tick| director.area(tick, false));
            let moved = now.min.distance(next.min).max(now.max.distance(next.max));
            assert!(moved < 0.05 * now.width(), "{moved} squares at {tick}");
            if director.area(tick, true) != director.area(tick + FRAME, true) {
                assert!(
                    last_cut == 0 || tick - last_cut >= seconds(2.5),
                    "a cut at {tick}"
                );
                last_cut = tick;
            }
        }
    }
}

#[test]
fn no_blow_is_hurried_over_until_an_army_has_broken() {
    for battle in &*BATTLES {
        let director = Director::new(battle);
        let entries = entries(battle).into_iter();
        let in_doubt = entries
            .take_while(|entry| !matches!(&entry.event, Event::Rout(rout) if rout.squad.is_none()));
        for entry in in_doubt.filter(|entry| matches!(entry.event, Event::Strike(_))) {
            assert_eq!(director.pace(entry.tick), 1, "at {}", entry.tick);
        }
    }
}
