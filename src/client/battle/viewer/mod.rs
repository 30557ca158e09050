//! The viewer: plays a battle as it is simulated, and answers questions about it.

mod armies;
mod banners;
mod bench;
mod clock;
mod inspector;
mod journal;
mod noises;
mod opening;
mod stage;
mod summary;
mod transport;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Frame, Layout, Panel, Ui};
use serde_json::json;

use super::field::{Battlefield, Style};
use super::{AskOdds, BattleScreen, Watched, edit, levels, odds, thousands};
use crate::battle::{Label, Light, Outcome, Playback, Scene, Setup, UnitId};
use crate::client::prelude::*;
use crate::dice::fresh_seed;
pub use bench::{bare_bench, viewer_bench};
use clock::Clock;
use journal::Journal;
pub use opening::REPLAY_FOLDER;
use stage::Stage;

const SIDE_PANEL_WIDTH: f32 = 330.0;
const TRANSPORT_HEIGHT: f32 = 72.0;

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
    back: Option<Back>,
}

impl Watch {
    pub fn new(setup: Arc<Setup>) -> Self {
        Self {
            setup,
            seed: fresh_seed(),
            back: None,
        }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The result counts: it cannot be fought again, and goes back to the duel as [`Watched`].
    pub fn for_duel(self) -> Self {
        Self {
            back: Some(Back::To(BattleScreen::Duel)),
            ..self
        }
    }

    /// The battle is another mode's, and cannot be changed. Leaving it calls `back`.
    pub fn for_host(self, back: fn(&mut World)) -> Self {
        Self {
            back: Some(Back::ToHost(back)),
            ..self
        }
    }
}

impl Command for Watch {
    type Out = ();

    fn apply(self, world: &mut World) {
        Viewer::open(Playback::start(self.setup, self.seed), self.back, world);
    }
}

/// Where leaving the viewer leads.
#[derive(Clone, Copy)]
enum Back {
    To(BattleScreen),
    ToHost(fn(&mut World)),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Unit,
    Story,
    Log,
    Armies,
}

#[derive(Resource)]
struct Viewer {
    playback: Playback,
    scene: Scene,
    field: Battlefield,
    /// How many the last frame drew.
    sprites: usize,
    clock: Clock,
    stage: Stage,
    selected: Option<UnitId>,
    tab: Tab,
    log: Journal,
    story: Journal,
    wound: inspector::Remembered,
    noises: noises::Noises,
    /// Whether the player has put the report away to look at the field.
    report_hidden: bool,
    saving: Option<Job<opening::Saved>>,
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
            sprites: 0,
            playback,
            clock: Clock::default(),
            stage: Stage::default(),
            selected: None,
            tab: Tab::Unit,
            log: Journal::default(),
            story: Journal::story(),
            wound: default(),
            noises: default(),
            report_hidden: false,
            saving: None,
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
        matches!(self.back, Back::To(BattleScreen::Duel) | Back::ToHost(_))
    }

    fn shows_report(&self) -> bool {
        self.clock.is_at_end(&self.playback) && !self.report_hidden
    }

