//! Hot-seat campaigns: secret turns, each way of settling a fight, and a game that is left and resumed.

use super::Window;
use super::battle::{BLUE, ORANGE};
use crate::support::Player;

/// Provinces are numbered in order of name.
const BORDERLANDS_GATES: [&str; 2] = ["province:12", "province:16"];

pub const NECK: &str = r#"Campaign(
    version: 1,
    name: "The Neck",
    capitals: [(province: "West"), (province: "East")],
    provinces: {
        "East": (at: (200, 0), borders: {"Middle": Road}),
        "Middle": (at: (100, 0), defenders: 0, borders: {"West": Road, "East": Road}),
        "West": (at: (0, 0), borders: {"Middle": Road}),
    },
)"#;

pub fn seat_a_second_human(window: &Window) {
    window.click("ruler:2");
    window.click("human");
    window.wait_for_text("Player 2");
}

/// Nothing of a realm is on screen until its player is ready.
pub fn lift_cover(window: &Window, player: &str) {
    window.wait_for_text(&format!("Hand over to {player}"));
    assert!(window.report()["state"]["board"].is_null() && !window.shows("Give orders"));
    window.click("ready");
}

/// Sends the first army off from the reports page.
pub fn march(window: &Window, province: &str) {
    window.click("leave-reports");
    window.wait_for_text("End turn");
    let leader = window.state("/board/commanders/0/id");
    window.click(&format!("commander:{leader}"));
    window.right_click(province);
    window.wait_until("the order", |report| {
        report["state"]["board"]["commanders"][0]["order"] != "Defend"
    });
}

/// Opens the report of the battle in a province.
fn open_report(window: &Window, province: u8, line: &str) {
    window.wait_for_text(line);
    window.click(&format!("fight:{province}"));
    window.wait_for_text("Watch the battle");
}

pub fn end_turn(window: &Window) {
    window.click("end-turn");
    let report = window.wait_until("the turn to end, or a warning", |report| {
        report["state"]["board"].is_null()
            || report["texts"].to_string().contains("End turn anyway")
    });
    if !report["state"]["board"].is_null() {
        window.click("end-turn-anyway");
    }
}

#[test]
fn two_humans_play_two_turns_with_a_battle_and_resume_behind_the_cover() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("campaign-new");
    seat_a_second_human(&window);
    window.picture("campaign-setup");

    window.click("design-gods");
    lift_cover(&window, "Player 1");
    window.wait_for_text("points left");
    window.picture("campaign-god");
    window.click("clear");
    window.click("scale:Growth:+1");
    window.wait_for_state("/god/scales/growth", 1);
    window.click("accept-god");
    lift_cover(&window, "Player 2");
    window.click("accept-god");

    lift_cover(&window, "Player 1");
    march(&window, BORDERLANDS_GATES[0]);
    window.click("key:Undo");
    window.wait_for_state("/board/commanders/0/order", "Defend");
    window.click("key:Redo");
    end_turn(&window);
    lift_cover(&window, "Player 2");
    march(&window, BORDERLANDS_GATES[1]);
    end_turn(&window);

    window.wait_for_state("/campaign/turn", 2);
    lift_cover(&window, "Player 1");
    open_report(&window, 12, " in Kingsheath");
    assert!(!window.shows(" in Nahara"));
    window.picture("campaign-report");
    window.click("watch");
    window.wait_for_state("/battle/playing", true);
    window.key("End");
    window.click("go-on");
    window.click("leave-reports");
    window.wait_for_text("End turn");
    window.picture("campaign");
    end_turn(&window);

    window.wait_for_text("Hand over to Player 2");
    window.click("menu");
    window.choose("campaign-latest");
    lift_cover(&window, "Player 2");

    // The second realm is orange, though it attacks, and the independents wear neither side's colour.
    open_report(&window, 16, " in Nahara");
    window.click("watch");
    window.wait_for_state("/battle/playing", true);
    window.key("Prior");
    window.key("Home");
    window.assert_drawn(window.rect("plate:0"), ORANGE, 0.1);
    let defender = window.rect("plate:1");
    assert_eq!(
        [ORANGE, BLUE].map(|colour| window.share_of(defender, colour)),
        [0.0; 2]
    );
    window.key("q");
    window.click("leave-reports");
    end_turn(&window);
    window.wait_for_state("/campaign/turn", 3);
}

/// Both armies march on the middle, and the month stops for their players.
fn meet(player: &Player) -> Window {
    player.write("levels/neck.ron", NECK);
    let window = Window::open(player, &["neck"]);
    seat_a_second_human(&window);
    window.click("start");
    for name in ["Player 1", "Player 2"] {
        lift_cover(&window, name);
        march(&window, "province:1");
        end_turn(&window);
    }
    window.wait_for_state("/campaign/scene", "parley");
    window
}

fn begin_a_duel(window: &Window) {
    window.click_all(&["agree:Duel:1", "agree:Duel:2", "vote:Duel"]);
}

#[test]
fn a_duel_needs_both_players_and_its_result_comes_back() {
    let player = Player::new();
    let window = meet(&player);
    window.click("agree:Duel:1");
    window.click("vote:Duel");
    window.click("agree:Duel:2");
    window.rect("odds:Duel");
    window.picture("campaign-fight");
    window.click("vote:Duel");
    window.click("key:Resign");
    window.click("answer:true");
    window.click("go-on");
    window.wait_for_state("/campaign/scene", "aftermath");
    window.wait_for_text("White has resigned");
    window.click("go-on");
    window.wait_for_state("/campaign/turn", 2);
    assert!(!player.path("saves/chess").exists());
}

