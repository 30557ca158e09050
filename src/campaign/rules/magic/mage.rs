//! What a mage can cast, what it lacks for the rest, and where a ritual can be aimed.

use std::collections::BTreeSet;

use crate::battle::magic::{Path, Paths};
use crate::campaign::content::{Conditions, Crossing, Purpose, Ritual, WorldEffect};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::refusal::{Refusal, RitualRefusal, Shortfall};
use crate::campaign::rules::{effects, units};
use crate::campaign::state::{
    Actor, Campaign, Casting, CommanderId, EffectContext, ProvinceId, RealmId,
};

/// A commander as one who might cast rituals this month.
#[derive(Clone)]
pub struct Mage<'a> {
    pub campaign: &'a Campaign,
    pub actor: Actor,
    pub realm: RealmId,
    pub paths: Paths,
}

impl<'a> Mage<'a> {
    pub fn of(campaign: &'a Campaign, actor: Actor) -> Self {
        Self {
            campaign,
            actor,
            realm: campaign[actor.id].realm,
            paths: units::paths(campaign, actor.id),
        }
    }

    pub fn context(&self, name: &str, ritual: &Ritual, at: ProvinceId) -> EffectContext {
        EffectContext::of_casting(self.realm, self.actor.id, name, ritual, at)
    }

    pub fn price(&self, ritual: &Ritual) -> i32 {
        effects::ritual_price(self.campaign, self.actor, ritual)
    }

    /// The realm's gems of a path, less those that its other mages' orders will take.
    pub fn spare_gems(&self, path: Path, pledges: &[(CommanderId, Path, i32)]) -> i32 {
        let others = pledges
            .iter()
            .filter(|&&(id, of, _)| id != self.actor.id && of == path);
        self.campaign[self.realm].gems_of(path) - others.map(|(.., gems)| gems).sum::<i32>()
    }

    /// Nothing, if it can cast the ritual now with so many gems to spare.
    pub fn lacks(&self, ritual: &Ritual, spare_gems: i32) -> Vec<Shortfall> {
        let (campaign, (school, level)) = (self.campaign, ritual.school);
        let weak = ritual
            .paths()
            .filter(|&(path, level)| self.paths[path] < level);
        let mut lacks: Vec<_> = weak
            .map(|(path, level)| Shortfall::Path(path, level))
            .collect();
        if campaign[self.realm].research.level(school) < level {
            lacks.push(Shortfall::Research(school, level));
        }
        if !campaign.has_laboratory(self.actor) {
            lacks.push(Shortfall::Laboratory);
        }
        let unmet = self.unmet(ritual, &ritual.needs, self.actor.at);
        lacks.extend(unmet.map(|what| Shortfall::Need(what.clone())));
        if ritual.dispels && campaign.globals().next().is_none() {
            lacks.push(Shortfall::GlobalToDispel);
        }
        if let short @ 1.. = self.price(ritual) - spare_gems.max(0) {
            lacks.push(Shortfall::Gems(ritual.path.0, short));
        }
        lacks
    }

    fn unmet<'r>(
        &self,
        ritual: &Ritual,
        conditions: &'r Conditions,
        at: ProvinceId,
    ) -> impl Iterator<Item = &'r String> {
        let context = self.context("", ritual, at);
        let failing = conditions.iter();
        let failing = failing
            .filter(move |(_, holds)| effects::fixed_value_of(self.campaign, holds, &context) <= 0);
        failing.map(|(what, _)| what)
    }

    /// Every province within a ritual's range, the nearest first.
    pub fn in_range(&self, ritual: &Ritual) -> Vec<ProvinceId> {
        let campaign = self.campaign;
        let is_frozen = campaign.is_under(WorldEffect::FrozenSeas);
        let mut found = vec![self.actor.at];
        let (mut seen, mut rim) = (BTreeSet::from([self.actor.at]), 0..1);
        for _ in 0..ritual.range {
            for place in rim.clone() {
                let from = &campaign[found[place]];
                for border in &from.borders {
                    let is_icebound = is_frozen && from.is_sea() != campaign[border.to].is_sea();
                    let is_barred = is_icebound || border.crossing == Crossing::Impassable;
                    if !(ritual.overland && is_barred) && seen.insert(border.to) {
                        found.push(border.to);
                    }
                }
            }
            rim = rim.end..found.len();
        }
        found
    }

    /// Those in range at which it can be aimed.
    pub fn targets(&self, ritual: &Ritual) -> Vec<ProvinceId> {
        let mut targets = self.in_range(ritual);
        targets.retain(|&target| self.suits(ritual, target).is_ok());
        targets
    }

    pub(super) fn suits(&self, ritual: &Ritual, target: ProvinceId) -> Result<(), Refusal> {
        let goes_nowhere = target == self.actor.at && ritual.purpose() == Purpose::Travel;
        Refusal::unless(!goes_nowhere, RitualRefusal::AlreadyThere)?;
        match self.unmet(ritual, &ritual.target, target).next() {
            Some(what) => Err(RitualRefusal::UnsuitedTarget(what.clone()).into()),
            None => Ok(()),
        }
    }

    /// A global's or a dispel's, before its die.
    pub fn strength(&self, ritual: &Ritual, casting: &Casting) -> Sum {
        let (path, needed) = ritual.path;
        let surplus = i32::from(self.paths[path].saturating_sub(needed));
        Sum::of(TermLabel::ExtraGems, casting.extra_gems)
            .plus(TermLabel::SurplusLevels { path, needed }, 5 * surplus)
    }
}
