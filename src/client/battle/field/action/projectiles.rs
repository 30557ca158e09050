//! Missiles and spells, from the hand that looses them to where they land.

use std::ops::Range;

use super::gestures::{CAST, SHOOT};
use super::{LANDING, MAX_MISSILE_LEAD, NUMBER, Reader, SPELL_LEAD, VisualKind, WAKE};
use crate::battle::magic::{Area, MagicEvent, SpellLook as Family};
use crate::battle::{Ability, Flight, HarmSource, Square, Tick, UnitId};
use crate::client::battle::field::noise;
use crate::client::battle::field::shots::{Missile, Shot};

/// An area with more squares than this is drawn on a sample of them.
const MAX_SQUARES: usize = 90;

impl Reader<'_> {
    pub(super) fn magic(&mut self, tick: Tick, event: &MagicEvent) {
        let spells = &self.playback.setup().magic;
        match *event {
            MagicEvent::Prepare { caster, spell, .. } if tick <= self.scene.tick => {
                if let Some(gesture) = self.action.gestures.get_mut(caster.0 as usize) {
                    gesture.spell = Some(spells[spell].look());
                }
            }
            MagicEvent::Cast {
                caster,
                spell,
                look: family,
                from,
                target,
                ..
            } => {
                let (release, spell) = (tick.saturating_sub(SPELL_LEAD), &spells[spell]);
                self.act(caster, CAST, release);
                self.show(
                    release,
                    2 * SPELL_LEAD,
                    VisualKind::Release { caster, family },
                );
                if let Some(gesture) = self.action.gestures.get_mut(caster.0 as usize) {
                    gesture.spell.get_or_insert(family);
                }
                let Some(to) = target.filter(|&to| to != from) else {
                    return;
                };
                self.face(caster, to, release);
                // One that cannot stray lands as it is cast, and has no flight in the log.
                if spell.never_strays() && !spell.covers_field() && !spell.enchants() {
                    let is_single = spell
                        .parts
                        .first()
                        .is_some_and(|part| part.area == Area::One);
                    self.fly(
                        release..tick,
                        Shot::Magic(family),
                        caster,
                        [from, to],
                        is_single,
                    );
                }
            }
            MagicEvent::Cover {
                look, ref squares, ..
            } => self.land(tick, Shot::Magic(look), squares),
            MagicEvent::Touch { unit, spell } => self.touch(tick, unit, spells[spell].look()),
            MagicEvent::Jump { from, to, .. } => {
                self.show(tick, WAKE, VisualKind::Jump { from, to })
            }
            MagicEvent::Enchant {
                caster,
                look: family,
                ..
            } => {
                self.show(tick, LANDING, VisualKind::Wave { caster, family });
            }
            _ => {}
        }
    }

    pub(super) fn launch(&mut self, flight: &Flight) {
        let setup = self.playback.setup();
        let mut shot = Shot::of(setup, flight.source, flight.kinds);
        let shooter = self.scene.units.get(flight.by.0 as usize);
        let profile = shooter.map(|unit| self.playback.profile(unit.profile));
        if matches!(shot, Shot::Missile(Missile::Arrow | Missile::Bolt))
            && profile.is_some_and(|profile| profile.has(Ability::FlamingArrows))
        {
            shot = Shot::Missile(Missile::FireArrow);
        }
        let (lead, is_single) = match flight.source {
            HarmSource::Weapon(weapon) => {
                let lead =
                    (800 + 40 * flight.from.distance(flight.aim) as Tick).min(MAX_MISSILE_LEAD);
                let release = flight.launched.saturating_sub(lead);
                self.act(flight.by, SHOOT, release);
                self.face(flight.by, flight.aim, release);
                (lead, setup.weapons[weapon].area == 0)
            }
            HarmSource::Spell(spell) => {
                let first = setup.magic[spell].parts.first();
                (SPELL_LEAD, first.is_some_and(|part| part.area == Area::One))
            }
            _ => (SPELL_LEAD, true),
        };
        let ticks = flight.launched.saturating_sub(lead)..flight.lands;
        self.fly(ticks, shot, flight.by, [flight.from, flight.to], is_single);
    }

    /// What strikes an area has a landing of its own in the log, unlike what strikes a single unit.
    fn fly(
        &mut self,
        ticks: Range<Tick>,
        shot: Shot,
        by: UnitId,
        [from, to]: [Square; 2],
        is_single: bool,
    ) {
        let length = ticks.end.saturating_sub(ticks.start);
        // Thunder falls from the sky, and not from the caster's hand.
        let is_thunder = shot == Shot::Magic(Family::Lightning) && !is_single;
        if !is_thunder
            && length > 0
            && (0..i64::from(length + WAKE)).contains(&self.since(ticks.start))
        {
            self.push(
                ticks.start,
                length,
                VisualKind::Flight { shot, by, from, to },
            );
        }
        if is_single
            && !matches!(shot, Shot::Missile(Missile::Arrow | Missile::Bolt))
            && self.is_on(ticks.end, LANDING)
        {
            let squares = vec![to];
            self.push(
                ticks.end,
                LANDING,
                VisualKind::Landing {
                    shot,
                    squares,
                    is_area: false,
                },
            );
        }
    }

    pub(super) fn land(&mut self, tick: Tick, shot: Shot, squares: &[Square]) {
        // A ward shows on those whom it guards.
        self.covered = Some(tick).filter(|_| shot != Shot::Magic(Family::Ward));
        if self.is_on(tick, LANDING) {
            let share = MAX_SQUARES as f32 / squares.len() as f32;
            let sample = (0..)
                .zip(squares)
                .filter(|&(place, _)| noise(place, tick) < share);
            let squares = sample.map(|(_, &square)| square).collect();
            self.push(
                tick,
                LANDING,
                VisualKind::Landing {
                    shot,
                    squares,
                    is_area: true,
                },
            );
        }
    }

    /// A spell shows once on a unit, and not at all if it has shown on its square.
    pub(super) fn touch(&mut self, tick: Tick, unit: UnitId, family: Family) {
        let is_new = self.touched.replace((tick, unit)) != Some((tick, unit));
        if is_new && self.covered != Some(tick) {
            self.show(tick, NUMBER, VisualKind::Touch { unit, family });
        }
    }
}
