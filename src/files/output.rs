//! Whether a command may write its output over the file that is already there.

use std::io::Read;
use std::path::Path;

use super::{Document, Source, decode_text, storage};

/// Room for comments before the word that gives a file's kind.
const HEAD_BYTES: u64 = 64 << 10;

/// Whether writing to `path` would destroy anything. Standard output, a device and an empty file
/// hold nothing to lose.
pub fn is_occupied(path: &Path) -> bool {
    path != Path::new("-")
        && storage::describe(path).is_some_and(|found| found.is_file && found.bytes > 0)
}

/// Why `what`, such as "a roster", must not be written over `path`, if there is a reason.
///
/// `holds_the_same` is given the start of the file that is there.
pub fn reason_to_keep(
    path: &Path,
    what: &str,
    holds_the_same: impl FnOnce(&Source) -> bool,
) -> Option<String> {
    let file = storage::describe(path).filter(|found| found.is_file)?;
    if file.is_read_only && path != Path::new("-") {
        return Some("the file is write-protected".to_owned());
    }
    let is_foreign = is_occupied(path) && !head_of(path).is_some_and(|head| holds_the_same(&head));
    is_foreign.then(|| format!("the file holds something other than {what}"))
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
pub fn checksum(bytes: &[u8]) -> String {
    let sum = bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("{sum:016x}")
}

/// The start of a file, as text.
pub fn head_of(path: &Path) -> Option<Source> {
    let mut head = Vec::new();
    let file = storage::open(path).ok()?;
    file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    Some(Source::new(path.display(), decode_text(head)))
}

impl Source {
    /// Whether this is a `T` that this release could have written.
    pub fn holds<T: Document>(&self) -> bool {
        self.kind() == Some(T::KIND) && !self.is_newer_than::<T>()
    }
}
