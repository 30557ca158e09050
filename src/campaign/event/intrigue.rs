//! What agents do, and what is done to them.

use crate::campaign::state::{CommanderId, ProvinceId, RealmId};

#[derive(Clone, Debug)]
pub enum IntrigueEvent {
    NoVictim {
        commander: CommanderId,
        province: ProvinceId,
    },
    Plot {
        agent: CommanderId,
        victim: CommanderId,
        outcome: PlotOutcome,
    },
    Infiltrated {
        commander: CommanderId,
        realm: RealmId,
    },
    NotYetInfiltrated {
        commander: CommanderId,
        realm: RealmId,
    },
    StirredUnrest {
        commander: CommanderId,
        province: ProvinceId,
        unrest: i32,
    },
    Discovered {
        province: ProvinceId,
        commander: CommanderId,
        realm: RealmId,
    },
}

/// How a seduction or a lure went, as the agent's realm or the victim's is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlotOutcome {
    LureIgnored,
    LureScorned,
    SawStranger,
    SongIgnored,
    HeardSinging,
    VictimToreFree,
    ToreFree,
    VictimBreathed,
    Breathed,
    VictimDrowned,
    GoneAfterStranger,
    GoneAfterSinging,
    Gone,
    NoHaven,
    DreamFailed,
    CouldNotCarry,
    Wavered,
    Refused,
    NotTempted,
    Eloped,
}
