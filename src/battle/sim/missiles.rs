//! Shooting: volleys, deviation, the hit roll, and what follows a weapon's hit.

use super::{Blow, Contact, Delayed, Fight, ROUND, Tick, UnitId};
use crate::battle::{
    Ability, Chance, Condition, Effect, Event, Flag, Flight, HarmSource, Hit, Id, Location,
    MissileRoll, Score, ScoreLabel, Side, Square, Stat, Weapon, Weather, Wielded, magic,
};
use crate::dice::Dice;
use crate::set::Set;

const TICKS_A_SQUARE: Tick = 50;
/// A precision that never deviates, and lands at once.
const SURE: i32 = 75;
/// How many weapons can follow one another from a single hit.
const MAX_CHAIN: u8 = 4;
/// What a fort's wall is worth as a shield.
const WALL_PARRY: i32 = 10;
const WALL_PROTECTION: i32 = 30;

/// What decides how far a projectile strays.
#[derive(Clone, Copy, Debug)]
pub enum Accuracy {
    /// The shooter's precision, with this much added.
    Aimed(i32),
    /// Always so many random steps.
    Scattered(i32),
}

/// How many random steps a shot strays, given the d100 that may spoil it.
pub fn strays(precision: i32, distance: i32, d100: i32, dice: &mut Dice) -> i32 {
    let spoilt = match d100 {
        ..=2 => precision / 3,
        3..=6 => precision / 2,
        _ => precision,
    };
    let skill = if spoilt > 10 {
        2 * spoilt - 10
    } else {
        spoilt.max(0)
    };
    if precision >= SURE || skill / 2 - 2 >= distance {
        return 0;
    }
    let divisor = skill.max(1);
    (dice.range(0..=divisor - 1) + 5 * distance / 4) / divisor
}

