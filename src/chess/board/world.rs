//! The store for the live game: a Bevy `World`, with an entity for each unit.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    Board, Calendar, DeathQueue, Graves, Index, MapId, Marks, Morale, Part, Status, Timers, Unit,
    UnitId,
};
use crate::chess::units::KindId;
use crate::chess::{Offset, Side, Square};

#[derive(Component)]
struct Value(u16);

// Each status holds the plies that it has left.
#[derive(Component)]
struct Frozen(u8);

#[derive(Component)]
struct Petrified(u8);

#[derive(Component)]
struct Poisoned(u8);

#[derive(Component)]
struct Compelled(u8, Offset);

#[derive(Component)]
struct Enchanted(u8);

#[derive(Component)]
struct OwesSteps(u8);

#[derive(Component)]
struct Moved;

#[derive(Component)]
struct OriginalKing;

#[derive(Component)]
struct Nullified;

#[derive(Component)]
struct Voided;

#[derive(Component)]
struct Doomed;

/// Finds a unit's entity, so that no rule depends on the order of a query.
#[derive(Resource, Default)]
struct Roster {
    by_square: BTreeMap<Square, Entity>,
    by_id: BTreeMap<UnitId, Entity>,
}

pub fn empty_world() -> World {
    let mut world = World::new();
    world.init_resource::<Roster>();
    clear_world(&mut world);
    world
}

/// Removes every unit and resets every part.
pub fn clear_world(world: &mut World) {
    let roster = std::mem::take(&mut *world.resource_mut::<Roster>());
    for entity in roster.by_id.into_values() {
        world.despawn(entity);
    }
    world.insert_resource(Index::default());
    world.insert_resource(Calendar::default());
    world.insert_resource(Morale::default());
    world.insert_resource(Graves::default());
    world.insert_resource(Marks::default());
    world.insert_resource(DeathQueue::default());
}

/// Gives an entity a component or takes it away.
fn set<C: Component>(entity: &mut EntityWorldMut, component: Option<C>) {
    match component {
        Some(component) => _ = entity.insert(component),
        None if entity.contains::<C>() => _ = entity.remove::<C>(),
        None => {}
    }
}

impl Board for World {
    fn unit(&self, at: Square) -> Unit {
        let entity = self.entity(self.resource::<Roster>().by_square[&at]);
        let (&id, &kind, &map, &side, &Value(value)) =
            entity.components::<(&UnitId, &KindId, &MapId, &Side, &Value)>();
        let compelled = entity.get::<Compelled>();
        let mut timers = Timers::default();
        timers.set(Status::Frozen, entity.get::<Frozen>().map(|it| it.0));
        timers.set(Status::Petrified, entity.get::<Petrified>().map(|it| it.0));
        timers.set(Status::Poisoned, entity.get::<Poisoned>().map(|it| it.0));
        timers.set(Status::Compelled, compelled.map(|it| it.0));
        Unit {
            id,
            kind,
            map,
            at,
            side,
            value,
            timers,
            heading: compelled.map(|it| it.1).unwrap_or_default(),
            enchanted: entity.get::<Enchanted>().map_or(0, |it| it.0),
            owed: entity.get::<OwesSteps>().map_or(0, |it| it.0),
            moved: entity.contains::<Moved>(),
            original_king: entity.contains::<OriginalKing>(),
            nullified: entity.contains::<Nullified>(),
            voided: entity.contains::<Voided>(),
            doomed: entity.contains::<Doomed>(),
        }
    }

    fn place(&mut self, unit: Unit) {
        let known = self.resource::<Roster>().by_id.get(&unit.id).copied();
        let id = known.unwrap_or_else(|| self.spawn((unit.id, unit.kind)).id());
        let mut roster = self.resource_mut::<Roster>();
        roster.by_id.insert(unit.id, id);
        roster.by_square.insert(unit.at, id);

        let entity = &mut self.entity_mut(id);
        entity.insert((unit.at, unit.side, unit.map, Value(unit.value)));
        let timer = |status| unit.timers.get(status);
        set(entity, timer(Status::Frozen).map(Frozen));
        set(entity, timer(Status::Petrified).map(Petrified));
        set(entity, timer(Status::Poisoned).map(Poisoned));
        set(
            entity,
            timer(Status::Compelled).map(|left| Compelled(left, unit.heading)),
        );
        set(
            entity,
            (unit.enchanted > 0).then_some(Enchanted(unit.enchanted)),
        );
        set(entity, (unit.owed > 0).then_some(OwesSteps(unit.owed)));
        set(entity, unit.moved.then_some(Moved));
        set(entity, unit.original_king.then_some(OriginalKing));
        set(entity, unit.nullified.then_some(Nullified));
        set(entity, unit.voided.then_some(Voided));
        set(entity, unit.doomed.then_some(Doomed));
    }

    fn lift(&mut self, at: Square) {
        self.resource_mut::<Roster>().by_square.remove(&at);
    }

    fn discard(&mut self, id: UnitId) {
        if let Some(entity) = self.resource_mut::<Roster>().by_id.remove(&id) {
            self.despawn(entity);
        }
    }

    fn part<P: Part>(&self) -> &P {
        self.resource()
    }

    fn part_mut<P: Part>(&mut self) -> &mut P {
        self.resource_mut::<P>().into_inner()
    }
}
