//! A commander's script apart from any commander: to copy, to give to several, and to keep.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::battle::{Commander, CommanderOrder, Step, Target};
use crate::files::{Document, Home, Store, Version, is_default};
use crate::text::{Label, counted, joined};

const FILE: &str = "battle-scripts.ron";

/// All that a commander is told. What it carries is not part of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    pub steps: Vec<Step>,
    #[serde(skip_serializing_if = "is_default")]
    pub order: Option<CommanderOrder>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Target,
    #[serde(skip_serializing_if = "is_default")]
    pub conserve_gems: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub forbidden: Vec<String>,
}

impl Script {
    pub fn of(commander: &Commander) -> Self {
        Self {
            steps: commander.script.clone(),
            order: commander.order,
            target: commander.target,
            conserve_gems: commander.conserve_gems,
            forbidden: commander.forbidden.clone(),
        }
    }

    pub fn give_to(&self, commander: &mut Commander) {
        commander.script.clone_from(&self.steps);
        commander.forbidden.clone_from(&self.forbidden);
        (commander.order, commander.target) = (self.order, self.target);
        commander.conserve_gems = self.conserve_gems;
    }

    /// "Hold, Fireball ×3, then attack rearmost; 1 spell forbidden". An empty script has no words.
    pub fn describe(&self) -> String {
        let repeats = self.steps.chunk_by(|a, b| a == b);
        let mut words: Vec<_> = repeats
            .map(|same| match same.len() {
                1 => same[0].name(),
                times => format!("{} ×{times}", same[0].name()),
            })
            .collect();
        if let Some(order) = self.order {
            let mut order_words = order.label();
            if order == CommanderOrder::Attack {
                order_words = format!("{order_words} {}", self.target.label().to_lowercase());
            }
            if !words.is_empty() {
                order_words = format!("then {}", order_words.to_lowercase());
            }
            words.push(order_words);
        }
        let banned = (!self.forbidden.is_empty())
            .then(|| format!("{} forbidden", counted(self.forbidden.len(), "spell")));
        let told = (!words.is_empty()).then(|| joined(words, ", "));
        joined(told.into_iter().chain(banned), "; ")
    }
}

impl Step {
    /// Its spell, or else its label.
    pub fn name(&self) -> String {
        self.spell().cloned().unwrap_or_else(|| self.label())
    }
}

/// The player's scripts, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "BattleScripts", deny_unknown_fields)]
pub struct SavedScripts {
    pub version: Version,
    #[serde(default)]
    pub scripts: BTreeMap<String, Script>,
}

impl Document for SavedScripts {
    const KIND: &'static str = "BattleScripts";
    const LINE_DEPTH: usize = 3;
}

impl SavedScripts {
    pub fn store(home: &Home) -> Store<Self> {
        Store::at(home.data(FILE))
    }
}
