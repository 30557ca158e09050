//! How an action resolves: payment, guards, armour, its effect, the target's answer, and then the
//! actor's own passives.

use arrayvec::ArrayVec;

use super::legality::mark_of;
use super::{Choice, Origin, Referee, Sink};
use crate::chess::board::{Board, Graves, Status, Unit};
use crate::chess::units::{Action, ActionKind, Kind, Passive, Rewrite, Summon, Trait, Traits};
use crate::chess::{Effect, Offset, Square, Squares};

impl<'a, B: Board, S: Sink> Referee<'a, B, S> {
    #[inline]
    pub(super) fn take_action(&mut self, Choice { from, to, action }: Choice) {
        let actor = &self.board.unit(from);
        self.add_morale(actor.side, -action.pay(), Origin::action(action, actor));
        let target = if self.board.is_empty(to) || mark_of(action).is_some() {
            self.act_on_square(actor, action, to);
            None
        } else {
            let Some(target) = self.get_through(actor, action, to) else {
                return;
            };
            self.act_on_unit(actor, action, &target);
            Some(target)
        };
        if action == Action::LeapAttack && target.is_some() {
            self.leap_on(actor, (to - from).signum());
        }
        if self.rules.kind(actor).traits.overlaps(Traits::AFTER_ACTING) {
            self.after_acting(actor, action, to, target.as_ref());
        }
    }

    /// Lets a guard and then armour protect the unit on `to`. Returns the unit that is hit, if any.
    pub(super) fn get_through(&mut self, actor: &Unit, action: Action, to: Square) -> Option<Unit> {
        let mut target = self.board.unit(to);
        if target.side == actor.side {
            return Some(target);
        }
        if let Some(guard) = self.judge().guard_of(&target) {
            self.swap(guard.at, to, Origin::action(Action::GuardSwap, &guard));
            target = self.board.unit(to);
            if self.judge().verdict(actor, action, to).is_err() {
                let origin = Origin::action(action, actor);
                self.report(origin, |rules| Effect::Foiled {
                    unit: rules.actor(&target),
                });
                return None;
            }
        }
        if self.judge().armour_stops(action, actor.at, &target) {
            self.rewrite_map(to, Rewrite::BreakArmour);
            let origin = Origin::action(Action::ArmorMoveAttack, actor);
            self.report(origin, |rules| Effect::ArmourBroke {
                unit: rules.actor(&target),
            });
            return None;
        }
        Some(target)
    }

