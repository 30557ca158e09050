//! One region of the road as a map: its forks, who waits at each, and where the player stands.

use std::ops::Range;

use bevy_egui::egui::epaint::CubicBezierShape;
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Id, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, lerp,
    pos2, vec2,
};

use super::landscape::{Landscape, ROAD_WIDTH};
use super::parts::kinds_of;
use super::portrait::{cloth_of, figure_of, king};
use crate::chess::conquest::{PLAYER, Place, Run};
use crate::client::chess::board::{INK, paint_unit, translucent};
use crate::client::figure::{FigurePlacement, Pose};
use crate::client::prelude::*;

const SKY_SHARE: f32 = 0.2;
const CLEARING: f32 = 40.0;
const UNIT_SIZE: f32 = 25.0;
const MAX_UNITS_SHOWN: usize = 6;
const ROAD_POINTS: usize = 24;
const WALK_SECONDS: f32 = 1.4;
/// How far short of a place's middle the King stops.
const KING_GAP: Vec2 = vec2(-30.0, 2.0);

/// How a place stands to the player.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PlaceStatus {
    Beaten,
    /// It can be fought now.
    Open,
    Ahead,
    /// No road leads there any more.
    Passed,
}

struct Map<'a> {
    run: &'a Run,
    land: Landscape,
    /// The stages of this region.
    stages: Range<usize>,
    /// The points to a man's height.
    man: f32,
}

/// Paints the region of the `selected` stage and place. Returns one that is clicked.
pub fn show(
    ui: &mut Ui,
    rect: Rect,
    run: &Run,
    selected: (usize, usize),
) -> Option<(usize, usize)> {
    let region = run.road[selected.0].region;
    let first = run.road.partition_point(|stage| stage.region < region);
    let map = Map {
        run,
        land: Landscape::new(ui.painter(), rect, region, run.seed, SKY_SHARE),
        stages: first..run.road.partition_point(|stage| stage.region <= region),
        man: (rect.height() * 0.125).clamp(50.0, 110.0),
    };
    map.paint_country();
    map.paint_ways(&ui.palette(), selected);
    let mut clicked = None;
    for spot in map.spots() {
        if map.show_place(ui, spot, spot == selected) {
            clicked = Some(spot);
        }
    }
    map.paint_king(ui);
    map.land.round_corners();
    clicked
}

