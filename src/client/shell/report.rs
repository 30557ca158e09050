//! `--report FILE`: a description of the window, kept current for the tests that drive it.
//!
//! It holds the screen, the state that screens choose to show, named rectangles and every piece of
//! text that was drawn. Rectangles are `[left, top, right, bottom]` in the window's pixels.
//!
//! Tests find a control by its name, which says what it is for and never follows its wording:
//! `end-turn`. One of many made from data adds that data's id after a colon: `unit:Archer`.

use std::collections::BTreeMap;
use std::fmt::Display;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy_egui::egui::{self, Shape};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet, PrimaryEguiContext};
use serde::Serialize;
use serde_json::{Value, json};

use crate::client::settings::Hotkey;
use crate::client::{Launch, Screen, host};

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Launch>().report.is_some() {
        app.add_systems(
            PostUpdate,
            write
                .after(EguiPostUpdateSet::EndPass)
                .before(EguiPostUpdateSet::ProcessOutput),
        );
    }
}

/// What this frame's screen has said so far. It is in egui's memory only while a report is wanted.
#[derive(Clone, Default)]
struct FrameNotes {
    rects: BTreeMap<String, egui::Rect>,
    state: BTreeMap<&'static str, Value>,
}

/// Gives a control the name by which tests find it.
pub trait Named: Sized {
    /// Only the part in view is reported. Of two with one name, the later counts.
    fn named(self, name: impl Display) -> Self;

    /// For a control that does what a hotkey does: `key:Undo`.
    fn named_for(self, key: Hotkey) -> Self {
        self.named(format_args!("key:{key:?}"))
    }
}

impl Named for egui::Response {
    fn named(self, name: impl Display) -> Self {
        if self.interact_rect.is_positive() {
            rect(&self.ctx, name, self.interact_rect);
        }
        self
    }
}

/// Names a place that is painted by hand, such as a square of the board.
pub fn rect(context: &egui::Context, name: impl Display, rect: egui::Rect) {
    if is_wanted(context) {
        let name = name.to_string();
        edit(context, |notes| _ = notes.rects.insert(name, rect));
    }
}

/// Shows a part of the game's state. `value` is only called while a report is wanted.
pub fn state<T: Serialize>(context: &egui::Context, key: &'static str, value: impl FnOnce() -> T) {
    if is_wanted(context) {
        let value = json!(value());
        edit(context, |notes| _ = notes.state.insert(key, value));
    }
}

#[derive(Clone, Copy)]
struct ReportWanted;

pub fn is_wanted(context: &egui::Context) -> bool {
    context.data(|data| data.get_temp::<ReportWanted>(egui::Id::NULL).is_some())
}

fn edit<R>(context: &egui::Context, change: impl FnOnce(&mut FrameNotes) -> R) -> R {
    context.data_mut(|data| change(data.get_temp_mut_or_default(egui::Id::NULL)))
}

fn write(
    primary: Single<(&mut EguiContext, &EguiFullOutput), With<PrimaryEguiContext>>,
    others: Query<&EguiFullOutput, Without<PrimaryEguiContext>>,
    screen: Res<State<Screen>>,
    frame: Res<FrameCount>,
    launch: Res<Launch>,
) -> Result {
    let (mut context, output) = primary.into_inner();
    let (Some(output), Some(path)) = (&output.0, &launch.report) else {
        return Ok(());
    };
    let context = context.get_mut();
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, ReportWanted));
    let notes = edit(context, std::mem::take);

    let rects: BTreeMap<_, _> = notes
        .rects
        .into_iter()
        .map(|(name, rect)| (name, in_pixels(rect, output)))
        .collect();
    let pointer = context
        .pointer_latest_pos()
        .map(|at| <[f32; 2]>::from(at * output.pixels_per_point));
    let report = json!({
        "screen": format!("{:?}", screen.get()).to_lowercase(),
        "frame": frame.0,
        "pointer": pointer,
        "pointer_down": context.input(|input| input.pointer.any_down()),
        "state": notes.state,
        "rects": rects,
        "texts": texts(output),
    "second_window": others.iter().find_map(|other| other.0.as_ref()).map(texts),
    });
    Ok(host::publish_report(path, &report.to_string())?)
}

fn in_pixels(rect: egui::Rect, output: &egui::FullOutput) -> [i32; 4] {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
        .map(|edge| (edge * output.pixels_per_point) as i32)
}

/// Each text that is in view, with its place.
fn texts(output: &egui::FullOutput) -> Vec<Value> {
    let mut texts = Vec::new();
    for clipped in &output.shapes {
        visit_texts(&clipped.shape, &mut |text| {
            let visible = text.visual_bounding_rect().intersect(clipped.clip_rect);
            if visible.is_positive() {
                let (words, rect) = (&text.galley, in_pixels(visible, output));
                texts.push(json!({"text": words.text(), "rect": rect, "is_cut": words.elided}));
            }
        });
    }
    texts
}

pub fn visit_texts(shape: &Shape, visit: &mut impl FnMut(&egui::epaint::TextShape)) {
    match shape {
        Shape::Text(text) => visit(text),
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| visit_texts(shape, visit)),
        _ => {}
    }
}
