//! Morale: fear, berserkers, the checks that squads make, and the rout of armies.

use bevy::prelude::{Query, Resource};

use super::components::MoraleLoss;
use super::pipeline::Injury;
use super::squads::SquadState;
use super::{Fight, SquadId, UnitId, WholeBattle};
use crate::battle::{
    Ability, ArmyStrength, Cause, Chance, Condition, ContestKind, Event, HarmSource, MoraleCheck,
    MoraleTrigger, Origin, Profile, Rout, RoutCause, Score, ScoreLabel, Side, Stat,
};

/// The morale that never fails a check, and the most that one unit counts for in its squad.
const FEARLESS: i32 = 30;
/// The trouble of one fright, and how much of it forces a check.
const FRIGHT: i32 = 1000;
const PANIC: i32 = 10_000;
const MAX_MORALE_LOSS: i32 = 5;
/// The rounds after which the attacker and the defender give up.
const TURN_LIMITS: [u32; 2] = [90, 110];
const LEADERSHIPS: [Stat; 3] = [
    Stat::Leadership,
    Stat::UndeadLeadership,
    Stat::MagicLeadership,
];

/// How each army stood when it was last counted, and whether it has routed.
#[derive(Resource, Clone, Debug, Default)]
pub struct Morale {
    pub armies: [ArmyStrength; 2],
    pub routed: [bool; 2],
}

pub fn rout_armies(mut battle: WholeBattle) {
    let mut fight = battle.fight();
    fight.count_armies();
    fight.rout_armies();
}

pub fn check_squads(mut battle: WholeBattle) {
    let mut fight = battle.fight();
    for squad in fight.squads.ids() {
        fight.check_morale(squad);
    }
}

pub fn fade_fear(mut units: Query<&mut MoraleLoss>) {
    for mut morale_loss in &mut units {
        morale_loss.0 /= 2;
    }
}

/// What a squad adds to its check for the share of it that is left.
pub fn survivors(alive: u32, started: u32) -> i32 {
    ((started / 2 + 5 * alive) / started) as i32
}

impl SquadState {
    /// A member's own morale, with all that the squad adds and fear takes away.
    #[inline]
    pub(super) fn morale_of(&self, profile: &Profile, loss: MoraleLoss) -> Score {
        let mut morale = Score::new(ScoreLabel::Morale, profile.stat(Stat::Morale));
        for &(why, value) in &self.plan.morale {
            morale.add(why, value);
        }
        morale.add(ScoreLabel::Standard, self.standard);
        morale.add(ScoreLabel::Fear, -loss.0);
        morale
    }
}

