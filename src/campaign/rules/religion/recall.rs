//! Calling a dead god back, and what death has taken from it.

use strum::IntoEnumIterator;

use super::gods;
use crate::battle::magic::{Path, Paths};
use crate::campaign::content::TraditionKind;
use crate::campaign::event::{FaithEvent, News, RecallChange};
use crate::campaign::explain::{Check, RollLabel, Sum, TermLabel};
use crate::campaign::rules::{lifecycle, orders, reports, units};
use crate::campaign::state::{
    Campaign, CommanderId, Order, ProvinceId, RealmId, ReligiousOrder, Whereabouts,
};
use crate::dice::Dice;

/// The priests' levels, summed over the months, that bring a god back.
pub(super) const RECALL_PRAYERS: i32 = 50;
/// How often a path is drawn before the god is found to have none to lose.
const ATTEMPTS: usize = 1000;
/// What a god may learn beyond the grave, with each chance in percent. It learns one at most.
const GRAVE_LESSONS: [(Path, i32); 3] = [(Path::Death, 15), (Path::Astral, 1), (Path::Blood, 1)];
/// It learns nothing in a path above this level.
const MAX_TO_LEARN: u8 = 3;

/// The body that a realm's priests would call back: their own god's, or else a team-mate's.
pub(super) fn dead_god(campaign: &Campaign, realm: RealmId) -> Option<CommanderId> {
    let realms = std::iter::once(realm).chain(campaign.realms_sharing_god(realm));
    let mut bodies = realms.flat_map(|one| campaign.god_bodies(one));
    let dead = bodies.find(|(id, body)| {
        body.whereabouts() == Whereabouts::Dead && !campaign.religion.returning.contains_key(id)
    });
    dead.map(|(id, _)| id)
}

/// The chance that a recalled god pays with its magic, and not with its dominion.
pub(super) fn path_loss_chance(campaign: &Campaign, id: CommanderId) -> Sum {
    let (realm, nature) = (
        campaign[id].realm,
        i32::from(campaign[id].paths[Path::Nature]),
    );
    let mut chance = Sum::of(TermLabel::Base, 50).plus(
        TermLabel::PathLevel(Path::Nature, campaign[id].paths[Path::Nature]),
        10 * nature,
    );
    if campaign.god_form(realm).is_some_and(|form| form.is_trinity) {
        let half_the_rest = (100 - chance.total).div_euclid(2);
        chance = chance.plus(TermLabel::Trinity, half_the_rest);
    }
    if !can_lose_dominion(campaign, realm) {
        chance = chance.becomes(TermLabel::NoDominionToLose, 100);
    }
    chance
}

fn can_lose_dominion(campaign: &Campaign, realm: RealmId) -> bool {
    !campaign[realm].god.is_disciple && campaign[realm].god.dominion > 1
}

pub fn recall_gods(campaign: &mut Campaign) {
    let prays = |order: &ReligiousOrder| *order == ReligiousOrder::RecallGod;
    orders::carry_out(campaign, prays, |campaign, priest| {
        if let Some(god) = dead_god(campaign, campaign[priest.id].realm) {
            let (realm, level) = (
                campaign[god].realm,
                units::priest_level(campaign, priest.id),
            );
            let prayers = &mut campaign[realm].cult.prayers;
            *prayers = prayers.saturating_add(level);
        }
    });
    for realm in campaign.worshippers() {
        let god = dead_god(campaign, realm).filter(|&id| campaign[id].realm == realm);
        if campaign[realm].cult.prayers >= RECALL_PRAYERS
            && let (Some(god), Some(seat)) = (god, gods::arrival_province(campaign, realm))
        {
            recall(campaign, god, seat);
        }
    }
    let recall_order = Order::Religious(ReligiousOrder::RecallGod);
    for priest in campaign.ordered_to(|order| *order == recall_order) {
        if dead_god(campaign, campaign[priest].realm).is_none() {
            campaign[priest].order = Order::Defend;
        }
    }
}

fn recall(campaign: &mut Campaign, god: CommanderId, seat: ProvinceId) {
    let realm = campaign[god].realm;
    campaign[realm].cult.prayers = 0;
    lifecycle::revive(campaign, god, seat);
    let (mut checks, mut changes) = (Vec::new(), Vec::new());
    if !campaign.traditions(realm).has(TraditionKind::GentleRecall) {
        changes = pay_for_recall(campaign, god, &mut checks);
    }
    let event = FaithEvent::GodRecalled {
        commander: god,
        province: seat,
        changes,
    };
    reports::tell(campaign, realm, News::of(event).at(seat).after(checks));
}

/// Takes a level of magic or of dominion, and says what changed.
fn pay_for_recall(
    campaign: &mut Campaign,
    god: CommanderId,
    checks: &mut Vec<Check>,
) -> Vec<RecallChange> {
    let (realm, before) = (campaign[god].realm, campaign[god].paths);
    let chance = path_loss_chance(campaign, god).total;
    let pays_in_magic = Check::chance(&mut campaign.dice, RollLabel::PaysWithMagic, chance);
    let (mut paths, mut has_paid) = (before, false);
    if pays_in_magic.passed() {
        has_paid = lose_a_level(&mut campaign.dice, &mut paths);
        learn_from_the_grave(&mut campaign.dice, before, &mut paths);
    }
    checks.push(pays_in_magic);
    campaign[god].paths = paths;

    let changed = Path::iter().filter(|&path| paths[path] != before[path]);
    let mut changes: Vec<_> = changed
        .map(|path| RecallChange::Path {
            path,
            from: before[path],
            to: paths[path],
        })
        .collect();
    if !has_paid && can_lose_dominion(campaign, realm) {
        campaign[realm].god.dominion -= 1;
        changes.push(RecallChange::Dominion);
    }
    changes
}

/// Says whether it found a path to lose. A master of Death may still get away with its level.
fn lose_a_level(dice: &mut Dice, paths: &mut Paths) -> bool {
    let arcane: Vec<_> = Path::iter().filter(|&path| path != Path::Holy).collect();
    let mut draw = || {
        if dice.chance(50) {
            return Path::Nature;
        }
        match arcane[dice.below(arcane.len())] {
            Path::Death => arcane[dice.below(arcane.len())],
            path => path,
        }
    };
    let Some(path) = (0..ATTEMPTS).map(|_| draw()).find(|&path| paths[path] > 0) else {
        return false;
    };
    let gets_away = path == Path::Death && dice.range(0..=11) < paths[path].min(10).into();
    if !gets_away {
        paths[path] -= 1;
    }
    true
}

fn learn_from_the_grave(dice: &mut Dice, before: Paths, paths: &mut Paths) {
    let learnt = GRAVE_LESSONS.into_iter().find(|&(path, chance)| {
        paths[path] <= MAX_TO_LEARN && paths[path] == before[path] && dice.chance(chance)
    });
    if let Some((path, _)) = learnt {
        paths[path] += 1;
    }
}
