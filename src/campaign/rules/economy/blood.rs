//! Hunting a province's people for blood slaves.

use super::workplace;
use crate::battle::magic::Path;
use crate::campaign::content::{TalentKind, TraditionKind};
use crate::campaign::explain::{Check, Forecast, Sum};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::{orders, units};
use crate::campaign::state::{Actor, Campaign, EconomyOrder, Report, Topic};
use crate::campaign::text;

fn skill(campaign: &Campaign, actor: Actor) -> i32 {
    let level = i32::from(units::paths(campaign, actor.id)[Path::Blood]);
    (level + campaign.talents(actor.id).of(TalentKind::BloodHunter)).max(0)
}

/// The three rolls that a hunt must pass.
fn hurdles(campaign: &Campaign, actor: Actor) -> [(&'static str, i32); 3] {
    let land = &campaign[actor.at];
    [
        ("The hunter's skill", 10 + 30 * skill(campaign, actor)),
        ("Enough people", land.population / 75),
        ("Little enough unrest", 100 - land.unrest / 4),
    ]
    .map(|(what, percent)| (what, percent.clamp(0, 100)))
}

/// The slaves that a good hunt takes beyond its die.
fn sure_catch(campaign: &Campaign, actor: Actor) -> Sum {
    let thrives = campaign
        .traditions(campaign[actor.id].realm)
        .has(TraditionKind::HuntsInTurmoil);
    let turmoil = (-campaign.scales(actor.at).order).max(0);
    Sum::of("Blood", skill(campaign, actor)).plus("Turmoil", if thrives { turmoil } else { 0 })
}

pub(super) fn can_hunt(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    workplace::needs_friendly_land(campaign, actor)?;
    let land = &campaign[actor.at];
    Refusal::unless(!land.is_sea(), "There are no blood slaves under the sea.")?;
    Refusal::unless(
        land.owner == campaign[actor.id].realm,
        "An ally's people are not your prey.",
    )?;
    Refusal::unless(land.population > 0, "Nobody lives here.")
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor) -> Forecast {
    let [(what, percent), rest @ ..] = hurdles(campaign, actor);
    let times = |sum: Sum, (what, percent)| sum.times(what, percent);
    let sure = sure_catch(campaign, actor);
    let catch = match sure.total {
        0 => "an open d6 of".to_owned(),
        more => format!("an open d6 + {more}"),
    };
    Forecast {
        chance: Some(rest.into_iter().fold(Sum::of(what, percent), times)),
        text: format!(
            "Each month, may take {catch} blood slaves. That costs lives and stirs unrest."
        ),
        figures: vec![("Slaves beyond the die", sure)],
    }
}

pub fn hunt_for_blood(campaign: &mut Campaign) {
    let hunts = |order: &EconomyOrder| *order == EconomyOrder::BloodHunt;
    orders::carry_out(campaign, hunts, hunt);
}

fn hunt(campaign: &mut Campaign, actor: Actor) {
    let amount = |what: &str, dice: String, rolled| Check::Amount {
        what: what.into(),
        dice,
        rolled,
    };
    let realm = campaign[actor.id].realm;
    let rolls = hurdles(campaign, actor)
        .map(|(what, percent)| Check::chance(&mut campaign.dice, what, percent));
    let mut checks = rolls.to_vec();
    let (outcome, unrest) = if checks.iter().all(Check::passed) {
        let sure = sure_catch(campaign, actor).total;
        let slaves = campaign.dice.open_die(6) + sure;
        let faces = 3 * slaves + 4;
        let unrest = campaign.dice.die(faces);
        checks.push(amount("Slaves", format!("open d6 + {sure}"), slaves));
        checks.push(amount("Unrest", format!("d{faces}"), unrest));
        campaign[realm].add_gems(Path::Blood, slaves);
        campaign.kill_people(actor.at, 10 * ((slaves + 4) / 5), None);
        (format!("took {}", text::gems(Path::Blood, slaves)), unrest)
    } else {
        let unrest = campaign.dice.die(6) - 1;
        checks.push(amount("Unrest", "d6 - 1".into(), unrest));
        ("found no blood slaves".into(), unrest)
    };
    campaign.add_unrest(actor.at, unrest);
    let (name, place) = (&campaign[actor.id].name, &campaign[actor.at].name);
    let text = format!("{name} {outcome} in {place}. Unrest {unrest:+}.");
    campaign.tell(
        realm,
        Report::new(Topic::Magic, text).at(actor.at).after(checks),
    );
}
