//! Reading a move as people write it: `e2e4`, `Nf3`, `exd5`, `O-O`.

use super::orthodox_unit;
use crate::chess::board::Board;
use crate::chess::{Analysis, Move, Outcome, Refusal, Side, Square};
use crate::text::listed;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("Write two squares, such as e2e4, an algebraic move, such as Nf3 or O-O, or pass.")]
    NotAMove,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The game is over. {0}")]
    GameOver(Outcome),
    #[error("{0} has no {1} that can go to {2}.")]
    NoUnit(Side, &'static str, Square),
    #[error("{0} has no King to castle with.")]
    NoKing(Side),
    #[error("It could mean the units on {}.", listed(.0))]
    Ambiguous(Vec<Square>),
    #[error("There is no en passant in Omenfall's rules.")]
    EnPassant,
    #[error("A Pawn promotes to a Bishop in Omenfall's rules, and never to a {0}.")]
    Promotion(&'static str),
}

/// What an algebraic move says, short of castling.
struct Description {
    /// `None` where the whole square says which unit it is.
    unit: Option<&'static str>,
    file: Option<u8>,
    rank: Option<u8>,
    to: Square,
    promotion: Option<&'static str>,
}

impl Description {
    fn parse(text: &str) -> Option<Self> {
        // A small b is a file.
        let first = text
            .chars()
            .next()
            .filter(|first| !first.is_ascii_lowercase());
        let unit = first.and_then(orthodox_unit);
        let mut letters: Vec<_> = text.chars().skip(unit.is_some().into()).collect();
        letters.retain(|letter| !"x×:-–=".contains(*letter));
        let promotion = letters.last().copied().and_then(orthodox_unit);
        letters.truncate(letters.len() - usize::from(promotion.is_some()));
        let place = |letter: char, first: char| {
            let place = u32::from(letter).checked_sub(first.into())?;
            (place < 8).then_some(place as u8)
        };
        let [from @ .., file, rank] = &letters[..] else {
            return None;
        };
        let to = Square::new(place(*file, 'a')?, place(*rank, '1')?)?;
        let (file, rank) = match *from {
            [] => (None, None),
            [file] if file.is_alphabetic() => (Some(place(file, 'a')?), None),
            [rank] => (None, Some(place(rank, '1')?)),
            [file, rank] => (Some(place(file, 'a')?), Some(place(rank, '1')?)),
            _ => return None,
        };
        let is_pawn = unit.is_none() && file.zip(rank).is_none();
        Some(Self {
            unit: unit.or(is_pawn.then_some("Pawn")),
            // A Pawn that names no file stays on its own.
            file: file.or(is_pawn.then_some(to.file())),
            rank,
            to,
            promotion,
        })
    }
}

/// The file of the corner that `O-O` or `O-O-O` castles with.
pub(super) fn castling_corner(text: &str) -> Option<u8> {
    match bare(text)
        .replace(['0', 'o'], "O")
        .replace('–', "-")
        .as_str()
    {
        "O-O" => Some(7),
        "O-O-O" => Some(0),
        _ => None,
    }
}

/// Without its marks of check, praise and blame.
fn bare(text: &str) -> &str {
    const MARKS: [char; 4] = ['+', '#', '!', '?'];
    let text = text.trim().trim_end_matches(MARKS);
    text.trim_end_matches("e.p.")
        .trim_end()
        .trim_end_matches(MARKS)
}

/// The legal move that `text` stands for in a position.
pub fn read_move(text: &str, now: &Analysis) -> Result<Move, MoveError> {
    /// `Qa1xh8=Q+!!`, with room to spare.
    const MAX_BYTES: usize = 32;

    if text.len() > MAX_BYTES {
        return Err(MoveError::NotAMove);
    }
    let legal = |mv| Ok(now.check(mv).map(|_| mv)?);
    let exact = text.parse::<Move>().ok();
    let (corner, description) = (castling_corner(text), Description::parse(bare(text)));
    match (exact, corner, description, now.outcome()) {
        (None, None, None, _) => Err(MoveError::NotAMove),
        (.., Some(outcome)) => Err(MoveError::GameOver(outcome)),
        (Some(mv), ..) => legal(mv),
        (_, Some(file), ..) => {
            let side = now.to_move();
            let king = now
                .board
                .kings(side)
                .first()
                .ok_or(MoveError::NoKing(side))?;
            let corner = Square::new(file, king.rank()).ok_or(MoveError::NotAMove)?;
            legal(Move::new(king, corner))
        }
        (_, _, Some(description), _) => find(&description, now),
    }
}

fn find(description: &Description, now: &Analysis) -> Result<Move, MoveError> {
    let &Description {
        unit,
        file,
        rank,
        to,
        promotion,
    } = description;
    let side = now.to_move();
    let family = |at: Square| now.rules.kind(&now.board.unit(at)).family.as_str();
    let fits = |&at: &Square| {
        unit.is_none_or(|unit| family(at) == unit)
            && file.is_none_or(|file| at.file() == file)
            && rank.is_none_or(|rank| at.rank() == rank)
    };
    let candidates: Vec<_> = now.board.side(side).filter(fits).collect();
    let check = |from: Square| now.check(Move::new(from, to));
    let mut able = candidates.clone();
    able.retain(|&from| check(from).is_ok());
    // Orthodox chess does not count a unit that is pinned to its King, so it never names the other.
    if able.len() > 1
        && able
            .iter()
            .any(|&from| !exposes_king(now, Move::new(from, to)))
    {
        able.retain(|&from| !exposes_king(now, Move::new(from, to)));
    }
    match (&able[..], promotion) {
        ([_], Some(_)) if to.rank_of(side) != 7 => Err(MoveError::NotAMove),
        ([_], Some(into)) if into != "Bishop" => Err(MoveError::Promotion(into)),
        (&[from], _) => Ok(Move::new(from, to)),
        ([_, _, ..], _) => Err(MoveError::Ambiguous(able)),
        ([], _) => {
            let mut refusals = candidates
                .iter()
                .filter_map(|&from| Some((from, check(from).err()?)));
            Err(
                match refusals.find(|&(_, refusal)| refusal != Refusal::OutOfReach) {
                    Some((from, Refusal::NotOnEmpty(_)))
                        if family(from) == "Pawn" && to.rank_of(side) == 5 =>
                    {
                        MoveError::EnPassant
                    }
                    Some((_, refusal)) => refusal.into(),
                    None => MoveError::NoUnit(side, unit.unwrap_or("unit there"), to),
                },
            )
        }
    }
}

fn exposes_king(now: &Analysis, mv: Move) -> bool {
    let side = now.to_move();
    now.after(mv).is_ok_and(|after| {
        let kings = after.board.kings(side);
        after
            .threats(side.other())
            .iter()
            .any(|threat| kings.contains(threat.to))
    })
}
