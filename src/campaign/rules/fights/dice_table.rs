//! Two armies at the war table, made so that the dice favour each as often as its trial battles did.
//!
//! Size follows an army's numbers, and STR how well it fought. Their class has no rules of its own,
//! since the trials have already counted weapons, magic, weather and walls.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::trials::Trials;
use crate::battle::Side;
use crate::battle::odds::Run;
use crate::campaign::state::DiceRound;
use crate::dice::Dice;
use crate::war::{Army, Class, ClassId, Die, Id, Origin, PreparedFight, Role, Sides, War};

const CLASS: &str = "host";
/// The size of the more numerous army, which with the least STR makes ten dice.
const FULL_SIZE: u32 = 400;
/// So that the fewer are not settled by one pair of dice.
const MIN_SIZE: u32 = 150;
/// The least that a pair of dice costs.
const SIZE_STEP: u32 = 5;
const MIN_STR: u32 = 20;
const STR_A_DIE: u32 = 10;
/// The most dice that STR gives one side over the other.
const MAX_EDGE: i32 = 14;
/// How many fights are rolled to find the chances of one pair of armies.
const SAMPLES: u32 = 600;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiceTable {
    trials: Trials,
    armies: Armies,
    /// The winner of each sampled fight, and the size that it had left.
    samples: Vec<(Side, u32)>,
}

/// The attacker's and the defender's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Armies {
    sizes: [u32; 2],
    strs: [u32; 2],
}

/// One fight at the table.
pub struct DiceFight<'a> {
    pub rounds: Vec<DiceRound>,
    pub winner: Side,
    /// Each side's size at the start and at the end.
    pub sizes: [(u32, u32); 2],
    /// Of a thousand such victories at this table, how many cost the winner less.
    pub costlier_than: u32,
    /// The trial battle that it won at as great a cost, unless it won none.
    pub trial: Option<&'a Run>,
}

impl DiceTable {
    pub fn new(trials: Trials) -> Self {
        let favourite = trials.favourite();
        let wanted = SAMPLES * trials.wins(favourite) / trials.count();
        let wins = |armies: Armies| {
            let samples = armies.samples().into_iter();
            samples.filter(|&(winner, _)| winner == favourite).count() as u32
        };
        let numbers = Side::ARMIES.map(|side| trials.started(side));
        let most = numbers[0].max(numbers[1]).max(1);
        let plain = Armies {
            sizes: numbers.map(|units| (FULL_SIZE * units / most).max(MIN_SIZE)),
            strs: [MIN_STR; 2],
        };
        // A sweep shows only that the favourite is strong enough, so nothing is taken from it.
        let is_sweep = trials.is_sweep();
        let edges = Vec::from_iter(if is_sweep { 0 } else { -MAX_EDGE }..MAX_EDGE);
        let too_few =
            edges.partition_point(|&edge| wins(plain.with_edge(favourite, edge)) < wanted);
        let coarse = plain.with_edge(favourite, edges[0] + too_few as i32);

        // One die moves the chance by a dozen points or more, so the favourite's size does the rest.
        let size = coarse.sizes[favourite as usize];
        let sizes = if is_sweep { size } else { size / 2 }..=2 * FULL_SIZE;
        let sized = |size| coarse.with_size(favourite, size);
        let fine: Vec<_> = sizes.step_by(SIZE_STEP as usize).map(sized).collect();
        let enough = (fine.partition_point(|&armies| wins(armies) < wanted)).min(fine.len() - 1);
        let nearest = (fine[enough.saturating_sub(1)..=enough].iter().copied())
            .min_by_key(|&armies| wins(armies).abs_diff(wanted));
        let armies = nearest.unwrap_or(coarse);
        Self {
            samples: armies.samples(),
            trials,
            armies,
        }
    }

    pub fn trials(&self) -> &Trials {
        &self.trials
    }

    pub fn size(&self, side: Side) -> u32 {
        self.armies.sizes[side as usize]
    }

    pub fn str(&self, side: Side) -> u32 {
        self.armies.strs[side as usize]
    }

    /// The share of the sampled fights that a side won, in percent.
    pub fn chance(&self, side: Side) -> u32 {
        let wins = self.samples.iter().filter(|&&(winner, _)| winner == side);
        (100 * wins.count() as u32 + SAMPLES / 2) / SAMPLES
    }

