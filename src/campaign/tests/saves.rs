//! A save changes nothing, and a damaged one is refused or played, never a panic.

use super::start::started;
use super::*;
use crate::campaign::ai;
use crate::campaign::command::{self, Command};
use crate::campaign::fog;
use crate::campaign::map::{Map, MapRecipe};
use crate::campaign::save::Save;
use crate::campaign::setup::{self, GameSetup, SetupDraft};
use crate::campaign::turn::{self, Progress};
use crate::dice::Dice;
use crate::files::{Document, Source};
use crate::jobs::message::sent;

fn text(game: &Campaign) -> String {
    Save::of(game).to_ron().unwrap()
}

fn reopened(text: String) -> Result<Campaign, String> {
    Save::open(&Source::new("war.ron", text)).map_err(|error| error.to_string())
}

/// With orders given and a fight waiting, some months in.
fn at_a_fight() -> Campaign {
    let mut game = started("borderlands", 3);
    for _ in 0..3 {
        ai::play_month(&mut game);
    }
    let mut ours = game.province_ids().filter(|&id| game[id].owner == RED);
    let front = ours.find_map(|id| {
        let is_wild = |to: ProvinceId| game[to].owner != RED && !game[to].is_sea();
        let mut open = game[id]
            .borders
            .iter()
            .filter(|border| border.crossing == Crossing::Open);
        Some((id, open.find(|border| is_wild(border.to))?.to))
    });
    let (from, to) = front.unwrap();
    let captain = game.army(RED, from.0, "Captain", &[("Pikeman", 20)]);
    game.give(captain, Order::Military(MilitaryOrder::Move(vec![to])));
    command::apply(&mut game, RED, &Command::EndTurn).unwrap();
    ai::play_computers(&mut game);
    assert_eq!(turn::advance(&mut game), Progress::Fight);
    game
}

#[test]
fn saving_in_the_middle_of_a_month_or_of_its_orders_changes_nothing() {
    let mut game = at_a_fight();
    let mut copy = reopened(text(&game)).unwrap();
    for game in [&mut game, &mut copy] {
        turn::resolve(game);
        ai::play_realm(game, RED);
    }
    let mut copy = reopened(text(&copy)).unwrap();
    for game in [&mut game, &mut copy] {
        ai::play_month(game);
    }
    assert!(text(&game) == text(&copy));
}

#[test]
fn a_wrong_id_name_or_number_is_refused_with_its_cause() {
    let whole = text(&started("borderlands", 1));
    for (from, to, cause) in [
        (
            "(to: ",
            "(to: 90",
            "provinces, borders, to: there is no province 90",
        ),
        ("owner: 1", "owner: 7", "there is no realm 7"),
        (
            "kind: \"Spearman\"",
            "kind: \"Spearmen\"",
            "did you mean \"Spearman\"?",
        ),
        (
            "gold: 400",
            "gold: 2000000000",
            "gold: the number 2000000000 is out of range",
        ),
        ("candles: ", "candles: 4", "but must be from 1 to 10"),
        ("form: \"", "form: \"Z", "god: unknown form"),
        (
            "next_commander: ",
            "next_commander: 0, // ",
            "its number has not been given out",
        ),
    ] {
        let refusal = reopened(whole.replacen(from, to, 2)).err().unwrap();
        assert!(
            refusal.starts_with("war.ron:") && refusal.contains(cause),
            "{refusal}"
        );
    }
    let cut_off = reopened(whole[..whole.len() / 2].into()).err().unwrap();
    assert!(cut_off.contains("cut off"), "{cut_off}");
}

