//! Opponents and the player's King as figures: whole for the map, and framed for the panels.

use bevy_egui::egui::{Color32, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};

use super::landscape::gradient;
use crate::battle::look::{FigureLibrary, Look as FigureLook};
use crate::chess::conquest::Portrait;
use crate::client::figure::{Figure, FigurePlacement};
use crate::client::prelude::*;
use crate::files::Rgb;

/// The size of a man, as battle units count it.
const MAN_SIZE: i32 = 2;
/// The share of a person's height that a frame shows.
const BUST: f32 = 0.72;

pub fn to_colour(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn look_of(portrait: &Portrait) -> FigureLook {
    FigureLook {
        like: portrait.like.clone(),
        parts: portrait.parts.clone(),
        colours: portrait.colours.clone(),
        ..FigureLook::default()
    }
}

pub fn figure_of(portrait: &Portrait) -> Figure {
    Figure::from_look(&look_of(portrait), MAN_SIZE)
}

pub fn cloth_of(portrait: &Portrait, palette: &Palette) -> Color32 {
    portrait.cloth.map_or(palette.sides[1], to_colour)
}

/// The player, on the road.
pub fn king() -> Figure {
    let look = FigureLook {
        like: Some("king".to_owned()),
        parts: ["mail", "sword", "kite shield", "chevron"]
            .map(str::to_owned)
            .into(),
        ..FigureLook::default()
    };
    Figure::from_look(&look, MAN_SIZE)
}

/// Head and shoulders in a square frame, facing left. A beast is shown whole.
pub fn show_portrait(ui: &mut Ui, side: f32, portrait: &Portrait) -> Response {
    let (frame, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    let (palette, figure) = (ui.palette(), figure_of(portrait));
    let cloth = cloth_of(portrait, &palette);
    let inside = frame.shrink(2.0);
    let painter = ui.painter().with_clip_rect(inside);
    let ground = [0.5, 0.12].map(|share| palette.background.lerp_to_gamma(cloth, share));
    gradient(&painter, inside, &ground);
    let halo = ground[0].lerp_to_gamma(palette.text, 0.16);
    painter.circle_filled(inside.center() - vec2(0.0, side * 0.05), side * 0.37, halo);

    let mut whole = FigureLook::default();
    whole.cover(&look_of(portrait), FigureLibrary::built_in());
    if whole
        .plan
        .is_none_or(|plan| plan == FigureLibrary::USUAL_PLAN)
    {
        let height = side * 0.92 / BUST;
        let feet = inside.center_top() + vec2(side * 0.04, side * 0.06 + height);
        let placing = FigurePlacement {
            faces_left: true,
            ..FigurePlacement::standing(feet, height / figure.height(), cloth)
        };
        figure.paint(&painter, placing);
    } else {
        let room = Rect::from_center_size(inside.center(), inside.size() * 1.05);
        figure.paint_in(&painter, room, cloth);
    }
    let border = (2.5, cloth.lerp_to_gamma(palette.text, 0.15));
    ui.painter()
        .rect_stroke(frame, 6, border, StrokeKind::Inside);
    response
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::battle::look::check_names;
    use crate::chess::conquest::Opponents;
    use crate::client::figure::{Dress, Pose};

    #[test]
    fn every_built_in_portrait_names_real_art_and_draws_a_picture_of_its_own() {
        let mut pictures = BTreeSet::new();
        for opponent in Opponents::built_in() {
            let portrait = &opponent.portrait;
            assert_eq!(
                check_names(portrait.like.as_deref(), &portrait.parts),
                Ok(())
            );
            let picture = figure_of(portrait).draw(Pose::Stand, 0, Dress::default(), 40.0);
            assert!(pictures.insert(picture.pixmap.take()), "{}", opponent.name);
        }
    }
}
