//! The rules of battle, one module a family. Expected values come from the rules, never from a run.

mod abilities;
mod deployment;
mod field;
mod harm;
pub(super) mod lab;
mod lasting;
mod melee;
mod missiles;
mod morale;
mod orders;
mod pipeline;
mod profiles;
mod rare_traits;
mod refusals;
mod scenery;
mod special_cases;
mod traits;
mod whole_battles;
