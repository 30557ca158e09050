//! How a battle came to its result: what killed whom, who ran, and what ended it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Fight, Presence, SquadId, UnitId};
use crate::battle::magic::SpellId;
use crate::battle::{Cause, Condition, HarmSource, Id, Origin, RoutCause, Setup, Side, Unit};

/// Kept in every battle, with or without a log.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BattleDetails {
    pub kills: Kills,
    /// By side, the round in which the whole army routed, and why.
    pub army_routs: [Option<(u32, RoutCause)>; 2],
    /// By side, the first squad to fail a morale check: its type of unit, and the round.
    pub first_to_run: [Option<(Id<Unit>, u32)>; 2],
    pub win: WinKind,
    /// The spells that were cast though an import could not carry all their rules over.
    pub incomplete_spells: BTreeSet<SpellId>,
}

/// What gave the winner the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WinKind {
    #[default]
    EnemyDestroyed,
    EnemyBroke,
    EnemyLeaderless,
    /// Its squads left one by one, and the army as a whole never routed.
    EnemyFled,
    TimeRanOut,
    /// The winner was running too, or dead, when the last of the loser left.
    BothRouted,
}

impl WinKind {
    pub fn describe(self) -> &'static str {
        match self {
            Self::EnemyDestroyed => "The enemy was destroyed",
            Self::EnemyBroke => "The enemy routed after heavy losses",
            Self::EnemyLeaderless => "The enemy routed for lack of leaders",
            Self::EnemyFled => "The enemy fled squad by squad",
            Self::TimeRanOut => "Time ran out",
            Self::BothRouted => "Both armies routed or fell",
        }
    }
}

/// One way in which an army loses a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Kill {
    pub victim: Side,
    pub by: Option<(Side, Id<Unit>)>,
    /// `None` for a unit that changed sides, which its army counts as dead.
    pub source: Option<HarmSource>,
}

/// The dead of one battle or of many, by what killed them. Summoned units are not counted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kills(BTreeMap<Kill, u64>);

/// One type of unit with one weapon or spell, or something that no unit wields, such as poison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Killer {
    pub by: Option<(Side, Id<Unit>)>,
    pub means: String,
    pub kills: u64,
}

impl Kills {
    pub fn add(&mut self, kill: Kill, count: u64) {
        *self.0.entry(kill).or_default() += count;
    }

    pub fn merge(&mut self, more: &Self) {
        for (&kill, &count) in &more.0 {
            self.add(kill, count);
        }
    }

    /// What killed the units of `victim`, the deadliest first.
    pub fn killers(&self, setup: &Setup, victim: Side) -> Vec<Killer> {
        let mut by_name = BTreeMap::new();
        for (kill, &kills) in self.0.iter().filter(|(kill, _)| kill.victim == victim) {
            let means = kill
                .source
                .map_or_else(|| "Changing sides".to_owned(), |source| source.name(setup));
            // A unit with items or edits is a type of its own, under the same name.
            let who = kill.by.map(|(side, kind)| (side, &setup.units[kind].name));
            let killer = by_name.entry((who, means.clone())).or_insert(Killer {
                by: kill.by,
                means,
                kills: 0,
            });
            killer.kills += kills;
        }
        let mut killers: Vec<_> = by_name.into_values().collect();
        killers.sort_by_key(|killer| Reverse(killer.kills));
        killers
    }
}

impl Fight<'_> {
    /// The army that a unit came with, unless it was summoned.
    fn home_side(&self, unit: UnitId) -> Option<Side> {
        let identity = self.identity(unit);
        (identity.origin != Origin::Summoned)
            .then(|| self.squads[identity.first_squad].plan.party.side)
    }

    pub(super) fn note_death(&mut self, unit: UnitId, cause: Cause) {
        let victim = self.side(unit);
        if self.home_side(unit) == Some(victim) {
            let by = cause
                .by
                .map(|by| (self.side(by), self.identity(by).first_kind));
            let source = Some(cause.source);
            let kill = Kill { victim, by, source };
            self.fate_notes.details.kills.add(kill, 1);
        }
    }

    pub fn note_cast(&mut self, spell: SpellId) {
        if !self.setup().magic[spell].unmodelled.is_empty() {
            self.fate_notes.details.incomplete_spells.insert(spell);
        }
    }

    pub(super) fn note_army_rout(&mut self, side: Side, cause: RoutCause) {
        self.fate_notes.details.army_routs[side as usize] = Some((self.round(), cause));
    }

    pub(super) fn note_squad_rout(&mut self, squad: SquadId, cause: RoutCause) {
        let (plan, round) = (&self.squads[squad].plan, self.round());
        if !matches!(cause, RoutCause::Morale { .. })
            || plan.is_commander
            || plan.origin == Origin::Summoned
        {
            return;
        }
        let side = plan.party.side;
        let runner = (plan.members.first()).map(|(loadout, _)| (loadout.kind, round));
        if let Some(first) = self.fate_notes.details.first_to_run.get_mut(side as usize) {
            *first = first.or(runner);
        }
    }

    /// As the fighting stops, before poison and the like have run their course.
    pub(super) fn note_win(&mut self, winner: Side, timed_out: bool) {
        let routs = self.fate_notes.details.army_routs;
        let is_steady = |unit| {
            self.side(unit) == winner && self.on_field(unit) && !self.is(unit, Condition::Routing)
        };
        let has_run = |unit| {
            self.side(unit) == winner.enemy() && self.position(unit).presence == Presence::Fled
        };
        let holds = routs[winner as usize].is_none() && self.unit_ids().any(is_steady);
        let win = match routs[winner.enemy() as usize] {
            _ if timed_out => WinKind::TimeRanOut,
            Some((_, RoutCause::TurnLimit)) => WinKind::TimeRanOut,
            _ if !holds => WinKind::BothRouted,
            Some((_, RoutCause::NoCommander)) => WinKind::EnemyLeaderless,
            Some(_) => WinKind::EnemyBroke,
            None if self.unit_ids().any(has_run) => WinKind::EnemyFled,
            None => WinKind::EnemyDestroyed,
        };
        self.fate_notes.details.win = win;
    }

    pub(super) fn details(&self) -> BattleDetails {
        let mut details = self.fate_notes.details.clone();
        for unit in self.unit_ids() {
            if let Some(victim) = self.home_side(unit).filter(|&side| side != self.side(unit)) {
                let (by, source) = (None, None);
                details.kills.add(Kill { victim, by, source }, 1);
            }
        }
        details
    }
}
