//! The saved armies and the factions that they belong to.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    Army, ClassId, Event, Id, NearbyList, Override, Refusal, Relation, Reveal, Role, Side, Term,
    War, name_key,
};

pub const MAX_ARMIES: usize = 100_000;
/// What an army with no faction is listed under.
pub const UNALIGNED: &str = "Unaligned";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Faction {
    pub name: String,
    pub relation: Relation,
    pub notes: String,
}

impl Faction {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.trim().into(),
            ..Self::default()
        }
    }
}

/// `stem`, or the first of `stem 2`, `stem 3` and so on that is not taken.
pub fn unused_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: u32| format!("{stem} {number}"));
    std::iter::once(stem.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}

impl Army {
    /// What New puts on one side of the table.
    pub fn blank_for(role: Role) -> Self {
        Self::blank(&format!("New {}", role.id()))
    }

    /// An attacker and a defender with which to try the table.
    pub fn examples() -> [Self; 2] {
        let armies = [
            ("Dawn Lancers", "cavalry", 150, 50),
            ("Bridge Watch", "pikes", 100, 40),
        ];
        armies.map(|(name, class, size, str)| Self {
            reveal: Reveal::Known,
            ..Self::new(name, ClassId::new(class), size, str)
        })
    }

    pub fn faction_label(&self) -> &str {
        if self.faction.is_empty() {
            UNALIGNED
        } else {
            &self.faction
        }
    }
}

impl War {
    pub fn army(&self, id: &Id) -> Option<&Army> {
        self.armies
            .iter()
            .map(|army| &**army)
            .find(|army| army.id == *id)
    }

    pub fn army_named(&self, name: &str) -> Option<&Army> {
        let key = name_key(name);
        self.armies
            .iter()
            .map(|army| &**army)
            .find(|army| name_key(&army.name) == key)
    }

    /// The armies whose name, class or faction holds `query`, each with its place in the list.
    pub fn search(&self, query: &str) -> impl Iterator<Item = (usize, &Army)> {
        let query = name_key(query);
        self.armies
            .iter()
            .map(|army| &**army)
            .enumerate()
            .filter(move |(_, army)| {
                let holds = |text: &str| text.to_lowercase().contains(&query);
                query.is_empty()
                    || holds(&army.name)
                    || holds(army.faction_label())
                    || holds(self.classes.name(&army.class))
            })
    }

    pub(super) fn check_revision(&self, old: &Army, edited: &Army) -> Result<(), Refusal> {
        let is_renamed = edited.name != old.name;
        let is_namesake =
            |army: &Army| army.id != old.id && name_key(&army.name) == name_key(&edited.name);
        if is_renamed && self.armies.iter().any(|army| is_namesake(army)) {
            return Err(Refusal::NameTaken(edited.name.clone()));
        }
        let saved = self.army(&old.id).ok_or(Refusal::Gone)?;
        match if is_renamed { edited } else { saved }.name.trim() {
            "" => Err(Refusal::NoName),
            _ => Ok(()),
        }
    }

    /// Applies the fields in which `edited` differs from `old`, to the saved army and to its copy on
    /// the table. The copy keeps its losses, and any other field that was changed there.
    pub(super) fn revise_army(&mut self, old: &Army, edited: Army) -> Result<Vec<Event>, Refusal> {
        self.check_revision(old, &edited)?;
        for saved in self.armies.iter_mut().filter(|saved| saved.id == old.id) {
            saved.edit().take_changes(old, &edited);
        }
        for copy in self.battle.armies_mut().filter(|copy| copy.id == old.id) {
            copy.follow_saved(old, &edited);
        }
        self.save_army(self.army(&old.id).ok_or(Refusal::Gone)?.clone())?;
        let (Army { size, str, .. }, army) = (edited, || old.name.clone());
        let overrides = [
            (size != old.size).then(|| Override::ArmySize { army: army(), size }),
            (str != old.str).then(|| Override::ArmyStr { army: army(), str }),
        ];
        Ok(overrides
            .into_iter()
            .flatten()
            .map(Event::Overridden)
            .collect())
    }

    /// The same for an army that has just been made: until it fights, or its originals are set
    /// apart by hand, they follow its size and STR.
    pub(super) fn revise_new_army(
        &mut self,
        old: &Army,
        mut edited: Army,
    ) -> Result<Vec<Event>, Refusal> {
        if !self.has_fought(&old.id) {
            if (old.size, edited.original_size) == (old.original_size, old.original_size) {
                edited.original_size = edited.size;
            }
            if (old.str, edited.original_str) == (old.original_str, old.original_str) {
                edited.original_str = edited.str;
            }
        }
        self.revise_army(old, edited)
    }

