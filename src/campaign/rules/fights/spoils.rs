//! The items of fallen commanders, and who finds them.

use crate::battle::magic::Gems;
use crate::campaign::content::{Rules, TalentKind};
use crate::campaign::event::{BattleEvent, News};
use crate::campaign::explain::{Check, RollLabel};
use crate::campaign::rules::military::{self, Force};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{Campaign, CommanderId, Fight, RealmId};

/// The percent chance that anyone can find a cursed item.
const CURSE_DRAWS: i32 = 90;

#[derive(Default)]
pub(super) struct Spoils(Vec<Dropped>);

struct Dropped {
    item: String,
    owner: RealmId,
}

impl Spoils {
    /// Takes a dead commander's items. Its gems are lost.
    pub fn gather(&mut self, campaign: &mut Campaign, id: CommanderId) {
        let commander = &mut campaign[id];
        commander.gems = Gems::default();
        let (items, owner) = (commander.items.drain(..), commander.realm);
        self.0.extend(items.map(|item| Dropped { item, owner }));
    }

    /// Takes the items that a commander's new shape cannot bear.
    pub fn gather_misfits(&mut self, campaign: &mut Campaign, id: CommanderId) {
        let items = std::mem::take(&mut campaign[id].items);
        let (borne, items) = units::sort_items(campaign, &campaign[id].body.kind, items);
        campaign[id].items = borne;
        let owner = campaign[id].realm;
        self.0
            .extend(items.into_iter().map(|item| Dropped { item, owner }));
    }
}

/// The percent chance that the enemy, and not only its owner, can find a dropped item.
fn conspicuousness(rules: &Rules, item: &str) -> i32 {
    if rules.item_has(item, TalentKind::Cursed) {
        return CURSE_DRAWS;
    }
    let recipe = rules.data.recipes.get(item);
    (recipe.map_or(0, |recipe| i32::from(recipe.level)) / 2 + 1) * 15
}

/// Each item that the victors can find goes to one of their commanders at random, if it has room.
pub(super) fn share_spoils(
    campaign: &mut Campaign,
    spoils: Spoils,
    victors: &Force,
    fight: &Fight,
) {
    let holds_the_field = |&id: &CommanderId| {
        campaign
            .commander(id)
            .is_some_and(|one| fight.is_attended_by(one))
            && !campaign.military.fleeing.contains(&id)
    };
    let finders: Vec<_> = victors
        .commanders
        .iter()
        .copied()
        .filter(holds_the_field)
        .collect();
    for Dropped { item, owner } in spoils.0 {
        if campaign.rules.item_has(&item, TalentKind::Perishable) {
            continue;
        }
        let chance = conspicuousness(&campaign.rules, &item);
        let search = (!campaign.are_friends(owner, victors.realm))
            .then(|| Check::chance(&mut campaign.dice, RollLabel::FindingItem, chance));
        let finder = campaign.dice.pick(&finders).copied();
        let Some(finder) = finder.filter(|_| search.as_ref().is_none_or(Check::passed)) else {
            continue;
        };
        let event = match military::can_bear(campaign, finder, &item) {
            Ok(()) => {
                campaign[finder].items.push(item.clone());
                BattleEvent::ItemTaken {
                    commander: finder,
                    item,
                }
            }
            Err(_) => BattleEvent::ItemLeft {
                commander: finder,
                item,
            },
        };
        let mut news = News::of(event).after(search);
        news.province = campaign[finder].province();
        reports::tell(campaign, campaign[finder].realm, news);
    }
}
