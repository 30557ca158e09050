//! Where the pools and the losses of a fight by dice come from, in words.

use crate::text::counted;

/// "31 units, who won 62 of 100 trial battles".
pub fn dice_basis(units: u32, wins: u32, trials: u32) -> String {
    let units = counted(units as usize, "unit");
    format!("Size and STR stand for {units} that won {wins} of {trials} trial battles")
}

/// `costlier_than` is the percent of such victories that cost less, if a trial battle was one.
pub fn dice_losses(winner: &str, costlier_than: Option<u32>) -> String {
    match costlier_than {
        Some(percent) => format!(
            "With these dice, {percent} in 100 of {winner}’s wins cost less than this one. \
             The dead are those of a trial battle that it won at a like cost."
        ),
        None => format!(
            "{winner} won no trial battle, so each side loses the share of its troops that it lost \
             of its size."
        ),
    }
}
