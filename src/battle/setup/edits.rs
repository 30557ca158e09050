//! What edits and items make of a type of unit.

use std::sync::Arc;

use super::{Id, Setup};
use crate::battle::{Commander, Edits, Loadout, Profile, Side, Unit, magic};

impl Setup {
    /// The changed unit, and its loadout, which still names the plain type.
    pub(super) fn apply_edits(
        &self,
        plain: Id<Unit>,
        side: Side,
        edits: &Edits,
        commander: Option<&Commander>,
    ) -> (Unit, Loadout) {
        let mut unit = self.units[plain].clone();
        for (&stat, &value) in &edits.stats {
            *unit.stat_mut(stat) = value;
        }
        unit.traits.extend(&edits.traits);
        unit.age = edits.age.unwrap_or(unit.age);
        let mut items = Vec::new();
        if let Some(commander) = commander {
            if let Some(paths) = commander.paths {
                (unit.paths, unit.random_paths) = (paths, Vec::new());
            }
            items = magic::equip(&mut unit, commander, &self.roster);
        }
        let inborn = unit
            .afflictions
            .iter()
            .filter(|affliction| !edits.afflictions.contains(affliction));
        let mut loadout = Loadout {
            stars: edits.stars,
            afflictions: inborn.chain(&edits.afflictions).copied().collect(),
            wounds: edits.wounds,
            is_starving: edits.starving,
            ..Loadout::of_unit(self, &unit, plain, side)
        };
        loadout.boons.extend(items.into_iter().map(Arc::new));
        (unit, loadout)
    }

    /// The card of a unit that is in neither army. Its edits must be possible ones.
    pub fn card_of(
        &self,
        plain: Id<Unit>,
        edits: &Edits,
        commander: Option<&Commander>,
    ) -> Profile {
        let (unit, loadout) = self.apply_edits(plain, Side::Wild, edits, commander);
        Profile::of_unit(self, &unit, loadout)
    }
}
