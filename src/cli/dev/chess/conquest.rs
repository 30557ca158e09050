//! Whether the conquest is fair: whole runs, its first fights, and its rewards, played by the computer.

use std::collections::BTreeMap;

use super::NEVER;
use crate::chess::conquest::{
    Command, Opponent, Opponents, PLAYER, Place, Reward, Rules, Run, RunPhase, Start,
};
use crate::chess::profile::{Finish, GameRecord, RunEnding};
use crate::chess::{Catalogue, Computer, Game, PerSide, Strength};
use crate::cli::{Context, Failure, Outcome};
use crate::dice::Dice;

/// The line of the table of rewards for a player who takes none.
const NOTHING: &str = "(nothing)";

#[derive(clap::Args)]
pub struct Arguments {
    /// Whole runs by a Club player who chooses roads and rewards at random
    #[arg(long, default_value_t = 200)]
    runs: u64,
    /// Games by each of two beginners against the first opponents
    #[arg(long, default_value_t = 200)]
    first_games: u64,
    /// Offers whose rewards are compared
    #[arg(long, default_value_t = 330)]
    offers: u64,
    /// Games with each reward of an offer
    #[arg(long, default_value_t = 4)]
    games: u64,
    #[arg(long, default_value_t = 1)]
    level: u8,
    /// The starting army, counted from 1
    #[arg(long, default_value_t = 1)]
    army: usize,
    /// The seed of the first run
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Simulation {
    start: Start,
    opponents: Vec<Opponent>,
    computers: PerSide<Computer>,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let (rules, level) = (Rules::built_in(), arguments.level);
    let army = rules.armies.get(arguments.army.wrapping_sub(1));
    let army = army.filter(|_| rules.level(level).is_some());
    let mut simulation = Simulation {
        start: Start {
            seed: arguments.seed,
            level,
            army: army.ok_or_else(|| Failure::new("there is no such level or army"))?,
            day: None,
        },
        opponents: Opponents::built_in(),
        computers: PerSide::from_fn(|_| Computer::new(&Catalogue::built_in())),
    };
    simulation.first_fights(arguments.first_games, context)?;
    simulation.whole_runs(arguments.runs, context)?;
    simulation.rewards(arguments.offers, arguments.games, context)
}

fn percent(part: f64, whole: u64) -> String {
    format!("{:.0}%", 100.0 * part / whole.max(1) as f64)
}

fn share_won(record: GameRecord) -> String {
    let games = record.games();
    format!("{} of {games}", percent(record.won.into(), games))
}

/// One game, as the player saw it end.
struct Played {
    finish: Finish,
    moves: usize,
    /// The player's morale less the opponent's, in shares of what each began with: from -1 to 1.
    margin: f64,
}

/// How one reward did in the offers that it was part of.
#[derive(Default)]
struct RewardRecord {
    /// The offers in which it did best. A tie is shared.
    best: f64,
    /// In each, its mean margin less that of the offer's real rewards.
    leads: Vec<f64>,
}

impl Simulation {
    fn new_run(&self, number: u64) -> (Run, Dice) {
        let seed = self.start.seed.wrapping_add(number);
        let start = Start {
            seed,
            ..self.start.clone()
        };
        (Run::new(seed, start, &self.opponents), Dice::new(!seed))
    }

    fn play(
        &mut self,
        run: &Run,
        place: &Place,
        player: Strength,
        seed: u64,
    ) -> Result<Played, Failure> {
        let game = Game::new(&run.level_at(place), &Catalogue::built_in())?;
        self.computers[PLAYER.other()].set_style(Some(place.opponent.style));
        let (mut now, mut moves) = (game.analysis(), Vec::new());
        while now.outcome().is_none() {
            let side = now.to_move();
            let strength = if side == PLAYER {
                player
            } else {
                place.strength
            };
            let line =
                self.computers[side].choose(&now.position(), &moves, strength, seed, None, &NEVER);
            let chosen = line
                .ok_or_else(|| Failure::new("the search found no move"))?
                .best;
            now = now.after(chosen)?;
            moves.push(chosen);
        }
        let (first, last) = (game.start().morale, now.position().morale);
        let kept = |side| (f64::from(last[side]) / f64::from(first[side])).clamp(0.0, 1.0);
        Ok(Played {
            finish: Finish::of(PLAYER, now.outcome().and_then(|outcome| outcome.winner)),
            moves: moves.len().div_ceil(2),
            margin: kept(PLAYER) - kept(PLAYER.other()),
        })
    }

    fn first_fights(&mut self, games: u64, context: &mut Context) -> Outcome {
        for beginner in [Strength::Novice, Strength::Casual] {
            let mut record = GameRecord::default();
            for number in 0..games {
                let (run, mut dice) = self.new_run(number);
                let place = &run.road[0].places[any_open_place(&run, &mut dice)];
                record.add(self.play(&run, place, beginner, dice.bits())?.finish);
            }
            let (name, share) = (beginner.label(), share_won(record));
            context.say(format!("A {name} player wins the first fight: {share}"))?;
        }
        Ok(())
    }

