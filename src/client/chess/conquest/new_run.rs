//! The start of a run: its army, its level and its seed, or the run of the day.

use bevy::prelude::*;
use bevy_egui::egui::{self, Label, RichText, ScrollArea, Sense, Ui, UiBuilder, pos2, vec2};

use super::ending::paint_title;
use super::landscape::Landscape;
use super::map::paint_shadow;
use super::portrait::{cloth_of, figure_of, king};
use super::{begin, parts};
use crate::battle::look::check_names;
use crate::chess::conquest::{Opponent, Opponents, Rules, Run, Start, StartingArmy, Unlock};
use crate::chess::profile::{Profile, RunEnding};
use crate::client::chess::{ChessScreen, enter, layout};
use crate::client::figure::FigurePlacement;
use crate::client::prelude::*;
use crate::client::profile;
use crate::dice::fresh_seed;

const ARMY_CARD_HEIGHT: f32 = 196.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NewRun>();
    app.add_systems(OnEnter(ChessScreen::NewRun), |mut form: ResMut<NewRun>| {
        form.known = None;
    });
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::NewRun)),
    );
}

#[derive(Resource, Default)]
struct NewRun {
    /// Both are counted from 0.
    level: usize,
    army: usize,
    /// As typed. Left empty, it is drawn at random.
    seed: String,
    /// The player and the opponents, read again each time that the screen is entered.
    known: Option<(Profile, Vec<Opponent>)>,
}

/// Opens the screen with a level chosen, by its number.
pub fn on_level(level: u8) -> impl FnOnce(&mut World) {
    move |world| {
        world.resource_mut::<NewRun>().level = usize::from(level).saturating_sub(1);
        enter(world, ChessScreen::NewRun);
    }
}

/// Opens the screen with a link's seed filled in, to be checked as if it had been typed.
#[cfg(target_family = "wasm")]
pub fn with_seed(seed: String) -> impl FnOnce(&mut World) {
    move |world| {
        world.resource_mut::<NewRun>().seed = seed;
        enter(world, ChessScreen::NewRun);
    }
}

fn show(mut shell: Shell, mut form: ResMut<NewRun>) {
    let (player, opponents) = form.known.take().unwrap_or_else(|| form.read(&mut shell));
    let mut ui = shell.begin("Chess · conquest · new run");
    widgets::right_panel(&mut ui, "conquest start", 330.0, |ui| {
        if let Some(start) = layout::footer(ui, |ui| form.begin_button(ui)) {
            shell
                .commands
                .queue(begin(Run::new(new_id(), start, &opponents)));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(start) = run_of_the_day(ui, &player) {
                // The user's own opponents would make it a different run from everyone else's.
                shell
                    .commands
                    .queue(begin(Run::new(new_id(), start, &Opponents::built_in())));
            }
            ui.add_space(6.0);
            form.levels(ui, &player);
        });
    });
    widgets::centre(&mut ui, |ui| {
        let size = ui.available_size() - vec2(0.0, ARMY_CARD_HEIGHT + 62.0);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        paint_poster(ui, rect, &opponents);
        ui.add_space(2.0);
        let fights = Rules::built_in().stage_count();
        ui.weak(format!("Win {fights} fights before you lose three. Each win brings new units, and more budget to field them."));
        ui.section("Your first army");
        form.armies(ui, &player);
    });
    form.known = Some((player, opponents));
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

fn new_id() -> u64 {
    jiff::Timestamp::now().as_millisecond().unsigned_abs()
}

/// Level `index`, counted from 0, by its number.
fn number(index: usize) -> u8 {
    u8::try_from(index + 1).unwrap_or(u8::MAX)
}

impl NewRun {
    /// Also drops choices that were open only to another player.
    fn read(&mut self, shell: &mut Shell) -> (Profile, Vec<Opponent>) {
        let (rules, mut notices) = (Rules::built_in(), Vec::new());
        let player = profile::load(shell).current().clone();
        let opponents = Opponents::load(&shell.home, check_names, &mut notices);
        shell.announce(&notices);
        if self.level >= rules.levels.len()
            || !Unlock::of_level(number(self.level)).is_met_by(&player)
        {
            self.level = 0;
        }
        if !rules.armies[self.army].unlock.is_met_by(&player) {
            self.army = 0;
        }
        (player, opponents)
    }

    fn begin_button(&mut self, ui: &mut Ui) -> Option<Start> {
        ui.text_field(&mut self.seed, "Seed, to play a road that you know")
            .named("seed");
        let typed = Some(self.seed.trim()).filter(|seed| !seed.is_empty());
        let seed = typed.map(str::parse::<u64>).transpose();
        if seed.is_err() {
            ui.colored_label(ui.palette().bad, "A seed is a whole number, such as 4711.");
        }
        layout::main_button(ui, "start", "Set out", seed.is_ok()).then(|| Start {
            seed: seed.ok().flatten().unwrap_or_else(fresh_seed),
            level: number(self.level),
            army: &Rules::built_in().armies[self.army],
            day: None,
        })
    }

