//! A ruler's commands to its provinces and its treasury.

use super::{Bid, Gift};
use crate::battle::magic::School;
use crate::campaign::{Campaign, ProvinceId, RealmId, Recruit, Refusal};

/// A command that concerns a province or the treasury, and takes effect at once.
#[derive(Clone, Debug, PartialEq)]
pub enum Decree {
    Recruit(ProvinceId, Recruit),
    /// Takes the entry at this place out of the queue, and gives its gold back.
    Dismiss(ProvinceId, usize),
    RepeatRecruitment(ProvinceId, bool),
    /// Sets province defence to this level.
    Defence(ProvinceId, i32),
    Syllabus(Vec<School>),
    Send(RealmId, Gift),
    /// Takes back the gift at this place in the outbox.
    Withdraw(usize),
    /// Makes, changes or withdraws the bid for a band.
    Bid(String, Option<Bid>),
}

impl Decree {
    pub fn apply(&self, campaign: &mut Campaign, realm: RealmId) -> Result<(), Refusal> {
        match self {
            Self::Recruit(province, recruit) => {
                campaign.must_hold(realm, *province)?;
                campaign.enlist(*province, recruit)
            }
            Self::Dismiss(province, place) => {
                campaign.must_hold(realm, *province)?;
                campaign.dismiss(*province, *place)
            }
            Self::RepeatRecruitment(province, repeats) => {
                campaign.must_hold(realm, *province)?;
                let orders = &mut campaign[*province].recruitment;
                orders.repeats = *repeats;
                orders.to_repeat.retain(|_| *repeats);
                Ok(())
            }
            Self::Defence(province, level) => {
                campaign.must_hold(realm, *province)?;
                campaign.set_defence(realm, *province, *level)
            }
            Self::Syllabus(schools) => campaign.set_syllabus(realm, schools),
            Self::Send(to, gift) => campaign.send(realm, *to, gift),
            Self::Withdraw(place) => campaign.withdraw(realm, *place),
            Self::Bid(band, bid) => campaign.bid(realm, band, *bid),
        }
    }
}

impl Campaign {
    pub(super) fn must_hold(&self, realm: RealmId, province: ProvinceId) -> Result<(), Refusal> {
        let land = self.provinces.get(usize::from(province.0));
        let is_held = land.is_some_and(|land| land.holder() == realm);
        Refusal::unless(is_held, "You do not hold that province.")
    }
}
