//! Where each side stands thickest, mapped once a round so that no caster scans the field.

use std::cmp::Reverse;

use strum::{EnumCount, VariantArray};

use crate::battle::{Ability, Fight, Flag, Side, Square, Squares, UnitId};
use crate::set::Set;

/// Those whom a spell can be limited to. Each has its own list, so that a few are found among many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub(super) enum TargetClass {
    Anyone,
    Sacred,
    Unholy,
    Animals,
    MagicBeings,
    Inanimate,
    Mages,
}

impl TargetClass {
    pub fn of(flags: Set<Flag>) -> Self {
        let limits = [
            (Flag::OnlySacred, Self::Sacred),
            (Flag::OnlyUnholy, Self::Unholy),
            (Flag::OnlyAnimals, Self::Animals),
            (Flag::OnlyMagicBeings, Self::MagicBeings),
            (Flag::OnlyInanimate, Self::Inanimate),
        ];
        limits
            .into_iter()
            .find(|&(flag, _)| flags.has(flag))
            .map_or(Self::Anyone, |(_, class)| class)
    }

    fn includes(self, fight: &Fight, unit: UnitId) -> bool {
        let profile = fight.profile(unit);
        match self {
            Self::Anyone => true,
            Self::Sacred => profile.has(Ability::Sacred),
            Self::Unholy => profile.is_unholy(),
            Self::Animals => profile.has(Ability::Animal),
            Self::MagicBeings => profile.has(Ability::MagicBeing),
            Self::Inanimate => profile.has(Ability::Inanimate),
            Self::Mages => fight.magic.mages.contains_key(&unit),
        }
    }
}

/// An occupied square, by one of its units. Units move, so the map follows them and not the ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub unit: UnitId,
    /// Where it stood when the map was made.
    pub square: Square,
}

/// One class of one side: its squares from the most crowded down, and the same as a set.
#[derive(Clone, Debug)]
struct Crowd {
    spots: Vec<Spot>,
    squares: Squares,
}

/// By side and class. Each is mapped when it is first asked for.
#[derive(Clone, Debug, Default)]
pub(super) struct Crowds([[Option<Crowd>; TargetClass::COUNT]; Side::ALL.len()]);

impl Crowds {
    pub fn spots(&self, side: Side, class: TargetClass) -> &[Spot] {
        let crowd = self.0[side as usize][class as usize].as_ref();
        crowd.map_or(&[], |crowd| &crowd.spots)
    }

    /// The nearest of the spots' squares, as they were mapped.
    pub fn nearest(&self, side: Side, class: TargetClass, from: Square) -> Option<Square> {
        self.0[side as usize][class as usize]
            .as_ref()?
            .squares
            .nearest(from)
    }
}

/// Makes sure that this round's map has a class of a side.
pub(super) fn map_side(fight: &mut Fight, side: Side, class: TargetClass) {
    if fight.magic.crowds.0[side as usize][class as usize].is_some() {
        return;
    }
    let spots: Vec<Spot> = match class {
        TargetClass::Anyone => by_crowding(fight, side),
        _ => {
            map_side(fight, side, TargetClass::Anyone);
            let member = |spot: &Spot| {
                let square = fight.square(spot.unit);
                let unit = *fight
                    .grid
                    .units(square)
                    .iter()
                    .find(|&&unit| class.includes(fight, unit))?;
                Some(Spot { unit, square })
            };
            fight
                .magic
                .crowds
                .spots(side, TargetClass::Anyone)
                .iter()
                .filter_map(member)
                .collect()
        }
    };
    let mut squares = Squares::new(fight.field());
    spots.iter().for_each(|spot| squares.insert(spot.square));
    fight.magic.crowds.0[side as usize][class as usize] = Some(Crowd { spots, squares });
}

fn by_crowding(fight: &mut Fight, side: Side) -> Vec<Spot> {
    let grid = &fight.grid;
    let heads = |square: Square| {
        if grid.holder(square) == Some(side) {
            grid.units(square).len()
        } else {
            0
        }
    };
    let mut spots: Vec<(usize, Spot)> = grid
        .held_by(side)
        .map(|square| {
            (
                square.block(1).map(heads).sum(),
                Spot {
                    unit: grid.units(square)[0],
                    square,
                },
            )
        })
        .collect();
    // A great army is equally thick in many places, and all its foes must not pick the same one.
    fight.dice.shuffle(&mut spots);
    spots.sort_by_key(|&(crowd, _)| Reverse(crowd));
    spots.into_iter().map(|(_, spot)| spot).collect()
}
