//! Goes through the blocks of a mod, one kind at a time.

use std::sync::Arc;

use super::syntax::{Block, BlockKind, Command, Skipped};
use super::{Moddable, Scope, find, no_such};
use crate::battle::import::catalogue::{Id, Link, Named, Reference};
use crate::battle::import::commands::{self, Meaning, Section};
use crate::battle::import::content::{Content, Links};
use crate::files::{LoadError, Source};

/// Dominions itself has room for a few thousand of each kind.
const MAX_OF_A_KIND: usize = 50_000;

pub struct Pass<'a, Warn> {
    source: &'a Source,
    file: Arc<str>,
    blocks: &'a [Block<'a>],
    content: &'a mut Content,
    /// The nations that the mod has touched, each with the line of its block.
    nations: Vec<(usize, Id)>,
    warn: Warn,
}

impl<'a, Warn: FnMut(usize, String)> Pass<'a, Warn> {
    pub fn new(
        source: &'a Source,
        blocks: &'a [Block<'a>],
        content: &'a mut Content,
        warn: Warn,
    ) -> Self {
        Self {
            source,
            file: source.name.as_str().into(),
            blocks,
            content,
            nations: Vec::new(),
            warn,
        }
    }

    /// Applies the blocks of one kind in order, and returns what each of them touched.
    pub(super) fn apply<T: Moddable>(&mut self) -> Result<Vec<Id>, LoadError> {
        let mut touched = Vec::new();
        for block in self.blocks.iter().filter(|block| block.kind == T::KIND) {
            let line = block.opener.line;
            match self.open::<T>(block) {
                Ok(Some(id)) => {
                    self.edit::<T>(id, block);
                    touched.push(id);
                    let is_nation = T::KIND == BlockKind::Nation;
                    self.nations.extend(is_nation.then_some((line, id)));
                }
                Ok(None) => {}
                Err(cause) => (self.warn)(line, format!("{cause}, so its block is skipped")),
            }
            if T::catalogue(self.content).len() > MAX_OF_A_KIND {
                let cause = format!("an import may hold at most {MAX_OF_A_KIND} {}s", T::SECTION);
                return Err(self.source.error(cause).at_line(line));
            }
        }
        Ok(touched)
    }

    /// Finds or creates what a block is about. `None` for a site that only a missing table has.
    fn open<T: Moddable>(&mut self, block: &Block) -> Result<Option<Id>, Skipped> {
        let has_sites = self.content.has_site_table;
        let (catalogue, noun, line) = (T::catalogue(self.content), T::SECTION, block.opener.line);
        let id = if block.is_new {
            let id = block
                .opener
                .number(0)
                .unwrap_or_else(|_| catalogue.free_id());
            if catalogue.contains(id) {
                (self.warn)(line, format!("{noun} {id} already exists, and is replaced"));
            }
            id
        } else {
            let reference = block.opener.reference()?;
            match (catalogue.find(&reference), &reference) {
                (Some(id), _) => return Ok(Some(id)),
                (None, Reference::Name(_)) if noun == Section::Site && !has_sites => {
                    return Ok(None);
                }
                (None, Reference::Name(_)) => return Err(no_such(noun, &reference)),
                (None, &Reference::Id(id)) => {
                    if !T::IS_CREATED_BY_SELECTING {
                        (self.warn)(line, format!("there was no {noun} {id}, so it is created"));
                    }
                    id
                }
            }
        };
        catalogue.create(id, Named::new("", T::blank()), line);
        Ok(Some(id))
    }

    fn edit<T: Moddable>(&mut self, id: Id, block: &Block) {
        let mut entry = T::catalogue(self.content)
            .get(id)
            .cloned()
            .unwrap_or_default();
        for command in &block.commands {
            if let Err(cause) = self.obey(id, &mut entry, command) {
                (self.warn)(command.line, cause);
            }
        }
        entry.changed_in = Some((self.file.clone(), block.opener.line));
        T::catalogue(self.content).insert(id, entry);
    }

    fn obey<T: Moddable>(
        &mut self,
        id: Id,
        entry: &mut Named<T>,
        command: &Command,
    ) -> Result<(), Skipped> {
        let word = commands::look_up(T::SECTION, &command.name);
        match word.name {
            _ if word.is_harmless() => {}
            "name" => entry.name = command.name_given()?,
            "clear" | "clearnation" if !word.is_unknown() => entry.value = T::blank(),
            name if name.starts_with("copy") && !word.is_unknown() => {
                let catalogue = T::catalogue(self.content);
                let original = find(catalogue, T::SECTION, command)?;
                if let Some(original) = catalogue.get(original).filter(|_| original != id) {
                    *entry = original.clone();
                }
            }
            name if entry.value.size() >= T::MAX_SIZE && !name.starts_with("clear") => {
                let (noun, limit) = (T::SECTION, T::MAX_SIZE);
                return Err(format!(
                    "a {noun} may have at most {limit} abilities and links"
                ));
            }
            _ => {
                let scope = Scope {
                    content: self.content,
                    last_nation: self.nation_before(command.line),
                };
                let obeyed = entry.value.obey(word, command, scope);
                return match word.is_unknown() {
                    true => Err(command.unknown(word, T::SECTION)),
                    false => obeyed,
                };
            }
        }
        Ok(())
    }

    /// The nation of the nearest block above `line`, or else the mod's last.
    fn nation_before(&self, line: usize) -> Option<Id> {
        let above = self.nations.partition_point(|&(opens, _)| opens < line);
        let nearest = self.nations[..above].last().or(self.nations.last());
        nearest.map(|&(_, id)| id)
    }

    /// Follows the links that had to wait for the whole mod to be read.
    pub(super) fn settle<T: Moddable>(&mut self, touched: &[Id]) {
        for &id in touched {
            let slot = T::catalogue(self.content).value_mut(id);
            let mut value = slot.map(std::mem::take).unwrap_or_default();
            value.settle_links(&mut |section, link| {
                let Link::Pending { target, line } = link else {
                    return Some(link);
                };
                let found = match (section, &target) {
                    // A negative number is a group of units.
                    (Section::Unit, &Reference::Id(group @ ..0)) => Some(group),
                    (Section::Unit, _) => self.content.monsters.find(&target),
                    (Section::Weapon, _) => self.content.weapons.find(&target),
                    (Section::Item, _) => self.content.items.find(&target),
                    _ => self.content.spells.find(&target),
                };
                if found.is_none() {
                    (self.warn)(line, no_such(section, &target));
                }
                found.map(Link::Settled)
            });
            if let Some(slot) = T::catalogue(self.content).value_mut(id) {
                *slot = value;
            }
        }
    }
}

/// Settles the links of a unit or an item, which is its `owner`.
pub fn settle_each(
    links: &mut Links,
    owner: Section,
    settle: &mut impl FnMut(Section, Link) -> Option<Link>,
) {
    for (column, link) in std::mem::take(&mut links.0) {
        if let Some(&Meaning::Link(target)) = commands::look_up(owner, &column).meaning {
            (links.0).extend(settle(target, link).map(|link| (column, link)));
        }
    }
}
