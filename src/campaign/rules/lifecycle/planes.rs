//! Other planes: banishment, the perils there, and the way home.

use super::death::{self, Death};
use super::insanity::add_insanity;
use crate::campaign::content::{Plane, PlaneHazards, TalentKind};
use crate::campaign::event::{MagicEvent, News};
use crate::campaign::explain::{Check, RollLabel, Sum, TermLabel, Throw};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{
    Campaign, CommanderId, Engagement, Fight, Host, ProvinceId, RealmId, Whereabouts,
};
use crate::campaign::text;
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
    let event = MagicEvent::Banished {
        commander: id,
        plane,
        chance: escape_chance(campaign, id).total,
    };
    reports::tell(campaign, campaign[id].realm, News::of(event));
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
    let talents = campaign.talents(id);
    let of_this_plane = match campaign[id].whereabouts() {
        Whereabouts::Banished(Plane::Inferno) => talents.of(TalentKind::InfernoGuide),
        Whereabouts::Banished(Plane::FrozenHell) => talents.of(TalentKind::FrostGuide),
        Whereabouts::Banished(Plane::Void) => talents.of(TalentKind::VoidGuide),
        _ => 0,
    };
    Sum::of(TermLabel::Base, ESCAPE_CHANCE).plus(
        TermLabel::Wayfinder,
        talents.of(TalentKind::Wayfinder) + of_this_plane,
    )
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
        let escape = Check::chance(&mut campaign.dice, RollLabel::WayBack, chance);
        let news = if escape.passed()
            && let Some(at) = landing_place(campaign, id)
        {
            campaign.place(id, Whereabouts::In(at));
            let event = MagicEvent::CameBack {
                commander: id,
                plane,
                province: at,
            };
            News::of(event).at(at).after([escape])
        } else {
            endure(campaign, id, plane, escape)
        };
        reports::tell(campaign, realm, news);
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
fn endure(campaign: &mut Campaign, id: CommanderId, plane: Plane, escape: Check) -> News {
    let hazards = campaign
        .rules
        .data
        .planes
        .get(&plane.label())
        .cloned()
        .unwrap_or_default();
    let (mut insanity, mut attackers) = (None, None);
    let mut checks = vec![escape];
    if !campaign[id].body.is_diseased() {
        campaign[id].body.wounds = 0;
    }
    if hazards.insanity > 0 {
        let rolled = campaign.dice.open_die(hazards.insanity);
        insanity = Some(add_insanity(campaign, id, rolled));
        checks.push(Check::Amount {
            what: RollLabel::Insanity,
            dice: Throw::OpenDie(hazards.insanity),
            rolled,
        });
    }
    let attack = Check::chance(&mut campaign.dice, RollLabel::Attack, hazards.attack);
    if attack.passed() {
        let count = (0..hazards.dice).fold(hazards.count, |count, _| count + campaign.dice.die(4));
        attackers = Some(count);
        start_ambush(campaign, id, plane, &hazards, count);
    }
    checks.push(attack);
    let event = MagicEvent::StillLost {
        commander: id,
        plane,
        insanity,
        attackers,
    };
    News::of(event).after(checks)
}

fn start_ambush(
    campaign: &mut Campaign,
    id: CommanderId,
    plane: Plane,
    hazards: &PlaneHazards,
    count: i32,
) {
    let host = Host {
        name: text::pack_from(plane),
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
