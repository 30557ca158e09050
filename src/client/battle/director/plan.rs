//! Choosing the shots: first the moments most worth seeing, then something to watch between them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem::discriminant;
use std::ops::Range;

use bevy_egui::egui::{Rect, Vec2, vec2};

use super::{GLIDE, MEDIUM, Shot, close_up, ground_held, rect, seconds, wide_shot};
use crate::battle::{Cue, Playback, ROUND, Rout, Side, Subject, Tick};
use crate::client::battle::field::viewport::middle;

/// The camera sets off this long before a moment, and so is at rest when it comes.
const LEAD: Tick = GLIDE + seconds(0.3);
/// How long it stays after the moment: at the least, and if nothing else calls.
const MIN_HOLD: Tick = seconds(1.3);
const HOLD: Tick = seconds(2.2);
/// The least that the armies are shown for at the start.
const MIN_OPENING: Tick = seconds(1.0);
/// The length of a shot between moments, which may be up to twice this.
const FILLER: Tick = seconds(2.8);
/// A cue of less interest is passed over.
const MIN_INTEREST: u32 = 25;
/// The pace while nobody is hurt or an army has broken, and while both are so.
const LULL_PACE: u8 = 3;
const FLIGHT_PACE: u8 = 8;
/// How much closer a held shot creeps.
const PUSH_IN: f32 = 0.94;

/// The cues that are worth seeing, the best first.
pub(super) fn ranked(playback: &Playback) -> Vec<&Cue> {
    let mut cues: Vec<_> = playback.cues().iter().collect();
    cues.sort_by_key(|cue| cue.tick);
    let mut seen = HashMap::new();
    let mut ranked = Vec::new();
    for cue in cues {
        let sort = match &cue.subject {
            Subject::Spell(casting) => (Some(casting.spell), false),
            Subject::Rout { rout, .. } => (None, rout.squad.is_none()),
            _ => (None, false),
        };
        // Each of a sort is a little less news than the last.
        let earlier = seen
            .entry((discriminant(&cue.subject), sort))
            .or_insert(0_u32);
        let interest = interest(cue) * 8 / (8 + *earlier);
        if interest >= MIN_INTEREST {
            *earlier += 1;
            ranked.push((interest, cue));
        }
    }
    ranked.sort_by_key(|&(interest, _)| Reverse(interest));
    ranked.into_iter().map(|(_, cue)| cue).collect()
}

/// From 0 to 100.
fn interest(cue: &Cue) -> u32 {
    match &cue.subject {
        Subject::Charge { .. } => 100,
        Subject::Meeting { .. } => 98,
        Subject::Rout {
            rout: Rout { squad: None, .. },
            ..
        } => 95,
        Subject::Enchantment { .. } => 80,
        Subject::Fall { .. } => 70,
        Subject::Spell(casting) => 10 + casting.strength().min(80),
        Subject::Rout { units, .. } => 25 + (2 * units).min(50),
    }
}

/// When a moment comes to a head.
pub(super) fn climax(cue: &Cue) -> Tick {
    match &cue.subject {
        Subject::Spell(casting) => casting.lands.unwrap_or(cue.tick),
        _ => cue.tick,
    }
}

fn framed(playback: &Playback, cue: &Cue) -> Shot {
    let area = rect(cue.area);
    let onward = vec2(
        if cue.side == Side::Attacker {
            1.0
        } else {
            -1.0
        },
        0.0,
    );
    let held = |area: Rect| (area, area.scale_from_center(PUSH_IN));
    let moving = |by: Vec2| (close_up(area).translate(-by), close_up(area).translate(by));
    let end = climax(cue) + MIN_HOLD;
    let (from, to) = match &cue.subject {
        Subject::Charge { .. } => moving(3.0 * onward),
        Subject::Rout {
            rout: Rout { squad: None, .. },
            ..
        } => {
            let army = |tick| close_up(ground_held(playback, &[cue.side], tick));
            (army(cue.tick), army(end))
        }
        Subject::Rout { .. } => moving(-2.0 * onward),
        Subject::Spell(casting) => {
            let both = area.union(Rect::from_pos(middle(casting.from)));
            let fits = both.width() < MEDIUM.x && both.height() < MEDIUM.y;
            held(close_up(if fits { both } else { area }))
        }
        Subject::Enchantment { .. } => (close_up(area), close_up(area).scale_from_center(1.3)),
        Subject::Meeting { .. } | Subject::Fall { .. } => held(close_up(area)),
    };
    Shot {
        start: cue.tick.saturating_sub(LEAD),
        end,
        from,
        to,
        pace: 1,
    }
}

pub(super) fn shots(playback: &Playback) -> Vec<Shot> {
    let mut featured: Vec<Shot> = Vec::new();
    for cue in ranked(playback) {
        let shot = framed(playback, cue);
        let is_free = |other: &Shot| other.end <= shot.start || shot.end <= other.start;
        if shot.start >= MIN_OPENING && featured.iter().all(is_free) {
            featured.push(shot);
        }
    }
    featured.sort_by_key(|shot| shot.start);

    let mut shots = Vec::new();
    for shot in featured {
        fill(playback, &mut shots, shot.start);
        shots.push(shot);
    }
    fill(playback, &mut shots, playback.ready_until() + HOLD);
    shots
}

/// Finds something to show from the last shot until `end`.
fn fill(playback: &Playback, shots: &mut Vec<Shot>, end: Tick) {
    let mut start = 0;
    if let Some(last) = shots.last_mut() {
        let lingered = last.end + HOLD - MIN_HOLD;
        if end < lingered + FILLER {
            return last.end = last.end.max(end);
        }
        (last.end, start) = (lingered, lingered);
    }
    let mut count = 0;
    while start < end {
        // Counted from the start, so that more of the log changes only the last of them.
        let stop = if end - start < 2 * FILLER {
            end
        } else {
            start + FILLER
        };
        shots.push(filler(playback, count, start..stop));
        (start, count) = (stop, count + 1);
    }
}

/// A shot that comes after `count` others since the last great moment.
fn filler(playback: &Playback, count: usize, ticks: Range<Tick>) -> Shot {
    let Range { start, end } = ticks;
    let surveys = playback.surveys();
    let round_at = |tick| {
        surveys
            .partition_point(|survey| survey.tick <= tick)
            .saturating_sub(1)
    };
    let fighting = |tick| surveys.get(round_at(tick))?.fighting.map(rect);
    let mut rounds = (start..end).step_by(ROUND as usize).chain([end]);
    let thickest = fighting(start.midpoint(end)).or_else(|| rounds.find_map(fighting));
    let is_edge = start == 0 || end > playback.ready_until();
    let pace = match (thickest.is_none(), is_pursuit(playback, start)) {
        _ if is_edge => 1,
        (false, false) => 1,
        (true, true) => FLIGHT_PACE,
        _ => LULL_PACE,
    };
    // Now and then it stands back, to show who is winning.
    let (from, to) = match thickest.filter(|_| start > 0 && pace == 1 && count % 3 != 1) {
        Some(area) => (close_up(area), close_up(area).scale_from_center(PUSH_IN)),
        None => (wide_shot(playback, start), wide_shot(playback, end)),
    };
    Shot {
        start,
        end,
        from,
        to,
        pace,
    }
}

/// Whether an army has broken by a tick, so that the end is no longer in doubt.
fn is_pursuit(playback: &Playback, tick: Tick) -> bool {
    playback.cues().iter().any(|cue| {
        cue.tick < tick
            && matches!(
                cue.subject,
                Subject::Rout {
                    rout: Rout { squad: None, .. },
                    ..
                }
            )
    })
}
