//! Battle spells. A spell and its chain of follow-up spells become one spell of several parts.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::gaps::Gaps;
use super::{Converter, buffs, path, path_level, shown_name, strikes};
use crate::battle::import::catalogue::{Id, Named};
use crate::battle::import::codes::{CAVE, ability, bit, kind};
use crate::battle::import::commands::Section;
use crate::battle::import::content::{self, Content, Effect as Source};
use crate::battle::magic::{
    Area, Growth, MAX_RESEARCH, Needs, Path, School, Spell, SpellEffect, SpellPart, SummonPlace,
    Summons,
};
use crate::battle::{DamageKind, Effect, Flag};

/// A longer chain of follow-up spells is taken for a loop.
const MAX_CHAIN: usize = 6;
const MAX_PARTS: usize = 12;

/// Every spell but the rituals. Those that a mage can learn come first, and so keep their names.
pub fn names(content: &Content) -> impl Iterator<Item = (Id, String)> {
    let is_for_battle = |(id, spell): &(Id, &Named<content::Spell>)| {
        // Spell 0 is the tables' way of saying none.
        *id != 0 && !spell.value.effect.is_ritual
    };
    let mut spells: Vec<_> = content.spells.iter().filter(is_for_battle).collect();
    spells.sort_by_key(|(_, spell)| !spell.value.can_be_learnt());
    (spells.into_iter()).map(|(id, spell)| (id, spell.name.clone()))
}

/// The spell that is being put together.
pub struct SpellDraft {
    /// The level that it needs in its first path.
    pub level: u8,
    pub needs: Vec<Needs>,
    pub gaps: Gaps,
}

impl SpellDraft {
    /// Dominions grows a number with the caster's whole level, and we from the required one.
    pub fn growth(&mut self, what: &str, base: i64, per_level: i64, limit: u16) -> Growth {
        let gain = self.gaps.fit(what, per_level, 0..=99);
        let at_required = base.saturating_add(i64::from(gain) * i64::from(self.level));
        Growth::per_level(self.gaps.fit(what, at_required, 0..=limit), gain)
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
        let has = |bit| source.modifiers.has(bit);
        let strength = [bit::ALL_STRENGTH, bit::HALF_STRENGTH, bit::THIRD_STRENGTH];
        let adds_strength = strength.into_iter().any(has);
        self.gaps
            .note_if(adds_strength, "adding its caster's strength");
        self.gaps.note_if(has(bit::BEAM), "striking in a line");
        // Where a spell can be cast is among its needs.
        let flags = strikes::flags(source, &mut self.gaps)
            .without(Flag::WorksUnderWater)
            .without(Flag::OnlyUnderWater);
        SpellPart {
            area,
            kinds: strikes::kinds(source),
            flags,
            mundane: strikes::is_mundane(source),
            cloud: self.gaps.fit("cloud", source.cloud_rounds, 0..=20),
            ..SpellPart::default()
        }
    }
}

