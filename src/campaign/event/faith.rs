//! What befalls gods, priests and those who return from death.

use crate::battle::magic::Path;
use crate::campaign::content::UnitName;
use crate::campaign::state::{CommanderId, ProvinceId, RealmId};

#[derive(Clone, Debug)]
pub enum FaithEvent {
    WillReturn {
        commander: CommanderId,
        turn: u32,
    },
    GodDied {
        commander: CommanderId,
    },
    CannotReturn {
        commander: CommanderId,
    },
    Reformed {
        commander: CommanderId,
        province: ProvinceId,
    },
    Risen {
        commander: CommanderId,
        kind: UnitName,
        province: ProvinceId,
    },
    Reincarnated {
        commander: CommanderId,
        kind: UnitName,
        province: ProvinceId,
    },
    FewCandles {
        candles: i32,
    },
    TempleChecks {
        chance: i32,
        successes: usize,
        checks: usize,
        lit: usize,
        put_out: usize,
    },
    GodWoke {
        realm: RealmId,
        province: ProvinceId,
    },
    RavingIgnored {
        commander: CommanderId,
        province: ProvinceId,
    },
    RavingLitCandle {
        commander: CommanderId,
        province: ProvinceId,
        realm: RealmId,
    },
    RavingPutOutCandle {
        commander: CommanderId,
        province: ProvinceId,
    },
    Preached {
        commander: CommanderId,
        province: ProvinceId,
        outcome: SermonOutcome,
    },
    Heresy {
        commander: CommanderId,
        province: ProvinceId,
    },
    GodRecalled {
        commander: CommanderId,
        province: ProvinceId,
        changes: Vec<RecallChange>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SermonOutcome {
    AtLimit,
    Ignored,
    PutOutCandle,
    LitCandle,
}

/// What being called back from death did to a god.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecallChange {
    Path { path: Path, from: u8, to: u8 },
    Dominion,
}
