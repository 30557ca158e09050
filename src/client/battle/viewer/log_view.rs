//! The log up to now, filtered, and one unit's whole story. Either opens any line into its rolls.

use std::collections::VecDeque;
use std::ops::Range;

use bevy_egui::egui::{ComboBox, Label as Text, RichText, ScrollArea, Ui};
use strum::VariantArray;

use super::clock::round_of;
use super::{Viewer, inspector};
use crate::battle::{Entry, Explanation, Playback, ROUND, Tick, Topic, UnitId};
use crate::client::battle::{card, side_colour};
use crate::client::prelude::*;
use crate::text::Label;

const DETAILS: [(u8, &str, Hotkey); 3] = [
    (1, "Events", Hotkey::LogEvents),
    (2, "Wounds", Hotkey::LogWounds),
    (EVERY_ROLL, "Every roll", Hotkey::LogRolls),
];
const EVERY_ROLL: u8 = 3;
const PAGE: usize = 60;
/// A search backwards reads this many entries in a frame, and goes on in the next.
const READ_IN_A_FRAME: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Filter {
    /// Whose story this is. Only `detail` applies to a story.
    unit: Option<UnitId>,
    detail: u8,
    topic: Option<Topic>,
    words: String,
}

struct Row {
    tick: Tick,
    unit: Option<UnitId>,
    explanation: Explanation,
    /// Whether a click has made it differ from the others in showing its rolls.
    toggled: bool,
}

pub(super) struct LogView {
    filter: Filter,
    /// The filter that the rows passed.
    applied: Filter,
    /// The last so many that pass, in order.
    rows: VecDeque<Row>,
    wanted: usize,
    searched: Range<Tick>,
}

impl Default for LogView {
    fn default() -> Self {
        let filter = Filter {
            unit: None,
            detail: 1,
            topic: None,
            words: String::new(),
        };
        Self {
            applied: filter.clone(),
            filter,
            rows: VecDeque::new(),
            wanted: PAGE,
            searched: 0..0,
        }
    }
}

impl Filter {
    /// The last `most` rows within `ticks`, and how many entries had to be read for them.
    fn read(&self, playback: &Playback, ticks: Range<Tick>, most: usize) -> (VecDeque<Row>, usize) {
        let words = self.words.trim().to_lowercase();
        let (mut passed, mut read) = (VecDeque::new(), 0);
        let mut consider = |entry: &Entry| {
            read += 1;
            let is_on_topic = self.topic.is_none_or(|topic| topic == entry.event.topic());
            let has_words =
                || words.is_empty() || playback.explain(entry).text.to_lowercase().contains(&words);
            if entry.event.detail() <= self.detail
                && (self.unit.is_some() || (is_on_topic && has_words()))
            {
                passed.push_back(entry.clone());
                passed.drain(..passed.len().saturating_sub(most));
            }
        };
        match self.unit {
            Some(unit) => playback
                .entries_of(unit, ticks)
                .iter()
                .for_each(&mut consider),
            None => playback.visit(ticks, &mut consider),
        }
        let row = |entry: &Entry| Row {
            tick: entry.tick,
            unit: entry.event.units().into_iter().flatten().next(),
            explanation: playback.explain(entry),
            toggled: false,
        };
        (passed.iter().map(row).collect(), read)
    }
}

impl LogView {
    /// Returns whether a key chose a level of detail.
    pub fn detail_keys(&mut self, ui: &mut Ui) -> bool {
        let chosen = DETAILS.into_iter().find(|&(_, _, key)| ui.pressed(key));
        chosen
            .inspect(|&(detail, ..)| self.filter.detail = detail)
            .is_some()
    }

    /// A story starts with every roll.
    pub fn story() -> Self {
        let mut view = Self::default();
        view.filter.detail = EVERY_ROLL;
        view
    }

    /// Brings the rows up to `now`. Returns whether there is more to search.
    fn catch_up(&mut self, playback: &Playback, now: Tick) -> bool {
        let end = now + 1;
        if self.applied != self.filter {
            (self.applied, self.wanted) = (self.filter.clone(), PAGE);
            self.restart(end);
        } else if end
            .checked_sub(self.searched.end)
            .is_none_or(|ahead| ahead > ROUND)
        {
            self.restart(end);
        } else if end > self.searched.end {
            self.rows.extend(
                self.filter
                    .read(playback, self.searched.end..end, self.wanted)
                    .0,
            );
            self.rows
                .drain(..self.rows.len().saturating_sub(self.wanted));
            self.searched.end = end;
        }
        // A story's search passes over all the other units' entries, which `read` does not count.
        let passed_over = if self.filter.unit.is_some() {
            playback.setup().deployment.units.len()
        } else {
            0
        };
        let mut read = 0;
        while self.rows.len() < self.wanted && self.searched.start > 0 {
            if read > READ_IN_A_FRAME {
                return true;
            }
            let start = (self.searched.start - 1) / ROUND * ROUND;
            let (mut rows, count) = self.filter.read(
                playback,
                start..self.searched.start,
                self.wanted - self.rows.len(),
            );
            rows.append(&mut self.rows);
            (self.rows, self.searched.start) = (rows, start);
            read += count + passed_over;
        }
        false
    }

