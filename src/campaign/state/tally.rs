//! What has been done since a game was opened, for the commands that sum up a run.

use std::collections::BTreeMap;

use strum::{IntoStaticStr, VariantArray};

use super::ids::RealmId;

/// Something that a realm did, or that befell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
pub enum Deed {
    Raid,
    Pillage,
    Dome,
    Empowerment,
    ArenaEntry,
    /// A month in which some of its troops in a province went hungry.
    Famine,
    GodDied,
    PactMade,
    PactBroken,
}

/// No rule reads it, and no save holds it.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// How often each ritual was cast.
    pub casts: BTreeMap<String, u32>,
    deeds: BTreeMap<(RealmId, Deed), u32>,
}

impl Tally {
    pub fn note(&mut self, realm: RealmId, deed: Deed) {
        *self.deeds.entry((realm, deed)).or_default() += 1;
    }

    pub fn note_cast(&mut self, ritual: &str) {
        *self.casts.entry(ritual.to_owned()).or_default() += 1;
    }

    pub fn count(&self, realm: RealmId, deed: Deed) -> u32 {
        self.deeds.get(&(realm, deed)).copied().unwrap_or(0)
    }
}
