//! All the plans, parts and ready-made looks, and the rules that hand them out.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;

use super::choose::{GearRule, Rule};
use super::{BodyPlan, Look, Part};
use crate::files::{Document, Source, built_in_folder, look_up};

static BUILT_IN: OnceLock<FigureLibrary> = OnceLock::new();

/// One file in `assets/figures`.
#[derive(Default, Deserialize)]
#[serde(rename = "Figures", default, deny_unknown_fields)]
pub struct FiguresFile {
    #[serde(rename = "version")]
    _version: u32,
    plans: BTreeMap<String, BodyPlan>,
    /// By plan, then by slot, then by name.
    parts: BTreeMap<String, BTreeMap<String, BTreeMap<String, Part>>>,
    looks: BTreeMap<String, Look>,
    gear: Vec<GearRule>,
    rules: Vec<Rule>,
}

impl Document for FiguresFile {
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

    /// What the window installed as it started. Without a window, it is read when first asked for.
    pub fn built_in() -> &'static Self {
        BUILT_IN.get_or_init(|| {
            let parse = |source: Source| {
                let file = FiguresFile::parse(&source).expect("a test reads the built-in figures");
                (source.name, file)
            };
            Self::assemble(Self::sources().map(parse).collect())
        })
    }

    pub fn sources() -> impl Iterator<Item = Source> {
        let folders = ["assets/figures", "assets/figures/rules"];
        folders.into_iter().flat_map(built_in_folder)
    }

    /// Takes the [`Self::sources`], already parsed, with their names and in any order.
    #[cfg(feature = "client")]
    pub fn install(files: Vec<(String, FiguresFile)>) {
        BUILT_IN.get_or_init(|| Self::assemble(files));
    }

    fn assemble(mut files: Vec<(String, FiguresFile)>) -> Self {
        // Those in `rules` come last.
        files.sort_by_cached_key(|(name, _)| (name.matches('/').count(), name.clone()));
        let mut library = Self::default();
        for (_, file) in files {
            library.add(file);
        }
        library
    }

    fn add(&mut self, file: FiguresFile) {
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

    #[cfg(all(test, feature = "client"))]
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
