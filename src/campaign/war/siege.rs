//! Wearing down a fort's wall, and storming it.

use std::collections::BTreeMap;

use super::forces::{Fighter, Force};
use super::{Attackers, Engagement, Fight, Manoeuvre};
use crate::battle::{Ability, Profile, Stat};
use crate::campaign::*;

/// Work on a wall is summed in eighths, which is what the mindless count for in mending it.
const EIGHTHS: i64 = 8;

pub fn storm_forts(campaign: &mut Campaign) {
    let mut storms = BTreeMap::<ProvinceId, Vec<CommanderId>>::new();
    let storms_a_fort = |order: &Order| *order == Order::Manoeuvre(Manoeuvre::Storm);
    campaign.carry_out(storms_a_fort, |campaign, actor| {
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
        campaign.drown(province);
        if campaign.is_besieged(province) && campaign.besiegers(province).is_empty() {
            campaign.tell_both_sides(province, "Nobody is left to besiege the fort.");
            campaign.change_hands(province, campaign[province].holder());
        }
        if campaign.is_besieged(province) {
            campaign.batter(province);
        } else if let Some(fort) = &mut campaign[province].fort {
            (fort.breach, fort.months_besieged) = (0, 0);
        }
    }
}

impl Campaign {
    /// What is left of a fort's wall.
    pub fn wall(&self, province: ProvinceId) -> Sum {
        let Some((fort, built)) = self[province]
            .fort
            .as_ref()
            .zip(self.fortification(province))
        else {
            return Sum::default();
        };
        Sum::of(built.name.to_string(), built.wall)
            .plus("Siege damage", -fort.breach.min(built.wall))
    }

    /// What the besiegers take off the wall in a month.
    pub fn siege_damage(&self, province: ProvinceId) -> Sum {
        let besiegers = self.besiegers(province);
        let bonus = |fighter: Fighter| match fighter {
            Fighter::Commander(id) => self.talents(id).of(Knack::SiegeBonus),
            _ => self.rules[fighter.kind(self)].talents.of(Knack::SiegeBonus),
        };
        let engines = besiegers.fighters(self).into_iter().map(bonus);
        let work = self.work(&besiegers, |_| EIGHTHS, 100);
        Sum::of("Strength squared over 100, twice for fliers", work)
            .plus("Siege engines", engines.fold(0, i32::saturating_add))
    }

    /// What the garrison puts back.
    pub fn siege_repair(&self, province: ProvinceId) -> Sum {
        let share = |profile: &Profile| match () {
            () if profile.mindless => 1,
            () if profile.has(Ability::Animal) || profile.has(Ability::Undisciplined) => {
                EIGHTHS / 2
            }
            () => EIGHTHS,
        };
        let work = self.work(&self.fort_defenders(province), share, 200);
        Sum::of(
            "Strength squared over 200, less for beasts and the mindless",
            work,
        )
    }

    fn besiegers(&self, province: ProvinceId) -> Force {
        self.team_force(province, self[province].owner, false)
    }

    fn work(&self, force: &Force, eighths: impl Fn(&Profile) -> i64, divisor: i64) -> i32 {
        let each = force.fighters(self).into_iter().map(|fighter| {
            let profile = fighter.profile(self);
            let strength = i64::from(profile.stat(Stat::Strength));
            strength * strength * eighths(&profile) * (1 + i64::from(profile.flies))
        });
        (each.sum::<i64>() / (EIGHTHS * divisor)).min(1_000_000) as i32
    }

    fn batter(&mut self, province: ProvinceId) {
        let (damage, repair) = (
            self.siege_damage(province).total,
            self.siege_repair(province).total,
        );
        let whole = self.fortification(province).map_or(0, |built| built.wall);
        let left = (self.wall(province).total.saturating_sub(damage) + repair).clamp(0, whole);
        if let Some(fort) = &mut self[province].fort {
            (fort.breach, fort.months_besieged) = (whole - left, fort.months_besieged + 1);
        }
        let state = match left {
            0 => "The wall is breached, and the fort can be stormed.".into(),
            _ => format!("{left} of the wall's {whole} still stand."),
        };
        let work = format!("The besiegers did {damage} damage and the garrison mended {repair}.");
        self.tell_both_sides(province, &format!("{work} {state}"));
    }

    fn tell_both_sides(&mut self, province: ProvinceId, news: &str) {
        let text = format!("Siege of {}: {news}", self[province].name);
        for realm in [self[province].owner, self[province].holder()] {
            self.tell(realm, Report::new(Topic::Siege, text.clone()).at(province));
        }
    }
}
