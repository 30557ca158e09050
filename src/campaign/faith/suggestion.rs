//! Ready-made gods, fitted to the points that a ruler has.

use serde::{Deserialize, Serialize};

use super::design::liked_heat;
use super::{God, Scale};
use crate::battle::magic::{MAX_GOD_LEVEL, Path};
use crate::campaign::{Ruler, Rules};
use crate::dice::Dice;

/// The scales that spare points go to, the most useful first.
const SCALES_BY_WORTH: [Scale; 5] = [
    Scale::Order,
    Scale::Growth,
    Scale::Production,
    Scale::Magic,
    Scale::Luck,
];

/// A god that the lore suggests to a nation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub nation: String,
    pub about: String,
    pub god: God,
}

impl God {
    /// A sound design that spends its points, for the computer or as a player's starting point.
    pub fn suggested(
        rules: &Rules,
        nation: &str,
        ruler: &Ruler,
        is_disciple: bool,
        seed: u64,
    ) -> Self {
        let designs = rules.lore.god_designs.values();
        let mut drafts: Vec<_> = designs
            .filter(|design| design.nation == nation)
            .map(|design| design.god.clone())
            .collect();
        Dice::new(seed).shuffle(&mut drafts);
        drafts.push(Self::plainest(rules, nation));

        let is_sound = |god: &Self| god.check(rules, nation, ruler).is_ok();
        let affordable = drafts.into_iter().find_map(|draft| {
            let draft = if is_disciple {
                draft.as_disciple()
            } else {
                draft
            };
            std::iter::successors(Some(draft), |god| god.cheapened(rules)).find(is_sound)
        });
        let mut god = affordable.unwrap_or_default();
        while let Some(better) = god.improvements().find(is_sound) {
            god = better;
        }
        god
    }

    /// The nation's cheapest form, with nothing added.
    fn plainest(rules: &Rules, nation: &str) -> Self {
        let mut god = Self::default();
        god.scales.heat = liked_heat(rules, nation).clamp(-Scale::MOST, Scale::MOST);
        if let Some((name, _)) = Self::forms(rules, nation).min_by_key(|(_, form)| form.cost) {
            god.name = "The Nameless One".into();
            god.take_form(rules, name);
        }
        god
    }

    fn as_disciple(&self) -> Self {
        Self {
            name: self.name.clone(),
            form: self.form.clone(),
            paths: self.paths,
            is_disciple: true,
            ..Self::default()
        }
    }

    /// The same god a step cheaper. Scales go before paths, which the bless rests on.
    fn cheapened(&self, rules: &Rules) -> Option<Self> {
        let mut god = self.clone();
        let scales = SCALES_BY_WORTH.into_iter().rev();
        let scales = scales.filter(|scale| scale.of(self.scales) > -Scale::MOST);
        let best = scales.min_by_key(|scale| -scale.of(self.scales));
        if let Some(scale) = best.filter(|_| !self.is_disciple) {
            scale.shift(&mut god.scales, -1);
            return Some(god);
        }
        let innate = self.innate_paths(rules);
        let bought = self
            .paths
            .iter()
            .filter(|&(path, level)| level > innate[path]);
        let (path, _) = bought.max_by_key(|&(path, level)| level - innate[path])?;
        god.paths[path] -= 1;
        god.bless.clear();
        Some(god)
    }

    /// Each way of spending a little more, the best first.
    fn improvements(&self) -> impl Iterator<Item = Self> + use<> {
        let mut ways = Vec::new();
        let mut offer = |change: &dyn Fn(&mut Self)| {
            let mut god = self.clone();
            change(&mut god);
            if god != *self {
                ways.push(god);
            }
        };
        if !self.is_disciple {
            for scale in SCALES_BY_WORTH {
                offer(&|god| scale.shift(&mut god.scales, 1));
            }
            offer(&|god| god.dominion = (god.dominion + 1).min(Self::MOST_DOMINION));
        }
        let mut known: Vec<(Path, u8)> = self.paths.iter().collect();
        known.sort_by_key(|&(_, level)| level);
        for (path, level) in known {
            offer(&|god| god.paths[path] = (level + 1).min(MAX_GOD_LEVEL));
        }
        ways.into_iter()
    }
}
