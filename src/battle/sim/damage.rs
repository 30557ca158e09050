//! The damage roll against protection, and what fire, cold, shock and acid add to it.

use super::pipeline::{Injury, OVERWHELMING};
use super::{Blow, Contact, Fight, ROUND, Tick, UnitId};
use crate::battle::{
    Ability, Chance, Condition, DamageKind, Effect, Entry, Event, Flag, Location, Score,
    ScoreLabel, Stat, Wound, WoundChange, average_protection, combined_protection,
};

impl Fight<'_> {
    /// Rolls a blow's amount against a unit, applies it, and returns what it dealt.
    pub(super) fn wound(&mut self, blow: &Blow, unit: UnitId, contact: Contact) -> i32 {
        let mut injury = Injury::new(self, blow, unit, contact);
        if blow.flags.has(Flag::True) {
            return self.apply(&mut injury);
        }
        injury.kind = self.physical_kind(blow);
        let damage = self.damage_of(blow, unit).rolled(self.dice);
        let protection = self.protection_of(&injury);
        let (initial, force) = (damage.value(), damage.total());
        injury.amount = (force - protection.total()).max(blow.at_least);
        let (cause, effect, location, profile) = (
            blow.cause(),
            blow.effect,
            contact.location,
            self.profile_id(unit),
        );
        // Recorded before what it causes, and completed afterwards.
        let record = self.event_log.0.as_ref().map(Vec::len);
        self.log(|| {
            let changes = Vec::new();
            Event::Wound(Box::new(Wound {
                cause,
                target: unit,
                effect,
                location,
                profile,
                damage,
                protection,
                changes,
                dealt: 0,
            }))
        });
        self.scale_by_kind(&mut injury);
        let uncapped = injury.amount;
        self.cap(&mut injury, initial);
        let dealt = self.apply(&mut injury);
        if let Some((entries, record)) = self.event_log.0.as_mut().zip(record)
            && let Entry {
                event: Event::Wound(wound),
                ..
            } = &mut entries[record]
        {
            (wound.changes, wound.dealt) = (injury.changes.to_vec(), dealt);
        }
        if self.stands(unit) && !injury.missed {
            self.add_elements(&injury, initial, uncapped);
            self.wear_gear(&injury, force);
        }
        dealt
    }

    fn physical_kind(&mut self, blow: &Blow) -> Option<DamageKind> {
        let kinds = blow.kinds.only(DamageKind::PHYSICAL);
        match kinds.iter().count() {
            0 | 1 => kinds.iter().next(),
            count => kinds.iter().nth(self.dice.below(count)),
        }
    }

    fn damage_of(&self, blow: &Blow, unit: UnitId) -> Score {
        let profile = self.profile(unit);
        let sizes = blow
            .by
            .map_or(0, |by| profile.size() - self.profile(by).size());
        let bane = blow.flags.iter().map(|flag| match flag {
            Flag::TripleToUnholy if profile.is_unholy() => 3,
            Flag::DoubleToDemons if profile.has(Ability::Demon) => 2,
            Flag::DoubleToMagicBeings if profile.has(Ability::MagicBeing) => 2,
            Flag::TripleToLarger if sizes > 0 => 3,
            Flag::DoubleToSmaller if sizes < 0 => 2,
            _ => 1,
        });
        let kinds = if blow.effect == Effect::Poison {
            blow.kinds.with(DamageKind::Poison)
        } else {
            blow.kinds
        };
        let resisted = kinds.iter().filter_map(DamageKind::resisted_by);
        let resistance = resisted.map(|ability| profile.of(ability));
        let mut damage =
            Score::new(ScoreLabel::Damage, blow.amount).plus(ScoreLabel::Charge, blow.charge);
        damage.set(ScoreLabel::Bane, damage.value() * bane.max().unwrap_or(1));
        damage.plus(
            ScoreLabel::Resistance,
            -resistance.sum::<i32>() * if blow.effect == Effect::Fatigue { 2 } else { 1 },
        )
    }

    /// Protection as it counts against this blow, with its dice.
    fn protection_of(&mut self, injury: &Injury) -> Score {
        let (unit, profile, flags) = (injury.unit, &injury.profile, injury.blow.flags);
        let with_natural = |natural: i32| {
            let [body, head] = profile.worn.map(|worn| combined_protection(natural, worn));
            match injury.contact.location {
                Some(Location::Head) => head,
                Some(_) => body,
                None => average_protection(body, head),
            }
        };
        let natural = profile.stat(Stat::Protection);
        let mut protection =
            Score::new(ScoreLabel::Protection, with_natural(natural)).rolled(self.dice);
        if flags.has(Flag::ArmourNegating) {
            protection.set(ScoreLabel::ArmourNegating, 0);
            return protection;
        }
        if !flags.has(Flag::Magic) && profile.of(Ability::Invulnerable) > natural {
            protection.set(
                ScoreLabel::Invulnerability,
                with_natural(profile.of(Ability::Invulnerable)),
            );
        }
        protection.add(
            ScoreLabel::IceProtection,
            profile.ice_protection.max(-protection.value()),
        );
        protection.add(ScoreLabel::Ice, self.health(unit).ice);
        let critical = match () {
            () if self.conditions(unit).any(Condition::helpless())
                && !profile.has(Ability::Immobile) =>
            {
                4
            }
            () if self.fatigue(unit) >= 50 => 3,
            () => 2,
        };
        if protection.dice() <= critical {
            protection.add(ScoreLabel::CriticalHit, -(protection.value() + 2) / 4);
        }
        if injury.kind == Some(DamageKind::Pierce) {
            protection.set(ScoreLabel::Piercing, protection.value() * 4 / 5);
        }
        if flags.has(Flag::ArmourPiercing) {
            protection.set(ScoreLabel::ArmourPiercing, protection.value() / 2);
        }
        protection.plus(ScoreLabel::Shield, injury.contact.shield.unwrap_or(0))
    }

    fn scale_by_kind(&mut self, injury: &mut Injury) {
        if let Some(kind) = injury.kind {
            let (raised, resistance) = match kind {
                DamageKind::Slash => (injury.amount * 5 / 4, Ability::SlashResistant),
                DamageKind::Blunt if injury.contact.location == Some(Location::Head) => {
                    (injury.amount * 3 / 2, Ability::BluntResistant)
                }
                DamageKind::Blunt => (injury.amount, Ability::BluntResistant),
                _ => (injury.amount, Ability::PierceResistant),
            };
            injury.change(WoundChange::Kind(kind), raised);
            if injury.profile.has(resistance) {
                injury.change(WoundChange::Ability(resistance), (injury.amount + 1) / 2);
            }
        }
        if injury.amount > 0
            && injury.blow.effect == Effect::Damage
            && injury.blow.flags.has(Flag::Iron)
        {
            let extra = injury.profile.of(Ability::IronVulnerable).max(0);
            injury.change(
                WoundChange::Ability(Ability::IronVulnerable),
                injury.amount + extra,
            );
        }
        if injury.profile.has(Ability::Frail) {
            injury.change(WoundChange::Ability(Ability::Frail), injury.amount * 2);
        }
        let Blow {
            flags,
            by,
            penetration,
            path,
            ..
        } = injury.blow;
        if flags.has(Flag::ResistanceHalves)
            && injury.amount > 0
            && self.resists(injury.unit, by, penetration, path)
        {
            injury.change(WoundChange::ResistedByHalf, injury.amount / 2);
        }
    }

    fn cap(&mut self, injury: &mut Injury, initial: i32) {
        let (blow, size) = (injury.blow, injury.profile.size());
        match blow.effect {
            Effect::Drain | Effect::PartialDrain if injury.profile.has(Ability::Inanimate) => {
                injury.change(WoundChange::Ability(Ability::Inanimate), injury.amount / 4);
            }
            Effect::Fatigue if blow.kinds.has(DamageKind::Poison) && size >= 3 => {
                injury.change(WoundChange::TooLargeToPoison, injury.amount * 2 / size)
            }
            Effect::Salt => {
                let most = injury.profile.of(Ability::SaltVulnerable);
                injury.change(
                    WoundChange::Ability(Ability::SaltVulnerable),
                    injury.amount.min(most),
                );
            }
            Effect::Damage if initial >= OVERWHELMING && !blow.flags.has(Flag::Capped) => {
                injury.change(
                    WoundChange::Overwhelming,
                    injury
                        .amount
                        .max(OVERWHELMING)
                        .max(self.fatal_amount(injury.unit)),
                );
            }
            _ => {}
        }
        if blow.flags.has(Flag::Capped) {
            injury.change(WoundChange::Capped, injury.amount.min(1));
        }
    }

    /// Takes an amount off whatever the effect takes it from.
    fn apply(&mut self, injury: &mut Injury) -> i32 {
        let (unit, blow) = (injury.unit, injury.blow);
        if matches!(
            blow.effect,
            Effect::Damage | Effect::Salt | Effect::Drain | Effect::PartialDrain
        ) {
            self.run_pipeline(injury);
        } else {
            self.pass_illusions(injury);
        }
        let amount = injury.amount;
        match blow.effect {
            _ if amount == 0 => {}
            Effect::Fatigue => self.tire(unit, amount, blow.source),
            Effect::Poison => self.poison(unit, amount, blow.by),
            Effect::Paralyse => {
                let rounds = (amount - injury.profile.size()).clamp(0, 1000) / 2;
                self.inflict_for(unit, Condition::Paralysed, rounds as Tick * ROUND);
            }
            Effect::Weaken => self.update_profile(unit, |loadout| {
                loadout.weakness = (loadout.weakness + amount).min(999)
            }),
            Effect::Drain | Effect::PartialDrain if !injury.profile.has(Ability::Inanimate) => {
                let drained = if blow.effect == Effect::Drain {
                    amount
                } else {
                    amount.min(5)
                };
                if let Some(by) = blow.by.filter(|&by| self.on_field(by) && !self.is_down(by)) {
                    self.heal(by, drained / 2);
                    self.refresh(by, drained * 2);
                }
            }
            _ => {}
        }
        amount
    }

    /// Burning, freezing and rust go by the damage before dice and protection; stunning by that after.
    fn add_elements(&mut self, injury: &Injury, initial: i32, uncapped: i32) {
        let (unit, effect, max_hp) = (injury.unit, injury.blow.effect, injury.profile.max_hp());
        let (per_point, stunning) = if effect == Effect::Fatigue {
            (1, 100)
        } else {
            (4, 200)
        };
        let salt = (effect == Effect::Salt)
            .then_some((Condition::Stunned, uncapped.min(9999) * 500 / (max_hp + 10)));
        let elements = injury.blow.kinds.iter().filter_map(|kind| match kind {
            DamageKind::Fire => Some((Condition::Burning, per_point * initial)),
            DamageKind::Cold => Some((Condition::Frozen, per_point * initial)),
            DamageKind::Acid => Some((Condition::Rusty, 4 * initial)),
            DamageKind::Shock => Some((
                Condition::Stunned,
                uncapped.min(99_999) * stunning / (max_hp + 5),
            )),
            _ => None,
        });
        for (condition, percent) in elements.chain(salt) {
            let fresh = condition == Condition::Stunned || !self.is(unit, condition);
            if fresh
                && !self.is_immune(unit, condition)
                && self.roll(unit, Chance::Suffer(condition), percent)
            {
                self.inflict(unit, condition);
            }
        }
    }

    fn wear_gear(&mut self, injury: &Injury, force: i32) {
        let (unit, profile) = (injury.unit, &injury.profile);
        if injury.contact.shield.is_none() {
            if profile.iron_armour && injury.kind.is_some() {
                self.wear_if_rusty(unit, Condition::ArmourDamaged);
            }
            return;
        }
        let force = match injury.kind {
            Some(DamageKind::Slash) => force * 3 / 2,
            Some(DamageKind::Blunt) => force * 5 / 4,
            _ => force,
        };
        let toughness = profile.shield + if profile.magic_shield { 5 } else { 0 };
        if profile.shield == 0 || force < 3 * toughness || self.is(unit, Condition::ShieldBroken) {
            return;
        }
        let again = self.is(unit, Condition::ShieldDamaged);
        let breaks = force >= 5 * toughness
            || (again && self.roll(unit, Chance::Suffer(Condition::ShieldBroken), 25));
        self.inflict(
            unit,
            if breaks {
                Condition::ShieldBroken
            } else {
                Condition::ShieldDamaged
            },
        );
    }
}