    /// Takes the GM's changes to one side. An army that was typed in there is at full strength
    /// until it fights.
    pub(super) fn revise_side(&mut self, role: Role, mut side: Side) {
        if let Some(army) = &mut side.army
            && self.army(&army.id).is_none()
            && !self.has_fought(&army.id)
        {
            army.mark_full_strength();
        }
        self.battle.sides[role] = side;
    }

    /// Whether an army can be saved.
    pub(super) fn check_army(&self, army: &Army) -> Result<(), Refusal> {
        let name = army.name.trim();
        match (self.army_named(name), self.army(&army.id)) {
            _ if name.is_empty() => Err(Refusal::NoName),
            (Some(_), Some(saved)) if name_key(&saved.name) != name_key(name) => {
                Err(Refusal::NameTaken(name.into()))
            }
            (None, None) => self.check_room_for_army(),
            _ => Ok(()),
        }
    }

    pub(super) fn check_room_for_army(&self) -> Result<(), Refusal> {
        if self.armies.len() < MAX_ARMIES {
            Ok(())
        } else {
            Err(Refusal::TooManyArmies)
        }
    }

    /// Saves a new army or an edited one, and returns its id. A new army under an old name replaces
    /// the old one.
    pub(super) fn save_army(&mut self, mut army: Army) -> Result<Id, Refusal> {
        self.check_army(&army)?;
        army.name = army.name.trim().into();
        army.faction = army.faction.trim().into();
        army.updated = Timestamp::now();
        if let (Some(namesake), None) = (self.army_named(&army.name), self.army(&army.id)) {
            (army.id, army.created) = (namesake.id.clone(), namesake.created);
        }
        let id = army.id.clone();
        match self.armies.iter_mut().find(|saved| saved.id == id) {
            Some(saved) => *saved = army.into(),
            None => self.armies.insert(0, army.into()),
        }
        self.add_named_factions();
        Ok(id)
    }

    /// Saves the army on one side of the table. A saved army keeps its original size and STR.
    pub(super) fn write_back(&mut self, role: Role) -> Result<Event, Refusal> {
        let mut army = self.battle.sides[role]
            .army
            .clone()
            .ok_or(Refusal::NoArmy(role))?;
        if let Some(saved) = self.army(&army.id) {
            (army.original_size, army.original_str) = (saved.original_size, saved.original_str);
            army.notes.clone_from(&saved.notes);
        } else if !self.has_fought(&army.id) {
            // It was typed in on the table and has not fought, so this is its full strength.
            army.mark_full_strength();
        }
        let name = army.name.clone();
        let id = self.save_army(army)?;
        self.battle.sides[role].army = self.army(&id).cloned();
        Ok(Event::ArmySaved { army: name })
    }

    /// The saved army behind one side, if the table's copy has a different size or STR.
    pub fn unwritten(&self, role: Role) -> Option<&Army> {
        let copy = self.battle.sides[role].army.as_ref()?;
        self.army(&copy.id)
            .filter(|saved| (saved.size, saved.str) != (copy.size, copy.str))
    }

    /// The army on one side, if taking it off the table would lose its losses or the GM's typing.
    pub fn unsaved(&self, role: Role) -> Option<&Army> {
        let copy = self.battle.sides[role].army.as_ref()?;
        let is_like = |other: &Army| {
            (&copy.class, copy.size, copy.str) == (&other.class, other.size, other.str)
                && (&copy.name, &copy.faction) == (&other.name, &other.faction)
                && copy.doctrines == other.doctrines
        };
        let is_safe = match self.army(&copy.id) {
            Some(saved) => is_like(saved),
            None => {
                let blanks = Role::BOTH.map(Army::blank_for);
                blanks.iter().chain(&Army::examples()).any(is_like)
            }
        };
        (!is_safe).then_some(copy)
    }

    /// The sides whose armies would leave the table if `army` were put on one.
    pub(super) fn displaced_by(&self, role: Role, army: &Id) -> Vec<Role> {
        let other = self.battle.sides[role.other()].army.as_ref();
        let changes_sides = other.is_some_and(|other| other.id == *army);
        let both = Role::BOTH.into_iter();
        both.filter(|&side| side == role || changes_sides).collect()
    }

