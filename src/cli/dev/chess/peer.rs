//! Fairy-Stockfish, as a child process that speaks UCI.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use super::arbiter::idle_positions;
use super::clock;
use super::players::{Answer, Player};
use crate::chess::{Analysis, Game, Move, Position, Side, Square};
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
    /// Checkmate or stalemate loses, which lets it use all that it knows of orthodox chess
    Check,
    /// A King can be taken, as here, but it then sees him as just another piece, and plays far worse
    Capture,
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
        read_to(last, &mut self.output)
    }

    /// Its lines up to its move, and the time that it took.
    fn think(&mut self, allowance: Allowance) -> Result<(Vec<String>, Duration), Failure> {
        match allowance {
            Allowance::Nodes(nodes) => {
                let started = Instant::now();
                let lines = self.ask(&format!("go nodes {nodes}"), "bestmove")?;
                Ok((lines, started.elapsed()))
            }
            Allowance::ProcessorTime(time) => {
                let think = || {
                    writeln!(&self.input, "go infinite")?;
                    read_to("bestmove", &mut self.output)
                };
                // If it has gone, `think` says so.
                let stop = || _ = writeln!(&self.input, "stop");
                let (lines, spent) = clock::allow(self.child.id(), time, think, stop)?;
                Ok((lines?, spent))
            }
        }
    }
}

fn read_to(last: &str, output: impl BufRead) -> Result<Vec<String>, Failure> {
    let mut lines = Vec::new();
    for line in output.lines() {
        if lines.push_mut(line?).starts_with(last) {
            return Ok(lines);
        }
    }
    Err(Failure::new("Fairy-Stockfish has stopped"))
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

/// What it may spend on a move.
#[derive(Clone, Copy)]
pub enum Allowance {
    Nodes(u64),
    ProcessorTime(Duration),
}

/// The peer, once it has learnt our rules.
pub struct PeerPlayer {
    peer: Peer,
    allowance: Allowance,
}

impl PeerPlayer {
    pub fn new(
        mut peer: Peer,
        king: KingRule,
        allowance: Allowance,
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
        Ok(Self { peer, allowance })
    }
}

impl Player for PeerPlayer {
    fn sit_down(&mut self) -> Result<(), Failure> {
        self.peer.ask("ucinewgame\nisready", "readyok").map(drop)
    }

    fn choose(&mut self, game: &Game, _: &mut Dice) -> Result<Answer, Failure> {
        // A King left in check makes a position that its rules do not have.
        if let Some(best) = winning_move(&game.analysis()) {
            return Ok(Answer {
                best,
                score: Some(MATE),
                nodes: 0,
                ms: 0.0,
            });
        }
        // It is given the moves that could be undone, so that it knows a repetition.
        let (idle, moves) = (idle_positions(game), Vec::from_iter(game.moves()));
        let moves = moves[moves.len() + 1 - idle.len()..].iter();
        let moves = String::from_iter(moves.map(|played| format!(" {played}")));
        let setup = format!("position fen {} moves{moves}\nisready", fen(idle[0]));
        self.peer.ask(&setup, "readyok")?;
        let (lines, spent) = self.peer.think(self.allowance)?;

        let number = |word| word_after(word, &lines)?.parse::<i32>().ok();
        let score = match word_after(" score ", &lines) {
            Some("mate") => number(" mate ").map(|moves| if moves > 0 { MATE } else { -MATE }),
            _ => number(" cp "),
        };
        // A move that cannot be read or played stops the match, and never costs it a game.
        let best = match word_after("bestmove", &lines).unwrap_or_default() {
            "(none)" => last_resort(&game.analysis()),
            text => our_move(text, game.position())
                .ok_or_else(|| Failure::new(format!("Fairy-Stockfish played \"{text}\"")))?,
        };
        Ok(Answer {
            best,
            score,
            nodes: number(" nodes ").map_or(0, |nodes| nodes.unsigned_abs().into()),
            ms: spent.as_secs_f64() * 1000.0,
        })
    }
}

fn winning_move(now: &Analysis) -> Option<Move> {
    let winner = |mv| now.after(mv).ok()?.outcome()?.winner;
    let mut moves = now.legal_moves().into_iter();
    moves.find(|&mv| winner(mv) == Some(now.to_move()))
}

/// For a side that is mated by the peer's rules. Ours may let it castle out of check.
fn last_resort(now: &Analysis) -> Move {
    let loses = |&mv: &Move| now.after(mv).is_ok_and(|it| winning_move(&it).is_some());
    let moves = now.legal_moves().into_iter();
    moves.min_by_key(loses).unwrap_or(Move::Pass)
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

    fn after(moves: &str) -> Analysis {
        let game = Game::new(&king_hunt().unwrap(), &Catalogue::built_in()).unwrap();
        let play = |now: Analysis, mv: &str| now.after(mv.parse().unwrap()).unwrap();
        moves.split(' ').fold(game.analysis(), play)
    }

    #[test]
    fn a_king_left_in_check_is_taken_for_the_peer() {
        assert_eq!(winning_move(&after("f2f3 e7e5 g2g4 d8h4")), None);
        let taken = winning_move(&after("f2f3 e7e5 g2g4 d8h4 a2a3"));
        assert_eq!(taken.unwrap().to_string(), "h4e1");
    }

    #[test]
    fn a_mated_peer_castles_out_of_check_if_it_can() {
        // The Queen checks from h4, and the Bishop on a6 strikes f1.
        let mated = after("g2g4 e7e5 e2e3 b7b6 f1h3 c8a6 g1f3 h7h6 f3d4 h6h5 d4b3 g7g6 f2f3 d8h4");
        assert_eq!(last_resort(&mated).to_string(), "e1h1");
    }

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
