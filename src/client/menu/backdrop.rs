//! The menu's picture: a comet over two armies at dusk. It is still, so that the menu can sleep.

use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Vec2, pos2, vec2};

use crate::client::look::{Icon, Look};
use crate::dice::Dice;

const STARS: usize = 140;
const SOLDIERS: [Icon; 5] = [
    Icon("pikeman"),
    Icon("swordman"),
    Icon("bowman"),
    Icon("mounted-knight"),
    Icon("pikeman"),
];

pub(super) fn paint(painter: &Painter, sky: Rect) {
    let palette = painter.ctx().palette();
    let dusk = palette.background.lerp_to_gamma(palette.sides[1], 0.3);
    let night = palette.background.lerp_to_gamma(palette.sides[0], 0.08);
    let (high, low) = sky.split_top_bottom_at_fraction(0.45);
    gradient(painter, high, palette.background, night);
    gradient(painter, low, night, dusk);

    let mut dice = Dice::new(11);
    let mut share = || dice.below(1000) as f32 / 1000.0;
    for _ in 0..STARS {
        let (place, brightness) = (vec2(share(), share() * 0.7), share());
        painter.circle_filled(
            sky.lerp_inside(place),
            0.5 + brightness * 0.8,
            palette.text.gamma_multiply(0.15 + brightness * 0.5),
        );
    }
    comet(painter, sky.center() + vec2(290.0, -250.0), palette.accent);

    let far = dusk.lerp_to_gamma(palette.background, 0.55);
    ridge(painter, sky, far, |x| {
        190.0 + 46.0 * (x / 170.0).sin() + 22.0 * (x / 61.0 + 1.0).sin()
    });
    let near = |x: f32| {
        26.0 + 150.0 * ((x - sky.center().x) / 640.0).abs().min(1.2).powi(4)
            + 5.0 * (x / 90.0).sin()
    };
    let shadow = palette.background.lerp_to_gamma(Color32::BLACK, 0.4);
    ridge(painter, sky, shadow, near);
    for (step, soldier) in (0..40u8).zip(SOLDIERS.iter().cycle()) {
        for side in [-1.0, 1.0] {
            let x = sky.center().x + side * (545.0 + f32::from(step) * 30.0);
            let size = 44.0 + 12.0 * share();
            let centre = pos2(x, sky.bottom() - near(x) - size * 0.34);
            soldier.paint(
                painter,
                Rect::from_center_size(centre, Vec2::splat(size)),
                shadow,
            );
        }
    }
}

fn gradient(painter: &Painter, rect: Rect, top: Color32, bottom: Color32) {
    strip(
        painter,
        [
            [(rect.left_top(), top), (rect.right_top(), top)],
            [(rect.left_bottom(), bottom), (rect.right_bottom(), bottom)],
        ],
    );
}

/// Land from the bottom of the window up to `height` at each x.
fn ridge(painter: &Painter, sky: Rect, colour: Color32, height: impl Fn(f32) -> f32) {
    let columns = (0..=sky.width() as usize / 4 + 1).map(|column| column as f32 * 4.0);
    strip(
        painter,
        columns.map(|x| {
            [
                (pos2(x, sky.bottom() - height(x)), colour),
                (pos2(x, sky.bottom()), colour),
            ]
        }),
    );
}

fn comet(painter: &Painter, head: Pos2, colour: Color32) {
    let tail = vec2(330.0, -130.0);
    let across = tail.normalized().rot90();
    for (width, strength) in [(20.0, 0.25), (7.0, 0.7)] {
        for side in [-width, width] {
            let bright = colour.gamma_multiply(strength);
            let clear = Color32::TRANSPARENT;
            strip(
                painter,
                [
                    [(head, bright), (head + across * side * 0.3, clear)],
                    [(head + tail, clear), (head + tail + across * side, clear)],
                ],
            );
        }
    }
    for (radius, strength) in [(15.0, 0.08), (9.0, 0.2), (5.0, 1.0)] {
        painter.circle_filled(head, radius, colour.gamma_multiply(strength));
    }
}

/// A band through pairs of coloured points.
fn strip(painter: &Painter, rungs: impl IntoIterator<Item = [(Pos2, Color32); 2]>) {
    let mut mesh = Mesh::default();
    for (point, colour) in rungs.into_iter().flatten() {
        mesh.colored_vertex(point, colour);
    }
    for first in 0..(mesh.vertices.len() as u32).saturating_sub(2) {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    painter.add(mesh);
}
