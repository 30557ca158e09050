//! Who stands on each side of a fight.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::battle::{MilitiaSquad, Nation, Profile, UnitEnd};
use crate::campaign::content::UnitName;
use crate::campaign::rules::{economy, units};
use crate::campaign::state::{
    Actor, Attackers, Campaign, CommanderId, Engagement, Fight, FighterRole, HostFate,
    MilitaryOrder, Order, ProvinceId, RealmId, SideLosses, Soldier, UnitLosses,
};
use crate::campaign::text;

/// One side of a fight.
#[derive(Clone, Debug)]
pub struct Force {
    pub name: String,
    /// The realm whose research, bless and dominion it has.
    pub realm: RealmId,
    pub province: ProvinceId,
    /// Off the map, its province means nothing.
    pub is_on_the_map: bool,
    pub commanders: Vec<CommanderId>,
    /// Whether its commanders bring their squads.
    pub has_squads: bool,
    /// The realms whose garrisons there are part of it.
    pub garrisons: Vec<RealmId>,
    /// Its province defence.
    pub levies: Vec<MilitiaSquad>,
    /// For a host out of nowhere, what becomes of it.
    pub strangers: Option<HostFate>,
}

/// One body in a [`Force`].
#[derive(Clone, Debug)]
pub enum Fighter<'a> {
    Commander(CommanderId),
    Troop(&'a Soldier),
    Militia(UnitName),
}

impl<'a> Fighter<'a> {
    pub fn kind(&'a self, campaign: &'a Campaign) -> &'a UnitName {
        match self {
            Self::Commander(id) => &campaign[*id].body.kind,
            Self::Troop(soldier) => &soldier.kind,
            Self::Militia(kind) => kind,
        }
    }

    pub fn service(&self) -> FighterRole {
        match self {
            Self::Commander(_) => FighterRole::Commander,
            Self::Troop(_) => FighterRole::Troop,
            Self::Militia(_) => FighterRole::ProvinceDefence,
        }
    }

    pub fn profile<'b>(&self, campaign: &'b Campaign) -> Cow<'b, Profile> {
        match self {
            Self::Commander(id) => units::commander_profile(campaign, *id),
            Self::Troop(soldier) => units::profile(campaign, soldier),
            Self::Militia(kind) => Cow::Borrowed(campaign.rules.card(kind, 0)),
        }
    }
}

impl Force {
    /// Commanders with their squads.
    pub fn of(
        campaign: &Campaign,
        realm: RealmId,
        province: ProvinceId,
        commanders: Vec<CommanderId>,
    ) -> Self {
        Self {
            name: campaign[realm].nation.clone(),
            realm,
            province,
            is_on_the_map: true,
            commanders,
            has_squads: true,
            garrisons: Vec::new(),
            levies: Vec::new(),
            strangers: None,
        }
    }

    fn of_one(campaign: &Campaign, id: CommanderId, province: ProvinceId) -> Self {
        let realm = campaign[id].realm;
        Self {
            name: text::full_name(campaign, id),
            has_squads: false,
            ..Self::of(campaign, realm, province, vec![id])
        }
    }

    pub fn vanishes(&self) -> bool {
        self.strangers == Some(HostFate::Vanish)
    }

