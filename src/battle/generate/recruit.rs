//! Spending a budget: first on casters and what they need, then on troops and those who lead them.

use super::price::{army_cost, unit_price};
use crate::battle::magic::{self, Path, Paths};
use crate::battle::{Ability, Army, Commander, Nation, Roster, Squad, Stat, Trait, Unit};
use crate::dice::Dice;
use crate::files::look_up;

/// The percentages of the budget that may go to mages, to their gems and to their items.
const MAGES: std::ops::RangeInclusive<i32> = 18..=30;
const GEMS: i64 = 3;
const ITEMS: i64 = 2;
/// A mage of one level is hired this many at a time, to serve a communion.
const APPRENTICES: usize = 4;
/// No type of troop is chosen unless the budget would buy this many of it.
const AFFORDABLE: i64 = 14;
const MAX_SQUAD: i64 = 80;
const MIN_SQUAD: i64 = 3;

/// A unit that the nation can recruit.
#[derive(Clone, Copy)]
pub(super) struct Offer<'a> {
    name: &'a str,
    unit: &'a Unit,
    price: i64,
}

pub(super) struct Recruiter<'a> {
    roster: &'a Roster,
    nation: &'a Nation,
    budget: i64,
    troops: Vec<Offer<'a>>,
    commanders: Vec<Offer<'a>>,
}

impl Offer<'_> {
    fn hire(self) -> Commander {
        Commander {
            unit: self.name.to_owned(),
            ..Commander::default()
        }
    }

    /// Its levels of magic, not counting a priest's.
    fn magic_levels(self) -> u32 {
        self.unit
            .paths
            .iter()
            .filter(|&(path, _)| path != Path::Holy)
            .map(|(_, level)| u32::from(level))
            .sum()
    }
}

/// How many troops `unit` can lead with one kind of leadership.
fn capacity(unit: &Unit, kind: Stat) -> i64 {
    let skill = magic::path_bonuses(unit.paths)
        .map(|boon| boon.traits)
        .unwrap_or_default();
    let more = skill
        .iter()
        .chain(&unit.traits)
        .map(|held| match (kind, *held) {
            (Stat::Leadership, Trait::Leadership(more))
            | (Stat::UndeadLeadership, Trait::UndeadLeadership(more))
            | (Stat::MagicLeadership, Trait::MagicLeadership(more)) => i64::from(more),
            _ => 0,
        });
    i64::from(unit.stat(kind)) + more.sum::<i64>()
}

