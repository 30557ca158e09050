//! What each month adds to a unit's age and experience.

use super::sickness;
use super::visit::{self, VisitedUnit};
use crate::campaign::content::TalentKind;
use crate::campaign::event::CauseOfAffliction;
use crate::campaign::rules::units;
use crate::campaign::state::{Campaign, ProvinceId};

const MONTHS_A_YEAR: u32 = 12;
/// The chance in percent that a year ends with an affliction for the old.
const INFIRMITY_CHANCE: i32 = 15;

pub fn age_and_heal(campaign: &mut Campaign) {
    let is_years_end = campaign.turn.is_multiple_of(MONTHS_A_YEAR);
    for at in campaign.province_ids() {
        let youth = is_years_end.then(|| units::ageing_slowdown(campaign, at));
        visit::each_unit(campaign, at, |campaign, mut body| {
            body.soldier.experience = body.soldier.experience.saturating_add(1);
            if let Some(youth) = youth {
                grow_older(campaign, &mut body, at, youth);
            }
            sickness::mend_or_waste(campaign, body, at)
        });
        sickness::spread_plague(campaign, at);
        sickness::spread_miasma(campaign, at);
    }
}

fn grow_older(campaign: &mut Campaign, body: &mut VisitedUnit, at: ProvinceId, youth: i32) {
    let slowing = youth
        + body.talent(campaign, TalentKind::SlowAgeing)
        + units::blessed_youth(campaign, body.realm, &body.soldier.kind);
    if slowing > 0 && campaign.dice.chance(slowing) {
        return;
    }
    body.soldier.age = body.soldier.age.saturating_add(1);
    if units::is_old(campaign, body.soldier) && campaign.dice.chance(INFIRMITY_CHANCE) {
        let is_major = campaign.dice.die(3) == 1;
        sickness::suffer(campaign, body, at, is_major, CauseOfAffliction::OldAge);
    }
}
