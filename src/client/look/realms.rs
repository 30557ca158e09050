//! The colours of a campaign's realms, and how two of them are kept apart in a fight.

use bevy::color::Oklaba;
use bevy_egui::egui::Color32;

use super::{Palette, to_bevy};

/// After the two sides' colours. The second set stays apart under colour blindness.
const MORE_REALMS: [[Color32; 6]; 2] = [
    [
        Color32::from_rgb(200, 146, 255),
        Color32::from_rgb(255, 104, 118),
        Color32::from_rgb(74, 222, 188),
        Color32::from_rgb(244, 240, 226),
        Color32::from_rgb(196, 226, 84),
        Color32::from_rgb(255, 166, 216),
    ],
    [
        Color32::from_rgb(214, 131, 177),
        Color32::from_rgb(240, 228, 66),
        Color32::from_rgb(30, 188, 143),
        Color32::from_rgb(244, 240, 226),
        Color32::from_rgb(130, 130, 255),
        Color32::from_rgb(226, 104, 30),
    ],
];
const INDEPENDENTS: u8 = 0;
/// In Oklab. The usual blue and orange are about 0.28 apart.
const MIN_DISTANCE: f32 = 0.18;
/// Any darker, and a name in the colour could not be read on a panel.
const MAX_DARKENING: f32 = 0.45;
const SHADES: u8 = 9;

/// The numbers of the realms whose colours the attacker and the defender wear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RealmColours(pub [u8; 2]);

impl Palette {
    pub fn realm(&self, number: u8) -> Color32 {
        let more = MORE_REALMS[usize::from(self.colour_blind)];
        match usize::from(number) {
            0 => self.dim.lerp_to_gamma(self.text, 0.5),
            number @ (1 | 2) => self.theme_sides[number - 1],
            number => more[(number - 3) % more.len()],
        }
    }

    /// The two realms' colours. If they are alike, the independents or else the defender take a
    /// lighter or a darker shade of their own.
    pub(super) fn sides_of(&self, RealmColours(realms): RealmColours) -> [Color32; 2] {
        let mut sides = realms.map(|number| self.realm(number));
        let yielding = usize::from(realms[0] != INDEPENDENTS);
        let (own, other) = (sides[yielding], sides[1 - yielding]);
        let shades = (0..=SHADES).flat_map(|step| {
            let share = f32::from(step) / f32::from(SHADES);
            [
                own.lerp_to_gamma(Color32::BLACK, share * MAX_DARKENING),
                own.lerp_to_gamma(Color32::WHITE, share),
            ]
        });
        let distance = |shade: &Color32| self.distance(*shade, other);
        let nearest = shades.clone().find(|shade| distance(shade) >= MIN_DISTANCE);
        let farthest = || shades.max_by(|a, b| distance(a).total_cmp(&distance(b)));
        sides[yielding] = nearest.or_else(farthest).unwrap_or(own);
        sides
    }

    /// How different two colours look. Red against green counts for nothing to the colour-blind.
    fn distance(&self, one: Color32, other: Color32) -> f32 {
        let [one, other] = [one, other].map(|colour| Oklaba::from(to_bevy(colour)));
        let redness = if self.colour_blind {
            0.0
        } else {
            one.a - other.a
        };
        (one.lightness - other.lightness)
            .hypot(one.b - other.b)
            .hypot(redness)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Document, Theme, built_in};

    fn palette(colour_blind: bool) -> Palette {
        let theme = Theme::parse(&built_in(Theme::PATH).unwrap()).unwrap();
        Palette::new(&theme, colour_blind)
    }

    #[test]
    fn an_orange_attacker_stays_orange() {
        let palette = palette(false);
        let [blue, orange] = palette.sides;
        assert_eq!(palette.sides_of(RealmColours([2, 1])), [orange, blue]);
    }

    #[test]
    fn any_two_realms_can_be_told_apart_and_one_keeps_its_exact_colour() {
        for palette in [false, true].map(palette) {
            for realms in (0..=8).flat_map(|one| (0..=8).map(move |other| [one, other])) {
                let sides = palette.sides_of(RealmColours(realms));
                let distance = palette.distance(sides[0], sides[1]);
                assert!(distance >= MIN_DISTANCE, "{realms:?}: {distance}");
                let kept = usize::from(realms[0] == INDEPENDENTS);
                assert_eq!(sides[kept], palette.realm(realms[kept]));
            }
        }
    }
}
