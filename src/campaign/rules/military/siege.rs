//! Wearing down a fort's wall, and storming it.

use std::collections::BTreeMap;

use super::conquest;
use super::drowning::drown;
use super::forces::{self, Fighter, Force, team_force};
use crate::battle::{Ability, Profile, Stat};
use crate::campaign::content::TalentKind;
use crate::campaign::event::{News, SiegeEvent};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::rules::{economy, orders, reports};
use crate::campaign::state::{
    Attackers, Campaign, CommanderId, Engagement, Fight, MilitaryOrder, Order, ProvinceId,
};

/// Work on a wall is summed in eighths, which is what the mindless count for in mending it.
const EIGHTHS: i64 = 8;

pub fn storm_forts(campaign: &mut Campaign) {
    let mut storms = BTreeMap::<ProvinceId, Vec<CommanderId>>::new();
    let storms_a_fort = |order: &MilitaryOrder| *order == MilitaryOrder::Storm;
    orders::carry_out(campaign, storms_a_fort, |campaign, actor| {
        campaign[actor.id].order = Order::Defend;
        storms.entry(actor.at).or_default().push(actor.id);
    });
    for (province, ids) in storms {
        let realm = campaign[ids[0]].realm;
        let attackers = Attackers::Commanders(ids);
        campaign.start_fight(Fight::new(province, realm, Engagement::Storm, attackers));
    }
}

pub fn besiege(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        drown(campaign, province);
        if campaign.is_besieged(province) && besieging_force(campaign, province).is_empty() {
            tell_both_sides(campaign, province, SiegeEvent::Abandoned { province });
            conquest::change_hands(campaign, province, campaign[province].holder());
        }
        if campaign.is_besieged(province) {
            batter(campaign, province);
        } else if let Some(fort) = &mut campaign[province].fort {
            (fort.breach, fort.months_besieged) = (0, 0);
        }
    }
}

/// What is left of a fort's wall.
pub fn wall(campaign: &Campaign, province: ProvinceId) -> Sum {
    let Some((fort, built)) = campaign[province]
        .fort
        .as_ref()
        .zip(economy::fortification(campaign, province))
    else {
        return Sum::default();
    };
    Sum::of(TermLabel::Named(built.name.into()), built.wall)
        .plus(TermLabel::SiegeDamage, -fort.breach.min(built.wall))
}

/// What the besiegers take off the wall in a month.
pub fn siege_damage(campaign: &Campaign, province: ProvinceId) -> Sum {
    let besiegers = besieging_force(campaign, province);
    let bonus = |fighter: Fighter| match fighter {
        Fighter::Commander(id) => campaign.talents(id).of(TalentKind::SiegeBonus),
        _ => campaign.rules[fighter.kind(campaign)]
            .talents
            .of(TalentKind::SiegeBonus),
    };
    let engines = besiegers.fighters(campaign).into_iter().map(bonus);
    let work = wall_work(campaign, &besiegers, |_| EIGHTHS, 100);
    Sum::of(TermLabel::Battering, work).plus(
        TermLabel::SiegeEngines,
        engines.fold(0, i32::saturating_add),
    )
}

/// What the garrison puts back.
pub fn siege_repair(campaign: &Campaign, province: ProvinceId) -> Sum {
    let share = |profile: &Profile| match () {
        () if profile.mindless => 1,
        () if profile.has(Ability::Animal) || profile.has(Ability::Undisciplined) => EIGHTHS / 2,
        () => EIGHTHS,
    };
    let work = wall_work(
        campaign,
        &forces::fort_defenders(campaign, province),
        share,
        200,
    );
    Sum::of(TermLabel::Mending, work)
}

fn besieging_force(campaign: &Campaign, province: ProvinceId) -> Force {
    team_force(campaign, province, campaign[province].owner, false)
}

fn wall_work(
    campaign: &Campaign,
    force: &Force,
    eighths: impl Fn(&Profile) -> i64,
    divisor: i64,
) -> i32 {
    let each = force.fighters(campaign).into_iter().map(|fighter| {
        let profile = fighter.profile(campaign);
        let strength = i64::from(profile.stat(Stat::Strength));
        strength * strength * eighths(&profile) * (1 + i64::from(profile.flies))
    });
    (each.sum::<i64>() / (EIGHTHS * divisor)).min(1_000_000) as i32
}

fn batter(campaign: &mut Campaign, province: ProvinceId) {
    let (damage, repair) = (
        siege_damage(campaign, province).total,
        siege_repair(campaign, province).total,
    );
    let whole = economy::fortification(campaign, province).map_or(0, |built| built.wall);
    let left = (wall(campaign, province).total.saturating_sub(damage) + repair).clamp(0, whole);
    if let Some(fort) = &mut campaign[province].fort {
        (fort.breach, fort.months_besieged) = (whole - left, fort.months_besieged + 1);
    }
    let event = SiegeEvent::Battered {
        province,
        damage,
        repair,
        left,
        whole,
    };
    tell_both_sides(campaign, province, event);
}

fn tell_both_sides(campaign: &mut Campaign, province: ProvinceId, event: SiegeEvent) {
    for realm in [campaign[province].owner, campaign[province].holder()] {
        reports::tell(campaign, realm, News::of(event.clone()).at(province));
    }
}
