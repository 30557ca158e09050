//! A spell as data: who can cast it, what it costs, and the parts that land on its target.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::{Enchantment, Growth, Path, Paths, School};
use crate::battle::data::{DamageKind, Effect, Flag, Role, Trait};
use crate::files::{find_name, is_default};
use crate::set::Set;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spell {
    /// The name to show, where it differs from the roster's key.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// Its number in the tables that it was imported from. Imported casters choose freely only
    /// among imported spells, and other casters only among the rest.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub about: String,
    /// Its school and level of research. Without one, only items and units' natures cast it.
    #[serde(skip_serializing_if = "is_default")]
    pub school: Option<(School, u8)>,
    /// The skill that it needs. This path pays its gems and makes its numbers grow.
    pub path: (Path, u8),
    #[serde(skip_serializing_if = "is_default")]
    pub second_path: Option<(Path, u8)>,
    /// The nations that know it. Left out, all do.
    #[serde(skip_serializing_if = "is_default")]
    pub nations: Vec<String>,
    /// If any are listed, only an army whose god's best path is among them knows it. `Holy` stands for
    /// a god with none.
    #[serde(skip_serializing_if = "is_default")]
    pub god_paths: Vec<Path>,
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Vec<Needs>,
    /// A mage picks it for itself only below this level in its path, and so at 0 never.
    #[serde(skip_serializing_if = "is_default")]
    pub unscripted_below: Option<u8>,
    /// Without the 100 that each gem adds.
    pub fatigue: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub gems: u8,
    /// In percent of a round. Left out, it follows from the gems.
    #[serde(skip_serializing_if = "is_default")]
    pub time: Option<u16>,
    /// In squares. At 0 it lands on the caster.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Growth,
    #[serde(skip_serializing_if = "is_default")]
    pub precision: i16,
    /// Random steps that it always strays, in place of any for lack of precision.
    #[serde(skip_serializing_if = "is_default")]
    pub scatter: u8,
    /// How many projectiles it throws, each carrying all of its parts.
    #[serde(skip_serializing_if = "is_single")]
    pub count: Growth,
    /// What lands on the square, in order.
    pub parts: Vec<SpellPart>,
    /// What an import could not carry over.
    #[serde(skip_serializing_if = "is_default")]
    pub unmodelled: Vec<String>,
}

impl Default for Spell {
    fn default() -> Self {
        Self {
            name: String::new(),
            id: None,
            about: String::new(),
            school: None,
            path: (Path::Astral, 1),
            second_path: None,
            nations: Vec::new(),
            god_paths: Vec::new(),
            needs: Vec::new(),
            unscripted_below: None,
            fatigue: 0,
            gems: 0,
            time: None,
            range: Growth::fixed(0),
            precision: 0,
            scatter: 0,
            count: Growth::fixed(1),
            parts: Vec::new(),
            unmodelled: Vec::new(),
        }
    }
}

fn is_single(count: &Growth) -> bool {
    *count == Growth::fixed(1)
}

/// Something without which a spell cannot be cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumMessage, VariantArray)]
pub enum Needs {
    /// Cannot be cast under water.
    Land,
    /// Can be cast only under water.
    Water,
    /// Can be cast only in a storm.
    Storm,
    /// Cannot be cast in a cave or under water.
    Sky,
    /// Can be cast only by daylight, under an open sky.
    Sun,
    /// Can be cast only from behind a fort's wall.
    Fort,
    /// Only a spellsinger can cast it.
    Spellsinger,
}

