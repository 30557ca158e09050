//! Province defence: the militia that a ruler pays for once.

use super::treasury;
use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::state::{Campaign, MAX_DEFENCE, ProvinceId, RealmId};

/// Who serves in a province's defence: the first of each from level 1, and the second from level 20.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Militia {
    pub troops: Vec<String>,
    pub commanders: Vec<String>,
}

/// The gold from one level to another, which is negative on the way down.
pub fn defence_cost(from: i32, to: i32) -> i32 {
    let from_nothing = |level: i32| (2..=level.min(MAX_DEFENCE)).sum::<i32>();
    from_nothing(to) - from_nothing(from)
}

/// Only the levels bought this month can be given up.
pub fn lowest_defence(campaign: &Campaign, province: ProvinceId) -> i32 {
    let land = &campaign[province];
    (land.defence - land.recruitment.defence_bought).max(0)
}

/// The local people's militia, where it serves instead of the nation's: in a province with no fort
/// of its owner's, and wherever the nation's own could not breathe.
pub fn local_militia(campaign: &Campaign, province: ProvinceId) -> Option<Militia> {
    let (land, people) = (&campaign[province], campaign.people_of(province)?);
    let nation = campaign
        .rules
        .roster
        .nations
        .get(&campaign[land.owner].nation);
    let can_serve = nation.is_some_and(|nation| {
        let mut militia = nation.militia.iter().chain(&nation.militia_commanders);
        militia.all(|name| campaign.rules[&name.as_str().into()].can_live(land.is_sea()))
    });
    let has_fort = land.fort.is_some() && !campaign.is_besieged(province);
    (!has_fort || !can_serve).then(|| Militia {
        troops: people.troops.clone(),
        commanders: people.leaders.clone(),
    })
}

pub(super) fn set_defence(
    campaign: &mut Campaign,
    realm: RealmId,
    province: ProvinceId,
    level: i32,
) -> Result<(), Refusal> {
    let is_free = !campaign.is_besieged(province);
    Refusal::unless(is_free, EconomyRefusal::MilitiaUnderSiege)?;
    let is_owned = campaign[province].owner == realm;
    Refusal::unless(is_owned, EconomyRefusal::NotYourProvince)?;
    Refusal::unless(level <= MAX_DEFENCE, EconomyRefusal::TooMuchDefence)?;
    let is_new = level >= lowest_defence(campaign, province);
    Refusal::unless(is_new, EconomyRefusal::DefenceNotNew)?;
    let before = campaign[province].defence;
    treasury::pay(&mut campaign[realm], defence_cost(before, level))?;
    campaign[province].defence = level;
    campaign[province].recruitment.defence_bought += level - before;
    Ok(())
}
