//! Gods and their worship: design, dominion, priests, prophets and thrones.

mod design;
mod dominion;
mod gods;
mod mad_sermons;
mod order;
mod preaching;
mod recall;
mod suggestion;
mod thrones;

pub use design::{bless_points, check_design, design_points_left};
pub use dominion::{dominion_strength, ideal_scales, spread_dominion, temple_check, temple_checks};
pub use gods::{bless_of, god_status, name_prophets, place_god, wake_gods};
pub use order::offered_orders;
pub use preaching::{preach, spread_heresy};
pub use recall::recall_gods;
pub use suggestion::suggested_god;
pub use thrones::{claim_thrones, end_void_claims, place_throne, throne_points};
