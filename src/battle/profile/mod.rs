//! A unit's numbers once gear, wounds, magic and weather have had their say, each with its reasons.
//!
//! Units that differ in none of these share one [`Profile`], so a host of 20,000 needs a few hundred.

mod gear;
mod stats;

use std::borrow::Cow;
use std::sync::Arc;

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::magic::{Path, Paths};
use super::{
    Abilities, Ability, Affliction, Boon, Condition, Id, Setup, Side, Sky, Stat, Tick, Trait, Unit,
    magic,
};
use crate::files::is_default;
use crate::set::Set;
pub use gear::Wielded;

/// A unit's lasting injuries.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Afflictions {
    pub set: Set<Affliction>,
    pub lost_eyes: u8,
    pub lost_arms: u8,
    pub lost_heads: u8,
}

impl Afflictions {
    #[inline]
    pub fn has(self, affliction: Affliction) -> bool {
        self.set.has(affliction)
    }

    /// Each as often as it was suffered.
    pub fn list(self) -> Vec<Affliction> {
        let times = |affliction| match affliction {
            Affliction::LostEye => self.lost_eyes,
            Affliction::LostArm => self.lost_arms,
            Affliction::LostHead => self.lost_heads,
            _ => 1,
        };
        let repeated = |affliction| std::iter::repeat_n(affliction, times(affliction).into());
        self.set.iter().flat_map(repeated).collect()
    }

    #[must_use]
    pub fn with(mut self, affliction: Affliction) -> Self {
        self.set.insert(affliction);
        match affliction {
            Affliction::LostEye => self.lost_eyes = self.lost_eyes.saturating_add(1),
            Affliction::LostArm => self.lost_arms = self.lost_arms.saturating_add(1),
            Affliction::LostHead => self.lost_heads = self.lost_heads.saturating_add(1),
            _ => {}
        }
        self
    }
}

impl FromIterator<Affliction> for Afflictions {
    fn from_iter<I: IntoIterator<Item = Affliction>>(each: I) -> Self {
        each.into_iter().fold(Self::default(), Self::with)
    }
}

/// Everything that a profile is worked out from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Loadout {
    pub kind: Id<Unit>,
    pub side: Side,
    pub stars: u8,
    pub afflictions: Afflictions,
    /// Only those of [`Loadout::CONDITIONS`].
    pub conditions: Set<Condition>,
    pub boons: Vec<Arc<Boon>>,
    /// Abilities that worked once and are used up.
    pub spent: Vec<Ability>,
    /// Strength lost to weakening attacks.
    pub weakness: i32,
    /// The places in its type's list of the pieces of armour that were destroyed.
    pub ruined: Vec<u8>,
    pub sky: Sky,
    /// Hit points that it lacks as it arrives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_starving: bool,
    /// The levels of magic that it rolled for this battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolled_paths: Paths,
}

impl Loadout {
    /// The conditions that change a profile.
    pub const CONDITIONS: [Condition; 11] = [
        Condition::Berserk,
        Condition::Blessed,
        Condition::Frozen,
        Condition::Petrified,
        Condition::Slimed,
        Condition::Slowed,
        Condition::StoneCursed,
        Condition::ArmourDamaged,
        Condition::WeaponDamaged,
        Condition::ShieldDamaged,
        Condition::ShieldBroken,
    ];

    /// A fresh unit of this type.
    pub fn new(setup: &Setup, kind: Id<Unit>, side: Side) -> Self {
        Self::of_unit(setup, &setup.units[kind], kind, side)
    }

    /// The same, for a `unit` that differs from its type.
    pub(super) fn of_unit(setup: &Setup, unit: &Unit, kind: Id<Unit>, side: Side) -> Self {
        Self {
            kind,
            side,
            stars: 0,
            afflictions: unit.afflictions.iter().copied().collect(),
            conditions: Set::EMPTY,
            boons: magic::path_bonuses(unit.paths)
                .map(Arc::new)
                .into_iter()
                .collect(),
            spent: Vec::new(),
            weakness: 0,
            ruined: Vec::new(),
            sky: Sky::natural(&setup.level, setup.level.weather.unwrap_or_default()),
            wounds: 0,
            is_starving: false,
            rolled_paths: Paths::default(),
        }
    }

