//! `omenfall dev might`: fights the trial battles behind `assets/might/units.ron`, and prints that file.

use rayon::prelude::*;

use crate::campaign::content::{MightTable, Rules, UnitName};
use crate::cli::{Context, Outcome};
use crate::files::Document;

#[derive(clap::Args)]
pub struct Arguments {
    /// Measure the units that have not changed too, as after a change to the rules of battle
    #[arg(long)]
    all: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let rules = Rules::built_in()?;
    let entry = |name: &String| {
        let kind = UnitName::from(name.as_str());
        let listed = rules.listed_might(&kind).filter(|_| !arguments.all);
        let might = listed.unwrap_or_else(|| rules.measure_might(&kind));
        (name.clone(), (might, rules.fighting_checksum(&kind)))
    };
    let names: Vec<_> = rules.roster.units.keys().collect();
    let entries: Vec<_> = context.busy("Fighting", || names.into_par_iter().map(entry).collect());
    let table = MightTable::from_iter(entries).to_ron()?;
    context.say(format!(
        "// Written by `omenfall dev might`: each unit's might, and a checksum of the unit that was measured.\n{}",
        table.trim_end()
    ))
}
