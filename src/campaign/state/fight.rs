//! A fight that waits to be settled: who attacks whom, where, and what is to follow.

use serde::{Deserialize, Serialize};

use super::Campaign;
use super::effects::FightEffects;
use super::forces::{Commander, Whereabouts};
use super::ids::{CommanderId, ProvinceId, RealmId};
use super::order::Actor;
use crate::battle::Light;
use crate::campaign::content::{Plane, UnitName};
use crate::chess;
use crate::files::is_default;

/// The province of a fight that is not on the map.
pub const NOWHERE: ProvinceId = ProvinceId(0);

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
    #[serde(rename = "sequel", default, skip_serializing_if = "is_default")]
    pub follow_up: Option<FollowUp>,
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
    Strangers(RaisedHost),
}

/// A host that has appeared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaisedHost {
    pub name: String,
    pub commanders: Vec<CommanderId>,
    pub afterwards: HostFate,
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
    pub leaders: Vec<UnitName>,
    pub troops: Vec<(UnitName, usize)>,
    pub afterwards: HostFate,
}

/// What becomes of a host's survivors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum HostFate {
    /// They are gone, and take no province.
    #[default]
    Vanish,
    /// They are their realm's from then on, and take the province that they win.
    Stay,
}

impl Fight {
    pub fn new(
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
            follow_up: None,
            seed: None,
            duel: None,
        }
    }

    /// A host falls on all who defend a province outside its fort.
    pub fn attack(province: ProvinceId, host: Host) -> Self {
        let engagement = match host.afterwards {
            HostFate::Stay => Engagement::Field,
            HostFate::Vanish => Engagement::Skirmish,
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

    pub fn whereabouts(&self) -> Whereabouts {
        let plane = self.engagement.plane();
        plane.map_or(Whereabouts::In(self.province), Whereabouts::Banished)
    }

    /// Whether a commander is where it is fought. The arena is open to anyone on the map.
    pub fn is_attended_by(&self, commander: &Commander) -> bool {
        match self.engagement {
            Engagement::Arena(_) => commander.province().is_some(),
            _ => commander.whereabouts() == self.whereabouts(),
        }
    }

    #[must_use]
    pub fn then(mut self, follow_up: FollowUp) -> Self {
        self.follow_up = Some(follow_up);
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
    pub fn is_to_the_death(self) -> bool {
        self.target().is_some()
    }

    pub fn target(self) -> Option<CommanderId> {
        match self {
            Self::Ambush(Ambush { victim: id, .. }) | Self::Arena(id) => Some(id),
            _ => None,
        }
    }

    pub fn plane(self) -> Option<Plane> {
        match self {
            Self::Ambush(ambush) => ambush.plane,
            _ => None,
        }
    }
}

impl Ambush {
    pub fn of(victim: CommanderId) -> Self {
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
        self.military.waiting.push_back(fight);
    }

    /// The fight at which `turn::advance` stopped.
    pub fn next_fight(&self) -> Option<&Fight> {
        self.military.waiting.front()
    }
}

/// It is data, so that a game can be saved while its fight waits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FollowUp {
    /// Raiders who were caught plunder if they win, and go home to this province.
    Raid(ProvinceId),
    /// The winner stays in the arena, and the next pair is drawn.
    Bout,
    /// What a ritual, an enchantment or an event goes on to do.
    Effects(Box<FightEffects>),
}
