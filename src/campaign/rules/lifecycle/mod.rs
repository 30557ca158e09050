//! The lives of units: their coming, ageing, sickness, banishment, death and return.

mod ageing;
mod death;
mod heroes;
mod horrors;
mod insanity;
mod planes;
mod sickness;
mod visit;

pub use ageing::age_and_heal;
pub use death::{
    Death, dead_heroes, forget, hall_of_fame, kill, promise_rebirth, resurrect, return_immortals,
    revive,
};
pub use heroes::{hero_chance, welcome_heroes};
pub use horrors::draw_horrors;
#[cfg(test)]
pub use insanity::add_insanity;
pub use insanity::insanity_chance;
pub use planes::{banish, escape_chance, send_home, wander_planes};
pub use sickness::forecast_plague;
