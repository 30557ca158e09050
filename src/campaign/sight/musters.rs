//! Troops and items change hands as soon as a ruler says so, but others see that only next month.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::campaign::war::{Muster, Post};
use crate::campaign::{Campaign, CommanderId, ProvinceId, RealmId, Soldier, Squad};

/// A realm's forces in a province as the month opened, kept from its first muster there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unmustered {
    realm: RealmId,
    province: ProvinceId,
    garrison: Vec<Soldier>,
    /// Each with its squads and its items.
    commanders: Vec<(CommanderId, Vec<Squad>, Vec<String>)>,
}

impl Campaign {
    /// What a muster is about to change, unless nobody could see that or it is kept already.
    pub(in crate::campaign) fn before_muster(
        &self,
        realm: RealmId,
        muster: &Muster,
    ) -> Option<Unmustered> {
        let province = match *muster {
            // A view is its ruler's alone.
            _ if self.viewer().is_some() => return None,
            Muster::Tactics(..) | Muster::Script(..) | Muster::Gems(..) => return None,
            Muster::Transfer {
                from: Post::Garrison(province),
                ..
            } => province,
            Muster::Transfer {
                from: Post::Squad(id, _),
                ..
            }
            | Muster::TakeTroops(id)
            | Muster::Equip(id, _)
            | Muster::Unequip(id, _) => self.actor(id)?.at,
        };
        let garrisons = &self.provinces.get(usize::from(province.0))?.garrisons;
        let is_kept = |kept: &Unmustered| (kept.realm, kept.province) == (realm, province);
        (!self.war.unmustered.iter().any(is_kept)).then(|| Unmustered {
            realm,
            province,
            garrison: garrisons.get(&realm).cloned().unwrap_or_default(),
            commanders: (self.commanders_of(realm, province))
                .map(|id| (id, self[id].squads.clone(), self[id].items.clone()))
                .collect(),
        })
    }

    /// The game without this month's musters, but for the viewer's own.
    pub(super) fn before_musters_of_others(&self, viewer: RealmId) -> Cow<'_, Self> {
        let mut game = Cow::Borrowed(self);
        for kept in (self.war.unmustered.iter()).filter(|kept| kept.realm != viewer) {
            let game = game.to_mut();
            let garrisons = &mut game[kept.province].garrisons;
            garrisons.insert(kept.realm, kept.garrison.clone());
            for (id, squads, items) in &kept.commanders {
                if let Some(commander) = game.commanders.get_mut(id) {
                    (commander.squads, commander.items) = (squads.clone(), items.clone());
                }
            }
        }
        game
    }
}
