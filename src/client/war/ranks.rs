//! An army on the stage: a few ranks of its class's figure, which thin out as it does.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy_egui::egui::{Color32, Painter, Rect, Shape, Vec2, vec2};
use serde::Deserialize;

use crate::battle::look::Look;
use crate::client::figure::{Dress, Figure, FigurePlacement, Pose};
use crate::client::look::Icon;
use crate::files::Document;
use crate::war::{Role, built_in_document};

static LOOKS: LazyLock<WarLooks> = LazyLock::new(|| built_in_document("assets/war/looks.ron"));
/// In the battle rules' sizes.
const MAN_SIZE: i32 = 2;
const RIDER_SIZE: i32 = 3;
/// From the back rank forwards: how far ahead of the middle each stands, its rank, and the share of
/// the army's strength at or under which it has fallen.
const PLACES: [(f32, u8, f32); 9] = [
    (-0.9, 2, 0.8),
    (-0.3, 2, 0.5),
    (0.3, 2, 0.3),
    (0.9, 2, 0.6),
    (-0.65, 1, 0.2),
    (0.0, 1, 0.1),
    (0.65, 1, 0.7),
    (-0.35, 0, 0.4),
    (0.35, 0, 0.0),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WarLooks {
    #[serde(rename = "version")]
    _version: u32,
    unknown: Look,
    /// By the name of a class's icon.
    looks: BTreeMap<String, Look>,
}

impl Document for WarLooks {
    const KIND: &str = "WarLooks";
}

/// The figure of the class that has this icon.
pub fn figure(icon: Icon) -> Figure {
    let look = LOOKS.looks.get(icon.0).unwrap_or(&LOOKS.unknown);
    Figure::from_look(
        look,
        if look.mount.is_some() {
            RIDER_SIZE
        } else {
            MAN_SIZE
        },
    )
}

/// Stands it on the foot of `area`, with `share` of its strength left.
pub fn paint(
    painter: &Painter,
    area: Rect,
    figure: &Figure,
    role: Role,
    cloth: Color32,
    share: f32,
) {
    let man = (area.size() * vec2(0.3, 0.45)).min_elem();
    let onward = if role == Role::Attacker { 1.0 } else { -1.0 };
    for ((ahead, rank, needs), variant) in PLACES.into_iter().zip((0..4).cycle()) {
        let distance = f32::from(rank);
        let feet = area.center_bottom() + Vec2::new(ahead * onward * 1.25, -0.3 * distance) * man;
        let points_per_man = man * (1.0 - 0.1 * distance);
        let shadow = vec2(0.32, 0.08) * points_per_man;
        painter.add(Shape::ellipse_filled(
            feet,
            shadow,
            Color32::from_black_alpha(70),
        ));
        let has_fallen = share <= needs;
        let shade = Color32::from_gray(if has_fallen { 150 } else { 255 - 22 * rank });
        let placing = FigurePlacement {
            faces_left: role == Role::Defender,
            pose: if has_fallen { Pose::Dead } else { Pose::Stand },
            dress: Dress {
                variant,
                ..cloth.into()
            },
            tint: shade,
            ..FigurePlacement::standing(feet, points_per_man, cloth)
        };
        figure.paint(painter, placing);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::battle::{Roster, Unit};
    use crate::war::RULES;

    #[test]
    fn every_class_has_a_figure_of_its_own_from_parts_that_exist() {
        let icons: Vec<_> = RULES
            .classes
            .iter()
            .map(|class| Icon(&class.icon))
            .collect();
        let figures = icons
            .iter()
            .chain([&Icon("crown")])
            .map(|&icon| figure(icon));
        assert_eq!(figures.collect::<HashSet<_>>().len(), icons.len() + 1);

        let mut roster = Roster::built_in().unwrap();
        let spearman = roster.units["Spearman"].clone();
        for (name, look) in &LOOKS.looks {
            let look = Some(Box::new(look.clone()));
            roster.units.insert(
                name.clone(),
                Unit {
                    look,
                    ..spearman.clone()
                },
            );
        }
        let problems = roster.problems_within(&roster);
        assert!(problems.is_empty(), "{problems:?}");
    }
}
