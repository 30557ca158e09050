//! What a unit looks like: a body plan, parts and colours. No rule reads any of it.
//!
//! The art is in `assets/figures`. The client draws it; here it is only chosen and checked, so that
//! a build with no window refuses the same files.

mod check;
mod choose;
mod library;
mod plan;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::drawing::Colours;
use crate::files::is_default;
pub use check::{check_look_of, check_names};
pub use library::FigureLibrary;
#[cfg(feature = "client")]
pub use library::FiguresFile;
pub use plan::{BodyPlan, Grip, Key, Layer, Move, Part, Pose};

/// Looks are laid over each other, and whatever one leaves out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// A ready-made look to start from.
    #[serde(skip_serializing_if = "is_default")]
    pub like: Option<String>,
    /// Unless a person stays a person, this is a new body, and keeps only the opacity of the old one.
    #[serde(skip_serializing_if = "is_default")]
    pub plan: Option<String>,
    /// Each takes the place of any earlier one in its slot.
    #[serde(skip_serializing_if = "is_default")]
    pub parts: Vec<String>,
    /// The weapon in its other hand.
    #[serde(skip_serializing_if = "is_default")]
    pub second_weapon: Option<String>,
    /// The ready-made look of what it rides, or of what it has in place of legs.
    #[serde(skip_serializing_if = "is_default")]
    pub mount: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub colours: Colours,
    /// Percent of the height that its size gives it.
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Option<u16>,
    /// Percent.
    #[serde(skip_serializing_if = "is_default")]
    pub opacity: Option<u16>,
}

impl Look {
    fn is_person(&self) -> bool {
        (self.plan.as_deref()).is_none_or(|plan| plan == FigureLibrary::USUAL_PLAN)
    }

    /// Lays `top` over this look.
    pub fn cover(&mut self, top: &Self, library: &FigureLibrary) {
        if let Some(ready_made) = top.like.as_ref().and_then(|name| library.look(name)) {
            self.cover(ready_made, library);
        }
        if top.plan.is_some() && !(self.is_person() && top.is_person()) {
            *self = Self {
                opacity: self.opacity,
                ..Self::default()
            };
        }
        self.parts.extend_from_slice(&top.parts);
        self.colours.extend(top.colours.clone());
        self.plan = top.plan.clone().or(self.plan.take());
        self.second_weapon = top.second_weapon.clone().or(self.second_weapon.take());
        self.mount = top.mount.clone().or(self.mount.take());
        self.scale = top.scale.or(self.scale);
        self.opacity = top.opacity.or(self.opacity);
    }
}
