//! The state of a game, behind one trait with two stores.
//!
//! The live game is a Bevy `World`. Search and previews use [`Flat`], which is cheap to copy. Each
//! rule is written once against [`Board`], so the two cannot drift apart.

mod flat;
mod parts;
mod unit;
mod world;

pub use flat::{Flat, Part, mix};
pub use parts::{
    Calendar, Death, DeathQueue, Graves, Index, MAX_BURIED, Mark, MarkKind, Marks, Morale, Tag,
    Tags,
};
pub use unit::{MapId, Status, Timers, Unit, UnitId};
pub use world::{clear_world, empty_world};

use super::{Side, Square, Squares};

pub trait Board {
    /// The unit on a square that has one.
    fn unit(&self, at: Square) -> Unit;

    /// Sets a unit down on its square, which must be empty. It is new, or has been lifted.
    fn place(&mut self, unit: Unit);

    /// Takes the unit off a square, to be placed again or discarded.
    fn lift(&mut self, at: Square);

    /// Forgets a lifted unit.
    fn discard(&mut self, id: UnitId);

    /// One of the parts of the state that belong to no unit.
    fn part<P: Part>(&self) -> &P;

    fn part_mut<P: Part>(&mut self) -> &mut P;

    fn side(&self, side: Side) -> Squares {
        self.part::<Index>().side(side)
    }

    fn occupied(&self) -> Squares {
        self.side(Side::White) | self.side(Side::Black)
    }

    fn is_empty(&self, at: Square) -> bool {
        !self.occupied().contains(at)
    }

    fn tagged(&self, tag: Tag) -> Squares {
        self.part::<Index>().tagged(tag)
    }

    fn occupant(&self, at: Square) -> Option<Unit> {
        (!self.is_empty(at)).then(|| self.unit(at))
    }

    /// A unit as it is now, wherever it has gone, unless it has died or transformed.
    fn find(&self, unit: Unit) -> Option<Unit> {
        let is_it = |other: &Unit| other.id == unit.id;
        let elsewhere = || self.occupied().map(|at| self.unit(at)).find(is_it);
        self.occupant(unit.at).filter(is_it).or_else(elsewhere)
    }

    fn ply(&self) -> u32 {
        self.part::<Calendar>().ply
    }

    fn to_move(&self) -> Side {
        Side::on_ply(self.ply())
    }

    /// The number of full moves that are complete.
    fn moves_complete(&self) -> u32 {
        (self.ply() - 1) / 2
    }

    fn kings(&self, side: Side) -> Squares {
        self.tagged(Tag::King) & self.side(side)
    }

    /// "The King" of a side: its original one, or else the first in scan order.
    fn king(&self, side: Side) -> Option<Unit> {
        let kings = self.kings(side).map(|at| self.unit(at));
        kings.min_by_key(|king| !king.original_king)
    }
}
