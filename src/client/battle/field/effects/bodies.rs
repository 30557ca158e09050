//! What shows on and around a living body: its conditions, its auras and the dust that it raises.

use bevy_egui::egui::{Vec2, vec2};

use super::recipes::RECIPES;
use super::spray::{Anchor, colour_of};
use crate::battle::magic::SpellLook as Family;
use crate::battle::{Condition, Profile, UnitView};
use crate::client::battle::field::canvas::{Canvas, Stamp};
use crate::client::battle::field::{TICKS_PER_SECOND, looks};

/// `wake` is how far the ground falls behind the unit in a thousand ticks, in points.
pub fn raise_dust(canvas: &mut Canvas, anchor: Anchor, wake: Vec2) {
    // The dust is drawn along after it a little.
    let wake = 0.6 * wake * TICKS_PER_SECOND as f32 / 1000.0;
    anchor.stream(canvas, &RECIPES.dust, wake);
}

/// Adds what surrounds a unit, and returns its body as its conditions leave it.
pub fn adorn<'a>(
    canvas: &mut Canvas<'a>,
    anchor: Anchor,
    mut body: Stamp<'a>,
    unit: &UnitView,
    profile: &Profile,
    spell: Option<Family>,
) -> Stamp<'a> {
    let recipes = &*RECIPES;
    let abilities = recipes.abilities.iter();
    let abilities = abilities.filter_map(|(ability, look)| profile.has(*ability).then_some(look));
    let conditions = recipes.conditions.iter();
    let conditions =
        conditions.filter_map(|(held, look)| unit.conditions.has(*held).then_some(look));
    let mut is_plain = true;
    for look in abilities.chain(conditions) {
        is_plain = false;
        anchor.stream(canvas, &look.sprays, Vec2::ZERO);
        if let Some((colour, share)) = look.wash {
            body = body.washed(colour_of(colour), share);
        }
        let shake = (45.0 * anchor.seconds + anchor.seed as f32).sin();
        body.at.x += look.tremor * anchor.scale * shake;
        body = body.faded(1.0 - look.sheer);
        if look.doubles > 0.0 {
            for side in [-1.0, 1.0] {
                let at = body.at + vec2(side * look.doubles, -0.03) * anchor.scale;
                canvas.add(Stamp { at, ..body }.faded(0.3).sorted_at(body.depth - 0.1));
            }
        }
    }
    if unit.conditions.has(Condition::Casting) {
        let colour = looks::family(spell.unwrap_or(Family::Holy));
        (anchor.coloured(colour)).stream(canvas, &recipes.casting, Vec2::ZERO);
    } else if unit.commander {
        anchor.stream(canvas, &recipes.commander, Vec2::ZERO);
    } else if is_plain && !profile.loadout.boons.is_empty() {
        anchor.stream(canvas, &recipes.warded, Vec2::ZERO);
    }
    body
}
