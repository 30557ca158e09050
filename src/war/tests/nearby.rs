//! Assisting and hindering.

use super::*;
use crate::war::nearby::Range;

fn nearby_dice(war: &War, role: Role) -> i32 {
    dice_from(war, role, LineSource::Nearby)
}

#[test]
fn an_entry_needs_its_class_range_and_side() {
    let mut war = plain("swords:100/60", "swords:100/60");
    nearby(&mut war, Attacker, "archers:1/1", NearbyAction::ArcherCover);
    nearby(&mut war, Defender, "swords:1/1", NearbyAction::ArcherCover);
    nearby(&mut war, Defender, "archers:1/1", NearbyAction::ArcherCover).range = Range::Adjacent;
    assert_eq!(Role::BOTH.map(|role| nearby_dice(&war, role)), [0, 0]);
}

#[test]
fn entries_stack_up_to_the_cap() {
    let mut war = plain("swords:100/60", "swords:100/60");
    for _ in 0..3 {
        nearby(
            &mut war,
            Defender,
            "mages:1/1",
            NearbyAction::MageWardScreen,
        );
    }
    nearby(
        &mut war,
        Defender,
        "shield-brethren:1/1",
        NearbyAction::ShieldAura,
    );
    nearby(
        &mut war,
        Defender,
        "builders:1/1",
        NearbyAction::BuilderRepair,
    );
    assert_eq!(nearby_dice(&war, Defender), 6);
    war.settings.nearby_cap = 20;
    assert_eq!(nearby_dice(&war, Defender), 8);
    war.settings.nearby = false;
    assert_eq!(nearby_dice(&war, Defender), 0);
}

#[test]
fn anti_magic_nearby_stops_a_volley_except_in_wild_magic() {
    for (weather, dice) in [("DRY 1 12", 0), ("WILD_MAGIC_STORM 1 12", -1)] {
        let mut war = staged("spies:100/60", "swords:100/60", weather);
        nearby(
            &mut war,
            Attacker,
            "mages:1/1",
            NearbyAction::MageArcaneVolley,
        );
        nearby(
            &mut war,
            Attacker,
            "swords:1/1+anti_magic",
            NearbyAction::ShieldAura,
        );
        assert_eq!(nearby_dice(&war, Attacker), dice);
    }
}

#[test]
fn assassins_must_be_hidden_themselves_or_with_the_enemy() {
    let mut war = plain("grail:100/60", "grail:100/60");
    nearby(
        &mut war,
        Attacker,
        "assassins:1/1",
        NearbyAction::AssassinRemoveHighest,
    );
    assert_eq!(losses(&rolled(&mut war, &[6, 2, 2, 2, 2], &[3])), (0, 20));
    flag(&mut war, Defender, Flag::Hidden);
    assert_eq!(losses(&rolled(&mut war, &[6, 2, 2, 2, 2], &[3])), (10, 0));
}

#[test]
fn spies_can_leave_no_pairs_and_then_the_defender_wins() {
    let mut war = plain("grail:100/60", "grail:100/60");
    nearby(
        &mut war,
        Defender,
        "spies:1/1",
        NearbyAction::SpyRemoveLowest,
    );
    let round = rolled(&mut war, &[6; 5], &[1]);
    assert_eq!((losses(&round), round.winner), ((0, 0), Defender));
}

#[test]
fn siege_preparation_pays_from_the_next_round() {
    let mut war = plain("siege:100/60", "grail:500/60");
    nearby(
        &mut war,
        Attacker,
        "builders:1/1",
        NearbyAction::BuilderSiegePrep,
    );
    assert_eq!(nearby_dice(&war, Attacker), 0);
    rolled(&mut war, &[6; 5], &[1]);
    orders(&mut war, Attacker).assist.clear();
    assert_eq!(nearby_dice(&war, Attacker), 1);
    rolled(&mut war, &[6; 5], &[1]);
    assert_eq!(nearby_dice(&war, Attacker), 0);
}

#[test]
fn stolen_str_is_gained_in_full_for_one_round() {
    let mut war = plain("grail:100/60", "grail:500/1");
    nearby(
        &mut war,
        Defender,
        "mels-army:1/1",
        NearbyAction::MelStealStr,
    )
    .hidden = true;
    let round = fought(&mut war, &mut Dice::new(5)).unwrap();
    let theft = &round.context().unwrap().thefts[0];
    assert_eq!(
        (theft.die, theft.amount),
        (Die::D10, 2 * u32::from(theft.roll))
    );
    assert_eq!(
        round.sides.attacker.lines[1].label,
        format!("STR {}", 60 + theft.amount)
    );
    assert_eq!(round.sides.defender.lines[1].label, "STR 0");
    assert_eq!(Role::BOTH.map(|role| army(&mut war, role).str), [60, 1]);
}

#[test]
fn restored_size_is_kept() {
    let mut war = plain("grail:100/60", "grail:100/60");
    nearby(
        &mut war,
        Defender,
        "forest-fey:1/1",
        NearbyAction::ForestRestore,
    );
    assert_eq!(sizes(&rolled(&mut war, &[1; 5], &[6])), (80, 110));
}

#[test]
fn treants_surprise_only_from_an_unreported_forest() {
    let mut war = plain("swords:100/60", "swords:100/60");
    nearby(
        &mut war,
        Attacker,
        "treants:1/1",
        NearbyAction::TreantHiddenSurprise,
    )
    .hidden = true;
    assert_eq!(nearby_dice(&war, Attacker), 0);
    flag(&mut war, Attacker, Flag::Forest);
    assert_eq!(nearby_dice(&war, Attacker), -3);
    flag(&mut war, Attacker, Flag::Exposed);
    assert_eq!(nearby_dice(&war, Attacker), 0);
}

#[test]
fn a_zone_swaps_the_worth_of_one_weather_for_another() {
    // Archers dislike the heavy clouds that an eclipse implies, and like a clear day.
    let mut war = staged("archers:100/60", "swords:100/60", "SOLAR_ECLIPSE 2 12");
    nearby(
        &mut war,
        Attacker,
        "mages:1/1+battlefield_weavers",
        NearbyAction::BattlefieldWeaversZone,
    )
    .zone = Some(Tag::Clear);
    assert_eq!(nearby_dice(&war, Attacker), 2 + 2);
}

#[test]
fn wards_cancel_each_deadly_doctrine() {
    let mut war = plain("undead:100/60", "siege:100/60+anti_magic+heavy_artillery");
    nearby(
        &mut war,
        Attacker,
        "mages:1/1+ward_smiths",
        NearbyAction::WardSmithsGuard,
    );
    assert_eq!(
        (
            dice_from(&war, Attacker, LineSource::Matchup),
            nearby_dice(&war, Attacker)
        ),
        (-6, 6)
    );
}
