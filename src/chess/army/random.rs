//! Armies made by chance.

use super::Army;
use crate::chess::{Catalogue, Kind, Square, Summon};
use crate::dice::Dice;

/// Enough exchanges that nothing is left of the cheapest army, with which a draw starts.
const EXCHANGES: usize = 600;
/// Enough draws that the dearest is seldom more than a few points under the budget.
const DRAWS: usize = 32;

impl Army {
    /// A legal army, unless `budget` is too small for any.
    pub fn random(catalogue: &Catalogue, budget: u32, seed: u64) -> Self {
        let blank = Self {
            name: "Random army".to_owned(),
            ..Self::default()
        };
        blank.filled(catalogue, budget, seed)
    }

    /// This draft with its empty squares filled from what is left of `budget`.
    ///
    /// Exchanging one recruit at a time makes all affordable armies equally likely.
    #[must_use]
    pub fn filled(&self, catalogue: &Catalogue, budget: u32, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut army = self.clone();
        army.crown(catalogue, &mut dice);
        let mut places: Vec<_> = army
            .gaps()
            .filter_map(|at| Place::new(at, catalogue))
            .collect();
        let mut cost = army.cost(catalogue)
            + places
                .iter()
                .map(|place| u32::from(place.recruit.cost))
                .sum::<u32>();
        for turn in (0..places.len()).cycle().take(EXCHANGES) {
            let place = &mut places[turn];
            let other = place.candidates[dice.below(place.candidates.len())];
            let exchanged = cost - u32::from(place.recruit.cost) + u32::from(other.cost);
            if exchanged <= budget {
                (place.recruit, cost) = (other, exchanged);
            }
        }
        army.units.extend(
            places
                .iter()
                .map(|place| (place.at, place.recruit.name.clone())),
        );
        army
    }

    /// The dearest of many fillings, for a player: points left unspent are morale given away.
    #[must_use]
    pub fn well_filled(&self, catalogue: &Catalogue, budget: u32, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        (0..DRAWS)
            .map(|_| self.filled(catalogue, budget, dice.bits()))
            .max_by_key(|army| army.cost(catalogue))
            .unwrap_or_default()
    }

    fn gaps(&self) -> impl Iterator<Item = Square> {
        Self::squares().filter(|at| !self.units.contains_key(at))
    }

    /// Puts a King, if there is none, as near the middle of the first rank as there is room.
    fn crown(&mut self, catalogue: &Catalogue, dice: &mut Dice) {
        let king = catalogue.summon(Summon::King, 0);
        let mut thrones: Vec<_> = self.gaps().filter(|&at| Self::fits(king, at)).collect();
        dice.shuffle(&mut thrones);
        let throne = thrones
            .into_iter()
            .min_by_key(|at| (2 * at.file()).abs_diff(7));
        if self.kings(catalogue).next().is_none() {
            self.units.extend(throne.map(|at| (at, king.name.clone())));
        }
    }
}

/// An empty square, with those who could fill it and the one who does for now.
struct Place<'a> {
    at: Square,
    candidates: Vec<&'a Kind>,
    recruit: &'a Kind,
}

impl<'a> Place<'a> {
    fn new(at: Square, catalogue: &'a Catalogue) -> Option<Self> {
        let kinds = catalogue.kinds().iter();
        let candidates: Vec<_> = kinds
            .filter(|kind| kind.recruitable && Army::fits(kind, at))
            .collect();
        let recruit = *candidates.iter().min_by_key(|kind| kind.cost)?;
        Some(Self {
            at,
            candidates,
            recruit,
        })
    }
}
