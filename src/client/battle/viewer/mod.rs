//! The viewer: plays a battle as it is simulated, and answers questions about it.

mod armies;
#[cfg(feature = "bare-scene")]
mod bare_scene;
mod benchmark;
mod camera;
mod clock;
mod details;
mod film;
mod inspector;
mod log_view;
mod opening;
mod plates;
mod sounds;
mod stage;
mod summary;
mod transport;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Frame, Margin, Panel};
use serde_json::json;

use super::director::{Director, REVIEW_SPEED};
use super::field::{Battlefield, Overlays, Style};
use super::{BattleScreen, Watched, levels};
use crate::battle::{Light, Outcome, Playback, Scene, Secrets, Setup, UnitId};
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::text::Label;
#[cfg(feature = "bare-scene")]
pub use bare_scene::bare_bench;
pub use benchmark::viewer_bench;
use camera::{Camera, Mode};
use clock::{Clock, Speed};
use details::Tab;
pub use film::Film;
use log_view::LogView;
pub use opening::REPLAY_FOLDER;

const SIDE_PANEL_WIDTH: f32 = 330.0;
const TRANSPORT_HEIGHT: f32 = 64.0;
/// In seconds.
const FADE_IN: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_opener(opening::open);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(BattleScreen::Viewer)),
    );
    app.add_systems(OnExit(BattleScreen::Viewer), |mut commands: Commands| {
        commands.remove_resource::<Viewer>()
    });
}

/// Opens the viewer on a battle. Leaving it returns to the screen that asked.
pub struct Watch {
    setup: Arc<Setup>,
    seed: u64,
    secrets: Secrets,
    replay_secrets: Secrets,
    back: Option<Back>,
}

