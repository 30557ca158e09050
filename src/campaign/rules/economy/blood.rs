//! Hunting a province's people for blood slaves.

use super::workplace;
use crate::battle::magic::Path;
use crate::campaign::content::{TalentKind, TraditionKind};
use crate::campaign::event::{MagicEvent, News};
use crate::campaign::explain::{
    Check, Figure, Forecast, HuntHurdle, Outlook, RollLabel, Sum, TermLabel, Throw,
};
use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{Actor, Campaign, EconomyOrder};

fn skill(campaign: &Campaign, actor: Actor) -> i32 {
    let level = i32::from(units::paths(campaign, actor.id)[Path::Blood]);
    (level + campaign.talents(actor.id).of(TalentKind::BloodHunter)).max(0)
}

/// The three rolls that a hunt must pass.
fn hurdles(campaign: &Campaign, actor: Actor) -> [(HuntHurdle, i32); 3] {
    let land = &campaign[actor.at];
    [
        (HuntHurdle::Skill, 10 + 30 * skill(campaign, actor)),
        (HuntHurdle::People, land.population / 75),
        (HuntHurdle::Calm, 100 - land.unrest / 4),
    ]
    .map(|(what, percent)| (what, percent.clamp(0, 100)))
}

/// The slaves that a good hunt takes beyond its die.
fn sure_catch(campaign: &Campaign, actor: Actor) -> Sum {
    let thrives = campaign
        .traditions(campaign[actor.id].realm)
        .has(TraditionKind::HuntsInTurmoil);
    let turmoil = (-campaign.scales(actor.at).order).max(0);
    Sum::of(TermLabel::Blood, skill(campaign, actor))
        .plus(TermLabel::Turmoil, if thrives { turmoil } else { 0 })
}

pub(super) fn can_hunt(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    workplace::needs_friendly_land(campaign, actor)?;
    let land = &campaign[actor.at];
    Refusal::unless(!land.is_sea(), EconomyRefusal::NoSlavesAtSea)?;
    Refusal::unless(
        land.owner == campaign[actor.id].realm,
        EconomyRefusal::AllysPeople,
    )?;
    Refusal::unless(land.population > 0, EconomyRefusal::NobodyLivesHere)
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor) -> Forecast {
    let [(what, percent), rest @ ..] = hurdles(campaign, actor);
    let times = |sum: Sum, (what, percent)| sum.times(TermLabel::Hurdle(what), percent);
    let sure = sure_catch(campaign, actor);

    Forecast {
        chance: Some(
            rest.into_iter()
                .fold(Sum::of(TermLabel::Hurdle(what), percent), times),
        ),
        outlook: Outlook::BloodHunt { sure: sure.total },
        figures: vec![(Figure::SureSlaves, sure)],
    }
}

pub fn hunt_for_blood(campaign: &mut Campaign) {
    let hunts = |order: &EconomyOrder| *order == EconomyOrder::BloodHunt;
    orders::carry_out(campaign, hunts, hunt);
}

fn hunt(campaign: &mut Campaign, actor: Actor) {
    let realm = campaign[actor.id].realm;
    let rolls = hurdles(campaign, actor)
        .map(|(what, percent)| Check::chance(&mut campaign.dice, RollLabel::Hurdle(what), percent));
    let mut checks = rolls.to_vec();
    let (slaves, unrest) = if checks.iter().all(Check::passed) {
        let sure = sure_catch(campaign, actor).total;
        let slaves = campaign.dice.open_die(6) + sure;
        let faces = 3 * slaves + 4;
        let unrest = campaign.dice.die(faces);
        checks.push(Check::amount(
            RollLabel::Slaves,
            Throw::OpenDiePlus(6, sure),
            slaves,
        ));
        checks.push(Check::amount(RollLabel::Unrest, Throw::Die(faces), unrest));
        campaign[realm].add_gems(Path::Blood, slaves);
        campaign.kill_people(actor.at, 10 * ((slaves + 4) / 5), None);
        (Some(slaves), unrest)
    } else {
        let unrest = campaign.dice.die(6) - 1;
        checks.push(Check::amount(
            RollLabel::Unrest,
            Throw::DieMinus(6, 1),
            unrest,
        ));
        (None, unrest)
    };
    campaign.add_unrest(actor.at, unrest);
    let event = MagicEvent::BloodHunt {
        commander: actor.id,
        province: actor.at,
        slaves,
        unrest,
    };
    reports::tell(campaign, realm, News::of(event).at(actor.at).after(checks));
}