impl Converter<'_> {
    pub(super) fn spells(&self) -> BTreeMap<String, Spell> {
        let convert = |(&id, key): (&Id, &String)| {
            let entry = self.content.spells.get(id)?;
            let (mut spell, gaps) = self.spell(id, &entry.value);
            spell.name = shown_name(&entry.name, key);
            spell.unmodelled = self.listed(entry, gaps);
            Some((key.clone(), spell))
        };
        self.spell_keys.iter().filter_map(convert).collect()
    }

    fn spell(&self, id: Id, source: &content::Spell) -> (Spell, Gaps) {
        let (mut gaps, values) = (Gaps::default(), &source.values);
        let mut requirement = |n: usize| {
            let path = path(source.paths[n])?;
            Some((path, path_level(source.levels[n].max(1), &mut gaps)))
        };
        let (first, second_path) = (requirement(0), requirement(1));
        let path = first.unwrap_or((Path::Astral, 1));
        let mut draft = SpellDraft {
            level: path.1,
            needs: needs(source, &mut gaps),
            gaps,
        };
        let parts = self.all_parts(id, &mut draft);
        let effect = &source.effect;
        let is_summons =
            (parts.first()).is_some_and(|it| matches!(it.work, SpellEffect::Summon(_)));
        let count = draft.count(if is_summons { 1 } else { source.count });
        let range = draft.growth("range", effect.range, effect.range_per_level, 500);
        let SpellDraft {
            needs, mut gaps, ..
        } = draft;
        let nations = self.nations_that_know(source);
        let school = usize::try_from(source.school).ok();
        let school = school.and_then(|number| School::iter().nth(number));
        // Without a path it only follows another spell.
        let school = school.filter(|_| first.is_some() && nations.is_some());
        let gems = gaps.fit("gems", source.gems, 0..=30_u8);
        let fatigue = source.fatigue.saturating_sub(100 * i64::from(gems));
        let mut spell = Spell {
            id: id.try_into().ok(),
            school: school.map(|it| (it, gaps.fit("research", source.research, 0..=MAX_RESEARCH))),
            path,
            second_path,
            nations: nations.unwrap_or_default(),
            god_paths: source.god_paths.iter().copied().map(god_path).collect(),
            needs,
            unscripted_below: match values.get("aibadlvl") {
                _ if values.has("ainocast") => Some(0),
                level @ 1.. => Some(path_level(level, &mut gaps)),
                _ => None,
            },
            fatigue: gaps.fit("fatigue", fatigue, 0..=999),
            gems,
            time: (values.has("casttime"))
                .then(|| gaps.fit("casting time", values.get("casttime"), 1..=999)),
            range,
            precision: gaps.fit("precision", source.precision.min(100), -99..=100),
            scatter: gaps.fit("scatter", values.get("scatter"), 0..=10),
            count,
            parts,
            ..Spell::default()
        };
        fit_reach(&mut spell, &mut gaps);
        (spell, gaps)
    }

    /// Empty for a spell that is open to all, and `None` for one that is open to no nation of ours.
    fn nations_that_know(&self, source: &content::Spell) -> Option<Vec<String>> {
        if source.nations.is_empty() && source.barred_nations.is_empty() {
            return Some(Vec::new());
        }
        let knows = |id: &Id| {
            (source.nations.is_empty() || source.nations.contains(id))
                && !source.barred_nations.contains(id)
        };
        let nations = self.nation_keys.iter().filter(|(id, _)| knows(id));
        Some(nations.map(|(_, key)| key.clone()).collect::<Vec<_>>()).filter(|it| !it.is_empty())
    }

    fn all_parts(&self, first: Id, draft: &mut SpellDraft) -> Vec<SpellPart> {
        let (mut parts, mut pending) = (Vec::new(), vec![(first, false)]);
        for step in 0..MAX_CHAIN {
            let Some((id, after_damage)) = pending.pop() else {
                break;
            };
            let found = self.content.spells.value(id);
            let Some(spell) = found.filter(|spell| !spell.effect.is_ritual) else {
                draft.gaps.note("a follow-up that is no battle spell");
                continue;
            };
            if spell.is_garbled {
                draft.gaps.note("a number that could not be read");
                continue;
            }
            draft.gaps.note_words(Section::Spell, &spell.values);
            let own = self.parts(spell, draft);
            let summons = own
                .iter()
                .any(|it| matches!(it.work, SpellEffect::Summon(_)));
            let repeats = step > 0 && spell.count > 1 && !summons;
            draft
                .gaps
                .note_if(repeats, "a follow-up that strikes several times");
            let follows_an_area = parts.iter().any(reaches_an_area);
            parts.extend(own.into_iter().map(|part| SpellPart {
                area: match follows_an_area && is_for_one_square(&part) {
                    true => Area::One,
                    false => part.area,
                },
                after_damage,
                ..part
            }));
            // What follows a part that needs damage needs that damage too.
            let next: Vec<_> = spell.follow_ups(id).collect();
            pending.extend((next.into_iter().rev()).map(|(id, needs)| (id, needs || after_damage)));
        }
        if !pending.is_empty() || parts.len() > MAX_PARTS {
            draft.gaps.note("too long a chain of follow-up spells");
            parts.truncate(MAX_PARTS);
        }
        if parts.is_empty() {
            let is_explained = !draft.gaps.all.is_empty();
            draft
                .gaps
                .note_if(!is_explained, "an effect that does nothing");
            parts.push(SpellPart {
                work: SpellEffect::Strike(strikes::NOTHING),
                ..SpellPart::default()
            });
        }
        parts
    }

    fn parts(&self, spell: &content::Spell, draft: &mut SpellDraft) -> Vec<SpellPart> {
        let source = &spell.effect;
        let frame = draft.frame(source);
        let works = match source.kind {
            kind::ENCHANTMENT => return self.enchantment(source.argument, draft),
            kind::BUFFS | kind::MORE_BUFFS => buffs::from_mask(source, draft),
            kind::SUMMON
            | kind::SUMMON_AT_EDGE
            | kind::SUMMON_UNCONTROLLED
            | kind::SUMMON_COMMANDER => self.summons(spell, draft).into_iter().collect(),
            _ => self
                .special_work(spell, draft)
                .map_or_else(|| plain_strikes(source, draft), |work| vec![work]),
        };
        let heat = (spell.values.has("lingeringheat")).then(|| SpellPart {
            work: SpellEffect::Strike(Effect::Fatigue),
            amount: draft.amount(spell.values.get("lingeringheat")),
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

    fn summons(
        &self,
        spell: &content::Spell,
        draft: &mut SpellDraft,
    ) -> Option<(SpellEffect, Growth)> {
        let kind = spell.effect.kind;
        let is_commander = kind == kind::SUMMON_COMMANDER;
        draft
            .gaps
            .note_if(is_commander, "the rank of a summoned commander");
        let summons = Summons {
            who: self.creature(spell.effect.argument, &mut draft.gaps)?,
            at: match kind {
                kind::SUMMON | kind::SUMMON_COMMANDER => SummonPlace::Near,
                _ => SummonPlace::Edge,
            },
            wild: kind == kind::SUMMON_UNCONTROLLED,
        };
        Some((SpellEffect::Summon(summons), draft.count(spell.count)))
    }

    /// What a spell does that no weapon could, with its amount.
    fn special_work(
        &self,
        spell: &content::Spell,
        draft: &mut SpellDraft,
    ) -> Option<(SpellEffect, Growth)> {
        let (argument, none) = (spell.effect.argument, Growth::default());
        Some(match spell.effect.kind {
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
                    ability::HORROR_MARKS => (SpellEffect::HorrorMark, draft.amount(value)),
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

fn reaches_an_area(part: &SpellPart) -> bool {
    part.area != Area::One && matches!(part.work, SpellEffect::Strike(_) | SpellEffect::Buff(_))
}

/// The tables give an area of 1 to a follow-up that goes wherever its spell went, as the grip of
/// Maws of the Earth does. What stays on the ground needs a square of its own.
fn is_for_one_square(part: &SpellPart) -> bool {
    part.area == Area::Squares(Growth::fixed(1)) && part.cloud == 0 && !part.lingers
}

fn plain_strikes(source: &Source, draft: &mut SpellDraft) -> Vec<(SpellEffect, Growth)> {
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

/// Holy stands for a god with no path.
fn god_path(number: i64) -> Path {
    path(number).unwrap_or(Path::Holy)
}

/// Cuts a spell down until one casting of it deals with no more than a battle allows.
fn fit_reach(spell: &mut Spell, gaps: &mut Gaps) {
    while spell.reach(spell.path.1) > Spell::MAX_REACH {
        spell.parts.pop();
        gaps.cut("too many follow-ups for its area".to_owned());
    }
    let room = Spell::MAX_REACH / spell.reach(spell.path.1).max(1);
    spell.count.base = gaps.fit(
        "a number of effects",
        spell.count.base.into(),
        0..=room as u16,
    );
}

fn needs(source: &content::Spell, gaps: &mut Gaps) -> Vec<Needs> {
    let (modifiers, values) = (source.effect.modifiers, &source.values);
    let barred_terrain = values.get("nogeodst") | values.get("nogeosrc");
    gaps.note_if(
        barred_terrain & !CAVE != 0 || values.has("onlygeodst") || values.has("onlygeosrc"),
        "a limit on where it can be cast",
    );
    let needed_ability = values.get("reqability");
    let is_for_minds = values.has("nocastmindless") || values.has("onlyastral");
    gaps.note_if(
        ![0, ability::SPELLSINGER].contains(&needed_ability)
            // A duel has both of these limits built in.
            || is_for_minds && source.effect.kind != kind::MAGIC_DUEL,
        "a limit on who can cast it",
    );
    let only_under_water = modifiers.has(bit::ONLY_UNDER_WATER);
    let only_on_land = !only_under_water && !modifiers.has(bit::WORKS_UNDER_WATER);
    let is_sung = values.has("reqspellsinger") || needed_ability == ability::SPELLSINGER;
    let needs = [
        (only_under_water, Needs::Water),
        (only_on_land, Needs::Land),
        (barred_terrain & CAVE != 0, Needs::Sky),
        (values.has("reqsun"), Needs::Sun),
        (is_sung, Needs::Spellsinger),
    ];
    let needs = needs.into_iter();
    (needs.filter_map(|(applies, need)| applies.then_some(need))).collect()
}