    fn restart(&mut self, end: Tick) {
        self.rows.clear();
        self.searched = end..end;
    }

    fn controls(&mut self, ui: &mut Ui) {
        let filter = &mut self.filter;
        ui.choice(
            "detail",
            &mut filter.detail,
            DETAILS.map(|(detail, name, _)| (detail, name)),
        );
        if filter.unit.is_some() {
            return;
        }
        ui.horizontal(|ui| {
            let name =
                |topic: Option<Topic>| topic.map_or("All topics".to_owned(), |topic| topic.label());
            ComboBox::from_id_salt("topic")
                .selected_text(name(filter.topic))
                .width(110.0)
                .show_ui(ui, |ui| {
                    for topic in
                        std::iter::once(None).chain(Topic::VARIANTS.iter().copied().map(Some))
                    {
                        ui.selectable_value(&mut filter.topic, topic, name(topic));
                    }
                });
            ui.text_field(&mut filter.words, "Search the log")
                .named("search");
        });
    }
}

pub(super) fn story(ui: &mut Ui, viewer: &mut Viewer) {
    let Some(unit) = viewer.selected else {
        ui.weak("Click any unit to read all that it has done and suffered, roll by roll.");
        return;
    };
    inspector::heading(ui, viewer, unit);
    let mut story = std::mem::take(&mut viewer.story);
    story.filter.unit = Some(unit);
    show(ui, &mut story, viewer);
    viewer.story = story;
}

pub(super) fn log(ui: &mut Ui, viewer: &mut Viewer) {
    let mut log = std::mem::take(&mut viewer.log);
    show(ui, &mut log, viewer);
    viewer.log = log;
}

fn show(ui: &mut Ui, view: &mut LogView, viewer: &mut Viewer) {
    view.controls(ui);
    let searching = view.catch_up(&viewer.playback, viewer.scene.tick);
    if searching {
        ui.request_repaint();
    }
    let list = ScrollArea::vertical()
        .id_salt(viewer.tab as u8)
        .auto_shrink(false)
        .stick_to_bottom(true);
    report::rect(ui, "log", ui.available_rect_before_wrap());
    list.show(ui, |ui| {
        if searching {
            ui.weak("Searching…");
        } else if view.rows.is_empty() {
            ui.weak("Nothing so far.");
        } else if view.rows.len() == view.wanted && ui.button("Show earlier").clicked() {
            view.wanted *= 2;
            view.restart(view.searched.end);
            ui.request_repaint();
        }
        rows(ui, view, viewer);
    });
}

fn rows(ui: &mut Ui, view: &mut LogView, viewer: &mut Viewer) {
    let palette = ui.palette();
    let opens_all = view.filter.detail == EVERY_ROLL;
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 14.0;
    let mut round = 0;
    for row in &mut view.rows {
        if std::mem::replace(&mut round, round_of(row.tick)) != round {
            ui.add_space(4.0);
            ui.label(
                RichText::new(format!("Round {round}"))
                    .font(widgets::serif(17.0))
                    .color(palette.accent),
            );
        }
        let unit = row
            .unit
            .and_then(|unit| viewer.scene.units.get(unit.0 as usize));
        let is_open = row.toggled != opens_all && !row.explanation.lines.is_empty();
        let line = ui.list_row(false, |ui| {
            if let Some(unit) = unit {
                let colour = side_colour(&palette, unit.side);
                card::portrait(ui, viewer.playback.setup(), unit.kind, 22.0, colour);
            }
            ui.vertical(|ui| {
                ui.add(Text::new(RichText::new(&row.explanation.text).size(13.0)).wrap());
                if is_open {
                    rolls(ui, &row.explanation);
                }
            });
        });
        if line.clicked() {
            row.toggled = !row.toggled;
            // Paused, so that the line stays where it is while it is read.
            viewer.clock.stop_at(viewer.scene.tick);
            if view.filter.unit.is_none() {
                viewer.selected = row.unit.or(viewer.selected);
                unit.inspect(|unit| viewer.camera.look_at(unit.square));
            }
        }
    }
}

fn rolls(ui: &mut Ui, explanation: &Explanation) {
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    for line in &explanation.lines {
        ui.fact(
            format!("{}{}", "    ".repeat(line.depth.into()), line.label),
            &line.value,
        );
    }
}
