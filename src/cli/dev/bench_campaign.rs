//! `omenfall dev bench-campaign`: how long a turn takes.

use std::sync::Arc;

use super::cpu_time::timed;
use crate::campaign::ai;
use crate::campaign::content::Rules;
use crate::campaign::map::{Map, MapRecipe};
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::setup::{self, GameSetup};
use crate::campaign::state::{Campaign, RealmId};
use crate::campaign::turn::{self, Progress};
use crate::cli::{Context, Failure, Outcome};

/// The middle of a game comes when the realms own this percentage of the map, and no sooner than this turn.
const MID_GAME: (usize, u32) = (60, 25);
const MAX_MID_GAME_TURN: u32 = 150;
const TURNS_TIMED: usize = 10;

#[derive(clap::Args)]
pub struct TimingArguments {
    /// The sizes of the maps
    #[arg(default_values_t = [100, 1000])]
    provinces: Vec<usize>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What some turns took, in seconds.
#[derive(Default)]
struct TurnTimes {
    orders: f64,
    fights: f64,
    rest: f64,
}

impl TurnTimes {
    fn of_a_turn(game: &mut Campaign) -> Self {
        let mut times = Self {
            orders: timed(|| ai::play_computers(game)).1,
            ..Self::default()
        };
        loop {
            let (progress, seconds) = timed(|| turn::advance(game));
            times.rest += seconds;
            if progress == Progress::TurnEnded {
                return times;
            }
            times.fights += timed(|| fights::settle(game, SettleMethod::Battle)).1;
        }
    }

    fn total(&self) -> f64 {
        self.orders + self.fights + self.rest
    }
}

pub fn time(arguments: &TimingArguments, context: &mut Context) -> Outcome {
    let rules = Arc::new(Rules::built_in()?);
    context.say("provinces  turn  units  fights  orders  battles     rest     mean    worst")?;
    let mut means = Vec::new();
    for &provinces in &arguments.provinces {
        let mut game = middle_game(provinces, arguments.seed, &rules)?;
        let (turn, fought) = (game.turn, game.military.fought);
        let bodies = game.province_ids().flat_map(|id| game.bodies_in(id));
        let units = bodies
            .filter(|&(realm, _)| realm != RealmId::INDEPENDENTS)
            .count();
        let turns = [(); TURNS_TIMED].map(|()| TurnTimes::of_a_turn(&mut game));
        let mean = |part: fn(&TurnTimes) -> f64| {
            turns.iter().map(part).sum::<f64>() * 1e3 / TURNS_TIMED as f64
        };
        context.say(format!(
            "{provinces:9} {turn:5} {units:6} {:7.1} {:4.0} ms {:5.0} ms {:5.0} ms {:5.0} ms {:5.0} ms",
            f64::from(game.military.fought - fought) / TURNS_TIMED as f64,
            mean(|times| times.orders),
            mean(|times| times.fights),
            mean(|times| times.rest),
            mean(TurnTimes::total),
            turns.iter().map(TurnTimes::total).fold(0.0, f64::max) * 1e3,
        ))?;
        means.push(mean(TurnTimes::total));
    }
    match means[..] {
        [first, .., last] => context.say(format!(
            "\nThe last against the first: {:.1}x",
            last / first
        )),
        _ => Ok(()),
    }
}

/// Six computer rulers on a generated map, with no victory by thrones to cut it short.
fn middle_game(provinces: usize, seed: u64, rules: &Arc<Rules>) -> Result<Campaign, Failure> {
    let map = Map::of_recipe(MapRecipe {
        realms: 6,
        provinces,
        seed: None,
    });
    map.check(rules).map_err(Failure::new)?;
    let setup = GameSetup {
        thrones_to_win: Some(0),
        ..GameSetup::of_computers(&map, rules, seed)
    };
    let mut game = setup::new_game(&map, &setup, rules.clone())?;
    let is_early = |game: &Campaign| {
        let owned = game
            .provinces
            .iter()
            .filter(|land| land.owner != RealmId::INDEPENDENTS);
        owned.count() * 100 < provinces * MID_GAME.0 || game.turn < MID_GAME.1
    };
    while is_early(&game) && game.turn < MAX_MID_GAME_TURN {
        ai::play_month(&mut game);
    }
    Ok(game)
}
