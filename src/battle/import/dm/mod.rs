//! Dominions mods: `.dm` files of commands that add to the tables or change them.

mod armour;
mod item;
mod monster;
mod nation;
mod pass;
mod spell;
mod syntax;
mod weapon;

use std::collections::BTreeSet;

use super::catalogue::{Catalogue, Id, Link, Reference};
use super::commands::{self, Section, Word};
use super::content::{Armour, Content, Item, Monster, Nation, Site, Spell, Weapon};
use super::{ModSummary, Warnings};
use crate::files::{LoadError, Source, one_line};
use pass::Pass;
use syntax::{Block, BlockKind, Command, Skipped};

const MAX_COMMANDS: usize = 1_000_000;

/// Something that a mod can create and change.
trait Moddable: Clone + Default {
    const KIND: BlockKind;
    const SECTION: Section;
    /// Whether `#select…` with a free number is the usual way to create one.
    const IS_CREATED_BY_SELECTING: bool = false;
    /// Several times the [`size`](Self::size) of any real one.
    const MAX_SIZE: usize = 250;

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self>;

    /// What `#new…` and `#clear` start from.
    fn blank() -> Self {
        Self::default()
    }

    /// How many abilities, links and list entries it holds.
    fn size(&self) -> usize;

    /// Carries out any command but those that all kinds share. One that is unknown is only recorded.
    fn obey(&mut self, word: Word, command: &Command, scope: Scope) -> Result<(), Skipped>;

    /// Replaces each link with what `settle` makes of it.
    fn settle_links(&mut self, _settle: &mut impl FnMut(Section, Link) -> Option<Link>) {}
}

/// What a command can refer to.
#[derive(Clone, Copy)]
struct Scope<'a> {
    content: &'a Content,
    /// What -1 means in place of a nation.
    last_nation: Option<Id>,
}

/// Applies one mod. Only a file that is no Dominions 5 mod at all, or far too large a one, is an error.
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
        return Err(match source.is_dominions_map() {
            true => source.not_ours(),
            false => source.error("this is not a Dominions mod: it has no #modname and no blocks"),
        });
    }
    refuse_dominions_6(source, header("domversion"), &blocks)?;
    for command in &outside {
        let word = commands::look_up(Section::Top, &command.name);
        if word.is_unknown() {
            warn(command.line, command.unknown(word, Section::Top));
        }
    }
    if header("clearallspells").is_some() {
        (content.spells.values_mut()).for_each(|spell| spell.school = -1);
    }
    let mut pass = Pass::new(source, &blocks, content, warn);
    let weapons = pass.apply::<Weapon>()?;
    let armours = pass.apply::<Armour>()?;
    let units = pass.apply::<Monster>()?;
    let sites = pass.apply::<Site>()?;
    let nations = pass.apply::<Nation>()?;
    let spells = pass.apply::<Spell>()?;
    let items = pass.apply::<Item>()?;
    pass.settle::<Weapon>(&weapons);
    pass.settle::<Monster>(&units);
    pass.settle::<Spell>(&spells);
    pass.settle::<Item>(&items);
    content.end_mod();
    for (line, cause) in found {
        warnings.push(source.error(cause).at_line(line));
    }
    let name = header("modname").and_then(|command| command.name_given().ok());
    let version = header("version").and_then(|command| command.rest.split_whitespace().next());
    let applied = [
        &weapons, &armours, &units, &sites, &nations, &spells, &items,
    ];
    Ok(ModSummary {
        name: name.unwrap_or_else(|| source.name.clone()),
        version: version.map(|text| text.trim_matches('"').chars().take(20).collect()),
        weapons: weapons.len(),
        armours: armours.len(),
        units: units.len(),
        spells: spells.len(),
        items: items.len(),
        nations: nations.len(),
        sites: sites.len(),
        skipped: blocks.len() - applied.map(Vec::len).iter().sum::<usize>(),
    })
}

/// Dominions 6 numbers paths and sizes differently, so its mods would import as other things.
fn refuse_dominions_6(
    source: &Source,
    version: Option<&Command>,
    blocks: &[Block],
) -> Result<(), LoadError> {
    /// One or two of its commands may be slips in a mod that was made for both.
    const TELLING_COMMANDS: usize = 3;
    const CAUSE: &str =
        "this mod is for Dominions 6, and only mods for Dominions 5 can be imported";
    if let Some(version) = version {
        let digits = version.rest.trim_start_matches('"');
        if digits.starts_with(['6', '7', '8', '9']) {
            return Err(source.error(CAUSE).at_line(version.line));
        }
    }
    let (mut names, mut first_line) = (BTreeSet::new(), None);
    for block in blocks {
        let Some(section) = block.kind.section() else {
            continue;
        };
        for command in &block.commands {
            if commands::look_up(section, &command.name).is_of_dominions_6() {
                names.insert(format!("#{}", command.name));
                first_line.get_or_insert(command.line);
            }
        }
    }
    match first_line.filter(|_| names.len() >= TELLING_COMMANDS) {
        Some(line) => {
            let shown: Vec<_> = names.into_iter().take(TELLING_COMMANDS).collect();
            let cause = format!("{CAUSE} (it uses {})", shown.join(", "));
            Err(source.error(cause).at_line(line))
        }
        None => Ok(()),
    }
}

/// Judges a mod as far as that can be done without the tables that it changes.
pub fn check(source: &Source) -> Result<String, LoadError> {
    let summary = apply(source, &mut Content::default(), &mut Warnings::default())?;
    let mut verdict = format!("a Dominions mod, \"{}\"", one_line(&summary.name));
    let mut warn = |line, cause| verdict += &format!("\n  warning: line {line}: {cause}");
    syntax::blocks(syntax::commands(&source.text, &mut warn), &mut warn);
    Ok(verdict)
}

fn no_such(section: Section, reference: &Reference) -> Skipped {
    format!("there is no {section} {reference}")
}

/// What a command points at, which must exist by now.
fn find<T>(catalogue: &Catalogue<T>, section: Section, command: &Command) -> Result<Id, Skipped> {
    let reference = command.reference()?;
    catalogue
        .find(&reference)
        .ok_or_else(|| no_such(section, &reference))
}

/// What a command points at, which may come later in the mod. The number 0 removes a link.
fn link(command: &Command) -> Result<Option<Link>, Skipped> {
    let (target, line) = (command.reference()?, command.line);
    Ok((target != Reference::Id(0)).then_some(Link::Pending { target, line }))
}
