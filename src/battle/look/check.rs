//! Refusing a look that names what the wardrobe lacks.

use super::{Look, Wardrobe};
use crate::battle::{Checker, look_up};
use crate::files::unknown_name;

const MAX_PARTS: usize = 64;

impl Checker<'_> {
    pub fn look(&mut self, look: &Look) {
        let wardrobe = Wardrobe::built_in();
        for name in look.like.iter().chain(&look.mount) {
            self.known("look", name, &wardrobe.looks);
        }
        if let Some(name) = &look.plan {
            self.known("body plan", name, &wardrobe.plans);
        }
        self.within("the look's scale", look.scale.unwrap_or(100), 25..=200);
        self.within("the look's opacity", look.opacity.unwrap_or(100), 10..=100);
        if !self.within("the number of parts", look.parts.len(), 0..=MAX_PARTS) {
            return;
        }
        let by_plan = || wardrobe.parts.values();
        for name in look.parts.iter().chain(&look.second_weapon) {
            if !by_plan().any(|parts| look_up(parts, name).is_some()) {
                let known = by_plan().flat_map(|parts| parts.keys());
                self.refuse(unknown_name("part", name, known));
            }
        }
    }
}
