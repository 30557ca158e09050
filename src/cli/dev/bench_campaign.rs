//! `omenfall dev bench-campaign` and `matches`: how long a turn takes, and how well the computer rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::cpu_time::timed;
use crate::campaign::ai::{self, AiRuler};
use crate::campaign::content::Rules;
use crate::campaign::map::{Map, MapRecipe};
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::setup::{self, GameSetup};
use crate::campaign::state::{Campaign, RealmId, Ruler};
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

#[derive(clap::Args)]
pub struct MatchArguments {
    /// Two rulers, who change seats each game: easy, normal, hard, mighty or defender
    #[arg(num_args = 2, required = true)]
    rulers: Vec<AiRuler>,
    #[arg(long, default_value = "borderlands")]
    level: String,
    /// The nations of the first seats, in place of the map's
    #[arg(long, value_delimiter = ',')]
    nations: Vec<String>,
    #[arg(long, default_value_t = 20)]
    games: u64,
    #[arg(long, default_value_t = 60)]
    turns: u32,
    /// Game i uses this seed plus i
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

pub fn play(arguments: &MatchArguments, context: &mut Context) -> Outcome {
    let rules = Arc::new(Rules::load(&context.home, &mut context.notices)?);
    let map = Map::open(
        &context.home,
        &arguments.level,
        &rules,
        &mut context.notices,
    )?;
    let progress = context.progress(arguments.games);
    let play = |number: u64| {
        let ruler_of = |realm: RealmId| (usize::from(realm.0) + 1 + number as usize) % 2;
        let ai_ruler = |realm| arguments.rulers[ruler_of(realm)];
        let mut setup = GameSetup::of_computers(&map, &rules, arguments.seed.wrapping_add(number));
        for (player, realm) in setup.players.iter_mut().zip((1..).map(RealmId)) {
            player.ruler = Ruler::Computer(ai_ruler(realm).difficulty());
        }
        for (player, nation) in setup.players.iter_mut().zip(&arguments.nations) {
            player.nation.clone_from(nation);
        }
        let mut game = setup::new_game(&map, &setup, rules.clone())?;
        while game.religion.winner.is_none() && game.turn <= arguments.turns {
            game.players()
                .try_for_each(|realm| ai::play_realm_as(&mut game, realm, ai_ruler(realm)))?;
            turn::resolve(&mut game);
        }
        progress.inc(1);
        let winner = game.religion.winner;
        Ok(winner.map(|realm| (ruler_of(realm), game[realm].nation.clone(), game.turn - 1)))
    };
    let games: Result<Vec<_>, Failure> = (0..arguments.games).into_par_iter().map(play).collect();
    drop(progress);
    let (mut by_ruler, mut by_nation, mut lengths) =
        ([0; 2], BTreeMap::<_, u32>::new(), Vec::new());
    for (ruler, nation, turns) in games?.into_iter().flatten() {
        by_ruler[ruler] += 1;
        *by_nation.entry(nation).or_default() += 1;
        lengths.push(turns);
    }
    lengths.sort_unstable();
    let MatchArguments {
        rulers,
        games,
        turns,
        ..
    } = arguments;
    let mut text = format!(
        "{} {}, {} {}; {} of {games} games ended within {turns} turns",
        rulers[0],
        by_ruler[0],
        rulers[1],
        by_ruler[1],
        lengths.len()
    );
    if let (Some(first), Some(last)) = (lengths.first(), lengths.last()) {
        let wins: Vec<_> = by_nation
            .iter()
            .map(|(nation, wins)| format!("{nation} {wins}"))
            .collect();
        let median = lengths[lengths.len() / 2];
        text += &format!(
            ", after {first} to {last} (median {median}); {}",
            wins.join(", ")
        );
    }
    context.say(text)
}
