//! The war table's rules, one module a family, and the helpers that set a table for them.

mod campaign;
mod commands;
mod exchange;
mod nearby;
mod odds;
mod players;
mod pools;
mod reference;
mod roster;
mod rounds;
mod sheets;
mod storage;
mod weather;
mod workbooks;

use super::Role::{Attacker, Defender};
use super::*;
use crate::dice::Dice;

/// `class:size/STR+doctrine`
fn described(text: &str) -> Army {
    let mut parts = text.split('+');
    let (class, stats) = parts.next().unwrap().split_once(':').unwrap();
    let (size, str) = stats.split_once('/').unwrap();
    let class = Classes::default().parse(class).unwrap();
    Army {
        doctrines: ArmyDoctrine::parse_all(parts).unwrap(),
        ..Army::new(text, class, size.parse().unwrap(), str.parse().unwrap())
    }
}

/// Two armies under weather that stays: `FOG 2 22` or `ELEMENTAL_DISTURBANCE:Plasma 1 12`.
fn staged(attacker: &str, defender: &str, weather: &str) -> War {
    let mut war = War::new("Test");
    war.battle.load(Attacker, described(attacker));
    war.battle.load(Defender, described(defender));
    let [conditions, intensity, hour] = weather.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{weather}")
    };
    let (conditions, subtype) = conditions.split_once(':').unwrap_or((conditions, ""));
    war.weather = Weather {
        tag: Tag::find(conditions).unwrap_or(Tag::Phenomena),
        phenomenon: Phenomenon::find(conditions),
        subtype: Subtype::find(subtype),
        intensity: intensity.parse().unwrap(),
        hour: hour.parse().unwrap(),
        ..Weather::default()
    };
    war.calendar.auto_advance = false;
    war
}

/// In weather that no class minds.
fn plain(attacker: &str, defender: &str) -> War {
    staged(attacker, defender, "DRY 1 12")
}

fn orders(war: &mut War, role: Role) -> &mut Orders {
    &mut war.battle.sides[role].orders
}

fn army(war: &mut War, role: Role) -> &mut Army {
    war.battle.sides[role].army.as_mut().unwrap()
}

fn flag(war: &mut War, role: Role, flag: Flag) {
    orders(war, role).flags.insert(flag);
}

fn toggle(war: &mut War, role: Role, doctrine: Doctrine) {
    orders(war, role).toggles.insert(doctrine);
}

/// Saves an army, and has it take an action at a range that suits.
fn nearby<'a>(war: &'a mut War, role: Role, source: &str, action: NearbyAction) -> &'a mut Nearby {
    let source = Army {
        name: format!("Army {}", war.armies.len()),
        ..described(source)
    };
    let army = war.save_army(source).unwrap();
    let range = action.rules().reach.ranges()[0];
    let list = orders(war, role).nearby_mut(action.rules().list);
    list.push(Nearby {
        army,
        range,
        action: Some(action),
        ..Nearby::default()
    });
    list.last_mut().unwrap()
}

fn pool(war: &War, role: Role) -> Pool {
    PreparedFight::new(war.fight().unwrap()).preview()[role].clone()
}

fn usable(war: &War, role: Role) -> u32 {
    pool(war, role).usable.count()
}

fn dice_from(war: &War, role: Role, source: LineSource) -> i32 {
    pool(war, role)
        .lines
        .iter()
        .filter(|line| line.source == source)
        .map(|line| line.dice)
        .sum()
}

/// Fights a round in which each side rolls exactly these values.
fn rolled(war: &mut War, attack: &[u8], defence: &[u8]) -> Round {
    orders(war, Attacker).dice_to_roll = Some(attack.len() as u32);
    orders(war, Defender).dice_to_roll = Some(defence.len() as u32);
    war.play_round(
        Origin::Button,
        Sides::new(attack, defence),
        &mut Dice::new(1),
    )
    .unwrap()
    .clone()
}

fn fought(war: &mut War, dice: &mut Dice) -> Result<Round, Refusal> {
    war.play_round(Origin::Button, Sides::default(), dice)
        .cloned()
}

fn send(war: &mut War, command: Command) -> Result<Vec<Event>, Refusal> {
    war.apply(&command, &mut Dice::new(1))
}

fn roll_formula(
    war: &mut War,
    formula: &str,
    public: bool,
    dice: &mut Dice,
) -> Result<i64, Refusal> {
    let formula = formula.into();
    match &war.apply(&Command::RollFormula { formula, public }, dice)?[..] {
        [Event::FormulaRolled { roll, .. }] => Ok(roll.total()),
        other => panic!("{other:?}"),
    }
}

fn losses(round: &Round) -> (u32, u32) {
    (round.sides.attacker.loss, round.sides.defender.loss)
}

fn sizes(round: &Round) -> (u32, u32) {
    (round.sides.attacker.new_size, round.sides.defender.new_size)
}

/// Fails if `hits` is more than four standard deviations from a share of the trials.
#[track_caller]
fn assert_share(hits: usize, trials: usize, share: f64) {
    let deviation = (trials as f64 * share * (1.0 - share)).sqrt();
    assert!(
        (hits as f64 - trials as f64 * share).abs() <= 4.0 * deviation + 0.01,
        "{hits} of {trials}, expected {share}"
    );
}
