//! A replay's events lie behind a checksum that no made-up file would pass, so they are packed here.

use std::fs;
use std::io::{self, Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const FOUGHT: &str = "fought.ron";
const FUZZED_ROUND: &str = "rounds/2.bin";

/// Fights a small battle, and gives the fuzzer one of its rounds to start from.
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
    let mut seed = fs::File::create("corpus/round.bin")?;
    io::copy(&mut archive()?.by_name(FUZZED_ROUND)?, &mut seed).map(drop)
}

/// That battle's replay, with other events in that round.
pub fn with_events(events: &[u8]) -> io::Result<String> {
    let mut fought = archive()?;
    let mut packed = ZipWriter::new(Cursor::new(Vec::new()));
    let fuzzed = fought.index_for_name(FUZZED_ROUND);
    for index in (0..fought.len()).filter(|&index| Some(index) != fuzzed) {
        packed.raw_copy_file(fought.by_index_raw(index)?)?;
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    packed.start_file(FUZZED_ROUND, stored)?;
    packed.write_all(events)?;
    let archive = BASE64_STANDARD.encode(packed.finish()?.into_inner());
    Ok(format!(
        r#"BattleReplay(version: 4, name: "", archive: "{archive}")"#
    ))
}

fn archive() -> io::Result<ZipArchive<Cursor<Vec<u8>>>> {
    let text = fs::read_to_string(FOUGHT)?;
    let encoded = text.rsplit('"').nth(1).unwrap_or_default();
    let bytes = BASE64_STANDARD.decode(encoded).map_err(io::Error::other)?;
    Ok(ZipArchive::new(Cursor::new(bytes))?)
}
