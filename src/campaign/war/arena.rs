//! The arena: now and then each realm may send a champion to fight to the death for a prize.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::fight::NOWHERE;
use super::{Attackers, Engagement, Fight, Manoeuvre, Sequel};
use crate::battle::is_default;
use crate::campaign::*;

const FIRST_TURN: u32 = 10;
/// The percent chance each month that one is announced.
const ANNOUNCEMENT: i32 = 4;
const EXPERIENCE: i32 = 100;
const ENTRY: Order = Order::Manoeuvre(Manoeuvre::EnterArena);

/// One that has been announced, and is fought in the month after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tournament {
    pub prize: String,
    /// Those who are still in it, once it has begun. The first two are the pair who fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub champions: Vec<CommanderId>,
}

pub fn hold_arena(campaign: &mut Campaign) {
    if campaign.war.tournament.is_some() {
        campaign.call_champions();
        next_bout(campaign);
    } else if campaign.turn >= FIRST_TURN && campaign.dice.chance(ANNOUNCEMENT) {
        campaign.announce_tournament();
    }
}

/// The loser is out even if it lives, as one does whom magic has taken home.
pub(super) fn end_bout(campaign: &mut Campaign, has_challenger_won: bool) {
    if let Some(tournament) = &mut campaign.war.tournament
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
    let Some(mut tournament) = campaign.war.tournament.take() else {
        return;
    };
    let champions = &mut tournament.champions;
    champions.retain(|&id| campaign.actor(id).is_some() && !campaign.war.fleeing.contains(&id));
    campaign.dice.shuffle(champions);
    match champions[..] {
        [] => {}
        [winner] => campaign.crown(winner, tournament.prize),
        [first, second, ..] => {
            let (engagement, attackers) = (Engagement::Arena(second), Attackers::Lone(first));
            let bout = Fight::new(NOWHERE, campaign[first].realm, engagement, attackers);
            campaign.start_fight(bout.then(Sequel::Bout));
            campaign.war.tournament = Some(tournament);
        }
    }
}

impl Campaign {
    fn announce_tournament(&mut self) {
        let items = self.rules.lore.item_talents.keys();
        let prizes: Vec<_> = items
            .filter(|item| self.rules.item_has(item, Knack::ArenaPrize))
            .collect();
        let Some(prize) = self.dice.pick(&prizes).map(|&prize| prize.clone()) else {
            return;
        };
        self.war.tournament = Some(Tournament {
            prize,
            champions: Vec::new(),
        });
        let text = format!("The arena opens this month. {}", self.describe_tournament());
        self.tell_everyone(&Report::new(Topic::Proclamation, text));
    }

    pub(super) fn describe_tournament(&self) -> String {
        let prize = self
            .war
            .tournament
            .as_ref()
            .map_or("a prize", |tournament| &tournament.prize);
        format!(
            "Each realm may send one commander. They fight in pairs, alone and to the death, and the \
             last wins {prize} and {EXPERIENCE} experience."
        )
    }

    fn bears_a_prize(&self, commander: &Commander) -> bool {
        let mut items = commander.items.iter();
        items.any(|item| self.rules.item_has(item, Knack::ArenaPrize))
    }

    pub(super) fn check_entry(&self, actor: Actor) -> Result<(), Refusal> {
        Refusal::unless(
            self.war.tournament.is_some(),
            "The arena is shut this month.",
        )?;
        let realm = self[actor.id].realm;
        let mut others = self.commanders().filter(|&(id, other)| {
            id != actor.id && other.realm == realm && other.province().is_some()
        });
        let is_entered = |other: &Commander| {
            other.order == ENTRY
                || self.bears_a_prize(other) && !self.bears_a_prize(&self[actor.id])
        };
        match others.find(|(_, other)| is_entered(other)) {
            Some((_, other)) => Err(Refusal::new(format!(
                "{} is your champion already.",
                other.name
            ))),
            None => Ok(()),
        }
    }

    /// Enters those who were sent, and for a realm that sent nobody, the bearer of an earlier prize.
    fn call_champions(&mut self) {
        let mut champions = BTreeMap::new();
        self.carry_out(
            |order| *order == ENTRY,
            |campaign, actor| {
                campaign[actor.id].order = Order::Defend;
                champions.insert(campaign[actor.id].realm, actor.id);
            },
        );
        for (id, commander) in self.commanders() {
            if commander.province().is_some() && self.bears_a_prize(commander) {
                champions.entry(commander.realm).or_insert(id);
            }
        }
        if let Some(tournament) = &mut self.war.tournament {
            tournament.champions = champions.into_values().collect();
        }
    }

    /// The winner puts away what it must to bear the prize. If it never could, the vault gets that.
    fn crown(&mut self, id: CommanderId, prize: String) {
        let (realm, kind) = (self[id].realm, self[id].body.kind.clone());
        let text = format!(
            "{} of {} has won the arena, and with it {prize}.",
            self[id].name, self[realm].nation
        );
        self.tell_everyone(&Report::new(Topic::Proclamation, text));
        self[id].body.experience = self[id].body.experience.saturating_add(EXPERIENCE);
        let mut items = std::mem::take(&mut self[id].items);
        items.sort_by_key(|item| !self.rules.item_has(item, Knack::Cursed));
        let stuck = items.partition_point(|item| self.rules.item_has(item, Knack::Cursed));
        items.insert(stuck, prize);
        let (borne, mut spare) = self.sort_items(&kind, items);
        self[id].items = borne;
        spare.retain(|item| self.rules.roster.items.contains_key(item));
        self[realm].vault.extend(spare);
    }
}
