//! A fight that waits to be settled: who attacks whom, where, and what is to follow.

use serde::{Deserialize, Serialize};

use super::Sequel;
use crate::battle::{Light, is_default};
use crate::campaign::{
    Actor, Campaign, Commander, CommanderId, Kind, Plane, ProvinceId, RealmId, Whereabouts,
};
use crate::chess;

/// The province of a fight that is not on the map.
pub(super) const NOWHERE: ProvinceId = ProvinceId(0);

/// Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FightId(pub u32);

/// Who takes part is decided only when its turn comes, since earlier fights change that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    /// It means nothing for an engagement that is not [on the map](Engagement::is_on_the_map).
    pub province: ProvinceId,
    pub attacker: RealmId,
    /// Known once it is the next fight.
    pub defender: RealmId,
    pub engagement: Engagement,
    pub attackers: Attackers,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sequel: Option<Sequel>,
    /// The dice of the fight itself, drawn as it becomes the next one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    /// The game of chess that its players have begun, to settle it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub duel: Option<Box<DuelSoFar>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DuelSoFar {
    /// With its moves.
    pub level: chess::Level,
    /// The moves do not hold a resignation or an agreed draw.
    pub outcome: Option<chess::Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Engagement {
    /// For the province, against all who defend it outside a fort.
    Field,
    /// Against the same defenders, but the province does not change hands.
    Skirmish,
    /// For the fort, against all who are inside it.
    Storm,
    /// Against one commander and those of its bodyguards who are at hand.
    Ambush(Ambush),
    /// Against one champion, to the death.
    Arena(CommanderId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ambush {
    pub victim: CommanderId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Light,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_under_water: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plane: Option<Plane>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Attackers {
    /// All of the realm and its allies who stand in the open there.
    Present,
    /// These commanders, with their troops.
    Commanders(Vec<CommanderId>),
    /// One commander, without its troops.
    Lone(CommanderId),
    /// Strangers who have yet to appear.
    Host(Host),
    Strangers(Strangers),
}

/// A host that has appeared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strangers {
    pub name: String,
    pub commanders: Vec<CommanderId>,
    pub afterwards: Afterwards,
}

/// Attackers out of nowhere: summoned by a ritual, or brought by an event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Host {
    /// What reports call it, as the subject of a sentence: "A ghostly hunt".
    pub name: String,
    /// Whom it fights for. Only the independents' strike anonymously.
    pub realm: RealmId,
    /// They can lead any troops for this fight. With none, the first troop leads.
    pub leaders: Vec<Kind>,
    pub troops: Vec<(Kind, usize)>,
    pub afterwards: Afterwards,
}

/// What becomes of a host's survivors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Afterwards {
    /// They are gone, and take no province.
    #[default]
    Vanish,
    /// They are their realm's from then on, and take the province that they win.
    Stay,
}

impl Fight {
    pub(super) fn new(
        province: ProvinceId,
        attacker: RealmId,
        engagement: Engagement,
        attackers: Attackers,
    ) -> Self {
        Self {
            province,
            attacker,
            defender: attacker,
            engagement,
            attackers,
            sequel: None,
            seed: None,
            duel: None,
        }
    }

    /// A host falls on all who defend a province outside its fort.
    pub fn attack(province: ProvinceId, host: Host) -> Self {
        let engagement = match host.afterwards {
            Afterwards::Stay => Engagement::Field,
            Afterwards::Vanish => Engagement::Skirmish,
        };
        Self::new(province, host.realm, engagement, Attackers::Host(host))
    }

    /// Those of a realm who stand openly in a hostile province fight for it.
    pub fn invasion(province: ProvinceId, realm: RealmId) -> Self {
        Self::new(province, realm, Engagement::Field, Attackers::Present)
    }

    /// A host falls on one commander, as assassins do.
    pub fn ambush(victim: Actor, host: Host) -> Self {
        let engagement = Engagement::Ambush(Ambush::of(victim.id));
        Self::new(victim.at, host.realm, engagement, Attackers::Host(host))
    }

    /// The same, for a commander who is banished to this plane.
    pub fn beyond(victim: CommanderId, plane: Plane, host: Host) -> Self {
        let ambush = Ambush {
            plane: Some(plane),
            ..Ambush::of(victim)
        };
        let engagement = Engagement::Ambush(ambush);
        Self::new(NOWHERE, host.realm, engagement, Attackers::Host(host))
    }

    /// An ambush is a secret, and always a battle. The table may settle any other fight as it likes.
    pub fn is_open_to_choice(&self) -> bool {
        !matches!(self.engagement, Engagement::Ambush(_))
    }

    pub(super) fn whereabouts(&self) -> Whereabouts {
        let plane = self.engagement.plane();
        plane.map_or(Whereabouts::In(self.province), Whereabouts::Banished)
    }

    /// Whether a commander is where it is fought. The arena is open to anyone on the map.
    pub(super) fn is_attended_by(&self, commander: &Commander) -> bool {
        match self.engagement {
            Engagement::Arena(_) => commander.province().is_some(),
            _ => commander.whereabouts() == self.whereabouts(),
        }
    }

    #[must_use]
    pub fn then(mut self, sequel: Sequel) -> Self {
        self.sequel = Some(sequel);
        self
    }
}

impl Engagement {
    pub fn title(self) -> &'static str {
        match self {
            Self::Field => "Battle",
            Self::Skirmish => "Skirmish",
            Self::Storm => "Storm of the fort",
            Self::Ambush(_) => "Ambush",
            Self::Arena(_) => "Duel",
        }
    }

    pub fn is_on_the_map(self) -> bool {
        !matches!(self, Self::Arena(_)) && self.plane().is_none()
    }

    /// Whether it is against one commander, with no ground at stake and no way out.
    pub(super) fn is_to_the_death(self) -> bool {
        self.target().is_some()
    }

    pub(super) fn target(self) -> Option<CommanderId> {
        match self {
            Self::Ambush(Ambush { victim: id, .. }) | Self::Arena(id) => Some(id),
            _ => None,
        }
    }

    fn plane(self) -> Option<Plane> {
        match self {
            Self::Ambush(ambush) => ambush.plane,
            _ => None,
        }
    }
}

impl Ambush {
    pub(super) fn of(victim: CommanderId) -> Self {
        Self {
            victim,
            light: Light::Day,
            is_under_water: false,
            plane: None,
        }
    }
}

impl Campaign {
    /// It is settled before the next phase, after those that already wait.
    pub fn start_fight(&mut self, fight: Fight) {
        self.war.waiting.push_back(fight);
    }

    /// Where a fight is, in words: "in Ashfell", "in the arena".
    pub fn scene(&self, fight: &Fight) -> String {
        self.scene_of(fight.engagement, fight.province)
    }

    pub fn scene_of(&self, engagement: Engagement, province: ProvinceId) -> String {
        match (engagement, engagement.plane()) {
            (Engagement::Arena(_), _) => "in the arena".into(),
            (_, Some(plane)) => format!("in {}", plane.name()),
            _ => format!("in {}", self[province].name),
        }
    }

    /// The fight at which [`Campaign::advance`] stopped.
    pub fn next_fight(&self) -> Option<&Fight> {
        self.war.waiting.front()
    }
}
