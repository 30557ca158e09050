//! What one casting of a spell would be worth on a square, once it has spread, strayed and lingered.

use super::crowds::TargetClass;
use super::landing::Release;
use super::worth::worth;
use super::{Area, Spell, SpellEffect, SpellPart};
use crate::battle::{
    Ability, Blow, CLOUD_RATE, CommanderOrder, Field, Fight, Order, ROUND, Square, Stat, Tick,
    UnitId,
};

/// Harm to a friend counts this many times over.
const FRIENDLY_FIRE: i32 = 2;
/// How many of the nearest advancing squads a caster keeps its clouds from.
const MAX_WALKERS: usize = 16;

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
    /// `None` for a spell whose aim does not depend on it.
    precision: Option<i32>,
    scatter: i32,
}

pub(super) struct ScoredPart<'a> {
    part: &'a SpellPart,
    /// For a cloud, one of its strikes.
    blow: Blow,
    strikes: i32,
    /// 0 unless it is counted in squares.
    squares: i32,
    is_for_one: bool,
    /// For a cloud, the friends who may walk into it.
    walkers: Vec<Walker>,
}

/// A friendly squad that is heading for the enemy.
struct Walker {
    square: Square,
    step_ticks: Tick,
    count: i32,
    to_a_square: i32,
    /// What one strike of the cloud is worth on a member, and the most that all of them can take.
    per_strike: i32,
    whole: i32,
}

impl<'a> ScoredPart<'a> {
    fn new(
        fight: &Fight,
        release: &Release,
        spell: &Spell,
        part: &'a SpellPart,
        before: Option<&Self>,
    ) -> Self {
        let mut scored = Self {
            part,
            blow: release.blow(spell, part),
            strikes: 1,
            squares: release.squares(spell, part),
            is_for_one: part.area == Area::One,
            walkers: Vec::new(),
        };
        if let Some(before) = before.filter(|_| scored.is_for_one) {
            (scored.squares, scored.is_for_one) = (before.squares, before.is_for_one);
        }
        if part.stays_on_squares() && !part.lingers {
            scored.blow = scored.blow.thinned_to_cloud();
            scored.strikes = i32::from(part.cloud) * CLOUD_RATE as i32;
            scored.walkers = scored.find_walkers(fight, release);
        }
        scored
    }

    fn find_walkers(&self, fight: &Fight, release: &Release) -> Vec<Walker> {
        let squads = fight.squads.ids().map(|squad| &fight.squads[squad]);
        let advancing = squads.filter(|squad| {
            let advances = match squad.plan.is_commander {
                true => squad.plan.command == CommanderOrder::Attack,
                false => matches!(squad.plan.order, Order::Attack | Order::HoldAndAttack),
            };
            advances && squad.plan.party.side == release.side && !squad.routed
        });
        let mut fronts: Vec<(UnitId, usize)> = advancing
            .filter_map(|squad| Some((*squad.members.first()?, squad.members.len())))
            .filter(|&(unit, _)| !fight.has(unit, Ability::Immobile))
            .collect();
        let from = fight.square(release.caster);
        fronts.sort_by_cached_key(|&(unit, _)| from.distance_squared(fight.square(unit)));
        let walker = |(unit, count): (UnitId, usize)| {
            let profile = fight.profile(unit);
            Walker {
                square: fight.square(unit),
                step_ticks: if profile.flies {
                    0
                } else {
                    profile.paced(profile.step_ticks())
                },
                count: count as i32,
                to_a_square: Field::ROOM / i32::from(profile.room),
                per_strike: worth(fight, release, self.part, &self.blow, unit),
                whole: 10 * fight.hp(unit).max(1),
            }
        };
        fronts.into_iter().take(MAX_WALKERS).map(walker).collect()
    }

    /// What a cloud on `square` would do to the friends who reach it before it lifts. Never above 0.
    fn on_walkers(&self, square: Square) -> i64 {
        let harm = |walker: &Walker| {
            let ticks = walker.square.distance(square) as Tick * walker.step_ticks;
            let strikes = (self.strikes - (ticks / (ROUND / CLOUD_RATE)) as i32).max(0);
            let each = (i64::from(walker.per_strike) * i64::from(strikes))
                .clamp(-i64::from(walker.whole), 0);
            each * i64::from(walker.count.min(walker.to_a_square * self.squares))
        };
        i64::from(FRIENDLY_FIRE) * self.walkers.iter().map(harm).min().unwrap_or(0)
    }
}

impl<'a> SpellScorer<'a> {
    pub fn new(fight: &Fight, release: &'a Release, spell: &'a Spell) -> Self {
        let mut parts = Vec::new();
        for part in &spell.parts {
            parts.push(ScoredPart::new(fight, release, spell, part, parts.last()));
        }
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
            precision: (!spell.never_strays() && spell.scatter == 0).then_some(precision.max(1)),
            scatter: spell.scatter.into(),
        }
    }

    /// What a part is worth to the caster's side if it covers `square`.
    pub fn on_square(&self, fight: &Fight, piece: &ScoredPart, square: Square) -> i32 {
        let on_unit = |&unit: &UnitId| {
            let once = worth(fight, self.release, piece.part, &piece.blow, unit);
            if piece.strikes == 1 {
                return once;
            }
            let whole = 10 * fight.hp(unit).max(1);
            once.saturating_mul(piece.strikes).clamp(-whole, whole)
        };
        let units = fight.grid.units(square);
        let mut sum: i32 = units.iter().map(on_unit).sum();
        if piece.is_for_one {
            sum /= units.len().max(1) as i32;
        }
        match fight.grid.holder(square) == Some(self.release.side) {
            true if sum < 0 => sum * FRIENDLY_FIRE,
            true => sum,
            false => -sum,
        }
    }

    /// What a part that is aimed at `square` and strays so many `steps` would do to friends who stand
    /// farther off than beside it. Never above 0.
    fn on_bystanders(&self, fight: &Fight, piece: &ScoredPart, square: Square, steps: i32) -> i64 {
        let radius = (piece.squares.isqrt() + 1) / 2 + steps.isqrt();
        let friend = (radius > 1).then(|| fight.grid.nearest_held(square, self.release.side));
        let Some(friend) = friend.flatten() else {
            return 0;
        };
        let distance = square.distance(friend);
        if !(2..=radius).contains(&distance) {
            return 0;
        }
        // Roughly the share of a disc that lies beyond a line so far from its middle.
        let harm = i64::from(self.on_square(fight, piece, friend).min(0))
            * i64::from(piece.squares.max(1));
        harm * i64::from(radius + 1 - distance) / i64::from(4 * radius)
    }

    /// What the first part would do to `square` itself, and what the whole spell should do there
    /// once it has spread and strayed.
    ///
    /// The squares around are taken to hold more of the same, or else of the first friend among them.
    pub fn score(&self, fight: &Fight, square: Square) -> (i32, i32) {
        let direct = self.on_square(fight, &self.parts[0], square);
        let steps = self.precision.map_or(self.scatter, |precision| {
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
        let (mut eighths, mut on_friends): (i64, i64) = (0, 0);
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
            on_friends +=
                piece.on_walkers(square) + self.on_bystanders(fight, piece, square, steps);
        }
        let count = i64::from(self.count);
        let total = eighths * count / i64::from(8 + 2 * steps) + on_friends * count;
        (direct, as_score(total))
    }
}
