//! Replays: a battle's events, with the level and all the content that it was fought with.
//!
//! A replay is played from its events and never simulated, so no later change to the rules can alter it.

mod archive;
mod check;
pub(super) mod packing;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use base64::write::EncoderWriter;
use serde::{Deserialize, Serialize};

use super::recorder::{BUDGET_BYTES, EventSource, RoundKeeper, RoundLog, RoundUpdate, StoredRound};
use super::secrets::Censor;
use super::{Entry, Playback, Secrets};
use crate::battle::{Field, Level, Loadout, Outcome, Profile, Roster, Setup};
use crate::files::{
    Document, LoadError, MAX_REPLAY_BYTES, REPLAY_KIND, SaveError, Source, is_default, ron_line,
    write_atomic_with,
};
use archive::Packer;
pub(super) use archive::Unpacker;
use check::Known;

const LEVEL: &str = "level.ron";
const ROSTER: &str = "roster.ron";
const RESULT: &str = "result.json";
const PROFILES: &str = "profiles.json";
/// Until version 4 this held every round, and the archive was written in hexadecimal.
const EVENTS: &str = "events.json";
const FIRST_PACKED_VERSION: u32 = 4;

#[derive(Debug, Deserialize)]
#[serde(rename = "BattleReplay", deny_unknown_fields)]
pub struct Replay {
    version: u32,
    /// For whoever looks into the file. What is played is all in the archive.
    #[serde(rename = "name")]
    _name: String,
    archive: String,
}

impl Document for Replay {
    const KIND: &'static str = REPLAY_KIND;
    const VERSION: u32 = 4;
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
    round_logs: Vec<StoredRound>,
}

impl Playback {
    /// `None` until the battle is over.
    pub fn recording(&self) -> Option<Recording> {
        Some(Recording {
            setup: self.setup().clone(),
            ending: Ending {
                outcome: self.outcome()?.clone(),
                wall: self.field().wall,
                secrets: self.secrets(),
            },
            profiles: self.profiles.clone(),
            round_logs: self.round_logs.clone(),
        })
    }
}

impl Recording {
    /// Leaves these out as well, for a file that others can open.
    pub fn withholding(mut self, secrets: Secrets) -> Self {
        self.ending.secrets = self.ending.secrets.and(secrets);
        self
    }

    /// Writes the replay, unless the game would then refuse to open it.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        let archive = self.pack().map_err(|error| SaveError::new(path, error))?;
        Replay::unpack(archive.clone(), 0)
            .map_err(|error| SaveError::new(path, format!("it would not open again: {error}")))?;
        self.write(&archive, path)
    }

    /// The archive is encoded on its way to the disk, since a great battle's is large.
    fn write(&self, archive: &[u8], path: &Path) -> Result<(), SaveError> {
        const TAIL: &str = "\",\n)\n";
        let name: String = self.setup.level.name.chars().take(200).collect();
        let head = format!(
            "{}(\n    version: {},\n    name: {},\n    archive: \"",
            Replay::KIND,
            Replay::VERSION,
            ron_line(&name).map_err(|error| SaveError::new(path, error))?
        );
        if (head.len() + archive.len().div_ceil(3) * 4 + TAIL.len()) as u64 > MAX_REPLAY_BYTES {
            let cause = format!(
                "it would be larger than the limit of {} MB",
                MAX_REPLAY_BYTES >> 20
            );
            return Err(SaveError::new(path, cause));
        }
        write_atomic_with(path, |file| {
            file.write_all(head.as_bytes())?;
            let mut encoder = EncoderWriter::new(file, &BASE64_STANDARD);
            encoder.write_all(archive)?;
            encoder.finish()?.write_all(TAIL.as_bytes())
        })
    }

    fn pack(&self) -> Result<Arc<[u8]>, archive::Error> {
        let mut packer = Packer::default();
        let mut censor = Censor::new(&self.setup, self.ending.secrets);
        packer.bytes(LEVEL, censor.setup.level.to_ron()?.as_bytes())?;
        packer.bytes(ROSTER, self.setup.roster.to_ron()?.as_bytes())?;
        packer.json(RESULT, &self.ending)?;
        let profiles = censor.profiles(&self.profiles);
        let loadouts: Vec<_> = profiles.iter().map(|profile| &profile.loadout).collect();
        packer.json(PROFILES, &loadouts)?;
        for (round, round_log) in self.rounds().enumerate() {
            let RoundLog { keyframe, entries } = &*round_log;
            match self.ending.secrets {
                Secrets::NONE => packer.round(round, keyframe, entries)?,
                _ => packer.round(round, keyframe, &censor.entries(entries.clone()))?,
            }
        }
        packer.finish()
    }

    /// Every round in order. Those that the log did not keep are had again, one at a time.
    fn rounds(&self) -> impl Iterator<Item = Arc<RoundLog>> {
        let stored = self.round_logs.iter().enumerate();
        stored.flat_map(|(round, stored)| {
            let (kept, checkpoint) = match stored {
                StoredRound::Kept(round_log) => (Some(round_log.clone()), None),
                StoredRound::Dropped(since) => (None, (since.round == round).then_some(since)),
            };
            kept.into_iter()
                .chain(checkpoint.into_iter().flat_map(|it| it.rounds()))
        })
    }
}

