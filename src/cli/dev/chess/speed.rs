//! Nodes a second beside Fairy-Stockfish. It reads processor time and memory from Linux's `/proc`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::NEVER;
use super::peer::{Peer, word_after};
use super::starts::classic;
use crate::chess::{Army, Catalogue, Computer, Game, Level, Limits};
use crate::cli::{Context, Failure, Outcome};

const NODES: u64 = 2_000_000;
const NODES_AN_ARMY: u64 = 400_000;
const PERFT_DEPTH: usize = 6;

/// The processor time that a process has had, in seconds.
fn processor_time(process: u32) -> Result<f64, Failure> {
    const TICKS_A_SECOND: f64 = 100.0;

    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let fields = stat
        .rsplit(')')
        .next()
        .unwrap_or_default()
        .split_whitespace();
    let ticks: Result<f64, _> = fields.skip(11).take(2).map(str::parse::<f64>).sum();
    Ok(ticks? / TICKS_A_SECOND)
}

/// The nodes that `work` reports, for each second of a process's processor time.
fn rate(process: u32, work: impl FnOnce() -> Result<u64, Failure>) -> Result<f64, Failure> {
    let before = processor_time(process)?;
    let nodes = work()?;
    Ok(nodes as f64 / (processor_time(process)? - before))
}

/// The number after the last `word` in the peer's answer.
fn number_after(word: &str, lines: &[String]) -> Result<u64, Failure> {
    Ok(word_after(word, lines).unwrap_or_default().parse()?)
}

fn search(level: &Level, limits: Limits) -> Result<u64, Failure> {
    let game = Game::new(level, &Catalogue::built_in())?;
    let best_line = Computer::new(game.catalogue()).think(game.position(), limits, &NEVER);
    Ok(best_line.map_or(0, |best_line| best_line.nodes))
}

pub fn run(program: &Path, context: &mut Context) -> Outcome {
    let (mut peer, us, classic) = (Peer::start(program)?, std::process::id(), classic()?);
    let theirs = rate(peer.id(), || {
        number_after(
            " nodes ",
            &peer.ask(&format!("position startpos\ngo nodes {NODES}"), "bestmove")?,
        )
    })?;
    context.say(format!(
        "Fairy-Stockfish, start position  {theirs:10.0} nodes/s"
    ))?;
    let mut compare = |what: &str, ours: f64| {
        context.say(format!(
            "{what:32} {ours:10.0} nodes/s, {:.2}x",
            ours / theirs
        ))
    };
    compare(
        "Omenfall, classic",
        rate(us, || search(&classic, Limits::nodes(NODES)))?,
    )?;

    let armies = Army::themed();
    let pairs = armies.iter().zip(armies.iter().cycle().skip(1));
    let levels = pairs.map(|(white, black)| Level::of_armies(white, black));
    let rates = levels.map(|level| rate(us, || search(&level, Limits::nodes(NODES_AN_ARMY))));
    let rates = rates.collect::<Result<Vec<_>, _>>()?;
    let mean = rates.len() as f64 / rates.iter().map(|rate| rate.recip()).sum::<f64>();
    compare("Omenfall, themed armies", mean)?;
    compare(
        "Omenfall, their slowest pairing",
        rates.into_iter().fold(mean, f64::min),
    )?;

    perft(&mut peer, &classic, context)?;
    threads(&classic, context)?;
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = number_after("VmHWM:", &[status])?;
    context.say(format!("Peak memory: {} MB", peak / 1024))
}

fn perft(peer: &mut Peer, classic: &Level, context: &mut Context) -> Outcome {
    let theirs = rate(peer.id(), || {
        let lines = peer.ask(
            &format!("position startpos\ngo perft {PERFT_DEPTH}"),
            "Nodes searched",
        )?;
        number_after(":", &lines)
    })?;
    let analysis = Game::new(classic, &Catalogue::built_in())?.analysis();
    let ours = rate(std::process::id(), || Ok(analysis.perft(PERFT_DEPTH)))?;
    context.say(format!(
        "Perft {PERFT_DEPTH}: {ours:.0} leaves/s, beside Fairy-Stockfish's {theirs:.0}, {:.2}x",
        ours / theirs
    ))
}

/// By the clock, which needs two idle cores, and by processor time, which does not.
fn threads(classic: &Level, context: &mut Context) -> Outcome {
    let mut nodes = [0; 2];
    let mut rates = [0.0; 2];
    for (threads, (nodes, each)) in (1..).zip(nodes.iter_mut().zip(&mut rates)) {
        let limits = Limits {
            threads,
            ..Limits::time(Duration::from_secs(3))
        };
        *each = rate(std::process::id(), || {
            search(classic, limits).inspect(|&count| *nodes = count)
        })?;
    }
    context.say(format!(
        "Two threads: {:.2}x the nodes of one in the same time; each runs at {:.2}x the speed of one",
        nodes[1] as f64 / nodes[0] as f64,
        rates[1] / rates[0]
    ))
}
