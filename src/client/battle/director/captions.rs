//! The one line over the picture, which says what the camera has come to see.

use std::ops::Range;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Align2, Color32, Painter, Rect, vec2};

use super::{Director, REVIEW_SPEED, plan, rect, seconds};
use crate::battle::{CueKind, Playback, Side, Tick};
use crate::client::battle::field::viewport::middle;
use crate::client::battle::side_colour;
use crate::client::prelude::*;
use crate::text::thousands;

/// How long a caption stays: at the least, and if no other follows.
const MIN_READING: Tick = seconds(1.5);
const READING: Tick = seconds(2.6);
/// What is about to happen is named a little before it does.
const NOTICE: Tick = seconds(0.5);
/// Whatever ended the battle is told for this long before the winner is named.
const LAST_BLOW: Tick = seconds(0.8);
/// From the top of the view, in points: in the sky, and clear of the armies' plates.
const DROP: f32 = 78.0;
const FADE: Tick = seconds(0.15);

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub ticks: Range<Tick>,
    pub side: Option<Side>,
    text: String,
    /// What is added to the text, and when: a spell's result is not told before it lands.
    suffix: Option<(Tick, String)>,
}

impl Caption {
    fn new(start: Tick, side: Option<Side>, text: String) -> Self {
        Self {
            ticks: start..start + MIN_READING,
            side,
            text,
            suffix: None,
        }
    }

    pub fn text(&self, tick: Tick) -> String {
        match &self.suffix {
            Some((known, suffix)) if tick >= *known => format!("{}: {suffix}", self.text),
            _ => self.text.clone(),
        }
    }

    /// Near the top of `view`.
    pub fn paint(&self, painter: &Painter, view: Rect, tick: Tick) {
        let (palette, mut painter) = (painter.ctx().palette(), painter.clone());
        if !painter.ctx().settings().reduced_motion {
            let left = self.ticks.end.saturating_sub(tick);
            painter.multiply_opacity((left as f32 / FADE as f32).min(1.0));
        }
        let colour = self
            .side
            .map_or(palette.text, |side| side_colour(&palette, side));
        let colour = colour.lerp_to_gamma(Color32::WHITE, 0.25);
        let mut words = LayoutJob::simple_singleline(self.text(tick), widgets::serif(20.0), colour);
        words.wrap = TextWrapping::truncate_at_width(view.width() - 80.0);
        let words = painter.layout_job(words);
        let area =
            Align2::CENTER_TOP.anchor_size(view.center_top() + vec2(0.0, DROP), words.size());
        painter.rect_filled(
            area.expand2(vec2(20.0, 6.0)),
            18,
            palette.background.gamma_multiply(0.9),
        );
        painter.galley(area.min, words, colour);
    }
}

/// A caption for each moment that the camera sees, as far as there is time to read them.
pub(super) fn choose(playback: &Playback, director: &Director) -> Vec<Caption> {
    let seen = plan::ranked(playback).into_iter().filter(|cue| {
        let named = match &cue.subject {
            CueKind::Spell(casting) => middle(casting.from),
            _ => rect(cue.area).center(),
        };
        let is_in_view = |still| director.area(plan::climax(cue), still).contains(named);
        // These two are seen wherever the camera is.
        let is_everywhere = match &cue.subject {
            CueKind::Rout { rout, .. } => rout.squad.is_none(),
            subject => matches!(subject, CueKind::Enchantment { .. }),
        };
        is_everywhere || (is_in_view(false) && is_in_view(true))
    });
    let moments = seen.map(|cue| {
        let (notice, side) = match cue.subject {
            CueKind::Meeting { .. } => (NOTICE, None),
            CueKind::Charge { .. } | CueKind::Spell(_) => (NOTICE, Some(cue.side)),
            _ => (0, Some(cue.side)),
        };
        let mut caption = Caption::new(
            cue.tick.saturating_sub(notice),
            side,
            playback.headline(cue),
        );
        if let CueKind::Spell(casting) = &cue.subject {
            caption.suffix = Some((plan::climax(cue), casting.result()));
            caption.ticks.end = caption.ticks.end.max(plan::climax(cue) + MIN_READING / 2);
        }
        caption
    });

    let mut opening = opening(playback);
    if director.review.is_some() {
        // In slow motion it is read in far fewer ticks.
        opening.ticks.end = (f64::from(MIN_READING) * REVIEW_SPEED) as Tick;
    }
    let mut chosen: Vec<Caption> = Vec::new();
    for caption in moments.chain([opening]) {
        let Range { start, end } = caption.ticks;
        if chosen
            .iter()
            .all(|other| other.ticks.end <= start || end <= other.ticks.start)
        {
            chosen.push(caption);
        }
    }
    chosen.extend(playback.outcome().map(|outcome| {
        let winner = playback.army_mid_sentence(outcome.winner);
        let text = match playback.reason_for_victory() {
            Some(reason) => format!("The field is won by {winner}: {reason}"),
            None => format!("The field is won by {winner}"),
        };
        Caption::new(
            playback.ready_until() + LAST_BLOW,
            Some(outcome.winner),
            text,
        )
    }));
    chosen.sort_by_key(|caption| caption.ticks.start);
    let mut next = Tick::MAX;
    for Caption { ticks, .. } in chosen.iter_mut().rev() {
        ticks.end = ticks.end.max(ticks.start + READING).min(next);
        next = ticks.start;
    }
    chosen
}

/// Who fights, and with how many.
fn opening(playback: &Playback) -> Caption {
    // Some units bring others with them, who come with the first tick.
    let mut scene = playback.opening();
    playback.seek(&mut scene, 0);
    let [attackers, defenders] = scene.standing().map(thousands);
    let text = format!(
        "{} against {}: {attackers} to {defenders}",
        playback.army_name(Side::Attacker),
        playback.army_mid_sentence(Side::Defender),
    );
    Caption::new(0, None, text)
}
