//! The arena: now and then each realm may send a champion to fight to the death for a prize.

use std::collections::BTreeMap;

use crate::campaign::content::TalentKind;
use crate::campaign::event::{News, Proclamation};
use crate::campaign::explain::ArenaTerms;
use crate::campaign::refusal::{MilitaryRefusal, Refusal};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{
    Actor, Attackers, Campaign, Commander, CommanderId, Deed, Engagement, Fight, FollowUp,
    MilitaryOrder, NOWHERE, Order, Tournament,
};

const FIRST_TURN: u32 = 10;
/// The percent chance each month that one is announced.
const ANNOUNCEMENT: i32 = 4;
const EXPERIENCE: i32 = 100;
const ENTRY: Order = Order::Military(MilitaryOrder::EnterArena);

pub fn hold_arena(campaign: &mut Campaign) {
    if campaign.military.tournament.is_some() {
        call_champions(campaign);
        next_bout(campaign);
    } else if campaign.turn >= FIRST_TURN && campaign.dice.chance(ANNOUNCEMENT) {
        announce_tournament(campaign);
    }
}

/// The loser is out even if it lives, as one does whom magic has taken home.
pub fn end_bout(campaign: &mut Campaign, has_challenger_won: bool) {
    if let Some(tournament) = &mut campaign.military.tournament
        && let [challenger, champion, ..] = tournament.champions[..]
    {
        let loser = if has_challenger_won {
            champion
        } else {
            challenger
        };
        tournament.champions.retain(|&id| id != loser);
    }
    next_bout(campaign);
}

/// Draws two of those who are left, or crowns the last.
fn next_bout(campaign: &mut Campaign) {
    let Some(mut tournament) = campaign.military.tournament.take() else {
        return;
    };
    let champions = &mut tournament.champions;
    champions
        .retain(|&id| campaign.actor(id).is_some() && !campaign.military.fleeing.contains(&id));
    campaign.dice.shuffle(champions);
    match champions[..] {
        [] => {}
        [winner] => crown(campaign, winner, tournament.prize),
        [first, second, ..] => {
            let (engagement, attackers) = (Engagement::Arena(second), Attackers::Lone(first));
            let bout = Fight::new(NOWHERE, campaign[first].realm, engagement, attackers);
            campaign.start_fight(bout.then(FollowUp::Bout));
            campaign.military.tournament = Some(tournament);
        }
    }
}

fn announce_tournament(campaign: &mut Campaign) {
    let items = campaign.rules.data.item_talents.keys();
    let prizes: Vec<_> = items
        .filter(|item| campaign.rules.item_has(item, TalentKind::ArenaPrize))
        .collect();
    let Some(prize) = campaign.dice.pick(&prizes).map(|&prize| prize.clone()) else {
        return;
    };
    campaign.military.tournament = Some(Tournament {
        prize,
        champions: Vec::new(),
    });
    let event = Proclamation::ArenaOpens(tournament_terms(campaign));
    reports::tell_everyone(campaign, &News::of(event));
}

pub(super) fn tournament_terms(campaign: &Campaign) -> ArenaTerms {
    let tournament = campaign.military.tournament.as_ref();
    ArenaTerms {
        prize: tournament.map(|tournament| tournament.prize.clone()),
        experience: EXPERIENCE,
    }
}

fn bears_a_prize(campaign: &Campaign, commander: &Commander) -> bool {
    let mut items = commander.items.iter();
    items.any(|item| campaign.rules.item_has(item, TalentKind::ArenaPrize))
}

pub(super) fn check_entry(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    Refusal::unless(
        campaign.military.tournament.is_some(),
        MilitaryRefusal::ArenaShut,
    )?;
    let realm = campaign[actor.id].realm;
    let mut others = campaign.commanders().filter(|&(id, other)| {
        id != actor.id && other.realm == realm && other.province().is_some()
    });
    let is_entered = |other: &Commander| {
        other.order == ENTRY
            || bears_a_prize(campaign, other) && !bears_a_prize(campaign, &campaign[actor.id])
    };
    match others.find(|(_, other)| is_entered(other)) {
        Some((_, other)) => Err(MilitaryRefusal::HasChampion {
            name: other.name.clone(),
        }
        .into()),
        None => Ok(()),
    }
}

/// Enters those who were sent, and for a realm that sent nobody, the bearer of an earlier prize.
fn call_champions(campaign: &mut Campaign) {
    let mut champions = BTreeMap::new();
    let enters = |order: &MilitaryOrder| *order == MilitaryOrder::EnterArena;
    orders::carry_out(campaign, enters, |campaign, actor| {
        campaign[actor.id].order = Order::Defend;
        champions.insert(campaign[actor.id].realm, actor.id);
    });
    for (id, commander) in campaign.commanders() {
        if commander.province().is_some() && bears_a_prize(campaign, commander) {
            champions.entry(commander.realm).or_insert(id);
        }
    }
    for &realm in champions.keys() {
        campaign.tally.note(realm, Deed::ArenaEntry);
    }
    if let Some(tournament) = &mut campaign.military.tournament {
        tournament.champions = champions.into_values().collect();
    }
}

/// The winner puts away what it must to bear the prize. If it never could, the vault gets that.
fn crown(campaign: &mut Campaign, id: CommanderId, prize: String) {
    let (realm, kind) = (campaign[id].realm, campaign[id].body.kind.clone());
    let event = Proclamation::ArenaWon {
        commander: id,
        realm,
        prize: prize.clone(),
    };
    reports::tell_everyone(campaign, &News::of(event));
    campaign[id].body.experience = campaign[id].body.experience.saturating_add(EXPERIENCE);
    let mut items = std::mem::take(&mut campaign[id].items);
    items.sort_by_key(|item| !campaign.rules.item_has(item, TalentKind::Cursed));
    let stuck = items.partition_point(|item| campaign.rules.item_has(item, TalentKind::Cursed));
    items.insert(stuck, prize);
    let (borne, mut spare) = units::sort_items(campaign, &kind, items);
    campaign[id].items = borne;
    spare.retain(|item| campaign.rules.roster.items.contains_key(item));
    campaign[realm].vault.extend(spare);
}
