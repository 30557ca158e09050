//! The order to cast a ritual: whether it can be given, and what it is likely to bring.

use super::domes::dome_guards;
use super::globals::{self, chance_to_overcome};
use super::mage::Mage;
use super::rituals::{STORM_MISS, is_blown_about};
use crate::campaign::content::{MAX_RITUAL_GEMS, Ritual};
use crate::campaign::explain::{Figure, Forecast, Outlook, Sum, TermLabel};
use crate::campaign::refusal::{MarchRefusal, Refusal, RitualRefusal, Shortfall};
use crate::campaign::rules::economy;
use crate::campaign::rules::effects::ExpectedYields;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::state::{Actor, Campaign, Casting, Enchantment};

/// The most times that effects are rolled for a forecast.
const TRIALS: i64 = 200;

/// How long a timed dome lasts.
pub fn dome_months(casting: &Casting) -> Sum {
    Sum::of(TermLabel::AfterThisOne, 1).plus(TermLabel::ExtraGems, casting.extra_gems)
}

/// What its effects, or a month of its global, come to on average if it works.
pub fn expected_yields(
    casting: &Casting,
    mage: &Mage,
    ritual: &Ritual,
    max_trials: i64,
) -> ExpectedYields {
    let mut context = mage.context(
        &casting.ritual,
        ritual,
        casting.target.unwrap_or(mage.actor.at),
    );
    let effects = match &ritual.global {
        Some(global) => {
            context.names.clone_from(&global.memory);
            &global.monthly
        }
        None => &ritual.does,
    };
    ExpectedYields::of(mage.campaign, effects, &context, max_trials)
}

/// The globals of which it will have to overcome one.
pub fn rival_globals<'a>(
    campaign: &'a Campaign,
    casting: &Casting,
    ritual: &Ritual,
) -> &'a [Enchantment] {
    match &casting.against {
        Some(against) if campaign.globals().any(|(one, _)| one.ritual == *against) => {
            globals::rivals_of(campaign, against)
        }
        _ if ritual.global.is_some() => globals::rivals_of(campaign, &casting.ritual),
        _ => &[],
    }
}

/// The chance that it works, if anything known could stop it. A hostile global's strength is
/// secret, and counts as 0.
pub fn casting_chance(casting: &Casting, mage: &Mage, ritual: &Ritual) -> Option<Sum> {
    let campaign = mage.campaign;
    let mut chance = Sum::of(TermLabel::Unopposed, 100);
    if let rivals @ [_, ..] = rival_globals(campaign, casting, ritual) {
        let strength = mage.strength(ritual, casting).total;
        let known = |rival: &Enchantment| {
            let source = rival.source.as_ref();
            source
                .filter(|_| campaign.are_friends(rival.realm, mage.realm))
                .map(|known| known.strength)
        };
        let each = rivals
            .iter()
            .map(|rival| chance_to_overcome(strength - known(rival).unwrap_or(0)));
        let label = if rivals.iter().all(|rival| known(rival).is_some()) {
            TermLabel::Contest
        } else {
            TermLabel::SecretContest
        };
        chance = chance.times(label, each.sum::<i32>() / rivals.len() as i32);
    }
    if let Some(target) = casting.target.filter(|&target| target != mage.actor.at) {
        if is_blown_about(campaign, ritual, target) {
            chance = chance.times(TermLabel::TheStorm, 100 - STORM_MISS);
        }
        for (guard, stops) in dome_guards(campaign, target, mage.realm) {
            chance = chance.times(TermLabel::Named(guard.ritual.clone()), 100 - stops);
        }
    }
    (chance.lines.len() > 1).then_some(chance)
}

fn check_aim(casting: &Casting, mage: &Mage, ritual: &Ritual) -> Result<(), Refusal> {
    match casting.target {
        None => Refusal::unless(ritual.range == 0, RitualRefusal::NeedsTarget)?,
        Some(_) if ritual.range == 0 => return Err(RitualRefusal::TakesNoTarget.into()),
        Some(target) => {
            Refusal::unless(
                mage.in_range(ritual).contains(&target),
                RitualRefusal::OutOfRange,
            )?;
            mage.suits(ritual, target)?;
            let is_barred = mage.campaign.is_barred(mage.realm, target);
            Refusal::unless(!is_barred, MarchRefusal::Treaty)?;
        }
    }
    if ritual.dispels {
        let has_rival = !rival_globals(mage.campaign, casting, ritual).is_empty();
        Refusal::unless(has_rival, RitualRefusal::NoSuchGlobal)
    } else {
        Refusal::unless(casting.against.is_none(), RitualRefusal::DispelsNothing)
    }
}

impl OrderRules for Casting {
    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        let ritual = campaign.rules.data.rituals.get(&self.ritual);
        let ritual = ritual.ok_or(RitualRefusal::NoSuchRitual)?;
        let max_extra = if ritual.takes_extra_gems() {
            MAX_RITUAL_GEMS
        } else {
            0
        };
        let is_fair = (0..=max_extra).contains(&self.extra_gems);
        Refusal::unless(is_fair, RitualRefusal::TooManyGems)?;

        let mage = Mage::of(campaign, actor);
        let pledged = economy::pledges_against(campaign, actor.id).remove(&ritual.path.0);
        let spare = campaign[mage.realm].gems_of(ritual.path.0) - pledged.unwrap_or(0);
        let mut lacks = mage.lacks(ritual, spare);
        if let (true, short @ 1..) = (
            lacks.is_empty(),
            mage.price(ritual) + self.extra_gems - spare,
        ) {
            lacks.push(Shortfall::Gems(ritual.path.0, short));
        }
        if !lacks.is_empty() {
            return Err(RitualRefusal::Lacks(lacks).into());
        }
        check_aim(self, &mage, ritual)
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        let Some(ritual) = campaign.rules.data.rituals.get(&self.ritual) else {
            return Forecast::default();
        };
        let mage = Mage::of(campaign, actor);
        let price = Sum::of(TermLabel::Price, mage.price(ritual))
            .plus(TermLabel::ExtraGems, self.extra_gems);
        let mut figures = vec![(Figure::Gems, price)];
        if ritual.global.is_some() || ritual.dispels {
            figures.push((Figure::Strength, mage.strength(ritual, self)));
        } else if ritual.takes_extra_gems() {
            figures.push((Figure::Months, dome_months(self)));
        }
        let expected = expected_yields(self, &mage, ritual, TRIALS);
        let outlook = Outlook::Ritual {
            about: ritual.about.clone(),
            yields: expected
                .means()
                .map(|(what, mean)| (what.clone(), mean))
                .collect(),
        };
        Forecast {
            chance: casting_chance(self, &mage, ritual),
            outlook,
            figures,
        }
    }
}
