//! What is written over the field: each army's plate, and small labels.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

use super::Viewer;
use super::summary::{BREAKING_POINT, strength};
use crate::battle::Side;
use crate::client::battle::field::{Caption, looks};
use crate::client::battle::side_colour;
use crate::client::prelude::*;
use crate::text::thousands;

const PLATE: Vec2 = vec2(320.0, 50.0);
/// What a plate needs beside the name, for its margins and the count.
const BESIDE_NAME: f32 = 150.0;
const MAX_ENCHANTMENTS: u8 = 6;

pub(super) fn write(painter: &Painter, caption: &Caption) {
    let font = if caption.boxed {
        widgets::sans(12.0)
    } else {
        widgets::bold(13.0)
    };
    let words = painter.layout_no_wrap(caption.text.clone(), font, Color32::PLACEHOLDER);
    let area = Align2::CENTER_CENTER.anchor_size(caption.at, words.size());
    if caption.boxed {
        painter.rect_filled(
            area.expand2(vec2(10.0, 3.0)),
            11,
            painter.ctx().palette().background.gamma_multiply(0.9),
        );
    } else {
        let shadow = Color32::from_black_alpha(caption.colour.a());
        painter.galley(area.min + vec2(1.0, 1.0), words.clone(), shadow);
    }
    painter.galley(area.min, words, caption.colour);
}

/// An army's name and strength, with a notch where it will break.
pub(super) fn paint(painter: &Painter, viewer: &Viewer, side: Side, count: u32) {
    let palette = painter.ctx().palette();
    let corner = if side == Side::Attacker {
        Align2::LEFT_TOP
    } else {
        Align2::RIGHT_TOP
    };
    let room = painter.clip_rect().shrink2(vec2(20.0, 12.0));
    let mut name = LayoutJob::simple_singleline(
        viewer.playback.army_name(side),
        widgets::serif(17.0),
        palette.text,
    );
    name.wrap = TextWrapping::truncate_at_width(room.width() / 2.0 - 8.0 - BESIDE_NAME);
    let name = painter.layout_job(name);
    let size = PLATE.max(vec2(name.size().x + BESIDE_NAME, 0.0));
    let area = corner.align_size_within_rect(size, room);
    painter.rect_filled(area, 8, palette.background.gamma_multiply(0.94));
    report::rect(painter.ctx(), format_args!("plate:{}", side as usize), area);
    let inner = area.shrink2(vec2(12.0, 0.0));
    let line = inner.with_max_y(inner.top() + 32.0);
    let (count, broken) = (thousands(count), viewer.playback.broken_at(side));
    let (count, font, colour) = if broken.is_some_and(|tick| tick <= viewer.scene.tick) {
        painter.rect_stroke(area, 8, (1.5, palette.bad), StrokeKind::Inside);
        (
            format!("Routed · {count} left"),
            widgets::bold(13.0),
            palette.bad,
        )
    } else {
        (
            format!("{count} standing"),
            widgets::sans(13.0),
            palette.text,
        )
    };
    painter.text(
        line.right_center(),
        Align2::RIGHT_CENTER,
        count,
        font,
        colour,
    );
    painter.galley(
        line.left_center() - vec2(0.0, name.size().y / 2.0),
        name,
        palette.text,
    );

    let course = &viewer.playback.report().course;
    let known = course.partition_point(|&(tick, _)| tick <= viewer.scene.tick);
    let share = course[..known]
        .last()
        .map_or(1.0, |(_, armies)| strength(&armies[side as usize]));
    let bar = Rect::from_x_y_ranges(inner.x_range(), area.top() + 30.0..=area.top() + 39.0);
    painter.rect_filled(bar, 5, palette.raised);
    painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * share as f32),
        5,
        side_colour(&palette, side),
    );
    let notch = bar.left() + bar.width() * BREAKING_POINT as f32;
    painter.vline(notch, bar.expand(3.0).y_range(), (2.0, palette.text));
    enchantments(painter, viewer, side, area.center_bottom());
}

/// The spells with which a side holds the field, listed below `top`.
fn enchantments(painter: &Painter, viewer: &Viewer, side: Side, top: Pos2) {
    let (scene, spells) = (&viewer.scene, &viewer.playback.setup().magic);
    let own = scene
        .enchantments
        .iter()
        .filter(|(caster, _)| scene.units[caster.0 as usize].side == side);
    for (row, &(_, spell)) in (0..MAX_ENCHANTMENTS).zip(own) {
        let caption = Caption {
            at: top + vec2(0.0, 16.0 + 25.0 * f32::from(row)),
            text: spells.spell_name(spell).to_owned(),
            colour: looks::family(spells[spell].look()),
            boxed: true,
        };
        write(painter, &caption);
    }
}
