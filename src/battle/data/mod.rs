//! Battle content and levels as plain data: what files hold and editors change.

mod abilities;
mod army;
mod condition;
mod effect;
mod gear;
mod level;
mod roster;
mod set;
mod traits;
mod unit;

pub(crate) use abilities::abilities;
pub use army::*;
pub use condition::*;
pub use effect::*;
pub use gear::*;
pub use level::*;
pub use roster::*;
pub(crate) use set::members;
pub use set::{Member, Set};
pub use traits::*;
pub use unit::*;

/// The version of a file's format. A new file has the newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}

/// An enum's variant in words: `HoldAndAttack` is "Hold and attack".
pub trait Label {
    fn label(&self) -> String;
}

impl<T> Label for T
where
    for<'a> &'a T: Into<&'static str>,
{
    fn label(&self) -> String {
        let mut words = String::new();
        for letter in Into::<&str>::into(self).chars() {
            if letter.is_uppercase() && !words.is_empty() {
                words.extend([' ', letter.to_ascii_lowercase()]);
            } else {
                words.push(letter);
            }
        }
        words
    }
}

/// Keeps written files short.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_one(value: &i32) -> bool {
    *value == 1
}
