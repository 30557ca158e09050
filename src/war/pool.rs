//! A side's pool: labelled lines whose sum is its Usable dice, and the dice that it rolls.

use super::army::{MAX_STAT, SIZE_PER_DIE, STR_PER_DIE, total_dice};
use super::class::ClassAbility;
use super::fight::{Fight, SideState};
use super::gm::{GmRule, STR_PER_EXHAUSTION};
use super::modifiers::Modifiers;
use super::{ClassId, DiceSet, Die, LineSource, Mode, PoolLine, PoolMode, Refusal, Role, Sides};

pub const BASE_CAP: Sides<i32> = Sides::new(12, 10);
pub const ROLL_CAP: Sides<i32> = Sides::new(10, 8);
/// The fewest dice that can open a Compare round.
pub const MIN_ATTACK: u32 = 5;
/// The most dice that a side rolls, even with every cap lifted.
pub const MAX_DICE: u32 = 1000;
/// The size behind each of the marksmen's d10s.
pub const SIZE_PER_MARKSMAN: u32 = 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Pool {
    pub lines: Vec<PoolLine>,
    /// Total dice: what effective size and STR give, before any cap.
    pub total: u32,
    pub usable: DiceSet,
    /// The most that the GM may choose to roll.
    pub max_to_roll: u32,
    pub to_roll: DiceSet,
}

/// A fight with its modifiers worked out, ready to build pools for any state of the two armies.
#[derive(Debug, Clone, PartialEq)]
pub struct PreparedFight {
    pub fight: Fight,
    pub modifiers: Sides<Modifiers>,
}

impl PreparedFight {
    pub fn new(fight: Fight) -> Self {
        let modifiers = Sides::each(|role| Modifiers::of(fight.view(role)));
        Self { fight, modifiers }
    }

    /// The pools as they stand, with any theft still to be rolled.
    pub fn preview(&self) -> Sides<Pool> {
        Sides::each(|role| self.pool(role, self.fight.sides[role].standing, 0))
    }

    /// The size that losses come off.
    pub fn effective_size(&self, role: Role, size: u32) -> u32 {
        size.saturating_add(self.modifiers[role].size_gain)
            .min(MAX_STAT)
    }

    /// Whether a prepared siege gives this side its die.
    pub fn spends_siege_prep(&self, role: Role) -> bool {
        self.fight.settings.nearby && self.fight.sides[role].class.is(&ClassId::new("siege"))
    }

    /// `stolen` is the STR that thefts bring the side this round, or take from it.
    pub fn pool(&self, role: Role, standing: SideState, stolen: i32) -> Pool {
        let modifiers = &self.modifiers[role];
        let size = self.effective_size(role, standing.size);
        let tired = self.fight.settings.uses(GmRule::Exhaustion) && standing.exhaustion > 0;
        let exhaustion = if tired {
            u32::from(standing.exhaustion) * STR_PER_EXHAUSTION
        } else {
            0
        };
        let str = standing
            .str
            .saturating_add_signed(stolen)
            .saturating_sub(modifiers.str_loss + exhaustion);
        let mut sum = PoolBuilder(vec![
            PoolLine::new(
                LineSource::Base,
                format!("Size {size}"),
                (size / SIZE_PER_DIE) as i32,
            ),
            PoolLine::new(
                LineSource::Base,
                format!("STR {str}"),
                (str / STR_PER_DIE) as i32,
            ),
        ]);
        if stolen != 0 {
            sum.note(LineSource::Nearby, format!("Theft: {stolen:+} STR"));
        }
        if tired {
            sum.note(
                LineSource::Gm,
                format!("Exhaustion {}: -{exhaustion} STR", standing.exhaustion),
            );
        }
        let max_to_roll = self.count(role, standing, &mut sum);
        let usable = self.shape(role, size, &mut sum);
        let min_to_roll = u32::from(role == Role::Defender).min(max_to_roll);
        let chosen = self.fight.sides[role]
            .orders
            .dice_to_roll
            .map_or(max_to_roll, |dice| dice.clamp(min_to_roll, max_to_roll));
        Pool {
            lines: sum.0,
            total: total_dice(size, str),
            to_roll: usable.first(chosen),
            usable,
            max_to_roll,
        }
    }

