//! The picture keeps step with the log, and within its means.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use bevy_egui::egui::{self, Color32, Rect, pos2, vec2};
use strum::VariantArray;

use super::action::{Action, VisualKind, WOUND_DELAY};
use super::effects::recipes::RECIPES;
use super::figures::{FigureFrame, Figures, Role};
use super::frame::Vertex;
use super::seating::Seating;
use super::shots::{Missile, Shot};
use super::units::{self, Stride};
use super::viewport::{extent, middle};
use super::{Battlefield, Canvas, Crowd, Instant, Style, Viewport, effects};
use crate::battle::magic::{MagicEvent, SpellLook as Family};
use crate::battle::{
    Condition, Entry, Event, Field, HarmSource, Playback, ROUND, Roster, Scene, Setup, Square,
    Tick, UnitId,
};
use crate::client::figure::{Dress, Pose};
use crate::drawing::Drawings;
use crate::files::{Document, Home, built_in};

const VIEW: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 700.0));

fn setup(level: &str) -> Arc<Setup> {
    let home = Home::at("no such folder");
    let roster = Roster::load(&home, &mut Vec::new()).unwrap();
    let source = built_in(&format!("levels/battle/{level}.ron")).unwrap();
    Arc::new(Setup::open(&source, &roster, &home).unwrap())
}

fn fought(level: &str) -> (Playback, Vec<Entry>) {
    let playback = Playback::record(setup(level), 7);
    let mut entries = Vec::new();
    playback.visit(ROUND..playback.ready_until(), |entry| {
        entries.push(entry.clone());
    });
    (playback, entries)
}

fn scene_at(playback: &Playback, tick: Tick) -> Scene {
    let mut scene = playback.opening();
    playback.seek(&mut scene, tick);
    scene.tick = tick;
    scene
}

fn action_at(playback: &Playback, tick: Tick) -> Action {
    Action::read(playback, &scene_at(playback, tick), false)
}

fn pose_at(playback: &Playback, unit: UnitId, tick: Tick) -> (Pose, usize) {
    let (scene, number) = (scene_at(playback, tick), unit.0 as usize);
    let stride = Stride {
        clock: tick,
        ticks: 1000.0,
        phase: 0.0,
    };
    let gesture = Action::read(playback, &scene, false).gestures[number];
    let spot = Default::default();
    units::pose(&scene.units[number], &gesture, &spot, stride, tick)
}

/// Whether a wound that was dealt at `dealt` is on show at `tick`.
fn shows_wound(playback: &Playback, unit: UnitId, dealt: Tick, tick: Tick) -> bool {
    action_at(playback, tick).visuals.iter().any(|visual| {
        visual.start >= dealt
            && matches!(visual.sight, VisualKind::Health { unit: hurt, .. } if hurt == unit)
    })
}

/// The frame at a tick, once every picture in it has been drawn.
fn frame(field: &mut Battlefield, playback: &Playback, tick: Tick, style: &Style) -> Vec<Vertex> {
    let scene = scene_at(playback, tick);
    loop {
        field.update(playback, &scene, style);
        let viewport = Viewport::new(
            VIEW,
            playback.field(),
            extent(playback.field()).center(),
            24.0,
        );
        let canvas = field.paint(playback, &scene, viewport, style);
        if field.is_ready() {
            return canvas.frame(1.0).vertices;
        }
        thread::sleep(Duration::from_millis(5));
    }
}

fn usual_style() -> Style {
    Style::of(&egui::Context::default())
}

#[test]
fn a_killing_blow_lands_before_its_victim_is_wounded_and_falls() {
    let (playback, entries) = fought("cavalry-charge");
    let is_melee = |source| matches!(source, HarmSource::Weapon(weapon) if !playback.setup().weapons[weapon].is_missile());
    let kills = entries.iter().filter_map(|entry| match &entry.event {
        Event::Death { unit, cause } if is_melee(cause.source) => {
            Some((entry.tick, cause.by?, *unit))
        }
        _ => None,
    });
    let has_struck = |&(tick, killer, _): &(Tick, UnitId, UnitId)| {
        (entries.iter().filter(|entry| entry.tick == tick))
            .any(|entry| matches!(&entry.event, Event::Strike(strike) if strike.attacker == killer))
    };
    let kills: Vec<_> = kills.filter(has_struck).take(20).collect();
    assert!(kills.len() >= 10);
    let mut wind_ups = 0;
    for &(tick, killer, victim) in &kills {
        // A wound of the killer's own may cut its wind-up short.
        wind_ups += usize::from(pose_at(&playback, killer, tick - 600) == (Pose::Strike, 0));
        assert_eq!(pose_at(&playback, killer, tick), (Pose::Strike, 2));
        assert!(![Pose::Fall, Pose::Dead].contains(&pose_at(&playback, victim, tick).0));
        assert!(!shows_wound(&playback, victim, tick, tick));
        let after = tick + WOUND_DELAY;
        assert!(shows_wound(&playback, victim, tick, after));
        assert_eq!(pose_at(&playback, victim, after), (Pose::Fall, 0));
        assert_eq!(pose_at(&playback, victim, tick + ROUND).0, Pose::Dead);
    }
    assert!(2 * wind_ups > kills.len());
}

