//! The one reader and writer of RON files. Each starts with its kind and its version.

use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::outline::{self, ShapeProblem, Token};
use super::{
    LoadError, MAX_FILE_BYTES, SaveError, Source, closest_name, unknown_name, write_atomic,
};

const MAX_DEPTH: usize = 32;

/// The top level of a RON file.
///
/// The type has a field `version: u32` and `#[serde(rename = KIND, deny_unknown_fields)]`.
pub trait Document: DeserializeOwned {
    /// The word before the file's first bracket.
    const KIND: &'static str;
    /// The newest version that this build reads, and the one that it writes.
    const VERSION: u32 = 1;
    /// Brackets nested deeper than this are written on one line.
    const LINE_DEPTH: usize = 2;
    /// The most values that a file may hold, which bounds the memory that reading it takes.
    const MAX_VALUES: usize = 2_000_000;

    fn parse(source: &Source) -> Result<Self, LoadError> {
        check_header::<Self>(source)?;
        check_shape(source, Self::MAX_VALUES)?;
        options().from_str(&source.text).map_err(|error| {
            source
                .error(describe(&error.code, source))
                .at_line(error.span.end.line)
        })
    }

    /// For `omenfall check`: `None` for a file of another kind, and `what` for one that parses.
    fn check_syntax(source: &Source, what: &str) -> Option<Result<String, LoadError>> {
        (source.kind() == Some(Self::KIND)).then(|| Self::parse(source).map(|_| what.to_owned()))
    }

    fn read(path: &Path) -> Result<Self, LoadError> {
        Self::parse(&Source::read(path)?)
    }

    fn to_ron(&self) -> Result<String, ron::Error>
    where
        Self: Serialize,
    {
        let layout = PrettyConfig::new()
            .depth_limit(Self::LINE_DEPTH)
            .new_line("\n");
        Ok(format!(
            "{}{}\n",
            Self::KIND,
            options().to_string_pretty(self, layout)?
        ))
    }

    /// Runs every check that opening such a file runs, but those that depend on other files.
    fn reopen(source: &Source) -> Result<(), LoadError> {
        Self::parse(source).map(drop)
    }

    /// The text to write to `path`, unless the game would then refuse to open it.
    fn to_checked_ron(&self, path: &Path) -> Result<String, SaveError>
    where
        Self: Serialize,
    {
        let text = self.to_ron().map_err(|error| SaveError::new(path, error))?;
        if text.len() as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            let cause = format!("it would be larger than the limit of {limit} MB");
            return Err(SaveError::new(path, cause));
        }
        let written = Source::new(path.display(), text);
        Self::reopen(&written).map_err(|error| {
            SaveError::new(path, format!("it would not open again: {}", error.cause))
        })?;
        Ok(written.text.into_owned())
    }

    /// Replaces the file atomically, making its folder if need be.
    fn save(&self, path: &Path) -> Result<(), SaveError>
    where
        Self: Serialize,
    {
        write_atomic(path, self.to_checked_ron(path)?.as_bytes())
    }
}

impl Source {
    /// The kind of document that this is, if it is RON at all.
    pub fn kind(&self) -> Option<&str> {
        outline::kind(&self.text)
    }

    /// Whether it starts as the game's own files do, with a kind and a version.
    pub fn is_document(&self) -> bool {
        self.kind().is_some() && self.version().is_some()
    }

    /// The error for a file that no part of the game knows.
    pub fn not_ours(&self) -> LoadError {
        match self.kind() {
            Some(kind) => self.error_near(
                &[kind],
                format!("\"{kind}\" is not a kind of file that can be opened here"),
            ),
            None if self.text.trim().is_empty() => self.error("the file is empty"),
            None if self.is_dominions_map() => self.error(DOMINIONS_MAP),
            None => self
                .error(
                    "this is not an Omenfall file: it should start with its kind, such as `Chess(`",
                )
                .at_line(1),
        }
    }

    /// Whether it has a command that only the maps of Dominions have.
    pub fn is_dominions_map(&self) -> bool {
        let mut commands = self
            .text
            .lines()
            .filter_map(|line| line.split_whitespace().next());
        commands.any(|command| ["#dom2title", "#imagefile", "#neighbour"].contains(&command))
    }

