//! What the effects of a ritual, an enchantment or a random event brought about.

use super::Event;
use crate::battle::Affliction;
use crate::battle::magic::Path;
use crate::campaign::content::{Feature, UnitName};
use crate::campaign::state::{CommanderId, ProvinceId, RealmId, Topic};

#[derive(Clone, Debug)]
pub struct EffectsEvent {
    /// What set the effects off, unless they work by themselves each month.
    pub opening: Option<Event>,
    /// The name of the ritual, enchantment or random event.
    pub title: String,
    /// Where its report goes if it has no opening.
    pub topic: Topic,
    pub account: EffectsAccount,
}

#[derive(Clone, Debug)]
pub enum EffectsAccount {
    /// For the realm whose effects they are.
    Caused {
        home: ProvinceId,
        places: Vec<(ProvinceId, Vec<Happening>)>,
        /// How many more provinces felt them.
        more_places: usize,
    },
    /// For another realm, in one province.
    Felt(ProvinceId, Vec<Happening>),
}

/// One thing that effects did in a province.
#[derive(Clone, Debug)]
pub enum Happening {
    LimitReached,
    NewTroops(Vec<UnitName>),
    NewCommanders(Vec<UnitName>),
    Commander {
        commander: CommanderId,
        change: UnitChange,
    },
    Troops {
        loss: TroopLoss,
        realm: RealmId,
        kinds: Vec<UnitName>,
    },
    Gold(i32),
    BloodSlaves(i32),
    Gems(Path, i32),
    Item(String),
    Attackers(Vec<UnitName>),
    Travelled(ProvinceId),
    WillRise(CommanderId, UnitName),
    Rose(CommanderId, UnitName),
    Wall(i32),
    Changed(Feature, i32),
    PeopleDied(i32),
    LaboratoryDestroyed,
    TempleDestroyed,
    Freed,
    NoSite(Path),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TroopLoss {
    Lost,
    TurnedTraitor,
    Transformed,
    Harmed,
}

#[derive(Clone, Debug)]
pub enum UnitChange {
    Became(UnitName),
    Died,
    Marked,
    Wounded(i32),
    Seeded(i32),
    Afflicted(Affliction),
}
