//! Where an action is legal.
//!
//! Each rule is a filter on a set of squares. Sifting all of an action's squares lists its legal
//! targets, and sifting one square tells which rule forbids it.

use super::{Judge, Refusal};
use crate::chess::board::{Board, Graves, MarkKind, Marks, Status, Tag, Unit};
use crate::chess::units::{Action, ActionKind, Class, Passive, Trait, Traits};
use crate::chess::{Offset, Square, Squares};

/// The squares that no rule has yet forbidden and, if `EXPLAINS`, the rule that forbade the last.
struct Sieve<const EXPLAINS: bool> {
    left: Squares,
    refusal: Option<Refusal>,
}

impl<const EXPLAINS: bool> Sieve<EXPLAINS> {
    #[inline(always)]
    fn forbid(&mut self, squares: Squares, refusal: Refusal) {
        if EXPLAINS && !(self.left & squares).is_empty() {
            self.refusal = Some(refusal);
        }
        self.left -= squares;
    }

    #[inline(always)]
    fn forbid_all_if(&mut self, condition: bool, refusal: Refusal) {
        self.forbid(Squares::all_if(condition), refusal);
    }

    /// Forbids those of `among` that `test` objects to.
    #[inline(always)]
    fn forbid_each(&mut self, among: Squares, test: impl Fn(Square) -> Result<(), Refusal>) {
        for square in self.left & among {
            if let Err(refusal) = test(square) {
                self.forbid(Squares::only(square), refusal);
            }
        }
    }
}

fn unless(forbidden: bool, refusal: Refusal) -> Result<(), Refusal> {
    if forbidden { Err(refusal) } else { Ok(()) }
}

