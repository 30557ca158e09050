//! A still picture of a deployment, for a panel.

use std::sync::Arc;

use bevy_egui::egui::mutex::Mutex;
use bevy_egui::egui::{Id, Painter, Rect, vec2};

use super::figures::{FigureFrame, Figures, Role};
use super::ground::Ground;
use super::seating::{Seating, prominence};
use super::viewport::middle;
use super::{Canvas, Style, Viewport, ground, units};
use crate::battle::{Setup, Side};
use crate::client::figure::Pose;

/// Only those who stand are drawn, which takes little.
const BUDGET_BYTES: usize = 16 << 20;

/// The figures of the level that was last shown.
type CachedFigures = Arc<Mutex<Option<(Arc<Setup>, Figures)>>>;

pub fn paint(painter: &Painter, setup: &Arc<Setup>) {
    let (context, deployment) = (painter.ctx(), &setup.deployment);
    let kept = context.data_mut(|data| {
        CachedFigures::clone(data.get_temp_mut_or_default::<CachedFigures>(Id::NULL))
    });
    let mut kept = kept.lock();
    kept.take_if(|(shown, _)| !Arc::ptr_eq(shown, setup));
    let (_, figures) =
        kept.get_or_insert_with(|| (setup.clone(), Figures::new(setup.clone(), BUDGET_BYTES)));
    figures.update();

    let places: Vec<_> = deployment
        .units
        .iter()
        .map(|unit| middle(unit.square))
        .collect();
    let area = Rect::from_points(&places).expand2(vec2(2.0, 1.2));
    let viewport = Viewport::framing(painter.clip_rect(), deployment.field, area);
    let (ground, style) = (Ground::of_level(context, setup), Style::of(context));
    let mut canvas = ground.paint_still(&setup.level, viewport, &style);
    deploy(&mut canvas, setup, figures, &style);
    canvas.is_unfinished |= !figures.finish_frame();
    canvas.show(painter);
}

fn deploy<'a>(canvas: &mut Canvas<'a>, setup: &Setup, figures: &'a Figures, style: &Style) {
    let (viewport, deployment) = (canvas.viewport, &setup.deployment);
    let mut seating = Seating::new(deployment.field);
    for (number, unit) in (0..).zip(&deployment.units) {
        let (squad, size) = (
            &deployment.squads[unit.squad.0 as usize],
            setup.units[unit.kind].size,
        );
        let seat = seating.take(unit.square, size, 0);
        let at = middle(unit.square) + seat.offset;
        let prominence = prominence(unit.square, seat, deployment.units.len());
        if !squad.is_commander && units::visibility(viewport, at, prominence) < 0.5 {
            continue;
        }
        let cloth = style.cloth(squad.party.side);
        let likeness = FigureFrame {
            kind: unit.kind,
            role: if squad.is_commander {
                Role::Commander
            } else {
                Role::Soldier
            },
            dress: units::dress(cloth, number),
            pose: Pose::Stand,
            frame: 0,
        };
        let feet = viewport.above(at, ground::elevation(deployment.field, at));
        let man = units::man(viewport, at);
        if let Some(body) = units::figure(figures, likeness, feet, man, style.pixels_per_point) {
            let facing = if squad.party.side == Side::Attacker {
                1.0
            } else {
                -1.0
            };
            canvas.add(units::shadow(feet, man, size));
            let body = units::in_colours(body, cloth, man).stretched(facing, 1.0);
            canvas.add(body.sorted_at(viewport.to_window(at).y));
        }
    }
}
