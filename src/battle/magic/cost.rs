//! What a spell costs its caster: skill, gems and fatigue.
//!
//! These are pure functions. The battle and the editor's forecast of a script both call them.

use serde::{Deserialize, Serialize};

use super::path::{Gems, Path, Paths, Research};
use super::refusal::{GemUse, Refusal, SpareGems};
use super::spell::{Needs, Spell};

/// No gem is added to cut fatigue once it is divided by this much.
const MAX_DIVISOR: i32 = 10;

/// All that decides what a spell costs this caster.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caster {
    /// With items and buffs, but without the communion.
    pub paths: Paths,
    pub gems: Gems,
    pub fatigue: i32,
    /// Base encumbrance plus twice that of the armour.
    pub encumbrance: i32,
    /// How many slaves serve it, if it is a communion master.
    pub slaves: u32,
    pub conserves_gems: bool,
    pub spellsinger: bool,
    pub innate: bool,
    /// The percentage by which its casting time is cut.
    pub fast_casting: i32,
}

/// Where and for whom a spell is cast.
#[derive(Clone, Copy, Debug)]
pub struct CastContext<'a> {
    pub research: &'a Research,
    pub nation: Option<&'a str>,
    /// The best path of the army's god, or `Holy` for a god of no path. `None` if the level does not say.
    pub god_path: Option<Path>,
    /// From -3 (drain) to 3.
    pub magic_scale: i32,
    pub rain: bool,
    pub storm: bool,
    pub under_water: bool,
    pub cave: bool,
    /// Whether it is day under an open sky, whatever spells have done to the light since.
    pub has_sun: bool,
    pub holds_fort: bool,
}

/// What casting a spell comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CastCost {
    /// The level at which the spell is cast, with the communion and a spare gem.
    pub level: u8,
    /// What the caster's skill adds to penetration.
    pub penetration: i32,
    pub gems: GemUse,
    /// The spell's fatigue, with its gems, the weather and the magic scale.
    pub listed: i32,
    pub divisor: i32,
    pub encumbrance: i32,
    /// How many slaves share it.
    pub slaves: u32,
    /// In tenths: each communion member's part of the spell's fatigue.
    pub share: i32,
    /// What the caster gains.
    pub fatigue: i32,
}

/// The levels that a communion master gains from its slaves.
pub fn communion_bonus(slaves: u32) -> u8 {
    slaves.checked_ilog2().unwrap_or(0) as u8
}

/// A slave's fatigue in tenths, before rounding. Both levels include the communion's bonus.
pub fn slave_share(share: i32, slave_level: u8, master_level: u8) -> i32 {
    let (slave, master) = (i32::from(slave_level), i32::from(master_level));
    if slave < master / 2 {
        share * 4
    } else if slave < master * 3 / 4 {
        share * 3
    } else if slave < master {
        share * 2
    } else if slave == master {
        share
    } else {
        share / 2
    }
}

/// Rounds a slave's tenths of fatigue with a `die` from 0 to 9.
pub fn slave_fatigue(tenths: i32, die: i32) -> i32 {
    ((tenths + die) / 10).max(1)
}

/// A level with the communion's bonus, which never raises a path from zero.
pub fn in_communion(level: u8, slaves: u32) -> u8 {
    match level {
        0 => 0,
        _ => level.saturating_add(communion_bonus(slaves)),
    }
}

impl Caster {
    pub fn level(&self, path: Path) -> u8 {
        in_communion(self.paths[path], self.slaves)
    }

    /// What `spell` would cost now, or why it cannot be cast.
    ///
    /// A caster that conserves gems spends them only on `scripted` spells.
    pub fn cost(
        &self,
        spell: &Spell,
        context: &CastContext,
        scripted: bool,
    ) -> Result<CastCost, Refusal> {
        context.check_known(spell, scripted)?;
        self.suits(spell, context)?;
        let conserving = self.conserves_gems && !scripted;
        let mut gems = self.minimum_gems(spell, conserving)?;
        let (path, required) = spell.path;
        let listed = self.listed_fatigue(spell, context);
        let divisor = |gems: GemUse| {
            let level = i32::from(self.level(path)) + i32::from(gems.extra());
            (1 + level - i32::from(required)).max(1)
        };
        (gems.against_fatigue, gems.spare) = if self.gems[path] == 0 {
            (0, SpareGems::NoneLeft)
        } else if conserving {
            (0, SpareGems::Conserved)
        } else {
            self.spare_gems(gems, listed, divisor(gems))
        };
        let lift = gems.extra().min(1);
        let own_excess = i32::from(self.paths[path]) + i32::from(lift) - i32::from(required);
        let share = self.share(listed / divisor(gems));
        Ok(CastCost {
            level: self.level(path).saturating_add(lift),
            penetration: own_excess.max(0) / 2,
            gems,
            listed,
            divisor: divisor(gems),
            encumbrance: self.encumbrance,
            slaves: self.slaves,
            share,
            fatigue: self.encumbrance + share / 10,
        })
    }

