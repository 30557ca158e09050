//! Rituals that a player writes.

use super::*;
use crate::campaign::event::{FortuneEvent, News};
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::{effects, magic};
use crate::files::Source;

fn rules_with(fields: &str) -> Result<Rules, String> {
    let text = format!(
        "Lore(version: 1, rituals: {{\n\"Mine\": (school: (Evocation, 1), path: (Fire, 1), gems: 1,\n{fields},\n)}})"
    );
    let mut rules = Rules::clone(&RULES);
    let added = rules.add_file(&Source::new("mine.ron", text));
    added.map(|_| rules).map_err(|error| error.to_string())
}

fn after_casting(does: &str) -> Campaign {
    let mut campaign = lands();
    campaign.rules = Arc::new(rules_with(&format!("does: [{does}]")).unwrap());
    let mage = campaign.adept(RED, HOME, "Mine");
    campaign.cast_now(mage, Casting::of("Mine"));
    campaign
}

#[test]
fn formulas_are_arithmetic_on_whole_numbers() {
    let (campaign, context) = (lands(), EffectContext::new(RED, HOME));
    let values = [
        ("2 + 3 * 4 - 10 / 4", 12),
        ("-(2 + 3) * -2", 10),
        ("10 - 3 - 2", 5),
        ("7 / 0", 0),
        ("min(3, max(1, 2)) + 3d1 + d(0) + d1!", 6),
        ("1 < 2 and not 2 <= 1 or 0", 1),
        ("not hostile and own and population == 10000", 1),
        ("100000000 * 100000000 * 100000000", 100_000_000),
        ("nation('Aldmark') + is('Wolf') + Undead + level", 1),
    ];
    for (text, value) in values {
        assert_eq!(
            effects::fixed_value_of(&campaign, &text.parse::<Formula>().unwrap(), &context),
            value,
            "{text}"
        );
    }
}

