//! Provinces and forts changing hands.

use super::{Engagement, Fight};
use crate::campaign::{Campaign, ProvinceId, RealmId};

impl Campaign {
    /// Hands a province and its fort to a realm. An enemy razes the temple, and disbands the defence.
    pub fn change_hands(&mut self, province: ProvinceId, to: RealmId) {
        let holder = self[province].holder();
        if holder != to {
            self.forfeit_orders(province);
        }
        if !self.are_friends(holder, to) {
            self[province].temple = false;
        }
        self.occupy(province, to);
        if let Some(fort) = &mut self[province].fort {
            (fort.owner, fort.months_besieged) = (to, 0);
        }
    }

    /// Hands over the land alone.
    pub fn occupy(&mut self, province: ProvinceId, to: RealmId) {
        if !self.are_friends(self[province].owner, to) {
            self[province].defence = 0;
        }
        self[province].owner = to;
    }

    /// Gives the land to whoever has won the field, which leaves a hostile fort standing, and says
    /// what came of that.
    pub(in crate::campaign) fn take_the_field(
        &mut self,
        province: ProvinceId,
        victor: RealmId,
    ) -> &'static str {
        if self.shelters(province, victor) {
            self.change_hands(province, self[province].holder());
            " The siege is lifted."
        } else if self[province].fort.is_some() {
            self.occupy(province, victor);
            " The fort is under siege."
        } else {
            self.change_hands(province, victor);
            " The province has changed hands."
        }
    }

    /// Gives a victorious attacker what the fight was for, and says what that was.
    pub(super) fn award_ground(&mut self, fight: &Fight) -> Option<&'static str> {
        let province = fight.province;
        match fight.engagement {
            Engagement::Storm => {
                self.change_hands(province, self[province].owner);
                Some(" The fort has fallen.")
            }
            Engagement::Field => Some(self.take_the_field(province, fight.attacker)),
            Engagement::Skirmish | Engagement::Ambush(_) | Engagement::Arena(_) => None,
        }
    }
}
