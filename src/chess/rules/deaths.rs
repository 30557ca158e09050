//! Deaths: what others do about one at once, and what waits in the death queue.

use super::{Origin, Referee, Sink};
use crate::chess::board::{Board, Death, DeathQueue, Graves, MarkKind, Status, Tag, Unit};
use crate::chess::units::{Action, Class, Passive, Summon, Trait};
use crate::chess::{Cause, Effect, Square, Squares};

/// The value that a second life needs, and costs.
pub const SECOND_LIFE: u16 = 12;

impl<B: Board, S: Sink> Referee<'_, B, S> {
    /// A death with no killer.
    pub(super) fn die(&mut self, at: Square, place: Square, origin: Origin) {
        let unit = Unit {
            at: place,
            ..self.board.unit(at)
        };
        self.fall(
            at,
            Death {
                unit,
                in_melee: false,
                caster: None,
            },
            origin,
        );
        self.mourn(&unit, false);
    }

    /// Takes the unit on `at` off the board, and queues its death.
    #[inline]
    pub(super) fn fall(&mut self, at: Square, death: Death, origin: Origin) {
        let unit = self.remove(at);
        self.board.part_mut::<DeathQueue>().push(death);
        self.report(origin, |rules| Effect::Died {
            unit: rules.actor(&unit),
            place: death.unit.at,
        });
    }

    /// The passives that answer another unit's death.
    #[inline]
    pub(super) fn mourn(&mut self, dead: &Unit, killed: bool) {
        for at in self.board.tagged(Tag::Mourns) {
            self.mourn_one(&self.board.unit(at), dead, killed);
        }
    }

    fn mourn_one(&mut self, unit: &Unit, dead: &Unit, killed: bool) {
        let is_ally = unit.side == dead.side;
        for passive in &self.rules.kind(unit).passives {
            let origin = Origin::passive(passive, unit);
            match *passive {
                Passive::EnemyDeathAdvances if !is_ally => {
                    self.edit(unit.at, |dove| dove.owed = dove.owed.saturating_add(1));
                }
                Passive::AllyDeathLosesValue { value } if is_ally => {
                    self.add_value(unit.at, -i32::from(value), origin);
                }
                Passive::FeedsOnDeaths { at_value, .. } => {
                    let fed = self.add_value(unit.at, 1, origin);
                    if fed.value >= at_value {
                        return self.evolve(unit, passive);
                    }
                }
                Passive::AvengesWithThunder
                    if is_ally && killed && (dead.at - unit.at).range() == 1 =>
                {
                    if let Some(king) = self.board.king(unit.side.other()) {
                        self.place_mark(MarkKind::Thunder, king.at, unit, origin);
                    }
                }
                _ => {}
            }
        }
    }

    /// No death effect kills, so the queue does not grow while it is emptied.
    #[inline]
    pub(super) fn empty_death_queue(&mut self) {
        for entry in 0..self.board.part::<DeathQueue>().len() {
            let death = self.board.part::<DeathQueue>()[entry];
            self.settle(&death);
        }
        self.board.part_mut::<DeathQueue>().clear();
    }

    fn settle(&mut self, death: &Death) {
        let dead = &death.unit;
        let kind = self.rules.kind(dead);
        self.pay_death_penalty(dead);
        for passive in &kind.passives {
            if let &Passive::DeathCostsOpponent { morale } = passive {
                self.add_morale(
                    dead.side.other(),
                    -i32::from(morale),
                    Origin::passive(passive, dead),
                );
            }
        }
        self.leave_death_square(dead);
        if kind.class == Class::Champion && !kind.has(Trait::DeathLeavesEgg) {
            self.bury(dead);
        }
        for passive in &kind.passives {
            self.death_passive(death, passive);
        }
        for action in [
            Action::SpawnSlime,
            Action::ReviveSelf,
            Action::DeathFreezeMinions,
        ] {
            if self.rules.map(dead).has(action) {
                self.death_trigger(death, action);
            }
        }
    }

    fn bury(&mut self, dead: &Unit) {
        let yard = &mut self.board.part_mut::<Graves>().yard[dead.side];
        if yard.is_full() {
            yard.remove(0);
        }
        yard.push(dead.kind);
        self.report(Origin::rule(Cause::Death), |rules| Effect::Buried {
            side: dead.side,
            kind: rules.kind(dead).name.clone(),
        });
    }

    /// The enemies among `squares` that a death can affect: all but the caster of its Destroy.
    fn exposed(&self, death: &Death, squares: Squares) -> Squares {
        let enemies = squares & self.board.side(death.unit.side.other());
        enemies.such_that(|at| Some(self.board.unit(at).id) != death.caster)
    }

    fn death_passive(&mut self, death: &Death, passive: &Passive) {
        let dead = &death.unit;
        let origin = Origin::passive(passive, dead);
        let around = || Squares::adjacent_to(dead.at);
        let allies = |class| {
            self.judge()
                .units_where(dead.side, |kind| kind.class == class)
        };
        match *passive {
            Passive::DeathLeavesEgg { ref unit } => {
                self.summon(self.rules.named(unit), dead.side, dead.at, origin)
            }
            Passive::DeathSplash { turns, distance } => {
                // Each is pushed out of the ring, so none comes onto a square still to be visited.
                for at in self.exposed(death, around()) {
                    self.splash(at, dead.at, distance, turns, origin);
                }
            }
            Passive::DeathEnchantsMinions { turns } => {
                for at in allies(Class::Minion) {
                    self.enchant(at, turns, origin);
                }
            }
            Passive::DeathEnchantsAdjacentChampions { turns } => {
                for at in allies(Class::Champion) & around() {
                    self.enchant(at, turns, origin);
                }
            }
            Passive::DeathGivesKingHalfValue => {
                if let Some(king) = self.board.king(dead.side) {
                    self.add_value(king.at, (dead.value / 2).into(), origin);
                }
            }
            _ => {}
        }
    }

    fn death_trigger(&mut self, death: &Death, action: Action) {
        let dead = &death.unit;
        let origin = Origin::action(action, dead);
        let squares = self.rules.map(dead).reach(action, dead.at, dead.side);
        match action {
            Action::SpawnSlime if death.in_melee && !dead.is_held() => {
                for at in squares {
                    self.summon(
                        self.rules.catalogue().summon(Summon::Slime, 0),
                        dead.side,
                        at,
                        origin,
                    );
                }
            }
            Action::ReviveSelf if death.in_melee && dead.value >= SECOND_LIFE => {
                for at in squares {
                    self.summon_worth(
                        self.rules.kind(dead),
                        dead.value - SECOND_LIFE,
                        dead.side,
                        at,
                        origin,
                    );
                }
            }
            Action::DeathFreezeMinions => {
                for at in self.exposed(death, squares) {
                    let kind = self.rules.kind(&self.board.unit(at));
                    if kind.class == Class::Minion && !kind.has(Trait::TriggerImmune) {
                        self.afflict(at, Status::Frozen, action.turns(), origin);
                    }
                }
            }
            _ => {}
        }
    }
}
