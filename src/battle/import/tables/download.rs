//! Finds the tables in a download: a folder of them, a folder that holds it, or a zip of either.

use std::collections::BTreeMap;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::files::storage::{self, Reader};
use crate::files::{LoadError, MAX_FILE_BYTES, Source, decode_text};

/// The table that marks the folder of them all, in lower case.
const UNIT_TABLE: &str = "baseu.csv";
/// How many folders down the tables are looked for.
const MAX_DEPTH: usize = 3;
/// The real download has some tens of thousands of pictures.
const MAX_FILES: usize = 200_000;
const MAX_ZIP_BYTES: u64 = 2 << 30;

pub struct Download {
    /// The folder of tables, as errors show it.
    folder: PathBuf,
    /// Its files by their names in lower case, each with its path and its place in the zip.
    files: BTreeMap<String, Entry>,
    zip: Option<ZipArchive<BufReader<Reader>>>,
}

#[derive(Clone)]
struct Entry {
    path: PathBuf,
    index: usize,
}

impl Download {
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let zip = storage::is_file(path).then(|| open_zip(path)).transpose()?;
        let entries = match &zip {
            Some(zip) => zipped_files(zip, path),
            None => files_under(path)?,
        };
        let folder = folder_of_tables(&entries, path)?;
        let own = (entries.into_iter()).filter(|entry| entry.path.parent() == Some(&folder));
        let files = own.map(|entry| (lower_name(&entry.path), entry)).collect();
        Ok(Self { folder, files, zip })
    }

    pub fn has(&self, table: &str) -> bool {
        self.files.contains_key(&table.to_lowercase())
    }

    /// Names every one of `tables` that it lacks.
    pub fn require(&self, tables: &[&str]) -> Result<(), LoadError> {
        let lacking = tables.iter().copied().filter(|table| !self.has(table));
        let cause = match lacking.collect::<Vec<_>>().as_slice() {
            [] => return Ok(()),
            [table] => format!("the table {table} is missing"),
            all if all.len() == tables.len() => format!(
                "there is no BaseU.csv or other table here, or within {MAX_DEPTH} folders of here"
            ),
            several => format!("these tables are missing: {}", several.join(", ")),
        };
        Err(LoadError::new(self.folder.display(), cause))
    }

    pub fn read(&mut self, table: &str) -> Result<Source, LoadError> {
        self.require(&[table])?;
        let Entry { path, index } = &self.files[&table.to_lowercase()];
        let Some(zip) = &mut self.zip else {
            return Source::read(path);
        };
        let broken = |error: &dyn std::fmt::Display| {
            LoadError::new(path.display(), format!("cannot be unpacked: {error}"))
        };
        let packed = zip.by_index(*index).map_err(|error| broken(&error))?;
        // The size that a zip declares may be false, so the read itself is cut short.
        let mut bytes = Vec::new();
        let read = packed.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|error| broken(&error))? as u64 > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(broken(&format!("it is over the limit of {limit} MB")));
        }
        Ok(Source::new(path.display(), decode_text(bytes)))
    }
}

fn open_zip(path: &Path) -> Result<ZipArchive<BufReader<Reader>>, LoadError> {
    let refuse = |cause: String| LoadError::new(path.display(), cause);
    let file = storage::open(path).map_err(|error| LoadError::unreadable(path, &error))?;
    if storage::size(path) > MAX_ZIP_BYTES {
        let limit = MAX_ZIP_BYTES >> 30;
        return Err(refuse(format!("a zip may be at most {limit} GB")));
    }
    let zip = ZipArchive::new(BufReader::new(file)).map_err(|_| {
        refuse(match lower_name(path).rsplit('.').next() {
            Some("zip") => "this zip cannot be read; its download may have been cut off".into(),
            Some("dm") => "this is a mod; the folder or the zip of the tables comes first".into(),
            _ => "this is a file, where the folder or the zip of the tables is needed".into(),
        })
    })?;
    if zip.len() > MAX_FILES {
        return Err(refuse(format!("a zip may hold at most {MAX_FILES} files")));
    }
    Ok(zip)
}

/// A zip's paths are only ever shown and compared, and nothing is unpacked to disk.
fn zipped_files(zip: &ZipArchive<BufReader<Reader>>, path: &Path) -> Vec<Entry> {
    let entry = |index| {
        let name = zip.name_for_index(index)?.ok()?;
        let steps: Vec<_> = name
            .split(['/', '\\'])
            .filter(|it| !it.is_empty())
            .collect();
        let path = path.join(steps.iter().collect::<PathBuf>());
        (steps.len() <= MAX_DEPTH + 1).then_some(Entry { path, index })
    };
    (0..zip.len()).filter_map(entry).collect()
}

/// The files of each level of folders in turn, as far as the first level that has the unit table.
fn files_under(top: &Path) -> Result<Vec<Entry>, LoadError> {
    _ = storage::list(top).map_err(|error| LoadError::unreadable(top, &error))?;
    let (mut entries, mut level) = (Vec::<Entry>::new(), vec![top.to_owned()]);
    for _ in 0..=MAX_DEPTH {
        let listed = level.iter().filter_map(|folder| storage::list(folder).ok());
        let paths: Vec<_> = listed
            .flatten()
            .take(MAX_FILES + 1 - entries.len())
            .collect();
        level = paths
            .iter()
            .filter(|it| storage::is_folder(it))
            .cloned()
            .collect();
        let is_found = paths.iter().any(|path| lower_name(path) == UNIT_TABLE);
        entries.extend(paths.into_iter().map(|path| Entry { path, index: 0 }));
        if is_found {
            break;
        }
        if entries.len() > MAX_FILES {
            let cause = format!("the tables are not among its first {MAX_FILES} files");
            return Err(LoadError::new(top.display(), cause));
        }
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

/// The folder of the shallowest unit table, or `top` if there is none.
fn folder_of_tables(entries: &[Entry], top: &Path) -> Result<PathBuf, LoadError> {
    let paths = entries.iter().map(|entry| &entry.path);
    let tables = paths.filter(|path| lower_name(path) == UNIT_TABLE);
    let mut folders: Vec<_> = tables.filter_map(|path| path.parent()).collect();
    let depth = |folder: &Path| folder.components().count();
    folders.sort_by_key(|&folder| (depth(folder), folder));
    folders.dedup();
    match folders[..] {
        [first, second, ..] if depth(first) == depth(second) => {
            let (first, second) = (first.display(), second.display());
            let cause = format!("it holds two sets of tables; give one of {first} and {second}");
            Err(LoadError::new(top.display(), cause))
        }
        [first, ..] => Ok(first.to_owned()),
        [] => Ok(top.to_owned()),
    }
}

fn lower_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase()
}
