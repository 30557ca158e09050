//! Runs a battle and cuts its events into a log for each round, within a budget of memory.

use std::sync::Arc;

use super::replay::Unpacker;
use super::secrets::Censor;
use super::summary::BattleSummary;
use super::{Entry, Event, Scene, Secrets};
use crate::battle::{BattleSnapshot, Field, Outcome, Profile, Setup, Simulation};

/// What the log may hold. Later rounds are simulated or unpacked again whenever they are asked for.
pub(super) const BUDGET_BYTES: usize = 288 << 20;
/// What is set aside of it for each unit, to pay for checkpoints and the rounds that are had again.
const RESERVE_A_UNIT: usize = 3200;
/// Past the budget, how many rounds lie between two saved states.
const STRIDE: usize = 4;

/// One round's entries and the scene that they start from. Round 0 is the deployment.
pub(super) struct RoundLog {
    pub keyframe: Scene,
    pub entries: Vec<Entry>,
}

impl RoundLog {
    fn bytes(&self) -> usize {
        /// About what a boxed event takes.
        const BOXED: usize = 160;
        let unboxed = |event: &Event| {
            matches!(
                event,
                Event::Move { .. }
                    | Event::Fatigue { .. }
                    | Event::Chance { .. }
                    | Event::Condition { .. }
            )
        };
        let boxes = self
            .entries
            .iter()
            .filter(|entry| !unboxed(&entry.event))
            .count();
        size_of_val(self.entries.as_slice())
            + size_of_val(self.keyframe.units.as_slice())
            + boxes * BOXED
    }
}

/// The battle as it stood before some round, from which that round and the next few can be had again.
pub(super) struct Checkpoint {
    pub round: usize,
    scene: Scene,
    source: EventSource,
}

/// Where a checkpoint's events come from.
pub(super) enum EventSource {
    Fight(Box<(BattleSnapshot, Censor)>),
    Replay(Unpacker),
    #[cfg(any(test, target_family = "wasm"))]
    Worker(super::feed::PackedRounds),
}

impl Checkpoint {
    /// Its rounds, each made as it is asked for.
    pub fn rounds(&self) -> impl Iterator<Item = Arc<RoundLog>> {
        let mut next_entries: Box<dyn FnMut(&Scene) -> Option<Vec<Entry>>> = match &self.source {
            EventSource::Fight(saved) => {
                let (state, mut censor) = (**saved).clone();
                let (mut simulation, mut goes_on) = (Simulation::resume(state, true), true);
                Box::new(move |_| {
                    goes_on = goes_on.then(|| simulation.play_round())?;
                    Some(censor.entries(simulation.take_entries()))
                })
            }
            EventSource::Replay(archive) => {
                let mut archive = archive.clone();
                // Every round was read once already, when the replay was opened.
                Box::new(move |scene| archive.round(scene.read.0, scene).ok()?)
            }
            #[cfg(any(test, target_family = "wasm"))]
            EventSource::Worker(rounds) => {
                let rounds = rounds.clone();
                Box::new(move |scene| rounds.after(scene))
            }
        };
        let mut scene = self.scene.clone();
        let rounds = std::iter::from_fn(move || {
            let entries = next_entries(&scene)?;
            Some(Arc::new(log_round(&mut scene, entries, |_, _| {})))
        });
        rounds.take(STRIDE)
    }
}

#[derive(Clone)]
pub(super) enum StoredRound {
    Kept(Arc<RoundLog>),
    Dropped(Arc<Checkpoint>),
}

/// What some more rounds add to a playback.
pub(super) struct RoundUpdate {
    pub round_logs: Vec<StoredRound>,
    pub profiles: Vec<Arc<Profile>>,
    pub summary: BattleSummary,
    pub outcome: Option<Outcome>,
}

