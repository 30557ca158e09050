//! Dominions mods: `.dm` files of commands that add to the tables or change them.

mod armour;
mod monster;
mod spell;
mod syntax;
mod weapon;

use std::collections::BTreeSet;

use super::catalogue::{Catalogue, Id, Link, Named, Reference};
use super::content::{Armour, Content, Monster, Spell, Weapon};
use super::{ModSummary, Warnings, columns};
use crate::files::{LoadError, Source, one_line};
use syntax::{Block, BlockKind, Command, Skipped};

/// Dominions itself has room for a few thousand of each kind.
const MAX_OF_A_KIND: usize = 50_000;

const MAX_COMMANDS: usize = 1_000_000;

/// The commands that describe the mod, or set rules of the world.
const OUTSIDE_BLOCKS: &str = "modname description version domversion icon disableoldnations \
    clearallitems clearallspells clearallevents clearmercs poppergold resourcemult supplymult \
    unresthalfinc unresthalfres eventisrare turmoilincome turmoilevents deathincome deathsupply \
    deathdeath slothincome slothresources coldincome coldsupply misfortune luckevents \
    researchscale startresearch arenagold arenagems gemlongevity";

/// Something that a mod can create and change.
trait Moddable: Clone + Default {
    const KIND: BlockKind;
    const NOUN: &'static str;
    const COPY: &'static str;

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self>;

    /// What `#new…` and `#clear` start from.
    fn blank() -> Self;

    /// Carries out any command but those that all kinds share.
    fn obey(&mut self, command: &Command, content: &Content) -> Result<(), Skipped>;

    /// Replaces each link with what `settle` makes of it.
    fn settle_links(&mut self, _settle: &mut impl FnMut(Target, Link) -> Option<Link>) {}
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Target {
    Weapon,
    Unit,
    Spell,
}

/// Applies one mod. Only a file that is no mod at all, or far too large a one, is an error.
pub fn apply(
    source: &Source,
    content: &mut Content,
    warnings: &mut Warnings,
) -> Result<ModSummary, LoadError> {
    if source.text.matches('#').nth(MAX_COMMANDS).is_some() {
        return Err(source.error(format!("a mod may have at most {MAX_COMMANDS} commands")));
    }
    let mut found = BTreeSet::new();
    let mut warn = |line, cause| _ = found.insert((line, cause));
    let commands = syntax::commands(&source.text, &mut warn);
    let (blocks, outside) = syntax::blocks(commands, &mut warn);
    let header = |name| outside.iter().find(|command| command.name == name);
    if blocks.is_empty() && header("modname").is_none() {
        return Err(source.error("this is not a Dominions mod: it has no #modname and no blocks"));
    }
    for command in &outside {
        if !columns::is_among(&command.name, OUTSIDE_BLOCKS) {
            warn(command.line, command.unknown("top-level"));
        }
    }
    let mut pass = Pass {
        source,
        blocks: &blocks,
        content,
        warn,
    };
    let weapons = pass.apply::<Weapon>()?;
    let armours = pass.apply::<Armour>()?;
    let units = pass.apply::<Monster>()?;
    let spells = pass.apply::<Spell>()?;
    pass.settle::<Weapon>(&weapons);
    pass.settle::<Monster>(&units);
    pass.settle::<Spell>(&spells);
    content.weapons.end_mod();
    content.armours.end_mod();
    content.monsters.end_mod();
    content.spells.end_mod();
    for (line, cause) in found {
        warnings.push(source.error(cause).at_line(line));
    }
    let name = header("modname").and_then(|command| command.name_given().ok());
    let version = header("version").and_then(|command| command.rest.split_whitespace().next());
    let applied = [&weapons, &armours, &units, &spells].map(Vec::len);
    Ok(ModSummary {
        name: name.unwrap_or_else(|| source.name.clone()),
        version: version.map(|text| text.trim_matches('"').chars().take(20).collect()),
        weapons: weapons.len(),
        armours: armours.len(),
        units: units.len(),
        spells: spells.len(),
        skipped: blocks.len() - applied.iter().sum::<usize>(),
    })
}

/// Judges a mod as far as that can be done without the tables that it changes.
pub fn check(source: &Source) -> Result<String, LoadError> {
    let summary = apply(source, &mut Content::default(), &mut Warnings::default())?;
    let mut verdict = format!("a Dominions mod, \"{}\"", one_line(&summary.name));
    let mut warn = |line, cause| verdict += &format!("\n  warning: line {line}: {cause}");
    syntax::blocks(syntax::commands(&source.text, &mut warn), &mut warn);
    Ok(verdict)
}

struct Pass<'a, Warn> {
    source: &'a Source,
    blocks: &'a [Block<'a>],
    content: &'a mut Content,
    warn: Warn,
}

