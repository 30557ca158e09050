//! Maps: the made ones, the generator's fairness, and what is refused.

use std::collections::{BTreeMap, VecDeque};

use super::*;
use crate::campaign::map::{Capital, Map, MapRecipe};
use crate::files::{Document, Source, built_in_folder};

const SMALL: &str = r#"Campaign(
    version: 1,
    name: "Three",
    capitals: [(province: "West"), (province: "East")],
    provinces: {
        "West": (at: (0, 0), borders: {"Middle": Road}),
        "Middle": (at: (100, 0), ground: [Forest], borders: {"West": Road, "East": River}),
        "East": (at: (200, 0), borders: {"Middle": River}),
    },
)"#;

fn refusal(from: &str, to: &str) -> String {
    let source = Source::new("three.ron", SMALL.replacen(from, to, 1));
    Map::load(&source, &RULES).unwrap_err().to_string()
}

fn generated(realms: usize, provinces: usize, seed: u64) -> Map {
    let recipe = MapRecipe {
        realms,
        provinces,
        seed: None,
    };
    Map::of_recipe(recipe).drawn(&RULES, seed).into_owned()
}

/// Marches from a province to all that any army can walk to.
fn walks<'a>(map: &'a Map, start: &'a String) -> BTreeMap<&'a String, u32> {
    let mut marches = BTreeMap::from([(start, 0)]);
    let mut edge = VecDeque::from([start]);
    while let Some(name) = edge.pop_front() {
        for (next, crossing) in &map.provinces[name].borders {
            let is_dry = !map.provinces[next].ground.has(Ground::Sea);
            let is_open = matches!(crossing, Crossing::Open | Crossing::Road);
            if is_dry && is_open && !marches.contains_key(next) {
                marches.insert(next, marches[name] + 1);
                edge.push_back(next);
            }
        }
    }
    marches
}

/// Each capital has the same six neighbours' worth of land and a throne as near as the others', and
/// can walk to all the land there is.
#[track_caller]
fn assert_fair(map: &Map) {
    let land = map.provinces.values();
    let land = land.filter(|plot| !plot.ground.has(Ground::Sea)).count();
    let lot = |capital: &'_ Capital| {
        let marches = walks(map, &capital.province);
        assert_eq!(marches.len(), land);
        let ring = marches.iter().filter(|&(_, &far)| far == 1);
        let mut ring: Vec<_> = ring
            .map(|(name, _)| map.provinces[*name].usual_wealth())
            .collect();
        ring.sort_unstable();
        assert_eq!(ring.len(), 6);
        let thrones = marches
            .iter()
            .filter(|(name, _)| map.provinces[**name].throne.is_some());
        (ring, thrones.map(|(_, &far)| far).min())
    };
    let lots: Vec<_> = map.capitals.iter().map(lot).collect();
    assert!(lots.iter().all(|lot| *lot == lots[0]), "{lots:?}");
}

#[test]
fn the_made_maps_are_sound_and_fair() {
    for source in built_in_folder("levels/campaign") {
        assert_fair(&Map::load(&source, &RULES).unwrap().drawn(&RULES, 1));
    }
}

#[test]
fn generated_maps_are_sound_and_fair_at_every_size() {
    for realms in 2..=6 {
        for (provinces, seeds) in [(12 * realms, 12), (100, 6), (400, 1)] {
            for seed in 0..seeds {
                let map = generated(realms, provinces, seed);
                assert_eq!((map.realms(), map.size()), (realms, provinces));
                assert_eq!(map.check(&RULES), Ok(()), "{realms} {provinces} {seed}");
                assert_fair(&map);
            }
        }
    }
}

#[test]
fn the_land_nearest_each_capital_is_worth_the_same_within_a_fifth() {
    for (realms, seed) in (2..=6).flat_map(|realms| (0..4).map(move |seed| (realms, seed))) {
        let map = generated(realms, 25 * realms, seed);
        let seats = map
            .capitals
            .iter()
            .map(|capital| map.provinces[&capital.province].at);
        let mut people = vec![0; realms];
        for plot in map
            .provinces
            .values()
            .filter(|plot| !plot.ground.has(Ground::Sea))
        {
            let away = seats
                .clone()
                .map(|(x, y)| (x - plot.at.0).pow(2) + (y - plot.at.1).pow(2));
            people[away.zip(0..).min().unwrap().1] += plot.usual_wealth().0;
        }
        people.sort_unstable();
        assert!(people[0] * 5 >= people[realms - 1] * 4, "{people:?}");
    }
}

#[test]
fn a_seed_draws_one_map_and_it_can_be_written_and_read() {
    let map = generated(6, 1_000, 7);
    assert_eq!(map, generated(6, 1_000, 7));
    assert_ne!(generated(2, 30, 7), generated(2, 30, 8));
    let source = Source::new("drawn.ron", map.to_ron().unwrap());
    assert_eq!(Map::load(&source, &RULES).unwrap(), map);
    for crossing in [Crossing::Road, Crossing::River, Crossing::Pass] {
        let mut borders = map
            .provinces
            .values()
            .flat_map(|plot| plot.borders.values());
        assert!(borders.any(|&other| other == crossing));
    }
}

#[test]
fn a_bad_border_is_refused_on_its_line() {
    assert_eq!(
        refusal(r#""West": Road, "#, ""),
        "three.ron:6: provinces, West, borders, Middle: the border is one-way: \"Middle\" does not list \"West\""
    );
    assert_eq!(
        refusal(r#"{"Middle": River}"#, r#"{"Midle": River}"#),
        "three.ron:8: provinces, East, borders, Midle: unknown province \"Midle\"; did you mean \"Middle\"?"
    );
    assert!(refusal(r#""East": River"#, r#""East": Open"#).contains("River here, but Open"));
    let cut_off = Source::new("three.ron", SMALL.replace("River", "Impassable"));
    assert_eq!(
        Map::load(&cut_off, &RULES).unwrap_err().to_string(),
        "three.ron:8: provinces, East: no way leads to it from \"West\""
    );
}

#[test]
fn a_missing_capital_or_an_unknown_name_is_refused_on_its_line() {
    assert_eq!(
        refusal(r#", (province: "East")"#, ""),
        "three.ron:4: capitals: their number is 1, but must be from 2 to 6"
    );
    for (from, to, start) in [
        (
            r#"province: "East""#,
            r#"province: "Eest""#,
            "three.ron:4: capitals: unknown province",
        ),
        (
            r#""East")"#,
            r#""East", nation: "Sarkash")"#,
            "three.ron:4: capitals: unknown nation",
        ),
        ("Forest", "Forrest", "three.ron:7: unknown name"),
        (
            "(200, 0)",
            "(0, 0)",
            "three.ron:6: provinces, West: it lies at the same place",
        ),
    ] {
        let refusal = refusal(from, to);
        assert!(refusal.starts_with(start), "{refusal}");
    }
}
