//! Borrows the system's fonts for letters that the game's own lack, such as a name in Chinese.
//!
//! Such fonts are large, so one is read only when a letter on screen needs it.

use std::collections::BTreeSet;
use std::mem;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{FontData, FontDefinitions};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use fontdb::{Database, FaceInfo, Style, Weight};

use super::Styled;
use crate::client::shell::report;
use crate::jobs::Job;

/// The game's fonts have every letter before this one: all the Latin ones.
const FIRST_UNSURE_LETTER: char = '\u{250}';

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Styled, SystemFonts>();
    app.add_systems(
        PostUpdate,
        borrow_fonts
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
    );
}

/// On each window's context.
#[derive(Component, Default)]
struct SystemFonts {
    seen: BTreeSet<char>,
    /// Seen, but not yet looked for.
    waiting: Vec<char>,
    search: Option<Job<Vec<FontInsert>>>,
}

fn borrow_fonts(mut windows: Query<(&mut EguiContext, &EguiFullOutput, &mut SystemFonts)>) {
    for (mut context, output, mut fonts) in &mut windows {
        let (context, fonts) = (context.get_mut(), &mut *fonts);
        for clipped in output.0.iter().flat_map(|output| &output.shapes) {
            report::visit_texts(&clipped.shape, &mut |text| {
                let unsure = text
                    .galley
                    .text()
                    .chars()
                    .filter(|&letter| letter >= FIRST_UNSURE_LETTER);
                let new = unsure.filter(|&letter| fonts.seen.insert(letter));
                fonts.waiting.extend(new);
            });
        }
        if let Some(search) = &mut fonts.search {
            if let Some(found) = search.poll(context) {
                let found = found.into_iter().flatten();
                found.for_each(|font| context.add_font(font));
                fonts.search = None;
            }
        } else if !fonts.waiting.is_empty() {
            let letters = mem::take(&mut fonts.waiting);
            let present = context.fonts(|fonts| fonts.definitions().clone());
            fonts.search = Some(Job::spawn_nearby(move || fonts_for(letters, &present)));
            context.request_repaint();
        }
    }
}

/// The system's fonts that hold those of the letters that no `present` font does.
fn fonts_for(mut letters: Vec<char>, present: &FontDefinitions) -> Vec<FontInsert> {
    for font in present.font_data.values() {
        cross_off(&mut letters, &font.font, font.index);
    }
    if letters.is_empty() {
        return Vec::new();
    }
    let mut system = Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| unlikeness(face));
    let borrow = |face: &FaceInfo| {
        let data = system.with_face_data(face.id, |bytes, index| {
            cross_off(&mut letters, bytes, index).then(|| FontData {
                index,
                ..FontData::from_owned(bytes.to_vec())
            })
        })??;
        let last_resort = |family| InsertFontFamily {
            family,
            priority: FontPriority::Lowest,
        };
        let families = present.families.keys().cloned().map(last_resort).collect();
        Some(FontInsert::new(&face.post_script_name, data, families))
    };
    faces.into_iter().filter_map(borrow).collect()
}

/// How far a face is from the game's plain sans-serif.
fn unlikeness(face: &FaceInfo) -> impl Ord + use<> {
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.monospaced,
        !face.post_script_name.contains("Sans"),
    )
}

/// Removes the letters that a font can draw, and says whether there were any.
fn cross_off(letters: &mut Vec<char>, font: &[u8], index: u32) -> bool {
    let before = letters.len();
    if let Ok(face) = ttf_parser::Face::parse(font, index) {
        // egui draws outlines only, so a font of bitmaps is no help.
        let tables = face.tables();
        if tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some() {
            letters.retain(|&letter| face.glyph_index(letter).is_none());
        }
    }
    letters.len() < before
}
