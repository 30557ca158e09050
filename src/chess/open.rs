//! Opening any chess file as a game.

use std::sync::Arc;

use super::{Army, Catalogue, Code, Game, Level, MatchOptions, Puzzle, Save, UnitFile};
use crate::files::{Document, Home, LoadError, Notice, Source, open_level};

/// Opens a level by its name, or a level or a save by its path.
pub fn open(
    wanted: &str,
    home: &Home,
    notices: &mut Vec<Notice>,
) -> Result<(Game, MatchOptions), LoadError> {
    let catalogue = Catalogue::load(home, notices);
    let (opened, caveat) = open_level(home, wanted, notices, |source| {
        Ok((load(source, &catalogue)?, caveat(source)))
    })?;
    notices.extend(caveat);
    Ok(opened)
}

/// What the player should know about a file that [`load`] has opened.
pub fn caveat(source: &Source) -> Option<Notice> {
    Code::caveat(source).map(|text| Notice::Caveat {
        file: source.name.clone(),
        text,
    })
}

/// The game in a file.
pub fn load(
    source: &Source,
    catalogue: &Arc<Catalogue>,
) -> Result<(Game, MatchOptions), LoadError> {
    match source.kind() {
        Some(Level::KIND) => {
            let game = Game::new(&Level::parse(source)?, catalogue);
            Ok((
                game.map_err(|fault| fault.locate(source))?,
                MatchOptions::default(),
            ))
        }
        Some(Save::KIND) => {
            let save = Save::parse(source)?;
            Ok((
                save.open().map_err(|fault| fault.locate(source))?,
                save.options,
            ))
        }
        Some(Puzzle::KIND) => {
            let game = Puzzle::from_source(source)?.start(catalogue);
            Ok((
                game.map_err(|fault| fault.locate(source))?,
                MatchOptions::default(),
            ))
        }
        None if Code::is_in(source) => {
            let Code { level, players } =
                Code::parse(&source.text, catalogue).map_err(|error| source.error(error))?;
            let game = Game::new(&level, catalogue).map_err(|fault| source.error(fault))?;
            Ok((
                game,
                MatchOptions {
                    players,
                    ..MatchOptions::default()
                },
            ))
        }
        _ => Err(source.not_ours()),
    }
}

/// What a chess file is, for `omenfall check`; `None` for a file of another mode.
pub fn check(
    source: &Source,
    home: &Home,
    notices: &mut Vec<Notice>,
) -> Option<Result<String, LoadError>> {
    if Code::is_in(source) {
        let loaded = load(source, &Catalogue::load(home, notices));
        notices.extend(caveat(source).filter(|_| loaded.is_ok()));
        return Some(loaded.map(|_| "a community code".into()));
    }
    Some(match source.kind()? {
        Army::KIND => Army::check(source, &Catalogue::load(home, notices)),
        Puzzle::KIND => Puzzle::check(source, &Catalogue::load(home, notices)),
        // It may be one of the files in the user's folder, whose faults are not to be told twice.
        UnitFile::KIND => Catalogue::load(home, &mut Vec::new())
            .with_file(source)
            .map(|(_, names)| format!("chess units ({})", names.len())),
        Level::KIND => {
            load(source, &Catalogue::load(home, notices)).map(|_| "a chess level".into())
        }
        Save::KIND => load(source, &Catalogue::built_in()).map(|(game, _)| {
            let age = if game.predates_rules() {
                ", begun under earlier rules"
            } else {
                ""
            };
            format!("a saved chess game{age}")
        }),
        _ => return None,
    })
}
