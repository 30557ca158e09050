//! Other planes: banishment, the perils there, and the way home.

use serde::{Deserialize, Serialize};

use super::Death;
use crate::battle::magic::Path;
use crate::battle::{Label, Light};
use crate::campaign::war::{Engagement, Fight, Host};
use crate::campaign::*;

/// The monthly chance in percent to find the way back, before talents.
const ESCAPE_CHANCE: i32 = 5;
/// The chance in percent that a commander who is sent home falls into the Void instead.
const ASTRAY_CHANCE: i32 = 7;

/// What a plane does each month to those who are lost in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Peril {
    /// The faces of the open die of insanity that they gain.
    pub insanity: i32,
    /// The chance in percent that they are attacked.
    pub attack: i32,
    /// The first of the attackers, whose opening spell sets the plane's climate.
    pub leader: String,
    pub troops: String,
    /// The attackers number `count` and as many d4 as `dice`, the leader included.
    pub count: i32,
    pub dice: i32,
    pub light: Light,
}

impl Plane {
    /// As it stands in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Inferno => "the Inferno",
            Self::FrozenHell => "the Frozen Hell",
            Self::Void => "the Void",
        }
    }

    /// Where a banishing spell of a path sends its victim.
    pub fn opened_by(path: Path) -> Self {
        match path {
            Path::Fire | Path::Blood => Self::Inferno,
            Path::Water | Path::Death => Self::FrozenHell,
            _ => Self::Void,
        }
    }
}

impl Campaign {
    /// Casts a commander out of the world. Its troops stay behind.
    pub fn banish(&mut self, id: CommanderId, plane: Plane) {
        if self[id].realm == RealmId::INDEPENDENTS {
            return self.slay(id, Death::Annihilated);
        }
        self.leave_post(id);
        self.place(id, Whereabouts::Banished(plane));
        let text = format!(
            "{} is lost in {}, with a {}% chance each month to find the way back.",
            self[id].name,
            plane.name(),
            self.escape_chance(id).total
        );
        self.tell(self[id].realm, Report::new(Topic::Magic, text));
    }

    /// Whisks a commander alone to its capital, or now and then into the Void. Says whether it
    /// left: it cannot from another plane, or while an enemy has the capital.
    pub fn send_home(&mut self, id: CommanderId) -> bool {
        let realm = self[id].realm;
        let Some(home) = self
            .held_capital(realm)
            .filter(|_| self.actor(id).is_some())
        else {
            return false;
        };
        if self.dice.chance(ASTRAY_CHANCE) {
            self.banish(id, Plane::Void);
        } else {
            self.leave_post(id);
            self.place(id, Whereabouts::In(home));
        }
        true
    }

    pub fn escape_chance(&self, id: CommanderId) -> Sum {
        Sum::of("Base", ESCAPE_CHANCE).plus("Wayfinder", self.talents(id).of(Knack::Wayfinder))
    }
}

pub fn wander_planes(campaign: &mut Campaign) {
    let lost = campaign
        .commanders()
        .filter_map(|(id, one)| match one.whereabouts() {
            Whereabouts::Banished(plane) => Some((id, plane)),
            _ => None,
        });
    for (id, plane) in lost.collect::<Vec<_>>() {
        let (realm, chance) = (campaign[id].realm, campaign.escape_chance(id).total);
        let escape = Check::chance(&mut campaign.dice, "Finding the way back", chance);
        let report = if escape.passed()
            && let Some(at) = landing_place(campaign, id)
        {
            campaign.place(id, Whereabouts::In(at));
            let (name, place) = (&campaign[id].name, &campaign[at].name);
            let text = format!(
                "{name} has come back from {}, and is in {place}.",
                plane.name()
            );
            Report::new(Topic::Magic, text).at(at).after([escape])
        } else {
            endure(campaign, id, plane, escape)
        };
        campaign.tell(realm, report);
    }
}

/// A province of the commander's realm at random, among those where it can breathe.
fn landing_place(campaign: &mut Campaign, id: CommanderId) -> Option<ProvinceId> {
    let (realm, profile) = (campaign[id].realm, campaign.commander_profile(id));
    let suits = |&at: &ProvinceId| {
        campaign[at].holder() == realm && profile.can_breathe(campaign[at].is_sea())
    };
    let places: Vec<_> = campaign.province_ids().filter(suits).collect();
    drop(profile);
    campaign.dice.pick(&places).copied()
}

/// Another month in a plane.
fn endure(campaign: &mut Campaign, id: CommanderId, plane: Plane, escape: Check) -> Report {
    let peril = campaign
        .rules
        .lore
        .planes
        .get(&plane.label())
        .cloned()
        .unwrap_or_default();
    let mut text = format!("{} is still lost in {}.", campaign[id].name, plane.name());
    let mut checks = vec![escape];
    if !campaign[id].body.is_diseased() {
        campaign[id].body.wounds = 0;
    }
    if peril.insanity > 0 {
        let rolled = campaign.dice.open_die(peril.insanity);
        text += &format!(" Insanity +{}.", campaign.madden(id, rolled));
        checks.push(Check::Amount {
            what: "Insanity".into(),
            dice: format!("open d{}", peril.insanity),
            rolled,
        });
    }
    let attack = Check::chance(&mut campaign.dice, "An attack", peril.attack);
    if attack.passed() {
        let count = (0..peril.dice).fold(peril.count, |count, _| count + campaign.dice.die(4));
        text += &format!(" {count} of those who live there attack.");
        beset(campaign, id, plane, &peril, count);
    }
    checks.push(attack);
    Report::new(Topic::Magic, text).after(checks)
}

fn beset(campaign: &mut Campaign, id: CommanderId, plane: Plane, peril: &Peril, count: i32) {
    let host = Host {
        name: format!("A pack from {}", plane.name()),
        leaders: vec![peril.leader.as_str().into()],
        troops: vec![(peril.troops.as_str().into(), (count - 1).max(0) as usize)],
        ..Host::default()
    };
    let mut fight = Fight::beyond(id, plane, host);
    if let Engagement::Ambush(ambush) = &mut fight.engagement {
        ambush.light = peril.light;
    }
    campaign.start_fight(fight);
}
