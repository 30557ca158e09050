//! Quality, caps, die sizes and the class rules that the reference cases leave out.

use super::*;

#[test]
fn the_tables_are_complete_and_name_only_known_classes() {
    assert_eq!(RULES.classes.len(), 31);
    let classes = Classes::default();
    let in_matchups = RULES
        .classes
        .iter()
        .flat_map(|class| class.matchups.values().flatten());
    let in_doctrines = Doctrine::ALL
        .iter()
        .flat_map(|doctrine| doctrine.rules().only.iter().chain(&doctrine.rules().except));
    let in_actions = NearbyAction::ALL.iter().map(|action| &action.rules().class);
    let in_policies = gm::Policy::ALL
        .iter()
        .flat_map(|policy| &policy.rules().dice)
        .flat_map(|bonus| &bonus.only);
    for id in in_matchups
        .chain(in_doctrines)
        .chain(in_actions)
        .chain(in_policies)
    {
        assert!(id.is_wildcard() || classes.find(id).is_some(), "{id:?}");
    }
    assert_eq!(RULES.weather.next.len(), Tag::ALL.len());
    assert_eq!(
        RULES
            .weather
            .wild_events
            .iter()
            .map(|events| events.titles.len())
            .collect::<Vec<_>>(),
        [50, 20, 20]
    );
}

#[test]
fn quality_follows_total_dice() {
    let quality = |text| {
        described(text)
            .quality()
            .map(|quality| quality.name.as_str())
    };
    assert_eq!(quality("swords:49/9"), None);
    assert_eq!(quality("swords:0/200"), None);
    assert_eq!(quality("swords:100/0"), Some("Squalid"));
    assert_eq!(quality("swords:149/59"), Some("Poor"));
    assert_eq!(quality("swords:150/100"), Some("Very Wealthy"));
    assert_eq!(quality("undead:500/100"), Some("Mythical"));
}

#[test]
fn an_army_over_its_ceiling_cannot_fight_even_with_a_cap_override() {
    let mut war = plain("swords:100/60", "rebels:200/40");
    orders(&mut war, Defender).cap_override = true;
    assert_eq!(
        fought(&mut war, &mut Dice::new(1)),
        Err(Refusal::OverCeiling {
            role: Defender,
            dice: 8,
            ceiling: 7
        })
    );
    assert!(war.history.is_empty());
}

#[test]
fn over_cap_lifts_the_roll_cap_and_an_override_lifts_both() {
    let mut war = plain("grail:500/100", "grail:500/100");
    war.settings.allow_over_cap = true;
    assert_eq!(
        (
            pool(&war, Attacker).max_to_roll,
            pool(&war, Defender).max_to_roll
        ),
        (12, 10)
    );
    orders(&mut war, Defender).cap_override = true;
    assert_eq!(pool(&war, Defender).max_to_roll, 20);
}

#[test]
fn legacy_caps_before_and_after_the_manual_dice() {
    let mut war = plain("grail:500/100", "grail:500/100");
    war.settings.pool_mode = PoolMode::Legacy;
    orders(&mut war, Attacker).manual_dice = -2;
    orders(&mut war, Defender).manual_dice = 3;
    assert_eq!((usable(&war, Attacker), usable(&war, Defender)), (8, 8));
    war.settings.allow_over_cap = true;
    assert_eq!(usable(&war, Defender), 11);
}

#[test]
fn a_defender_with_dice_rolls_at_least_one() {
    let mut war = plain("grail:100/60", "grail:100/60");
    Role::BOTH
        .into_iter()
        .for_each(|role| orders(&mut war, role).dice_to_roll = Some(0));
    assert_eq!(
        Role::BOTH.map(|role| pool(&war, role).to_roll.count()),
        [0, 1]
    );
}

