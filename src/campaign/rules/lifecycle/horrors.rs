//! Horror marks, and what they draw.

use super::visit::{self, Survival, VisitedUnit};
use crate::battle::magic::horror_for;
use crate::battle::{Ability, Affliction};
use crate::campaign::content::{TalentKind, UnitName};
use crate::campaign::event::{CauseOfDeath, MagicEvent, News};
use crate::campaign::explain::{Check, RollLabel, Throw};
use crate::campaign::rules::reports;
use crate::campaign::state::{
    Actor, Campaign, Commander, Fight, Host, ProvinceId, RealmId, Whereabouts,
};
use crate::campaign::text;

/// A body's marks, with those of its kind and its items.
fn marks(campaign: &Campaign, body: &VisitedUnit) -> i32 {
    let borne = body.items(campaign).flat_map(|item| &item.traits);
    let traits = campaign.rules[&body.soldier.kind]
        .unit
        .traits
        .iter()
        .chain(borne);
    let marks = traits
        .map(|one| one.parts())
        .filter(|&(one, _)| one == Ability::HorrorMarks);
    marks.fold(body.soldier.horror_marks, |sum, (_, more)| {
        sum.saturating_add(more.into())
    })
}

/// The times in a thousand that a horror comes for a marked unit in a month.
fn horror_risk(campaign: &Campaign, marks: i32, is_cursed: bool, at: ProvinceId) -> i32 {
    let scales = campaign.scales(at);
    let per_mark = if is_cursed { 10 } else { 5 };
    1 + scales.magic - scales.luck + per_mark * marks.min(1000)
}

pub fn draw_horrors(campaign: &mut Campaign) {
    for at in campaign.province_ids() {
        let mut hunted = Vec::new();
        visit::each_unit(campaign, at, |campaign, body| {
            let taint = body.talent(campaign, TalentKind::Tainted);
            if taint > 0 && campaign.dice.chance(taint) {
                body.soldier.horror_marks = body.soldier.horror_marks.saturating_add(1);
            }
            let marks = marks(campaign, &body);
            if marks <= 0 || campaign.rules[&body.soldier.kind].unit.is_mindless() {
                return Survival::Lives;
            }
            let is_cursed = body.soldier.afflictions.contains(&Affliction::Cursed);
            let (risk, rolled) = (
                horror_risk(campaign, marks, is_cursed, at),
                campaign.dice.die(1000),
            );
            match body.commander {
                _ if rolled > risk => {}
                Some(id) if body.realm != RealmId::INDEPENDENTS => {
                    hunted.push((id, marks, risk, rolled))
                }
                _ => return Survival::Dies(CauseOfDeath::Horror),
            }
            Survival::Lives
        });
        for (victim, marks, risk, rolled) in hunted {
            let roll = Check::Amount {
                what: RollLabel::Horror { risk },
                dice: Throw::Die(1000),
                rolled,
            };
            send_horror(campaign, Actor { id: victim, at }, marks, roll);
        }
    }
}

fn send_horror(campaign: &mut Campaign, victim: Actor, marks: i32, roll: Check) {
    let role = horror_for(&mut campaign.dice, marks.min(1000));
    let horrors = campaign.rules.roster.roles.get(&role);
    let Some(name) = horrors.and_then(|horrors| campaign.dice.pick(horrors)) else {
        return;
    };
    let horror = UnitName::from(name.as_str());
    let event = MagicEvent::HorrorCame {
        horror: horror.clone(),
        commander: victim.id,
    };
    let news = News::of(event).at(victim.at).after([roll]);
    reports::tell(campaign, campaign[victim.id].realm, news);
    let host = Host {
        name: text::HORROR_HOST.into(),
        leaders: vec![horror],
        ..Host::default()
    };
    campaign.start_fight(Fight::ambush(victim, host));
}

/// Only death loosens a mark, by a tenth a month, and the last one never goes.
pub(super) fn fade_marks_of_the_dead(campaign: &mut Campaign) {
    let is_fading =
        |one: &Commander| one.whereabouts() == Whereabouts::Dead && one.body.horror_marks > 1;
    let fading = campaign.commanders().filter(|(_, one)| is_fading(one));
    for id in fading.map(|(id, _)| id).collect::<Vec<_>>() {
        let marks = &mut campaign[id].body.horror_marks;
        *marks -= (*marks / 10).max(1);
    }
}
