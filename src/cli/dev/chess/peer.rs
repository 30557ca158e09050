//! Fairy-Stockfish, as a child process that speaks UCI.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use crate::chess::{Move, Position, Side, Square};
use crate::cli::Failure;
use crate::files::{Home, write_atomic};

/// Our rules for the orthodox set, as far as its variants can express them.
const VARIANT: &str = "\
[omenfall:chess]
king = -
commoner = k
extinctionValue = loss
extinctionPieceTypes = k
promotionPieceTypes = b
castling = false
";

pub struct Peer {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Peer {
    pub fn start(program: &Path) -> Result<Self, Failure> {
        let started = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut child =
            started.map_err(|error| Failure::new(format!("{}: {error}", program.display())))?;
        let (Some(input), Some(output)) = (child.stdin.take(), child.stdout.take()) else {
            return Err(Failure::new("Fairy-Stockfish has no pipes"));
        };
        let mut peer = Self {
            child,
            input,
            output: BufReader::new(output),
        };
        peer.ask("uci\nisready", "readyok")?;
        Ok(peer)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends commands, and returns its lines up to the one that starts with `last`.
    pub fn ask(&mut self, commands: &str, last: &str) -> Result<Vec<String>, Failure> {
        writeln!(self.input, "{commands}")?;
        let mut lines = Vec::new();
        for line in (&mut self.output).lines() {
            if lines.push_mut(line?).starts_with(last) {
                return Ok(lines);
            }
        }
        Err(Failure::new("Fairy-Stockfish has stopped"))
    }

    pub fn learn_our_rules(&mut self, home: &Home) -> Result<(), Failure> {
        let path = home.data("variants.ini");
        write_atomic(&path, VARIANT.as_bytes())?;
        let load = format!("setoption name VariantPath value {}", path.display());
        let options = self.ask(&format!("{load}\nuci"), "uciok")?;
        if !options.iter().any(|line| line.contains("var omenfall")) {
            return Err(Failure::new("Fairy-Stockfish did not accept the variant"));
        }
        self.ask(
            "setoption name UCI_Variant value omenfall\nisready",
            "readyok",
        )
        .map(drop)
    }

    /// Its move under a limit such as `depth 6`. With no move of its own, it passes.
    pub fn choose(&mut self, position: &Position, limit: &str) -> Result<Move, Failure> {
        let lines = self.ask(
            &format!("position fen {}\ngo {limit}", fen(position)),
            "bestmove",
        )?;
        let squares = lines
            .last()
            .and_then(|line| line.split(' ').nth(1)?.get(..4));
        Ok(squares
            .and_then(|text| text.parse().ok())
            .unwrap_or(Move::Pass))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// An orthodox position, with no castling and no capture en passant.
fn fen(position: &Position) -> String {
    let letter = |square| {
        let piece = position.piece(square)?;
        let letter = if piece.kind == "Knight" {
            'N'
        } else {
            piece.kind.chars().next()?
        };
        Some(if piece.side == Side::White {
            letter
        } else {
            letter.to_ascii_lowercase()
        })
    };
    let rank = |rank| {
        let squares = Square::all().filter(|square| square.rank() == rank);
        let cells: String = squares
            .map(|square| letter(square).unwrap_or('1'))
            .collect();
        (2..=8).rev().fold(cells, |cells, run| {
            cells.replace(&"1".repeat(run), &run.to_string())
        })
    };
    let ranks: Vec<_> = (0..8).rev().map(rank).collect();
    format!(
        "{} {} - - 0 1",
        ranks.join("/"),
        &position.to_move().key()[..1]
    )
}
