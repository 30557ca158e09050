//! Settling a fight by a tactical battle.

use super::settlement::{FighterResult, Settlement};
use crate::battle::magic::Path;
use crate::battle::{Army, Fates, Level, Side, UnitEnd, fight_for_fates};
use crate::campaign::rules::military::{self, FighterPlaces, Force};
use crate::campaign::state::{Campaign, Fight, FightDetails};

pub(super) fn settle(
    campaign: &mut Campaign,
    fight: &Fight,
    forces: &[Force; 2],
    seed: u64,
) -> Settlement {
    let (level, fates, results) = fight_out(campaign, fight, forces, seed);
    campaign.take_corpses(fight.province, fates.corpses_used as i32);
    Settlement {
        winner: fates.winner,
        results,
        account: FightDetails::Battle {
            level: Box::new(level),
            seed,
        },
    }
}

/// The battle and each fighter's result in it, with nothing written to the map.
pub(super) fn fight_out(
    campaign: &Campaign,
    fight: &Fight,
    forces: &[Force; 2],
    seed: u64,
) -> (Level, Fates, [Vec<FighterResult>; 2]) {
    let (level, mut rolls) = military::battle_level(campaign, fight, forces);
    let fates = fight_for_fates(&military::battle_setup(campaign, &level), seed);
    let results = Side::ARMIES.map(|side| {
        let mut results =
            vec![FighterResult::default(); forces[side as usize].fighters(campaign).len()];
        let roll = &mut rolls[side as usize];
        read_fates(&fates, side, level.army(side), roll, &mut results);
        results
    });
    (level, fates, results)
}

fn read_fates(
    fates: &Fates,
    side: Side,
    army: &Army,
    roll: &mut FighterPlaces,
    results: &mut [FighterResult],
) {
    roll.values_mut().for_each(|numbers| numbers.reverse());
    let mut slaves = fates.blood_slaves[side as usize];
    for fate in fates.units.iter().filter(|fate| fate.party.side == side) {
        let place = (fate.party.commander, fate.party.squad, fate.member);
        let Some(number) = roll.get_mut(&place).and_then(Vec::pop) else {
            continue;
        };
        let result = &mut results[number];
        (result.end, result.scars) = (Some(fate.end), Some(fate.lasting.clone()));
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
            result.gems_spent = brought.iter().map(spent).collect();
        }
    }
}
