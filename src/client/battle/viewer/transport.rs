//! The bar under the field: pause, speeds, steps, the timeline with its key moments, and the camera.

use bevy_egui::egui::{Align, Align2, Button, Layout, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::Viewer;
use super::camera::Mode;
use super::clock::{RUN_UP, Speed, horizon, round_of};
use crate::battle::{Moment, ROUND, Tick};
use crate::client::battle::side_colour;
use crate::client::prelude::*;

const SPEEDS: [(Speed, &str, Hotkey); 4] = [
    (Speed::Slow, "½×", Hotkey::SpeedSlow),
    (Speed::Normal, "1×", Hotkey::SpeedNormal),
    (Speed::Fast, "4×", Hotkey::SpeedFast),
    (Speed::Fastest, "16×", Hotkey::SpeedFastest),
];
const STEP: Tick = ROUND / 20;
const BUTTON_HEIGHT: f32 = 30.0;
/// How near the pointer must be to a key moment's mark, in points.
const MARK_REACH: f32 = 5.0;

pub(super) fn show(ui: &mut Ui, viewer: &mut Viewer) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.spacing_mut().button_padding = vec2(6.0, 0.0);
        let clock = &mut viewer.clock;
        let verb = if clock.is_playing() { "Pause" } else { "Play" };
        if press(ui, widgets::primary(ui, verb), 66.0, Hotkey::Pause) {
            clock.toggle(&viewer.playback);
        }
        ui.add_space(4.0);
        for (speed, name, key) in SPEEDS {
            if press(
                ui,
                Button::new(name).selected(clock.speed == speed),
                40.0,
                key,
            ) {
                clock.play_at(speed);
                viewer.camera.glide();
            }
        }
        ui.add_space(4.0);
        steps(ui, viewer);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            views(ui, viewer);
            ui.add_space(14.0);
            if press(ui, Button::new("Report"), 64.0, Hotkey::SkipToResult) {
                viewer.clock.skip_to_end();
                viewer.report_hidden = false;
            }
            round_count(ui, viewer);
            timeline(ui, viewer);
        });
    });
}

/// From right to left.
fn views(ui: &mut Ui, viewer: &mut Viewer) {
    let details = Button::new("Details").selected(viewer.shows_details);
    viewer.shows_details ^= click(ui, details, 84.0, Hotkey::Details);
    let modes = [
        (Mode::WholeField, "Whole field", Hotkey::FitField),
        (Mode::Director, "Director", Hotkey::FollowFighting),
    ];
    for (mode, name, key) in modes {
        let is_on = viewer.camera.mode() == mode;
        if press(ui, Button::new(name).selected(is_on), 96.0, key) {
            viewer.camera.hand_to(if is_on && mode == Mode::Director {
                Mode::Player
            } else {
                mode
            });
        }
    }
}

/// Whether the button was clicked. Its tooltip names `key`.
fn click(ui: &mut Ui, button: Button, width: f32, key: Hotkey) -> bool {
    let button = ui.add_sized([width, BUTTON_HEIGHT], button).named_for(key);
    button
        .on_hover_ui(|ui| _ = ui.label(key.tooltip(ui)))
        .clicked()
}

/// Whether the button was clicked or its key pressed.
fn press(ui: &mut Ui, button: Button, width: f32, key: Hotkey) -> bool {
    let pressed = click(ui, button, width, key) || ui.pressed(key);
    if pressed {
        ui.request_repaint();
    }
    pressed
}

fn steps(ui: &mut Ui, viewer: &mut Viewer) {
    let now = viewer.clock.tick();
    let jumps = [
        (
            "«",
            Hotkey::RoundBack,
            now.saturating_sub(1) / ROUND * ROUND,
        ),
        ("‹", Hotkey::MomentBack, now.saturating_sub(STEP)),
        ("›", Hotkey::MomentOn, now + STEP),
        ("»", Hotkey::RoundOn, round_of(now) * ROUND),
    ];
    for (face, key, tick) in jumps {
        let face = egui::RichText::new(face).size(19.0);
        if press(ui, Button::new(face), 28.0, key) {
            viewer.clock.stop_at(tick.min(horizon(&viewer.playback)));
        }
    }
    if ui.pressed(Hotkey::Rewind) {
        viewer.clock.seek(0);
    }
}

fn round_count(ui: &mut Ui, viewer: &Viewer) {
    let round = viewer.clock.round();
    let text = match viewer.playback.outcome() {
        Some(outcome) => format!("Round {} of {}", round.min(outcome.rounds), outcome.rounds),
        None if viewer.playback.is_being_fought() => format!("Round {round} of …"),
        None => "Stopped by a fault".to_owned(),
    };
    let (rect, _) = ui.allocate_exact_size(vec2(116.0, BUTTON_HEIGHT), Sense::hover());
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        widgets::sans(14.0),
        ui.palette().dim,
    );
}

fn timeline(ui: &mut Ui, viewer: &mut Viewer) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::click_and_drag());
    let rail = Rect::from_center_size(rect.center(), vec2(rect.width() - 24.0, 6.0));
    let end = horizon(&viewer.playback).max(1);
    let x = |tick: Tick| rail.left() + rail.width() * (tick as f32 / end as f32).min(1.0);
    let (palette, painter) = (ui.palette(), ui.painter());
    let moments = viewer.playback.moments();
    let mut last_mark = f32::MIN;
    for moment in moments {
        if x(moment.tick) - last_mark >= 2.0 {
            last_mark = x(moment.tick);
            let colour = moment
                .side
                .map_or(palette.dim, |side| side_colour(&palette, side));
            let ends = [
                pos2(last_mark, rail.top() - 16.0),
                pos2(last_mark, rail.top() - 7.0),
            ];
            painter.add(Shape::line_segment(ends, Stroke::new(2.5, colour)));
        }
    }
    let knob = pos2(x(viewer.clock.tick()), rail.center().y);
    painter.rect_filled(rail, 3, palette.raised);
    painter.rect_filled(rail.with_max_x(knob.x), 3, palette.accent);
    painter.circle_filled(knob, 8.0, palette.accent);
    widgets::focus_ring(ui, &response);
    report::rect(ui, "timeline", rail);

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        return;
    };
    let tick = (((pointer.x - rail.left()) / rail.width()).clamp(0.0, 1.0) * end as f32) as Tick;
    let is_near = |moment: &&Moment| (x(moment.tick) - pointer.x).abs() <= MARK_REACH;
    let is_on_marks = response.clicked() && pointer.y < rail.top() - 5.0;
    if let Some(moment) = moments.iter().find(is_near).filter(|_| is_on_marks) {
        viewer.clock.seek(moment.tick.saturating_sub(RUN_UP));
    } else if response.dragged() || response.clicked() {
        viewer.clock.seek(tick);
    }
    response
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_ui_at_pointer(|ui| {
            ui.caption(format!("Round {}", round_of(tick)));
            for moment in moments.iter().filter(is_near).take(5) {
                ui.label(&moment.text);
            }
        });
}
