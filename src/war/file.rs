//! Reading and writing a war's file, and telling whether it has changed.

use std::hash::{BuildHasher, Hasher};
use std::io;
use std::path::Path;

use bevy::platform::hash::FixedHasher;

use super::War;
use super::game::MAX_WAR_BYTES;
use super::shared::Lines;
use crate::files::{
    Document, LoadError, SaveError, Source, decode_text, read_bytes, write_atomic_with,
};

/// A hash of a file's bytes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// It goes line by line, so that it does not depend on how many lines come at once.
    fn add(&mut self, lines: &[u8]) {
        for line in lines.split_inclusive(|&byte| byte == b'\n') {
            let mut hasher = FixedHasher.build_hasher();
            hasher.write_u64(self.0);
            hasher.write(line);
            self.0 = hasher.finish();
        }
    }
}

/// A file that has been read, but not yet decoded.
pub struct WarFile<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
}

impl<'a> WarFile<'a> {
    pub fn read(path: &'a Path) -> Result<Self, LoadError> {
        let bytes = read_bytes(path, MAX_WAR_BYTES)?;
        Ok(Self { path, bytes })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let mut fingerprint = Fingerprint::default();
        fingerprint.add(&self.bytes);
        fingerprint
    }

    pub fn decode(self) -> Source {
        Source::new(self.path.display(), decode_text(self.bytes))
    }
}

/// Replaces the file, unless the war has grown too large to be read again.
pub fn write(war: &War, path: &Path, lines: Lines) -> Result<Fingerprint, SaveError> {
    let (mut fingerprint, mut bytes, mut values) = (Fingerprint::default(), 0, 0);
    write_atomic_with(path, |file| {
        war.write_lines(lines, &mut |text| {
            bytes += text.len() as u64;
            values += text.bytes().filter(|&byte| byte == b',').count();
            if bytes > MAX_WAR_BYTES || values > War::MAX_VALUES {
                let cause = "the war has outgrown its file; export the history and clear it";
                return Err(io::Error::other(cause));
            }
            fingerprint.add(text.as_bytes());
            file.write_all(text.as_bytes())
        })
    })?;
    Ok(fingerprint)
}