    fn subtitle(&self) -> String {
        let level = &self.playback.setup().level;
        let mut words = vec!["Battle".to_owned(), levels::title(level).to_owned()];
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

    fn advance(&mut self, seconds: f64, context: &egui::Context, shell: &mut Shell) {
        self.playback.poll();
        if self.playback.outcome().is_none() {
            context.request_repaint_after_secs(0.05);
        }
        let played = self.clock.advance(seconds, &self.playback, context);
        self.noises.play(&self.playback, played, &self.clock, shell);
        if self.clock.tick() != self.scene.tick {
            self.playback.seek(&mut self.scene, self.clock.tick());
            // The log stops at the last event, but the last of the dead are still falling.
            self.scene.tick = self.clock.tick();
            self.report_hidden = false;
        }
        (self.field).update(&self.playback, &self.scene, &Style::of(context));
        // A summoned unit does not exist before its summons.
        self.selected = self
            .selected
            .filter(|unit| (unit.0 as usize) < self.scene.units.len());
    }

    fn select(&mut self, unit: Option<UnitId>) {
        self.selected = unit;
        if unit.is_some() && self.tab != Tab::Story {
            self.tab = Tab::Unit;
        }
    }

    fn leave(&mut self, shell: &mut Shell) {
        let screen = match self.back {
            Back::To(screen) => screen,
            Back::ToHost(back) => return shell.commands.queue(back),
        };
        if screen == BattleScreen::Duel {
            // The duel needs the result, which may still be being worked out.
            let Some(outcome) = self.playback.outcome() else {
                return self.clock.skip_to_end();
            };
            shell.commands.insert_resource(Watched(outcome.clone()));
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
    viewer.advance(time.delta_secs_f64(), &context, &mut shell);
    let (mut save, mut open) = (false, false);
    let mut ui = shell.begin_with(&viewer.subtitle(), |ui| {
        viewer.leaving |= ui.key_button("Back", Hotkey::LeaveBattle, true);
        let can_save = viewer.playback.outcome().is_some() && viewer.saving.is_none();
        save = ui.key_button("Save replay", Hotkey::Save, can_save);
        open = !viewer.is_binding() && ui.pressed(Hotkey::Open);
    });
    ui.spacing_mut().scroll.floating_allocated_width = 10.0;
    let frame = Frame::new().fill(ui.palette().panel).inner_margin(16);
    let side = Panel::right("inspector")
        .exact_size(SIDE_PANEL_WIDTH)
        .resizable(false);
    side.frame(frame)
        .show_separator_line(false)
        .show(&mut ui, |ui| side_panel(ui, viewer, &mut shell));
    let bottom = Panel::bottom("transport")
        .exact_size(TRANSPORT_HEIGHT)
        .resizable(false);
    bottom
        .frame(frame)
        .show_separator_line(false)
        .show(&mut ui, |ui| transport::show(ui, viewer));
    if viewer.shows_report() {
        widgets::centre(&mut ui, |ui| summary::show(ui, viewer, &mut shell));
    } else {
        stage::show(&mut ui, viewer, time.delta_secs());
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
    if ui.pressed(Hotkey::Cancel) {
        viewer.leaving |= viewer.selected.take().is_none();
    }
    if viewer.leaving && viewer.saving.is_none() {
        viewer.leave(&mut shell);
    }
    if viewer.clock.tick() != viewer.scene.tick {
        context.request_repaint();
    }
    report::state(&ui, "battle", || describe(viewer));
}

fn side_panel(ui: &mut Ui, viewer: &mut Viewer, shell: &mut Shell) {
    let tabs = [
        (Tab::Unit, "Unit", Hotkey::UnitCard),
        (Tab::Story, "Story", Hotkey::UnitStory),
        (Tab::Log, "Log", Hotkey::BattleLog),
        (Tab::Armies, "Armies", Hotkey::ListUnits),
    ];
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.columns(tabs.len(), |columns| {
        for (ui, (tab, name, key)) in columns.iter_mut().zip(tabs) {
            let button = ui.add_sized(
                [ui.available_width(), 26.0],
                Button::selectable(viewer.tab == tab, name),
            );
            if button.on_hover_text(ui.keys_of(key)).clicked() || ui.pressed(key) {
                viewer.tab = tab;
            }
        }
    });
    ui.spacing_mut().item_spacing.x = 8.0;
    if viewer.tab == Tab::Story {
        viewer.story.detail_keys(ui);
    } else if viewer.log.detail_keys(ui) {
        viewer.tab = Tab::Log;
    }
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        if !viewer.is_binding() {
            ui.horizontal(|ui| next_steps(ui, viewer.playback.setup(), shell));
            ui.add_space(4.0);
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| match viewer.tab {
            Tab::Unit => inspector::show(ui, viewer),
            Tab::Story => journal::story(ui, viewer),
            Tab::Log => journal::log(ui, viewer),
            Tab::Armies => armies::show(ui, viewer),
        });
    });
}

fn next_steps(ui: &mut Ui, setup: &Arc<Setup>, shell: &mut Shell) {
    let size = [(ui.available_width() - 8.0) / 2.0, 30.0];
    if ui.add_sized(size, Button::new("Edit and rerun")).clicked() {
        edit(shell, &setup.level);
    }
    let label = format!("Odds: {} runs", thousands(odds::usual_runs(setup)));
    if ui.add_sized(size, widgets::primary(ui, label)).clicked() {
        shell.commands.queue(AskOdds(setup.clone()));
    }
}

fn describe(viewer: &Viewer) -> serde_json::Value {
    json!({
        "seed": viewer.playback.seed(),
        "tick": viewer.scene.tick,
        "round": viewer.clock.round(),
        "playing": viewer.clock.is_playing(),
        "standing": banners::standing(&viewer.scene),
        "selected": viewer.selected.map(|unit| unit.0),
        "report": viewer.shows_report(),
        "outcome": viewer.playback.outcome(),
    })
}
