//! What a battle leaves of each unit, for a game in which they go on to others.

use std::collections::BTreeMap;

use bevy::prelude::Resource;

use super::{BattleDetails, Fight, Presence, SquadId, UnitId};
use crate::battle::magic::{self, Gems, Path};
use crate::battle::{Ability, Affliction, Origin, Party, Side};

#[derive(Clone, Debug, PartialEq)]
pub struct Fates {
    pub winner: Side,
    /// All but those who were called up for this battle alone, in the order of their arrival.
    pub units: Vec<UnitFate>,
    /// How many of each army's blood slaves still live.
    pub blood_slaves: [u32; 2],
    /// How many of the level's corpses were raised.
    pub corpses_used: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitFate {
    pub party: Party,
    /// Which of its squad's [`members`](crate::battle::Squad::members) it is one of.
    pub member: usize,
    pub end: UnitEnd,
    pub lasting: LastingEffects,
}

/// How a unit's battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitEnd {
    Standing,
    Fled,
    /// Magic took it to its capital.
    SentHome,
    /// It holds the field for the enemy, as a commander or not.
    Turned {
        keeps_rank: bool,
    },
    Slain,
    /// Nothing is left that could be brought back.
    Annihilated,
    /// By a spell of this path.
    Banished(Path),
}

/// All that a unit takes away from a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct LastingEffects {
    /// The hit points that it lacks.
    pub wounds: i32,
    pub afflictions: Vec<Affliction>,
    /// What decay has added to its age.
    pub years: i32,
    /// Those gained in this battle.
    pub horror_marks: i32,
    /// The type that it has turned into.
    pub shape: Option<String>,
    /// What a mage has left, its items' gems included and its slaves not.
    pub gems: Option<Gems>,
    /// Counted for commanders only.
    pub kills: u32,
}

/// What the units' components do not tell.
#[derive(Resource, Clone, Debug, Default)]
pub struct FateNotes {
    ends: BTreeMap<UnitId, UnitEnd>,
    kills: BTreeMap<UnitId, u32>,
    corpses_used: u32,
    pub(super) details: BattleDetails,
    /// By side, how many were called and could not come.
    pub(super) not_placed: [u32; 3],
}

impl FateNotes {
    pub fn note_end(&mut self, unit: UnitId, end: UnitEnd) {
        self.ends.insert(unit, end);
    }
}

impl Fight<'_> {
    /// Takes a unit out of the battle by magic, which finds no way from another plane.
    pub fn send_home(&mut self, unit: UnitId) {
        if !self.is_on_other_plane() {
            self.leave(unit);
            self.fate_notes.note_end(unit, UnitEnd::SentHome);
        }
    }

    /// How many of the soulless that a spell calls do rise: one a corpse, and half of the rest.
    pub fn use_corpses(&mut self, called: u32) -> u32 {
        let Some(corpses) = self.setup().level.corpses else {
            return called;
        };
        let found = called.min(corpses - self.fate_notes.corpses_used);
        self.fate_notes.corpses_used += found;
        found + (called - found).div_ceil(2)
    }

    pub(super) fn credit_kill(&mut self, victim: UnitId, killer: Option<UnitId>) {
        let counts = |&by: &UnitId| self.is_commander(by) && self.side(by) != self.side(victim);
        if let Some(killer) = killer.filter(counts) {
            *self.fate_notes.kills.entry(killer).or_default() += 1;
        }
    }

    pub(super) fn fates(&self) -> Fates {
        let mut fates = Fates {
            winner: self.clock.winner.unwrap_or(Side::Defender),
            units: Vec::new(),
            blood_slaves: [0; 2],
            corpses_used: self.fate_notes.corpses_used,
        };
        let mut members: BTreeMap<SquadId, _> = BTreeMap::new();
        for unit in self.unit_ids() {
            let identity = self.identity(unit);
            let plan = &self.squads[identity.first_squad].plan;
            let end = self.end(unit, plan.party.side);
            if identity.origin == Origin::Summoned {
                let is_kept = self.has(unit, Ability::BloodSlave)
                    && matches!(end, UnitEnd::Standing | UnitEnd::Fled);
                if let Some(slaves) = fates.blood_slaves.get_mut(plan.party.side as usize) {
                    *slaves += u32::from(is_kept);
                }
                continue;
            }
            let places = members.entry(identity.first_squad).or_insert_with(|| {
                let listed = plan.members.iter().enumerate();
                listed.flat_map(|(n, &(_, count))| std::iter::repeat_n(n, count as usize))
            });
            fates.units.push(UnitFate {
                party: plan.party,
                member: places.next().unwrap_or(0),
                end,
                lasting: self.lasting_effects(unit),
            });
        }
        fates
    }

    fn end(&self, unit: UnitId, first_side: Side) -> UnitEnd {
        let noted = self.fate_notes.ends.get(&unit).copied();
        match (self.position(unit).presence, self.side(unit)) {
            (Presence::Dead, _) => noted
                .filter(|&end| end != UnitEnd::SentHome)
                .unwrap_or(UnitEnd::Slain),
            (Presence::Fled, side) if side == first_side => noted.unwrap_or(UnitEnd::Fled),
            (_, side) if side == first_side => UnitEnd::Standing,
            // A turncoat who runs is lost to both armies.
            (Presence::Fled, _) | (_, Side::Wild) => UnitEnd::Slain,
            _ => UnitEnd::Turned {
                keeps_rank: self.is_commander(unit),
            },
        }
    }

    fn lasting_effects(&self, unit: UnitId) -> LastingEffects {
        let (identity, profile) = (self.identity(unit), self.profile(unit));
        let mut afflictions = self.afflictions(unit);
        // A soul vessel takes its old body again after the battle, and its wits with it.
        if identity.true_form.is_some() {
            afflictions.set.remove(Affliction::Feebleminded);
        }
        let kind = identity.true_form.unwrap_or(profile.kind);
        let shape = (kind != identity.first_kind).then(|| self.setup().units.key(kind));
        LastingEffects {
            wounds: (profile.max_hp() - self.hp(unit)).max(0),
            afflictions: afflictions.list(),
            years: self.health(unit).decay,
            horror_marks: magic::marks_gained(self, unit),
            shape: shape.flatten().map(str::to_owned),
            gems: magic::gems_left(self.magic, unit),
            kills: self.fate_notes.kills.get(&unit).copied().unwrap_or(0),
        }
    }
}