    /// Its levels of magic in the shape of `unit`. A shape with no magic keeps none that were rolled.
    pub fn paths_as(&self, unit: &Unit) -> Paths {
        if unit.may_have_magic() {
            unit.paths.plus(self.rolled_paths)
        } else {
            Paths::default()
        }
    }
}

/// A place in a battle's table of profiles.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProfileId(pub u32);

#[derive(Clone, Debug)]
pub struct Profile {
    pub kind: Id<Unit>,
    stats: [i32; Stat::COUNT],
    pub mindless: bool,
    /// The kind of leadership that it needs.
    pub led_by: Stat,
    /// Size points that it takes in a square.
    pub room: u8,
    /// Action time in halves: 2 is the usual, 1 is quick.
    pub pace: u32,
    step_ticks: Tick,
    /// Whether it can take to the air here and now.
    pub flies: bool,
    pub has_aura: bool,
    /// Whether any of its weapons is a missile.
    pub shoots: bool,
    pub parry: i32,
    /// The protection of its shield.
    pub shield: i32,
    pub magic_shield: bool,
    /// Protection against magical blows, natural and worn together.
    pub body: i32,
    pub head: i32,
    /// What its armour alone gives the body and the head.
    pub worn: [i32; 2],
    pub iron_armour: bool,
    /// What the cold adds to its protection, or the heat takes. `body` and `head` include it.
    pub ice_protection: i32,
    /// With its items and what it rolled, but before afflictions and spells.
    pub paths: Paths,
    /// Defence without its weapons, as it counts against trampling.
    pub dodge: i32,
    pub casting_encumbrance: i32,
    /// The fatigue of one melee action.
    pub melee_fatigue: i32,
    pub weapons: Vec<Wielded>,
    pub abilities: Abilities,
    pub loadout: Loadout,
    lines: Vec<(Stat, Cow<'static, str>, i32)>,
}

impl Profile {
    pub fn new(setup: &Setup, loadout: Loadout) -> Self {
        Self::of_unit(setup, &setup.units[loadout.kind], loadout)
    }

    /// The same, for a `unit` that differs from its loadout's type.
    pub(super) fn of_unit(setup: &Setup, unit: &Unit, loadout: Loadout) -> Self {
        let granted = loadout.boons.iter().flat_map(|boon| &boon.traits);
        let mut profile = Self {
            kind: loadout.kind,
            stats: [0; Stat::COUNT],
            mindless: unit.is_mindless(),
            led_by: unit.led_by(),
            room: 0,
            pace: 2,
            step_ticks: 0,
            flies: false,
            has_aura: false,
            shoots: false,
            parry: 0,
            shield: 0,
            magic_shield: false,
            body: 0,
            head: 0,
            worn: [0; 2],
            iron_armour: false,
            ice_protection: 0,
            paths: loadout.paths_as(unit),
            dodge: 0,
            casting_encumbrance: 0,
            melee_fatigue: 0,
            weapons: Vec::new(),
            abilities: unit.traits.iter().chain(granted).copied().collect(),
            loadout,
            lines: Vec::new(),
        };
        profile.compute(setup, unit);
        profile
    }

    /// A unit of this type as its card shows it, on neither side.
    pub fn of_type(setup: &Setup, kind: Id<Unit>) -> Self {
        Self::new(setup, Loadout::new(setup, kind, Side::Wild))
    }

    /// Protection is the natural one; defence leaves out the parry.
    #[inline]
    pub fn stat(&self, stat: Stat) -> i32 {
        self.stats[stat as usize]
    }

