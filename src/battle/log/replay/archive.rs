//! The zip archive in a replay, whose checksums tell a damaged one from a sound one.

use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::packing;
use crate::battle::{Entry, Scene};
use crate::files::Source;

/// The most that a text file in the archive may unpack to, and the most values in one of JSON. Both are
/// twice what the longest `events.json` needs.
const MAX_TEXT_BYTES: u64 = 256 << 20;
const MAX_VALUES: usize = 26_000_000;
/// The same for one round, which is thirty times a busy round on a full field.
const MAX_ROUND_BYTES: u64 = 128 << 20;
/// Real events shrink about threefold. Past a few hundred MB, far more is a trap for whoever unpacks them.
const MAX_SHRINKAGE: u128 = 50;

pub type Error = Box<dyn std::error::Error>;

fn round_file(round: usize) -> String {
    format!("rounds/{round}.bin")
}

pub struct Packer(ZipWriter<Cursor<Vec<u8>>>);

impl Default for Packer {
    fn default() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }
}

impl Packer {
    pub fn bytes(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.0.start_file(name, SimpleFileOptions::default())?;
        Ok(self.0.write_all(bytes)?)
    }

    pub fn json(&mut self, name: &str, value: &impl Serialize) -> Result<(), Error> {
        self.bytes(name, &serde_json::to_vec(value)?)
    }

    /// `start` is the field as the round begins.
    pub fn round(&mut self, round: usize, start: &Scene, entries: &[Entry]) -> Result<(), Error> {
        self.bytes(&round_file(round), &packing::pack(start, entries)?)
    }

    pub fn finish(self) -> Result<Arc<[u8]>, Error> {
        Ok(self.0.finish()?.into_inner().into())
    }
}

/// Its clones share its bytes.
#[derive(Clone)]
pub struct Unpacker(ZipArchive<Cursor<Arc<[u8]>>>);

impl Unpacker {
    pub fn new(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let most = MAX_SHRINKAGE * bytes.len() as u128 + 2 * u128::from(MAX_TEXT_BYTES);
        let archive = ZipArchive::new(Cursor::new(bytes))?;
        if archive.decompressed_size().is_none_or(|size| size > most) {
            return Err(format!("it unpacks to more than {MAX_SHRINKAGE} times its size").into());
        }
        Ok(Self(archive))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    fn bytes(&mut self, name: &str, limit: u64) -> Result<Vec<u8>, Error> {
        let in_file = |error: &dyn std::error::Error| format!("{name}: {error}");
        let file = self.0.by_name(name).map_err(|error| in_file(&error))?;
        let (size, mut bytes) = (file.size(), Vec::new());
        if size > limit {
            return Err(format!("{name} is larger than {} MB", limit >> 20).into());
        }
        // The checksum is tested by the read that finds the end.
        let read = file.take(size + 1).read_to_end(&mut bytes);
        if read.map_err(|error| in_file(&error))? as u64 > size {
            return Err(format!("{name} is larger than it says").into());
        }
        Ok(bytes)
    }

    pub fn source(&mut self, name: &str) -> Result<Source, Error> {
        let text = String::from_utf8(self.bytes(name, MAX_TEXT_BYTES)?);
        Ok(Source::new(
            name,
            text.map_err(|error| format!("{name}: {error}"))?,
        ))
    }

    pub fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Error> {
        let source = self.source(name)?;
        source.limit_json_values(MAX_VALUES)?;
        serde_json::from_str(&source.text).map_err(|error| format!("{name}: {error}").into())
    }

    /// `None` past the last round. `start` is the field as the round begins.
    pub fn round(&mut self, round: usize, start: &Scene) -> Result<Option<Vec<Entry>>, Error> {
        let name = round_file(round);
        if !self.has(&name) {
            return Ok(None);
        }
        let entries = packing::unpack(start, &self.bytes(&name, MAX_ROUND_BYTES)?);
        Ok(Some(entries.map_err(|error| format!("{name}: {error}"))?))
    }
}
