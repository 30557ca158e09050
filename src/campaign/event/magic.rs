//! Rituals, research, forging, searches and other planes.

use crate::battle::magic::{Path, Paths, School};
use crate::campaign::content::{Plane, UnitName};
use crate::campaign::state::{CommanderId, ProvinceId};

#[derive(Clone, Debug)]
pub enum MagicEvent {
    /// `slaves` is `None` if the hunt failed.
    BloodHunt {
        commander: CommanderId,
        province: ProvinceId,
        slaves: Option<i32>,
        unrest: i32,
    },
    Forged {
        commander: CommanderId,
        item: String,
    },
    Empowered {
        commander: CommanderId,
        path: Path,
        level: u8,
    },
    Reanimated {
        commander: CommanderId,
        corpses: i32,
        province: ProvinceId,
    },
    Researched {
        school: School,
        level: u8,
        /// The spells, rituals and items that it brings.
        unlocked: Vec<String>,
        next: NextStudy,
    },
    /// `finder` is `None` if a ritual found it.
    SiteFound {
        finder: Option<CommanderId>,
        province: ProvinceId,
        site: String,
    },
    FoundNoSite {
        commander: CommanderId,
        province: ProvinceId,
        paths: Paths,
    },
    HorrorCame {
        horror: UnitName,
        commander: CommanderId,
    },
    Banished {
        commander: CommanderId,
        plane: Plane,
        chance: i32,
    },
    CameBack {
        commander: CommanderId,
        plane: Plane,
        province: ProvinceId,
    },
    StillLost {
        commander: CommanderId,
        plane: Plane,
        insanity: Option<i32>,
        attackers: Option<i32>,
    },
    DomeTested {
        dome: String,
        province: ProvinceId,
        is_stopped: bool,
        has_fallen: bool,
    },
    DomeStruckBack {
        dome: String,
        commander: CommanderId,
    },
    DomeEnded {
        dome: String,
        province: ProvinceId,
        how: EnchantmentEnd,
    },
    GlobalChallenged {
        ritual: String,
        is_overcome: bool,
    },
    Cast {
        commander: CommanderId,
        ritual: String,
        province: ProvinceId,
        is_aimed: bool,
        notes: Vec<CastingNote>,
    },
}

/// What the mages turn to after a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStudy {
    Nothing,
    Unordered(School),
    Queued(School),
}

/// Why a dome or a global ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnchantmentEnd {
    RanItsCourse,
    CasterGone,
    Conquered,
    Faded,
    Overcome,
}

/// Something that a ritual met on its way.
#[derive(Clone, Debug)]
pub enum CastingNote {
    Stopped { dome: String },
    Challenged { ritual: String, is_overcome: bool },
    AlreadyWorked,
    BlownAstray,
}
