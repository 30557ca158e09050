//! What all the world hears of, and what luck brings.

use super::magic::EnchantmentEnd;
use crate::campaign::content::UnitName;
use crate::campaign::explain::ArenaTerms;
use crate::campaign::state::{CommanderId, ProvinceId, RealmId};

#[derive(Clone, Debug)]
pub enum Proclamation {
    GlobalCast {
        realm: RealmId,
        ritual: String,
    },
    GlobalEnded {
        ritual: String,
        how: EnchantmentEnd,
    },
    ArenaOpens(ArenaTerms),
    ArenaWon {
        commander: CommanderId,
        realm: RealmId,
        prize: String,
    },
    ProphetNamed {
        commander: CommanderId,
        realm: RealmId,
    },
    /// `needed` is 0 if thrones cannot win the game.
    ThroneClaimed {
        realm: RealmId,
        throne: String,
        at: ProvinceId,
        held: i32,
        needed: i32,
    },
    ThroneLost {
        realm: RealmId,
        throne: String,
        at: ProvinceId,
    },
    RealmFell {
        realm: RealmId,
        why: Downfall,
    },
    GameWon {
        realm: RealmId,
        how: Triumph,
    },
}

#[derive(Clone, Debug)]
pub enum FortuneEvent {
    HeroCame {
        province: ProvinceId,
        commander: CommanderId,
        kind: UnitName,
    },
    /// `story` is from the data, and may hold `{province}`.
    Random {
        name: String,
        story: String,
        province: ProvinceId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Downfall {
    NoCandles,
    NoLand,
    Conceded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Triumph {
    Outlasted,
    Thrones,
}
