//! Working out a unit's look from its data: its gear, its traits, its nation and its name.

use serde::Deserialize;

use super::{FigureLibrary, Look};
use crate::battle::magic::Path;
use crate::battle::{Ability, Armour, ArmourSlot, DamageKind, Flag, Roster, Trait, Unit, Weapon};
use crate::files::look_up;

/// Alternatives, written apart by spaces. An underscore joins the words of a phrase.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
struct Words(Vec<String>);

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(spaced).collect())
    }
}

impl Words {
    /// Whether any is in `text`, which has been [`spaced`]. No words at all ask for nothing.
    fn are_in(&self, text: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|word| text.contains(word.as_str()))
    }

    fn end(&self, text: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|word| text.ends_with(word.as_str()))
    }
}

/// Lower case, with one space round every word, so that only whole words match.
fn spaced(text: &str) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphabetic());
    let words = words.filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + word + " ")
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
enum GearKind {
    #[default]
    Melee,
    Missile,
    Body,
    Helmet,
    Shield,
}

/// The part for a weapon or a piece of armour. The first rule that fits is taken.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct GearRule {
    kind: GearKind,
    named: Words,
    deals: Option<DamageKind>,
    /// A weapon's least length, armour's least protection, or a shield's least parry.
    from: Option<i32>,
    pub(super) parts: Vec<String>,
}

/// A look for every unit that meets all the conditions given. Later rules cover earlier ones.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rule {
    /// Anywhere in its name.
    named: Words,
    /// At the end of its name, or of the part before "of".
    is: Words,
    /// In the name of any of its weapons.
    wields: Words,
    /// In the name of its nation.
    nation: Words,
    /// The plan that earlier rules gave it.
    pub(super) plan: Option<String>,
    /// Parts, one of which earlier rules gave it.
    pub(super) wearing: Vec<String>,
    traits: Vec<Trait>,
    lacks: Vec<Trait>,
    /// The path of magic in which it is best.
    path: Option<Path>,
    /// Whether it knows a path other than Holy.
    mage: Option<bool>,
    /// Whether it holds a weapon or a shield.
    armed: Option<bool>,
    /// Armour that it wears, and armour that it does not.
    with: Option<ArmourSlot>,
    without: Option<ArmourSlot>,
    /// The least and the greatest.
    size: Option<(i32, i32)>,
    pub(super) look: Look,
    /// One of these as well, always the same for the same unit.
    pub(super) any: Vec<Look>,
    /// Makes it the same one for the whole of a nation.
    by_nation: bool,
}

