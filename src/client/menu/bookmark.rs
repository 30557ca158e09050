//! Keeping the menu's Continue button up to date.

use bevy::prelude::*;

use crate::client::prelude::*;
use crate::client::shell::{Toast, saving};
use crate::files::{Bookmark, Home, SaveKey, Saver};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Bookmark>().init_resource::<Bookmark>();
    app.add_systems(OnEnter(Screen::Menu), load.after(saving::flush));
    app.add_systems(Last, save);
}

fn load(home: Res<Home>, mut bookmark: ResMut<Bookmark>, mut toasts: MessageWriter<Toast>) {
    let mut notices = Vec::new();
    *bookmark = Bookmark::store(&home).load(&mut notices);
    toasts.write_batch(notices.iter().map(Toast::from));
}

fn save(
    home: Res<Home>,
    saver: Res<Saver>,
    mut placed: MessageReader<Bookmark>,
    key: Local<SaveKey>,
) {
    if let Some(latest) = placed.read().last().cloned() {
        let home = home.clone();
        saver.submit(*key, None, move || {
            latest.place_in(&home);
            Ok(())
        });
    }
}
