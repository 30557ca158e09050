//! Works out a profile's stats: the flat modifiers first, then the fractions, then the limits.

use std::borrow::Cow;

use strum::VariantArray;

use super::Profile;
use crate::battle::Stat::{
    Attack, Defence, Encumbrance, Hp, Leadership, MagicLeadership, MagicResistance, Morale,
    Precision, Protection, Size, Speed, Strength, UndeadLeadership,
};
use crate::battle::{
    Ability, Affliction, Condition, Field, Light, Season, Setup, Side, Stat, Trait, Unit, Venue,
    Weather,
};
use crate::text::Label;

const FIGHTING: [Stat; 3] = [Strength, Attack, Defence];
const SKILLS: [Stat; 3] = [Attack, Defence, Precision];
const LEADING: [Stat; 3] = [Leadership, UndeadLeadership, MagicLeadership];

/// The stat that a trait simply adds to.
fn bonus_to(ability: Ability) -> Option<Stat> {
    Some(match ability {
        Ability::Hp => Hp,
        Ability::Strength => Strength,
        Ability::Attack => Attack,
        Ability::Defence => Defence,
        Ability::Precision => Precision,
        Ability::Morale => Morale,
        Ability::MagicResistance => MagicResistance,
        Ability::Protection => Protection,
        Ability::Encumbrance => Encumbrance,
        Ability::Speed => Speed,
        Ability::Leadership => Leadership,
        Ability::UndeadLeadership => UndeadLeadership,
        Ability::MagicLeadership => MagicLeadership,
        _ => return None,
    })
}

impl Profile {
    pub(super) fn compute(&mut self, setup: &Setup, unit: &Unit) {
        self.add_base(unit);
        self.add_skins();
        self.add_body(unit);
        self.add_tattoos();
        self.add_afflictions();
        self.add_conditions();
        self.add_dominion(setup);
        self.add_surroundings(setup, unit);
        self.add_season(setup.level.season);
        self.put_on_armour(setup, unit);
        self.apply_fractions(setup);
        self.add_experience();
        self.keep_within_limits(unit);
        self.take_up_weapons(setup, unit);
        self.cache_common_answers(setup, unit);
    }

    pub(super) fn add(&mut self, stat: Stat, label: impl Into<Cow<'static, str>>, value: i32) {
        if value != 0 {
            self.stats[stat as usize] += value;
            self.lines.push((stat, label.into(), value));
        }
    }

    fn add_each(&mut self, stats: &[Stat], label: &'static str, value: i32) {
        stats.iter().for_each(|&stat| self.add(stat, label, value));
    }

    /// Records whatever it takes to make the stat `value`.
    pub(super) fn set(&mut self, stat: Stat, label: &'static str, value: i32) {
        self.add(stat, label, value - self.stat(stat));
    }

    fn add_percent(&mut self, stat: Stat, label: &'static str, percent: i32) {
        self.add(
            stat,
            label,
            self.stat(stat).clamp(0, 30_000) * percent / 100,
        );
    }

    fn add_base(&mut self, unit: &Unit) {
        for &stat in Stat::VARIANTS {
            self.add(stat, "Base", unit.stat(stat));
        }
        let boons = self.loadout.boons.clone();
        let granted = boons.iter().map(|boon| (boon.name.as_str(), &boon.traits));
        for (label, traits) in [("Traits", &unit.traits)].into_iter().chain(granted) {
            for (ability, value) in traits.iter().map(|held| held.parts()) {
                if let Some(stat) = bonus_to(ability) {
                    self.add(stat, label.to_owned(), value.into());
                }
            }
        }
        if self.has(Ability::Glamour) {
            self.abilities.add(self.images());
        }
        for &ability in &self.loadout.spent {
            self.abilities.clear(ability);
        }
        // Regeneration that is granted needs a living body to work on.
        if self.has(Ability::Inanimate) {
            self.abilities.clear(Ability::Regeneration);
            let innate = unit
                .traits
                .iter()
                .filter(|held| held.ability() == Ability::Regeneration);
            innate.for_each(|&held| self.abilities.add(held));
        }
    }

