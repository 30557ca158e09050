//! What sets one computer ruler's way of ruling apart from another's.

use serde::{Deserialize, Serialize};

/// Each leaning runs from 0 to [`Character::MAX`], and is [`Character::USUAL`] if left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    pub about: String,
    /// For attacking a rival at thin odds.
    pub boldness: i32,
    /// For thrones rather than land.
    pub ambition: i32,
    /// For raids and pillage.
    pub greed: i32,
    /// For forts and province defence.
    pub caution: i32,
    /// For temples, priests and sacred troops.
    pub piety: i32,
    /// For spies and assassins.
    pub cunning: i32,
    /// For mages and what they can do.
    pub learning: i32,
    /// For rituals that harm a rival rather than help the realm.
    pub spite: i32,
    /// For making pacts.
    pub friendliness: i32,
    /// For keeping them.
    pub honour: i32,
}

/// That of a ruler who has none.
pub static EVEN_TEMPERED: Character = Character {
    about: String::new(),
    boldness: Character::USUAL,
    ambition: Character::USUAL,
    greed: Character::USUAL,
    caution: Character::USUAL,
    piety: Character::USUAL,
    cunning: Character::USUAL,
    learning: Character::USUAL,
    spite: Character::USUAL,
    friendliness: Character::USUAL,
    honour: Character::USUAL,
};

impl Default for Character {
    fn default() -> Self {
        EVEN_TEMPERED.clone()
    }
}

impl Character {
    pub const USUAL: i32 = 50;
    pub const MAX: i32 = 100;

    /// Half of `usual` with no leaning, and half as much again with the strongest.
    pub fn scaled(usual: i32, leaning: i32) -> i32 {
        (i64::from(usual) * i64::from(Self::USUAL + leaning) / i64::from(Self::MAX)) as i32
    }

    /// Each leaning by its field's name.
    pub fn leanings(&self) -> [(&'static str, i32); 10] {
        [
            ("boldness", self.boldness),
            ("ambition", self.ambition),
            ("greed", self.greed),
            ("caution", self.caution),
            ("piety", self.piety),
            ("cunning", self.cunning),
            ("learning", self.learning),
            ("spite", self.spite),
            ("friendliness", self.friendliness),
            ("honour", self.honour),
        ]
    }
}
