//! What came of a command. Armies are named as they were then, since an event outlives a renaming.

use std::path::PathBuf;
use std::sync::Arc;

use super::exchange::Summary;
use super::formula::FormulaRoll;
use super::gm::{Currency, Fate, Meter, Meters, Occupation, Policy, Reward, Stage};
use super::shared::Shared;
use super::{ArmyDoctrine, ClassId, Command, Die, Id, Role, Round, Season, Stop, Weather};

#[derive(Debug, Clone)]
pub enum Event {
    /// The round itself is the last of the history.
    RoundFought {
        stop: Option<Stop>,
    },
    RoundTakenBack(Shared<Round>),
    RetreatRolled {
        army: String,
        roll: u8,
        escapes: bool,
    },
    FormulaRolled {
        roll: FormulaRoll,
        public: bool,
    },
    Overridden(Override),
    ArmyAdded(Id),
    ArmySaved {
        army: String,
    },
    ClassAdded(ClassId),

    // The start of a turn.
    TurnBegan {
        turn: u32,
        season: Season,
        weather: Weather,
    },
    UnpaidArmiesExhausted,
    PolicyUpkeep {
        policy: Policy,
        fails: bool,
        change: Meters,
    },
    InfluenceIncome {
        tier: &'static str,
        cp: i8,
    },
    NewEnemyRolled {
        roll: u8,
        enters: bool,
    },
    SupplyCollapsed,
    SupplyFailed {
        army: String,
    },
    PrisonersGuarded {
        army: String,
        count: u32,
        /// `None` for an enemy's prisoners.
        keep: Option<PrisonerCost>,
        roll: u8,
        may_escape: bool,
    },
    SurvivorsJoined {
        army: String,
        count: u32,
    },
    SurvivorsReachedHome {
        army: String,
        count: u32,
    },

    // Orders under the campaign rules.
    StageBegan(Stage),
    /// Each faction and its roll, the first to invade first.
    InvadersRolled(Vec<(String, u32)>),
    Marched {
        army: String,
        spaces: u32,
        tires: bool,
    },
    Rested {
        army: String,
        exhaustion: u8,
    },
    Split {
        army: String,
        part: String,
        size: u32,
        str: u32,
    },
    CommanderLost {
        army: String,
        str: u32,
    },
    MedalTraded {
        army: String,
        reward: Reward,
    },
    DoctrineBought {
        army: String,
        training: ArmyDoctrine,
        price: u64,
        currency: Currency,
        change: Meters,
    },
    SurvivorsRolled {
        army: String,
        count: u32,
        faces: u32,
    },
    /// A `price` below 0 was earned.
    FateDecided {
        army: String,
        count: u32,
        fate: Fate,
        price: i64,
        currency: Currency,
    },
    SurvivorsReleased {
        army: String,
        count: u32,
    },
    PlaceTaken {
        place: String,
        occupation: Occupation,
        cp: u64,
    },

    // The war as a whole.
    Imported(Box<Summary>),
    BackedUp(PathBuf),
    Undone(Arc<Command>),
    Redone(Arc<Command>),
    /// Another copy of the game changed the file.
    Reloaded,
    /// The same, while this copy had changes that it could not save, which now go under a new name.
    Recovered {
        name: String,
    },
}

/// What guarding some prisoners costs in one turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PrisonerCost {
    pub amount: u64,
    pub currency: Currency,
    pub is_paid: bool,
}

/// A value that the GM set by hand.
#[derive(Debug, Clone, PartialEq)]
pub enum Override {
    Side(Role, SideOverride),
    ArmySize { army: String, size: u32 },
    ArmyStr { army: String, str: u32 },
    Meter(Meter, i8),
    Treasury { gold: u32, gold_per_cp: u16 },
    Weather(Weather),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SideOverride {
    Size(u32),
    Str(u32),
    ManualDice(i16),
    Die(Option<Die>),
    CapsLifted(bool),
    DiceToRoll(Option<u32>),
    Advantage(u8),
    Disadvantage(u8),
}
