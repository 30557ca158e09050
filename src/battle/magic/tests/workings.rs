//! What the parts of a spell do: areas, buffs, bless, summons and the rarer workings.

use super::*;
use crate::battle::{Ability, Condition, Side, Square, Stat};

fn casting(level: u8, spell: &str) -> Drill {
    Drill::mage(&format!(
        r#"paths: {{Astral: {level}}}, script: [Cast("Test"), Hold, Hold, Hold]"#
    ))
    .spell(spell)
}

fn blasts(run: &Run) -> Vec<&[Square]> {
    run.events()
        .filter_map(|event| {
            if let Event::Blast(blast) = event {
                Some(&blast.squares[..])
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn amount_area_and_count_grow_with_the_caster() {
    let spell = "range: 20, precision: 100, count: (1, 1), parts: [(amount: (16, 2), area: Squares((3, 1)))]";
    let run = casting(3, spell).targets("Rock", 3).run(1);
    assert_eq!(
        blasts(&run)
            .iter()
            .map(|squares| squares.len())
            .collect::<Vec<_>>(),
        [5, 5, 5]
    );
    assert!(
        run.events()
            .any(|event| matches!(event, Event::Wound(wound) if wound.damage.value() == 20))
    );
}

#[test]
fn each_projectile_costs_a_point_of_precision_up_to_five() {
    let precision = |count: u8| {
        let run = casting(
            1,
            &format!("range: 20, precision: 2, count: {count}, parts: [(amount: 9)]"),
        )
        .targets("Rock", 3)
        .run(1);
        run.events().find_map(|event| {
            if let Event::Launch(flight) = event {
                Some(flight.precision)
            } else {
                None
            }
        })
    };
    assert_eq!([1, 3, 9].map(precision), [Some(11), Some(9), Some(7)]);
}

#[test]
fn a_scattering_spell_lands_at_most_a_square_off_for_each_step() {
    let run = casting(
        1,
        "range: 20, precision: 100, scatter: 1, count: 200, parts: [(amount: 1, area: Squares(1))]",
    )
    .targets("Rock", 1)
    .run(1);
    let mut squares = blasts(&run).concat();
    squares.sort();
    squares.dedup();
    assert_eq!(squares, Square::new(44, 20).block(1).collect::<Vec<_>>());
}

#[test]
fn two_spells_do_not_raise_one_ability_twice_but_a_spell_adds_to_an_item() {
    let mage = r#"paths: {Earth: 3, Astral: 1}, items: ["Girdle of Toil"], script: [Cast("Ox Strength"), Cast("Test")]"#;
    let mut run = Drill::mage(mage)
        .researched()
        .spell("parts: [(work: Buff([Strength(4), Luck]))]")
        .run(2);
    let profile = run.profile(MAGE);
    assert_eq!(
        (profile.stat(Stat::Strength), profile.has(Ability::Luck)),
        (10 + 2 + 4, true)
    );
}

#[test]
fn a_fire_shield_and_mirror_images_grow_with_their_caster() {
    let mage = r#"paths: {Fire: 3, Air: 2}, script: [Cast("Mantle of Flame"), Cast("Many Faces")]"#;
    let profile = Drill::mage(mage).researched().run(2).profile(MAGE);
    assert_eq!(
        [Ability::FireShield, Ability::MirrorImage].map(|ability| profile.of(ability)),
        [11, 4]
    );
}

#[test]
fn a_bless_reaches_only_the_sacred_and_its_effects_add_up() {
    let squads = r#"squads: [(unit: "Idol", count: 1, with: [("Post", 1)], at: (28, 20), edits: (stats: {Morale: 12}))]"#;
    let drill = Drill::mage(&format!(
        r#"paths: {{Holy: 1}}, script: [Cast("Benediction")], {squads}"#
    ));
    let mut run = drill
        .army(r#"bless: ["Keen Edge", "Keen Edge", "Knitting Bones"]"#)
        .run(1);
    let [idol, post] = [1, 2].map(|unit| run.profile(UnitId(unit)));
    assert_eq!([idol.stat(Stat::Attack), post.stat(Stat::Attack)], [12, 10]);
    assert_eq!([idol.stat(Stat::Morale), post.stat(Stat::Morale)], [13, 12]);
    assert!(!idol.has(Ability::Regeneration));
}

#[test]
fn a_god_in_its_dominion_blesses_all_and_its_death_ends_the_incarnate_part() {
    let god = r#"edits: (traits: [Divine]), squads: [(unit: "Idol", count: 1)]"#;
    let drill = Drill::mage(god)
        .commander(r#"unit: "Post""#)
        .army(r#"bless: ["Keen Edge", "Fortune"]"#);
    assert!(!drill.run(1).profile(UnitId(1)).has(Ability::Luck));
    let mut run = drill.army("candles: 1").run(1);
    assert!(run.profile(UnitId(1)).has(Ability::Luck));
    run.kill(MAGE);
    let idol = run.profile(UnitId(1));
    assert_eq!(
        (idol.has(Ability::Luck), idol.stat(Stat::Attack)),
        (false, 11)
    );
}

#[test]
fn summons_come_beside_the_caster_and_wild_ones_at_the_edge_on_no_side() {
    let spell = r#"parts: [(work: Summon(who: Unit("Idol")), amount: (2, 1)), (work: Summon(who: Unit("Bones"), at: Edge, wild: true), amount: 1)]"#;
    let mut run = casting(3, spell).run(1);
    let (idols, wild) = (run.all("Idol"), run.all("Bones")[0]);
    run.with(|fight| {
        assert_eq!(idols.len(), 4);
        assert!(idols.iter().all(|&idol| fight.side(idol) == Side::Attacker
            && fight.square(idol).distance(fight.square(MAGE)) <= 2));
        let (x, y) = fight.square(wild).xy();
        assert!(fight.side(wild) == Side::Wild && ([0, 79].contains(&x) || [0, 39].contains(&y)));
    });
}

#[test]
fn a_victim_can_be_transformed_sent_home_or_banished() {
    let fate = |work: &str| {
        casting(1, &format!("range: 20, precision: 100, parts: [(work: {work}, flags: [OnlyEnemies, IgnoresShields])]")).targets("Idol", 1).run(1)
    };
    assert_eq!(fate(r#"Polymorph("Bones")"#).all("Bones").len(), 1);
    assert!(
        fate("Banish")
            .events()
            .any(|event| matches!(event, Event::Death { .. }))
    );
    let home = casting(1, "parts: [(work: SendHome)]").run(1);
    assert!(
        home.events()
            .any(|event| matches!(event, Event::Leave { unit: MAGE }))
    );
}

#[test]
fn a_blink_moves_its_caster_within_its_reach() {
    let mut run = casting(1, "parts: [(work: Blink, amount: 9)]").run(1);
    assert!((1..=9).contains(&run.with(|fight| fight.square(MAGE).distance(Square::new(30, 20)))));
}

#[test]
fn in_stopped_time_the_caster_fits_five_rounds_into_half_of_one() {
    let script = r#"paths: {Astral: 9}, gems: {Astral: 2}, script: [Cast("Stopped Clock"), Cast("Test"), Cast("Test"), Cast("Test"), Cast("Test")]"#;
    let mut run = Drill::mage(script)
        .researched()
        .spell("parts: [(work: Strike(Heal))]")
        .run(2);
    let ticks: Vec<u32> = run
        .magic()
        .filter(|(_, event)| matches!(event, MagicEvent::Cast { .. }))
        .map(|(tick, _)| tick)
        .collect();
    assert!(ticks[4] - ticks[0] < 3750);
    assert!(!run.with(|fight| fight.is(MAGE, Condition::OutOfTime)));
}

#[test]
fn sparing_its_user_works_in_an_area_but_not_on_the_whole_field() {
    for (area, hp) in [("Squares(1)", 100), ("Field(100)", 95)] {
        let spell = format!("parts: [(amount: 5, area: {area}, flags: [True, SparesUser])]");
        assert_eq!(casting(1, &spell).run(1).with(|fight| fight.hp(MAGE)), hp);
    }
}

#[test]
fn no_skill_grows_a_spell_past_the_limits() {
    let spell = "count: (1, 100), parts: [(work: Strike(Heal), area: Squares((1, 100)))]";
    let run = casting(20, spell).run(1);
    let areas: Vec<usize> = blasts(&run).iter().map(|squares| squares.len()).collect();
    assert_eq!(areas, [1000; 10]);
}

#[test]
fn an_innate_caster_goes_on_to_its_order_while_it_casts_its_script() {
    let mage = r#"unit: "Spearman", at: (30, 20), paths: {Astral: 1}, edits: (traits: [InnateCaster(1)]),
        script: [Cast("Test"), Cast("Test")], order: Attack"#;
    let drill = Drill::default()
        .commander(mage)
        .enemy(r#"unit: "Post", at: (0, 20)"#);
    let mut run = drill.spell("parts: [(work: Strike(Heal))]").run(1);
    assert_eq!(run.casts(MAGE).len(), 1);
    assert!(run.with(|fight| fight.square(MAGE).x) > 30);
}

#[test]
fn a_nation_knows_its_own_spells_in_any_letter_case() {
    let spell = &ROSTER.spells["Danse Macabre"];
    assert!(spell.is_known_to(Some("ossuary")) && !spell.is_known_to(Some("Aldmark")));
}
