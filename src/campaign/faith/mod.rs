//! Gods and mortals: dominion, thrones and victory, and the lives, deaths and fortunes of their people.

mod age;
mod audit;
mod bodies;
mod death;
mod design;
mod devotion;
mod dominion;
mod events;
mod godhood;
mod heroes;
mod horrors;
mod madness;
mod names;
mod planes;
mod preaching;
mod recall;
mod scales;
mod sickness;
mod suggestion;
mod thrones;
mod victory;

use std::collections::{BTreeMap, BTreeSet};

pub use age::*;
pub use audit::*;
pub use death::*;
pub use design::*;
pub use devotion::*;
pub use dominion::*;
pub use events::*;
pub use godhood::*;
pub use heroes::*;
pub use horrors::*;
pub use madness::*;
pub use names::*;
pub use planes::*;
pub use preaching::*;
pub use recall::*;
pub use scales::*;
use serde::{Deserialize, Serialize};
pub use suggestion::*;
pub use thrones::*;
pub use victory::*;

use super::{Campaign, CommanderId, RealmId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    /// The levels of claimed thrones that win the game. With 0, only outlasting all others does.
    pub thrones_to_win: i32,
    pub winner: Option<RealmId>,
    /// The dead who are on their way back.
    pub returning: BTreeMap<CommanderId, Return>,
    /// The living who have been promised another body.
    pub second_births: BTreeMap<CommanderId, SecondBirth>,
    /// The dead who are kept for their fame.
    pub honoured: Vec<CommanderId>,
    /// The events that have had their one time.
    pub past_events: BTreeSet<String>,
}

/// What has become of a realm's worship since its god was designed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cult {
    /// The commander who is its god, or the three of a trinity.
    pub bodies: Vec<CommanderId>,
    /// The last one named. [`Campaign::prophet`] knows whether it still serves.
    pub prophet: Option<CommanderId>,
    /// Priests' levels, month upon month, towards calling the god back.
    pub prayers: i32,
    /// The heroes who have come, and come only once.
    pub heroes: BTreeSet<String>,
}

impl Campaign {
    /// A ruler knows the fates of its own team's dead, and of no others.
    pub(super) fn faith_seen_by(&self, viewer: RealmId) -> State {
        let is_known = |id: &CommanderId| {
            self.commander(*id)
                .is_some_and(|one| self.are_friends(one.realm, viewer))
        };
        let mut state = self.faith.clone();
        let State {
            thrones_to_win: _,
            winner: _,
            returning,
            second_births,
            honoured,
            past_events,
        } = &mut state;
        returning.retain(|id, _| is_known(id));
        second_births.retain(|id, _| is_known(id));
        honoured.retain(is_known);
        past_events.clear();
        state
    }

    /// Whether a realm has been given a god and is still in the game.
    fn worships(&self, realm: RealmId) -> bool {
        !self[realm].cult.bodies.is_empty() && self[realm].fell.is_none()
    }

    fn worshippers(&self) -> Vec<RealmId> {
        self.players().filter(|&one| self.worships(one)).collect()
    }
}
