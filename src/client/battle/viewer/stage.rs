//! The field in the window: panning, zooming and picking.

use bevy_egui::egui::{Button, CursorIcon, Rect, Response, Sense, Ui, UiBuilder, Vec2, vec2};

use super::Viewer;
use super::banners::{banner, standing, write};
use crate::battle::{Presence, Side, Square, Stat, UnitId};
use crate::client::battle::field::{Caption, Overlays, Style, TICKS_PER_SECOND, Viewport};
use crate::client::prelude::*;

const PANS: [(Hotkey, Vec2); 4] = [
    (Hotkey::PanLeft, Vec2::RIGHT),
    (Hotkey::PanRight, Vec2::LEFT),
    (Hotkey::PanUp, Vec2::DOWN),
    (Hotkey::PanDown, Vec2::UP),
];
/// In points a second.
const PAN_SPEED: f32 = 800.0;
/// How much of the way to its goal a following lens goes in a second.
const FOLLOW_PACE: f32 = 1.6;
/// Squares left clear around the fighting. The banners cover some of those above it.
const FOLLOW_MARGIN: Vec2 = vec2(4.0, 3.0);
/// `--report` names the rectangles of so many units.
const MOST_REPORTED: usize = 300;

#[derive(Default)]
pub(super) struct Stage {
    /// None until the first frame has measured the window.
    lens: Option<Viewport>,
    /// Whether the player has taken the lens over. Until then it follows the fighting.
    steered: bool,
    overlays: Overlays,
    /// The tick of the last frame.
    shown: u32,
}

impl Stage {
    pub fn look_at(&mut self, square: Square) {
        if let Some(lens) = self.lens.as_mut().filter(|lens| !lens.shows(square)) {
            lens.look_at(square);
            self.steered = true;
        }
    }
}

pub(super) fn show(ui: &mut Ui, viewer: &mut Viewer, seconds: f32) {
    let view = ui.available_rect_before_wrap();
    let response = ui.interact(view, ui.id().with("field"), Sense::CLICK | Sense::DRAG);
    let mut lens = follow(ui, viewer, view, seconds.min(0.1));
    viewer.stage.steered |= steer(ui, &response, &mut lens, seconds.min(0.1));
    viewer.stage.lens = Some(lens);

    let style = Style {
        overlays: viewer.stage.overlays,
        ..Style::of(ui)
    };
    let canvas = (viewer.field).paint(&viewer.playback, &viewer.scene, lens, &style);
    let painter = ui.painter_at(view);
    canvas.show(&painter);
    viewer.sprites = canvas.stamp_count();
    canvas
        .captions
        .iter()
        .for_each(|caption| write(&painter, caption));
    pick(ui, viewer, response, lens);
    for (side, count) in Side::ARMIES.into_iter().zip(standing(&viewer.scene)) {
        banner(&painter, viewer, side, count);
    }
    let corner = UiBuilder::new().max_rect(view.shrink(12.0).with_min_y(view.bottom() - 36.0));
    ui.scope_builder(corner, |ui| ui.horizontal(|ui| switches(ui, viewer, view)));
    report::rect(ui, "field", view);
    if report::is_wanted(ui) {
        for unit in (0..)
            .map(UnitId)
            .take(viewer.scene.units.len().min(MOST_REPORTED))
        {
            report::rect(
                ui,
                format_args!("unit {}", unit.0),
                outline(viewer, lens, unit),
            );
        }
    }
}

/// The lens, moved towards the fighting unless the player holds it.
fn follow(ui: &Ui, viewer: &mut Viewer, view: Rect, seconds: f32) -> Viewport {
    let stage = &mut viewer.stage;
    let goal = || {
        let action = viewer.field.crowd().action(&viewer.scene)?;
        Some(Viewport::framing(
            view,
            viewer.playback.field(),
            action.expand2(FOLLOW_MARGIN),
        ))
    };
    let Some(mut lens) = stage.lens else {
        return goal().unwrap_or_else(|| Viewport::whole(view, viewer.playback.field()));
    };
    lens.view = view;
    let ticks = viewer
        .scene
        .tick
        .abs_diff(std::mem::replace(&mut stage.shown, viewer.scene.tick));
    if !stage.steered && !ui.settings().reduced_motion && ticks > 0 {
        // It keeps pace with the battle's own time, so a paused picture holds still and a seek cuts.
        let elapsed = seconds.max(ticks as f32 / TICKS_PER_SECOND as f32);
        goal().inspect(|goal| lens.approach(goal, (FOLLOW_PACE * elapsed).min(1.0)));
    }
    lens
}

