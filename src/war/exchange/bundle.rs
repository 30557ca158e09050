//! The zip that holds both sheets and a manifest.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use serde::de::IgnoredAny;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::json_export::SCHEMA_VERSION;
use super::loose::now;
use super::sheets::{self, Sheet};
use super::{Faults, Import};
use crate::files::{LoadError, MAX_FILE_BYTES, Source, decode_text};
use crate::war::{Classes, War};

const ENTRIES: [&str; 3] = ["armies.csv", "factions.csv", "manifest.json"];

pub fn read(name: &str, bytes: &[u8], classes: &Classes) -> Result<Import, Faults> {
    let broken = |error| LoadError::new(name, format!("this is not a readable zip: {error}"));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let [armies, factions, manifest] = ENTRIES.map(|wanted| entry(&mut archive, name, wanted));
    let (armies, factions, manifest) = (armies?, factions?, manifest?);
    if serde_json::from_str::<BTreeMap<String, IgnoredAny>>(&manifest.text).is_err() {
        return Err(manifest.error("the manifest must be a JSON object").into());
    }
    match (
        Sheet::find(&factions)?.factions(),
        Sheet::find(&armies)?.armies(classes),
    ) {
        (Ok(factions), Ok(armies)) => Ok(Import::Rows { factions, armies }),
        (Err(mut faults), Err(more)) => {
            faults.listed.extend(more.listed);
            faults.unlisted += more.unlisted;
            Err(faults)
        }
        (Err(faults), _) | (_, Err(faults)) => Err(faults),
    }
}

/// Finds an entry in any folder, the shallowest first, and unpacks it if it is not too large.
fn entry(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    name: &str,
    wanted: &str,
) -> Result<Source, LoadError> {
    let depth = |index| {
        let path = archive.name_for_index(index)?.ok()?;
        let mut parts = path.rsplit(['/', '\\']);
        parts
            .next()?
            .eq_ignore_ascii_case(wanted)
            .then(|| (parts.count(), index))
    };
    let (_, index) = (0..archive.len()).filter_map(depth).min().ok_or_else(|| {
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
    Ok(Source::new(name, decode_text(&bytes)))
}

/// Uncompressed, because Fantasy War Sim reads nothing else.
pub fn write(war: &War) -> io::Result<Vec<u8>> {
    let manifest = json!({"schemaVersion": SCHEMA_VERSION, "exportedAt": now(), "format": "war-table-csv-bundle-v1"});
    let texts = [
        sheets::armies(war),
        sheets::factions(war),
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
