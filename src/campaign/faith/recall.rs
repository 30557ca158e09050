//! Calling a dead god back, and what death has taken from it.

use strum::IntoEnumIterator;

use super::Devotion;
use crate::battle::magic::{Path, Paths};
use crate::campaign::*;
use crate::dice::Dice;

/// The priests' levels, summed over the months, that bring a god back.
pub const RECALL_PRAYERS: i32 = 50;
/// How often a path is drawn before the god is found to have none to lose.
const ATTEMPTS: usize = 1000;
/// What a god may learn beyond the grave, with each chance in percent. It learns one at most.
const GRAVE_LORE: [(Path, i32); 3] = [(Path::Death, 15), (Path::Astral, 1), (Path::Blood, 1)];
/// It learns nothing in a path above this level.
const MOST_TO_LEARN: u8 = 3;

impl Campaign {
    /// The body that a realm's priests would call back: their own god's, or else a team-mate's.
    pub(super) fn dead_god(&self, realm: RealmId) -> Option<CommanderId> {
        let realms = std::iter::once(realm).chain(self.congregation(realm));
        let mut bodies = realms.flat_map(|one| self.god_bodies(one));
        let dead = bodies.find(|(id, body)| {
            body.whereabouts() == Whereabouts::Dead && !self.faith.returning.contains_key(id)
        });
        dead.map(|(id, _)| id)
    }

    /// The chance that a recalled god pays with its magic, and not with its dominion.
    pub(super) fn path_loss_chance(&self, id: CommanderId) -> Sum {
        let (realm, nature) = (self[id].realm, i32::from(self[id].paths[Path::Nature]));
        let mut chance = Sum::of("Base", 50).plus(format!("Nature {nature}"), 10 * nature);
        if self.form(realm).is_some_and(|form| form.is_trinity) {
            let half_the_rest = (100 - chance.total).div_euclid(2);
            chance = chance.plus("A trinity", half_the_rest);
        }
        if !self.can_lose_dominion(realm) {
            chance = chance.becomes("No dominion to lose", 100);
        }
        chance
    }

    fn can_lose_dominion(&self, realm: RealmId) -> bool {
        !self[realm].god.is_disciple && self[realm].god.dominion > 1
    }
}

pub fn recall_gods(campaign: &mut Campaign) {
    campaign.carry_out(Devotion::RecallGod.is_ordered(), |campaign, priest| {
        if let Some(god) = campaign.dead_god(campaign[priest.id].realm) {
            let (realm, level) = (campaign[god].realm, campaign.priest_level(priest.id));
            let prayers = &mut campaign[realm].cult.prayers;
            *prayers = prayers.saturating_add(level);
        }
    });
    for realm in campaign.worshippers() {
        let god = campaign
            .dead_god(realm)
            .filter(|&id| campaign[id].realm == realm);
        if campaign[realm].cult.prayers >= RECALL_PRAYERS
            && let (Some(god), Some(seat)) = (god, campaign.seat(realm))
        {
            recall(campaign, god, seat);
        }
    }
    for priest in campaign.ordered_to(Devotion::RecallGod.is_ordered()) {
        if campaign.dead_god(campaign[priest].realm).is_none() {
            campaign[priest].order = Order::Defend;
        }
    }
}

fn recall(campaign: &mut Campaign, god: CommanderId, seat: ProvinceId) {
    let realm = campaign[god].realm;
    campaign[realm].cult.prayers = 0;
    campaign.revive(god, seat);
    let mut text = format!(
        "{} answers the priests, and stands in {}.",
        campaign[god].name, campaign[seat].name
    );
    let mut checks = Vec::new();
    if !campaign.traditions(realm).has(Way::GentleRecall) {
        for change in take_toll(campaign, god, &mut checks) {
            text += &format!(" {change}");
        }
    }
    campaign.tell(
        realm,
        Report::new(Topic::Faith, text).at(seat).after(checks),
    );
}

/// Takes a level of magic or of dominion, and says what changed.
fn take_toll(campaign: &mut Campaign, god: CommanderId, checks: &mut Vec<Check>) -> Vec<String> {
    let (realm, before) = (campaign[god].realm, campaign[god].paths);
    let chance = campaign.path_loss_chance(god).total;
    let pays_in_magic = Check::chance(&mut campaign.dice, "Pays with magic", chance);
    let (mut paths, mut has_paid) = (before, false);
    if pays_in_magic.passed() {
        has_paid = lose_a_level(&mut campaign.dice, &mut paths);
        learn_from_the_grave(&mut campaign.dice, before, &mut paths);
    }
    checks.push(pays_in_magic);
    campaign[god].paths = paths;

    let changed = Path::iter().filter(|&path| paths[path] != before[path]);
    let mut changes: Vec<_> = changed
        .map(|path| format!("Its {path} goes from {} to {}.", before[path], paths[path]))
        .collect();
    if !has_paid && campaign.can_lose_dominion(realm) {
        campaign[realm].god.dominion -= 1;
        changes.push("Its dominion strength falls by 1.".into());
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
    let learnt = GRAVE_LORE.into_iter().find(|&(path, chance)| {
        paths[path] <= MOST_TO_LEARN && paths[path] == before[path] && dice.chance(chance)
    });
    if let Some((path, _)) = learnt {
        paths[path] += 1;
    }
}
