//! Edits of one or more commanders and squads at once.

use std::collections::BTreeSet;

use super::edit::{commander_mut, position_mut, squad_mut, square_of, take_squad};
use super::{ArmyMember, Draft, Refusal, Script, leaders};
use crate::battle::{
    Commander, CommanderOrder, Formation, Level, Order, Party, Side, Square, Target,
};

/// How far beside its original a copy is put down, beyond the original's width.
const GAP: i32 = 1;

/// Something to tell several at once. Those whom it does not suit are left as they are.
#[derive(Clone, Debug)]
pub enum GroupOrder {
    Formation(Formation),
    Squads(Option<Order>),
    Commanders(Option<CommanderOrder>),
    SquadTarget(Target),
    CommanderTarget(Target),
    Script(Script),
}

/// Each of them once, in the level's order.
fn checked(level: &Level, parties: &[Party]) -> Result<BTreeSet<Party>, Refusal> {
    let is_there = parties.iter().all(|&party| level.member(party).is_some());
    is_there
        .then(|| parties.iter().copied().collect())
        .ok_or(Refusal::Gone)
}

pub(super) fn give(
    level: &mut Level,
    parties: &[Party],
    order: &GroupOrder,
) -> Result<(), Refusal> {
    for party in checked(level, parties)? {
        if let Some(squad) = squad_mut(level, party) {
            match *order {
                GroupOrder::Formation(formation) => squad.formation = formation,
                GroupOrder::Squads(order) => squad.order = order,
                GroupOrder::SquadTarget(target) => squad.target = target,
                _ => {}
            }
        } else if let Some(commander) = commander_mut(level, party) {
            match order {
                GroupOrder::Commanders(order) => commander.order = *order,
                GroupOrder::CommanderTarget(target) => commander.target = *target,
                GroupOrder::Script(script) => script.give_to(commander),
                _ => {}
            }
        }
    }
    Ok(())
}

fn put(level: &mut Level, draft: &Draft, party: Party, square: Square) {
    let field = draft.setup().deployment.field;
    if let Some(position) = position_mut(level, party) {
        *position = Some(field.at(party.side, field.nearest_in_zone(party.side, square)));
    }
}

/// They keep their places among each other, so all stop when one reaches the edge of the zone.
pub(super) fn shift(
    level: &mut Level,
    draft: &Draft,
    parties: &[Party],
    mut by: (i32, i32),
) -> Result<(), Refusal> {
    let field = draft.setup().deployment.field;
    let mut starts = Vec::new();
    for party in checked(level, parties)? {
        if let Some(square) = square_of(level, draft, party) {
            let start = field.nearest_in_zone(party.side, square);
            by = start.toward(field.nearest_in_zone(party.side, start.offset(by)));
            starts.push((party, start));
        }
    }
    for (party, start) in starts {
        put(level, draft, party, start.offset(by));
    }
    Ok(())
}

pub(super) fn remove(level: &mut Level, draft: &Draft, parties: &[Party]) -> Result<(), Refusal> {
    let mut unled = Vec::new();
    // From the last, so that no removal changes the place of one that is still to come.
    for party in checked(level, parties)?.into_iter().rev() {
        match (party.commander, party.squad) {
            (Some(place), None) => {
                let commander = level.army_mut(party.side).commanders.remove(place);
                unled.push((party.side, commander.squads));
            }
            _ => _ = take_squad(level, party)?,
        }
    }
    for (side, squads) in unled.into_iter().rev() {
        for squad in squads {
            leaders::add_squad(level, draft.setup(), side, squad);
        }
    }
    Ok(())
}

/// Returns the copies of `parties`. A commander is copied with all its squads.
pub(super) fn duplicate(
    level: &mut Level,
    draft: &Draft,
    parties: &[Party],
) -> Result<Vec<Party>, Refusal> {
    let chosen = checked(level, parties)?;
    // Each original with its copy.
    let mut copies: Vec<(Party, Party)> = Vec::new();
    for &party in &chosen {
        let (side, leader) = (party.side, party.leader());
        match draft.level().member(party).ok_or(Refusal::Gone)? {
            ArmyMember::Squad(_) if chosen.contains(&leader) => {}
            ArmyMember::Squad(squad) => {
                let copy = leaders::add_squad(level, draft.setup(), side, squad.clone());
                copies.push((party, copy));
            }
            ArmyMember::Commander(original) => {
                let commanders = &mut level.army_mut(side).commanders;
                let commander = Some(commanders.len());
                commanders.push(Commander {
                    name: String::new(),
                    ..original.clone()
                });
                let own = (draft.level().parties(side)).filter(|own| own.leader() == party);
                copies.extend(own.map(|own| (own, Party { commander, ..own })));
            }
        }
    }
    for side in Side::ARMIES {
        let own = copies.iter().filter(|(original, _)| original.side == side);
        place_copies(level, draft, side, &own.copied().collect::<Vec<_>>());
    }
    copies.retain(|(original, _)| chosen.contains(original));
    Ok(copies.into_iter().map(|(_, copy)| copy).collect())
}

/// On open ground near the originals, in the same pattern if there is room for it.
fn place_copies(level: &mut Level, draft: &Draft, side: Side, copies: &[(Party, Party)]) {
    let field = draft.setup().deployment.field;
    let shape: Vec<_> = (copies.iter())
        .flat_map(|&(original, _)| draft.squares(original))
        .collect();
    let rows = || shape.iter().map(|square| square.xy().1);
    let Some((top, bottom)) = rows().min().zip(rows().max()) else {
        return;
    };
    let mut taken = BTreeSet::new();
    for party in draft.level().parties(side).chain([Party::army(side)]) {
        draft
            .squares(party)
            .for_each(|square| take(&mut taken, party, square));
    }
    // The copies go to whichever flank has more room.
    let is_low = top + bottom >= field.width;
    let beside = (0, (bottom - top + 1 + GAP) * if is_low { -1 } else { 1 });
    let free_step = |shape: &[Square], wanted: (i32, i32), taken: &BTreeSet<(i32, i32)>| {
        let ((columns, rows), first) = (field.zone(side), *shape.first()?);
        let places = columns.flat_map(|x| rows.clone().map(move |y| Square::new(x, y)));
        let is_free = |square: Square| {
            field.nearest_in_zone(side, square) == square && !taken.contains(&square.xy())
        };
        places
            .map(|place| first.toward(place))
            .filter(|&step| shape.iter().all(|square| is_free(square.offset(step))))
            // Staying in the same rank matters more than staying close.
            .min_by_key(|&(x, y)| 4 * (x - wanted.0).abs() + (y - wanted.1).abs())
    };
    let shared_step = free_step(&shape, beside, &taken);
    for &(original, copy) in copies {
        let own: Vec<_> = draft.squares(original).collect();
        let step = shared_step.or_else(|| free_step(&own, beside, &taken));
        let step = step.unwrap_or(beside);
        for square in own {
            take(&mut taken, copy, square.offset(step));
        }
        if let Some(square) = draft.anchor(original) {
            put(level, draft, copy, square.offset(step));
        }
    }
}

/// A figure is taller than its square, so a commander also keeps the squares above and below clear.
fn take(taken: &mut BTreeSet<(i32, i32)>, party: Party, square: Square) {
    let reach = i32::from(party.commander.is_some() && party.squad.is_none());
    taken.extend((-reach..=reach).map(|step| square.offset((0, step)).xy()));
}

impl Party {
    /// A commander itself, a squad's commander, or the army for a squad that has none.
    pub fn leader(self) -> Self {
        Self {
            squad: None,
            ..self
        }
    }
}
