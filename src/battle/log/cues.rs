//! What a camera may want to see: the turns that a battle takes, and where its armies are each round.

use std::collections::{BTreeMap, BTreeSet};

use bevy::platform::collections::HashMap;

use super::{Cause, Entry, Event, HarmSource, Playback, Rout, Scene, UnitView};
use crate::battle::magic::{MagicEvent, SpellEffect, SpellId};
use crate::battle::{
    Ability, Condition, Field, Origin, ROUND, Setup, Side, SquadId, Square, Tick, UnitId,
};

/// Squares in neighbouring blocks of so many a side belong to one throng.
const BLOCK: i16 = 4;
/// A throng is taken to reach no farther than this from its middle.
const REACH: Square = Square { x: 9, y: 11 };
/// An army's area leaves out one in so many on each side, so that a straggler does not stretch it.
const STRAGGLERS: usize = 30;

/// A rectangle of squares, with both of its corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Square,
    pub max: Square,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub tick: Tick,
    /// The side that acts, or that it befalls.
    pub side: Side,
    pub area: Bounds,
    pub subject: CueKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CueKind {
    /// The battle's first blow in melee that is no charge.
    Meeting {
        squad: SquadId,
        target: SquadId,
    },
    /// The first blow of a squad of riders or tramplers.
    Charge {
        squad: SquadId,
        target: SquadId,
    },
    /// The strongest casting of its round.
    Spell(Casting),
    Enchantment {
        caster: UnitId,
        spell: SpellId,
    },
    Rout {
        rout: Rout,
        units: u32,
    },
    /// A commander dies.
    Fall {
        unit: UnitId,
        cause: Cause,
    },
}

/// One casting of a spell, and what it did to the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Casting {
    pub caster: UnitId,
    pub spell: SpellId,
    pub from: Square,
    /// When it first took effect.
    pub lands: Option<Tick>,
    pub damage: u32,
    pub killed: u32,
    pub summoned: u32,
}

/// The field as a round begins, and the fighting in that round.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundOverview {
    pub tick: Tick,
    /// Where each army is, if any of it is left.
    pub armies: [Option<Bounds>; 2],
    /// The greatest throng of each army, whose middle is never empty ground.
    pub bodies: [Option<Bounds>; 2],
    /// Around each unit that was more than half of its army, while any is on the field.
    pub champions: Option<Bounds>,
    /// Where the blows fell thickest, if any fell.
    pub fighting: Option<Bounds>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cues {
    /// Not quite in order, since a spell is listed once it has had time to land.
    pub list: Vec<Cue>,
    pub surveys: Vec<RoundOverview>,
    /// The squads that have struck a blow in melee.
    engaged: BTreeSet<SquadId>,
    lines_have_met: bool,
    /// Spells that may still be in the air.
    castings: Vec<(Tick, Side, Option<Bounds>, Casting)>,
    /// Until when each caster's last cloud of each spell may hang.
    clouds: BTreeMap<(UnitId, SpellId), Tick>,
    blows: Vec<Square>,
    champions: Vec<usize>,
}

impl Bounds {
    fn of(square: Square) -> Self {
        Self {
            min: square,
            max: square,
        }
    }

    fn with(self, Square { x, y }: Square) -> Self {
        Self {
            min: Square {
                x: self.min.x.min(x),
                y: self.min.y.min(y),
            },
            max: Square {
                x: self.max.x.max(x),
                y: self.max.y.max(y),
            },
        }
    }

    /// Around all of the squares but a few stragglers.
    fn around(squares: impl Iterator<Item = Square>) -> Option<Self> {
        let mut tallies = [[0; Field::MAX_SIDE as usize]; 2];
        let place = |at: i16| i32::from(at).clamp(0, Field::MAX_SIDE - 1) as usize;
        squares.for_each(|square| {
            tallies[0][place(square.x)] += 1;
            tallies[1][place(square.y)] += 1;
        });
        let count: usize = tallies[0].iter().sum();
        let (last, few) = (count.checked_sub(1)?, count / STRAGGLERS);
        let [min, max] = [few, last - few].map(|rank| {
            let [x, y] = tallies.each_ref().map(|tally| {
                let mut passed = 0;
                let is_before = |&count: &&usize| {
                    passed += count;
                    passed <= rank
                };
                tally.iter().take_while(is_before).count() as i16
            });
            Square { x, y }
        });
        Some(Self { min, max })
    }
}

