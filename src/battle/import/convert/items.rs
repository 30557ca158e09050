//! Magic items.

use std::collections::BTreeMap;

use super::{Converter, Gaps, path, shown_name, traits};
use crate::battle::import::catalogue::{Id, Named};
use crate::battle::import::content::{self, Mask, Values};
use crate::battle::magic::{BearerLimit, Gems, Item, ItemKind};
use crate::battle::{Affliction, Trait};

const READ_HERE: &str = "constlevel weapon armor bless antimagic fireshield curse disease \
    chestwound feeblemind cannotwear minsizetoequip maxsizetoequip minstrtoequip retinue \
    batstartsum2 batstartsum3 batstartsum5d6";

/// In the order of the paths.
const GEM_COLUMNS: &str = "tmpfiregems tmpairgems tmpwatergems tmpearthgems tmpastralgems \
    tmpdeathgems tmpnaturegems tmpbloodslaves";

const AFFLICTIONS: [(&str, Affliction); 4] = [
    ("curse", Affliction::Cursed),
    ("disease", Affliction::Diseased),
    ("chestwound", Affliction::ChestWound),
    ("feeblemind", Affliction::Feebleminded),
];

/// The gems that forging takes, by the level of the path.
const FORGING_GEMS: [u16; 6] = [0, 5, 10, 15, 25, 40];
const GOLD_PER_GEM: u16 = 5;

impl Converter<'_> {
    pub(super) fn items(&self) -> BTreeMap<String, Item> {
        let convert = |(id, item): (Id, &Named<content::Item>)| {
            let key = self.item_keys[&id].clone();
            let name = shown_name(&item.name, &key);
            (
                key,
                Item {
                    name,
                    ..self.item(&item.value)
                },
            )
        };
        self.content.items.iter().map(convert).collect()
    }

    fn item(&self, item: &content::Item) -> Item {
        let (mut gaps, values) = (Gaps::default(), &item.values);
        let mut traits = traits::traits(values, &[READ_HERE, GEM_COLUMNS], &mut gaps);
        // Here these two are flags for the spells of the same name.
        traits.extend(values.has("antimagic").then_some(Trait::MagicResistance(4)));
        traits.extend(values.has("fireshield").then_some(Trait::FireShield(9)));
        let armour = Some(values.get("armor")).filter(|&id| id != 0);
        let pieces = armour
            .map(|id| self.pieces(id, &mut gaps))
            .unwrap_or_default();
        if pieces.len() > 1 {
            gaps.note("protection everywhere on top of its own");
        }
        let mut retinue = Vec::new();
        for (column, id) in values.iter() {
            let column = if column == "retinue" {
                "batstartsum1"
            } else {
                column
            };
            if column.starts_with("batstartsum") {
                match self.retinue(column, id) {
                    Some(followers) => retinue.push(followers),
                    None => gaps.note("a retinue drawn from a group"),
                }
            }
        }
        // A spell with no key is a ritual, which has no place in a battle.
        let spell = |column| self.spell_keys.get(item.spells.get(column)?).cloned();
        let (worn, icon) = slot(&item.slot);
        let borne = AFFLICTIONS
            .into_iter()
            .filter(|(column, _)| values.has(column));
        Item {
            icon: icon.to_owned(),
            worn,
            gold: item
                .forging
                .iter()
                .map(|&level| forging_gems(level) * GOLD_PER_GEM)
                .sum(),
            weapon: Some(values.get("weapon"))
                .filter(|&id| id != 0)
                .and_then(|id| self.weapon_key(id)),
            armour: pieces.into_iter().next().map(|(key, _)| key),
            traits,
            boost: gaps.paths(values),
            gems: gems(values, &mut gaps),
            blesses: values.has("bless"),
            afflictions: borne.map(|(_, affliction)| affliction).collect(),
            opening_spell: spell("startbattlespell"),
            round_spell: spell("autocombatspell"),
            spell: spell("itemspell"),
            retinue,
            only_for: bearers(values, &mut gaps),
            unmodelled: gaps.0,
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
        barred.has(1).then_some(BearerLimit::OnFoot),
        barred.has(29).then_some(BearerLimit::ColdBlooded),
        barred.has(30).then_some(BearerLimit::Animate),
        limit("minsizetoequip").map(BearerLimit::SizeFrom),
        limit("maxsizetoequip").map(BearerLimit::SizeUpTo),
        limit("minstrtoequip").map(BearerLimit::StrengthFrom),
    ];
    limits.into_iter().flatten().collect()
}
