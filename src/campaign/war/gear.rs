//! Gems and items passing between a commander and the treasury.

use crate::battle::magic::{self, MAX_GEMS, MAX_ITEMS, Path};
use crate::campaign::{Campaign, CommanderId, Knack, Refusal};

impl Campaign {
    pub(super) fn set_gems(
        &mut self,
        id: CommanderId,
        path: Path,
        count: u8,
    ) -> Result<(), Refusal> {
        let (realm, more) = (
            self[id].realm,
            i32::from(count) - i32::from(self[id].gems[path]),
        );
        Refusal::unless(path != Path::Holy, "There are no Holy gems.")?;
        Refusal::unless(
            count <= MAX_GEMS || more < 0,
            "A commander carries at most 60 of a kind.",
        )?;
        Refusal::unless(
            more <= self[realm].gems_of(path),
            "The treasury has too few.",
        )?;
        self[realm].add_gems(path, -more);
        self[id].gems[path] = count;
        Ok(())
    }

    /// Whether a commander can bear an item beside those that it has.
    pub fn can_bear(&self, id: CommanderId, item: &str) -> Result<(), Refusal> {
        let (commander, roster) = (&self[id], &self.rules.roster);
        Refusal::unless(commander.items.len() < MAX_ITEMS, "It can bear no more.")?;
        let items = [&commander.items[..], &[item.to_owned()]].concat();
        let fit = magic::fit(&self.rules[&commander.body.kind].unit, &items, roster);
        fit.map(drop)
            .map_err(|misfit| Refusal::new(format!("It cannot bear that: {misfit}.")))
    }

    pub(super) fn equip(&mut self, id: CommanderId, item: &str) -> Result<(), Refusal> {
        let realm = self[id].realm;
        let place = self[realm].vault.iter().position(|other| other == item);
        let place = place.ok_or_else(|| Refusal::new("The vault has no such item."))?;
        self.can_bear(id, item)?;
        let item = self[realm].vault.remove(place);
        self[id].items.push(item);
        Ok(())
    }

    pub(super) fn unequip(&mut self, id: CommanderId, item: &str) -> Result<(), Refusal> {
        let place = self[id].items.iter().position(|other| other == item);
        let place = place.ok_or_else(|| Refusal::new("It bears no such item."))?;
        Refusal::unless(
            !self.rules.item_has(item, Knack::Cursed),
            "That item will not come off.",
        )?;
        let item = self[id].items.remove(place);
        let is_sea = self[id].province().is_some_and(|at| self[at].is_sea());
        if is_sea && !self.commander_profile(id).can_breathe(true) {
            self[id].items.insert(place, item);
            return Err(Refusal::new("It would drown without that."));
        }
        let realm = self[id].realm;
        self[realm].vault.push(item);
        Ok(())
    }
}
