//! What a unit or a side can do: the squares of move maps and augments, less what is illegal.

use super::{Judge, Refusal};
use crate::chess::board::{Board, Calendar, Graves, Tag, Unit};
use crate::chess::units::{Action, Class, Kind, Passive, Trait, Traits};
use crate::chess::{Move, Side, Square, Squares};

/// A move, and the action that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub from: Square,
    pub to: Square,
    pub action: Action,
}

impl From<Choice> for Move {
    fn from(choice: Choice) -> Self {
        Self::new(choice.from, choice.to)
    }
}

impl<B: Board> Judge<'_, B> {
    /// Hands `found` each action that a unit can choose, with its legal squares among `within`.
    #[inline(always)]
    pub fn each_action(
        &self,
        unit: &Unit,
        within: Squares,
        mut found: impl FnMut(Action, Squares),
    ) {
        let mut unclaimed = within;
        for (action, squares) in self.rules.map(unit).reaches(unit.at, unit.side) {
            if !(squares & within).is_empty() && action.is_chosen() {
                let legal = self.legal(unit, action, squares & within);
                unclaimed -= legal;
                found(action, legal);
            }
        }
        if self.rules.kind(unit).traits.overlaps(Traits::AUGMENTS) {
            self.each_augmented(unit, unclaimed, &mut found);
        }
    }

    #[inline(never)]
    fn each_augmented(
        &self,
        unit: &Unit,
        mut unclaimed: Squares,
        found: &mut impl FnMut(Action, Squares),
    ) {
        for (action, squares) in self.augments(unit) {
            let legal = self.legal(unit, action, squares & unclaimed);
            unclaimed -= legal;
            found(action, legal);
        }
    }

    /// The actions and squares that a unit's passives add to its move map.
    fn augments(&self, unit: &Unit) -> impl Iterator<Item = (Action, Squares)> {
        let passives = self
            .rules
            .kind(unit)
            .passives
            .iter()
            .filter(|_| !unit.voided);
        let augments = passives.filter_map(|passive| self.augment(unit, passive));
        augments.map(|(action, squares)| (action, squares - Squares::only(unit.at)))
    }

    fn augment(&self, unit: &Unit, passive: &Passive) -> Option<(Action, Squares)> {
        let near = |range| Squares::only(unit.at).widened(range);
        let death_squares = self.board.part::<Graves>().squares[unit.side];
        Some(match *passive {
            Passive::AugmentTeleportBesideRoyals => (
                Action::Teleport,
                self.units_where(unit.side, |kind| kind.royal).widened(1),
            ),
            Passive::AugmentTeleportToDeathSquares => (Action::Teleport, death_squares),
            Passive::AugmentStrikeChampions => {
                let champions =
                    self.units_where(unit.side.other(), |kind| kind.class == Class::Champion);
                (Action::FreezeStrike, champions)
            }
            Passive::AugmentBringAllies { range } => {
                let fetched = |kind: &Kind| matches!(kind.class, Class::Minion | Class::Champion);
                (
                    Action::BringToAnchor,
                    self.units_where(unit.side, fetched) & near(range),
                )
            }
            Passive::AugmentRaiseSkeletons { range } => {
                (Action::SummonSkeleton, death_squares & near(range))
            }
            _ => return None,
        })
    }

    pub(super) fn units_where(&self, side: Side, test: impl Fn(&Kind) -> bool) -> Squares {
        self.board
            .side(side)
            .such_that(|at| test(self.rules.kind(&self.board.unit(at))))
    }

    /// Hands `found` each legal action of the side to move that is aimed at one of `within`.
    #[inline(always)]
    pub fn each_choice(&self, within: Squares, mut found: impl FnMut(Choice)) {
        for from in self.board.side(self.board.to_move()) {
            self.each_action(&self.board.unit(from), within, |action, squares| {
                squares.for_each(|to| found(Choice { from, to, action }));
            });
        }
    }

    /// In scan order. A side with no action has only the pass, and a finished game has nothing.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.board.part::<Calendar>().outcome.is_none() {
            self.each_choice(Squares::ALL, |choice| moves.push(choice.into()));
            moves.sort_unstable();
            if moves.is_empty() {
                moves.push(Move::Pass);
            }
        }
        moves
    }

    /// The action that a move stands for (`None` for a pass), or the rule that forbids it.
    pub fn check(&self, mv: Move) -> Result<Option<Choice>, Refusal> {
        if self.board.part::<Calendar>().outcome.is_some() {
            return Err(Refusal::GameOver);
        }
        let mover = self.board.to_move();
        match mv {
            Move::Pass if self.legal_moves() == [Move::Pass] => Ok(None),
            Move::Pass => Err(Refusal::MustAct),
            Move::Act { from, .. } if self.board.side(mover.other()).contains(from) => {
                Err(Refusal::NotYourTurn(mover))
            }
            Move::Act { from, to } => self.explain(from, to).map(Some),
        }
    }

    /// What a unit of either side would do on a square, or the rule that forbids it.
    pub fn explain(&self, from: Square, to: Square) -> Result<Choice, Refusal> {
        let unit = self.board.occupant(from).ok_or(Refusal::NoUnit(from))?;
        let listed = self.listed_action(&unit, to);
        let augmented = self
            .augments(&unit)
            .filter(|(_, squares)| squares.contains(to));
        let mut refusal = match listed {
            Some(action) if !action.is_chosen() => Some(Refusal::NotChosen(action)),
            _ => None,
        };
        let chosen = listed.filter(|action| action.is_chosen());
        for action in chosen
            .into_iter()
            .chain(augmented.map(|(action, _)| action))
        {
            match self.verdict(&unit, action, to) {
                Ok(()) => return Ok(Choice { from, to, action }),
                Err(reason) => refusal = Some(reason),
            }
        }
        Err(refusal.unwrap_or(Refusal::OutOfReach))
    }

    /// What a unit's move map has on a square.
    #[inline]
    pub fn listed_action(&self, unit: &Unit, square: Square) -> Option<Action> {
        self.rules
            .map(unit)
            .at((square - unit.at).facing(unit.side))
    }

    /// Whether a unit's armour stops an action that comes from a square.
    pub fn armour_stops(&self, action: Action, from: Square, target: &Unit) -> bool {
        action.is_stopped_by_armour()
            && self.listed_action(target, from) == Some(Action::ArmorMoveAttack)
    }

    /// The guard that will swap with a unit when an enemy targets it.
    #[inline]
    pub fn guard_of(&self, target: &Unit) -> Option<Unit> {
        let guards = self.board.tagged(Tag::Guards) & self.board.side(target.side);
        if guards.is_empty()
            || !self.rules.is(target, Class::Champion)
            || self.rules.has(target, Trait::DisplacementImmune)
        {
            return None;
        }
        guards.map(|at| self.board.unit(at)).find(|guard| {
            !guard.is_held() && self.listed_action(guard, target.at) == Some(Action::GuardSwap)
        })
    }
}
