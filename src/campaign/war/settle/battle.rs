//! Settling a fight by a tactical battle.

use super::{Account, Campaign, Fight, Force, Lot, Settlement};
use crate::battle::magic::Path;
use crate::battle::{Army, Fates, Level, Side, UnitEnd, fight_for_fates};
use crate::campaign::war::army::Roll;

impl Campaign {
    pub(super) fn give_battle(
        &mut self,
        fight: &Fight,
        forces: &[Force; 2],
        seed: u64,
    ) -> Settlement {
        let (level, fates, lots) = self.fight_out(fight, forces, seed);
        self.take_corpses(fight.province, fates.corpses_used as i32);
        Settlement {
            winner: fates.winner,
            lots,
            account: Account::Battle {
                level: Box::new(level),
                seed,
            },
        }
    }

    /// The battle and each body's lot in it, with nothing written to the map.
    pub(super) fn fight_out(
        &self,
        fight: &Fight,
        forces: &[Force; 2],
        seed: u64,
    ) -> (Level, Fates, [Vec<Lot>; 2]) {
        let (level, mut rolls) = self.level(fight, forces);
        let fates = fight_for_fates(&self.battle_setup(&level), seed);
        let lots = Side::ARMIES.map(|side| {
            let mut lots = vec![Lot::default(); forces[side as usize].fighters(self).len()];
            let roll = &mut rolls[side as usize];
            read_fates(&fates, side, level.army(side), roll, &mut lots);
            lots
        });
        (level, fates, lots)
    }
}

fn read_fates(fates: &Fates, side: Side, army: &Army, roll: &mut Roll, lots: &mut [Lot]) {
    roll.values_mut().for_each(|numbers| numbers.reverse());
    let mut slaves = fates.blood_slaves[side as usize];
    for fate in fates.units.iter().filter(|fate| fate.party.side == side) {
        let place = (fate.party.commander, fate.party.squad, fate.member);
        let Some(number) = roll.get_mut(&place).and_then(Vec::pop) else {
            continue;
        };
        let lot = &mut lots[number];
        (lot.end, lot.scars) = (Some(fate.end), Some(fate.lasting.clone()));
        if let (Some(commander), None, _) = place {
            let brought = army.commanders[commander].gems;
            let mut left = fate.lasting.gems.unwrap_or(brought);
            // The slaves who live go to the masters who do, the first first.
            let lives = matches!(
                fate.end,
                UnitEnd::Standing | UnitEnd::Fled | UnitEnd::SentHome
            );
            let kept = if lives {
                slaves.min(brought[Path::Blood].into())
            } else {
                0
            };
            (left[Path::Blood], slaves) = (kept as u8, slaves - kept);
            let spent = |(path, count): (Path, u8)| (path, count.saturating_sub(left[path]));
            lot.gems_spent = brought.iter().map(spent).collect();
        }
    }
}
