//! The closed vocabularies of the war table. Each term has an id for files and a label for people.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One of a fixed list of choices.
pub trait Term: Copy + PartialEq + 'static {
    /// What one of these is called in a message.
    const NOUN: &'static str;
    const ALL: &'static [Self];

    /// The spelling in exchange files and on the command line.
    fn id(self) -> &'static str;
    fn label(self) -> &'static str;

    /// Finds a term by its id or label, whatever the letter case and punctuation.
    fn find(text: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|term| same_word(term.id(), text) || same_word(term.label(), text))
    }

    fn parse(text: &str) -> Result<Self, UnknownName> {
        Self::find(text).ok_or_else(|| {
            UnknownName::new(Self::NOUN, text, Self::ALL.iter().map(|term| term.id()))
        })
    }
}

/// Whether two spellings have the same letters and digits.
pub fn same_word(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars()
            .filter(|c| c.is_alphanumeric())
            .flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// A name that matches nothing, with the nearest one that would have.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

impl UnknownName {
    pub fn new<'a>(noun: &str, text: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self(crate::files::unknown_name(noun, text, known))
    }
}

/// Declares an enum as a [`Term`]. Its first variant is its default.
macro_rules! terms {
    ($(#[$doc:meta])* $name:ident as $noun:literal { $($variant:ident $id:literal $label:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($variant,)+
        }

        impl $crate::war::Term for $name {
            const NOUN: &'static str = $noun;
            const ALL: &'static [Self] = &[$(Self::$variant,)+];

            fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id,)+
                }
            }

            fn label(self) -> &'static str {
                match self {
                    $(Self::$variant => $label,)+
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::war::Term>::ALL[0]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad($crate::war::Term::label(*self))
            }
        }
    };
}
pub(super) use terms;

terms! {
    Role as "side" {
        Attacker "attacker" "Attacker",
        Defender "defender" "Defender",
    }
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// One value for each side of a battle.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sides<T> {
    pub attacker: T,
    pub defender: T,
}

impl<T> Sides<T> {
    pub const fn new(attacker: T, defender: T) -> Self {
        Self { attacker, defender }
    }

    /// Makes the attacker's value first, which is also the order of the rolls.
    pub fn each(mut make: impl FnMut(Role) -> T) -> Self {
        Self::new(make(Role::Attacker), make(Role::Defender))
    }
}

impl<T> Index<Role> for Sides<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        match role {
            Role::Attacker => &self.attacker,
            Role::Defender => &self.defender,
        }
    }
}

impl<T> IndexMut<Role> for Sides<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        match role {
            Role::Attacker => &mut self.attacker,
            Role::Defender => &mut self.defender,
        }
    }
}

terms! {
    Element as "damage type" {
        Acid "acid" "Acid",
        Cold "cold" "Cold",
        Fire "fire" "Fire",
        Force "force" "Force",
        Lightning "lightning" "Lightning",
        Necrotic "necrotic" "Necrotic",
        Poison "poison" "Poison",
        Psychic "psychic" "Psychic",
        Radiant "radiant" "Radiant",
        Thunder "thunder" "Thunder",
    }
}

terms! {
    Doctrine as "doctrine" {
        AntiAir "anti_air" "Anti-Air",
        AntiMagic "anti_magic" "Anti-Magic",
        HeavyArtillery "heavy_artillery" "Heavy Artillery",
        FireArtillery "fire_artillery" "Fire Artillery",
        ElementalAmmunition "elemental_ammunition" "Elemental Ammunition",
        ArmorPiercing "armor_piercing" "Armor-Piercing",
        HeavyProtection "heavy_protection" "Heavy-Protection",
        BattlefieldWeavers "battlefield_weavers" "Battlefield Weavers",
        CounterspellCadre "counterspell_cadre" "Counterspell Cadre",
        WildSurgeLicense "wild_surge_license" "Wild Surge License",
        RitualArtillery "ritual_artillery" "Ritual Artillery",
        WardSmiths "ward_smiths" "Ward-Smiths",
        SoulBinders "soul_binders" "Soul-Binders",
        SpellthiefDetachment "spellthief_detachment" "Spellthief Detachment",
    }
}

terms! {
    /// A fact about where one side stands.
    Flag as "context flag" {
        Home "homeTerritory" "Home territory",
        Forest "forestEnvironment" "In a forest",
        Choke "cityFortChoke" "City, fort or choke",
        Flanked "flankedByTwoEnemies" "Flanked by two",
        Exposed "enemyHasIntelOnHidden" "Ambush reported",
        Hidden "selfHiddenOrSurprising" "Hidden or surprising",
    }
}

terms! {
    Relation as "relation" {
        Neutral "neutral" "Neutral",
        Ally "ally" "Ally",
        Enemy "enemy" "Enemy",
    }
}

impl Relation {
    /// Reads a relation in any of the usual words for it. A blank one is neutral.
    pub fn read(text: &str) -> Result<Self, UnknownName> {
        let is_among = |words: &[&str]| words.iter().any(|word| same_word(word, text));
        if is_among(&["allies", "allied", "friend", "friends", "friendly"]) {
            Ok(Self::Ally)
        } else if is_among(&["enemies", "hostile", "foe", "foes"]) {
            Ok(Self::Enemy)
        } else if text.trim().is_empty() || is_among(&["neutrals"]) {
            Ok(Self::Neutral)
        } else {
            let unknown =
                |UnknownName(cause)| UnknownName(format!("{cause} (ally, neutral or enemy)"));
            Self::parse(text).map_err(unknown)
        }
    }
}
