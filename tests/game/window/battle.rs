//! Watching a battle to its report, saving it, and asking for its odds.

use std::fs;

use serde_json::Value;

use super::Window;
use crate::support::Player;

pub const BLUE: [u8; 3] = [0x6d, 0xb7, 0xff];
pub const ORANGE: [u8; 3] = [0xff, 0x9d, 0x4d];
/// The same two as they are worn.
const BLUE_CLOTH: [u8; 3] = [0x42, 0x8c, 0xe2];
const ORANGE_CLOTH: [u8; 3] = [0xe2, 0x70, 0x28];
const GRASS: [u8; 3] = [0x50, 0x80, 0x3c];

fn number(window: &Window, pointer: &str) -> u64 {
    window.state(pointer).as_u64().unwrap()
}

/// Clicks the timeline this far along it.
fn seek(window: &Window, percent: i64) {
    let [left, top, right, _] = window.rect("timeline");
    window.move_to([left + (right - left) * percent / 100, top + 3]);
    window.click_here();
}

#[test]
fn the_ford_is_watched_from_the_menu_to_its_report() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-levels");
    window.wait_for_text("The Raiders");
    window.picture("battle-levels");
    window.click("watch");
    window.wait_for_state("/battle/playing", true);
    window.wait_until("time to pass", |report| {
        report["state"]["battle"]["tick"].as_u64() > Some(500)
    });

    // The same seed on the command line says how it must end.
    let seed = window.state("/battle/seed").to_string();
    let outcome = player.json(&["battle", "run", "ford", "--seed", &seed]);
    let started = ["attacker", "defender"].map(|side| outcome[side]["started"].clone());

    window.key("t");
    window.wait_for_state("/battle/report", true);
    assert_eq!(window.state("/battle/outcome"), outcome);
    let winner = if outcome["winner"] == "attacker" {
        "The March"
    } else {
        "The Raiders"
    };
    window.wait_for_text(&format!("Victory for {winner}"));
    window.wait_for_text(&format!(
        "{} of {} dead",
        outcome["defender"]["dead"], started[1]
    ));
    window.hover("title");
    window.picture("battle-report");

    // Back at the start, everyone stands again, each army in its colour on its own side.
    window.key("Home");
    window.wait_for_state("/battle/tick", 0);
    assert_eq!(
        window.state("/battle/standing"),
        Value::from(started.to_vec())
    );
    let [left, top, right, bottom] = window.rect("field");
    let (top, middle) = (top + 180, (left + right) / 2);
    let (near, far) = ([left, top, middle, bottom], [middle, top, right, bottom]);
    window.assert_drawn(near, GRASS, 0.1);
    window.assert_drawn(near, BLUE_CLOTH, 0.0001);
    window.assert_drawn(far, ORANGE_CLOTH, 0.0001);
    assert_eq!(
        [
            window.share_of(near, ORANGE_CLOTH),
            window.share_of(far, BLUE_CLOTH)
        ],
        [0.0; 2]
    );
    window.assert_drawn(window.rect("plate:0"), BLUE, 0.1);
    window.assert_drawn(window.rect("plate:1"), ORANGE, 0.1);

    window.click("unit:0");
    window.wait_for_state("/battle/selected", 0);
    window.wait_for_text("Osric");
    window.wait_for_text("It has not been wounded.");

    window.key("Next");
    window.wait_for_state("/battle/round", 2);
    window.key("comma");
    window.wait_for_state("/battle/round", 1);
    window.key("q");
    window.wait_for_text("choose a field");
}

#[test]
fn a_paused_battle_lets_the_window_sleep() {
    let player = Player::new();
    let window = Window::open(&player, &["assassination"]);
    window.wait_until("the outcome", |report| {
        report["state"]["battle"]["outcome"].is_object()
    });
    window.key("Prior");
    window.wait_for_state("/battle/playing", false);
    window.wait_for_sleep();
}

#[test]
fn the_director_goes_close_until_the_player_takes_the_camera() {
    let player = Player::new();
    player.run(&[
        "battle", "run", "ford", "--seed", "3", "--log", "ford.log", "--save", "ford.ron",
    ]);
    let log = fs::read_to_string(player.path("ford.log")).unwrap();
    let mut events = log
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let first_blow = events.find(|event| event["event"] == "strike").unwrap()["tick"].as_u64();

    let window = Window::open(&player, &["ford.ron"]);
    let zoom = || window.state("/battle/zoom").as_f64().unwrap();
    window.key("Prior");
    window.key("Home");
    window.wait_for_text("The March against the Raiders");
    assert_eq!(window.rect("field"), [0, 44, 1280, 736]);
    let opening = zoom();

    while Some(number(&window, "/battle/tick") + 7500) <= first_blow {
        window.key("Next");
    }
    while Some(number(&window, "/battle/tick")) < first_blow {
        window.key("period");
    }
    window.wait_for_text("The lines meet");
    assert!(zoom() > 1.3 * opening);

    window.key("Left");
    window.wait_for_state("/battle/camera", "player");
    let held = zoom();
    window.key("Home");
    assert_eq!((zoom(), window.shows("against the Raiders")), (held, false));
    window.click("key:FitField");
    window.wait_until("the whole field", |_| zoom() < opening);
    window.click("key:FollowFighting");
    window.wait_until("the opening shot", |_| zoom() == opening);

    window.click("key:Details");
    window.wait_for_text("Key moments");
    window.key("Escape");
    window.wait_for_state("/battle/details", false);
    window.key("F1");
    window.wait_for_text("Crossbowman");
}