impl Casting {
    /// A measure of what it did, in hit points.
    pub fn strength(&self) -> u32 {
        let bodies = self.killed.saturating_add(self.summoned);
        self.damage.saturating_add(bodies.saturating_mul(10))
    }

    /// What it did, in a few words.
    pub fn result(&self) -> String {
        match (self.killed, self.summoned) {
            (0, 0) => format!("{} damage", self.damage),
            (0, summoned) => format!("{summoned} summoned"),
            (killed, _) => format!("{killed} killed"),
        }
    }
}

impl Playback {
    /// When a whole army routs, if it does in the rounds that are in.
    pub fn broken_at(&self, side: Side) -> Option<Tick> {
        self.cues().iter().find_map(|cue| match &cue.subject {
            CueKind::Rout { rout, .. } if rout.side == side && rout.squad.is_none() => {
                Some(cue.tick)
            }
            _ => None,
        })
    }

    /// Why the winner has won, where that is not plain to see.
    pub fn reason_for_victory(&self) -> Option<&'static str> {
        let winner = self.outcome()?.winner;
        let is_empty = self.surveys().last()?.armies == [None; 2];
        match [winner, winner.enemy()].map(|side| self.broken_at(side).is_some()) {
            _ if is_empty && winner == Side::Defender => {
                Some("nobody is left, so the defender keeps it")
            }
            [true, true] => Some("both armies broke, and the last on the field wins"),
            [true, false] => Some("it broke, but the last army on the field wins"),
            [false, _] => None,
        }
    }
}

