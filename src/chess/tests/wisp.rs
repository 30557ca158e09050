//! The Wisp, which gives back whatever an enemy does to it.

use super::scenario::start;
use crate::chess::Status::{Compelled, Frozen, Petrified, Poisoned};

#[test]
fn killing_a_wisp_kills_the_killer() {
    start("Rook d1", "Wisp d5")
        .play("d1d5")
        .leaves("", "")
        .death_squares("d1", "d5");
    start("Ranger b3", "Wisp d5").play("b3d5").leaves("", "");
    start("Pyromancer d4", "Wisp d5")
        .play("d4d5")
        .leaves("", "");
    start("Samurai d4", "Wisp d5").leaves("", "");
}

#[test]
fn armour_and_guards_do_not_stop_a_reflection() {
    start("HauntedArmor d4, Guardian c6", "Wisp d5")
        .play("d4d5")
        .leaves("Guardian c6", "");
}

#[test]
fn a_wisp_ends_a_chain_of_leaps() {
    start("Toad d1", "Wisp d2, Rook d4")
        .play("d1d2")
        .leaves("", "Rook d4");
}

#[test]
fn a_rush_is_reflected_only_if_it_kills() {
    start("Taurus d1", "Wisp d4")
        .play("d1d4")
        .leaves("Taurus d6", "Wisp d7");
    start("Taurus d4", "Wisp d7").play("d4d7").leaves("", "");
}

#[test]
fn statuses_are_reflected_for_as_many_turns() {
    start("Spider d4", "Wisp d5")
        .play("d4d5")
        .timer("d5", Poisoned, 5)
        .timer("d4", Poisoned, 5);
    start("FrostMage d2", "Wisp d5")
        .play("d2d5")
        .timer("d5", Frozen, 5)
        .timer("d2", Frozen, 6);
    start("Medusa d3", "Wisp d5")
        .play("d3d5")
        .timer("d5", Petrified, 9)
        .timer("d3", Petrified, 10);
    start("StoneMage c4", "Wisp d5")
        .play("c4d5")
        .timer("c4", Petrified, 8)
        .morale_moved(-1, 0);
}

#[test]
fn the_actors_immunities_hold() {
    start("PoisonMage d3", "Wisp d5")
        .play("d3d5")
        .timer("d3", Poisoned, 0);
}

#[test]
fn a_compulsion_draws_both_together() {
    start("Siren d1", "Wisp d7")
        .play("d1d7")
        .timer("d1", Compelled, 6)
        .play("-")
        .leaves("Siren d2", "Wisp d6");
}

#[test]
fn a_push_sends_the_actor_the_full_distance_the_other_way() {
    start("WindMage d5", "Wisp d7")
        .play("d5d7")
        .leaves("WindMage d2", "Wisp d8")
        .morale_moved(-1, 0);
    start("Hydromancer d4", "Wisp d5")
        .play("d4d5")
        .leaves("Hydromancer d3", "Wisp d6")
        .timer("d3", Frozen, 4);
}

#[test]
fn whoever_transforms_a_wisp_is_transformed_for_its_side() {
    start("Dryad d4", "Wisp d5")
        .play("d4d5")
        .leaves("Sapling d5", "Sapling d4");
    start("SoulKeeper d4", "Wisp d5")
        .play("d4d5")
        .leaves("Ghost d5", "Ghost d4");
}

#[test]
fn envy_and_a_wisp_exchange_kinds() {
    start("Envy+ d2", "Wisp e5")
        .play("d2e5")
        .leaves("Wisp d2", "Envy+ e5");
}

#[test]
fn null_and_void_are_reflected() {
    start("NullMage c4", "Wisp d5")
        .play("c4d5")
        .worth("c4", 0)
        .morale_moved(-4, -4);
    start("VoidMage d3", "Wisp+++ d5, Rook b3")
        .play("d3d5 -")
        .forbids("d3b3")
        .allows("d3d4");
}

#[test]
fn pulls_fetches_drags_and_strikes_are_not_reflected() {
    start("Lust b3", "Wisp d5").leaves("Lust b3", "Wisp c4");
    start("Nexus d2", "Wisp d5")
        .play("d2d5")
        .leaves("Nexus d2", "Wisp d3");
    start("GravityMage d1", "Wisp b5")
        .play("d1b5")
        .leaves("GravityMage d1", "Wisp d5");
    start("Comet a1", "Wisp d5")
        .play("a1d5")
        .timer("d5", Frozen, 5)
        .morale_moved(-7, 0);
}

#[test]
fn an_allys_action_is_not_reflected() {
    start("WindMage d3, Wisp d5", "")
        .play("d3d5")
        .leaves("WindMage d3, Wisp d8", "");
}
