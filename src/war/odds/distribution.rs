//! The exact distribution of scores when two sets of dice are rolled, for armies of any size.
//!
//! Ten d6 against eight can fall in 10^14 ways, so Compare is not enumerated. It is swept from the
//! highest face down: at each face, each die that is still unplaced shows it with a chance of one in
//! that face. Dice are thus placed in the order in which they pair off, and all that needs
//! remembering is how many each side has placed and how long ago the unpaired ones were.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::war::roll::{RollModifiers, Score, WIDE_MARGIN, pair_loss};
use crate::war::{DiceSet, LossPreset, Mode, Role, Sides};

const MAX_PAIRS: u32 = 16;
const MAX_SUMMED: u32 = 200;
/// Every loss from a pair is a multiple of these, and at most `MAX_PAIR_LOSS`.
const UNIT: Sides<u32> = Sides::new(5, 10);
const MAX_PAIR_LOSS: u32 = 20;
const WIDE: usize = WIDE_MARGIN as usize;

pub enum ScoreDistribution {
    Unopposed,
    /// The chances that the attacker's sum is lower, equal and higher.
    Sums([f64; 3]),
    Pairs {
        /// The losses when neither side runs out.
        totals: Vec<(f64, Sides<u32>)>,
        /// The chance that some pair takes the running losses from the first to the second.
        steps: Vec<(f64, Sides<u32>, Sides<u32>)>,
    },
}

impl ScoreDistribution {
    /// `None` for dice that are rerolled, too many, or beyond the budget.
    pub fn of(
        sides: &Sides<(DiceSet, RollModifiers)>,
        mode: Mode,
        budget: &mut u64,
    ) -> Option<Self> {
        let both = |test: fn(&DiceSet, RollModifiers) -> bool| {
            Role::BOTH
                .iter()
                .all(|&role| test(&sides[role].0, sides[role].1))
        };
        match mode {
            Mode::Compare if sides.defender.0.count() == 0 => Some(Self::Unopposed),
            Mode::Compare if both(|_, roll_modifiers| roll_modifiers.advantage == 0) => {
                Sweep::new(sides)?.run(budget)
            }
            Mode::Quick
                if both(|dice_set, roll_modifiers| {
                    dice_set.count() <= MAX_SUMMED && roll_modifiers == RollModifiers::default()
                }) =>
            {
                let sums = Sides::each(|role| sums(&sides[role].0));
                *budget = budget
                    .checked_sub(((sums.attacker.len() + sums.defender.len()) as u64).pow(2))?;
                let mut chances = [0.0; 3];
                for (attack, first) in sums.attacker.iter().enumerate() {
                    for (defence, second) in sums.defender.iter().enumerate() {
                        chances[(attack.cmp(&defence) as i8 + 1) as usize] += first * second;
                    }
                }
                Some(Self::Sums(chances))
            }
            _ => None,
        }
    }

    /// Shows `each` every score between armies of these effective sizes, with its chance.
    pub fn scores(&self, size: Sides<u32>, preset: LossPreset, mut each: impl FnMut(f64, Score)) {
        let both_stand =
            |loss: Sides<u32>| loss.attacker < size.attacker && loss.defender < size.defender;
        match self {
            Self::Unopposed => each(1.0, Score::UNOPPOSED),
            Self::Sums(chances) => {
                let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater]
                    .into_iter()
                    .zip(*chances);
                for (order, chance) in orders.filter(|&(_, chance)| chance > 0.0) {
                    each(chance, Score::of_sums(order, preset, size));
                }
            }
            Self::Pairs { totals, steps } => {
                for &(chance, loss) in totals.iter().filter(|&&(_, loss)| both_stand(loss)) {
                    each(chance, Score::of_pairs(loss));
                }
                // Losses only grow, so at most one pair of a round is the one that finishes a side.
                for &(chance, _, to) in steps
                    .iter()
                    .filter(|&&(_, from, to)| both_stand(from) && !both_stand(to))
                {
                    each(
                        chance,
                        Score::of_pairs(Sides::each(|role| to[role].min(size[role]))),
                    );
                }
            }
        }
    }
}

