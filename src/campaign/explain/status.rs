//! How a god and a fort of ice stand, for a screen to show.

use crate::campaign::content::Plane;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GodStatus {
    pub name: String,
    pub presence: GodPresence,
}

/// How far a fort of ice has melted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thaw {
    Ruined { melt: i32, gone_at: i32 },
    Frozen,
    Melting { melt: i32, ruined_at: i32 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GodPresence {
    In { province: String },
    Lost(Plane),
    Asleep { months: i32, faces: i32 },
    Reforming { turn: u32 },
    Dead { prayers: i32, needed: i32 },
}
