//! `omenfall dev matches`: whole campaigns between computer rulers, and all that can be counted in them.

mod game;
mod summary;

use std::sync::{Arc, mpsc};
use std::thread;

use rayon::prelude::*;

use crate::campaign::ai::AiRuler;
use crate::campaign::content::Rules;
use crate::campaign::map::Map;
use crate::cli::{Context, Failure, Outcome};
use crate::dice::Dice;
use game::{Fixture, Played};

#[derive(clap::Args)]
pub struct Arguments {
    /// Two rulers, who take every other seat: easy, normal, hard, mighty or defender
    #[arg(num_args = 2, default_values = ["normal", "normal"])]
    rulers: Vec<AiRuler>,
    #[arg(long, default_value = "borderlands")]
    level: String,
    /// How many play in each game; left out, as many as the map takes
    #[arg(long)]
    realms: Option<usize>,
    /// The nations that take turns in the seats; left out, all
    #[arg(long, value_delimiter = ',')]
    nations: Vec<String>,
    #[arg(long, default_value_t = 30)]
    games: usize,
    /// The number of the first game, which decides who sits where
    #[arg(long, default_value_t = 0)]
    first: usize,
    #[arg(long, default_value_t = 80)]
    turns: u32,
    /// Game i uses this seed plus i
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also print each month's standings and fights
    #[arg(long)]
    months: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let (home, notices) = (&context.home, &mut context.notices);
    let rules = Arc::new(Rules::load(home, notices)?);
    let map = Map::open(home, &arguments.level, &rules, notices)?;
    let mut nations = arguments.nations.clone();
    if nations.is_empty() {
        nations.extend(rules.realm_nations().cloned());
    }
    let realms = arguments.realms.unwrap_or(map.realms()).min(nations.len());
    let play = |number| {
        let fixture = arguments.fixture(number, &nations, realms);
        Played::of(&fixture, &map, &rules, arguments)
    };
    let (sender, ended) = mpsc::channel();
    let games = thread::scope(|scope| {
        scope.spawn(move || {
            let numbers = (arguments.first..).take(arguments.games).par_bridge();
            numbers.try_for_each(|number| sender.send(play(number)).ok())
        });
        let tell = |played: Result<Played, Failure>| {
            let played = played?;
            context.say(&played).map(|()| played)
        };
        ended.into_iter().map(tell).collect::<Result<Vec<_>, _>>()
    })?;
    context.say(summary::of(&games, &rules, arguments.turns))
}

impl Arguments {
    /// Unlike rulers play each seating twice, once from either side.
    fn fixture(&self, number: usize, nations: &[String], realms: usize) -> Fixture {
        let sides = 1 + usize::from(self.rulers[0] != self.rulers[1]);
        let seating = seating(number / sides, nations.len(), realms).into_iter();
        let seat = |(seat, nation): (usize, usize)| {
            (nations[nation].clone(), self.rulers[(seat + number) % 2])
        };
        Fixture {
            number,
            seed: self.seed.wrapping_add(number as u64),
            seats: seating.enumerate().map(seat).collect(),
        }
    }
}

/// The nation in each seat. A round has a game for each nation, and puts each in every seat once.
/// Two realms go through every ordered pair, and more have new neighbours in each round.
fn seating(game: usize, nations: usize, realms: usize) -> Vec<usize> {
    let (round, first) = (game / nations, game % nations);
    if realms == 2 {
        return vec![first, (first + 1 + round % (nations - 1)) % nations];
    }
    let mut ring: Vec<_> = (0..nations).collect();
    Dice::new(round as u64).shuffle(&mut ring);
    ring.rotate_left(first);
    ring.truncate(realms);
    ring
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::seating;

    #[test]
    fn thirty_games_of_two_realms_are_every_ordered_pair_of_six_nations() {
        let pairs: BTreeSet<_> = (0..30).map(|game| seating(game, 6, 2)).collect();
        assert_eq!(pairs.len(), 30);
        assert!(pairs.iter().all(|pair| pair[0] != pair[1]));
    }

    #[test]
    fn a_round_puts_every_nation_in_every_seat() {
        let seatings = (6..12).map(|game| seating(game, 6, 4));
        let seats: BTreeSet<_> = seatings.flat_map(|it| it.into_iter().enumerate()).collect();
        assert_eq!(seats.len(), 6 * 4);
    }
}
