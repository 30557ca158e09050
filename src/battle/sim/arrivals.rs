//! Coming onto the field: deployment, retinues and summons, and changing sides.

use super::components::{
    Conditions, Fatigue, Harassment, Health, Identity, MoraleLoss, Position, Presence, Script,
    SquadId, UnitBundle, UnitId, WeaponUse,
};
use super::{Fight, ROUND};
use crate::battle::{
    Ability, Arrival, CommanderOrder, Condition, Deployment, Event, Footing, Grid, Id, Loadout,
    MoveKind, Origin, Party, ProfileId, Role, Side, SquadPlan, Square, Unit, magic,
};

/// Summoning fails past so many arrivals, and so many more for each unit that was deployed, so that a
/// few units which bring each other back cannot make a long or large battle.
const MAX_SUMMONED: usize = 20_000;
const SUMMONED_A_UNIT: usize = 2;
/// How far from its square a summons looks for room.
const NEARBY: i32 = 6;

#[derive(Clone, Copy, Debug)]
pub struct SummonRequest {
    pub kind: Id<Unit>,
    pub side: Side,
    pub near: Square,
    pub commander: bool,
    pub by: Option<UnitId>,
}

/// What a corpse rises as, by its build and by the `resources` that its gear cost.
fn soulless(unit: &Unit, resources: i64) -> Role {
    let is_giant = unit.size >= 4 && !unit.has(Ability::Mounted);
    let swims = unit.has(Ability::Amphibian) || unit.has(Ability::Aquatic);
    let is_scaled = unit.has(Ability::ColdBlooded);
    match resources {
        25.. if is_giant => Role::ArmouredGiantSoulless,
        10.. if is_giant => Role::ArmedGiantSoulless,
        _ if is_giant => Role::GiantSoulless,
        _ if unit.size == 1 => Role::SmallSoulless,
        16.. if swims => Role::ArmouredDrownedSoulless,
        _ if swims => Role::DrownedSoulless,
        15.. if is_scaled => Role::ArmouredScaledSoulless,
        _ if is_scaled => Role::ScaledSoulless,
        _ if unit.size == 3 && unit.has(Ability::Flying) => Role::WingedSoulless,
        ..=2 => Role::Soulless,
        3..=14 => Role::ArmedSoulless,
        15.. => Role::ArmouredSoulless,
    }
}

