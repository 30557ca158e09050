//! What a ruler makes of the map before it decides anything.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use crate::campaign::fog::View;
use crate::campaign::rules::{economy, units};
use crate::campaign::state::{ProvinceId, RealmId, Sight};

/// The province defence to reckon with where a rival's cannot be seen.
const LIKELY_DEFENCE: i32 = 8;
/// The strength that one level of province defence fields.
const MILITIAMAN: i32 = 10;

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
    /// The strength of the enemies in each province, with its likely militia.
    pub foes: PerProvince<i32>,
    /// The strength of the rivals who could march in from next door.
    pub threat: PerProvince<i32>,
    /// The strength of the realm's own armies and militia.
    pub own: PerProvince<i32>,
    /// How many provinces away the nearest throne is that its team does not hold.
    pub to_throne: PerProvince<i32>,
    /// Whether it shares a border with a rival.
    pub is_at_war: bool,
    pub revenue: i32,
    pub upkeep: i32,
}

impl MapAnalysis {
    pub fn of(view: &View, realm: RealmId) -> Self {
        let is_rival = |other| view.is_rival(other, realm);
        let strength = |province: ProvinceId, is_counted: &dyn Fn(RealmId) -> bool| -> i32 {
            let garrisons = view[province].garrisons.iter();
            let counted = garrisons.filter(|&(&owner, _)| is_counted(owner));
            let kinds = counted.flat_map(|(_, troops)| troops.chunk_by(|a, b| a.kind == b.kind));
            kinds
                .map(|alike| units::soldier_strength(view, &alike[0]) * alike.len() as i32)
                .sum()
        };
        let rivals = PerProvince::of(view, |province| strength(province, &is_rival));
        let foes = PerProvince::of(view, |province| {
            let defence = match view.sight(province) {
                _ if !is_rival(view[province].owner) => 0,
                Sight::Spied | Sight::Own => view[province].defence,
                _ => LIKELY_DEFENCE * (1 + i32::from(view[province].fort.is_some())),
            };
            let independents = strength(province, &|owner| owner == RealmId::INDEPENDENTS);
            rivals[province] + independents + militia(defence)
        });
        let threat = PerProvince::of(view, |province| {
            let armies = || view[province].neighbours().map(|next| rivals[next]);
            // The strongest counts in full, and the others by half.
            (armies().max().unwrap_or(0) + armies().sum::<i32>()) / 2
        });
        let own = PerProvince::of(view, |province| {
            let parties = view.commanders_of(realm, province);
            let led: i32 = parties.map(|id| units::party_strength(view, id)).sum();
            let defence = view[province].defence * i32::from(view[province].owner == realm);
            led + strength(province, &|owner| owner == realm) + militia(defence)
        });
        let is_home = |&id: &ProvinceId| view[id].holder() == realm && !view.is_besieged(id);
        let home: Vec<_> = view.province_ids().filter(is_home).collect();
        let mut beyond = home.iter().flat_map(|&id| view[id].neighbours());
        let forts = home.iter().copied().filter(|&id| view[id].fort.is_some());
        Self {
            is_at_war: beyond.any(|id| is_rival(view[id].owner)),
            forts: forts.collect(),
            foes,
            threat,
            own,
            to_throne: distances(view, |id| {
                view[id].throne.is_some() && !view.are_friends(view[id].holder(), realm)
            }),
            revenue: economy::revenue(view, realm).total,
            upkeep: economy::upkeep(view, realm).total,
            home,
        }
    }

    /// Whether a newcomer of this strength could stay there without being overrun.
    pub fn is_safe(&self, province: ProvinceId, strength: i32) -> bool {
        self.threat[province] * 3 <= (self.own[province] + strength) * 4
    }
}

/// From level 20, each level fields two.
pub(super) fn militia(defence: i32) -> i32 {
    (defence + (defence - 19).max(0)) * MILITIAMAN
}

fn distances(view: &View, is_source: impl Fn(ProvinceId) -> bool) -> PerProvince<i32> {
    let far = view.provinces.len() as i32;
    let mut distance = PerProvince::of(view, |id| if is_source(id) { 0 } else { far });
    let mut queue: VecDeque<_> = view.province_ids().filter(|&id| is_source(id)).collect();
    while let Some(province) = queue.pop_front() {
        for next in view[province].neighbours() {
            if distance[next] == far {
                distance[next] = distance[province] + 1;
                queue.push_back(next);
            }
        }
    }
    distance
}
