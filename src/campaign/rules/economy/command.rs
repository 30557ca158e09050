//! A ruler's commands to its provinces and its treasury.

use super::defence::set_defence;
use super::gifts::{send_gift, withdraw_gift};
use super::research::set_research_queue;
use super::{mercenaries, recruitment, treasury};
use crate::battle::magic::School;
use crate::campaign::refusal::Refusal;
use crate::campaign::state::{Bid, Campaign, Gift, Lesson, ProvinceId, Rally, RealmId, Recruit};
use crate::set::Set;

/// A command that concerns a province or the treasury, and takes effect at once.
#[derive(Clone, Debug, PartialEq)]
pub enum RealmCommand {
    Recruit(ProvinceId, Recruit),
    /// Takes the entry at this place out of the queue, and gives its gold back.
    Dismiss(ProvinceId, usize),
    RepeatRecruitment(ProvinceId, bool),
    /// Sets or clears the rally point of a province.
    Rally(ProvinceId, Option<Rally>),
    /// Stops the guide from teaching these again.
    Learn(Set<Lesson>),
    /// Sets province defence to this level.
    Defence(ProvinceId, i32),
    ResearchQueue(Vec<School>),
    Send(RealmId, Gift),
    /// Takes back the gift at this place in the outbox.
    Withdraw(usize),
    /// Makes, changes or withdraws the bid for a band.
    Bid(String, Option<Bid>),
}

impl RealmCommand {
    pub fn apply(&self, campaign: &mut Campaign, realm: RealmId) -> Result<(), Refusal> {
        match self {
            Self::Recruit(province, recruit) => {
                treasury::must_hold(campaign, realm, *province)?;
                recruitment::enlist(campaign, *province, recruit)
            }
            Self::Dismiss(province, place) => {
                treasury::must_hold(campaign, realm, *province)?;
                recruitment::dismiss(campaign, *province, *place)
            }
            Self::RepeatRecruitment(province, repeats) => {
                treasury::must_hold(campaign, realm, *province)?;
                let orders = &mut campaign[*province].recruitment;
                orders.repeats = *repeats;
                orders.to_repeat.retain(|_| *repeats);
                Ok(())
            }
            Self::Rally(province, rally) => {
                treasury::must_hold(campaign, realm, *province)?;
                recruitment::set_rally(campaign, *province, *rally)
            }
            Self::Learn(lessons) => {
                lessons
                    .iter()
                    .for_each(|one| campaign[realm].lessons_learnt.insert(one));
                Ok(())
            }
            Self::Defence(province, level) => {
                treasury::must_hold(campaign, realm, *province)?;
                set_defence(campaign, realm, *province, *level)
            }
            Self::ResearchQueue(schools) => set_research_queue(campaign, realm, schools),
            Self::Send(to, gift) => send_gift(campaign, realm, *to, gift),
            Self::Withdraw(place) => withdraw_gift(campaign, realm, *place),
            Self::Bid(band, bid) => mercenaries::set_bid(campaign, realm, band, *bid),
        }
    }
}