impl<'a> Recruiter<'a> {
    pub fn new(roster: &'a Roster, nation: &'a Nation, budget: i64) -> Self {
        let offers = |names: &'a [String]| -> Vec<Offer<'a>> {
            let units = names
                .iter()
                .filter_map(|name| Some((name, look_up(&roster.units, name)?)));
            units
                .filter(|(_, unit)| !unit.has(Ability::Aquatic) || unit.has(Ability::Amphibian))
                .filter(|(_, unit)| !unit.has(Ability::Divine) && !unit.has(Ability::Standard))
                .map(|(name, unit)| Offer {
                    name,
                    unit,
                    price: unit_price(unit, roster).max(1),
                })
                .collect()
        };
        // A nation with nobody who can fight on land hires from the first that has.
        let hired = |list: fn(&'a Nation) -> &'a [String]| {
            let lists = [nation]
                .into_iter()
                .chain(roster.nations.values())
                .map(|nation| offers(list(nation)));
            lists
                .into_iter()
                .find(|offers| !offers.is_empty())
                .unwrap_or_default()
        };
        let (troops, commanders) = (
            hired(|nation| &nation.troops),
            hired(|nation| &nation.commanders),
        );
        Self {
            roster,
            nation,
            budget,
            troops,
            commanders,
        }
    }

    pub fn gem_purse(&self) -> i64 {
        self.budget * GEMS / 100
    }

    fn left(&self, army: &Army) -> i64 {
        self.budget - army_cost(army, self.roster)
    }

    /// A few types, each with its share of the troops. The nation's first is always among them,
    /// and the earlier a type is listed, the likelier it is.
    pub fn choose_troops(&self, dice: &mut Dice) -> Vec<(Offer<'a>, i64)> {
        let mut offers = self.troops.clone();
        offers.retain(|offer| {
            offer.price * AFFORDABLE <= self.budget.max(500)
                && self.leader_for(offer.unit).is_some()
        });
        let wanted = 3 + (self.budget / 3000).min(3) as usize;
        let mut chosen = Vec::new();
        while chosen.len() < wanted && !offers.is_empty() {
            let (place, share) = match chosen.is_empty() {
                true => (0, dice.range(4..=6)),
                false => (
                    dice.below(offers.len()).min(dice.below(offers.len())),
                    dice.range(2..=5),
                ),
            };
            chosen.push((offers.remove(place), i64::from(share)));
        }
        chosen
    }

    /// Hires mages, and a priest for any sacred troops, and gives them research and items.
    pub fn hire_casters(&self, army: &mut Army, troops: &[(Offer, i64)], dice: &mut Dice) {
        let mut purse = self.budget * i64::from(dice.range(MAGES)) / 100;
        let priests = self
            .commanders
            .iter()
            .filter(|offer| offer.unit.paths[Path::Holy] > 0);
        let priest =
            priests.min_by_key(|offer| offer.price / i64::from(offer.unit.paths[Path::Holy]));
        if let Some(priest) = priest.filter(|priest| priest.price * 6 <= self.budget)
            && troops
                .iter()
                .any(|(offer, _)| offer.unit.has(Ability::Sacred))
        {
            army.commanders.push(priest.hire());
            army.bless.clone_from(&self.nation.doctrine.bless);
            purse -= priest.price / 2;
        }
        let mut has_master = false;
        loop {
            let batch = |offer: &Offer| {
                if offer.unit.paths.iter().eq([(Path::Astral, 1)]) {
                    APPRENTICES
                } else {
                    1
                }
            };
            let useful = |offer: &&Offer| {
                if batch(offer) > 1 {
                    has_master
                } else {
                    offer.magic_levels() > 1
                }
            };
            let affordable = |offer: &&Offer| offer.price * batch(offer) as i64 <= purse;
            let mages: Vec<&Offer> = self
                .commanders
                .iter()
                .filter(useful)
                .filter(affordable)
                .collect();
            let Some(&mage) = dice.pick(&mages) else {
                break;
            };
            army.commanders.extend(vec![mage.hire(); batch(mage)]);
            purse -= mage.price * batch(mage) as i64;
            has_master = batch(mage) == 1 && mage.unit.paths[Path::Astral] > 0;
        }
        self.research(army);
        self.hand_out_items(army, dice);
    }

    /// Researches each school as far as the casters have a use for, and the size of the army suggests.
    fn research(&self, army: &mut Army) {
        let furthest = match self.budget {
            ..400 => 0,
            400..2500 => 3,
            2500..7000 => 5,
            _ => 6,
        };
        let mut skills: Vec<Paths> = army
            .commanders
            .iter()
            .filter_map(|commander| Some(look_up(&self.roster.units, &commander.unit)?.paths))
            .collect();
        skills.dedup();
        for spell in self.roster.spells.values() {
            let Some((school, level)) = spell
                .school
                .filter(|&(_, level)| (1..=furthest).contains(&level))
            else {
                continue;
            };
            let (path, needs) = spell.path;
            // A booster or a gem makes up one level.
            if skills
                .iter()
                .any(|skill| skill[path] > 0 && skill[path] + 1 >= needs)
            {
                let reached = army.research.0.entry(school).or_default();
                *reached = level.max(*reached);
            }
        }
    }

    fn hand_out_items(&self, army: &mut Army, dice: &mut Dice) {
        let mut purse = self.budget * ITEMS / 100;
        for commander in &mut army.commanders {
            let name = dice.pick(&self.nation.doctrine.items);
            let item = name.and_then(|name| look_up(&self.roster.items, name));
            let (Some(name), Some(item), Some(unit)) =
                (name, item, look_up(&self.roster.units, &commander.unit))
            else {
                continue;
            };
            let of_use = item
                .boost
                .iter()
                .chain(item.gems.iter())
                .all(|(path, _)| unit.paths[path] > 0);
            if of_use
                && i64::from(item.gold) <= purse
                && magic::fit(unit, std::slice::from_ref(name), self.roster).is_ok()
            {
                commander.items.push(name.clone());
                purse -= i64::from(item.gold);
            }
        }
    }

    /// The commander that leads such troops most cheaply, with no more room than the army could fill.
    fn leader_for(&self, troop: &Unit) -> Option<Offer<'a>> {
        let places = |offer: &Offer| capacity(offer.unit, troop.led_by()).min(self.budget / 25 + 1);
        let able = self.commanders.iter().filter(|offer| places(offer) > 0);
        able.min_by_key(|offer| offer.price * 1000 / places(offer))
            .copied()
    }

