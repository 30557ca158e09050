//! What frames the board: each player's name, morale and clock, and the evaluation bar.

use bevy_egui::egui::{
    Align, Align2, Color32, Id, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, pos2, vec2,
};

use super::timeline::Moment;
use super::{Scene, Stage};
use crate::chess::{Score, Side};
use crate::client::chess::board::{Board, side_colour};
use crate::client::chess::contest::ClockFace;
use crate::client::prelude::*;

const NAME_SHARE: f32 = 0.33;
const FIGURE_WIDTH: f32 = 52.0;
const CLOCK_WIDTH: f32 = 84.0;

pub struct Plate {
    pub name: String,
    pub clock: Option<ClockFace>,
}

impl Stage {
    pub(super) fn paint_plate(&self, ui: &mut Ui, rect: Rect, side: Side, scene: &Scene) {
        let (palette, plate) = (ui.palette(), &scene.plates[side]);
        let position = self.playback.picture(scene.game);
        let (name, rest) = rect.split_left_right_at_fraction(NAME_SHARE);
        let (rest, clock) = rest.split_left_right_at_x(
            rect.right()
                - if plate.clock.is_some() {
                    CLOCK_WIDTH
                } else {
                    0.0
                },
        );
        let (bar, figure) = rest.split_left_right_at_x(rest.right() - FIGURE_WIDTH);

        let is_to_move = position.to_move() == side && position.outcome.is_none();
        let mut row = ui.new_child(
            UiBuilder::new()
                .max_rect(name)
                .layout(Layout::left_to_right(Align::Center)),
        );
        if is_to_move {
            let (dot, _) = row.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
            row.painter()
                .circle_filled(dot.center(), 5.0, palette.accent);
        }
        let colour = if is_to_move {
            palette.accent
        } else {
            palette.text
        };
        row.add(
            Label::new(
                RichText::new(&plate.name)
                    .font(widgets::serif(19.0))
                    .color(colour),
            )
            .truncate(),
        );

        let morale = self.playback.morale(scene.game)[side];
        let foreseen = self
            .insight
            .preview()
            .map_or(morale, |turn| turn.after.morale[side]);
        let full = Side::BOTH.map(|side| {
            scene.game.start().morale[side].max(self.playback.morale(scene.game)[side])
        });
        let shown = ui.animate_value_with_time(
            Id::new(("morale", side)),
            morale as f32,
            ui.settings().seconds(0.3),
        );
        let bar = Rect::from_center_size(bar.center(), vec2(bar.width() - 8.0, 14.0));
        let share_of = |morale: f32| morale / full[0].max(full[1]).max(1) as f32;
        let shares = [shown, shown + (foreseen - morale) as f32].map(share_of);
        paint_morale(ui, bar, shares, side_colour(&palette, side));
        let x_of = |morale: f32| bar.left() + bar.width() * share_of(morale).clamp(0.0, 1.0);
        let drain: i32 = self.drains[side].iter().map(|(_, loss)| loss).sum();
        if drain > 0 && position.outcome.is_none() {
            let doomed = bar
                .with_min_x(x_of(shown - drain as f32))
                .with_max_x(x_of(shown));
            self.paint_drain(ui, bar, doomed, side);
        }
        self.paint_change(ui, pos2(x_of(shown), bar.center().y), side);
        report::rect(ui, format_args!("morale:{side:?}"), bar);
        ui.painter().text(
            figure.left_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            morale,
            widgets::bold(16.0),
            palette.text,
        );
        let tip = "Morale follows the value of a side’s units. A side with none left loses.";
        ui.interact(rest, Id::new(("morale tip", side)), Sense::hover())
            .on_hover_text(tip);
        if let Some(face) = &plate.clock {
            paint_clock(ui, clock, face);
        }
    }

