//! The upkeep that starts every ply, step by step.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use super::{Origin, Referee, Sink};
use crate::chess::board::{Board, Calendar, Mark, MarkKind, Marks, Morale, Status, Tag, Unit};
use crate::chess::recorder::Recorder;
use crate::chess::units::{Action, Class, Passive, Summon, Trait};
use crate::chess::{Cause, Effect, Ending, Offset, Outcome, Phase, Side, Squares};

/// What a side with no King loses in each of its upkeeps.
pub const KING_DRAIN: i32 = 3;
/// The full moves that are complete when decay begins.
pub const DECAY_AFTER: u32 = 50;

/// What each drain takes from a side in an upkeep, which may be nothing.
#[inline]
pub fn drains(board: &impl Board, side: Side) -> [(Cause, i32); 2] {
    let &Calendar {
        king_drain, decay, ..
    } = board.part();
    let lacks_king = king_drain && board.kings(side).is_empty();
    let decays = decay && board.moves_complete() >= DECAY_AFTER;
    [
        (Cause::KingDrain, KING_DRAIN * i32::from(lacks_king)),
        (Cause::Decay, i32::from(decays)),
    ]
}

/// Makes the list into a schedule of chained systems for the `World`, and into plain calls for the
/// flat board.
macro_rules! turn_start {
    ($($phase:ident: $step:ident,)*) => {
        impl<B: Board, S: Sink> Referee<'_, B, S> {
            #[inline]
            pub fn run_upkeep(&mut self) {
                $(
                    self.phase = Phase::$phase;
                    self.$step();
                )*
            }
        }

        fn add_steps(schedule: &mut Schedule) {
            $(
                fn $step(world: &mut World) {
                    with_referee(world, |referee| {
                        referee.phase = Phase::$phase;
                        referee.$step();
                    });
                }
            )*
            schedule.add_systems(($($step,)*).chain());
        }
    };
}

