//! `omenfall campaign`: turns with the computer ruling every realm, and maps from the generator.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use super::{Context, Force, Outcome};
use crate::campaign::ai;
use crate::campaign::content::Rules;
use crate::campaign::map::{Map, MapRecipe};
use crate::campaign::rules::religion;
use crate::campaign::save::{self, Save};
use crate::campaign::state::{Campaign, RealmId};
use crate::dice::fresh_seed;
use crate::files::{Document, LoadError, Source, checksum, one_line, write_atomic};

const MAX_TURNS: i64 = 10_000;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play turns with the computer ruling every nation
    Run(Arguments),
    /// Write a generated map out in full, to change by hand
    Map(MapArguments),
}

#[derive(clap::Args)]
pub struct MapArguments {
    /// From 2 to 6
    #[arg(long, value_name = "N")]
    realms: usize,
    /// At least 12 for each realm, and at most 2000
    #[arg(long, value_name = "N")]
    provinces: usize,
    /// Repeat a map; left out, a seed is drawn and printed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// A map or a saved game, by name or path
    level: String,
    /// How many turns to play, unless the game is won sooner
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MAX_TURNS))]
    turns: u32,
    /// Repeat a new game; left out, a seed is drawn and printed. A save has its own dice.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The nations of a new game, in the order of their seats; left out, the map's own
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    nations: Vec<String>,
    /// Save the game afterwards
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    turn: u32,
    winner: Option<&'a str>,
    battles: u32,
    rituals: u32,
    casts: &'a BTreeMap<String, u32>,
    nations: Vec<Nation<'a>>,
}

#[derive(Serialize)]
struct Nation<'a> {
    name: &'a str,
    provinces: usize,
    gold: i32,
    units: usize,
    candles: i32,
    thrones: i32,
    fell: Option<u32>,
}

pub fn run(command: &Command, context: &mut Context) -> Outcome {
    match command {
        Command::Run(arguments) => play(arguments, context),
        Command::Map(arguments) => draw_map(arguments, context),
    }
}

fn draw_map(arguments: &MapArguments, context: &mut Context) -> Outcome {
    let (force, out) = (arguments.force, &arguments.out);
    force.guard(out, "an unedited map from this command", |head| {
        head.holds::<Map>() && Source::read(out).is_ok_and(|old| is_unedited(&old.text))
    })?;
    let rules = Rules::load(&context.home, &mut context.notices)?;
    let map = Map::of_recipe(MapRecipe {
        realms: arguments.realms,
        provinces: arguments.provinces,
        seed: None,
    });
    map.check(&rules)
        .map_err(|problem| LoadError::new(arguments.out.display(), problem))?;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    if arguments.seed.is_none() {
        context.tell(format!("Seed {seed}."));
    }
    let text = map.drawn(&rules, seed).to_checked_ron(&arguments.out)?;
    let written = Source::new(out.display(), format!("{}\n{text}", stamp(&text)));
    Map::load(&written, &rules)?;
    Ok(write_atomic(&arguments.out, written.text.as_bytes())?)
}

/// A generated map's first line, by which a later run can tell that it holds nobody's work.
fn stamp(map: &str) -> String {
    format!("// Generated, with checksum {}.", checksum(map.as_bytes()))
}

fn is_unedited(file: &str) -> bool {
    file.split_once('\n')
        .is_some_and(|(first_line, map)| first_line == stamp(map))
}

fn play(arguments: &Arguments, context: &mut Context) -> Outcome {
    if let Some(path) = &arguments.save {
        arguments
            .force
            .guard_document::<Save>(path, "a saved campaign")?;
    }
    let drawn = OnceCell::new();
    let seed = || (arguments.seed).unwrap_or_else(|| *drawn.get_or_init(fresh_seed));
    let mut game = save::open_game(
        &context.home,
        &arguments.level,
        &arguments.nations,
        seed,
        &mut context.notices,
    )?;
    if let Some(seed) = drawn.get() {
        context.tell(format!("Seed {seed}."));
    }
    let progress = context.progress(arguments.turns.into());
    for _ in progress.wrap_iter(0..arguments.turns) {
        if game.religion.winner.is_some() {
            break;
        }
        ai::play_month(&mut game);
    }
    drop(progress);
    if let Some(path) = &arguments.save {
        Save::of(&game).save(path)?;
    }
    let summary = Summary::of(&game);
    if arguments.json {
        context.say_json(&summary)
    } else {
        context.say(summary.text(&game.name))
    }
}

impl<'a> Summary<'a> {
    fn of(game: &'a Campaign) -> Self {
        let nation = |realm: RealmId| {
            let bodies = game.province_ids().flat_map(|id| game.bodies_in(id));
            Nation {
                name: &game[realm].nation,
                provinces: (game.provinces.iter().filter(|land| land.owner == realm)).count(),
                gold: game[realm].gold,
                units: bodies.filter(|&(owner, _)| owner == realm).count(),
                candles: game.total_candles(realm),
                thrones: religion::throne_points(game, realm).total,
                fell: game[realm].fell,
            }
        };
        Self {
            turn: game.turn,
            winner: game
                .religion
                .winner
                .map(|realm| game[realm].nation.as_str()),
            battles: game.military.fought,
            rituals: game.magic.cast,
            casts: &game.tally.casts,
            nations: game.players().map(nation).collect(),
        }
    }

    fn text(&self, map: &str) -> String {
        let verdict = one_line(self.winner.unwrap_or("Nobody"));
        let map = one_line(map);
        let names = self.nations.iter().map(|one| one.name.chars().count());
        let width = names.max().unwrap_or(0);
        let mut lines = vec![
            format!("{map}, turn {}. {verdict} has won.", self.turn),
            format!("Battles: {}; rituals: {}.\n", self.battles, self.rituals),
            format!(
                "{:width$} provinces      gold     units   candles   thrones",
                ""
            ),
        ];
        lines.extend(self.nations.iter().map(|one| {
            let fate = one.fell.map(|turn| format!("  fell on turn {turn}"));
            format!(
                "{:width$} {:9} {:9} {:9} {:9} {:9}{}",
                one_line(one.name),
                one.provinces,
                one.gold,
                one.units,
                one.candles,
                one.thrones,
                fate.unwrap_or_default()
            )
        }));
        lines.join("\n")
    }
}