    /// Stripes the morale that the next turn will drain, and says why under the bar.
    fn paint_drain(&self, ui: &Ui, bar: Rect, doomed: Rect, side: Side) {
        let palette = ui.palette();
        let stripes = ui.painter().with_clip_rect(doomed);
        for x in (-14..doomed.width() as i32).step_by(4) {
            let foot = doomed.left_bottom() + vec2(x as f32, 0.0);
            stripes.line_segment([foot, foot + vec2(14.0, -14.0)], (1.5, palette.background));
        }
        let reasons: Vec<_> = self.drains[side]
            .iter()
            .map(|(cause, loss)| format!("{}: −{loss} a turn", cause.label()))
            .collect();
        let font = widgets::bold(11.0);
        ui.painter().text(
            bar.left_bottom(),
            Align2::LEFT_TOP,
            reasons.join(" · "),
            font,
            palette.bad,
        );
    }

    /// An effect's change of morale, at the end of the bar.
    fn paint_change(&self, ui: &Ui, end: egui::Pos2, side: Side) {
        let due = self
            .playback
            .beat()
            .filter(|beat| beat.timeline.has_reached(Moment::Morale));
        let change = due.map_or(0, |beat| beat.after.morale[side] - beat.before.morale[side]);
        if change != 0 {
            let palette = ui.palette();
            let colour = if change < 0 {
                palette.bad
            } else {
                palette.good
            };
            let pill = Rect::from_center_size(end - vec2(24.0, 0.0), vec2(44.0, 24.0));
            ui.painter().rect(
                pill,
                12,
                palette.panel,
                (1.5, colour),
                egui::StrokeKind::Inside,
            );
            let figure = format!("{change:+}").replace('-', "−");
            ui.painter().text(
                pill.center(),
                Align2::CENTER_CENTER,
                figure,
                widgets::bold(15.0),
                colour,
            );
        }
    }
}

/// The part between the morale now and the morale after the previewed move is pale.
fn paint_morale(ui: &Ui, bar: Rect, [now, foreseen]: [f32; 2], colour: Color32) {
    ui.painter().rect_filled(bar, 7, ui.palette().raised);
    for (share, colour) in [
        (
            now.max(foreseen),
            colour.lerp_to_gamma(Color32::WHITE, 0.55),
        ),
        (now.min(foreseen), colour),
    ] {
        if share > 0.0 {
            ui.painter().rect_filled(
                bar.with_max_x(bar.left() + bar.width() * share.min(1.0)),
                7,
                colour,
            );
        }
    }
}

fn paint_clock(ui: &Ui, rect: Rect, face: &ClockFace) {
    let palette = ui.palette();
    let (ground, ink) = match (face.is_running, face.is_low) {
        (true, true) => (palette.bad, palette.background),
        (true, false) => (palette.accent, palette.background),
        (false, true) => (palette.raised, palette.bad),
        (false, false) => (palette.raised, palette.text),
    };
    ui.painter().rect_filled(rect, 6, ground);
    let mut centre = rect.center();
    if face.is_low {
        Icon("hourglass").paint(
            ui.painter(),
            Rect::from_center_size(rect.left_center() + vec2(14.0, 0.0), vec2(16.0, 16.0)),
            ink,
        );
        centre.x += 9.0;
    }
    ui.painter().text(
        centre,
        Align2::CENTER_CENTER,
        face,
        widgets::bold(15.0),
        ink,
    );
}

/// A bar beside the board, filled from White's edge by White's share of the chances.
pub fn paint_evaluation(ui: &Ui, board: &Board, score: Score) {
    let palette = ui.palette();
    let bar = Rect::from_min_max(
        board.rect.left_top() - vec2(11.0, 0.0),
        board.rect.left_bottom() - vec2(3.0, 0.0),
    );
    let white = ui.animate_value_with_time(
        Id::new("evaluation"),
        score.share(),
        ui.settings().seconds(0.4),
    );
    let (top, bottom) = bar.split_top_bottom_at_fraction(if board.bottom == Side::White {
        1.0 - white
    } else {
        white
    });
    ui.painter()
        .rect_filled(top, 2, side_colour(&palette, board.bottom.other()));
    ui.painter()
        .rect_filled(bottom, 2, side_colour(&palette, board.bottom));
    ui.painter().line_segment(
        [pos2(bar.left(), bar.center().y), bar.right_center()],
        (2.0, palette.background),
    );
    report::rect(ui, "evaluation", bar);
    ui.interact(bar.expand(3.0), Id::new("evaluation tip"), Sense::hover())
        .on_hover_text(format!("For White: {score}"));
}
