//! Magic items.

use std::collections::BTreeMap;

use super::gaps::Gaps;
use super::{Converter, path, paths, shown_name, traits};
use crate::battle::import::catalogue::{Id, Named};
use crate::battle::import::commands::Section;
use crate::battle::import::content::{self, Mask, Values};
use crate::battle::import::supplements::SUPPLEMENTS;
use crate::battle::magic::{BearerLimit, Gems, Item, ItemKind};
use crate::battle::{Affliction, Trait};

const MAX_RETINUES: usize = 10;

/// In the order of the paths.
const GEM_COLUMNS: &str = "tmpfiregems tmpairgems tmpwatergems tmpearthgems tmpastralgems \
    tmpdeathgems tmpnaturegems tmpbloodslaves";

const AFFLICTIONS: [(&str, Affliction); 8] = [
    ("curse", Affliction::Cursed),
    ("disease", Affliction::Diseased),
    ("chestwound", Affliction::ChestWound),
    ("feeblemind", Affliction::Feebleminded),
    ("mute", Affliction::Mute),
    ("nhwound", Affliction::NeverHealingWound),
    ("crippled", Affliction::Crippled),
    ("loseeye", Affliction::LostEye),
];

/// The gems that forging takes, by the level of the path.
const FORGING_GEMS: [u16; 6] = [0, 5, 10, 15, 25, 40];
const GOLD_PER_GEM: u16 = 5;

impl Converter<'_> {
    pub(super) fn items(&self) -> BTreeMap<String, Item> {
        let convert = |(id, entry): (Id, &Named<content::Item>)| {
            let (key, mut gaps) = (self.item_keys[&id].clone(), Gaps::default());
            let mut item = self.item(&entry.value, &mut gaps);
            item.name = shown_name(&entry.name, &key);
            item.pair = self.pair(id);
            item.unmodelled = self.listed(entry, gaps);
            (key, item)
        };
        self.content.items.iter().map(convert).collect()
    }

    /// Only the first of the two has it, so that its traits count once.
    fn pair(&self, id: Id) -> Option<(String, Vec<Trait>)> {
        let mut pairs = SUPPLEMENTS.pairs.iter();
        let ((_, other), traits) = pairs.find(|((first, _), _)| *first == id)?;
        Some((self.item_keys.get(other)?.clone(), traits.clone()))
    }

    fn item(&self, item: &content::Item, gaps: &mut Gaps) -> Item {
        let values = &item.values;
        let mut traits = traits::traits(Section::Item, values, gaps);
        // In the table these two are flags for the spells of the same name.
        traits.extend(values.has("antimagic").then_some(Trait::MagicResistance(4)));
        traits.extend(match values.get("fireshield") {
            0 => None,
            1 => Some(Trait::FireShield(9)),
            value => Some(Trait::FireShield(gaps.fit("fireshield", value, 0..=999))),
        });
        let armour = Some(values.get("armor")).filter(|&id| id != 0);
        let pieces = armour.map(|id| self.pieces(id, gaps)).unwrap_or_default();
        if pieces.len() > 1 {
            gaps.note("protection everywhere on top of its own");
        }
        let mut retinue = self.retinues(&item.links, gaps);
        gaps.fit_list("retinues", &mut retinue, MAX_RETINUES);
        // A spell with no key is a ritual, which has no place in a battle.
        let spell = |column| self.spell_keys.get(&item.links.get(column)?).cloned();
        gaps.note_if(item.lacks_spell, "all or part of its spell");
        let repeats = values.get("autospellrepeat");
        gaps.note_if(repeats > 1, "casting its spell more than once a round");
        let (opening_spell, round_spell) = match (spell("startbattlespell"), repeats) {
            (repeated @ Some(_), 1..) => (None, repeated),
            (once, _) => (once, spell("autocombatspell")),
        };
        let (worn, icon) = slot(&item.slot);
        let borne = AFFLICTIONS
            .into_iter()
            .filter(|(column, _)| values.has(column));
        Item {
            icon: icon.to_owned(),
            worn,
            gold: (["mainlevel", "secondarylevel"].into_iter())
                .map(|column| forging_gems(values.get(column)) * GOLD_PER_GEM)
                .sum(),
            weapon: Some(values.get("weapon"))
                .filter(|&id| id != 0)
                .and_then(|id| self.weapon_key(id)),
            armour: pieces.into_iter().next().map(|(key, _)| key),
            traits,
            boost: paths(values, gaps),
            gems: gems(values, gaps),
            blesses: values.has("bless"),
            afflictions: borne.map(|(_, affliction)| affliction).collect(),
            opening_spell,
            round_spell,
            spell: spell("itemspell"),
            retinue,
            only_for: bearers(values, gaps),
            ..Item::default()
        }
    }
}

fn forging_gems(level: i64) -> u16 {
    FORGING_GEMS[level.clamp(0, 5) as usize]
}

/// Where an item of this type goes, and its icon.
fn slot(kind: &str) -> (ItemKind, &'static str) {
    match kind {
        "1-h wpn" => (ItemKind::OneHand, "broadsword"),
        "2-h wpn" => (ItemKind::TwoHands, "battle-axe"),
        "shield" => (ItemKind::Shield, "shield"),
        "helm" => (ItemKind::Helmet, "visored-helm"),
        "crown" => (ItemKind::Crown, "crown"),
        "armor" => (ItemKind::Body, "breastplate"),
        "boots" => (ItemKind::Feet, "boots"),
        _ => (ItemKind::Misc, "gem-pendant"),
    }
}

fn gems(values: &Values, gaps: &mut Gaps) -> Gems {
    let count =
        |(number, column)| Some((path(number)?, gaps.fit("gems", values.get(column), 0..=30)));
    (0..)
        .zip(GEM_COLUMNS.split_whitespace())
        .filter_map(count)
        .collect()
}

fn bearers(values: &Values, gaps: &mut Gaps) -> Vec<BearerLimit> {
    let barred = Mask(values.get("cannotwear"));
    let mut limit = |column| {
        values
            .has(column)
            .then(|| gaps.fit(column, values.get(column), 1..=99))
    };
    let limits = [
        (barred.has(1) || values.has("nomounted")).then_some(BearerLimit::OnFoot),
        (barred.has(29) || values.has("onlycoldblood")).then_some(BearerLimit::ColdBlooded),
        (barred.has(30) || values.has("noinanim")).then_some(BearerLimit::Animate),
        limit("minsizetoequip").map(BearerLimit::SizeFrom),
        limit("maxsizetoequip").map(BearerLimit::SizeUpTo),
        limit("minstrtoequip").map(BearerLimit::StrengthFrom),
    ];
    limits.into_iter().flatten().collect()
}
