//! What effects can be expected to do, found by rolling them many times with spare dice.

use std::collections::BTreeMap;

use super::outcome::{Consequence, Outcome, ProvinceChange, UnitChanges, UnitRef};
use super::roll::EffectRoller;
use crate::campaign::content::Effect;
use crate::campaign::explain::Yield;
use crate::campaign::state::{Campaign, EffectContext};
use crate::dice::Dice;

/// The sums of some trials.
#[derive(Clone, Debug, Default)]
pub struct ExpectedYields {
    pub trials: i64,
    sums: BTreeMap<Yield, i64>,
}

impl ExpectedYields {
    /// Effects that take long to roll get fewer than `max_trials`.
    pub fn of(
        campaign: &Campaign,
        effects: &[Effect],
        context: &EffectContext,
        max_trials: i64,
    ) -> Self {
        const STEPS_A_TRIAL: i64 = 300;
        let (mut yields, mut dice, mut steps) = (Self::default(), Dice::new(1), 0);
        while yields.trials < max_trials && steps < max_trials * STEPS_A_TRIAL {
            let outcome = EffectRoller::new(campaign, &mut dice, context.clone()).roll_out(effects);
            steps += outcome.steps as i64;
            yields.count(campaign, context, &outcome);
        }
        yields
    }

    /// Each yield with its mean, in hundredths.
    pub fn means(&self) -> impl Iterator<Item = (&Yield, i64)> {
        let sums = self.sums.iter().filter(|(_, sum)| **sum != 0);
        sums.map(|(what, sum)| (what, sum * 100 / self.trials))
    }

    fn add(&mut self, what: Yield, amount: impl Into<i64>) {
        *self.sums.entry(what).or_default() += amount.into();
    }

    fn count(&mut self, campaign: &Campaign, context: &EffectContext, outcome: &Outcome) {
        self.trials += 1;
        for newcomer in &outcome.newcomers {
            let rank = if newcomer.leads {
                Yield::Commanders
            } else {
                Yield::Troops
            };
            self.add(rank(newcomer.kind.clone()), 1);
        }
        for (&body, changes) in &outcome.unit_changes {
            self.count_fate(campaign, context, body, changes);
        }
        for consequence in &outcome.consequences {
            match consequence {
                Consequence::Gold(gold) => self.add(Yield::Gold, *gold),
                Consequence::Gems(path, gems) => self.add(Yield::Gems(*path), *gems),
                Consequence::Item(_) => self.add(Yield::Items, 1),
                Consequence::Work { work, .. } => match *work {
                    ProvinceChange::Change(feature, by) => self.add(Yield::Change(feature), by),
                    ProvinceChange::Kill(people, _) => self.add(Yield::PeopleKilled, people),
                    ProvinceChange::TempleCheck => self.add(Yield::TempleChecks, 1),
                    ProvinceChange::Reveal(..) => self.add(Yield::Searches, 1),
                    ProvinceChange::Raze(_) | ProvinceChange::Free => {}
                },
                Consequence::Fight(attack) => {
                    self.add(Yield::Fights, 1);
                    let leaders = attack.host.leaders.iter().map(|kind| (kind.clone(), 1));
                    for (kind, count) in leaders.chain(attack.host.troops.iter().cloned()) {
                        self.add(Yield::Attackers(kind), count as i64);
                    }
                }
                Consequence::Twiceborn(_, kind, _) | Consequence::Resurrect(_, kind, _) => {
                    self.add(Yield::Rises(kind.clone()), 1);
                }
                Consequence::Travel(..) => {}
            }
        }
    }

    fn count_fate(
        &mut self,
        campaign: &Campaign,
        context: &EffectContext,
        body: UnitRef,
        changes: &UnitChanges,
    ) {
        let Some((soldier, (_, realm))) = body.soldier(campaign).zip(body.place(campaign)) else {
            return;
        };
        let is_caster = context.caster.map(UnitRef::Commander) == Some(body);
        let (killed, harmed) = match campaign.are_friends(realm, context.realm) {
            _ if is_caster => (Yield::CasterDies, Yield::CasterHarmed),
            true => (
                Yield::FriendsKilled(soldier.kind.clone()),
                Yield::FriendsHarmed,
            ),
            false => (Yield::FoesKilled(soldier.kind.clone()), Yield::FoesHarmed),
        };
        if changes.end.is_some() {
            return self.add(killed, 1);
        }
        let is_harmed = changes.wounds.max(changes.marks).max(changes.seed) > 0
            || !changes.afflictions.is_empty();
        self.add(harmed, is_harmed);
        self.add(Yield::Aged, changes.years > 0);
        if let Some(shape) = changes.shape.clone().filter(|_| is_caster) {
            self.add(Yield::CasterBecomes(shape), 1);
        }
    }
}