    /// Whether this is a `T` from a later release, which must be left as it is.
    pub(super) fn is_newer_than<T: Document>(&self) -> bool {
        self.kind() == Some(T::KIND) && self.version().is_some_and(|version| version > T::VERSION)
    }

    fn version(&self) -> Option<u32> {
        match outline::top_field(&self.text, "version")? {
            (_, Token::Word(digits)) => digits.parse().ok(),
            _ => None,
        }
    }

    /// A text field at the top of the document, read without parsing the rest.
    pub fn top_text(&self, field: &str) -> Option<String> {
        let (offset, _) = outline::top_field(&self.text, field)?;
        let mut reader = ron::Deserializer::from_str(&self.text[offset..]).ok()?;
        serde::Deserialize::deserialize(&mut reader).ok()
    }
}

/// One value on one line, for a document that writes its long lists itself.
pub fn ron_line(value: &impl Serialize) -> Result<String, ron::Error> {
    options().to_string(value)
}

const DOMINIONS_MAP: &str = "this is a Dominions map, which Omenfall does not read";

fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

fn check_header<T: Document>(source: &Source) -> Result<(), LoadError> {
    let expected = T::KIND;
    match source.kind() {
        Some(kind) if kind == expected => {}
        Some(kind) => {
            let cause = format!("the file starts with `{kind}(`, where `{expected}(` is needed");
            return Err(source.error_near(&[kind], cause));
        }
        None if source.text.trim().is_empty() => return Err(source.error("the file is empty")),
        None if source.is_dominions_map() => return Err(source.error(DOMINIONS_MAP)),
        None => {
            return Err(source
                .error(format!("the file should start with `{expected}(`"))
                .at_line(1));
        }
    }
    let cause = match source.version() {
        Some(0) => "versions start at 1".to_owned(),
        Some(version) if version > T::VERSION => format!(
            "the file is from a newer Omenfall (format version {version}; this one reads up to {})",
            T::VERSION
        ),
        // The parser words a missing or malformed version.
        _ => return Ok(()),
    };
    Err(source.error_near(&["version"], cause))
}

fn check_shape(source: &Source, max_values: usize) -> Result<(), LoadError> {
    let Some((offset, problem)) = outline::first_shape_problem(&source.text, MAX_DEPTH, max_values)
    else {
        return Ok(());
    };
    let cause = match problem {
        ShapeProblem::RepeatedKey(key) => format!("\"{key}\" is given twice"),
        ShapeProblem::TooDeep => format!("brackets are nested more than {MAX_DEPTH} deep"),
        ShapeProblem::TooManyValues => format!("the file holds more than {max_values} values"),
    };
    Err(source.error_at_byte(offset, cause))
}

fn describe(error: &ron::Error, source: &Source) -> String {
    use ron::Error;
    /// A longer list of choices would bury the message.
    const MAX_CHOICES_LISTED: usize = 12;

    let unknown = |what: &str, found: &str, expected: &[&str]| {
        let message = unknown_name(what, found, expected);
        if closest_name(found, expected).is_some()
            || !(1..=MAX_CHOICES_LISTED).contains(&expected.len())
        {
            return message;
        }
        format!("{message}; the choices are {}", expected.join(", "))
    };
    match error {
        Error::Message(message) => message.clone(),
        _ if is_cut_off(source) => format!(
            "the file ends before its brackets are closed; it may be cut off ({})",
            lower_first(error)
        ),
        Error::NoSuchStructField {
            expected, found, ..
        } => unknown("field", found, expected),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => unknown("name", found, expected),
        Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing"),
        Error::DuplicateStructField { field, .. } => {
            format!("the field \"{field}\" is given twice")
        }
        Error::IntegerOutOfBounds => "the number is out of range".to_owned(),
        _ => lower_first(error),
    }
}

fn is_cut_off(source: &Source) -> bool {
    let depth = outline::Tokens::new(&source.text).map(|(_, token)| match token {
        Token::Open(_) => 1,
        Token::Close => -1,
        _ => 0,
    });
    depth.sum::<i64>() > 0
}

fn lower_first(error: &ron::Error) -> String {
    let mut message = error.to_string();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    message
}
