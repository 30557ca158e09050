//! The people at the screen: whose turn it is, and how they have agreed to settle their fights.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::war::{Method, Toll};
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
    /// Ask when two realms meet, unless that would tell another player of the fight. Otherwise, a battle.
    #[default]
    AskForRivals,
    /// Ask about every fight, even though other players will notice that the month has paused.
    AlwaysAsk,
    /// Every fight is a tactical battle, which the report links to.
    Battles,
    /// Roll the war table's dice, if every human in the fight wants that.
    Dice,
}

/// One human's answer, when asked how a fight is to be settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vote {
    Battle,
    Dice,
    Duel,
}

impl Vote {
    /// Anything but a battle needs every vote.
    pub fn count(votes: &[Self]) -> Self {
        let shared = |first: &Self| votes.iter().all(|vote| vote == first);
        votes
            .first()
            .copied()
            .filter(shared)
            .unwrap_or(Self::Battle)
    }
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
        let is_open = self.faith.winner.is_none() && self.humans().next().is_some();
        self.stage != Stage::Orders || (is_open && self.next_human().is_none())
    }

    pub fn hand_to_human(&mut self, realm: RealmId) {
        self[realm].ruler = Ruler::Human(format!("Player {}", realm.0));
        self[realm].is_ready = false;
    }

    /// The humans who are still in the game.
    pub fn humans(&self) -> impl Iterator<Item = RealmId> {
        (self.players()).filter(|&realm| self.is_human(realm) && self[realm].fell.is_none())
    }

    /// The humans on these sides of a fight.
    pub fn humans_among<'a>(&self, sides: impl IntoIterator<Item = &'a Toll>) -> Vec<RealmId> {
        let realms = sides.into_iter().flat_map(|toll| &toll.realms).copied();
        realms.filter(|&realm| self.is_human(realm)).collect()
    }

    /// Whether some human is neither one of these nor an ally, and must not learn of their fight.
    pub fn has_bystander(&self, fighting: &[RealmId]) -> bool {
        (self.humans()).any(|other| !fighting.iter().any(|&one| self.are_friends(one, other)))
    }

    pub fn settling_of(&self, realm: RealmId) -> Settling {
        self[realm].settling.unwrap_or(self.settling)
    }

    /// How the next fight is settled, or `None` if its players are to be asked, or have begun a duel.
    pub fn agreed_method(&self) -> Option<Method> {
        let fight = self.next_fight().filter(|fight| fight.is_open_to_choice());
        let Some((fight, tolls)) = fight.and_then(|fight| Some((fight, self.fight_tolls()?)))
        else {
            return Some(Method::Battle);
        };
        let humans = self.humans_among(&tolls);
        let wishes: Vec<_> = humans.iter().map(|&one| self.settling_of(one)).collect();
        let all_want = |settling| wishes.iter().all(|&wish| wish == settling);
        let has_independents =
            (tolls.iter()).any(|toll| toll.realms.contains(&RealmId::INDEPENDENTS));
        let is_asked = if self.has_bystander(&humans) {
            // A month that stops tells the others that somebody has a fight.
            all_want(Settling::AlwaysAsk)
        } else {
            let is_wanted = !has_independents || wishes.contains(&Settling::AlwaysAsk);
            is_wanted && !wishes.contains(&Settling::Battles)
        };
        match () {
            () if humans.is_empty() => Some(Method::Battle),
            () if fight.duel.is_some() => None,
            () if all_want(Settling::Dice) => Some(Method::Dice),
            () if is_asked => None,
            () => Some(Method::Battle),
        }
    }
}
