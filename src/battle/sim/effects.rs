//! A blow, whom it can touch, the rolls that negate it, and what each kind of effect does.

use super::rolls::magic_resistance;
use super::{Fight, UnitId};
use crate::battle::magic::{self, Path};
use crate::battle::{
    Ability, Cause, Chance, Condition, ContestKind, DamageKind, Effect, Flag, HarmSource, Location,
    Profile, Score, ScoreLabel, Side, Stat, Wielded,
};
use crate::set::Set;

/// Whatever a weapon, spell, aura or cloud brings to one unit.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub by: Option<UnitId>,
    /// The side whose friends and enemies its flags mean.
    pub side: Side,
    pub source: HarmSource,
    pub effect: Effect,
    pub amount: i32,
    /// What a charge adds to the amount.
    pub charge: i32,
    /// The least that its roll deals.
    pub at_least: i32,
    pub kinds: Set<DamageKind>,
    pub flags: Set<Flag>,
    /// Added to the 11 that magic resistance must beat.
    pub penetration: i32,
    /// A spell's path, in which the target's own skill helps it resist.
    pub path: Option<Path>,
}

impl Blow {
    /// Plain, mundane damage.
    pub fn new(source: HarmSource, by: Option<UnitId>, side: Side, amount: i32) -> Self {
        let (kinds, flags) = (Set::EMPTY, Set::EMPTY);
        Self {
            by,
            side,
            source,
            effect: Effect::Damage,
            amount,
            charge: 0,
            at_least: 0,
            kinds,
            flags,
            penetration: 0,
            path: None,
        }
    }

    #[must_use]
    pub fn with(self, flag: Flag) -> Self {
        Self {
            flags: self.flags.with(flag),
            ..self
        }
    }

    #[must_use]
    pub fn of_kind(self, kind: DamageKind) -> Self {
        Self {
            kinds: self.kinds.with(kind),
            ..self
        }
    }

    #[must_use]
    pub fn negating(self) -> Self {
        self.with(Flag::ArmourNegating)
    }

    #[must_use]
    pub fn piercing_fire(self) -> Self {
        self.with(Flag::ArmourPiercing).of_kind(DamageKind::Fire)
    }

    /// One strike of a cloud of this: a third of the amount, rounded up.
    #[must_use]
    pub fn thinned_to_cloud(self) -> Self {
        Self {
            amount: (self.amount + 2) / 3,
            ..self
        }
    }

    pub fn cause(&self) -> Cause {
        Cause {
            by: self.by,
            source: self.source,
        }
    }

    /// Whether a unit on this `side` is of a kind that it can touch.
    pub fn affects(&self, unit: UnitId, side: Side, profile: &Profile) -> bool {
        let friend = side == self.side;
        let has = |flag| self.flags.has(flag);
        let is_spared = has(Flag::OnlyEnemies) && friend
            || has(Flag::OnlyFriends) && !friend
            || has(Flag::OnlyUnholy) && !profile.is_unholy()
            || has(Flag::OnlyMagicBeings) && !profile.has(Ability::MagicBeing)
            || has(Flag::OnlySacred) && !profile.has(Ability::Sacred)
            || has(Flag::OnlyAnimals) && !profile.has(Ability::Animal)
            || has(Flag::OnlyInanimate) && !profile.has(Ability::Inanimate)
            || has(Flag::OnlyAirBreathers) && profile.can_breathe(true)
            || has(Flag::SparesMindless) && profile.mindless
            || has(Flag::SparesUndead) && profile.has(Ability::Undead)
            || has(Flag::SparesDemons) && profile.has(Ability::Demon)
            || has(Flag::SparesInanimate) && profile.has(Ability::Inanimate)
            || has(Flag::SparesFliers)
                && (profile.has(Ability::Flying) || profile.has(Ability::Floating))
            || has(Flag::SparesVoidSane) && profile.has(Ability::VoidSane)
            || has(Flag::SparesUser) && self.by == Some(unit);
        !is_spared && (self.effect != Effect::Salt || profile.has(Ability::SaltVulnerable))
    }

    /// What a shield of this protection is worth against it.
    pub(super) fn past_shield(&self, protection: i32) -> i32 {
        if self
            .flags
            .any([Flag::ArmourNegating, Flag::IgnoresShields, Flag::Internal])
        {
            0
        } else if self.flags.has(Flag::ArmourPiercing) {
            protection / 2
        } else {
            protection
        }
    }
}

/// How a blow meets its target.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// With none, it meets average protection.
    pub location: Option<Location>,
    /// The protection that a shield adds, if it was a shield hit.
    pub shield: Option<i32>,
    /// Whether it came to the whole square, so that mirror images are no help.
    pub in_area: bool,
}

impl Contact {
    pub const AREA: Self = Self {
        location: None,
        shield: None,
        in_area: true,
    };
    pub const WHOLE_BODY: Self = Self {
        in_area: false,
        ..Self::AREA
    };

    pub fn at(location: Location, shield: Option<i32>) -> Self {
        Self {
            location: Some(location),
            shield,
            in_area: false,
        }
    }
}

