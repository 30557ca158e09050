//! The other units that a unit turns into: by wounds, by the element, and by rising from the dead.

use std::collections::BTreeMap;

use super::Converter;
use super::gaps::Gaps;
use crate::battle::import::catalogue::Id;
use crate::battle::import::content::{Corpse, Monster};
use crate::battle::{Shapes, Unit};

/// How many second shapes are followed in search of the one that they started from.
const MAX_SECOND_SHAPES: usize = 8;

impl Converter<'_> {
    pub(super) fn shapes(&self, id: Id, monster: &Monster, gaps: &mut Gaps) -> Shapes {
        let mut linked = |target: Option<Id>| {
            let mut kinds = self.kinds(target?, gaps);
            gaps.note_if(kinds.len() > 1, "which of a group of shapes it takes");
            (!kinds.is_empty()).then(|| kinds.swap_remove(0))
        };
        let (second, on_land, in_water) = (
            linked(second_shape(monster)),
            linked(monster.links.get("landshape")),
            linked(monster.links.get("watershape")),
        );
        // Such shapes are neighbours in the table: the next id is the smaller one.
        let mut by_hit_points = |column, step| {
            let hp = Some(monster.values.get(column)).filter(|&hp| hp != 0)?;
            let shape = self.unit_keys.get(&id.saturating_add(step));
            gaps.note_if(shape.is_none(), "a shape that does not exist");
            Some((gaps.fit(column, hp, 1..=9999), shape?.clone()))
        };
        Shapes {
            second,
            shrinks: by_hit_points("shrinkhp", 1),
            grows: by_hit_points("growhp", -1),
            first: self.first_shapes(id, monster, gaps),
            on_land,
            in_water,
            rises_as: match monster.corpse {
                Corpse::Usual => None,
                Corpse::Nothing => Some(String::new()),
                Corpse::Unit(risen) => self.unit_keys.get(&risen).cloned(),
            },
        }
    }

    /// What a placeholder becomes before it ever fights. A wounded shape names its first shape too,
    /// but turns back only after the battle.
    fn first_shapes(&self, id: Id, monster: &Monster, gaps: &mut Gaps) -> Vec<String> {
        let Some(first) = monster.links.get("firstshape") else {
            return Vec::new();
        };
        let next = |&shape: &Id| second_shape(self.content.monsters.value(shape)?);
        let mut wounded = std::iter::successors(Some(first), next).take(MAX_SECOND_SHAPES);
        if wounded.any(|shape| shape == id) {
            return Vec::new();
        }
        let mut kinds = self.kinds(first, gaps);
        kinds.retain(|kind| *kind != self.unit_keys[&id]);
        kinds
    }
}

fn second_shape(monster: &Monster) -> Option<Id> {
    (monster.links.get("secondshape")).or(monster.links.get("secondtmpshape"))
}

/// Gives a placeholder with one first shape that shape's card, so that the editor shows what will fight.
pub fn fill_placeholders(units: &mut BTreeMap<String, Unit>) {
    let filled = |(key, unit): (&String, &Unit)| {
        let [first] = &unit.shapes.first[..] else {
            return None;
        };
        let shape = units.get(first)?;
        let filled = Unit {
            name: unit.name.clone(),
            id: unit.id,
            gold: unit.gold,
            shapes: Shapes {
                first: unit.shapes.first.clone(),
                ..shape.shapes.clone()
            },
            ..shape.clone()
        };
        Some((key.clone(), filled))
    };
    let filled: Vec<_> = units.iter().filter_map(filled).collect();
    units.extend(filled);
}
