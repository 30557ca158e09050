//! Runs a battle and cuts its events into a log for each round, within a budget of memory.

use std::sync::Arc;

use super::secrets::Censor;
use super::summary::BattleSummary;
use super::{Entry, Event, Scene, Secrets};
use crate::battle::{BattleSnapshot, Field, Outcome, Profile, Setup, Simulation};

/// What the log may hold. Later rounds are simulated again whenever they are asked for.
pub(super) const BUDGET_BYTES: usize = 256 << 20;
/// Past the budget, how many rounds lie between two saved states.
pub(super) const STRIDE: usize = 8;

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
    state: BattleSnapshot,
    scene: Scene,
    censor: Censor,
}

impl Checkpoint {
    pub fn replay(&self) -> Vec<Arc<RoundLog>> {
        let (mut simulation, mut scene) = (
            Simulation::resume(self.state.clone(), true),
            self.scene.clone(),
        );
        let (mut round_logs, mut censor) = (Vec::new(), self.censor.clone());
        let mut goes_on = true;
        while goes_on && round_logs.len() < STRIDE {
            goes_on = simulation.play_round();
            round_logs.push(Arc::new(log_round(
                &mut scene,
                censor.entries(simulation.take_entries()),
                |_, _| {},
            )));
        }
        round_logs
    }
}

#[derive(Clone)]
pub(super) enum StoredRound {
    Kept(Arc<RoundLog>),
    Dropped(Arc<Checkpoint>),
}

/// What one round adds to a playback.
pub(super) struct RoundUpdate {
    pub round_log: StoredRound,
    pub profiles: Vec<Arc<Profile>>,
    pub summary: BattleSummary,
    pub outcome: Option<Outcome>,
}

/// Moves `scene` through a round's entries, showing each to `note` first.
pub(super) fn log_round(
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

/// Yields the deployment, then each round.
pub(super) struct Recorder {
    censor: Censor,
    seed: u64,
    simulation: Simulation,
    scene: Scene,
    summary: BattleSummary,
    bytes_left: usize,
    checkpoint: Option<Arc<Checkpoint>>,
    finished: bool,
}

impl Recorder {
    pub fn new(setup: Arc<Setup>, seed: u64, secrets: Secrets, budget: usize) -> Self {
        let simulation = Simulation::new(&setup, seed, true);
        let (scene, summary) = Default::default();
        Self {
            censor: Censor::new(&setup, secrets),
            seed,
            simulation,
            scene,
            summary,
            bytes_left: budget.max(1),
            checkpoint: None,
            finished: false,
        }
    }

    /// As the onlooker knows it.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.censor.setup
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
        let round = self.scene.read.0;
        if self.bytes_left == 0
            && self
                .checkpoint
                .as_ref()
                .is_none_or(|last| round == last.round + STRIDE)
        {
            self.checkpoint = Some(Arc::new(Checkpoint {
                round,
                state: self.simulation.snapshot(),
                scene: self.scene.clone(),
                censor: self.censor.clone(),
            }));
        }
        self.finished = round > 0 && !self.simulation.play_round();
        let entries = self.censor.entries(self.simulation.take_entries());
        let round_log = log_round(&mut self.scene, entries, |entry, scene| {
            self.summary.note(entry, scene, &self.censor.setup)
        });
        self.bytes_left = self.bytes_left.saturating_sub(round_log.bytes());
        Some(RoundUpdate {
            round_log: self.checkpoint.clone().map_or_else(
                || StoredRound::Kept(Arc::new(round_log)),
                StoredRound::Dropped,
            ),
            profiles: self.censor.profiles(self.simulation.profiles()),
            summary: self.summary.clone(),
            outcome: self.finished.then(|| self.simulation.outcome(self.seed)),
        })
    }
}
