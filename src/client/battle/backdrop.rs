//! The battles that play behind the menu, one after another.

use bevy::prelude::*;
use bevy_egui::egui::{Painter, Rect, Ui, vec2};
use serde_json::json;

use super::director::Director;
use super::field::{Battlefield, Style, TICKS_PER_SECOND, Viewport};
use super::{Watch, levels};
use crate::battle::{CueKind, Level, Playback, Roster, Scene, Setup, Tick, locate};
use crate::client::prelude::*;
use crate::files::{Document, LoadError, built_in};

/// Built-in levels that are quick to fight and good to look at.
const LEVELS: [&str; 6] = [
    "ford",
    "undead-tide",
    "cavalry-charge",
    "greenwood",
    "thunderhead",
    "beasts-of-war",
];
/// The menu is up this long before any work starts, so one that is only passed through costs nothing.
const DELAY: f64 = 0.25;
/// In seconds: how long before the first blow a battle is joined, and how long it fades in and out.
const RUN_UP: f64 = 2.5;
const FADE: f64 = 0.7;
/// The menu leaves less room than the viewer does, so each shot is cropped to this share.
const TIGHTNESS: f32 = 0.75;
/// How often it looks in on a battle that is being fought.
const POLL_SECONDS: f32 = 0.05;
/// A frame that took longer was spent asleep.
const MAX_FRAME_SECONDS: f64 = 0.25;

/// It lasts as long as the menu is in view.
#[derive(Resource, Default)]
pub struct Backdrop {
    opened: Option<f64>,
    /// How many battles it has asked for.
    count: usize,
    loading: Option<Job<Result<Playback, LoadError>>>,
    /// It is shown once it is over, since its start and end are chosen from the whole.
    fighting: Option<Playback>,
    showing: Option<ShownBattle>,
}

struct ShownBattle {
    playback: Playback,
    scene: Scene,
    field: Battlefield,
    director: Director,
    /// In seconds of the battle.
    start: f64,
    end: f64,
    /// None until its pictures have been drawn.
    now: Option<f64>,
    /// The seconds for which it has been on show.
    age: f64,
}

impl Backdrop {
    /// Fills the window, and keeps the fighting within `clear`, which the menu leaves uncovered.
    pub fn paint(&mut self, ui: &Ui, clear: Rect, has_focus: bool) {
        let time = ui.input(|input| input.time);
        let waited = time - *self.opened.get_or_insert(time);
        if waited < DELAY {
            ui.request_repaint_after_secs((DELAY - waited) as f32);
        } else if self.showing.is_none() {
            self.load(ui);
        }
        let is_playing = has_focus && !ui.settings().reduced_motion;
        if let Some(showing) = &mut self.showing {
            showing.paint(ui, clear, is_playing);
            report::state(
                ui,
                "backdrop",
                || json!({"tick": showing.now.map(|_| showing.scene.tick)}),
            );
            if showing.now >= Some(showing.end) {
                self.showing = None;
            }
        }
    }

    /// The name of the battle on show, and the command that opens it in the viewer from its start.
    pub fn on_show(&self) -> Option<(&str, Watch)> {
        let playback = &self
            .showing
            .as_ref()
            .filter(|it| it.now.is_some())?
            .playback;
        let watch = Watch::new(playback.setup().clone()).seed(playback.seed());
        Some((levels::title(&playback.setup().level), watch))
    }

    fn load(&mut self, context: &egui::Context) {
        let job = self.loading.get_or_insert_with(|| {
            let (name, seed) = (LEVELS[self.count % LEVELS.len()], self.count as u64 + 1);
            self.count += 1;
            Job::spawn_nearby(move || fight(name, seed))
        });
        // After a failure the job is kept, and yields no more: the menu does without a battle.
        if let Some(Ok(Ok(playback))) = job.poll(context) {
            self.fighting = Some(playback);
        }
        if let Some(playback) = &mut self.fighting {
            playback.poll();
            context.request_repaint_after_secs(POLL_SECONDS);
        }
        let fought = self.fighting.take_if(|it| !it.is_being_fought());
        if let Some(playback) = fought.filter(|it| it.outcome().is_some()) {
            (self.loading, self.showing) = (None, Some(ShownBattle::new(playback)));
        }
    }
}

