//! The panel in which the player puts the question.

use bevy_egui::egui::{Button, ComboBox, DragValue, RichText, ScrollArea, Ui, vec2};

use super::{FilePurpose, OddsScreen, OtherVersion, Question};
use crate::battle::odds::{MAX_RUNS, SquadNumber, SquadSizes, Stopping, Unmodelled};
use crate::battle::{Setup, Squad};
use crate::client::battle::{Content, edit_fought, levels};
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::text::thousands;

pub(super) fn show(
    ui: &mut Ui,
    screen: &mut OddsScreen,
    shell: &mut Shell,
    content: &Content,
    picker: &mut FilePicker<FilePurpose>,
) {
    let questions = [
        (Question::Odds, "Odds"),
        (Question::Compare, "Compare"),
        (Question::Sweep, "Sweep"),
    ];
    ui.choice("question", &mut screen.question, questions);
    ui.add_space(4.0);
    let is_ready = match screen.question {
        Question::Odds => {
            ui.caption("Fights the battle again and again, each time with other dice.");
            true
        }
        Question::Compare => rival(ui, screen, shell, content, picker),
        Question::Sweep => squad(ui, screen),
    };
    ui.separator();
    ui.labelled("Runs", |ui| {
        _ = ui.add(
            DragValue::new(&mut screen.runs)
                .range(1..=MAX_RUNS)
                .speed(10),
        )
    });
    ui.choice(
        "runs",
        &mut screen.runs,
        [100, 1000, 10_000].map(|runs| (runs, thousands(runs))),
    );
    if screen.question == Question::Compare {
        stopping(ui, screen);
    }
    ui.labelled("First seed", |ui| {
        if ui
            .icon_button(Icon("rolling-dices"), "Other dice")
            .clicked()
        {
            screen.seed = fresh_seed();
        }
        ui.add(DragValue::new(&mut screen.seed));
    });
    ui.add_space(4.0);
    start_or_cancel(ui, screen, is_ready);
    run_enough(ui, screen);
    if ui
        .add_sized([ui.available_width(), 30.0], Button::new("Edit the armies"))
        .clicked()
    {
        edit_fought(shell, &screen.setup);
    }
    unmodelled(ui, &screen.unmodelled);
}

fn stopping(ui: &mut Ui, screen: &mut OddsScreen) {
    let mut goes_on = screen.stopping == Stopping::Sequential;
    let help = format!(
        "Double the runs, up to {}, until the difference is clear or under one point",
        thousands(Stopping::Sequential.max_runs(screen.runs))
    );
    ui.checkbox(&mut goes_on, "Go on until it can tell")
        .named("go-on")
        .on_hover_text(help);
    screen.stopping = if goes_on {
        Stopping::Sequential
    } else {
        Stopping::Fixed
    };
}

/// Offers the runs that a comparison said it would need.
fn run_enough(ui: &mut Ui, screen: &mut OddsScreen) {
    let is_shown = screen.question == Question::Compare && screen.job.is_none();
    let compared = screen.compared.as_ref().filter(|_| is_shown);
    let Some(runs) = compared.and_then(|compared| compared.comparison.runs_needed) else {
        return;
    };
    let face = Button::new(format!("Fight {} new runs", thousands(runs)));
    let button = ui
        .add_sized([ui.available_width(), 30.0], face)
        .named("run-enough");
    if button.clicked() {
        // Testing the same seeds again would give luck a second chance.
        (screen.runs, screen.stopping, screen.seed) = (runs, Stopping::Fixed, fresh_seed());
        screen.start();
        ui.request_repaint();
    }
}

fn start_or_cancel(ui: &mut Ui, screen: &mut OddsScreen, is_ready: bool) {
    let size = vec2(ui.available_width(), 34.0);
    let Some((job, total)) = &screen.job else {
        let run = ui.add_enabled_ui(is_ready, |ui| {
            ui.add_sized(size, widgets::primary(ui, "Run")).named("run")
        });
        if run.inner.clicked() {
            screen.start();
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
    let goes_on = screen.question == Question::Compare && screen.stopping == Stopping::Sequential;
    ui.caption(format!(
        "{} of {}{} runs",
        thousands(job.done() as i64),
        if goes_on { "at most " } else { "" },
        thousands(*total as i64)
    ));
}

fn rival(
    ui: &mut Ui,
    screen: &mut OddsScreen,
    shell: &mut Shell,
    content: &Content,
    picker: &mut FilePicker<FilePurpose>,
) -> bool {
    ui.caption(
        "Fights two versions on the same seeds. Edit the armies and ask for the odds again, \
         and the version before is offered here.",
    );
    let chosen = screen
        .rival
        .as_ref()
        .map_or("Choose the other version", |rival| &rival.name);
    let mut level = None;
    let menu = ComboBox::from_id_salt("rival")
        .selected_text(chosen)
        .truncate();
    menu.width(ui.available_width()).show_ui(ui, |ui| {
        for earlier in &screen.earlier {
            if ui.selectable_label(false, &earlier.name).clicked() {
                screen.rival = Some(earlier.clone());
            }
        }
        if ui.selectable_label(false, "A file…").clicked() {
            picker.pick_file(
                FilePurpose::OtherVersion,
                "The other version",
                &shell.home.data("levels/battle"),
            );
        }
        let known = screen
            .levels
            .get_or_insert_with(|| levels::battle_levels(shell, &mut Vec::new()));
        for info in known.iter().rev() {
            if ui.selectable_label(false, &info.title).clicked() {
                level = Some(info.name.clone());
            }
        }
    });
    if let Some(level) = level {
        choose_rival(screen, shell, content, &level);
    }
    screen.rival.is_some()
}

pub(super) fn choose_rival(
    screen: &mut OddsScreen,
    shell: &mut Shell,
    content: &Content,
    level: &str,
) {
    let loaded = levels::load(shell, content, level);
    if let Some(setup) = shell.or_warn(loaded) {
        let name = format!("{} (saved)", levels::title(&setup.level));
        screen.rival = Some(OtherVersion { name, setup });
    }
}

fn squad(ui: &mut Ui, screen: &mut OddsScreen) -> bool {
    let setup = &screen.setup;
    let Some((chosen, counts)) = &mut screen.squad else {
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
                *counts = SquadSizes::around(squad.count);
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
            DragValue::new(&mut screen.target)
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

fn unmodelled(ui: &mut Ui, gaps: &Unmodelled) {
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
