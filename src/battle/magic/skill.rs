//! What skill in magic adds to a unit besides its spells.

use super::{Path, Paths};
use crate::battle::data::{Boon, Trait};

/// From this level a path hardens its mage against its own element.
const MIN_RESISTING_LEVEL: i16 = 3;

/// The leadership and the resistances that a unit's paths give it.
pub fn path_bonuses(paths: Paths) -> Option<Boon> {
    let mut traits = Vec::new();
    for (path, level) in paths.iter() {
        let level = i16::from(level);
        traits.extend(leadership(path, level));
        traits.extend(resistance_from(path, level).filter(|_| level >= MIN_RESISTING_LEVEL));
    }
    (!traits.is_empty()).then(|| Boon {
        name: "Magic skill".into(),
        traits,
    })
}

fn leadership(path: Path, level: i16) -> Vec<Trait> {
    let of_magic_beings = Trait::MagicLeadership(5 * level);
    match path {
        Path::Fire => vec![Trait::Leadership(5 * level), of_magic_beings],
        Path::Blood => vec![Trait::UndeadLeadership(5 * level), of_magic_beings],
        Path::Death => vec![Trait::UndeadLeadership(30 * level)],
        Path::Astral => vec![Trait::MagicLeadership(10 * level)],
        Path::Air | Path::Water | Path::Earth | Path::Nature => vec![of_magic_beings],
        Path::Holy => Vec::new(),
    }
}

fn resistance_from(path: Path, level: i16) -> Option<Trait> {
    let resistance = 2 * level - 1;
    match path {
        Path::Fire => Some(Trait::FireResistance(resistance)),
        Path::Air => Some(Trait::ShockResistance(resistance)),
        Path::Water => Some(Trait::ColdResistance(resistance)),
        Path::Nature => Some(Trait::PoisonResistance(resistance)),
        Path::Earth => Some(Trait::Protection(level)),
        Path::Astral | Path::Death | Path::Blood | Path::Holy => None,
    }
}