#[test]
fn a_save_with_any_number_changed_is_refused_or_plays_on() {
    const NUMBERS: [&str; 6] = ["0", "1", "3", "250", "9999999", "-9999999"];
    let whole = text(&at_a_fight());
    let state = &whole[..whole.find("\n        rules: ").unwrap()];
    let is_digit = |place: usize| state.as_bytes()[place].is_ascii_digit();
    let starts: Vec<_> = (1..state.len())
        .filter(|&at| is_digit(at) && !is_digit(at - 1))
        .collect();
    let (mut dice, mut played) = (Dice::new(1), 0);
    for _ in 0..8 {
        let start = *dice.pick(&starts).unwrap();
        let end = (start..).find(|&at| !is_digit(at)).unwrap();
        let edited = [&whole[..start], dice.pick(&NUMBERS).unwrap(), &whole[end..]].concat();
        if let Ok(mut game) = reopened(edited) {
            let turn = game.turn;
            turn::resolve(&mut game);
            ai::play_month(&mut game);
            assert_eq!(game.turn, turn + 2);
            played += 1;
        }
    }
    assert!(played > 0);
}

#[test]
fn a_game_on_a_thousand_provinces_takes_under_a_quarter_of_the_limit_on_files() {
    let map = Map::of_recipe(MapRecipe {
        realms: 6,
        provinces: 1_000,
        seed: None,
    });
    let game = setup::new_game(
        &map,
        &GameSetup::of_computers(&map, &RULES, 1),
        RULES.clone(),
    );
    let text = text(&game.unwrap());
    assert!((text.len() as u64) < crate::files::MAX_FILE_BYTES / 4);
    assert!(text.matches(',').count() < Save::MAX_VALUES / 4);
    assert_eq!(reopened(text).unwrap().provinces.len(), 1_000);
}

#[test]
fn a_kept_set_up_opens_unless_its_screens_could_not_show_it() {
    let text = include_str!("../../../tests/fixtures/campaign/setup-1.ron");
    let load = |text: &str| SetupDraft::load(&Source::new("draft.ron", text.to_owned()), &RULES);
    let draft = load(text).unwrap();
    assert_eq!(draft.setup.players[0].ruler.name(), Some("Ann"));
    assert_eq!(load(&draft.to_ron().unwrap()).unwrap(), draft);
    for (from, to, cause) in [
        ("Aldmark", "Atlantis", "no first army"),
        ("independents: 7", "independents: 700", "out of range"),
        ("design: None", "design: (1, ())", "no human's"),
        ("design: None", "design: (0, ())", "unknown"),
    ] {
        let error = load(&text.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn saves_of_earlier_versions_go_on_under_their_own_prices_and_show_their_reports() {
    for old in [
        include_str!("../../../tests/fixtures/campaign/save-1.ron"),
        include_str!("../../../tests/fixtures/campaign/save-2.ron"),
    ] {
        // Prices that no release has had, so that they can only have come from the file.
        let (before, pikeman) = old.split_once("\"Pikeman\": (about").unwrap();
        let pikeman = pikeman.replacen("gold: ", "gold: 7", 1);
        let old =
            format!("{before}\"Pikeman\": (about{pikeman}").replace("temple: 400", "temple: 123");
        let mut game = reopened(old).unwrap();
        let first = game.turn;
        assert!(!game[RED].reports.is_empty() && game.chronicle.first_turn().is_none());
        turn::resolve(&mut game);

        let game = reopened(text(&game)).unwrap();
        assert_eq!(game.rules.data.economy.temple, 123);
        assert!(game.rules[&"Pikeman".into()].cost.gold > 700);
        assert_eq!(game.chronicle.first_turn(), Some(first + 1));
    }
}

#[test]
fn a_job_gets_the_whole_game_or_the_whole_view() {
    let game = at_a_fight();
    let (Whole(mut there), mut here) = (sent(&Whole(game.clone())), game);
    let view = fog::seen_by(&here, RED);
    let copy = sent(&view);
    assert_eq!((&copy.fog, &copy.provinces), (&view.fog, &view.provinces));
    assert_eq!(text(&copy), text(&view));
    for game in [&mut there, &mut here] {
        ai::play_month(game);
    }
    assert_eq!(text(&there), text(&here));
}
