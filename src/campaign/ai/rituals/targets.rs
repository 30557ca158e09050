//! The few ways of casting a ritual that are worth weighing, and what each is worth.

use std::cmp::Reverse;

use super::worth::{Appraiser, commander_worth};
use crate::campaign::content::{Purpose, Ritual};
use crate::campaign::rules::magic::{self, Mage};
use crate::campaign::state::{Casting, ProvinceId, Sight};

/// The gems that it adds to win a contest of enchantments, and to make a timed dome last.
const FOR_A_CONTEST: i32 = 20;
const FOR_A_DOME: i32 = 10;
/// Of its own provinces, it weighs so many.
const SHORTLIST: usize = 3;

impl Appraiser<'_> {
    pub fn castings(&self, mage: &Mage, name: &str, ritual: &Ritual) -> Vec<Casting> {
        let plain = Casting::of(name);
        let with = |extra_gems| Casting {
            extra_gems,
            ..plain.clone()
        };
        match ritual.purpose() {
            Purpose::Global if !magic::rival_globals(self.world, &plain, ritual).is_empty() => {
                vec![with(FOR_A_CONTEST)]
            }
            Purpose::Dome if ritual.takes_extra_gems() => vec![with(FOR_A_DOME)],
            Purpose::Dispel => {
                let against = self.world.globals().map(|(global, _)| Casting {
                    against: Some(global.ritual.clone()),
                    ..with(FOR_A_CONTEST)
                });
                against.collect()
            }
            _ if ritual.range == 0 => vec![plain],
            purpose => {
                let aimed = |target| Casting {
                    target: Some(target),
                    ..plain.clone()
                };
                let targets = self.targets(mage, ritual, purpose);
                targets.into_iter().map(aimed).collect()
            }
        }
    }

    fn targets(&self, mage: &Mage, ritual: &Ritual, purpose: Purpose) -> Vec<ProvinceId> {
        let (planner, world) = (self.planner, self.world);
        let (mut own, others): (Vec<_>, Vec<_>) =
            (mage.targets(ritual).into_iter()).partition(|&at| planner.is_home(at));
        own.sort_by_cached_key(|&at| {
            Reverse(match purpose {
                Purpose::Attack => 0,
                Purpose::Search => self.of_search(at, ritual.path.0, u8::MAX),
                Purpose::Travel => planner.analysis.threat[at]
                    .min(2 * planner.analysis.own[at])
                    .into(),
                _ => i64::from(world[at].population) * i64::from(10 + world[at].unrest),
            })
        });
        if purpose != Purpose::Attack {
            own.truncate(SHORTLIST);
            return own;
        }
        // A host may be worth having even where there is nobody to fight.
        own.truncate(1);
        own.extend(self.victims(others));
        own.sort();
        own.dedup();
        own
    }

    /// A weak province suits a host, a crowd or a court a strike, and a siege or a city a blight.
    fn victims(&self, mut provinces: Vec<ProvinceId>) -> Vec<ProvinceId> {
        let (planner, world) = (self.planner, self.world);
        provinces.retain(|&at| {
            planner.view.sight(at) >= Sight::Bordering
                && !planner.is_at_peace_with(world[at].holder())
        });
        let all = provinces.iter().copied();
        let rivals = || {
            all.clone()
                .filter(|&at| planner.is_rival(world[at].holder()))
        };
        let foes = |at: &ProvinceId| planner.analysis.foes[*at];
        let court = |at: &ProvinceId| {
            let present = world.commanders_of(world[*at].holder(), *at);
            let worths: Vec<_> = present.map(|id| commander_worth(world, id)).collect();
            worths.iter().sum::<i64>() / (worths.len() as i64 + 1)
        };
        let chosen = [
            all.clone().min_by_key(foes),
            rivals().min_by_key(foes),
            rivals().max_by_key(foes),
            rivals().max_by_key(court),
            rivals().max_by_key(|&at| (world.is_besieged(at), world[at].population)),
        ];
        chosen.into_iter().flatten().collect()
    }

    pub fn of_casting(&self, mage: &Mage, ritual: &Ritual, casting: &Casting) -> i64 {
        let (name, at) = (&casting.ritual, casting.target.unwrap_or(mage.actor.at));
        let sure = if let Some(global) = &ritual.global {
            self.of_global(mage, name, ritual, global)
        } else if let Some(dome) = &ritual.dome {
            self.of_dome(at, name, dome, casting)
        } else if let Some(against) = &casting.against {
            self.of_dispel(against)
        } else {
            self.of_effects(&ritual.does, &mage.context(name, ritual, at), self.spite())
        };
        match sure {
            ..=0 => 0,
            _ => sure * self.chance_to_work(mage, ritual, casting) / 100,
        }
    }
}
