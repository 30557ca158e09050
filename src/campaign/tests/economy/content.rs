//! The peoples of the land, and the checks on a user's data.

use strum::VariantArray;

use super::*;
use crate::campaign::rules::economy;

fn gold_in(campaign: &Campaign, province: ProvinceId) -> i32 {
    let bodies = campaign
        .bodies_in(province)
        .map(|(_, body)| campaign.rules[&body.kind].unit.gold);
    let leaders = campaign[province].commanders().iter();
    bodies.sum::<i32>()
        - leaders
            .map(|&id| campaign.rules[&campaign[id].body.kind].unit.gold)
            .sum::<i32>()
}

#[test]
fn every_ground_gets_a_people_whose_defenders_can_live_there_and_are_all_led() {
    let mut campaign = bare(300);
    for (province, &ground) in campaign.province_ids().zip(Ground::VARIANTS.iter().cycle()) {
        let under = if ground == Ground::Deep {
            Ground::Sea
        } else {
            ground
        };
        campaign[province].ground = [ground, under].into();
        campaign[province].owner = RealmId::INDEPENDENTS;
        economy::settle_people(&mut campaign, province);
        economy::raise_defenders(&mut campaign, province, 10);
        let (land, people) = (&campaign[province], campaign.people_of(province).unwrap());
        assert_eq!(
            people.habitat.ground.any([Ground::Sea, Ground::Deep]),
            land.is_sea()
        );
        assert!(!land.commanders().is_empty() && land.garrisons.values().all(Vec::is_empty));
    }
    for name in campaign.rules.data.peoples.keys() {
        assert!(
            campaign
                .provinces
                .iter()
                .any(|land| land.people.as_ref() == Some(name)),
            "{name}"
        );
    }
}

#[test]
fn defenders_are_worth_gold_in_proportion_to_strength() {
    for strength in [0, 5, 15] {
        let mut campaign = bare(100);
        for province in campaign.province_ids() {
            campaign[province].people = Some("Free Barons".into());
            economy::raise_defenders(&mut campaign, province, strength);
        }
        let gold: i32 = campaign
            .province_ids()
            .map(|id| gold_in(&campaign, id))
            .sum();
        let expected = 100 * strength * (40 + 10_000 / 200);
        assert!(
            (gold - expected).abs() <= expected / 20,
            "{gold} for {expected}"
        );
    }
}

#[test]
fn every_nation_has_gems_at_home_and_every_item_of_a_doctrine_can_be_forged() {
    for (name, nation) in &RULES.roster.nations {
        let mut sites = RULES.data.sites.values();
        assert!(sites.any(|site| site.home_of.as_ref() == Some(name) && !site.gems.is_empty()));
        assert!(
            nation
                .doctrine
                .items
                .iter()
                .all(|item| RULES.data.recipes.contains_key(item))
        );
    }
}

#[test]
fn bad_data_is_refused_with_its_place_and_cause() {
    let cases = [
        (
            r#"forts: {"Hut": (tier: 9, months: 1, wall: 1)}"#,
            "forts, Hut: tier is 9, but must be from 0 to 4",
        ),
        (
            r#"forts: {"Hut": (tier: 4, wall: 1)}"#,
            "forts, Hut: months is 0",
        ),
        (
            r#"forts: {"Barn": (tier: 0, months: 1, wall: 1)}"#,
            "another fort has tier 0",
        ),
        (
            r#"sites: {"Pit": (hidden: (Fire, 5))}"#,
            "sites, Pit: hidden is 5",
        ),
        (
            r#"sites: {"Pit": (gems: {Holy: 1})}"#,
            "there are no Holy gems",
        ),
        (
            r#"sites: {"Pit": (troops: ["Levee"])}"#,
            "unknown unit \"Levee\"",
        ),
        (
            r#"sites: {"Pit": (habitat: (frequency: -1))}"#,
            "frequency is -1",
        ),
        (
            r#"peoples: {"Folk": (troops: ["Levy"])}"#,
            "peoples, Folk: the number of leaders is 0",
        ),
        (
            r#"peoples: {"Folk": (troops: ["Gulper"], leaders: ["Reeve"])}"#,
            "Gulper: it cannot breathe",
        ),
        (
            r#"recipes: {"Oath": (paths: {Fire: 6})}"#,
            "recipes, Oath: Fire is 6",
        ),
        (r#"recipes: {"Oaf": (paths: {Fire: 1})}"#, "unknown item"),
        (
            r#"bands: {"Mob": (leader: "Reeve", troops: [("Levy", 201)])}"#,
            "bands, Mob: a squad's size is 201",
        ),
        (
            r#"extra_commanders: {"Nobody": ["Reeve"]}"#,
            "unknown nation",
        ),
        (
            "economy: (temple: 1, laboratory: 1, research: [1], forging: [1], first_empowerment: 1, empowerment: 1, plain_sites: 1, sites: {})",
            "economy: research must list 9 levels",
        ),
    ];
    let mut rules = Rules::clone(&RULES);
    for (section, cause) in cases {
        let source = Source::new("mine.ron", format!("Lore(\nversion: 1,\n{section})"));
        let error = rules.add_file(&source).unwrap_err().to_string();
        assert!(
            error.starts_with("mine.ron:3: ") && error.contains(cause),
            "{error}"
        );
    }
}
