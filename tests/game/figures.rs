//! `omenfall battle figure`.

use std::fs;

use tiny_skia::Pixmap;

use crate::support::Player;

fn draw(player: &Player, arguments: &[&str]) -> Vec<u8> {
    player.run(&[&["battle", "figure", "--out", "unit.png"], arguments].concat());
    fs::read(player.path("unit.png")).unwrap()
}

#[test]
fn a_figure_stands_on_a_transparent_ground_and_is_the_same_every_time() {
    let player = Player::new();
    let png = draw(&player, &["Spearman"]);
    assert!(png == draw(&player, &["spearman", "--pose", "stand"]));
    let picture = Pixmap::decode_png(&png).unwrap();
    let opacity = |x, y| picture.pixel(x, y).unwrap().alpha();
    assert_eq!(opacity(0, 0), 0);
    assert_eq!(opacity(picture.width() / 2, picture.height() * 2 / 3), 255);
}

#[test]
fn the_dead_lie_down() {
    let player = Player::new();
    let is_upright = |pose| {
        let picture = Pixmap::decode_png(&draw(&player, &["Huscarl", "--pose", pose])).unwrap();
        picture.height() > picture.width()
    };
    assert_eq!(["walk", "dead"].map(is_upright), [true, false]);
}

#[test]
fn a_figure_is_drawn_from_a_roster_but_never_over_it() {
    let player = Player::new();
    player.copy_fixture("battle/roster-v2.ron", "mine.ron");
    let before = fs::read(player.path("mine.ron")).unwrap();
    let unit = ["Night Rider", "--roster", "mine.ron"];
    assert!(draw(&player, &unit) != draw(&player, &["Knight"]));
    let refusal = player.refusal(&[&["battle", "figure", "--out", "mine.ron"], &unit[..]].concat());
    assert!(refusal.contains("--force"), "{refusal}");
    assert_eq!(fs::read(player.path("mine.ron")).unwrap(), before);
}
