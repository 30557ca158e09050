//! The conquest in the window: a run from its start to either end.

use super::Window;
use super::chess::{play, state, wait_for_moves};
use crate::support::Player;

/// Two fights, in each of which the Rook takes all that the opponent has.
fn short_run() -> String {
    let stage = |name: &str, like: &str| {
        format!(
            r#"(region: 1, raise: 7, upgrade: 2, places: [(
                opponent: (name: "{name}", region: 1, fear: "Nothing.", style: Cautious, portrait: (like: "{like}"),
                    champions: ["Queen"], minions: ["Pawn"], recruits: ["Ranger"]),
                strength: Novice,
                army: (placed: {{"e1": "King"}}),
                twist: (name: "Careless", about: "Their Queen has strayed.", icon: "crown",
                    head_start: 2, units: (black: {{"a6": "Queen"}})),
            )])"#
        )
    };
    format!(
        r#"ConquestRun(version: 1, run: (
            id: 7, seed: 1, level: 1, starting_army: "The Levy", phase: Road, path: [], losses: 0, draws: 0,
            budget: 12, army: (placed: {{"a1": "Rook", "e1": "King"}}), road: [{}, {}],
        ))"#,
        stage("Ann", "archer"),
        stage("Ben", "ogre")
    )
}

fn resign(window: &Window) {
    window.click("key:Resign");
    window.wait_for_text("life");
    window.click("answer:true");
    window.wait_for_text("Lives left");
    window.click("go-on");
}

#[test]
fn a_run_is_arranged_survives_a_kill_in_mid_game_and_ends_at_the_third_loss() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("chess-conquest");
    window.wait_for_text("Win a run on level 1");
    window.picture("conquest-start");
    window.click_all(&["army:2", "start"]);
    // The second army is still locked.
    window.wait_for_state("/conquest/starting_army", "The Levy");
    window.click("place:2-1");
    window.wait_for_text("further along the road");
    window.click("place:1-2");
    window.picture("conquest");

    window.click("arrange");
    window.drag("c2", "a2");
    window.wait_for_state("/conquest/army/placed/a2", "Pawn");
    window.click_all(&["a2", "a1"]);
    window.wait_for_text("Pawn cannot stand there");
    window.right_click("d1");
    window.wait_for_state("/conquest/army/reserve/0", "Bishop");
    window.drag("reserve:0", "h1");
    window.wait_for_state("/conquest/army/placed/h1", "Bishop");
    window.click_all(&["done", "fight"]);
    wait_for_moves(&window, 0);
    assert_eq!(state(&window)["pieces"]["h1"], "White Bishop");
    window.click_all(&["e2", "e3"]);
    wait_for_moves(&window, 2);
    let moves = state(&window)["moves"].clone();

    let window = window.kill_and_reopen(&player, &[]);
    window.click("continue");
    window.wait_for_state("/chess/moves", moves.clone());
    // Going back to the road is no way out of a fight.
    window.click_all(&["hand-back", "place:1-1", "fight"]);
    window.wait_for_state("/chess/moves", moves);
    resign(&window);
    window.wait_for_text("You lose a life. 2 are left.");
    for _ in 0..2 {
        window.click("fight");
        resign(&window);
    }
    window.wait_for_line("The run is over");
    assert_eq!(player.files_in("saves/conquest").len(), 1);
    window.click("menu");
    window.wait_for_text("Run of the day");
    window.click_all(&["next-step", "daily"]);
    window.wait_until("a run with a date", |report| {
        report["state"]["conquest"]["day"].is_string()
    });
}

#[test]
fn wins_bring_a_reward_and_the_last_one_opens_the_next_level() {
    let player = Player::new();
    let profiles =
        r#"Profiles(version: 1, players: [(name: "Ada", rating: 1200, current_run: 7)])"#;
    player.write("profiles.ron", profiles);
    player.write("saves/conquest/short.ron", short_run());
    let window = Window::open(&player, &[]);
    window.wait_for_text("Go on with your conquest");
    window.click_all(&["next-step", "fight"]);
    play(&window, "a1a6");
    window.click("go-on");
    window.wait_for_text("You beat Ann, and your budget grows by 7.");

    let window = window.kill_and_reopen(&player, &[]);
    window.click_all(&["continue", "take:1"]);
    window.wait_for_state("/conquest/army/placed/d1", "Ranger");
    window.click("fight");
    play(&window, "a1a6");
    window.click("go-on");
    window.wait_for_line("The road is yours");
    window.wait_for_line("Captain");
    window.click_all(&["go-on", "start"]);
    window.wait_for_state("/conquest/level", 2);
    window.click_all(&["menu", "profile"]);
    window.wait_for_line("1 of 5");
    window.wait_for_line("2–0–0");
}

#[test]
fn a_broken_file_of_opponents_is_reported_and_the_conquest_goes_on() {
    let player = Player::new();
    let opponents = r#"Opponents(version: 1, opponents: [(
        name: "Ann", region: 1, style: Hunter, fear: "Rooks.",
        champions: ["Rook"], minions: ["Pawn"], recruits: ["Knight"],
        portrait: (parts: ["wizard hut"]),
    )])"#;
    player.write("assets/conquest/own.ron", opponents);
    let window = Window::open(&player, &[]);
    window.choose("chess-conquest");
    window.wait_for_text("own.ron:4: unknown part \"wizard hut\"; did you mean \"wizard hat\"?");
    window.key("Return");
    window.wait_for_state("/conquest/phase", "Road");
}
