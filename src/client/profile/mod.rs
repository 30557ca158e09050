//! The players' profiles: reading and writing them from any screen, and the page that shows one.

mod page;
mod records;

use bevy::prelude::*;
use bevy_egui::{EguiContext, PrimaryEguiContext};

use super::menu::forget_steps;
use super::prelude::Shell;
use super::shell::Toast;
use crate::chess::profile::{Profile, Profiles};
pub(super) use page::plugin;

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
    forget_steps(&shell.context());
    shell.announce(&notices);
    shell.or_warn(saved)
}

/// The same, from a command.
pub fn update_in(world: &mut World, change: impl FnOnce(&mut Profiles)) {
    let mut notices = Vec::new();
    let saved = Profiles::update(world.resource(), &mut notices, change);
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    for mut context in contexts.iter_mut(world) {
        forget_steps(context.get_mut());
    }
    let warning = saved.err().map(Toast::warning);
    world.write_message_batch(notices.iter().map(Toast::from).chain(warning));
}

/// Changes the current player's profile.
pub fn record(shell: &mut Shell, change: impl FnOnce(&mut Profile)) {
    update(shell, |profiles| change(profiles.current_mut()));
}
