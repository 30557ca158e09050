//! The words that a formula can use.

use strum::{EnumString, IntoEnumIterator, IntoStaticStr, VariantArray};

use crate::battle::Ability;
use crate::battle::magic::Path;
use crate::campaign::content::talents::TalentKind;
use crate::files::unknown_name;

#[derive(Clone, Debug, PartialEq)]
pub enum Word {
    Province(ProvinceFact),
    Unit(UnitFact),
    Scene(SceneFact),
    /// The chosen unit's value of a battle trait, a talent or a path, as in `Undead` or `Astral`.
    Ability(Ability),
    Talent(TalentKind),
    Path(Path),
    /// `is('Wolf')`: the chosen unit's type.
    Is(String),
    /// `nation('Aldmark')`: the nation whose recruit or hero the chosen unit is, or with none the realm's.
    Nation(String),
    /// `site('Iron Mine')`: whether the province has one, found or not.
    Site(String),
    /// A name that a `Let` or a global's memory gives.
    Own(String),
}

/// Each scale is the negative of its opposite, so under growth `death` is below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ProvinceFact {
    Population,
    Unrest,
    Defence,
    Corpses,
    Candles,
    Order,
    Turmoil,
    Production,
    Sloth,
    Heat,
    Cold,
    Growth,
    Death,
    Luck,
    Misfortune,
    Magic,
    Drain,
    Fort,
    Temple,
    Laboratory,
    Capital,
    Besieged,
    Coast,
    Sea,
    Deep,
    Farm,
    Forest,
    Highland,
    Mountain,
    Swamp,
    Waste,
    Cave,
    FreshWater,
    Volcano,
    Own,
    Friendly,
    Hostile,
    FriendlyFort,
    Neighbours,
    ForestNeighbours,
    Units,
    Foes,
    Holders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum UnitFact {
    Size,
    GearSize,
    Morale,
    Resistance,
    Mindless,
    Commander,
    Led,
    LeaderFear,
    Caster,
    Mage,
    Chosen,
    Sneaking,
    Marks,
    Seed,
    Breathes,
    AllBreathe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum SceneFact {
    Level,
    Turn,
    Gold,
    Provinces,
    FallenHeroes,
    Tries,
    TriesLeft,
    BesideFirst,
    BesideLast,
}

impl Word {
    pub(super) fn named(name: &str) -> Result<Self, String> {
        if !name.starts_with(char::is_uppercase) {
            let fact = (name.parse().map(Self::Province))
                .or_else(|_| name.parse().map(Self::Unit))
                .or_else(|_| name.parse().map(Self::Scene));
            return Ok(fact.unwrap_or_else(|_| Self::Own(name.to_owned())));
        }
        let abilities = spelt(Ability::VARIANTS).map(|(name, one)| (name, Self::Ability(one)));
        let talent_kinds = spelt(TalentKind::VARIANTS).map(|(name, one)| (name, Self::Talent(one)));
        let paths = Path::iter().map(|path| (path.to_string(), Self::Path(path)));
        let (names, mut words): (Vec<_>, Vec<_>) =
            paths.chain(abilities).chain(talent_kinds).unzip();
        let place = names.iter().position(|known| known == name);
        let unknown = || unknown_name("trait, talent or path", name, &names);
        Ok(words.swap_remove(place.ok_or_else(unknown)?))
    }

    pub(super) fn test(test: &str, name: &str) -> Result<Self, String> {
        match test {
            "is" => Ok(Self::Is(name.to_owned())),
            "nation" => Ok(Self::Nation(name.to_owned())),
            "site" => Ok(Self::Site(name.to_owned())),
            _ => Err(unknown_name("test", test, ["is", "nation", "site"])),
        }
    }

    /// Every word in small letters.
    pub fn facts() -> impl Iterator<Item = String> {
        let provinces = spelt(ProvinceFact::VARIANTS).map(|(name, _)| name);
        let units = spelt(UnitFact::VARIANTS).map(|(name, _)| name);
        let contexts = spelt(SceneFact::VARIANTS).map(|(name, _)| name);
        provinces.chain(units).chain(contexts)
    }
}

fn spelt<T: Copy + Into<&'static str>>(all: &'static [T]) -> impl Iterator<Item = (String, T)> {
    all.iter().map(|&one| (one.into().to_owned(), one))
}
