//! What a ruler makes of the map before it decides anything.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use crate::campaign::content::{Crossing, magic_levels};
use crate::campaign::fog::View;
use crate::campaign::rules::{economy, military, units};
use crate::campaign::state::{Errand, ProvinceId, RealmId, Sight, Soldier};

/// The province defence to reckon with where a rival's cannot be seen. A fort has twice that.
const LIKELY_DEFENCE: i32 = 12;

/// A value for every province.
pub(super) struct PerProvince<T>(Vec<T>);

impl<T> PerProvince<T> {
    fn of(view: &View, value: impl FnMut(ProvinceId) -> T) -> Self {
        Self(view.province_ids().map(value).collect())
    }
}

impl<T> Index<ProvinceId> for PerProvince<T> {
    type Output = T;

    fn index(&self, province: ProvinceId) -> &T {
        &self.0[usize::from(province.0)]
    }
}

impl<T> IndexMut<ProvinceId> for PerProvince<T> {
    fn index_mut(&mut self, province: ProvinceId) -> &mut T {
        &mut self.0[usize::from(province.0)]
    }
}

pub(super) struct MapAnalysis {
    /// The provinces that the realm holds and that are not under siege.
    pub home: Vec<ProvinceId>,
    /// Those of them with a fort.
    pub forts: Vec<ProvinceId>,
    /// The might of the enemies in each province, with its likely militia.
    pub foes: PerProvince<i32>,
    /// The might of the rivals who could march out of each province.
    pub marchers: PerProvince<i32>,
    /// The might of the rivals who could march in from next door.
    pub threat: PerProvince<i32>,
    /// The might of the realm's own armies and militia. It follows the marches as they are ordered.
    pub own: PerProvince<i32>,
    /// The food that its armies need, which follows them too.
    pub appetite: PerProvince<i32>,
    /// How many provinces away the nearest throne on land is that it could take.
    pub to_throne: PerProvince<i32>,
    /// Whether it shares a border with a rival.
    pub is_at_war: bool,
    pub revenue: i32,
    pub upkeep: i32,
}

impl MapAnalysis {
    pub fn of(view: &View, realm: RealmId) -> Self {
        let is_hostile = |other| !is_at_peace(view, realm, other);
        let is_rival = |other| is_hostile(other) && other != RealmId::INDEPENDENTS;
        let marchers = PerProvince::of(view, |id| {
            // A fort's mages are mostly at their books.
            let stays = |one: &Soldier| {
                view[id].fort.is_some() && magic_levels(view.rules[&one.kind].unit.paths) > 1
            };
            garrisoned(view, id, |owner, one| is_rival(owner) && !stays(one))
        });
        let foes = PerProvince::of(view, |id| {
            let militia = match is_rival(view[id].owner) {
                true => military::militia_might(view, id, likely_defence(view, id)),
                false => 0,
            };
            militia + garrisoned(view, id, |owner, _| is_hostile(owner))
        });
        let threat = PerProvince::of(view, |id| {
            let open = view[id].borders.iter();
            let open = open.filter(|border| border.crossing != Crossing::Impassable);
            let armies = open.map(|border| marchers[border.to]);
            // The strongest counts in full, and the others by half.
            (armies.clone().max().unwrap_or(0) + armies.sum::<i32>()) / 2
        });
        let own = PerProvince::of(view, |id| {
            let parties = view.commanders_of(realm, id);
            let led: i32 = parties.map(|one| units::party_might(view, one)).sum();
            let defence = view[id].defence * i32::from(view[id].owner == realm);
            let unled = garrisoned(view, id, |owner, _| owner == realm);
            led + unled + military::militia_might(view, id, defence)
        });
        let is_home = |&id: &ProvinceId| view[id].holder() == realm && !view.is_besieged(id);
        let home: Vec<_> = view.province_ids().filter(is_home).collect();
        let mut beyond = home.iter().flat_map(|&id| view[id].neighbours());
        let forts = home.iter().copied().filter(|&id| view[id].fort.is_some());
        Self {
            is_at_war: beyond.any(|id| is_rival(view[id].owner)),
            forts: forts.collect(),
            foes,
            marchers,
            threat,
            own,
            appetite: PerProvince::of(view, |id| economy::supply_use(view, id, realm).total),
            to_throne: distances(view, |id| {
                let holder = view.claimant(id).unwrap_or(view[id].holder());
                view[id].throne.is_some() && !view[id].is_sea() && is_hostile(holder)
            }),
            revenue: economy::revenue(view, realm).total,
            upkeep: economy::upkeep(view, realm).total,
            home,
        }
    }

    /// Whether a newcomer of this might could stay there without being overrun.
    pub fn is_safe(&self, province: ProvinceId, might: i32) -> bool {
        self.threat[province] * 4 <= (self.own[province] + might) * 5
    }
}

/// Whether a realm will neither attack another nor be attacked by it.
pub(super) fn is_at_peace(view: &View, realm: RealmId, other: RealmId) -> bool {
    view.are_friends(realm, other)
        || view.is_bound(realm, other)
        || view.errand(realm, other) == Some(Errand::Accept)
}

/// The level of a rival's province defence.
pub(super) fn likely_defence(view: &View, province: ProvinceId) -> i32 {
    match view.sight(province) {
        Sight::Spied | Sight::Own => view[province].defence,
        _ => LIKELY_DEFENCE * (1 + i32::from(view[province].fort.is_some())),
    }
}

/// The might of some of those whom no known commander leads, as all enemies seem to be.
fn garrisoned(
    view: &View,
    province: ProvinceId,
    counts: impl Fn(RealmId, &Soldier) -> bool,
) -> i32 {
    let garrisons = view[province].garrisons.iter();
    let kinds = garrisons.flat_map(|(&owner, troops)| {
        let kinds = troops.chunk_by(|one, other| one.kind == other.kind);
        kinds.map(move |alike| (owner, alike))
    });
    (kinds.filter(|&(owner, alike)| counts(owner, &alike[0])))
        .map(|(_, alike)| units::soldier_might(view, &alike[0]) * alike.len() as i32)
        .sum()
}

/// Over land. A river or a pass is often shut, and counts as no way.
fn distances(view: &View, is_source: impl Fn(ProvinceId) -> bool) -> PerProvince<i32> {
    let far = view.provinces.len() as i32;
    let mut distance = PerProvince::of(view, |id| if is_source(id) { 0 } else { far });
    let mut queue: VecDeque<_> = view.province_ids().filter(|&id| is_source(id)).collect();
    while let Some(province) = queue.pop_front() {
        for next in view.walks_from(province) {
            if distance[next] == far {
                distance[next] = distance[province] + 1;
                queue.push_back(next);
            }
        }
    }
    distance
}
