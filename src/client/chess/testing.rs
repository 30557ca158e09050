//! Small games for the tests of the screens' plain types.

use crate::chess::{Catalogue, Game, Level, PerSide, Square};

pub fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// A game on ply 3, when attacks are allowed, from lists such as `e1 King, b7 Pawn`.
/// Each side has 5 extra morale.
pub fn game(white: &str, black: &str) -> Game {
    let units = |list: &str| {
        let entries = list.split(", ").map(|entry| entry.split_once(' ').unwrap());
        entries
            .map(|(at, kind)| (square(at), kind.to_owned()))
            .collect()
    };
    let level = Level {
        ply: 3,
        bonus: PerSide { white: 5, black: 5 },
        white: units(white),
        black: units(black),
        ..Level::default()
    };
    Game::new(&level, &Catalogue::built_in()).unwrap()
}
