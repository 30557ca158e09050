//! What one casting of a spell would be worth on a square, once it has spread and strayed.

use super::crowds::TargetClass;
use super::landing::Release;
use super::worth::worth;
use super::{Area, Spell, SpellEffect, SpellPart};
use crate::battle::{Blow, Fight, Square, Stat};

/// Harm to a friend counts this many times over.
const FRIENDLY_FIRE: i32 = 2;

/// Keeps the score of even an absurd spell far from overflowing.
pub(super) fn as_score(sum: i64) -> i32 {
    sum.clamp(-1_000_000_000, 1_000_000_000) as i32
}

/// One release of a spell, ready to be tried on many squares.
pub(super) struct SpellScorer<'a> {
    release: &'a Release,
    pub parts: Vec<ScoredPart<'a>>,
    pub class: TargetClass,
    count: i32,
    from: Square,
    /// `None` for a spell that never strays.
    precision: Option<i32>,
}

pub(super) struct ScoredPart<'a> {
    part: &'a SpellPart,
    blow: Blow,
    /// 0 for one unit.
    squares: i32,
}

impl<'a> SpellScorer<'a> {
    pub fn new(fight: &Fight, release: &'a Release, spell: &'a Spell) -> Self {
        let piece = |part| ScoredPart {
            part,
            blow: release.blow(spell, part),
            squares: release.squares(spell, part),
        };
        let parts: Vec<_> = spell.parts.iter().map(piece).collect();
        let class = match parts[0].part.work {
            SpellEffect::Duel | SpellEffect::Boost(_) => TargetClass::Mages,
            SpellEffect::Bless => TargetClass::Sacred,
            _ => TargetClass::of(parts[0].blow.flags),
        };
        let precision =
            fight.profile(release.caster).stat(Stat::Precision) + i32::from(spell.precision);
        Self {
            release,
            parts,
            class,
            count: release.count(spell),
            from: fight.square(release.caster),
            precision: (!spell.never_strays()).then_some(precision.max(1)),
        }
    }

    /// What a part is worth to the caster's side if it covers `square`.
    pub fn on_square(&self, fight: &Fight, piece: &ScoredPart, square: Square) -> i32 {
        let units = fight.grid.units(square);
        let sum: i32 = units
            .iter()
            .map(|&unit| worth(fight, self.release, piece.part, &piece.blow, unit))
            .sum();
        let sum = match piece.part.area {
            Area::One => sum / units.len().max(1) as i32,
            _ => sum * i32::from(piece.part.cloud.max(1)),
        };
        match fight.grid.holder(square) == Some(self.release.side) {
            true if sum < 0 => sum * FRIENDLY_FIRE,
            true => sum,
            false => -sum,
        }
    }

    /// What the first part would do to `square` itself, and what the whole spell should do there
    /// once it has spread and strayed.
    ///
    /// The squares around are taken to hold more of the same, or else of the first friend among them.
    pub fn score(&self, fight: &Fight, square: Square) -> (i32, i32) {
        let direct = self.on_square(fight, &self.parts[0], square);
        let steps = self.precision.map_or(0, |precision| {
            5 * self.from.distance(square) / 4 / precision
        });
        let holder = fight.grid.holder(square);
        let (mut alike, mut others, mut other) = (0, 0, None);
        for beside in square.neighbours() {
            match fight.grid.holder(beside) {
                None => {}
                same if same == holder => alike += 1,
                _ => (others, other) = (others + 1, other.or(Some(beside))),
            }
        }
        let mut eighths: i64 = 0;
        for (n, piece) in self.parts.iter().enumerate() {
            let centre = if n == 0 {
                direct
            } else {
                self.on_square(fight, piece, square)
            };
            let spread = (piece.squares - 1).max(0) + steps.min(1);
            let beside = other
                .filter(|_| spread > 0)
                .map_or(0, |other| self.on_square(fight, piece, other));
            let around =
                (i64::from(centre) * alike + i64::from(beside) * others) * i64::from(spread);
            // A wide area runs off the edge of a squad, and a far shot off the squad altogether.
            eighths += (if steps == 0 { 8 * i64::from(centre) } else { 0 })
                + around * 8 / i64::from(8 + spread / 4);
        }
        let total = eighths * i64::from(self.count) / i64::from(8 + 2 * steps);
        (direct, as_score(total))
    }
}
