//! The orders of priests, gods and the mad.

use super::gods::{PROPHET_LEVEL, prophet_level};
use super::recall::{self, RECALL_PRAYERS};
use super::{mad_sermons, preaching};
use crate::battle::magic::Path;
use crate::campaign::content::{TalentKind, TraditionKind};
use crate::campaign::explain::{Forecast, Sum};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{lifecycle, units};
use crate::campaign::state::{Actor, Campaign, Commander, Rank, ReligiousOrder};
use crate::campaign::text;
use crate::text::Label;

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
    fn label(&self, _: &Campaign) -> String {
        match self {
            Self::Preach => "Preach".into(),
            Self::ClaimThrone => "Claim the throne".into(),
            Self::BecomeProphet => "Become prophet".into(),
            Self::RecallGod => "Call the god back".into(),
            Self::SpreadPlague => "Spread plague".into(),
            Self::Rave(raving) => raving.label(),
        }
    }

    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        let commander = &campaign[actor.id];
        let is_priest = || units::priest_level(campaign, actor.id) > 0;
        match self {
            Self::Preach => Refusal::unless(is_priest(), "Only a priest can preach."),
            Self::ClaimThrone => check_claim(campaign, actor),
            Self::BecomeProphet => check_prophet(campaign, actor),
            Self::RecallGod => {
                Refusal::unless(is_priest(), "Only a priest can call a god back.")?;
                let god = recall::dead_god(campaign, commander.realm);
                Refusal::unless(god.is_some(), "No god of yours waits to be called back.")
            }
            Self::SpreadPlague => Refusal::unless(
                campaign.talents(actor.id).has(TalentKind::PlagueDoctor),
                "Only a plague doctor can spread plague.",
            ),
            Self::Rave(_) => Refusal::unless(commander.is_raving, "Only the mad do that."),
        }
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        let certain = |text| Forecast {
            text,
            ..Forecast::default()
        };
        match self {
            Self::Preach => preaching::forecast(campaign, actor),
            Self::ClaimThrone => certain(campaign.throne_at(actor.at).map_or_else(
                || "There is no throne here.".into(),
                |throne_kind| {
                    format!(
                        "Claims it in a month, for all to hear. {}.",
                        text::throne_benefits(throne_kind).join("; ")
                    )
                },
            )),
            Self::BecomeProphet => certain(format!(
                "Becomes a sacred priest of level {}, who makes a temple check each month and is stronger in friendly dominion.",
                prophet_level(campaign[actor.id].paths[Path::Holy])
            )),
            Self::RecallGod => forecast_recall(campaign, actor),
            Self::SpreadPlague => lifecycle::forecast_plague(campaign, actor),
            Self::Rave(raving) => mad_sermons::forecast(campaign, *raving, actor),
        }
    }
}

fn check_claim(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let (commander, province) = (&campaign[actor.id], &campaign[actor.at]);
    Refusal::unless(province.throne.is_some(), "There is no throne here.")?;
    Refusal::unless(
        commander.rank == Rank::God
            || units::priest_level(campaign, actor.id) >= PROPHET_LEVEL.into(),
        "Only a god, a disciple or a priest of level 3 can claim a throne.",
    )?;
    Refusal::unless(
        campaign.are_friends(province.holder(), commander.realm),
        "The province and its fort must be taken first.",
    )?;
    let claimed = campaign.claimed_throne(actor.at);
    Refusal::unless(claimed.is_none(), "The throne is already claimed.")
}

fn check_prophet(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let Commander {
        realm,
        rank,
        ref body,
        ..
    } = campaign[actor.id];
    Refusal::unless(rank != Rank::God, "A god cannot be its own prophet.")?;
    let is_mindless = campaign.rules[&body.kind].unit.is_mindless();
    Refusal::unless(!is_mindless, "A prophet needs a mind.")?;
    let is_hired = campaign.is_mercenary(actor.id);
    Refusal::unless(!is_hired, "A mercenary's faith is not for hire.")?;
    let is_alone = campaign.realms_sharing_god(realm).count() == 1;
    Refusal::unless(is_alone, "A god with disciples has no prophets.")?;
    Refusal::unless(
        campaign.prophet(realm).is_none(),
        "The realm already has a prophet.",
    )
}

fn forecast_recall(campaign: &Campaign, actor: Actor) -> Forecast {
    let own = campaign[actor.id].realm;
    let mut forecast = Forecast {
        text: format!(
            "Adds {} prayers a month. At {RECALL_PRAYERS} the god returns",
            units::priest_level(campaign, actor.id)
        ),
        ..Forecast::default()
    };
    if let Some(god) = recall::dead_god(campaign, own).filter(|&god| campaign[god].realm == own) {
        let prayers = Sum::of("Offered so far", campaign[own].cult.prayers);
        forecast.figures.push(("Prayers", prayers));
        if !campaign.traditions(own).has(TraditionKind::GentleRecall) {
            forecast.text += ", at the cost of a level of magic or of dominion";
            let chance = recall::path_loss_chance(campaign, god);
            forecast
                .figures
                .push(("Chance that it is magic, %", chance));
        }
    }
    forecast.text += ".";
    forecast
}
