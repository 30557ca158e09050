//! Where each square of the field lies on the screen.
//!
//! Only the two zones matter while deploying, so the empty ground around them is cut off and the
//! ground between them is drawn narrow.

use bevy_egui::egui::{Pos2, Rect, lerp, pos2};

use crate::battle::{Field, Side, Square};

/// The width of an empty column between the armies, as a share of an ordinary one.
const NARROW: f32 = 0.2;

pub struct Projection {
    field: Field,
    /// The left edge of each column, and the right edge of the last. Likewise for rows.
    columns: Vec<f32>,
    rows: Vec<f32>,
}

impl Projection {
    /// Fits the zones into `rect`, and with them any `occupied` squares that lie outside them.
    pub fn new(rect: Rect, field: Field, occupied: impl Iterator<Item = Square>) -> Self {
        let (columns, rows) = field.zone(Side::Attacker);
        let (mut back, mut front, mut flank) = (*columns.start(), *columns.end(), *rows.start());
        for (x, y) in occupied.map(Square::xy) {
            let from_edge = x.min(field.length - 1 - x);
            (back, front) = (back.min(from_edge), front.max(from_edge));
            flank = flank.min(y.min(field.width - 1 - y));
        }
        let width = |x: i32| match x.min(field.length - 1 - x) {
            from_edge if from_edge < back - 1 => 0.0,
            from_edge if from_edge > front + 1 => NARROW,
            _ => 1.0,
        };
        let height = |y: i32| {
            if y.min(field.width - 1 - y) < flank - 1 {
                0.0
            } else {
                1.0
            }
        };
        Self {
            field,
            columns: edges((0..field.length).map(width), rect.left(), rect.width()),
            rows: edges((0..field.width).map(height), rect.top(), rect.height()),
        }
    }

    pub fn area(&self, square: Square) -> Rect {
        let (x, y) = self.field.clamp(square).xy();
        let corner = |x: i32, y: i32| pos2(self.columns[x as usize], self.rows[y as usize]);
        Rect::from_min_max(corner(x, y), corner(x + 1, y + 1))
    }

    /// Where a position on the field is, in squares. One beyond the field is on its edge.
    pub fn point(&self, position: Pos2) -> Pos2 {
        let along = |edges: &[f32], at: f32| {
            let index = (at as usize).min(edges.len() - 2);
            lerp(
                edges[index]..=edges[index + 1],
                (at - index as f32).clamp(0.0, 1.0),
            )
        };
        pos2(
            along(&self.columns, position.x),
            along(&self.rows, position.y),
        )
    }

    /// The nearest square on the field.
    pub fn square_at(&self, point: Pos2) -> Square {
        let index = |edges: &[f32], at: f32| edges.partition_point(|&edge| edge <= at) as i32 - 1;
        self.field.clamp(Square::new(
            index(&self.columns, point.x),
            index(&self.rows, point.y),
        ))
    }

    /// The side of an ordinary square, in points.
    pub fn cell(&self) -> f32 {
        let size = self
            .area(Square::new(self.field.front(), self.field.width / 2))
            .size();
        (size.x + size.y) / 2.0
    }

    pub fn zone(&self, side: Side) -> Rect {
        let (columns, rows) = self.field.zone(side);
        let first = self.area(Square::new(*columns.start(), *rows.start()));
        first.union(self.area(Square::new(*columns.end(), *rows.end())))
    }

    /// The lines between the squares of a zone.
    pub fn grid(&self, side: Side) -> impl Iterator<Item = [Pos2; 2]> {
        let (zone, (columns, rows)) = (self.zone(side), self.field.zone(side));
        let down = columns
            .skip(1)
            .map(move |x| [zone.top(), zone.bottom()].map(|y| pos2(self.columns[x as usize], y)));
        let across = rows
            .skip(1)
            .map(move |y| [zone.left(), zone.right()].map(|x| pos2(x, self.rows[y as usize])));
        down.chain(across)
    }
}

/// Shares `length` out in proportion to `sizes`.
fn edges(sizes: impl Iterator<Item = f32> + Clone, start: f32, length: f32) -> Vec<f32> {
    let scale = length / sizes.clone().sum::<f32>();
    let later = sizes.scan(start, |edge, size| {
        *edge += size * scale;
        Some(*edge)
    });
    std::iter::once(start).chain(later).collect()
}
