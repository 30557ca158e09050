//! The order to cast a ritual: whether it can be given, and what it is likely to bring.

use serde::{Deserialize, Serialize};

use super::rites::{STORM_MISS, is_blown_about};
use super::*;
use crate::battle::is_default;
use crate::campaign::*;

/// The most times that effects are rolled for a forecast.
const TRIALS: i64 = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Casting {
    pub ritual: String,
    /// For a ritual with a range.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<ProvinceId>,
    /// The global enchantment to dispel.
    #[serde(skip_serializing_if = "is_default")]
    pub against: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub extra_gems: i32,
    /// Whether it is cast again each month, for as long as it can be.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: bool,
}

impl Casting {
    pub fn of(ritual: &str) -> Self {
        Self {
            ritual: ritual.to_owned(),
            ..Self::default()
        }
    }

    /// How long a timed dome lasts.
    pub fn months(&self) -> Sum {
        Sum::of("After this one", 1).plus("Extra gems", self.extra_gems)
    }

    /// What its effects, or a month of its global, come to on average if it works.
    pub fn prospect(&self, mage: &Mage, ritual: &Ritual, most_trials: i64) -> Prospect {
        let mut scene = mage.scene(&self.ritual, ritual, self.target.unwrap_or(mage.actor.at));
        let effects = match &ritual.global {
            Some(global) => {
                scene.names.clone_from(&global.memory);
                &global.monthly
            }
            None => &ritual.does,
        };
        Prospect::of(mage.campaign, effects, &scene, most_trials)
    }

    /// The globals of which it will have to overcome one.
    pub fn rivals<'a>(&self, campaign: &'a Campaign, ritual: &Ritual) -> &'a [Enchantment] {
        match &self.against {
            Some(against) if campaign.globals().any(|(one, _)| one.ritual == *against) => {
                campaign.rivals_of(against)
            }
            _ if ritual.global.is_some() => campaign.rivals_of(&self.ritual),
            _ => &[],
        }
    }

    /// The chance that it works, if anything known could stop it. A hostile global's strength is
    /// secret, and counts as 0.
    pub fn chance(&self, mage: &Mage, ritual: &Ritual) -> Option<Sum> {
        let campaign = mage.campaign;
        let mut chance = Sum::of("Unopposed", 100);
        if let rivals @ [_, ..] = self.rivals(campaign, ritual) {
            let strength = mage.strength(ritual, self).total;
            let known = |rival: &Enchantment| {
                let source = rival.source.as_ref();
                source
                    .filter(|_| campaign.are_friends(rival.realm, mage.realm))
                    .map(|known| known.strength)
            };
            let each = rivals
                .iter()
                .map(|rival| chance_to_overcome(strength - known(rival).unwrap_or(0)));
            let words = if rivals.iter().all(|rival| known(rival).is_some()) {
                "Winning the contest"
            } else {
                "Winning the contest, at best: the enemy's strength is secret"
            };
            chance = chance.times(words, each.sum::<i32>() / rivals.len() as i32);
        }
        if let Some(target) = self.target.filter(|&target| target != mage.actor.at) {
            if is_blown_about(campaign, ritual, target) {
                chance = chance.times("The storm", 100 - STORM_MISS);
            }
            for (guard, stops) in campaign.guards(target, mage.realm) {
                chance = chance.times(guard.ritual.clone(), 100 - stops);
            }
        }
        (chance.lines.len() > 1).then_some(chance)
    }

    fn check_aim(&self, mage: &Mage, ritual: &Ritual) -> Result<(), Refusal> {
        match self.target {
            None => Refusal::unless(ritual.range == 0, "It needs a target.")?,
            Some(_) if ritual.range == 0 => return Err(Refusal::new("It takes no target.")),
            Some(target) => {
                Refusal::unless(
                    mage.in_range(ritual).contains(&target),
                    "That is out of range.",
                )?;
                mage.suits(ritual, target)?;
            }
        }
        if ritual.dispels {
            let has_rival = !self.rivals(mage.campaign, ritual).is_empty();
            Refusal::unless(has_rival, "No such global enchantment is in force.")
        } else {
            Refusal::unless(self.against.is_none(), "It dispels nothing.")
        }
    }
}

impl Errand for Casting {
    fn label(&self, campaign: &Campaign) -> String {
        let target = self
            .target
            .and_then(|id| campaign.provinces.get(usize::from(id.0)));
        let aim = target.map(|target| &target.name).or(self.against.as_ref());
        let aim = aim.map(|aim| format!(" at {aim}")).unwrap_or_default();
        let monthly = if self.repeats { ", monthly" } else { "" };
        format!("Cast {}{aim}{monthly}", self.ritual)
    }

    fn check(&self, campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
        let ritual = campaign.rules.lore.rituals.get(&self.ritual);
        let ritual = ritual.ok_or_else(|| Refusal::new("There is no such ritual."))?;
        let most_extra = if ritual.takes_extra_gems() {
            MOST_GEMS
        } else {
            0
        };
        let is_fair = (0..=most_extra).contains(&self.extra_gems);
        Refusal::unless(is_fair, "It cannot take that many extra gems.")?;

        let mage = campaign.mage(actor);
        let pledged = campaign.pledges_against(actor.id).remove(&ritual.path.0);
        let spare = campaign[mage.realm].gems_of(ritual.path.0) - pledged.unwrap_or(0);
        let mut lacks = mage.lacks(ritual, spare);
        if let (true, short @ 1..) = (
            lacks.is_empty(),
            mage.price(ritual) + self.extra_gems - spare,
        ) {
            lacks.push(Lack::Gems(ritual.path.0, short));
        }
        if !lacks.is_empty() {
            return Err(Refusal::new(format!("It needs {}.", Lack::list(&lacks))));
        }
        self.check_aim(&mage, ritual)
    }

    fn forecast(&self, campaign: &Campaign, actor: Actor) -> Forecast {
        let Some(ritual) = campaign.rules.lore.rituals.get(&self.ritual) else {
            return Forecast::default();
        };
        let mage = campaign.mage(actor);
        let price = Sum::of("Price", mage.price(ritual)).plus("Extra gems", self.extra_gems);
        let mut figures = vec![("Gems", price)];
        if ritual.global.is_some() || ritual.dispels {
            figures.push(("Strength", mage.strength(ritual, self)));
        } else if ritual.takes_extra_gems() {
            figures.push(("Months", self.months()));
        }
        let expected = self.prospect(&mage, ritual, TRIALS).lines();
        let expected = expected
            .iter()
            .map(|(what, figure)| format!("\n{what}: {figure}"));
        Forecast {
            chance: self.chance(&mage, ritual),
            text: ritual.about.clone() + &expected.collect::<String>(),
            figures,
        }
    }
}
