//! A turn's events, gathered into the beats that are shown one after another.

use std::collections::VecDeque;
use std::ops::Range;

use super::effects::Visual;
use super::timeline::{Moment, Timeline};
use super::wording::subject_of;
use crate::chess::{Action, Catalogue, Cause, Effect, Event, PerSide, Position, Square};

const MORALE_SECONDS: f32 = 0.35;
/// How long an effect stays up after it has played, for its caption to be read.
const READING_SECONDS: f32 = 0.4;

/// Events that are shown as one: an effect, with its price, its victims and its bookkeeping.
pub struct Beat {
    pub events: Range<usize>,
    /// The event that says who did what to which square.
    pub lead: Event,
    /// The event that the caption tells: a death if there is one, and otherwise the lead.
    pub headline: Event,
    pub before: Position,
    pub after: Position,
    pub visual: Visual,
    pub timeline: Timeline,
}

impl Beat {
    pub fn all(events: &[Event], start: &Position, units: &Catalogue) -> VecDeque<Self> {
        let (mut beats, mut position) = (VecDeque::new(), start.clone());
        let (mut first, mut morale) = (0, start.morale);
        while first < events.len() {
            let lead = first + usize::from(is_paid_for(&events[first..]));
            let end = lead + 1 + followers(&events[lead], &events[lead + 1..]);
            let before = Position {
                morale,
                ..position.clone()
            };
            events[first..end]
                .iter()
                .for_each(|event| position.apply(event));
            // A guard steps in after a spell is paid for. The price waits for the spell.
            if events[lead].cause != Cause::Action(Action::GuardSwap) {
                morale = position.morale;
            }
            let after = Position {
                morale,
                ..position.clone()
            };
            beats.push_back(Self::new(
                first..end,
                &events[lead..end],
                before,
                after,
                units,
            ));
            first = end;
        }
        beats
    }

    fn new(
        events: Range<usize>,
        shown: &[Event],
        before: Position,
        after: Position,
        units: &Catalogue,
    ) -> Self {
        let lead = &shown[0];
        let is_victim = |event: &&Event| match &event.effect {
            Effect::Died { unit, .. } => event.by.as_ref().is_none_or(|by| by.id != unit.id),
            _ => false,
        };
        let mut beat = Self {
            events,
            lead: lead.clone(),
            headline: shown.iter().find(is_victim).unwrap_or(lead).clone(),
            before,
            after,
            visual: Visual::of(lead, units),
            timeline: Timeline::new([0.0; 6]),
        };
        let [cause, flight, hit, fate] = beat.visual.seconds(beat.source() != beat.target());
        let unless = |is_skipped: bool, seconds: f32| if is_skipped { 0.0 } else { seconds };
        let morale = unless(beat.before.morale == beat.after.morale, MORALE_SECONDS);
        let reading = unless(beat.is_plain(), READING_SECONDS);
        beat.timeline = Timeline::new([cause, flight, hit, fate, morale, reading]);
        beat
    }

    /// A move or a capture that the player chose, which needs no caption.
    pub fn is_plain(&self) -> bool {
        let is_chosen = matches!(self.lead.cause, Cause::Action(action) if action.is_chosen());
        let is_simple = matches!(
            self.visual,
            Visual::Glide | Visual::Jump | Visual::Teleport | Visual::Blade
        );
        is_chosen && is_simple
    }

    /// The square that is acted on. An effect on a whole side has none.
    pub fn target(&self) -> Option<Square> {
        subject_of(&self.lead.effect).or(self.lead.by.as_ref().map(|by| by.at))
    }

    /// The square that the effect comes from, which is its target if it comes from no unit.
    pub fn source(&self) -> Option<Square> {
        self.lead.by.as_ref().map(|by| by.at).or(self.target())
    }

    /// The units, marks and timers as they are shown just now.
    pub fn picture(&self) -> &Position {
        if self.timeline.has_reached(Moment::Fate) {
            &self.after
        } else {
            &self.before
        }
    }

    pub fn morale(&self) -> PerSide<i32> {
        if self.timeline.has_reached(Moment::Morale) {
            self.after.morale
        } else {
            self.before.morale
        }
    }
}

/// Whether the first event is the price of an action, and the second what it bought.
fn is_paid_for(events: &[Event]) -> bool {
    let [price, bought, ..] = events else {
        return false;
    };
    matches!(price.effect, Effect::Morale { .. })
        && matches!(price.cause, Cause::Action(action) if action.is_chosen())
        && price.phase == bought.phase
}

/// How many of the events that follow `lead` are shown with it.
fn followers(lead: &Event, rest: &[Event]) -> usize {
    let doer = |event: &Event| event.by.as_ref().map(|by| by.id);
    let is_same_deed = |next: &&Event| {
        let starts_afresh = match (&lead.effect, &next.effect) {
            // Each leap of a chain, each mark and each death by poison has its own beat.
            (Effect::Died { .. }, Effect::Died { .. }) | (_, Effect::MarkFell { .. }) => true,
            (Effect::Moved { unit, .. }, Effect::Moved { unit: again, .. }) => unit.id == again.id,
            // A trigger can fire on one square after another.
            _ if matches!(lead.cause, Cause::Action(action) if !action.is_chosen()) => {
                let steps_in = matches!(&next.effect, Effect::Moved { unit, .. } if Some(unit.id) == doer(lead));
                !(steps_in || matches!(next.effect, Effect::Morale { .. }))
            }
            _ => !matches!(lead.cause, Cause::Action(_) | Cause::Mark(_)),
        };
        (next.cause, next.phase, doer(next)) == (lead.cause, lead.phase, doer(lead))
            && !starts_afresh
    };
    let shown = rest.iter().take_while(is_same_deed).count();
    shown
        + rest[shown..]
            .iter()
            .take_while(|event| event.is_minor())
            .count()
}
