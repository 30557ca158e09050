//! The table of a battle's profiles, in which units that are alike share one.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::Resource;

use crate::battle::{Loadout, Profile, ProfileId, Setup};

/// The most profiles that are carried from one run of a battle into the next.
const MAX_CARRIED: usize = 4096;

/// Every profile that a unit has had in this battle.
#[derive(Resource, Clone, Default)]
pub struct Profiles {
    pub list: Vec<Arc<Profile>>,
    /// One from an earlier run has no number until a unit has it in this one.
    known: HashMap<Loadout, (Arc<Profile>, Option<ProfileId>)>,
}

impl Profiles {
    pub fn intern(&mut self, setup: &Setup, loadout: Loadout) -> ProfileId {
        let work_out = |loadout: &Loadout| (Arc::new(Profile::new(setup, loadout.clone())), None);
        let (profile, id) = self.known.entry(loadout).or_insert_with_key(work_out);
        *id.get_or_insert_with(|| {
            self.list.push(profile.clone());
            ProfileId(self.list.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn get(&self, id: ProfileId) -> &Arc<Profile> {
        &self.list[id.0 as usize]
    }

    /// An empty table for another run of the same set-up, which need not work these out again.
    pub fn for_next_run(mut self) -> Self {
        if self.known.len() > MAX_CARRIED {
            return Self::default();
        }
        self.known.values_mut().for_each(|(_, id)| *id = None);
        self.list.clear();
        self
    }
}