/// One thing that a spell does where it lands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Part", default, deny_unknown_fields)]
pub struct SpellPart {
    #[serde(skip_serializing_if = "is_default")]
    pub work: SpellEffect,
    /// Damage, healing or the number summoned: see [`SpellEffect`].
    #[serde(skip_serializing_if = "is_default")]
    pub amount: Growth,
    #[serde(skip_serializing_if = "is_default")]
    pub area: Area,
    #[serde(skip_serializing_if = "is_default")]
    pub kinds: Set<DamageKind>,
    /// Whom it affects and how it is resisted, as for a weapon.
    #[serde(skip_serializing_if = "is_default")]
    pub flags: Set<Flag>,
    /// Whether it is a plain thing thrown by magic, which ethereal bodies can ignore.
    #[serde(skip_serializing_if = "is_default")]
    pub mundane: bool,
    /// Rounds for which a strike lingers on its squares as a cloud.
    #[serde(skip_serializing_if = "is_default")]
    pub cloud: u8,
    /// Whether a strike lingers for two pulses of a cloud, at its full amount.
    #[serde(skip_serializing_if = "is_default")]
    pub lingers: bool,
    /// Whether it lands only where an earlier part has dealt damage.
    #[serde(skip_serializing_if = "is_default")]
    pub after_damage: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Area {
    /// One unit. After another part, each unit that that part reached.
    #[default]
    One,
    Squares(Growth),
    /// This percentage of the whole field.
    Field(u8),
}

/// What a part of a spell does to each unit that it reaches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(name(SpellEffectKind), derive(strum::VariantArray))
)]
pub enum SpellEffect {
    /// Anything that a weapon can do, with the part's amount.
    Strike(Effect),
    /// Damage that leaps from victim to victim.
    Chain,
    /// Grants traits for the battle. The amount is added to the first one's value.
    Buff(Vec<Trait>),
    /// Raises these paths for the battle, where they are above 0.
    Boost(Paths),
    /// Grants the army's bless to sacred units.
    Bless,
    /// Brings as many units as the amount.
    Summon(Summons),
    /// Holds the whole field for as long as the caster is on it.
    Enchant(Enchantment),
    /// The caster and an Astral mage each roll a die and add their Astral; the lower dies.
    Duel,
    /// Moves the unit to a random square within the amount.
    Blink,
    /// For five rounds, all but the caster runs at a tenth of its speed.
    TimeStop,
    /// Turns the unit into another.
    Polymorph(String),
    /// Carries the unit home, alive.
    SendHome,
    /// Casts the unit into another plane, where it is lost.
    Banish,
    /// Kills the unit, or else heals it by the amount, strengthens it and sends it berserk.
    Overflow,
    /// Adds as many horror marks as the amount.
    HorrorMark,
    /// Each round, a horror may come for the unit.
    HellPact,
}

impl Default for SpellEffect {
    fn default() -> Self {
        Self::Strike(Effect::Damage)
    }
}

/// Who is summoned, and where to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summons {
    pub who: Creature,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: SummonPlace,
    /// Whether they obey no one, and attack both armies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wild: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Creature {
    Unit(String),
    /// Each is drawn from the units that the roster gives this role.
    Any(Role),
    /// Each is drawn from these. One that is listed twice is twice as likely.
    OneOf(Vec<String>),
}

