//! Designing battles: edits with undo, armies to keep, and the duel of blind deployments.

mod draft;
mod duel;
mod edit;
mod groups;
mod leaders;
mod saved_army;
mod scripts;
#[cfg(test)]
mod tests;
mod variants;

pub use draft::Draft;
pub use duel::{Duel, Player, Stage};
pub use edit::{Edit, Refusal};
pub use groups::GroupOrder;
pub use saved_army::SavedArmy;
pub use scripts::{SavedScripts, Script};
pub use variants::unit_notes;

use super::magic::Research;
use super::{Army, Commander, Level, Party, Roster, Side, Squad};
use crate::files::{Document, Home, LoadError, Notice, Source};

/// Where the player's things are kept, in the user's folder.
pub const ARMY_FOLDER: &str = "armies/battle";
pub const DUEL_FOLDER: &str = "saves/battle";
pub const LEVEL_FOLDER: &str = "levels/battle";
pub const ROSTER_FOLDER: &str = "rosters";

/// Enough for most spells, and short of those that decide a battle alone.
const STARTING_RESEARCH: u8 = 5;

/// An empty field for the roster's first two nations.
pub fn blank_level(roster: &Roster) -> Level {
    let mut nations = roster.nations.keys().cloned();
    let mut army = |name: &str| Army {
        name: name.to_owned(),
        nation: nations.next(),
        research: Research::everywhere(STARTING_RESEARCH),
        ..Army::default()
    };
    Level {
        attacker: army("Attacker"),
        defender: army("Defender"),
        ..Level::default()
    }
}

/// A commander or a squad of a level.
#[derive(Clone, Copy)]
pub enum ArmyMember<'a> {
    Commander(&'a Commander),
    Squad(&'a Squad),
}

impl<'a> ArmyMember<'a> {
    pub fn unit(self) -> &'a str {
        match self {
            Self::Commander(commander) => &commander.unit,
            Self::Squad(squad) => &squad.unit,
        }
    }
}

impl Level {
    /// `None` for a whole army, and for a party that this level does not have.
    pub fn member(&self, party: Party) -> Option<ArmyMember<'_>> {
        let army = self.army(party.side);
        Some(match (party.commander, party.squad) {
            (None, None) => return None,
            (None, Some(squad)) => ArmyMember::Squad(army.squads.get(squad)?),
            (Some(leader), None) => ArmyMember::Commander(army.commanders.get(leader)?),
            (Some(leader), Some(squad)) => {
                ArmyMember::Squad(army.commanders.get(leader)?.squads.get(squad)?)
            }
        })
    }

    /// Each commander followed by its squads, and then the squads that nobody leads.
    pub fn parties(&self, side: Side) -> impl Iterator<Item = Party> {
        let army = self.army(side);
        let party = move |commander, squad| Party {
            side,
            commander,
            squad,
        };
        let led = army
            .commanders
            .iter()
            .enumerate()
            .flat_map(move |(leader, commander)| {
                let squads = (0..commander.squads.len()).map(Some);
                std::iter::once(None)
                    .chain(squads)
                    .map(move |squad| party(Some(leader), squad))
            });
        led.chain((0..army.squads.len()).map(move |squad| party(None, Some(squad))))
    }
}

/// For `omenfall check`: what a saved army, duel or list of scripts is, or what is wrong with it.
pub fn check(
    source: &Source,
    home: &Home,
    notices: &mut Vec<Notice>,
) -> Option<Result<String, LoadError>> {
    match source.kind()? {
        SavedArmy::KIND => Some(
            Roster::load(home, notices).and_then(|roster| SavedArmy::check(source, &roster, home)),
        ),
        Duel::KIND => Some(Duel::open(source).map(|_| "a saved duel".to_owned())),
        _ => SavedScripts::check_syntax(source, "saved battle scripts"),
    }
}
