//! The orders of priests, gods and the mad.

use serde::{Deserialize, Serialize};

use super::godhood::{PROPHET_LEVEL, prophet_level};
use super::{RECALL_PRAYERS, Raving};
use crate::battle::Label;
use crate::battle::magic::Path;
use crate::campaign::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Devotion {
    Preach,
    ClaimThrone,
    BecomeProphet,
    RecallGod,
    SpreadPlague,
    /// No ruler can order this.
    Rave(Raving),
}

impl Devotion {
    pub fn offered(campaign: &Campaign, actor: Actor) -> Vec<Self> {
        let Commander { realm, rank, .. } = campaign[actor.id];
        let is_priest = campaign.priest_level(actor.id) > 0;
        let is_at_throne = campaign[actor.at].throne.is_some();
        let is_doctor = campaign.talents(actor.id).has(Knack::PlagueDoctor);
        [
            (Self::Preach, is_priest),
            (
                Self::ClaimThrone,
                is_at_throne && (is_priest || rank == Rank::God),
            ),
            (Self::BecomeProphet, check_prophet(campaign, actor).is_ok()),
            (
                Self::RecallGod,
                is_priest && campaign.dead_god(realm).is_some(),
            ),
            (Self::SpreadPlague, is_doctor),
        ]
        .into_iter()
        .filter_map(|(devotion, suits)| suits.then_some(devotion))
        .collect()
    }

    /// A test for this order, as [`Campaign::carry_out`] wants it.
    pub(super) fn is_ordered(&self) -> impl Fn(&Order) -> bool {
        move |order| matches!(order, Order::Devotion(given) if given == self)
    }
}

impl Errand for Devotion {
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
        let is_priest = || campaign.priest_level(actor.id) > 0;
        match self {
            Self::Preach => Refusal::unless(is_priest(), "Only a priest can preach."),
            Self::ClaimThrone => check_claim(campaign, actor),
            Self::BecomeProphet => check_prophet(campaign, actor),
            Self::RecallGod => {
                Refusal::unless(is_priest(), "Only a priest can call a god back.")?;
                let god = campaign.dead_god(commander.realm);
                Refusal::unless(god.is_some(), "No god of yours waits to be called back.")
            }
            Self::SpreadPlague => Refusal::unless(
                campaign.talents(actor.id).has(Knack::PlagueDoctor),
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
            Self::Preach => campaign.forecast_preaching(actor),
            Self::ClaimThrone => certain(campaign.throne_at(actor.at).map_or_else(
                || "There is no throne here.".into(),
                |seat| {
                    format!(
                        "Claims it in a month, for all to hear. {}.",
                        seat.boons().join("; ")
                    )
                },
            )),
            Self::BecomeProphet => certain(format!(
                "Becomes a sacred priest of level {}, who makes a temple check each month and is stronger in friendly dominion.",
                prophet_level(campaign[actor.id].paths[Path::Holy])
            )),
            Self::RecallGod => forecast_recall(campaign, actor),
            Self::SpreadPlague => campaign.forecast_plague(actor),
            Self::Rave(raving) => raving.forecast(campaign, actor),
        }
    }
}

impl Campaign {
    pub(super) fn priest_level(&self, id: CommanderId) -> i32 {
        self.paths(id)[Path::Holy].into()
    }
}

fn check_claim(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let (commander, province) = (&campaign[actor.id], &campaign[actor.at]);
    Refusal::unless(province.throne.is_some(), "There is no throne here.")?;
    Refusal::unless(
        commander.rank == Rank::God || campaign.priest_level(actor.id) >= PROPHET_LEVEL.into(),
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
    let is_alone = campaign.congregation(realm).count() == 1;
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
            campaign.priest_level(actor.id)
        ),
        ..Forecast::default()
    };
    if let Some(god) = campaign
        .dead_god(own)
        .filter(|&god| campaign[god].realm == own)
    {
        let prayers = Sum::of("Offered so far", campaign[own].cult.prayers);
        forecast.figures.push(("Prayers", prayers));
        if !campaign.traditions(own).has(Way::GentleRecall) {
            forecast.text += ", at the cost of a level of magic or of dominion";
            let chance = campaign.path_loss_chance(god);
            forecast
                .figures
                .push(("Chance that it is magic, %", chance));
        }
    }
    forecast.text += ".";
    forecast
}
