//! A zip archive written out in hexadecimal, so that it fits in a RON file.
//!
//! Zip shrinks a battle's events twentyfold, and its checksums tell a damaged replay from a sound one.

use std::fmt::Write as _;
use std::io::{BufWriter, Cursor, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::files::Source;

/// The most that one file in the archive may unpack to.
const MAX_BYTES: u64 = 256 << 20;
/// An event is some 13 values in 120 bytes, so both limits are twice what the longest replay needs.
const MAX_VALUES: usize = 26_000_000;

pub type Error = Box<dyn std::error::Error>;

pub struct Packer(ZipWriter<Cursor<Vec<u8>>>);

impl Default for Packer {
    fn default() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }
}

impl Packer {
    pub fn text(&mut self, name: &str, text: &str) -> Result<(), Error> {
        self.0.start_file(name, SimpleFileOptions::default())?;
        Ok(self.0.write_all(text.as_bytes())?)
    }

    pub fn json(&mut self, name: &str, value: &impl Serialize) -> Result<(), Error> {
        self.0.start_file(name, SimpleFileOptions::default())?;
        let mut file = BufWriter::new(&mut self.0);
        serde_json::to_writer(&mut file, value)?;
        Ok(file.flush()?)
    }

    pub fn finish(self) -> Result<String, Error> {
        let mut digits = String::new();
        for byte in self.0.finish()?.into_inner() {
            write!(digits, "{byte:02x}")?;
        }
        Ok(digits)
    }
}

pub struct Unpacker(ZipArchive<Cursor<Vec<u8>>>);

impl Unpacker {
    pub fn new(digits: &str) -> Result<Self, Error> {
        let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
        let bytes: Option<_> = digits.as_bytes().chunks(2).map(byte).collect();
        Ok(Self(ZipArchive::new(Cursor::new(
            bytes.ok_or("its archive is not hexadecimal")?,
        ))?))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    pub fn source(&mut self, name: &str) -> Result<Source, Error> {
        let in_file = |error: &dyn std::error::Error| format!("{name}: {error}");
        let file = self.0.by_name(name).map_err(|error| in_file(&error))?;
        if file.size() > MAX_BYTES {
            return Err(format!("{name} is larger than {} MB", MAX_BYTES >> 20).into());
        }
        let mut text = String::new();
        file.take(MAX_BYTES)
            .read_to_string(&mut text)
            .map_err(|error| in_file(&error))?;
        Ok(Source::new(name, text))
    }

    pub fn json<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, Error> {
        let source = self.source(name)?;
        source.limit_json_values(MAX_VALUES)?;
        serde_json::from_str(&source.text).map_err(|error| format!("{name}: {error}").into())
    }
}
