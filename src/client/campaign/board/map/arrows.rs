//! Orders, drawn along the way that they lead.

use bevy_egui::egui::{Color32, Pos2, vec2};

use super::cells::Cells;
use super::ink::{MeshBuilder, rounded};
use super::land::INK;
use crate::campaign::state::ProvinceId;

/// How near an arrow comes to the banner at either end.
const CLEARANCE: f32 = 19.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    /// With the province that it starts from.
    pub way: Vec<ProvinceId>,
    pub colour: Color32,
    /// For what is not an open march.
    pub is_dashed: bool,
}

impl Arrow {
    pub(super) fn draw(&self, ink: &mut MeshBuilder, cells: &Cells) {
        let to_banner = vec2(0.0, 15.0 / ink.viewport.zoom.sqrt().max(0.8));
        let hubs: Vec<_> = self
            .way
            .iter()
            .map(|&id| cells[id].hub + to_banner)
            .collect();
        let [start, .., end] = hubs[..] else {
            return;
        };
        // Each leg bows to its left, so that arrows in opposite directions keep apart.
        let legs = hubs.windows(2).flat_map(|leg| {
            let bow = (leg[1] - leg[0]).rot90() * 0.12;
            [leg[0].lerp(leg[1], 0.5) + bow, leg[1]]
        });
        let mut line = rounded([start].into_iter().chain(legs).collect());
        let is_clear = |place: &Pos2| place.distance(start).min(place.distance(end)) > CLEARANCE;
        line.retain(is_clear);
        let size = ink.pen(13.0, INK).width / ink.viewport.zoom;
        let Some(&tip) = line.last() else {
            return;
        };
        let Some(neck) = line.iter().rposition(|place| place.distance(tip) > size) else {
            return;
        };
        let heading = (tip - line[neck]).normalized() * size;
        line.truncate(neck + 1);
        line.push(tip - heading * 0.9);
        let head = [0.55, -0.55].map(|side| tip - heading + heading.rot90() * side);
        let head = [tip, head[0], head[1]];
        ink.ring(head, 2.6, INK);
        if self.is_dashed {
            ink.line(line.clone(), 5.5, INK.gamma_multiply(0.55));
            ink.dashes(line, 3.0, self.colour);
        } else {
            ink.line(line.clone(), 6.6, INK);
            ink.line(line, 4.0, self.colour);
        }
        ink.patch(head, self.colour);
    }
}
