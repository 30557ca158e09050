//! What a shape is made of, which decides its colour.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::files::Rgb;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Ink {
    /// The side's colour.
    Cloth,
    /// Clothes that are not in the side's colour.
    Garb,
    /// Hems, plumes and emblems.
    Trim,
    Skin,
    Hair,
    Eye,
    /// A creature's fur, scales or feathers.
    Hide,
    /// Its underside and markings.
    Belly,
    /// Its mane, crest or wings.
    Mane,
    /// Armour.
    Steel,
    /// The edge of a weapon.
    Blade,
    Gold,
    Wood,
    Leather,
    Bone,
    Stone,
    Leaf,
    Water,
    Flame,
    Magic,
    White,
    /// The colour of outlines.
    Black,
    Dark(Box<Ink>),
    Light(Box<Ink>),
    Hex(Rgb),
}

/// The inks that differ from their usual colours.
pub type Colours = BTreeMap<Ink, Rgb>;

impl Ink {
    pub fn colour(&self, colours: &Colours) -> Rgb {
        if let Some(&chosen) = colours.get(self) {
            return chosen;
        }
        Rgb::hex(match self {
            Self::Cloth => 0x3f86dd,
            Self::Garb => 0x6f6670,
            Self::Trim => 0xf1e6c4,
            Self::Skin => 0xebb48e,
            Self::Hair => 0x6b4226,
            Self::Eye | Self::Black => 0x1a1620,
            Self::Hide => 0x8b5e3c,
            Self::Belly => 0xd9c5a0,
            Self::Mane => 0x3a2c2c,
            Self::Steel => 0xb9c3cf,
            Self::Blade => 0xdde4ec,
            Self::Gold => 0xeec04f,
            Self::Wood => 0x8a5c34,
            Self::Leather => 0x7a5138,
            Self::Bone => 0xe6dfc6,
            Self::Stone => 0x94949c,
            Self::Leaf => 0x4c8a3c,
            Self::Water => 0x4fb2d8,
            Self::Flame => 0xff8a2a,
            Self::Magic => 0xffd980,
            Self::White => 0xf7f4ec,
            Self::Dark(ink) => return ink.colour(colours).darker(0.32),
            Self::Light(ink) => return ink.colour(colours).lighter(0.4),
            Self::Hex(colour) => return *colour,
        })
    }
}
