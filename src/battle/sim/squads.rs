//! Squads: who belongs to each, and which enemy each goes for.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use bevy::prelude::{Query, Res, ResMut, Resource};

use super::components::Position;
use super::{Fight, PULSE, ROUND, SquadId, Tick, UnitId};
use crate::battle::{
    Ability, Commander, Condition, Event, Flag, Grid, Id, Origin, Side, SquadPlan, Square, Squares,
    Target, Unit,
};

#[derive(Clone, Debug)]
pub struct SquadState {
    pub plan: SquadPlan,
    /// Those of its members that are on the field.
    pub members: Vec<UnitId>,
    pub started: u32,
    pub formed: Tick,
    pub routed: bool,
    /// Wounds and frights since its last morale check.
    pub trouble: i32,
    /// The best standard among its members.
    pub standard: i32,
    /// The enemy squad that it goes for. With none, each member goes for its closest enemy.
    pub target: Option<SquadId>,
    /// When to look again, after finding no enemy of the kind that it was told to.
    retry_at: Tick,
    /// Where its members stood at a given pulse, kept for the squads that go for it.
    footprint: Option<(Tick, Squares)>,
}

#[derive(Resource, Clone, Debug, Default)]
pub struct Squads {
    states: Vec<SquadState>,
    /// Units on the field, by side.
    pub on_field: [u32; 3],
    /// Those who are on the field but not on its grid.
    pub(super) airborne: BTreeSet<UnitId>,
    /// By side, the columns of the rearmost and the foremost troop that is not routing.
    pub lines: [Option<(i32, i32)>; 3],
}

impl Index<SquadId> for Squads {
    type Output = SquadState;

    #[inline]
    fn index(&self, squad: SquadId) -> &SquadState {
        &self.states[squad.0 as usize]
    }
}

impl IndexMut<SquadId> for Squads {
    #[inline]
    fn index_mut(&mut self, squad: SquadId) -> &mut SquadState {
        &mut self.states[squad.0 as usize]
    }
}

impl Squads {
    pub fn ids(&self) -> impl Iterator<Item = SquadId> + use<> {
        (0..self.states.len() as u32).map(SquadId)
    }

    /// Whether an army has nobody left on the field.
    #[inline]
    pub fn is_decided(&self) -> bool {
        Side::ARMIES
            .into_iter()
            .any(|side| self.on_field[side as usize] == 0)
    }

    pub fn join(&mut self, squad: SquadId, unit: UnitId) {
        self[squad].members.push(unit);
        self[squad].started += 1;
        self.on_field[self[squad].plan.party.side as usize] += 1;
    }

    pub fn quit(&mut self, squad: SquadId, unit: UnitId) {
        if let Ok(place) = self[squad].members.binary_search(&unit) {
            self[squad].members.remove(place);
            self.on_field[self[squad].plan.party.side as usize] -= 1;
        }
    }

    /// The newest squad, if units of this type were summoned into it within the last pulse.
    pub fn just_formed(&self, now: Tick, side: Side, kind: Id<Unit>) -> Option<SquadId> {
        let SquadState { plan, formed, .. } = self.states.last()?;
        let alike =
            plan.party.side == side && plan.members.first()?.0.kind == kind && !plan.is_commander;
        (alike && plan.origin == Origin::Summoned && now < formed + PULSE)
            .then(|| SquadId(self.states.len() as u32 - 1))
    }
}

/// Finds each army's front and rear, by which its commanders keep their place.
pub fn survey_lines(
    units: Query<(&Position, &SquadId)>,
    grid: Res<Grid>,
    mut squads: ResMut<Squads>,
) {
    let mut tables = units.contiguous_iter().into_iter().flatten();
    let (positions, memberships) = tables.next().unwrap_or_default();
    let is_in_line = |UnitId(unit)| {
        positions[unit as usize].footing.steady
            && !squads[memberships[unit as usize]].plan.is_commander
    };
    let mut spans = Side::ALL.map(|side| grid.span_where(side, is_in_line));
    for unit in squads.airborne.iter().filter(|&&unit| is_in_line(unit)) {
        let position = positions[unit.0 as usize];
        let x = i32::from(position.square.x);
        let (left, right) = spans[position.footing.side as usize].get_or_insert((x, x));
        (*left, *right) = (x.min(*left), x.max(*right));
    }
    squads.lines = Side::ALL.map(|side| {
        let (left, right) = spans[side as usize]?;
        Some(if side.forward() > 0 {
            (left, right)
        } else {
            (right, left)
        })
    });
}

