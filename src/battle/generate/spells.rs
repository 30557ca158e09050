//! Scripts: each caster takes those of its nation's favourite spells that it can cast, and is then
//! left to choose for itself.

use super::price::gem_price;
use crate::battle::magic::{
    CastContext, Caster, Enchantment, Path, Paths, Spell, SpellEffect, items_of,
};
use crate::battle::{Ability, Army, Commander, Roster, Step, Trait, Weather};
use crate::files::look_up;

/// A script ends once it has cost this much fatigue.
const TIRING: i32 = 80;

struct ScriptWriter<'a> {
    roster: &'a Roster,
    context: CastContext<'a>,
    favourites: Vec<(&'a str, &'a Spell)>,
    /// The spells on the whole field that someone is casting already.
    taken: Vec<&'a str>,
    /// What may still be spent on gems.
    purse: i64,
}

/// A commander as its script stands so far.
struct ScriptedCaster {
    caster: Caster,
    imported: bool,
}

pub(super) fn script(army: &mut Army, roster: &Roster, purse: i64) {
    let has_sacred = army.all_squads().any(|squad| {
        look_up(&roster.units, &squad.unit).is_some_and(|unit| unit.has(Ability::Sacred))
    });
    let Army {
        commanders,
        research,
        nation,
        bless,
        ..
    } = army;
    let doctrine = nation
        .as_ref()
        .and_then(|name| look_up(&roster.nations, name))
        .map(|nation| &nation.doctrine.spells);
    let named = doctrine
        .into_iter()
        .flatten()
        .filter_map(|name| Some((name.as_str(), look_up(&roster.spells, name)?)));
    let mut favourites: Vec<_> = named.collect();
    if favourites.is_empty() {
        favourites = spells_that(roster, |work| matches!(work, SpellEffect::Boost(_)))
            .filter(|(_, spell)| spell.parts.len() <= 2)
            .collect();
    }
    let context = CastContext::on_land(research, nation.as_deref());
    let mut writer = ScriptWriter {
        roster,
        context,
        favourites,
        taken: Vec::new(),
        purse,
    };

    let mut scripted_casters: Vec<ScriptedCaster> = commanders
        .iter()
        .map(|commander| ScriptedCaster::new(commander, roster))
        .collect();
    commanders
        .iter_mut()
        .for_each(|commander| commander.script.clear());
    let slaves = writer.bind_slaves(commanders, &mut scripted_casters);
    for (commander, scripted) in commanders
        .iter_mut()
        .zip(&mut scripted_casters)
        .filter(|(commander, _)| commander.script.is_empty())
    {
        if slaves > 0
            && writer.first_of(commander, scripted, |work| {
                grants(work, Trait::CommunionMaster)
            })
        {
            scripted.caster.slaves = slaves;
        }
        if has_sacred || !bless.is_empty() {
            (0..2).for_each(|_| {
                _ = writer.first_of(commander, scripted, |work| *work == SpellEffect::Bless)
            });
        }
        for (name, spell) in writer.favourites.clone() {
            writer.add(commander, scripted, name, spell);
        }
    }
}

fn grants(work: &SpellEffect, wanted: Trait) -> bool {
    matches!(work, SpellEffect::Buff(traits) if traits.contains(&wanted))
}

fn spells_that(
    roster: &Roster,
    does: impl Fn(&SpellEffect) -> bool,
) -> impl Iterator<Item = (&str, &Spell)> {
    let spells = roster
        .spells
        .iter()
        .map(|(name, spell)| (name.as_str(), spell));
    spells.filter(move |(_, spell)| spell.parts.first().is_some_and(|part| does(&part.work)))
}

impl ScriptedCaster {
    fn new(commander: &Commander, roster: &Roster) -> Self {
        let unit = look_up(&roster.units, &commander.unit);
        let own = commander
            .paths
            .or(unit.map(|unit| unit.paths))
            .unwrap_or_default();
        let caster = Caster {
            paths: items_of(commander, roster)
                .fold(own, |paths, (_, item)| paths.boosted(item.boost)),
            gems: commander.gems,
            spellsinger: unit.is_some_and(|unit| unit.has(Ability::Spellsinger)),
            encumbrance: unit.map_or(0, |unit| unit.encumbrance),
            ..Caster::default()
        };
        Self {
            caster,
            imported: unit.is_some_and(|unit| unit.id.is_some()),
        }
    }

    fn is_apprentice(&self) -> bool {
        self.caster.paths == Paths::from_iter([(Path::Astral, 1)])
    }
}

impl<'a> ScriptWriter<'a> {
    /// Makes slaves of the apprentices, if they are enough and have a master. Returns their number.
    fn bind_slaves(
        &mut self,
        commanders: &mut [Commander],
        scripted_casters: &mut [ScriptedCaster],
    ) -> u32 {
        let apprentices = scripted_casters
            .iter()
            .filter(|scripted| scripted.is_apprentice())
            .count();
        let has_master = scripted_casters
            .iter()
            .any(|scripted| !scripted.is_apprentice() && scripted.caster.paths[Path::Astral] > 0);
        if apprentices < 2 || !has_master {
            return 0;
        }
        let mut slaves = 0;
        for (commander, scripted) in commanders
            .iter_mut()
            .zip(scripted_casters)
            .filter(|(_, scripted)| scripted.is_apprentice())
        {
            slaves += u32::from(self.first_of(commander, scripted, |work| {
                grants(work, Trait::CommunionSlave)
            }));
        }
        slaves
    }

    /// Adds the first spell that does such work, if the commander can cast one.
    fn first_of(
        &mut self,
        commander: &mut Commander,
        scripted: &mut ScriptedCaster,
        does: impl Fn(&SpellEffect) -> bool,
    ) -> bool {
        spells_that(self.roster, does)
            .any(|(name, spell)| self.add(commander, scripted, name, spell))
    }

    /// Adds a spell to a script if it can be cast there, buying the gems that it lacks.
    fn add(
        &mut self,
        commander: &mut Commander,
        scripted: &mut ScriptedCaster,
        name: &'a str,
        spell: &'a Spell,
    ) -> bool {
        let once = spell.enchants() || spell.covers_field();
        let full =
            commander.script.len() >= Commander::MAX_STEPS || scripted.caster.fatigue >= TIRING;
        if full || spell.id.is_some() != scripted.imported || once && self.taken.contains(&name) {
            return false;
        }
        let (path, level) = spell.path;
        // Only a spell on the whole field is worth a gem to reach.
        let lift = u8::from(once && scripted.caster.level(path) < level);
        let missing = spell
            .gems
            .saturating_add(lift)
            .saturating_sub(scripted.caster.gems[path]);
        let price = gem_price(path) * i64::from(missing);
        let mut caster = scripted.caster;
        caster.gems[path] += missing;
        let cost = caster.cost(spell, &self.context, true).ok();
        let Some(cost) =
            cost.filter(|cost| price <= self.purse && cost.gems.to_reach_level <= lift)
        else {
            return false;
        };
        self.purse -= price;
        commander.gems[path] = commander.gems[path].saturating_add(missing);
        commander.script.push(Step::Cast(name.to_owned()));
        caster.gems[path] -= cost.gems.total();
        caster.fatigue += cost.fatigue;
        for part in &spell.parts {
            match part.work {
                SpellEffect::Boost(paths) => caster.paths = caster.paths.boosted(paths),
                SpellEffect::Enchant(Enchantment::Weather(Weather::Storm)) => {
                    self.context.rain = true
                }
                _ => {}
            }
        }
        scripted.caster = caster;
        self.taken.extend(once.then_some(name));
        true
    }
}
