//! Every place can be painted, and shows no obstacle that the rules do not have.

use std::collections::BTreeSet;

use bevy_egui::egui::{Color32, Rect, pos2, vec2};
use strum::VariantArray;

use super::air::Ambience;
use super::courses::Courses;
use super::elevation;
use super::landscape::Landscape;
use super::layout::lay_out;
use super::marks::Traces;
use super::place::Place;
use super::props::{Placed, Props};
use super::recipe::Recipes;
use crate::battle::{
    Field, GroundCover, Landmark, Level, Light, Mark, MarkKind, Scales, Scenery, Season, Square,
    Terrain, Venue, Weather,
};
use crate::client::battle::field::Viewport;
use crate::client::battle::field::canvas::{Canvas, Layer};
use crate::client::battle::field::frame::Vertex;
use crate::client::battle::field::viewport::{extent, middle};

const VIEW: Rect = Rect::from_min_max(pos2(0.0, 44.0), pos2(1280.0, 728.0));

/// A level for each terrain, and for each venue that has a look of its own.
fn levels() -> impl Iterator<Item = Level> {
    let terrains = Terrain::VARIANTS
        .iter()
        .map(|&terrain| (terrain, Venue::Province));
    let venues =
        [Venue::Arena, Venue::OtherPlane, Venue::Void].map(|venue| (Terrain::Waste, venue));
    terrains.chain(venues).map(|(terrain, venue)| Level {
        terrain,
        venue,
        ..Level::default()
    })
}

fn vertices(
    landscape: &Landscape,
    viewport: Viewport,
    ambience: &Ambience,
    traces: &Traces,
) -> Vec<Vertex> {
    let mut canvas = Canvas::new(viewport, ambience.daylight());
    landscape.paint(&mut canvas, ambience, traces, Color32::RED);
    canvas.frame(1.0).vertices
}

/// The part of the view that each thing that stands covers.
fn outlines(props: &Props, viewport: Viewport) -> Vec<Rect> {
    let outline = |placed: &Placed| {
        let stamp =
            props.sprites[placed.prop].stamp(Layer::Scenery, viewport, placed.at, placed.size);
        let foot = stamp.sprite.anchor() / stamp.sprite.size() * stamp.size;
        Rect::from_min_size(stamp.at - foot, vec2(stamp.size.x, foot.y))
    };
    let outlines = props.standing.iter().map(outline);
    outlines
        .filter(|outline| viewport.view.intersects(*outline))
        .collect()
}

#[test]
fn every_place_has_a_recipe_of_its_own_and_every_drawing_that_is_named_is_sound() {
    let recipes = Recipes::built_in();
    let places = levels().map(|level| Place::of(&level, Field::STANDARD, Weather::Clear));
    let floors: BTreeSet<_> = places.map(|place| place.recipe().floor).collect();
    assert_eq!(floors.len(), 9 + 3);

    let mut named = Vec::new();
    for recipe in recipes.places.values() {
        named.extend(
            recipe
                .tufts
                .1
                .iter()
                .chain(&recipe.props.1)
                .chain(&recipe.luminary),
        );
    }
    for season in Season::VARIANTS {
        named.extend(
            recipes.seasons[season]
                .swaps
                .iter()
                .flat_map(<[_; 2]>::from),
        );
    }
    for landmark in Landmark::VARIANTS {
        named.extend(recipes.landmarks[landmark].iter().map(|(name, _)| name));
    }
    for cover in [GroundCover::Mud, GroundCover::Flowers, GroundCover::Bones] {
        named.extend(&recipes.covers[&cover]);
    }
    for name in named {
        assert!(recipes.drawings.contains_key(name), "{name}");
    }
    for (name, shapes) in &recipes.drawings {
        assert!(shapes.iter().all(|shape| shape.is_sound()), "{name}");
    }
}

