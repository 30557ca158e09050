//! What a battle leaves on the ground, gathered as it is fought so that any tick can show it at once.

use bevy::platform::collections::HashMap;

use super::{Entry, Event, HarmSource, Scene};
use crate::battle::{Ability, DamageKind, Setup, Square, Tick, UnitId, Weather};
use crate::set::Set;

/// A lesser wound leaves no blood on the ground.
const BLOODY_WOUND: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// When it is made.
    pub tick: Tick,
    pub square: Square,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MarkKind {
    /// A blow was struck from this square or at it.
    Trodden,
    Arrow {
        from_left: bool,
    },
    Scorch,
    Rime,
    Blood,
}

impl MarkKind {
    /// The most that one square keeps, which bounds the marks of any battle by the size of its field.
    pub const fn limit(self) -> u8 {
        match self {
            Self::Trodden => 6,
            Self::Arrow { .. } | Self::Blood | Self::Scorch => 2,
            Self::Rime => 1,
        }
    }

    fn of_element(kinds: Set<DamageKind>) -> Option<Self> {
        if kinds.any([DamageKind::Fire, DamageKind::Shock, DamageKind::Acid]) {
            Some(Self::Scorch)
        } else {
            kinds.has(DamageKind::Cold).then_some(Self::Rime)
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Marks {
    marks: Vec<Mark>,
    counts: HashMap<(Square, MarkKind), u8>,
    /// Each weather, and when it set in.
    weathers: Vec<(Tick, Weather)>,
}

impl Marks {
    /// Those that have been made by a tick. Each has a number that is the same at any tick.
    pub fn until(&self, tick: Tick) -> impl Iterator<Item = (u32, Mark)> {
        let numbered = (0..).zip(self.marks.iter().copied());
        numbered.filter(move |(_, mark)| mark.tick <= tick)
    }

    /// For how many ticks, up to this one, there has been such weather.
    pub fn ticks_of(&self, weathers: &[Weather], tick: Tick) -> Tick {
        let ends = self.weathers.iter().skip(1).map(|&(start, _)| start);
        (self.weathers.iter().zip(ends.chain([tick])))
            .filter(|((_, weather), _)| weathers.contains(weather))
            .map(|(&(start, _), end)| end.min(tick).saturating_sub(start))
            .sum()
    }

    /// Takes in an entry, before `scene` does.
    pub(super) fn note(
        &mut self,
        &Entry { tick, ref event }: &Entry,
        scene: &Scene,
        setup: &Setup,
    ) {
        let unit = |id: UnitId| &scene.units[id.0 as usize];
        match event {
            Event::Sky { weather, .. } => self.weathers.push((tick, *weather)),
            Event::Strike(strike) => {
                for fighter in [strike.attacker, strike.target] {
                    self.add(tick, unit(fighter).square, MarkKind::Trodden);
                }
            }
            Event::Launch(flight) => {
                let is_arrow = matches!(flight.source, HarmSource::Weapon(_))
                    && flight.kinds.has(DamageKind::Pierce);
                let arrow = is_arrow.then_some(MarkKind::Arrow {
                    from_left: flight.from.x < flight.to.x,
                });
                if let Some(kind) = MarkKind::of_element(flight.kinds).or(arrow) {
                    self.add(flight.lands, flight.to, kind);
                }
            }
            Event::Blast(blast) if !matches!(blast.source, HarmSource::Ability(_)) => {
                if let Some(kind) = MarkKind::of_element(blast.kinds) {
                    for &square in &blast.squares {
                        self.add(tick, square, kind);
                    }
                }
            }
            Event::Hurt(hurt) if hurt.amount >= BLOODY_WOUND => {
                let victim = unit(hurt.unit);
                let bloodless = [Ability::Undead, Ability::Inanimate, Ability::Plant];
                if hurt.kinds.any([DamageKind::Slash, DamageKind::Pierce])
                    && !(bloodless.iter()).any(|&nature| setup.units[victim.kind].has(nature))
                {
                    self.add(tick, victim.square, MarkKind::Blood);
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, tick: Tick, square: Square, kind: MarkKind) {
        let count = self.counts.entry((square, kind)).or_default();
        if *count < kind.limit() {
            *count += 1;
            self.marks.push(Mark { tick, square, kind });
        }
    }
}