#[test]
fn a_bad_ritual_is_refused_with_its_place_and_cause() {
    let problems = [
        (
            r#"does: [Gold("2 +")]"#,
            "in the formula \"2 +\", something is missing at the end",
        ),
        (r#"does: [Gold("(2 é")]"#, "\")\" is missing"),
        (r#"does: [Gold("101d6")]"#, "at most 100 dice"),
        (r#"does: [Gold("Flyng")]"#, "did you mean \"Flying\"?"),
        (
            r#"does: [Gold("2 * levl")]"#,
            "unknown word \"levl\"; did you mean \"level\"?",
        ),
        (r#"does: [Let("level", 1)]"#, "\"level\" cannot be a name"),
        (
            r#"does: [Summon(of: ["Wolff"])]"#,
            "rituals, Mine, does: unknown unit \"Wolff\"",
        ),
        (r#"does: [Smmon(of: ["Wolf"])]"#, "did you mean \"Summon\"?"),
        ("does: [Table([(0, [Slay])])]", "a weight of 0"),
        ("does: [Attack(host: [])]", "a host summons nobody"),
        (
            "does: [Provinces(then: [Provinces(then: [Free])])]",
            "cannot be searched again",
        ),
        (
            "does: [Attack(host: [Locals(1)], won: [Provinces(then: [Free])])]",
            "cannot be searched again",
        ),
        (
            "does: [Attack(host: [Locals(1)], won: [Attack(host: [Locals(1)])])]",
            "a fight cannot start",
        ),
        (
            &format!("does: [{}Slay{}]", "If(1, [".repeat(9), "])".repeat(9)),
            "more than 8 deep",
        ),
        ("does: []", "it does nothing"),
        (
            "range: 21, does: [Slay]",
            "range is 21, but must be from 0 to 20",
        ),
        (
            r#"needs: {"luck": "d2 == 1"}, does: [Slay]"#,
            "cannot have dice here",
        ),
        (
            "global: (scales: [(scale: Wall, by: 1)])",
            "Wall is not a scale",
        ),
        ("global: (), dispels: true", "only one of"),
    ];
    for (fields, cause) in problems {
        let error = rules_with(fields).unwrap_err();
        let is_placed = error.starts_with("mine.ron:3:") || error.starts_with("mine.ron:2:");
        assert!(is_placed && error.contains(cause), "{fields}: {error}");
    }
}

#[test]
fn no_ritual_can_stall_a_month_or_flood_the_map() {
    let endless = r#"Repeat(100000000, [Repeat(100000000, [Let("x", "100d2!")])]), Gold(1)"#;
    let campaign = after_casting(endless);
    assert!(campaign[RED].gold == 1_000 && campaign.has_heard(RED, "the limit"));
    assert_eq!(
        after_casting(r#"Summon(of: ["Wolf"], count: 100000000)"#).number_of("Wolf"),
        1_000
    );
    let wars = after_casting(r#"Repeat(999, [Attack(host: [Summon(of: ["Wolf"])])])"#);
    assert_eq!(wars.hosts().len(), 20);
    let greed = after_casting("Repeat(9999, [Gold(100000000), Change(Population, 100000000)])");
    assert_eq!(
        (greed[RED].gold, greed[HOME].population),
        (1_000_000, 1_000_000)
    );
    assert!(greed[RED].reports[0].text.len() < 2_000);
}

#[test]
fn creatures_that_summon_their_own_kind_gain_sixty_commanders_a_month_at_most() {
    let text = r#"Lore(version: 1, influences: {"Breeding": (
        about: "It breeds.", of: Unit("Wolf"), monthly: [Summon(of: ["Wolf"], leads: true, count: 60)],
    )})"#;
    let (mut campaign, mut rules) = (lands(), Rules::clone(&RULES));
    rules
        .add_file(&Source::new("mine.ron", text.to_owned()))
        .unwrap();
    campaign.rules = Arc::new(rules);
    campaign.army(RED, HOME.0, "Wolf", &[]);
    (0..2).for_each(|_| turn::run_phase(&mut campaign, Phase::Globals));
    assert_eq!(campaign.leaders_of("Wolf"), 1 + 2 * 60);
}

#[test]
fn effects_need_no_caster() {
    let rules = rules_with(
        r#"does: [Change(Candles, 2), Gems(Air, "level + 3"), Item(["Gill Charm"]), Travel(Alone), Slay]"#,
    );
    let mut campaign = lands();
    let opening = News::of(FortuneEvent::Random {
        name: "An omen".into(),
        story: "A comet.".into(),
        province: HOME,
    });
    magic::apply_effects(
        &mut campaign,
        &rules.unwrap().data.rituals["Mine"].does,
        EffectContext::new(RED, HOME),
        Some(&opening),
    );
    assert_eq!(
        (
            campaign.candles_for(HOME, RED),
            campaign[RED].gems_of(Path::Air)
        ),
        (2, GEMS + 3)
    );
    assert!(campaign.has_heard(RED, "A comet. Candles +2. Air gems +3. Gained: Gill Charm."));
}

#[test]
fn the_manual_names_every_word_of_a_formula() {
    let manual = include_str!("../../../../docs/formats/rituals.md");
    for word in Word::facts() {
        assert!(manual.contains(&format!("`{word}`")), "{word}");
    }
}

#[test]
fn a_ritual_may_touch_a_dead_hero_who_is_forgotten_as_it_works() {
    let does = "does: [Units(of: FallenHeroes, then: [Age(1)]), Units(then: [Slay])]";
    let mut campaign = lands();
    campaign.rules = Arc::new(rules_with(does).unwrap());
    for _ in 0..10 {
        let hero = campaign.army(RED, 0, "Captain", &[]);
        campaign[hero].body.experience = 100;
        lifecycle::kill(&mut campaign, hero, Death::Slain);
    }
    let greater = campaign.army(BLUE, HOME.0, "Captain", &[]);
    campaign[greater].body.experience = 400;
    let mage = campaign.adept(RED, HOME, "Mine");
    campaign.cast_now(mage, Casting::of("Mine"));
    assert_eq!(lifecycle::dead_heroes(&campaign, RED).len(), 9);
}