impl Fight<'_> {
    pub(super) fn deploy(&mut self, deployment: &Deployment) {
        self.announce_sky();
        let mut starts = deployment.units.iter().peekable();
        for plan in &deployment.squads {
            let squad = self.form_squad(plan.clone());
            let profiles: Vec<_> = plan
                .members
                .iter()
                .map(|(loadout, _)| self.profile_for(loadout.clone()))
                .collect();
            // The readiest member sets the whole squad going.
            let delay = (0..plan.count())
                .map(|_| self.dice.below(1000) as u32)
                .min()
                .unwrap_or(0);
            while let Some(start) = starts.next_if(|start| start.squad == squad) {
                let unit = self.arrive(squad, profiles[start.member], start.square, None);
                self.clock.give_turn(unit, delay);
            }
        }
        self.for_each_on_field(Self::call_retinue);
    }

    /// Starts the next round and returns its number.
    pub(super) fn begin_round(&mut self) -> u32 {
        self.clock.now = self.clock.round * ROUND;
        self.clock.round += 1;
        if self.round() == 1 {
            self.for_each_on_field(Self::roll_old_injuries);
            magic::start_battle(self);
            self.for_each_on_field(Self::start_innate_berserk);
        }
        let armies = self.count_armies();
        self.log(|| Event::Round(Box::new(armies)));
        if self.round() == 1 {
            self.rout_armies();
        }
        self.round()
    }

    fn profile_for(&mut self, loadout: Loadout) -> ProfileId {
        let (setup, sky) = (self.setup(), *self.sky);
        self.profiles.intern(setup, Loadout { sky, ..loadout })
    }

    fn call_retinue(&mut self, owner: UnitId) {
        for retinue in &self.unit_type(owner).retinue {
            let Some(kind) = self.setup().units.id(&retinue.unit) else {
                continue;
            };
            let count =
                (0..retinue.dice).map(|_| self.dice.die(6)).sum::<i32>() + i32::from(retinue.count);
            let (side, near, field) = (self.side(owner), self.square(owner), self.field());
            let request = SummonRequest {
                kind,
                side,
                near,
                commander: false,
                by: Some(owner),
            };
            // Followers are part of the army, so they may stand anywhere in its half.
            let find_room = |grid: &Grid, footing| {
                grid.nearest_where(near, side, field.length, |square| {
                    field.column(side, square.x.into()) < field.half(side)
                        && grid.has_room(square, footing)
                })
            };
            let kinds: Vec<_> = (retinue
                .kinds()
                .filter_map(|name| self.setup().units.id(name)))
            .collect();
            let placed = (0..count)
                .map_while(|_| {
                    let kind = kinds[self.draw_among(kinds.len())];
                    self.summon_to(SummonRequest { kind, ..request }, find_room)
                })
                .count();
            self.note_not_placed(request, count as u32 - placed as u32);
        }
    }

    /// One of `choices`, with no roll where there is nothing to choose.
    fn draw_among(&mut self, choices: usize) -> usize {
        if choices > 1 {
            self.dice.below(choices)
        } else {
            0
        }
    }

    /// Records that `count` units were called and could not come.
    pub fn note_not_placed(&mut self, request: SummonRequest, count: u32) {
        let SummonRequest { kind, side, by, .. } = request;
        if let Some(by) = by.filter(|_| count > 0 && self.clock.winner.is_none()) {
            self.fate_notes.not_placed[side as usize] += count;
            self.log(|| Event::NotPlaced { by, kind, count });
        }
    }

    fn arrive(
        &mut self,
        squad: SquadId,
        profile_id: ProfileId,
        square: Square,
        by: Option<UnitId>,
    ) -> UnitId {
        let (unit, plan) = (UnitId(self.unit_count()), &self.squads[squad].plan);
        let (side, origin, commander) = (plan.party.side, plan.origin, plan.is_commander);
        let profile = self.profiles.get(profile_id);
        let (kind, hp, afflictions) = (
            profile.kind,
            profile.starting_hp(),
            profile.loadout.afflictions,
        );
        self.aura_bearers.note(unit, profile);
        let footing = Footing {
            side,
            room: profile.room,
            steady: true,
        };
        self.units.newcomers.push(UnitBundle {
            id: unit,
            squad,
            identity: Identity {
                first_squad: squad,
                first_kind: kind,
                origin,
                true_form: None,
            },
            position: Position {
                square,
                presence: Presence::Standing,
                footing,
            },
            profile_id,
            health: Health {
                hp,
                ..Health::default()
            },
            fatigue: Fatigue::default(),
            harassment: Harassment::default(),
            morale_loss: MoraleLoss::default(),
            conditions: Conditions::default(),
            afflictions,
            weapon_use: WeaponUse::default(),
            script: Script::default(),
        });
        self.grid.add(unit, square, footing);
        self.squads.join(squad, unit);
        let (profile, hp) = (profile_id, hp as i16);
        self.log(|| {
            Event::Arrive(Box::new(Arrival {
                unit,
                kind,
                profile,
                side,
                squad,
                commander,
                origin,
                square,
                hp,
                by,
            }))
        });
        unit
    }

    /// Brings a unit in for this battle. It fails with no room nearby, or in the wrong element.
    pub fn summon(&mut self, request: SummonRequest) -> Option<UnitId> {
        self.summon_to(request, |grid, footing| {
            grid.nearest_room(request.near, footing, NEARBY)
        })
    }

    fn summon_to(
        &mut self,
        request: SummonRequest,
        find_room: impl Fn(&Grid, Footing) -> Option<Square>,
    ) -> Option<UnitId> {
        let SummonRequest {
            kind,
            side,
            commander,
            by,
            ..
        } = request;
        let most = MAX_SUMMONED + (1 + SUMMONED_A_UNIT) * self.setup().deployment.units.len();
        if self.unit_count() as usize >= most || self.clock.winner.is_some() {
            return None;
        }
        let shape = self.draw_among(self.setup().units[kind].shapes.first.len());
        let kind = self.setup().shape_on_field(kind, shape);
        let loadout = Loadout::new(self.setup(), kind, side);
        let profile_id = self.profile_for(loadout.clone());
        let profile = self.profiles.get(profile_id);
        let breathes = profile.can_breathe(self.under_water()) || !profile.is_alive();
        if !breathes {
            return None;
        }
        let footing = Footing {
            side,
            room: profile.room,
            steady: true,
        };
        let square = find_room(self.grid, footing)?;
        let squad = match self
            .squads
            .just_formed(self.now(), side, kind)
            .filter(|_| !commander)
        {
            Some(squad) => squad,
            None => self.form_squad_of(loadout, commander),
        };
        let unit = self.arrive(squad, profile_id, square, by);
        let delay = self.dice.below(1000) as u32;
        self.clock.give_turn(unit, delay);
        self.start_innate_berserk(unit);
        // Before the first round, `start_battle` has yet to see to everyone.
        if self.round() > 0 {
            self.roll_old_injuries(unit);
            magic::on_arrive(self, unit);
        }
        Some(unit)
    }

    fn form_squad_of(&mut self, loadout: Loadout, commander: bool) -> SquadId {
        let party = Party::army(loadout.side);
        let mut plan = SquadPlan::new(
            self.setup(),
            party,
            Origin::Summoned,
            commander,
            vec![(loadout, 1)],
        );
        if plan.command == CommanderOrder::StayBehindTroops {
            plan.command = CommanderOrder::Attack;
        }
        self.form_squad(plan)
    }

    /// One of the units that play this part.
    pub fn role(&mut self, role: Role) -> Option<Id<Unit>> {
        let setup = self.setup();
        setup
            .units
            .id(self.dice.pick(setup.roster.roles.get(&role)?)?)
    }

    /// Makes a dead unit's corpse rise for `side`, if it is of a kind that can and has not yet.
    pub fn raise(&mut self, corpse: UnitId, side: Side) -> bool {
        let unit = self.unit_type(corpse);
        let unfit = [
            Ability::Undead,
            Ability::Demon,
            Ability::Inanimate,
            Ability::Ethereal,
            Ability::Divine,
            Ability::Animal,
            Ability::Plant,
        ]
        .into_iter()
        .any(|ability| unit.has(ability));
        let kind = match &unit.shapes.rises_as {
            _ if self.health(corpse).has_risen || self.has(corpse, Ability::Immortal) => None,
            Some(name) if name.is_empty() => None,
            Some(name) => self.setup().units.id(name),
            None if unfit || unit.size == 6 => None,
            None => self
                .role(soulless(unit, self.setup().roster.cost(unit).resources))
                .or_else(|| self.role(Role::Soulless)),
        };
        let near = self.square(corpse);
        let risen = kind.and_then(|kind| {
            self.summon(SummonRequest {
                kind,
                side,
                near,
                commander: false,
                by: None,
            })
        });
        self.health_mut(corpse).has_risen |= risen.is_some();
        risen.is_some()
    }

    /// On a haunted field, makes a corpse that was alive rise as the level says.
    pub fn haunt(&mut self, corpse: UnitId) -> bool {
        let Some((side, name)) = &self.setup().level.haunting else {
            return false;
        };
        let (side, near) = (*side, self.square(corpse));
        let is_fresh = self.profile(corpse).is_alive() && !self.health(corpse).has_risen;
        let kind = self.setup().units.id(name);
        let kind = kind.filter(|&kind| is_fresh && kind != self.profile(corpse).kind);
        let risen = kind.and_then(|kind| {
            self.summon(SummonRequest {
                kind,
                side,
                near,
                commander: false,
                by: None,
            })
        });
        self.health_mut(corpse).has_risen |= risen.is_some();
        risen.is_some()
    }

    /// Makes a unit fight for another side, as a squad of its own. Gods are immune.
    pub fn convert(&mut self, unit: UnitId, side: Side, keep_rank: bool) -> bool {
        if !self.stands(unit) || self.side(unit) == side || self.has(unit, Ability::Divine) {
            return false;
        }
        magic::on_gone(self, unit);
        let position = self.position(unit);
        let footing = Footing {
            side,
            steady: true,
            ..position.footing
        };
        self.grid.remove(unit, position.square, position.footing);
        let Some(square) = self
            .grid
            .nearest_room(position.square, footing, self.field().length)
        else {
            self.grid.add(unit, position.square, position.footing);
            return false;
        };
        self.grid.add(unit, square, footing);
        *self.position_mut(unit) = Position {
            square,
            footing,
            ..position
        };
        let (old, commander) = (self.squad(unit), keep_rank && self.is_commander(unit));
        self.squads.quit(old, unit);
        let squad = self.form_squad_of(
            Loadout {
                side,
                ..self.profile(unit).loadout.clone()
            },
            commander,
        );
        self.squads.join(squad, unit);
        *self.squad_mut(unit) = squad;
        self.log(|| Event::Turned { unit, squad });
        self.log_move(unit, square, MoveKind::Pushed, 200);
        self.update_profile(unit, |loadout| loadout.side = side);
        [
            Condition::Routing,
            Condition::Dissolving,
            Condition::Casting,
        ]
        .into_iter()
        .for_each(|state| self.cure(unit, state));
        true
    }

    pub fn random_square(&mut self) -> Square {
        self.field().random_square(self.dice)
    }

    /// A random square on one of the four edges.
    pub fn edge_square(&mut self) -> Square {
        let (field, (x, y)) = (self.field(), self.random_square().xy());
        let (x, y) =
            [(0, y), (field.length - 1, y), (x, 0), (x, field.width - 1)][self.dice.below(4)];
        Square::new(x, y)
    }
}