/// What the rules look at, worked out once for a unit.
struct Subject<'a> {
    unit: &'a Unit,
    name: String,
    noun: String,
    nation: String,
    weapons: Vec<(String, &'a Weapon)>,
    armour: Vec<(String, &'a Armour)>,
}

impl FigureLibrary {
    /// The whole look of a unit that is called `name`.
    pub fn choose(&self, name: &str, unit: &Unit, roster: &Roster) -> Look {
        let subject = Subject::new(name, unit, roster);
        let mut look = self.gear_of(&subject);
        for (place, rule) in self.rules.iter().enumerate() {
            if rule.fits(&subject, &look) {
                look.cover(&rule.look, self);
                if let Some(picked) = rule.pick(&subject, place) {
                    look.cover(picked, self);
                }
            }
        }
        if let Some(own) = &unit.look {
            look.cover(own, self);
        }
        look
    }

    fn gear_of(&self, subject: &Subject) -> Look {
        let parts = |kind, name: &str, measure: i32, deals: &dyn Fn(DamageKind) -> bool| {
            let found = self.gear.iter().find(|rule| {
                rule.kind == kind
                    && rule.named.are_in(name)
                    && rule.deals.is_none_or(deals)
                    && rule.from.is_none_or(|least| measure >= least)
            });
            found.map_or(&[][..], |rule| &rule.parts)
        };
        let weapons = |kind| {
            let of_kind = subject.weapons.iter().filter(move |(_, weapon)| {
                weapon.is_missile() == (kind == GearKind::Missile) && is_carried(weapon)
            });
            let drawn = of_kind.map(move |(name, weapon)| {
                let deals = |kind| weapon.kinds.has(kind);
                (*weapon, parts(kind, name, weapon.length, &deals))
            });
            drawn.filter(|(_, parts)| !parts.is_empty())
        };
        let mut look = Look::default();
        for (name, piece) in &subject.armour {
            let (kind, measure) = match piece.slot {
                ArmourSlot::Body => (GearKind::Body, piece.protection),
                ArmourSlot::Helmet => (GearKind::Helmet, piece.protection),
                ArmourSlot::Shield => (GearKind::Shield, piece.parry),
                ArmourSlot::Everywhere => continue,
            };
            look.parts
                .extend_from_slice(parts(kind, name, measure, &|_| false));
        }
        let first = [GearKind::Missile, GearKind::Melee].map(|kind| weapons(kind).next());
        for (_, parts) in first.into_iter().flatten() {
            look.parts.extend_from_slice(parts);
        }
        if !subject.wears(ArmourSlot::Shield) {
            let mut held = weapons(GearKind::Melee).filter(|(weapon, _)| weapon.is_held());
            look.second_weapon = held.nth(1).and_then(|(_, parts)| parts.first().cloned());
        }
        look
    }
}

/// Whether it is a thing and not a part of the body. A lance is one, though it takes no hand.
fn is_carried(weapon: &Weapon) -> bool {
    !weapon.flags.has(Flag::Intrinsic) || weapon.length >= 3 || weapon.is_missile()
}

impl<'a> Subject<'a> {
    fn new(name: &str, unit: &'a Unit, roster: &'a Roster) -> Self {
        let shown = |own: &str, key: &str| spaced(if own.is_empty() { key } else { own });
        let weapons = unit.weapons.iter().filter_map(|key| {
            look_up(&roster.weapons, key).map(|weapon| (shown(&weapon.name, key), weapon))
        });
        let armour = unit.armour.iter().filter_map(|key| {
            look_up(&roster.armour, key).map(|piece| (shown(&piece.name, key), piece))
        });
        let is_this_unit = |key: &String| {
            key.starts_with(name)
                && (key == name || roster.units.get(key).is_some_and(|it| it.id == unit.id))
        };
        let nation = roster.nations.iter().find(|(_, nation)| {
            let mut members = nation.troops.iter().chain(&nation.commanders);
            members.any(is_this_unit)
        });
        Self {
            unit,
            name: spaced(name),
            noun: spaced(name.split(" of ").next().unwrap_or(name)),
            nation: nation.map_or_else(String::new, |(name, _)| spaced(name)),
            weapons: weapons.collect(),
            armour: armour.collect(),
        }
    }

    fn wears(&self, slot: ArmourSlot) -> bool {
        self.armour.iter().any(|(_, piece)| piece.slot == slot)
    }

    fn is_armed(&self) -> bool {
        let is_in_hand = |weapon: &Weapon| weapon.is_held() && weapon.length >= 0;
        !self.unit.has(Ability::NoArms)
            && (self.wears(ArmourSlot::Shield)
                || self.weapons.iter().any(|held| is_in_hand(held.1)))
    }

    fn best_path(&self) -> Option<Path> {
        let best = self.unit.paths.iter().min_by_key(|&(_, level)| !level);
        best.map(|(path, _)| path)
    }
}

impl Rule {
    fn fits(&self, subject: &Subject, so_far: &Look) -> bool {
        let unit = subject.unit;
        let has = |held: &Trait| unit.has(held.ability());
        let is_mage = || unit.paths.iter().any(|(path, _)| path != Path::Holy);
        let plan = so_far.plan.as_deref().unwrap_or(FigureLibrary::USUAL_PLAN);
        let mut weapons = subject.weapons.iter();
        let mut wanted = self.wearing.iter();
        self.traits.iter().all(has)
            && !self.lacks.iter().any(has)
            && self.plan.as_deref().is_none_or(|wanted| wanted == plan)
            && (self.size).is_none_or(|(least, most)| (least..=most).contains(&unit.size))
            && (self.path.is_none() || self.path == subject.best_path())
            && self.mage.is_none_or(|wanted| wanted == is_mage())
            && self.armed.is_none_or(|wanted| wanted == subject.is_armed())
            && self.with.is_none_or(|slot| subject.wears(slot))
            && self.without.is_none_or(|slot| !subject.wears(slot))
            && self.named.are_in(&subject.name)
            && self.is.end(&subject.noun)
            && self.nation.are_in(&subject.nation)
            && !(self.by_nation && subject.nation.is_empty())
            && (self.wields.0.is_empty() || weapons.any(|(name, _)| self.wields.are_in(name)))
            && (self.wearing.is_empty() || wanted.any(|part| so_far.parts.contains(part)))
    }

    fn pick(&self, subject: &Subject, place: usize) -> Option<&Look> {
        let (text, number) = match self.by_nation {
            true => (&subject.nation, 0),
            false => (&subject.name, subject.unit.id.unwrap_or(0)),
        };
        // FNV-1a, since the standard hasher may change from one Rust release to the next.
        let bytes = number.wrapping_add(place as u32).to_le_bytes().into_iter();
        let hash = bytes
            .chain(text.bytes())
            .fold(0x811c_9dc5_u32, |hash, byte| {
                (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
            });
        self.any
            .get(((hash >> 8) as usize).checked_rem(self.any.len())?)
    }
}
