//! The magic that a unit carries through a battle, and what it amounts to at any moment.

use super::cost::{CastContext, Caster};
use super::{Gems, Path, Paths, SpellId, bless, enchanting, items_of};
use crate::battle::{
    Ability, Affliction, Afflictions, Commander, Fight, Level, Light, Profile, Roster, Setup, Side,
    Step, Terrain, UnitId, Weather,
};

/// Blood slaves serve a mage that is at most this far off on both axes.
const SLAVE_REACH: i32 = 8;

/// A commander that has paths, or an item that casts.
#[derive(Clone, Debug, Default)]
pub(super) struct Mage {
    pub gems: Gems,
    pub conserves_gems: bool,
    /// Each spell that has raised its paths, and by how much.
    pub boosts: Vec<(SpellId, Paths)>,
    /// The spell that it is preparing.
    pub preparing: Option<Intent>,
    /// What its items let it cast as an action, and what they cast by themselves each round.
    pub item_spells: Vec<SpellId>,
    pub round_spells: Vec<SpellId>,
    /// An innate caster's named spells, last first, since it casts apart from its other actions.
    pub innate_script: Vec<SpellId>,
    /// What it never picks for itself.
    pub forbidden: Vec<SpellId>,
}

/// A spell that a mage means to cast.
#[derive(Clone, Copy, Debug)]
pub(super) struct Intent {
    pub spell: SpellId,
    pub scripted: bool,
}

impl Mage {
    pub fn new(setup: &Setup, side: Side, commander: &Commander) -> Self {
        let id = |name: &Option<String>| setup.magic.id(name.as_ref()?);
        let mut mage = Self {
            gems: commander.gems,
            conserves_gems: commander.conserve_gems && may_conserve_gems(&setup.level, side),
            forbidden: commander
                .forbidden
                .iter()
                .filter_map(|name| setup.magic.id(name))
                .collect(),
            ..Self::default()
        };
        for (_, item) in items_of(commander, &setup.roster) {
            item.gems
                .iter()
                .for_each(|(path, count)| mage.gems[path] = mage.gems[path].saturating_add(count));
            mage.item_spells.extend(id(&item.spell));
            mage.round_spells.extend(id(&item.round_spell));
        }
        if side == Side::Attacker || !setup.level.assassination {
            let named = commander.script.iter().rev().filter_map(Step::spell);
            mage.innate_script = named.filter_map(|name| setup.magic.id(name)).collect();
        }
        mage
    }

    pub fn is_boosted_by(&self, spell: SpellId) -> bool {
        self.boosts.iter().any(|&(source, _)| source == spell)
    }

    /// This mage as a caster, fresh and alone.
    pub fn caster(&self, profile: &Profile) -> Caster {
        Caster {
            paths: self
                .boosts
                .iter()
                .fold(own_paths(profile), |paths, &(_, boost)| {
                    paths.boosted(boost)
                }),
            gems: self.gems,
            fatigue: 0,
            encumbrance: profile.casting_encumbrance,
            slaves: 0,
            conserves_gems: self.conserves_gems,
            spellsinger: profile.has(Ability::Spellsinger),
            innate: profile.has(Ability::InnateCaster),
            fast_casting: profile.of(Ability::FastCasting),
        }
    }
}

/// Attackers, and both sides of an assassination or on another plane, ignore the order to conserve gems.
pub(super) fn may_conserve_gems(level: &Level, side: Side) -> bool {
    side == Side::Defender && !level.assassination && !level.venue.is_other_plane()
}

/// A unit's paths with its items and its afflictions.
pub(super) fn own_paths(profile: &Profile) -> Paths {
    afflicted(profile.paths, profile.loadout.afflictions)
}

/// What afflictions leave of a mage's paths.
pub fn afflicted(paths: Paths, afflictions: Afflictions) -> Paths {
    if afflictions.has(Affliction::Feebleminded) {
        Paths::default()
    } else if afflictions.has(Affliction::Mute) {
        paths
            .iter()
            .map(|(path, level)| (path, level / 2))
            .collect()
    } else {
        paths
    }
}

/// A unit's paths as they stand, but for its communion.
pub(super) fn paths(fight: &Fight, unit: UnitId) -> Paths {
    let profile = fight.profile(unit);
    match fight.magic.mages.get(&unit) {
        Some(mage) => enchanting::boost(fight, unit, mage.caster(profile).paths),
        None => own_paths(profile),
    }
}

/// A unit's level in one path, as it counts when it resists a spell of that path.
pub fn level(fight: &Fight, unit: UnitId, path: Path) -> i32 {
    match fight.profile(unit).paths[path] {
        0 => 0,
        _ => paths(fight, unit)[path].into(),
    }
}

/// All that decides what a spell would cost `unit` now.
pub(super) fn caster(fight: &Fight, unit: UnitId) -> Option<Caster> {
    let mut caster = fight.magic.mages.get(&unit)?.caster(fight.profile(unit));
    caster.paths = enchanting::boost(fight, unit, caster.paths);
    caster.fatigue = fight.fatigue(unit);
    caster.slaves = fight
        .magic
        .communion(fight.side(unit))
        .slaves_of(unit)
        .len() as u32;
    if caster.paths[Path::Blood] > 0 {
        caster.gems[Path::Blood] = blood_slaves(fight, unit).take(u8::MAX.into()).count() as u8;
    }
    Some(caster)
}

/// The blood slaves that `mage` can reach.
pub(super) fn blood_slaves<'a>(
    fight: &'a Fight,
    mage: UnitId,
) -> impl Iterator<Item = UnitId> + 'a {
    let side = fight.side(mage);
    let friendly = fight
        .square(mage)
        .block(SLAVE_REACH)
        .filter(move |&square| fight.grid.holder(square) == Some(side));
    let units = friendly
        .flat_map(|square| fight.grid.units(square))
        .copied();
    units.filter(|&unit| fight.profile(unit).has(Ability::BloodSlave))
}

impl<'a> CastContext<'a> {
    /// The setting as a battle starts, unless its weather is left to chance.
    pub fn of(level: &'a Level, roster: &Roster, side: Side) -> Self {
        let army = level.army(side);
        let weather = level.weather.filter(|_| level.has_sky());
        Self {
            research: &army.research,
            nation: army.nation.as_deref(),
            god_path: bless::god_path(army, roster),
            magic_scale: level.scales.magic,
            rain: matches!(weather, Some(Weather::Rain | Weather::Storm)),
            storm: weather == Some(Weather::Storm),
            under_water: level.terrain.is_under_water(),
            cave: level.terrain == Terrain::Cave,
            has_sun: level.has_sky() && level.light == Light::Day,
            holds_fort: level.fort && side == Side::Defender,
        }
    }

    pub(super) fn now(fight: &Fight<'a>, side: Side) -> Self {
        let storm = fight.sky.has(Weather::Storm);
        Self {
            storm,
            rain: storm || fight.sky.has(Weather::Rain),
            ..Self::of(&fight.setup().level, &fight.setup().roster, side)
        }
    }
}
