//! The commands of nation blocks, and of the sites that give nations their capitals' recruits.

use super::syntax::{BlockKind, Command, Skipped};
use super::{Moddable, Scope, find};
use crate::battle::import::catalogue::{Catalogue, Id};
use crate::battle::import::commands::{Meaning, Rank, Section, Word};
use crate::battle::import::content::{Content, Nation, Site};

impl Moddable for Nation {
    const KIND: BlockKind = BlockKind::Nation;
    const SECTION: Section = Section::Nation;
    const MAX_SIZE: usize = 2_000;
    const IS_CREATED_BY_SELECTING: bool = true;

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.nations
    }

    fn size(&self) -> usize {
        let lists = [&self.sites, &self.realms, &self.barred_gods];
        self.values.len() + self.recruits.len() + lists.map(Vec::len).iter().sum::<usize>()
    }

    fn obey(&mut self, word: Word, command: &Command, scope: Scope) -> Result<(), Skipped> {
        let content = scope.content;
        match (word.name, word.meaning) {
            ("epithet", _) => self.epithet = command.name_given()?,
            ("era" | "homerealm", _) => self.set(word, command.number(0)?),
            ("clearrec", _) => {
                self.recruits.clear(Rank::Troop);
                self.recruits.clear(Rank::Commander);
            }
            ("cleargods", _) => {
                self.recruits.clear(Rank::God);
                self.realms.clear();
                self.barred_gods.clear();
            }
            ("clearsites", _) => self.sites.clear(),
            ("startsite", _) => match find(&content.sites, Section::Site, command) {
                Ok(site) => self.sites.push(site),
                Err(error) if content.has_site_table => return Err(error),
                // The report names the missing table.
                Err(_) => {}
            },
            (_, Some(Meaning::Recruit(Rank::Hero))) => {
                self.set(word, unit(command, content)?.unwrap_or(0));
            }
            (_, Some(Meaning::Recruit(_))) | ("delgod", _) => {
                if let Some(unit) = unit(command, content)? {
                    self.set(word, unit);
                }
            }
            ("guardspirit" | "defcom1" | "defcom2" | "defunit1" | "defunit2", _) => {
                self.set(word, unit(command, content)?.unwrap_or(0));
            }
            _ => self.set(word, command.number(0).unwrap_or(1)),
        }
        Ok(())
    }
}

impl Moddable for Site {
    const KIND: BlockKind = BlockKind::Site;
    const SECTION: Section = Section::Site;
    const IS_CREATED_BY_SELECTING: bool = true;

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.sites
    }

    fn size(&self) -> usize {
        self.recruits.len()
    }

    fn obey(&mut self, word: Word, command: &Command, scope: Scope) -> Result<(), Skipped> {
        if let Some(&Meaning::Recruit(rank)) = word.meaning
            && let Some(unit) = unit(command, scope.content)?
        {
            self.recruits.add(rank, unit);
        }
        Ok(())
    }
}

/// The unit that a command names, or `None` for the numbers that stand for nobody.
fn unit(command: &Command, content: &Content) -> Result<Option<Id>, Skipped> {
    match command.number(0) {
        Ok(-1 | 0) if command.text.is_none() => Ok(None),
        _ => find(&content.monsters, Section::Unit, command).map(Some),
    }
}
