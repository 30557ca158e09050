//! The import, on the small tables in `tests/fixtures/battle/tables`.

mod bad_tables;
mod cards;
mod commands;
mod downloads;
mod mods;
mod nations;
mod spells;
mod units;
mod worked_examples;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Import, import};
use crate::battle::{Army, Commander, Level, Roster, Setup, Squad, Terrain, Unit, Weapon};
use crate::files::LoadError;

/// A copy of the tables that a test may change.
struct Tables(TempDir);

impl Tables {
    fn new() -> Self {
        let copy = tempfile::tempdir().unwrap();
        let originals = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/battle/tables");
        for file in fs::read_dir(originals).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
        }
        Self(copy)
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn rewrite(self, table: &str, change: impl FnOnce(String) -> String) -> Self {
        let text = fs::read_to_string(self.path(table)).unwrap();
        fs::write(self.path(table), change(text)).unwrap();
        self
    }

    /// With one more unit, which has ordinary stats and these other cells.
    fn with_unit(self, id: u32, name: &str, cells: &[(&str, &str)]) -> Self {
        self.rewrite("BaseU.csv", |text| {
            let id = id.to_string();
            let usual = [("id", &id[..]), ("name", name), ("hp", "10"), ("size", "2")];
            let cell = |column| {
                let found = usual.iter().chain(cells).find(|(it, _)| *it == column);
                found.map_or("", |&(_, cell)| cell)
            };
            let row: Vec<_> = text.lines().next().unwrap().split('\t').map(cell).collect();
            format!("{text}{}\n", row.join("\t"))
        })
    }

    fn import(&self, mods: &[&[u8]]) -> Result<Import, LoadError> {
        let write = |(number, bytes)| {
            let path = self.path(&format!("mod{number}.dm"));
            fs::write(&path, bytes).unwrap();
            path
        };
        let mods: Vec<_> = mods.iter().enumerate().map(write).collect();
        import(self.0.path(), &mods, &Roster::default())
    }
}

fn plain() -> Import {
    Tables::new().import(&[]).unwrap()
}

fn modded(text: impl AsRef<[u8]>) -> Import {
    Tables::new().import(&[text.as_ref()]).unwrap()
}

impl Import {
    #[track_caller]
    fn unit(&self, id: u32) -> &Unit {
        self.roster
            .units
            .values()
            .find(|unit| unit.id == Some(id))
            .unwrap()
    }

    fn weapons_of(&self, id: u32) -> Vec<&Weapon> {
        self.unit(id)
            .weapons
            .iter()
            .map(|key| &self.roster.weapons[key])
            .collect()
    }

    /// The names of the units that take the field for a squad of this one.
    fn fielded(&self, unit: &str, count: u32, terrain: Terrain) -> Vec<String> {
        let squad = Squad {
            unit: unit.to_owned(),
            count,
            ..Squad::default()
        };
        let commander = Commander {
            unit: "Banneret".to_owned(),
            squads: vec![squad],
            ..Commander::default()
        };
        let army = Army {
            commanders: vec![commander],
            ..Army::default()
        };
        let level = Level {
            terrain,
            attacker: army.clone(),
            defender: army,
            ..Level::default()
        };
        let setup = Setup::new(&level, &self.roster).unwrap();
        let members = setup.deployment.squads[1].members.iter();
        let each =
            members.map(|(it, count)| vec![setup.units[it.kind].name.clone(); *count as usize]);
        each.flatten().collect()
    }

    /// The warnings about the mods, each from its line number on.
    fn mod_warnings(&self) -> Vec<&str> {
        let warnings = self.report.warnings.listed.iter();
        warnings
            .filter_map(|warning| Some(warning.split_once(".dm:")?.1))
            .collect()
    }
}
