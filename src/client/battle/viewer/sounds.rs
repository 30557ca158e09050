//! The sound of a battle: a few of its events, picked so that a thousand blows are not a roar.

use std::collections::HashMap;
use std::ops::Range;

use super::clock::{Clock, Speed};
use crate::battle::magic::{MagicEvent, SpellLook as Family};
use crate::battle::{Event, HarmSource, Hit, Playback, ROUND, Tick};
use crate::client::battle::field::looks;
use crate::client::prelude::*;

#[derive(Default)]
pub(super) struct BattleSounds {
    last_heard: HashMap<Sound, Tick>,
}

impl BattleSounds {
    pub fn play(
        &mut self,
        playback: &Playback,
        played: Range<Tick>,
        clock: &Clock,
        shell: &mut Shell,
    ) {
        playback.visit(played, |entry| {
            let Some((sound, rest)) = sound_of(&entry.event) else {
                return;
            };
            let rest = match clock.speed {
                Speed::Slow | Speed::Normal => rest,
                Speed::Fast => 4 * rest,
                Speed::Fastest => 24 * rest,
            };
            if self
                .last_heard
                .get(&sound)
                .is_none_or(|last| last.abs_diff(entry.tick) >= rest)
            {
                self.last_heard.insert(sound, entry.tick);
                shell.play(sound);
            }
        });
    }
}

/// An event's sound, and the ticks before that sound may be heard again.
fn sound_of(event: &Event) -> Option<(Sound, Tick)> {
    let (sound, in_a_round) = match event {
        Event::Strike(strike) if strike.hit == Hit::Clean => (Sound::Blow, 9),
        Event::Strike(strike) if strike.hit == Hit::Shield => (Sound::Parry, 7),
        Event::Launch(flight) if matches!(flight.source, HarmSource::Weapon(_)) => {
            (Sound::Arrow, 6)
        }
        Event::Death { .. } => (Sound::Death, 3),
        Event::Rout(..) => (Sound::Horn, 1),
        Event::End { .. } => (Sound::Victory, 1),
        Event::Magic(magic) if matches!(**magic, MagicEvent::Cast { .. }) => (Sound::Spell, 3),
        Event::Blast(blast) if !looks::is_aura(blast.source) => {
            match looks::element(blast.kinds)? {
                Family::Fire => (Sound::Fire, 3),
                Family::Frost => (Sound::Frost, 3),
                Family::Lightning => (Sound::Thunder, 2),
                _ => return None,
            }
        }
        _ => return None,
    };
    Some((sound, ROUND / in_a_round))
}
