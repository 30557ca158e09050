//! Making magic items.

use std::collections::BTreeMap;

use super::{Labour, Recipe, gems};
use crate::battle::magic::{Path, School};
use crate::campaign::{
    Actor, Campaign, CommanderId, Forecast, Knack, Order, Refusal, Report, Sum, Topic,
};

/// The world holds only one of each item of this level.
pub(super) const UNIQUE: u8 = 8;
/// No smith saves more of an item's gems, in percent.
const MOST_SAVING: i32 = 50;

impl Campaign {
    /// Every item that has a recipe, from the simplest, with any reason why this mage cannot forge it now.
    pub fn forgeable(&self, actor: Actor) -> Vec<(String, Result<(), Refusal>)> {
        let pledged = self.pledges_against(actor.id);
        let mut recipes: Vec<_> = self.rules.lore.recipes.iter().collect();
        recipes.sort_by_key(|(_, recipe)| recipe.level);
        let with_verdict = |(item, recipe): (&String, &Recipe)| {
            let verdict = self.can_make(actor, recipe);
            let verdict = verdict.and_then(|()| self.can_afford_item(actor.id, item, &pledged));
            (item.clone(), verdict)
        };
        recipes.into_iter().map(with_verdict).collect()
    }

    /// The gems of each path that this commander would spend on an item.
    pub fn forging_cost(&self, id: CommanderId, item: &str) -> Vec<(Path, Sum)> {
        let lore = &self.rules.lore;
        let saving = self.talents(id).of(Knack::ForgeBonus).min(MOST_SAVING);
        let cost = |(path, level): (Path, u8)| {
            let listed = lore.economy.forging.get(usize::from(level) - 1);
            let listed = listed.copied().unwrap_or(0);
            let sum = Sum::of(format!("{path} {level}"), listed);
            (path, sum.plus("Forge bonus", -(listed * saving / 100)))
        };
        let recipe = lore.recipes.get(item).into_iter();
        recipe
            .flat_map(|recipe| recipe.paths.iter())
            .map(cost)
            .collect()
    }

    fn can_make(&self, actor: Actor, recipe: &Recipe) -> Result<(), Refusal> {
        let paths = self.paths(actor.id);
        if let Some((path, level)) = recipe
            .paths
            .iter()
            .find(|&(path, level)| paths[path] < level)
        {
            return Err(Refusal::new(format!("It takes a mage of {path} {level}.")));
        }
        if self[self[actor.id].realm]
            .research
            .level(School::Construction)
            < recipe.level
        {
            return Err(Refusal::new(format!(
                "It takes Construction {}.",
                recipe.level
            )));
        }
        self.needs_laboratory(actor)
    }

    fn can_afford_item(
        &self,
        id: CommanderId,
        item: &str,
        pledged: &BTreeMap<Path, i32>,
    ) -> Result<(), Refusal> {
        self.forging_cost(id, item)
            .into_iter()
            .try_for_each(|(path, cost)| {
                let pledged = pledged.get(&path).copied().unwrap_or(0);
                self.can_spare(self[id].realm, path, cost.total, pledged)
            })
    }

    fn is_in_the_world(&self, item: &String) -> bool {
        self.realms.iter().any(|realm| realm.vault.contains(item))
            || self.commanders().any(|(_, one)| one.items.contains(item))
    }
}

pub(super) fn can_forge(campaign: &Campaign, actor: Actor, item: &str) -> Result<(), Refusal> {
    let recipe = campaign.rules.lore.recipes.get(item);
    let recipe = recipe.ok_or_else(|| Refusal::new("Nobody knows how to forge that."))?;
    campaign.can_make(actor, recipe)?;
    campaign.can_afford_item(actor.id, item, &BTreeMap::new())?;
    campaign.can_afford_item(actor.id, item, &campaign.pledges_against(actor.id))
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor, item: &str) -> Forecast {
    let costs = campaign.forging_cost(actor.id, item);
    let gems: Vec<_> = costs
        .iter()
        .map(|(path, cost)| gems::named(*path, cost.total))
        .collect();
    let mut text = format!("Puts one {item} in the vault, for {}.", gems.join(" and "));
    if is_unique(campaign, item) {
        text += " If anyone has one already, the month is lost but the gems are not.";
    }
    Forecast {
        chance: None,
        text,
        figures: costs.into_iter().map(|(_, cost)| ("Gems", cost)).collect(),
    }
}

fn is_unique(campaign: &Campaign, item: &str) -> bool {
    let recipe = campaign.rules.lore.recipes.get(item);
    recipe.is_some_and(|recipe| recipe.level >= UNIQUE)
}

pub fn forge(campaign: &mut Campaign) {
    let wanted = |order: &Order| matches!(order, Order::Labour(Labour::Forge(_)));
    campaign.carry_out(wanted, |campaign, actor| {
        let Order::Labour(Labour::Forge(item)) = std::mem::take(&mut campaign[actor.id].order)
        else {
            return;
        };
        let (realm, name) = (campaign[actor.id].realm, campaign[actor.id].name.clone());
        // Not part of the order's check, which would give away what other realms own.
        let report = if is_unique(campaign, &item) && campaign.is_in_the_world(&item) {
            let text = format!("{name} could not forge the {item}: the world holds one already.");
            Report::new(Topic::DroppedOrder, text)
        } else {
            for (path, cost) in campaign.forging_cost(actor.id, &item) {
                campaign[realm].add_gems(path, -cost.total);
            }
            let text = format!("{name} has forged the {item}, which waits in the vault.");
            campaign[realm].vault.push(item);
            Report::new(Topic::Magic, text)
        };
        campaign.tell(realm, report.at(actor.at));
    });
}
