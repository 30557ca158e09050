//! What the turn in view did, in phase order, and what is already on its way.

use bevy_egui::egui::{Align, Color32, Frame, Layout, Margin, Response, ScrollArea, Ui};

use super::Stage;
use super::timeline::Moment;
use super::wording::{rule_of, sentence};
use crate::chess::{
    Effect, Event, Game, MarkKind, Phase, Position, Side, Status, move_number, readable,
};
use crate::client::chess::board::{Emblem, turns_left};
use crate::client::prelude::*;
use crate::text::counted;

impl Stage {
    /// Takes the rest of `ui`.
    pub fn chronicle(&mut self, ui: &mut Ui, game: &Game) {
        let turn = &game.turns()[self.playback.turn()];
        ui.horizontal(|ui| {
            ui.section("What just happened");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.spacing_mut().button_padding.x = 6.0;
                ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
                if ui.key_button("Skip", Hotkey::SkipEffects, self.playback.beat().is_some()) {
                    self.playback.skip(game);
                }
                if ui.key_button("Step", Hotkey::StepEffect, !turn.events.is_empty()) {
                    self.playback.step(game);
                }
            });
        });
        let turn = &game.turns()[self.playback.turn()];
        let playing = self.playback.beat().map(|beat| beat.events.clone());
        // An effect is told once it has been seen.
        let told = match self.playback.beat() {
            Some(beat) if beat.timeline.has_reached(Moment::Fate) => beat.events.end,
            Some(beat) => beat.events.start,
            None => turn.events.len(),
        };
        ScrollArea::vertical()
            .id_salt("chronicle")
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                if turn.events.is_empty() {
                    ui.weak(format!("{} is to move.", turn.after.to_move()));
                }
                for (index, event) in turn.events[..told]
                    .iter()
                    .enumerate()
                    .filter(|(_, event)| !event.is_minor())
                {
                    let is_playing = playing
                        .as_ref()
                        .is_some_and(|events| events.contains(&index));
                    let row = entry(
                        ui,
                        sign_of(event, game, &ui.palette()),
                        &sentence(event),
                        &rule_of(event),
                        is_playing,
                    );
                    if is_playing && !self.playback.is_held() {
                        row.scroll_to_me(None);
                    }
                }
                let coming = forecast(&turn.after);
                if playing.is_none() && !coming.is_empty() {
                    ui.add_space(8.0);
                    ui.section("On its way");
                    for timer in coming {
                        entry(
                            ui,
                            (timer.emblem.icon, timer.emblem.colour),
                            &timer.text(),
                            &timer.moment(&turn.after),
                            false,
                        );
                    }
                }
            });
    }
}

/// The unit itself if it only moved, and otherwise the rule's emblem.
fn sign_of<'a>(event: &Event, game: &'a Game, palette: &Palette) -> (Icon<'a>, Color32) {
    let emblem = Emblem::cause(event.cause, palette);
    let mover = match &event.effect {
        Effect::Moved { unit, .. } if event.phase == Phase::Action => {
            game.catalogue().get(&unit.kind)
        }
        _ => None,
    };
    mover.map_or((emblem.icon, emblem.colour), |kind| {
        (Icon(&kind.icon), palette.dim)
    })
}

fn entry(
    ui: &mut Ui,
    (icon, colour): (Icon, Color32),
    text: &str,
    rule: &str,
    is_lit: bool,
) -> Response {
    let fill = if is_lit {
        ui.palette().tinted(colour)
    } else {
        Color32::TRANSPARENT
    };
    let row = Frame::new()
        .fill(fill)
        .corner_radius(6)
        .inner_margin(Margin::symmetric(4, 3))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                icon.show(ui, 24.0, colour);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.label(text);
                    ui.caption(rule);
                });
            });
        });
    row.response
}

/// A timer that is running.
struct RunningTimer {
    plies: u32,
    phase: Phase,
    emblem: Emblem,
    event: String,
}

impl RunningTimer {
    fn text(&self) -> String {
        format!(
            "{} in {}.",
            self.event,
            counted(turns_left(self.plies), "turn")
        )
    }

    fn moment(&self, now: &Position) -> String {
        let ply = now.ply.saturating_add(self.plies);
        format!("Before {}’s move {}", Side::on_ply(ply), move_number(ply))
    }
}

/// The statuses and marks of a position, in the order in which they will fall due.
fn forecast(position: &Position) -> Vec<RunningTimer> {
    let statuses = position.pieces.iter().flat_map(|piece| {
        piece.statuses.running().map(move |(status, plies)| {
            let fate = match status {
                Status::Frozen => "thaws",
                Status::Petrified => "is stone no more",
                Status::Poisoned => "dies of poison",
                Status::Compelled => "is free",
            };
            let event = format!("{} on {} {fate}", readable(&piece.kind), piece.at);
            RunningTimer {
                plies: plies.into(),
                phase: Phase::StatusesEnd,
                emblem: Emblem::status(status),
                event,
            }
        })
    });
    let marks = position.marks.iter().map(|mark| {
        let (phase, fate) = match mark.kind {
            MarkKind::Thunder => (Phase::Thunder, "Thunder strikes"),
            MarkKind::Meteor => (Phase::Meteor, "A meteor falls on"),
            MarkKind::Butterfly => (Phase::Butterfly, "A butterfly lands on"),
        };
        let event = format!("{fate} {}", mark.at);
        RunningTimer {
            plies: mark.due.saturating_sub(position.ply),
            phase,
            emblem: Emblem::mark(mark.kind),
            event,
        }
    });
    let mut timers: Vec<_> = statuses
        .chain(marks)
        .filter(|_| position.outcome.is_none())
        .collect();
    timers.sort_by_key(|timer| (timer.plies, timer.phase.step()));
    timers
}
