//! Battle magic: spells, items and blessings as data, what casting costs, and casting itself.
//!
//! A spell goes through [`casting`] (decide, prepare, pay), [`choice`] (where to aim) and
//! [`landing`] (what it does). [`state`] lists the moments at which the battle calls in.

mod bless;
mod book;
mod casting;
mod check;
mod choice;
mod communion;
mod cost;
mod crowds;
mod describe;
mod enchanting;
mod enchantment;
mod event;
mod explain;
mod field_systems;
mod forecast;
mod growth;
mod item;
mod landing;
mod mage;
mod path;
mod random_paths;
mod refusal;
mod scorer;
mod skill;
mod special;
mod spell;
mod state;
#[cfg(test)]
mod tests;
mod timing;
mod worth;

pub use bless::{Blessing, MAX_GOD_LEVEL, MIN_BLESSING_LEVEL, god_path, paths_needed};
pub use book::{BLESS, BattleSpells, INCARNATE_BLESS, SpellId, prepare, unmodelled};
pub use casting::{cast, interrupt, resume};
pub use check::{MAX_GEMS, MAX_ITEMS, MAX_LEVELS, check_content};
pub use cost::{CastContext, CastCost, Caster, communion_bonus};
#[cfg(test)]
pub use cost::{slave_fatigue, slave_share};
pub use enchanting::Enchantments;
pub use enchantment::{Arrivals, Enchantment, FieldBoost, GrantedTraits, Rate, Strikes};
pub use event::{MagicChance, MagicEvent};
pub use field_systems::{
    Reinforcements, call_reinforcements, guard_wall, is_field_enchanted, spread_frenzy,
    strike_field,
};
pub use forecast::{Forecast, castable, check_scripts, forecast};
pub use growth::Growth;
pub use item::{BearerLimit, Item, ItemKind, ItemRefusal, distinct, equip, fit, items_of};
pub use mage::{afflicted, level};
pub use path::{Gems, MAX_RESEARCH, Path, Paths, Research, School};
pub use random_paths::{RandomPath, path_outcomes};
pub use refusal::{Refusal, SpareGems, count_gems};
pub use skill::path_bonuses;
pub use special::horror_for;
pub use special::marks_gained;
pub use spell::{
    Area, Creature, Needs, Spell, SpellEffect, SpellLook, SpellPart, SummonPlace, Summons,
};
use state::Pending;
pub use state::{
    MagicState, gems_left, gems_spent, is_passive, is_time_stopped, on_arrive, on_gone,
    on_items_lost, on_wound, round_start, start_battle, wake,
};
pub use timing::casting_time;
#[cfg(test)]
pub use timing::{interruption_chance, next_innate_tick, preparation_ticks};
