//! Making magic items.

use std::collections::BTreeMap;

use super::pledges::pledges_against;
use super::{gems, workplace};
use crate::battle::magic::{Path, School};
use crate::campaign::content::{ItemRecipe, TalentKind, UNIQUE_ITEM_LEVEL};
use crate::campaign::event::{DroppedOrder, MagicEvent, News};
use crate::campaign::explain::{Figure, Forecast, Outlook, Sum, TermLabel};
use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{Actor, Campaign, CommanderId, EconomyOrder, Order};

/// No smith saves more of an item's gems, in percent.
const MAX_SAVING: i32 = 50;

/// Every item that has a recipe, from the simplest, with any reason why this mage cannot forge it now.
pub fn forgeable(campaign: &Campaign, actor: Actor) -> Vec<(String, Result<(), Refusal>)> {
    let pledged = pledges_against(campaign, actor.id);
    let mut recipes: Vec<_> = campaign.rules.data.recipes.iter().collect();
    recipes.sort_by_key(|(_, recipe)| recipe.level);
    let with_verdict = |(item, recipe): (&String, &ItemRecipe)| {
        let verdict = can_make(campaign, actor, recipe);
        let verdict = verdict.and_then(|()| can_afford_item(campaign, actor.id, item, &pledged));
        (item.clone(), verdict)
    };
    recipes.into_iter().map(with_verdict).collect()
}

/// The gems of each path that this commander would spend on an item.
pub fn forging_cost(campaign: &Campaign, id: CommanderId, item: &str) -> Vec<(Path, Sum)> {
    let data = &campaign.rules.data;
    let saving = campaign
        .talents(id)
        .of(TalentKind::ForgeBonus)
        .min(MAX_SAVING);
    let cost = |(path, level): (Path, u8)| {
        let listed = data.economy.forging.get(usize::from(level) - 1);
        let listed = listed.copied().unwrap_or(0);
        let sum = Sum::of(TermLabel::PathLevel(path, level), listed);
        (
            path,
            sum.plus(TermLabel::ForgeBonus, -(listed * saving / 100)),
        )
    };
    let recipe = data.recipes.get(item).into_iter();
    recipe
        .flat_map(|recipe| recipe.paths.iter())
        .map(cost)
        .collect()
}

fn can_make(campaign: &Campaign, actor: Actor, recipe: &ItemRecipe) -> Result<(), Refusal> {
    let paths = units::paths(campaign, actor.id);
    if let Some((path, level)) = recipe
        .paths
        .iter()
        .find(|&(path, level)| paths[path] < level)
    {
        return Err(EconomyRefusal::NeedsPath(path, level).into());
    }
    if campaign[campaign[actor.id].realm]
        .research
        .level(School::Construction)
        < recipe.level
    {
        return Err(EconomyRefusal::NeedsConstruction(recipe.level).into());
    }
    workplace::needs_laboratory(campaign, actor)
}

fn can_afford_item(
    campaign: &Campaign,
    id: CommanderId,
    item: &str,
    pledged: &BTreeMap<Path, i32>,
) -> Result<(), Refusal> {
    forging_cost(campaign, id, item)
        .into_iter()
        .try_for_each(|(path, cost)| {
            let pledged = pledged.get(&path).copied().unwrap_or(0);
            gems::can_spare(campaign, campaign[id].realm, path, cost.total, pledged)
        })
}

fn is_in_the_world(campaign: &Campaign, item: &String) -> bool {
    campaign
        .realms
        .iter()
        .any(|realm| realm.vault.contains(item))
        || campaign
            .commanders()
            .any(|(_, one)| one.items.contains(item))
}

pub(super) fn can_forge(campaign: &Campaign, actor: Actor, item: &str) -> Result<(), Refusal> {
    let recipe = campaign.rules.data.recipes.get(item);
    let recipe = recipe.ok_or(EconomyRefusal::UnknownRecipe)?;
    can_make(campaign, actor, recipe)?;
    can_afford_item(campaign, actor.id, item, &BTreeMap::new())?;
    can_afford_item(
        campaign,
        actor.id,
        item,
        &pledges_against(campaign, actor.id),
    )
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor, item: &str) -> Forecast {
    let costs = forging_cost(campaign, actor.id, item);
    let outlook = Outlook::Forge {
        item: item.into(),
        cost: costs
            .iter()
            .map(|(path, cost)| (*path, cost.total))
            .collect(),
        is_unique: is_unique(campaign, item),
    };
    Forecast {
        chance: None,
        outlook,
        figures: costs
            .into_iter()
            .map(|(_, cost)| (Figure::Gems, cost))
            .collect(),
    }
}

fn is_unique(campaign: &Campaign, item: &str) -> bool {
    let recipe = campaign.rules.data.recipes.get(item);
    recipe.is_some_and(|recipe| recipe.level >= UNIQUE_ITEM_LEVEL)
}

pub fn forge(campaign: &mut Campaign) {
    let wanted = |order: &EconomyOrder| matches!(order, EconomyOrder::Forge(_));
    orders::carry_out(campaign, wanted, |campaign, actor| {
        let Order::Economy(EconomyOrder::Forge(item)) =
            std::mem::take(&mut campaign[actor.id].order)
        else {
            return;
        };
        let realm = campaign[actor.id].realm;
        // Not part of the order's check, which would give away what other realms own.
        let news = if is_unique(campaign, &item) && is_in_the_world(campaign, &item) {
            let event = DroppedOrder::ItemExists {
                commander: actor.id,
                item,
            };
            News::of(event)
        } else {
            for (path, cost) in forging_cost(campaign, actor.id, &item) {
                campaign[realm].add_gems(path, -cost.total);
            }
            let event = MagicEvent::Forged {
                commander: actor.id,
                item: item.clone(),
            };
            campaign[realm].vault.push(item);
            News::of(event)
        };
        reports::tell(campaign, realm, news.at(actor.at));
    });
}