    fn whole_runs(&mut self, runs: u64, context: &mut Context) -> Outcome {
        let mut by_stage = BTreeMap::<usize, GameRecord>::new();
        let mut by_opponent = BTreeMap::<(u8, String), GameRecord>::new();
        let (mut won, mut moves, progress) = (0.0, 0, context.progress(runs));
        for number in 0..runs {
            let (mut run, mut dice) = self.new_run(number);
            while run.record().is_none() {
                let (stage, index) = (run.path.len(), any_open_place(&run, &mut dice));
                let place = run.road[stage].places[index].clone();
                let played = self.play(&run, &place, Strength::Club, run.game_seed())?;
                by_stage.entry(stage).or_default().add(played.finish);
                let opponent = (place.opponent.region, place.opponent.name);
                by_opponent.entry(opponent).or_default().add(played.finish);
                moves += played.moves;
                run.apply(Command::Fight(index))?;
                run.apply(Command::Finish(played.finish))?;
                take_any_reward(&mut run, &mut dice)?;
            }
            won += f64::from(run.phase == RunPhase::Over(RunEnding::Won));
            progress.inc(1);
        }
        let games: u64 = by_stage.values().map(|record| record.games()).sum();
        context.say(format!(
            "A Club player wins {} of {runs} runs, which last {:.1} games and {} moves",
            percent(won, runs),
            games as f64 / runs.max(1) as f64,
            moves as u64 / runs.max(1),
        ))?;
        for (stage, record) in by_stage {
            context.say(format!(
                "  stage {:2}: won {}",
                stage + 1,
                share_won(record)
            ))?;
        }
        for ((region, name), record) in by_opponent {
            context.say(format!(
                "  region {region}, {name}: won {}",
                share_won(record)
            ))?;
        }
        Ok(())
    }

    /// Each reward of an offer, and no reward, meets the same next opponents with the same seeds.
    fn rewards(&mut self, offers: u64, games: u64, context: &mut Context) -> Outcome {
        let mut records = BTreeMap::<String, RewardRecord>::new();
        let progress = context.progress(offers);
        for number in 0..offers {
            let (run, offer) = self.reach_offer(number)?;
            let mut margins = Vec::new();
            for choice in (0..offer.len()).map(Some).chain([None]) {
                margins.push(self.mean_margin(run.clone(), choice, games)?);
            }
            let real = &margins[..offer.len()];
            let mean = real.iter().sum::<f64>() / real.len() as f64;
            let names = offer.iter().map(|reward| match reward {
                Reward::Recruits(_) => reward.to_string(),
                Reward::Upgrade { .. } => format!(
                    "An upgrade in region {}",
                    run.road[run.path.len() - 1].region
                ),
            });
            let top = margins.iter().copied().fold(f64::MIN, f64::max);
            let tied = margins.iter().filter(|&&margin| margin == top).count();
            for (name, &margin) in names.chain([NOTHING.to_owned()]).zip(&margins) {
                let record = records.entry(name).or_default();
                record.best += f64::from(margin == top) / tied as f64;
                record.leads.push(margin - mean);
            }
            progress.inc(1);
        }
        for (name, RewardRecord { best, leads }) in records {
            let count = leads.len() as f64;
            let lead = leads.iter().sum::<f64>() / count;
            let error = leads
                .iter()
                .map(|it| (it - lead).powi(2))
                .sum::<f64>()
                .sqrt()
                / count;
            let best = percent(best, leads.len() as u64);
            context.say(format!(
                "{name}: best in {best} of {count} offers, lead {lead:+.2} ± {error:.2}"
            ))?;
        }
        Ok(())
    }

    /// A run that has been given its first fights, and a reward at random for all but the last.
    fn reach_offer(&self, number: u64) -> Result<(Run, Vec<Reward>), Failure> {
        let (mut run, mut dice) = self.new_run(number);
        for _ in 0..=number % (run.road.len() as u64 - 1) {
            take_any_reward(&mut run, &mut dice)?;
            run.apply(Command::Fight(any_open_place(&run, &mut dice)))?;
            run.apply(Command::Finish(Finish::Won))?;
        }
        match run.phase.clone() {
            RunPhase::Reward(offer) => Ok((run, offer)),
            _ => Err(Failure::new("a win offered no reward")),
        }
    }

    /// Both sides play as Club players, because any army beats a weaker one.
    fn mean_margin(
        &mut self,
        mut run: Run,
        reward: Option<usize>,
        games: u64,
    ) -> Result<f64, Failure> {
        match reward {
            Some(index) => _ = run.apply(Command::Take(index))?,
            None => run.phase = RunPhase::Road,
        }
        run.apply(Command::Arrange)?;
        let (places, mut sum) = (run.open_places(), 0.0);
        for (game, &index) in (0..games).zip(places.iter().cycle()) {
            let place = Place {
                strength: Strength::Club,
                ..run.road[run.path.len()].places[index].clone()
            };
            sum += self
                .play(&run, &place, Strength::Club, run.game_seed() ^ game)?
                .margin;
        }
        Ok(sum / games.max(1) as f64)
    }
}

fn any_open_place(run: &Run, dice: &mut Dice) -> usize {
    dice.pick(&run.open_places()).copied().unwrap_or_default()
}

fn take_any_reward(run: &mut Run, dice: &mut Dice) -> Outcome {
    if let RunPhase::Reward(offer) = &run.phase {
        run.apply(Command::Take(dice.below(offer.len())))?;
        run.apply(Command::Arrange)?;
    }
    Ok(())
}
