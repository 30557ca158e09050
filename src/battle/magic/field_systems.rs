//! The systems of the battlefield enchantments that act by themselves, on each pulse or each round.

use bevy::prelude::{Res, ResMut};

use super::enchanting::{Enchantments, ResolvedEnchantment};
use super::landing::Release;
use super::{Enchantment, MagicChance, Rate, Strikes, Summons, special};
use crate::battle::{
    BattleDice, Blow, Condition, DamageKind, Effect, EffectQueue, Fight, Flag, Grid, Queued, Rolls,
    Scales, SharedSetup, Sky, Square, Terrain, UnitEffect, UnitId, UnitRef, Units, Weather,
};

pub fn is_field_enchanted(enchantments: Res<Enchantments>) -> bool {
    !enchantments.is_empty()
}

/// On each pulse, storms of fire and the like strike random squares.
pub fn strike_field(
    enchantments: Res<Enchantments>,
    units: Units,
    grid: Res<Grid>,
    sky: Res<Sky>,
    scales: Res<Scales>,
    mut dice: ResMut<BattleDice>,
    mut queue: ResMut<EffectQueue>,
) {
    let field = grid.field();
    for rule in enchantments.resolved(units.setup()) {
        let Enchantment::Strikes(strikes) = rule.enchantment else {
            continue;
        };
        let blow = blow_of(&rule, strikes, scales.heat);
        let count = match strikes.rate {
            Rate::Percent(percent) => field.length * field.width * i32::from(percent) / 100,
            Rate::Squares(squares) => squares.into(),
        };
        let is_doubled = strikes.storm_doubles && sky.has(Weather::Storm);
        let count = if is_doubled { 2 * count } else { count };
        let mut squares: Vec<Square> = (0..count).map(|_| field.random_square(&mut dice)).collect();
        let affected = |square: Square| {
            let on_square = grid.units(square).iter().map(|&unit| units.get(unit));
            on_square.filter(|unit| unit.is_affected_by(&blow))
        };
        if let Rate::Percent(_) = strikes.rate {
            // Nothing comes of an empty square, and the log need not hold hundreds of them.
            squares.retain(|&square| affected(square).next().is_some());
        }
        if strikes.missile {
            // Nobody dodges or parries what falls from an enchantment.
            let blow = blow.with(Flag::IgnoresShields);
            queue.extend(
                squares
                    .into_iter()
                    .map(|square| Queued::Missile(blow, square)),
            );
        } else if strikes.effect == Effect::Refresh {
            for unit in squares
                .into_iter()
                .flat_map(affected)
                .filter(|unit| unit.fatigue > 0)
            {
                let amount = blow.amount + dice.drn().total() - dice.drn().total();
                queue.add(unit.id, UnitEffect::Refresh(amount.max(0)));
            }
        } else if !squares.is_empty() {
            queue.push(Queued::Blast(blow, squares));
        }
    }
}

fn blow_of(rule: &ResolvedEnchantment, strikes: &Strikes, heat: i32) -> Blow {
    let is_cold = rule.part.kinds.has(DamageKind::Cold);
    let steps = if is_cold { -heat } else { heat };
    let bonus = if strikes.climate_adds {
        steps.max(0)
    } else {
        0
    };
    Blow {
        effect: strikes.effect,
        amount: rule.blow.amount + bonus,
        ..rule.blow
    }
}

/// Burns the enemies who have walked into the column before the wall since the last pulse.
pub fn guard_wall(
    mut enchantments: ResMut<Enchantments>,
    units: Units,
    grid: Res<Grid>,
    sky: Res<Sky>,
    mut rolls: Rolls,
    mut queue: ResMut<EffectQueue>,
) {
    let field = grid.field();
    let Some(wall) = field.wall else { return };
    let is_moat = |rule: &ResolvedEnchantment| *rule.enchantment == Enchantment::Moat;
    let moats: Vec<_> = enchantments
        .resolved(units.setup())
        .filter(is_moat)
        .collect();
    let rain = sky.has(Weather::Rain) || sky.has(Weather::Storm);
    for rule in moats {
        let column = (0..field.width).flat_map(|y| grid.units(Square::new(wall - 1, y)));
        let is_enemy = |&unit: &UnitId| units.get(unit).side() != rule.release.side;
        let inside: Vec<UnitId> = column.copied().filter(is_enemy).collect();
        let before = std::mem::replace(&mut enchantments.in_moat, inside.clone());
        for id in inside.into_iter().filter(|unit| !before.contains(unit)) {
            let unit = units.get(id);
            if unit.profile.flies
                || unit.is_immune(Condition::Burning)
                || rain && rolls.roller().roll_magic(id, MagicChance::Doused, 50)
            {
                continue;
            }
            if enchantments.scorched.insert(id) {
                queue.add(id, UnitEffect::Hit(rule.blow));
            }
            queue.add(id, UnitEffect::Inflict(Condition::Burning));
        }
    }
}

/// Each round, some of the calm go berserk.
pub fn spread_frenzy(
    enchantments: Res<Enchantments>,
    units: Units,
    mut dice: ResMut<BattleDice>,
    mut queue: ResMut<EffectQueue>,
) {
    const NOT_CALM: [Condition; 3] = [
        Condition::Berserk,
        Condition::Routing,
        Condition::Unconscious,
    ];
    for rule in enchantments.resolved(units.setup()) {
        let &Enchantment::Frenzy(percent) = rule.enchantment else {
            continue;
        };
        let is_open_to_it =
            |unit: &UnitRef| !unit.conditions.any(NOT_CALM) && unit.is_affected_by(&rule.blow);
        for unit in units.on_field_where(is_open_to_it) {
            if dice.chance(percent.into()) {
                queue.add(unit.id, UnitEffect::Inflict(Condition::Berserk));
            }
        }
    }
}

/// The units that an enchantment brings in one round.
#[derive(Clone, Debug)]
pub struct Reinforcements {
    release: Release,
    summons: Summons,
    count: i32,
}

impl Reinforcements {
    pub fn arrive(&self, fight: &mut Fight) {
        special::summon(fight, &self.release, &self.summons, self.count);
    }
}

/// Each round, more come in the wilds, and some are drawn by the last round's deaths.
pub fn call_reinforcements(
    mut enchantments: ResMut<Enchantments>,
    setup: Res<SharedSetup>,
    mut queue: ResMut<EffectQueue>,
) {
    let deaths = std::mem::take(&mut enchantments.recent_deaths);
    let is_wild = matches!(setup.level.terrain, Terrain::Forest | Terrain::Mountain);
    for rule in enchantments.resolved(&setup) {
        if let Enchantment::Arrivals(arrivals) = rule.enchantment {
            let times = if arrivals.wilds_double && is_wild {
                2
            } else {
                1
            };
            let drawn = arrivals.per_deaths.map_or(0, |per| deaths / u32::from(per)) as i32;
            queue.push(Queued::Reinforcements(Reinforcements {
                release: rule.release,
                summons: arrivals.of.clone(),
                count: times * rule.blow.amount + drawn,
            }));
        }
    }
}
