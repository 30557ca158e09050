//! A colour as files write it.

use serde::{Deserialize, Serialize};

/// Written `"#e0b354"`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const fn hex(digits: u32) -> Self {
        let [_, rgb @ ..] = digits.to_be_bytes();
        Self(rgb)
    }

    /// Goes a share of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let [from, to] = [self, other].map(|colour| f32::from(colour.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// Shade is cool, as under a sky.
    pub fn darker(self, share: f32) -> Self {
        self.towards(Self::hex(0x140e28), share)
    }

    /// Light is warm, as from a sun.
    pub fn lighter(self, share: f32) -> Self {
        self.towards(Self::hex(0xfffaea), share)
    }
}

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text
            .trim()
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6);
        match digits.map(|digits| u32::from_str_radix(digits, 16)) {
            Some(Ok(digits)) => Ok(Self::hex(digits)),
            _ => Err(format!(
                "\"{text}\" is not a colour; write one like \"#e0b354\""
            )),
        }
    }
}

impl From<Rgb> for String {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
