//! Choosing the provinces and units that effects act on.

use std::collections::BTreeMap;

use super::outcome::UnitRef;
use super::roll::{EffectRoller, Flow, ON};
use crate::campaign::content::{Among, Formula, Provinces, Seek, Units, Whose};
use crate::campaign::explain::{Check, RollLabel, Throw};
use crate::campaign::rules::lifecycle;
use crate::campaign::state::{CommanderId, ProvinceId, RealmId};

/// How far seeking has come.
#[derive(Default)]
pub struct Search {
    pub tries: i32,
    pub tries_left: i32,
    pub first_find: Option<ProvinceId>,
    pub last_find: Option<ProvinceId>,
}

/// In this order units are chosen.
type Candidate = (RealmId, UnitRef, ProvinceId);

impl EffectRoller<'_> {
    pub(super) fn provinces(&mut self, choice: &Provinces) -> Flow {
        let mut provinces = self.suiting(choice.among, choice.only.as_ref());
        if provinces.is_empty() {
            return self.all(&choice.otherwise);
        }
        self.draw(&mut provinces, choice.draws.as_ref());
        let was_sweeping = self.is_sweeping;
        self.is_sweeping |= choice.among == Among::World && choice.draws.is_none();
        let flow = self.looping(|run| {
            provinces.into_iter().try_for_each(|province| {
                run.context.province = province;
                run.all(&choice.then)
            })
        });
        self.is_sweeping = was_sweeping;
        flow
    }

    pub(super) fn seek(&mut self, seek: &Seek) -> Flow {
        let provinces = self.suiting(seek.among, None);
        let cost = i32::from(seek.find_costs.unwrap_or(seek.tries)).max(1);
        let mut has_found = false;
        self.looping(|run| {
            let (mut tries, mut left) = (0, i32::from(seek.tries));
            while left > 0 {
                run.step()?;
                let Some(&province) = run.dice.pick(&provinces) else {
                    break;
                };
                run.context.province = province;
                (run.search.tries, run.search.tries_left) = (tries, left);
                tries += 1;
                if run.allows(seek.only.as_ref()) && run.finds(seek.prey.as_ref()) {
                    (has_found, left) = (true, left - cost);
                    run.search.first_find.get_or_insert(province);
                    run.search.last_find = Some(province);
                    run.all(&seek.then)?;
                } else {
                    left -= 1;
                }
            }
            ON
        })?;
        if has_found {
            ON
        } else {
            self.all(&seek.otherwise)
        }
    }

    pub(super) fn units(&mut self, choice: &Units) -> Flow {
        let mut chosen = Vec::new();
        self.looping(|run| {
            for (_, body, province) in run.candidates(choice) {
                run.step()?;
                (run.context.province, run.body) = (province, Some(body));
                if !run.is_gone() && run.allows(choice.only.as_ref()) {
                    chosen.push((body, province));
                }
            }
            ON
        })?;
        if chosen.is_empty() {
            return self.all(&choice.otherwise);
        }
        self.draw(&mut chosen, choice.draws.as_ref());
        self.looping(|run| {
            chosen.into_iter().try_for_each(|(body, province)| {
                (run.context.province, run.body) = (province, Some(body));
                run.all(&choice.then)
            })
        })
    }

    fn allows(&mut self, condition: Option<&Formula>) -> bool {
        condition.is_none_or(|condition| self.holds(condition))
    }

    fn draw<T>(&mut self, all: &mut Vec<T>, draws: Option<&Formula>) {
        if let Some(draws) = draws {
            self.dice.shuffle(all);
            all.truncate(self.amount(RollLabel::Targets, draws).max(0) as usize);
        }
    }

    fn suiting(&mut self, among: Among, only: Option<&Formula>) -> Vec<ProvinceId> {
        let here = self.context.province;
        let mut provinces: Vec<_> = match among {
            Among::World => {
                self.range_widely();
                self.campaign.province_ids().collect()
            }
            Among::Neighbours => self.campaign[here].neighbours().collect(),
        };
        provinces.retain(|&province| {
            self.context.province = province;
            self.step().is_continue() && self.allows(only)
        });
        self.context.province = here;
        provinces
    }

    /// Chooses the first hostile commander here who is like that, if one is asked for.
    fn finds(&mut self, prey: Option<&Formula>) -> bool {
        let campaign = self.campaign;
        let present = campaign[self.context.province].commanders();
        prey.is_none_or(|prey| {
            present.iter().any(|&id| {
                self.spend(1);
                self.body = Some(UnitRef::Commander(id));
                self.is_foe(campaign[id].realm) && self.holds(prey)
            })
        })
    }

    pub(super) fn is_foe(&self, realm: RealmId) -> bool {
        !self.campaign.are_friends(realm, self.context.realm)
    }

    fn candidates(&mut self, choice: &Units) -> Vec<Candidate> {
        let (campaign, realm, here) = (self.campaign, self.context.realm, self.context.province);
        match choice.of {
            Whose::Caster | Whose::Party => {
                let Some(caster) = self.context.caster.and_then(|id| campaign.actor(id)) else {
                    return Vec::new();
                };
                let most = if choice.of == Whose::Party {
                    usize::MAX
                } else {
                    1
                };
                let party = self.party(caster.id).take(most);
                return party.map(|body| (realm, body, caster.at)).collect();
            }
            Whose::FallenHeroes => {
                let fallen = self.fallen_heroes().into_iter();
                return fallen
                    .map(|id| (realm, UnitRef::Commander(id), here))
                    .collect();
            }
            _ => {}
        }
        let provinces = match &choice.across {
            Some(across) => self.suiting(Among::World, Some(across)),
            None => vec![here],
        };
        let mut candidates = Vec::new();
        for province in provinces {
            self.context.province = province;
            let realms = self.realms(choice.of);
            for &id in campaign[province].commanders() {
                let owner = campaign[id].realm;
                if realms.contains(&owner) {
                    candidates.extend(self.party(id).map(|body| (owner, body, province)));
                }
            }
            let garrisons = campaign[province].garrisons.iter();
            for (&owner, troops) in garrisons.filter(|(owner, _)| realms.contains(owner)) {
                let bodies =
                    (0..troops.len()).map(|place| UnitRef::Garrison(province, owner, place));
                candidates.extend(bodies.map(|body| (owner, body, province)));
            }
        }
        candidates.sort_unstable();
        candidates
    }

    pub(super) fn fallen_heroes(&mut self) -> Vec<CommanderId> {
        self.spend(10);
        lifecycle::dead_heroes(self.campaign, self.context.realm)
    }

    fn party(&self, id: CommanderId) -> impl Iterator<Item = UnitRef> {
        let squads = self.campaign[id].squads.iter().enumerate();
        let troops = squads.flat_map(move |(number, squad)| {
            (0..squad.soldiers.len()).map(move |place| UnitRef::Troop(id, number, place))
        });
        std::iter::once(UnitRef::Commander(id)).chain(troops)
    }

    fn realms(&mut self, whose: Whose) -> Vec<RealmId> {
        let province = &self.campaign[self.context.province];
        let all = std::iter::once(RealmId::INDEPENDENTS).chain(self.campaign.players());
        match whose {
            // A ruler's view does not say which of its enemies' units are commanders.
            Whose::GreatestHost if self.campaign.viewer().is_none() => {
                self.greatest_host().into_iter().collect()
            }
            Whose::Foes | Whose::GreatestHost => all.filter(|&realm| self.is_foe(realm)).collect(),
            Whose::Friends => all.filter(|&realm| !self.is_foe(realm)).collect(),
            Whose::Owner if province.owner == self.context.realm => vec![province.holder()],
            Whose::Owner => vec![province.owner],
            _ => all.collect(),
        }
    }

    /// Each hostile realm rolls `d100 + 49` for its commanders in the open; the first wins a tie.
    fn greatest_host(&mut self) -> Option<RealmId> {
        let campaign = self.campaign;
        let mut counts = BTreeMap::<RealmId, i32>::new();
        for &id in campaign[self.context.province].commanders() {
            if !campaign[id].is_hidden && self.is_foe(campaign[id].realm) {
                *counts.entry(campaign[id].realm).or_default() += 1;
            }
        }
        let is_contested = counts.len() > 1;
        let rolls = counts.into_iter().map(|(realm, count)| {
            let rolled = (self.dice.die(100) + 49) * count;
            if is_contested {
                self.note(|| Check::Amount {
                    what: RollLabel::TargetRealm {
                        nation: campaign[realm].nation.clone(),
                    },
                    dice: Throw::PerCommander,
                    rolled,
                });
            }
            (realm, rolled)
        });
        rolls
            .min_by_key(|&(_, rolled)| -rolled)
            .map(|(realm, _)| realm)
    }
}
