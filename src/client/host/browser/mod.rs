//! A browser's page. `web/main.js` loads the game and calls [`start::play`].

mod download;
mod events;
mod file_picker;
mod page;
mod start;

use std::io;
use std::path::Path;

use bevy_egui::egui::Ui;

use super::Link;
use crate::client::shell::Shell;
use crate::client::shell::report::Named;
pub use download::my_files_button;
pub use file_picker::FilePicker;

/// Whether a switch for tests, such as `OMENFALL_NO_BACKDROP`, is in the address's query.
pub fn has_switch(name: &str) -> bool {
    page::has_switch(name)
}

/// Tests read it from the page, as `omenfall.report`.
pub fn publish_report(_: &Path, report: &str) -> io::Result<()> {
    page::publish_report(report);
    Ok(())
}

/// A tab is closed by the browser's own button.
pub fn quit_button(_: &mut Ui, _: &mut Shell) {}

/// `about` says what the link opens.
pub fn link_button(ui: &mut Ui, about: &str, link: impl FnOnce() -> Option<Link>) {
    let button = ui.button("Copy link").named("copy-link");
    if button.on_hover_text(about).clicked()
        && let Some(Ok(link)) = link().as_ref().map(serde_json::to_string)
    {
        page::share(&link);
    }
}