    /// Spends the rest of the budget on troops, by their shares.
    pub fn raise(&self, army: &mut Army, troops: &[(Offer, i64)]) {
        let first_leader = army.commanders.len();
        let mut shares: i64 = troops.iter().map(|(_, share)| share).sum();
        // The mainstay goes last, and so takes up whatever the dearer troops leave over.
        for &(offer, share) in troops.iter().rev() {
            let left = self.left(army);
            let mut purse = left * share / shares;
            shares -= share;
            while let Some(spent) = self.add_squad(army, first_leader, offer, purse) {
                purse -= spent;
            }
        }
        if army.commanders.is_empty() {
            army.commanders.extend(
                self.commanders
                    .iter()
                    .min_by_key(|offer| offer.price)
                    .map(|offer| offer.hire()),
            );
        }
        self.fill_ranks(army);
    }

    /// Adds one squad within `purse`, under a new leader if need be, and returns what that cost.
    fn add_squad(
        &self,
        army: &mut Army,
        first_leader: usize,
        offer: Offer,
        purse: i64,
    ) -> Option<i64> {
        let wanted = (purse / offer.price).min(MAX_SQUAD);
        let has_room = |commander: &Commander| {
            let most_squads = look_up(&self.roster.units, &commander.unit)
                .map_or(1, |unit| unit.leadership / 40 + 1);
            commander.squads.len() < Commander::MAX_SQUADS.min(most_squads.max(2) as usize)
                && self.room(commander, offer.unit) * 2 >= wanted.max(2)
        };
        let mut spent = 0;
        let place = match army.commanders[first_leader..].iter().position(has_room) {
            Some(place) => first_leader + place,
            None => {
                let leader = self
                    .leader_for(offer.unit)
                    .filter(|leader| leader.price + MIN_SQUAD * offer.price <= purse)?;
                spent = leader.price;
                army.commanders.push(leader.hire());
                army.commanders.len() - 1
            }
        };
        let count = wanted
            .min((purse - spent) / offer.price)
            .min(self.room(&army.commanders[place], offer.unit));
        let leftover = count < MIN_SQUAD && army.all_squads().any(|squad| squad.unit == offer.name);
        if count < 1 || leftover {
            return None;
        }
        army.commanders[place].squads.push(Squad {
            unit: offer.name.to_owned(),
            count: count as u32,
            ..Squad::default()
        });
        Some(spent + count * offer.price)
    }

    /// How many more such troops a commander can lead.
    fn room(&self, commander: &Commander, troop: &Unit) -> i64 {
        let kind = troop.led_by();
        let alike = |squad: &&Squad| {
            look_up(&self.roster.units, &squad.unit).is_some_and(|unit| unit.led_by() == kind)
        };
        let led: i64 = commander
            .squads
            .iter()
            .filter(alike)
            .map(|squad| i64::from(squad.count))
            .sum();
        look_up(&self.roster.units, &commander.unit).map_or(0, |unit| capacity(unit, kind) - led)
    }

    /// Puts the last of the budget into squads whose leaders have room.
    fn fill_ranks(&self, army: &mut Army) {
        let mut left = self.left(army);
        for commander in &mut army.commanders {
            for n in 0..commander.squads.len() {
                let Some(offer) = self
                    .troops
                    .iter()
                    .find(|offer| offer.name == commander.squads[n].unit)
                else {
                    continue;
                };
                let more = (left / offer.price)
                    .min(self.room(commander, offer.unit))
                    .max(0);
                commander.squads[n].count += more as u32;
                left -= more * offer.price;
            }
        }
    }
}
