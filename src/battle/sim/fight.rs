//! The whole battle as one system parameter, since any blow can touch any part of it.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Deref, Entity, Query, Res, ResMut, Resource, World};

use super::components::{
    Conditions, Fatigue, Harassment, Health, Identity, MoraleLoss, Position, Presence, Script,
    UnitBundle, UnitId, WeaponUse,
};
use super::{
    BattleDice, Clock, Clouds, EffectQueue, EventLog, FateNotes, Morale, Roller, Sky, Squads,
    Timers, UnitRef,
};
use crate::battle::{
    Ability, Afflictions, Chance, Condition, ContestKind, Event, Field, Grid, Loadout, Profile,
    ProfileId, Scales, Score, Setup, Side, Square, Unit, Weather, magic,
};
use crate::set::Set;

#[derive(Resource, Clone, Deref)]
pub struct SharedSetup(pub Arc<Setup>);

/// Each unit's entity, by number.
#[derive(Resource, Default)]
pub struct UnitEntities {
    pub(super) entities: Vec<Entity>,
    /// Units that arrived since the last schedule ran. A system cannot spawn at once, and a summons
    /// must take effect at once, so until [`spawn_newcomers`] spawns them their components are kept here.
    pub newcomers: Vec<UnitBundle>,
}

pub fn spawn_newcomers(world: &mut World) {
    let newcomers = std::mem::take(&mut world.resource_mut::<UnitEntities>().newcomers);
    if !newcomers.is_empty() {
        let entities: Vec<_> = world.spawn_batch(newcomers).collect();
        world
            .resource_mut::<UnitEntities>()
            .entities
            .extend(entities);
    }
}

/// Every profile that a unit has had in this battle.
#[derive(Resource, Clone, Default)]
pub struct Profiles {
    pub list: Vec<Arc<Profile>>,
    ids: HashMap<Loadout, ProfileId>,
}

impl Profiles {
    pub fn intern(&mut self, setup: &Setup, loadout: Loadout) -> ProfileId {
        *self.ids.entry(loadout).or_insert_with_key(|loadout| {
            self.list
                .push(Arc::new(Profile::new(setup, loadout.clone())));
            ProfileId(self.list.len() as u32 - 1)
        })
    }

    pub fn get(&self, id: ProfileId) -> &Arc<Profile> {
        &self.list[id.0 as usize]
    }
}

