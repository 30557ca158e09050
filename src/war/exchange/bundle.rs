//! The zip that holds both sheets and a manifest.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use serde::de::IgnoredAny;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::columns::SheetKind;
use super::json_export::SCHEMA_VERSION;
use super::loose::now;
use super::rows::SheetRows;
use super::sheets::Sheet;
use super::{Import, Problems, decode, delimited, sheet_export};
use crate::files::{LoadError, MAX_FILE_BYTES, Source};
use crate::war::{Classes, War};

const ENTRIES: [&str; 3] = ["armies.csv", "factions.csv", "manifest.json"];

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Whether a zip has room for a bundle's files and no others.
pub fn holds_nothing_else(bytes: &[u8]) -> bool {
    ZipArchive::new(Cursor::new(bytes)).is_ok_and(|archive| archive.len() == ENTRIES.len())
}

pub fn read(name: &str, bytes: &[u8], classes: &Classes) -> Result<Import, Problems> {
    let broken = |error| LoadError::new(name, format!("this is not a readable zip: {error}"));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let [armies, factions, manifest] = ENTRIES.map(|wanted| entry(&mut archive, name, wanted));
    let (armies, factions, (manifest, _)) = (armies?, factions?, manifest?);
    if serde_json::from_str::<BTreeMap<String, IgnoredAny>>(&manifest.text).is_err() {
        return Err(manifest.error("the manifest must be a JSON object").into());
    }
    let mut rows = SheetRows::default();
    let sheets = [(armies, SheetKind::Armies), (factions, SheetKind::Factions)];
    for (((source, warning), kind), title) in sheets.into_iter().zip(ENTRIES) {
        rows.warnings.extend(warning);
        let mut grid = delimited::read(&source);
        grid.title = Some(title.into());
        rows.read(&Sheet::find(&grid)?, kind, classes);
    }
    let read = ENTRIES.map(|wanted| find(&archive, wanted));
    for index in (0..archive.len()).filter(|&index| !read.contains(&Some(index))) {
        if let Some(Ok(path)) = archive.name_for_index(index)
            && !path.ends_with('/')
        {
            rows.passed_over.add(|| format!("the file {path}"));
        }
    }
    rows.finish()
}

/// Finds an entry in any folder, the shallowest first.
fn find(archive: &ZipArchive<Cursor<&[u8]>>, wanted: &str) -> Option<usize> {
    let depth = |index| {
        let path = archive.name_for_index(index)?.ok()?;
        let mut parts = path.rsplit(['/', '\\']);
        parts
            .next()?
            .eq_ignore_ascii_case(wanted)
            .then(|| (parts.count(), index))
    };
    let (_, index) = (0..archive.len()).filter_map(depth).min()?;
    Some(index)
}

/// Unpacks and [`decode`]s an entry, if it is not too large.
fn entry(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    name: &str,
    wanted: &str,
) -> Result<(Source, Option<String>), LoadError> {
    let index = find(archive, wanted).ok_or_else(|| {
        LoadError::new(
            name,
            format!(
                "the bundle has no {wanted}; it needs {}",
                ENTRIES.join(", ")
            ),
        )
    })?;
    let name = format!("{name}/{wanted}");
    let unreadable = |error: &dyn std::error::Error| {
        LoadError::new(&name, format!("cannot be unpacked: {error}"))
    };
    let file = archive
        .by_index(index)
        .map_err(|error| unreadable(&error))?;
    let (stated, mut bytes) = (file.size(), Vec::new());
    // The size that an entry states may be a lie, so the unpacking is cut short as well.
    if stated <= MAX_FILE_BYTES {
        file.take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(&error))?;
    }
    if stated.max(bytes.len() as u64) > MAX_FILE_BYTES {
        return Err(LoadError::new(
            name,
            format!(
                "unpacked, it is larger than the limit of {} MB",
                MAX_FILE_BYTES >> 20
            ),
        ));
    }
    Ok(decode(&name, bytes))
}

/// Uncompressed, because Fantasy War Sim reads nothing else.
pub fn write(war: &War) -> io::Result<Vec<u8>> {
    let manifest = json!({"schemaVersion": SCHEMA_VERSION, "exportedAt": now(), "format": "war-table-csv-bundle-v1"});
    let texts = [
        sheet_export::armies(war),
        sheet_export::factions(war),
        serde_json::to_string_pretty(&manifest)?,
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in ENTRIES.into_iter().zip(texts) {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
