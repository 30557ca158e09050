//! The fights that a ruler's orders lead to, as levels to try against what that ruler can see.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use super::army_builder::warlord;
use super::forces::{self, Force};
use super::level::{self, battle_level};
use super::march;
use crate::battle::odds::{KeepGoing, Odds, Trial};
use crate::battle::{Army, Level, Side};
use crate::campaign::state::{
    Actor, Attackers, Campaign, CommanderId, Engagement, Fight, Intrigue, MilitaryOrder, Order,
    ProvinceId, Rank, RealmId, Sight,
};

pub const TRIAL_BATTLES: u32 = 20;
/// An attack that wins a smaller percentage of them is hopeless.
const HOPELESS: u32 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AttackKind {
    Field,
    Storm,
    /// It is fought only if the raiders are caught.
    Raid(CommanderId),
    Assassination(CommanderId),
}

/// Commanders whose orders have the same objective fight side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Objective {
    /// How many months pass before the one in which it is fought.
    pub delay: usize,
    pub province: ProvinceId,
    pub kind: AttackKind,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Attack {
    pub objective: Objective,
    pub realm: RealmId,
    pub commanders: Vec<CommanderId>,
}

/// How an attack fared in its trial battles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrialResult {
    pub wins: u32,
    pub started: u32,
    /// In a battle, on average.
    pub dead: u32,
}

impl TrialResult {
    pub fn percent(self) -> u32 {
        100 * self.wins / TRIAL_BATTLES
    }
}

/// Why a ruler should think again about an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Danger {
    Hopeless {
        wins: u32,
    },
    /// Commanders with no troops go against defenders who could not be counted.
    Unescorted,
}

/// Fights the trial battles. They are the same each time, and use none of the game's dice.
pub fn try_attack(campaign: &Campaign, attack: &Attack, keep_going: KeepGoing) -> TrialResult {
    let trial = Trial {
        first_seed: 1,
        runs: TRIAL_BATTLES,
        threads: NonZeroUsize::MIN,
    };
    let setup = level::battle_setup(campaign, &attack_level(campaign, attack));
    let odds = Odds::gather(&setup, trial, keep_going);
    let losses = || odds.runs.iter().map(|run| run.losses(Side::Attacker));
    TrialResult {
        wins: odds.wins(Side::Attacker).count,
        started: losses().next().map_or(0, |lost| lost.started),
        dead: (losses().map(|lost| lost.dead).sum::<u32>() + TRIAL_BATTLES / 2) / TRIAL_BATTLES,
    }
}

/// `outlook` is `None` where the defenders are out of sight.
pub fn attack_danger(
    campaign: &Campaign,
    attack: &Attack,
    outlook: Option<TrialResult>,
) -> Option<Danger> {
    if let Some(TrialResult { wins, .. }) = outlook.filter(|seen| seen.percent() < HOPELESS) {
        return Some(Danger::Hopeless { wins });
    }
    let mut party = attack.commanders.iter().map(|&id| &campaign[id]);
    let is_unescorted = party.all(|one| one.rank != Rank::God && one.troops().next().is_none());
    let is_blind = outlook.is_none() || may_meet_unseen_defence(campaign, attack);
    (is_unescorted && is_blind).then_some(Danger::Unescorted)
}

/// Whether it is against a rival's province whose defence no spy has seen.
pub fn may_meet_unseen_defence(campaign: &Campaign, attack: &Attack) -> bool {
    let Objective { province, kind, .. } = attack.objective;
    matches!(kind, AttackKind::Field | AttackKind::Raid(_))
        && campaign.is_rival(campaign[province].owner, attack.realm)
        && campaign.sight(province) < Sight::Spied
}

