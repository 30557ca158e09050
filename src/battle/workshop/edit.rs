//! The changes that a player can make to a battle.

use super::{Draft, GroupOrder, groups, leaders};
use crate::battle::{Army, Commander, Field, Level, Nation, Party, Roster, Side, Squad, Square};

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
    /// By so many squares of the field, but never out of their zone.
    Shift(Vec<Party>, (i32, i32)),
    /// A commander is copied with its squads.
    Duplicate(Vec<Party>),
    /// A commander leaves its squads to the others.
    Remove(Vec<Party>),
    Give(Vec<Party>, GroupOrder),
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
    pub(super) fn apply(self, level: &mut Level, draft: &Draft) -> Result<Vec<Party>, Refusal> {
        let setup = draft.setup();
        match self {
            Self::AddSquad(side, squad) => {
                adopt_nation(level.army_mut(side), &squad.unit, &setup.roster);
                return Ok(vec![leaders::add_squad(level, setup, side, squad)]);
            }
            Self::AddCommander(side, commander) => {
                adopt_nation(level.army_mut(side), &commander.unit, &setup.roster);
                return Ok(vec![leaders::add_commander(level, setup, side, commander)]);
            }
            Self::Assign(party, leader) => return Ok(vec![assign(level, party, leader)?]),
            Self::Duplicate(parties) => return groups::duplicate(level, draft, &parties),
            Self::Shift(parties, by) => {
                groups::shift(level, draft, &parties, by)?;
                return Ok(parties);
            }
            Self::Give(parties, order) => {
                groups::give(level, &parties, &order)?;
                return Ok(parties);
            }
            Self::SetSquad(party, squad) => {
                *squad_mut(level, party).ok_or(Refusal::Gone)? = squad;
                return Ok(vec![party]);
            }
            Self::SetCommander(party, commander) => {
                *commander_mut(level, party).ok_or(Refusal::Gone)? = commander;
                return Ok(vec![party]);
            }
            Self::AppointLeaders(side) => leaders::appoint(level, setup, side, None)?,
            Self::AppointLeadersFrom(side, units) => {
                leaders::appoint(level, setup, side, Some(&units))?
            }
            Self::Remove(parties) => groups::remove(level, draft, &parties)?,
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
        Ok(Vec::new())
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

pub(super) fn commander_mut(level: &mut Level, party: Party) -> Option<&mut Commander> {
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

pub(super) fn squad_mut(level: &mut Level, party: Party) -> Option<&mut Squad> {
    squads_mut(level, party)?.get_mut(party.squad?)
}

pub(super) fn take_squad(level: &mut Level, party: Party) -> Result<Squad, Refusal> {
    let (squads, index) = squads_mut(level, party)
        .zip(party.squad)
        .ok_or(Refusal::Gone)?;
    (index < squads.len())
        .then(|| squads.remove(index))
        .ok_or(Refusal::Gone)
}

pub(super) fn position_mut(level: &mut Level, party: Party) -> Option<&mut Option<(i32, i32)>> {
    match party.squad {
        Some(_) => squad_mut(level, party).map(|squad| &mut squad.at),
        None => commander_mut(level, party).map(|commander| &mut commander.at),
    }
}

/// Where the level puts a party, or else where the game did.
pub(super) fn square_of(level: &mut Level, draft: &Draft, party: Party) -> Option<Square> {
    let field = draft.setup().deployment.field;
    let is_on_field = |&(x, y): &(i32, i32)| {
        (0..Field::STANDARD.length).contains(&x) && (0..Field::STANDARD.width).contains(&y)
    };
    let given = position_mut(level, party)?.filter(is_on_field);
    given
        .map(|at| field.anchor(party.side, at))
        .or_else(|| draft.anchor(party))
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

fn flip(level: &mut Level, draft: &Draft, side: Side) {
    let field = draft.setup().deployment.field;
    for party in draft.level().parties(side) {
        let square = square_of(level, draft, party);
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
