//! The menu's cards: the one thing to do next, and a folded card for each mode.

use bevy_egui::egui::{
    Align, Button, CursorIcon, Frame, Label, Layout, Margin, RichText, Sense, Shape, Ui, UiBuilder,
    vec2,
};

use super::MenuEntry;
use super::bookmark::Continuation;
use super::next_step::steps;
use crate::client::prelude::*;

/// The name under which the open card is remembered.
const OPEN_CARD: &str = "menu card";

struct ModeCard {
    mode: Screen,
    name: &'static str,
    icon: Icon<'static>,
    title: &'static str,
    pitch: &'static str,
}

const CARDS: [ModeCard; 4] = [
    ModeCard {
        mode: Screen::Chess,
        name: "chess",
        icon: Icon("chess-knight"),
        title: "Chess",
        pitch: "Raise an army from 120 units, and see all that a move will do.",
    },
    ModeCard {
        mode: Screen::Battle,
        name: "battle",
        icon: Icon("crossed-swords"),
        title: "Battle",
        pitch: "Script two armies and watch. Every wound is explained.",
    },
    ModeCard {
        mode: Screen::War,
        name: "war",
        icon: Icon("rolling-dices"),
        title: "War table",
        pitch: "Run a tabletop war, and know the odds before anyone rolls.",
    },
    ModeCard {
        mode: Screen::Campaign,
        name: "campaign",
        icon: Icon("stone-throne"),
        title: "Campaign",
        pitch: "Design a god, and rule a realm by battle, dice or chess.",
    },
];

fn frame(ui: &Ui) -> Frame {
    let palette = ui.palette();
    widgets::card(ui)
        .fill(palette.panel.gamma_multiply(0.96))
        .inner_margin(Margin::symmetric(14, 8))
        .stroke((1.0, palette.line))
}

/// An unfinished game leads. Otherwise the player's next step does, and the other is offered under it.
pub fn lead(ui: &mut Ui, shell: &mut Shell, saved: Option<&Continuation>) {
    let steps = steps(shell);
    let unfinished = saved.filter(|saved| !saved.is_finished);
    let is_in_run = unfinished.is_some_and(|saved| saved.is_run);
    let mut others = steps
        .iter()
        .filter(|step| !(is_in_run && step.is_conquest()));
    let step = others.next().unwrap_or(&steps[0]);
    let (palette, mut takes_step, mut continues) = (ui.palette(), false, false);
    let card = frame(ui).inner_margin(14).stroke((1.5, palette.accent));
    card.show(ui, |ui| {
        let (icon, title, detail) = match unfinished {
            Some(saved) => (Icon("hourglass"), "Where you left off", &saved.label),
            None => (step.icon, &*step.title, &step.detail),
        };
        ui.horizontal(|ui| {
            icon.show(ui, 52.0, palette.accent);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(Label::new(RichText::new(title).font(widgets::serif(28.0))).truncate());
                ui.label(RichText::new(detail).size(13.0).weak());
            });
        });
        let main = |ui: &mut Ui, name, label| widgets::big_button(ui, name, label, true);
        let other = |ui: &mut Ui, name: &str, label: String| {
            let button = Button::new(RichText::new(label).size(13.0)).frame_when_inactive(false);
            ui.add_sized(vec2(ui.available_width(), 24.0), button.truncate())
                .named(name)
                .clicked()
        };
        if unfinished.is_some() {
            continues = main(ui, "continue", "Continue");
            takes_step = other(ui, "next-step", format!("Or: {}", step.label));
        } else {
            takes_step = main(ui, "next-step", step.label);
            continues = saved
                .is_some_and(|it| other(ui, "continue", format!("Look again at {}", it.label)));
        }
    });
    if takes_step {
        shell.commands.queue(step.take());
    } else if let Some(saved) = saved.filter(|_| continues) {
        shell.open(saved.file.display());
    }
}

/// At most one card is open, and it stays so for the next time.
pub fn modes(ui: &mut Ui, shell: &mut Shell, entries: &[MenuEntry]) {
    let open: String = shell.choices.get(OPEN_CARD).unwrap_or_default();
    for card in &CARDS {
        let is_open = open == card.name;
        frame(ui).show(ui, |ui| {
            if card.heading(ui, is_open) {
                shell.remember(OPEN_CARD, &if is_open { "" } else { card.name });
                ui.request_repaint();
            }
            let own = entries
                .iter()
                .filter(|entry| is_open && entry.mode == card.mode);
            if let Some(entry) = entry_grid(ui, &Vec::from_iter(own)) {
                shell.commands.queue(entry.start);
            }
        });
    }
}

impl ModeCard {
    /// Returns whether it was clicked.
    fn heading(&self, ui: &mut Ui, is_open: bool) -> bool {
        let palette = ui.palette();
        let row = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
            let is_lit = is_open || ui.response().hovered();
            let colour = if is_lit { palette.accent } else { palette.text };
            ui.horizontal(|ui| {
                self.icon.show(ui, 38.0, colour);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = -2.0;
                    ui.label(
                        RichText::new(self.title)
                            .font(widgets::serif(22.0))
                            .color(colour),
                    );
                    ui.label(RichText::new(self.pitch).size(12.5).weak());
                });
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let (rect, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
                    let dip = if is_open { -3.0 } else { 3.0 };
                    let points = [vec2(-6.0, -dip), vec2(0.0, dip), vec2(6.0, -dip)];
                    let points = points.map(|point| rect.center() + point);
                    ui.painter()
                        .add(Shape::line(points.into(), (2.0, palette.dim)));
                });
            });
        });
        widgets::focus_ring(ui, &row.response);
        let row = row.response.named(format_args!("mode:{}", self.name));
        row.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}

fn entry_grid<'a>(ui: &mut Ui, entries: &[&'a MenuEntry]) -> Option<&'a MenuEntry> {
    const COLUMNS: usize = 3;
    let mut chosen = None;
    ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
    ui.spacing_mut().button_padding.x = 2.0;
    for row in entries.chunks(COLUMNS) {
        ui.columns(COLUMNS, |cells| {
            for (ui, &entry) in cells.iter_mut().zip(row) {
                let button = Button::new(RichText::new(entry.label).size(13.0));
                let button = ui.add_sized(vec2(ui.available_width(), 27.0), button);
                let button = button.named(format_args!("menu:{}", entry.name));
                if button.on_hover_text(entry.hint).clicked() {
                    chosen = Some(entry);
                }
            }
        });
    }
    chosen
}
