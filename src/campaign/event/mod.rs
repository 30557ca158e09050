//! What rules report. `rules::reports` files an event, in the words of `text::events`.
//!
//! An event is worded as it is filed, so it can refer to things by id. Where a commander may be
//! gone by then, it holds the name.

mod battle;
mod diplomacy;
mod effects;
mod faith;
mod intrigue;
mod magic;
mod realm;
mod world;

pub use battle::{BattleEvent, Conquest, Fate, FightSummary, SiegeEvent};
pub use diplomacy::DiplomacyEvent;
pub use effects::{EffectsAccount, EffectsEvent, Happening, TroopLoss, UnitChange};
pub use faith::{FaithEvent, RecallChange, SermonOutcome};
pub use intrigue::{IntrigueEvent, PlotOutcome};
pub use magic::{CastingNote, EnchantmentEnd, MagicEvent, NextStudy};
pub use realm::{
    CauseOfAffliction, CauseOfDeath, Contagion, DroppedOrder, FamineLosses, FamineStage, IceChange,
    RealmEvent,
};
pub use world::{Downfall, FortuneEvent, Proclamation, Triumph};

use crate::campaign::explain::Check;
use crate::campaign::state::{FightId, ProvinceId, Topic};

/// Something that a realm is told of. Its family decides the topic of the report.
#[derive(Clone, Debug)]
pub enum Event {
    Proclamation(Proclamation),
    Diplomacy(DiplomacyEvent),
    Battle(BattleEvent),
    Siege(SiegeEvent),
    Intrigue(IntrigueEvent),
    Magic(MagicEvent),
    Faith(FaithEvent),
    Fortune(FortuneEvent),
    Realm(RealmEvent),
    DroppedOrder(DroppedOrder),
    Effects(Box<EffectsEvent>),
}

impl Event {
    pub fn topic(&self) -> Topic {
        match self {
            Self::Proclamation(_) => Topic::Proclamation,
            Self::Diplomacy(_) => Topic::Diplomacy,
            Self::Battle(_) => Topic::Battle,
            Self::Siege(_) => Topic::Siege,
            Self::Intrigue(_) => Topic::Intrigue,
            Self::Magic(_) => Topic::Magic,
            Self::Faith(_) => Topic::Faith,
            Self::Fortune(_) => Topic::Event,
            Self::Realm(_) => Topic::Realm,
            Self::DroppedOrder(_) => Topic::DroppedOrder,
            Self::Effects(effects) => effects.opening.as_ref().map_or(effects.topic, Self::topic),
        }
    }
}

macro_rules! families {
    ($($variant:ident($family:ty),)*) => {$(
        impl From<$family> for Event {
            fn from(event: $family) -> Self {
                Self::$variant(event.into())
            }
        }
    )*};
}

families! {
    Proclamation(Proclamation),
    Diplomacy(DiplomacyEvent),
    Battle(BattleEvent),
    Siege(SiegeEvent),
    Intrigue(IntrigueEvent),
    Magic(MagicEvent),
    Faith(FaithEvent),
    Fortune(FortuneEvent),
    Realm(RealmEvent),
    DroppedOrder(DroppedOrder),
    Effects(EffectsEvent),
}

/// An event, with what its report links to.
#[derive(Clone, Debug)]
pub struct News {
    pub event: Event,
    pub province: Option<ProvinceId>,
    /// The rolls that decided it.
    pub checks: Vec<Check>,
    pub fight: Option<FightId>,
}

impl News {
    pub fn of(event: impl Into<Event>) -> Self {
        Self {
            event: event.into(),
            province: None,
            checks: Vec::new(),
            fight: None,
        }
    }

    pub fn at(mut self, province: ProvinceId) -> Self {
        self.province = Some(province);
        self
    }

    pub fn after(mut self, checks: impl IntoIterator<Item = Check>) -> Self {
        self.checks.extend(checks);
        self
    }
}