impl Fight<'_> {
    pub fn morale_of(&self, unit: UnitId) -> Score {
        self.squads[self.squad(unit)].morale_of(self.profile(unit), self.morale_loss(unit))
    }

    pub(super) fn frighten(&mut self, unit: UnitId) {
        if !self.profile(unit).mindless {
            let morale_loss = self.morale_loss_mut(unit);
            morale_loss.0 = (morale_loss.0 + 1).min(MAX_MORALE_LOSS);
            self.trouble(unit, FRIGHT);
            self.log(|| Event::Frightened { unit });
        }
    }

    fn trouble(&mut self, unit: UnitId, amount: i32) {
        let squad = self.squad(unit);
        self.squads[squad].trouble = self.squads[squad].trouble.saturating_add(amount);
    }

    /// A wound troubles the squad if it leaves four fifths of the unit's hit points or fewer.
    pub(super) fn trouble_squad(&mut self, injury: &mut Injury) {
        if 5 * self.hp(injury.unit) <= 4 * injury.profile.max_hp() {
            self.trouble(injury.unit, 1);
        }
    }

    pub(super) fn go_berserk(&mut self, injury: &mut Injury) {
        let unit = injury.unit;
        let able =
            injury.profile.has(Ability::Berserker) && self.is_fighting(unit) && !self.is_down(unit);
        if able && !self.is(unit, Condition::Berserk) && !self.is_immune(unit, Condition::Berserk) {
            let own = Score::new(ScoreLabel::Morale, self.profile(unit).stat(Stat::Morale));
            let against = Score::new(ScoreLabel::ThreeOpenDice, self.dice.open_dice(3, 6));
            if self.contest(unit, None, ContestKind::GoBerserk, own, against) {
                self.inflict(unit, Condition::Berserk);
            }
        }
    }

    pub(super) fn start_innate_berserk(&mut self, unit: UnitId) {
        if self.has(unit, Ability::Berserking) {
            self.inflict(unit, Condition::Berserk);
        }
    }

    /// Counts both armies, and the best standard in each squad.
    pub(super) fn count_armies(&mut self) -> [ArmyStrength; 2] {
        // By side: units, their morale, and the hit points of the permanent and the temporary ones.
        let mut sums = [[0_i64; 4]; 3];
        for squad in self.squads.ids() {
            let standards = self.squads[squad]
                .members
                .iter()
                .map(|&unit| self.profile(unit).of(Ability::Standard));
            self.squads[squad].standard = standards.max().unwrap_or(0);
            // Most members have the same morale as the one before, so it is not added up again.
            let mut last = None;
            for &unit in &self.squads[squad].members {
                let basis = (self.profile_id(unit), self.morale_loss(unit).0);
                last.take_if(|(known, _)| *known != basis);
                let (_, own_morale) =
                    *last.get_or_insert_with(|| (basis, self.morale_of(unit).value()));
                let origin = self.identity(unit).origin;
                let share = match origin {
                    Origin::Militia => 4,
                    _ if self.has(unit, Ability::Slave) => 2,
                    _ => 1,
                };
                let [units, morale, permanent, temporary] = &mut sums[self.side(unit) as usize];
                *units += 1;
                *morale += if self.is(unit, Condition::Routing) {
                    0
                } else {
                    own_morale.min(FEARLESS).into()
                };
                *if origin == Origin::Summoned {
                    temporary
                } else {
                    permanent
                } += i64::from((self.hp(unit).max(0) + share - 1) / share);
            }
        }
        for (army, [units, morale, permanent, temporary]) in self.morale.armies.iter_mut().zip(sums)
        {
            *army = ArmyStrength {
                units: units as u32,
                strength: permanent + temporary,
                reference: army.reference.max(permanent + temporary.min(permanent)),
                morale_tenths: (10 * morale / units.max(1)) as i32,
            };
        }
        self.morale.armies
    }

    /// A side's commanders that are on the field and not routing.
    fn leaders(&self, side: Side) -> impl Iterator<Item = UnitId> {
        let states = self.squads.ids().map(|squad| &self.squads[squad]);
        let commanders =
            states.filter(move |state| state.plan.is_commander && state.plan.party.side == side);
        commanders
            .flat_map(|state| state.members.iter().copied())
            .filter(|&unit| !self.is(unit, Condition::Routing))
    }

    pub(super) fn rout_armies(&mut self) {
        for side in Side::ARMIES {
            let ArmyStrength {
                strength,
                reference,
                units,
                ..
            } = self.morale.armies[side as usize];
            let cause = match () {
                () if self.morale.routed[side as usize] || units == 0 => None,
                () if self.round() > TURN_LIMITS[side as usize] => Some(RoutCause::TurnLimit),
                () if 100 * strength <= ArmyStrength::ROUT_PERCENT * reference => {
                    Some(RoutCause::ArmyBroken {
                        strength,
                        reference,
                    })
                }
                () => self
                    .leaders(side)
                    .next()
                    .is_none()
                    .then_some(RoutCause::NoCommander),
            };
            if let Some(cause) = cause {
                self.morale.routed[side as usize] = true;
                self.note_army_rout(side, cause);
                self.log(|| {
                    Event::Rout(Box::new(Rout {
                        side,
                        squad: None,
                        cause,
                    }))
                });
            }
            let own: Vec<_> = self
                .squads
                .ids()
                .filter(|&squad| self.squads[squad].plan.party.side == side)
                .collect();
            for &squad in &own {
                // Late arrivals, and berserkers who have calmed down, join a rout under way.
                if self.morale.routed[side as usize] || self.squads[squad].routed {
                    self.put_to_flight(squad);
                }
            }
            let led = LEADERSHIPS.map(|kind| {
                self.leaders(side)
                    .any(|leader| self.profile(leader).stat(kind) > 0)
            });
            own.into_iter()
                .for_each(|squad| self.check_leadership(squad, led));
        }
    }

    /// Troops need a commander of their kind. Without one the mindless dissolve, and undead and magic
    /// beings rout.
    fn check_leadership(&mut self, squad: SquadId, led: [bool; 3]) {
        if self.squads[squad].plan.is_commander {
            return;
        }
        let mut unled = false;
        for unit in self.squads[squad].members.clone() {
            let profile = self.profile(unit);
            let kind = LEADERSHIPS
                .iter()
                .position(|&kind| kind == profile.led_by)
                .unwrap_or(0);
            if led[kind] {
                self.cure(unit, Condition::Dissolving);
            } else if !profile.mindless {
                unled |= kind > 0;
            } else if !self.is(unit, Condition::Dissolving) {
                self.inflict(unit, Condition::Dissolving);
            } else if self.on_field(unit) && self.roll(unit, Chance::Dissolve, 33) {
                self.die(
                    unit,
                    Cause {
                        by: None,
                        source: HarmSource::Condition(Condition::Dissolving),
                    },
                );
            }
        }
        if unled {
            self.rout(squad, RoutCause::Unled);
        }
    }

    pub(super) fn check_morale(&mut self, squad: SquadId) {
        let state = &self.squads[squad];
        let (alive, started, trouble, side) = (
            state.members.len() as u32,
            state.started,
            state.trouble,
            state.plan.party.side,
        );
        if state.routed || alive == 0 || side == Side::Wild {
            return;
        }
        let ArmyStrength {
            strength,
            reference,
            ..
        } = self.morale.armies[side as usize];
        let shaken = trouble >= (alive as i32 / 2).max(1);
        let trigger = match () {
            () if state.plan.is_commander && trouble > 0 => MoraleTrigger::Troubled,
            () if state.plan.is_commander => return,
            () if shaken && 5 * (started - alive) >= started => MoraleTrigger::HeavyLosses,
            () if shaken && alive <= 4 && alive as i32 <= self.dice.die(4) => {
                MoraleTrigger::FewLeft
            }
            () if 2 * strength <= reference => MoraleTrigger::ArmyAtHalf,
            () if trouble >= PANIC => MoraleTrigger::Fear,
            () => return,
        };
        self.squads[squad].trouble = 0;
        let mut morale = self.squad_morale(squad);
        if morale.value() >= FEARLESS {
            return;
        }
        match trigger {
            MoraleTrigger::Troubled => morale.add(ScoreLabel::Commander, 5),
            _ => morale.add(ScoreLabel::Survivors, survivors(alive, started)),
        }
        morale.add(
            ScoreLabel::OnlyFrightened,
            if trigger == MoraleTrigger::Fear { 4 } else { 0 },
        );
        let (morale, against) = (
            morale.rolled(self.dice),
            Score::new(ScoreLabel::Difficulty, 14).rolled(self.dice),
        );
        let (total, needed) = (morale.total(), against.total());
        self.log(|| {
            Event::Morale(Box::new(MoraleCheck {
                squad,
                trigger,
                alive,
                started,
                morale,
                against,
            }))
        });
        if total < needed {
            self.rout(
                squad,
                RoutCause::Morale {
                    trigger,
                    total,
                    against: needed,
                },
            );
        }
    }

    /// The mean over the members, with what the whole squad shares shown apart.
    fn squad_morale(&self, squad: SquadId) -> Score {
        let state = &self.squads[squad];
        let mean = |of: &dyn Fn(UnitId) -> i32| {
            state.members.iter().map(|&unit| of(unit)).sum::<i32>() / state.members.len() as i32
        };
        let steady =
            |unit: UnitId| self.profile(unit).mindless || self.is(unit, Condition::Berserk);
        let whole = mean(&|unit| {
            if steady(unit) {
                FEARLESS
            } else {
                self.morale_of(unit).value().min(FEARLESS)
            }
        });
        let shared = state.plan.morale.iter().copied().chain([
            (ScoreLabel::Standard, state.standard),
            (ScoreLabel::Fear, -mean(&|unit| self.morale_loss(unit).0)),
        ]);
        let own = whole - shared.clone().map(|(_, value)| value).sum::<i32>();
        shared.fold(
            Score::new(ScoreLabel::SquadMorale, own),
            |morale, (why, value)| morale.plus(why, value),
        )
    }

    pub(super) fn rout(&mut self, squad: SquadId, cause: RoutCause) {
        if !self.squads[squad].routed {
            let side = self.squads[squad].plan.party.side;
            self.log(|| {
                Event::Rout(Box::new(Rout {
                    side,
                    squad: Some(squad),
                    cause,
                }))
            });
            self.note_squad_rout(squad, cause);
            self.put_to_flight(squad);
        }
    }

    fn put_to_flight(&mut self, squad: SquadId) {
        self.squads[squad].routed = true;
        for unit in self.squads[squad].members.clone() {
            if !self.profile(unit).mindless && !self.is(unit, Condition::Berserk) {
                self.inflict(unit, Condition::Routing);
            }
        }
    }
}
