//! The theme's colours, by role.

use bevy::color::Color;
use bevy_egui::egui::Color32;

use crate::files::{Role, Theme};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Palette {
    pub background: Color32,
    pub panel: Color32,
    pub raised: Color32,
    pub line: Color32,
    pub text: Color32,
    pub dim: Color32,
    pub accent: Color32,
    /// White or the attacker, then Black or the defender.
    pub sides: [Color32; 2],
    /// What `sides` are unless two realms wear their own colours.
    pub(super) theme_sides: [Color32; 2],
    pub(super) colour_blind: bool,
    pub light_square: Color32,
    pub dark_square: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub magic: Color32,
}

impl Palette {
    pub(super) fn new(theme: &Theme, colour_blind: bool) -> Self {
        let colour = |role| {
            let [red, green, blue] = theme.colour(role, colour_blind).0;
            Color32::from_rgb(red, green, blue)
        };
        let sides = [colour(Role::FirstSide), colour(Role::SecondSide)];
        Self {
            background: colour(Role::Background),
            panel: colour(Role::Panel),
            raised: colour(Role::Raised),
            line: colour(Role::Line),
            text: colour(Role::Text),
            dim: colour(Role::Dim),
            accent: colour(Role::Accent),
            sides,
            theme_sides: sides,
            colour_blind,
            light_square: colour(Role::LightSquare),
            dark_square: colour(Role::DarkSquare),
            good: colour(Role::Good),
            bad: colour(Role::Bad),
            magic: colour(Role::Magic),
        }
    }

    /// A dark ground with a hint of `colour`, on which light text stays readable.
    pub fn tinted(&self, colour: Color32) -> Color32 {
        self.panel.lerp_to_gamma(colour, 0.25)
    }
}

pub fn to_bevy(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}