    /// Only the hardest skin protects, but each brings its weakness.
    fn add_skins(&mut self) {
        let skins = [
            (
                Ability::Ironskin,
                "Ironskin",
                20,
                3,
                Trait::ShockResistance(-5),
            ),
            (
                Ability::Stoneskin,
                "Stoneskin",
                15,
                2,
                Trait::ColdResistance(-5),
            ),
            (
                Ability::Barkskin,
                "Barkskin",
                10,
                1,
                Trait::FireResistance(-5),
            ),
        ];
        let natural = self.stat(Protection);
        for (skin, label, at_least, bonus, weakness) in skins {
            if self.has(skin) {
                self.set(
                    Protection,
                    label,
                    self.stat(Protection).max(at_least).max(natural + bonus),
                );
                self.abilities.add(weakness);
            }
        }
    }

    fn add_body(&mut self, unit: &Unit) {
        if self.has(Ability::Mounted) {
            self.add(Defence, "Mounted", 3);
        }
        if self.has(Ability::Enlarged) {
            self.resize("Enlarged", 1);
        }
        if let steps @ 1.. = unit.age.old_age_steps() {
            self.add_each(&FIGHTING, "Old age", -steps);
            self.add(Precision, "Old age", -steps / 2);
            self.add(Encumbrance, "Old age", steps);
            self.add_percent(Hp, "Old age", -5 * steps);
            self.add_percent(Speed, "Old age", -5 * steps);
        }
        self.add(Strength, "Weakening attacks", -self.loadout.weakness);
    }

    fn add_tattoos(&mut self) {
        if !self.has(Ability::AwakenedTattoos) || !self.is_tattooed() {
            return;
        }
        let invulnerability = (5 + self.of(Ability::BoarTattoo)).clamp(0, 999);
        self.abilities
            .add(Trait::Invulnerable(invulnerability as i16));
        for (stat, tattoo) in [
            (Strength, Ability::BearTattoo),
            (Attack, Ability::WolfTattoo),
            (Defence, Ability::HorseTattoo),
            (Speed, Ability::HorseTattoo),
            (MagicResistance, Ability::SnakeTattoo),
        ] {
            self.add(stat, tattoo.label(), self.of(tattoo));
        }
    }

    fn resize(&mut self, label: &'static str, sizes: i32) {
        self.add(Size, label, sizes);
        self.add_percent(Hp, label, 30 * sizes);
        self.add(Strength, label, 3 * sizes);
        self.add(Defence, label, -sizes);
    }

    fn add_afflictions(&mut self) {
        let afflictions = self.loadout.afflictions;
        if self.has_lost_sight() {
            self.add_each(&SKILLS, "Blind", -9);
        } else {
            let lost = i32::from(afflictions.lost_eyes);
            self.add_each(&[Attack, Defence], "Lost eye", -2 * lost);
            self.add(Precision, "Lost eye", -3 * lost);
        }
        for affliction in afflictions.set.iter() {
            let changes: &[(Stat, i32)] = match affliction {
                Affliction::Feebleminded => &[(MagicResistance, -5)],
                Affliction::ChestWound => &[(Encumbrance, 5), (Strength, -1)],
                Affliction::Weakened => &[(Strength, -4)],
                Affliction::Limp => &[(Attack, -1), (Defence, -1)],
                Affliction::Crippled => &[(Attack, -4), (Defence, -4)],
                Affliction::BattleFright => &[(Morale, -5)],
                _ => &[],
            };
            changes
                .iter()
                .for_each(|&(stat, value)| self.add(stat, affliction.label(), value));
        }
        if afflictions.has(Affliction::Shrunk) {
            self.resize("Shrunk", -1);
        }
    }

