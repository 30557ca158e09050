//! Checks that stored events speak only of things that exist, since a playback takes that on trust.

use crate::battle::magic::{MagicChance, MagicEvent, SpellId};
use crate::battle::{
    Entry, Event, Field, HarmSource, Loadout, ProfileId, ROUND, Setup, Side, SquadId, UnitId,
};

/// Far more than the turn limit allows.
const MAX_ROUNDS: usize = 400;

/// What exists so far.
struct Known<'a> {
    setup: &'a Setup,
    profiles: usize,
    squads: u32,
    units: u32,
}

pub fn check(
    setup: &Setup,
    field: Field,
    loadouts: &[Loadout],
    rounds: &[Vec<Entry>],
) -> Result<(), String> {
    let mut known = Known {
        setup,
        profiles: loadouts.len(),
        squads: 0,
        units: 0,
    };
    if ![field.length, field.width]
        .iter()
        .all(|side| (1..=Field::MAX_SIDE).contains(side))
    {
        return Err("its field is of an impossible size".to_owned());
    }
    if !loadouts.iter().all(|loadout| setup.units.has(loadout.kind)) {
        return Err("a profile is of an unknown type of unit".to_owned());
    }
    let last = rounds.last().and_then(|entries| entries.last());
    if !(2..=MAX_ROUNDS).contains(&rounds.len())
        || !last.is_some_and(|last| matches!(last.event, Event::End { .. }))
    {
        return Err("its events do not run to the end of a battle".to_owned());
    }
    for (round, entries) in (0..).zip(rounds) {
        let is_in_order = entries.is_sorted_by_key(|entry| entry.tick)
            && entries.last().is_none_or(|last| last.tick <= round * ROUND);
        if !is_in_order || !entries.iter().all(|entry| known.admits(&entry.event)) {
            return Err(format!("an event of round {round} makes no sense"));
        }
    }
    Ok(())
}

impl Known<'_> {
    fn admits(&mut self, event: &Event) -> bool {
        let (units, weapons) = (&self.setup.units, &self.setup.weapons);
        let details_hold = match event {
            Event::Muster(plan) => {
                self.squads += 1;
                plan.members
                    .iter()
                    .all(|(loadout, _)| units.has(loadout.kind))
            }
            Event::Arrive(arrival) => {
                let is_next =
                    arrival.unit == UnitId(self.units) && arrival.by != Some(arrival.unit);
                self.units += 1;
                is_next
                    && units.has(arrival.kind)
                    && self.profile(arrival.profile)
                    && self.squad(arrival.squad)
            }
            Event::Target { squad, target } => self.squad(*squad) && self.squad(*target),
            Event::Strike(strike) => {
                weapons.has(strike.weapon) && strike.profiles.iter().all(|&id| self.profile(id))
            }
            Event::Launch(flight) => self.source(flight.source) && flight.launched <= flight.lands,
            Event::MissileRoll(roll) => self.source(roll.cause.source),
            Event::Blast(blast) => self.source(blast.source),
            Event::Cloud(cloud) => self.source(cloud.source),
            Event::Wound(wound) => self.source(wound.cause.source) && self.profile(wound.profile),
            Event::Hurt(hurt) => self.source(hurt.source),
            Event::Fatigue { source, .. } => source.is_none_or(|source| self.source(source)),
            Event::Changed { profile, .. } => self.profile(*profile),
            Event::Shape { kind, .. } | Event::NotPlaced { kind, .. } => units.has(*kind),
            Event::Turned { squad, .. } => self.squad(*squad),
            Event::Morale(check) => self.squad(check.squad),
            Event::Rout(rout) => rout.squad.is_none_or(|squad| self.squad(squad)),
            Event::Death { cause, .. } => self.source(cause.source),
            Event::Magic(magic) => self.magic(magic),
            Event::End { winner, .. } => *winner != Side::Wild,
            _ => true,
        };
        details_hold
            && event
                .units()
                .into_iter()
                .flatten()
                .all(|unit| unit.0 < self.units)
    }

    fn magic(&self, event: &MagicEvent) -> bool {
        match *event {
            MagicEvent::Choice { ref scores, .. } => {
                scores.iter().all(|&(spell, _)| self.spell(spell))
            }
            MagicEvent::Prepare { spell, .. }
            | MagicEvent::NotCast { spell, .. }
            | MagicEvent::Cast { spell, .. }
            | MagicEvent::Cover { spell, .. }
            | MagicEvent::Touch { spell, .. }
            | MagicEvent::Boost { spell, .. }
            | MagicEvent::Jump { spell, .. }
            | MagicEvent::SlaveFatigue { spell, .. }
            | MagicEvent::Enchant { spell, .. }
            | MagicEvent::EnchantmentEnds { spell, .. }
            | MagicEvent::Chance {
                on: MagicChance::Interruption(spell),
                ..
            } => self.spell(spell),
            _ => true,
        }
    }

    fn source(&self, source: HarmSource) -> bool {
        match source {
            HarmSource::Weapon(weapon) => self.setup.weapons.has(weapon),
            HarmSource::Spell(spell) => self.spell(spell),
            _ => true,
        }
    }

    fn spell(&self, spell: SpellId) -> bool {
        self.setup.magic.has(spell)
    }

    fn profile(&self, profile: ProfileId) -> bool {
        (profile.0 as usize) < self.profiles
    }

    fn squad(&self, squad: SquadId) -> bool {
        squad.0 < self.squads
    }
}
