//! A god as its player designs it, and the forms and ready designs to choose from.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::Rules;
use crate::battle::Scales;
use crate::battle::magic::{Path, Paths};
use crate::files::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct God {
    pub name: String,
    /// Its body, among the god forms.
    pub form: String,
    /// Its form's own levels included. Holy is never bought.
    pub paths: Paths,
    pub dominion: i32,
    pub scales: Scales,
    pub bless: Vec<String>,
    pub awakening: Awakening,
    /// Whether it serves the god of its team. It then has only a name, a form and paths.
    pub is_disciple: bool,
}

/// A unit that a god can be, under the unit's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Form", deny_unknown_fields)]
pub struct GodForm {
    pub cost: i32,
    /// The dominion strength that it starts with.
    pub dominion: i32,
    /// The cost of the first level in a path that it lacks.
    pub new_path: i32,
    /// Left out, it is open to all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nations: Vec<String>,
    /// Whether it is three commanders, who die and are called back one by one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_trinity: bool,
}

/// When a god enters the world. Each comment is the players' help.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Awakening {
    /// Stands in the capital from the first month.
    #[default]
    Awake,
    /// Wakes after about a year. Until then its incarnate blessings fail.
    Dormant,
    /// Breaks free after about three years. Until then its incarnate blessings fail.
    Imprisoned,
}

impl Awakening {
    /// The design points that it gives.
    pub fn points(self) -> i32 {
        match self {
            Self::Awake => 0,
            Self::Dormant => 150,
            Self::Imprisoned => 350,
        }
    }

    pub fn help(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }
}

impl God {
    pub const MAX_DOMINION: i32 = 10;

    /// The forms open to a nation.
    pub fn forms<'a>(
        rules: &'a Rules,
        nation: &str,
    ) -> impl Iterator<Item = (&'a String, &'a GodForm)> {
        rules.data.god_forms.iter().filter(move |(_, form)| {
            form.nations.is_empty() || form.nations.iter().any(|open| open == nation)
        })
    }

    /// Changes its body, and raises its paths and dominion to what that body is born with.
    pub fn take_form(&mut self, rules: &Rules, name: &str) {
        self.form = name.into();
        for (path, level) in self.innate_paths(rules).iter() {
            self.paths[path] = self.paths[path].max(level);
        }
        if let Some(form) = rules.data.god_forms.get(name) {
            self.dominion = self.dominion.max(form.dominion);
        }
    }

    /// The levels that come with its form, but for Holy.
    pub fn innate_paths(&self, rules: &Rules) -> Paths {
        let unit = rules.roster.units.get(&self.form);
        let mut paths = unit.map(|unit| unit.paths).unwrap_or_default();
        paths[Path::Holy] = 0;
        paths
    }
}

/// A god that is suggested to a nation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Design", deny_unknown_fields)]
pub struct GodDesign {
    pub nation: String,
    pub about: String,
    pub god: God,
}
