//! The campaign's own content, as files hold it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Talent, Tradition};
use crate::battle::Version;
use crate::campaign::land;
use crate::files::Document;

/// Declares each section once, for both reading and merging.
macro_rules! lore {
    (
        lists { $($(#[$list_doc:meta])* $list:ident: $member:ty,)+ }
        entries { $($(#[$entry_doc:meta])* $section:ident: $entry:ty = $what:literal,)* }
    ) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Lore {
            pub version: Version,
            #[serde(default, skip_serializing_if = "crate::battle::is_default")]
            pub economy: land::Economy,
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

        impl Lore {
            /// Adds all of `other`. Lists grow and entries are replaced; returns the latter's names.
            pub fn merge(&mut self, other: Self) -> Vec<String> {
                $(for (name, members) in other.$list {
                    self.$list.entry(name).or_default().extend(members);
                })+
                let replaced: [Vec<String>; _] =
                    [$(crate::battle::merge_entries($what, &mut self.$section, other.$section),)*];
                let mut replaced = replaced.concat();
                if !crate::battle::is_default(&other.economy) && other.economy != self.economy {
                    self.economy = other.economy;
                    replaced.push("the economy".into());
                }
                replaced
            }
        }
    };
}

lore! {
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
        forts: land::FortKind = "fort",
        sites: land::SiteKind = "site",
        peoples: land::People = "people",
        /// By item.
        recipes: land::Recipe = "recipe",
        bands: land::Band = "band",

        /// By unit.
        god_forms: crate::campaign::faith::Form = "god form",
        god_designs: crate::campaign::faith::Design = "god design",
        thrones: crate::campaign::faith::Seat = "throne",
        /// By nation.
        names: crate::campaign::faith::Names = "names",
        /// By unit.
        heroes: crate::campaign::faith::Hero = "hero",
        /// What a commander of each unit rises as, a month after its death.
        mummies: String = "mummy",
        planes: crate::campaign::faith::Peril = "plane",
        events: crate::campaign::faith::Event = "event",

        /// What a piece of body armour takes off a map move, where its weight does not say.
        armour_burdens: i32 = "armour burden",
        /// By the id of a class at the war table, the armies that fight as that class.
        dice_classes: crate::campaign::war::Arm = "dice class",

        rituals: crate::campaign::magic::Ritual = "ritual",
        influences: crate::campaign::magic::Influence = "influence",
        /// By unit.
        natures: crate::campaign::magic::Nature = "nature of",

        /// By nation.
        first_armies: crate::campaign::FirstArmy = "first army",
        tongues: crate::campaign::map::Tongue = "tongue",
    }
}

impl Document for Lore {
    const KIND: &'static str = "Lore";
}
