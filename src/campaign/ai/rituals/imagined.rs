//! A ruler's view with its blanks filled by guesses, so that a ritual has something to fall on.

use crate::campaign::content::{TraditionKind, UnitName};
use crate::campaign::fog::View;
use crate::campaign::rules::units;
use crate::campaign::state::{Campaign, ProvinceId, RealmId, Sight, Squad, Whereabouts};

/// The troops that it imagines with each commander whom it cannot see.
const ESCORT: usize = 8;

/// A game made of a view and guesses, which holds nothing that the view did not.
pub type Imagined = Campaign;

/// It takes unseen land to be as rich as its own, and each rival to hold as much.
pub fn world(view: &View, realm: RealmId) -> Imagined {
    let mut world = Campaign::clone(view);
    let is_living_rival =
        |&other: &RealmId| view.is_rival(other, realm) && view[other].fell.is_none();
    let rivals: Vec<_> = view.players().filter(is_living_rival).collect();
    let own = || view.provinces.iter().filter(|land| land.owner == realm);
    let held = own().count();
    let people = own().map(|land| i64::from(land.population)).sum::<i64>() / held.max(1) as i64;
    let unknown = view.province_ids();
    let unknown: Vec<_> = unknown
        .filter(|&at| view.sight(at) == Sight::Unknown)
        .collect();
    let taken = (held * rivals.len()).min(unknown.len());
    for number in 0..taken {
        let (at, owner) = (
            unknown[number * unknown.len() / taken],
            rivals[number % rivals.len()],
        );
        world[at].owner = owner;
        world[at].scales.heat = view.traditions(owner).of(TraditionKind::Heat);
    }
    for at in view.province_ids() {
        if view.sight(at) < Sight::Scouted {
            world[at].population = people as i32;
        }
        if view.sight(at) >= Sight::Bordering {
            rivals
                .iter()
                .for_each(|&rival| tell_ranks(&mut world, rival, at));
        } else if rivals.contains(&world[at].owner) {
            post_a_commander(&mut world, at);
        }
    }
    world
}

/// A view shows a rival's units without their ranks. Those of a commander's kind are taken for one.
fn tell_ranks(world: &mut Imagined, rival: RealmId, at: ProvinceId) {
    let Some(mut soldiers) = world[at].garrisons.remove(&rival) else {
        return;
    };
    let rules = world.rules.clone();
    let nation = rules.roster.nations.get(&world[rival].nation);
    let commands = |kind: &UnitName| {
        let mut listed = nation.iter().flat_map(|nation| &nation.commanders);
        listed.any(|name| **name == **kind)
            || !rules[kind].unit.paths.is_empty()
            || rules.data.god_forms.contains_key(&**kind)
    };
    let leaders: Vec<_> = soldiers.extract_if(.., |one| commands(&one.kind)).collect();
    for leader in leaders {
        let id = units::raise_commander(world, rival, &leader.kind, Whereabouts::In(at));
        world[id].squads.push(Squad {
            soldiers: std::mem::take(&mut soldiers),
            ..Squad::default()
        });
    }
    world[at].garrisons.insert(rival, soldiers);
}

fn post_a_commander(world: &mut Imagined, at: ProvinceId) {
    let (rules, owner) = (world.rules.clone(), world[at].owner);
    let Some(nation) = rules.roster.nations.get(&world[owner].nation) else {
        return;
    };
    let leader = world.dice.pick(&nation.commanders);
    if let Some((leader, troop)) = leader.zip(world.dice.pick(&nation.troops)) {
        let id = units::raise_commander(world, owner, &leader.as_str().into(), Whereabouts::In(at));
        let soldiers = vec![world.new_soldier(&troop.as_str().into()); ESCORT];
        world[id].squads.push(Squad {
            soldiers,
            ..Squad::default()
        });
    }
}
