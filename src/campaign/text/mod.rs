//! The campaign in words. Rules hold none: they give events, refusals and labels, worded here.

mod amounts;
mod blessings;
mod checks;
mod dice;
mod effects;
mod ending;
mod events;
mod forecasts;
mod formulas;
mod game;
mod items;
mod names;
mod orders;
mod phrases;
mod places;
mod refusals;
mod rituals;
mod status;
mod terms;
mod treaties;
mod yields;

pub use amounts::{gem_noun, gift, levels};
pub use blessings::blessing_help;
pub use dice::{dice_basis, dice_losses};
pub use ending::{Career, capital_taken, career_story, great_battle};
pub use events::{milestone, report};
pub use game::{caption, date, duel_caption, engagement_place, fight_place};
pub use items::item_effects;
pub use names::{DEFENDER_RULER, HORROR_HOST, NAMELESS_GOD, NAMELESS_HOST, full_name, pack_from};
pub use orders::order_name;
pub use places::{site_benefits, throne_benefits};
pub use rituals::ritual_outline;
pub use treaties::{
    TREATY_FORBIDS, cost_of_breaking, errand_outlook, treaty_noun, treaty_term, treaty_terms,
};
pub use yields::yield_lines;
