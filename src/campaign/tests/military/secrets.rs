//! What a fight, and the way in which it is settled, may tell each player.

use super::*;
use crate::battle::magic::Research;
use crate::battle::{Secrecy, Step};
use crate::campaign::command::{self, Command};
use crate::campaign::fog;
use crate::campaign::hot_seat::{self, Vote};
use crate::campaign::rules::fights::SettleMethod;
use crate::campaign::save::Save;

/// Red marches on blue, whose chief has been prepared. Red is told all of the month's news.
fn fought(prepare: impl FnOnce(&mut Campaign, CommanderId)) -> Campaign {
    let (mut campaign, _) = invasion("Chief", &[("Man", 12)]);
    let chief = campaign.army(BLUE, 2, "Chief", &[("Man", 10)]);
    prepare(&mut campaign, chief);
    campaign.make_war();
    campaign
}

#[test]
fn a_record_is_the_same_whatever_the_enemy_held_back() {
    type Secret = fn(&mut Campaign, CommanderId);
    // A chief is no mage and no priest, so none of these changes the battle itself.
    let secrets: [(&str, Secret); 4] = [
        ("research", |game, _| {
            game[BLUE].research = Research::everywhere(4)
        }),
        ("gems", |game, chief| game[chief].gems[Path::Fire] = 7),
        ("bless", |game, _| {
            game[BLUE].god.bless = vec!["Keen Edge".into()]
        }),
        ("script", |game, chief| {
            game[chief].script.conserves_gems = true
        }),
    ];
    let plain = fought(|_, _| {});
    for (name, secret) in secrets {
        let changed = fought(secret);
        assert_ne!(changed.last_record(), plain.last_record(), "{name}");
        assert!(
            changed.all_shown_to(RED) == plain.all_shown_to(RED),
            "{name} can be seen"
        );
    }
}

#[test]
fn a_ruler_keeps_its_own_plans_in_a_record() {
    let campaign = fought(|game, chief| game[chief].script.steps = vec![Step::Hold]);
    let script = |viewer| match &fog::seen_by(&campaign, viewer).military.records[0].account {
        FightDetails::Battle { level, .. } => level.defender.commanders[0].script.clone(),
        _ => panic!("it was a battle"),
    };
    assert_eq!((script(BLUE), script(RED)), (vec![Step::Hold], vec![]));
}

#[test]
fn rivals_who_watch_together_see_no_plans_and_allies_share_only_their_bless() {
    use Secrecy::{Open, Plans, PlansAndBless};
    let mut record = fought(|_, _| {}).last_record().clone();
    assert_eq!(record.secrets_from(&[RED]).0, [Open, PlansAndBless]);
    assert_eq!(record.secrets_from(&[RED, BLUE]).0, [PlansAndBless; 2]);
    record.attackers.realms.push(RealmId(3));
    assert_eq!(record.secrets_from(&[RED]).0, [Plans, PlansAndBless]);
}

#[test]
fn the_records_in_a_save_of_the_first_release_keep_their_secrets() {
    let text = include_str!("../../../../tests/fixtures/campaign/save-1.ron");
    let game = Save::open(&Source::new("save-1.ron", text)).unwrap();
    let mut withheld = 0;
    for viewer in game.players() {
        for record in &fog::seen_by(&game, viewer).military.records {
            let accounts = (&record.account, &game.record(record.id).unwrap().account);
            let (FightDetails::Battle { level, .. }, FightDetails::Battle { level: whole, .. }) =
                accounts
            else {
                continue;
            };
            let own = record.side_of(viewer).unwrap();
            let enemy = level.army(own.enemy());
            assert_eq!(level.army(own), whole.army(own));
            assert!(enemy.bless.is_empty() && enemy.research == Research::default());
            assert!(enemy.commanders.iter().all(|one| one.script.is_empty()));
            withheld += 1;
        }
    }
    assert!(withheld > 0);
}

/// How a fight between two humans is settled, once each has made their wish.
fn agreed(wishes: [FightPreference; 2], has_bystander: bool) -> Option<SettleMethod> {
    let (mut campaign, _) = invasion("Chief", &[("Man", 3)]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 3)]);
    if has_bystander {
        let third = campaign.add_player(3);
        hot_seat::hand_to_human(&mut campaign, third);
    }
    for (realm, wish) in [RED, BLUE].into_iter().zip(wishes) {
        command::apply(&mut campaign, realm, &Command::Settle(wish)).unwrap();
    }
    campaign.march_out();
    hot_seat::agreed_method(&campaign)
}

#[test]
fn dice_need_every_human_in_the_fight() {
    use FightPreference::{AlwaysAsk, AskForRivals, Battles};
    assert_eq!(
        agreed([FightPreference::Dice; 2], false),
        Some(SettleMethod::Dice)
    );
    assert_eq!(
        agreed([FightPreference::Dice, Battles], false),
        Some(SettleMethod::Battle)
    );
    assert_eq!(agreed([FightPreference::Dice, AskForRivals], false), None);
    assert_eq!(agreed([AlwaysAsk, FightPreference::Dice], false), None);
    assert_eq!(Vote::count(&[Vote::Dice; 3]), Vote::Dice);
    assert_eq!(Vote::count(&[Vote::Dice, Vote::Duel]), Vote::Battle);
    assert_eq!(Vote::count(&[Vote::Duel, Vote::Battle]), Vote::Battle);
}

#[test]
fn a_month_stops_before_a_bystander_only_if_all_in_the_fight_accept_that() {
    use FightPreference::{AlwaysAsk, AskForRivals};
    assert_eq!(agreed([AskForRivals; 2], true), Some(SettleMethod::Battle));
    assert_eq!(
        agreed([AlwaysAsk, AskForRivals], true),
        Some(SettleMethod::Battle)
    );
    assert_eq!(
        agreed([FightPreference::Dice; 2], true),
        Some(SettleMethod::Dice)
    );
    assert_eq!(agreed([AlwaysAsk; 2], true), None);
}

#[test]
fn a_repeated_vote_settles_fights_until_the_month_ends() {
    let (mut campaign, _) = invasion("Chief", &[("Man", 3)]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 3)]);
    campaign.march_out();
    hot_seat::repeat_vote(&mut campaign, RED, Vote::Dice);
    hot_seat::repeat_vote(&mut campaign, BLUE, Vote::Duel);
    assert_eq!(hot_seat::agreed_method(&campaign), None);
    hot_seat::repeat_vote(&mut campaign, BLUE, Vote::Dice);
    assert_eq!(hot_seat::agreed_method(&campaign), Some(SettleMethod::Dice));
    assert!((fog::seen_by(&campaign, RED).military.month_preferences).is_empty());
    military::open_month(&mut campaign);
    assert_eq!(hot_seat::agreed_method(&campaign), None);
}

#[test]
fn one_who_has_conceded_is_not_asked_how_to_fight() {
    let (mut campaign, _) = invasion("Chief", &[("Man", 3)]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 3)]);
    campaign.march_out();
    assert_eq!(hot_seat::agreed_method(&campaign), None);
    campaign
        .diplomacy
        .departures
        .insert(RED, Departure::Concession);
    assert_eq!(
        hot_seat::agreed_method(&campaign),
        Some(SettleMethod::Battle)
    );
}
