//! Rolling a set of dice, and scoring two rolls against each other.

use serde::{Deserialize, Serialize};

use super::dice_ext::DiceExt;
use super::rules::RULES;
use super::{DiceSet, Die, LossPreset, Mode, Refusal, Role, Settings, Sides};
use crate::dice::Dice;

/// What a defender with no dice loses in Compare.
const UNOPPOSED_LOSS: u32 = 10;
/// A die that wins by this much costs the loser double.
pub const WIDE_MARGIN: u8 = 3;

/// What is done to a side's dice once they have landed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RollModifiers {
    pub remove_lowest: u32,
    pub remove_highest: u32,
    /// Net: below 0 it is disadvantage.
    pub advantage: i32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rolled {
    pub die: Die,
    pub value: u8,
    /// What it showed before a reroll changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<u8>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
}

/// Rolls a set of dice. Values from real dice are used first, in order, for rolls and then for rerolls.
pub fn roll(
    dice_set: &DiceSet,
    roll_modifiers: RollModifiers,
    typed: &[u8],
    rng: &mut Dice,
) -> Vec<Rolled> {
    let mut typed = typed.iter().copied();
    let mut throw = |die: Die| {
        typed
            .next()
            .map_or_else(|| rng.face(die.faces()), |value| value.min(die.faces()))
    };
    let mut dice = Vec::with_capacity(dice_set.count() as usize);
    dice.extend(dice_set.dice().map(|die| Rolled {
        die,
        value: throw(die),
        was: None,
        removed: false,
    }));

    for (times, sign) in [
        (roll_modifiers.remove_lowest, 1),
        (roll_modifiers.remove_highest, -1),
    ] {
        for _ in 0..times {
            if let Some(die) = extreme(&mut dice, sign) {
                die.removed = true;
            }
        }
    }
    let sign = roll_modifiers.advantage.signum();
    for _ in 0..roll_modifiers.advantage.abs() {
        let Some(die) = extreme(&mut dice, sign) else {
            break;
        };
        let again = throw(die.die);
        if (i32::from(again) - i32::from(die.value)).signum() == sign {
            die.was.get_or_insert(die.value);
            die.value = again;
        }
    }
    dice
}

/// The earliest of the lowest dice, or with a sign of -1, of the highest.
fn extreme(dice: &mut [Rolled], sign: i32) -> Option<&mut Rolled> {
    dice.iter_mut()
        .filter(|die| !die.removed)
        .min_by_key(|die| sign * i32::from(die.value))
}

pub fn kept(dice: &[Rolled]) -> impl Iterator<Item = &Rolled> {
    dice.iter().filter(|die| !die.removed)
}

pub fn sum(dice: &[Rolled]) -> u32 {
    kept(dice).map(|die| u32::from(die.value)).sum()
}

/// The values that count, highest first.
fn ranked(dice: &[Rolled]) -> impl Iterator<Item = u8> {
    let mut results = [0_u16; 13];
    for die in kept(dice) {
        results[usize::from(die.value)] += 1;
    }
    (1..=12)
        .rev()
        .flat_map(move |value| std::iter::repeat_n(value, results[usize::from(value)].into()))
}

/// Two dice compared, and what it cost.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    pub values: Sides<u8>,
    pub loss: Sides<u32>,
}

/// What a pair costs, given by how much the attacker's die is higher.
pub fn pair_loss(margin: i32) -> Sides<u32> {
    let loss = if margin.abs() >= WIDE_MARGIN.into() {
        20
    } else {
        10
    };
    match margin {
        0 => Sides::new(5, 0),
        1.. => Sides::new(0, loss),
        _ => Sides::new(loss, 0),
    }
}

/// What the dice alone decide, before any class has its say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Score {
    pub winner: Role,
    pub loss: Sides<u32>,
}

impl Score {
    pub const UNOPPOSED: Self = Self {
        winner: Role::Attacker,
        loss: Sides::new(0, UNOPPOSED_LOSS),
    };

    pub fn of_pairs(loss: Sides<u32>) -> Self {
        let winner = if loss.defender > loss.attacker {
            Role::Attacker
        } else {
            Role::Defender
        };
        Self { winner, loss }
    }

    /// Quick, given how the attacker's sum compares with the defender's.
    pub fn of_sums(order: std::cmp::Ordering, preset: LossPreset, size: Sides<u32>) -> Self {
        let losses = &RULES.battle.quick_losses[&preset];
        let winner = if order.is_gt() {
            Role::Attacker
        } else {
            Role::Defender
        };
        // As in Fantasy War Sim, only a tie's loss is limited to the size of the army.
        let loss = Sides::each(|role| match order.is_eq() {
            true => losses.tie[role].min(size[role]),
            false if role == winner => 0,
            false => losses.loser,
        });
        Self { winner, loss }
    }

    /// Scores two rolls between armies of these effective sizes, showing each pair to `seen`.
    pub fn of_rolls(
        dice: &Sides<Vec<Rolled>>,
        size: Sides<u32>,
        settings: &Settings,
        mut seen: impl FnMut(Pair),
    ) -> Self {
        if settings.mode == Mode::Quick {
            return Self::of_sums(
                sum(&dice.attacker).cmp(&sum(&dice.defender)),
                settings.loss_preset,
                size,
            );
        }
        if dice.defender.is_empty() {
            return Self::UNOPPOSED;
        }
        let mut total = Sides::new(0, 0);
        for (attack, defence) in ranked(&dice.attacker).zip(ranked(&dice.defender)) {
            let full = pair_loss(i32::from(attack) - i32::from(defence));
            let loss = Sides::each(|role| full[role].min(size[role] - total[role]));
            total = Sides::each(|role| total[role] + loss[role]);
            seen(Pair {
                values: Sides::new(attack, defence),
                loss,
            });
            if total.attacker == size.attacker || total.defender == size.defender {
                break;
            }
        }
        Self::of_pairs(total)
    }
}

/// The faces that the GM read off real dice and typed, such as `6 2 4`.
pub fn read_faces(text: &str) -> Result<Vec<u8>, Refusal> {
    let words = text.split([' ', ',', ';']).filter(|word| !word.is_empty());
    words
        .map(|word| {
            word.parse::<u8>()
                .map_err(|_| Refusal::NotAFace(word.into()))
        })
        .collect()
}
