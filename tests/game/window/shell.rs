//! The menu, the settings, and starting without what the window needs.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use super::Window;
use super::display::start_display;
use crate::support::Player;

const ACCENT: [u8; 3] = [0xe0, 0xb3, 0x54];

#[test]
fn with_no_display_the_game_says_so_in_one_sentence() {
    let error = Player::new().refusal(&[]);
    assert!(
        error.contains("no display") && error.lines().count() == 1,
        "{error}"
    );
}

#[test]
fn with_no_graphics_driver_the_game_says_so() {
    let (mut server, display) = start_display();
    let player = Player::new();
    let mut game = player.command(&[]);
    // With no terminal the game shows its error through this program, which here only notes it.
    player.write("zenity", "#!/bin/sh\necho \"$@\" >dialog.txt\n");
    fs::set_permissions(player.path("zenity"), fs::Permissions::from_mode(0o755)).unwrap();
    game.env("DISPLAY", display).env("PATH", player.path(""));
    let output = game
        .env("VK_ICD_FILENAMES", player.path("none.json"))
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", player.path("none.json"))
        .output()
        .unwrap();
    server.kill().unwrap();
    server.wait().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{error}");
    assert!(
        error.contains("no graphics driver") && error.lines().count() == 1,
        "{error}"
    );
    let dialog = fs::read_to_string(player.path("dialog.txt")).unwrap();
    assert!(dialog.contains("No graphics driver"), "{dialog}");
}

#[test]
fn with_no_vulkan_the_game_draws_with_opengl() {
    let player = Player::new();
    let mut game = player.command(&[]);
    game.env("VK_ICD_FILENAMES", player.path("none.json"));
    let window = Window::start(&player, game);
    window.assert_drawn(window.rect("title"), ACCENT, 0.08);
}

#[test]
fn where_there_is_wayland_too_the_game_takes_x11() {
    let player = Player::new();
    let mut game = player.command(&[]);
    game.env("WAYLAND_DISPLAY", player.path("no-such-socket"));
    let window = Window::start(&player, game);
    window.assert_drawn(window.rect("title"), ACCENT, 0.08);
}

#[test]
fn a_broken_theme_is_reported_and_the_built_in_one_is_used() {
    let player = Player::new();
    player.write(
        "assets/theme.ron",
        "Theme(\n version: 1,\n colours: {Accent: \"gold\"},\n)",
    );
    let window = Window::open(&player, &[]);
    window.wait_for_text("theme.ron:3: \"gold\" is not a colour");
    window.assert_drawn(window.rect("title"), ACCENT, 0.08);
}

#[test]
fn settings_and_keys_apply_at_once_and_are_kept() {
    let player = Player::new();
    let window = Window::open(&player, &[]);
    window.click("settings");
    window.click("reduced-motion");
    window.click("blood");
    window.click("sheet:Keys");
    window.click("binding:Settings");
    window.key("F9");
    window.click("close");
    window.key("F9");
    window.wait_for_text("Animation speed");
    let window = window.kill_and_reopen(&player, &[]);
    window.key("F9");
    window.wait_for_text("Animation speed");
    let saved = fs::read_to_string(player.path("settings.ron")).unwrap();
    assert!(
        ["reduced_motion: true", "blood: false", "\"F9\""]
            .iter()
            .all(|part| saved.contains(part)),
        "{saved}"
    );
}

#[test]
fn the_menu_plays_a_battle_and_rests_without_focus_or_under_reduced_motion() {
    let player = Player::new();
    let window = Window::open_menu(&player);
    let wait_for_play = || {
        let tick = |report: &Value| report["state"]["backdrop"]["tick"].as_u64();
        let seen = tick(&window.wait_until("a battle", |report| tick(report).is_some()));
        window.wait_until("it to move", |report| {
            tick(report).is_some_and(|tick| Some(tick) != seen)
        });
    };
    wait_for_play();
    window.focus(false);
    window.wait_for_sleep();
    window.focus(true);
    wait_for_play();

    window.click("settings");
    window.click("reduced-motion");
    window.click("close");
    window.wait_for_sleep();
    window.picture("menu");
    window.click("watch-backdrop");
    window.wait_for_state("/battle/playing", true);
}

#[test]
fn continue_opens_the_bookmarked_game() {
    let player = Player::new();
    player.run(&[
        "chess", "play", "classic", "e2e4", "e7e5", "g1f3", "--save", "game.ron",
    ]);
    player.copy_fixture("bookmark-1.ron", "bookmark.ron");
    let window = Window::open(&player, &[]);
    window.wait_for_text("Chess, move 3");
    window.click("continue");
    window.wait_for_state("/chess/ply", 4);
}

#[test]
fn a_game_that_cannot_be_saved_stays_in_memory_until_it_can() {
    let player = Player::new();
    player.write("saves", "a file in the way of the folder");
    let window = Window::open(&player, &["classic"]);
    window.drag("e2", "e4");
    window.wait_for_text("cannot be saved");
    window.click("menu");
    window.wait_for_text("has not been saved");
    window.click("answer:Cancel");

    fs::remove_file(player.path("saves")).unwrap();
    window.drag("e7", "e5");
    window.wait_for_state("/chess/ply", 3);
    window.click("menu");
    window.click("continue");
    window.wait_for_state("/chess/ply", 3);
}
