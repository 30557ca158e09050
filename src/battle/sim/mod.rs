//! The battle itself: a headless `World`, run round by round.

mod afflictions;
mod areas;
mod arrivals;
mod auras;
mod body;
mod clock;
mod components;
mod conditions;
mod damage;
mod death;
mod defences;
mod details;
mod effects;
mod ending;
mod escapes;
mod fates;
mod fight;
mod lasting;
mod melee;
mod missiles;
mod morale;
mod movement;
mod orders;
mod pipeline;
mod profiles;
mod queue;
mod repel;
mod reprisals;
mod rolls;
mod sky;
mod squads;
mod trample;
mod turns;
mod units;

use std::cell::Cell;
use std::sync::Arc;

pub use areas::{CLOUD_RATE, Clouds};
pub use arrivals::SummonRequest;
use auras::AuraBearers;
use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};
use bevy::ecs::system::{ScheduleSystem, SystemState};
use bevy::prelude::{IntoScheduleConfigs, Schedule, World};
pub use clock::{Clock, Delayed, PULSE, ROUND, Tick};
pub use components::{Presence, SquadId, UnitId};
pub use conditions::Timers;
pub use details::{BattleDetails, Kill, Killer, Kills, WinKind};
pub use effects::{Blow, Contact};
pub use ending::{Fate, Losses, Outcome};
use fates::FateNotes;
pub use fates::{Fates, LastingEffects, UnitEnd};
pub use fight::{BattleSnapshot, Fight, SharedSetup};
use fight::{WholeBattle, spawn_newcomers};
pub use missiles::Accuracy;
pub use morale::Morale;
pub use pipeline::Stage;
use profiles::{Habits, Profiles};
pub use queue::{EffectQueue, Queued, UnitEffect};
use rolls::EventLog;
pub use rolls::{BattleDice, Roller, Rolls};
pub use sky::Sky;
pub use squads::Squads;
pub use units::{UnitRef, Units};

use super::{Deployment, Entry, Grid, Profile, Setup, Side, magic};
use crate::dice::Dice;

/// Fights a battle to its end without keeping a log.
pub fn fight(setup: &Arc<Setup>, seed: u64) -> Outcome {
    fight_and_read(setup, seed, |fight| fight.outcome(seed))
}

/// The same, and says how it came to its result.
pub fn fight_in_detail(setup: &Arc<Setup>, seed: u64) -> (Outcome, BattleDetails) {
    fight_and_read(setup, seed, |fight| (fight.outcome(seed), fight.details()))
}

/// Fights a battle to its end, and says what became of each unit.
pub fn fight_for_fates(setup: &Arc<Setup>, seed: u64) -> Fates {
    fight_and_read(setup, seed, |fight| fight.fates())
}

/// Who wins a battle, unless `keep_going` answers false before one of its rounds.
pub fn winner_of(setup: &Arc<Setup>, seed: u64, keep_going: impl Fn() -> bool) -> Option<Side> {
    with_spare(setup, seed, |simulation| {
        while keep_going() && simulation.play_round() {}
        simulation.clock().winner
    })
}

fn fight_and_read<T>(setup: &Arc<Setup>, seed: u64, read: impl FnOnce(&mut Fight) -> T) -> T {
    with_spare(setup, seed, |simulation| {
        while simulation.play_round() {}
        simulation.with(read)
    })
}

/// Lends `run` a battle that is about to begin, and keeps no log.
fn with_spare<T>(setup: &Arc<Setup>, seed: u64, run: impl FnOnce(&mut Simulation) -> T) -> T {
    thread_local! {
        /// Building a world and its schedules takes longer than a small battle, so each thread keeps its last.
        static SPARE: Cell<Option<Box<Simulation>>> = const { Cell::new(None) };
    }
    let mut simulation = SPARE.take().unwrap_or_else(|| Simulation::empty().into());
    simulation.begin(setup, seed, false);
    let result = run(&mut simulation);
    SPARE.set(Some(simulation));
    result
}

/// What happens as each round after the first begins, in order.
fn round_start() -> Schedule {
    schedule(
        (
            lasting::regenerate,
            lasting::recover_from_fatigue,
            lasting::take_lasting_harm,
            queue::apply_effects.run_if(queue::has_effects),
            spawn_newcomers,
            escapes::try_to_escape,
            magic::call_reinforcements,
            magic::spread_frenzy,
            queue::apply_effects.run_if(queue::has_effects),
            death::take_shape_again,
            |mut battle: WholeBattle| magic::round_start(&mut battle.fight()),
            morale::rout_armies,
            morale::check_squads,
            morale::fade_fear,
        )
            .chain(),
    )
}

