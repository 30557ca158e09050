//! Where to aim a spell, and which spell to cast when the script names none.

use arrayvec::ArrayVec;

use super::casting::payment;
use super::cost::CastContext;
use super::crowds::{self, TargetClass};
use super::landing::{self, Release};
use super::mage::{self, Intent, Mage};
use super::scorer::{SpellScorer, as_score};
use super::worth::worth;
use super::{
    Area, MagicEvent, Refusal, Spell, SpellEffect, SpellId, SpellPart, Summons, enchanting,
};
use crate::battle::{Fight, Side, Square, UnitId};

/// A spell is scored on at most this many squares.
const MAX_SQUARES: usize = 32;
/// On a longer list than this, a spot's old square is trusted to within [`DRIFT`].
const LONG_LIST: usize = 256;
const DRIFT: i32 = 4;

/// Where a spell would best go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    /// `None` for a spell on the whole field.
    pub square: Option<Square>,
    /// The good that it should do the caster's side, in tenths of a hit point.
    pub score: i32,
}

/// The best spell that a mage can cast now, if any would do some good.
pub(super) fn choose(fight: &mut Fight, unit: UnitId) -> Option<SpellId> {
    let caster = mage::caster(fight, unit)?;
    let (book, side) = (&fight.setup().magic, fight.side(unit));
    let context = CastContext::now(fight, side);
    let Mage {
        item_spells,
        forbidden,
        ..
    } = fight.magic.mages.get(&unit)?.clone();
    let imported = fight.unit_type(unit).id.is_some();
    let known = caster
        .paths
        .iter()
        .flat_map(|(path, _)| book.researched(side, path));
    let own = known
        .filter(|&&spell| book[spell].id.is_some() == imported && !item_spells.contains(&spell));
    let own = own.filter(|&&spell| {
        let (limit, (path, _)) = (book[spell].unscripted_below, book[spell].path);
        limit.is_none_or(|limit| caster.level(path) < limit)
    });
    let mut scored = Vec::new();
    for &spell in own
        .chain(&item_spells)
        .filter(|spell| !forbidden.contains(spell))
    {
        let Ok(payment) = payment(
            &caster,
            &item_spells,
            Intent {
                spell,
                scripted: false,
            },
            &context,
            book,
        ) else {
            continue;
        };
        let release = Release::new(fight, unit, spell, payment.cost());
        if let Ok(aim) = aim(fight, &release, false) {
            scored.push((spell, aim.score + (fight.dice.die(10) - 5) * 10));
        }
    }
    scored.sort_by_key(|&(_, score)| -score);
    let best = scored.first()?.0;
    fight.log_magic(|| {
        let scores = scored
            .iter()
            .take(4)
            .map(|&(spell, score)| (spell, score / 10))
            .collect();
        MagicEvent::Choice {
            caster: unit,
            scores,
        }
    });
    Some(best)
}

/// The best target for a spell. A `scripted` one need only have some use; any other must do more
/// good than harm.
pub(super) fn aim(fight: &mut Fight, release: &Release, scripted: bool) -> Result<Aim, Refusal> {
    let spell = &fight.setup().magic[release.spell];
    let first = spell.parts.first().ok_or(Refusal::NoTarget)?;
    let here = fight.square(release.caster);
    let aim = match (&first.work, first.area) {
        (SpellEffect::Enchant(_), _) if enchanting::holds(fight, release) => {
            return Err(Refusal::InEffect);
        }
        (SpellEffect::Enchant(_) | SpellEffect::TimeStop, _) => Aim {
            square: None,
            score: 0,
        },
        (SpellEffect::Summon(summons), _) => {
            let heads = i64::from(release.amount(spell, first)) * i64::from(release.count(spell));
            let score = as_score(heads * i64::from(summoned(fight, summons)));
            Aim {
                square: Some(here),
                score,
            }
        }
        (_, Area::Field(percent)) => Aim {
            square: None,
            score: on_field(fight, release, spell, percent),
        },
        _ if spell.is_personal() => Aim {
            square: Some(here),
            score: on_caster(fight, release, spell)?,
        },
        _ if release.range(spell) == 0 => Aim {
            square: Some(here),
            score: SpellScorer::new(fight, release, spell).score(fight, here).1,
        },
        _ => best_square(fight, release, spell, scripted).ok_or(Refusal::NoTarget)?,
    };
    if scripted || aim.score > 0 {
        Ok(aim)
    } else {
        Err(Refusal::NoTarget)
    }
}

/// Half the hit points of one summoned unit.
fn summoned(fight: &Fight, summons: &Summons) -> i32 {
    let setup = fight.setup();
    let name = summons.who.kinds(&setup.roster.roles).first();
    name.filter(|_| !summons.wild)
        .and_then(|name| setup.units.get(name))
        .map_or(0, |unit| unit.hp * 5)
}

