//! The commands of a weapon block.

use super::syntax::{BlockKind, Command, Skipped};
use super::{Moddable, Target, link};
use crate::battle::import::catalogue::{Catalogue, Link};
use crate::battle::import::codes::{bit, kind};
use crate::battle::import::content::{Content, Weapon};

/// What a missile carries unless its mod says otherwise.
const USUAL_AMMUNITION: i64 = 12;

impl Moddable for Weapon {
    const KIND: BlockKind = BlockKind::Weapon;
    const NOUN: &'static str = "weapon";
    const COPY: &'static str = "copyweapon";

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.weapons
    }

    fn blank() -> Self {
        let mut weapon = Self {
            attacks: 1,
            ..Self::default()
        };
        weapon.effect.kind = kind::DAMAGE;
        weapon.effect.modifiers.set(bit::ALL_STRENGTH, true);
        weapon.effect.modifiers.set(bit::MUNDANE, true);
        weapon
    }

    fn obey(&mut self, command: &Command, _: &Content) -> Result<(), Skipped> {
        let effect = &mut self.effect;
        match command.name.as_str() {
            "dmg" => effect.argument = command.number(0)?,
            "aoe" => effect.area = command.number(0)?,
            "att" | "prec" => self.attack = command.number(0)?,
            "def" => self.defence = command.number(0)?,
            "len" => self.length = command.number(0)?,
            "nratt" => self.attacks = command.number(0)?,
            "ammo" => self.ammunition = command.number(0)?,
            "rcost" => self.resources = command.number(0)?,
            "range" => {
                let range = command.number(0)?;
                effect.range = range.max(0);
                effect.strength_divisor = range.min(0).saturating_neg();
                if range != 0 && self.ammunition == 0 {
                    self.ammunition = USUAL_AMMUNITION;
                }
            }
            "secondaryeffect" => self.on_damage = link(command)?,
            "secondaryeffectalways" => self.on_hit = link(command)?,
            "magic" => effect.modifiers.set(bit::MUNDANE, false),
            "ironweapon" => self.is_iron = true,
            share @ ("nostr" | "halfstr" | "bowstr") => {
                effect.modifiers.set(bit::ALL_STRENGTH, false);
                effect.modifiers.set(bit::HALF_STRENGTH, share == "halfstr");
                effect.modifiers.set(bit::THIRD_STRENGTH, share == "bowstr");
            }
            name => match (flag_set_by(name), kind_set_by(name)) {
                (Some(bit), _) => effect.modifiers.set(bit, true),
                (_, Some(kind)) => effect.kind = kind,
                _ => return Err(command.unknown(Self::NOUN)),
            },
        }
        Ok(())
    }

    fn settle_links(&mut self, settle: &mut impl FnMut(Target, Link) -> Option<Link>) {
        for slot in [&mut self.on_damage, &mut self.on_hit] {
            *slot = slot.take().and_then(|link| settle(Target::Weapon, link));
        }
    }
}

fn flag_set_by(command: &str) -> Option<u32> {
    Some(match command {
        "twohanded" => bit::TWO_HANDED,
        "flail" => bit::FLAIL,
        "demonundead" => bit::ONLY_UNDEAD_AND_DEMONS,
        "fire" => bit::FIRE,
        "armorpiercing" => bit::ARMOUR_PIERCING,
        "armornegating" => bit::ARMOUR_NEGATING,
        "cold" => bit::COLD,
        "shock" => bit::SHOCK,
        "mrnegates" => bit::MR_NEGATES,
        "poison" => bit::POISON,
        "sacredonly" => bit::ONLY_SACRED,
        "mind" => bit::SPARES_MINDLESS,
        "friendlyimmune" => bit::ONLY_ENEMIES,
        "undeadimmune" => bit::SPARES_UNDEAD,
        "enemyimmune" => bit::ONLY_FRIENDS,
        "uwok" => bit::WORKS_UNDER_WATER,
        "mrnegateseasily" => bit::MR_NEGATES_EASILY,
        "bonus" => bit::INTRINSIC,
        "inanimateimmune" => bit::SPARES_INANIMATE,
        "charge" => bit::CHARGE,
        "beam" => bit::BEAM,
        "range0" => bit::FIRES_IN_MELEE,
        "range050" => bit::FIRES_IN_MELEE_HALF,
        "norepel" => bit::CANNOT_REPEL,
        "pierce" => bit::PIERCE,
        "blunt" => bit::BLUNT,
        "slash" => bit::SLASH,
        "acid" => bit::ACID,
        "sizeresist" => bit::SIZE_NEGATES,
        "melee50" => bit::HALF_THE_TIME,
        "hardmrneg" => bit::MR_NEGATES_HARD,
        "unrepel" => bit::CANNOT_BE_REPELLED,
        "flyingimmune" => bit::SPARES_FLIERS,
        "internal" => bit::INTERNAL,
        _ => return None,
    })
}

fn kind_set_by(command: &str) -> Option<i64> {
    Some(match command.strip_prefix("dt_")? {
        "normal" => kind::DAMAGE,
        "stun" => kind::FATIGUE,
        "poison" => kind::POISON,
        "aff" => kind::CONDITIONS,
        "holy" => kind::HOLY,
        "large" => kind::AGAINST_LARGER,
        "small" => kind::AGAINST_SMALLER,
        "paralyze" => kind::PARALYSE,
        "weakness" => kind::WEAKEN,
        "magic" => kind::AGAINST_MAGIC_BEINGS,
        "raise" => kind::RAISES_THE_SLAIN,
        "constructonly" => kind::ONLY_INANIMATE,
        "drain" => kind::DRAIN,
        "weapondrain" => kind::PARTIAL_DRAIN,
        "demon" => kind::AGAINST_DEMONS,
        "cap" => kind::CAPPED,
        _ => return None,
    })
}
