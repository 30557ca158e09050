//! `omenfall battle import`: Dominions tables and mods into a roster.

use std::path::{Path, PathBuf};

use crate::battle::Roster;
use crate::battle::import::{Import, import};
use crate::cli::{Context, Force, Outcome};
use crate::files::Document;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of dom5inspector's tables, a folder that holds it, or a zip of either
    #[arg(value_name = "DOWNLOAD")]
    download: PathBuf,
    /// Mods to apply, in order
    #[arg(value_name = "MOD.dm")]
    mods: Vec<PathBuf>,
    /// Where to write the roster
    #[arg(long, value_name = "ROSTER.ron")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Try every weapon and spell in a fight of its own, and list those that do nothing
    #[arg(long)]
    check: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let Arguments {
        download,
        mods,
        out,
        force,
        check,
        json,
    } = arguments;
    force.guard_document::<Roster>(out, "a roster")?;
    let ours = Roster::load(&context.home, &mut context.notices)?;
    let mut imported = context.busy("Importing", || import(download, mods, &ours))?;
    if *check {
        context.busy("Fighting trials", || imported.check());
    }
    let Import { roster, report, .. } = imported;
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
