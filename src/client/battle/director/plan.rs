//! Choosing the shots: first the moments most worth seeing, then something to watch between them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem::discriminant;
use std::ops::Range;

use bevy_egui::egui::{Rect, Vec2, vec2};

use super::{CLOSE, CameraShot, GLIDE, MARGIN, champions, close_up, rect, seconds, wide_shot};
use crate::battle::{Cue, CueKind, Playback, ROUND, Rout, Side, Tick};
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
/// The pace while nobody is hurt, and the most that a pursuit is hurried by.
const LULL_PACE: u8 = 3;
const MAX_PACE: u8 = 32;
/// A pursuit is hurried so as to take about this long.
const PURSUIT: Tick = seconds(2.0);
/// A blow within so many squares of a fight is part of it.
const NEAR: f32 = 3.0;
/// In squares: the most that is shown so as to have both a caster and its victims in view.
const LONG: Vec2 = vec2(44.0, 30.0);
/// How much closer a held shot creeps.
const PUSH_IN: f32 = 0.94;

/// The cues that are worth seeing, the best first.
pub(super) fn ranked(playback: &Playback) -> Vec<&Cue> {
    let mut cues: Vec<_> = playback.cues().iter().collect();
    cues.sort_by_key(|cue| cue.tick);
    let mut seen = HashMap::new();
    let mut ranked = Vec::new();
    for cue in cues {
        if !matters(playback, cue) {
            continue;
        }
        let sort = match &cue.subject {
            CueKind::Spell(casting) => (Some(casting.spell), false),
            CueKind::Rout { rout, .. } => (None, rout.squad.is_none()),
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

/// Little is worth turning from a champion for, or slowing down a pursuit.
fn matters(playback: &Playback, cue: &Cue) -> bool {
    let is_decisive = match &cue.subject {
        CueKind::Rout { rout, .. } => rout.squad.is_none(),
        subject => matches!(subject, CueKind::Fall { .. }),
    };
    let is_far = champions(playback, cue.tick).is_some_and(|them| {
        !them
            .expand2(CLOSE / 2.0)
            .expand(NEAR)
            .intersects(rect(cue.area))
    });
    is_decisive || !(is_far || is_pursuit(playback, cue.tick))
}

/// From 0 to 100.
fn interest(cue: &Cue) -> u32 {
    match &cue.subject {
        CueKind::Charge { .. } => 100,
        CueKind::Meeting { .. } => 98,
        CueKind::Rout {
            rout: Rout { squad: None, .. },
            ..
        } => 95,
        CueKind::Enchantment { .. } => 80,
        CueKind::Fall { .. } => 70,
        CueKind::Spell(casting) => 10 + casting.strength().min(80),
        CueKind::Rout { units, .. } => 25 + (2 * units).min(50),
    }
}

/// When a moment comes to a head.
pub(super) fn climax(cue: &Cue) -> Tick {
    match &cue.subject {
        CueKind::Spell(casting) => casting.lands.unwrap_or(cue.tick),
        _ => cue.tick,
    }
}

/// The few rows of a long line that lie round a place, which are all that a close shot has room for.
fn rows_round(fight: Rect, place: Rect) -> Rect {
    let rows = Rect::from_x_y_ranges(fight.x_range(), place.y_range().expand(CLOSE.y / 2.0));
    fight.intersect(rows)
}

fn framed(playback: &Playback, cue: &Cue) -> CameraShot {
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
    // A blow is shown with the fight that it is part of.
    let fight = fighting(playback, cue.tick)
        .filter(|fight| fight.expand(NEAR).intersects(area))
        .map_or(area, |fight| fight.union(area));
    let clash = match champions(playback, cue.tick) {
        Some(_) => fight,
        None => rows_round(fight, area),
    };
    let end = climax(cue) + MIN_HOLD;
    let (from, to) = match &cue.subject {
        CueKind::Charge { .. } => {
            let [from, to] = [-2.0, 1.0].map(|by| close_up(clash).translate(by * onward));
            (from, to)
        }
        CueKind::Rout { .. } => {
            let fled = area.union(area.translate(-8.0 * onward));
            (close_up(area), close_up(fled))
        }
        // The caption names the caster, so it is the victims who are left out if any must be.
        CueKind::Spell(casting) => {
            let caster = Rect::from_pos(middle(casting.from));
            let mut both = [fight, area]
                .map(|it| it.union(caster).expand2(MARGIN))
                .into_iter();
            let both = both.find(|both| both.width() < LONG.x && both.height() < LONG.y);
            held(both.map_or(close_up(caster), |both| {
                Rect::from_center_size(both.center(), both.size().max(CLOSE))
            }))
        }
        CueKind::Enchantment { .. } => (close_up(area), close_up(area).scale_from_center(1.3)),
        CueKind::Meeting { .. } | CueKind::Fall { .. } => held(close_up(clash)),
    };
    CameraShot {
        start: cue.tick.saturating_sub(LEAD),
        end,
        from,
        to,
        pace: 1,
    }
}

pub(super) fn shots(playback: &Playback) -> Vec<CameraShot> {
    let mut featured: Vec<CameraShot> = Vec::new();
    for cue in ranked(playback) {
        let shot = framed(playback, cue);
        let is_free = |other: &CameraShot| other.end <= shot.start || shot.end <= other.start;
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
    for shot in &mut shots {
        keep_champions_in(playback, shot);
    }
    shots
}

/// Widens a shot to wherever they go, until the camera has left it.
fn keep_champions_in(playback: &Playback, shot: &mut CameraShot) {
    let ticks = (shot.start..shot.end + GLIDE).step_by(seconds(0.25) as usize);
    for them in ticks.filter_map(|tick| champions(playback, tick)) {
        let them = them.expand2(MARGIN);
        (shot.from, shot.to) = (shot.from.union(them), shot.to.union(them));
    }
}

/// Finds something to show from the last shot until `end`.
fn fill(playback: &Playback, shots: &mut Vec<CameraShot>, end: Tick) {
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
        } else if is_pursuit(playback, start) {
            // One shot for all of it, but for the end of the battle.
            if end > playback.ready_until() {
                end - FILLER
            } else {
                end
            }
        } else {
            start + FILLER
        };
        shots.push(filler(playback, count, start..stop));
        (start, count) = (stop, count + 1);
    }
}

/// A shot that comes after `count` others since the last great moment.
fn filler(playback: &Playback, count: usize, ticks: Range<Tick>) -> CameraShot {
    let Range { start, end } = ticks;
    let mut rounds = (start..end).step_by(ROUND as usize).chain([end]);
    let thickest = fighting(playback, start.midpoint(end))
        .or_else(|| rounds.find_map(|tick| fighting(playback, tick)));
    let is_last = end > playback.ready_until();
    let pace = match thickest {
        _ if start == 0 || is_last => 1,
        _ if is_pursuit(playback, start) => {
            ((end - start) / PURSUIT).clamp(LULL_PACE.into(), MAX_PACE.into()) as u8
        }
        Some(_) => 1,
        None => LULL_PACE,
    };
    let victors = || {
        let winner = playback.outcome().filter(|_| is_last)?.winner;
        playback.surveys().last()?.bodies[winner as usize].map(rect)
    };
    let subject = champions(playback, start.midpoint(end))
        .or_else(victors)
        .or_else(|| {
            // It goes close, then shows the whole line, then stands back to show who is winning.
            let fight = thickest.filter(|_| start > 0 && pace == 1)?;
            let close = rows_round(fight, Rect::from_pos(fight.center()));
            [Some(close), Some(fight), None][count % 3]
        });
    let (from, to) = match subject {
        Some(area) => (close_up(area), close_up(area).scale_from_center(PUSH_IN)),
        None => (wide_shot(playback, start), wide_shot(playback, end)),
    };
    CameraShot {
        start,
        end,
        from,
        to,
        pace,
    }
}

/// Where the blows fall thickest in a tick's round.
fn fighting(playback: &Playback, tick: Tick) -> Option<Rect> {
    let surveys = playback.surveys();
    let begun = surveys.partition_point(|survey| survey.tick <= tick);
    surveys[..begun].last()?.fighting.map(rect)
}

/// Whether an army has broken by a tick, so that little is left but running.
fn is_pursuit(playback: &Playback, tick: Tick) -> bool {
    let mut breaks = Side::ARMIES
        .into_iter()
        .filter_map(|side| playback.broken_at(side));
    breaks.any(|broken| broken < tick)
}
