//! The text of a file, with the name and lines that its errors point to.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::outline::{Token, Tokens};
use super::{LoadError, head_of, storage};

/// The largest file that is read, unless its format sets a limit of its own.
pub const MAX_FILE_BYTES: u64 = 32 << 20;
/// A replay is opened by whatever opens other documents, so its kind and limit are known here.
pub const REPLAY_KIND: &str = "BattleReplay";
pub const MAX_REPLAY_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The path, as errors show it.
    pub name: String,
    pub text: Cow<'static, str>,
}

impl Source {
    pub fn new(name: impl Display, text: impl Into<Cow<'static, str>>) -> Self {
        let mut text = text.into();
        if let Some(rest) = text.strip_prefix('\u{feff}') {
            text = rest.to_owned().into();
        }
        Self {
            name: name.to_string(),
            text,
        }
    }

    /// Reads a text file in whatever encoding it was saved. The path `-` is standard input.
    pub fn read(path: &Path) -> Result<Self, LoadError> {
        let is_long_replay = storage::size(path) > MAX_FILE_BYTES
            && head_of(path).is_some_and(|head| head.kind() == Some(REPLAY_KIND));
        let limit = if is_long_replay {
            MAX_REPLAY_BYTES
        } else {
            MAX_FILE_BYTES
        };
        Ok(Self::new(
            path.display(),
            decode_text(read_bytes(path, limit)?),
        ))
    }

    /// An error about the file as a whole.
    pub fn error(&self, cause: impl Display) -> LoadError {
        LoadError::new(&self.name, cause)
    }

    /// Refuses JSON of too many values, each of which takes far more memory than text.
    pub fn limit_json_values(&self, most: usize) -> Result<(), LoadError> {
        let is_before_value = |byte: &u8| matches!(byte, b',' | b'[' | b'{');
        match self.text.bytes().filter(is_before_value).nth(most) {
            Some(_) => Err(self.error(format!("the file holds more than {most} values"))),
            None => Ok(()),
        }
    }

    /// An error on the line that `trail` leads to, for a problem found after parsing RON.
    ///
    /// Each step is the next field name, bare word or quoted string (given without its quotes) with
    /// that text, so `["black", "e8"]` is the square e8 in the field `black`. A step that is not
    /// found is skipped.
    pub fn error_near<S: AsRef<str>>(&self, trail: &[S], cause: impl Display) -> LoadError {
        let mut tokens = Tokens::new(&self.text);
        let mut offset = None;
        for step in trail.iter().map(AsRef::as_ref) {
            let mut ahead = tokens.clone();
            let found = ahead.find(|(_, token)| match *token {
                Token::Word(text) | Token::Text(text) => text == step,
                _ => false,
            });
            if let Some((at, _)) = found {
                (tokens, offset) = (ahead, Some(at));
            }
        }
        match offset {
            Some(offset) => self.error_at_byte(offset, cause),
            None => self.error(cause),
        }
    }

    /// The same for a trail of keys, each inside the value of the one before. It passes over a name
    /// that is only mentioned deeper down, as a province is among its neighbours' borders.
    pub fn error_under<S: AsRef<str>>(&self, keys: &[S], cause: impl Display) -> LoadError {
        let mut scope = Tokens::new(&self.text);
        let mut offset = None;
        for key in keys.iter().map(AsRef::as_ref) {
            if let Some((at, rest)) = scope.shallowest(key) {
                (scope, offset) = (rest, Some(at));
            }
        }
        match offset {
            Some(offset) => self.error_at_byte(offset, cause),
            None => self.error(cause),
        }
    }

    /// An error on the line that holds the byte at `offset`.
    pub fn error_at_byte(&self, offset: usize, cause: impl Display) -> LoadError {
        let breaks = self.text.as_bytes()[..offset]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        self.error(cause).at_line(breaks + 1)
    }
}

/// Reads a whole file, or standard input for `-`, but refuses one of more than `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, LoadError> {
    let too_large = || {
        let cause = format!("the file is larger than the limit of {} MB", limit >> 20);
        LoadError::new(path.display(), cause)
    };
    let is_stdin = path == Path::new("-");
    let stated = if is_stdin { 0 } else { storage::size(path) };
    if stated > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(stated as usize);
    // The size that a file reports cannot be trusted for pipes, so the read itself is cut short.
    let read = if is_stdin {
        io::stdin().take(limit + 1).read_to_end(&mut bytes)
    } else {
        storage::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    };
    read.map_err(|error| LoadError::unreadable(path, &error))?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 with a byte order mark, and legacy code pages such as Windows-1252.
pub fn decode_text(bytes: impl Into<Vec<u8>>) -> String {
    decode_with_code_page(bytes).0
}

/// The text, and the name of the code page that was guessed if it is not Unicode.
///
/// Bytes that are UTF-8 become the text with no copy.
pub fn decode_with_code_page(bytes: impl Into<Vec<u8>>) -> (String, Option<&'static str>) {
    let bytes = match String::from_utf8(bytes.into()) {
        Ok(mut text) => {
            if text.starts_with('\u{feff}') {
                text.remove(0);
            }
            return (text, None);
        }
        Err(not_utf_8) => not_utf_8.into_bytes(),
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    // A Western hint would suit a short English file, but rule out Polish, Czech and Turkish.
    let guess = detector.guess(None, Utf8Detection::Allow);
    let (text, used, _) = guess.decode(&bytes);
    let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&used);
    (text.into_owned(), (!is_unicode).then(|| used.name()))
}
