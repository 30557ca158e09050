//! `omenfall battle import`: Dominions tables and mods into a roster.

use std::path::{Path, PathBuf};

use crate::battle::Roster;
use crate::battle::import::{Import, import};
use crate::cli::{Context, Force, Outcome};
use crate::files::Document;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that holds BaseU.csv and the other dom5inspector tables
    #[arg(value_name = "TABLES_DIR")]
    tables: PathBuf,
    /// Mods to apply, in order
    #[arg(value_name = "MOD.dm")]
    mods: Vec<PathBuf>,
    /// Where to write the roster
    #[arg(long, value_name = "ROSTER.ron")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let Arguments {
        tables,
        mods,
        out,
        force,
        json,
    } = arguments;
    force.guard_document::<Roster>(out, "a roster")?;
    let ours = Roster::load(&context.home, &mut context.notices)?;
    let Import { roster, report } = context.busy("Importing", || import(tables, mods, &ours))?;
    roster.save(out)?;
    for warning in &report.warnings.listed {
        context.tell(format!("warning: {warning}"));
    }
    let unlisted = report.warnings.count - report.warnings.listed.len();
    if unlisted > 0 {
        context.tell(format!("warning: and {unlisted} more"));
    }
    if out == Path::new("-") {
        // Standard output holds the roster.
        context.tell(report);
        Ok(())
    } else if *json {
        context.say_json(&report)
    } else {
        context.say(format!("Wrote {}.\n\n{report}", out.display()))
    }
}
