//! The left panel: the card of the unit in hand or under the pointer, and what its move would do.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::wording::{sentence, threat};
use super::{Scene, Stage, legend};
use crate::chess::{Choice, Phase, Position, Side, Turn, readable};
use crate::client::chess::board::side_colour;
use crate::client::chess::card::Card;
use crate::client::chess::layout;
use crate::client::prelude::*;

/// The room that a preview takes, for its heading and morale and then for each event.
const PREVIEW_HEIGHT: (f32, f32) = (150.0, 34.0);
const DIAGRAM_HEIGHT: f32 = 240.0;
const MAX_THREATS_LISTED: usize = 4;

impl Stage {
    pub(super) fn inspector(&self, ui: &mut Ui, scene: &Scene) {
        widgets::left_panel(ui, "chess card", layout::PANEL_WIDTH, |ui| {
            self.notes(ui, scene);
            let area = ScrollArea::vertical()
                .id_salt(self.inspected)
                .auto_shrink(false);
            area.show(ui, |ui| match self.card(scene) {
                Some(card) => self.show_card(ui, card, scene),
                None => legend::show(ui, scene.aids),
            });
        });
    }

    /// At the foot of the panel: the skull under the pointer, and the threats if they are on show.
    fn notes(&self, ui: &mut Ui, scene: &Scene) {
        let position = &self.insight.position;
        if self.insight.preview().is_some() || self.playback.beat().is_some() {
            return;
        }
        let skulls = Side::BOTH.into_iter().filter_map(|side| {
            let at = self.focus().filter(|&at| position.death_squares[side].contains(at))?;
            Some(format!(
                "The skull on {at} marks where {side} lost a unit. It harms nobody, but some units raise the dead there or teleport to it."
            ))
        });
        let skulls: Vec<_> = skulls.collect();
        let shows_threats = self.shows_threats && scene.aids.threats;
        if skulls.is_empty() && !shows_threats {
            return;
        }
        layout::footer(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.separator();
            for skull in skulls {
                ui.caption(skull);
            }
            if shows_threats {
                let enemy = self.viewer(scene).other();
                let mut threats = self.insight.threats[enemy].clone();
                threats.sort_by_key(|threat| Some(threat.to) != self.focus());
                ui.section(format!("{enemy}’s threats"));
                if threats.is_empty() {
                    ui.weak("None just now.");
                }
                list_threats(ui, &threats, position);
            }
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

    fn show_card(&self, ui: &mut Ui, card: Card, scene: &Scene) {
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
                    readable(&guard.kind),
                    guard.at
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
        let risks = if scene.aids.threats {
            &self.insight.risks[..]
        } else {
            &[]
        };
        let lines = turn.events.iter().filter(|event| !event.is_minor()).count()
            + risks.len().min(MAX_THREATS_LISTED);
        let needed = PREVIEW_HEIGHT.0 + PREVIEW_HEIGHT.1 * lines as f32;
        if ui.available_height() > needed + DIAGRAM_HEIGHT {
            card.diagram(ui);
        }
        card.rules(ui, turn.played.as_ref().and_then(|played| played.action));
        ui.separator();
        preview(ui, &self.insight.position, turn, risks);
    }
}

fn preview(ui: &mut Ui, now: &Position, turn: &Turn, risks: &[Choice]) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.section(format!("If {}", turn.describe()));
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
    if now.morale == turn.after.morale && risks.is_empty() {
        ui.weak("No morale changes this turn.");
    }
    let told = turn.events.iter().filter(|event| !event.is_minor());
    let (at_once, later): (Vec<_>, Vec<_>) = told.partition(|event| event.phase == Phase::Action);
    for event in at_once {
        ui.label(sentence(event));
    }
    if !later.is_empty() {
        ui.weak(format!("Then, as {}’s turn starts:", turn.after.to_move()));
    }
    for (event, number) in later.iter().zip(1..) {
        ui.label(format!("{number}. {}", sentence(event)));
    }
    if !risks.is_empty() {
        ui.weak(format!("In {}’s answer:", turn.after.to_move()));
        list_threats(ui, risks, &turn.after);
    }
}

fn list_threats(ui: &mut Ui, threats: &[Choice], position: &Position) {
    for choice in threats.iter().take(MAX_THREATS_LISTED) {
        ui.colored_label(ui.palette().bad, threat(choice, position));
    }
    if threats.len() > MAX_THREATS_LISTED {
        ui.weak(format!("And {} more.", threats.len() - MAX_THREATS_LISTED));
    }
}
