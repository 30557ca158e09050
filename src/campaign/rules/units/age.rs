//! The age at which a commander starts, and the age from which a unit is old.

use crate::battle::Ability;
use crate::battle::magic::{Path, Paths};
use crate::campaign::content::{TalentKind, UnitName, UnitType, has_set_age, upbringing};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::state::{Campaign, ProvinceId, RealmId, Soldier, Whereabouts};

/// The years that it took to learn these paths.
fn years_of_study(span: i32, paths: Paths) -> i32 {
    let holy = i32::from(paths[Path::Holy]);
    let arcane = paths.iter().map(|(_, level)| i32::from(level)).sum::<i32>() - holy;
    let (span, per_arcane, per_holy) = match span {
        ..200 => (span.max(40), 7, 5),
        200..400 => (span, 9, 6),
        400.. => (span.min(750), 12, 8),
    };
    (span * arcane / per_arcane).max(span * holy / per_holy)
}

/// The age that a recruit's card shows for a commander raised here.
pub fn start_age(campaign: &Campaign, kind: &UnitName, at: ProvinceId) -> Sum {
    let UnitType {
        unit, talents, age, ..
    } = &campaign.rules[kind];
    let study = study_years(campaign, kind, youth_of_recruit(campaign, kind, at));
    let youth = upbringing(unit, talents, age.span);
    let sum = match youth.grown_up {
        Some(years) => Sum::of(TermLabel::GrownUp, years)
            .plus(TermLabel::LearningToLead, youth.learning_to_lead)
            .plus(TermLabel::Kind, youth.of_its_kind),
        None => Sum::of(TermLabel::Kind, youth.of_its_kind),
    };
    sum.plus(TermLabel::LongPast, talents.of(TalentKind::Ancient))
        .plus(TermLabel::Chance, talents.of(TalentKind::RandomAge) / 3)
        .plus(TermLabel::LearningMagic, study + study / 10)
}

/// Rolls the age of a new commander.
pub(super) fn roll_start_age(campaign: &mut Campaign, kind: &UnitName, at: Whereabouts) -> i32 {
    let youth = match at {
        Whereabouts::In(province) => youth_of_recruit(campaign, kind, province),
        _ => 0,
    };
    let study = study_years(campaign, kind, youth);
    let UnitType {
        unit, talents, age, ..
    } = &campaign.rules[kind];
    let mut years = upbringing(unit, talents, age.span).years() + study;
    if talents.has(TalentKind::Ancient) {
        years += (campaign.dice.die(50) + 74) * talents.of(TalentKind::Ancient) / 100;
    }
    years += campaign.dice.open_die(talents.of(TalentKind::RandomAge));
    (years + (campaign.dice.die(study / 5) - 1).max(0)).max(1)
}

/// How much a commander's studies aged it, where years pass `youth` percent slower.
fn study_years(campaign: &Campaign, kind: &UnitName, youth: i32) -> i32 {
    let UnitType {
        unit, talents, age, ..
    } = &campaign.rules[kind];
    if has_set_age(unit) {
        return 0;
    }
    let mut years = years_of_study(age.span, unit.paths);
    if talents.has(TalentKind::Prodigy) {
        years = (years
            .saturating_mul(talents.of(TalentKind::Prodigy))
            .saturating_add(50))
            / 100;
    }
    let pace = if unit.has(Ability::Quickness) {
        200
    } else {
        100
    };
    let slowing = (talents.of(TalentKind::SlowAgeing) + youth).max(0);
    years.saturating_mul((pace - slowing).max(0)) / 100
}

/// How much slower, in percent, everyone in a province ages.
pub fn ageing_slowdown(campaign: &Campaign, province: ProvinceId) -> i32 {
    let present = campaign[province].commanders().iter();
    let auras = present.map(|&id| campaign.talents(id).of(TalentKind::YouthAura));
    let sites = campaign.site_kinds(province).map(|site| site.slow_ageing);
    auras.max().unwrap_or(0) + sites.max().unwrap_or(0)
}

/// How much slower, in percent, a realm's bless makes a unit age.
pub fn blessed_youth(campaign: &Campaign, realm: RealmId, kind: &UnitName) -> i32 {
    if !campaign.rules[kind].unit.has(Ability::Sacred) {
        return 0;
    }
    let bless = campaign[campaign.god_of(realm)].god.bless.iter();
    let slowings = &campaign.rules.data.bless_slow_ageing;
    bless.filter_map(|name| slowings.get(name)).sum()
}

fn youth_of_recruit(campaign: &Campaign, kind: &UnitName, at: ProvinceId) -> i32 {
    ageing_slowdown(campaign, at) + blessed_youth(campaign, campaign[at].holder(), kind)
}

pub fn is_old(campaign: &Campaign, soldier: &Soldier) -> bool {
    soldier.age >= campaign.rules[&soldier.kind].age.span
}