impl Fight<'_> {
    /// Its missile weapons that still have ammunition.
    #[inline]
    pub(super) fn missiles(&self, unit: UnitId) -> impl Iterator<Item = &Wielded> {
        let profile = self.profile(unit);
        let weapons = if profile.shoots {
            &profile.weapons[..]
        } else {
            &[]
        };
        weapons
            .iter()
            .filter(move |wielded| wielded.range.is_some() && self.is_loaded(unit, wielded))
    }

    #[inline(always)]
    pub(super) fn has_missile(&self, unit: UnitId) -> bool {
        self.habits(unit).shoots && self.missiles(unit).next().is_some()
    }

    #[inline]
    pub(super) fn is_loaded(&self, unit: UnitId, wielded: &Wielded) -> bool {
        let ammo = self.setup().weapons[wielded.id].ammo;
        ammo == 0 || i32::from(self.weapon_use(unit).used[usize::from(wielded.slot)]) < ammo
    }

    pub(super) fn spend(&mut self, unit: UnitId, wielded: &Wielded) {
        let used = &mut self.weapon_use_mut(unit).used[usize::from(wielded.slot)];
        *used = used.saturating_add(1);
    }

    /// Shoots the first missile that reaches the square and has a range of at most `longest`.
    pub(super) fn shoot(&mut self, unit: UnitId, at: Square, longest: i32) -> Option<Tick> {
        let reaches = |range: i32| (self.square(unit).distance(at)..=longest).contains(&range);
        let wielded = *self
            .missiles(unit)
            .find(|wielded| wielded.range.is_some_and(reaches))?;
        let at = self.better_target(unit, &wielded, at).unwrap_or(at);
        self.volley(unit, &wielded, at);
        Some(self.paced(unit, ROUND) * self.setup().weapons[wielded.id].reload as Tick)
    }

    /// The nearest square in range with an enemy worth a shot, if nobody on `at` is. A shot is wasted
    /// on whoever the weapon cannot affect, or has disabled already.
    fn better_target(&self, unit: UnitId, wielded: &Wielded, at: Square) -> Option<Square> {
        let (blow, from) = (self.blow_of(unit, wielded), self.square(unit));
        let disabling: Set<Condition> = match blow.effect {
            Effect::Paralyse => [Condition::Paralysed].into(),
            Effect::Fatigue => [Condition::Unconscious].into(),
            Effect::Inflict(conditions) => conditions,
            _ => Set::EMPTY,
        };
        let is_worth_a_shot = |square: Square| {
            let mut units = self.grid.units(square).iter();
            units.any(|&target| {
                self.affects(&blow, target) && !self.conditions(target).any(disabling)
            })
        };
        if self.grid.units(at).is_empty() || is_worth_a_shot(at) {
            return None;
        }
        let range = wielded.range?;
        let enemies = Side::ALL.into_iter().filter(|&side| side != blow.side);
        enemies
            .flat_map(|side| self.grid.held_by(side))
            .filter(|&square| from.distance(square) <= range && is_worth_a_shot(square))
            .min_by_key(|&square| from.distance_squared(square))
    }

    pub(super) fn volley(&mut self, unit: UnitId, wielded: &Wielded, at: Square) {
        let (weapon, blow, from) = (
            &self.setup().weapons[wielded.id],
            self.blow_of(unit, wielded),
            self.square(unit),
        );
        self.spend(unit, wielded);
        for _ in 0..weapon.attacks {
            if let Some((on, delay)) = self.aim(
                unit,
                &blow,
                at,
                Accuracy::Aimed(weapon.attack),
                wielded.range.unwrap_or(0),
            ) {
                self.clock.schedule(
                    delay,
                    Delayed::Missile {
                        blow,
                        weapon: wielded.id,
                        from,
                        on,
                    },
                );
            }
        }
    }

    /// Sends a projectile off, and returns where it will land and when, unless it is lost.
    pub fn aim(
        &mut self,
        unit: UnitId,
        blow: &Blow,
        aim: Square,
        accuracy: Accuracy,
        range: i32,
    ) -> Option<(Square, Tick)> {
        const TRIES: usize = 100;
        if self.sky.has(Weather::Storm)
            && !blow.flags.has(Flag::Magic)
            && self.roll(unit, Chance::LostInStorm, 50)
        {
            return None;
        }
        let from = self.square(unit);
        let (precision, fumble_roll, strays) = match accuracy {
            Accuracy::Aimed(bonus) => {
                let precision = self.profile(unit).stat(Stat::Precision) + bonus;
                let roll = self.dice.die(100);
                (
                    precision,
                    roll,
                    strays(precision, from.distance(aim), roll, self.dice),
                )
            }
            Accuracy::Scattered(steps) => (0, 0, steps),
        };
        let mut to = aim;
        for _ in 0..TRIES {
            to = (0..strays).fold(aim, |square, _| {
                square.offset((self.dice.range(-1..=1), self.dice.range(-1..=1)))
            });
            if strays == 0 || from.distance(to) <= range.saturating_add(2) {
                break;
            }
        }
        let ticks_a_square = if precision >= SURE { 0 } else { TICKS_A_SQUARE };
        let (launched, delay) = (self.now(), ticks_a_square * from.distance(to) as Tick);
        self.log(|| {
            let (source, kinds, fumble_roll, strays) =
                (blow.source, blow.kinds, fumble_roll as u8, strays as u16);
            let lands = launched + delay;
            Event::Launch(Box::new(Flight {
                by: unit,
                source,
                kinds,
                from,
                aim,
                to,
                launched,
                lands,
                precision,
                fumble_roll,
                strays,
            }))
        });
        self.field().contains(to).then_some((to, delay))
    }

    pub(super) fn land_missile(
        &mut self,
        blow: &Blow,
        weapon: Id<Weapon>,
        from: Square,
        on: Square,
    ) {
        if self.setup().weapons[weapon].area > 0 {
            return self.sweep(blow, weapon, from, on);
        }
        let Some((target, contact)) = self.missile_target(blow, on) else {
            return;
        };
        self.deliver(blow, weapon, target, contact);
        if let Some(archer) = blow.by.filter(|&archer| {
            self.has(archer, Ability::FlamingArrows)
                && !blow.flags.any([Flag::Magic, Flag::Natural])
        }) {
            let flames = self
                .blow_from(archer, Ability::FlamingArrows, 8)
                .piercing_fire();
            self.hit(
                &flames,
                target,
                Contact {
                    shield: None,
                    ..contact
                },
            );
        }
    }

    /// The hit roll of a single projectile: whom on the square it hits, if anyone, and how.
    pub fn missile_target(&mut self, blow: &Blow, square: Square) -> Option<(UnitId, Contact)> {
        let target = self.pick_by_size(square)?;
        let (flags, profile) = (blow.flags, self.profile(target));
        let (mut parry, mut shield, air_shield) = (
            2 * self.defence_of(target).1,
            blow.past_shield(profile.shield),
            profile.of(Ability::AirShield),
        );
        let unparried = flags.any([Flag::Flail, Flag::ArmourNegating]);
        let behind_wall = !unparried && self.field().is_wall(square);
        if unparried {
            parry = 0;
        }
        if behind_wall {
            parry = parry.max(WALL_PARRY);
            shield = if shield < WALL_PROTECTION {
                blow.past_shield(WALL_PROTECTION)
            } else {
                shield
            };
        }
        let is_unavoidable = flags.has(Flag::IgnoresShields) || magic::is_time_stopped(self);
        let attack = Score::new(ScoreLabel::SizeInTheSquare, self.size_points(square))
            .plus(
                ScoreLabel::Magical,
                if flags.has(Flag::Magic) { 2 } else { 0 },
            )
            .plus(
                ScoreLabel::IgnoresShields,
                if is_unavoidable { 999 } else { 0 },
            );
        let turned = self.roll(target, Chance::Ability(Ability::AirShield), air_shield);
        let dodge = Score::new(ScoreLabel::Dodge, 2)
            .plus(ScoreLabel::Fatigue, -self.fatigue(target) / 20)
            .plus(ScoreLabel::AirShield, 100 * i32::from(turned));
        let (attack, dodge) = (attack.rolled(self.dice), dodge.rolled(self.dice));
        let hit = match attack.total() - dodge.total() {
            ..0 => Hit::Miss,
            margin if margin < parry => Hit::Shield,
            _ => Hit::Clean,
        };
        self.log(|| {
            Event::MissileRoll(Box::new(MissileRoll {
                cause: blow.cause(),
                target,
                attack,
                dodge,
                parry,
                behind_wall,
                hit,
            }))
        });
        (hit != Hit::Miss).then(|| {
            (
                target,
                Contact::at(
                    self.roll_location(flags, target),
                    (hit == Hit::Shield).then_some(shield),
                ),
            )
        })
    }

    /// Where a blow would land if reach were no matter.
    pub(super) fn roll_location(&mut self, flags: Set<Flag>, target: UnitId) -> Location {
        let favours_head = flags.has(Flag::FavoursHead) && !self.has(target, Ability::NoHead);
        let rolled = match self.dice.die(10) {
            _ if flags.has(Flag::SparesMindless) => Location::Head,
            _ if flags.any([Flag::True, Flag::Internal]) => Location::Body,
            _ if favours_head && self.dice.chance(75) => Location::Head,
            1..=5 => Location::Body,
            6..=7 => Location::Arm,
            8..=9 => Location::Leg,
            _ => Location::Head,
        };
        let profile = self.profile(target);
        let missing = match rolled {
            Location::Head => profile.has(Ability::NoHead) || profile.is_beheaded(),
            Location::Arm => profile.has(Ability::NoArms),
            Location::Leg => profile.has(Ability::NoLegs),
            Location::Body => false,
        };
        if missing { Location::Body } else { rolled }
    }

    /// A weapon's hit on one unit, with the weapons that follow it.
    pub(super) fn deliver(
        &mut self,
        blow: &Blow,
        weapon: Id<Weapon>,
        target: UnitId,
        contact: Contact,
    ) {
        self.chain(blow, weapon, target, contact, 0);
    }

    fn chain(
        &mut self,
        blow: &Blow,
        weapon: Id<Weapon>,
        target: UnitId,
        contact: Contact,
        links: u8,
    ) {
        let (setup, square) = (self.setup(), self.square(target));
        let dealt = self.hit(blow, target, contact);
        let weapon = &setup.weapons[weapon];
        let follow_ups = weapon
            .on_damage
            .iter()
            .filter(|_| dealt > 0)
            .chain(&weapon.on_hit)
            .filter(|_| links < MAX_CHAIN);
        for id in follow_ups.filter_map(|name| setup.weapons.id(name)) {
            let (next, strength) = (
                &setup.weapons[id],
                blow.by
                    .map_or(0, |by| self.profile(by).stat(Stat::Strength)),
            );
            let follow_up = Blow {
                effect: next.effect,
                kinds: next.kinds,
                flags: next.flags,
                ..Blow::new(
                    HarmSource::Weapon(id),
                    blow.by,
                    blow.side,
                    next.damage_with(strength),
                )
            };
            // An area that followed each hit of an area would grow without bound.
            if next.area > 0 && !contact.in_area {
                self.sweep(&follow_up, id, square, square);
            } else {
                self.chain(
                    &follow_up,
                    id,
                    target,
                    Contact {
                        shield: None,
                        ..contact
                    },
                    links + 1,
                );
            }
        }
    }

    /// A weapon with an area strikes everyone in it, or leaves a cloud there.
    pub(super) fn sweep(&mut self, blow: &Blow, id: Id<Weapon>, from: Square, origin: Square) {
        let weapon = &self.setup().weapons[id];
        let squares = if weapon.flags.has(Flag::Beam) {
            self.beam(from, origin, weapon.area)
        } else {
            self.area(origin, weapon.area)
        };
        if weapon.cloud > 0 {
            return self.add_cloud(*blow, squares, weapon.cloud as u32);
        }
        for target in self.units_in_blast(blow, &squares) {
            self.chain(blow, id, target, Contact::AREA, 1);
        }
    }
}