#[test]
fn a_missile_flies_until_it_lands_and_only_then_does_its_victim_flinch() {
    let (playback, entries) = fought("ford");
    let is_missile = |source| matches!(source, HarmSource::Weapon(weapon) if playback.setup().weapons[weapon].is_missile());
    let wounds = entries.iter().filter_map(|entry| match &entry.event {
        Event::Hurt(hurt) if is_missile(hurt.source) => Some((entry.tick, hurt.by?, hurt.unit)),
        _ => None,
    });
    let wounds: Vec<_> = wounds.take(12).collect();
    assert!(wounds.len() >= 5);
    for (tick, archer, victim) in wounds {
        let visuals = action_at(&playback, tick - 1).visuals;
        assert!(visuals.iter().any(|visual| {
            visual.start + visual.length == tick
                && matches!(visual.sight, VisualKind::Flight { by, .. } if by == archer)
        }));
        assert!(!shows_wound(&playback, victim, tick, tick));
        assert!(shows_wound(&playback, victim, tick, tick + WOUND_DELAY));
        let flash = action_at(&playback, tick + WOUND_DELAY).gestures[victim.0 as usize].flash;
        assert_eq!(flash, 1.0);
    }
}

#[test]
fn a_spell_leaves_its_caster_before_it_takes_effect() {
    let (playback, entries) = fought("thunderhead");
    let casts = entries.iter().filter_map(|entry| match &entry.event {
        Event::Magic(magic) => match **magic {
            MagicEvent::Cast { caster, .. } => Some((entry.tick, caster)),
            _ => None,
        },
        _ => None,
    });
    let casts: Vec<_> = casts.take(12).collect();
    assert!(casts.len() >= 5);
    for (tick, mage) in casts {
        let visuals = action_at(&playback, tick - 500).visuals;
        let mut sights = visuals.iter().map(|visual| &visual.sight);
        assert!(
            sights.any(
                |sight| matches!(*sight, VisualKind::Release { caster, .. } if caster == mage)
            )
        );
    }
}

#[test]
fn a_tick_looks_the_same_whether_it_was_played_to_or_jumped_back_to() {
    let (playback, style) = (fought("ford").0, usual_style());
    let tick = 4 * ROUND + 1234;
    let mut field = Battlefield::new(&playback);
    for earlier in (3 * ROUND..tick).step_by(170) {
        field.update(&playback, &scene_at(&playback, earlier), &style);
    }
    let played = frame(&mut field, &playback, tick, &style);
    field.update(&playback, &scene_at(&playback, 6 * ROUND), &style);
    assert!(played.len() > 400);
    assert!(played == frame(&mut field, &playback, tick, &style));
}

#[test]
fn blood_can_be_switched_off() {
    let (playback, entries) = fought("cavalry-charge");
    let mut wounds = entries
        .iter()
        .filter(|entry| matches!(entry.event, Event::Death { .. }));
    let tick = wounds.nth(10).unwrap().tick + 2 * WOUND_DELAY;
    let mut field = Battlefield::new(&playback);
    let mut red = |blood| {
        let style = Style {
            blood,
            ..usual_style()
        };
        let is_red = |vertex: &&Vertex| vertex.tint[0] > 4.0 * vertex.tint[1].max(vertex.tint[2]);
        frame(&mut field, &playback, tick, &style)
            .iter()
            .filter(is_red)
            .count()
    };
    assert!(red(true) > 0);
    assert_eq!(red(false), 0);
}

#[test]
fn under_reduced_motion_nobody_glides_leans_or_flashes() {
    let (playback, _) = fought("cavalry-charge");
    let mut crowd = Crowd::new(&playback);
    for tick in (0..6 * ROUND).step_by(1999) {
        let scene = scene_at(&playback, tick);
        crowd.update(&playback, &scene, true);
        let gestures = Action::read(&playback, &scene, true).gestures;
        for ((unit, spot), gesture) in scene.units.iter().zip(&crowd.spots).zip(gestures) {
            assert!((spot.at - middle(unit.square)).abs().max_elem() < 0.5);
            assert_eq!((gesture.shift, gesture.flash), (vec2(0.0, 0.0), 0.0));
        }
    }
}

