//! Odds as CSV, for a spreadsheet.

use std::io::{self, Write};
use std::path::Path;

use super::{Odds, Sweep};
use crate::battle::{Fate, Side};
use crate::files::{SaveError, Source, mark_formulas, write_atomic_with};

const RUN_COLUMNS: [&str; 4] = ["battle", "seed", "winner", "rounds"];
const SWEEP_COLUMNS: [&str; 9] = [
    "side",
    "unit",
    "count",
    "runs",
    "wins",
    "share",
    "low",
    "high",
    "mean_dead",
];
const ARMY_COLUMNS: [&str; 6] = ["name", "started", "dead", "fled", "gold_lost", "gems_spent"];

impl Odds {
    /// Whether a file starts as a sheet of runs or of a sweep does.
    pub fn is_csv(head: &Source) -> bool {
        let headers = [RUN_COLUMNS.join(","), SWEEP_COLUMNS.join(",")];
        headers.iter().any(|header| head.text.starts_with(header))
    }

    /// A row for each run of each version, which is given with its name.
    pub fn save_csv(versions: &[(&str, &Self)], path: &Path) -> Result<(), SaveError> {
        save(path, |writer| {
            let mut header = RUN_COLUMNS.map(str::to_owned).to_vec();
            for side in Side::ARMIES.map(Side::key) {
                header.extend(ARMY_COLUMNS.map(|column| format!("{side}_{column}")));
                header.push(format!("{side}_dead_commanders"));
            }
            writer.write_record(header)?;
            versions
                .iter()
                .try_for_each(|(name, odds)| odds.write_rows(name, writer))
        })
    }

    fn write_rows(&self, name: &str, writer: &mut CsvWriter) -> csv::Result<()> {
        for run in &self.runs {
            let army = |side: Side| {
                let lost = run.losses(side);
                let commanders = self.commanders[side as usize].iter().zip(&lost.commanders);
                let fallen = commanders.filter(|&(_, &fate)| fate == Fate::Dead);
                let fallen: Vec<_> = fallen.map(|(name, _)| name.as_str()).collect();
                (
                    as_text(&self.setup.army_name(side)),
                    (
                        lost.started,
                        lost.dead,
                        lost.fled,
                        lost.gold_lost,
                        lost.gems_spent,
                    ),
                    as_text(&fallen.join(" / ")),
                )
            };
            let battle = (as_text(name), run.seed, run.winner.key(), run.rounds);
            writer.serialize((battle, Side::ARMIES.map(army)))?;
        }
        Ok(())
    }
}

impl Sweep {
    /// A row for each count that could be fought.
    pub fn save_csv(&self, path: &Path) -> Result<(), SaveError> {
        save(path, |writer| {
            writer.write_record(SWEEP_COLUMNS)?;
            self.points.iter().try_for_each(|point| {
                let wins = point.wins;
                let squad = (self.squad.side.key(), as_text(&self.unit), point.count);
                let figures = [wins.share, wins.low, wins.high, point.dead.mean];
                writer.serialize((
                    squad,
                    point.runs,
                    wins.count,
                    figures.map(|figure| format!("{figure:.4}")),
                ))
            })
        })
    }
}

fn as_text(name: &str) -> String {
    mark_formulas(name, '\'')
}

type CsvWriter<'a> = csv::Writer<&'a mut dyn Write>;

fn save(
    path: &Path,
    fill: impl FnOnce(&mut CsvWriter) -> csv::Result<()>,
) -> Result<(), SaveError> {
    write_atomic_with(path, |file| {
        let mut writer = csv::WriterBuilder::new()
            .has_headers(false)
            .from_writer(file);
        fill(&mut writer).map_err(|error| match error.into_kind() {
            // Kept as it is, so that a closed pipe still ends quietly.
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
        writer.flush()
    })
}
