//! Battlefield enchantments, which the tables name only by a number.

use super::Converter;
use super::gaps::Gaps;
use super::spells::SpellDraft;
use crate::battle::Flag::{
    ArmourNegating, ArmourPiercing, EasilyResisted, FavoursHead, OnlyEnemies, OnlyFriends,
    OnlyUnholy, Resisted, SparesInanimate, SparesMindless, SparesUndead, SparesUser,
    TripleToUnholy,
};
use crate::battle::import::catalogue::Id;
use crate::battle::magic::{
    Arrivals, Enchantment, FieldBoost, GrantedTraits, Growth, Path, Rate, SpellEffect, SpellPart,
    Strikes, SummonPlace, Summons,
};
use crate::battle::{Affliction, DamageKind, Effect, Flag, Light, Trait, Weather};

const WOLF: Id = 284;
const PHANTASM: Id = 297;
const SHARK: Id = 816;
const MORRIGAN: Id = 1821;
const SKELETONS: Id = -2;

impl Converter<'_> {
    pub(super) fn enchantment(&self, number: i64, draft: &mut SpellDraft) -> Vec<SpellPart> {
        let parts = of_the_sky(number)
            .or_else(|| striking(number))
            .or_else(|| lasting(number))
            .or_else(|| self.summoning(number, draft.level.into()));
        parts.unwrap_or_else(|| {
            draft.gaps.note(format!("enchantment {number}"));
            Vec::new()
        })
    }

    fn summoning(&self, number: i64, level: u16) -> Option<Vec<SpellPart>> {
        let summons = |id, at| {
            Some(Summons {
                who: self.creature(id, &mut Gaps::default())?,
                at,
                wild: false,
            })
        };
        let arrivals = |of, amount, wilds_double, per_deaths| SpellPart {
            amount,
            ..part(
                Enchantment::Arrivals(Arrivals {
                    of,
                    wilds_double,
                    per_deaths,
                }),
                &[],
            )
        };
        let anywhere = |id, amount, per_deaths| {
            Some(arrivals(
                summons(id, SummonPlace::Anywhere)?,
                amount,
                false,
                per_deaths,
            ))
        };
        Some(match number {
            71 => vec![
                part(Enchantment::Weather(Weather::Mist), &[]),
                anywhere(PHANTASM, Growth::per_level(level, 1), None)?,
            ],
            78 => vec![part(
                Enchantment::BloodScent(10, summons(SHARK, SummonPlace::Edge)?),
                &[],
            )],
            86 => vec![anywhere(MORRIGAN, Growth::fixed(1), Some(10))?],
            88 => vec![arrivals(
                summons(WOLF, SummonPlace::Edge)?,
                Growth::fixed(3),
                true,
                None,
            )],
            96 => vec![
                anywhere(SKELETONS, Growth::per_level(2 * level, 2), None)?,
                part(Enchantment::RaisesFallen(25), &[]),
            ],
            _ => return None,
        })
    }
}

fn part(enchantment: Enchantment, flags: &[Flag]) -> SpellPart {
    SpellPart {
        work: SpellEffect::Enchant(enchantment),
        flags: flags.iter().copied().collect(),
        ..SpellPart::default()
    }
}

fn of_the_sky(number: i64) -> Option<Vec<SpellPart>> {
    let enchantment = match number {
        1 => Enchantment::Weather(Weather::Storm),
        7 => Enchantment::Weather(Weather::Rain),
        70 => Enchantment::Weather(Weather::Mist),
        77 => Enchantment::Light(Light::Darkness),
        97 => Enchantment::Light(Light::Night),
        _ => return None,
    };
    Some(vec![part(enchantment, &[])])
}