    /// Changes a saved army and its copy on the table alike.
    pub(super) fn edit_army(&mut self, id: &Id, edit: impl Fn(&mut Army)) {
        self.edit_armies(|army| army.id == *id, edit);
    }

    pub(super) fn edit_armies(&mut self, chosen: impl Fn(&Army) -> bool, edit: impl Fn(&mut Army)) {
        let saved = self
            .armies
            .iter_mut()
            .filter(|army| chosen(army))
            .map(|army| army.edit());
        saved
            .chain(self.battle.armies_mut().filter(|army| chosen(army)))
            .for_each(edit);
    }

    pub(super) fn delete_army(&mut self, id: &Id) {
        self.armies.retain(|army| army.id != *id);
        for role in Role::BOTH {
            for &list in NearbyList::ALL {
                self.battle.sides[role]
                    .orders
                    .nearby_mut(list)
                    .retain(|entry| entry.army != *id);
            }
        }
    }

    pub(super) fn check_class_unused(&self, id: &ClassId) -> Result<(), Refusal> {
        let on_table = Role::BOTH
            .into_iter()
            .filter_map(|role| self.battle.sides[role].army.as_ref());
        let mut armies = self.armies.iter().map(|army| &**army).chain(on_table);
        if armies.any(|army| army.class == *id) {
            Err(Refusal::ClassInUse)
        } else {
            Ok(())
        }
    }

    pub(super) fn delete_class(&mut self, id: &ClassId) -> Result<(), Refusal> {
        self.check_class_unused(id)?;
        self.classes.added.retain(|class| class.id != *id);
        Ok(())
    }

    pub fn faction(&self, name: &str) -> Option<&Faction> {
        let found = self
            .factions
            .binary_search_by_key(&name_key(name), |faction| name_key(&faction.name));
        found.ok().map(|place| &self.factions[place])
    }

    /// An army with no faction is neutral.
    pub fn relation(&self, army: &Army) -> Relation {
        self.faction(&army.faction)
            .map_or(Relation::Neutral, |faction| faction.relation)
    }

    pub(super) fn check_faction(&self, old_name: Option<&str>, name: &str) -> Result<(), Refusal> {
        let is_own = old_name.map(name_key) == Some(name_key(name));
        match name.trim() {
            "" => Err(Refusal::NoName),
            name if self.faction(name).is_some() && !is_own => Err(Refusal::NameTaken(name.into())),
            _ => Ok(()),
        }
    }

    /// Adds a faction, or changes the one that was called `old_name`, and moves armies into it.
    pub(super) fn save_faction(
        &mut self,
        old_name: Option<&str>,
        faction: Faction,
        recruits: &[Id],
    ) -> Result<(), Refusal> {
        self.check_faction(old_name, &faction.name)?;
        let (name, old_key) = (faction.name.trim().to_owned(), old_name.map(name_key));
        self.factions
            .retain(|other| Some(name_key(&other.name)) != old_key);
        let belongs =
            |army: &Army| Some(name_key(&army.faction)) == old_key || recruits.contains(&army.id);
        self.edit_armies(belongs, |army| army.faction.clone_from(&name));
        self.factions.push(Faction { name, ..faction });
        self.add_named_factions();
        Ok(())
    }

    /// Its armies stay, with no faction.
    pub(super) fn delete_faction(&mut self, name: &str) {
        let key = name_key(name);
        self.factions
            .retain(|faction| name_key(&faction.name) != key);
        self.edit_armies(
            |army| name_key(&army.faction) == key,
            |army| army.faction.clear(),
        );
    }

    /// Creates the factions that armies name, sorts the list, and gives armies its spellings.
    pub(super) fn add_named_factions(&mut self) {
        let mut factions = BTreeMap::new();
        for faction in std::mem::take(&mut self.factions) {
            factions.entry(name_key(&faction.name)).or_insert(faction);
        }
        factions.remove("");
        for army in self
            .armies
            .iter_mut()
            .filter(|army| !army.faction.trim().is_empty())
        {
            let faction = factions
                .entry(name_key(&army.faction))
                .or_insert_with(|| Faction::named(&army.faction));
            if faction.name != army.faction {
                army.edit().faction.clone_from(&faction.name);
            }
        }
        self.factions = factions.into_values().collect();
    }

    /// The place of each name in the list of armies, for work on many at once.
    pub(super) fn places_by_name(&self) -> HashMap<String, usize> {
        self.armies
            .iter()
            .enumerate()
            .rev()
            .map(|(place, army)| (name_key(&army.name), place))
            .collect()
    }
}