#[test]
fn a_saved_replay_explains_a_death_roll_by_roll() {
    let player = Player::new();
    player.run(&[
        "battle", "run", "ford", "--seed", "3", "--log", "ford.log", "--save", "ford.ron",
    ]);
    let log = fs::read_to_string(player.path("ford.log")).unwrap();
    let events: Vec<Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();

    let window = Window::open(&player, &["ford.ron"]);
    window.key("End");
    window.wait_for_state("/battle/report", true);
    seek(&window, 40);
    window.wait_for_state("/battle/report", false);
    let now = number(&window, "/battle/tick");
    let past = || {
        events
            .iter()
            .filter(|event| event["tick"].as_u64() <= Some(now))
    };
    let deaths = past().filter(|event| event["event"] == "death").count() as u64;
    let standing = number(&window, "/battle/standing/0") + number(&window, "/battle/standing/1");
    assert!(deaths > 0 && standing + deaths <= 200);

    // Neighbours overlap, so the card is checked against whichever unit the click finds.
    let is_dead =
        |unit: &Value| past().any(|event| event["event"] == "death" && event["unit"] == *unit);
    let wounds =
        || past().filter(|event| event["event"] == "wound" && event["dealt"].as_i64() > Some(0));
    let wounded = wounds().rfind(|wound| !is_dead(&wound["target"])).unwrap();
    window.key("w");
    window.click(&format!("unit:{}", wounded["target"]));
    window.wait_for_state("/battle/selected", wounded["target"].clone());
    window.wait_for_text(&format!("Why it took {} damage", wounded["dealt"]));
    window.wait_for_text(&format!(
        "{} + roll {}",
        wounded["damage"], wounded["damage_roll"]
    ));
    window.key("a");
    window.picture("battle");

    // Its story opens at its end. The last blow is above that, by however much came of it.
    window.key("v");
    let unit = &wounded["target"];
    let last = past().rfind(|event| event["unit"] == *unit).unwrap();
    window.wait_for_line(last["text"].as_str().unwrap());
    window.hover("log");
    let strike = past()
        .filter(|event| event["event"] == "strike")
        .rfind(|strike| strike["attacker"] == *unit || strike["target"] == *unit)
        .unwrap();
    window.scroll_up_to(&format!(
        "Attack {} + roll {}",
        strike["attack"], strike["attack_roll"]
    ));
    window.key("l");
    window.click("search");
    window.type_text("no such words");
    window.wait_for_text("Nothing so far.");

    window.click("key:Save");
    window.wait_for_text("Saved as");
    let saved = &player.files_in("saves/battle")[0];
    assert_eq!(
        fs::read(saved).unwrap(),
        fs::read(player.path("ford.ron")).unwrap()
    );
}

#[test]
fn the_odds_screen_agrees_with_the_command_and_replays_a_typical_win() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("battle-levels");
    window.click("odds");
    window.wait_for_text("of 1,000 runs");
    window.click("stop");
    window.wait_for_state("/odds/running", false);
    assert!(number(&window, "/odds/odds/runs") < 1000);

    window.click("runs:100");
    window.click("run");
    window.wait_for_state("/odds/odds/runs", 100);
    let seed = window.state("/odds/odds/seed").to_string();
    let odds = player.json(&["battle", "odds", "ford", "--runs", "100", "--seed", &seed]);
    for side in ["attacker", "defender"] {
        assert_eq!(window.state(&format!("/odds/odds/{side}")), odds[side]);
    }
    window.wait_for_text(&format!("{}.0%", odds["attacker_wins"]));
    let share = odds["attacker"]["wins"]["low"].as_f64().unwrap();
    window.assert_drawn(window.rect("win-bar"), BLUE, share - 0.02);
    window.picture("battle-odds");
    window.hover("win-bar");
    window.scroll_down_to("Osric");
    window.scroll_up_to("to win;");

    window.click("typical-win:Attacker");
    window.wait_for_state("/battle/seed", odds["attacker"]["typical_win"].clone());
    window.wait_for_state("/battle/outcome/winner", "attacker");
    window.key("q");
    window.wait_for_state("/odds/odds/runs", 100);
}

#[test]
fn a_sweep_tries_half_to_double_a_squad_and_says_how_many_are_enough() {
    let player = Player::new();
    let army = r#"(commanders: [(unit: "Captain", squads: [(unit: "Spearman", count: 4)])])"#;
    player.write(
        "even.ron",
        format!("Battle(version: 1, attacker: {army}, defender: {army})"),
    );
    let window = Window::open(&player, &["even.ron"]);
    window.wait_for_state("/battle/playing", true);
    window.key("End");
    window.click_all(&["odds", "question:Sweep", "runs:100"]);
    window.click("run");
    let report = window.wait_until("the sweep", |report| {
        report["state"]["odds"]["sweep"].is_object()
    });
    let odds = &report["state"]["odds"];
    let points = odds["sweep"]["points"].as_array().unwrap();
    let counts: Vec<_> = points.iter().map(|point| &point["count"]).collect();
    assert_eq!(counts, [2, 3, 4, 5, 6, 7, 8]);
    let wins = |place: usize| points[place]["wins"]["count"].as_u64().unwrap();
    assert!(wins(0) < 50 && wins(6) > 50, "{points:?}");

    let seed = odds["odds"]["seed"].to_string();
    let sizes = [
        "--sweep",
        "attacker:1",
        "--from",
        "2",
        "--to",
        "8",
        "--step",
        "1",
    ];
    let asked = [
        "battle", "odds", "even.ron", "--runs", "100", "--seed", &seed, "--enough", "90",
    ];
    let answer = player.json(&[&asked[..], &sizes].concat());
    assert_eq!(odds["sweep"], answer["sweep"]);
    window.wait_for_text(&format!(
        "{} × Spearman is enough to win 90%",
        answer["enough"]
    ));
    window.wait_for_line(&format!("{}.0%", wins(0)));
}
