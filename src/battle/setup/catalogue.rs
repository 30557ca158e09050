//! A roster's entries by number, so that a battle never looks a name up twice.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Index;
use std::{cmp, fmt};

use serde::{Deserialize, Serialize};

use crate::files::look_up;

/// A place in one battle's [`Catalogue`] of `T`.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<T>(u32, #[serde(skip)] PhantomData<fn() -> T>);

// Deriving these would demand the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

#[derive(Clone, Debug)]
pub struct Catalogue<T> {
    entries: Vec<T>,
    ids: BTreeMap<String, Id<T>>,
}

impl<T: Clone> Catalogue<T> {
    /// Numbers the entries, and gives each that has no `name` its key for one.
    pub(super) fn new(named: &BTreeMap<String, T>, name: fn(&mut T) -> &mut String) -> Self {
        let mut catalogue = Self {
            entries: Vec::new(),
            ids: BTreeMap::new(),
        };
        for (key, entry) in named {
            let mut entry = entry.clone();
            if name(&mut entry).is_empty() {
                name(&mut entry).clone_from(key);
            }
            let id = catalogue.push(entry);
            catalogue.ids.insert(key.clone(), id);
        }
        catalogue
    }

    /// Adds an entry that no name leads to, such as an edited unit.
    pub(super) fn push(&mut self, entry: T) -> Id<T> {
        self.entries.push(entry);
        Id(self.entries.len() as u32 - 1, PhantomData)
    }

    pub fn id(&self, name: &str) -> Option<Id<T>> {
        look_up(&self.ids, name).copied()
    }

    /// The name that leads to an entry, if any does.
    pub fn key(&self, id: Id<T>) -> Option<&str> {
        let found = self.ids.iter().find(|&(_, &other)| other == id);
        found.map(|(key, _)| key.as_str())
    }

    pub fn has(&self, id: Id<T>) -> bool {
        (id.0 as usize) < self.entries.len()
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.id(name).map(|id| &self[id])
    }
}

impl<T> Index<Id<T>> for Catalogue<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.entries[id.0 as usize]
    }
}
