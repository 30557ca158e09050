//! What stands on each province: its name, with its buildings above and its armies below.

use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, StrokeKind, Vec2, vec2,
};

use super::land::INK;
use super::summary::ProvinceSummary;
use crate::campaign::fog::View;
use crate::campaign::state::{ProvinceId, RealmId, Sight};
use crate::client::campaign::board::parts::{emblem, realm_colour};
use crate::client::prelude::*;

/// From further out than this there is no room for names, and from further than `ARMIES` none for numbers.
const NAMES: f32 = 0.64;
const ARMIES: f32 = 0.36;
/// As a share of the size of its type.
const LETTER_WIDTH: f32 = 0.52;
const MIN_FONT_SIZE: f32 = 11.0;

pub struct Signs<'a> {
    pub painter: &'a Painter,
    pub palette: Palette,
    pub campaign: &'a View,
    pub zoom: f32,
}

impl Signs<'_> {
    /// Returns the place of the viewer's own army, if one was drawn.
    pub fn draw(
        &self,
        id: ProvinceId,
        plot: &ProvinceSummary,
        hub: Pos2,
        width: f32,
    ) -> Option<Rect> {
        let line = vec2(0.0, 19.0 * self.scale());
        let has_name = self.zoom >= NAMES;
        let (above, below) = match has_name {
            true => (hub - line, hub + line),
            false => (hub - line * 0.5, hub + line * 0.5),
        };
        if has_name {
            self.name(id, plot, hub, width);
        }
        if self.zoom < ARMIES {
            self.speck(id, plot, hub);
            return None;
        }
        if let Some(reading) = &plot.reading {
            let font = widgets::bold((15.0 * self.scale()).round());
            haloed(self.painter, above, &reading.figure, font, Color32::WHITE);
        } else {
            self.buildings(id, plot, above);
        }
        self.armies(plot, below)
    }

    fn scale(&self) -> f32 {
        self.zoom.sqrt().clamp(0.78, 1.4)
    }

    fn name(&self, id: ProvinceId, plot: &ProvinceSummary, at: Pos2, width: f32) {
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
        haloed(self.painter, at, &province.name, font, colour);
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

    fn buildings(&self, id: ProvinceId, plot: &ProvinceSummary, at: Pos2) {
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
            plot.saw_battle
                .then_some((Icon("crossed-swords"), 19.0, palette.bad)),
        ];
        let signs = signs.iter().flatten();
        let width: f32 = signs.clone().map(|(_, size, _)| size * scale).sum();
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

    fn armies(&self, plot: &ProvinceSummary, at: Pos2) -> Option<Rect> {
        let (scale, viewer) = (self.scale(), self.campaign.viewer());
        let (height, gap) = (18.0 * scale, 3.0);
        let banner = |(&realm, count): (&RealmId, &usize)| {
            let is_counted = viewer.is_none_or(|viewer| self.campaign.are_friends(viewer, realm));
            let text = format!("{}{count}", if is_counted { "" } else { "~" });
            let font = widgets::bold((12.0 * scale).round());
            (
                realm,
                self.painter
                    .layout_no_wrap(text, font, Color32::PLACEHOLDER),
            )
        };
        let banners: Vec<_> = plot.forces.iter().rev().map(banner).collect();
        let width_of = |words: &egui::Galley| words.size().x + height + 7.0 * scale;
        let width: f32 = banners.iter().map(|(_, words)| width_of(words) + gap).sum();
        let (mut left, mut ours) = (at - vec2((width - gap) / 2.0, 0.0), None);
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
    pub fn candles(&self, id: ProvinceId, plot: &ProvinceSummary, hub: Pos2) {
        let Some(dominion) = self.campaign[id].dominion.filter(|_| self.zoom >= NAMES) else {
            return;
        };
        let (scale, colour) = (self.scale(), realm_colour(self.painter.ctx(), dominion.god));
        let drop = if plot.forces.is_empty() { 16.0 } else { 37.0 };
        let candles = dominion.candles.min(10);
        for candle in 0..candles {
            let at = hub + vec2((candle as f32 - (candles - 1) as f32 / 2.0) * 5.5, drop) * scale;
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

/// Words with a dark edge, which read on any ground.
fn haloed(painter: &Painter, at: Pos2, text: &str, font: FontId, colour: Color32) {
    let words = painter.layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
    let corner = (at - words.size() / 2.0).round();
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
