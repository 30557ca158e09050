//! The six nations' economies, in a game as it really starts.

use super::*;
use crate::campaign::map::{Map, MapRecipe};
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::save::Save;
use crate::campaign::setup::{self, GameSetup};
use crate::campaign::turn;
use crate::files::Document;

fn six_realms() -> Campaign {
    let map = Map::of_recipe(MapRecipe {
        realms: 6,
        provinces: 72,
        seed: Some(1),
    });
    let setup = GameSetup::of_computers(&map, &RULES, 1);
    setup::new_game(&map, &setup, RULES.clone()).unwrap()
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
            economy::balance(&campaign, realm).total > 200,
            "{nation}: {:?}",
            economy::balance(&campaign, realm)
        );
        let offered = economy::recruitable(&campaign, capital).into_iter();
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
            realm_command(
                &mut campaign,
                realm,
                RealmCommand::Recruit(capital, recruit.clone()),
            )
            .unwrap();
        }
        assert_eq!(
            economy::recruitment_schedule(&campaign, capital),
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
    let (recruit, _) = economy::recruitable(&campaign, capital).remove(0);
    let recruits = std::iter::repeat_n(RealmCommand::Recruit(capital, recruit), 50);
    for order in recruits.chain([RealmCommand::RepeatRecruitment(capital, true)]) {
        realm_command(&mut campaign, RED, order).unwrap();
    }
    let builder = campaign.commanders_of(RED, capital).next().unwrap();
    economy_order(&mut campaign, builder, EconomyOrder::Build(Building::Fort)).unwrap();
    turn::resolve(&mut campaign);
    realm_command(&mut campaign, RED, RealmCommand::Send(BLUE, Gift::Gold(77))).unwrap();

    let written = Save::of(&campaign).to_ron().unwrap();
    let loaded = Save::open(&Source::new("game.ron", written)).unwrap();
    assert!(loaded.provinces == campaign.provinces && loaded.realms == campaign.realms);
    assert_eq!(loaded.economy.bands, campaign.economy.bands);

    campaign[capital].construction[0].gold = -1;
    let written = Save::of(&campaign).to_ron().unwrap();
    let refused = Save::open(&Source::new("game.ron", written)).unwrap_err();
    assert!(refused.to_string().contains("gold is -1"), "{refused}");
}