#[test]
fn a_duel_with_the_computer_shows_its_armies_first_and_cannot_be_called_off() {
    let player = Player::new();
    player.write("levels/neck.ron", NECK.replace("defenders: 0, ", ""));
    let window = Window::open(&player, &["neck"]);
    window.click("start");
    wish_for(&window, "AlwaysAsk");
    march(&window, "province:1");
    end_turn(&window);
    window.wait_for_text("trial battles.");
    window.rect("duel-army:Black");
    window.click("vote:Duel");
    window.wait_for_text("Black · Club");
    assert!(!window.shows("Call off"));
    window.click("key:Resign");
    window.click("answer:true");
    window.click("go-on");
    window.wait_for_text("White has resigned");
}

#[test]
fn a_duel_outlives_the_window_until_it_is_called_off() {
    let player = Player::new();
    let window = meet(&player);
    begin_a_duel(&window);
    window.click("hand-back");
    window.click("answer:true");
    window.wait_for_text("How shall it be settled?");
    drop(window);

    let window = Window::open(&player, &[]);
    window.choose("campaign-latest");
    begin_a_duel(&window);
    window.click("key:Resign");
    window.click("answer:true");
    window.wait_for_text("Ended on move");
    drop(window);

    let window = Window::open(&player, &[]);
    window.choose("campaign-latest");
    window.wait_for_state("/chess/result", "black");
    window.click("hand-back");
    window.wait_for_state("/campaign/scene", "aftermath");
    window.wait_for_text("White has resigned");
}

#[test]
fn a_game_left_at_a_fight_opens_there_and_dice_need_both_players() {
    let player = Player::new();
    let window = meet(&player);
    window.click("menu");
    window.choose("campaign-saves");
    window.click("open-save");
    window.click("agree:Dice:1");
    window.click("vote:Dice");
    assert_eq!(window.state("/campaign/scene"), "parley");
    window.click("agree:Dice:2");
    window.click("vote:Dice");
    window.wait_for_text("Victory for");
    window.rect("dice");
    window.click("go-on");
    window.wait_for_state("/campaign/turn", 2);
}

#[test]
fn a_computers_character_is_chosen_and_described_at_set_up() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("campaign-new");
    for (name, about) in [
        ("Reaver", "Raids its neighbours"),
        ("Warden", "Builds forts"),
    ] {
        window.click("character:2");
        window.click(&format!("option:{name}"));
        window.wait_for_text(about);
    }
}

#[test]
fn a_killed_game_keeps_its_set_up_its_gods_and_its_orders_behind_the_cover() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.choose("campaign-new");
    seat_a_second_human(&window);

    let window = window.kill_and_reopen(&player, &[]);
    window.click("answer:Recover");
    window.wait_for_text("Player 2");
    window.click("design-gods");
    lift_cover(&window, "Player 1");
    window.click("accept-god");
    lift_cover(&window, "Player 2");
    window.click("clear");
    window.click("scale:Growth:+1");
    window.wait_for_state("/god/scales/growth", 1);

    let window = window.kill_and_reopen(&player, &[]);
    window.click("answer:Recover");
    lift_cover(&window, "Player 2");
    window.wait_for_state("/god/scales/growth", 1);
    window.click("accept-god");
    lift_cover(&window, "Player 1");
    march(&window, BORDERLANDS_GATES[0]);
    let order = window.state("/board/commanders/0/order");

    let window = window.kill_and_reopen(&player, &[]);
    window.wait_for_text("Resume the latest");
    assert!(!window.shows("Recover unsaved work?"));
    window.choose("campaign-latest");
    lift_cover(&window, "Player 1");
    window.click("leave-reports");
    window.wait_for_state("/board/commanders/0/order", order);
}

/// Has the player whose turn it is wish for this way of settling fights.
fn wish_for(window: &Window, settling: &str) {
    window.click("game-menu");
    window.click(&format!("settling:{settling}"));
    window.wait_until("the menu to close", |report| {
        !report["texts"].to_string().contains("your own wish")
    });
}

#[test]
fn a_paused_month_calls_every_player_alike() {
    let player = Player::new();
    player.write("levels/neck.ron", NECK.replace("defenders: 0, ", ""));
    let window = Window::open(&player, &["neck"]);
    seat_a_second_human(&window);
    window.click("start");
    lift_cover(&window, "Player 1");
    window.click("leave-reports");
    end_turn(&window);
    lift_cover(&window, "Player 2");
    wish_for(&window, "AlwaysAsk");
    march(&window, "province:1");
    end_turn(&window);

    window.wait_for_text("The month has paused");
    lift_cover(&window, "Player 1");
    window.wait_for_text("Nothing for you to decide");
    assert!(!window.shows("Middle"));
    window.click("pass-on");
    lift_cover(&window, "Player 2");
    window.click("vote:Dice");
    window.wait_for_text("Hand over to Player 1");
    window.wait_for_state("/campaign/turn", 2);
}

#[test]
fn a_saved_replay_holds_no_plans_of_a_rival_and_can_be_edited() {
    let player = Player::new();
    let window = meet(&player);
    window.click("vote:Battle");
    window.wait_for_state("/battle/playing", true);
    window.key("End");
    window.wait_for_text("Victory for");
    window.key("ctrl+s");
    window.wait_for_text("Saved as");
    drop(window);

    let replay = player.files_in("saves/battle").remove(0);
    let bookmark = std::fs::read_to_string(player.path("bookmark.ron")).unwrap();
    assert!(!bookmark.contains("Replay"), "{bookmark}");
    let window = Window::open(&player, &[replay.to_str().unwrap()]);
    window.wait_for_state("/battle/playing", true);
    window.key("End");
    window.click("edit");
    window.wait_for_text("Editor · Battle in Middle");
    window.click("start");
    window.wait_for_state("/battle/playing", true);
}
