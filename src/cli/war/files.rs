//! `war import`, `export`, `armies` and `list`, and the war table's part of `check`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Context, Failure, Outcome, Wars};
use crate::cli::Force;
use crate::files::{Document, Home, LoadError, MAX_FILE_BYTES, Notice, Source, head_of, one_line};
use crate::war::exchange::{Format, Import, Summary, is_exchange_file};
use crate::war::{Command, Event, SavedWars, Term, War, WarChoice};

#[derive(clap::Args)]
pub struct ImportArguments {
    file: PathBuf,
    /// Say what would change, and change nothing
    #[arg(long)]
    preview: bool,
}

#[derive(clap::Args)]
pub struct ExportArguments {
    file: PathBuf,
    /// everything, bundle, armies-csv, factions-csv, armies-json, factions-json, history-json,
    /// template or log [default: by the file's extension]
    #[arg(long = "as", value_name = "FORMAT")]
    format: Option<String>,
    #[command(flatten)]
    force: Force,
}

#[derive(clap::Args)]
pub struct ListArguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn import(arguments: &ImportArguments, wars: &Wars, context: &mut Context) -> Outcome {
    let mut table = wars.open()?;
    let import = Import::read(&arguments.file, &table.war().classes)
        .map_err(|problems| Failure::new(format!("{problems}\nNothing was imported.")))?;
    if arguments.preview {
        describe(&import.preview(table.war())?, table.war(), context)?;
        return context.say("This was a preview: nothing was imported.");
    }
    let events = table.send(Command::Import(import.into()))?;
    if let Some(error) = table.save_error() {
        return Err(Failure::new(error));
    }
    events.iter().try_for_each(|event| match event {
        Event::Imported(summary) => describe(summary, table.war(), context),
        other => context.say(other),
    })
}

fn describe(summary: &Summary, war: &War, context: &mut Context) -> Outcome {
    context.say(format!("Into \"{}\":", one_line(&war.name)))?;
    let lines = summary.lines();
    lines
        .iter()
        .try_for_each(|line| context.say(one_line(line)))
}

pub fn export(arguments: &ExportArguments, wars: &Wars, context: &mut Context) -> Outcome {
    let file = &arguments.file;
    let unclear = || {
        Failure::new(format!(
            "{}: end the name with .csv, .zip, .json or .txt, or give --as",
            file.display()
        ))
    };
    let format = match &arguments.format {
        Some(name) => Format::parse(name)?,
        None => Format::of_path(file).ok_or_else(unclear)?,
    };
    let table = wars.open()?;
    let (war, force) = (table.war(), arguments.force);
    if format.is_empty(war) {
        let name = one_line(&war.name);
        force.refuse(file, format!("\"{name}\" has nothing to put in its place"))?;
    }
    let what = format!("an export as {}", format.id());
    force.guard(file, &what, |_| format.is_in(file, war))?;
    format.export(war, file)?;
    if file != Path::new("-") {
        context.tell(format!("{format}: written to {}", file.display()));
    }
    Ok(())
}

pub fn armies(arguments: &ListArguments, wars: &Wars, context: &mut Context) -> Outcome {
    let table = wars.open()?;
    let war = table.war();
    let doctrines = |army: &crate::war::Army| {
        army.doctrines
            .iter()
            .map(|training| training.id())
            .collect::<Vec<_>>()
    };
    if arguments.json {
        let armies = war.armies.iter().map(|army| {
            json!({
                "name": army.name,
                "class": army.class,
                "size": army.size,
                "str": army.str,
                "faction": army.faction,
                "notes": army.notes,
                "doctrines": doctrines(army),
            })
        });
        return context.say_json(&armies.collect::<Value>());
    }
    if war.armies.is_empty() {
        context.tell(format!(
            "\"{}\" has no saved armies. `omenfall war import FILE` adds some.",
            war.name
        ));
    }
    war.armies.iter().try_for_each(|army| {
        let trained: String = doctrines(army).iter().flat_map(|id| ["+", id]).collect();
        let stats = format!(
            "{}:{}/{}{trained}",
            army.class.as_str(),
            army.size,
            army.str
        );
        let line = format!(
            "{:<24}  {:<16}  {stats}  {}",
            army.name,
            army.faction_label(),
            army.notes
        );
        context.say(line.replace(char::is_control, " ").trim_end())
    })
}

pub fn list(arguments: &ListArguments, wars: &Wars, context: &mut Context) -> Outcome {
    let (all, current) = (wars.saves.list(), wars.saves.current());
    let open = current.unwrap_or_else(|error| {
        context.tell(format!("warning: {error}"));
        None
    });
    let is_open = |path: &PathBuf| Some(path) == open.as_ref();
    if arguments.json {
        let wars = all.iter().map(|war| json!({"name": war.name, "file": war.path.to_string_lossy(), "open": is_open(&war.path)}));
        return context.say_json(&wars.collect::<Value>());
    }
    all.iter().try_for_each(|war| {
        context.say(format!(
            "{} {}",
            if is_open(&war.path) { '*' } else { ' ' },
            one_line(&war.name)
        ))
    })
}

pub fn check(source: &Source, _: &Home, _: &mut Vec<Notice>) -> Option<Result<String, LoadError>> {
    match source.kind()? {
        War::KIND => Some(War::load(source).map(|_| "a war".into())),
        WarChoice::KIND => {
            Some(WarChoice::parse(source).map(|_| "the choice of an open war".into()))
        }
        _ => None,
    }
}

/// `None` unless the file is named like a sheet, a bundle or a JSON export, or is a war too large to
/// be read as other files are.
pub fn check_exchange(file: &str, home: &Home) -> Option<Result<String, LoadError>> {
    let path = Some(Path::new(file)).filter(|path| is_exchange(path) || is_long_war(path))?;
    let classes = SavedWars::new(home)
        .open_current()
        .map(|table| table.war().classes.clone());
    Some(match Import::read(path, &classes.unwrap_or_default()) {
        Ok(import) => {
            let rest = import
                .warnings
                .iter()
                .cloned()
                .chain(import.passed_over.lines());
            let rest = rest.map(|line| format!("\n{}", one_line(&line)));
            Ok("a file for `omenfall war import`".to_owned() + &rest.collect::<String>())
        }
        Err(problems) => Err(LoadError::new(
            file,
            format!("cannot be imported\n{problems}"),
        )),
    })
}

/// A file that the game wrote is what its first word says, whatever it is called.
fn is_exchange(path: &Path) -> bool {
    is_exchange_file(path) && !head_of(path).is_some_and(|head| head.is_document())
}

fn is_long_war(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.len() > MAX_FILE_BYTES)
        && head_of(path).is_some_and(|head| head.kind() == Some(War::KIND))
}