/// With the built-in roster only, so that no problem in the player's files is reported on the menu.
fn fight(name: &str, seed: u64) -> Result<Playback, LoadError> {
    let source = built_in(&format!("levels/battle/{name}.ron"))?;
    let level = Level::parse(&source)?;
    let setup = Setup::new(&level, &Roster::built_in()?)
        .map_err(|problem| locate(&problem, &source, Some(&level)))?;
    Ok(Playback::start(setup.into(), seed))
}

impl ShownBattle {
    fn new(playback: Playback) -> Self {
        let seconds = |tick: Tick| f64::from(tick) / TICKS_PER_SECOND;
        let first = |wanted: fn(&CueKind) -> bool| {
            let cues = playback.cues().iter().filter(|cue| wanted(&cue.subject));
            cues.map(|cue| seconds(cue.tick)).reduce(f64::min)
        };
        let blow = first(|it| matches!(it, CueKind::Meeting { .. } | CueKind::Charge { .. }));
        let rout = first(|it| matches!(it, CueKind::Rout { rout, .. } if rout.squad.is_none()));
        let last = seconds(playback.ready_until());
        Self {
            start: blow.map_or(0.0, |blow| (blow - RUN_UP).max(0.0)),
            end: rout.map_or(last, |rout| last.min(rout + RUN_UP)) + FADE,
            now: None,
            age: 0.0,
            scene: playback.opening(),
            field: Battlefield::new(&playback),
            director: Director::new(&playback),
            playback,
        }
    }

    fn paint(&mut self, ui: &Ui, clear: Rect, is_playing: bool) {
        let style = Style::of(ui);
        let seconds = f64::from(ui.input(|input| input.unstable_dt)).min(MAX_FRAME_SECONDS);
        let now = match &mut self.now {
            // A picture that will not move is of the clash, not of the march to it.
            _ if style.still => self.start + RUN_UP + 1.0,
            Some(now) if is_playing => {
                *now += seconds;
                *now
            }
            now => now.unwrap_or(self.start),
        };
        let tick = (now * TICKS_PER_SECOND) as Tick;
        self.playback.seek(&mut self.scene, tick);
        self.scene.tick = tick;
        self.field.update(&self.playback, &self.scene, &style);

        let (window, field) = (ui.max_rect(), self.playback.field());
        let area = self.director.area(tick, style.still);
        let framed = Viewport::shot(clear, field, area.scale_from_center(TIGHTNESS));
        let aside = vec2((window.center().x - clear.center().x) / framed.zoom, 0.0);
        let viewport = Viewport::new(window, field, framed.centre + aside, framed.zoom);
        let painter = ui.painter();
        (self
            .field
            .paint(&self.playback, &self.scene, viewport, &style))
        .show(painter);
        if self.now.is_none() && self.field.is_ready() {
            self.now = Some(self.start);
        }

        self.age += if self.now.is_some() { seconds } else { 0.0 };
        let shown = match self.now {
            None => 0.0,
            Some(_) if !is_playing => 1.0,
            Some(now) => (self.age.min(self.end - now) / FADE).clamp(0.0, 1.0),
        };
        if let Some(caption) = self.director.caption(tick) {
            caption.paint(painter, clear, tick);
        }
        veil(painter, window, 1.0 - shown as f32);
        if is_playing || self.now.is_none() {
            ui.request_repaint();
        }
    }
}

fn veil(painter: &Painter, window: Rect, opacity: f32) {
    if opacity > 0.0 {
        let colour = painter.ctx().palette().background;
        painter.rect_filled(window, 0, colour.gamma_multiply(opacity));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_battle_behind_the_menu_comes_to_blows() {
        for name in LEVELS {
            let playback = Playback::record(fight(name, 1).unwrap().setup().clone(), 1);
            assert!(
                playback.surveys().iter().any(|it| it.fighting.is_some()),
                "{name}"
            );
        }
    }
}
