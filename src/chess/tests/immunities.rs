//! What each immunity forbids.

use super::scenario::{scenario, start};
use crate::chess::Status::{Frozen, Poisoned};

#[test]
fn status_immunity_refuses_every_status() {
    start("PoisonMage c4, FrostMage d2, Medusa f5", "MageTower d5").forbids("c4d5 d2d5 f5d5");
    start("Siren d1", "MageTower d5").forbids("d1d5");
}

#[test]
fn an_immunity_to_one_status_leaves_the_others() {
    start("Spider d4, FrostMage a5", "PoisonMage d5")
        .forbids("d4d5")
        .allows("a5d5");
    start("Spider d4, FrostMage a5", "FrostMephit d5")
        .allows("d4d5")
        .forbids("a5d5");
    start("Spider d4, Medusa f5, FrostMage a5", "Fireball d5")
        .forbids("d4d5 f5d5")
        .allows("a5d5");
    start("Siren d1, Spider c5", "PhoenixEgg d5")
        .forbids("d1d5")
        .allows("c5d5");
}

#[test]
fn enchant_void_and_null_pass_status_immunity() {
    start("Enchantress d3, MageTower d5", "")
        .play("d3d5")
        .enchanted("d5", true);
    start("VoidMage d3, NullMage c4", "MageTower d5").allows("d3d5 c4d5");
}

#[test]
fn magic_immunity_refuses_magic_of_either_side_and_envy() {
    start("Pyromancer d4, Envy c2, Ranger b3", "Hostage d5")
        .forbids("d4d5 c2d5")
        .allows("b3d5");
    start("Enchantress d3, WindMage b5, Hostage d5", "").forbids("d3d5 b5d5");
}

#[test]
fn ranged_immunity_refuses_ranged_abilities_of_either_side_but_not_melee() {
    start("Ranger b3, Rook a5", "Antimage d5")
        .forbids("b3d5")
        .allows("a5d5");
    start("Harpy d4, Antimage d5", "").forbids("d4d5");
}

#[test]
fn an_immovable_unit_cannot_be_swapped_pushed_or_compelled() {
    start("Apprentice d4, Ghost c5, Harpy e5, Phalanx d5", "").forbids("d4d5 c5d5 e5d5");
    start("Siren d1", "Phalanx d5").forbids("d1d5");
}

#[test]
fn minions_cannot_target_a_behemoth() {
    start("Pawn c4, Archer d3, Spider e5, Knight c3", "Behemoth d5")
        .forbids("c4d5 d3d5 e5d5")
        .allows("c3d5");
    start("Samurai d4", "Behemoth d5").leaves("Samurai d4", "Behemoth d5");
}

#[test]
fn minions_passives_still_reach_a_behemoth() {
    start("Behemoth d4", "Bomber d5")
        .play("d4d5")
        .leaves("", "");
    start("Behemoth d4", "Snake d5")
        .play("d4d5")
        .timer("d5", Poisoned, 5);
    start("Behemoth c4", "FrostMephit d5")
        .play("c4d5")
        .timer("d5", Frozen, 2);
}

#[test]
fn a_king_is_no_minion_to_a_behemoth() {
    start("King d4", "Behemoth d5").allows("d4d5");
}

#[test]
fn a_hostage_is_ignored_by_enemy_triggers() {
    start("Samurai d4, Lust b3", "Hostage d5").leaves("Samurai d4, Lust b3", "Hostage d5");
    start("Comet a1", "Rook e6, Hostage e7")
        .play("a1e6")
        .timer("e7", Frozen, 0);
}

#[test]
fn a_gnome_cannot_target_the_petrified() {
    scenario("Gnome d4", "Rook d5")
        .petrified("d5")
        .start()
        .until(7)
        .forbids("d4d5");
}