    /// Whether the place and the caster's nature allow `spell`.
    pub fn suits(&self, spell: &Spell, context: &CastContext) -> Result<(), Refusal> {
        let needs = |need| spell.needs.contains(&need);
        let refusals = [
            (
                needs(Needs::Land) && context.under_water,
                Refusal::UnderWater,
            ),
            (needs(Needs::Water) && !context.under_water, Refusal::OnLand),
            (needs(Needs::Storm) && !context.storm, Refusal::NoStorm),
            (
                needs(Needs::Sky) && (context.cave || context.under_water),
                Refusal::NoSky,
            ),
            (needs(Needs::Sun) && !context.has_sun, Refusal::NoSun),
            (needs(Needs::Fort) && !context.holds_fort, Refusal::NoFort),
            (
                needs(Needs::Spellsinger) && !self.spellsinger,
                Refusal::NotASinger,
            ),
        ];
        let refused = refusals.into_iter().find(|&(holds, _)| holds);
        refused.map_or(Ok(()), |(_, refusal)| Err(refusal))
    }

    fn minimum_gems(&self, spell: &Spell, conserving: bool) -> Result<GemUse, Refusal> {
        let unskilled = |(path, needs)| Refusal::Skill {
            path,
            needs,
            has: self.level(path),
        };
        if let Some(second) = spell
            .second_path
            .filter(|&(path, needs)| self.level(path) < needs)
        {
            return Err(unskilled(second));
        }
        let (path, required) = spell.path;
        let level = self.level(path);
        let has = if conserving { 0 } else { self.gems[path] };
        let to_reach_level = required.saturating_sub(level);
        if level == 0 || to_reach_level > has.min(1) {
            return Err(unskilled(spell.path));
        }
        let needs = spell.gems.saturating_add(to_reach_level);
        if needs > has {
            return Err(Refusal::Gems { path, needs, has });
        }
        if needs > level {
            return Err(Refusal::GemLimit { path, needs, level });
        }
        Ok(GemUse {
            path,
            required: spell.gems,
            to_reach_level,
            against_fatigue: 0,
            spare: SpareGems::NotWorthIt,
        })
    }

    fn listed_fatigue(&self, spell: &Spell, context: &CastContext) -> i32 {
        let mut listed = spell.listed_fatigue();
        if self.spellsinger {
            listed /= 2;
        }
        if context.rain && spell.path.0 == Path::Fire {
            listed *= 2;
        }
        listed * (10 - context.magic_scale) / 10
    }

    /// How many gems beyond the `minimum` go to cutting fatigue. The communion is not foreseen.
    fn spare_gems(&self, minimum: GemUse, listed: i32, first_divisor: i32) -> (u8, SpareGems) {
        let spare = i32::from(self.gems[minimum.path] - minimum.total());
        let (exhausted, tiring) = if self.conserves_gems {
            (100, 30)
        } else {
            (85, 20)
        };
        let can_afford_comfort = |added: i32| {
            let divisor = first_divisor + added;
            let cost = listed / divisor;
            spare - added >= 3 && (cost >= 25 && divisor < 2 || cost >= 40 && divisor < 3)
        };
        let would_collapse = |added: i32| {
            let divisor = first_divisor + added;
            let gained = self.encumbrance + listed / divisor;
            self.fatigue + gained > exhausted && divisor < MAX_DIVISOR && gained >= tiring
        };
        let mut added = 0;
        while !self.conserves_gems && can_afford_comfort(added) {
            added += 1;
        }
        while added < spare && would_collapse(added) {
            added += 1;
        }
        if i32::from(minimum.total()) + added > i32::from(self.level(minimum.path)) {
            (0, SpareGems::OverLimit)
        } else if added > 0 {
            (added as u8, SpareGems::Spent)
        } else if spare == 0 {
            (0, SpareGems::NoneLeft)
        } else {
            (0, SpareGems::NotWorthIt)
        }
    }

    /// In tenths: the part of `fatigue` that falls to each member of the caster's communion.
    fn share(&self, fatigue: i32) -> i32 {
        let members = i32::try_from(self.slaves).unwrap_or(i32::MAX - 1) + 1;
        let doubled = self.innate && self.slaves > 0;
        fatigue * 10 / members * if doubled { 2 } else { 1 }
    }
}

impl<'a> CastContext<'a> {
    /// Dry land under a clear sky.
    pub fn on_land(research: &'a Research, nation: Option<&'a str>) -> Self {
        Self {
            research,
            nation,
            god_path: None,
            magic_scale: 0,
            rain: false,
            storm: false,
            under_water: false,
            cave: false,
            has_sun: true,
            holds_fort: false,
        }
    }

    /// Whether the army knows `spell`.
    ///
    /// Where nothing says what its god is, a script may name any god's variant of a spell.
    pub fn check_known(&self, spell: &Spell, scripted: bool) -> Result<(), Refusal> {
        let god_path = self.god_path.or((!scripted).then_some(Path::Holy));
        let is_for_god = |path| spell.god_paths.is_empty() || spell.god_paths.contains(&path);
        let (school, needs) = spell.school.ok_or(Refusal::NotTaught)?;
        let has = self.research.level(school);
        if !spell.is_known_to(self.nation) {
            Err(Refusal::Foreign)
        } else if !god_path.is_none_or(is_for_god) {
            Err(Refusal::OtherGod)
        } else if has < needs {
            Err(Refusal::NotResearched { school, needs, has })
        } else {
            Ok(())
        }
    }
}
