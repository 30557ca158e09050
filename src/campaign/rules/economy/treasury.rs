//! What a ruler needs before it can spend: the gold, and the province.

use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::state::{Campaign, ProvinceId, Realm, RealmId};

pub(super) fn must_hold(
    campaign: &Campaign,
    realm: RealmId,
    province: ProvinceId,
) -> Result<(), Refusal> {
    let land = campaign.provinces.get(usize::from(province.0));
    let is_held = land.is_some_and(|land| land.holder() == realm);
    Refusal::unless(is_held, EconomyRefusal::NotHeld)
}

pub(super) fn can_pay(realm: &Realm, gold: i32) -> Result<(), Refusal> {
    if gold > realm.gold {
        return Err(EconomyRefusal::TooLittleGold {
            cost: gold,
            held: realm.gold,
        }
        .into());
    }
    Ok(())
}

pub(super) fn pay(realm: &mut Realm, gold: i32) -> Result<(), Refusal> {
    can_pay(realm, gold)?;
    realm.gold -= gold;
    Ok(())
}