/// What happens every 320 ticks, in order.
fn pulse() -> Schedule {
    schedule(
        (
            melee::fade_harassment,
            conditions::run_timers.run_if(conditions::has_timers),
            squads::survey_lines,
            auras::run_auras.run_if(auras::has_auras),
            areas::run_clouds,
            (magic::strike_field, magic::guard_wall)
                .chain()
                .run_if(magic::is_field_enchanted),
            queue::apply_effects.run_if(queue::has_effects),
        )
            .chain(),
    )
}

fn schedule<M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule.add_systems(systems);
    schedule
}

pub struct Simulation {
    world: World,
    access: SystemState<WholeBattle<'static, 'static>>,
    round_start: Schedule,
    pulse: Schedule,
}

impl Simulation {
    pub fn new(setup: &Arc<Setup>, seed: u64, logged: bool) -> Self {
        let mut simulation = Self::empty();
        simulation.begin(setup, seed, logged);
        simulation
    }

    pub fn resume(state: BattleSnapshot, logged: bool) -> Self {
        let mut simulation = Self::empty();
        state.load(&mut simulation.world, EventLog(logged.then(Vec::new)));
        simulation
    }

    fn empty() -> Self {
        let mut world = World::new();
        Self {
            access: SystemState::new(&mut world),
            world,
            round_start: round_start(),
            pulse: pulse(),
        }
    }

    /// Rolls the weather and sets the armies on the field, in place of any battle before.
    fn begin(&mut self, setup: &Arc<Setup>, seed: u64, logged: bool) {
        let before = self.world.get_resource::<SharedSetup>();
        let profiles = match before.is_some_and(|before| Arc::ptr_eq(before, setup)) {
            true => std::mem::take(&mut *self.world.resource_mut::<Profiles>()).for_next_run(),
            false => Profiles::default(),
        };
        let mut dice = Dice::new(seed);
        let weather = sky::natural_weather(&setup.level, &mut dice);
        let ambush = setup
            .level
            .assassination
            .then(|| Deployment::ambush(setup, &mut dice));
        let deployment = ambush.as_ref().unwrap_or(&setup.deployment);
        let state = BattleSnapshot {
            setup: setup.clone(),
            units: Vec::new(),
            clock: Clock::default(),
            dice: BattleDice(dice),
            grid: Grid::new(deployment.field),
            scales: setup.level.scales,
            weather,
            sky: Sky::natural(&setup.level, weather),
            squads: Squads::default(),
            morale: Morale::default(),
            profiles,
            timers: Timers::default(),
            clouds: Clouds::default(),
            aura_bearers: AuraBearers::default(),
            fate_notes: FateNotes::default(),
            magic: magic::MagicState::default(),
            enchantments: magic::Enchantments::default(),
        };
        state.load(&mut self.world, EventLog(logged.then(Vec::new)));
        self.with(|fight| fight.deploy(deployment));
    }

    /// Reaches into the battle between its schedules.
    pub fn with<T>(&mut self, action: impl FnOnce(&mut Fight) -> T) -> T {
        let battle = self.access.get_mut(&mut self.world);
        let mut battle = battle.expect("every resource is in the world");
        let mut fight = battle.fight();
        let result = action(&mut fight);
        if !fight.units.newcomers.is_empty() {
            spawn_newcomers(&mut self.world);
        }
        result
    }

    pub fn start_round(&mut self) {
        if self.with(|fight| fight.begin_round()) > 1 {
            self.round_start.run(&mut self.world);
            spawn_newcomers(&mut self.world);
        }
    }

    pub fn pulse(&mut self) {
        self.pulse.run(&mut self.world);
        spawn_newcomers(&mut self.world);
    }

    /// Plays the next round, and says whether there will be another.
    pub fn play_round(&mut self) -> bool {
        self.start_round();
        loop {
            let clock = self.clock();
            if clock.is_out_of_time() || self.world.resource::<Squads>().is_decided() {
                self.with(|fight| fight.conclude());
                return false;
            }
            if clock.now == clock.round * ROUND {
                return true;
            }
            if clock.now.is_multiple_of(PULSE) {
                self.pulse();
            }
            self.with(clock::run_until_boundary);
        }
    }

    pub fn clock(&self) -> &Clock {
        self.world.resource()
    }

    /// The events since this was last called.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        self.world
            .resource_mut::<EventLog>()
            .0
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    pub fn profiles(&self) -> &[Arc<Profile>] {
        &self.world.resource::<Profiles>().list
    }

    pub fn snapshot(&mut self) -> BattleSnapshot {
        self.with(|fight| fight.snapshot())
    }

    pub fn outcome(&mut self, seed: u64) -> Outcome {
        self.with(|fight| fight.outcome(seed))
    }
}
