//! Rituals, domes and globals. Each is cast by a real order, in its real phase.

mod attacks;
mod changes;
mod counsel;
mod domes;
mod globals;
mod hosts;
mod language;
mod orders;
mod summons;
mod travel;

use strum::IntoEnumIterator;

use super::*;
use crate::battle::magic::{Path, Research};
use crate::campaign::state::CheckRecord;
use crate::dice::Dice;

const HOME: ProvinceId = ProvinceId(2);
/// Blue's, next to it.
const ABROAD: ProvinceId = ProvinceId(3);
const GEMS: i32 = 900;

/// Six plains with laboratories, whose two realms know everything and have gems of every kind.
fn lands() -> Campaign {
    let mut campaign = plains(6, 1);
    campaign
        .provinces
        .iter_mut()
        .for_each(|one| one.laboratory = true);
    for realm in [RED, BLUE] {
        campaign[realm].research = Research::everywhere(9);
        let paths = Path::iter().filter(|&path| path != Path::Holy);
        campaign[realm].gems = paths.map(|path| (path, GEMS)).collect();
    }
    campaign
}

/// The lands, with a red mage at home who is just able to cast a ritual.
fn able(ritual: &str) -> (Campaign, CommanderId) {
    let mut campaign = lands();
    let mage = campaign.adept(RED, HOME, ritual);
    (campaign, mage)
}

fn aimed(ritual: &str, target: ProvinceId) -> Casting {
    Casting {
        target: Some(target),
        ..Casting::of(ritual)
    }
}

/// The lands, with a red mage who has been ordered to cast a ritual once `prepare` has set the scene.
fn ordered(
    ritual: &str,
    prepare: impl FnOnce(&mut Campaign, CommanderId),
) -> (Campaign, CommanderId) {
    let (mut campaign, mage) = able(ritual);
    prepare(&mut campaign, mage);
    let target = (RULES.data.rituals[ritual].range > 0).then_some(ABROAD);
    campaign.give(
        mage,
        Order::Ritual(Casting {
            target,
            ..Casting::of(ritual)
        }),
    );
    (campaign, mage)
}

/// The same, with the ritual already cast.
fn enchanted(
    ritual: &str,
    prepare: impl FnOnce(&mut Campaign, CommanderId),
) -> (Campaign, CommanderId) {
    let (mut campaign, mage) = ordered(ritual, prepare);
    turn::run_phase(&mut campaign, Phase::Rituals);
    (campaign, mage)
}

/// Copies of a campaign after a phase, each with its own dice.
fn many(campaign: &Campaign, phase: Phase, count: u64) -> Vec<Campaign> {
    let after = |seed| {
        let mut copy = campaign.clone();
        copy.dice = Dice::new(seed);
        turn::run_phase(&mut copy, phase);
        copy
    };
    (0..count).map(after).collect()
}

/// Within four standard deviations.
#[track_caller]
fn assert_share(hits: usize, of: usize, percent: f64) {
    let (trials, chance) = (of as f64, percent / 100.0);
    let slack = 4.0 * (trials * chance * (1.0 - chance)).sqrt();
    let is_near = (hits as f64 - trials * chance).abs() <= slack;
    assert!(of > 0 && is_near, "{hits} of {of} is not {percent}%");
}

#[track_caller]
fn assert_often(runs: &[Campaign], percent: f64, holds: impl Fn(&Campaign) -> bool) {
    assert_share(
        runs.iter().filter(|run| holds(run)).count(),
        runs.len(),
        percent,
    );
}

/// The least and the most.
fn span<N: Ord>(runs: &[Campaign], measure: impl Fn(&Campaign) -> N) -> (N, N) {
    let each = || runs.iter().map(&measure);
    (each().min().unwrap(), each().max().unwrap())
}

fn total(runs: &[Campaign], measure: impl Fn(&Campaign) -> usize) -> usize {
    runs.iter().map(measure).sum()
}

impl Campaign {
    fn adept(&mut self, realm: RealmId, at: ProvinceId, ritual: &str) -> CommanderId {
        let mage = self.army(realm, at.0, "Captain", &[]);
        self[mage].paths = self.rules.data.rituals[ritual].paths().collect();
        mage
    }

    fn cast_now(&mut self, mage: CommanderId, casting: Casting) {
        self.give(mage, Order::Ritual(casting));
        turn::run_phase(self, Phase::Rituals);
    }

    /// Units on the whole map whose type's name holds these words.
    fn number_of(&self, words: &str) -> usize {
        let bodies = self.province_ids().flat_map(|at| self.bodies_in(at));
        bodies.filter(|(_, body)| body.kind.contains(words)).count()
    }

    fn leaders_of(&self, words: &str) -> usize {
        self.commanders()
            .filter(|(_, one)| one.body.kind.contains(words))
            .count()
    }

    /// The hosts that wait to fight.
    fn hosts(&self) -> Vec<&Host> {
        let hosts = self
            .military
            .waiting
            .iter()
            .filter_map(|fight| match &fight.attackers {
                Attackers::Host(host) => Some(host),
                _ => None,
            });
        hosts.collect()
    }

    fn ambushed(&self) -> Vec<CommanderId> {
        let victims = self
            .military
            .waiting
            .iter()
            .filter_map(|fight| match fight.engagement {
                Engagement::Ambush(ambush) => Some(ambush.victim),
                _ => None,
            });
        victims.collect()
    }

    fn has_heard(&self, realm: RealmId, words: &str) -> bool {
        self[realm]
            .reports
            .iter()
            .any(|report| report.text.contains(words))
    }

    /// The rolls in a realm's reports whose words start so.
    fn rolls_of(&self, realm: RealmId, what: &str) -> Vec<&CheckRecord> {
        let checks = self[realm].reports.iter().flat_map(|report| &report.checks);
        checks
            .filter(|check| check.to_string().starts_with(what))
            .collect()
    }

    fn amount_of(&self, realm: RealmId, what: &str) -> i32 {
        match self.rolls_of(realm, what)[..] {
            [CheckRecord::Amount { rolled, .. }, ..] => *rolled,
            _ => panic!("no roll of {what}"),
        }
    }

    fn is_in_force(&self, ritual: &str) -> bool {
        self.globals().any(|(global, _)| global.ritual == ritual)
    }

    fn lay(&mut self, at: ProvinceId, grounds: &[Ground]) {
        self[at].ground = grounds.iter().copied().collect();
    }

    fn convert(&mut self, at: ProvinceId, candles: i32) {
        self[at].dominion = Some(Dominion { god: RED, candles });
    }
}

fn troops_of(host: &Host, words: &str) -> usize {
    let troops = host.troops.iter().filter(|(kind, _)| kind.contains(words));
    troops.map(|(_, count)| count).sum()
}
