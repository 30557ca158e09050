//! How long a spell takes, what interrupts it, and when innate casters cast.

use super::{Caster, Spell};

impl Caster {
    /// The time that this caster needs for `spell`, in percent of a round.
    pub fn casting_time(&self, spell: &Spell) -> i32 {
        let sung = if self.spellsinger { 150 } else { 100 };
        casting_time(spell) * sung / 100 * (100 - self.fast_casting.clamp(0, 100)) / 100
    }
}

/// A spell's own casting time, in percent of a round.
pub fn casting_time(spell: &Spell) -> i32 {
    let gems = i32::from(spell.gems);
    match spell.time {
        Some(time) => i32::from(time),
        None if gems == 0 => 100,
        None if spell.enchants() => 175 + 25 * gems,
        None if gems >= 3 || spell.covers_field() => 125 + 25 * gems,
        None => 100 + 25 * gems,
    }
}

/// Ticks of recovery after a spell, which is also the mean time of its preparation.
pub fn recovery_ticks(casting_time: i32) -> i32 {
    75 * casting_time / 2
}

/// Ticks of preparation, given a roll of a d1000.
pub fn preparation_ticks(casting_time: i32, d1000: i32) -> i32 {
    (recovery_ticks(casting_time) + d1000 - 501).max(1)
}

/// The percent chance that a wound breaks a caster's preparation.
///
/// `jolt` is the strength of an effect made to interrupt, and 0 for a plain wound.
pub fn interruption_chance(
    damage: i32,
    jolt: i32,
    max_hp: i32,
    combat_caster: bool,
    mindless: bool,
) -> i32 {
    let chance = jolt + 25 + damage.saturating_mul(100) / max_hp.max(1);
    chance >> (u8::from(combat_caster) + u8::from(mindless))
}

/// The first tick from `now` on at which an innate caster with `spells` a round may cast.
pub fn next_innate_tick(spells: u8, unit_number: u32, now: u32) -> u32 {
    const BEAT: u32 = 1880;
    let offset = (unit_number % 188).saturating_sub(1) * 10;
    let casts_on = |beat: u32| match spells {
        0 | 1 => beat.is_multiple_of(4),
        2 => beat.is_multiple_of(2),
        3 => beat % 4 != 1,
        _ => true,
    };
    let mut beat = now.saturating_sub(offset).div_ceil(BEAT);
    while !casts_on(beat) {
        beat += 1;
    }
    beat * BEAT + offset
}
