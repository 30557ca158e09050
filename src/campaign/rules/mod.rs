//! The rules, as functions that take a campaign and are called by path: `economy::supplies(..)`.
//!
//! Each module may call only those before it in this list: [`reports`], [`diplomacy`], [`orders`], [`units`],
//! [`lifecycle`], [`religion`], [`effects`], [`economy`], [`military`], [`magic`], [`fights`],
//! [`dispatch`], [`world`]. A rule that needs a fight queues it, and [`fights`] settles it after the
//! phase.

pub mod diplomacy;
pub mod dispatch;
pub mod economy;
pub mod effects;
pub mod fights;
pub mod lifecycle;
pub mod magic;
pub mod military;
pub mod orders;
pub mod religion;
pub mod reports;
pub mod units;
pub mod world;
