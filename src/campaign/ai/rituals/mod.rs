//! How the computer uses rituals. It reads only a ruler's view, and judges each by its trials.

mod schools;
mod worth;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::battle::magic::Path;
use crate::campaign::command::Command;
use crate::campaign::content::{MAX_RITUAL_GEMS, Purpose, Ritual};
use crate::campaign::fog::View;
use crate::campaign::refusal::Shortfall;
use crate::campaign::rules::magic::Mage;
use crate::campaign::rules::{economy, orders};
use crate::campaign::state::{
    Casting, CommanderId, Enchantment, Order, ProvinceId, RealmId, Sight,
};
pub use schools::wanted_schools;

/// A month's thought is bounded, whatever the size of the realm.
const MAX_MAGES: usize = 16;
const MAX_TARGETS: usize = 3;
/// Worth is in the units of `units::soldier_strength`, in which a spearman is 10.
const GEM: i64 = 7;
/// What a mage's month of research is worth.
const MONTH: i64 = 15;
/// It saves for a great spell only if its income will get there within so many months.
const PATIENCE: i32 = 12;

/// Orders for those of `mages` who have a ritual worth casting.
pub fn ritual_orders(view: &View, realm: RealmId, mages: &[CommanderId]) -> Vec<Command> {
    let actors = mages
        .iter()
        .filter_map(|&id| orders::commander_to_order(view, realm, id).ok());
    let able = actors.filter(|&actor| view.has_laboratory(actor));
    let mut mages: Vec<_> = able.map(|actor| Mage::of(view, actor)).collect();
    // Any one of several who are alike will do, so those who differ come first.
    let mut alike = BTreeMap::<_, usize>::new();
    mages.sort_by_cached_key(|mage| {
        let before = alike.entry(mage.paths.to_string()).or_default();
        *before += 1;
        (
            *before,
            Reverse(mage.paths.iter().map(|(_, level)| level).max()),
        )
    });
    mages.truncate(MAX_MAGES);

    let mut planner = RitualPlanner::new(view, realm);
    for is_great in [true, false] {
        for mage in &mages {
            planner.hear(mage, is_great);
        }
    }
    let orders = planner.orders.into_iter();
    orders
        .map(|(id, casting)| Command::Order(id, Order::Ritual(casting)))
        .collect()
}

struct RitualPlanner<'a> {
    view: &'a View,
    realm: RealmId,
    /// Gems that are neither promised nor being saved.
    purse: BTreeMap<Path, i32>,
    orders: Vec<(CommanderId, Casting)>,
}

impl<'a> RitualPlanner<'a> {
    fn new(view: &'a View, realm: RealmId) -> Self {
        let mut purse = view[realm].gems.clone();
        for (_, path, gems) in economy::pledges(view, realm) {
            *purse.entry(path).or_default() -= gems;
        }
        Self {
            view,
            realm,
            purse,
            orders: Vec::new(),
        }
    }

    fn spare(&self, path: Path) -> i32 {
        self.purse.get(&path).copied().unwrap_or(0)
    }

    /// Gives a mage the best of its great rituals, or of its lesser ones. Great ones come first, so
    /// that gems can be kept back for one that is not yet affordable.
    fn hear(&mut self, mage: &Mage, is_great: bool) {
        if self.orders.iter().any(|(id, _)| *id == mage.actor.id) {
            return;
        }
        let mut best: Option<(i64, Casting, &Ritual)> = None;
        for (name, ritual) in &self.view.rules.data.rituals {
            let (path, level) = ritual.path;
            if mage.paths[path] < level || is_great != (ritual.global.is_some() || ritual.dispels) {
                continue;
            }
            let is_awaited = match mage.lacks(ritual, self.spare(path))[..] {
                [] => false,
                [Shortfall::Gems(_, short)] if is_great && self.spare(path) > 0 => {
                    if short > PATIENCE * economy::gem_income(self.view, self.realm, path).total {
                        continue;
                    }
                    true
                }
                _ => continue,
            };
            let price = mage.price(ritual);
            for casting in self.castings(mage, name, ritual) {
                let cost = GEM * i64::from(price + casting.extra_gems) + MONTH;
                let gain = self.worth(mage, ritual, &casting) * 100 / cost;
                if gain > 100 && is_awaited {
                    self.purse.insert(path, 0);
                } else if gain > best.as_ref().map_or(100, |(most, ..)| *most) {
                    best = Some((gain, casting, ritual));
                }
            }
        }
        if let Some((_, casting, ritual)) = best {
            *self.purse.entry(ritual.path.0).or_default() -=
                mage.price(ritual) + casting.extra_gems;
            self.orders.push((mage.actor.id, casting));
        }
    }

    /// The few ways of casting a ritual that are worth weighing.
    fn castings(&self, mage: &Mage, name: &str, ritual: &Ritual) -> Vec<Casting> {
        let (view, price) = (self.view, mage.price(ritual));
        let left = (self.spare(ritual.path.0) - price).clamp(0, MAX_RITUAL_GEMS);
        let plain = Casting::of(name);
        let purpose = ritual.purpose();
        let mut castings = match purpose {
            Purpose::Travel | Purpose::Change => Vec::new(),
            Purpose::Global => vec![Casting {
                extra_gems: left.min(price / 3),
                ..plain
            }],
            Purpose::Dome if ritual.takes_extra_gems() => vec![Casting {
                extra_gems: left.min(10),
                ..plain
            }],
            Purpose::Dispel => {
                let hostile = view.globals().filter(|(one, _)| self.is_foe(one.realm));
                let against = |(one, _): (&Enchantment, _)| Casting {
                    against: Some(one.ritual.clone()),
                    extra_gems: left.min(30),
                    ..plain.clone()
                };
                hostile.map(against).collect()
            }
            _ if ritual.range == 0 => vec![plain],
            _ => {
                let targets = self.targets(mage, ritual, purpose).into_iter();
                targets
                    .map(|target| Casting {
                        target: Some(target),
                        ..plain.clone()
                    })
                    .collect()
            }
        };
        if purpose != Purpose::Summons {
            castings.retain(|casting| !self.repeats_an_order(mage, casting));
        }
        castings
    }

    fn repeats_an_order(&self, mage: &Mage, casting: &Casting) -> bool {
        self.orders.iter().any(|(id, given)| {
            let is_same_dome = self.view[*id].province() == Some(mage.actor.at);
            let is_a_dome = self.view.rules.data.rituals[&given.ritual].dome.is_some();
            (given.ritual == casting.ritual
                && given.target == casting.target
                && (is_same_dome || !is_a_dome))
                || (given.against.is_some() && given.against == casting.against)
        })
    }

    fn targets(&self, mage: &Mage, ritual: &Ritual, purpose: Purpose) -> Vec<ProvinceId> {
        let (view, mut targets) = (self.view, mage.targets(ritual));
        if purpose == Purpose::Attack {
            targets.retain(|&at| view.sight(at) >= Sight::Bordering && self.is_foe(view[at].owner));
            targets.sort_by_cached_key(|&at| view.bodies_in(at).count());
            // The weakest suits a host, and the strongest a strike.
            if targets.len() > MAX_TARGETS {
                targets.drain(1..targets.len() + 1 - MAX_TARGETS);
            }
        } else {
            targets.retain(|&at| view[at].owner == self.realm);
            if purpose == Purpose::Search {
                targets.retain(|&at| view.searched(self.realm, at)[ritual.path.0] < 2);
            }
            targets.truncate(MAX_TARGETS);
        }
        targets
    }

    fn is_foe(&self, realm: RealmId) -> bool {
        !self.view.are_friends(realm, self.realm)
    }
}
