//! What a ruler knows of a province, and how it misjudges the forces there.

use std::collections::BTreeMap;

use super::*;

impl Sight {
    /// By how many in a hundred a count of enemies may be out, or `None` if there is no count.
    pub fn error(self) -> Option<i32> {
        match self {
            Self::Unknown | Self::Dominion => None,
            Self::Bordering => Some(30),
            Self::Scouted | Self::Own => Some(15),
            Self::Spied => Some(5),
        }
    }

    /// A fact for those who see at least as well as `needed`, and a blank for the rest.
    fn shows<T: Clone + Default>(self, needed: Self, fact: &T) -> T {
        if self >= needed {
            fact.clone()
        } else {
            T::default()
        }
    }
}

impl Campaign {
    pub(super) fn province_seen_by(
        &self,
        id: ProvinceId,
        viewer: RealmId,
        sight: Sight,
    ) -> Province {
        let province = &self[id];
        let is_friend = |realm| self.are_friends(realm, viewer);
        let fort = |fort: &Fort| Fort {
            owner: fort.owner,
            tier: fort.tier,
            breach: sight.shows(Sight::Own, &fort.breach),
            months_besieged: sight.shows(Sight::Own, &fort.months_besieged),
            is_ice: fort.is_ice,
            melt: sight.shows(Sight::Own, &fort.melt),
            is_half_melted: fort.is_half_melted,
        };
        let is_known = |site: &&Site| site.found && sight >= Sight::Spied;
        let friends = province.commanders.iter().copied();
        Province {
            name: province.name.clone(),
            at: province.at,
            ground: province.ground,
            borders: province.borders.clone(),
            throne: province.throne.clone(),
            owner: sight.shows(Sight::Dominion, &province.owner),
            dominion: sight.shows(Sight::Dominion, &province.dominion),
            scales: sight.shows(Sight::Dominion, &province.scales),
            fort: sight.shows(Sight::Dominion, &province.fort.as_ref().map(fort)),
            temple: sight.shows(Sight::Dominion, &province.temple),
            population: sight.shows(Sight::Scouted, &province.population),
            resources: sight.shows(Sight::Scouted, &province.resources),
            laboratory: sight.shows(Sight::Scouted, &province.laboratory),
            people: sight.shows(Sight::Scouted, &province.people),
            unrest: sight.shows(Sight::Spied, &province.unrest),
            defence: if province.owner == viewer {
                province.defence
            } else {
                sight.shows(Sight::Spied, &self.lowest_defence(id))
            },
            sites: province.sites.iter().filter(is_known).cloned().collect(),
            corpses: sight.shows(Sight::Own, &province.corpses),
            works: if province.holder() == viewer {
                province.works.clone()
            } else {
                Vec::new()
            },
            recruitment: if province.holder() == viewer {
                province.recruitment.clone()
            } else {
                Recruitment::default()
            },
            garrisons: self.garrisons_seen_by(id, viewer, sight),
            commanders: friends.filter(|&one| is_friend(self[one].realm)).collect(),
        }
    }

    fn garrisons_seen_by(
        &self,
        id: ProvinceId,
        viewer: RealmId,
        sight: Sight,
    ) -> BTreeMap<RealmId, Vec<Soldier>> {
        let is_friend = |realm| self.are_friends(realm, viewer);
        let garrisons = self[id].garrisons.iter();
        let mut seen: BTreeMap<_, _> = (garrisons.clone())
            .filter(|&(&realm, troops)| is_friend(realm) && !troops.is_empty())
            .map(|(&realm, troops)| (realm, troops.clone()))
            .collect();
        let Some(error) = sight.error() else {
            return seen;
        };
        let in_the_open = self[id].commanders().iter().map(|&one| &self[one]);
        let led = in_the_open
            .filter(|commander| !commander.is_hidden)
            .flat_map(|commander| commander.party().map(|body| (commander.realm, body)));
        let unled =
            garrisons.flat_map(|(&realm, troops)| troops.iter().map(move |one| (realm, one)));
        let mut counts = BTreeMap::<_, usize>::new();
        for (realm, body) in led.chain(unled).filter(|&(realm, _)| !is_friend(realm)) {
            *counts.entry((realm, &body.kind)).or_default() += 1;
        }
        let percent = misjudgement(viewer, id, counts.values().sum(), error);
        for ((realm, kind), count) in counts {
            let guess = ((count * percent + 50) / 100).max(1);
            let stranger = Soldier::stranger(kind);
            (seen.entry(realm).or_default()).extend(std::iter::repeat_n(stranger, guess));
        }
        seen
    }
}

/// What a ruler takes a hundred enemies for. It is the same for as long as the force is, so looking
/// again or reloading teaches nothing.
fn misjudgement(viewer: RealmId, province: ProvinceId, bodies: usize, error: i32) -> usize {
    let seed = (bodies as u64) << 24 | u64::from(province.0) << 8 | u64::from(viewer.0);
    Dice::new(seed).range(100 - error..=100 + error) as usize
}

impl Soldier {
    /// An enemy, of whom only the kind can be told.
    fn stranger(kind: &Kind) -> Self {
        Self {
            kind: kind.clone(),
            age: 0,
            experience: 0,
            wounds: 0,
            afflictions: Vec::new(),
            horror_marks: 0,
            horror_seed: 0,
            is_starving: false,
        }
    }
}
