//! The left panel: the card of the unit in hand or under the pointer, and what its move would do.

use bevy_egui::egui::{RichText, ScrollArea, Sense, Ui, Vec2};

use super::wording::describe;
use super::{Scene, Stage};
use crate::chess::{Action, Phase, Position, Side, Turn};
use crate::client::chess::board::{paint_marker, side_colour};
use crate::client::chess::card::Card;
use crate::client::chess::layout;
use crate::client::prelude::*;

/// The room that a preview takes, for its heading and morale and then for each event.
const PREVIEW_HEIGHT: (f32, f32) = (150.0, 34.0);
const DIAGRAM_HEIGHT: f32 = 240.0;

impl Stage {
    pub(super) fn inspector(&self, ui: &mut Ui, scene: &Scene) {
        widgets::left_panel(ui, "chess card", layout::PANEL_WIDTH, |ui| {
            let area = ScrollArea::vertical()
                .id_salt(self.inspected)
                .auto_shrink(false);
            area.show(ui, |ui| match self.card(scene) {
                Some(card) => self.show_card(ui, card),
                None => guide(ui, scene),
            });
        });
    }

    fn card<'a>(&'a self, scene: &Scene<'a>) -> Option<Card<'a>> {
        let piece = self.insight.position.piece(self.inspected?)?;
        Some(Card::of_piece(
            piece,
            scene.game.catalogue().get(&piece.kind)?,
            self.bottom,
        ))
    }

    fn show_card(&self, ui: &mut Ui, card: Card) {
        card.heading(ui);
        let Some(turn) = self.insight.preview() else {
            card.diagram(ui);
            let guard = self
                .insight
                .guards
                .iter()
                .find(|(champion, _)| Some(*champion) == self.inspected);
            if let Some(guard) = guard.and_then(|&(_, guard)| self.insight.position.piece(guard)) {
                let text = format!(
                    "If an enemy targets it, the {} on {} swaps in.",
                    guard.kind, guard.at
                );
                ui.label(RichText::new(text).color(ui.palette().accent));
            }
            let stuck = self.hand.selected.filter(|&held| {
                Some(held) == self.inspected && self.insight.analysis.choices(held).is_empty()
            });
            if stuck.is_some() {
                ui.label(
                    RichText::new("It has no legal action just now.").color(ui.palette().accent),
                );
            }
            card.rules(ui, None);
            return;
        };
        // The pointer is on the board, so nothing can be scrolled: the diagram gives way.
        let needed = PREVIEW_HEIGHT.0
            + PREVIEW_HEIGHT.1
                * turn.events.iter().filter(|event| !event.is_minor()).count() as f32;
        if ui.available_height() > needed + DIAGRAM_HEIGHT {
            card.diagram(ui);
        }
        card.rules(ui, turn.played.as_ref().and_then(|played| played.action));
        ui.separator();
        preview(ui, &self.insight.position, turn);
    }
}

fn preview(ui: &mut Ui, now: &Position, turn: &Turn) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.section(format!("If {}", describe(turn)));
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| now.morale[side] != turn.after.morale[side])
    {
        let (from, to) = (now.morale[side], turn.after.morale[side]);
        let verb = if to < from { "loses" } else { "gains" };
        let text = format!(
            "{side} {verb} {} morale: {from} to {to}.",
            from.abs_diff(to)
        );
        ui.label(RichText::new(text).color(side_colour(&ui.palette(), side)));
    }
    if now.morale == turn.after.morale {
        ui.weak("No morale changes.");
    }
    let told = turn.events.iter().filter(|event| !event.is_minor());
    let (at_once, later): (Vec<_>, Vec<_>) = told.partition(|event| event.phase == Phase::Action);
    for event in at_once {
        ui.label(&event.text);
    }
    if !later.is_empty() {
        ui.weak(format!("Then, as {}’s turn starts:", turn.after.to_move()));
    }
    for (event, number) in later.iter().zip(1..) {
        ui.label(format!("{number}. {}", event.text));
    }
}

/// Shown until a unit is pointed at.
fn guide(ui: &mut Ui, scene: &Scene) {
    const MARKERS: [(Action, &str); 9] = [
        (Action::Move, "Move"),
        (Action::Teleport, "Move, over anything"),
        (Action::Attack, "Attack"),
        (Action::MoveAttack, "Move or attack"),
        (Action::JumpAttack, "Move or attack, over anything"),
        (Action::RangedDestroy, "Ranged: needs a clear line"),
        (Action::MagicDestroy, "Magic: nothing blocks it"),
        (Action::Castle, "Special"),
        (Action::AutoAttack, "Trigger: fires by itself"),
    ];
    ui.title("How to win");
    ui.label("Bring the enemy’s morale to 0. It falls with every unit lost, and by 25 more with a King. There is no checkmate.");
    ui.weak("Point at any unit for its rules.");
    if scene.aids.preview {
        ui.weak("Select one and point at a target to see all that would follow.");
    }
    ui.separator();
    ui.section("Markers");
    ui.spacing_mut().item_spacing.y = 0.0;
    for (action, meaning) in MARKERS {
        ui.horizontal(|ui| {
            let (cell, _) = ui.allocate_exact_size(Vec2::splat(23.0), Sense::hover());
            paint_marker(ui.painter(), cell, action);
            ui.label(meaning);
        });
    }
    ui.add_space(10.0);
    ui.caption(format!("Press {} for the keys.", Hotkey::Keys.keys(ui)));
}
