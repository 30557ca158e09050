//! The player's settings: applied at once, and saved as they change.

mod binding;
mod dialog;
mod hotkeys;
mod keyboard;
mod keys_page;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::window::{Monitor, MonitorSelection, PrimaryWindow, WindowMode};

use crate::client::Screen;
use crate::client::shell::ToastSender;
use crate::files::{Home, SaveKey, Saver, SettingsFile};
use crate::jobs::locked;
pub use binding::{Binding, OpenMenu};
pub use dialog::SettingsPage;
pub use hotkeys::Hotkey;
pub use keyboard::Keyboard;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(dialog::plugin);
    app.add_systems(OnExit(Screen::Loading), fit_monitor);
    app.add_systems(Update, (note_window_size, set_window_mode).chain());
    app.add_systems(Last, save_changes);
}

pub type Settings = SettingsFile<BTreeMap<Hotkey, Vec<Binding>>>;

const MIN_WINDOW: Vec2 = Vec2::new(1024.0, 600.0);
/// What a title bar and a task bar take from a monitor, at most.
const DESKTOP_BARS: Vec2 = Vec2::new(0.0, 90.0);
const MAX_WINDOW_SIDE: f32 = 8192.0;

fn window_mode(settings: &Settings) -> WindowMode {
    if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    }
}

/// The main window, as it was left.
pub fn window(settings: &Settings) -> Window {
    let size = Vec2::from(settings.window.map(f32::from));
    let size = size.clamp(MIN_WINDOW, Vec2::splat(MAX_WINDOW_SIDE));
    Window {
        title: "Omenfall".into(),
        name: Some("omenfall".into()),
        resolution: size.as_uvec2().into(),
        resize_constraints: WindowResizeConstraints {
            min_width: MIN_WINDOW.x,
            min_height: MIN_WINDOW.y,
            ..default()
        },
        ..default()
    }
}

/// Shrinks a window that no monitor could hold, as the first one on a small laptop is.
fn fit_monitor(mut window: Single<&mut Window, With<PrimaryWindow>>, monitors: Query<&Monitor>) {
    let in_points =
        |monitor: &Monitor| monitor.physical_size().as_vec2() / monitor.scale_factor as f32;
    let largest = monitors.iter().map(in_points).reduce(Vec2::max);
    if let Some(monitor) = largest.filter(|&monitor| window.size().cmpgt(monitor).any()) {
        let size = window.size().min(monitor - DESKTOP_BARS).max(MIN_WINDOW);
        window.resolution.set(size.x, size.y);
    }
}

fn note_window_size(window: Single<&Window, With<PrimaryWindow>>, mut settings: ResMut<Settings>) {
    let size = window.size().to_array().map(|side| side as u16);
    if window.mode == WindowMode::Windowed && !settings.full_screen && settings.window != size {
        settings.bypass_change_detection().window = size;
    }
}

fn set_window_mode(mut window: Single<&mut Window, With<PrimaryWindow>>, settings: Res<Settings>) {
    if window.mode != window_mode(&settings) {
        window.mode = window_mode(&settings);
    }
}

/// The settings as they were last handed to the saver, and as it last wrote them.
struct SettingsOnDisk {
    key: SaveKey,
    submitted: Settings,
    written: Arc<Mutex<Settings>>,
}

fn save_changes(
    settings: Res<Settings>,
    home: Res<Home>,
    saver: Res<Saver>,
    sender: Res<ToastSender>,
    mut saved: Local<Option<SettingsOnDisk>>,
) {
    let saved = saved.get_or_insert_with(|| SettingsOnDisk {
        key: SaveKey::new(),
        submitted: settings.clone(),
        written: Arc::new(settings.clone().into()),
    });
    if saved.submitted == *settings {
        return;
    }
    saved.submitted = settings.clone();
    let (current, written) = (settings.clone(), Arc::clone(&saved.written));
    let (store, sender) = (Settings::store(&home), sender.clone());
    saver.submit(saved.key, None, move || {
        let (mut written, mut notices) = (locked(&written), Vec::new());
        let stored = store.update(&mut notices, |stored| {
            stored.adopt_changes(&written, &current)
        });
        notices.iter().for_each(|notice| sender.send(notice.into()));
        stored.map(|_| written.clone_from(&current))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Document;

    #[test]
    fn version_1_opens_whole() {
        let stored = include_str!("../../../tests/fixtures/settings-1.ron");
        let settings = Settings::parse(&crate::files::Source::new("settings.ron", stored)).unwrap();
        assert_eq!(
            (settings.ui_scale(), settings.pause(1.0), settings.window),
            (1.5, 0.5, [1920, 1080])
        );
        assert!(settings.reduced_motion && settings.colour_blind && settings.full_screen);
        assert!(settings.confirm_moves && !settings.hand_over);
        assert_eq!(
            (
                settings.effects_volume_percent,
                settings.ambience_volume_percent
            ),
            (40, 0)
        );
        assert_eq!(
            Hotkey::Undo.bindings(&settings)[0].to_string(),
            "Ctrl+Shift+U"
        );
        assert_eq!(Hotkey::FlipBoard.bindings(&settings), []);
        assert!(settings.blood && !settings.low_quality);
    }

    #[test]
    fn version_2_opens_whole() {
        let stored = include_str!("../../../tests/fixtures/settings-2.ron");
        let settings = Settings::parse(&crate::files::Source::new("settings.ron", stored)).unwrap();
        assert!(!settings.blood && settings.low_quality);
        assert_eq!(Hotkey::Details.bindings(&settings)[0].to_string(), "I");
    }

    #[test]
    fn a_changed_file_of_version_1_becomes_version_2() {
        let before = Settings {
            version: 1,
            ..default()
        };
        let mut stored = before.clone();
        stored.adopt_changes(
            &before,
            &Settings {
                blood: false,
                ..before.clone()
            },
        );
        assert_eq!((stored.version, stored.blood), (2, false));
    }

    #[test]
    fn a_change_keeps_what_another_copy_changed() {
        let before = Settings::default();
        let mut stored = Settings {
            colour_blind: true,
            ..before.clone()
        };
        let mut after = Settings {
            ui_scale_percent: 150,
            ..before.clone()
        };
        after.keys.insert(Hotkey::Undo, vec!["U".parse().unwrap()]);
        stored.adopt_changes(&before, &after);
        assert_eq!(
            stored,
            Settings {
                colour_blind: true,
                ..after
            }
        );
    }
}