/// The first fight that an order leads to, however far off.
pub fn objective(campaign: &Campaign, actor: Actor, order: &Order) -> Option<Objective> {
    let now = |province, kind| Objective {
        delay: 0,
        province,
        kind,
    };
    match order {
        Order::Military(MilitaryOrder::Move(route)) => {
            let mut stops = march::route_stops(campaign, actor, route, false)
                .into_iter()
                .enumerate();
            let is_hostile = |at: ProvinceId| {
                !campaign.are_friends(campaign[at].owner, campaign[actor.id].realm)
            };
            let (delay, province) = stops.find(|&(_, at)| is_hostile(at))?;
            Some(Objective {
                delay,
                ..now(province, AttackKind::Field)
            })
        }
        Order::Military(MilitaryOrder::Attack | MilitaryOrder::Sally) => {
            Some(now(actor.at, AttackKind::Field))
        }
        Order::Military(MilitaryOrder::Storm) => Some(now(actor.at, AttackKind::Storm)),
        Order::Military(MilitaryOrder::Raid(to)) => Some(now(*to, AttackKind::Raid(actor.id))),
        Order::Intrigue(Intrigue::Assassinate) => {
            Some(now(actor.at, AttackKind::Assassination(actor.id)))
        }
        _ => None,
    }
}

/// Every attack of a realm's, with the `planned` orders in place of those that stand.
pub fn attacks(campaign: &Campaign, realm: RealmId, planned: &[(Actor, &Order)]) -> Vec<Attack> {
    let mut armies = BTreeMap::<_, Vec<_>>::new();
    for (id, commander) in campaign.commanders().filter(|(_, one)| one.realm == realm) {
        let planned = planned.iter().find(|(actor, _)| actor.id == id);
        let order = planned.map_or(&commander.order, |(_, order)| order);
        if let Some(objective) =
            (campaign.actor(id)).and_then(|actor| objective(campaign, actor, order))
        {
            armies.entry(objective).or_default().push(id);
        }
    }
    let attack = |(objective, commanders)| Attack {
        objective,
        realm,
        commanders,
    };
    armies.into_iter().map(attack).collect()
}

/// These commanders attacking a province in the field.
pub fn party_level(campaign: &Campaign, commanders: &[CommanderId], province: ProvinceId) -> Level {
    let first = commanders.first();
    attack_level(
        campaign,
        &Attack {
            objective: Objective {
                delay: 0,
                province,
                kind: AttackKind::Field,
            },
            realm: first.map_or(RealmId::INDEPENDENTS, |&id| campaign[id].realm),
            commanders: commanders.to_vec(),
        },
    )
}

/// An attack as a battle, as far as its defenders are known.
fn attack_level(campaign: &Campaign, attack: &Attack) -> Level {
    let Objective { province, kind, .. } = attack.objective;
    let mut attackers = Force::of(campaign, attack.realm, province, attack.commanders.clone());
    let (engagement, defenders) = match kind {
        AttackKind::Field | AttackKind::Raid(_) => (
            Engagement::Field,
            forces::field_defenders(campaign, province),
        ),
        AttackKind::Storm => (
            Engagement::Storm,
            forces::fort_defenders(campaign, province),
        ),
        AttackKind::Assassination(_) => {
            attackers.has_squads = false;
            (
                Engagement::Field,
                enemies_in(campaign, province, attack.realm),
            )
        }
    };
    let fight = Fight {
        defender: defenders.realm,
        ..Fight::new(province, attack.realm, engagement, Attackers::Present)
    };
    let mut level = battle_level(campaign, &fight, &[attackers, defenders]).0;
    if campaign.viewer().is_some() && level.defender.commanders.is_empty() {
        presume_a_leader(&mut level.defender);
    }
    if matches!(kind, AttackKind::Assassination(_)) {
        level.assassination = true;
        level.defender.squads.clear();
    }
    level
}

/// The garrisons of a realm's enemies, on either side of any wall.
fn enemies_in(campaign: &Campaign, province: ProvinceId, realm: RealmId) -> Force {
    let present = campaign[province].garrisons.keys().copied();
    let garrisons: Vec<_> =
        (present.filter(|&other| !campaign.are_friends(other, realm))).collect();
    let leader = garrisons
        .first()
        .copied()
        .unwrap_or(campaign[province].owner);
    Force {
        garrisons,
        ..Force::of(campaign, leader, province, Vec::new())
    }
}

/// A ruler cannot tell an enemy's commanders from its troops, who would rout with none. One of the
/// rarest kind is taken to lead.
fn presume_a_leader(army: &mut Army) {
    let Some(fewest) = army.squads.iter_mut().min_by_key(|squad| squad.count) else {
        return;
    };
    army.commanders.push(warlord(&fewest.unit));
    fewest.count -= 1;
    army.squads.retain(|squad| squad.count > 0);
}
