//! Nexus, Portal, Summoner, Beacon and GravityMage, which move others by way of an anchor.

use super::scenario::start;
use crate::chess::Status::Frozen;

#[test]
fn a_nexus_sends_the_unit_on_its_anchor_to_an_empty_square() {
    start("Nexus d2, Rook d3", "Pawn b4")
        .forbids("d2b4")
        .play("d2f4")
        .leaves("Nexus d2, Rook f4", "Pawn b4");
    start("Nexus d2", "").forbids("d2f4");
}

#[test]
fn a_behemoth_or_a_magic_immune_unit_on_the_anchor_can_be_sent() {
    start("Nexus d2", "Behemoth d3")
        .play("d2f4")
        .leaves("Nexus d2", "Behemoth f4");
    start("Portal d4", "Antimage d3")
        .play("d4e6")
        .leaves("Portal d4", "Antimage e6");
    start("Portal d4, Antimage d3", "")
        .play("d4e6")
        .leaves("Portal d4, Antimage e6", "");
}

#[test]
fn sending_targets_nobody() {
    start("Nexus d2", "FrostMephit d3")
        .play("d2f4")
        .leaves("Nexus d2", "FrostMephit f4");
    start("Summoner d1", "FrostMephit d4")
        .play("d1d3")
        .timer("d1", Frozen, 0);
    start("Nexus d2", "Rook d3, Guardian c1")
        .play("d2f4")
        .leaves("Nexus d2", "Rook f4, Guardian c1");
}

#[test]
fn an_immovable_unit_is_neither_sent_nor_fetched() {
    start("Nexus d2, Fortress d3", "").forbids("d2f4");
    start("Nexus d2", "Fortress d5").forbids("d2d5");
}

#[test]
fn fetching_needs_an_empty_anchor() {
    start("Nexus d2", "Rook d5")
        .play("d2d5")
        .leaves("Nexus d2", "Rook d3");
    start("Nexus d2, Pawn d3", "Rook d5").forbids("d2d5");
}

#[test]
fn fetching_targets_so_immunities_stop_it() {
    start("Nexus d2, Antimage a2", "Behemoth d5, Antimage g2").forbids("d2d5 d2a2 d2g2");
}

#[test]
fn a_summoner_uses_whichever_of_its_anchors_is_on_the_board() {
    start("Summoner a2, Rook d2", "")
        .play("a2d2")
        .leaves("Summoner a2, Rook a5", "");
    start("Summoner a7, Rook d7", "")
        .play("a7d7")
        .leaves("Summoner a7, Rook a2", "");
}

#[test]
fn with_its_anchor_off_the_board_a_unit_fetches_nothing() {
    start("Nexus d8, Rook a8", "").forbids("d8a8");
}

#[test]
fn a_beacon_fetches_allied_minions_and_champions_within_its_range() {
    start(
        "Beacon d2, Rook a5, Pawn e2, Rook d6, Tree c2, King e1",
        "Rook f2",
    )
    .reaches("d2", "a5 e2")
    .play("d2a5")
    .leaves(
        "Beacon d2, Rook d3, Pawn e2, Rook d6, Tree c2, King e1",
        "Rook f2",
    );
}

#[test]
fn a_gravity_mage_drags_as_far_as_it_can_and_stops_on_the_anchor() {
    start("GravityMage d1", "Rook b5")
        .play("d1b5")
        .leaves("GravityMage d1", "Rook d5")
        .morale_moved(-1, 0);
    start("GravityMage d1, Pawn d5, Rook f5", "")
        .play("d1f5")
        .leaves("GravityMage d1, Pawn d5, Rook e5", "");
}

#[test]
fn a_drag_that_moves_nothing_is_illegal() {
    start("GravityMage d1, Pawn d5", "Rook c5, Rook b5").forbids("d1c5 d1b5");
}

#[test]
fn a_drag_pulls_towards_an_anchor_that_is_off_the_board() {
    start("GravityMage+++ d5", "Rook d7")
        .play("d5d7")
        .leaves("GravityMage+++ d5", "Rook d8");
}

#[test]
fn of_two_anchors_on_the_board_the_first_in_scan_order_counts() {
    // Gluttony gains the Summoner's anchor ahead of it, and the Portal's behind.
    start("Gluttony d1, Rook e1, Knight e5", "Summoner d2, Portal e2")
        .play("d1d2 - d2e2 - e2f4")
        .leaves("Gluttony e2, Rook f4, Knight e5", "");
}