    /// Each commander and its squads, then the garrisons, then each levy's commander and troops.
    /// Whatever is said of a force body by body is in this order.
    pub fn fighters<'a>(&self, campaign: &'a Campaign) -> Vec<Fighter<'a>> {
        let mut fighters = Vec::new();
        for &id in &self.commanders {
            fighters.push(Fighter::Commander(id));
            let troops = campaign[id].troops().filter(|_| self.has_squads);
            fighters.extend(troops.map(Fighter::Troop));
        }
        fighters.extend(self.unled(campaign).map(Fighter::Troop));
        for levy in &self.levies {
            let militia = |name: &String| Fighter::Militia(name.as_str().into());
            fighters.push(militia(&levy.commander));
            fighters.extend(std::iter::repeat_n(
                militia(&levy.troop),
                levy.count as usize,
            ));
        }
        fighters
    }

    pub fn unled<'a>(&self, campaign: &'a Campaign) -> impl Iterator<Item = &'a Soldier> {
        let garrisons = &campaign[self.province].garrisons;
        let own = self
            .garrisons
            .iter()
            .filter_map(|realm| garrisons.get(realm));
        own.flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.commanders.is_empty() && self.garrisons.is_empty() && self.levies.is_empty()
    }

    /// The force by kind, given how each body's fight ended, or `None` for one that took no part.
    pub fn side_losses(
        &self,
        campaign: &Campaign,
        ends: impl IntoIterator<Item = Option<UnitEnd>>,
    ) -> SideLosses {
        let mut by_unit = BTreeMap::new();
        let fighters = self.fighters(campaign);
        for (fighter, end) in fighters.iter().zip(ends) {
            let Some(end) = end else { continue };
            let (service, kind) = (fighter.service(), fighter.kind(campaign));
            let losses = by_unit
                .entry((service, kind))
                .or_insert_with(|| UnitLosses {
                    service,
                    kind: kind.clone(),
                    started: 0,
                    dead: 0,
                    fled: 0,
                });
            losses.started += 1;
            match end {
                UnitEnd::Standing => {}
                UnitEnd::Fled | UnitEnd::SentHome => losses.fled += 1,
                _ => losses.dead += 1,
            }
        }
        let mut realms = vec![self.realm];
        let led = self.commanders.iter().map(|&id| campaign[id].realm);
        for realm in led.chain(self.garrisons.iter().copied()) {
            if !realms.contains(&realm) {
                realms.push(realm);
            }
        }
        SideLosses {
            name: self.name.clone(),
            realms,
            by_unit: by_unit.into_values().collect(),
        }
    }
}

/// Whether a commander is inside a friendly fort, where only a storm can reach it.
pub fn is_behind_walls(campaign: &Campaign, id: CommanderId) -> bool {
    let commander = &campaign[id];
    commander.province().is_some_and(|province| {
        let patrols = commander.order == Order::Military(MilitaryOrder::Patrol);
        campaign.shelters(province, commander.realm)
            && !campaign.military.in_the_field.contains(&id)
            && (!patrols || campaign.is_besieged(province))
    })
}

/// Whether a commander neither hides nor is in flight.
pub(super) fn is_in_the_open(campaign: &Campaign, id: CommanderId) -> bool {
    !campaign[id].is_hidden && !campaign.military.fleeing.contains(&id)
}

/// All of a realm and its allies in a province, on one side of the walls.
pub(super) fn team_force(
    campaign: &Campaign,
    province: ProvinceId,
    realm: RealmId,
    is_inside: bool,
) -> Force {
    let present = campaign[province].commanders().iter().copied();
    let commanders = present.filter(|&id| {
        campaign.are_friends(campaign[id].realm, realm)
            && is_in_the_open(campaign, id)
            && is_behind_walls(campaign, id) == is_inside
    });
    let garrisons = campaign[province]
        .garrisons
        .iter()
        .filter(|&(&other, troops)| {
            campaign.are_friends(other, realm)
                && !troops.is_empty()
                && campaign.shelters(province, other) == is_inside
        });
    Force {
        garrisons: garrisons.map(|(&realm, _)| realm).collect(),
        ..Force::of(campaign, realm, province, commanders.collect())
    }
}

pub(super) fn field_defenders(campaign: &Campaign, province: ProvinceId) -> Force {
    Force {
        levies: militia(campaign, province, campaign[province].defence),
        ..team_force(campaign, province, campaign[province].owner, false)
    }
}

pub(super) fn fort_defenders(campaign: &Campaign, province: ProvinceId) -> Force {
    team_force(campaign, province, campaign[province].holder(), true)
}

