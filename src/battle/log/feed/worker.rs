//! A battle that is fought in a worker.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy::platform::time::Instant;
use serde::{Deserialize, Serialize};

use crate::battle::log::recorder::{EventSource, Recorder, RoundKeeper, RoundUpdate, StoredRound};
use crate::battle::log::replay::packing;
use crate::battle::{Entry, Loadout, Outcome, Profile, Scene, Secrets, Setup};
use crate::jobs::message::Bytes;
use crate::jobs::{Job, Progress, locked};

/// How much of a frame goes to taking in rounds.
const FRAME_SHARE: Duration = Duration::from_millis(8);

pub struct Feed {
    job: Job<(), SentRound>,
    /// As the onlooker knows it.
    setup: Arc<Setup>,
    keeper: RoundKeeper,
    profiles: Vec<Arc<Profile>>,
    dropped: PackedRounds,
}

#[derive(Serialize, Deserialize)]
struct SentRound {
    events: Bytes,
    /// Those of the profiles that have not been sent yet.
    loadouts: Vec<Loadout>,
    outcome: Option<Outcome>,
}

/// By number, the rounds that the log had no room for.
#[derive(Clone, Default)]
pub struct PackedRounds(Arc<Mutex<BTreeMap<usize, Bytes>>>);

impl PackedRounds {
    /// The events of the round that begins with this scene.
    pub fn after(&self, scene: &Scene) -> Option<Vec<Entry>> {
        packing::unpack(scene, &locked(&self.0).get(&scene.read.0)?.0).ok()
    }
}

impl Feed {
    /// `recorder` has yielded the deployment, and no more.
    pub fn start(recorder: Recorder) -> Self {
        let setup = recorder.setup().clone();
        let (battle, keeper) = recorder.hand_over();
        Self {
            job: Job::spawn(battle, fight),
            setup,
            keeper,
            profiles: Vec::new(),
            dropped: PackedRounds::default(),
        }
    }

    /// Hands over some of the rounds that are ready, and says whether more may come.
    pub fn deliver(&mut self, mut take: impl FnMut(RoundUpdate)) -> bool {
        let started = Instant::now();
        self.job.result();
        while started.elapsed() < FRAME_SHARE {
            let Some(round) = self.job.updates().next() else {
                return self.job.is_running();
            };
            take(self.log(round));
        }
        true
    }

    fn log(&mut self, round: SentRound) -> RoundUpdate {
        let (keeper, setup) = (&mut self.keeper, &self.setup);
        let entries = packing::unpack(&keeper.scene, &round.events.0);
        let number = keeper.next_round();
        keeper.mark(|| EventSource::Worker(self.dropped.clone()));
        let stored = keeper.keep(entries.expect("the worker is this same build"), setup);
        if let StoredRound::Dropped(_) = stored {
            locked(&self.dropped.0).insert(number, round.events);
        }
        let profile = |loadout| Arc::new(Profile::new(setup, loadout));
        (self.profiles).extend(round.loadouts.into_iter().map(profile));
        RoundUpdate {
            round_logs: vec![stored],
            profiles: self.profiles.clone(),
            summary: keeper.summary.clone(),
            outcome: round.outcome,
        }
    }
}

fn fight((setup, seed, secrets): (Arc<Setup>, u64, Secrets), progress: &Progress<SentRound>) {
    // Each round is let go once it is sent, so no budget is needed.
    let rounds = Recorder::new(setup, seed, secrets, usize::MAX).skip(1);
    let mut profiles_sent = 0;
    for update in rounds.take_while(|_| progress.goes_on()) {
        let [StoredRound::Kept(log)] = &update.round_logs[..] else {
            unreachable!("a recorder with no budget keeps each round");
        };
        let events = packing::pack(&log.keyframe, &log.entries).expect("every event can be packed");
        let fresh = update.profiles[profiles_sent..].iter();
        progress.send(SentRound {
            events: Bytes(events),
            loadouts: fresh.map(|profile| profile.loadout.clone()).collect(),
            outcome: update.outcome,
        });
        profiles_sent = update.profiles.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::{Level, Playback, Roster, Secrecy, Tick};
    use crate::files::{Document, built_in};
    use crate::jobs::message::sent;

    fn entries(playback: &Playback) -> Vec<Entry> {
        let mut entries = Vec::new();
        playback.visit(0..Tick::MAX, |entry| entries.push(entry.clone()));
        entries
    }

    #[test]
    fn a_worker_gives_the_same_log_whatever_the_secrets_and_the_room() {
        let level = Level::parse(&built_in("levels/battle/thunderhead.ron").unwrap()).unwrap();
        let setup = Arc::new(Setup::new(&level, &Roster::built_in().unwrap()).unwrap());
        let secret = Secrets([Secrecy::PlansAndBless; 2]);
        for (secrets, budget) in [(Secrets::NONE, usize::MAX), (secret, 1)] {
            let whole = Playback::record_within(setup.clone(), 7, secrets, usize::MAX);
            let (mut playback, recorder) = Playback::deploy(sent(&setup), 7, secrets, budget);
            let mut feed = Feed::start(recorder);
            let mut take = |update| {
                playback.take_in(update);
                // A viewer reads each round as it comes.
                let tick = playback.ready_until();
                playback.visit(tick..tick + 1, |_| {});
            };
            while feed.deliver(&mut take) {
                std::thread::yield_now();
            }
            assert!(entries(&playback) == entries(&whole));
            assert_eq!(playback.outcome(), whole.outcome());
            assert_eq!(playback.moments(), whole.moments());
            assert_eq!(playback.profiles.len(), whole.profiles.len());
        }
    }
}
