//! The game's dice, in the unsigned numbers that the war table counts with.

use crate::dice::Dice;

pub trait DiceExt {
    /// 1 to `faces`.
    fn roll(&mut self, faces: u32) -> u32;

    fn face(&mut self, faces: u8) -> u8 {
        self.roll(faces.into()) as u8
    }

    /// One item of a list that is not empty.
    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.roll(items.len() as u32) as usize - 1]
    }
}

impl DiceExt for Dice {
    fn roll(&mut self, faces: u32) -> u32 {
        self.below(faces as usize) as u32 + 1
    }
}