impl Replay {
    /// The battle to watch, and the outcome that it had when it was saved.
    pub fn open(source: &Source) -> Result<(Playback, Outcome), LoadError> {
        Self::open_within(source, BUDGET_BYTES)
    }

    fn open_within(source: &Source, budget: usize) -> Result<(Playback, Outcome), LoadError> {
        let archive = Self::parse(source)?.into_archive();
        archive
            .and_then(|archive| Self::unpack(archive, budget))
            .map_err(|cause| {
                source.error_near(&["archive"], format!("the replay is damaged: {cause}"))
            })
    }

    fn into_archive(self) -> Result<Arc<[u8]>, archive::Error> {
        if self.version >= FIRST_PACKED_VERSION {
            let bytes = BASE64_STANDARD.decode(self.archive);
            return Ok(bytes.map_err(|_| "its archive is not Base64")?.into());
        }
        let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
        let bytes: Option<_> = self.archive.as_bytes().chunks(2).map(byte).collect();
        Ok(bytes.ok_or("its archive is not hexadecimal")?)
    }

    fn unpack(archive: Arc<[u8]>, budget: usize) -> Result<(Playback, Outcome), archive::Error> {
        let mut archive = Unpacker::new(archive)?;
        let level = Level::parse(&archive.source(LEVEL)?)?;
        let mut roster = Roster::default();
        roster.add_file(&archive.source(ROSTER)?)?;
        let setup = Arc::new(Setup::new(&level, &roster).map_err(|problem| problem.to_string())?);
        let Ending {
            outcome,
            wall,
            secrets,
        } = archive.json(RESULT)?;
        if !archive.has(PROFILES) {
            // Versions 1 to 3 left out the events of a great battle, which can only be fought again.
            return Ok((Playback::start(setup, outcome.seed), outcome));
        }
        let loadouts: Vec<Loadout> = archive.json(PROFILES)?;
        let field = Field {
            wall,
            ..outcome.field
        };
        let mut known = Known::new(&setup, field, &loadouts)?;
        let (mut keeper, mut round_logs) = (RoundKeeper::new(budget, &setup), Vec::new());
        if archive.has(EVENTS) {
            for entries in archive.json::<Vec<Vec<Entry>>>(EVENTS)? {
                known.check_round(&entries)?;
                round_logs.push(keeper.keep(entries, &setup));
            }
        } else {
            while let Some(entries) = archive.round(keeper.next_round(), &keeper.scene)? {
                known.check_round(&entries)?;
                keeper.mark(|| EventSource::Replay(archive.clone()));
                round_logs.push(keeper.keep(entries, &setup));
            }
        }
        known.check_end()?;

        let profile = |loadout| Arc::new(Profile::new(&setup, loadout));
        let mut playback = Playback::empty(setup.clone(), outcome.seed, secrets, field);
        playback.take_in(RoundUpdate {
            round_logs,
            profiles: loadouts.into_iter().map(profile).collect(),
            summary: keeper.summary,
            outcome: Some(outcome.clone()),
        });
        Ok((playback, outcome))
    }
}

#[cfg(test)]
mod order_tests;
#[cfg(test)]
mod tests;
