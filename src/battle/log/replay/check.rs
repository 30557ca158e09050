//! Checks that stored events speak only of things that exist, since a playback takes that on trust.

use crate::battle::magic::{MagicChance, MagicEvent, SpellId};
use crate::battle::{
    Entry, Event, Field, HarmSource, Loadout, ProfileId, ROUND, Setup, Side, SquadId, UnitId,
};

/// Far more than the turn limit allows.
const MAX_ROUNDS: u32 = 400;
/// More than the largest armies and all that they could summon, and so many changes of side.
const MAX_UNITS: u32 = 400_000;
const MAX_SQUADS: u32 = 1_000_000;

/// What exists so far.
pub struct Known<'a> {
    setup: &'a Setup,
    profiles: usize,
    squads: u32,
    units: u32,
    rounds: u32,
    has_ended: bool,
}

impl<'a> Known<'a> {
    pub fn new(setup: &'a Setup, field: Field, loadouts: &[Loadout]) -> Result<Self, String> {
        if ![field.length, field.width]
            .iter()
            .all(|side| (1..=Field::MAX_SIDE).contains(side))
        {
            return Err("its field is of an impossible size".to_owned());
        }
        if !loadouts.iter().all(|loadout| setup.units.has(loadout.kind)) {
            return Err("a profile is of an unknown type of unit".to_owned());
        }
        Ok(Self {
            setup,
            profiles: loadouts.len(),
            squads: 0,
            units: 0,
            rounds: 0,
            has_ended: false,
        })
    }

    /// Takes in the next round, starting with the deployment.
    pub fn check_round(&mut self, entries: &[Entry]) -> Result<(), String> {
        let (round, last) = (self.rounds, entries.last());
        if round == MAX_ROUNDS {
            return Err(format!("it has more than {MAX_ROUNDS} rounds"));
        }
        let is_in_order = entries.is_sorted_by_key(|entry| entry.tick)
            && last.is_none_or(|last| last.tick <= round * ROUND);
        if !is_in_order || !entries.iter().all(|entry| self.admits(&entry.event)) {
            return Err(format!("an event of round {round} makes no sense"));
        }
        if self.units > MAX_UNITS || self.squads > MAX_SQUADS {
            return Err("it has more units than any battle".to_owned());
        }
        self.rounds += 1;
        self.has_ended =
            round > 0 && last.is_some_and(|last| matches!(last.event, Event::End { .. }));
        Ok(())
    }

    pub fn check_end(&self) -> Result<(), String> {
        match self.has_ended {
            true => Ok(()),
            false => Err("its events do not run to the end of a battle".to_owned()),
        }
    }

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
