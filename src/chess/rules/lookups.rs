//! What both the check of an action and its effect need to look up, so that the two agree.

use super::{Judge, Refusal};
use crate::chess::board::{Board, Graves, Unit};
use crate::chess::{Action, Offset, Square};

impl<B: Board> Judge<'_, B> {
    /// The next square in a direction, if it is on the board and empty.
    pub(super) fn free_step(&self, from: Square, direction: Offset) -> Option<Square> {
        from.step(direction)
            .filter(|&next| self.board.is_empty(next))
    }

    /// Where a slide of up to `distance` squares stops.
    pub(super) fn slide(&self, from: Square, direction: Offset, distance: u8) -> Square {
        let way = std::iter::successors(Some(from), |&at| self.free_step(at, direction));
        way.take(usize::from(distance) + 1).last().unwrap_or(from)
    }

    pub(super) fn anchor(&self, unit: &Unit) -> Option<Square> {
        self.rules
            .map(unit)
            .reach(Action::Anchor, unit.at, unit.side)
            .first()
    }

    /// The offset from a square to a unit's anchor, which for a drag may be off the board.
    pub(super) fn way_to_anchor(&self, unit: &Unit, from: Square) -> Result<Offset, Refusal> {
        let anchor = self
            .anchor(unit)
            .map(|anchor| anchor - unit.at)
            .or_else(|| {
                let anchors = self
                    .rules
                    .map(unit)
                    .cells()
                    .filter(|cell| cell.1 == Action::Anchor);
                anchors.map(|(offset, _)| offset.facing(unit.side)).min()
            });
        let (anchor, start) = (anchor.ok_or(Refusal::NoAnchor)?, from - unit.at);
        let way = Offset::new(anchor.dx - start.dx, anchor.dy - start.dy);
        way.is_straight()
            .then_some(way)
            .ok_or(Refusal::OffAnchorLine)
    }

    /// The place in the graveyard of the champion that a unit would revive.
    pub(super) fn revivable(&self, unit: &Unit) -> Option<usize> {
        let affordable =
            |&kind| self.rules.catalogue().kind(kind).cost <= unit.value.saturating_mul(2);
        self.board.part::<Graves>().yard[unit.side]
            .iter()
            .rposition(affordable)
    }
}
