//! The people at the screen: whose turn it is, and how they have agreed to settle their fights.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::war::Method;
use super::{Campaign, RealmId, Ruler, Stage};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Settling {
    /// Ask when two realms meet and a human rules one. Fights with independents are battles.
    #[default]
    AskForRivals,
    /// Ask about every fight that a human is in.
    AlwaysAsk,
    /// Every fight is a tactical battle, which the report links to.
    Battles,
    /// A human's fights are rolled with the war table's dice.
    Dice,
}

impl Ruler {
    /// A human's name.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Human(name) => Some(name),
            _ => None,
        }
    }
}

impl Campaign {
    fn is_human(&self, realm: RealmId) -> bool {
        self[realm].ruler.name().is_some()
    }

    /// The next human who has a turn to take. One who has just fallen is owed the news.
    pub fn next_human(&self) -> Option<RealmId> {
        let is_open = self.stage == Stage::Orders && self.faith.winner.is_none();
        self.players().filter(|_| is_open).find(|&realm| {
            let is_in_game = self[realm].fell.is_none_or(|turn| turn + 1 >= self.turn);
            self.is_human(realm) && is_in_game && !self[realm].is_ready
        })
    }

    /// Whether the month is under way, or has every living human's orders and can begin.
    pub fn can_advance(&self) -> bool {
        let is_playing = |realm: RealmId| self.is_human(realm) && self[realm].fell.is_none();
        let is_open = self.faith.winner.is_none() && self.players().any(is_playing);
        self.stage != Stage::Orders || (is_open && self.next_human().is_none())
    }

    pub fn hand_to_human(&mut self, realm: RealmId) {
        self[realm].ruler = Ruler::Human(format!("Player {}", realm.0));
        self[realm].is_ready = false;
    }

    /// How the next fight is settled, or `None` if its players are to be asked, or have begun a duel.
    pub fn agreed_method(&self) -> Option<Method> {
        let is_open = self
            .next_fight()
            .is_some_and(|fight| fight.is_open_to_choice());
        let tolls = is_open.then(|| self.fight_tolls()).flatten();
        let realms = || tolls.iter().flatten().flat_map(|toll| &toll.realms);
        if !realms().any(|&realm| self.is_human(realm)) {
            return Some(Method::Battle);
        }
        let has_independents = realms().any(|&realm| realm == RealmId::INDEPENDENTS);
        let has_duel = self.next_fight().is_some_and(|fight| fight.duel.is_some());
        match self.settling {
            _ if has_duel => None,
            Settling::AskForRivals if has_independents => Some(Method::Battle),
            Settling::AskForRivals | Settling::AlwaysAsk => None,
            Settling::Battles => Some(Method::Battle),
            Settling::Dice => Some(Method::Dice),
        }
    }
}
