//! A replay's events lie behind a checksum that no made-up file would pass, so they are packed here.

use std::fs;
use std::io::{self, Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const FOUGHT: &str = "fought.ron";
const EVENTS: &str = "events.json";

/// Fights a small battle, and gives the fuzzer its events to start from.
pub fn sow() -> io::Result<()> {
    _ = fs::remove_file(FOUGHT);
    omenfall::fuzz(&[
        "battle",
        "run",
        "assassination",
        "--seed=1",
        "--save",
        FOUGHT,
    ]);
    let mut seed = fs::File::create(format!("corpus/{EVENTS}"))?;
    io::copy(&mut archive()?.by_name(EVENTS)?, &mut seed).map(drop)
}

/// That battle's replay, with other events.
pub fn with_events(events: &[u8]) -> io::Result<String> {
    let mut fought = archive()?;
    let mut packed = ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["level.ron", "roster.ron", "result.json", "profiles.json"] {
        packed.raw_copy_file(fought.by_name(name)?)?;
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    packed.start_file(EVENTS, stored)?;
    packed.write_all(events)?;
    let digits = hex::encode(packed.finish()?.into_inner());
    Ok(format!(
        r#"BattleReplay(version: 1, name: "", archive: "{digits}")"#
    ))
}

fn archive() -> io::Result<ZipArchive<Cursor<Vec<u8>>>> {
    let text = fs::read_to_string(FOUGHT)?;
    let digits = text.rsplit('"').nth(1).unwrap_or_default();
    let bytes = hex::decode(digits).map_err(io::Error::other)?;
    Ok(ZipArchive::new(Cursor::new(bytes))?)
}
