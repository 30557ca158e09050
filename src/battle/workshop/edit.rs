//! The changes that a player can make to a battle.

use super::{ArmyMember, Draft, leaders};
use crate::battle::{Army, Commander, Field, Level, Nation, Party, Roster, Side, Squad, Square};

/// How far beside its original a copy is put down, beyond the original's width.
const GAP: i32 = 1;

#[derive(Clone, Debug)]
pub enum Edit {
    /// The nearest commander with room for the squad takes it on.
    AddSquad(Side, Squad),
    /// It takes on as many of the leaderless squads as it can.
    AddCommander(Side, Commander),
    /// Finds a leader for every squad that has none, recruiting commanders where it must.
    AppointLeaders(Side),
    /// The same, with recruits of these types only.
    AppointLeadersFrom(Side, Vec<String>),
    /// Puts a squad under a commander, or under nobody.
    Assign(Party, Option<usize>),
    /// By so many squares of the field, but never out of its zone.
    Shift(Party, (i32, i32)),
    /// A commander is copied with its squads.
    Duplicate(Party),
    /// A commander leaves its squads to the others.
    Remove(Party),
    SetSquad(Party, Squad),
    SetCommander(Party, Commander),
    SetArmy(Side, Army),
    SetLevel(Box<Level>),
    /// Gives the other side a copy of this side's army.
    Mirror(Side),
    /// Swaps an army's left wing with its right.
    Flip(Side),
    SwapSides,
    /// Removes the commanders and squads, and keeps the army's name, research and bless.
    Clear(Side),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That commander or squad is no longer there.")]
    Gone,
    #[error("A commander leads at most {} squads.", Commander::MAX_SQUADS)]
    TooManySquads,
    #[error(
        "No commander that you can recruit can lead {0}. Make the squad smaller, or add a commander yourself."
    )]
    NoLeader(String),
}

impl Edit {
    /// Changes `level`, a copy of the draft's own. A refusal may leave the copy half changed.
    pub(super) fn carry_out(
        self,
        level: &mut Level,
        draft: &Draft,
    ) -> Result<Option<Party>, Refusal> {
        let setup = draft.setup();
        match self {
            Self::AddSquad(side, squad) => {
                adopt_nation(level.army_mut(side), &squad.unit, &setup.roster);
                return Ok(Some(leaders::enlist(level, setup, side, squad)));
            }
            Self::AddCommander(side, commander) => {
                adopt_nation(level.army_mut(side), &commander.unit, &setup.roster);
                return Ok(Some(leaders::commission(level, setup, side, commander)));
            }
            Self::Assign(party, leader) => return assign(level, party, leader).map(Some),
            Self::Duplicate(party) => return duplicate(level, draft, party).map(Some),
            Self::Shift(party, by) => {
                shift(level, draft, party, party, by).ok_or(Refusal::Gone)?;
                return Ok(Some(party));
            }
            Self::SetSquad(party, squad) => {
                *squad_mut(level, party).ok_or(Refusal::Gone)? = squad;
                return Ok(Some(party));
            }
            Self::SetCommander(party, commander) => {
                *commander_mut(level, party).ok_or(Refusal::Gone)? = commander;
                return Ok(Some(party));
            }
            Self::AppointLeaders(side) => leaders::appoint(level, setup, side, None)?,
            Self::AppointLeadersFrom(side, units) => {
                leaders::appoint(level, setup, side, Some(&units))?
            }
            Self::Remove(party) => remove(level, draft, party)?,
            Self::SetArmy(side, army) => {
                // A province holds the candles of one god only.
                if army.candles > 0 {
                    level.army_mut(side.enemy()).candles = 0;
                }
                *level.army_mut(side) = army;
            }
            Self::SetLevel(whole) => *level = *whole,
            Self::Mirror(side) => {
                let Army {
                    name,
                    candles,
                    home,
                    ..
                } = level.army(side.enemy()).clone();
                *level.army_mut(side.enemy()) = Army {
                    name,
                    candles,
                    home,
                    ..level.army(side).clone()
                };
            }
            Self::Flip(side) => flip(level, draft, side),
            Self::SwapSides => std::mem::swap(&mut level.attacker, &mut level.defender),
            Self::Clear(side) => {
                let army = level.army_mut(side);
                (army.commanders, army.squads) = (Vec::new(), Vec::new());
            }
        }
        Ok(None)
    }
}

/// An empty army becomes one of the nation that recruits its first unit.
fn adopt_nation(army: &mut Army, unit: &str, roster: &Roster) {
    let recruits = |nation: &Nation| {
        nation
            .troops
            .iter()
            .chain(&nation.commanders)
            .any(|own| own == unit)
    };
    let is_native = army
        .nation
        .as_ref()
        .and_then(|name| roster.nations.get(name))
        .is_some_and(recruits);
    if army.commanders.is_empty() && army.squads.is_empty() && !is_native {
        let home = roster.nations.iter().find(|(_, nation)| recruits(nation));
        army.nation = home.map(|(name, _)| name.clone()).or(army.nation.take());
    }
}

fn commander_mut(level: &mut Level, party: Party) -> Option<&mut Commander> {
    level
        .army_mut(party.side)
        .commanders
        .get_mut(party.commander?)
}

