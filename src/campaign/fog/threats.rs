//! How far the enemies that a ruler sees could march.

use std::collections::BTreeMap;

use crate::campaign::rules::{military, units};
use crate::campaign::state::{Actor, Campaign, ProvinceId, RealmId, Whereabouts};

/// How many of the enemy bodies in a view could be in each province next month. Independents
/// stay where they are, and are left out.
pub fn threats_to(campaign: &Campaign, realm: RealmId) -> BTreeMap<ProvinceId, i32> {
    let is_enemy = |other| campaign.is_rival(other, realm);
    let (mut trial, mut threats) = (campaign.clone(), BTreeMap::new());
    for at in campaign.province_ids() {
        for (&enemy, soldiers) in campaign[at]
            .garrisons
            .iter()
            .filter(|(other, _)| is_enemy(**other))
        {
            let mut kinds = BTreeMap::new();
            for soldier in soldiers {
                *kinds.entry(&soldier.kind).or_insert(0) += 1;
            }
            // A view holds no enemy commanders, so one of each kind marches alone as a stand-in.
            // They stand together, so that a captain among them can ferry the rest.
            let stand_in = |(kind, count)| {
                let id = units::raise_commander(&mut trial, enemy, kind, Whereabouts::In(at));
                (id, count)
            };
            let stand_ins: Vec<_> = kinds.into_iter().map(stand_in).collect();
            for &(id, count) in &stand_ins {
                let mut reach = military::reach(&trial, Actor { id, at }, false);
                reach.retain(|&other| other != at);
                for province in reach.into_iter().chain([at]) {
                    *threats.entry(province).or_default() += count;
                }
            }
            for (id, _) in stand_ins {
                trial.remove_commander(id);
            }
        }
    }
    threats
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::tests::{BLUE, RED, plains};

    #[test]
    fn enemies_threaten_the_first_hostile_province_and_no_further() {
        let mut campaign = plains(6, 1);
        campaign.raise_troops(BLUE, &"Spearman".into(), 10, ProvinceId(3));
        campaign.raise_troops(RED, &"Spearman".into(), 7, ProvinceId(1));
        let threats = threats_to(&campaign, RED);
        let at = |province| threats.get(&ProvinceId(province)).copied();
        assert_eq!([at(1), at(2), at(3)], [None, Some(10), Some(10)]);
    }
}
