//! The field in the window, what floats over it, and picking a unit from it.

use bevy_egui::egui::{
    Align2, Button, CursorIcon, Painter, Rect, Response, RichText, Sense, Shape, Ui, UiBuilder,
    vec2,
};

use super::Viewer;
use super::camera::Mode;
use super::clock::Speed;
use super::plates::{self, write};
use crate::battle::{Presence, Side, Stat, UnitId};
use crate::client::battle::director::wide_shot;
use crate::client::battle::field::{Caption, Style, Viewport};
use crate::client::prelude::*;

/// `--report` names the rectangles of so many units.
const MAX_REPORTED: usize = 300;

pub(super) fn show(ui: &mut Ui, viewer: &mut Viewer, style: &Style) {
    let view = ui.available_rect_before_wrap();
    let response = ui.interact(view, ui.id().with("field"), Sense::CLICK | Sense::DRAG);
    let goal = goal(viewer, view, style.still);
    let viewport = viewer.camera.aim(ui, &response, goal);

    let painter = ui.painter_at(view);
    let canvas = (viewer.field).paint(&viewer.playback, &viewer.scene, viewport, style);
    canvas.show(&painter);
    (canvas.captions.iter()).for_each(|caption| write(&painter, caption));
    viewer.sprites = canvas.stamp_count();
    drop(canvas);
    if viewer.revealed < 1.0 {
        let veil = ui
            .palette()
            .background
            .gamma_multiply(1.0 - viewer.revealed);
        painter.rect_filled(view, 0, veil);
        ui.request_repaint();
    }

    pick(ui, viewer, response, viewport);
    for (side, count) in Side::ARMIES.into_iter().zip(viewer.scene.standing()) {
        plates::paint(&painter, viewer, side, count);
    }
    caption(&painter, viewer);
    switches(ui, viewer, view);
    report::rect(ui, "field", view);
    if report::is_wanted(ui) {
        for unit in (0..)
            .map(UnitId)
            .take(viewer.scene.units.len().min(MAX_REPORTED))
        {
            let outline = viewer.field.outline(&viewer.scene, viewport, unit);
            report::rect(ui, format_args!("unit:{}", unit.0), outline);
        }
    }
}

/// Where the camera is unless the player has it.
fn goal(viewer: &Viewer, view: Rect, still: bool) -> Viewport {
    let (field, tick) = (viewer.playback.field(), viewer.scene.tick);
    let area = match (viewer.camera.mode(), viewer.clock.speed) {
        (Mode::WholeField | Mode::Player, _) => return Viewport::whole(view, field),
        (Mode::Director, Speed::Slow | Speed::Normal) => {
            let review = viewer.director.review(tick, still);
            review.unwrap_or_else(|| viewer.director.area(tick, still))
        }
        (Mode::Director, _) if still => return Viewport::whole(view, field),
        (Mode::Director, _) => wide_shot(&viewer.playback, tick),
    };
    Viewport::shot(view, field, area)
}

fn caption(painter: &Painter, viewer: &Viewer) {
    let (view, tick) = (painter.clip_rect(), viewer.scene.tick);
    if viewer.pace() > 1 && viewer.clock.is_playing() {
        let caption = Caption {
            at: view.right_bottom() - vec2(56.0, 24.0),
            text: format!("» {}× for now", viewer.pace()),
            colour: painter.ctx().palette().text,
            boxed: true,
        };
        write(painter, &caption);
    } else if let Some(caption) = viewer
        .director
        .caption(tick)
        .filter(|_| viewer.is_directed())
    {
        caption.paint(painter, view, tick);
    }
}

/// Their keys always work, and their buttons come out with the details.
fn switches(ui: &mut Ui, viewer: &mut Viewer, view: Rect) {
    let overlays = &mut viewer.overlays;
    let switches = [
        ("Grid", Hotkey::ShowGrid, &mut overlays.grid),
        (
            "Team colours",
            Hotkey::TeamColours,
            &mut overlays.team_colours,
        ),
    ];
    let corner = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(170.0, 24.0), view.shrink(12.0));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(corner));
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().interact_size.y = corner.height();
    ui.horizontal(|ui| {
        for (name, key, is_on) in switches {
            let button = Button::new(RichText::new(name).small()).selected(*is_on);
            let is_clicked =
                viewer.shows_details && ui.add(button).on_hover_text(ui.keys_of(key)).clicked();
            if is_clicked || ui.pressed(key) {
                *is_on ^= true;
                ui.request_repaint();
            }
        }
    });
}

/// Either button selects the unit under the pointer, and stops the camera so that it stays there.
fn pick(ui: &mut Ui, viewer: &mut Viewer, response: Response, viewport: Viewport) {
    // A finger has left by the time that its tap counts, so it hovers over nothing.
    let pointer =
        (response.hover_pos().or(response.interact_pointer_pos())).filter(|_| !response.dragged());
    let hovered =
        pointer.and_then(|pointer| viewer.field.unit_at(&viewer.scene, viewport, pointer));
    if response.clicked() || response.secondary_clicked() {
        viewer.camera.hand_to(Mode::Player);
        viewer.select(hovered);
        ui.request_repaint();
    }
    if ui.pressed(Hotkey::NextUnit) {
        let (units, after) = (
            &viewer.scene.units,
            viewer.selected.map_or(0, |unit| unit.0 as usize + 1),
        );
        let next = (after..units.len())
            .chain(0..after)
            .find(|&unit| units[unit].presence.on_field());
        next.inspect(|&unit| viewer.camera.look_at(units[unit].square));
        viewer.select(next.map(|unit| UnitId(unit as u32)));
    }
    let (palette, painter) = (ui.palette(), ui.painter_at(viewport.view));
    let outline = |unit| viewer.field.outline(&viewer.scene, viewport, unit);
    for (unit, stroke) in [
        (hovered, (1.2, palette.text)),
        (viewer.selected, (2.5, palette.accent)),
    ] {
        let is_there =
            |unit: &UnitId| viewer.scene.units[unit.0 as usize].presence != Presence::Fled;
        if let Some(body) = unit.filter(is_there).map(outline) {
            let radius = vec2(1.0, 0.45) * (0.7 * body.width()).max(9.0);
            painter.add(Shape::ellipse_stroke(body.center_bottom(), radius, stroke));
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
        let caption = Caption {
            at: outline(id).center_top() - vec2(0.0, 18.0),
            text: format!("{} · {state}", viewer.playback.unit_name(id)),
            colour: palette.text,
            boxed: true,
        };
        write(&painter, &caption);
        response.on_hover_cursor(CursorIcon::PointingHand);
    }
}