/// Moves `scene` through a round's entries, showing each to `note` first.
fn log_round(
    scene: &mut Scene,
    mut entries: Vec<Entry>,
    mut note: impl FnMut(&Entry, &Scene),
) -> RoundLog {
    let keyframe = scene.clone();
    for entry in &entries {
        note(entry, scene);
        scene.apply(entry);
    }
    scene.reach(entries.last().map_or(scene.tick, |entry| entry.tick));
    scene.read = (keyframe.read.0 + 1, 0);
    entries.shrink_to_fit();
    RoundLog { keyframe, entries }
}

/// Takes in a battle round by round, and keeps the rounds for as long as its budget lasts.
pub(super) struct RoundKeeper {
    /// The field as the next round begins.
    pub scene: Scene,
    pub summary: BattleSummary,
    bytes_left: usize,
    checkpoint: Option<Arc<Checkpoint>>,
}

impl RoundKeeper {
    /// The deployment is kept whatever the budget.
    pub fn new(budget: usize, setup: &Setup) -> Self {
        let reserve = RESERVE_A_UNIT * setup.deployment.units.len();
        Self {
            scene: Scene::default(),
            summary: BattleSummary::default(),
            bytes_left: budget.saturating_sub(reserve).max(1),
            checkpoint: None,
        }
    }

    pub fn next_round(&self) -> usize {
        self.scene.read.0
    }

    /// Sets a checkpoint before the next round, if one is due.
    pub fn mark(&mut self, source: impl FnOnce() -> EventSource) {
        let round = self.next_round();
        let is_due = (self.checkpoint.as_ref()).is_none_or(|last| round == last.round + STRIDE);
        if self.bytes_left == 0 && is_due {
            let (scene, source) = (self.scene.clone(), source());
            self.checkpoint = Some(Arc::new(Checkpoint {
                round,
                scene,
                source,
            }));
        }
    }

    pub fn keep(&mut self, entries: Vec<Entry>, setup: &Setup) -> StoredRound {
        let round_log = log_round(&mut self.scene, entries, |entry, scene| {
            self.summary.note(entry, scene, setup)
        });
        self.bytes_left = self.bytes_left.saturating_sub(round_log.bytes());
        self.checkpoint.clone().map_or_else(
            || StoredRound::Kept(Arc::new(round_log)),
            StoredRound::Dropped,
        )
    }
}

/// Yields the deployment, then each round.
pub(super) struct Recorder {
    censor: Censor,
    #[cfg(any(test, target_family = "wasm"))]
    true_setup: Arc<Setup>,
    seed: u64,
    simulation: Simulation,
    keeper: RoundKeeper,
    finished: bool,
}

impl Recorder {
    pub fn new(setup: Arc<Setup>, seed: u64, secrets: Secrets, budget: usize) -> Self {
        Self {
            censor: Censor::new(&setup, secrets),
            seed,
            simulation: Simulation::new(&setup, seed, true),
            keeper: RoundKeeper::new(budget, &setup),
            finished: false,
            #[cfg(any(test, target_family = "wasm"))]
            true_setup: setup,
        }
    }

    /// As the onlooker knows it.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.censor.setup
    }

    /// What another recorder needs to fight the same battle, and the log so far.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn hand_over(self) -> ((Arc<Setup>, u64, Secrets), RoundKeeper) {
        (
            (self.true_setup, self.seed, self.censor.secrets),
            self.keeper,
        )
    }

    pub fn field(&mut self) -> Field {
        self.simulation.with(|fight| fight.field())
    }
}

impl Iterator for Recorder {
    type Item = RoundUpdate;

    fn next(&mut self) -> Option<RoundUpdate> {
        if self.finished {
            return None;
        }
        self.keeper.mark(|| {
            EventSource::Fight(Box::new((self.simulation.snapshot(), self.censor.clone())))
        });
        self.finished = self.keeper.next_round() > 0 && !self.simulation.play_round();
        let entries = self.censor.entries(self.simulation.take_entries());
        Some(RoundUpdate {
            round_logs: vec![self.keeper.keep(entries, &self.censor.setup)],
            profiles: self.censor.profiles(self.simulation.profiles()),
            summary: self.keeper.summary.clone(),
            outcome: self.finished.then(|| self.simulation.outcome(self.seed)),
        })
    }
}
