//! What a ruler knows of a province, and how it misjudges the forces there.

use std::collections::BTreeMap;

use crate::campaign::content::UnitName;
use crate::campaign::rules::economy;
use crate::campaign::state::{
    Campaign, Fort, Province, ProvinceId, RealmId, Recruitment, Sight, Site, Soldier,
};
use crate::dice::Dice;

/// A fact for those who see at least as well as `needed`, and a blank for the rest.
fn shown<T: Clone + Default>(sight: Sight, needed: Sight, fact: &T) -> T {
    if sight >= needed {
        fact.clone()
    } else {
        T::default()
    }
}

pub(super) fn province_seen_by(
    campaign: &Campaign,
    id: ProvinceId,
    viewer: RealmId,
    sight: Sight,
) -> Province {
    let province = &campaign[id];
    let is_friend = |realm| campaign.are_friends(realm, viewer);
    let fort = |fort: &Fort| Fort {
        owner: fort.owner,
        tier: fort.tier,
        breach: shown(sight, Sight::Own, &fort.breach),
        months_besieged: shown(sight, Sight::Own, &fort.months_besieged),
        is_ice: fort.is_ice,
        melt: shown(sight, Sight::Own, &fort.melt),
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
        owner: shown(sight, Sight::Dominion, &province.owner),
        dominion: shown(sight, Sight::Dominion, &province.dominion),
        scales: shown(sight, Sight::Dominion, &province.scales),
        fort: shown(sight, Sight::Dominion, &province.fort.as_ref().map(fort)),
        temple: shown(sight, Sight::Dominion, &province.temple),
        population: shown(sight, Sight::Scouted, &province.population),
        resources: shown(sight, Sight::Scouted, &province.resources),
        laboratory: shown(sight, Sight::Scouted, &province.laboratory),
        people: shown(sight, Sight::Scouted, &province.people),
        unrest: shown(sight, Sight::Spied, &province.unrest),
        defence: if province.owner == viewer {
            province.defence
        } else {
            shown(sight, Sight::Spied, &economy::lowest_defence(campaign, id))
        },
        sites: province.sites.iter().filter(is_known).cloned().collect(),
        corpses: shown(sight, Sight::Own, &province.corpses),
        construction: if province.holder() == viewer {
            province.construction.clone()
        } else {
            Vec::new()
        },
        recruitment: if province.holder() == viewer {
            province.recruitment.clone()
        } else {
            Recruitment::default()
        },
        garrisons: garrisons_seen_by(campaign, id, viewer, sight),
        commanders: friends
            .filter(|&one| is_friend(campaign[one].realm))
            .collect(),
    }
}

fn garrisons_seen_by(
    campaign: &Campaign,
    id: ProvinceId,
    viewer: RealmId,
    sight: Sight,
) -> BTreeMap<RealmId, Vec<Soldier>> {
    let is_friend = |realm| campaign.are_friends(realm, viewer);
    let garrisons = campaign[id].garrisons.iter();
    let mut seen: BTreeMap<_, _> = (garrisons.clone())
        .filter(|&(&realm, troops)| is_friend(realm) && !troops.is_empty())
        .map(|(&realm, troops)| (realm, troops.clone()))
        .collect();
    let Some(error) = sight.error() else {
        return seen;
    };
    let in_the_open = campaign[id].commanders().iter().map(|&one| &campaign[one]);
    let led = in_the_open
        .filter(|commander| !commander.is_hidden)
        .flat_map(|commander| commander.party().map(|body| (commander.realm, body)));
    let unled = garrisons.flat_map(|(&realm, troops)| troops.iter().map(move |one| (realm, one)));
    let mut counts = BTreeMap::<_, usize>::new();
    for (realm, body) in led.chain(unled).filter(|&(realm, _)| !is_friend(realm)) {
        *counts.entry((realm, &body.kind)).or_default() += 1;
    }
    let percent = misjudgement(viewer, id, counts.values().sum(), error);
    for ((realm, kind), count) in counts {
        let guess = ((count * percent + 50) / 100).max(1);
        let stranger = stranger(kind);
        (seen.entry(realm).or_default()).extend(std::iter::repeat_n(stranger, guess));
    }
    seen
}

/// What a ruler takes a hundred enemies for. It is the same for as long as the force is, so looking
/// again or reloading teaches nothing.
fn misjudgement(viewer: RealmId, province: ProvinceId, bodies: usize, error: i32) -> usize {
    let seed = (bodies as u64) << 24 | u64::from(province.0) << 8 | u64::from(viewer.0);
    Dice::new(seed).range(100 - error..=100 + error) as usize
}

/// An enemy, of whom only the kind can be told.
fn stranger(kind: &UnitName) -> Soldier {
    Soldier {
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