turn_start! {
    DeathQueue: empty_death_queue,
    Drain: drain_morale,
    Pull: pull_enemies,
    Compel: step_compelled,
    Meteor: drop_meteors,
    Promotion: promote,
    Butterfly: release_butterflies,
    Triggers: attack_and_cure,
    BurnOut: burn_out,
    OpeningEnchant: enchant_at_start,
    Rescue: rescue_hostages,
    Timers: tick_timers,
    Growth: hatch_revert_and_grow,
    StatusesEnd: expire_statuses,
    Thunder: strike_thunder,
    LateDeaths: reap,
    Doves: advance_doves_and_bury,
    Judgement: judge_morale,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct TurnStart;

/// The upkeep, for a `World` that has a [`Recorder`].
pub fn turn_start_schedule() -> Schedule {
    let mut schedule = Schedule::new(TurnStart);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    add_steps(&mut schedule);
    schedule
}

/// Applies rules to a `World`, which reports to its own [`Recorder`].
pub fn with_referee(world: &mut World, work: impl FnOnce(&mut Referee<World, Recorder>)) {
    world.resource_scope(|world, mut recorder: Mut<Recorder>| {
        let rules = recorder.rules().clone();
        work(&mut Referee::new(&rules, world, &mut recorder));
    });
}

impl<B: Board, S: Sink> Referee<'_, B, S> {
    /// Hands `apply` each passive of each unit on `squares`, in scan order, for as long as the unit
    /// is there. It is for steps that move no unit.
    #[inline]
    fn each_passive(
        &mut self,
        squares: Squares,
        mut apply: impl FnMut(&mut Self, &Unit, &Passive),
    ) {
        for at in squares {
            let first = self.board.unit(at);
            for passive in &self.rules.kind(&first).passives {
                match self.board.occupant(at) {
                    Some(unit) if unit.id == first.id => apply(self, &unit, passive),
                    _ => break,
                }
            }
        }
    }

    fn ageing(&self) -> Squares {
        self.board.tagged(Tag::Ages)
    }

    #[inline]
    fn drain_morale(&mut self) {
        let mover = self.board.to_move();
        for (cause, loss) in drains(&*self.board, mover) {
            self.add_morale(mover, -loss, Origin::rule(cause));
        }
    }

    /// Takes the marks of a kind that are due off the board one by one, and hands each to `fall`
    /// with the unit under it, unless that is immune.
    #[inline]
    fn each_due(
        &mut self,
        kind: MarkKind,
        mut fall: impl FnMut(&mut Self, Mark, Option<Unit>, Origin),
    ) {
        let ply = self.board.ply();
        let is_due = |mark: &Mark| mark.kind == kind && mark.due <= ply;
        while let Some(entry) = self.board.part::<Marks>().iter().position(is_due) {
            let mark = self.board.part_mut::<Marks>().remove(entry);
            let origin = Origin::rule(Cause::Mark(kind));
            self.report(origin, |_| Effect::MarkFell { mark });
            let under = self.board.occupant(mark.at);
            fall(
                self,
                mark,
                under.filter(|unit| !self.rules.has(unit, Trait::MagicImmune)),
                origin,
            );
        }
    }

    #[inline]
    fn drop_meteors(&mut self) {
        self.each_due(MarkKind::Meteor, |this, mark, under, origin| {
            if under.is_some() {
                this.die(mark.at, mark.at, origin);
            }
            for at in Squares::adjacent_to(mark.at) & this.board.occupied() {
                if !this.rules.has(&this.board.unit(at), Trait::MagicImmune) {
                    this.push(at, at - mark.at, 1, origin);
                }
            }
        });
    }

    #[inline]
    fn promote(&mut self) {
        let arrived = |side| self.board.side(side) & Squares::last_rank_of(side);
        let arrived =
            (arrived(Side::White) | arrived(Side::Black)) & self.board.tagged(Tag::Promotes);
        self.each_passive(arrived, |this, unit, passive| {
            if let Passive::Promotes { .. } = passive {
                this.evolve(unit, passive);
            }
        });
    }

    #[inline]
    fn release_butterflies(&mut self) {
        self.each_due(
            MarkKind::Butterfly,
            |this, mark, under, origin| match under {
                Some(unit) if unit.side == mark.side => {
                    this.enchant(mark.at, Action::MarkButterfly.turns(), origin);
                }
                Some(unit) => {
                    this.edit(mark.at, |unit| unit.doomed = true);
                    this.report(origin, |rules| Effect::Doomed {
                        unit: rules.actor(&unit),
                    });
                }
                None => {
                    let butterfly = this.rules.catalogue().summon(Summon::Butterfly, mark.tier);
                    this.summon(butterfly, mark.side, mark.at, origin);
                }
            },
        );
    }

    #[inline]
    fn burn_out(&mut self) {
        let movers = self.ageing() & self.board.side(self.board.to_move());
        self.each_passive(movers, |this, unit, passive| {
            if let &Passive::BurnsOut { after_move } = passive
                && this.board.moves_complete() >= after_move.into()
            {
                this.add_value(unit.at, -1, Origin::passive(passive, unit));
            }
        });
    }

    #[inline]
    fn enchant_at_start(&mut self) {
        if self.board.ply() == 1 {
            self.each_passive(self.ageing(), |this, unit, passive| {
                if let &Passive::StartsEnchanted { turns } = passive {
                    this.enchant(unit.at, turns, Origin::passive(passive, unit));
                }
            });
        }
    }

    #[inline]
    fn rescue_hostages(&mut self) {
        self.each_passive(self.ageing(), |this, unit, passive| {
            if let &Passive::Rescuable { morale } = passive
                && this.is_flanked(unit)
            {
                let origin = Origin::passive(passive, unit);
                this.remove(unit.at);
                this.report(origin, |rules| Effect::Rescued {
                    unit: rules.actor(unit),
                });
                this.add_morale(unit.side.other(), morale.into(), origin);
            }
        });
    }

    /// Whether enemy champions stand on two opposite neighbouring squares.
    fn is_flanked(&self, unit: &Unit) -> bool {
        let neighbours = Squares::adjacent_to(unit.at) & self.board.side(unit.side.other());
        let champions =
            neighbours.such_that(|at| self.rules.is(&self.board.unit(at), Class::Champion));
        let opposite = |offset: Offset| unit.at.step(-offset);
        champions
            .filter_map(|at| opposite(at - unit.at))
            .any(|at| champions.contains(at))
    }

    #[inline]
    fn tick_timers(&mut self) {
        for at in self.board.tagged(Tag::Afflicted) {
            self.edit(at, |unit| {
                for status in Status::ALL {
                    let left = unit.timers.get(status);
                    unit.timers
                        .set(status, left.map(|plies| plies.saturating_sub(1)));
                }
            });
        }
    }

    /// Runs before poison kills, which is why an egg can outlive its poison.
    #[inline]
    fn hatch_revert_and_grow(&mut self) {
        if self.ageing().is_empty() {
            return;
        }
        let waiting = self.board.side(self.board.to_move().other());
        self.each_passive(self.ageing() & waiting, |this, unit, passive| {
            if let &Passive::Hatches { at_value, .. } = passive
                && !Status::ALL
                    .into_iter()
                    .any(|status| unit.timers.is_running(status))
            {
                this.ripen(unit, at_value, passive);
            }
        });
        self.each_passive(self.ageing(), |this, unit, passive| {
            if matches!(*passive, Passive::RevertsAtValue { at_value, .. } if unit.value <= at_value) {
                this.evolve(unit, passive);
            }
        });
        self.each_passive(self.ageing() & waiting, |this, unit, passive| {
            if let &Passive::Grows { at_value, .. } = passive {
                this.ripen(unit, at_value, passive);
            }
        });
    }

    fn ripen(&mut self, unit: &Unit, at_value: u16, passive: &Passive) {
        if self
            .add_value(unit.at, 1, Origin::passive(passive, unit))
            .value
            >= at_value
        {
            self.evolve(unit, passive);
        }
    }

    #[inline]
    fn expire_statuses(&mut self) {
        for at in self.board.tagged(Tag::Afflicted) {
            let timers = self.board.unit(at).timers;
            let origin = |status| Origin::rule(Cause::Status(status));
            if timers.get(Status::Poisoned) == Some(0) {
                self.die(at, at, origin(Status::Poisoned));
                continue;
            }
            for status in Status::ALL
                .into_iter()
                .filter(|&status| timers.get(status) == Some(0))
            {
                self.end_status(at, status, origin(status));
            }
        }
    }

    #[inline]
    fn strike_thunder(&mut self) {
        self.each_due(MarkKind::Thunder, |this, mark, under, origin| {
            if under.is_some() {
                this.die(mark.at, mark.at, origin);
            }
        });
    }

    #[inline]
    fn reap(&mut self) {
        if self.ageing().is_empty() {
            return;
        }
        self.reap_where(Cause::Passive(Trait::DiesWhenFrozen), |this, unit| {
            unit.timers.is_running(Status::Frozen) && this.rules.has(unit, Trait::DiesWhenFrozen)
        });
        self.reap_where(Cause::Passive(Trait::DiesAtZeroValue), |this, unit| {
            unit.value == 0 && this.rules.has(unit, Trait::DiesAtZeroValue)
        });
        self.reap_where(Cause::Mark(MarkKind::Butterfly), |_, unit| unit.doomed);
    }

    fn reap_where(&mut self, cause: Cause, dies: impl Fn(&Self, &Unit) -> bool) {
        for at in self.ageing() {
            if dies(self, &self.board.unit(at)) {
                self.die(at, at, Origin::rule(cause));
            }
        }
    }

    #[inline]
    fn advance_doves_and_bury(&mut self) {
        self.advance_doves();
        self.empty_death_queue();
    }

    #[inline]
    fn judge_morale(&mut self) {
        let morale = self.board.part::<Morale>();
        let winner = match (morale.white > 0, morale.black > 0) {
            (true, true) => return,
            (true, false) => Some(Side::White),
            (false, true) => Some(Side::Black),
            (false, false) => None,
        };
        let outcome = Outcome {
            winner,
            reason: Ending::Morale,
        };
        self.board.part_mut::<Calendar>().outcome = Some(outcome);
        self.report(Origin::rule(Cause::Judgement), |_| Effect::Ended {
            outcome,
        });
    }
}
