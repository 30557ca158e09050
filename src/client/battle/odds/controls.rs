//! The panel in which the player puts the question.

use bevy_egui::egui::{Button, ComboBox, DragValue, RichText, ScrollArea, Ui, vec2};

use super::{FilePurpose, OddsScreen, OtherVersion, Question};
use crate::battle::odds::{Counts, MAX_RUNS, SquadNumber};
use crate::battle::{Setup, Squad};
use crate::client::battle::{Content, edit_fought, levels};
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::text::thousands;

pub(super) fn show(
    ui: &mut Ui,
    inquiry: &mut OddsScreen,
    shell: &mut Shell,
    content: &Content,
    picker: &mut FilePicker<FilePurpose>,
) {
    let questions = [
        (Question::Odds, "Odds"),
        (Question::Compare, "Compare"),
        (Question::Sweep, "Sweep"),
    ];
    ui.choice("question", &mut inquiry.question, questions);
    ui.add_space(4.0);
    let is_ready = match inquiry.question {
        Question::Odds => {
            ui.caption("Fights the battle again and again, each time with other dice.");
            true
        }
        Question::Compare => rival(ui, inquiry, shell, content, picker),
        Question::Sweep => squad(ui, inquiry),
    };
    ui.separator();
    ui.labelled("Runs", |ui| {
        _ = ui.add(
            DragValue::new(&mut inquiry.runs)
                .range(1..=MAX_RUNS)
                .speed(10),
        )
    });
    ui.choice(
        "runs",
        &mut inquiry.runs,
        [100, 1000, 10_000].map(|runs| (runs, thousands(runs))),
    );
    ui.labelled("First seed", |ui| {
        if ui
            .icon_button(Icon("rolling-dices"), "Other dice")
            .clicked()
        {
            inquiry.seed = fresh_seed();
        }
        ui.add(DragValue::new(&mut inquiry.seed));
    });
    ui.add_space(4.0);
    start_or_cancel(ui, inquiry, is_ready);
    if ui
        .add_sized([ui.available_width(), 30.0], Button::new("Edit the armies"))
        .clicked()
    {
        edit_fought(shell, &inquiry.setup);
    }
    unmodelled(ui, &inquiry.unmodelled);
}

fn start_or_cancel(ui: &mut Ui, inquiry: &mut OddsScreen, is_ready: bool) {
    let size = vec2(ui.available_width(), 34.0);
    let Some((job, total)) = &inquiry.job else {
        let run = ui.add_enabled_ui(is_ready, |ui| {
            ui.add_sized(size, widgets::primary(ui, "Run")).named("run")
        });
        if run.inner.clicked() {
            inquiry.start();
            ui.request_repaint();
        }
        return;
    };
    let cancel = ui.add_sized(size, Button::new("Cancel")).named("stop");
    if cancel
        .on_hover_text("Stop, and show the runs so far")
        .clicked()
    {
        job.stop();
    }
    ui.meter(
        vec2(size.x, 8.0),
        job.done() as f32 / *total as f32,
        ui.palette().accent,
    );
    ui.caption(format!(
        "{} of {} runs",
        thousands(job.done() as i64),
        thousands(*total as i64)
    ));
}

fn rival(
    ui: &mut Ui,
    inquiry: &mut OddsScreen,
    shell: &mut Shell,
    content: &Content,
    picker: &mut FilePicker<FilePurpose>,
) -> bool {
    ui.caption(
        "Fights two versions on the same seeds. Edit the armies and ask for the odds again, \
         and the version before is offered here.",
    );
    let chosen = inquiry
        .rival
        .as_ref()
        .map_or("Choose the other version", |rival| &rival.name);
    let mut level = None;
    let menu = ComboBox::from_id_salt("rival")
        .selected_text(chosen)
        .truncate();
    menu.width(ui.available_width()).show_ui(ui, |ui| {
        for earlier in &inquiry.earlier {
            if ui.selectable_label(false, &earlier.name).clicked() {
                inquiry.rival = Some(earlier.clone());
            }
        }
        if ui.selectable_label(false, "A file…").clicked() {
            picker.pick_file(
                FilePurpose::OtherVersion,
                "The other version",
                &shell.home.data("levels/battle"),
            );
        }
        let known = inquiry
            .levels
            .get_or_insert_with(|| levels::battle_levels(shell, &mut Vec::new()));
        for info in known.iter().rev() {
            if ui.selectable_label(false, &info.title).clicked() {
                level = Some(info.name.clone());
            }
        }
    });
    if let Some(level) = level {
        choose_rival(inquiry, shell, content, &level);
    }
    inquiry.rival.is_some()
}

pub(super) fn choose_rival(
    inquiry: &mut OddsScreen,
    shell: &mut Shell,
    content: &Content,
    level: &str,
) {
    let loaded = levels::load(shell, content, level);
    if let Some(setup) = shell.or_warn(loaded) {
        let name = format!("{} (saved)", levels::title(&setup.level));
        inquiry.rival = Some(OtherVersion { name, setup });
    }
}

fn squad(ui: &mut Ui, inquiry: &mut OddsScreen) -> bool {
    let setup = &inquiry.setup;
    let Some((chosen, counts)) = &mut inquiry.squad else {
        ui.caption("Neither army has a squad whose size could be varied.");
        return false;
    };
    ui.caption("Fights the same seeds with one squad at several sizes.");
    let name = chosen
        .find(&setup.level)
        .map(|squad| squad_name(setup, *chosen, squad));
    let menu = ComboBox::from_id_salt("squad")
        .selected_text(name.unwrap_or_default())
        .truncate();
    menu.width(ui.available_width()).show_ui(ui, |ui| {
        for (number, squad) in SquadNumber::all(&setup.level) {
            if ui
                .selectable_value(chosen, number, squad_name(setup, number, squad))
                .clicked()
            {
                *counts = Counts::around(squad.count);
            }
        }
    });
    ui.horizontal(|ui| {
        for (label, value) in [
            ("From", &mut counts.from),
            ("to", &mut counts.to),
            ("by", &mut counts.step),
        ] {
            ui.weak(label);
            ui.add(DragValue::new(value).range(1..=50_000));
        }
    });
    ui.labelled("Enough is winning", |ui| {
        _ = ui.add(
            DragValue::new(&mut inquiry.target)
                .range(1..=100)
                .suffix("%"),
        )
    });
    counts
        .list()
        .inspect_err(|cause| _ = ui.colored_label(ui.palette().bad, cause))
        .is_ok()
}

fn squad_name(setup: &Setup, number: SquadNumber, squad: &Squad) -> String {
    format!(
        "{} · {}",
        squad.describe(&squad.unit),
        setup.army_name(number.side)
    )
}

fn unmodelled(ui: &mut Ui, gaps: &[(String, String)]) {
    if gaps.is_empty() {
        return;
    }
    ui.separator();
    ui.section("Not modelled");
    ui.caption("These imported rules play no part in the odds.");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (owner, rule) in gaps {
            ui.label(RichText::new(format!("{owner}: {rule}")).small());
        }
    });
}