    /// Adds the modifiers and caps in the pool mode's order. Returns the most dice to roll.
    fn count(&self, role: Role, standing: SideState, sum: &mut PoolBuilder) -> u32 {
        let (settings, orders) = (&self.fight.settings, &self.fight.sides[role].orders);
        let legacy = settings.pool_mode == PoolMode::Legacy;
        let first_cap = if legacy {
            ROLL_CAP[role]
        } else {
            BASE_CAP[role]
        };
        let first_cap = Some(first_cap).filter(|_| !orders.cap_override);
        let roll_cap =
            Some(ROLL_CAP[role]).filter(|_| !orders.cap_override && !settings.allow_over_cap);

        if !legacy {
            sum.clamp(first_cap, "Base cap");
        }
        sum.0.extend_from_slice(&self.modifiers[role].lines);
        sum.add(
            LineSource::Doctrine,
            "Fatigue",
            -i32::from(standing.fatigue),
        );
        sum.add(
            LineSource::Nearby,
            "Prepared siege",
            (standing.siege_prep && self.spends_siege_prep(role)).into(),
        );
        let nearby: i32 = sum
            .0
            .iter()
            .filter(|line| line.source == LineSource::Nearby)
            .map(|line| line.dice)
            .sum();
        let cap = settings.nearby_cap as i32;
        sum.add(
            LineSource::Nearby,
            &format!("Nearby cap of {cap}"),
            nearby.clamp(-cap, cap) - nearby,
        );
        if legacy {
            sum.clamp(first_cap, "Cap");
        }
        sum.add(LineSource::Manual, "Manual dice", orders.manual_dice.into());
        sum.clamp(roll_cap.filter(|_| legacy), "Cap");
        (sum.dice().min(roll_cap.unwrap_or(i32::MAX)) as u32).min(MAX_DICE)
    }

    /// Lays out the Usable dice, and turns those that a rule makes larger or smaller.
    fn shape(&self, role: Role, size: u32, sum: &mut PoolBuilder) -> DiceSet {
        let (side, primary) = (&self.fight.sides[role], self.modifiers[role].die);
        let mut dice_set = DiceSet::of(sum.dice() as u32, primary);
        let mut convert = |source, why: &str, from, to, wanted| {
            let turned = dice_set.convert(from, to, wanted);
            if turned > 0 && from != to {
                sum.note(source, format!("{why}: {turned}{from} become {to}"));
            }
        };
        if side.class.gifts.contains(&ClassAbility::Brute) {
            convert(LineSource::Class, "Brute strength", primary, Die::D10, 1);
        }
        if side.class.gifts.contains(&ClassAbility::Marksmen) {
            convert(
                LineSource::Class,
                "Marksmen",
                Die::D6,
                Die::D10,
                size / SIZE_PER_MARKSMAN,
            );
        }
        for change in &side.gm_modifiers.conversions {
            convert(
                LineSource::Gm,
                &change.why,
                Die::D6,
                change.to,
                change.count,
            );
        }
        dice_set
    }

    /// Why the next round would be refused, going by the preview.
    pub fn first_refusal(&self) -> Option<Refusal> {
        self.refusal(
            self.fight.standing(),
            self.preview().attacker.to_roll.count(),
        )
    }

    /// Why these armies, with the attacker rolling this many dice, may not fight a round.
    pub fn refusal(&self, standing: Sides<SideState>, attack_dice: u32) -> Option<Refusal> {
        for role in Role::BOTH {
            let SideState { size, str, .. } = standing[role];
            let dice = total_dice(size, str);
            if size == 0 {
                return Some(Refusal::Defeated(role));
            }
            if let Some(ceiling) = self.fight.sides[role]
                .class
                .ceiling
                .filter(|&ceiling| dice > ceiling)
            {
                return Some(Refusal::OverCeiling {
                    role,
                    dice,
                    ceiling,
                });
            }
        }
        let has_minimum = self.fight.settings.mode == Mode::Compare
            && !self.fight.sides.attacker.orders.cap_override;
        (has_minimum && attack_dice < MIN_ATTACK).then_some(Refusal::TooFewDice(attack_dice))
    }
}

/// A running total that keeps a line for every change.
struct PoolBuilder(Vec<PoolLine>);

impl PoolBuilder {
    fn dice(&self) -> i32 {
        self.0.iter().map(|line| line.dice).sum()
    }

    fn add(&mut self, source: LineSource, label: &str, dice: i32) {
        if dice != 0 {
            self.0.push(PoolLine::new(source, label, dice));
        }
    }

    fn note(&mut self, source: LineSource, label: String) {
        self.0.push(PoolLine::new(source, label, 0));
    }

    fn clamp(&mut self, cap: Option<i32>, name: &str) {
        let dice = self.dice();
        match cap {
            Some(cap) if dice > cap => {
                self.add(LineSource::Cap, &format!("{name} of {cap}"), cap - dice)
            }
            _ => self.add(LineSource::Cap, "Never below 0", (-dice).max(0)),
        }
    }
}
