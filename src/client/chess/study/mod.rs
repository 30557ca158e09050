//! Learning the rules: the tutorial's lessons and the puzzles, and what their screens share.

mod lessons;
mod puzzles;

use bevy::prelude::*;
use bevy_egui::egui::{Label, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::card::mascot;
use super::layout;
use super::stage::{Advice, Stage};
use crate::chess::{Aids, Catalogue, Level, Move, readable};
use crate::client::menu;
use crate::client::prelude::*;
pub use lessons::start_lesson;

const TILE_HEIGHT: f32 = 46.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((lessons::plugin, puzzles::plugin));
}

/// A lesson or a puzzle, as it is offered.
struct Tile<'a> {
    icon: Icon<'a>,
    name: &'a str,
    details: Vec<String>,
    /// How it was finished, if it was.
    award: Option<(Icon<'static>, &'static str)>,
}

fn icon_of<'a>(level: &Level, about: &str, units: &'a Catalogue) -> Icon<'a> {
    mascot(
        level.white.values().chain(level.black.values()),
        about,
        units,
    )
}

/// A page of tiles under a heading. Returns the one that is picked.
fn tile_page(
    ui: &mut Ui,
    title: &str,
    about: &str,
    tiles: &[Tile],
    tile_width: f32,
) -> Option<usize> {
    let (done, next) = (
        tiles.iter().filter(|tile| tile.award.is_some()).count(),
        tiles.iter().position(|tile| tile.award.is_none()),
    );
    let mut picked = None;
    widgets::left_panel(ui, "chess course", layout::PANEL_WIDTH, |ui| {
        if layout::footer(ui, |ui| {
            layout::main_button(
                ui,
                "start",
                if done == 0 { "Begin" } else { "Carry on" },
                next.is_some(),
            )
        }) {
            picked = next;
        }
        ui.title(title);
        ui.weak(about);
        ui.add_space(10.0);
        ui.fact("Finished", format!("{done} of {}", tiles.len()));
        ui.meter(
            vec2(ui.available_width(), 10.0),
            done as f32 / tiles.len().max(1) as f32,
            ui.palette().good,
        );
    });
    widgets::centre(ui, |ui| {
        let columns = ((ui.available_width() / tile_width) as usize).max(1);
        ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (row, first) in tiles.chunks(columns).zip((0..).step_by(columns)) {
                ui.columns(columns, |cells| {
                    for ((ui, tile), index) in cells.iter_mut().zip(row).zip(first..) {
                        if tile.show(ui, index, next == Some(index)) {
                            picked = Some(index);
                        }
                    }
                });
            }
        });
    });
    picked
}

impl Tile<'_> {
    /// Returns whether it was clicked.
    fn show(&self, ui: &mut Ui, index: usize, is_next: bool) -> bool {
        let palette = ui.palette();
        let tile = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
            let fill = if ui.response().hovered() {
                palette.raised
            } else {
                palette.panel
            };
            let border = if is_next { palette.accent } else { fill };
            widgets::card(ui)
                .fill(fill)
                .stroke((1.0, border))
                .inner_margin(10)
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.horizontal(|ui| self.face(ui, index));
                });
        });
        widgets::focus_ring(ui, &tile.response);
        tile.response
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
    }

    fn face(&self, ui: &mut Ui, index: usize) {
        let palette = ui.palette();
        self.icon.show(
            ui,
            TILE_HEIGHT,
            if self.award.is_some() {
                palette.dim
            } else {
                palette.text
            },
        );
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - 32.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(
                Label::new(
                    RichText::new(format!("{}. {}", index + 1, self.name))
                        .font(widgets::serif(18.0)),
                )
                .truncate(),
            );
            for detail in &self.details {
                ui.add(Label::new(RichText::new(detail).small().weak()).truncate());
            }
        });
        if let Some((icon, meaning)) = self.award {
            icon.show(ui, 22.0, palette.good).on_hover_text(meaning);
        }
    }
}

/// A hint gives the unit away first, and the move only if it is asked for again.
#[derive(Clone, Copy, Default)]
struct Hint(Option<Advice>);

impl Hint {
    fn give(&mut self, best: Option<Move>) {
        self.0 = match (self.0, best) {
            (None, Some(Move::Act { from, .. })) => Some(Advice::Unit(from)),
            _ => best.map(Advice::Best),
        };
    }
}

/// The top bar of a lesson or a puzzle. Returns the window, and whether to go back to the list.
fn begin(shell: &mut Shell, stage: &mut Stage, subtitle: &str, list: &str) -> (Ui, bool) {
    let mut goes_back = false;
    let ui = shell.begin_with(subtitle, |ui| {
        goes_back = ui.button(list).named("back").clicked();
        stage.bar_buttons(ui, Aids::default());
    });
    (ui, goes_back)
}

/// Leads on to something else, after the last lesson or puzzle.
fn next_step_button(ui: &mut Ui, shell: &mut Shell) {
    let step = menu::next_step(shell, Screen::Chess);
    if layout::main_button(ui, "next-step", step.label, true) {
        shell.commands.queue(step.take());
    }
}

/// A verdict in a coloured box.
fn banner(ui: &mut Ui, icon: Icon, colour: egui::Color32, heading: &str, text: &str) {
    widgets::inset(ui)
        .fill(ui.palette().tinted(colour))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal(|ui| {
                icon.show(ui, 24.0, colour);
                ui.label(RichText::new(heading).font(widgets::serif(20.0)));
            });
            if !text.is_empty() {
                ui.label(readable(text));
            }
        });
}
