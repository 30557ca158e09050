//! Battle spells. A spell and its chain of follow-up spells become one spell of several parts.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::{Converter, Gaps, buffs, path, shown_name, strikes};
use crate::battle::import::catalogue::Id;
use crate::battle::import::codes::{bit, kind};
use crate::battle::import::content::{self, Effect as Source};
use crate::battle::magic::{
    Area, Growth, MAX_RESEARCH, Needs, Path, School, Spell, SpellEffect, SpellPart, SummonPlace,
    Summons,
};
use crate::battle::{DamageKind, Effect, Flag};

/// A longer chain of follow-up spells is taken for a loop.
const LONGEST_CHAIN: usize = 6;
const MOST_PARTS: usize = 12;
const HORROR_MARKS: i64 = 261;

/// The spell that is being put together.
pub struct Draft {
    /// The level that it needs in its first path.
    pub level: u8,
    pub needs: Vec<Needs>,
    pub gaps: Gaps,
}

impl Draft {
    /// Dominions grows a number with the caster's whole level, and we from the required one.
    pub fn growth(&mut self, what: &str, base: i64, per_level: i64, most: u16) -> Growth {
        let gain = self.gaps.fit(what, per_level, 0..=99);
        let at_required = base.saturating_add(i64::from(gain) * i64::from(self.level));
        Growth::per_level(self.gaps.fit(what, at_required, 0..=most), gain)
    }

    /// The thousands of an amount are what each level adds.
    fn amount(&mut self, value: i64) -> Growth {
        self.growth("amount", value % 1000, value / 1000, 9999)
    }

    fn count(&mut self, value: i64) -> Growth {
        if !(500..900).contains(&value) {
            return self.growth("number of effects", value.max(1) % 1000, value / 1000, 200);
        }
        let base = value - 500 + i64::from(self.level / 2);
        Growth {
            base: self.gaps.fit("number of effects", base, 1..=200),
            gain: 1,
            every: 2,
        }
    }

    pub fn need(&mut self, need: Needs) {
        if !self.needs.contains(&need) {
            self.needs.push(need);
        }
    }

    /// A part with the effect's area and modifiers, which has yet to be told what it does.
    fn frame(&mut self, source: &Source) -> SpellPart {
        let area = if source.percent_of_field > 0 {
            Area::Field(
                self.gaps
                    .fit("share of the field", source.percent_of_field, 1..=100),
            )
        } else if source.area > 0 || source.area_per_level > 0 {
            Area::Squares(self.growth("area", source.area, source.area_per_level, 500))
        } else {
            Area::One
        };
        // Where a spell can be cast is among its needs.
        let flags = strikes::flags(source)
            .without(Flag::WorksUnderWater)
            .without(Flag::OnlyUnderWater);
        SpellPart {
            area,
            kinds: strikes::kinds(source),
            flags,
            mundane: source.modifiers.has(bit::MUNDANE),
            cloud: self.gaps.fit("cloud", source.cloud_rounds, 0..=20),
            ..SpellPart::default()
        }
    }
}

