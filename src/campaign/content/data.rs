//! The sections of a `Lore` file, which holds the campaign's own content.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::characters::Character;
use super::commanders::{FirstArmy, Hero, Names};
use super::economy::{Band, Economy, FortKind, ItemRecipe, People, SiteKind};
use super::events::RandomEvent;
use super::gods::{GodDesign, GodForm};
use super::ground::PlaceNames;
use super::planes::PlaneHazards;
use super::rituals::{Influence, Ritual, UnitMagic};
use super::talents::Talent;
use super::thrones::ThroneKind;
use super::traditions::Tradition;
use crate::files::{Document, Version};

/// Declares each section once, for both reading and merging.
macro_rules! data {
    (
        lists { $($(#[$list_doc:meta])* $list:ident: $member:ty,)+ }
        entries { $($(#[$entry_doc:meta])* $section:ident: $entry:ty = $what:literal,)* }
    ) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(rename = "Lore", deny_unknown_fields)]
        pub struct CampaignData {
            pub version: Version<{ CampaignData::VERSION }>,
            #[serde(default, skip_serializing_if = "crate::files::is_default")]
            pub economy: Economy,
            /// Earlier lore has this section, which no rule reads.
            #[serde(default, skip_serializing)]
            pub dice_classes: serde::de::IgnoredAny,
            $(
                $(#[$list_doc])*
                #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
                pub $list: BTreeMap<String, Vec<$member>>,
            )+
            $(
                $(#[$entry_doc])*
                #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
                pub $section: BTreeMap<String, $entry>,
            )*
        }

        impl CampaignData {
            /// Adds all of `other`. Lists grow and entries are replaced; returns the latter's names.
            pub fn merge(&mut self, other: Self) -> Vec<String> {
                $(for (name, members) in other.$list {
                    self.$list.entry(name).or_default().extend(members);
                })+
                let replaced: [Vec<String>; _] =
                    [$(crate::battle::merge_entries($what, &mut self.$section, other.$section),)*];
                let mut replaced = replaced.concat();
                if !crate::files::is_default(&other.economy) && other.economy != self.economy {
                    self.economy = other.economy;
                    replaced.push("the economy".into());
                }
                replaced
            }
        }
    };
}

data! {
    lists {
        /// By unit.
        talents: Talent,
        /// By item.
        item_talents: Talent,
        /// By nation.
        traditions: Tradition,
        /// By nation or people: commanders that it recruits only in a campaign.
        extra_commanders: String,
    }
    entries {
        forts: FortKind = "fort",
        sites: SiteKind = "site",
        peoples: People = "people",
        /// By item.
        recipes: ItemRecipe = "recipe",
        bands: Band = "band",

        /// By unit.
        god_forms: GodForm = "god form",
        god_designs: GodDesign = "god design",
        /// By blessing, the percentage of their years that the sacred skip.
        bless_slow_ageing: i32 = "slow ageing of",
        thrones: ThroneKind = "throne",
        /// By nation.
        names: Names = "names",
        /// By unit.
        heroes: Hero = "hero",
        /// What a commander of each unit rises as, a month after its death.
        mummies: String = "mummy",
        planes: PlaneHazards = "plane",
        events: RandomEvent = "event",

        /// What a piece of body armour takes off a map move, where its weight does not say.
        armour_burdens: i32 = "armour burden",

        rituals: Ritual = "ritual",
        influences: Influence = "influence",
        /// By unit.
        natures: UnitMagic = "nature of",

        /// By nation.
        first_armies: FirstArmy = "first army",
        tongues: PlaceNames = "tongue",
        characters: Character = "character",
    }
}

impl Document for CampaignData {
    const KIND: &'static str = "Lore";
    const VERSION: u32 = 2;
}
