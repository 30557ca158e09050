//! All that a GM can ask of a war. A command is checked, and then refused or applied whole.

mod apply;
mod check;

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::sync::Arc;

use super::exchange::Import;
use super::gm::{ArmyRecord, Currency, Fate, GmRule, March, Meter, Occupation, Policy, Reward};
use super::{
    Army, ArmyDoctrine, Calendar, Class, ClassId, Faction, Id, Mode, Origin, Phenomenon, Reveal,
    Role, Settings, Side, SideOverride, Sides, Subtype, Tag, War,
};

#[derive(Debug)]
pub enum Command {
    // The battle on the table.
    /// Puts a saved army on one side.
    LoadArmy {
        role: Role,
        army: Id,
    },
    /// Puts an army that is not saved on one side.
    PlaceArmy {
        role: Role,
        army: Box<Army>,
    },
    LoadExample,
    ClearTable,
    SwapSides,
    SetBattle {
        structures: bool,
        secret: bool,
        mode: Mode,
    },
    /// `old` is the side as the GM saw it. The overrides in which `edited` differs are journalled.
    EditSide {
        role: Role,
        old: Box<Side>,
        edited: Box<Side>,
    },
    /// Saves the armies of these sides.
    WriteBack(Vec<Role>),

    // Rounds and rolls.
    /// A side with `typed` values uses those in place of the table's dice.
    FightRound {
        origin: Origin,
        typed: Sides<Vec<u8>>,
    },
    /// Takes the last round back, and fights it again.
    RerollRound {
        origin: Origin,
        typed: Sides<Vec<u8>>,
    },
    /// The next round of an auto-battle that has had `fought`.
    AutoRound {
        fought: u32,
    },
    Retreat,
    /// Takes back this round and all that followed it.
    TakeBack(Id),
    RollFormula {
        formula: String,
        public: bool,
    },

    // Armies, factions and classes.
    NewArmy,
    /// While it `is_new`, its originals follow its size and STR.
    EditArmy {
        old: Box<Army>,
        edited: Box<Army>,
        is_new: bool,
    },
    SetReveal {
        army: Id,
        reveal: Reveal,
    },
    SetRecord {
        army: Id,
        record: ArmyRecord,
    },
    DeleteArmy(Id),
    NewFaction(String),
    EditFaction {
        name: String,
        edited: Faction,
        recruit: Option<Id>,
    },
    DeleteFaction(String),
    AddClass {
        name: String,
        like: ClassId,
    },
    RenameClass {
        class: ClassId,
        name: String,
    },
    /// Replaces the GM's class that has the same id.
    EditClass(Arc<Class>),
    DeleteClass(ClassId),

    // Time, weather and options.
    NextTurn,
    NewSession,
    SetWeather(WeatherChange),
    SetOptions {
        settings: Settings,
        calendar: Calendar,
    },

    // The campaign rules.
    SetGmRules(BTreeSet<GmRule>),
    SetMeter {
        meter: Meter,
        value: i8,
    },
    SetTreasury {
        gold: u32,
        gold_per_cp: u16,
    },
    ChoosePolicy {
        policy: Policy,
        wanted: bool,
    },
    NextStage,
    RollInvaders,
    March {
        army: Id,
        march: March,
    },
    Rest(Id),
    Split {
        army: Id,
        name: String,
        size: u32,
        str: u32,
    },
    LoseCommander {
        army: Id,
        str: u32,
    },
    TradeMedal {
        army: Id,
        reward: Reward,
    },
    BuyDoctrine {
        army: Id,
        training: ArmyDoctrine,
        currency: Currency,
    },
    /// `beaten` is a place in the list of beaten armies.
    RollSurvivors {
        beaten: usize,
        tended: bool,
    },
    DecideFate {
        beaten: usize,
        fate: Fate,
        currency: Currency,
        momentous: bool,
    },
    /// By their place in the list of survivors.
    ReleaseSurvivors(usize),
    TakePlace {
        name: String,
        occupation: Occupation,
        weighty: bool,
    },

    // The whole war.
    /// That no other war has the name is for [`SavedWars::free_name`] to say.
    Rename(String),
    Import(Arc<Import>),
    ClearHistory,
    Wipe,
}

/// What the GM sets by hand.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WeatherChange {
    Tag(Tag),
    Phenomenon(Phenomenon),
    Subtype(Subtype),
    IntensityAndHour(u8, u8),
}

impl Command {
    /// Whether it makes one undo step with `earlier`, as typing and dragging do.
    pub fn continues(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::EditArmy { old, .. }, Self::EditArmy { old: first, .. }) => {
                old.name == first.name
            }
            (Self::EditSide { role, .. }, Self::EditSide { role: first, .. }) => {
                let field = |command: &Self| command.first_override().as_ref().map(discriminant);
                role == first && field(self) == field(earlier)
            }
            (Self::SetMeter { meter, .. }, Self::SetMeter { meter: first, .. }) => meter == first,
            (
                Self::SetRecord { .. }
                | Self::EditClass(_)
                | Self::NewSession
                | Self::SetWeather(_)
                | Self::SetOptions { .. }
                | Self::SetTreasury { .. },
                _,
            ) => discriminant(self) == discriminant(earlier),
            _ => false,
        }
    }

    /// The first value that an edit of a side overrides.
    pub(super) fn first_override(&self) -> Option<SideOverride> {
        match self {
            Self::EditSide { old, edited, .. } => edited.overrides_since(old).next(),
            _ => None,
        }
    }
}

impl War {
    /// The sides whose armies a command would take off the table with their losses or changes unsaved.
    pub fn unsaved_sides(&self, command: &Command) -> Vec<Role> {
        let mut sides = match command {
            Command::LoadArmy { role, army } => self.displaced_by(*role, army),
            Command::PlaceArmy { role, .. } => vec![*role],
            Command::LoadExample | Command::ClearTable | Command::NewSession => Role::BOTH.to_vec(),
            _ => Vec::new(),
        };
        sides.retain(|&role| self.unsaved(role).is_some());
        sides
    }
}
