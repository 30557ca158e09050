//! `omenfall battle nation`: whom a nation can field.

use serde_json::{Map, Value, json};

use super::{Context, Outcome, RosterChoice};
use crate::battle::{Nation, Roster};
use crate::cli::Failure;
use crate::files::{find_name, one_line, unknown_name};
use crate::text::{capitalised, joined};

#[derive(clap::Args)]
pub struct Arguments {
    /// The nation's name. An imported one needs its era only if it has several: "Ulm (middle)"
    name: String,
    #[command(flatten)]
    roster: RosterChoice,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let roster = arguments.roster.open_for_reading(context)?;
    let (name, nation) = find(&roster, arguments.name.trim())?;
    let ranks = [
        ("troops", &nation.troops),
        ("commanders", &nation.commanders),
        ("heroes", &nation.heroes),
        ("gods", &nation.gods),
    ];
    if arguments.json {
        let shown = |key: &String| match roster.units.get(key) {
            Some(unit) if !unit.name.is_empty() => unit.name.clone(),
            _ => key.clone(),
        };
        let mut fields = Map::from_iter([("name".into(), json!(name))]);
        let names = ranks.map(|(rank, keys)| (rank.into(), keys.iter().map(shown).collect()));
        fields.extend(names);
        let keys = ranks.map(|(rank, keys)| (rank.to_owned(), json!(keys)));
        fields.extend([
            ("keys".into(), Value::from_iter(keys)),
            ("about".into(), json!(nation.about)),
            ("unmodelled".into(), json!(nation.unmodelled)),
        ]);
        return context.say_json(&fields);
    }
    let mut lines = vec![name.clone()];
    lines.extend(Some(nation.about.clone()).filter(|about| !about.is_empty()));
    for (heading, list) in ranks
        .into_iter()
        .chain([("not modelled", &nation.unmodelled)])
    {
        if !list.is_empty() {
            lines.push(format!("{}: {}", capitalised(heading), joined(list, ", ")));
        }
    }
    let lines: Vec<_> = lines.iter().map(|line| one_line(line)).collect();
    context.say(lines.join("\n"))
}

fn find<'a>(roster: &'a Roster, wanted: &str) -> Result<(&'a String, &'a Nation), Failure> {
    let nations = || roster.nations.iter();
    if let Some(found) = find_name(wanted, roster.nations.keys()).and_then(|n| nations().nth(n)) {
        return Ok(found);
    }
    let has_name = |(key, _): &(&String, _)| {
        let without_era = key.split_once(" (").map(|(name, _)| name);
        find_name(wanted, without_era).is_some()
    };
    match nations().filter(has_name).collect::<Vec<_>>()[..] {
        [] => Err(unknown_name("nation", wanted, roster.nations.keys())),
        [only] => Ok(only),
        ref eras => {
            let names = eras.iter().map(|(key, _)| format!("\"{}\"", one_line(key)));
            Err(format!("give the era too: {}", joined(names, " or ")))
        }
    }
    .map_err(Failure::new)
}