impl<'w> Fight<'w> {
    pub(super) fn form_squad(&mut self, plan: SquadPlan) -> SquadId {
        self.log(|| Event::Muster(Box::new(plan.clone())));
        let formed = self.now();
        self.squads.states.push(SquadState {
            plan,
            members: Vec::new(),
            started: 0,
            formed,
            routed: false,
            trouble: 0,
            standard: 0,
            target: None,
            retry_at: 0,
            footprint: None,
        });
        SquadId(self.squads.states.len() as u32 - 1)
    }

    pub fn is_commander(&self, unit: UnitId) -> bool {
        self.squads[self.squad(unit)].plan.is_commander
    }

    /// What the level says of a commander. One that was summoned or has changed sides has no entry.
    pub fn commander(&self, unit: UnitId) -> Option<&'w Commander> {
        let plan = &self.squads[self.squad(unit)].plan;
        self.setup()
            .commander(plan.party)
            .filter(|_| plan.is_commander)
    }

    #[inline(always)]
    pub fn enemy_adjacent(&self, unit: UnitId) -> bool {
        let position = self.position(unit);
        self.grid.is_engaged(position.square, position.footing.side)
    }

    #[inline]
    pub(super) fn closest_enemy(&self, unit: UnitId) -> Option<Square> {
        self.grid.nearest_enemy(self.square(unit), self.side(unit))
    }

    /// The square that a unit heads for or shoots at.
    pub(super) fn target_square(&mut self, unit: UnitId) -> Option<Square> {
        self.chosen_square(unit)
            .or_else(|| self.closest_enemy(unit))
    }

    /// The nearest member of its squad's target, which it picks anew if that is due.
    #[inline(always)]
    pub(super) fn chosen_square(&mut self, unit: UnitId) -> Option<Square> {
        let squad = self.squad(unit);
        let state = &self.squads[squad];
        let lost =
            |target: SquadId| self.squads[target].routed || self.squads[target].members.is_empty();
        let choosy = state.plan.target != Target::Closest || state.plan.party.side == Side::Wild;
        if state
            .target
            .map_or(choosy && self.now() >= state.retry_at, lost)
        {
            self.pick_target(unit, state.plan.target);
        }
        self.nearest_member(self.squads[squad].target?, self.square(unit))
    }

    /// Sets the target of `chooser`'s squad.
    pub(super) fn pick_target(&mut self, chooser: UnitId, kind: Target) {
        let of_size =
            |least: i32| move |fight: &Self, unit: UnitId| fight.profile(unit).size() >= least;
        let chosen = match kind {
            _ if self.has(chooser, Ability::Horror) => self.most_marked(chooser),
            Target::Closest => None,
            Target::Any => self.random_enemy(self.side(chooser), |_, _| true),
            Target::Archers => {
                self.random_enemy(self.side(chooser), |fight, unit| fight.has_missile(unit))
            }
            Target::Cavalry => self.random_enemy(self.side(chooser), |fight, unit| {
                fight.has(unit, Ability::Mounted)
            }),
            Target::Fliers => self.random_enemy(self.side(chooser), |fight, unit| {
                fight.has(unit, Ability::Flying)
            }),
            Target::Large => {
                let side = self.side(chooser);
                self.random_enemy(side, of_size(4))
                    .or_else(|| self.random_enemy(side, of_size(3)))
            }
            Target::Rearmost => self.rearmost(chooser),
        };
        let (squad, retry_at) = (self.squad(chooser), self.now() + ROUND);
        let target = chosen
            .map(|unit| self.squad(unit))
            .filter(|&target| !self.squads[target].routed);
        (self.squads[squad].target, self.squads[squad].retry_at) = (target, retry_at);
        if let Some(target) = target {
            self.log(|| Event::Target { squad, target });
        }
    }

    fn is_foe(&self, side: Side, unit: UnitId) -> bool {
        self.on_field(unit) && self.side(unit) != side
    }

    /// An enemy that is not routing and passes `test`, each as likely as the next.
    pub fn random_enemy(
        &mut self,
        side: Side,
        test: impl Fn(&Self, UnitId) -> bool,
    ) -> Option<UnitId> {
        const RANDOM_TRIES: usize = 32;
        let suits = |fight: &Self, unit| {
            fight.is_foe(side, unit) && !fight.is(unit, Condition::Routing) && test(fight, unit)
        };
        // Drawing until one suits is as fair as listing them all, and nearly always far quicker.
        for _ in 0..RANDOM_TRIES {
            let count = self.unit_count() as usize;
            let unit = UnitId(self.dice.below(count) as u32);
            if suits(self, unit) {
                return Some(unit);
            }
        }
        let all: Vec<_> = self.unit_ids().filter(|&unit| suits(self, unit)).collect();
        self.dice.pick(&all).copied()
    }

    fn most_marked(&self, horror: UnitId) -> Option<UnitId> {
        let (side, from) = (self.side(horror), self.square(horror));
        self.unit_ids()
            .filter(|&unit| self.is_foe(side, unit))
            .min_by_key(|&unit| {
                let profile = self.profile(unit);
                (
                    profile.lacks_own_mind(),
                    -profile.of(Ability::HorrorMarks),
                    from.distance_squared(self.square(unit)),
                )
            })
    }

    /// Each enemy in turn has a chance to displace the choice so far, if it stands at least as far back.
    fn rearmost(&mut self, chooser: UnitId) -> Option<UnitId> {
        let side = self.side(chooser);
        let enemies: Vec<_> = self
            .unit_ids()
            .filter(|&unit| self.is_foe(side, unit))
            .collect();
        let chance = 15 + 400 / (enemies.len() / 3 + 10);
        let needs_minds = self
            .missiles(chooser)
            .next()
            .is_some_and(|missile| missile.flags.has(Flag::SparesMindless));
        let mut best: Option<(UnitId, i32)> = None;
        for unit in enemies {
            let (square, own) = (self.square(unit), self.side(unit));
            let depth = -i32::from(square.x) * own.forward()
                - if self.is(unit, Condition::Routing) {
                    50
                } else {
                    0
                };
            let held_by = |holder: Side| {
                square
                    .block(1)
                    .filter(|&near| self.grid.holder(near) == Some(holder))
                    .count()
            };
            let eligible = own != Side::Wild
                && best.is_none_or(|(_, deepest)| depth >= deepest)
                && !(needs_minds && self.profile(unit).mindless)
                && held_by(own) > held_by(side);
            if eligible && (best.is_none() || self.dice.below(100) <= chance) {
                best = Some((unit, depth));
            }
        }
        best.map(|(unit, _)| unit)
    }

    fn nearest_member(&mut self, squad: SquadId, from: Square) -> Option<Square> {
        /// A smaller squad is quicker to look through than to map.
        const WORTH_MAPPING: usize = 12;
        let (state, pulse) = (&self.squads[squad], self.now() / PULSE);
        let squares = state
            .members
            .iter()
            .filter(|&&unit| self.stands(unit))
            .map(|&unit| self.square(unit));
        if state.members.len() < WORTH_MAPPING {
            return squares.min_by_key(|&square| from.distance_squared(square));
        }
        if state
            .footprint
            .as_ref()
            .is_none_or(|(mapped, _)| *mapped != pulse)
        {
            let mut footprint = Squares::new(self.field());
            squares.for_each(|square| footprint.insert(square));
            self.squads[squad].footprint = Some((pulse, footprint));
        }
        self.squads[squad].footprint.as_ref()?.1.nearest(from)
    }
}
