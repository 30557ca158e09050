//! The graph of a reviewed game's course.

use bevy_egui::egui::{Mesh, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::chess::{Review, Score, Side};
use crate::client::chess::board::side_colour;
use crate::client::prelude::*;

const GRAPH_HEIGHT: f32 = 92.0;

/// White's chances through the game, above the middle line when it leads. Returns the turn picked.
pub fn show(ui: &mut Ui, review: &Review, viewed: Option<usize>) -> Option<usize> {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), GRAPH_HEIGHT),
        Sense::CLICK | Sense::DRAG,
    );
    let (painter, palette, plot) = (ui.painter(), ui.palette(), rect.shrink(6.0));
    report::rect(ui, "graph", rect);
    let last = review.scores.len().saturating_sub(1).max(1) as f32;
    let place = |(turn, score): (usize, &Score)| {
        plot.lerp_inside([turn as f32 / last, 1.0 - score.share()])
    };
    let points: Vec<_> = review.scores.iter().enumerate().map(place).collect();
    painter.rect_filled(rect, 6, palette.raised);
    let (above, below) = rect.split_top_bottom_at_fraction(0.5);
    for (side, half, edge) in [
        (Side::White, above, rect.bottom()),
        (Side::Black, below, rect.top()),
    ] {
        // Filled to the far edge and cut at the middle, so that a crossing needs no point of its own.
        let mut area = Mesh::default();
        for (point, index) in points.iter().zip((0..).step_by(2)) {
            for corner in [*point, pos2(point.x, edge)] {
                area.colored_vertex(
                    corner,
                    palette
                        .raised
                        .lerp_to_gamma(side_colour(&palette, side), 0.7),
                );
            }
            if index > 0 {
                area.add_triangle(index - 2, index - 1, index);
                area.add_triangle(index - 1, index, index + 1);
            }
        }
        painter.with_clip_rect(half).add(area);
    }
    painter.hline(plot.x_range(), plot.center().y, (1.0, palette.dim));
    painter.line(points.clone(), Stroke::new(1.5, palette.text));
    if let Some(point) = viewed.and_then(|turn| points.get(turn)) {
        painter.rect_filled(
            Rect::from_x_y_ranges(point.x - 1.0..=point.x + 1.0, rect.y_range()),
            0,
            palette.accent,
        );
    }
    for point in review
        .turning_points
        .iter()
        .filter_map(|point| points.get(point.turn))
    {
        painter.circle(*point, 4.0, palette.bad, (1.0, palette.background));
    }
    let pointer = response
        .on_hover_text("White leads above the line, and Black below it.")
        .interact_pointer_pos()?;
    Some((((pointer.x - plot.left()) / plot.width()).clamp(0.0, 1.0) * last).round() as usize)
}
