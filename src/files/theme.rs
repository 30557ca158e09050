//! The theme file. It is read here, without the client, so that `omenfall check` knows it too.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Document, Home, LoadError, Notice, Rgb, built_in};

const PATH: &str = "assets/theme.ron";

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
    /// The built-in theme with the user's colours merged in.
    pub fn load(home: &Home, notices: &mut Vec<Notice>) -> Result<Self, LoadError> {
        let mut theme = Self::parse(&built_in(PATH)?)?;
        let path = home.data(PATH);
        if path.exists() {
            match Self::read(&path) {
                Ok(own) => {
                    theme.colours.extend(own.colours);
                    theme.colour_blind.extend(own.colour_blind);
                    let file = path.display().to_string();
                    notices.push(Notice::Replaced {
                        file,
                        entry: "colours".into(),
                    });
                }
                Err(error) => notices.push(Notice::LeftOut(error)),
            }
        }
        Ok(theme)
    }

    pub fn colour(&self, role: Role, colour_blind: bool) -> Rgb {
        let safe = self.colour_blind.get(&role).filter(|_| colour_blind);
        safe.or_else(|| self.colours.get(&role))
            .copied()
            .unwrap_or_default()
    }
}