/// The list that holds a party's squad.
fn squads_mut(level: &mut Level, party: Party) -> Option<&mut Vec<Squad>> {
    match party.commander {
        Some(_) => commander_mut(level, party).map(|commander| &mut commander.squads),
        None => Some(&mut level.army_mut(party.side).squads),
    }
}

fn squad_mut(level: &mut Level, party: Party) -> Option<&mut Squad> {
    squads_mut(level, party)?.get_mut(party.squad?)
}

fn take_squad(level: &mut Level, party: Party) -> Result<Squad, Refusal> {
    let (squads, index) = squads_mut(level, party)
        .zip(party.squad)
        .ok_or(Refusal::Gone)?;
    (index < squads.len())
        .then(|| squads.remove(index))
        .ok_or(Refusal::Gone)
}

fn position_mut(level: &mut Level, party: Party) -> Option<&mut Option<(i32, i32)>> {
    match party.squad {
        Some(_) => squad_mut(level, party).map(|squad| &mut squad.at),
        None => commander_mut(level, party).map(|commander| &mut commander.at),
    }
}

/// Where the level puts a party, or else where the game did.
fn square_of(level: &mut Level, draft: &Draft, party: Party, original: Party) -> Option<Square> {
    let field = draft.setup().deployment.field;
    let is_on_field = |&(x, y): &(i32, i32)| {
        (0..Field::STANDARD.length).contains(&x) && (0..Field::STANDARD.width).contains(&y)
    };
    let given = position_mut(level, party)?.filter(is_on_field);
    given
        .map(|at| field.anchor(party.side, at))
        .or_else(|| draft.anchor(original))
}

/// Moves `party`, which stands where `original` does in the draft.
fn shift(
    level: &mut Level,
    draft: &Draft,
    party: Party,
    original: Party,
    by: (i32, i32),
) -> Option<()> {
    let square = square_of(level, draft, party, original)?.offset(by);
    let field = draft.setup().deployment.field;
    *position_mut(level, party)? =
        Some(field.at(party.side, field.nearest_in_zone(party.side, square)));
    Some(())
}

fn assign(level: &mut Level, party: Party, leader: Option<usize>) -> Result<Party, Refusal> {
    let squad = take_squad(level, party)?;
    let target = Party {
        commander: leader,
        ..party
    };
    let squads = squads_mut(level, target).ok_or(Refusal::Gone)?;
    if leader.is_some() && squads.len() >= Commander::MAX_SQUADS {
        return Err(Refusal::TooManySquads);
    }
    squads.push(squad);
    Ok(Party {
        squad: Some(squads.len() - 1),
        ..target
    })
}

fn remove(level: &mut Level, draft: &Draft, party: Party) -> Result<(), Refusal> {
    let (None, Some(index)) = (party.squad, party.commander) else {
        return take_squad(level, party).map(drop);
    };
    commander_mut(level, party).ok_or(Refusal::Gone)?;
    for squad in level.army_mut(party.side).commanders.remove(index).squads {
        leaders::enlist(level, draft.setup(), party.side, squad);
    }
    Ok(())
}

fn duplicate(level: &mut Level, draft: &Draft, party: Party) -> Result<Party, Refusal> {
    let side = party.side;
    let is_included = |other: &Party| {
        *other == party || (party.squad.is_none() && other.commander == party.commander)
    };
    let originals: Vec<_> = draft.level().parties(side).filter(is_included).collect();
    let copy = match draft.level().member(party).ok_or(Refusal::Gone)? {
        ArmyMember::Squad(squad) => leaders::enlist(level, draft.setup(), side, squad.clone()),
        ArmyMember::Commander(commander) => {
            let commanders = &mut level.army_mut(side).commanders;
            commanders.push(Commander {
                name: String::new(),
                ..commander.clone()
            });
            Party {
                commander: Some(commanders.len() - 1),
                ..party
            }
        }
    };
    let squares = originals
        .iter()
        .flat_map(|&original| draft.squares(original));
    let rows: Vec<_> = squares.map(|square| square.xy().1).collect();
    if let (Some(top), Some(bottom)) = (rows.iter().min(), rows.iter().max()) {
        // The copy goes to whichever flank has more room.
        let is_low = top + bottom >= draft.setup().deployment.field.width;
        let step = (bottom - top + 1 + GAP) * if is_low { -1 } else { 1 };
        for original in originals {
            let moved = if party.squad.is_some() {
                copy
            } else {
                Party {
                    squad: original.squad,
                    ..copy
                }
            };
            shift(level, draft, moved, original, (0, step));
        }
    }
    Ok(copy)
}

fn flip(level: &mut Level, draft: &Draft, side: Side) {
    let field = draft.setup().deployment.field;
    for party in draft.level().parties(side) {
        let square = square_of(level, draft, party, party);
        if let (Some(square), Some(position)) = (square, position_mut(level, party)) {
            let (x, y) = field.at(side, field.clamp(square));
            *position = Some((x, Field::STANDARD.width - 1 - y));
        }
    }
}

impl Field {
    pub fn nearest_in_zone(self, side: Side, square: Square) -> Square {
        let ((columns, rows), (x, y)) = (self.zone(side), square.xy());
        let x = x.clamp(*columns.start(), *columns.end());
        Square::new(x, y.clamp(*rows.start(), *rows.end()))
    }
}