/// Applies the wheel, a drag and the keys. Returns whether any of them moved the lens.
fn steer(ui: &mut Ui, response: &Response, lens: &mut Viewport, seconds: f32) -> bool {
    let before = *lens;
    let mut pan = response.drag_delta();
    for (key, direction) in PANS {
        if key.is_held(ui) || ui.pressed(key) {
            pan += direction * PAN_SPEED * seconds;
            ui.request_repaint();
        }
    }
    if pan != Vec2::ZERO {
        lens.pan(pan);
    }
    let wheel = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 450.0).exp());
    if let Some(pointer) = response.hover_pos().filter(|_| wheel != 1.0) {
        lens.zoom_at(pointer, wheel);
    }
    for (key, factor) in [(Hotkey::ZoomIn, 1.3), (Hotkey::ZoomOut, 1.0 / 1.3)] {
        if ui.pressed(key) {
            lens.zoom_at(lens.view.center(), factor);
        }
    }
    *lens != before
}

fn switches(ui: &mut Ui, viewer: &mut Viewer, view: Rect) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().interact_size.y = 24.0;
    let mut switch = |name: &str, key: Hotkey, on: bool| {
        let button = ui.add(Button::new(egui::RichText::new(name).small()).selected(on));
        let pressed = button
            .on_hover_ui(|ui| _ = ui.label(key.tooltip(ui)))
            .clicked()
            || ui.pressed(key);
        if pressed {
            ui.request_repaint();
        }
        pressed
    };
    let stage = &mut viewer.stage;
    if switch("Follow", Hotkey::FollowFighting, !stage.steered) {
        stage.steered = !stage.steered;
        let action = viewer
            .field
            .crowd()
            .action(&viewer.scene)
            .filter(|_| !stage.steered);
        stage.lens = action
            .map(|action| {
                Viewport::framing(view, viewer.playback.field(), action.expand2(FOLLOW_MARGIN))
            })
            .or(stage.lens);
    }
    if switch("Whole field", Hotkey::FitField, false) {
        (stage.lens, stage.steered) = (Some(Viewport::whole(view, viewer.playback.field())), true);
    }
    stage.overlays.grid ^= switch("Grid", Hotkey::ShowGrid, stage.overlays.grid);
    stage.overlays.team_colours ^= switch(
        "Team colours",
        Hotkey::TeamColours,
        stage.overlays.team_colours,
    );
}

/// Either button selects the unit under the pointer.
fn pick(ui: &mut Ui, viewer: &mut Viewer, response: Response, lens: Viewport) {
    let pointer = response.hover_pos().filter(|_| !response.dragged());
    let hovered = pointer.and_then(|pointer| viewer.field.unit_at(&viewer.scene, lens, pointer));
    if response.clicked() || response.secondary_clicked() {
        viewer.select(hovered);
        ui.request_repaint();
    }
    if ui.pressed(Hotkey::NextUnit) {
        let after = viewer.selected.map_or(0, |unit| unit.0 + 1);
        let count = viewer.scene.units.len() as u32;
        let mut others = (after..count).chain(0..after);
        let next = others.find(|&unit| viewer.scene.units[unit as usize].presence.on_field());
        next.inspect(|&unit| {
            viewer
                .stage
                .look_at(viewer.scene.units[unit as usize].square)
        });
        viewer.select(next.map(UnitId));
    }
    let (palette, painter) = (ui.palette(), ui.painter_at(lens.view));
    for (unit, stroke) in [
        (hovered, (1.0, palette.text)),
        (viewer.selected, (2.5, palette.accent)),
    ] {
        if let Some(unit) =
            unit.filter(|unit| viewer.scene.units[unit.0 as usize].presence != Presence::Fled)
        {
            let area = outline(viewer, lens, unit);
            painter.circle_stroke(area.center(), (0.62 * area.width()).max(8.0), stroke);
        }
    }
    if let Some(id) = hovered {
        let unit = &viewer.scene.units[id.0 as usize];
        let state = match unit.presence {
            Presence::Dead => "dead".to_owned(),
            _ => format!(
                "{} / {}",
                unit.hp,
                viewer.playback.profile(unit.profile).stat(Stat::Hp)
            ),
        };
        let text = format!("{} · {state}", viewer.playback.unit_name(id));
        let at = outline(viewer, lens, id).center_top() - vec2(0.0, 18.0);
        write(
            &painter,
            &Caption {
                at,
                text,
                colour: palette.text,
                boxed: true,
            },
        );
        response.on_hover_cursor(CursorIcon::PointingHand);
    }
}

fn outline(viewer: &Viewer, lens: Viewport, id: UnitId) -> Rect {
    viewer.field.outline(&viewer.scene, lens, id)
}
