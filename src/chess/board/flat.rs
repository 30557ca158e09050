//! The store for search and previews: one struct with no pointers, and a hash kept up as it changes.

use bevy::ecs::component::Mutable;
use bevy::prelude::Resource;

use super::{Board, Calendar, DeathQueue, Graves, Index, MarkKind, Marks, Morale, Unit, UnitId};
use crate::chess::{Side, Square};

#[derive(Clone, Debug)]
pub struct Flat {
    index: Index,
    calendar: Calendar,
    morale: Morale,
    units_hash: u64,
    /// What stands on an empty square is stale.
    units: [Unit; 64],
    graves: Graves,
    marks: Marks,
    deaths: DeathQueue,
}

/// A part of the state that the `World` holds as a resource, and `Flat` as a field.
pub trait Part: Resource<Mutability = Mutable> {
    fn of(flat: &Flat) -> &Self;
    fn of_mut(flat: &mut Flat) -> &mut Self;
}

macro_rules! parts {
    ($($field:ident: $part:ty),*) => {$(
        impl Part for $part {
            fn of(flat: &Flat) -> &Self {
                &flat.$field
            }

            fn of_mut(flat: &mut Flat) -> &mut Self {
                &mut flat.$field
            }
        }
    )*};
}

parts!(
    index: Index,
    calendar: Calendar,
    morale: Morale,
    graves: Graves,
    marks: Marks,
    deaths: DeathQueue
);

impl Flat {
    pub fn empty() -> Self {
        Self {
            index: Index::default(),
            calendar: Calendar::default(),
            morale: Morale::default(),
            units_hash: 0,
            units: [Unit::default(); 64],
            graves: Graves::default(),
            marks: Marks::default(),
            deaths: DeathQueue::default(),
        }
    }

    /// The unit on a square that has one, without a copy.
    #[inline(always)]
    pub fn unit_on(&self, at: Square) -> &Unit {
        &self.units[at.index()]
    }

    /// Becomes a copy of a board on which a player is to act. Unlike `clone`, it leaves the unused
    /// ends of the lists alone.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.index = other.index;
        self.calendar = other.calendar;
        self.morale = other.morale;
        self.units_hash = other.units_hash;
        self.units = other.units;
        self.graves.squares = other.graves.squares;
        self.graves.has_lost = other.graves.has_lost;
        for side in Side::BOTH {
            self.graves.yard[side].clone_from(&other.graves.yard[side]);
        }
        self.marks.0.clone_from(&other.marks);
    }

    /// With the ply, a digest of all that a rule reads on a board on which a player is to act.
    ///
    /// Boards are comparable only under the same rule book, which numbers their move maps.
    pub fn hash(&self) -> u64 {
        let Calendar {
            ply,
            decay,
            king_drain,
            outcome,
            next_id: _,
        } = self.calendar;
        let Graves {
            squares,
            has_lost,
            yard,
        } = &self.graves;
        let flags = [
            ply % 2 == 1,
            decay,
            king_drain,
            outcome.is_some(),
            has_lost.white,
            has_lost.black,
        ];
        let morale = |side| u64::from(self.morale[side].cast_unsigned());
        let mut hash = mix(
            self.units_hash ^ pack(flags),
            morale(Side::White) << 32 | morale(Side::Black),
        );
        for side in Side::BOTH {
            hash = mix(hash, squares[side].0);
            hash = yard[side]
                .iter()
                .fold(hash, |hash, kind| mix(hash, kind.0.into()));
        }
        self.marks.iter().fold(hash, |hash, mark| {
            // Only a butterfly mark remembers who placed it.
            let owner = match mark.kind {
                MarkKind::Butterfly => u64::from(mark.tier) << 1 | mark.side as u64,
                _ => 0,
            };
            let place = (mark.at.index() as u64) << 2 | mark.kind as u64;
            mix(hash, u64::from(mark.due) << 32 | owner << 8 | place)
        })
    }
}

fn pack<const N: usize>(flags: [bool; N]) -> u64 {
    flags
        .into_iter()
        .fold(0, |bits, flag| bits << 1 | u64::from(flag))
}

/// Folds a wide product, which spreads each bit of both words over the result.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product =
        u128::from(hash ^ 0xa076_1d64_78bd_642f) * u128::from(word ^ 0xe703_7ed1_a0b4_28db);
    (product >> 64) as u64 ^ product as u64
}

#[inline]
fn hash_unit(unit: &Unit) -> u64 {
    // No `..`, so that a new field cannot be left out unnoticed.
    let &Unit {
        id: _,
        kind,
        map,
        at,
        side,
        value,
        timers,
        heading,
        enchanted,
        owed,
        moved,
        original_king,
        nullified,
        voided,
        doomed,
    } = unit;
    let flags = pack([
        side == Side::White,
        moved,
        original_king,
        nullified,
        voided,
        doomed,
    ]);
    let nature = u64::from(kind.0) << 48
        | u64::from(map.0) << 32
        | u64::from(value) << 16
        | flags << 8
        | at.index() as u64;
    let passing = [
        heading.dx.cast_unsigned(),
        heading.dy.cast_unsigned(),
        enchanted,
        owed,
    ];
    let passing = u64::from(timers.bits()) << 32 | u64::from(u32::from_le_bytes(passing));
    mix(mix(nature, 0), passing)
}

impl Board for Flat {
    #[inline]
    fn unit(&self, at: Square) -> Unit {
        self.units[at.index()]
    }

    #[inline]
    fn place(&mut self, unit: Unit) {
        self.units_hash ^= hash_unit(&unit);
        self.units[unit.at.index()] = unit;
    }

    #[inline]
    fn lift(&mut self, at: Square) {
        self.units_hash ^= hash_unit(&self.units[at.index()]);
    }

    fn discard(&mut self, _: UnitId) {}

    #[inline]
    fn part<P: Part>(&self) -> &P {
        P::of(self)
    }

    #[inline]
    fn part_mut<P: Part>(&mut self) -> &mut P {
        P::of_mut(self)
    }
}
