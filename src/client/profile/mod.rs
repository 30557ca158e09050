//! Reading and writing the players' profiles from any screen.

use super::prelude::Shell;
use crate::chess::profile::{Profile, Profiles};

/// Reads the file, so call it on entering a screen and not in each frame.
pub fn load(shell: &mut Shell) -> Profiles {
    let mut notices = Vec::new();
    let profiles = Profiles::load(&shell.home, &mut notices);
    shell.announce(&notices);
    profiles
}

/// Changes the stored profiles at once. `None` if they could not be saved, which the player is told.
pub fn update(shell: &mut Shell, change: impl FnOnce(&mut Profiles)) -> Option<Profiles> {
    let mut notices = Vec::new();
    let saved = Profiles::update(&shell.home, &mut notices, change);
    shell.announce(&notices);
    shell.or_warn(saved)
}

/// Changes the current player's profile.
pub fn record(shell: &mut Shell, change: impl FnOnce(&mut Profile)) {
    update(shell, |profiles| change(profiles.current_mut()));
}
