//! Magic items as data, and fitting them on a commander.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Gems, Paths};
use crate::battle::{
    Ability, Affliction, ArmourSlot, Boon, Commander, Flag, ItemSlots, Retinue, Roster, Trait,
    Unit, Weapon,
};
use crate::files::{find_name, is_default, look_up};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    /// The name to show, where it differs from the roster's key.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub about: String,
    #[serde(skip_serializing_if = "is_default")]
    pub icon: String,
    pub worn: ItemKind,
    /// What it counts for in an army's budget.
    #[serde(skip_serializing_if = "is_default")]
    pub gold: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub armour: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    /// Raises these paths, where the bearer has them.
    #[serde(skip_serializing_if = "is_default")]
    pub boost: Paths,
    /// Gems that it yields for each battle.
    #[serde(skip_serializing_if = "is_default")]
    pub gems: Gems,
    /// Whether a sacred bearer is always blessed.
    #[serde(skip_serializing_if = "is_default")]
    pub blesses: bool,
    /// What its bearer suffers from.
    #[serde(skip_serializing_if = "is_default")]
    pub afflictions: Vec<Affliction>,
    /// Cast as the battle starts.
    #[serde(skip_serializing_if = "is_default")]
    pub opening_spell: Option<String>,
    /// Cast at the start of every round that finds it a target.
    #[serde(skip_serializing_if = "is_default")]
    pub round_spell: Option<String>,
    /// A spell that the bearer may cast as its action, with no skill, research or gems.
    #[serde(skip_serializing_if = "is_default")]
    pub spell: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub retinue: Vec<Retinue>,
    /// Another item, and the traits that the two give when borne together.
    #[serde(skip_serializing_if = "is_default")]
    pub pair: Option<(String, Vec<Trait>)>,
    #[serde(skip_serializing_if = "is_default")]
    pub only_for: Vec<BearerLimit>,
    /// What an import could not carry over.
    #[serde(skip_serializing_if = "is_default")]
    pub unmodelled: Vec<String>,
}

impl Item {
    /// The name under which its bearer has its traits, given its `key` in the roster.
    pub fn boon_name<'a>(&'a self, key: &'a str) -> &'a str {
        if self.name.is_empty() {
            key
        } else {
            &self.name
        }
    }
}

/// Where an item goes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum ItemKind {
    OneHand,
    TwoHands,
    Shield,
    Helmet,
    Crown,
    Body,
    Feet,
    #[default]
    Misc,
}

impl ItemKind {
    /// Where it goes, in words.
    pub fn place(self) -> &'static str {
        match self {
            Self::OneHand => "held in one hand",
            Self::TwoHands => "held in both hands",
            Self::Shield => "a shield",
            Self::Helmet => "a helmet",
            Self::Crown => "a crown",
            Self::Body => "worn on the body",
            Self::Feet => "worn on the feet",
            Self::Misc => "a trinket",
        }
    }
}

/// A limit on who can bear an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum BearerLimit {
    #[strum(to_string = "a unit on foot")]
    OnFoot,
    #[strum(to_string = "the cold-blooded")]
    ColdBlooded,
    #[strum(to_string = "the animate")]
    Animate,
    #[strum(to_string = "a bearer of size {0} or more")]
    SizeFrom(u8),
    #[strum(to_string = "a bearer of size {0} or less")]
    SizeUpTo(u8),
    #[strum(to_string = "a bearer of strength {0} or more")]
    StrengthFrom(u8),
}

impl BearerLimit {
    fn admits(self, unit: &Unit) -> bool {
        match self {
            Self::OnFoot => !unit.has(Ability::Mounted),
            Self::ColdBlooded => unit.has(Ability::ColdBlooded),
            Self::Animate => !unit.has(Ability::Inanimate),
            Self::SizeFrom(size) => unit.size >= size.into(),
            Self::SizeUpTo(size) => unit.size <= size.into(),
            Self::StrengthFrom(strength) => unit.strength >= strength.into(),
        }
    }
}

/// Why a commander cannot bear an item.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ItemRefusal {
    #[error("there is no item \"{0}\"")]
    Unknown(String),
    #[error("\"{0}\" is only for {1}")]
    Bearer(String, BearerLimit),
    #[error("\"{0}\" needs {1}, and the commander has no more")]
    NoRoom(String, &'static str),
}

/// The slots that are left once `unit` bears these items, or why it cannot bear them.
pub fn fit(unit: &Unit, names: &[String], roster: &Roster) -> Result<ItemSlots, ItemRefusal> {
    let mut free = unit.slots;
    for name in names {
        let item =
            look_up(&roster.items, name).ok_or_else(|| ItemRefusal::Unknown(name.clone()))?;
        if let Some(&limit) = item.only_for.iter().find(|limit| !limit.admits(unit)) {
            return Err(ItemRefusal::Bearer(name.clone(), limit));
        }
        take_room(&mut free, item.worn).map_err(|room| ItemRefusal::NoRoom(name.clone(), room))?;
    }
    Ok(free)
}

/// Each different item that a commander bears. A second copy adds only its weapon.
pub fn items_of<'a>(
    commander: &'a Commander,
    roster: &'a Roster,
) -> impl Iterator<Item = (&'a str, &'a Item)> {
    distinct(&commander.items, roster)
}

