//! The orders of priests, gods and the mad.

use super::gods::{PROPHET_LEVEL, prophet_level};
use super::recall::{self, RECALL_PRAYERS};
use super::{mad_sermons, preaching};
use crate::battle::magic::Path;
use crate::campaign::content::{TalentKind, TraditionKind};
use crate::campaign::explain::{Figure, Forecast, Outlook, Sum, TermLabel};
use crate::campaign::refusal::{Refusal, ReligionRefusal};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{lifecycle, units};
use crate::campaign::state::{Actor, Campaign, Commander, Rank, ReligiousOrder};

pub fn offered_orders(campaign: &Campaign, actor: Actor) -> Vec<ReligiousOrder> {
    let Commander { realm, rank, .. } = campaign[actor.id];
    let is_priest = units::priest_level(campaign, actor.id) > 0;
    let is_at_throne = campaign[actor.at].throne.is_some();
    let is_doctor = campaign.talents(actor.id).has(TalentKind::PlagueDoctor);
    [
        (ReligiousOrder::Preach, is_priest),
        (
            ReligiousOrder::ClaimThrone,
            is_at_throne && (is_priest || rank == Rank::God),
        ),
        (
            ReligiousOrder::BecomeProphet,
            check_prophet(campaign, actor).is_ok(),
        ),
        (
            ReligiousOrder::RecallGod,
            is_priest && recall::dead_god(campaign, realm).is_some(),
        ),
        (ReligiousOrder::SpreadPlague, is_doctor),
    ]
    .into_iter()
    .filter_map(|(religious_order, suits)| suits.then_some(religious_order))
    .collect()
}

impl OrderRules for ReligiousOrder {
    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        let commander = &campaign[actor.id];
        let is_priest = || units::priest_level(campaign, actor.id) > 0;
        match self {
            Self::Preach => Refusal::unless(is_priest(), ReligionRefusal::PreacherNotPriest),
            Self::ClaimThrone => check_claim(campaign, actor),
            Self::BecomeProphet => check_prophet(campaign, actor),
            Self::RecallGod => {
                Refusal::unless(is_priest(), ReligionRefusal::CallerNotPriest)?;
                let god = recall::dead_god(campaign, commander.realm);
                Refusal::unless(god.is_some(), ReligionRefusal::NoDeadGod)
            }
            Self::SpreadPlague => Refusal::unless(
                campaign.talents(actor.id).has(TalentKind::PlagueDoctor),
                ReligionRefusal::NotPlagueDoctor,
            ),
            Self::Rave(_) => Refusal::unless(commander.is_raving, ReligionRefusal::NotMad),
        }
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        match self {
            Self::Preach => preaching::forecast(campaign, actor),
            Self::ClaimThrone => Forecast::of(campaign.throne_at(actor.at).map_or_else(
                || Outlook::Refused(ReligionRefusal::NoThrone.into()),
                |throne_kind| Outlook::ClaimThrone(Box::new(throne_kind.clone())),
            )),
            Self::BecomeProphet => Forecast::of(Outlook::BecomeProphet {
                level: prophet_level(campaign[actor.id].paths[Path::Holy]),
            }),
            Self::RecallGod => forecast_recall(campaign, actor),
            Self::SpreadPlague => lifecycle::forecast_plague(campaign, actor),
            Self::Rave(raving) => mad_sermons::forecast(campaign, *raving, actor),
        }
    }
}

fn check_claim(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let (commander, province) = (&campaign[actor.id], &campaign[actor.at]);
    Refusal::unless(province.throne.is_some(), ReligionRefusal::NoThrone)?;
    Refusal::unless(
        commander.rank == Rank::God
            || units::priest_level(campaign, actor.id) >= PROPHET_LEVEL.into(),
        ReligionRefusal::CannotClaim,
    )?;
    Refusal::unless(
        campaign.are_friends(province.holder(), commander.realm),
        ReligionRefusal::ThroneNotHeld,
    )?;
    let claimed = campaign.claimed_throne(actor.at);
    Refusal::unless(claimed.is_none(), ReligionRefusal::ThroneClaimed)
}

fn check_prophet(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let Commander {
        realm,
        rank,
        ref body,
        ..
    } = campaign[actor.id];
    Refusal::unless(rank != Rank::God, ReligionRefusal::GodAsProphet)?;
    let is_mindless = campaign.rules[&body.kind].unit.is_mindless();
    Refusal::unless(!is_mindless, ReligionRefusal::MindlessProphet)?;
    let is_hired = campaign.is_mercenary(actor.id);
    Refusal::unless(!is_hired, ReligionRefusal::MercenaryProphet)?;
    let is_alone = campaign.realms_sharing_god(realm).count() == 1;
    Refusal::unless(is_alone, ReligionRefusal::HasDisciples)?;
    Refusal::unless(
        campaign.prophet(realm).is_none(),
        ReligionRefusal::HasProphet,
    )
}

fn forecast_recall(campaign: &Campaign, actor: Actor) -> Forecast {
    let own = campaign[actor.id].realm;
    let (mut figures, mut has_price) = (Vec::new(), false);
    if let Some(god) = recall::dead_god(campaign, own).filter(|&god| campaign[god].realm == own) {
        let prayers = Sum::of(TermLabel::OfferedSoFar, campaign[own].cult.prayers);
        figures.push((Figure::Prayers, prayers));
        if !campaign.traditions(own).has(TraditionKind::GentleRecall) {
            has_price = true;
            let chance = recall::path_loss_chance(campaign, god);
            figures.push((Figure::ChanceToLoseMagic, chance));
        }
    }
    Forecast {
        chance: None,
        outlook: Outlook::RecallGod {
            prayers: units::priest_level(campaign, actor.id),
            needed: RECALL_PRAYERS,
            has_price,
        },
        figures,
    }
}