#[test]
fn under_reduced_motion_a_thunderstorm_of_spells_leaves_marks_but_adds_no_light() {
    let (playback, _) = fought("thunderhead");
    let mut field = Battlefield::new(&playback);
    let mut painted = |still| {
        let style = Style {
            still,
            ..usual_style()
        };
        let mut vertices = Vec::new();
        for tick in (3 * ROUND..7 * ROUND).step_by(997) {
            let mut scene = scene_at(&playback, tick);
            // Clouds glow, but steadily.
            scene.clouds.clear();
            field.update(&playback, &scene, &style);
            let instant = Instant {
                playback: &playback,
                scene: &scene,
                crowd: &field.crowd,
                figures: &field.figures,
                style,
            };
            let mut canvas = Canvas::new(Viewport::whole(VIEW, playback.field()), Color32::WHITE);
            let visuals = Action::read(&playback, &scene, still).visuals;
            effects::paint(&mut canvas, &instant, &visuals);
            vertices.extend(canvas.frame(1.0).vertices);
        }
        vertices
    };
    let adds_light = |vertex: &Vertex| vertex.tint.iter().any(|&part| part > vertex.tint[3] + 0.01);
    assert!(painted(false).iter().any(adds_light));
    let still = painted(true);
    assert!(!still.is_empty() && !still.iter().any(adds_light));
}

#[test]
fn no_condition_or_ability_paints_over_the_colour_of_a_side() {
    let conditions = RECIPES.conditions.iter().map(|(_, look)| look);
    let looks = conditions.chain(RECIPES.abilities.iter().map(|(_, look)| look));
    for (colour, share) in looks.filter_map(|look| look.wash) {
        let [red, green, blue] = colour.0.map(|part| f32::from(part) / 255.0);
        let chroma = red.max(green).max(blue) - red.min(green).min(blue);
        assert!(share <= 0.75 && share * chroma < 0.12, "{:?}", colour.0);
    }
}

#[test]
fn those_who_share_a_square_stand_apart() {
    for sizes in [&[2, 2, 2][..], &[3, 3], &[1; 6], &[2, 3, 1], &[4, 2]] {
        let mut seating = Seating::new(Field::STANDARD);
        let take = |&size: &i32| seating.take(Square::new(3, 3), size, 0).offset;
        let seats: Vec<_> = sizes.iter().map(take).collect();
        for (place, &seat) in seats.iter().enumerate() {
            assert!(seat.abs().max_elem() < 0.5);
            assert!(
                seats[..place]
                    .iter()
                    .all(|&other| (other - seat).length() > 0.3)
            );
        }
    }
}

#[test]
fn frames_that_outgrow_their_budget_are_drawn_smaller() {
    const BUDGET: usize = 1 << 20;
    let setup = setup("ford");
    let kinds = (setup.roster.units.keys().take(24)).map(|name| setup.units.id(name).unwrap());
    let likeness = |kind| FigureFrame {
        kind,
        role: Role::Soldier,
        dress: Dress::default(),
        pose: Pose::Stand,
        frame: 0,
    };
    let wanted: Vec<_> = kinds.map(likeness).collect();
    let mut figures = Figures::new(setup.clone(), BUDGET);
    loop {
        figures.update();
        assert!(figures.bytes() <= BUDGET);
        let drawn: Vec<_> = wanted
            .iter()
            .map(|&each| figures.get(each, 300.0))
            .collect();
        if figures.finish_frame() {
            return assert!(
                drawn
                    .iter()
                    .all(|drawn| drawn.unwrap().pixels_per_man < 300.0)
            );
        }
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn missiles_look_like_what_they_are() {
    let setup = setup("ford");
    for (weapon, shot) in [
        ("Long Bow", Shot::Missile(Missile::Arrow)),
        ("Crossbow", Shot::Missile(Missile::Bolt)),
        ("Javelin", Shot::Missile(Missile::Javelin)),
        ("Siege Bolt", Shot::Missile(Missile::Javelin)),
        ("Sling", Shot::Missile(Missile::Stone)),
        ("Boulder", Shot::Missile(Missile::Boulder)),
        ("Naphtha Pot", Shot::Missile(Missile::Pot)),
        ("Net", Shot::Missile(Missile::Net)),
        ("Web Spit", Shot::Missile(Missile::Web)),
        ("Fire Breath", Shot::Breath(Family::Fire)),
        ("Mind Spike", Shot::Magic(Family::Mind)),
    ] {
        assert_eq!(Shot::of_weapon(setup.weapons.get(weapon).unwrap()), shot);
    }
}

#[test]
fn every_missile_spell_and_condition_has_a_look() {
    for &missile in Missile::VARIANTS {
        assert!(!RECIPES.of(Shot::Missile(missile)).head.is_empty());
    }
    for &family in Family::VARIANTS {
        let recipe = RECIPES.of(Shot::Magic(family));
        assert!(!recipe.landing.is_empty() && !recipe.cloud.is_empty());
        // Lightning is a bolt, and nothing travels.
        assert_eq!(recipe.head.is_empty(), family == Family::Lightning);
    }
    for &condition in Condition::VARIANTS {
        let is_listed = RECIPES
            .conditions
            .iter()
            .any(|listed| listed.0 == condition);
        // A caster's circle takes the colour of its spell.
        assert_eq!(is_listed, condition != Condition::Casting, "{condition:?}");
    }
    let file = Drawings::parse(&built_in("assets/effects/drawings.ron").unwrap()).unwrap();
    for (name, shapes) in file.drawings {
        assert!(shapes.iter().all(|shape| shape.is_sound()), "{name}");
    }
}
