//! Replays: a battle's events, with the level and all the content that it was fought with.
//!
//! A replay is played from its events and never simulated, so no later change to the rules can alter it.
//! Only a battle too large to store is fought again, and checked against the outcome that it had.

mod archive;
mod check;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::recorder::{RoundLog, RoundUpdate, StoredRound, log_round};
use super::secrets::Censor;
use super::summary::BattleSummary;
use super::{Entry, Playback, Scene, Secrets};
use crate::battle::{Field, Level, Loadout, Outcome, Profile, Roster, Setup};
use crate::files::{Document, LoadError, MAX_FILE_BYTES, SaveError, Source, is_default};
use archive::{Packer, Unpacker};

const MAX_EVENTS: usize = 1_000_000;
const LEVEL: &str = "level.ron";
const ROSTER: &str = "roster.ron";
const RESULT: &str = "result.json";
const PROFILES: &str = "profiles.json";
const EVENTS: &str = "events.json";

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "BattleReplay", deny_unknown_fields)]
pub struct Replay {
    version: u32,
    /// For whoever looks into the file. What is played is all in the archive.
    name: String,
    archive: String,
}

impl Document for Replay {
    const KIND: &'static str = "BattleReplay";
    const VERSION: u32 = 3;

    fn reopen(source: &Source) -> Result<(), LoadError> {
        Self::open(source).map(drop)
    }
}

#[derive(Serialize, Deserialize)]
struct Ending {
    outcome: Outcome,
    wall: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    secrets: Secrets,
}

/// A finished battle, held apart from its playback so that it can be saved on another thread.
pub struct Recording {
    setup: Arc<Setup>,
    ending: Ending,
    profiles: Vec<Arc<Profile>>,
    /// `None` if there are too many events to store.
    round_logs: Option<Vec<Arc<RoundLog>>>,
}

impl Playback {
    /// `None` until the battle is over.
    pub fn recording(&self) -> Option<Recording> {
        let mut events = 0;
        let kept = self.round_logs.iter().map(|shelved| match shelved {
            StoredRound::Kept(round_log) => {
                events += round_log.entries.len();
                (events <= MAX_EVENTS).then(|| round_log.clone())
            }
            StoredRound::Dropped(_) => None,
        });
        Some(Recording {
            setup: self.setup().clone(),
            ending: Ending {
                outcome: self.outcome()?.clone(),
                wall: self.field().wall,
                secrets: self.secrets(),
            },
            profiles: self.profiles.clone(),
            round_logs: kept.collect(),
        })
    }
}

impl Recording {
    /// What a player should be told if [`save`](Self::save) says that it left the events out.
    pub const TOO_LARGE: &str = "This battle has too many events to store, so its replay will be fought again \
        from the same units and dice. A later release with other rules may fight it differently, and will say so.";

    /// Leaves these out as well, for a file that others can open.
    pub fn withholding(mut self, secrets: Secrets) -> Self {
        self.ending.secrets = self.ending.secrets.and(secrets);
        self
    }

    /// Returns whether the events were stored.
    pub fn save(&self, path: &Path) -> Result<bool, SaveError> {
        let pack = |round_logs| {
            self.pack(round_logs)
                .map_err(|error| SaveError::new(path, error))
        };
        let fits = |archive: &String| (archive.len() as u64) < MAX_FILE_BYTES - 4096;
        let whole = self
            .round_logs
            .as_deref()
            .map(|round_logs| pack(Some(round_logs)))
            .transpose()?
            .filter(fits);
        let is_whole = whole.is_some();
        if !is_whole && self.ending.secrets != Secrets::NONE {
            let cause = "the battle has too many events to store, and cannot be fought again \
                without the other side's secrets";
            return Err(SaveError::new(path, cause));
        }
        let replay = Replay {
            version: Replay::VERSION,
            name: self.setup.level.name.chars().take(200).collect(),
            archive: whole.map_or_else(|| pack(None), Ok)?,
        };
        replay.save(path).map(|()| is_whole)
    }

    fn pack(&self, round_logs: Option<&[Arc<RoundLog>]>) -> Result<String, archive::Error> {
        let mut packer = Packer::default();
        let mut censor = Censor::new(&self.setup, self.ending.secrets);
        packer.text(LEVEL, &censor.setup.level.to_ron()?)?;
        packer.text(ROSTER, &self.setup.roster.to_ron()?)?;
        packer.json(RESULT, &self.ending)?;
        if let Some(round_logs) = round_logs {
            let profiles = censor.profiles(&self.profiles);
            let loadouts: Vec<_> = profiles.iter().map(|profile| &profile.loadout).collect();
            let rounds = round_logs.iter().map(|round_log| round_log.entries.clone());
            let rounds: Vec<_> = rounds.map(|entries| censor.entries(entries)).collect();
            packer.json(PROFILES, &loadouts)?;
            packer.json(EVENTS, &rounds)?;
        }
        packer.finish()
    }
}

impl Replay {
    /// The battle to watch, and the outcome that it had when it was saved.
    pub fn open(source: &Source) -> Result<(Playback, Outcome), LoadError> {
        let damaged =
            |cause| source.error_near(&["archive"], format!("the replay is damaged: {cause}"));
        Self::parse(source)?.unpack().map_err(damaged)
    }

    fn unpack(&self) -> Result<(Playback, Outcome), archive::Error> {
        let mut archive = Unpacker::new(&self.archive)?;
        let level = Level::parse(&archive.source(LEVEL)?)?;
        let mut roster = Roster::default();
        roster.add_file(&archive.source(ROSTER)?)?;
        let setup = Arc::new(Setup::new(&level, &roster).map_err(|problem| problem.to_string())?);
        let Ending {
            outcome,
            wall,
            secrets,
        } = archive.json(RESULT)?;
        if !archive.has(EVENTS) {
            return Ok((Playback::start(setup, outcome.seed), outcome));
        }
        let (loadouts, rounds): (Vec<Loadout>, Vec<Vec<Entry>>) =
            (archive.json(PROFILES)?, archive.json(EVENTS)?);
        let field = Field {
            wall,
            ..outcome.field
        };
        check::check(&setup, field, &loadouts, &rounds)?;

        let profiles: Vec<_> = loadouts
            .into_iter()
            .map(|loadout| Arc::new(Profile::new(&setup, loadout)))
            .collect();
        let mut playback = Playback::empty(setup.clone(), outcome.seed, secrets, field);
        let (mut scene, mut summary) = (Scene::default(), BattleSummary::default());
        for entries in rounds {
            let round_log = log_round(&mut scene, entries, |entry, scene| {
                summary.note(entry, scene, &setup)
            });
            playback.take_in(RoundUpdate {
                round_log: StoredRound::Kept(Arc::new(round_log)),
                profiles: profiles.clone(),
                summary: summary.clone(),
                outcome: Some(outcome.clone()),
            });
        }
        Ok((playback, outcome))
    }
}

#[cfg(test)]
mod tests;
