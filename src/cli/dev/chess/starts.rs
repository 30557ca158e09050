//! The positions that matches and self-play start from.

use super::NEVER;
use crate::chess::{Army, BUDGET, Catalogue, Computer, Game, Level, PerSide, Strength, UnitFile};
use crate::cli::Failure;
use crate::files::{Document, Source, built_in};

/// More than any side can lose with its units.
const BONUS: i32 = 100;

/// A penalty that no side survives makes a lost King a lost game.
const MORTAL_KING: &str = r#"ChessUnits(version: 1, units: {"King": (class: King, royal: true, tiers: [(
    cost: 0,
    moves: {MoveAttack: [Ring(1, 1)], Castle: [Straight(3, 4)]},
    passives: [DeathPenalty(morale: 1000)],
)])})"#;

pub fn classic() -> Result<Level, Failure> {
    Ok(Level::parse(&built_in("levels/chess/classic.ron")?)?)
}

/// The orthodox armies, on terms by which nothing but a King's capture decides.
pub fn king_hunt() -> Result<Level, Failure> {
    Ok(Level {
        decay: false,
        bonus: PerSide::from_fn(|_| BONUS),
        units: UnitFile::parse(&Source::new("the mortal King", MORTAL_KING))?.units,
        ..classic()?
    })
}

pub fn random_armies(seed: u64) -> Level {
    let army = |seed| Army::random(&Catalogue::built_in(), BUDGET, seed);
    Level::of_armies(&army(2 * seed), &army(2 * seed + 1))
}

/// A level after some plies of a quick but sound player, which differ by seed.
pub fn opening(level: &Level, plies: usize, seed: u64) -> Result<Game, Failure> {
    let mut game = Game::new(level, &Catalogue::built_in())?;
    let mut computer = Computer::new(game.catalogue());
    for _ in 0..plies {
        let moves: Vec<_> = game.moves().collect();
        if let Some(best_line) = computer.choose(
            game.position(),
            &moves,
            Strength::Expert,
            seed,
            None,
            &NEVER,
        ) {
            game.play(best_line.best)?;
        }
    }
    Ok(game)
}