    fn summoned(&self, part: Summon, tier: u8) -> &'a Kind {
        self.rules.catalogue().summon(part, tier)
    }

    #[inline]
    fn act_on_square(&mut self, actor: &Unit, action: Action, to: Square) {
        let origin = Origin::action(action, actor);
        if matches!(action.kind(), ActionKind::Move | ActionKind::Melee) {
            self.shift(actor.at, to, origin);
        } else {
            self.cast_on_square(actor, action, to, origin);
        }
    }

    fn cast_on_square(&mut self, actor: &Unit, action: Action, to: Square, origin: Origin) {
        let (side, tier) = (actor.side, self.rules.kind(actor).tier);
        match action {
            Action::PillarOrPetrify => {
                self.summon(self.summoned(Summon::Pillar, 0), side, to, origin)
            }
            Action::PlantSapling => {
                self.summon(self.summoned(Summon::Sapling, 0), side, to, origin)
            }
            Action::SummonSkeleton => {
                self.summon_worth(self.summoned(Summon::Skeleton, 0), 0, side, to, origin);
                if self.judge().listed_action(actor, to) != Some(action) {
                    self.board.part_mut::<Graves>().squares[side].remove(to);
                    let origin = Origin::passive(Trait::AugmentRaiseSkeletons, actor);
                    self.report(origin, |_| Effect::DeathSquareUsed { side, at: to });
                }
            }
            Action::SplitTwins => {
                let twin = self.summoned(Summon::Twin, tier);
                self.summon_worth(twin, actor.value, side, to, origin);
                self.transform_by_action(actor.at, twin, side, origin);
                self.add_value(
                    actor.at,
                    i32::from(actor.value) - i32::from(twin.cost),
                    origin,
                );
            }
            Action::ReviveChampion => {
                if let Some(entry) = self.judge().revivable(actor) {
                    let kind = self.board.part_mut::<Graves>().yard[side].remove(entry);
                    self.summon(self.rules.catalogue().kind(kind), side, to, origin);
                    self.die(actor.at, actor.at, origin);
                }
            }
            Action::CallKing => {
                if let Some(king) = self.board.king(side) {
                    self.shift(king.at, to, origin);
                }
            }
            Action::SendFromAnchor => {
                if let Some(anchor) = self.judge().anchor(actor) {
                    self.shift(anchor, to, origin);
                }
            }
            Action::BatFlight => {
                self.shift(actor.at, to, origin);
                self.transform(to, self.summoned(Summon::Bat, tier), side, origin);
                self.pay_for_transformation(actor);
            }
            _ => {
                if let Some(kind) = mark_of(action) {
                    self.place_mark(kind, to, actor, origin);
                }
                if action == Action::MarkButterfly {
                    self.die(actor.at, actor.at, origin);
                }
            }
        }
    }

    /// Applies an action to the unit that it has reached, and then that unit's answer.
    pub(super) fn act_on_unit(&mut self, actor: &Unit, action: Action, target: &Unit) {
        let origin = Origin::action(action, actor);
        let away = (target.at - actor.at).direction();
        let is_ally = target.side == actor.side;
        match action {
            Action::TeleportSwap | Action::JumpAttackSwap if is_ally => {
                self.swap(actor.at, target.at, origin)
            }
            Action::Rush => return self.rush(actor, target, away),
            Action::LeapAttack => return self.kill(actor, action, target.at, target.at.step(away)),
            _ if action.is_melee() => return self.kill(actor, action, target.at, Some(target.at)),
            _ if action.is_destroy() => return self.kill(actor, action, target.at, None),
            Action::Castle => self.castle(actor, target),
            Action::Enchant => self.enchant(target.at, action.turns(), origin),
            Action::AutoPull => _ = self.push(target.at, -away, 1, origin),
            Action::FreezeStrike => {
                self.afflict(target.at, Status::Frozen, action.turns(), origin);
                self.die(actor.at, target.at, origin);
            }
            Action::BringToAnchor => {
                if let Some(anchor) = self.judge().anchor(actor) {
                    self.shift(target.at, anchor, origin);
                }
            }
            Action::DragToAnchor => {
                if let Ok(way) = self.judge().way_to_anchor(actor, target.at) {
                    self.push(target.at, way.signum(), way.range(), origin);
                }
            }
            Action::CopyEnemy => {
                self.transform_by_action(actor.at, self.rules.kind(target), actor.side, origin);
                if self.rules.has(target, Trait::Reflect) {
                    let origin = Origin::passive(Trait::Reflect, target);
                    self.transform_by_action(
                        target.at,
                        self.rules.kind(actor),
                        target.side,
                        origin,
                    );
                }
                // The copy is a new unit, but it is the one that the target answers.
                return self.answer(&self.board.unit(actor.at), action, target);
            }
            _ => self.inflict(actor, action, target, origin),
        }
        if !is_ally {
            self.answer(actor, action, target);
        }
    }

    /// The effects that a Wisp can turn back on whoever caused them.
    pub(super) fn inflict(&mut self, source: &Unit, action: Action, victim: &Unit, origin: Origin) {
        let (at, side, turns) = (victim.at, source.side, action.turns());
        let away = (at - source.at).direction();
        let mut transform =
            |part| self.transform_by_action(at, self.summoned(part, 0), side, origin);
        match action {
            Action::PlantSapling => transform(Summon::Sapling),
            Action::MakeGhost => transform(Summon::Ghost),
            Action::Necromancy if victim.side != side => transform(Summon::BonePile),
            Action::Necromancy => {
                if let Some(kind) = self.rules.raised(victim) {
                    self.transform_by_action(at, kind, side, origin);
                }
            }
            Action::Poison => self.afflict(at, Status::Poisoned, turns, origin),
            Action::Freeze => self.afflict(at, Status::Frozen, turns, origin),
            Action::Petrify | Action::PillarOrPetrify => {
                self.afflict(at, Status::Petrified, turns, origin)
            }
            Action::Compel => {
                self.afflict_heading(at, Status::Compelled, turns, Some(-away), origin)
            }
            Action::RangedPush | Action::MagicPush => {
                _ = self.push(at, away, action.distance(), origin)
            }
            Action::Splash => self.splash(at, source.at, action.distance(), turns, origin),
            Action::CharmMinion => self.change_sides(at, origin),
            Action::Nullify => {
                self.edit(at, |unit| unit.nullified = true);
                self.report(origin, |rules| Effect::Nullified {
                    unit: rules.actor(victim),
                });
                self.add_value(at, -i32::from(victim.value), origin);
            }
            Action::Void => {
                self.rewrite_map(at, Rewrite::Void);
                self.edit(at, |unit| unit.voided = true);
                self.report(origin, |rules| Effect::Voided {
                    unit: rules.actor(victim),
                });
            }
            _ => {}
        }
    }

    /// What `target`, as it was when targeted, does to the enemy that targeted it without a kill.
    fn answer(&mut self, actor: &Unit, action: Action, target: &Unit) {
        if self.rules.has(target, Trait::Reflect)
            && let Some(actor) = self.board.find(*actor)
            && self.judge().check_immunity(action, &actor).is_ok()
            && self.judge().check_effect(target, action, &actor).is_ok()
        {
            self.inflict(
                target,
                action,
                &actor,
                Origin::passive(Trait::Reflect, target),
            );
        }
        self.freeze_targeter(actor, target);
    }

    pub(super) fn freeze_targeter(&mut self, actor: &Unit, target: &Unit) {
        for passive in &self.rules.kind(target).passives {
            if let &Passive::FreezesTargeter { turns } = passive
                && let Some(actor) = self.board.find(*actor)
            {
                self.afflict(
                    actor.at,
                    Status::Frozen,
                    turns,
                    Origin::passive(passive, target),
                );
            }
        }
    }

    fn rush(&mut self, actor: &Unit, target: &Unit, away: Offset) {
        let origin = Origin::action(Action::Rush, actor);
        let distance = Action::Rush.distance();
        let stop = self.push(target.at, away, distance, origin);
        match stop.step(-away) {
            Some(before) if (stop - target.at).range() == distance => {
                let actor = self.shift(actor.at, before, origin);
                self.freeze_targeter(&actor, target);
            }
            _ => self.kill(actor, Action::Rush, stop, Some(stop)),
        }
    }

    /// The rest of a chain of leaps, which is compulsory.
    fn leap_on(&mut self, leaper: &Unit, direction: Offset) {
        const LEAP: Action = Action::LeapAttack;
        while let Some(leaper) = self.board.find(*leaper)
            && let Some(to) = leaper
                .at
                .step(direction)
                .filter(|&to| !self.board.is_empty(to))
            && self.judge().verdict(&leaper, LEAP, to).is_ok()
            && let Some(target) = self.get_through(&leaper, LEAP, to)
        {
            self.act_on_unit(&leaper, LEAP, &target);
        }
    }

    /// The King stops next to the champion, which crosses to the King's other side.
    fn castle(&mut self, king: &Unit, champion: &Unit) {
        let origin = Origin::action(Action::Castle, king);
        let back = (king.at - champion.at).signum();
        if let Some(king_end) = champion.at.step(back)
            && let Some(champion_end) = king_end.step(back)
        {
            self.rewrite_map(king.at, Rewrite::SpendCastle);
            self.shift(king.at, king_end, origin);
            self.shift(champion.at, champion_end, origin);
        }
    }

    fn after_acting(&mut self, before: &Unit, action: Action, to: Square, target: Option<&Unit>) {
        let is_magic = action.kind() == ActionKind::Magic;
        let pushed_enemy = matches!(action, Action::RangedPush | Action::MagicPush)
            && target.is_some_and(|target| target.side != before.side);
        for passive in &self.rules.kind(before).passives {
            let Some(actor) = &self.board.find(*before) else {
                return;
            };
            let origin = Origin::passive(passive, actor);
            match *passive {
                Passive::MagicLosesValue { value } if is_magic => {
                    self.add_value(actor.at, -i32::from(value), origin);
                }
                Passive::MagicDestroysSelf if is_magic => self.die(actor.at, actor.at, origin),
                Passive::MagicFeedsTombstones { value } if is_magic => {
                    let is_tombstone = |kind: &Kind| kind.has(Trait::MagicFeedsTombstones);
                    for at in self.judge().units_where(actor.side, is_tombstone) {
                        self.add_value(at, value.into(), origin);
                    }
                }
                Passive::PetrifyTransforms { .. } if action == Action::Petrify => {
                    self.evolve(actor, passive)
                }
                Passive::EnemyPushTransforms { .. } if pushed_enemy => self.evolve(actor, passive),
                Passive::EnemyPushSummons { ref unit } if pushed_enemy => {
                    self.summon(self.rules.named(unit), actor.side, to, origin);
                }
                Passive::Formation if target.is_none() && actor.at == to => {
                    self.keep_formation(before.at, actor)
                }
                _ => {}
            }
        }
    }

    /// The leader's neighbours step as it did, the one furthest that way first.
    fn keep_formation(&mut self, from: Square, leader: &Unit) {
        let step = leader.at - from;
        let neighbours = Squares::adjacent_to(from) & self.board.side(leader.side);
        let mut followers: ArrayVec<Unit, 8> = (neighbours - Squares::only(leader.at))
            .map(|at| self.board.unit(at))
            .filter(|unit| self.rules.has(unit, Trait::Formation) && !unit.is_held())
            .collect();
        followers.sort_by_key(|unit| {
            let offset = unit.at - from;
            -(offset.dx * step.dx + offset.dy * step.dy)
        });
        for follower in followers {
            if let Some(to) = self.judge().free_step(follower.at, step) {
                self.shift(follower.at, to, Origin::passive(Trait::Formation, leader));
            }
        }
    }
}
