//! Weapons and armour. Their keys always carry the id, so that none replaces one of ours.

use std::collections::BTreeMap;

use super::gaps::Gaps;
use super::{Converter, numbered, strikes};
use crate::battle::import::catalogue::{Id, Link, Named};
use crate::battle::import::codes::bit;
use crate::battle::import::commands::Section;
use crate::battle::import::content::{self, ArmourKind, Zones};
use crate::battle::{Armour, ArmourSlot, Flag, Range, StrengthShare, Weapon};

/// A longer chain of follow-up weapons is taken for a loop.
const MAX_CHAIN: u32 = 4;
/// What one use of a weapon may strike, counting a cloud once for each of its rounds.
const MAX_SQUARES: i32 = 10_000;

impl Converter<'_> {
    pub(super) fn weapon_key(&self, id: Id) -> Option<String> {
        Some(numbered("Weapon", &self.content.weapons.get(id)?.name, id))
    }

    pub(super) fn weapons(&self) -> BTreeMap<String, Weapon> {
        let weapons = self.content.weapons.iter();
        weapons
            .filter_map(|(id, weapon)| Some((self.weapon_key(id)?, self.weapon(id, weapon))))
            .collect()
    }

    fn weapon(&self, id: Id, entry: &Named<content::Weapon>) -> Weapon {
        let Named { name, value, .. } = entry;
        let (mut gaps, source) = (Gaps::default(), &value.effect);
        gaps.note_words(Section::Weapon, &value.values);
        let extra_effects = [bit::EXTRA_EFFECT, bit::EXTRA_EFFECT_ON_DAMAGE];
        gaps.note_if(
            extra_effects
                .into_iter()
                .any(|bit| source.modifiers.has(bit)),
            "an extra effect",
        );
        gaps.note_if(source.percent_of_field > 0, "striking a share of the field");
        let effects = strikes::effects(source, &mut gaps);
        let has_follow_up = value.on_hit.is_some() || value.on_damage.is_some();
        gaps.note_if(
            effects.is_empty() && gaps.all.is_empty() && !has_follow_up,
            "an effect that does nothing",
        );
        if effects.len() > 1 {
            gaps.note("a condition and an affliction from one blow");
        }
        let effect = effects.first().copied().unwrap_or(strikes::NOTHING);
        let damage = if strikes::has_amount(effect) {
            source.argument
        } else {
            0
        };
        let loops = self.chain_is_longer(id, MAX_CHAIN);
        if loops {
            gaps.note("an endless chain of follow-up effects");
        }
        let mut follow_up = |link: &Option<Link>| {
            let key = self.weapon_key(link.as_ref()?.id()?);
            gaps.note_if(key.is_none(), "a follow-up effect that does not exist");
            key.filter(|_| !loops)
        };
        let (on_damage, on_hit) = (follow_up(&value.on_damage), follow_up(&value.on_hit));
        let has = |attribute| value.values.has(attribute);
        let extra_flags = [
            (!strikes::is_mundane(source)).then_some(Flag::Magic),
            has("ironweapon").then_some(Flag::Iron),
            has("iceweapon").then_some(Flag::Icy),
            has("penetrates").then_some(Flag::Penetrating),
            has("needshorns").then_some(Flag::NeedsHorns),
        ];
        let mut weapon = Weapon {
            name: name.clone(),
            damage: gaps.fit("damage", damage, -99..=9999),
            attack: gaps.fit("attack", value.attack, -99..=999),
            defence: gaps.fit("defence", value.defence, -99..=99),
            length: gaps.fit("length", value.length, -1..=6),
            kinds: strikes::kinds(source),
            strength: strength_share(source),
            effect,
            flags: strikes::flags(source, &mut gaps)
                .iter()
                .chain(extra_flags.into_iter().flatten())
                .collect(),
            attacks: gaps.fit("attacks", value.attacks.max(1), 1..=50),
            reload: gaps.fit(
                "rounds to reload",
                value.attacks.saturating_neg().max(1),
                1..=10,
            ),
            ammo: gaps.fit("ammunition", value.ammunition, 0..=250),
            range: match (source.range, source.strength_divisor) {
                (_, divisor @ 1..) => Some(Range::Thrown(gaps.fit("range", divisor, 1..=10))),
                (squares @ 1.., _) => Some(Range::Squares(gaps.fit("range", squares, 1..=500))),
                _ => None,
            },
            area: gaps.fit("area", source.area, 0..=200),
            cloud: gaps.fit("cloud", source.cloud_rounds, 0..=20),
            on_damage,
            on_hit,
            skips: gaps.fit("weapons skipped", value.values.get("skip"), 0..=9),
            resources: value.resources.clamp(0, 999) as i32,
            unmodelled: Vec::new(),
        };
        let room = MAX_SQUARES / (weapon.area.max(1) * weapon.cloud.max(1));
        weapon.attacks = gaps.fit("attacks", weapon.attacks.into(), 1..=room);
        weapon.unmodelled = self.listed(entry, gaps);
        weapon
    }

    fn chain_is_longer(&self, id: Id, links: u32) -> bool {
        let weapon = self.content.weapons.value(id).into_iter();
        let follow_ups = weapon.flat_map(|weapon| [&weapon.on_damage, &weapon.on_hit]);
        let mut follow_ups = follow_ups.filter_map(|link| link.as_ref()?.id());
        follow_ups.any(|next| links == 0 || self.chain_is_longer(next, links - 1))
    }

    pub(super) fn armours(&self) -> BTreeMap<String, Armour> {
        let ids = self.content.armours.iter().map(|(id, _)| id);
        ids.flat_map(|id| self.pieces(id, &mut Gaps::default()))
            .collect()
    }

    /// One piece, or two if it guards one part and also everywhere.
    pub(super) fn pieces(&self, id: Id, gaps: &mut Gaps) -> Vec<(String, Armour)> {
        let Some(Named { name, value, .. }) = self.content.armours.get(id) else {
            gaps.note("armour that does not exist");
            return Vec::new();
        };
        gaps.note_words(Section::Armour, &value.values);
        let mut fit = |number| gaps.fit("an armour's number", number, 0..=99);
        let Zones {
            head,
            torso,
            limbs,
            shield,
            everywhere,
        } = value.zones;
        let body = (2 * fit(torso) + fit(limbs[0]) + fit(limbs[1])) / 4;
        let (head, everywhere, encumbrance) = (fit(head), fit(everywhere), fit(value.encumbrance));
        let (slot, protection) = match value.kind {
            ArmourKind::Shield => (ArmourSlot::Shield, fit(shield)),
            ArmourKind::Helmet => (ArmourSlot::Helmet, head),
            ArmourKind::Body | ArmourKind::Other if body > 0 || head > 0 => {
                (ArmourSlot::Body, body)
            }
            ArmourKind::Body if everywhere == 0 => (ArmourSlot::Body, 0),
            ArmourKind::Body | ArmourKind::Other => (ArmourSlot::Everywhere, everywhere),
        };
        let resources = value.resources.clamp(0, 999) as i32;
        let defence = gaps.fit("an armour's defence", value.defence, -50..=50);
        let is_shield = slot == ArmourSlot::Shield;
        let piece = Armour {
            name: name.clone(),
            slot,
            protection,
            hood: if slot == ArmourSlot::Body { head } else { 0 },
            defence: if is_shield { 0 } else { defence },
            parry: if is_shield {
                (defence + encumbrance).clamp(0, 99)
            } else {
                0
            },
            encumbrance,
            resources,
            iron: value.values.has("ironarmor"),
            magic: value.values.has("magicarmor"),
        };
        let key = numbered("Armour", name, id);
        let ward = (everywhere > 0 && slot != ArmourSlot::Everywhere).then(|| Armour {
            name: format!("{name} (ward)"),
            slot: ArmourSlot::Everywhere,
            protection: everywhere,
            magic: value.values.has("magicarmor"),
            ..Armour::default()
        });
        let ward = ward.map(|ward| (format!("{key} (ward)"), ward));
        std::iter::once((key, piece)).chain(ward).collect()
    }
}

fn strength_share(source: &content::Effect) -> StrengthShare {
    let shares = [
        (bit::THIRD_STRENGTH, StrengthShare::Third),
        (bit::HALF_STRENGTH, StrengthShare::Half),
        (bit::ALL_STRENGTH, StrengthShare::Full),
    ];
    let found = shares
        .into_iter()
        .find(|&(bit, _)| source.modifiers.has(bit));
    found.map_or(StrengthShare::Nothing, |(_, share)| share)
}
