//! The theme file. It is read here, without the client, so that `omenfall check` knows it too.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Document, Home, Notice, Rgb, storage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Role {
    Background,
    Panel,
    Raised,
    Line,
    Text,
    Dim,
    Accent,
    FirstSide,
    SecondSide,
    LightSquare,
    DarkSquare,
    Good,
    Bad,
    Magic,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    colours: BTreeMap<Role, Rgb>,
    #[serde(default)]
    colour_blind: BTreeMap<Role, Rgb>,
}

impl Document for Theme {
    const KIND: &'static str = "Theme";
}

impl Theme {
    /// Among the built-in files, and in the user's folder.
    pub const PATH: &str = "assets/theme.ron";

    /// Takes the colours of the user's own theme, if there is one.
    pub fn merge_own(&mut self, home: &Home, notices: &mut Vec<Notice>) {
        let path = home.data(Self::PATH);
        if !storage::exists(&path) {
            return;
        }
        match Self::read(&path) {
            Ok(own) => {
                self.colours.extend(own.colours);
                self.colour_blind.extend(own.colour_blind);
                notices.push(Notice::Replaced {
                    file: path.display().to_string(),
                    entry: "colours".into(),
                });
            }
            Err(error) => notices.push(Notice::LeftOut(error)),
        }
    }

    pub fn colour(&self, role: Role, colour_blind: bool) -> Rgb {
        let safe = self.colour_blind.get(&role).filter(|_| colour_blind);
        safe.or_else(|| self.colours.get(&role))
            .copied()
            .unwrap_or_default()
    }
}
