//! Gods on the map.

use super::*;
use crate::battle::magic::Path;
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::religion;
use crate::campaign::tests::believers::*;

fn is_abroad(campaign: &Campaign, realm: RealmId) -> bool {
    campaign.actor(campaign[realm].cult.bodies[0]).is_some()
}

#[test]
fn a_god_starts_in_its_capital_with_its_paths_candles_and_scales() {
    let mut campaign = plains(4, 1);
    campaign[RED].god = RULES.data.god_designs["The Returning King"].god.clone();
    campaign[RED].god.awakening = Awakening::Awake;
    religion::place_god(&mut campaign, RED);
    let king = &campaign[god(&campaign)];
    assert_eq!((king.rank, king.province()), (Rank::God, Some(HOME)));
    assert_eq!(king.paths.to_string(), "F4 E6 H3");
    assert_eq!(candles(&campaign, 0), 3);
    assert_eq!(campaign[HOME].scales, campaign[RED].god.scales);
}

#[test]
fn a_god_wakes_when_its_roll_is_below_the_turn() {
    use Awakening::*;
    for (awakening, realm, turn, chance) in [
        (Dormant, RED, 10, 0.0),
        (Dormant, RED, 11, 25.0),
        // The d4 is open, so a 4 is followed by a 1 only a quarter of the time.
        (Dormant, RED, 14, 81.25),
        (Imprisoned, RED, 38, 50.0),
        (Dormant, BLUE, 7, 50.0),
        (Imprisoned, BLUE, 19, 25.0),
    ] {
        let mut campaign = team(awakening);
        campaign.turn = turn;
        Futures::of(&campaign, Phase::Awakening).chance(chance, |after| is_abroad(after, realm));
    }
}

#[test]
fn incarnate_blessings_need_the_god_awake_and_alive() {
    let mut campaign = team(Awakening::Dormant);
    campaign[RED].god.bless = vec!["Zeal".into(), "Foresight".into()];
    assert_eq!(religion::bless_of(&campaign, BLUE), ["Zeal"]);
    campaign.turn = 1000;
    turn::run_phase(&mut campaign, Phase::Awakening);
    assert_eq!(religion::bless_of(&campaign, BLUE), ["Zeal", "Foresight"]);
    let body = god(&campaign);
    lifecycle::kill(&mut campaign, body, Death::Slain);
    assert_eq!(religion::bless_of(&campaign, RED), ["Zeal"]);
}

#[test]
fn a_realm_has_one_prophet_who_is_a_priest_of_level_three_or_more() {
    let mut campaign = believers(2, awake);
    let [captain, saint] =
        ["Captain", "Barefoot Saint"].map(|kind| campaign.army(RED, 0, kind, &[]));
    devote(&mut campaign, captain, ReligiousOrder::BecomeProphet);
    devote(&mut campaign, saint, ReligiousOrder::BecomeProphet);
    turn::run_phase(&mut campaign, Phase::Prophets);
    assert_eq!(
        (campaign.prophet(RED), campaign[captain].paths[Path::Holy]),
        (Some(captain), 3)
    );
    assert!(was_told(&campaign, RED, "already has a prophet"));

    lifecycle::kill(&mut campaign, captain, Death::Slain);
    devote(&mut campaign, saint, ReligiousOrder::BecomeProphet);
    turn::run_phase(&mut campaign, Phase::Prophets);
    assert_eq!(
        (campaign[saint].rank, campaign[saint].paths[Path::Holy]),
        (Rank::Prophet, 4)
    );
}

#[test]
fn a_team_shares_its_gods_candles_and_has_no_prophets() {
    let mut campaign = team(Awakening::Awake);
    assert_eq!(campaign[ProvinceId(19)].dominion.unwrap().god, RED);
    let captain = campaign.army(RED, 0, "Captain", &[]);
    assert!(refusal(&mut campaign, captain, ReligiousOrder::BecomeProphet).contains("disciples"));
}

#[test]
fn priests_call_a_god_back_with_fifty_prayers() {
    let mut campaign = believers(2, awake);
    let bishops = [(); 5].map(|()| campaign.army(RED, 0, "Bishop", &[]));
    assert!(refusal(&mut campaign, bishops[0], ReligiousOrder::RecallGod).contains("No god"));
    let body = god(&campaign);
    lifecycle::kill(&mut campaign, body, Death::Annihilated);
    bishops
        .iter()
        .for_each(|&id| devote(&mut campaign, id, ReligiousOrder::RecallGod));
    for _ in 0..5 {
        assert!(!is_abroad(&campaign, RED));
        turn::run_phase(&mut campaign, Phase::Recall);
    }
    assert!(is_abroad(&campaign, RED));
    assert_eq!(
        (campaign[RED].cult.prayers, &campaign[bishops[4]].order),
        (0, &Order::Defend)
    );
}

#[test]
fn a_disciple_is_called_back_by_any_of_its_team_and_always_pays_with_magic() {
    let mut campaign = team(Awakening::Awake);
    let (disciple, bishop) = (
        campaign[BLUE].cult.bodies[0],
        campaign.army(RED, 0, "Bishop", &[]),
    );
    lifecycle::kill(&mut campaign, disciple, Death::Slain);
    campaign[BLUE].cult.prayers = 48;
    devote(&mut campaign, bishop, ReligiousOrder::RecallGod);
    Futures::of(&campaign, Phase::Recall)
        .chance(100.0, |after| {
            is_abroad(after, BLUE) && after[RED].god.dominion == 4
        })
        .chance(50.0, |after| after[disciple].paths[Path::Earth] == 0);
}

