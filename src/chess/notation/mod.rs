//! Moves, positions and games as people write them: our own words, and orthodox chess's formats.

mod algebraic;
mod fen;
mod pgn;
mod pgn_tokens;
#[cfg(test)]
mod tests;
mod words;

pub use algebraic::{MoveError, read_move};
pub use fen::Fen;
pub use pgn::Pgn;
pub use words::move_number;

use std::path::Path;

use crate::files::Source;

/// The unit that a letter stands for, in either case.
fn orthodox_unit(letter: char) -> Option<&'static str> {
    Some(match letter.to_ascii_uppercase() {
        'K' | '♔' | '♚' => "King",
        'Q' | '♕' | '♛' => "Queen",
        'R' | '♖' | '♜' => "Rook",
        'B' | '♗' | '♝' => "Bishop",
        'N' | '♘' | '♞' => "Knight",
        'P' | '♙' | '♟' => "Pawn",
        _ => return None,
    })
}

fn has_extension(source: &Source, wanted: &str) -> bool {
    let extension = Path::new(&source.name).extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
