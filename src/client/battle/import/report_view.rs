//! What an import found: how much works, what is not modelled, and the warnings.

use bevy_egui::egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2};

use crate::battle::Roster;
use crate::battle::import::{Coverage, Gap, Import, Report, Subject};
use crate::client::figure::Figure;
use crate::client::prelude::*;
use crate::text::{counted, listed, thousands};

/// `outdated` are the names of the rosters that should be imported again.
pub fn introduction(ui: &mut Ui, outdated: &[String]) {
    ui.set_max_width(620.0);
    Icon("bookshelf").show(ui, 72.0, ui.palette().accent);
    ui.title("Bring your Dominions 5 data");
    for paragraph in [
        "Omenfall ships none of Dominions’ data. If you have the tables of the dom5inspector project, it can turn them, with any mods that you play, into a roster for the battle editor: units by nation, weapons, armour, items and battle spells.",
        "Choose the download on the left, or drop it and your .dm files on this window. You see a report first, and nothing is written until you keep the roster.",
        "Whatever these rules do not model is counted in the report, named on the unit’s card, and listed beside the odds of any battle that it touches.",
    ] {
        ui.label(paragraph);
        ui.add_space(4.0);
    }
    if !outdated.is_empty() {
        ui.add_space(8.0);
        widgets::inset(ui).show(ui, |ui| {
            let names = listed(outdated.iter().map(|name| format!("“{name}”")));
            ui.colored_label(ui.palette().bad, format!("Import {names} again"));
            ui.label(Roster::OUTDATED_IMPORT);
            ui.caption("Keep the new roster under the same name, and your battles will use it.");
        });
    }
}

pub fn waiting(ui: &mut Ui) {
    ui.title("Reading…");
    ui.caption("Each weapon and spell is then tried in a fight of its own.");
}

pub fn failure(ui: &mut Ui, error: &str) {
    ui.title("The import failed");
    ui.colored_label(ui.palette().bad, error);
    ui.caption("Nothing was changed.");
}

/// A row of the imported units, from all through the roster.
fn parade(ui: &mut Ui, roster: &Roster) {
    const SIDE: f32 = 56.0;
    let room = (ui.available_width() / (SIDE + ui.spacing().item_spacing.x)) as usize;
    let step = roster.units.len().div_ceil(room.max(1)).max(1);
    ui.horizontal(|ui| {
        for name in roster.units.keys().step_by(step) {
            if let Some(figure) = Figure::named(name, roster) {
                figure
                    .show(ui, SIDE, ui.palette().sides[0])
                    .on_hover_text(name);
            }
        }
    });
}

pub fn show(ui: &mut Ui, Import { roster, report, .. }: &Import) {
    ui.title("Import report");
    parade(ui, roster);
    let chosen_id = ui.id().with("subject");
    // `None` is the warnings.
    let mut chosen = ui
        .data(|data| data.get_temp(chosen_id))
        .unwrap_or(Some(Subject::Units));
    ui.columns(4, |columns| {
        for (ui, (subject, coverage)) in columns.iter_mut().zip(report.coverage()) {
            tile(ui, subject, coverage);
        }
    });
    ui.caption(format!(
        "With {} and {} of armour.",
        counted(report.nations, "nation"),
        counted(report.armours, "piece")
    ));
    if let Some(note) = report.missing_tables_note() {
        ui.colored_label(ui.palette().bad, note);
    }
    if let Some(check) = &report.self_check {
        let palette = ui.palette();
        match check.problems.is_empty() {
            true => ui.colored_label(palette.good, check.to_string()),
            false => ui.colored_label(palette.bad, format!("{check} See the warnings.")),
        };
    }
    for summary in &report.mods {
        ui.caption(summary.to_string());
    }
    ui.add_space(4.0);
    ui.section("What was left out");
    let subjects = report.coverage().map(|(subject, _)| {
        (
            Some(subject),
            format!("Of {}", subject.to_string().to_lowercase()),
        )
    });
    let warnings = (
        None,
        format!(
            "Warnings ({})",
            report.warnings.count + problems(report).len()
        ),
    );
    ui.choice(
        "subject",
        &mut chosen,
        subjects.into_iter().chain([warnings]),
    );
    ui.data_mut(|data| data.insert_temp(chosen_id, chosen));
    ScrollArea::vertical()
        .id_salt(chosen.map(|subject| subject as u8))
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().interact_size.y = 20.0;
            match chosen {
                Some(subject) => gaps(ui, report, subject),
                None => self::warnings(ui, report),
            }
        });
}

fn tile(ui: &mut Ui, subject: Subject, coverage: Coverage) {
    widgets::inset(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 4.0;
        let percent = coverage.percent_working();
        ui.title(format!(
            "{} {}",
            thousands(coverage.imported as i64),
            subject.to_string().to_lowercase()
        ));
        ui.meter(
            vec2(ui.available_width(), 8.0),
            percent as f32 / 100.0,
            ui.palette().good,
        );
        ui.caption(format!(
            "{} work in full ({percent}%)",
            thousands(coverage.working as i64)
        ));
    });
}

fn gaps(ui: &mut Ui, report: &Report, subject: Subject) {
    let mut gaps = report
        .unmodelled
        .iter()
        .filter(|gap| gap.subject == subject)
        .peekable();
    if gaps.peek().is_none() {
        ui.caption("Nothing.");
    }
    for Gap {
        what,
        count,
        examples,
        ..
    } in gaps
    {
        ui.horizontal(|ui| {
            ui.allocate_ui_with_layout(
                vec2(40.0, 20.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    ui.set_min_width(40.0);
                    ui.label(RichText::new(count.to_string()).color(ui.palette().accent));
                },
            );
            ui.label(what);
            ui.add(Label::new(RichText::new(examples.join(", ")).small().weak()).truncate());
        });
    }
}

/// What the trial fights found.
fn problems(report: &Report) -> &[String] {
    (report.self_check.as_ref()).map_or(&[], |check| &check.problems)
}

fn warnings(ui: &mut Ui, report: &Report) {
    for warning in problems(report).iter().chain(&report.warnings.listed) {
        ui.label(RichText::new(warning).small());
    }
    match report.warnings.count - report.warnings.listed.len() {
        _ if report.warnings.count + problems(report).len() == 0 => _ = ui.caption("None."),
        0 => {}
        more => _ = ui.caption(format!("And {more} more.")),
    }
}
