//! What stands on each province: its name, with its buildings above and its armies below.

use std::sync::Arc;

use bevy_egui::egui::{
    Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, StrokeKind, Vec2, vec2,
};

use super::land::INK;
use super::placing::Placing;
use super::summary::ProvinceSummary;
use crate::campaign::fog::View;
use crate::campaign::state::{ProvinceId, RealmId, Sight};
use crate::client::campaign::board::parts::{emblem, realm_colour};
use crate::client::campaign::board::rally;
use crate::client::prelude::*;

/// From further out than this there is no room for names, and from further than `ARMIES` none for numbers.
const NAMES: f32 = 0.64;
const ARMIES: f32 = 0.36;
/// As a share of the size of its type.
const LETTER_WIDTH: f32 = 0.52;
const MIN_FONT_SIZE: f32 = 11.0;
const HALO: f32 = 1.0;

pub struct Signs<'a> {
    pub painter: &'a Painter,
    pub palette: Palette,
    pub campaign: &'a View,
    pub zoom: f32,
}

/// A province that is in view.
pub struct Plot<'a> {
    pub id: ProvinceId,
    pub summary: &'a ProvinceSummary,
    pub hub: Pos2,
    pub width: f32,
}

impl Signs<'_> {
    /// Returns the places of the viewer's own armies.
    pub fn draw(&self, plots: &[Plot]) -> Vec<(ProvinceId, Rect)> {
        if self.zoom < ARMIES {
            plots
                .iter()
                .for_each(|plot| self.speck(plot.id, plot.summary, plot.hub));
            return Vec::new();
        }
        let has_names = self.zoom >= NAMES;
        let line = vec2(0.0, self.scale() * if has_names { 21.0 } else { 11.0 });
        let names: Vec<_> = plots
            .iter()
            .filter(|_| has_names)
            .map(|plot| self.name(plot))
            .collect();
        let wanted = plots.iter().zip(&names);
        let mut placing =
            Placing::of_names(wanted.map(|(plot, (words, _))| inked(words, plot.hub)));
        let mut ours = Vec::new();
        for plot in plots {
            let army = self.armies(&mut placing, plot.summary, plot.hub + line);
            ours.extend(army.map(|army| (plot.id, army)));
        }
        for plot in plots {
            let above = plot.hub - line;
            match &plot.summary.reading {
                Some(reading) => {
                    let words = self.lay_out(
                        &reading.figure,
                        widgets::bold((15.0 * self.scale()).round()),
                    );
                    haloed(
                        self.painter,
                        placing.place(inked(&words, above)),
                        words,
                        Color32::WHITE,
                    );
                }
                None => self.buildings(&mut placing, plot.id, plot.summary, above),
            }
        }
        for plot in plots.iter().filter(|_| has_names) {
            self.candles(&mut placing, plot);
        }
        for ((words, colour), place) in names.into_iter().zip(placing.names()) {
            if let Some(place) = place {
                haloed(self.painter, place, words, colour);
            }
        }
        ours
    }

    fn lay_out(&self, text: &str, font: FontId) -> Arc<Galley> {
        self.painter
            .layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER)
    }

    fn scale(&self) -> f32 {
        self.zoom.sqrt().clamp(0.78, 1.4)
    }

    fn name(
        &self,
        &Plot {
            id,
            summary: plot,
            width,
            ..
        }: &Plot,
    ) -> (Arc<Galley>, Color32) {
        let province = &self.campaign[id];
        let colour = match self.campaign.sight(id) {
            _ if plot.is_capital => self.palette.accent.lerp_to_gamma(Color32::WHITE, 0.35),
            _ if province.is_sea() => Color32::from_rgb(170, 204, 226),
            Sight::Unknown => self.palette.text.lerp_to_gamma(self.palette.dim, 0.7),
            _ => self.palette.text,
        };
        let size = if plot.is_capital { 17.0 } else { 15.0 };
        // A long name is set smaller, to keep clear of its neighbours’.
        let fitting = width / (LETTER_WIDTH * province.name.chars().count() as f32);
        let font = widgets::serif(fitting.min(size * self.scale()).max(MIN_FONT_SIZE).round());
        (self.lay_out(&province.name, font), colour)
    }

    /// The one thing most worth seeing from afar.
    fn speck(&self, id: ProvinceId, plot: &ProvinceSummary, at: Pos2) {
        let (province, size) = (&self.campaign[id], (90.0 * self.zoom).min(18.0));
        let colour = plot.banner.unwrap_or(self.palette.text);
        if plot.is_capital {
            self.icon(
                emblem(self.campaign, province.owner),
                at,
                size * 1.2,
                colour,
            );
        } else if province.throne.is_some() {
            self.icon(Icon("stone-throne"), at, size, self.palette.accent);
        } else if let Some((&realm, _)) = plot.forces.last_key_value()
            && realm != RealmId::INDEPENDENTS
        {
            let colour = realm_colour(self.painter.ctx(), realm);
            self.painter.circle(at, size / 5.0, colour, (1.0, INK));
        }
    }

    fn buildings(&self, placing: &mut Placing, id: ProvinceId, plot: &ProvinceSummary, at: Pos2) {
        let (province, palette, scale) = (&self.campaign[id], &self.palette, self.scale());
        let colour_of = |realm| realm_colour(self.painter.ctx(), realm);
        let (owner, holder) = (province.owner, province.holder());
        let is_near = self.zoom >= NAMES;
        let claimant = province.throne.as_ref().map(|throne| throne.claimed_by);
        let signs = [
            plot.banner
                .map(|colour| (emblem(self.campaign, owner), 19.0, colour)),
            (self.campaign.is_besieged(id)).then(|| (Icon("trebuchet"), 19.0, colour_of(owner))),
            (province.fort.as_ref()).map(|_| match holder == owner {
                true => (Icon("military-fort"), 24.0, palette.text),
                false => (Icon("military-fort"), 24.0, colour_of(holder)),
            }),
            claimant.map(|realm| {
                (
                    Icon("stone-throne"),
                    24.0,
                    realm.map_or(palette.accent, colour_of),
                )
            }),
            (province.temple && is_near).then_some((Icon("greek-temple"), 16.0, palette.text)),
            (province.laboratory && is_near).then_some((
                Icon("round-bottom-flask"),
                16.0,
                palette.text,
            )),
            plot.is_rally_point
                .then_some((rally::ICON, 18.0, palette.good)),
            plot.saw_battle
                .then_some((Icon("crossed-swords"), 19.0, palette.bad)),
        ];
        let signs = signs.iter().flatten();
        let width: f32 = signs.clone().map(|(_, size, _)| size * scale).sum();
        let tallest = signs.clone().map(|&(_, size, _)| size).fold(0.0, f32::max);
        let size = vec2(width, scale * if plot.is_capital { 37.0 } else { tallest });
        let wanted = Align2::CENTER_BOTTOM.anchor_size(at + vec2(0.0, 10.0 * scale), size);
        let found = if width > 0.0 {
            placing.place(wanted)
        } else {
            wanted
        };
        let at = at + (found.min - wanted.min);
        let mut foot = at + vec2(-width / 2.0, 10.0 * scale);
        for &(icon, size, colour) in signs {
            let size = size * scale;
            self.icon(icon, foot + vec2(size, -size) / 2.0, size, colour);
            foot.x += size;
        }
        if plot.is_capital {
            self.icon(
                Icon("crown"),
                at - vec2(0.0, 20.0 * scale),
                15.0 * scale,
                palette.accent,
            );
        }
        if plot.has_dome {
            let (centre, radius) = (
                at + vec2(0.0, 12.0 * scale),
                (width / 2.0 + 9.0).max(36.0 * scale),
            );
            let along = |step: u8| {
                centre + Vec2::angled(f32::from(step) * -std::f32::consts::PI / 24.0) * radius
            };
            let arc: Vec<_> = (0..=24).map(along).collect();
            let glass = palette.magic.gamma_multiply(0.16);
            self.painter.add(Shape::convex_polygon(
                arc.clone(),
                glass,
                egui::Stroke::NONE,
            ));
            self.painter.line(arc, (1.5, palette.magic));
        }
    }

    fn armies(&self, placing: &mut Placing, plot: &ProvinceSummary, at: Pos2) -> Option<Rect> {
        if plot.forces.is_empty() {
            return None;
        }
        let (scale, viewer) = (self.scale(), self.campaign.viewer());
        let (height, gap) = (18.0 * scale, 3.0);
        let banner = |(&realm, count): (&RealmId, &usize)| {
            let is_counted = viewer.is_none_or(|viewer| self.campaign.are_friends(viewer, realm));
            let text = format!("{}{count}", if is_counted { "" } else { "~" });
            let font = widgets::bold((12.0 * scale).round());
            (realm, self.lay_out(&text, font))
        };
        let banners: Vec<_> = plot.forces.iter().rev().map(banner).collect();
        let width_of = |words: &Galley| words.size().x + height + 7.0 * scale;
        let width: f32 = banners.iter().map(|(_, words)| width_of(words) + gap).sum();
        let row = placing.place(Rect::from_center_size(at, vec2(width - gap, height)).expand(1.0));
        let (mut left, mut ours) = (row.shrink(1.0).left_center(), None);
        for (realm, words) in banners {
            let rect = Align2::LEFT_CENTER.anchor_size(left, vec2(width_of(&words), height));
            let colour = realm_colour(self.painter.ctx(), realm);
            let (fill, face, edge) = match realm {
                _ if Some(realm) == viewer => (colour, INK, INK),
                RealmId::INDEPENDENTS => (INK.gamma_multiply(0.7), colour, Color32::TRANSPARENT),
                _ => (INK, colour, colour),
            };
            self.painter
                .rect(rect, 5, fill, (1.0, edge), StrokeKind::Outside);
            let square = Rect::from_min_size(rect.min + vec2(2.0, 0.0), Vec2::splat(height));
            emblem(self.campaign, realm).paint(self.painter, square.shrink(1.5), face);
            let start = square.right_center() - vec2(0.0, words.size().y / 2.0);
            self.painter.galley(start, words, face);
            if Some(realm) == viewer {
                ours = Some(rect);
            }
            left.x += rect.width() + gap;
        }
        ours
    }

    /// A small flame for each candle, under the armies.
    fn candles(&self, placing: &mut Placing, plot: &Plot) {
        const SPACING: f32 = 5.5;
        let Some(dominion) = self.campaign[plot.id].dominion else {
            return;
        };
        let (scale, colour) = (self.scale(), realm_colour(self.painter.ctx(), dominion.god));
        let drop = if plot.summary.forces.is_empty() {
            17.0
        } else {
            38.0
        };
        let candles = dominion.candles.min(10);
        let size = vec2(SPACING * candles as f32, 11.0) * scale;
        let Some(row) = placing.try_place(Rect::from_center_size(
            plot.hub + vec2(0.0, drop * scale),
            size,
        )) else {
            return;
        };
        for candle in 0..candles {
            let at = row.left_center() + vec2((candle as f32 + 0.5) * SPACING * scale, 0.0);
            let stem = Rect::from_min_size(at - vec2(1.2, 1.0) * scale, vec2(2.4, 6.0) * scale);
            self.painter
                .rect(stem, 0, colour, (0.8, INK), StrokeKind::Outside);
            let flame = at - vec2(0.0, 3.6 * scale);
            self.painter.add(Shape::ellipse_filled(
                flame,
                vec2(1.3, 2.1) * scale,
                Color32::from_rgb(255, 232, 160),
            ));
        }
    }

    fn icon(&self, icon: Icon, at: Pos2, size: f32, colour: Color32) {
        let square = Rect::from_center_size(at, Vec2::splat(size));
        icon.paint_outlined(self.painter, square, colour, INK);
    }
}

/// The room that the letters take when their line is centred on a point.
fn inked(words: &Galley, at: Pos2) -> Rect {
    let corner = (at - words.size() / 2.0).round();
    words.mesh_bounds.translate(corner.to_vec2()).expand(HALO)
}

/// Words with a dark edge, which read on any ground. `room` is as [`inked`] measures it.
fn haloed(painter: &Painter, room: Rect, words: Arc<Galley>, colour: Color32) {
    let corner = (room.shrink(HALO).min - words.mesh_bounds.min.to_vec2()).round();
    for (x, y) in [
        (-1.0, -1.0),
        (1.0, -1.0),
        (-1.0, 1.0),
        (1.0, 1.0),
        (0.0, 2.0),
    ] {
        painter.galley(corner + vec2(x, y), words.clone(), INK.gamma_multiply(0.8));
    }
    painter.galley(corner, words, colour);
}
