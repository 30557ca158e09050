//! Every figure can be drawn, and can be told from the others.

use std::collections::HashMap;

use strum::VariantArray;

use super::{Dress, Figure, Pose};
use crate::battle::Roster;
use crate::battle::look::{FigureLibrary, Look};
use crate::files::{Document, Rgb, built_in_folder};

/// The battles' units and the campaign's.
fn all_units() -> Roster {
    let mut roster = Roster::built_in().unwrap();
    for source in built_in_folder("assets/campaign") {
        if source.kind() == Some(Roster::KIND) {
            roster.merge(Roster::parse(&source).unwrap());
        }
    }
    roster
}

fn pixels(figure: &Figure, pose: Pose, frame: usize, dress: Dress) -> Vec<u8> {
    figure.draw(pose, frame, dress, 26.0).pixmap.take()
}

#[test]
fn every_shape_of_every_part_can_be_read() {
    let library = FigureLibrary::built_in();
    for plan in library.plan_names() {
        let look = Look {
            plan: Some(plan.to_owned()),
            ..Look::default()
        };
        for (name, part) in library.plan_of(&look).1 {
            let unsound = part
                .draws
                .values()
                .flatten()
                .find(|shape| !shape.is_sound());
            assert!(unsound.is_none(), "{plan}, {name}: {unsound:?}");
        }
    }
}

#[test]
fn every_plan_shows_in_every_frame_and_moves_as_it_fights() {
    for plan in FigureLibrary::built_in().plan_names() {
        let look = Look {
            plan: Some(plan.to_owned()),
            ..Look::default()
        };
        let figure = Figure::from_look(&look, 3);
        let drawn = |pose, frame| pixels(&figure, pose, frame, Dress::default());
        for &pose in Pose::VARIANTS {
            for frame in 0..pose.frames() {
                let covered = drawn(pose, frame).chunks(4).filter(|it| it[3] > 0).count();
                assert!(covered > 40, "{plan}, {pose:?} {frame}");
            }
        }
        assert!(drawn(Pose::Strike, 0) != drawn(Pose::Strike, 2), "{plan}");
        assert!(drawn(Pose::Stand, 0) != drawn(Pose::Dead, 0), "{plan}");
    }
}

#[test]
fn every_built_in_unit_wears_its_sides_colour_and_has_a_figure_of_its_own() {
    let roster = all_units();
    let orange = Dress {
        cloth: Rgb::hex(0xe5742a),
        variant: 0,
    };
    let (mut seen, mut colourless, mut twins) = (HashMap::new(), Vec::new(), Vec::new());
    for name in roster.units.keys() {
        let figure = Figure::named(name, &roster).unwrap();
        let picture = pixels(&figure, Pose::Stand, 0, Dress::default());
        if picture == pixels(&figure, Pose::Stand, 0, orange) {
            colourless.push(name);
        }
        twins.extend(seen.insert(picture, name).map(|twin| (twin, name)));
    }
    assert_eq!((colourless, twins), (vec![], vec![]));
}

#[test]
fn size_and_command_show_as_height() {
    let roster = Roster::built_in().unwrap();
    let figure = |name| Figure::named(name, &roster).unwrap();
    let by_size = ["Imp", "Spearman", "Frost Giant", "Bone Colossus"];
    assert!(by_size.map(|name| figure(name).height()).is_sorted());
    assert!(figure("Spearman").commanding().height() > figure("Spearman").height());
}
