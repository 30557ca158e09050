//! The six nations' economies, in a game as it really starts.

use super::*;
use crate::campaign::land::{Building, Gift};
use crate::campaign::map::{Map, Recipe};
use crate::files::Document;

fn six_realms() -> Campaign {
    let map = Map::of_recipe(Recipe {
        realms: 6,
        provinces: 72,
        seed: Some(1),
    });
    let terms = Terms::of_computers(&map, &RULES, 1);
    Campaign::start(&map, &terms, RULES.clone()).unwrap()
}

#[test]
fn every_capital_can_raise_a_mage_and_five_troops_a_month_and_pay_its_army() {
    let mut campaign = six_realms();
    for realm in campaign.players() {
        let (capital, nation) = (
            campaign[realm].capital.unwrap(),
            campaign[realm].nation.clone(),
        );
        assert!(
            campaign.balance(realm).total > 200,
            "{nation}: {:?}",
            campaign.balance(realm)
        );
        let offered = campaign.recruitable(capital).into_iter();
        let affordable: Vec<_> = offered
            .filter(|(_, verdict)| verdict.is_ok())
            .map(|(one, _)| one)
            .collect();
        let is_mage = |one: &&Recruit| {
            campaign.rules[&one.kind]
                .unit
                .paths
                .iter()
                .any(|(path, _)| path != Path::Holy)
        };
        let mage = affordable.iter().find(is_mage).unwrap();
        for recruit in std::iter::repeat_n(&affordable[0], 5).chain([mage]) {
            decree(
                &mut campaign,
                realm,
                Decree::Recruit(capital, recruit.clone()),
            )
            .unwrap();
        }
        assert_eq!(
            campaign.recruitment_schedule(capital),
            [Some(1); 6],
            "{nation}"
        );
    }
}

#[test]
fn queues_works_and_gifts_survive_a_save_and_a_tampered_one_is_refused() {
    let mut campaign = six_realms();
    let capital = campaign[RED].capital.unwrap();
    campaign[RED].gold = 2_000;
    let (recruit, _) = campaign.recruitable(capital).remove(0);
    let recruits = std::iter::repeat_n(Decree::Recruit(capital, recruit), 50);
    for order in recruits.chain([Decree::RepeatRecruitment(capital, true)]) {
        decree(&mut campaign, RED, order).unwrap();
    }
    let builder = campaign.commanders_of(RED, capital).next().unwrap();
    labour(&mut campaign, builder, Labour::Build(Building::Fort)).unwrap();
    campaign.resolve();
    decree(&mut campaign, RED, Decree::Send(BLUE, Gift::Gold(77))).unwrap();

    let written = Save::of(&campaign).to_ron().unwrap();
    let loaded = Save::open(&Source::new("game.ron", written)).unwrap();
    assert!(loaded.provinces == campaign.provinces && loaded.realms == campaign.realms);
    assert_eq!(loaded.land.bands, campaign.land.bands);

    campaign[capital].works[0].gold = -1;
    let written = Save::of(&campaign).to_ron().unwrap();
    let refused = Save::open(&Source::new("game.ron", written)).unwrap_err();
    assert!(refused.to_string().contains("gold is -1"), "{refused}");
}
