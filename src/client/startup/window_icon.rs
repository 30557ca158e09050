//! The icon in the title bar and task bar. Wayland and macOS take theirs from the package instead.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use tiny_skia::Pixmap;
use winit::window::Icon;

const PICTURE: &[u8] = include_bytes!("../../../assets/icons/omenfall.png");

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon);
}

/// The marker keeps this on the main thread, which alone has the windows.
fn set_icon(mut created: MessageReader<WindowCreated>, _: NonSendMarker) -> Result {
    for WindowCreated { window } in created.read() {
        let picture = Pixmap::decode_png(PICTURE)?;
        let (width, height) = (picture.width(), picture.height());
        let icon = Icon::from_rgba(picture.take_demultiplied(), width, height)?;
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(*window) {
                window.set_window_icon(Some(icon));
            }
        });
    }
    Ok(())
}