    fn levels(&mut self, ui: &mut Ui, player: &Profile) {
        let (palette, levels) = (ui.palette(), &Rules::built_in().levels);
        ui.section("Level");
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, level) in levels.iter().enumerate() {
            let unlock = Unlock::of_level(number(index));
            let is_open = unlock.is_met_by(player);
            let (face, detail) = if !is_open {
                ((Icon("crossed-chains"), palette.dim), unlock.to_string())
            } else if Unlock::Level(number(index)).is_met_by(player) {
                ((Icon("laurel-crown"), palette.good), "Won".to_owned())
            } else {
                (
                    (Icon("crossed-swords"), palette.text),
                    "Not yet won".to_owned(),
                )
            };
            let name = format!("{}. {}", index + 1, level.name);
            let row = ui.add_enabled_ui(is_open, |ui| {
                layout::entry(ui, index == self.level, face, &name, &detail)
            });
            if row
                .inner
                .named(format_args!("level:{}", index + 1))
                .clicked()
            {
                self.level = index;
            }
        }
        ui.add_space(4.0);
        ui.caption(&levels[self.level].about);
    }

    fn armies(&mut self, ui: &mut Ui, player: &Profile) {
        let armies = &Rules::built_in().armies;
        ui.columns(armies.len(), |columns| {
            for (index, (ui, army)) in columns.iter_mut().zip(armies).enumerate() {
                let is_open = army.unlock.is_met_by(player);
                let card = army_card(ui, army, is_open, index == self.army);
                if card.named(format_args!("army:{}", index + 1)).clicked() && is_open {
                    self.army = index;
                }
            }
        });
    }
}

fn army_card(ui: &mut Ui, army: &StartingArmy, is_open: bool, is_chosen: bool) -> egui::Response {
    let palette = ui.palette();
    let (rect, card) =
        ui.allocate_exact_size(vec2(ui.available_width(), ARMY_CARD_HEIGHT), Sense::click());
    let fill = if is_open && card.contains_pointer() {
        palette.raised
    } else {
        palette.panel
    };
    let border = (2.0, if is_chosen { palette.accent } else { fill });
    ui.painter()
        .rect(rect, 10, fill, border, egui::StrokeKind::Inside);
    widgets::focus_ring(ui, &card);
    let inside = UiBuilder::new().max_rect(rect.shrink(11.0));
    let ui = &mut ui.new_child(inside.layout(egui::Layout::top_down(egui::Align::Min)));
    let name = RichText::new(&army.name).font(widgets::serif(20.0));
    ui.add(Label::new(name.color(if is_open { palette.text } else { palette.dim })).truncate());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.set_opacity(if is_open { 1.0 } else { 0.55 });
        for kind in army.units.iter().filter_map(|unit| parts::kind_of(unit)) {
            parts::unit_tile(ui, 35.0, &kind);
        }
    });
    ui.caption(&army.about);
    if !is_open {
        ui.label(
            RichText::new(army.unlock.to_string())
                .small()
                .color(palette.accent),
        );
    }
    card
}

/// Returns its start when its button is pressed.
fn run_of_the_day(ui: &mut Ui, player: &Profile) -> Option<Start> {
    let start = Start::of_today();
    let tries = player.runs.iter().filter(|run| run.day == start.day);
    let best = match tries.max_by_key(|run| run.wins) {
        None => "The same road for everyone today.".to_owned(),
        Some(run) if run.ending == RunEnding::Won => "You have won it.".to_owned(),
        Some(run) => format!(
            "Your best today is {} of {}.",
            run.wins,
            Rules::built_in().stage_count()
        ),
    };
    let card = widgets::inset(ui).show(ui, |ui| {
        ui.horizontal(|ui| {
            Icon("sun").show(ui, 44.0, ui.palette().accent);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new("Run of the day").font(widgets::serif(21.0)));
                ui.caption(format!(
                    "{} · {}",
                    start.day.as_deref().unwrap_or_default(),
                    start.army.name
                ));
            });
        });
        ui.label(best);
        // The usual fill is the card's own.
        let fill = ui.palette().line;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = fill;
        layout::wide_button(ui, "Play today’s run")
            .named("daily")
            .clicked()
    });
    card.inner.then_some(start)
}

/// The player's King, and the bosses who wait for him.
fn paint_poster(ui: &Ui, rect: egui::Rect, opponents: &[Opponent]) {
    let (palette, land) = (ui.palette(), Landscape::new(ui.painter(), rect, 1, 1, 0.45));
    let (man, row) = (rect.height() * 0.3, rect.top() + rect.height() * 0.88);
    land.paint_roads(
        &[vec![
            pos2(rect.left(), row - 2.0),
            pos2(rect.right(), row - 2.0),
        ]],
        &[],
    );
    land.paint_scenery(|area| area.bottom() < row - 22.0 || area.top() > row + 16.0);
    let across = |share| pos2(egui::lerp(rect.x_range(), share), row);
    paint_shadow(&land, across(0.1), man);
    king().paint(
        &land.painter,
        FigurePlacement::standing(across(0.1), man * 0.9, palette.sides[0]),
    );
    let bosses = opponents.iter().filter(|opponent| opponent.boss);
    for (boss, share) in bosses.zip([0.3, 0.41, 0.52, 0.63, 0.78, 0.92]) {
        let (figure, cloth) = (
            figure_of(&boss.portrait),
            cloth_of(&boss.portrait, &palette),
        );
        let mut placing =
            FigurePlacement::standing(across(share), 1.1 * man / figure.height().max(1.1), cloth);
        placing.faces_left = true;
        paint_shadow(&land, placing.feet, man);
        figure.paint(&land.painter, placing);
    }
    paint_title(&land, "Conquest", palette.text);
    land.round_corners();
}
