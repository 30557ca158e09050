//! The fantasy chess variant: its units, its rules, games and saves, and the computer opponent.

mod analysis;
mod army;
mod board;
mod code;
pub mod conquest;
mod describe;
mod event;
mod game;
mod lesson;
mod level;
mod narration;
mod notation;
mod open;
mod options;
mod position;
pub mod profile;
mod puzzle;
mod recorder;
mod rules;
mod save;
mod search;
mod soak;
mod square;
mod squares;
#[cfg(test)]
mod tests;
mod tree;
mod units;

pub use analysis::Analysis;
pub use army::{Army, ArmyProblem, BUDGET, Owner, SavedArmy};
pub use board::{Mark, MarkKind, Status, UnitId};
pub use code::Code;
pub use describe::{Ability, Diagram, Tag, readable};
pub use event::{Actor, Cause, Effect, Ending, Event, Outcome, Phase, Played, Turn};
pub use game::{Game, MAX_MOVES};
pub use lesson::{Lesson, LessonSession};
pub use level::{Level, UnitState};
pub use notation::{Fen, MoveError, Pgn, move_number, read_move};
pub use open::{caveat, check, load, load_tree, open, open_tree};
pub use options::{Aids, MatchOptions, TimeControl, is_same_name};
pub use position::{Armour, Piece, Position, Statuses};
pub use puzzle::{Attempt, Puzzle, PuzzleSession};
pub use rules::{Choice, Refusal};
pub use save::Save;
pub use search::{
    BestLine, Computer, Limits, MAX_DEPTH, MAX_THREADS, Review, Samples, Score, Severity, Strength,
    Style, TurningPoint, appraise, review,
};
pub use soak::{random_level, soak};
pub use square::{Move, Offset, PerSide, Side, Square};
pub use squares::Squares;
pub use tree::{GameTree, MAX_COMMENT_LETTERS, NodeId, Passage, SavedAnalysis, TreeRefusal};
pub use units::{
    Action, ActionKind, Catalogue, Class, Kind, MoveMap, Passive, Summon, Trait, UnitDef, UnitFile,
    UnknownUnit,
};
