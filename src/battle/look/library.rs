//! All the plans, parts and ready-made looks, and the rules that hand them out.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::choose::{GearRule, Rule};
use super::{BodyPlan, Look, Part};
use crate::files::{Document, LoadError, built_in_folder, look_up};

/// One file in `assets/figures`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Figures {
    #[serde(rename = "version")]
    _version: u32,
    plans: BTreeMap<String, BodyPlan>,
    /// By plan, then by slot, then by name.
    parts: BTreeMap<String, BTreeMap<String, BTreeMap<String, Part>>>,
    looks: BTreeMap<String, Look>,
    gear: Vec<GearRule>,
    rules: Vec<Rule>,
}

impl Document for Figures {
    const KIND: &'static str = "Figures";
}

#[derive(Default)]
pub struct FigureLibrary {
    pub(super) plans: BTreeMap<String, BodyPlan>,
    /// By plan, then by name.
    pub(super) parts: BTreeMap<String, BTreeMap<String, Part>>,
    pub(super) looks: BTreeMap<String, Look>,
    pub(super) gear: Vec<GearRule>,
    /// In the order of their files' names.
    pub(super) rules: Vec<Rule>,
}

impl FigureLibrary {
    /// The plan of a unit that no rule and no look gives another.
    pub const USUAL_PLAN: &str = "person";

    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<FigureLibrary> =
            LazyLock::new(|| FigureLibrary::load().expect("a test reads the built-in figures"));
        &BUILT_IN
    }

    fn load() -> Result<Self, LoadError> {
        let mut library = Self::default();
        let folders = ["assets/figures", "assets/figures/rules"];
        for source in folders.into_iter().flat_map(built_in_folder) {
            library.add(Figures::parse(&source)?);
        }
        Ok(library)
    }

    fn add(&mut self, file: Figures) {
        self.plans.extend(file.plans);
        self.looks.extend(file.looks);
        self.gear.extend(file.gear);
        self.rules.extend(file.rules);
        for (plan, slots) in file.parts {
            let fitting = self.parts.entry(plan).or_default();
            for (slot, parts) in slots {
                fitting.extend(parts.into_iter().map(|(name, part)| {
                    let slot = slot.clone();
                    (name, Part { slot, ..part })
                }));
            }
        }
    }

    pub fn look(&self, name: &str) -> Option<&Look> {
        look_up(&self.looks, name)
    }

    #[cfg(feature = "client")]
    #[cfg_attr(not(test), allow(dead_code))]
    pub fn plan_names(&self) -> impl Iterator<Item = &str> {
        self.plans.keys().map(String::as_str)
    }

    /// A look's plan, with the parts that fit it.
    pub fn plan_of(&self, look: &Look) -> (&BodyPlan, &BTreeMap<String, Part>) {
        let named = |name| look_up(&self.plans, name).zip(look_up(&self.parts, name));
        let own = look.plan.as_deref().and_then(named);
        own.or_else(|| named(Self::USUAL_PLAN))
            .expect("a test finds the usual plan")
    }
}