impl<Warn: FnMut(usize, String)> Pass<'_, Warn> {
    /// Applies the blocks of one kind in order, and returns what each of them touched.
    fn apply<T: Moddable>(&mut self) -> Result<Vec<Id>, LoadError> {
        let mut touched = Vec::new();
        for block in self.blocks.iter().filter(|block| block.kind == T::KIND) {
            let line = block.opener.line;
            match self.open::<T>(block) {
                Ok(id) => {
                    self.edit::<T>(id, block);
                    touched.push(id);
                }
                Err(cause) => (self.warn)(line, format!("{cause}, so its block is skipped")),
            }
            if T::catalogue(self.content).len() > MAX_OF_A_KIND {
                let cause = format!("an import may hold at most {MAX_OF_A_KIND} {}s", T::NOUN);
                return Err(self.source.error(cause).at_line(line));
            }
        }
        Ok(touched)
    }

    /// Finds or creates what a block is about.
    fn open<T: Moddable>(&mut self, block: &Block) -> Result<Id, Skipped> {
        let (catalogue, noun, line) = (T::catalogue(self.content), T::NOUN, block.opener.line);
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
                (Some(id), _) => return Ok(id),
                (None, Reference::Name(_)) => return Err(no_such(noun, &reference)),
                (None, &Reference::Id(id)) => {
                    (self.warn)(line, format!("there was no {noun} {id}, so it is created"));
                    id
                }
            }
        };
        let (name, value) = (String::new(), T::blank());
        catalogue.create(id, Named { name, value }, line);
        Ok(id)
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
        T::catalogue(self.content).insert(id, entry);
    }

    fn obey<T: Moddable>(
        &mut self,
        id: Id,
        entry: &mut Named<T>,
        command: &Command,
    ) -> Result<(), Skipped> {
        match command.name.as_str() {
            "name" => entry.name = command.name_given()?,
            "clear" => entry.value = T::blank(),
            name if name == T::COPY => {
                let catalogue = T::catalogue(self.content);
                let original = find(catalogue, T::NOUN, command)?;
                if let Some(original) = catalogue.get(original).filter(|_| original != id) {
                    *entry = original.clone();
                }
            }
            "type" => entry.value.obey(command, self.content)?,
            name if columns::is_ignored(name) => {}
            _ => entry.value.obey(command, self.content)?,
        }
        Ok(())
    }

    /// Follows the links that had to wait for the whole mod to be read.
    fn settle<T: Moddable>(&mut self, touched: &[Id]) {
        for &id in touched {
            let slot = T::catalogue(self.content).value_mut(id);
            let mut value = slot.map(std::mem::take).unwrap_or_default();
            value.settle_links(&mut |kind, link| {
                let Link::Pending { target, line } = link else {
                    return Some(link);
                };
                let found = match (kind, &target) {
                    // A negative number is a group of units.
                    (Target::Unit, &Reference::Id(group @ ..0)) => Some(group),
                    (Target::Unit, _) => self.content.monsters.find(&target),
                    (Target::Weapon, _) => self.content.weapons.find(&target),
                    (Target::Spell, _) => self.content.spells.find(&target),
                };
                if found.is_none() {
                    (self.warn)(line, no_such(kind, &target));
                }
                found.map(Link::Settled)
            });
            if let Some(slot) = T::catalogue(self.content).value_mut(id) {
                *slot = value;
            }
        }
    }
}

fn no_such(noun: impl std::fmt::Display, reference: &Reference) -> Skipped {
    format!("there is no {noun} {reference}")
}

/// What a command points at, which must exist by now.
fn find<T>(catalogue: &Catalogue<T>, noun: &str, command: &Command) -> Result<Id, Skipped> {
    let reference = command.reference()?;
    catalogue
        .find(&reference)
        .ok_or_else(|| no_such(noun, &reference))
}

/// What a command points at, which may come later in the mod. The number 0 removes a link.
fn link(command: &Command) -> Result<Option<Link>, Skipped> {
    let (target, line) = (command.reference()?, command.line);
    Ok((target != Reference::Id(0)).then_some(Link::Pending { target, line }))
}