fn on_caster(fight: &Fight, release: &Release, spell: &Spell) -> Result<i32, Refusal> {
    let unit = release.caster;
    let in_effect = |part: &SpellPart| match &part.work {
        SpellEffect::Buff(traits) => {
            landing::lacking(fight, unit, traits, release.amount(spell, part))
                .next()
                .is_none()
        }
        SpellEffect::Boost(_) => fight
            .magic
            .mages
            .get(&unit)
            .is_some_and(|mage| mage.is_boosted_by(release.spell)),
        _ => false,
    };
    if spell.parts.iter().all(in_effect) {
        return Err(Refusal::InEffect);
    }
    // What may kill or remove the caster is left to its script.
    if spell
        .parts
        .iter()
        .any(|part| matches!(part.work, SpellEffect::HellPact | SpellEffect::SendHome))
    {
        return Ok(0);
    }
    let worths = spell
        .parts
        .iter()
        .map(|part| worth(fight, release, part, &release.blow(spell, part), unit));
    Ok(worths.max().unwrap_or(0))
}

/// Estimates a spell on the whole field from an even sample of each army.
fn on_field(fight: &mut Fight, release: &Release, spell: &Spell, percent: u8) -> i32 {
    let scorer = SpellScorer::new(fight, release, spell);
    let mut total: i64 = 0;
    for side in Side::ARMIES {
        crowds::map_side(fight, side, scorer.class);
        let spots = fight.magic.crowds.spots(side, scorer.class);
        let stride = spots.len().div_ceil(MAX_SQUARES).max(1);
        let sample = spots
            .iter()
            .step_by(stride)
            .map(|spot| fight.square(spot.unit));
        let scores = sample.flat_map(|square| scorer.parts.iter().map(move |part| (part, square)));
        total += scores
            .map(|(part, square)| i64::from(scorer.on_square(fight, part, square)))
            .sum::<i64>()
            * stride as i64;
    }
    as_score(total * i64::from(percent) / 100)
}

fn best_square(fight: &mut Fight, release: &Release, spell: &Spell, scripted: bool) -> Option<Aim> {
    let scorer = SpellScorer::new(fight, release, spell);
    let (here, range) = (fight.square(release.caster), release.range(spell));
    let hostile = spell.parts[0].is_hostile();
    let mut squares: ArrayVec<Square, MAX_SQUARES> = ArrayVec::new();
    for side in Side::ALL
        .into_iter()
        .filter(|&side| (side != release.side) == hostile)
    {
        crowds::map_side(fight, side, scorer.class);
        let spots = in_range(fight, side, scorer.class, here, range);
        // A script insists, so it looks past the crowds for anyone whom the spell would touch.
        let useful = spots
            .filter(|&square| !scripted || scorer.on_square(fight, &scorer.parts[0], square) > 0);
        squares.extend(useful.take(squares.remaining_capacity()));
    }
    // The original scans row by row from the top left, and keeps the first of equal scores.
    squares.sort_unstable_by_key(|square| (square.y, square.x));
    let mut best: Option<Aim> = None;
    for square in squares {
        let (direct, mut score) = scorer.score(fight, square);
        if spell.parts[0].work == SpellEffect::Duel {
            // The original keeps whole points, so far targets often tie.
            let points = direct / 10 + fight.dice.die(10) - 5;
            score = 10 * (points * 15).div_euclid(here.distance(square).max(15));
        }
        if direct > 0 && best.is_none_or(|best| score > best.score) {
            best = Some(Aim {
                square: Some(square),
                score,
            });
        }
    }
    best
}

/// Where those of a crowd's spots that are within `range` stand now.
fn in_range<'a>(
    fight: &'a Fight,
    side: Side,
    class: TargetClass,
    from: Square,
    range: i32,
) -> impl Iterator<Item = Square> + 'a {
    let near = move |square: Square, reach: i32| from.distance_squared(square) < (reach + 1).pow(2);
    let (crowds, far) = (&fight.magic.crowds, range + DRIFT);
    let spots = crowds.spots(side, class);
    let is_long = spots.len() > LONG_LIST;
    let is_all_far = is_long
        && !crowds
            .nearest(side, class, from)
            .is_some_and(|square| near(square, far));
    spots[..if is_all_far { 0 } else { spots.len() }]
        .iter()
        .filter(move |spot| !is_long || near(spot.square, far))
        .map(|spot| (spot.unit, fight.square(spot.unit)))
        .filter(move |&(unit, square)| {
            near(square, range) && fight.grid.units(square).contains(&unit)
        })
        .map(|(_, square)| square)
}