/// The chance of each sum, from 0 up.
fn sums(dice_set: &DiceSet) -> Vec<f64> {
    dice_set.dice().fold(vec![1.0], |before, die| {
        let faces = usize::from(die.faces());
        let mut after = vec![0.0; before.len() + faces];
        for (sum, chance) in before.iter().enumerate() {
            after[sum + 1..=sum + faces]
                .iter_mut()
                .for_each(|slot| *slot += chance / faces as f64);
        }
        after
    })
}

/// How far the sweep has come along one path.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Front {
    placed: [u32; 2],
    /// Of the leading side's unpaired dice, how many show this face, one more, and two more.
    recent: [u8; WIDE],
}

/// For each front, the chance of each pair of running losses, indexed by [`Sweep::cell`].
type Layer = BTreeMap<Front, Vec<f64>>;

struct Sweep<'a> {
    sides: &'a Sides<(DiceSet, RollModifiers)>,
    pairs: u32,
    /// For each margin from -3 to 3, the chance that such a pair follows each running loss.
    steps: [Vec<f64>; 2 * WIDE + 1],
    work: u64,
}

impl<'a> Sweep<'a> {
    fn new(sides: &'a Sides<(DiceSet, RollModifiers)>) -> Option<Self> {
        let kept = |(dice_set, roll_modifiers): &(DiceSet, RollModifiers)| {
            dice_set
                .count()
                .saturating_sub(roll_modifiers.remove_lowest + roll_modifiers.remove_highest)
        };
        let pairs = kept(&sides.attacker).min(kept(&sides.defender));
        let mut sweep = (pairs <= MAX_PAIRS).then(|| Self {
            sides,
            pairs,
            steps: Default::default(),
            work: 0,
        })?;
        let cells = sweep.cells(pairs);
        sweep.steps.fill(vec![0.0; cells]);
        Some(sweep)
    }

    fn width(&self) -> u32 {
        self.pairs * MAX_PAIR_LOSS / UNIT.attacker + 1
    }

    fn cell(&self, loss: Sides<u32>) -> usize {
        (loss.defender / UNIT.defender * self.width() + loss.attacker / UNIT.attacker) as usize
    }

    /// How many cells the losses from some number of pairs can reach.
    fn cells(&self, pairs: u32) -> usize {
        self.cell(Sides::new(0, pairs * MAX_PAIR_LOSS)) + 1
    }

