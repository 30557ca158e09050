//! A battle to watch: any tick of it, in any order, while the rest is still being simulated.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::feed::Feed;
use super::recorder::{BUDGET_BYTES, Recorder, RoundLog, RoundUpdate, StoredRound};
use super::summary::BattleSummary;
use super::{Cue, Entry, Event, Marks, Moment, Report, RoundOverview, Scene, Secrets};
use crate::battle::{
    Field, Outcome, Profile, ProfileId, ROUND, Setup, SquadId, SquadPlan, Tick, UnitId,
};

pub struct Playback {
    setup: Arc<Setup>,
    seed: u64,
    secrets: Secrets,
    field: Field,
    /// By round.
    pub(super) round_logs: Vec<StoredRound>,
    /// The last two stretches that were simulated or unpacked again, each with its first round.
    replayed: Mutex<Vec<(usize, Vec<Arc<RoundLog>>)>>,
    pub(super) profiles: Vec<Arc<Profile>>,
    pub(super) summary: BattleSummary,
    moments: Vec<Moment>,
    outcome: Option<Outcome>,
    incoming: Option<Feed>,
}

impl Playback {
    /// Deploys the armies, and leaves the fighting to the background until this is dropped.
    pub fn start(setup: Arc<Setup>, seed: u64) -> Self {
        Self::start_withholding(setup, seed, Secrets::NONE)
    }

    /// The same battle, blow for blow, with nothing in it or in its [`setup`](Self::setup) that
    /// tells of these secrets.
    pub fn start_withholding(setup: Arc<Setup>, seed: u64, secrets: Secrets) -> Self {
        let (mut playback, recorder) = Self::deploy(setup, seed, secrets, BUDGET_BYTES);
        playback.incoming = Some(Feed::start(recorder));
        playback
    }

    /// Fights the whole battle on this thread.
    pub fn record(setup: Arc<Setup>, seed: u64) -> Self {
        Self::record_within(setup, seed, Secrets::NONE, BUDGET_BYTES)
    }

    pub fn record_within(
        setup: Arc<Setup>,
        seed: u64,
        secrets: Secrets,
        budget_bytes: usize,
    ) -> Self {
        let (mut playback, recorder) = Self::deploy(setup, seed, secrets, budget_bytes);
        recorder.for_each(|update| playback.take_in(update));
        playback
    }

    pub(super) fn deploy(
        setup: Arc<Setup>,
        seed: u64,
        secrets: Secrets,
        budget_bytes: usize,
    ) -> (Self, Recorder) {
        let mut recorder = Recorder::new(setup, seed, secrets, budget_bytes);
        let mut playback = Self::empty(recorder.setup().clone(), seed, secrets, recorder.field());
        recorder
            .next()
            .into_iter()
            .for_each(|deployment| playback.take_in(deployment));
        (playback, recorder)
    }

    pub(super) fn empty(setup: Arc<Setup>, seed: u64, secrets: Secrets, field: Field) -> Self {
        Self {
            setup,
            seed,
            secrets,
            field,
            round_logs: Vec::new(),
            replayed: Mutex::default(),
            profiles: Vec::new(),
            summary: BattleSummary::default(),
            moments: Vec::new(),
            outcome: None,
            incoming: None,
        }
    }

    /// Takes in the rounds that have been simulated since the last call, and says if there were any.
    pub fn poll(&mut self) -> bool {
        let before = self.round_logs.len();
        if let Some(mut feed) = self.incoming.take() {
            let goes_on = feed.deliver(|update| self.take_in(update));
            self.incoming = goes_on.then_some(feed);
        }
        self.round_logs.len() > before
    }

    /// Whether more rounds may come. If none will and there is no outcome, the simulation failed.
    pub fn is_being_fought(&self) -> bool {
        self.incoming.is_some() && self.outcome.is_none()
    }