/// Each different item among these.
pub fn distinct<'a>(
    items: &'a [String],
    roster: &'a Roster,
) -> impl Iterator<Item = (&'a str, &'a Item)> {
    let names = items.iter().enumerate();
    names
        .filter(|&(position, name)| find_name(name, &items[..position]).is_none())
        .filter_map(|(_, name)| Some((name.as_str(), look_up(&roster.items, name)?)))
}

/// Gives a commander's own copy of its unit the weapons, armour, paths and retinue of its items,
/// and returns their traits. Items that do not [`fit`] do nothing.
pub fn equip(unit: &mut Unit, commander: &Commander, roster: &Roster) -> Vec<Boon> {
    let Ok(free) = fit(unit, &commander.items, roster) else {
        return Vec::new();
    };
    let items: Vec<&Item> = commander
        .items
        .iter()
        .filter_map(|name| look_up(&roster.items, name))
        .collect();
    make_room_in_hands(unit, &items, free.hands, roster);
    unit.weapons
        .splice(0..0, items.iter().filter_map(|item| item.weapon.clone()));
    let mut boons = Vec::new();
    for (key, item) in items_of(commander, roster) {
        wear_armour(unit, item, roster);
        unit.paths = unit.paths.boosted(item.boost);
        unit.retinue.extend(item.retinue.iter().cloned());
        let paired = item
            .pair
            .iter()
            .filter(|(other, _)| find_name(other, &commander.items).is_some());
        let traits = item
            .traits
            .iter()
            .chain(paired.flat_map(|(_, traits)| traits));
        boons.push(Boon {
            name: item.boon_name(key).to_owned(),
            traits: traits.copied().collect(),
        });
    }
    boons
}

fn take_room(free: &mut ItemSlots, worn: ItemKind) -> Result<(), &'static str> {
    let (room, needed, name) = match worn {
        ItemKind::OneHand | ItemKind::Shield => (&mut free.hands, 1, "a hand"),
        ItemKind::TwoHands => (&mut free.hands, 2, "two hands"),
        ItemKind::Helmet if free.crown_only => return Err("a head that takes a helmet"),
        ItemKind::Helmet | ItemKind::Crown => (&mut free.head, 1, "a head"),
        ItemKind::Body => (&mut free.body, 1, "a body"),
        ItemKind::Feet => (&mut free.feet, 1, "feet"),
        ItemKind::Misc => (&mut free.misc, 1, "a miscellaneous slot"),
    };
    *room = room.checked_sub(needed).ok_or(name)?;
    Ok(())
}

fn slot_of(armour: &str, roster: &Roster) -> Option<ArmourSlot> {
    look_up(&roster.armour, armour).map(|piece| piece.slot)
}

fn wear_armour(unit: &mut Unit, item: &Item, roster: &Roster) {
    let Some(armour) = &item.armour else { return };
    let slot = slot_of(armour, roster);
    if slot != Some(ArmourSlot::Everywhere) {
        unit.armour.retain(|own| slot_of(own, roster) != slot);
    }
    unit.armour.push(armour.clone());
}

/// Drops those of the unit's own weapons, and its own shield, that its items leave no hand for.
fn make_room_in_hands(unit: &mut Unit, items: &[&Item], free_hands: u8, roster: &Roster) {
    let weapon_of = |item: &Item| look_up(&roster.weapons, item.weapon.as_ref()?);
    let wearing = |worn| items.iter().filter(move |item| item.worn == worn);
    let in_hand = || {
        wearing(ItemKind::OneHand)
            .chain(wearing(ItemKind::TwoHands))
            .chain(wearing(ItemKind::TwoHands))
    };
    let shoots = in_hand()
        .filter_map(|item| weapon_of(item))
        .any(Weapon::is_missile);
    let mut displaced = in_hand()
        .filter_map(|item| weapon_of(item))
        .filter(|weapon| !weapon.is_missile())
        .count();
    let shields = wearing(ItemKind::Shield).count();
    let crowned = wearing(ItemKind::Crown).next().is_some();
    let hands_taken = free_hands < unit.slots.hands;

    let (mut melee_weapons, mut hands_in_use) = (0, 0);
    unit.weapons.retain(|name| {
        let Some(own) = look_up(&roster.weapons, name) else {
            return true;
        };
        if crowned && own.flags.has(Flag::NeedsHorns) {
            return false;
        }
        if own.is_missile() {
            return !shoots || own.flags.any([Flag::Intrinsic, Flag::Natural]);
        }
        melee_weapons += 1;
        if !own.is_held() {
            return true;
        }
        if displaced > 0 {
            displaced -= 1;
            return false;
        }
        // One shield takes the place of the second weapon, so that a swordsman keeps his sword.
        let shields_that_displace = match melee_weapons {
            1 => 2,
            2 => 1,
            later => later,
        };
        let hands = if own.flags.has(Flag::TwoHanded) { 2 } else { 1 };
        let kept =
            shields < shields_that_displace && !(hands_taken && hands == 2 && free_hands < 2);
        hands_in_use += if kept { hands } else { 0 };
        kept
    });
    if hands_taken && shields == 0 && free_hands <= hands_in_use {
        unit.armour
            .retain(|own| slot_of(own, roster) != Some(ArmourSlot::Shield));
    }
}
