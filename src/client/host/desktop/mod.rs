//! A desktop, with folders and a window that can be closed.

mod file_picker;

use std::path::Path;
use std::{env, fs, io};

use bevy_egui::egui::Ui;

use super::Link;
use crate::client::shell::{Leave, Shell};
pub use file_picker::FilePicker;

/// Whether a switch for tests, such as `OMENFALL_NO_BACKDROP`, is in the environment.
pub fn has_switch(name: &str) -> bool {
    env::var_os(name).is_some()
}

/// It is renamed into place so that a reader never sees half, but not synced: it is written every frame.
pub fn publish_report(path: &Path, report: &str) -> io::Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, report)?;
    fs::rename(partial, path)
}

pub fn quit_button(ui: &mut Ui, shell: &mut Shell) {
    // It stands where other screens have Menu, so a double click on that would end here.
    let quit = ui.button("Quit");
    if quit.clicked() && !quit.double_clicked() && !quit.triple_clicked() {
        shell.commands.write_message(Leave::Quit);
    }
}

pub fn my_files_button(ui: &mut Ui, shell: &mut Shell) {
    let folder = shell.home.data("");
    let button = ui.button("Open my folder");
    if button.on_hover_text(folder.display().to_string()).clicked() {
        let opened = fs::create_dir_all(&folder).and_then(|()| open::that_detached(&folder));
        if opened.is_err() {
            shell.warn(format!(
                "No file manager could be opened. Your files are in {}",
                folder.display()
            ));
        }
    }
}

/// A desktop has no address to link to.
pub fn link_button(_: &mut Ui, _about: &str, _: impl FnOnce() -> Option<Link>) {}
