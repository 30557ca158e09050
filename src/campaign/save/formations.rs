//! How a commander draws up its squads, apart from any commander: to copy, and to keep.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::campaign::command::Command;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::state::{Commander, CommanderId, Script, Squad, Tactics};
use crate::files::{Document, Home, Store, Version};
use crate::text::{Label, joined};

const FILE: &str = "campaign-formations.ron";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PartyFormation {
    /// Where the commander stands.
    pub at: Option<(i32, i32)>,
    /// Each with the kind of troops that it was made for.
    pub squads: Vec<(String, Tactics)>,
}

impl PartyFormation {
    pub fn of(commander: &Commander) -> Self {
        let squads = commander.squads.iter();
        Self {
            at: commander.script.at,
            squads: squads
                .map(|squad| (kind_of(squad).to_owned(), squad.tactics))
                .collect(),
        }
    }

    /// Each squad takes the part that was made for its kind. The others share what is left, in order.
    pub fn commands(&self, id: CommanderId, commander: &Commander) -> Vec<Command> {
        let mut spare: Vec<_> = self.squads.iter().collect();
        let own_part = |squad| {
            let place = spare.iter().position(|(kind, _)| kind == kind_of(squad))?;
            Some(spare.remove(place))
        };
        let parts: Vec<_> = commander.squads.iter().map(own_part).collect();
        let mut spare = spare.into_iter();
        let tactics = parts.into_iter().enumerate().filter_map(|(squad, part)| {
            let &(_, tactics) = part.or_else(|| spare.next())?;
            Some(ArmyCommand::Tactics(id, squad, tactics))
        });
        let script = Script {
            at: self.at,
            ..commander.script.clone()
        };
        let commands = tactics.chain([ArmyCommand::Script(id, script)]);
        commands.map(Command::Army).collect()
    }

    /// "Spearman in line, Archer in box".
    pub fn describe(&self) -> String {
        let squads = self.squads.iter().map(|(kind, tactics)| {
            format!("{kind} in {}", tactics.formation.label().to_lowercase())
        });
        joined(squads, ", ")
    }
}

fn kind_of(squad: &Squad) -> &str {
    squad.soldiers.first().map_or("", |one| &one.kind)
}

/// The player's formations, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "CampaignFormations", deny_unknown_fields)]
pub struct SavedFormations {
    pub version: Version,
    #[serde(default)]
    pub formations: BTreeMap<String, PartyFormation>,
}

impl Document for SavedFormations {
    const KIND: &'static str = "CampaignFormations";
    const LINE_DEPTH: usize = 4;
}

impl SavedFormations {
    pub fn store(home: &Home) -> Store<Self> {
        Store::at(home.data(FILE))
    }
}
