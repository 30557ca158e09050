//! Checks a level's scenery.

use super::{Checker, Place, Problem};
use crate::battle::{Field, Scenery};

/// Drops whatever is impossible, and says why.
pub(super) fn retain_sound(scenery: &mut Vec<Scenery>, problems: &mut Vec<Problem>) {
    let mut check = Checker::new(Place::Level("scenery"), problems);
    if !check.within(
        "the number of pieces",
        scenery.len(),
        0..=Scenery::MAX_COUNT,
    ) {
        return scenery.clear();
    }
    let mut index = 0;
    scenery.retain(|piece| {
        check.place = Place::Scenery(index);
        index += 1;
        is_sound(piece, &mut check)
    });
}

fn is_sound(piece: &Scenery, check: &mut Checker) -> bool {
    let Field { length, width, .. } = Field::STANDARD;
    let is_on_field = |check: &mut Checker, what: &str, (x, y): (i32, i32)| {
        check.within(&format!("the x of {what}"), x, 0..=length - 1)
            && check.within(&format!("the y of {what}"), y, 0..=width - 1)
    };
    match piece {
        Scenery::River { width, through } | Scenery::Road { width, through } => {
            let points = 2..=Scenery::MAX_POINTS;
            check.within("width", *width, 1..=8)
                && check.within("the number of points", through.len(), points)
                && (1..)
                    .zip(through)
                    .all(|(number, &point)| is_on_field(check, &format!("point {number}"), point))
        }
        Scenery::Patch { at, radius, .. } => {
            is_on_field(check, "`at`", *at) && check.within("radius", *radius, 1..=12)
        }
        Scenery::Landmark { x, .. } => check.within("x", *x, 0..=length - 1),
    }
}
