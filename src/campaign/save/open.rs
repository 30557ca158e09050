//! Opening any of the campaign's files.

use std::path::Path;
use std::sync::Arc;

use super::{Save, SavedFormations};
use crate::battle::Roster;
use crate::campaign::content::{CampaignData, Rules};
use crate::campaign::map::Map;
use crate::campaign::setup::{self, GameSetup};
use crate::campaign::state::Campaign;
use crate::campaign::text;
use crate::files::{Document, Home, LoadError, Notice, Source, open_level};

/// A saved game, or a new one among computers on a map. `level` is a path or a level's name.
///
/// `nations` take a new game's seats, or with none the map's own do.
pub fn open_game(
    home: &Home,
    level: &str,
    nations: &[String],
    seed: impl Fn() -> u64,
    notices: &mut Vec<Notice>,
) -> Result<Campaign, LoadError> {
    let mut of_rules = Vec::new();
    let opened = open_level(home, level, notices, |source| {
        if source.kind() == Some(Save::KIND) {
            if !nations.is_empty() {
                return Err(source.error("a saved game already has its nations"));
            }
            return Save::open(source);
        }
        of_rules.clear();
        among_computers(source, nations, Rules::load(home, &mut of_rules)?, seed())
    });
    notices.append(&mut of_rules);
    opened
}

fn among_computers(
    source: &Source,
    nations: &[String],
    rules: Rules,
    seed: u64,
) -> Result<Campaign, LoadError> {
    let mut map = Map::load(source, &rules)?;
    let setup = match nations {
        [] => Ok(GameSetup::of_computers(&map, &rules, seed)),
        _ => GameSetup::of_nations(nations, &mut map, &rules, seed),
    };
    let game = setup.and_then(|setup| setup::new_game(&map, &setup, Arc::new(rules)));
    game.map_err(|refusal| source.error(refusal))
}

/// The campaign's part of `omenfall check`.
pub fn check_file(
    source: &Source,
    home: &Home,
    notices: &mut Vec<Notice>,
) -> Option<Result<String, LoadError>> {
    let folder = Path::new(&source.name).parent();
    let mut merged = |what: &str| {
        Rules::load(home, notices)?.add_file(source)?;
        Ok(what.to_owned())
    };
    Some(match source.kind()? {
        CampaignData::KIND => merged("campaign lore"),
        // Any other roster is a battle's, and cannot use what the campaign adds.
        Roster::KIND if folder?.ends_with("assets/campaign") => merged("a campaign's roster"),
        Map::KIND => Rules::load(home, notices)
            .and_then(|rules| Map::load(source, &rules))
            .map(|map| {
                format!(
                    "a map of {} provinces for {} realms",
                    map.size(),
                    map.realms()
                )
            }),
        Save::KIND => {
            Save::open(source).map(|game| format!("a saved campaign ({})", text::caption(&game)))
        }
        SavedFormations::KIND => SavedFormations::parse(source).map(|_| "saved formations".into()),
        _ => return None,
    })
}