    fn add_conditions(&mut self) {
        let conditions = self.loadout.conditions;
        if conditions.has(Condition::Berserk) {
            let fury = self.of(Ability::Berserker);
            self.add_each(&[Strength, Attack, Protection], "Berserk", fury);
            self.add(Defence, "Berserk", -fury);
            self.set(Morale, "Berserk", 99);
        }
        self.add(Morale, "Blessed", conditions.has(Condition::Blessed).into());
        if conditions.has(Condition::Petrified) {
            self.set(Protection, "Petrified", self.stat(Protection).max(20));
            self.abilities.add(Trait::SlashResistant);
            self.abilities.add(Trait::PierceResistant);
        }
        if conditions.has(Condition::StoneCursed) {
            self.add(Encumbrance, "Stone cursed", 3);
        }
        if self.has(Ability::Quickness) {
            self.add(Attack, "Quickness", 2);
            self.pace = 1;
        }
        if conditions.has(Condition::Slimed) {
            self.add_each(&[Attack, Defence], "Slimed", -2);
            self.pace *= 2;
        }
        if conditions.has(Condition::Slowed) {
            self.add(Attack, "Slowed", -2);
            self.pace *= 2;
        }
        match self.pace {
            1 => self.add(Defence, "Acting fast", 2),
            2 => {}
            _ => self.add(Defence, "Acting slowly", -2),
        }
        // Freezing slows too, but its own penalty stands in for the one above.
        if conditions.has(Condition::Frozen) {
            self.add_each(&[Attack, Defence], "Frozen", -3);
            self.pace *= 2;
        }
    }

    fn add_dominion(&mut self, setup: &Setup) {
        let side = self.loadout.side;
        let hungers = side != Side::Wild && setup.level.army(side).starving;
        let is_starving = hungers || self.loadout.is_starving;
        self.add(Morale, "Starving", -4 * i32::from(is_starving));
        if side == Side::Wild {
            return;
        }
        let (army, candles) = (setup.level.army(side), setup.level.candles(side));
        self.add(Morale, "Friendly dominion", i32::from(candles > 0));
        self.add(Morale, "Home province", i32::from(army.home));
        if self.has(Ability::Divine) {
            self.add_percent(Hp, "Dominion", candles * if candles > 0 { 20 } else { 10 });
            self.add(Strength, "Dominion", candles);
            self.add(MagicResistance, "Dominion", candles / 2);
        }
    }

    fn add_surroundings(&mut self, setup: &Setup, unit: &Unit) {
        let (scales, sky) = (setup.level.scales, self.loadout.sky);
        let darkness = match sky.light {
            Light::Day => 0,
            Light::Night => 3,
            Light::Darkness => 6,
        };
        if !self.is_blind() && !self.has(Ability::SpiritSight) {
            let unseen = 100 - self.of(Ability::Darkvision).clamp(0, 100);
            self.add_each(&SKILLS, "Darkness", -darkness * unseen / 100);
        }
        for (power, label, steps) in [
            (Ability::FirePower, "Fire power", scales.heat),
            (Ability::ColdPower, "Cold power", -scales.heat),
            (Ability::ChaosPower, "Chaos power", -scales.order),
            (Ability::DeathPower, "Death power", -scales.growth),
            (Ability::SlothPower, "Sloth power", -scales.production),
            (Ability::MagicPower, "Magic power", scales.magic),
            (
                Ability::StormPower,
                "Storm power",
                sky.has(Weather::Storm).into(),
            ),
            (Ability::DarkPower, "Dark power", (darkness > 0).into()),
        ] {
            self.add_each(&FIGHTING, label, self.of(power) * steps);
        }
        self.ice_protection = -scales.heat * self.of(Ability::IceProtection);
        self.add(MagicResistance, "Magic scale", -scales.magic / 2);
        if unit.encumbrance > 0 {
            if scales.heat == 3 && self.of(Ability::FireResistance) < 5 {
                self.add(Encumbrance, "Severe heat", 2);
            }
            if scales.heat == -3 && self.of(Ability::ColdResistance) < 5 {
                self.add(Encumbrance, "Severe cold", 2);
            }
            if self.has(Ability::ColdBlooded) {
                self.add(Encumbrance, "Cold blood", 2 * (-scales.heat).max(0));
            }
        }
        if !setup.level.terrain.is_under_water() {
            self.add(
                Encumbrance,
                "Out of water",
                self.of(Ability::LandEncumbrance),
            );
        } else {
            let healing = self.of(Ability::WaterRegeneration) as i16;
            self.abilities.add(Trait::Regeneration(healing));
            self.add(Defence, "Water shield", self.of(Ability::WaterShield));
            if self.has(Ability::PoorAmphibian) {
                self.add_each(&[Attack, Defence, Speed], "Poor amphibian", -3);
            }
        }
    }

