//! Names for those whom the data leaves nameless.

use crate::campaign::content::Plane;
use crate::campaign::state::{Campaign, CommanderId};

pub const NAMELESS_HOST: &str = "A host";
pub const HORROR_HOST: &str = "A horror";
pub const DEFENDER_RULER: &str = "Defender";
pub const NAMELESS_GOD: &str = "The Nameless One";

pub fn pack_from(plane: Plane) -> String {
    format!("A pack from {}", plane.name())
}

/// A commander's name and nation.
pub fn full_name(campaign: &Campaign, id: CommanderId) -> String {
    let commander = &campaign[id];
    format!("{} of {}", commander.name, campaign[commander.realm].nation)
}
