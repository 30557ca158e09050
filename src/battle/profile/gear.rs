//! What armour and weapons make of a profile.

use super::{Profile, combined_protection};
use crate::battle::{
    Ability, Armour, ArmourSlot, Condition, DamageKind, Flag, Id, Setup, Stat, Unit, Weapon,
};
use crate::set::Set;

/// A weapon in one unit's hands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wielded {
    pub id: Id<Weapon>,
    /// Its place in the type's list, by which its ammunition is counted.
    pub slot: u8,
    /// The whole attack with it, or for a missile the whole precision.
    pub attack: i32,
    /// What wielding several weapons, and swinging under water, took off `attack`.
    pub crowding: i32,
    pub drag: i32,
    /// With strength.
    pub damage: i32,
    /// `None` for a melee weapon.
    pub range: Option<i32>,
    /// Its length as it counts for repelling.
    pub reach: i32,
    pub flags: Set<Flag>,
}

impl Profile {
    /// The pieces that it still has. The shield is the first thing that a lost arm drops.
    fn pieces<'a>(&self, setup: &'a Setup, unit: &Unit) -> Vec<&'a Armour> {
        let intact = unit
            .armour
            .iter()
            .zip(0..)
            .filter(|(_, place)| !self.loadout.ruined.contains(place));
        let pieces = intact.filter_map(|(name, _)| setup.armour.get(name));
        pieces
            .filter(|piece| {
                piece.slot != ArmourSlot::Shield || self.loadout.afflictions.lost_arms == 0
            })
            .collect()
    }

    pub(super) fn put_on_armour(&mut self, setup: &Setup, unit: &Unit) {
        let conditions = self.loadout.conditions;
        let (mut weight, mut everywhere) = (0, 0);
        for piece in self.pieces(setup, unit) {
            let protection = piece.protection + self.of(Ability::ToughArmour);
            let [body, head] = &mut self.worn;
            match piece.slot {
                ArmourSlot::Body => (*body, *head) = (protection.max(*body), piece.hood.max(*head)),
                ArmourSlot::Helmet => *head = protection.max(*head),
                ArmourSlot::Everywhere => everywhere += protection,
                ArmourSlot::Shield if piece.parry >= self.parry => {
                    (self.parry, self.shield, self.magic_shield) =
                        (piece.parry, protection, piece.magic);
                }
                ArmourSlot::Shield => {}
            }
            let defence = if piece.slot == ArmourSlot::Shield {
                -piece.encumbrance
            } else {
                piece.defence
            };
            self.add(Stat::Defence, piece.name.clone(), defence);
            self.iron_armour |= piece.iron && !piece.magic;
            weight += piece.encumbrance;
        }
        let fifths = if conditions.has(Condition::ArmourDamaged) {
            4
        } else {
            5
        };
        self.worn = self
            .worn
            .map(|worn| (worn + everywhere).clamp(0, 9999) * fifths / 5);
        if conditions.has(Condition::ShieldBroken) {
            self.shield /= 2;
        } else if conditions.has(Condition::ShieldDamaged) {
            self.shield = self.shield * 4 / 5;
        }
        let carried = if self.has(Ability::Mounted) {
            0
        } else {
            weight
        };
        self.casting_encumbrance = 2 * weight - carried;
        self.add(Stat::Speed, "Armour", -carried);
        if unit.encumbrance > 0 {
            self.add(Stat::Encumbrance, "Armour", carried);
        }
    }

    /// The weapons that it can still use, each with its slot.
    fn usable(&self, setup: &Setup, unit: &Unit) -> Vec<(u8, Id<Weapon>)> {
        let under_water = setup.level.terrain.is_under_water();
        let works = |weapon: &Weapon| match under_water {
            true => {
                !weapon.is_missile()
                    || weapon
                        .flags
                        .any([Flag::WorksUnderWater, Flag::OnlyUnderWater])
            }
            false => !weapon.flags.has(Flag::OnlyUnderWater),
        };
        let listed = (0..Wielded::MAX_COUNT as u8 - 1).zip(&unit.weapons);
        let mut usable: Vec<_> = listed
            .filter_map(|(slot, name)| Some((slot, setup.weapons.id(name)?)))
            .collect();
        usable.retain(|&(_, id)| works(&setup.weapons[id]));

        let had_shield = unit
            .armour
            .iter()
            .filter_map(|name| setup.armour.get(name))
            .any(|piece| piece.slot == ArmourSlot::Shield);
        let lost_arms = self.loadout.afflictions.lost_arms;
        for arm in u8::from(had_shield)..lost_arms {
            let held = |&(_, id): &(u8, Id<Weapon>)| setup.weapons[id].is_held();
            let two_handed = usable
                .iter()
                .position(|arms| held(arms) && setup.weapons[arms.1].flags.has(Flag::TwoHanded));
            // One arm is enough for one weapon.
            let spare = arm > 0 || usable.iter().filter(|arms| held(arms)).count() > 1;
            if let Some(dropped) = two_handed.or(usable.iter().rposition(held).filter(|_| spare)) {
                usable.remove(dropped);
            }
        }
        let has_hands = !self.has(Ability::NoArms) && lost_arms < 2;
        if has_hands && usable.iter().all(|&(_, id)| setup.weapons[id].is_missile()) {
            usable.push((Wielded::MAX_COUNT as u8 - 1, setup.fist));
        }
        usable
    }

    pub(super) fn take_up_weapons(&mut self, setup: &Setup, unit: &Unit) {
        let usable = self.usable(setup, unit);
        let held: Vec<_> = usable
            .iter()
            .map(|&(_, id)| &setup.weapons[id])
            .filter(|weapon| weapon.is_held())
            .collect();
        let lengths: i32 = held.iter().map(|weapon| weapon.length.max(0)).sum();
        let crowding = if held.len() > 1 {
            (lengths - self.of(Ability::Ambidextrous)).max(0)
        } else {
            0
        };

        let encumbrance = self.stat(Stat::Encumbrance);
        self.melee_fatigue = if encumbrance == 0 {
            0
        } else {
            encumbrance + (held.len() as i32 - 1).max(0)
        };
        self.casting_encumbrance = if unit.encumbrance == 0 {
            self.casting_encumbrance
        } else {
            self.casting_encumbrance + encumbrance
        };
        self.dodge = self.stat(Stat::Defence).max(0);
        [self.body, self.head] = self
            .worn
            .map(|worn| combined_protection(self.stat(Stat::Protection), worn))
            .map(|protection| (protection + self.ice_protection).max(0));
        for (slot, id) in usable {
            let weapon = &setup.weapons[id];
            self.add(Stat::Defence, weapon.name.clone(), weapon.defence);
            let wielded = self.wield(setup, id, slot, if weapon.is_held() { crowding } else { 0 });
            self.weapons.push(wielded);
        }
    }

    fn wield(&self, setup: &Setup, id: Id<Weapon>, slot: u8, crowding: i32) -> Wielded {
        let (weapon, strength) = (&setup.weapons[id], self.stat(Stat::Strength));
        let melee = !weapon.is_missile();
        let swung = melee
            && weapon.kinds.any([DamageKind::Slash, DamageKind::Blunt])
            && !weapon.kinds.has(DamageKind::Pierce);
        let drag = if swung && setup.level.terrain.is_under_water() {
            weapon.length.max(0)
        } else {
            0
        };
        let skill = self.stat(if melee { Stat::Attack } else { Stat::Precision });
        let mut flags = weapon.flags;
        if self.has(Ability::MagicWeapons) {
            flags.insert(Flag::Magic);
        }
        if melee && self.has(Ability::PiercingWeapons) {
            flags.insert(Flag::ArmourPiercing);
        }
        let notched = weapon.can_rust() && self.loadout.conditions.has(Condition::WeaponDamaged);
        let wear = i32::from(notched)
            * if weapon.kinds.has(DamageKind::Blunt) {
                1
            } else {
                2
            };
        Wielded {
            id,
            slot,
            attack: (skill + weapon.attack - crowding - drag).max(0),
            crowding,
            drag,
            damage: weapon.damage_with(strength) - wear,
            range: weapon.range.map(|range| range.squares(strength)),
            reach: (weapon.length + i32::from(self.size() >= 4 && weapon.is_held())).max(0),
            flags,
        }
    }
}

impl Wielded {
    /// The most weapons that a unit has, its fist included.
    pub const MAX_COUNT: usize = 16;
}