impl Watch {
    pub fn new(setup: Arc<Setup>) -> Self {
        Self {
            setup,
            seed: fresh_seed(),
            secrets: Secrets::NONE,
            replay_secrets: Secrets::NONE,
            back: None,
        }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn withholding(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    /// Keeps these out of a saved replay too, since everyone at the computer can open one.
    pub fn saving_without(self, replay_secrets: Secrets) -> Self {
        Self {
            replay_secrets,
            ..self
        }
    }

    /// The result counts: it cannot be fought again, and goes back to the duel as [`Watched`].
    pub fn for_duel(self) -> Self {
        Self {
            back: Some(Back::To(BattleScreen::Duel)),
            ..self
        }
    }

    /// The battle is another mode's, and cannot be changed. Leaving it calls `back`.
    pub fn for_host(self, back: fn(&mut World), colours: RealmColours) -> Self {
        Self {
            back: Some(Back::ToHost(back, colours)),
            ..self
        }
    }
}

impl Command for Watch {
    type Out = ();

    fn apply(self, world: &mut World) {
        let playback = Playback::start_withholding(self.setup, self.seed, self.secrets);
        Viewer::open(playback, self.back, world);
        world.resource_mut::<Viewer>().replay_secrets = self.replay_secrets;
    }
}

/// Where leaving the viewer leads.
#[derive(Clone, Copy)]
enum Back {
    To(BattleScreen),
    ToHost(fn(&mut World), RealmColours),
}

#[derive(Resource)]
struct Viewer {
    playback: Playback,
    scene: Scene,
    field: Battlefield,
    overlays: Overlays,
    /// How many the last frame drew.
    sprites: usize,
    /// The clock waits for the ground and the figures to be drawn.
    has_begun: bool,
    /// How far the field has faded in since then, from 0 to 1.
    revealed: f32,
    clock: Clock,
    director: Director,
    camera: Camera,
    selected: Option<UnitId>,
    shows_details: bool,
    tab: Tab,
    log: LogView,
    story: LogView,
    wound: inspector::CachedWound,
    sounds: sounds::BattleSounds,
    /// Whether the player has put the report away to look at the field.
    report_hidden: bool,
    saving: Option<Job<opening::Saved>>,
    /// What a saved replay leaves out, beyond what the screen does.
    replay_secrets: Secrets,
    /// How a replay ended when it was saved, until that has been checked.
    recorded: Option<Outcome>,
    back: Back,
    leaving: bool,
}

impl Viewer {
    fn open(playback: Playback, back: Option<Back>, world: &mut World) {
        let in_view = BattleScreen::in_view(world);
        let before = world.get_resource::<Self>().map(|viewer| viewer.back);
        world.insert_resource(Self {
            scene: playback.opening(),
            field: Battlefield::new(&playback),
            director: Director::new(&playback),
            playback,
            overlays: default(),
            sprites: 0,
            has_begun: false,
            revealed: 0.0,
            clock: Clock::default(),
            camera: Camera::default(),
            shows_details: false,
            selected: None,
            tab: Tab::Unit,
            log: LogView::default(),
            story: LogView::story(),
            wound: default(),
            sounds: default(),
            report_hidden: false,
            saving: None,
            replay_secrets: Secrets::NONE,
            recorded: None,
            back: (back.or(before)).unwrap_or(Back::To(in_view.unwrap_or_default())),
            leaving: false,
        });
        if in_view != Some(BattleScreen::Viewer) {
            BattleScreen::Viewer.enter(world);
        }
    }

    /// Whether the result counts for something, so that the battle cannot be edited or fought again.
    fn is_binding(&self) -> bool {
        matches!(
            self.back,
            Back::To(BattleScreen::Duel | BattleScreen::Challenge) | Back::ToHost(..)
        )
    }

    fn shows_report(&self) -> bool {
        self.clock.is_at_end(&self.playback) && !self.report_hidden
    }

    /// Whether the camera follows the director's shots, which it cannot do at speed.
    fn is_directed(&self) -> bool {
        self.camera.mode() == Mode::Director
            && matches!(self.clock.speed, Speed::Slow | Speed::Normal)
    }

    /// Above 1 while the director passes over a lull, which it never does to someone who is reading.
    fn pace(&self) -> u8 {
        if self.is_directed() && self.clock.speed == Speed::Normal && !self.shows_details {
            self.director.pace(self.scene.tick)
        } else {
            1
        }
    }

    /// How fast the clock runs, for the speed that the player has chosen.
    fn rate(&self) -> f64 {
        if !self.has_begun {
            0.0
        } else if self.is_directed() && self.director.review(self.scene.tick, false).is_some() {
            REVIEW_SPEED
        } else {
            self.pace().into()
        }
    }

    fn subtitle(&self) -> String {
        let level = &self.playback.setup().level;
        let mut words = vec![levels::title(level).to_owned()];
        if !words[0].starts_with("Battle") {
            words.insert(0, "Battle".to_owned());
        }
        words.extend(
            level
                .terrain
                .has_sky()
                .then(|| self.scene.weather.label().to_lowercase()),
        );
        words.extend(
            (self.scene.light != Light::Day).then(|| self.scene.light.label().to_lowercase()),
        );
        words.extend(levels::setting(level));
        words.join(" · ")
    }

    fn advance(&mut self, seconds: f64, style: &Style, shell: &mut Shell) {
        let context = &shell.context();
        if self.playback.poll() {
            self.director = Director::new(&self.playback);
        }
        if self.playback.is_being_fought() {
            context.request_repaint_after_secs(0.05);
        }
        self.has_begun |= self.camera.viewport().is_some() && self.field.is_ready();
        if self.has_begun {
            let fades = self.clock.is_playing() && !style.still;
            let step = if fades { seconds as f32 / FADE_IN } else { 1.0 };
            self.revealed = (self.revealed + step).min(1.0);
        }
        let seconds = seconds * self.rate();
        let played = self.clock.advance(seconds, &self.playback, context);
        self.sounds.play(&self.playback, played, &self.clock, shell);
        if self.clock.tick() != self.scene.tick {
            self.playback.seek(&mut self.scene, self.clock.tick());
            // The log stops at the last event, but the last of the dead are still falling.
            self.scene.tick = self.clock.tick();
            self.report_hidden = false;
        }
        self.field.update(&self.playback, &self.scene, style);
        // A summoned unit does not exist before its summons.
        self.selected = self
            .selected
            .filter(|unit| (unit.0 as usize) < self.scene.units.len());
    }

    fn select(&mut self, unit: Option<UnitId>) {
        self.selected = unit;
        self.shows_details |= unit.is_some();
        if unit.is_some() && self.tab != Tab::Story {
            self.tab = Tab::Unit;
        }
    }

    fn leave(&mut self, shell: &mut Shell) {
        let screen = match self.back {
            Back::To(screen) => screen,
            Back::ToHost(back, _) => return shell.commands.queue(back),
        };
        if screen == BattleScreen::Duel {
            // The duel needs the result, which may still be being worked out.
            if self.playback.is_being_fought() {
                return self.clock.skip_to_end();
            }
            if let Some(outcome) = self.playback.outcome() {
                shell.commands.insert_resource(Watched(outcome.clone()));
            }
        }
        shell.go(screen);
    }
}

fn show(
    mut shell: Shell,
    mut viewer: ResMut<Viewer>,
    time: Res<Time<Real>>,
    mut picker: Local<FilePicker>,
) {
    let viewer = &mut *viewer;
    let context = shell.context();
    if let Back::ToHost(_, colours) = viewer.back {
        context.set_side_colours(Some(colours));
    }
    let style = Style {
        overlays: viewer.overlays,
        ..Style::of(&context)
    };
    viewer.advance(time.delta_secs_f64(), &style, &mut shell);
    let (mut save, mut open) = (false, false);
    let mut ui = shell.begin_with(&viewer.subtitle(), |ui| {
        viewer.leaving |= ui.key_button("Back", Hotkey::LeaveBattle, true);
        let can_save = viewer.playback.outcome().is_some() && viewer.saving.is_none();
        save = ui.key_button("Save replay", Hotkey::Save, can_save);
        opening::link_button(ui, viewer);
        open = !viewer.is_binding() && ui.pressed(Hotkey::Open);
    });
    ui.spacing_mut().scroll.floating_allocated_width = 10.0;
    let frame = Frame::new().fill(ui.palette().panel).inner_margin(16);
    let bottom = Panel::bottom("transport")
        .exact_size(TRANSPORT_HEIGHT)
        .resizable(false);
    bottom
        .frame(frame.inner_margin(Margin::symmetric(16, 8)))
        .show_separator_line(false)
        .show(&mut ui, |ui| transport::show(ui, viewer));
    details::answer_keys(&mut ui, viewer);
    if viewer.shows_details {
        let side = Panel::right("details")
            .exact_size(SIDE_PANEL_WIDTH)
            .resizable(false);
        side.frame(frame)
            .show_separator_line(false)
            .show(&mut ui, |ui| details::show(ui, viewer, &mut shell));
    }
    if viewer.shows_report() {
        widgets::centre(&mut ui, |ui| summary::show(ui, viewer, &mut shell));
    } else {
        stage::show(&mut ui, viewer, &style);
    }

    opening::save(save, viewer, &mut shell);
    opening::check_ending(viewer, &mut shell);
    if open {
        picker.pick_file(
            (),
            "Open a battle or a replay",
            &shell.home.data(REPLAY_FOLDER),
        );
    }
    if let Some(((), path)) = picker.show(&ui) {
        shell.open(path.display());
    }
    // Last, so that a player who has put its key to another use keeps that.
    viewer.shows_details ^= ui.pressed(Hotkey::Details);
    if ui.pressed(Hotkey::Cancel) {
        let was_open = std::mem::take(&mut viewer.shows_details);
        viewer.leaving |= viewer.selected.take().is_none() && !was_open;
    }
    if viewer.leaving && viewer.saving.is_none() {
        viewer.leave(&mut shell);
    }
    if viewer.clock.tick() != viewer.scene.tick {
        context.request_repaint();
    }
    report::state(&ui, "battle", || describe(viewer));
}

fn describe(viewer: &Viewer) -> serde_json::Value {
    json!({
        "seed": viewer.playback.seed(),
        "tick": viewer.scene.tick,
        "round": viewer.clock.round(),
        "playing": viewer.clock.is_playing(),
        "standing": viewer.scene.standing(),
        "selected": viewer.selected.map(|unit| unit.0),
        "camera": viewer.camera.mode(),
        "zoom": viewer.camera.viewport().map(|viewport| viewport.zoom),
        "details": viewer.shows_details,
        "report": viewer.shows_report(),
        "outcome": viewer.playback.outcome(),
    })
}
