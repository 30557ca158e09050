//! Other planes: banishment, the perils there, and the way home.

use super::death::{self, Death};
use super::insanity::add_insanity;
use crate::campaign::content::{Plane, PlaneHazards, TalentKind};
use crate::campaign::explain::{Check, Sum};
use crate::campaign::rules::units;
use crate::campaign::state::{
    Campaign, CommanderId, Engagement, Fight, Host, ProvinceId, RealmId, Report, Topic, Whereabouts,
};
use crate::text::Label;

/// The monthly chance in percent to find the way back, before talents.
const ESCAPE_CHANCE: i32 = 5;
/// The chance in percent that a commander who is sent home falls into the Void instead.
const ASTRAY_CHANCE: i32 = 7;

/// Casts a commander out of the world. Its troops stay behind.
pub fn banish(campaign: &mut Campaign, id: CommanderId, plane: Plane) {
    if campaign[id].realm == RealmId::INDEPENDENTS {
        return death::kill(campaign, id, Death::Annihilated);
    }
    death::leave_post(campaign, id);
    campaign.place(id, Whereabouts::Banished(plane));
    let text = format!(
        "{} is lost in {}, with a {}% chance each month to find the way back.",
        campaign[id].name,
        plane.name(),
        escape_chance(campaign, id).total
    );
    campaign.tell(campaign[id].realm, Report::new(Topic::Magic, text));
}

/// Whisks a commander alone to its capital, or now and then into the Void. Says whether it
/// left: it cannot from another plane, or while an enemy has the capital.
pub fn send_home(campaign: &mut Campaign, id: CommanderId) -> bool {
    let realm = campaign[id].realm;
    let Some(home) = campaign
        .held_capital(realm)
        .filter(|_| campaign.actor(id).is_some())
    else {
        return false;
    };
    if campaign.dice.chance(ASTRAY_CHANCE) {
        banish(campaign, id, Plane::Void);
    } else {
        death::leave_post(campaign, id);
        campaign.place(id, Whereabouts::In(home));
    }
    true
}

pub fn escape_chance(campaign: &Campaign, id: CommanderId) -> Sum {
    Sum::of("Base", ESCAPE_CHANCE).plus("Wayfinder", campaign.talents(id).of(TalentKind::Wayfinder))
}

pub fn wander_planes(campaign: &mut Campaign) {
    let lost = campaign
        .commanders()
        .filter_map(|(id, one)| match one.whereabouts() {
            Whereabouts::Banished(plane) => Some((id, plane)),
            _ => None,
        });
    for (id, plane) in lost.collect::<Vec<_>>() {
        let (realm, chance) = (campaign[id].realm, escape_chance(campaign, id).total);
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
    let (realm, profile) = (campaign[id].realm, units::commander_profile(campaign, id));
    let suits = |&at: &ProvinceId| {
        campaign[at].holder() == realm && profile.can_breathe(campaign[at].is_sea())
    };
    let places: Vec<_> = campaign.province_ids().filter(suits).collect();
    drop(profile);
    campaign.dice.pick(&places).copied()
}

/// Another month in a plane.
fn endure(campaign: &mut Campaign, id: CommanderId, plane: Plane, escape: Check) -> Report {
    let hazards = campaign
        .rules
        .data
        .planes
        .get(&plane.label())
        .cloned()
        .unwrap_or_default();
    let mut text = format!("{} is still lost in {}.", campaign[id].name, plane.name());
    let mut checks = vec![escape];
    if !campaign[id].body.is_diseased() {
        campaign[id].body.wounds = 0;
    }
    if hazards.insanity > 0 {
        let rolled = campaign.dice.open_die(hazards.insanity);
        text += &format!(" Insanity +{}.", add_insanity(campaign, id, rolled));
        checks.push(Check::Amount {
            what: "Insanity".into(),
            dice: format!("open d{}", hazards.insanity),
            rolled,
        });
    }
    let attack = Check::chance(&mut campaign.dice, "An attack", hazards.attack);
    if attack.passed() {
        let count = (0..hazards.dice).fold(hazards.count, |count, _| count + campaign.dice.die(4));
        text += &format!(" {count} of those who live there attack.");
        start_ambush(campaign, id, plane, &hazards, count);
    }
    checks.push(attack);
    Report::new(Topic::Magic, text).after(checks)
}

fn start_ambush(
    campaign: &mut Campaign,
    id: CommanderId,
    plane: Plane,
    hazards: &PlaneHazards,
    count: i32,
) {
    let host = Host {
        name: format!("A pack from {}", plane.name()),
        leaders: vec![hazards.leader.as_str().into()],
        troops: vec![(hazards.troops.as_str().into(), (count - 1).max(0) as usize)],
        ..Host::default()
    };
    let mut fight = Fight::beyond(id, plane, host);
    if let Engagement::Ambush(ambush) = &mut fight.engagement {
        ambush.light = hazards.light;
    }
    campaign.start_fight(fight);
}
