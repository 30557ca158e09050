//! Things of one kind, keyed by id and found by name as a mod finds them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;
use std::sync::Arc;

pub type Id = i64;

/// Things that a mod creates without a number get one from here up.
const FIRST_FREE_ID: Id = 100_000;

/// How a mod points at something.
#[derive(Clone, Debug, PartialEq)]
pub enum Reference {
    Id(Id),
    Name(String),
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => write!(f, "{id}"),
            Self::Name(name) => write!(f, "\"{name}\""),
        }
    }
}

/// A pointer that may lead to something further down the mod.
#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Settled(Id),
    Pending { target: Reference, line: usize },
}

impl Link {
    /// The tables write 0 for no link.
    pub fn to(id: Id) -> Option<Self> {
        (id != 0).then_some(Self::Settled(id))
    }

    pub fn id(&self) -> Option<Id> {
        match *self {
            Self::Settled(id) => Some(id),
            Self::Pending { .. } => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Named<T> {
    pub name: String,
    pub value: T,
    /// The mod that changed it last, and the line on which that block opens.
    pub changed_in: Option<(Arc<str>, usize)>,
}

impl<T> Named<T> {
    pub fn new(name: &str, value: T) -> Self {
        Self {
            name: name.to_owned(),
            value,
            changed_in: None,
        }
    }
}

/// Among namesakes, the one that the current mod created last comes first, and then the lowest id.
type Precedence = (std::cmp::Reverse<usize>, Id);

#[derive(Default)]
pub struct Catalogue<T> {
    entries: BTreeMap<Id, Named<T>>,
    by_name: HashMap<String, BTreeSet<Precedence>>,
    /// The line of the current mod that created each of its own entries.
    created_on: HashMap<Id, usize>,
    last_given: Option<Id>,
}

impl<T> Catalogue<T> {
    pub fn get(&self, id: Id) -> Option<&Named<T>> {
        self.entries.get(&id)
    }

    pub fn value(&self, id: Id) -> Option<&T> {
        self.get(id).map(|entry| &entry.value)
    }

    pub fn value_mut(&mut self, id: Id) -> Option<&mut T> {
        self.entries.get_mut(&id).map(|entry| &mut entry.value)
    }

    pub fn contains(&self, id: Id) -> bool {
        self.entries.contains_key(&id)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// In order of id.
    pub fn iter(&self) -> impl Iterator<Item = (Id, &Named<T>)> {
        self.entries.iter().map(|(&id, entry)| (id, entry))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.values_mut().map(|entry| &mut entry.value)
    }

    pub fn find(&self, reference: &Reference) -> Option<Id> {
        match reference {
            Reference::Id(id) => self.contains(*id).then_some(*id),
            Reference::Name(name) => {
                let namesakes = self.by_name.get(&name.to_lowercase())?;
                namesakes.first().map(|&(_, id)| id)
            }
        }
    }

    pub fn insert(&mut self, id: Id, entry: Named<T>) {
        self.remove(id);
        let precedence = self.precedence(id);
        let namesakes = self.by_name.entry(entry.name.to_lowercase()).or_default();
        namesakes.insert(precedence);
        self.entries.insert(id, entry);
    }

    /// Inserts something that the current mod creates on `line`.
    pub fn create(&mut self, id: Id, entry: Named<T>, line: usize) {
        self.remove(id);
        self.created_on.insert(id, line);
        self.insert(id, entry);
    }

    pub fn free_id(&mut self) -> Id {
        let mut id = self.last_given.map_or(FIRST_FREE_ID, |last| last + 1);
        while self.contains(id) {
            id += 1;
        }
        self.last_given = Some(id);
        id
    }

    /// To the next mod, what this one created is as old as the rest.
    pub fn end_mod(&mut self) {
        for id in self.created_on.keys().copied().collect::<Vec<_>>() {
            let entry = self.remove(id);
            self.created_on.remove(&id);
            if let Some(entry) = entry {
                self.insert(id, entry);
            }
        }
    }

    fn remove(&mut self, id: Id) -> Option<Named<T>> {
        let entry = self.entries.remove(&id)?;
        let precedence = self.precedence(id);
        if let Some(namesakes) = self.by_name.get_mut(&entry.name.to_lowercase()) {
            namesakes.remove(&precedence);
        }
        Some(entry)
    }

    fn precedence(&self, id: Id) -> Precedence {
        let line = self.created_on.get(&id).copied().unwrap_or(0);
        (std::cmp::Reverse(line), id)
    }
}