/// The owner's nation, with the militia that it has in this province.
pub(super) fn defending_nation(
    campaign: &Campaign,
    province: ProvinceId,
) -> Option<Cow<'_, Nation>> {
    let owner = &campaign[campaign[province].owner];
    let mut nation = Cow::Borrowed(campaign.rules.roster.nations.get(&owner.nation)?);
    if let Some(locals) = economy::local_militia(campaign, province) {
        let nation = nation.to_mut();
        nation.militia = locals.troops;
        nation.militia_commanders = locals.commanders;
    }
    Some(nation)
}

/// A province's defence at some level, unless that could not breathe there.
fn militia(campaign: &Campaign, province: ProvinceId, level: i32) -> Vec<MilitiaSquad> {
    let level = level.min(100);
    let nation = (level > 0).then(|| defending_nation(campaign, province));
    let breathes = |name: &String| {
        let card = campaign.rules.card(&name.as_str().into(), 0);
        card.can_breathe(campaign[province].is_sea())
    };
    let all_breathe = |levies: &Vec<MilitiaSquad>| {
        let mut each = levies.iter();
        each.all(|levy| breathes(&levy.commander) && breathes(&levy.troop))
    };
    let levies = nation
        .flatten()
        .and_then(|nation| nation.militia_squads(level));
    levies.filter(all_breathe).unwrap_or_default()
}

/// The attackers and the defenders as they stand now. `None` if the one commander whom the fight
/// is about is out of reach.
pub fn both_sides(campaign: &Campaign, fight: &Fight) -> Option<[Force; 2]> {
    let mut forces = [attackers(campaign, fight), defenders(campaign, fight)?];
    for force in &mut forces {
        force.is_on_the_map = fight.engagement.is_on_the_map();
    }
    Some(forces)
}

pub fn defenders(campaign: &Campaign, fight: &Fight) -> Option<Force> {
    let province = fight.province;
    Some(match fight.engagement {
        Engagement::Field | Engagement::Skirmish => field_defenders(campaign, province),
        Engagement::Storm => fort_defenders(campaign, province),
        Engagement::Ambush(ambush) => {
            let victim = campaign.commander(ambush.victim)?;
            (victim.whereabouts() == fight.whereabouts()).then_some(())?;
            Force {
                has_squads: true,
                ..Force::of_one(campaign, ambush.victim, province)
            }
        }
        Engagement::Arena(champion) => {
            Force::of_one(campaign, campaign.actor(champion)?.id, province)
        }
    })
}

fn attackers(campaign: &Campaign, fight: &Fight) -> Force {
    let (province, realm) = (fight.province, fight.attacker);
    let is_at_hand = |&id: &CommanderId| {
        campaign
            .commander(id)
            .is_some_and(|one| fight.is_attended_by(one))
            && campaign.are_friends(campaign[id].realm, realm)
            && !campaign.military.fleeing.contains(&id)
            && fight.engagement.target() != Some(id)
    };
    let party = |ids: &[CommanderId]| {
        let at_hand: BTreeSet<_> = ids.iter().copied().filter(is_at_hand).collect();
        Force::of(campaign, realm, province, at_hand.into_iter().collect())
    };
    match &fight.attackers {
        Attackers::Present => team_force(campaign, province, realm, false),
        Attackers::Commanders(ids) => party(ids),
        Attackers::Lone(id) if is_at_hand(id) => Force::of_one(campaign, *id, province),
        Attackers::Lone(_) | Attackers::Host(_) => party(&[]),
        Attackers::Strangers(strangers) => Force {
            name: strangers.name.clone(),
            strangers: Some(strangers.afterwards),
            ..party(&strangers.commanders)
        },
    }
}

/// Whether a commander is in a fort under siege.
pub(super) fn is_under_siege(campaign: &Campaign, actor: Actor) -> bool {
    campaign.is_besieged(actor.at) && is_behind_walls(campaign, actor.id)
}

/// What a province's defence would be worth at some level.
pub fn militia_might(campaign: &Campaign, province: ProvinceId, level: i32) -> i32 {
    let might = |name: &String| campaign.rules.might(&name.as_str().into());
    let levies = militia(campaign, province, level).into_iter();
    (levies.map(|levy| might(&levy.commander) + might(&levy.troop) * levy.count as i32)).sum()
}