    pub(super) fn take_in(&mut self, update: RoundUpdate) {
        self.round_logs.extend(update.round_logs);
        (self.profiles, self.summary, self.outcome) =
            (update.profiles, update.summary, update.outcome);
        let fresh = self.summary.highlights.iter().skip(self.moments.len());
        let moments: Vec<_> = fresh.map(|highlight| self.moment(highlight)).collect();
        self.moments.extend(moments);
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What has been left out of it.
    pub fn secrets(&self) -> Secrets {
        self.secrets
    }

    pub fn field(&self) -> Field {
        self.field
    }

    /// Known once every round is in.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The last tick that can be shown: the end of the battle, once that is in.
    pub fn ready_until(&self) -> Tick {
        let end = self.outcome.as_ref().and(self.report().course.last());
        end.map_or(
            ((self.round_logs.len() as Tick - 1) * ROUND).saturating_sub(1),
            |(tick, _)| *tick,
        )
    }

    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// The turns that the battle has taken in the rounds that are in, in no strict order.
    pub fn cues(&self) -> &[Cue] {
        &self.summary.cues.list
    }

    /// One for each round that is in, and one for the end.
    pub fn surveys(&self) -> &[RoundOverview] {
        &self.summary.cues.surveys
    }

    /// The figures of all the rounds that are in.
    pub fn report(&self) -> &Report {
        &self.summary.report
    }

    pub fn marks(&self) -> &Marks {
        &self.summary.marks
    }

    pub fn profile(&self, id: ProfileId) -> &Profile {
        &self.profiles[id.0 as usize]
    }

    pub fn squad(&self, squad: SquadId) -> &SquadPlan {
        &self.summary.squads[squad.0 as usize]
    }

    fn round_log(&self, round: usize) -> Arc<RoundLog> {
        let checkpoint = match &self.round_logs[round] {
            StoredRound::Kept(round_log) => return round_log.clone(),
            StoredRound::Dropped(checkpoint) => checkpoint,
        };
        let mut replayed = self.replayed.lock().unwrap_or_else(PoisonError::into_inner);
        let place = replayed
            .iter()
            .position(|(first, logs)| *first == checkpoint.round && round < first + logs.len())
            .unwrap_or_else(|| {
                replayed.truncate(1);
                replayed.insert(0, (checkpoint.round, checkpoint.rounds().collect()));
                0
            });
        replayed[place].1[round - checkpoint.round].clone()
    }

    /// The armies as they are deployed.
    pub fn opening(&self) -> Scene {
        let deployment = self.round_log(0);
        let mut scene = deployment.keyframe.clone();
        deployment
            .entries
            .iter()
            .for_each(|entry| scene.apply(entry));
        scene.read = (1, 0);
        scene
    }

    /// Brings a scene of this battle to a tick: by reading on if that is near, and else from a keyframe.
    pub fn seek(&self, scene: &mut Scene, tick: Tick) {
        if self.round_logs.len() < 2 {
            return;
        }
        let tick = tick.min(self.ready_until());
        let round = (tick / ROUND + 1) as usize;
        let round_log = self.round_log(round);
        if scene.read.0 != round || scene.tick > tick {
            scene.clone_from(&round_log.keyframe);
        }
        for entry in round_log.entries[scene.read.1..]
            .iter()
            .take_while(|entry| entry.tick <= tick)
        {
            scene.apply(entry);
            scene.read.1 += 1;
        }
        scene.reach(tick);
    }

    /// Shows `visitor` every entry in a range of ticks, in order.
    pub fn visit(&self, ticks: Range<Tick>, mut visitor: impl FnMut(&Entry)) {
        let first = if ticks.start == 0 {
            0
        } else {
            ticks.start / ROUND + 1
        };
        let rounds = first as usize
            ..self
                .round_logs
                .len()
                .min(ticks.end.div_ceil(ROUND) as usize + 1);
        for round_log in rounds.map(|round| self.round_log(round)) {
            let start = round_log
                .entries
                .partition_point(|entry| entry.tick < ticks.start);
            round_log.entries[start..]
                .iter()
                .take_while(|entry| entry.tick < ticks.end)
                .for_each(&mut visitor);
        }
    }

    /// All that a unit did, and all that befell it, its squad or its army.
    pub fn entries_of(&self, unit: UnitId, ticks: Range<Tick>) -> Vec<Entry> {
        let Some(record) = self.summary.cast.get(unit.0 as usize) else {
            return Vec::new();
        };
        let (mut story, mut squad) = (Vec::new(), Some(record.squad));
        self.visit(ticks, |entry| {
            let own = entry.event.units().contains(&Some(unit));
            let shared = match entry.event {
                Event::Morale(ref check) => Some(check.squad) == squad,
                Event::Target { squad: chooser, .. } => Some(chooser) == squad,
                Event::Rout(ref rout) => squad.is_some_and(|squad| {
                    rout.squad
                        .map_or(rout.side == self.squad(squad).party.side, |routed| {
                            routed == squad
                        })
                }),
                _ => false,
            };
            match entry.event {
                Event::Turned { squad: new, .. } if own => squad = Some(new),
                Event::Death { unit: gone, .. } | Event::Leave { unit: gone } if gone == unit => {
                    squad = None
                }
                _ => {}
            }
            story.extend((own || shared).then(|| entry.clone()));
        });
        story
    }

    /// The last blow up to a tick that cost a unit hit points: its hit roll, its damage roll and what
    /// followed.
    pub fn last_wound(&self, unit: UnitId, tick: Tick) -> Vec<Entry> {
        let hurts = |entry: &Entry| matches!(&entry.event, Event::Hurt(hurt) if hurt.unit == unit);
        let aims_at_it = |entry: &Entry| {
            matches!(entry.event, Event::Strike(_) | Event::MissileRoll(_))
                && entry.event.units()[1] == Some(unit)
        };
        let rolls_at_it =
            |entry: &Entry| matches!(&entry.event, Event::Wound(wound) if wound.target == unit);
        for round in (0..=tick.min(self.ready_until()) / ROUND).rev() {
            let mut story = self.entries_of(
                unit,
                round * ROUND..((round + 1) * ROUND).min(tick.saturating_add(1)),
            );
            let Some(hurt) = story.iter().rposition(hurts) else {
                continue;
            };
            let when = story[hurt].tick;
            let before = story[..hurt]
                .iter()
                .rposition(|entry| entry.tick != when || hurts(entry))
                .map_or(0, |place| place + 1);
            let roll = story[before..hurt]
                .iter()
                .rposition(rolls_at_it)
                .map_or(hurt, |place| before + place);
            let aim = story[before..roll]
                .iter()
                .rposition(aims_at_it)
                .map_or(roll, |place| before + place);
            let after = story[hurt..]
                .iter()
                .position(|entry| entry.tick != when || aims_at_it(entry) || rolls_at_it(entry));
            story.truncate(after.map_or(story.len(), |place| hurt + place));
            return story
                .drain(aim..)
                .filter(|entry| entry.event.detail() <= 3)
                .collect();
        }
        Vec::new()
    }
}
