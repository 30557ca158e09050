//! Who stands on each side of a fight.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::{Afterwards, Attackers, Engagement, Fight, Manoeuvre, Service, Tally, Toll};
use crate::battle::{MilitiaSquad, Nation, Profile, UnitEnd};
use crate::campaign::{Campaign, CommanderId, Kind, Order, ProvinceId, RealmId, Soldier};

/// One side of a fight.
#[derive(Clone, Debug)]
pub(super) struct Force {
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
    pub strangers: Option<Afterwards>,
}

/// One body in a [`Force`].
#[derive(Clone, Debug)]
pub(super) enum Fighter<'a> {
    Commander(CommanderId),
    Troop(&'a Soldier),
    Militia(Kind),
}

impl<'a> Fighter<'a> {
    pub fn kind(&'a self, campaign: &'a Campaign) -> &'a Kind {
        match self {
            Self::Commander(id) => &campaign[*id].body.kind,
            Self::Troop(soldier) => &soldier.kind,
            Self::Militia(kind) => kind,
        }
    }

    pub fn service(&self) -> Service {
        match self {
            Self::Commander(_) => Service::Commander,
            Self::Troop(_) => Service::Troop,
            Self::Militia(_) => Service::ProvinceDefence,
        }
    }

    pub fn profile<'b>(&self, campaign: &'b Campaign) -> Cow<'b, Profile> {
        match self {
            Self::Commander(id) => campaign.commander_profile(*id),
            Self::Troop(soldier) => campaign.profile(soldier),
            Self::Militia(kind) => Cow::Borrowed(&campaign.rules.card(kind, 0).profile),
        }
    }

    pub fn strength(&self, campaign: &Campaign) -> i32 {
        match self {
            Self::Commander(id) => campaign.commander_strength(*id),
            Self::Troop(soldier) => campaign.strength_of(soldier),
            Self::Militia(kind) => campaign.rules.card(kind, 0).strength,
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
        let (commander, realm) = (&campaign[id], campaign[id].realm);
        Self {
            name: format!("{} of {}", commander.name, campaign[realm].nation),
            has_squads: false,
            ..Self::of(campaign, realm, province, vec![id])
        }
    }

    pub fn vanishes(&self) -> bool {
        self.strangers == Some(Afterwards::Vanish)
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
    pub fn toll(
        &self,
        campaign: &Campaign,
        ends: impl IntoIterator<Item = Option<UnitEnd>>,
    ) -> Toll {
        let mut tallies = BTreeMap::new();
        let fighters = self.fighters(campaign);
        for (fighter, end) in fighters.iter().zip(ends) {
            let Some(end) = end else { continue };
            let (service, kind) = (fighter.service(), fighter.kind(campaign));
            let tally = tallies.entry((service, kind)).or_insert_with(|| Tally {
                service,
                kind: kind.clone(),
                started: 0,
                dead: 0,
                fled: 0,
            });
            tally.started += 1;
            match end {
                UnitEnd::Standing => {}
                UnitEnd::Fled | UnitEnd::SentHome => tally.fled += 1,
                _ => tally.dead += 1,
            }
        }
        let mut realms = vec![self.realm];
        let led = self.commanders.iter().map(|&id| campaign[id].realm);
        for realm in led.chain(self.garrisons.iter().copied()) {
            if !realms.contains(&realm) {
                realms.push(realm);
            }
        }
        Toll {
            name: self.name.clone(),
            realms,
            tallies: tallies.into_values().collect(),
        }
    }
}

impl Campaign {
    /// Whether a commander is inside a friendly fort, where only a storm can reach it.
    pub fn is_behind_walls(&self, id: CommanderId) -> bool {
        let commander = &self[id];
        commander.province().is_some_and(|province| {
            let patrols = commander.order == Order::Manoeuvre(Manoeuvre::Patrol);
            self.shelters(province, commander.realm)
                && !self.war.in_the_field.contains(&id)
                && (!patrols || self.is_besieged(province))
        })
    }

    /// Whether the province has a fort that is open to the realm.
    pub(super) fn shelters(&self, province: ProvinceId, realm: RealmId) -> bool {
        let fort = self[province].fort.as_ref();
        fort.is_some_and(|fort| self.are_friends(fort.owner, realm))
    }

    /// Whether a commander neither hides nor is in flight.
    pub(super) fn is_in_the_open(&self, id: CommanderId) -> bool {
        !self[id].is_hidden && !self.war.fleeing.contains(&id)
    }

    /// All of a realm and its allies in a province, on one side of the walls.
    pub(super) fn team_force(
        &self,
        province: ProvinceId,
        realm: RealmId,
        is_inside: bool,
    ) -> Force {
        let present = self[province].commanders().iter().copied();
        let commanders = present.filter(|&id| {
            self.are_friends(self[id].realm, realm)
                && self.is_in_the_open(id)
                && self.is_behind_walls(id) == is_inside
        });
        let garrisons = self[province].garrisons.iter().filter(|&(&other, troops)| {
            self.are_friends(other, realm)
                && !troops.is_empty()
                && self.shelters(province, other) == is_inside
        });
        Force {
            garrisons: garrisons.map(|(&realm, _)| realm).collect(),
            ..Force::of(self, realm, province, commanders.collect())
        }
    }

    pub(super) fn field_defenders(&self, province: ProvinceId) -> Force {
        Force {
            levies: self.levies(province),
            ..self.team_force(province, self[province].owner, false)
        }
    }

    pub(super) fn fort_defenders(&self, province: ProvinceId) -> Force {
        self.team_force(province, self[province].holder(), true)
    }

    /// The owner's nation, with the militia that it has in this province.
    pub(super) fn defending_nation(&self, province: ProvinceId) -> Option<Cow<'_, Nation>> {
        let owner = &self[self[province].owner];
        let mut nation = Cow::Borrowed(self.rules.roster.nations.get(&owner.nation)?);
        if let Some(locals) = self.local_militia(province) {
            let nation = nation.to_mut();
            nation.militia = locals.troops;
            nation.militia_commanders = locals.commanders;
        }
        Some(nation)
    }

    /// A province's defence, unless that could not breathe there.
    fn levies(&self, province: ProvinceId) -> Vec<MilitiaSquad> {
        let level = self[province].defence.min(100);
        let nation = (level > 0).then(|| self.defending_nation(province));
        let breathes = |name: &String| {
            let card = self.rules.card(&name.as_str().into(), 0);
            card.profile.can_breathe(self[province].is_sea())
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
    pub(super) fn forces(&self, fight: &Fight) -> Option<[Force; 2]> {
        let mut forces = [self.attackers(fight), self.defenders(fight)?];
        for force in &mut forces {
            force.is_on_the_map = fight.engagement.is_on_the_map();
        }
        Some(forces)
    }

    pub(super) fn defenders(&self, fight: &Fight) -> Option<Force> {
        let province = fight.province;
        Some(match fight.engagement {
            Engagement::Field | Engagement::Skirmish => self.field_defenders(province),
            Engagement::Storm => self.fort_defenders(province),
            Engagement::Ambush(ambush) => {
                let victim = self.commander(ambush.victim)?;
                (victim.whereabouts() == fight.whereabouts()).then_some(())?;
                Force {
                    has_squads: true,
                    ..Force::of_one(self, ambush.victim, province)
                }
            }
            Engagement::Arena(champion) => Force::of_one(self, self.actor(champion)?.id, province),
        })
    }

    fn attackers(&self, fight: &Fight) -> Force {
        let (province, realm) = (fight.province, fight.attacker);
        let is_at_hand = |&id: &CommanderId| {
            self.commander(id)
                .is_some_and(|one| fight.is_attended_by(one))
                && self.are_friends(self[id].realm, realm)
                && !self.war.fleeing.contains(&id)
                && fight.engagement.target() != Some(id)
        };
        let party = |ids: &[CommanderId]| {
            let at_hand: BTreeSet<_> = ids.iter().copied().filter(is_at_hand).collect();
            Force::of(self, realm, province, at_hand.into_iter().collect())
        };
        match &fight.attackers {
            Attackers::Present => self.team_force(province, realm, false),
            Attackers::Commanders(ids) => party(ids),
            Attackers::Lone(id) if is_at_hand(id) => Force::of_one(self, *id, province),
            Attackers::Lone(_) | Attackers::Host(_) => party(&[]),
            Attackers::Strangers(strangers) => Force {
                name: strangers.name.clone(),
                strangers: Some(strangers.afterwards),
                ..party(&strangers.commanders)
            },
        }
    }
}
