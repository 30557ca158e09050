//! Goals, stars, the typical battle, and the account of a defeat.

use super::{attempt, setup, toll};
use crate::battle::challenge::{Challenge, Defeat, Goal, Setback, Star, next};
use crate::battle::{CommanderOrder, Playback, Side, Squad, fight};
use crate::files::{LevelInfo, LevelMode};

fn defeat(challenge: &Challenge) -> (Defeat, Playback) {
    let attempt = attempt(challenge);
    assert_eq!((attempt.wins(), attempt.star_count()), (0, 0));
    let setup = setup(challenge, &challenge.battle.attacker);
    let playback = Playback::record(setup, attempt.typical_seed);
    (Defeat::of(&challenge.goal, &playback), playback)
}

fn squad(unit: &str, count: u32) -> Squad {
    Squad {
        unit: unit.to_owned(),
        count,
        ..Squad::default()
    }
}

/// Ten levies and two commanders, who all attack thirty templars.
fn hopeless() -> Challenge {
    let mut challenge = toll();
    challenge.battle.defender.commanders[0].squads = vec![squad("Dawn Templar", 30)];
    let commanders = &mut challenge.battle.attacker.commanders;
    commanders[0].squads = vec![squad("Levy", 10)];
    commanders[1].at = Some((31, 20));
    commanders[1].order = Some(CommanderOrder::Attack);
    challenge
}

#[test]
fn each_star_is_earned_at_its_limit_and_missed_beyond_it() {
    let mut challenge = toll();
    let first = attempt(&challenge);
    assert_eq!(first.battles, [true; 20]);
    (challenge.stars.thrift, challenge.stars.losses) = (first.cost, first.dead);
    assert_eq!(attempt(&challenge).stars, Star::ALL);
    challenge.stars.thrift -= 1;
    assert_eq!(attempt(&challenge).stars, [Star::Victory, Star::FewLosses]);

    // Levies beat a few huscarls, but not without loss.
    let mut challenge = toll();
    challenge.battle.attacker.commanders[0].squads = vec![squad("Levy", 33)];
    challenge.battle.defender.commanders[0].squads = vec![squad("Huscarl", 6)];
    let bloody = attempt(&challenge);
    assert!(bloody.is_won() && bloody.dead > 0, "{bloody:?}");
    challenge.stars.losses = bloody.dead - 1;
    assert_eq!(attempt(&challenge).stars, [Star::Victory, Star::Thrift]);
}

#[test]
fn a_cheap_army_that_loses_earns_no_star() {
    let mut challenge = hopeless();
    challenge.stars.losses = 100;
    let attempt = attempt(&challenge);
    assert!(attempt.cost <= challenge.stars.thrift);
    assert_eq!(attempt.stars, []);
}

#[test]
fn the_typical_battle_has_the_median_dead_and_is_the_same_every_time() {
    let challenge = hopeless();
    let (result, setup) = (
        attempt(&challenge),
        setup(&challenge, &challenge.battle.attacker),
    );
    let mut dead: Vec<_> = (1..=20)
        .map(|seed| fight(&setup, seed).attacker.dead)
        .collect();
    assert_eq!(dead[result.typical_seed as usize - 1], result.dead);
    dead.sort();
    assert_eq!(result.dead, dead[10]);
    assert_eq!(attempt(&challenge), result);
}

#[test]
fn a_defeat_accounts_for_every_death_and_names_the_deadliest_enemy_first() {
    let (defeat, playback) = defeat(&hopeless());
    let kills: Vec<_> = defeat.killers.iter().map(|killer| killer.kills).collect();
    assert_eq!(
        kills.iter().sum::<u64>(),
        u64::from(playback.outcome().unwrap().attacker.dead)
    );
    assert!(kills.is_sorted_by(|a, b| a >= b));
    let (side, kind) = defeat.killers[0].by.unwrap();
    let name = playback.setup().units[kind].name.as_str();
    assert_eq!((side, name), (Side::Defender, "Dawn Templar"));
    assert!(["Lance", "Hallowed Sword", "Hoof"].contains(&defeat.killers[0].means.as_str()));
    let is_edda =
        |setback: &Setback| matches!(setback, Setback::WardDied { name, .. } if name == "Edda");
    assert!(defeat.setbacks.iter().any(is_edda), "{defeat:?}");
}

#[test]
fn holding_the_field_too_late_is_a_defeat() {
    let mut challenge = toll();
    challenge.goal = Goal::WinBy(1);
    let (defeat, playback) = defeat(&challenge);
    let round = playback.outcome().unwrap().rounds;
    assert_eq!(
        defeat.setbacks.last(),
        Some(&Setback::TooSlow { round, limit: 1 })
    );
    challenge.goal = Goal::WinBy(150);
    assert!(attempt(&challenge).is_won());
}

#[test]
fn holding_the_field_is_not_enough_if_the_target_runs() {
    let mut challenge = toll();
    challenge.goal = Goal::Kill("Rauf".to_owned());
    let rauf = &mut challenge.battle.defender.commanders[0];
    (rauf.at, rauf.order) = (Some((10, 20)), Some(CommanderOrder::Retreat));
    let (defeat, playback) = defeat(&challenge);
    assert_eq!(playback.outcome().unwrap().winner, Side::Attacker);
    assert_eq!(
        defeat.setbacks.last().unwrap().to_string(),
        "Rauf ran from the field alive."
    );
}

#[test]
fn the_next_is_the_first_not_won_and_then_the_first_short_of_stars() {
    let levels = ["a", "b", "c"].map(|name| LevelInfo {
        name: name.to_owned(),
        mode: LevelMode::Challenge,
        about: String::new(),
        title: String::new(),
        built_in: true,
    });
    let after = |stars: [u8; 3]| {
        let of = |name: &str| stars[usize::from(name.as_bytes()[0] - b'a')];
        next(&levels, of).map(|level| level.name.as_str())
    };
    assert_eq!(after([0, 0, 0]), Some("a"));
    assert_eq!(after([1, 3, 0]), Some("c"));
    assert_eq!(after([3, 2, 1]), Some("b"));
    assert_eq!(after([3, 3, 3]), None);
}