fn striking(number: i64) -> Option<Vec<SpellPart>> {
    let of = |effect| Strikes {
        effect,
        ..Strikes::default()
    };
    let strike = |strikes, amount, kind: Option<DamageKind>, flags: &[Flag]| SpellPart {
        amount: Growth::fixed(amount),
        kinds: kind.into_iter().collect(),
        ..part(Enchantment::Strikes(strikes), flags)
    };
    let (damage, fatigue) = (of(Effect::Damage), of(Effect::Fatigue));
    let climate = Strikes {
        climate_adds: true,
        ..fatigue
    };
    let mind = [ArmourNegating, Resisted, SparesMindless];
    Some(match number {
        3 => vec![
            strike(damage, 1, None, &mind),
            part(Enchantment::Turbulence, &[SparesMindless]),
        ],
        4 => vec![strike(
            fatigue,
            10,
            None,
            &[ArmourNegating, SparesUndead, SparesInanimate],
        )],
        5 => vec![strike(
            of(Effect::Drain),
            2,
            None,
            &[&mind[..], &[SparesUser]].concat(),
        )],
        6 => vec![strike(
            climate,
            3,
            Some(DamageKind::Fire),
            &[ArmourNegating],
        )],
        9 => vec![strike(
            climate,
            3,
            Some(DamageKind::Cold),
            &[ArmourNegating],
        )],
        11 => vec![strike(damage, 4, Some(DamageKind::Acid), &[ArmourPiercing])],
        12 => vec![strike(of(Effect::Fear), 0, None, &[OnlyEnemies])],
        21 => vec![
            strike(
                of(Effect::Afflict([Affliction::Blind].into())),
                0,
                None,
                &[EasilyResisted],
            ),
            strike(
                damage,
                5,
                None,
                &[ArmourPiercing, OnlyUnholy, EasilyResisted],
            ),
            part(Enchantment::Light(Light::Day), &[]),
        ],
        25 => vec![strike(damage, 6, Some(DamageKind::Fire), &[ArmourPiercing])],
        34 => {
            let bolts = Strikes {
                rate: Rate::Squares(2),
                storm_doubles: true,
                ..damage
            };
            vec![strike(
                bolts,
                15,
                Some(DamageKind::Shock),
                &[ArmourNegating],
            )]
        }
        45 => vec![strike(
            of(Effect::Poison),
            5,
            Some(DamageKind::Poison),
            &[ArmourNegating],
        )],
        84 => {
            let relief = Strikes {
                rate: Rate::Percent(10),
                ..of(Effect::Refresh)
            };
            vec![strike(relief, 1, None, &[OnlyFriends])]
        }
        92 => vec![SpellPart {
            amount: Growth::fixed(7),
            mundane: true,
            ..part(Enchantment::Swarm, &[ArmourNegating, TripleToUnholy])
        }],
        102 => {
            let stones = strike(
                Strikes {
                    missile: true,
                    ..damage
                },
                5,
                Some(DamageKind::Blunt),
                &[FavoursHead],
            );
            vec![SpellPart {
                mundane: true,
                ..stones
            }]
        }
        103 => vec![strike(
            Strikes {
                rate: Rate::Squares(1),
                ..damage
            },
            150,
            Some(DamageKind::Blunt),
            &[],
        )],
        _ => return None,
    })
}

/// Those that change units for as long as they hold.
fn lasting(number: i64) -> Option<Vec<SpellPart>> {
    use Trait::{Attack, Berserker, Defence, Encumbrance, Frail, Morale, Speed, Swiftness};
    let granted = |traits: &[Trait], spares| {
        Enchantment::Grants(GrantedTraits {
            traits: traits.to_vec(),
            spares,
        })
    };
    let boost = |path, up_to| {
        let paths = [(path, 1)].into_iter().collect();
        Enchantment::Boost(FieldBoost { paths, up_to })
    };
    Some(match number {
        2 => vec![part(
            granted(&[Speed(4), Encumbrance(-1)], None),
            &[OnlyFriends],
        )],
        13 => [granted(&[Berserker(1)], None), Enchantment::Frenzy(10)]
            .map(|enchantment| part(enchantment, &[OnlyFriends, SparesMindless]))
            .into(),
        40 => vec![part(boost(Path::Astral, None), &[])],
        68 => vec![part(granted(&[Morale(-4)], None), &[])],
        83 => vec![part(granted(&[Frail], None), &[OnlyUnholy, SparesUndead])],
        85 => {
            let mire = [Attack(-1), Defence(-1), Encumbrance(2), Swiftness(-20)];
            vec![part(granted(&mire, Some(Trait::SwampSurvival)), &[])]
        }
        91 => vec![part(boost(Path::Holy, Some(3)), &[OnlyFriends])],
        _ => return None,
    })
}