impl<B: Board> Judge<'_, B> {
    /// Those of `squares` on which `actor` may use `action`.
    #[inline(always)]
    pub fn legal(&self, actor: &Unit, action: Action, squares: Squares) -> Squares {
        let mut sieve = Sieve::<false> {
            left: squares,
            refusal: None,
        };
        self.sift(actor, action, &mut sieve);
        sieve.left
    }

    pub fn verdict(&self, actor: &Unit, action: Action, to: Square) -> Result<(), Refusal> {
        let mut sieve = Sieve::<true> {
            left: Squares::only(to),
            refusal: None,
        };
        self.sift(actor, action, &mut sieve);
        sieve.refusal.map_or(Ok(()), Err)
    }

    /// Those of `squares` that `actor` can get at with `action`, whatever stands on them.
    #[inline(always)]
    pub fn within_reach(&self, actor: &Unit, action: Action, squares: Squares) -> Squares {
        let mut sieve = Sieve::<false> {
            left: squares,
            refusal: None,
        };
        self.sift_reach(actor, action, &mut sieve);
        sieve.left
    }

    #[inline(always)]
    fn sift_reach<const E: bool>(&self, actor: &Unit, action: Action, sieve: &mut Sieve<E>) {
        sieve.forbid_all_if(
            actor.is_held() && action != Action::BatFlight,
            Refusal::Held,
        );
        if self.rules.has(actor, Trait::WaitsForFirstLoss) {
            let waits = matches!(action.kind(), ActionKind::Move | ActionKind::Melee)
                && !self.board.part::<Graves>().has_lost[actor.side];
            sieve.forbid_all_if(waits, Refusal::WaitsForFirstLoss);
        }
        if action.follows_path() {
            sieve.forbid_each(Squares::ALL, |to| self.check_path(actor.at, action, to));
        } else if action.needs_line() {
            sieve.forbid(
                !sieve.left.in_sight_of(actor.at, self.blockers()),
                Refusal::Blocked,
            );
        }
    }

    #[inline(always)]
    fn sift<const E: bool>(&self, actor: &Unit, action: Action, sieve: &mut Sieve<E>) {
        let (allies, enemies) = (
            self.board.side(actor.side),
            self.board.side(actor.side.other()),
        );
        let occupied = allies | enemies;
        let barred = |squares, allowed: bool| squares & Squares::all_if(!allowed);
        self.sift_reach(actor, action, sieve);
        sieve.forbid(
            barred(!occupied, action.works_on_empty()),
            Refusal::NotOnEmpty(action),
        );
        sieve.forbid(
            barred(allies, action.works_on_ally()),
            Refusal::NotOnAlly(action),
        );
        sieve.forbid(
            barred(enemies, action.works_on_enemy()),
            Refusal::NotOnEnemy(action),
        );
        if sieve.left.is_empty() {
            return;
        }
        if !matches!(
            action,
            Action::Move | Action::MoveAttack | Action::Attack | Action::JumpAttack
        ) {
            let ready = self.check_actor(actor, action);
            if let Err(refusal) = ready {
                return sieve.forbid(Squares::ALL, refusal);
            }
            if let Some(kind) = mark_of(action) {
                let marked = self.board.part::<Marks>().squares(kind);
                return sieve.forbid(marked, Refusal::AlreadyMarked(kind));
            }
        }
        sieve.forbid_each(occupied, |to| {
            self.check_target(actor, action, &self.board.unit(to))
        });
    }

    /// The units that block lines.
    pub fn blockers(&self) -> Squares {
        self.board.occupied() - self.board.tagged(Tag::Transparent)
    }

    fn check_path(&self, from: Square, action: Action, to: Square) -> Result<(), Refusal> {
        let offset = to - from;
        let (first, rest) = match action {
            Action::PathAttackStraight => (offset.signum(), offset.direction()),
            _ => (offset.direction(), offset.signum()),
        };
        let path = std::iter::successors(from.step(first), |at| at.step(rest));
        let mut between = path.take(usize::from(offset.range()) - 1);
        unless(
            between.any(|at| self.blockers().contains(at)),
            Refusal::Blocked,
        )
    }

    /// What an action needs, wherever it is aimed.
    fn check_actor(&self, actor: &Unit, action: Action) -> Result<(), Refusal> {
        let anchor = || self.anchor(actor).ok_or(Refusal::NoAnchor);
        match action {
            Action::MoveFromStart | Action::TeleportFromStart => {
                unless(actor.moved, Refusal::HasMoved)
            }
            Action::ReviveChampion => {
                unless(self.revivable(actor).is_none(), Refusal::NobodyToRevive)
            }
            Action::CallKing => {
                self.check_movable(&self.board.king(actor.side).ok_or(Refusal::NoKing)?)
            }
            Action::BringToAnchor => {
                unless(!self.board.is_empty(anchor()?), Refusal::AnchorOccupied)
            }
            Action::SendFromAnchor => {
                self.check_movable(&self.board.occupant(anchor()?).ok_or(Refusal::AnchorEmpty)?)
            }
            _ => Ok(()),
        }
    }

    /// The checks that every action makes of a unit that it targets, and then the action's own.
    pub fn check_target(&self, actor: &Unit, action: Action, target: &Unit) -> Result<(), Refusal> {
        self.check_immunity(action, target)?;
        if target.side != actor.side {
            unless(
                self.board.ply() == 1 && actor.side == self.board.to_move(),
                Refusal::FirstPly,
            )?;
            unless(
                self.rules.has(target, Trait::MinionProof) && self.rules.is(actor, Class::Minion),
                Refusal::MinionProof,
            )?;
            let spares_king = actor.enchanted > 0 && action != Action::AutoAttack;
            unless(
                spares_king && self.rules.is(target, Class::King),
                Refusal::EnchantedActor,
            )?;
            unless(
                target.enchanted > 0 && action.is_melee(),
                Refusal::EnchantedTarget,
            )?;
        }
        if self
            .rules
            .kind(actor)
            .traits
            .overlaps(Traits::LIMITS_ON_TARGETS)
        {
            self.check_limits(actor, action, target)?;
        }
        self.check_effect(actor, action, target)
    }

    pub fn check_immunity(&self, action: Action, target: &Unit) -> Result<(), Refusal> {
        let immune = |immunity, refusal| unless(self.rules.has(target, immunity), refusal);
        let (kind, pulls) = (action.kind(), action == Action::AutoPull);
        if kind == ActionKind::Magic || pulls {
            immune(Trait::MagicImmune, Refusal::MagicImmune)?;
        }
        if kind == ActionKind::Ranged || pulls {
            immune(Trait::RangedImmune, Refusal::RangedImmune)?;
        }
        if kind == ActionKind::Trigger {
            immune(Trait::TriggerImmune, Refusal::TriggerImmune)?;
        }
        Ok(())
    }

    fn check_limits(&self, actor: &Unit, action: Action, target: &Unit) -> Result<(), Refusal> {
        let attacks = action.is_melee() && target.side != actor.side;
        self.rules
            .kind(actor)
            .passives
            .iter()
            .try_for_each(|passive| match *passive {
                Passive::NoAttackBeforeMove { r#move } if attacks => unless(
                    self.board.moves_complete() < r#move.into(),
                    Refusal::TooEarly(r#move),
                ),
                Passive::NoAttackOnLowerValue if attacks => {
                    unless(target.value < actor.value, Refusal::LowerValue)
                }
                Passive::NoAttackInEnemyHalf if attacks => unless(
                    !Squares::half_of(actor.side).contains(target.at),
                    Refusal::EnemyHalf,
                ),
                Passive::CannotTargetPetrified => unless(
                    target.timers.is_running(Status::Petrified),
                    Refusal::PetrifiedTarget,
                ),
                _ => Ok(()),
            })
    }

    /// Whether an action can do its work on a unit, and would change anything.
    pub(super) fn check_effect(
        &self,
        actor: &Unit,
        action: Action,
        target: &Unit,
    ) -> Result<(), Refusal> {
        let is_ally = target.side == actor.side;
        let away = (target.at - actor.at).direction();
        let must_be = |class, refusal| unless(!self.rules.is(target, class), refusal);
        let afflicts = |status| self.check_status(target, status, action.turns());
        match action {
            Action::TeleportSwap | Action::JumpAttackSwap if is_ally => self.check_movable(target),
            Action::Rush | Action::BringToAnchor => self.check_movable(target),
            Action::LeapAttack => unless(
                self.free_step(target.at, away).is_none(),
                Refusal::NoLanding,
            ),
            Action::Necromancy if is_ally => {
                unless(self.rules.raised(target).is_none(), Refusal::NotSkeleton)
            }
            Action::JumpAttackMinion | Action::CharmMinion | Action::Necromancy => {
                must_be(Class::Minion, Refusal::NotMinion)
            }
            Action::Castle => {
                must_be(Class::Champion, Refusal::NotChampion).and(self.check_castle(actor, target))
            }
            Action::Poison => afflicts(Status::Poisoned),
            Action::Freeze => afflicts(Status::Frozen),
            Action::Petrify | Action::PillarOrPetrify => afflicts(Status::Petrified),
            Action::FreezeStrike => self.check_vulnerable(target, Status::Frozen),
            Action::Compel => {
                self.check_movable(target)?;
                self.check_vulnerable(target, Status::Compelled)?;
                if target.heading == -away {
                    afflicts(Status::Compelled)
                } else {
                    Ok(())
                }
            }
            Action::RangedPush | Action::MagicPush => self.check_push(target, away),
            Action::AutoPull => self.check_push(target, -away),
            Action::Splash => self
                .check_push(target, away)
                .or_else(|_| afflicts(Status::Frozen)),
            Action::DragToAnchor => {
                self.check_push(target, self.way_to_anchor(actor, target.at)?.signum())
            }
            Action::Enchant => {
                let actions = enchant_actions(action.turns(), true);
                unless(target.enchanted >= actions, Refusal::NoChange)
            }
            Action::Void => {
                let augments =
                    !target.voided && self.rules.kind(target).traits.overlaps(Traits::AUGMENTS);
                unless(
                    self.rules.map(target).is_void() && !augments,
                    Refusal::NoChange,
                )
            }
            Action::Nullify => {
                let transparent = self.board.tagged(Tag::Transparent).contains(target.at);
                unless(target.value == 0 && transparent, Refusal::NoChange)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_movable(&self, unit: &Unit) -> Result<(), Refusal> {
        unless(
            self.rules.has(unit, Trait::DisplacementImmune),
            Refusal::DisplacementImmune,
        )
    }

    fn check_push(&self, unit: &Unit, direction: Offset) -> Result<(), Refusal> {
        self.check_movable(unit)?;
        unless(
            self.free_step(unit.at, direction).is_none(),
            Refusal::NoRoom,
        )
    }

    fn check_vulnerable(&self, unit: &Unit, status: Status) -> Result<(), Refusal> {
        unless(
            self.rules.resists(unit, status),
            Refusal::StatusImmune(status),
        )
    }

    fn check_status(&self, enemy: &Unit, status: Status, turns: u8) -> Result<(), Refusal> {
        self.check_vulnerable(enemy, status)?;
        unless(
            !prolongs(enemy, status, 2 * turns),
            Refusal::AlreadyAfflicted(status),
        )
    }

    /// The two squares that King and champion end on must be empty. The line has seen to the rest.
    fn check_castle(&self, king: &Unit, champion: &Unit) -> Result<(), Refusal> {
        let back = (king.at - champion.at).signum();
        let ends = self
            .free_step(champion.at, back)
            .and_then(|at| self.free_step(at, back));
        unless(ends.is_none(), Refusal::Blocked)
    }
}

pub(super) fn mark_of(action: Action) -> Option<MarkKind> {
    match action {
        Action::MarkThunder => Some(MarkKind::Thunder),
        Action::MarkMeteor => Some(MarkKind::Meteor),
        Action::MarkButterfly => Some(MarkKind::Butterfly),
        _ => None,
    }
}

/// Whether a new timer would replace the one running. Poison cannot be applied twice.
pub(super) fn prolongs(unit: &Unit, status: Status, plies: u8) -> bool {
    let left = unit.timers.left(status);
    plies > left && (status != Status::Poisoned || left == 0)
}

/// An enchant covers the enemy's next `turns` actions, and ends after its owner's following one.
pub(super) fn enchant_actions(turns: u8, owner_is_to_act: bool) -> u8 {
    turns
        .saturating_mul(2)
        .saturating_add(owner_is_to_act.into())
}