#[test]
fn nothing_stands_on_the_field_or_hides_any_of_it() {
    let landmarks = (0..).zip(Landmark::VARIANTS);
    let forest = Level {
        terrain: Terrain::Forest,
        scenery: landmarks
            .map(|(number, &kind)| Scenery::Landmark {
                kind,
                x: 9 * number,
            })
            .collect(),
        ..Level::default()
    };
    for field in [
        Field::SMALL,
        Field::STANDARD.walled(),
        Field::for_bulk(100_000),
    ] {
        let place = Place::of(&forest, field, Weather::Clear);
        let props = lay_out(&place, &Courses::new(&place));
        let whole = Viewport::whole(VIEW, field);
        let corner = Viewport::new(VIEW, field, extent(field).max, 25.0);
        for viewport in [whole, corner] {
            let outlines = outlines(&props, viewport);
            assert!(outlines.len() > 20);
            for outline in outlines {
                for point in [
                    outline.center_top(),
                    outline.center(),
                    outline.center_bottom(),
                ] {
                    let hidden = viewport.to_world(point);
                    assert!(!extent(field).contains(hidden), "{hidden} of {field:?}");
                }
            }
        }
    }
}

#[test]
fn a_unit_is_raised_on_the_squares_of_the_wall_and_nowhere_else() {
    for field in [
        Field::STANDARD,
        Field::STANDARD.walled(),
        Field::for_bulk(30_000).walled(),
    ] {
        for (x, y) in (0..field.length).flat_map(|x| (0..field.width).map(move |y| (x, y))) {
            let square = Square::new(x, y);
            assert_eq!(
                elevation(field, middle(square)) > 0.0,
                field.is_wall(square)
            );
        }
    }
}

#[test]
fn snow_lies_in_the_cold_and_in_winter_but_not_in_heat_or_under_a_roof() {
    let snow = |terrain, season, heat| {
        let level = Level {
            terrain,
            season,
            scales: Scales {
                heat,
                ..Scales::default()
            },
            ..Level::default()
        };
        Place::of(&level, Field::STANDARD, Weather::Clear).snow
    };
    let plain = |season, heat| snow(Terrain::Plain, season, heat);
    assert_eq!(plain(Season::Summer, 0), 0.0);
    assert_eq!(plain(Season::Winter, 2), 0.0);
    assert!(0.0 < plain(Season::Winter, 0) && plain(Season::Winter, 0) < plain(Season::Winter, -1));
    assert!(plain(Season::Summer, -3) > 0.9);
    assert_eq!(snow(Terrain::Cave, Season::Winter, -3), 0.0);
    assert_eq!(snow(Terrain::Sea, Season::Winter, -3), 0.0);
}

#[test]
fn odd_scenery_is_painted_in_every_weather_and_blood_only_if_it_is_wanted() {
    let level = Level {
        scenery: vec![
            Scenery::River {
                width: 8,
                through: vec![(5, 5), (5, 5)],
            },
            Scenery::Road {
                width: 1,
                through: vec![(0, 0), (79, 39), (0, 0)],
            },
            Scenery::Patch {
                of: GroundCover::Mud,
                at: (79, 39),
                radius: 12,
            },
        ],
        ..Level::default()
    };
    let field = Field::STANDARD.walled();
    let landscape = Landscape::new(Place::of(&level, field, Weather::Clear));
    let viewport = Viewport::new(VIEW, field, pos2(44.0, 20.0), 40.0);
    for (&weather, &light) in Weather::VARIANTS.iter().zip(Light::VARIANTS.iter().cycle()) {
        let ambience = Ambience {
            weather,
            light,
            onset: 1.0,
            ..Ambience::default()
        };
        let painted = vertices(&landscape, viewport, &ambience, &Traces::NONE);
        assert!(
            painted
                .iter()
                .all(|vertex| vertex.at.is_finite() && vertex.uv.is_finite())
        );
    }

    let splash = Mark {
        tick: 0,
        square: Square::new(42, 20),
        kind: MarkKind::Blood,
    };
    let painted = |marks, shows_blood| {
        let traces = Traces {
            marks,
            tick: 5000,
            shows_blood,
        };
        vertices(&landscape, viewport, &Ambience::default(), &traces)
    };
    let clean = painted(Vec::new(), true);
    assert!(painted(vec![(0, splash)], false) == clean);
    assert!(painted(vec![(0, splash)], true).len() > clean.len());
}
