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

    /// Gives a victorious attacker what the fight was for, and says what that was.
    pub(super) fn award_ground(&mut self, fight: &Fight) -> Option<String> {
        let (province, victor) = (fight.province, fight.attacker);
        let news = match fight.engagement {
            Engagement::Storm => {
                self.change_hands(province, self[province].owner);
                " The fort has fallen."
            }
            Engagement::Field if self.shelters(province, victor) => {
                self.change_hands(province, self[province].holder());
                " The siege is lifted."
            }
            Engagement::Field if self[province].fort.is_some() => {
                self.occupy(province, victor);
                " The fort is under siege."
            }
            Engagement::Field => {
                self.change_hands(province, victor);
                " The province has changed hands."
            }
            Engagement::Skirmish | Engagement::Ambush(_) | Engagement::Arena(_) => return None,
        };
        Some(news.into())
    }
}