#[test]
fn die_sizes_follow_class_enemy_and_doctrine() {
    for (attacker, defender, die) in [
        ("siege:100/60", "mages:100/60", Die::D8),
        ("builders:100/60", "mages:100/60", Die::D4),
        ("builders:100/60", "pikes:100/60", Die::D6),
        ("warforged:100/60", "swords:100/60", Die::D10),
        ("warforged:100/60", "cavalry:100/60", Die::D6),
        ("warforged:100/60+heavy_artillery", "undead:100/60", Die::D6),
        (
            "mages:100/90+heavy_artillery",
            "pikes:100/60+anti_magic",
            Die::D6,
        ),
    ] {
        assert_eq!(
            pool(&plain(attacker, defender), Attacker)
                .to_roll
                .dice()
                .next(),
            Some(die),
            "{attacker}"
        );
    }
}

#[test]
fn a_die_override_wins_and_takes_the_gunners_d10s_with_it() {
    let mut war = plain("gunners:40/70", "mages:100/60");
    orders(&mut war, Attacker).die = Some(Die::D8);
    assert_eq!(pool(&war, Attacker).to_roll.to_string(), "7d8");
}

#[test]
fn context_gives_dice_even_with_nearby_armies_off() {
    let mut war = plain("bandits:100/60", "forest-fey:100/60");
    war.settings.nearby = false;
    flag(&mut war, Attacker, Flag::Hidden);
    flag(&mut war, Defender, Flag::Forest);
    assert_eq!(
        Role::BOTH.map(|role| dice_from(&war, role, LineSource::Context)),
        [1, 3]
    );
    flag(&mut war, Attacker, Flag::Exposed);
    assert_eq!(dice_from(&war, Attacker, LineSource::Context), 0);
    let mut war = plain("pikes:100/60", "pikes:100/60");
    flag(&mut war, Attacker, Flag::Flanked);
    assert_eq!(
        Role::BOTH.map(|role| dice_from(&war, role, LineSource::Context)),
        [-1, 0]
    );
}

#[test]
fn riders_come_on_top_of_matchups() {
    let war = plain("snow-elves:100/60", "treants:100/60");
    assert_eq!(
        Role::BOTH.map(|role| dice_from(&war, role, LineSource::Matchup)),
        [1 + 1, -3 - 1]
    );
    let war = plain("fire-cult:100/60", "snow-elves:100/60");
    assert_eq!(
        Role::BOTH.map(|role| dice_from(&war, role, LineSource::Matchup)),
        [1 + 1, -3 - 1]
    );
}

#[test]
fn ammunition_is_wasted_on_an_enemy_that_shrugs_it_off() {
    // Immune, resistant and fond of it, and then one more.
    let war = plain("archers:100/60+elemental_ammunition:fire", "fiends:100/60");
    assert_eq!(
        dice_from(&war, Attacker, LineSource::Doctrine),
        -3 - 1 - 1 - 1
    );
}

#[test]
fn the_largest_armies_neither_overflow_nor_roll_for_ever() {
    let mut war = plain(
        "undead:1000000000/1000000000",
        "fiends:1000000000/1000000000",
    );
    orders(&mut war, Attacker).cap_override = true;
    orders(&mut war, Attacker).manual_dice = i16::MAX;
    assert_eq!(
        fought(&mut war, &mut Dice::new(1))
            .unwrap()
            .sides
            .attacker
            .dice
            .len(),
        1000
    );
}

#[test]
fn a_gms_class_is_taken_for_the_one_that_it_is_like() {
    let mut war = plain("cavalry:100/60", "pikes:100/60");
    let id = war
        .classes
        .add("Boar Riders", &ClassId::new("cavalry"))
        .unwrap();
    army(&mut war, Attacker).class = id.clone();
    assert_eq!(
        Role::BOTH.map(|role| dice_from(&war, role, LineSource::Matchup)),
        [-1, 3]
    );
    war.classes
        .rename(&ClassId::new("pikes"), "Hedgehogs")
        .unwrap();
    assert!(
        pool(&war, Attacker)
            .lines
            .iter()
            .any(|line| line.label == "Vulnerable to Hedgehogs")
    );
    assert_eq!(
        war.classes.add("hedgehogs", &id),
        Err(Refusal::NameTaken("hedgehogs".into()))
    );
    assert_eq!(war.delete_class(&id), Err(Refusal::ClassInUse));
}
