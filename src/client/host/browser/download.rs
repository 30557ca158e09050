//! All the player's files as one zip, laid out as the desktop game's folder is.

use std::error::Error;
use std::io::{self, Cursor};
use std::path::Path;
use std::slice;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use jiff::civil;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::page;
use crate::client::prelude::*;
use crate::files::{storage, write_atomic};
use crate::jobs::message::Bytes;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, deliver.run_if(resource_exists::<Packing>));
}

#[derive(Resource)]
struct Packing(Job<Result<Bytes, String>>);

pub fn my_files_button(ui: &mut Ui, shell: &mut Shell) {
    let about = "All your games, wars and settings, as a zip whose files the desktop game opens";
    let button = ui.button("Download my files").named("download-all");
    if !button.on_hover_text(about).clicked() {
        return;
    }
    shell.saver.flush();
    let home = shell.home.data("");
    if !storage::exists(&home) {
        return shell.say("Nothing has been saved yet.");
    }
    let job = Job::spawn_reading(slice::from_ref(&home), home.clone(), |home, _| {
        pack(&home).map(Bytes).map_err(|error| error.to_string())
    });
    shell.commands.insert_resource(Packing(job));
    ui.request_repaint();
}

fn deliver(mut shell: Shell, mut packing: ResMut<Packing>) {
    let Some(packed) = packing.0.poll(&shell.context()) else {
        return;
    };
    shell.commands.remove_resource::<Packing>();
    if let Some(Bytes(zip)) = packed.ok().and_then(|packed| shell.or_warn(packed)) {
        let name = format!("omenfall-{}.zip", jiff::ZonedDateTime::now().date());
        let written = write_atomic(&Path::new(&page::downloads()).join(&name), &zip);
        if shell.or_warn(written).is_some() {
            shell.say(format!("Your files are among the downloads, as {name}"));
        }
    }
}

fn pack(home: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for path in storage::files_under(home) {
        // Lists of saves are in order of these dates.
        let options =
            SimpleFileOptions::default().last_modified_time(date_of(&path).unwrap_or_default());
        zip.start_file(path.to_string_lossy(), options)?;
        io::copy(&mut storage::open(&path)?, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn date_of(path: &Path) -> Option<DateTime> {
    let time: civil::DateTime = jiff::ZonedDateTime::try_from(storage::modified(path)?)
        .ok()?
        .into();
    let parts = [
        time.month(),
        time.day(),
        time.hour(),
        time.minute(),
        time.second(),
    ];
    let [month, day, hour, minute, second] = parts.map(i8::unsigned_abs);
    DateTime::from_date_and_time(time.year().unsigned_abs(), month, day, hour, minute, second).ok()
}
