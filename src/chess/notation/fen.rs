//! Forsyth-Edwards Notation: a position of orthodox units on one line.

use std::sync::Arc;

use super::{has_extension, orthodox_unit};
use crate::chess::{Catalogue, Game, Level, Side, Square};
use crate::files::Source;
use crate::text::counted;

/// The highest move number that is read.
const MAX_MOVE_NUMBER: u32 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fen {
    pub level: Level,
    /// Where our rules make something else of it than orthodox chess would.
    pub caveats: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("a FEN is one line, and this has {0}; give each position a file of its own")]
    Lines(usize),
    #[error("a FEN has at most 6 fields")]
    Fields,
    #[error("the FEN has {}, where a board has 8", counted(*.0, "rank"))]
    Ranks(usize),
    #[error("rank {0} of the FEN does not add up to 8 squares")]
    Width(u8),
    #[error("rank {0} of the FEN has {1:?}, which is neither a digit nor one of KQRBNP")]
    Letter(u8, char),
    #[error("the FEN's {field} is \"{found:.20}\", but must be {expected}")]
    Field {
        field: &'static str,
        found: String,
        expected: &'static str,
    },
}

impl Fen {
    pub const ORTHODOX: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    /// Whether a file is meant as a FEN, sound or not.
    pub fn is_in(source: &Source) -> bool {
        let board = source.text.split_whitespace().next().unwrap_or_default();
        let is_board = board.split('/').count() > 4
            && board
                .split('/')
                .all(|rank| !rank.is_empty() && rank.chars().all(char::is_alphanumeric));
        source.kind().is_none() && (is_board || has_extension(source, "fen") && !board.is_empty())
    }

    /// Only the board is needed: the other fields may be left off from the right.
    pub fn parse(text: &str, catalogue: &Arc<Catalogue>) -> Result<Self, FenError> {
        let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
        if lines > 1 {
            return Err(FenError::Lines(lines));
        }
        let mut fields = text.split_whitespace();
        let mut level = board(fields.next().unwrap_or_default())?;
        let [side, castling, passant, clock, number] =
            ["w", "KQkq", "-", "0", "1"].map(|usual| fields.next().unwrap_or(usual));
        if fields.next().is_some() {
            return Err(FenError::Fields);
        }
        let require = |holds: bool, field, found: &str, expected| {
            holds.then_some(()).ok_or_else(|| FenError::Field {
                field,
                found: found.to_owned(),
                expected,
            })
        };
        let is_right = |letter: char| "KQABCDEFGH-".contains(letter.to_ascii_uppercase());
        let moves = number
            .parse::<u32>()
            .ok()
            .filter(|&moves| moves <= MAX_MOVE_NUMBER);
        require(
            ["w", "b", "W", "B"].contains(&side),
            "side to move",
            side,
            "w or b",
        )?;
        require(
            castling.chars().all(is_right),
            "castling field",
            castling,
            "- or letters of KQkq",
        )?;
        require(
            passant == "-" || passant.parse::<Square>().is_ok(),
            "en passant field",
            passant,
            "- or a square",
        )?;
        require(
            clock.parse::<u32>().is_ok(),
            "halfmove clock",
            clock,
            "a number",
        )?;
        require(
            moves.is_some(),
            "move number",
            number,
            "a number up to 100,000",
        )?;
        level.ply = 2 * moves.unwrap_or(1).max(1) - u32::from(side.eq_ignore_ascii_case("w"));

        let mut caveats = Vec::new();
        if level.ply == 1 && white_can_attack(&level, catalogue) {
            level.ply = 3;
            caveats.push("it starts on move 2, since White cannot attack on move 1");
        }
        if withholds_castling(&level, castling) {
            caveats.push(
                "a King may castle once whatever has moved, so the castling field is not used",
            );
        }
        if passant != "-" {
            caveats.push("there is no en passant, so that field is not used");
        }
        Ok(Self { level, caveats })
    }
}

fn board(text: &str) -> Result<Level, FenError> {
    let ranks = text.split('/').count();
    if ranks != 8 {
        return Err(FenError::Ranks(ranks));
    }
    let mut level = Level::default();
    for (rank, letters) in (0..8).rev().zip(text.split('/')) {
        let mut file = 0;
        for letter in letters.chars() {
            let at = Square::new(file, rank).ok_or(FenError::Width(rank + 1))?;
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file += gap as u8;
                continue;
            }
            let unit = orthodox_unit(letter).filter(|_| letter.is_ascii());
            let unit = unit.ok_or(FenError::Letter(rank + 1, letter))?;
            let army = if letter.is_ascii_uppercase() {
                &mut level.white
            } else {
                &mut level.black
            };
            army.insert(at, unit.to_owned());
            file += 1;
        }
        if file != 8 {
            return Err(FenError::Width(rank + 1));
        }
    }
    Ok(level)
}

/// Most composed positions say move 1, and do not mean to forbid White's captures by it.
fn white_can_attack(level: &Level, catalogue: &Arc<Catalogue>) -> bool {
    let later = Game::new(
        &Level {
            ply: 3,
            ..level.clone()
        },
        catalogue,
    );
    later.is_ok_and(|game| !game.analysis().threats(Side::White).is_empty())
}

/// Whether a King and a Rook are at home, and yet the FEN says that they cannot castle.
fn withholds_castling(level: &Level, rights: &str) -> bool {
    let corners = [
        (Side::White, 0, 7, 'K'),
        (Side::White, 0, 0, 'Q'),
        (Side::Black, 7, 7, 'k'),
        (Side::Black, 7, 0, 'q'),
    ];
    corners.into_iter().any(|(side, rank, file, right)| {
        let has = |file, unit: &str| {
            Square::new(file, rank)
                .and_then(|at| level.army(side).get(&at))
                .is_some_and(|found| found == unit)
        };
        has(4, "King") && has(file, "Rook") && !rights.contains(right)
    })
}