/// Names each resource and component once, for [`Fight`], its accessors and [`BattleSnapshot`].
/// After `=>` comes the type that a component is read as.
macro_rules! battle_state {
    (
        resources { $($resource:ident: $Resource:ty,)+ }
        components { $($get:ident, $get_mut:ident: $Component:ty => $Value:ty,)+ }
    ) => {
        #[derive(SystemParam)]
        pub struct Fight<'w, 's> {
            shared: Res<'w, SharedSetup>,
            pub(super) units: ResMut<'w, UnitEntities>,
            pub(super) event_log: ResMut<'w, EventLog>,
            $(pub $resource: ResMut<'w, $Resource>,)+
            $($get: Query<'w, 's, &'static mut $Component>,)+
        }

        /// A battle between two rounds, outside any `World`. It can be resumed any number of times.
        #[derive(Clone)]
        pub struct BattleSnapshot {
            pub(super) setup: Arc<Setup>,
            pub(super) units: Vec<UnitBundle>,
            $(pub(super) $resource: $Resource,)+
        }

        impl BattleSnapshot {
            pub(super) fn into_world(self, event_log: EventLog) -> World {
                let mut world = World::new();
                world.insert_resource(SharedSetup(self.setup));
                world.insert_resource(UnitEntities { entities: Vec::new(), newcomers: self.units });
                world.insert_resource(event_log);
                world.init_resource::<EffectQueue>();
                $(world.insert_resource(self.$resource);)+
                spawn_newcomers(&mut world);
                world
            }
        }

        impl Fight<'_, '_> {
            pub(super) fn snapshot(&self) -> BattleSnapshot {
                BattleSnapshot {
                    setup: self.shared.0.clone(),
                    units: self.unit_ids().map(|id| UnitBundle { id, $($get: self.$get(id).into(),)+ }).collect(),
                    $($resource: self.$resource.clone(),)+
                }
            }

            $(
                #[inline]
                pub fn $get(&self, unit: UnitId) -> $Value {
                    let (number, spawned) = (unit.0 as usize, &self.units.entities);
                    let component = match spawned.get(number) {
                        Some(&entity) => *self.$get.get(entity).expect("units are never despawned"),
                        None => self.units.newcomers[number - spawned.len()].$get,
                    };
                    component.into()
                }

                pub fn $get_mut(&mut self, unit: UnitId) -> &mut $Component {
                    let (number, spawned) = (unit.0 as usize, self.units.entities.len());
                    match self.units.entities.get(number) {
                        Some(&entity) => self.$get.get_mut(entity).expect("units are never despawned").into_inner(),
                        None => &mut self.units.newcomers[number - spawned].$get,
                    }
                }
            )+
        }
    };
}

battle_state! {
    resources {
        clock: Clock,
        dice: BattleDice,
        grid: Grid,
        scales: Scales,
        weather: Weather,
        sky: Sky,
        squads: Squads,
        morale: Morale,
        profiles: Profiles,
        timers: Timers,
        clouds: Clouds,
        fate_notes: FateNotes,
        magic: magic::MagicState,
        enchantments: magic::Enchantments,
    }
    components {
        identity, identity_mut: Identity => Identity,
        position, position_mut: Position => Position,
        profile_id, profile_id_mut: ProfileId => ProfileId,
        health, health_mut: Health => Health,
        fatigue, fatigue_mut: Fatigue => i32,
        harassment, harassment_mut: Harassment => Harassment,
        morale_loss, morale_loss_mut: MoraleLoss => MoraleLoss,
        conditions, conditions_mut: Conditions => Set<Condition>,
        afflictions, afflictions_mut: Afflictions => Afflictions,
        weapon_use, weapon_use_mut: WeaponUse => WeaponUse,
        script, script_mut: Script => Script,
    }
}

impl<'w> Fight<'w, '_> {
    pub fn setup(&self) -> &'w Setup {
        Res::clone(&self.shared).into_inner()
    }

    pub fn field(&self) -> Field {
        self.grid.field()
    }

    pub fn under_water(&self) -> bool {
        self.setup().level.terrain.is_under_water()
    }

    pub fn is_on_other_plane(&self) -> bool {
        self.setup().level.venue.is_other_plane()
    }

    /// How many units have ever arrived.
    pub fn unit_count(&self) -> u32 {
        (self.units.entities.len() + self.units.newcomers.len()) as u32
    }

    /// Every unit that has arrived so far, the dead too.
    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.unit_count()).map(UnitId)
    }

    /// Does something for each unit that is on the field when its turn comes, by number.
    pub fn for_each_on_field(&mut self, mut action: impl FnMut(&mut Self, UnitId)) {
        for unit in self.unit_ids() {
            if self.on_field(unit) {
                action(self, unit);
            }
        }
    }

    pub fn on_field(&self, unit: UnitId) -> bool {
        self.position(unit).presence.on_field()
    }

    /// Whether it is on the grid, where blows can reach it.
    pub fn stands(&self, unit: UnitId) -> bool {
        self.position(unit).presence == Presence::Standing
    }

    pub fn square(&self, unit: UnitId) -> Square {
        self.position(unit).square
    }

    pub fn side(&self, unit: UnitId) -> Side {
        self.position(unit).footing.side
    }

    pub fn hp(&self, unit: UnitId) -> i32 {
        self.health(unit).hp
    }

    pub fn is(&self, unit: UnitId, condition: Condition) -> bool {
        self.conditions(unit).has(condition)
    }

    /// Clone it to keep it while the battle changes.
    pub fn profile(&self, unit: UnitId) -> &Arc<Profile> {
        self.profiles.get(self.profile_id(unit))
    }

    pub fn has(&self, unit: UnitId, ability: Ability) -> bool {
        self.profile(unit).has(ability)
    }

    pub fn unit_type(&self, unit: UnitId) -> &'w Unit {
        &self.setup().units[self.profile(unit).kind]
    }

    /// The unit as the systems see it. It takes the unit's `profile`, so that it need not borrow the fight.
    pub fn unit<'a>(&self, id: UnitId, profile: &'a Profile) -> UnitRef<'a>
    where
        'w: 'a,
    {
        UnitRef {
            id,
            position: self.position(id),
            profile,
            conditions: self.conditions(id),
            fatigue: self.fatigue(id),
            setup: self.setup(),
        }
    }

    pub fn roller(&mut self) -> Roller<'_> {
        Roller::new(&mut self.dice, &mut self.event_log, self.clock.now)
    }

    pub fn log(&mut self, event: impl FnOnce() -> Event) {
        self.event_log.record(self.clock.now, event);
    }

    /// See [`Roller::roll`].
    pub fn roll(&mut self, unit: UnitId, of: Chance, percent: i32) -> bool {
        self.roller().roll(unit, of, percent)
    }

    /// See [`Roller::contest`].
    pub fn contest(
        &mut self,
        unit: UnitId,
        other: Option<UnitId>,
        kind: ContestKind,
        own: Score,
        against: Score,
    ) -> bool {
        self.roller().contest(unit, other, kind, own, against)
    }

    /// See [`Roller::opposed`].
    pub fn opposed(
        &mut self,
        unit: UnitId,
        other: Option<UnitId>,
        kind: ContestKind,
        own: Score,
        against: Score,
    ) -> bool {
        self.roller().opposed(unit, other, kind, own, against)
    }

    pub fn trigger(&mut self, unit: UnitId, ability: Ability) {
        self.roller().trigger(unit, ability);
    }
}
