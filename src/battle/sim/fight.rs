//! The whole battle in one borrow, since any blow can touch any part of it.

use std::sync::Arc;

use bevy::ecs::change_detection::ContiguousMut;
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Deref, DetectChangesMut, Entity, Query, Res, ResMut, Resource, World};

use super::components::{
    Conditions, Fatigue, Harassment, Health, Identity, MoraleLoss, Position, Presence, Script,
    UnitBundle, UnitId, WeaponUse,
};
use super::{
    AuraBearers, BattleDice, Clock, Clouds, EffectQueue, EventLog, FateNotes, Habits, Morale,
    Profiles, Roller, Sky, SquadId, Squads, Timers, UnitRef,
};
use crate::battle::{
    Ability, Afflictions, Chance, Condition, ContestKind, Event, Field, Grid, Profile, ProfileId,
    Scales, Score, Setup, Side, Square, Unit, Weather, magic,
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

impl UnitEntities {
    #[cold]
    fn newcomer(&self, unit: UnitId) -> &UnitBundle {
        &self.newcomers[unit.0 as usize - self.entities.len()]
    }

    #[cold]
    fn newcomer_mut(&mut self, unit: UnitId) -> &mut UnitBundle {
        &mut self.newcomers[unit.0 as usize - self.entities.len()]
    }
}

/// All units share one table, are spawned in order and stay until the battle is over. So a unit's
/// number is also its row.
pub fn spawn_newcomers(world: &mut World) {
    if world.resource::<UnitEntities>().newcomers.is_empty() {
        return;
    }
    let newcomers = std::mem::take(&mut world.resource_mut::<UnitEntities>().newcomers);
    let entities: Vec<_> = world.spawn_batch(newcomers).collect();
    debug_assert!(entities.iter().all(|&entity| {
        let unit = world.entity(entity);
        unit.get() == Some(&UnitId(unit.location().table_row.index_u32()))
    }));
    world
        .resource_mut::<UnitEntities>()
        .entities
        .extend(entities);
}

/// Names each resource and component once, for [`Fight`], its accessors and [`BattleSnapshot`].
/// After `=>` comes the type that a component is read as.
macro_rules! battle_state {
    (
        resources { $($resource:ident: $Resource:ty,)+ }
        components { $($get:ident, $get_mut:ident: $Component:ty => $Value:ty,)+ }
    ) => {
        /// What a system needs for a [`Fight`].
        #[derive(SystemParam)]
        pub struct WholeBattle<'w, 's> {
            setup: Res<'w, SharedSetup>,
            units: ResMut<'w, UnitEntities>,
            event_log: ResMut<'w, EventLog>,
            $($resource: ResMut<'w, $Resource>,)+
            components: Query<'w, 's, ($(&'static mut $Component,)+)>,
        }

        /// It holds each component's whole column, so that reading one costs an index and not a query.
        pub struct Fight<'w> {
            setup: &'w Arc<Setup>,
            pub(super) units: &'w mut UnitEntities,
            pub(super) event_log: &'w mut EventLog,
            $(pub $resource: &'w mut $Resource,)+
            $($get: &'w mut [$Component],)+
        }

        impl WholeBattle<'_, '_> {
            /// Nothing in a battle asks what has changed, so no change is marked.
            pub fn fight(&mut self) -> Fight<'_> {
                let tables = self.components.contiguous_iter_mut();
                let table = tables.expect("components are kept in tables").next();
                let ($($get,)+) = table.map_or_else(Default::default, |($($get,)+)| {
                    ($(ContiguousMut::bypass_change_detection_split($get).0,)+)
                });
                Fight {
                    setup: &self.setup.0,
                    units: self.units.bypass_change_detection(),
                    event_log: self.event_log.bypass_change_detection(),
                    $($resource: self.$resource.bypass_change_detection(),)+
                    $($get,)+
                }
            }
        }

        /// A battle between two rounds, outside any `World`. It can be resumed any number of times.
        #[derive(Clone)]
        pub struct BattleSnapshot {
            pub(super) setup: Arc<Setup>,
            pub(super) units: Vec<UnitBundle>,
            $(pub(super) $resource: $Resource,)+
        }

        impl BattleSnapshot {
            /// Puts it in a world, in place of any battle that was there.
            pub(super) fn load(self, world: &mut World, event_log: EventLog) {
                let earlier = std::mem::take(&mut world.get_resource_or_init::<UnitEntities>().entities);
                for entity in earlier.into_iter().rev() {
                    world.despawn(entity);
                }
                world.insert_resource(SharedSetup(self.setup));
                world.insert_resource(UnitEntities { entities: Vec::new(), newcomers: self.units });
                world.insert_resource(event_log);
                world.init_resource::<EffectQueue>();
                $(world.insert_resource(self.$resource);)+
                spawn_newcomers(world);
            }
        }

        impl Fight<'_> {
            pub(super) fn snapshot(&self) -> BattleSnapshot {
                BattleSnapshot {
                    setup: self.setup.clone(),
                    units: self.unit_ids().map(|id| UnitBundle { id, $($get: self.$get(id).into(),)+ }).collect(),
                    $($resource: self.$resource.clone(),)+
                }
            }

            $(
                #[inline(always)]
                pub fn $get(&self, unit: UnitId) -> $Value {
                    match self.$get.get(unit.0 as usize) {
                        Some(&spawned) => spawned.into(),
                        None => self.units.newcomer(unit).$get.into(),
                    }
                }

                #[inline]
                pub fn $get_mut(&mut self, unit: UnitId) -> &mut $Component {
                    let spawned = self.$get.get_mut(unit.0 as usize);
                    spawned.unwrap_or_else(|| &mut self.units.newcomer_mut(unit).$get)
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
        aura_bearers: AuraBearers,
        fate_notes: FateNotes,
        magic: magic::MagicState,
        enchantments: magic::Enchantments,
    }
    components {
        identity, identity_mut: Identity => Identity,
        squad, squad_mut: SquadId => SquadId,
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

impl<'w> Fight<'w> {
    #[inline]
    pub fn setup(&self) -> &'w Setup {
        self.setup
    }

    #[inline]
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

    #[inline]
    pub fn on_field(&self, unit: UnitId) -> bool {
        self.position(unit).presence.on_field()
    }

    /// Whether it is on the grid, where blows can reach it.
    #[inline]
    pub fn stands(&self, unit: UnitId) -> bool {
        self.position(unit).presence == Presence::Standing
    }

    #[inline]
    pub fn square(&self, unit: UnitId) -> Square {
        self.position(unit).square
    }

    #[inline]
    pub fn side(&self, unit: UnitId) -> Side {
        self.position(unit).footing.side
    }

    #[inline]
    pub fn hp(&self, unit: UnitId) -> i32 {
        self.health(unit).hp
    }

    #[inline]
    pub fn is(&self, unit: UnitId, condition: Condition) -> bool {
        self.conditions(unit).has(condition)
    }

    /// Clone it to keep it while the battle changes.
    #[inline]
    pub fn profile(&self, unit: UnitId) -> &Arc<Profile> {
        self.profiles.get(self.profile_id(unit))
    }

    #[inline(always)]
    pub fn habits(&self, unit: UnitId) -> Habits {
        self.profiles.habits(self.profile_id(unit))
    }

    #[inline]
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
        Roller::new(self.dice, self.event_log, self.clock.now)
    }

    #[inline]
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