impl Converter<'_> {
    pub(super) fn spells(&self) -> BTreeMap<String, Spell> {
        let convert = |(&id, key): (&Id, &String)| {
            let source = self.content.spells.get(id)?;
            let spell = Spell {
                id: id.try_into().ok(),
                name: shown_name(&source.name, key),
                ..self.spell(&source.value)
            };
            Some((key.clone(), spell))
        };
        self.spell_keys.iter().filter_map(convert).collect()
    }

    fn spell(&self, source: &content::Spell) -> Spell {
        let mut gaps = Gaps::default();
        let mut requirement = |n: usize| {
            Some((
                path(source.paths[n])?,
                gaps.path_level(source.levels[n].max(1)),
            ))
        };
        let (first, second) = (requirement(0).unwrap_or((Path::Astral, 1)), requirement(1));
        let mut draft = Draft {
            level: first.1,
            needs: needs(source),
            gaps,
        };
        let parts = self.all_parts(source, &mut draft);
        let effect = &source.effect;
        let is_summons = parts
            .first()
            .is_some_and(|part| matches!(part.work, SpellEffect::Summon(_)));
        let count = draft.count(if is_summons { 1 } else { source.count });
        let range = draft.growth("range", effect.range, effect.range_per_level, 500);
        let Draft {
            needs, mut gaps, ..
        } = draft;
        let school = usize::try_from(source.school)
            .ok()
            .and_then(|n| School::iter().nth(n));
        let nations = source
            .nations
            .iter()
            .filter_map(|id| self.nation_keys.get(id).cloned());
        let nations: Vec<_> = nations.collect();
        // A spell of nations that the tables lack is not one for every nation.
        let is_learnt = nations.is_empty() == source.nations.is_empty();
        let research = gaps.fit("research", source.research, 0..=MAX_RESEARCH);
        let gems = gaps.fit("gems", source.gems, 0..=30_u8);
        let fatigue = source.fatigue.saturating_sub(100 * i64::from(gems));
        Spell {
            school: school
                .filter(|_| is_learnt)
                .map(|school| (school, research)),
            path: first,
            second_path: second,
            nations,
            needs,
            fatigue: gaps.fit("fatigue", fatigue, 0..=999),
            gems,
            time: (source.casting_time > 0)
                .then(|| gaps.fit("casting time", source.casting_time, 1..=999)),
            range,
            precision: gaps.fit("precision", source.precision, -99..=100),
            scatter: gaps.fit("scatter", source.scatter, 0..=10),
            count,
            parts,
            unmodelled: gaps.0,
            ..Spell::default()
        }
    }

    fn all_parts(&self, first: &content::Spell, draft: &mut Draft) -> Vec<SpellPart> {
        let follow_up =
            |spell: &&content::Spell| self.content.spells.value(spell.next.as_ref()?.id()?);
        let mut chain = std::iter::successors(Some(first), follow_up);
        let mut parts = Vec::new();
        for spell in chain.by_ref().take(LONGEST_CHAIN) {
            parts.extend(self.parts(spell, draft));
        }
        if chain.next().is_some() || parts.len() > MOST_PARTS {
            draft.gaps.note("too long a chain of follow-up spells");
            parts.truncate(MOST_PARTS);
        }
        if parts.is_empty() {
            if draft.gaps.0.is_empty() {
                draft.gaps.note("an effect that does nothing");
            }
            parts.push(SpellPart {
                work: SpellEffect::Strike(strikes::NOTHING),
                ..SpellPart::default()
            });
        }
        parts
    }

    fn parts(&self, spell: &content::Spell, draft: &mut Draft) -> Vec<SpellPart> {
        let source = &spell.effect;
        let frame = draft.frame(source);
        let works = match source.kind {
            kind::ENCHANTMENT => return self.enchantment(source.argument, draft),
            kind::BUFFS | kind::MORE_BUFFS => buffs::from_mask(source, draft),
            _ => self
                .special_work(spell, draft)
                .map_or_else(|| plain_strikes(source, draft), |work| vec![work]),
        };
        let heat = (spell.lingering_heat > 0).then(|| SpellPart {
            work: SpellEffect::Strike(Effect::Fatigue),
            amount: draft.amount(spell.lingering_heat),
            area: frame.area,
            kinds: [DamageKind::Fire].into(),
            flags: [Flag::ArmourNegating].into(),
            lingers: true,
            ..SpellPart::default()
        });
        let part = |(work, amount)| SpellPart {
            work,
            amount,
            ..frame.clone()
        };
        works.into_iter().map(part).chain(heat).collect()
    }

    /// What a spell does that no weapon could, with its amount.
    fn special_work(
        &self,
        spell: &content::Spell,
        draft: &mut Draft,
    ) -> Option<(SpellEffect, Growth)> {
        let (argument, none) = (spell.effect.argument, Growth::default());
        let mut summon = |at, wild| {
            let who = self.creature(argument)?;
            Some((
                SpellEffect::Summon(Summons { who, at, wild }),
                draft.count(spell.count),
            ))
        };
        Some(match spell.effect.kind {
            kind::SUMMON => summon(SummonPlace::Near, false)?,
            kind::SUMMON_AT_EDGE => summon(SummonPlace::Edge, false)?,
            kind::SUMMON_UNCONTROLLED => summon(SummonPlace::Edge, true)?,
            kind::SUMMON_COMMANDER => {
                let summons = summon(SummonPlace::Near, false)?;
                draft.gaps.note("the rank of a summoned commander");
                summons
            }
            kind::CHAIN_LIGHTNING => (SpellEffect::Chain, draft.amount(argument)),
            kind::STREAM_OF_LIFE => (SpellEffect::Overflow, draft.amount(argument)),
            kind::BLINK => (SpellEffect::Blink, draft.amount(argument)),
            kind::POLYMORPH => (
                SpellEffect::Polymorph(self.unit_keys.get(&argument)?.clone()),
                none,
            ),
            kind::MAGIC_DUEL => (SpellEffect::Duel, none),
            kind::TIME_STOP => (SpellEffect::TimeStop, none),
            kind::RETURNING => (SpellEffect::SendHome, none),
            kind::BANISH => (SpellEffect::Banish, none),
            number @ 500..700 => {
                let value = number % 100 + 1;
                match argument {
                    HORROR_MARKS => (SpellEffect::HorrorMark, draft.amount(value)),
                    _ => (
                        buffs::raise_ability(argument, value as i16, number < 600, draft)?,
                        none,
                    ),
                }
            }
            _ => return None,
        })
    }
}

fn plain_strikes(source: &Source, draft: &mut Draft) -> Vec<(SpellEffect, Growth)> {
    let effects = strikes::effects(source, &mut draft.gaps).into_iter();
    let with_amount = |effect| {
        let amount = if strikes::has_amount(effect) {
            source.argument
        } else {
            0
        };
        (SpellEffect::Strike(effect), draft.amount(amount))
    };
    effects.map(with_amount).collect()
}

fn needs(source: &content::Spell) -> Vec<Needs> {
    let modifiers = source.effect.modifiers;
    let only_under_water = modifiers.has(bit::ONLY_UNDER_WATER);
    let needs = [
        (only_under_water, Needs::Water),
        (
            !only_under_water && !modifiers.has(bit::WORKS_UNDER_WATER),
            Needs::Land,
        ),
        (source.needs_sky, Needs::Sky),
        (source.needs_spellsinger, Needs::Spellsinger),
    ];
    needs
        .into_iter()
        .filter(|&(applies, _)| applies)
        .map(|(_, need)| need)
        .collect()
}