    fn losses<'c>(&self, cells: &'c [f64]) -> impl Iterator<Item = (f64, Sides<u32>)> + use<'c> {
        let width = self.width();
        let loss =
            move |cell: u32| Sides::new(cell % width * UNIT.attacker, cell / width * UNIT.defender);
        (0..)
            .zip(cells)
            .filter(|&(_, &chance)| chance > 0.0)
            .map(move |(cell, &chance)| (chance, loss(cell)))
    }

    /// How many of a side's placed dice take part in pairs: its highest may be removed.
    fn ranked(&self, front: Front, role: Role) -> u32 {
        front.placed[role as usize].saturating_sub(self.sides[role].1.remove_highest)
    }

    fn run(mut self, budget: &mut u64) -> Option<ScoreDistribution> {
        let largest = Role::BOTH
            .iter()
            .flat_map(|&role| self.sides[role].0.dice())
            .max();
        let mut layer = Layer::from([(Front::default(), vec![1.0])]);
        for face in (1..=largest.map_or(0, |die| die.faces())).rev() {
            for role in Role::BOTH {
                layer = self.place(layer, role, face);
                *budget = budget.checked_sub(std::mem::take(&mut self.work))?;
            }
        }
        let totals = layer
            .values()
            .flat_map(|cells| self.losses(cells))
            .collect();
        let steps = (-(WIDE as i32)..)
            .zip(&self.steps)
            .flat_map(|(margin, cells)| {
                let after = move |from: Sides<u32>| {
                    Sides::each(|role| from[role] + pair_loss(margin)[role])
                };
                self.losses(cells)
                    .map(move |(chance, from)| (chance, from, after(from)))
            });
        Some(ScoreDistribution::Pairs {
            totals,
            steps: steps.collect(),
        })
    }

    /// Places however many of one side's dice show `face`.
    fn place(&mut self, layer: Layer, role: Role, face: u8) -> Layer {
        let able = self.sides[role]
            .0
            .dice()
            .filter(|die| die.faces() >= face)
            .count() as u32;
        let mut next = Layer::new();
        let mut paths = Vec::new();
        for (mut front, cells) in layer {
            paths.clear();
            paths.extend(
                cells
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(|&(_, chance)| chance > 0.0),
            );
            // The chance that at least as many dice show the face as have been placed for it.
            let (mut at_least, mut shift) = (1.0, 0);
            let unplaced = able - front.placed[role as usize];
            for (shown, exactly) in (0..).zip(binomial(unplaced, face)) {
                let is_last = shown == unplaced || self.ranked(front, role) == self.pairs;
                self.deposit(
                    &mut next,
                    front,
                    role,
                    &paths,
                    shift,
                    if is_last { at_least } else { exactly },
                );
                if is_last {
                    break;
                }
                at_least = (at_least - exactly).max(0.0);
                if let Some(margin) = self.place_one(&mut front, role) {
                    add(
                        &mut self.steps[(margin + WIDE as i32) as usize][shift..],
                        &paths,
                        at_least,
                    );
                    shift += self.cell(pair_loss(margin));
                }
            }
            self.work += cells.len() as u64;
        }
        next
    }

    fn deposit(
        &mut self,
        layer: &mut Layer,
        mut front: Front,
        role: Role,
        paths: &[(usize, f64)],
        shift: usize,
        chance: f64,
    ) {
        if chance == 0.0 {
            return;
        }
        // The defender is the last to place a face, so after it every unpaired die is a face older.
        if role == Role::Defender {
            front.recent.rotate_right(1);
            front.recent[0] = 0;
        }
        let settled = self
            .ranked(front, Role::Attacker)
            .min(self.ranked(front, Role::Defender));
        add(
            &mut layer
                .entry(front)
                .or_insert_with(|| vec![0.0; self.cells(settled)])[shift..],
            paths,
            chance,
        );
        self.work += 2 * paths.len() as u64 + 60;
    }

    /// If the die completes a pair, returns by how much the attacker's is the higher.
    fn place_one(&self, front: &mut Front, role: Role) -> Option<i32> {
        let (own, other) = (self.ranked(*front, role), self.ranked(*front, role.other()));
        front.placed[role as usize] += 1;
        if self.ranked(*front, role) == own {
            return None;
        }
        if own >= other {
            front.recent[0] += 1;
            return None;
        }
        // It meets the other side's oldest unpaired die.
        let all_recent = other - own == u32::from(front.recent.iter().sum::<u8>());
        let age = front
            .recent
            .iter()
            .rposition(|&count| count > 0)
            .filter(|_| all_recent);
        if let Some(age) = age {
            front.recent[age] -= 1;
        }
        // Narrow margins cost the same, and counting them as one leaves fewer steps.
        let margin = age.map_or(WIDE, |age| age.min(1)) as i32;
        Some(if role == Role::Attacker {
            -margin
        } else {
            margin
        })
    }
}

fn add(cells: &mut [f64], paths: &[(usize, f64)], factor: f64) {
    for &(cell, chance) in paths {
        cells[cell] += chance * factor;
    }
}

/// The chances that none, one, two and so on of `count` dice show their top face.
fn binomial(count: u32, faces: u8) -> impl Iterator<Item = f64> {
    let misses = f64::from(faces - 1);
    let mut chance = (misses / f64::from(faces)).powi(count as i32);
    (0..=count).map(move |shown| {
        if faces == 1 {
            return f64::from(shown == count);
        }
        let next = chance * f64::from(count - shown) / f64::from(shown + 1) / misses;
        std::mem::replace(&mut chance, next)
    })
}