    fn add_season(&mut self, season: Season) {
        let (own, opposite) = match season {
            Season::Spring => (Ability::SpringPower, Ability::AutumnPower),
            Season::Summer => (Ability::SummerPower, Ability::WinterPower),
            Season::Autumn => (Ability::AutumnPower, Ability::SpringPower),
            Season::Winter => (Ability::WinterPower, Ability::SummerPower),
        };
        self.add_percent(Hp, "Season", self.of(own) - self.of(opposite));
    }

    fn apply_fractions(&mut self, setup: &Setup) {
        let (afflictions, sky) = (self.loadout.afflictions, self.loadout.sky);
        self.add_percent(Speed, "Swiftness", self.of(Ability::Swiftness));
        if self.has(Ability::Haste) {
            self.add_percent(Speed, "Haste", 100);
        }
        if self.loadout.conditions.has(Condition::StoneCursed) {
            self.add_percent(Speed, "Stone cursed", -25);
        }
        if afflictions.has(Affliction::Limp) {
            self.set(Speed, "Limp", self.stat(Speed) / 2);
        }
        if afflictions.has(Affliction::Crippled) {
            self.set(Speed, "Crippled", self.stat(Speed).min(2));
        }
        if afflictions.has(Affliction::NeverHealingWound) {
            self.add_percent(Hp, "Never-healing wound", -20);
        }
        for stat in LEADING {
            if afflictions.has(Affliction::Feebleminded) {
                self.set(stat, "Feebleminded", 0);
            } else if afflictions.has(Affliction::Mute) {
                self.add_percent(stat, "Mute", -75);
            }
        }
        if setup.level.venue == Venue::Void && !self.has(Ability::VoidSane) {
            self.set(Precision, "The Void", self.stat(Precision) / 2);
        }
        if sky.has(Weather::Storm) && !self.ignores_storms() {
            self.set(Precision, "Storm", self.stat(Precision) / 2);
        }
        if sky.has(Weather::Mist) {
            self.set(Precision, "Mist", self.stat(Precision) / 2);
        }
    }

    /// Comes after the fractions, since bad weather does not halve what practice taught.
    fn add_experience(&mut self) {
        let stars = i32::from(self.loadout.stars);
        let from = |star: i32| i32::from(stars >= star);
        self.add_each(&[Attack, Defence, Precision, Morale], "Experience", stars);
        self.add(Strength, "Experience", from(3) + from(5));
        self.add(Hp, "Experience", 2 * from(4));
        self.add(Encumbrance, "Experience", -from(4));
    }

    fn keep_within_limits(&mut self, unit: &Unit) {
        for &stat in Stat::VARIANTS {
            let (least, most) = match stat {
                Size => (1, Field::ROOM),
                Hp | Speed => (1, 30_000),
                Encumbrance if unit.encumbrance == 0 => (0, 0),
                // Weapons add to these two, and the limit of 0 applies to the sum.
                Attack | Defence => (-9999, 9999),
                _ => (0, 9999),
            };
            self.set(stat, "Limit", self.stat(stat).clamp(least, most));
        }
    }

    /// What the simulation asks too often to work out each time.
    fn cache_common_answers(&mut self, setup: &Setup, unit: &Unit) {
        self.set(Stat::Defence, "Limit", self.stat(Stat::Defence).max(0));
        self.room = (self.size() - self.of(Ability::FormationFighter).max(0) / 2).max(1) as u8;
        self.step_ticks = (10_000 / self.stat(Speed)).max(10).unsigned_abs();
        self.has_aura = Ability::AURAS.into_iter().any(|aura| self.has(aura));
        self.shoots = self.weapons.iter().any(|it| it.range.is_some());
        let blessed = self.loadout.conditions.has(Condition::Blessed);
        let winged = if setup.level.terrain.is_under_water() {
            unit.has(Ability::Flying)
                && (unit.has(Ability::Aquatic) || unit.has(Ability::Amphibian))
        } else {
            self.has(Ability::Flying) || (blessed && self.has(Ability::FliesWhenBlessed))
        };
        let grounded = self.loadout.sky.has(Weather::Storm) && !self.ignores_storms();
        self.flies = self.has(Ability::Teleport) || (winged && !grounded);
    }
}