fn recalled(nation: &str, form: &str, dominion: i32, paths: &[(Path, u8)]) -> Futures {
    let mut campaign = believers(2, |god| {
        (god.form, god.dominion, god.awakening) = (form.into(), dominion, Awakening::Awake);
    });
    let id = god(&campaign);
    campaign[RED].nation = nation.into();
    campaign[id].paths = paths.iter().copied().collect();
    lifecycle::kill(&mut campaign, id, Death::Slain);
    campaign[RED].cult.prayers = 50;
    Futures::of(&campaign, Phase::Recall)
}

fn level(campaign: &Campaign, path: Path) -> u8 {
    campaign[god(campaign)].paths[path]
}

#[test]
fn a_recalled_god_pays_with_magic_more_often_the_more_nature_it_has() {
    let keeps_dominion = |after: &Campaign| after[RED].god.dominion == 4;
    recalled("Hrimgard", "Speaking Stone", 4, &[(Path::Fire, 2)])
        .chance(50.0, keeps_dominion)
        .chance(100.0, |after| {
            keeps_dominion(after) == (level(after, Path::Fire) == 1)
        })
        .chance(0.0, |after| {
            !keeps_dominion(after) && level(after, Path::Death) > 0
        });
    recalled("Hrimgard", "Speaking Stone", 4, &[(Path::Nature, 2)]).chance(70.0, keeps_dominion);
    recalled("Hrimgard", "Threefold Weaver", 4, &[(Path::Nature, 1)]).chance(80.0, keeps_dominion);
}

#[test]
fn nature_is_the_likeliest_path_to_go_and_death_the_least() {
    // In 128 draws, Nature comes up 73 times, Death once and each other path 9 times.
    let paths = [(Path::Nature, 1), (Path::Fire, 1), (Path::Death, 4)];
    recalled("Hrimgard", "Speaking Stone", 1, &paths)
        .chance(7300.0 / 83.0, |after| level(after, Path::Nature) == 0)
        .chance(900.0 / 83.0, |after| level(after, Path::Fire) == 0)
        .chance(0.0, |after| level(after, Path::Death) > 4);
}

#[test]
fn a_master_of_death_may_lose_nothing() {
    // A thousand draws miss a path of one in 128 four times in 10,000.
    recalled("Hrimgard", "Speaking Stone", 1, &[(Path::Death, 9)])
        .chance(75.0, |after| level(after, Path::Death) == 9);
}

#[test]
fn a_god_may_learn_from_the_grave_even_with_no_path_to_lose() {
    recalled("Hrimgard", "Speaking Stone", 1, &[(Path::Fire, 3)])
        .chance(15.0, |after| level(after, Path::Death) == 1)
        .chance(0.85, |after| level(after, Path::Astral) == 1)
        .chance(0.85 * 0.99, |after| level(after, Path::Blood) == 1);
    recalled("Hrimgard", "Speaking Stone", 4, &[])
        .chance(100.0, |after| after[RED].god.dominion == 3)
        .chance(7.5, |after| level(after, Path::Death) == 1);
}

#[test]
fn a_gentle_recall_changes_nothing() {
    recalled("Thornwood", "Speaking Stone", 4, &[(Path::Nature, 2)]).chance(100.0, |after| {
        after[RED].god.dominion == 4 && after[god(after)].paths.to_string() == "N2"
    });
}

#[test]
fn heroes_come_by_three_percent_and_luck_and_the_unique_ones_first() {
    let mut campaign = believers(2, |_| {});
    (campaign.turn, campaign[HOME].scales.luck) = (12, 3);
    let came =
        |after: &Campaign, kind: &str| after.bodies_in(HOME).any(|(_, one)| &*one.kind == kind);
    Futures::of(&campaign, Phase::Heroes)
        .chance(3.0, |after| came(after, "Wolf-Sworn"))
        .chance(3.0, |after| came(after, "Hag of the Ironwood"))
        .chance(0.94 * 6.0, |after| came(after, "Rune Wanderer"));

    // The hag cannot come before month 12, and the other has come already.
    campaign.turn = 11;
    campaign[RED].cult.heroes.insert("Wolf-Sworn".into());
    Futures::of(&campaign, Phase::Heroes)
        .chance(0.0, |after| {
            came(after, "Wolf-Sworn") || came(after, "Hag of the Ironwood")
        })
        .chance(6.0, |after| came(after, "Rune Wanderer"));
    campaign[HOME].scales.luck = -3;
    Futures::of(&campaign, Phase::Heroes).chance(0.0, |after| !after[HOME].commanders().is_empty());
}

#[test]
fn a_unique_hero_comes_once() {
    let mut campaign = believers(2, |_| {});
    campaign.turn = 12;
    (0..1000).for_each(|_| turn::run_phase(&mut campaign, Phase::Heroes));
    let count = |kind| {
        campaign
            .bodies_in(HOME)
            .filter(|(_, one)| &*one.kind == kind)
            .count()
    };
    assert_eq!((count("Wolf-Sworn"), count("Hag of the Ironwood")), (1, 1));
    assert!(count("Rune Wanderer") > 1);
}
