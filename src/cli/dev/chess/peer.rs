//! Fairy-Stockfish, as a child process that speaks UCI.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use super::arbiter::idle_positions;
use super::players::{Answer, Player};
use crate::chess::{Game, Move, Position, Side, Square};
use crate::cli::Failure;
use crate::dice::Dice;
use crate::files::{Home, write_atomic};

/// Our rules for the orthodox set, as far as its variants can express them.
const VARIANT: &str = "\
[omenfall:chess]
promotionPieceTypes = b
castlingQueensideFile = b
";

/// Each castle: its letter in a FEN, and the squares of the King, the Rook and the King's goal.
const CASTLES: [(char, [&str; 3]); 4] = [
    ('K', ["e1", "h1", "g1"]),
    ('Q', ["e1", "a1", "b1"]),
    ('k', ["e8", "h8", "g8"]),
    ('q', ["e8", "a8", "b8"]),
];

/// The score that stands for a forced win.
const MATE: i32 = 30_000;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum KingRule {
    /// Our own rule: there is no check, and a King can be taken
    Capture,
    /// Checkmate or stalemate loses, which lets it use all that it knows of orthodox chess
    Check,
}

impl KingRule {
    fn settings(self) -> &'static str {
        match self {
            Self::Capture => {
                "king = -\ncommoner = k\nextinctionValue = loss\nextinctionPieceTypes = k\n"
            }
            Self::Check => "stalemateValue = loss\n",
        }
    }
}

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
}

impl Drop for Peer {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// What follows the last `word` in its answer.
pub fn word_after<'a>(word: &str, lines: &'a [String]) -> Option<&'a str> {
    let (_, rest) = lines.iter().rev().find_map(|line| line.split_once(word))?;
    rest.split_whitespace().next()
}

/// The peer, once it has learnt our rules.
pub struct PeerPlayer {
    peer: Peer,
    /// Such as `movetime 100`.
    limit: String,
}

impl PeerPlayer {
    pub fn new(
        mut peer: Peer,
        king: KingRule,
        limit: String,
        home: &Home,
    ) -> Result<Self, Failure> {
        let path = home.data("variants.ini");
        write_atomic(&path, [VARIANT, king.settings()].concat().as_bytes())?;
        let load = format!("setoption name VariantPath value {}", path.display());
        let options = peer.ask(&format!("{load}\nuci"), "uciok")?;
        if !options.iter().any(|line| line.contains("var omenfall")) {
            return Err(Failure::new("Fairy-Stockfish did not accept the variant"));
        }
        // By default it takes its opponent for the weaker, and runs risks to avoid a draw.
        let settings = "setoption name UCI_Variant value omenfall\nsetoption name Contempt value 0";
        peer.ask(&format!("{settings}\nisready"), "readyok")?;
        Ok(Self { peer, limit })
    }
}

impl Player for PeerPlayer {
    fn sit_down(&mut self) -> Result<(), Failure> {
        self.peer.ask("ucinewgame\nisready", "readyok").map(drop)
    }

    fn choose(&mut self, game: &Game, _: &mut Dice) -> Result<Answer, Failure> {
        // It is given the moves that could be undone, so that it knows a repetition.
        let (idle, moves) = (idle_positions(game), Vec::from_iter(game.moves()));
        let moves = moves[moves.len() + 1 - idle.len()..].iter();
        let moves = String::from_iter(moves.map(|played| format!(" {played}")));
        let setup = format!("position fen {} moves{moves}\nisready", fen(idle[0]));
        self.peer.ask(&setup, "readyok")?;
        let started = Instant::now();
        let lines = self.peer.ask(&format!("go {}", self.limit), "bestmove")?;
        let ms = started.elapsed().as_secs_f64() * 1000.0;

        let number = |word| word_after(word, &lines)?.parse::<i32>().ok();
        let score = match word_after(" score ", &lines) {
            Some("mate") => number(" mate ").map(|moves| if moves > 0 { MATE } else { -MATE }),
            _ => number(" cp "),
        };
        // With no move of its own, it is mated or must pass, and any move will do.
        let chosen =
            word_after("bestmove", &lines).and_then(|text| our_move(text, game.position()));
        let any = || game.legal_moves().first().copied();
        Ok(Answer {
            best: chosen.or_else(any).unwrap_or(Move::Pass),
            score,
            nodes: number(" nodes ").map_or(0, |nodes| nodes.unsigned_abs().into()),
            ms,
        })
    }
}

/// It writes a castle as the King's move, where our King targets the Rook.
fn our_move(text: &str, position: &Position) -> Option<Move> {
    let squares = text.get(..4)?;
    let castle = castles(position).find(|(_, [king, _, goal])| squares == [*king, goal].concat());
    let castle = castle.map(|(_, [king, rook, _])| [king, rook].concat());
    castle.as_deref().unwrap_or(squares).parse().ok()
}

/// Those that our rules still allow, whatever has moved, once the squares between are empty.
fn castles(position: &Position) -> impl Iterator<Item = (char, [&'static str; 3])> {
    CASTLES.into_iter().filter(|&(letter, [king, rook, _])| {
        let holds = |square: &str, kind: &str| {
            let piece = square.parse().ok().and_then(|at| position.piece(at));
            piece.is_some_and(|it| {
                // A King's move map is rewritten when he castles.
                it.kind == kind
                    && it.moves.is_none()
                    && (it.side == Side::White) == letter.is_uppercase()
            })
        };
        holds(king, "King") && holds(rook, "Rook")
    })
}

/// An orthodox position, with no capture en passant.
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
    let rights = String::from_iter(castles(position).map(|(letter, _)| letter));
    format!(
        "{} {} {rights:-<1} - 0 1",
        ranks.join("/"),
        &position.to_move().key()[..1]
    )
}

#[cfg(test)]
mod tests {
    use super::super::starts::king_hunt;
    use super::*;
    use crate::chess::Catalogue;

    #[test]
    fn a_side_that_has_castled_has_no_more_rights() {
        let mut game = Game::new(&king_hunt().unwrap(), &Catalogue::built_in()).unwrap();
        for played in "e2e4 e7e5 g1f3 g8f6 f1c4 h8g8 e1g1".split(' ') {
            game.play(our_move(played, game.position()).unwrap())
                .unwrap();
        }
        assert_eq!(
            fen(game.position()),
            "rnbqkbr1/pppp1ppp/5n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b q - 0 1"
        );
    }
}
