//! Fog of war: a copy of the game that holds only what one ruler knows.
//!
//! Screens and computer rulers are given nothing else. The game, its realms and its provinces are
//! copied here field by field, so a new field of theirs does not compile until it is said who may see it.

mod musters;
mod provinces;
mod realms;
mod threats;

pub use musters::Unmustered;
use strum::{IntoStaticStr, VariantArray};

use super::*;
use crate::dice::Dice;

/// How well a ruler sees a province. Each level shows all that those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
pub enum Sight {
    /// Its name, ground, borders and throne.
    Unknown,
    /// Under the ruler's candles: its owner, dominion, scales, fort and temple.
    Dominion,
    /// Next to the ruler's land: a rough count of its forces.
    Bordering,
    /// With a commander of the ruler's in it: its people, its wealth, and a closer count.
    Scouted,
    /// With a spy in it: its unrest, defence and known sites.
    Spied,
    /// The ruler's or an ally's.
    Own,
}

/// What marks a [`Campaign`] as one ruler's view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fog {
    viewer: RealmId,
    sights: Vec<Sight>,
}

impl Campaign {
    /// The game as a realm knows it. Commands work on it as they do on the game itself.
    ///
    /// It holds no enemy commander: all enemies who can be seen stand in their realm's garrison, as
    /// fresh soldiers in estimated numbers.
    /// Nothing that another realm has done in its turn shows in it.
    pub fn seen_by(&self, viewer: RealmId) -> Self {
        self.before_musters_of_others(viewer).stripped_for(viewer)
    }

    fn stripped_for(&self, viewer: RealmId) -> Self {
        let Self {
            name,
            turn,
            stage,
            settling,
            dice: _,
            realms: _,
            provinces: _,
            commanders,
            next_commander: _,
            land,
            faith: _,
            war,
            magic,
            rules,
            fog: _,
        } = self;
        let sights = self.sights(viewer);
        let friends = commanders
            .iter()
            .filter(|(_, commander)| self.are_friends(commander.realm, viewer));
        let commanders: std::collections::BTreeMap<_, _> = friends
            .map(|(&id, commander)| (id, realms::friend_seen_by(commander, viewer)))
            .collect();
        let last = commanders.last_key_value().map_or(0, |(id, _)| id.0);
        let everyone = [RealmId::INDEPENDENTS].into_iter().chain(self.players());
        Self {
            name: name.clone(),
            turn: *turn,
            stage: *stage,
            settling: *settling,
            dice: Dice::new(0),
            realms: everyone
                .map(|realm| self.realm_seen_by(realm, viewer, &sights))
                .collect(),
            provinces: (self.province_ids().zip(&sights))
                .map(|(province, &sight)| self.province_seen_by(province, viewer, sight))
                .collect(),
            commanders,
            next_commander: CommanderId(last + 1),
            land: land.clone(),
            faith: self.faith_seen_by(viewer),
            war: war.seen_by(viewer, |at| sights[usize::from(at.0)] >= Sight::Bordering),
            magic: magic.seen_by(self, viewer),
            rules: rules.clone(),
            fog: Some(Fog { viewer, sights }),
        }
    }

    /// Whose view this is, unless it is the game itself.
    pub fn viewer(&self) -> Option<RealmId> {
        self.fog.as_ref().map(|fog| fog.viewer)
    }

    /// How well this view sees a province. What it does not see reads as 0, empty or independent.
    pub fn sight(&self, province: ProvinceId) -> Sight {
        let seen = |fog: &Fog| fog.sights[usize::from(province.0)];
        self.fog.as_ref().map_or(Sight::Own, seen)
    }

    fn sights(&self, viewer: RealmId) -> Vec<Sight> {
        let is_friend = |realm| self.are_friends(realm, viewer);
        let is_ours = |id: ProvinceId| is_friend(self[id].owner) || is_friend(self[id].holder());
        let is_our_spy =
            |&one: &CommanderId| is_friend(self[one].realm) && self.talents(one).has(Knack::Spy);
        let sight = |id: ProvinceId| {
            let present = self[id].commanders().iter();
            if is_ours(id) {
                Sight::Own
            } else if present.clone().any(is_our_spy) {
                Sight::Spied
            } else if present.clone().any(|&one| is_friend(self[one].realm)) {
                Sight::Scouted
            } else if self[id].neighbours().any(is_ours) {
                Sight::Bordering
            } else if self.candles_for(id, viewer) > 0 {
                Sight::Dominion
            } else {
                Sight::Unknown
            }
        };
        self.province_ids().map(sight).collect()
    }
}