    /// The labelled parts that add up to a stat.
    pub fn lines(&self, stat: Stat) -> impl Iterator<Item = (&str, i32)> {
        let lines = self.lines.iter().filter(move |line| line.0 == stat);
        lines.map(|(_, label, value)| (label.as_ref(), *value))
    }

    #[inline]
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    #[inline]
    pub fn of(&self, ability: Ability) -> i32 {
        self.abilities.of(ability)
    }

    #[inline]
    pub fn size(&self) -> i32 {
        self.stat(Stat::Size)
    }

    #[inline]
    pub fn max_hp(&self) -> i32 {
        self.stat(Stat::Hp)
    }

    pub fn starting_hp(&self) -> i32 {
        (self.max_hp() - i32::from(self.loadout.wounds)).max(1)
    }

    /// The time of one straight step at the usual pace.
    #[inline]
    pub fn step_ticks(&self) -> Tick {
        self.step_ticks
    }

    /// The time of an action for this unit, which may be quickened or slowed.
    #[inline]
    pub fn paced(&self, ticks: Tick) -> Tick {
        ticks * self.pace / 2
    }

    pub fn is_blind(&self) -> bool {
        self.has(Ability::Blind) || self.has_lost_sight()
    }

    fn has_lost_sight(&self) -> bool {
        let afflictions = self.loadout.afflictions;
        let eyes = (2 + self.of(Ability::SpareEyes)).max(1);
        afflictions.has(Affliction::Blind) || i32::from(afflictions.lost_eyes) >= eyes
    }

    pub fn is_beheaded(&self) -> bool {
        i32::from(self.loadout.afflictions.lost_heads) > self.of(Ability::SpareHeads).max(0)
    }

    /// Whether it is neither undead nor inanimate.
    pub fn is_alive(&self) -> bool {
        !self.has(Ability::Undead) && !self.has(Ability::Inanimate)
    }

    /// Whether no mind of its own is at home.
    pub fn lacks_own_mind(&self) -> bool {
        self.mindless || self.has(Ability::Vessel)
    }

    pub fn is_tattooed(&self) -> bool {
        Ability::TATTOOS.into_iter().any(|tattoo| self.has(tattoo))
    }

    /// Those of its abilities whose rules no source gives.
    pub fn unconfirmed(&self) -> impl Iterator<Item = Ability> {
        Ability::UNCONFIRMED
            .iter()
            .copied()
            .filter(|&ability| self.of(ability) != 0)
    }

    /// The mirror images that glamour gives it, or that it has once it is no longer unseen.
    pub fn images(&self) -> Trait {
        Trait::MirrorImage((2 * i16::from(self.paths[Path::Air])).max(1))
    }

    pub fn is_unholy(&self) -> bool {
        self.has(Ability::Undead) || self.has(Ability::Demon)
    }

    pub fn ignores_storms(&self) -> bool {
        self.has(Ability::StormImmune) || self.has(Ability::StormPower)
    }

    /// Whether it can live in the water, or out of it.
    pub fn can_breathe(&self, under_water: bool) -> bool {
        let at_home_in_both = [Ability::Amphibian, Ability::PoorAmphibian]
            .into_iter()
            .any(|ability| self.has(ability));
        at_home_in_both
            || if under_water {
                self.has(Ability::Aquatic) || self.has(Ability::WaterBreathing)
            } else {
                !self.has(Ability::Aquatic)
            }
    }

    /// The protection that an area effect or a trampler meets.
    pub fn average_protection(&self) -> i32 {
        average_protection(self.body, self.head)
    }
}

/// Natural protection and armour together, which is less than their sum.
pub fn combined_protection(natural: i32, worn: i32) -> i32 {
    // Past 40 the formula would turn back down.
    ((40 * (natural + worn) - natural * worn + 20) / 40)
        .max(natural)
        .max(worn)
}

pub fn average_protection(body: i32, head: i32) -> i32 {
    (4 * body + head + 2) / 5
}
