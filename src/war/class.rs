//! Army classes: the built-in ones, and those that a GM renames or adds.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rules::RULES;
use super::special::Special;
use super::terms::{UnknownName, same_word, terms};
use super::{Die, Doctrine, Element, Refusal, Tag};

/// The stable id of a class, such as `aerial-cavalry`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ClassId(Arc<str>);

impl ClassId {
    pub fn new(id: &str) -> Self {
        Self(id.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// In a matchup column, `*` stands for every enemy.
    pub fn is_wildcard(&self) -> bool {
        self.as_str() == "*"
    }
}

impl Default for ClassId {
    fn default() -> Self {
        Self::new("swords")
    }
}

terms! {
    Group as "class group" {
        Standard "standard" "Standard",
        Special "special" "Special",
        Faction "faction" "Faction",
        Custom "custom" "Your own",
    }
}

terms! {
    /// How a class fares against another.
    Matchup as "matchup" {
        Immune "immune" "Immune",
        Resistant "resistant" "Resistant",
        Vulnerable "vulnerable" "Vulnerable",
        Deadly "deadly" "Deadly",
    }
}

impl Matchup {
    pub fn dice(self) -> i32 {
        match self {
            Self::Immune => 3,
            Self::Resistant => 1,
            Self::Vulnerable => -1,
            Self::Deadly => -3,
        }
    }
}

/// How a class bears an element.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Mark")]
pub enum ElementResponse {
    Immune,
    Resistant,
    Vulnerable,
    Deadly,
    Prefers,
    Dislikes,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Hours {
    Always,
    Day,
    Dark,
}

/// Weather that a class prefers or dislikes. With no tag, it is any weather in those hours.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Taste")]
pub struct WeatherPreference(pub Option<Tag>, pub Hours);

/// A class rule that does more than add dice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Gift")]
pub enum ClassAbility {
    /// One d6 becomes a d10 for every 10 size.
    Marksmen,
    /// The first die is a d10.
    Brute,
    /// Any weather but clear or dry turns to heat.
    BringsHeat,
    /// When it wins a round, the loser's loss is doubled.
    DoublesLosses,
    /// When it beats one of these classes, it grows by their loss.
    Raises(Vec<ClassId>),
    /// After a loss, on a 6, it takes 10 size from the enemy.
    StealsSouls { except: Vec<ClassId> },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Class {
    pub id: ClassId,
    pub name: String,
    /// What Fantasy War Sim calls it, if not `name`.
    pub name_in_files: Option<String>,
    pub group: Group,
    pub icon: String,
    /// For a GM's class, the built-in one that every other rule takes it for.
    pub like: Option<ClassId>,
    pub die: Die,
    /// The most Total dice that it may bring to a round.
    pub ceiling: Option<u32>,
    pub nocturnal: bool,
    /// Percentage points added to the chance of a phenomenon after it fights.
    pub omen_chance: u32,
    /// Other classes whose place in an enemy's matchups it shares.
    pub counts_as: Vec<ClassId>,
    pub matchups: BTreeMap<Matchup, Vec<ClassId>>,
    pub deadly_doctrines: Vec<Doctrine>,
    pub marks: BTreeMap<Element, Vec<ElementResponse>>,
    pub preferred: Vec<WeatherPreference>,
    pub undesired: Vec<WeatherPreference>,
    pub specials: Vec<Special>,
    pub gifts: Vec<ClassAbility>,
    /// Abilities that need a map, and so are left to the GM.
    pub on_the_map: String,
}

impl Class {
    pub fn is(&self, id: &ClassId) -> bool {
        self.id == *id || self.like.as_ref() == Some(id)
    }

    pub fn is_among(&self, ids: &[ClassId]) -> bool {
        ids.iter().any(|id| self.is(id))
    }

    /// Whether it passes a pair of lists, of which an empty `only` lets everyone in.
    pub fn passes(&self, only: &[ClassId], except: &[ClassId]) -> bool {
        (only.is_empty() || self.is_among(only)) && !self.is_among(except)
    }

    /// The built-in class that stands for it in files that Fantasy War Sim must read.
    pub fn built_in(&self) -> &Class {
        let id = self.like.as_ref().unwrap_or(&self.id);
        RULES
            .classes
            .iter()
            .find(|class| class.id == *id)
            .map_or(self, |class| class)
    }

    pub fn has_matchup(&self, matchup: Matchup, enemy: &Class) -> bool {
        let listed =
            |id: &ClassId| id.is_wildcard() || enemy.is(id) || enemy.counts_as.contains(id);
        self.matchups
            .get(&matchup)
            .is_some_and(|ids| ids.iter().any(listed))
    }

    pub fn marks(&self, element: Element) -> &[ElementResponse] {
        self.marks.get(&element).map_or(&[], Vec::as_slice)
    }

    /// How well it bears an element, in dice.
    pub fn element_score(&self, element: Element) -> i32 {
        let score = |mark: &ElementResponse| match mark {
            ElementResponse::Immune => 3,
            ElementResponse::Resistant | ElementResponse::Prefers => 1,
            ElementResponse::Vulnerable | ElementResponse::Dislikes => -1,
            ElementResponse::Deadly => -3,
        };
        self.marks(element).iter().map(score).sum()
    }

    pub fn may_take(&self, doctrine: Doctrine) -> bool {
        self.passes(&doctrine.rules().only, &doctrine.rules().except)
    }
}

/// The classes of one war.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Classes {
    /// The GM's names for built-in classes.
    pub renamed: BTreeMap<ClassId, String>,
    pub added: Vec<Arc<Class>>,
}

impl Classes {
    pub fn all(&self) -> impl Iterator<Item = &Arc<Class>> {
        RULES.classes.iter().chain(&self.added)
    }

    pub fn find(&self, id: &ClassId) -> Option<&Arc<Class>> {
        self.all().find(|class| class.id == *id)
    }

    /// Ids are checked when a war is read, so only an old round can name a class that is gone.
    pub fn get(&self, id: &ClassId) -> &Arc<Class> {
        self.find(id).unwrap_or(&RULES.classes[0])
    }

    pub fn name(&self, id: &ClassId) -> &str {
        self.renamed.get(id).unwrap_or(&self.get(id).name)
    }

    /// Reads an id, or any name that a class goes by, also in the singular.
    pub fn parse(&self, text: &str) -> Result<ClassId, UnknownName> {
        let by_singular = || {
            let lower = text.trim().to_lowercase();
            let endings = [("", "s"), ("y", "ies"), ("f", "ves")];
            endings
                .into_iter()
                .find_map(|(one, many)| self.named(&format!("{}{many}", lower.strip_suffix(one)?)))
        };
        self.named(text).or_else(by_singular).ok_or_else(|| {
            UnknownName::new("class", text, self.all().map(|class| class.id.as_str()))
        })
    }

    fn named(&self, text: &str) -> Option<ClassId> {
        let named = |class: &&Arc<Class>| {
            let others = [class.name_in_files.as_ref(), self.renamed.get(&class.id)];
            others
                .into_iter()
                .flatten()
                .chain([&class.name])
                .any(|name| same_word(name, text))
        };
        let by_id = self
            .all()
            .find(|class| class.id.as_str().eq_ignore_ascii_case(text));
        let by_spelling = || self.all().find(|class| same_word(class.id.as_str(), text));
        match by_id
            .or_else(by_spelling)
            .or_else(|| self.all().find(named))
        {
            Some(class) => Some(class.id.clone()),
            // Fantasy War Sim's own army template says this for Swords.
            None => same_word("infantry", text).then(ClassId::default),
        }
    }

    /// These classes and another war's. Where both have one, the other's wins.
    pub fn with(&self, other: &Self) -> Self {
        let is_own = |class: &&Arc<Class>| other.added.iter().all(|theirs| theirs.id != class.id);
        Self {
            renamed: self
                .renamed
                .clone()
                .into_iter()
                .chain(other.renamed.clone())
                .collect(),
            added: self
                .added
                .iter()
                .filter(is_own)
                .chain(&other.added)
                .cloned()
                .collect(),
        }
    }

    /// Gives a class a new name. Its id, and so every file that names it, stays the same.
    pub fn rename(&mut self, id: &ClassId, name: &str) -> Result<(), Refusal> {
        let name = self.free_name(name, Some(id))?;
        if let Some(class) = self.added.iter_mut().find(|class| class.id == *id) {
            Arc::make_mut(class).name = name;
        } else if self.get(id).name == name {
            self.renamed.remove(id);
        } else {
            self.renamed.insert(id.clone(), name);
        }
        Ok(())
    }

    /// Adds a class that starts as a copy of another.
    pub fn add(&mut self, name: &str, like: &ClassId) -> Result<ClassId, Refusal> {
        let name = self.free_name(name, None)?;
        let model = self.get(like);
        let id = ClassId::new(
            &name
                .to_lowercase()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join("-"),
        );
        let class = Class {
            id: id.clone(),
            name,
            name_in_files: None,
            group: Group::Custom,
            like: Some(model.built_in().id.clone()),
            ..Class::clone(model)
        };
        self.added.push(Arc::new(class));
        Ok(id)
    }

    pub(super) fn free_name(&self, name: &str, owner: Option<&ClassId>) -> Result<String, Refusal> {
        let name = name.trim();
        match self.named(name) {
            _ if same_word(name, "") => Err(Refusal::NoName),
            Some(found) if Some(&found) != owner => Err(Refusal::NameTaken(name.into())),
            _ => Ok(name.into()),
        }
    }
}
