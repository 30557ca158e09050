//! The table of a battle's profiles, in which units that are alike share one.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::Resource;

use super::Tick;
use super::movement::can_push;
use crate::battle::{Ability, Affliction, Loadout, Profile, ProfileId, Setup};

/// The most profiles that are carried from one run of a battle into the next.
const MAX_CARRIED: usize = 4096;

/// What every turn asks of a profile. A great battle has too many whole ones for the cache.
#[derive(Clone, Copy)]
pub struct Habits {
    pub step_ticks: Tick,
    pub is_demented: bool,
    pub is_stupid: bool,
    pub is_blood_slave: bool,
    pub is_communion_slave: bool,
    pub shoots: bool,
    pub flies: bool,
    pub can_push: bool,
}

impl Habits {
    fn of(profile: &Profile) -> Self {
        Self {
            step_ticks: profile.step_ticks(),
            is_demented: profile.loadout.afflictions.has(Affliction::Dementia),
            is_stupid: profile.has(Ability::Stupid),
            is_blood_slave: profile.has(Ability::BloodSlave),
            is_communion_slave: profile.has(Ability::CommunionSlave),
            shoots: profile.shoots,
            flies: profile.flies,
            can_push: can_push(profile),
        }
    }
}

/// Every profile that a unit has had in this battle.
#[derive(Resource, Clone, Default)]
pub struct Profiles {
    pub list: Vec<Arc<Profile>>,
    habits: Vec<Habits>,
    /// One from an earlier run has no number until a unit has it in this one.
    known: HashMap<Loadout, (Arc<Profile>, Option<ProfileId>)>,
}

impl Profiles {
    pub fn intern(&mut self, setup: &Setup, loadout: Loadout) -> ProfileId {
        let work_out = |loadout: &Loadout| (Arc::new(Profile::new(setup, loadout.clone())), None);
        let (profile, id) = self.known.entry(loadout).or_insert_with_key(work_out);
        *id.get_or_insert_with(|| {
            self.list.push(profile.clone());
            self.habits.push(Habits::of(profile));
            ProfileId(self.list.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn get(&self, id: ProfileId) -> &Arc<Profile> {
        &self.list[id.0 as usize]
    }

    #[inline(always)]
    pub fn habits(&self, id: ProfileId) -> Habits {
        self.habits[id.0 as usize]
    }

    /// An empty table for another run of the same set-up, which need not work these out again.
    pub fn for_next_run(mut self) -> Self {
        if self.known.len() > MAX_CARRIED {
            return Self::default();
        }
        self.known.values_mut().for_each(|(_, id)| *id = None);
        self.list.clear();
        self.habits.clear();
        self
    }
}