impl Map<'_> {
    /// Every stage and place of the region.
    fn spots(&self) -> impl Iterator<Item = (usize, usize)> {
        let places =
            |stage: usize| (0..self.run.road[stage].places.len()).map(move |it| (stage, it));
        self.stages.clone().flat_map(places)
    }

    fn standing(&self, (stage, place): (usize, usize)) -> PlaceStatus {
        if self.run.path.get(stage) == Some(&place) {
            PlaceStatus::Beaten
        } else if !self.run.can_reach(stage, place) {
            PlaceStatus::Passed
        } else if stage == self.run.path.len() {
            PlaceStatus::Open
        } else {
            PlaceStatus::Ahead
        }
    }

    /// The ground's point at a share of the map's width, and of the height that places can take.
    fn point(&self, across: f32, down: f32) -> Pos2 {
        let rect = self.land.rect;
        let heights = self.land.horizon + self.man + 8.0..=rect.bottom() - 73.0;
        pos2(lerp(rect.x_range(), across), lerp(heights, down))
    }

    fn entrance(&self) -> Pos2 {
        self.point(0.075, 0.5)
    }

    fn feet(&self, (stage, place): (usize, usize)) -> Pos2 {
        let steps = (self.stages.len() - 1).max(1) as f32;
        let across = lerp(0.21..=0.87, (stage - self.stages.start) as f32 / steps);
        let count = self.run.road[stage].places.len() as f32;
        let down = 0.5 + (place as f32 - (count - 1.0) / 2.0) / (count - 1.0).max(1.8);
        self.point(across, down)
    }

    /// The roads into a place, each with the place that it comes from, if that is in this region.
    fn roads_to(
        &self,
        to @ (stage, place): (usize, usize),
    ) -> Vec<(Option<(usize, usize)>, Vec<Pos2>)> {
        if stage == self.stages.start {
            return vec![(None, curve(self.entrance(), self.feet(to)))];
        }
        let (before, here) = (&self.run.road[stage - 1], &self.run.road[stage]);
        let starts = (0..before.places.len()).filter(|&from| before.leads(from, here, place));
        let road = |from| {
            (
                Some((stage - 1, from)),
                curve(self.feet((stage - 1, from)), self.feet(to)),
            )
        };
        starts.map(road).collect()
    }

    fn paint_country(&self) {
        let boss = self.feet((self.stages.end - 1, 0));
        let mut roads = vec![curve(self.point(-0.02, 0.56), self.entrance())];
        if self.stages.end < self.run.road.len() {
            roads.push(curve(boss, self.point(1.03, 0.62)));
        }
        roads.extend(
            self.spots()
                .flat_map(|to| self.roads_to(to))
                .map(|(_, road)| road),
        );
        let clearings = Vec::from_iter(self.spots().map(|spot| (self.feet(spot), CLEARING)));
        self.land.paint_roads(&roads, &clearings);

        let (gate, scale) = (boss - vec2(0.0, self.man * 0.55), self.man * 0.0058);
        let around =
            |feet: Pos2| Rect::from_min_max(feet - vec2(52.0, self.man), feet + vec2(52.0, 40.0));
        let mut kept = Vec::from_iter(self.spots().map(|spot| around(self.feet(spot))));
        kept.push(around(self.entrance() + KING_GAP));
        kept.push(Rect::from_min_max(
            gate - vec2(240.0, 60.0) * scale,
            gate + vec2(240.0 * scale, 30.0),
        ));
        self.land.paint_scenery(|area| {
            let near = area.expand(ROAD_WIDTH / 2.0 + 3.0);
            let crosses_road = roads.iter().flatten().any(|&point| near.contains(point));
            !crosses_road && kept.iter().all(|kept| !kept.intersects(area))
        });
        self.land.paint_stronghold(gate, scale);
    }

    /// Marks the road that was taken, and the one to the selected fight.
    fn paint_ways(&self, palette: &Palette, selected: (usize, usize)) {
        for to in self.spots() {
            let (colour, radius) = match self.standing(to) {
                PlaceStatus::Beaten => (palette.sides[0], 3.0),
                PlaceStatus::Open if to == selected => (palette.accent, 4.0),
                PlaceStatus::Open => (palette.text, 2.5),
                PlaceStatus::Ahead | PlaceStatus::Passed => continue,
            };
            for (from, road) in self.roads_to(to) {
                if from.is_none_or(|from| self.standing(from) == PlaceStatus::Beaten) {
                    let mut last = road[0];
                    for &point in &road {
                        if point.distance(last) > 12.0 && point.distance(self.feet(to)) > CLEARING {
                            self.land.painter.circle(point, radius, colour, (1.0, INK));
                            last = point;
                        }
                    }
                }
            }
        }
    }

    /// Returns whether it was clicked.
    fn show_place(&self, ui: &Ui, spot: (usize, usize), is_selected: bool) -> bool {
        let (place, feet) = (&self.run.road[spot.0].places[spot.1], self.feet(spot));
        let (palette, standing, painter) = (ui.palette(), self.standing(spot), &self.land.painter);
        let area = Rect::from_min_max(feet - vec2(66.0, self.man), feet + vec2(66.0, 62.0));
        let response = ui
            .interact(area, Id::new(("place", spot)), Sense::click())
            .named(format_args!("place:{}-{}", spot.0 + 1, spot.1 + 1))
            .on_hover_cursor(CursorIcon::PointingHand);
        let is_lit = is_selected || response.hovered() || response.has_focus();
        let radii = vec2(CLEARING, CLEARING * 0.42);
        if is_lit || standing == PlaceStatus::Open {
            let colour = if is_selected {
                palette.accent
            } else {
                palette.text
            };
            painter.add(Shape::ellipse_stroke(feet, radii, Stroke::new(6.0, INK)));
            painter.add(Shape::ellipse_stroke(feet, radii, Stroke::new(3.5, colour)));
        }
        self.paint_opponent(&palette, place, feet, standing);
        self.paint_label(&palette, place, feet + vec2(0.0, 14.0), standing, is_lit);
        response.clicked()
    }

    fn paint_opponent(&self, palette: &Palette, place: &Place, feet: Pos2, standing: PlaceStatus) {
        let (painter, portrait) = (&self.land.painter, &place.opponent.portrait);
        let (figure, cloth) = (figure_of(portrait), cloth_of(portrait, palette));
        let height = self.man * if place.opponent.boss { 1.5 } else { 1.0 };
        let points_per_man = (height / figure.height()).min(height * 0.95);
        let mut placing = FigurePlacement {
            faces_left: true,
            ..FigurePlacement::standing(feet + vec2(0.0, 4.0), points_per_man, cloth)
        };
        match standing {
            PlaceStatus::Beaten => {
                let flag = Rect::from_center_size(
                    feet - vec2(-14.0, self.man * 0.3),
                    Vec2::splat(self.man * 0.7),
                );
                return Icon("flying-flag").paint_outlined(painter, flag, palette.sides[0], INK);
            }
            PlaceStatus::Passed => placing.tint = Color32::from_gray(120),
            PlaceStatus::Open | PlaceStatus::Ahead => {}
        }
        paint_shadow(&self.land, placing.feet, height);
        figure.paint(painter, placing);
        if let Some(twist) = place
            .twist
            .as_ref()
            .filter(|_| standing != PlaceStatus::Passed)
        {
            let centre = feet + vec2(height * 0.4 + 18.0, -height * 0.6);
            painter.circle(centre, 14.0, palette.panel, (1.5, palette.magic));
            let face = Rect::from_center_size(centre, Vec2::splat(19.0));
            Icon(&twist.icon).paint(painter, face, palette.text);
        }
    }

    /// The opponent's name, over each kind of unit that it fields.
    fn paint_label(
        &self,
        palette: &Palette,
        place: &Place,
        top: Pos2,
        standing: PlaceStatus,
        is_lit: bool,
    ) {
        let painter = &self.land.painter;
        let is_behind = matches!(standing, PlaceStatus::Beaten | PlaceStatus::Passed);
        let (fill, ink) = match is_behind {
            true => (palette.panel, palette.dim),
            false => (
                palette.light_square.lerp_to_gamma(Color32::WHITE, 0.35),
                INK,
            ),
        };
        let name = painter.layout_no_wrap(place.opponent.name.clone(), widgets::serif(15.5), ink);
        let mut kinds = kinds_of(&place.army.units());
        kinds.truncate(if is_behind { 0 } else { MAX_UNITS_SHOWN });
        let row = UNIT_SIZE * kinds.len() as f32;
        let size = vec2(
            name.size().x.max(row) + 16.0,
            if is_behind { 23.0 } else { 25.0 + UNIT_SIZE },
        );
        let plate = Align2::CENTER_TOP.anchor_size(top, size);
        painter.rect_filled(
            plate.translate(vec2(1.0, 3.0)),
            7,
            translucent(Color32::BLACK, 0.45),
        );
        let border = if is_lit {
            (2.5, palette.accent)
        } else {
            (1.0, INK)
        };
        painter.rect(plate, 7, fill, border, StrokeKind::Outside);
        painter.galley(top + vec2(-name.size().x / 2.0, 3.0), name, ink);
        for (index, kind) in kinds.iter().enumerate() {
            let corner = top + vec2(UNIT_SIZE * index as f32 - row / 2.0, 22.0);
            paint_unit(
                painter,
                Rect::from_min_size(corner, Vec2::splat(UNIT_SIZE)),
                kind,
                PLAYER.other(),
            );
        }
    }

    /// He walks to each place as it is won.
    fn paint_king(&self, ui: &Ui) {
        let (run, seconds) = (self.run, ui.settings().seconds(WALK_SECONDS));
        let wins = run.path.len();
        let walked = ui.animate_value_with_time(Id::new(("king", run.id)), wins as f32, seconds);
        if !(self.stages.start..self.stages.end).contains(&wins) {
            return;
        }
        let stop = |wins: usize| match wins
            .checked_sub(1)
            .filter(|stage| self.stages.contains(stage))
        {
            Some(stage) => self.feet((stage, run.path[stage])) + KING_GAP,
            None => self.entrance() + KING_GAP,
        };
        let from = if wins == self.stages.start {
            self.point(-0.05, 0.56)
        } else {
            stop(wins - 1)
        };
        let share = 1.0 - (wins as f32 - walked).clamp(0.0, 1.0);
        let feet = bezier(from, stop(wins)).sample(share);
        let mut placing = FigurePlacement::standing(feet, self.man * 0.92, ui.palette().sides[0]);
        if share < 1.0 {
            (placing.pose, placing.frame) = (Pose::Walk, (share * 16.0) as usize % 4);
        }
        paint_shadow(&self.land, feet, self.man);
        king().paint(&self.land.painter, placing);
    }
}

pub fn paint_shadow(land: &Landscape, feet: Pos2, height: f32) {
    let shade = translucent(Color32::BLACK, 0.45);
    land.painter
        .add(Shape::ellipse_filled(feet, vec2(0.3, 0.09) * height, shade));
}

fn bezier(from: Pos2, to: Pos2) -> CubicBezierShape {
    let pull = vec2((to.x - from.x) * 0.55, 0.0);
    let points = [from, from + pull, to - pull, to];
    CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE)
}

/// A road that leaves and arrives level.
fn curve(from: Pos2, to: Pos2) -> Vec<Pos2> {
    let shape = bezier(from, to);
    let points = (0..=ROAD_POINTS).map(|step| shape.sample(step as f32 / ROAD_POINTS as f32));
    points.collect()
}