    /// Rounds are fought until an army is down to half its size.
    pub fn roll(&self, dice: &mut Dice) -> DiceFight<'_> {
        let (mut war, mut left, mut rounds) = (self.armies.war(), self.armies.sizes, Vec::new());
        while self.armies.both_stand(left)
            && let Ok(round) = war.play_round(Origin::Auto, Sides::default(), dice)
        {
            left = Role::BOTH.map(|role| round.sides[role].new_size);
            rounds.push(DiceRound {
                sides: round.sides.clone(),
                pairs: round.pairs.clone(),
                winner: round.winner,
            });
        }
        let winner = self.armies.winner(left);
        let costlier_than = self.rank(winner, left[winner as usize], dice);
        DiceFight {
            rounds,
            winner,
            sizes: [0, 1].map(|n| (self.armies.sizes[n], left[n])),
            costlier_than,
            trial: self.trials.victory(winner, costlier_than),
        }
    }

    /// In a thousand of a side's victories, how many leave it more. Its place among equals is rolled.
    fn rank(&self, winner: Side, left: u32, dice: &mut Dice) -> u32 {
        let wins = self.samples.iter().filter(|&&(side, _)| side == winner);
        let cheaper = wins.clone().filter(|&&(_, kept)| kept > left).count();
        let equal = wins.clone().filter(|&&(_, kept)| kept == left).count();
        ((1000 * cheaper + dice.below(1000 * (equal + 1))) / (wins.count() + 1)) as u32
    }
}

impl DiceFight<'_> {
    /// How many of a side's units it costs.
    pub fn dead(&self, side: Side, started: u32) -> u32 {
        let (before, after) = self.sizes[side as usize];
        let by_size = || started * (before - after) / before;
        (self.trial).map_or_else(by_size, |run| run.losses(side).dead)
    }
}

impl Armies {
    /// Gives a side so many more dice of STR than the other, or with less than 0, the other.
    fn with_edge(mut self, side: Side, edge: i32) -> Self {
        let stronger = if edge < 0 { side.enemy() } else { side };
        self.strs[stronger as usize] += STR_A_DIE * edge.unsigned_abs();
        self
    }

    fn with_size(mut self, side: Side, size: u32) -> Self {
        self.sizes[side as usize] = size;
        self
    }

    fn both_stand(self, left: [u32; 2]) -> bool {
        (0..2).all(|n| 2 * left[n] > self.sizes[n])
    }

    /// The side that keeps the greater share, or the defender if they keep the same.
    fn winner(self, left: [u32; 2]) -> Side {
        if left[0] * self.sizes[1] > left[1] * self.sizes[0] {
            Side::Attacker
        } else {
            Side::Defender
        }
    }

    fn war(self) -> War {
        let mut war = War::default();
        war.calendar.lock_weather = true;
        let class = ClassId::new(CLASS);
        war.classes.added.push(Arc::new(Class {
            id: class.clone(),
            die: Die::D6,
            ..Class::default()
        }));
        for (n, role) in Role::BOTH.into_iter().enumerate() {
            let mut army = Army {
                id: Id(n.to_string()),
                class: class.clone(),
                size: self.sizes[n],
                str: self.strs[n],
                ..Army::default()
            };
            army.mark_full_strength();
            war.battle.load(role, army);
            // A weak attacker must be able to roll, and a strong army to use its STR.
            war.battle.sides[role].orders.cap_override = true;
        }
        war
    }

    /// The same rounds as [`DiceTable::roll`]'s with no record, on the same dice for any armies.
    fn samples(self) -> Vec<(Side, u32)> {
        let fight = PreparedFight::new(self.war().fight().expect("both sides are loaded"));
        let sample = |seed: u32| {
            let (mut dice, mut armies) = (Dice::new(seed.into()), fight.fight.standing());
            let mut left = self.sizes;
            while self.both_stand(left) {
                let pools = Sides::each(|role| fight.pool(role, armies[role], 0).to_roll);
                let (pools, typed) = (Sides::each(|role| &pools[role]), Sides::default());
                let round = fight.throw(armies, pools, typed, &mut dice, drop, |_, _| {});
                armies = round.settled.after;
                left = Role::BOTH.map(|role| armies[role].size);
            }
            let winner = self.winner(left);
            (winner, left[winner as usize])
        };
        (0..SAMPLES).map(sample).collect()
    }
}