impl Cues {
    /// Takes in an entry, before `scene` does.
    pub fn note(&mut self, &Entry { tick, ref event }: &Entry, scene: &Scene, setup: &Setup) {
        let view = |unit: UnitId| &scene.units[unit.0 as usize];
        match *event {
            Event::Round(_) => self.survey(tick, scene, tick.saturating_sub(ROUND)),
            Event::End { .. } => self.survey(tick, scene, Tick::MAX),
            Event::Strike(ref strike) => {
                self.melee(tick, view(strike.attacker), view(strike.target), setup);
            }
            Event::Hurt(ref hurt) => {
                let (victim, Some(by)) = (view(hurt.unit), hurt.by) else {
                    return;
                };
                if hurt.source == HarmSource::Ability(Ability::Trample) {
                    return self.melee(tick, view(by), victim, setup);
                }
                self.blows.push(victim.square);
                if let Some(casting) = self.spell_hit(tick, by, hurt.source, victim) {
                    let lost = hurt.amount.clamp(0, victim.hp.max(0).into());
                    casting.damage = casting.damage.saturating_add(lost.unsigned_abs());
                }
            }
            Event::Death { unit, ref cause } => {
                let victim = view(unit);
                let casting = cause
                    .by
                    .and_then(|by| self.spell_hit(tick, by, cause.source, victim));
                casting.into_iter().for_each(|casting| casting.killed += 1);
                if victim.commander && victim.presence.on_field() {
                    let subject = CueKind::Fall {
                        unit,
                        cause: **cause,
                    };
                    self.add(tick, victim.side, Bounds::of(victim.square), subject);
                }
            }
            Event::Arrive(ref arrival) => {
                // An enchantment or a death may call in the caster's name too, at any time.
                let is_its_call = |cast, _, casting: &Casting| {
                    let mut parts = setup.magic[casting.spell].parts.iter();
                    Some(casting.caster) == arrival.by
                        && (cast == tick || casting.lands == Some(tick))
                        && parts.any(|part| matches!(part.work, SpellEffect::Summon(_)))
                };
                let casting = self.land(tick, arrival.square, is_its_call);
                casting
                    .into_iter()
                    .for_each(|casting| casting.summoned += 1);
            }
            Event::Rout(ref rout) => self.rout(tick, rout, scene),
            Event::Magic(ref magic) => match **magic {
                MagicEvent::Cast {
                    caster,
                    spell,
                    from,
                    ..
                } => {
                    if self.joins_earlier_cloud(tick, caster, spell, setup) {
                        let is_other = |it: &Casting| (it.caster, it.spell) != (caster, spell);
                        return self.castings.retain(|(.., casting)| is_other(casting));
                    }
                    let casting = Casting {
                        caster,
                        spell,
                        from,
                        lands: None,
                        damage: 0,
                        killed: 0,
                        summoned: 0,
                    };
                    self.castings.push((tick, view(caster).side, None, casting));
                }
                MagicEvent::Enchant { caster, spell, .. } => {
                    let (unit, subject) = (view(caster), CueKind::Enchantment { caster, spell });
                    self.add(tick, unit.side, Bounds::of(unit.square), subject);
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// Whether this casting's cloud joins an earlier one, so that their results cannot be told apart.
    fn joins_earlier_cloud(
        &mut self,
        tick: Tick,
        caster: UnitId,
        spell: SpellId,
        setup: &Setup,
    ) -> bool {
        let rounds = setup.magic[spell].parts.iter().map(|part| part.cloud).max();
        rounds.filter(|&rounds| rounds > 0).is_some_and(|rounds| {
            let clears = tick + (Tick::from(rounds) + 1) * ROUND;
            self.clouds.insert((caster, spell), clears) > Some(tick)
        })
    }

    fn add(&mut self, tick: Tick, side: Side, area: Bounds, subject: CueKind) {
        self.list.push(Cue {
            tick,
            side,
            area,
            subject,
        });
    }

    fn melee(&mut self, tick: Tick, striker: &UnitView, struck: &UnitView, setup: &Setup) {
        self.blows.push(struck.square);
        if striker.side == struck.side || !self.engaged.insert(striker.squad) {
            return;
        }
        let (squad, target) = (striker.squad, struck.squad);
        let area = Bounds::of(striker.square).with(struck.square);
        let kind = &setup.units[striker.kind];
        if !striker.commander && (kind.has(Ability::Mounted) || kind.has(Ability::Trample)) {
            self.add(tick, striker.side, area, CueKind::Charge { squad, target });
        } else if !std::mem::replace(&mut self.lines_have_met, true) {
            self.add(tick, striker.side, area, CueKind::Meeting { squad, target });
        }
    }

    fn rout(&mut self, tick: Tick, rout: &Rout, scene: &Scene) {
        let runners = scene.units.iter().filter(|unit| {
            let is_in_it = rout
                .squad
                .is_none_or(|squad| squad == unit.squad && !unit.commander);
            unit.side == rout.side && is_in_it && unit.presence.on_field()
        });
        if let Some(area) = thickest(runners.clone().map(|unit| unit.square)) {
            let (rout, units) = (rout.clone(), runners.count() as u32);
            self.add(tick, rout.side, area, CueKind::Rout { rout, units });
        }
    }

    /// The casting that did this to an enemy, if a recent one did.
    fn spell_hit(
        &mut self,
        tick: Tick,
        by: UnitId,
        source: HarmSource,
        victim: &UnitView,
    ) -> Option<&mut Casting> {
        let HarmSource::Spell(spell) = source else {
            return None;
        };
        self.land(tick, victim.square, |_, side, casting| {
            (casting.caster, casting.spell) == (by, spell) && side != victim.side
        })
    }

    /// Notes that the latest casting that `fits` took effect on a square.
    fn land(
        &mut self,
        tick: Tick,
        square: Square,
        fits: impl Fn(Tick, Side, &Casting) -> bool,
    ) -> Option<&mut Casting> {
        let mut latest_first = self.castings.iter_mut().rev();
        let (_, _, area, casting) =
            latest_first.find(|(cast, side, _, casting)| fits(*cast, *side, casting))?;
        *area = Some(area.map_or(Bounds::of(square), |area| area.with(square)));
        casting.lands.get_or_insert(tick);
        Some(casting)
    }

    /// Closes a round and opens the next. Spells cast before `settled` have done all that they will.
    fn survey(&mut self, tick: Tick, scene: &Scene, settled: Tick) {
        let over = self.castings.partition_point(|&(cast, ..)| cast < settled);
        let strongest = self
            .castings
            .drain(..over)
            .max_by_key(|(.., casting)| casting.strength());
        if let Some((cast, side, Some(area), casting)) = strongest {
            self.add(cast, side, area, CueKind::Spell(casting));
        }
        let blows = std::mem::take(&mut self.blows);
        if let Some(last) = self.surveys.last_mut() {
            last.fighting = thickest(blows.into_iter());
        }
        let armies = Side::ARMIES.map(|side| {
            let units = scene.units.iter();
            let present = units.filter(move |unit| unit.side == side && unit.presence.on_field());
            let steady = present
                .clone()
                .filter(|unit| !unit.conditions.has(Condition::Routing));
            Bounds::around(steady.map(|unit| unit.square))
                .or_else(|| Bounds::around(present.map(|unit| unit.square)))
        });
        let bodies = Side::ARMIES.map(|side| {
            let units = scene.units.iter();
            let present = units.filter(|unit| unit.side == side && unit.presence.on_field());
            thickest(present.map(|unit| unit.square))
        });
        if self.surveys.is_empty() {
            let champions = Side::ARMIES.map(|side| champion(scene, side));
            self.champions.extend(champions.into_iter().flatten());
        }
        let champions = self.champions.iter().map(|&unit| &scene.units[unit]);
        let champions = champions.filter(|unit| unit.presence.on_field());
        self.surveys.push(RoundOverview {
            tick,
            armies,
            bodies,
            champions: Bounds::around(champions.map(|unit| unit.square)),
            fighting: None,
        });
    }
}

/// The unit that has more than half of the hit points that an army came with.
fn champion(scene: &Scene, side: Side) -> Option<usize> {
    let units = scene.units.iter().enumerate();
    let mut own = units.filter(|(_, unit)| unit.side == side && unit.origin != Origin::Summoned);
    let total: i64 = own.clone().map(|(_, unit)| i64::from(unit.hp)).sum();
    own.find_map(|(place, unit)| (2 * i64::from(unit.hp) > total).then_some(place))
}

/// The greatest throng among some squares, or the middle of it if it is very large.
fn thickest(squares: impl Iterator<Item = Square>) -> Option<Bounds> {
    let mut blocks = HashMap::<Square, Vec<Square>>::new();
    for square in squares {
        let (x, y) = (square.x / BLOCK, square.y / BLOCK);
        blocks.entry(Square { x, y }).or_default().push(square);
    }
    let mut blocks = BTreeMap::from_iter(blocks);
    let throngs = std::iter::from_fn(|| {
        let (first, mut throng) = blocks.pop_first()?;
        let mut open = vec![first];
        while let Some(block) = open.pop() {
            for (next, squares) in block.block(1).filter_map(|at| blocks.remove_entry(&at)) {
                open.push(next);
                throng.extend(squares);
            }
        }
        Some(throng)
    });
    let throng = throngs.max_by_key(Vec::len)?;
    let Bounds { min, max } = Bounds::around(throng.iter().copied())?;
    let (x, y) = (min.x.midpoint(max.x), min.y.midpoint(max.y));
    let middle = *(throng.iter()).min_by_key(|at| (at.x - x).abs() + (at.y - y).abs())?;
    let is_near =
        |at: &Square| (at.x - middle.x).abs() <= REACH.x && (at.y - middle.y).abs() <= REACH.y;
    Bounds::around(throng.into_iter().filter(is_near))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_separate_fights_the_greater_is_chosen_whole() {
        let line = |x, rows: std::ops::Range<i16>| rows.map(move |y| Square { x, y });
        let (min, max) = (Square { x: 30, y: 5 }, Square { x: 30, y: 24 });
        let fights = line(30, 5..25).chain(line(39, 10..20));
        assert_eq!(thickest(fights), Some(Bounds { min, max }));
    }
}
