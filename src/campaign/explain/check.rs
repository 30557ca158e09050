//! Rolls, with what each was for.

use crate::battle::magic::Path;
use crate::campaign::content::{Feature, Formula, UnitName};
use crate::campaign::state::CheckRecord;
use crate::dice::Dice;

/// A roll as a rule makes it. It is put in words when its report is filed.
pub type Check = CheckRecord<RollLabel, Throw>;

impl Check {
    pub fn chance(dice: &mut Dice, what: RollLabel, percent: i32) -> Self {
        Self::Chance {
            what,
            percent,
            rolled: dice.die(100),
        }
    }

    pub fn amount(what: RollLabel, dice: Throw, rolled: i32) -> Self {
        Self::Amount { what, dice, rolled }
    }
}

/// What a roll decides. `Named` and `Variable` take their words from the data.
#[derive(Clone, Debug)]
pub enum RollLabel {
    // Blood hunts
    Hurdle(HuntHurdle),
    Slaves,
    Unrest,

    // Effects
    Targets,
    TargetRealm {
        nation: String,
    },
    Feature(Feature),
    People,
    Search,
    Named(String),
    Variable(String),
    HorrorMarks,
    HorrorSeed,
    Gold,
    Gems,
    Table,
    /// A contest, and the kind of unit that it is about.
    OfUnit(Box<RollLabel>, UnitName),
    Chance,
    Number,
    Damage,
    Penetration,
    DamageTo(Option<UnitName>),
    NewLevel(Path),

    // Spoils, heroes, horrors and planes
    FindingItem,
    Hero,
    Horror {
        risk: i32,
    },
    WayBack,
    Insanity,
    Attack,

    // Rituals
    DomeStops {
        dome: String,
    },
    DomeFalls(Path),
    AgainstGlobal {
        ritual: String,
    },
    Storm,

    // Intrigue
    LureAgainstResistance,
    LureAgainstMorale,
    Web,
    Infiltration,
    Dream,
    Charm,

    // Marches, plunder and retreats
    SlippingPast {
        worth: i32,
    },
    Pushing,
    Chase,
    Evasion,
    Daring,
    TensKilled,
    MaxUnrest,
    MaxForce,
    GoldSpilt,
    PresenceOfMind {
        name: String,
    },
    Morale {
        name: String,
    },
    Survival {
        name: String,
    },
    Stealth,

    // Gods, priests and luck
    Waking {
        turn: u32,
    },
    MadSermon,
    Preaching,
    Heresy,
    PaysWithMagic,
    Event,
    GoodLuck,
    ShatteredSoul,
}

/// The dice behind an amount. A count comes before its faces.
#[derive(Clone, Debug)]
pub enum Throw {
    Die(i32),
    DiePlus(i32, i32),
    DieMinus(i32, i32),
    Dice(i32, i32),
    OpenDie(i32),
    OpenDiePlus(i32, i32),
    OpenDice(i32, i32),
    PerCommander,
    Formula(Formula),
    Blow {
        force: i32,
        blow: i32,
        protection: i32,
        guard: i32,
    },
    UpTo(i32),
}

/// The three rolls that a blood hunt must pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HuntHurdle {
    Skill,
    People,
    Calm,
}