impl Fight<'_> {
    pub(super) fn blow_of(&self, unit: UnitId, wielded: &Wielded) -> Blow {
        let weapon = &self.setup().weapons[wielded.id];
        Blow {
            effect: weapon.effect,
            kinds: weapon.kinds,
            flags: wielded.flags,
            penetration: match wielded.flags.has(Flag::Penetrating) {
                true => self.profile(unit).of(Ability::Penetration),
                false => 0,
            },
            ..Blow::new(
                HarmSource::Weapon(wielded.id),
                Some(unit),
                self.side(unit),
                wielded.damage,
            )
        }
    }

    /// Magical damage from one of a unit's abilities.
    pub(super) fn blow_from(&self, unit: UnitId, ability: Ability, amount: i32) -> Blow {
        Blow::new(
            HarmSource::Ability(ability),
            Some(unit),
            self.side(unit),
            amount,
        )
        .with(Flag::Magic)
    }

    #[inline]
    pub fn affects(&self, blow: &Blow, unit: UnitId) -> bool {
        blow.affects(unit, self.side(unit), self.profile(unit))
    }

    /// Whether the blow can touch the unit and gets past every roll that would negate it.
    pub fn reaches(&mut self, blow: &Blow, unit: UnitId) -> bool {
        let Blow {
            flags,
            by,
            penetration,
            path,
            ..
        } = *blow;
        let hardness = [
            (Flag::HardToResist, 4),
            (Flag::EasilyResisted, -4),
            (Flag::Resisted, 0),
        ];
        let hardness = hardness.into_iter().find(|&(flag, _)| flags.has(flag));
        let negated = !self.affects(blow, unit)
            || hardness
                .is_some_and(|(_, harder)| self.resists(unit, by, penetration + harder, path))
            || (flags.has(Flag::DefenceNegates) && self.evades(unit, by))
            || (flags.has(Flag::SizeNegates) && self.shrugs_off(unit, by));
        !negated
    }

    /// The roll of magic resistance, which skill in the spell's `path` helps.
    pub fn resists(
        &mut self,
        unit: UnitId,
        by: Option<UnitId>,
        penetration: i32,
        path: Option<Path>,
    ) -> bool {
        let skill = path.map_or(0, |path| magic::level(self, unit, path));
        let resistance =
            magic_resistance(self.profile(unit)).plus(ScoreLabel::SkillInThePath, skill / 2);
        self.roller().resists(unit, by, resistance, penetration)
    }

    pub(super) fn evades(&mut self, unit: UnitId, by: Option<UnitId>) -> bool {
        let (conditions, mut own) = (
            self.conditions(unit),
            Score::new(ScoreLabel::Defence, self.profile(unit).dodge),
        );
        if conditions.any(Condition::DEFENCELESS) {
            own.set(ScoreLabel::Helpless, 0);
        } else if conditions.any(Condition::HELD) {
            own.set(ScoreLabel::HeldFast, own.value() / 4);
        }
        let against = Score::new(ScoreLabel::ThreeOpenDice, self.dice.open_dice(3, 6));
        self.contest(unit, by, ContestKind::Evade, own, against)
    }

    fn shrugs_off(&mut self, unit: UnitId, by: Option<UnitId>) -> bool {
        let profile = self.profile(unit);
        let (by_size, strength) = (
            [0, 0, 0, 33, 66, 100, 100][profile.size() as usize],
            profile.stat(Stat::Strength),
        );
        self.roll(unit, Chance::TooLarge, by_size) || {
            let against = Score::new(ScoreLabel::Difficulty, 14)
                .plus(ScoreLabel::TwentySidedDie, self.dice.die(20));
            self.contest(
                unit,
                by,
                ContestKind::ShrugOff,
                Score::new(ScoreLabel::Strength, strength),
                against,
            )
        }
    }

    /// Brings a blow to a unit on the grid. Returns the amount that it dealt, or 1 for an effect
    /// with no amount that took hold.
    pub fn hit(&mut self, blow: &Blow, unit: UnitId, contact: Contact) -> i32 {
        if !self.stands(unit) || self.is_down(unit) || !self.reaches(blow, unit) {
            return 0;
        }
        match blow.effect {
            Effect::Damage
            | Effect::Drain
            | Effect::PartialDrain
            | Effect::Salt
            | Effect::Fatigue
            | Effect::Poison
            | Effect::Paralyse
            | Effect::Weaken => return self.wound(blow, unit, contact),
            Effect::Heal => return self.heal(unit, blow.amount),
            Effect::Refresh => self.refresh(unit, blow.amount),
            _ if !self.passes_illusions(blow, unit, contact) => return 0,
            Effect::Fear => self.frighten(unit),
            Effect::Interrupt if self.is(unit, Condition::Casting) => {
                magic::interrupt(self, unit, 0, blow.amount)
            }
            Effect::Interrupt => {}
            Effect::DestroyArmour => self.destroy_armour(unit, blow),
            Effect::Enslave | Effect::Charm => {
                return self
                    .convert(unit, blow.side, blow.effect == Effect::Charm)
                    .into();
            }
            Effect::Inflict(conditions) => conditions
                .iter()
                .for_each(|condition| self.inflict(unit, condition)),
            Effect::Afflict(afflictions) => afflictions
                .iter()
                .for_each(|affliction| self.afflict(unit, affliction)),
        }
        1
    }

    fn destroy_armour(&mut self, unit: UnitId, blow: &Blow) {
        for (name, place) in self.unit_type(unit).armour.iter().zip(0..) {
            let mundane = self
                .setup()
                .armour
                .get(name)
                .is_some_and(|piece| !piece.magic);
            let (own, against) = (
                Score::new(ScoreLabel::Protection, 0),
                Score::new(ScoreLabel::Difficulty, blow.amount),
            );
            if mundane
                && !self.profile(unit).loadout.ruined.contains(&place)
                && !self.opposed(unit, blow.by, ContestKind::KeepArmour, own, against)
            {
                self.update_profile(unit, |loadout| loadout.ruined.push(place));
            }
        }
    }
}