impl Creature {
    /// The units that it is drawn from, given a roster's roles.
    pub fn kinds<'a>(&'a self, roles: &'a BTreeMap<Role, Vec<String>>) -> &'a [String] {
        match self {
            Self::Unit(name) => std::slice::from_ref(name),
            Self::Any(role) => roles.get(role).map_or(&[], Vec::as_slice),
            Self::OneOf(names) => names,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SummonPlace {
    /// Beside the caster.
    #[default]
    Near,
    /// On a random square of the field's edge.
    Edge,
    Anywhere,
}

/// The family that a spell belongs to on the screen.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum SpellLook {
    Fire,
    Frost,
    Lightning,
    Acid,
    Poison,
    /// Stones, blades and grasping earth.
    Stone,
    Wind,
    Water,
    /// Astral attacks on the mind and the soul.
    Mind,
    Shadow,
    Vines,
    Blood,
    Holy,
    Healing,
    /// Buffs of every path.
    Ward,
    Summoning,
}

/// Every gem that a spell requires adds this much to its listed fatigue.
const FATIGUE_PER_GEM: i32 = 100;
/// From this precision a spell lands at once, exactly where it is aimed.
const SURE_PRECISION: i16 = 75;

impl Spell {
    /// The limits of one area, of one summons, and of all that one casting deals with.
    pub(super) const MAX_SQUARES: u16 = 1000;
    pub(super) const MAX_SUMMONED: u16 = 500;
    pub const MAX_REACH: i32 = 10_000;

    /// Roughly how many squares or units one projectile has to deal with, at a caster's `level`.
    pub fn reach(&self, level: u8) -> i32 {
        let at = |growth: Growth, most: u16| growth.at(level, self.path.1).min(most.into());
        let reaches = self.parts.iter().map(|part| match (&part.work, part.area) {
            (SpellEffect::Summon(_), _) => at(part.amount, Self::MAX_SUMMONED),
            (_, Area::One) => 1,
            (_, Area::Squares(squares)) => at(squares, Self::MAX_SQUARES),
            (_, Area::Field(percent)) => 10 * i32::from(percent),
        });
        reaches.sum()
    }

    /// Its fatigue for a caster of exactly its level, gems included.
    pub fn listed_fatigue(&self) -> i32 {
        i32::from(self.fatigue) + FATIGUE_PER_GEM * i32::from(self.gems)
    }

    pub fn never_strays(&self) -> bool {
        self.precision >= SURE_PRECISION
    }

    pub(super) fn refreshes_caster(&self) -> bool {
        self.is_personal() && self.parts[0].work == SpellEffect::Strike(Effect::Refresh)
    }

    pub fn enchants(&self) -> bool {
        self.parts
            .iter()
            .any(|part| matches!(part.work, SpellEffect::Enchant(_)))
    }

    pub fn covers_field(&self) -> bool {
        self.parts
            .first()
            .is_some_and(|part| matches!(part.area, Area::Field(_)))
    }

    /// Whether it acts on its caster alone.
    pub fn is_personal(&self) -> bool {
        self.range == Growth::fixed(0)
            && self
                .parts
                .first()
                .is_some_and(|part| part.area == Area::One)
    }

    pub fn is_known_to(&self, nation: Option<&str>) -> bool {
        self.nations.is_empty()
            || nation.is_some_and(|nation| find_name(nation, &self.nations).is_some())
    }

    pub fn look(&self) -> SpellLook {
        self.parts
            .first()
            .map_or(SpellLook::Ward, |part| part.look(self.path.0))
    }
}

impl SpellPart {
    /// Whether it is meant for enemies.
    #[inline]
    pub fn is_hostile(&self) -> bool {
        let helps = matches!(
            self.work,
            SpellEffect::Strike(Effect::Heal | Effect::Refresh)
                | SpellEffect::Buff(_)
                | SpellEffect::Boost(_)
                | SpellEffect::Bless
                | SpellEffect::Blink
                | SpellEffect::SendHome
        );
        self.flags.has(Flag::OnlyEnemies) || !helps && !self.flags.has(Flag::OnlyFriends)
    }

    #[inline]
    pub(super) fn joins_communion(&self) -> bool {
        let joins =
            |gained: &Trait| matches!(gained, Trait::CommunionMaster | Trait::CommunionSlave);
        matches!(&self.work, SpellEffect::Buff(traits) if traits.iter().any(joins))
    }

    /// Whether it hangs over its squares as a cloud or as lingering heat.
    pub(super) fn stays_on_squares(&self) -> bool {
        matches!(
            (&self.work, self.area),
            (SpellEffect::Strike(_), Area::Squares(_))
        ) && (self.lingers || self.cloud > 0)
    }

    /// Whether it lands somewhere in particular.
    pub(super) fn is_aimed(&self) -> bool {
        !matches!(self.area, Area::Field(_))
            && !matches!(
                self.work,
                SpellEffect::Summon(_) | SpellEffect::Enchant(_) | SpellEffect::TimeStop
            )
    }

    /// Its family, in a spell of this path.
    pub fn look(&self, path: Path) -> SpellLook {
        let by_kind = self.kinds.iter().last().map(|kind| match kind {
            DamageKind::Fire => SpellLook::Fire,
            DamageKind::Cold => SpellLook::Frost,
            DamageKind::Shock => SpellLook::Lightning,
            DamageKind::Acid => SpellLook::Acid,
            DamageKind::Poison => SpellLook::Poison,
            DamageKind::Slash | DamageKind::Pierce | DamageKind::Blunt => SpellLook::Stone,
        });
        match (&self.work, path) {
            (SpellEffect::Strike(Effect::Heal | Effect::Refresh), _) => SpellLook::Healing,
            (SpellEffect::Buff(_) | SpellEffect::Boost(_), _) => SpellLook::Ward,
            (SpellEffect::Summon(_), _) => SpellLook::Summoning,
            _ => by_kind.unwrap_or(match path {
                Path::Fire => SpellLook::Fire,
                Path::Air => SpellLook::Wind,
                Path::Water => SpellLook::Water,
                Path::Earth => SpellLook::Stone,
                Path::Astral => SpellLook::Mind,
                Path::Death => SpellLook::Shadow,
                Path::Nature => SpellLook::Vines,
                Path::Blood => SpellLook::Blood,
                Path::Holy => SpellLook::Holy,
            }),
        }
    }
}
