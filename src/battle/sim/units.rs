//! A read-only view of the units, for the systems that act on many of them at once.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Entity, Query, Res};

use super::components::{Conditions, Fatigue, Position};
use super::fight::{SharedSetup, UnitEntities};
use super::{Blow, Profiles, UnitId};
use crate::battle::{Condition, Profile, ProfileId, Setup, Side, Unit};
use crate::set::Set;

type Components<'a> = (
    &'a UnitId,
    &'a Position,
    &'a ProfileId,
    &'a Conditions,
    &'a Fatigue,
);

/// One unit as it stands.
#[derive(Clone, Copy)]
pub struct UnitRef<'a> {
    pub id: UnitId,
    pub position: Position,
    pub profile: &'a Profile,
    pub conditions: Set<Condition>,
    pub fatigue: i32,
    pub setup: &'a Setup,
}

impl<'a> UnitRef<'a> {
    pub fn side(&self) -> Side {
        self.position.footing.side
    }

    pub fn unit_type(&self) -> &'a Unit {
        &self.setup.units[self.profile.kind]
    }

    pub fn under_water(&self) -> bool {
        self.setup.level.terrain.is_under_water()
    }

    pub fn is_affected_by(&self, blow: &Blow) -> bool {
        blow.affects(self.id, self.side(), self.profile)
    }
}

/// It sees only units that have been spawned, so `spawn_newcomers` must run between a summons and it.
#[derive(SystemParam)]
pub struct Units<'w, 's> {
    setup: Res<'w, SharedSetup>,
    profiles: Res<'w, Profiles>,
    entities: Res<'w, UnitEntities>,
    components: Query<'w, 's, Components<'static>>,
}

impl Units<'_, '_> {
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn entity(&self, unit: UnitId) -> Entity {
        self.entities.entities[unit.0 as usize]
    }

    pub fn get(&self, unit: UnitId) -> UnitRef<'_> {
        let components = self.components.get(self.entity(unit));
        self.view(components.expect("units are never despawned"))
    }

    /// The units on the field that pass `test`, by number, which is the order of their table.
    pub fn on_field_where(&self, test: impl Fn(&UnitRef) -> bool) -> Vec<UnitRef<'_>> {
        let on_field = self
            .components
            .iter()
            .filter(|(_, position, ..)| position.presence.on_field());
        let units = on_field.map(|components| self.view(components));
        units.filter(|unit| test(unit)).collect()
    }

    #[inline]
    fn view(&self, (&id, &position, &profile, conditions, fatigue): Components) -> UnitRef<'_> {
        UnitRef {
            id,
            position,
            profile: self.profiles.get(profile),
            conditions: conditions.0,
            fatigue: fatigue.0,
            setup: self.setup(),
        }
    }
}
