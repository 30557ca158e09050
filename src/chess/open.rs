//! Opening any chess file as a game.

use std::sync::Arc;

use super::{
    Army, Catalogue, Code, Fen, Game, GameTree, Level, MatchOptions, Pgn, Puzzle, Save,
    SavedAnalysis, UnitFile,
};
use crate::files::{Document, Home, LoadError, Notice, Source, open_level};
use crate::text::counted;

/// Opens a level by its name, or any chess file by its path. `chosen` is the index of a game in a
/// PGN file, whose first is taken otherwise.
pub fn open(
    wanted: &str,
    chosen: Option<usize>,
    home: &Home,
    notices: &mut Vec<Notice>,
) -> Result<(Game, MatchOptions), LoadError> {
    let catalogue = Catalogue::load(home, notices);
    let (opened, caveat) = open_level(home, wanted, notices, |source| {
        let opened = match chosen {
            Some(index) => main_line(&load_tree(source, index, &catalogue)?),
            None => load(source, &catalogue)?,
        };
        Ok((opened, caveat_of_game(source, chosen)))
    })?;
    notices.extend(caveat);
    Ok(opened)
}

/// The same, with the variations and comments that the file has.
pub fn open_tree(
    wanted: &str,
    chosen: Option<usize>,
    home: &Home,
    notices: &mut Vec<Notice>,
) -> Result<GameTree, LoadError> {
    let catalogue = Catalogue::load(home, notices);
    let (tree, caveat) = open_level(home, wanted, notices, |source| {
        let tree = load_tree(source, chosen.unwrap_or(0), &catalogue)?;
        let caveat = match Pgn::is_in(source) {
            true => first_of_several(&Pgn::parse(source)?, chosen).map(|text| notice(source, text)),
            false => caveat(source).filter(|_| source.kind().is_none()),
        };
        Ok((tree, caveat))
    })?;
    notices.extend(caveat);
    Ok(tree)
}

/// What the player should know about a file that [`load`] has opened.
pub fn caveat(source: &Source) -> Option<Notice> {
    caveat_of_game(source, None)
}

fn caveat_of_game(source: &Source, chosen: Option<usize>) -> Option<Notice> {
    const MAIN_LINE: &str = "only the main line is played";

    let caveats: Vec<String> = if Pgn::is_in(source) {
        let pgn = Pgn::parse(source).ok()?;
        let branches = pgn.games().get(chosen.unwrap_or(0))?.has_variations;
        let several = first_of_several(&pgn, chosen).into_iter();
        several.chain(branches.then(|| MAIN_LINE.into())).collect()
    } else if Fen::is_in(source) {
        let fen = Fen::parse(&source.text, &Catalogue::built_in()).ok()?;
        fen.caveats.into_iter().map(String::from).collect()
    } else if source.kind() == Some(SavedAnalysis::KIND) {
        vec![MAIN_LINE.into()]
    } else {
        Code::caveat(source).into_iter().collect()
    };
    (!caveats.is_empty()).then(|| notice(source, caveats.join("; ")))
}

fn first_of_several(pgn: &Pgn, chosen: Option<usize>) -> Option<String> {
    let count = pgn.games().len();
    (count > 1 && chosen.is_none()).then(|| format!("this is the first of its {count} games"))
}

fn notice(source: &Source, text: String) -> Notice {
    let file = source.name.clone();
    Notice::Caveat { file, text }
}

fn main_line(tree: &GameTree) -> (Game, MatchOptions) {
    (tree.main_game(), tree.options().clone())
}

/// A game in a file, with its variations. Only a PGN file has any `index` but 0.
pub fn load_tree(
    source: &Source,
    index: usize,
    catalogue: &Arc<Catalogue>,
) -> Result<GameTree, LoadError> {
    if Pgn::is_in(source) {
        Pgn::parse(source)?.read(index, catalogue)
    } else if index > 0 {
        Err(source.error("only a PGN file holds more than one game"))
    } else if source.kind() == Some(SavedAnalysis::KIND) {
        SavedAnalysis::load(source)
    } else {
        load(source, catalogue).map(|(game, options)| GameTree::new(game, options))
    }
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
                game.map_err(|problem| problem.locate(source))?,
                MatchOptions::default(),
            ))
        }
        Some(Save::KIND) => {
            let save = Save::parse(source)?;
            Ok((
                save.open().map_err(|problem| problem.locate(source))?,
                save.options,
            ))
        }
        Some(Puzzle::KIND) => {
            let game = Puzzle::from_source(source)?.start(catalogue);
            Ok((
                game.map_err(|problem| problem.locate(source))?,
                MatchOptions::default(),
            ))
        }
        Some(SavedAnalysis::KIND) => Ok(main_line(&SavedAnalysis::load(source)?)),
        None if Pgn::is_in(source) => Ok(main_line(&load_tree(source, 0, catalogue)?)),
        None if Fen::is_in(source) => {
            let fen = Fen::parse(&source.text, catalogue).map_err(|error| source.error(error))?;
            let game = Game::new(&fen.level, catalogue).map_err(|problem| source.error(problem))?;
            Ok((game, MatchOptions::default()))
        }
        None if Code::is_in(source) => {
            let Code { level, players } =
                Code::parse(&source.text, catalogue).map_err(|error| source.error(error))?;
            let game = Game::new(&level, catalogue).map_err(|problem| source.error(problem))?;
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
    if Pgn::is_in(source) {
        return Some(check_pgn(source, &Catalogue::load(home, notices)));
    }
    if Fen::is_in(source) || Code::is_in(source) {
        let loaded = load(source, &Catalogue::load(home, notices));
        notices.extend(caveat(source).filter(|_| loaded.is_ok()));
        let what = if Fen::is_in(source) {
            "a FEN position"
        } else {
            "a community code"
        };
        return Some(loaded.map(|_| what.into()));
    }
    Some(match source.kind()? {
        Army::KIND => Army::check(source, &Catalogue::load(home, notices)),
        Puzzle::KIND => Puzzle::check(source, &Catalogue::load(home, notices)),
        // It may be one of the files in the user's folder, whose problems are not to be told twice.
        UnitFile::KIND => Catalogue::load(home, &mut Vec::new())
            .with_file(source)
            .map(|(_, names)| format!("chess units ({})", names.len())),
        SavedAnalysis::KIND => SavedAnalysis::load(source).map(|_| "a chess analysis".into()),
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

fn check_pgn(source: &Source, catalogue: &Arc<Catalogue>) -> Result<String, LoadError> {
    let pgn = Pgn::parse(source)?;
    let count = pgn.games().len();
    (0..count).try_for_each(|index| pgn.read(index, catalogue).map(drop))?;
    Ok(format!("a PGN file of {}", counted(count, "game")))
}
