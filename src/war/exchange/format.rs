//! The kinds of export: writing each, and knowing one again.

use std::path::Path;

use super::bundle::{self, is_zip};
use super::json_file::WithHistory;
use super::{Content, Import, extension, json_export, max_bytes, sheet_export};
use crate::files::{SaveError, decode_text, read_bytes, write_atomic};
use crate::war::terms::terms;
use crate::war::{Battle, War};

terms! {
    Format as "format" {
        Everything "everything" "Everything",
        Bundle "bundle" "Armies and factions, zipped",
        ArmySheet "armies-csv" "Armies for a spreadsheet",
        FactionSheet "factions-csv" "Factions for a spreadsheet",
        Armies "armies-json" "Armies as JSON",
        Factions "factions-json" "Factions as JSON",
        History "history-json" "History as JSON",
        Template "template" "Army sheet template",
        Log "log" "The log as text",
    }
}

impl Format {
    /// The name that Fantasy War Sim gives such a file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Everything => "war_table_export.json",
            Self::Bundle => "war_table_content_bundle.zip",
            Self::ArmySheet => "war_table_armies.csv",
            Self::FactionSheet => "war_table_factions.csv",
            Self::Armies => "war_table_armies.json",
            Self::Factions => "war_table_factions.json",
            Self::History => "war_table_history.json",
            Self::Template => "war_table_armies_template.csv",
            Self::Log => "war_table_log.txt",
        }
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        let usual = [Self::ArmySheet, Self::Bundle, Self::Everything, Self::Log];
        usual
            .into_iter()
            .find(|format| extension(Path::new(format.file_name())) == extension(path))
    }

    pub fn bytes(self, war: &War) -> std::io::Result<Vec<u8>> {
        Ok(match self {
            Self::Everything => {
                serde_json::to_vec_pretty(&WithHistory::new(json_export::everything(war), war))?
            }
            Self::Armies => serde_json::to_vec_pretty(&json_export::armies(war))?,
            Self::Factions => serde_json::to_vec_pretty(&json_export::factions(war))?,
            Self::History => {
                serde_json::to_vec_pretty(&WithHistory::new(json_export::history(), war))?
            }
            Self::Bundle => bundle::write(war)?,
            Self::ArmySheet => sheet_export::armies(war).into(),
            Self::FactionSheet => sheet_export::factions(war).into(),
            Self::Template => sheet_export::TEMPLATE.into(),
            Self::Log => war.log().into(),
        })
    }

    /// Writes the file, unless it could not be imported again.
    pub fn export(self, war: &War, path: &Path) -> Result<(), SaveError> {
        let bytes = || {
            self.bytes(war)
                .map_err(|error| SaveError::from_io(path, &error))
        };
        // Reading a large file takes as much memory again, so it is given up and then made afresh.
        if self != Self::Log
            && let Err(problems) =
                Import::parse_cow(&path.to_string_lossy(), bytes()?.into(), &war.classes)
        {
            let cause = problems.listed.first().map_or("", |problem| &problem.cause);
            let cause = format!("it could not be imported again: {cause}");
            return Err(SaveError::new(path, cause));
        }
        write_atomic(path, &bytes()?)
    }

    /// Whether the war has nothing of what such a file is for.
    pub fn is_empty(self, war: &War) -> bool {
        let (armies, factions) = (war.armies.is_empty(), war.factions.is_empty());
        match self {
            Self::Everything => {
                armies && factions && war.history.is_empty() && war.battle == Battle::default()
            }
            Self::Bundle | Self::Factions => armies && factions,
            Self::ArmySheet | Self::Armies => armies,
            Self::FactionSheet => factions,
            Self::History => war.history.is_empty(),
            Self::Log => war.history.is_empty() && war.journal.is_empty(),
            Self::Template => false,
        }
    }

    /// Whether the file at `path` is such an export, with nothing of anyone else's added to it.
    pub fn is_in(self, path: &Path, war: &War) -> bool {
        let Ok(bytes) = read_bytes(path, max_bytes(path)) else {
            return false;
        };
        let content = match self {
            Self::Template => return bytes == sheet_export::TEMPLATE.as_bytes(),
            Self::Log => return war.is_log(&decode_text(bytes)),
            Self::Bundle if !bundle::holds_nothing_else(&bytes) => return false,
            _ if self != Self::Bundle && is_zip(&bytes) => return false,
            _ => match Import::parse_cow(&path.to_string_lossy(), bytes.into(), &war.classes) {
                Ok(import) if import.passed_over.is_empty() => import.content,
                _ => return false,
            },
        };
        match (self, content) {
            (Self::Bundle, _) => true,
            (Self::ArmySheet, Content::Rows { factions, .. }) => factions.is_empty(),
            (Self::FactionSheet, Content::Rows { armies, .. }) => armies.is_empty(),
            (Self::Armies, Content::Additions { factions, .. }) => factions.is_none(),
            (Self::Factions, Content::Additions { factions, .. }) => factions.is_some(),
            (Self::Everything, Content::Parts(parts)) => parts.armies.is_some(),
            (Self::History, Content::Parts(parts)) => parts.is_only_history(),
            _ => false,
        }
    }
}
