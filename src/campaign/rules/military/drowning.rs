//! Units who cannot breathe where they stand.

use std::collections::BTreeMap;

use crate::campaign::content::UnitName;
use crate::campaign::event::{BattleEvent, News};
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{Campaign, ProvinceId, RealmId};

/// Kills whoever cannot breathe in a province, as magic or a lost charm can leave them.
pub fn drown(campaign: &mut Campaign, province: ProvinceId) {
    let (is_sea, rules) = (campaign[province].is_sea(), campaign.rules.clone());
    let breathes = |kind: &UnitName| rules.card(kind, 0).can_breathe(is_sea);
    let mut lost = BTreeMap::<RealmId, usize>::new();
    for id in campaign[province].commanders().to_vec() {
        let (realm, before) = (campaign[id].realm, campaign[id].party().count());
        for squad in &mut campaign[id].squads {
            squad.soldiers.retain(|soldier| breathes(&soldier.kind));
        }
        campaign[id]
            .squads
            .retain(|squad| !squad.soldiers.is_empty());
        *lost.entry(realm).or_default() += before - campaign[id].party().count();
        if !breathes(&campaign[id].body.kind)
            && !units::commander_profile(campaign, id).can_breathe(is_sea)
        {
            *lost.entry(realm).or_default() += 1;
            lifecycle::kill(campaign, id, Death::Slain);
        }
    }
    for (&realm, troops) in &mut campaign[province].garrisons {
        let gone = troops.extract_if(.., |soldier| !breathes(&soldier.kind));
        *lost.entry(realm).or_default() += gone.count();
    }
    for (realm, count) in lost.into_iter().filter(|&(_, count)| count > 0) {
        let event = BattleEvent::Drowned { count, province };
        reports::tell(campaign, realm, News::of(event).at(province));
    }
}
