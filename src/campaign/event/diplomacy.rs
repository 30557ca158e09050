//! Treaties being offered, signed and ended.

use crate::campaign::state::{Betrayal, CommanderId, Offer, ProvinceId, RealmId, Treaty};

#[derive(Clone, Debug)]
pub enum DiplomacyEvent {
    Offered(Offer),
    Declined(Offer),
    Signed(Treaty),
    NoticeGiven {
        by: RealmId,
        treaty: Treaty,
    },
    LastMonth(Treaty),
    Ended(Treaty),
    Broken(Betrayal),
    /// A partner's stronger army was bound for the same province.
    GaveWay {
        commander: CommanderId,
        province: ProvinceId,
        partner: RealmId,
    },
    HandedOver(RealmId),
}
