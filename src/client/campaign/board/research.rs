//! The schools of magic, what each level of them unlocks, and the queue of levels to research.

use bevy_egui::egui::{Label, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use strum::IntoEnumIterator;

use super::context::BoardContext;
use super::{cards, parts, sheets};
use crate::battle::magic::{MAX_RESEARCH, Paths, School};
use crate::campaign::fog::View;
use crate::campaign::rules::economy::{self, RealmCommand, ResearchStep, Unlock, UnlockKind};
use crate::campaign::rules::units;
use crate::client::prelude::*;

pub fn show(ui: &mut Ui, board: &mut BoardContext, shown: &mut School) {
    let [mut left, mut middle, mut right] = sheets::columns(ui, [Some(290.0), None, Some(300.0)]);
    schools(&mut left, board, shown);
    levels(&mut middle, board, *shown);
    queue(&mut right, board);
}

pub fn due(lesson: &ResearchStep) -> String {
    match lesson.months {
        None => "nobody is researching".into(),
        Some(1) => "next month".into(),
        Some(months) => format!("in {months} months"),
    }
}

/// The level that a school will have reached at the end of the queue.
fn planned(board: &BoardContext, school: School) -> u8 {
    let realm = &board.view[board.realm];
    let queued = realm
        .research_queue
        .iter()
        .filter(|&&listed| listed == school);
    realm.research.level(school) + queued.count() as u8
}

fn enqueue(board: &mut BoardContext, school: School, levels: u8) {
    let mut research_queue = board.view[board.realm].research_queue.clone();
    research_queue.extend(std::iter::repeat_n(school, levels.into()));
    board.realm_command(RealmCommand::ResearchQueue(research_queue));
}

fn schools(ui: &mut Ui, board: &mut BoardContext, shown: &mut School) {
    ui.section("Schools");
    for school in School::iter().filter(|&school| school != School::Divine) {
        let (known, planned) = (
            board.view[board.realm].research.level(school),
            planned(board, school),
        );
        let row = ui.list_row(*shown == school, |ui| {
            ui.vertical(|ui| {
                ui.label(format!("{school} {known}"));
                pips(ui, known, planned);
                ui.add_space(2.0);
            });
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let add = ui.row_button("+", planned < MAX_RESEARCH);
                report::rect(ui, format_args!("research:{school:?}"), add.rect);
                if add
                    .on_hover_text(format!("Queue {school} {}", planned + 1))
                    .clicked()
                {
                    *shown = school;
                    enqueue(board, school, 1);
                }
            });
        });
        if row.clicked() {
            *shown = school;
        }
    }
}

/// Filled for the levels that are known, and outlined for those in the queue.
fn pips(ui: &mut Ui, known: u8, planned: u8) {
    const STEP: f32 = 23.0;
    let (rect, _) =
        ui.allocate_exact_size(vec2(STEP * f32::from(MAX_RESEARCH), 9.0), Sense::hover());
    let palette = ui.palette();
    for level in 0..MAX_RESEARCH {
        let pip = Rect::from_min_size(
            rect.min + vec2(STEP * f32::from(level), 0.0),
            vec2(STEP - 3.0, 9.0),
        );
        let fill = if level < known {
            palette.accent
        } else {
            palette.background
        };
        let edge = if level < planned {
            palette.accent
        } else {
            palette.line
        };
        ui.painter()
            .rect(pip, 3, fill, (1.0, edge), egui::StrokeKind::Inside);
    }
}

fn levels(ui: &mut Ui, board: &mut BoardContext, school: School) {
    let view = board.view;
    let unlocks = economy::unlocks(view, board.realm, school);
    let (known, planned) = (
        view[board.realm].research.level(school),
        planned(board, school),
    );
    let mages = board
        .ledger
        .commanders
        .iter()
        .map(|actor| units::paths(view, actor.id));
    let capital = view[board.realm].capital.into_iter();
    let recruits = capital.flat_map(|id| economy::recruitable(view, id));
    let mages = mages.chain(recruits.map(|(recruit, _)| view.rules[&recruit.kind].unit.paths));
    let mages: Vec<_> = mages.filter(|paths| !paths.is_empty()).collect();
    ui.section(format!("What {school} unlocks"));
    ui.caption("Dim names are beyond your mages, and those that your capital recruits.");
    ScrollArea::vertical()
        .id_salt(school)
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 1.0);
            ui.spacing_mut().interact_size.y = 21.0;
            for level in 0..=MAX_RESEARCH {
                let mut brought = unlocks
                    .iter()
                    .filter(|unlock| unlock.level == level)
                    .peekable();
                if level == 0 && brought.peek().is_none() {
                    continue;
                }
                ui.add_space(6.0);
                ui.horizontal(|ui| {
                    let state = |ui: &mut Ui| {
                        ui.add_space(8.0);
                        if level > planned {
                            let button = ui.row_button("Queue", true);
                            if button
                                .on_hover_text("Queue every level up to this one")
                                .clicked()
                            {
                                enqueue(board, school, level - planned);
                            }
                            ui.caption(format!("{} points", economy::research_cost(view, level)));
                        } else {
                            ui.caption(if level <= known {
                                "known"
                            } else {
                                "in the queue"
                            });
                        }
                    };
                    let name = RichText::new(format!("Level {level}")).font(widgets::bold(14.0));
                    ui.split(state, |ui| _ = ui.label(name));
                });
                for unlock in brought {
                    let can_use = |&mage: &Paths| parts::covers(mage, unlock.paths);
                    line(ui, view, unlock, mages.iter().any(can_use));
                }
            }
        });
}

fn line(ui: &mut Ui, view: &View, unlock: &Unlock, is_within_reach: bool) {
    let (what, help) = match unlock.kind {
        UnlockKind::Spell(spell) => ("spell", spell.describe().join("\n")),
        UnlockKind::Ritual(ritual) => ("ritual", ritual.about.clone()),
        UnlockKind::Item => ("item", cards::item_help(view, unlock.name)),
    };
    ui.horizontal(|ui| {
        ui.add_space(10.0);
        let name = RichText::new(unlock.name);
        ui.add(Label::new(if is_within_reach { name } else { name.weak() }))
            .on_hover_text(help);
        ui.caption(what);
        parts::paths(ui, unlock.paths);
    });
}

fn queue(ui: &mut Ui, board: &mut BoardContext) {
    let (ledger, research_queue) = (board.ledger, &board.view[board.realm].research_queue);
    ui.section("Queue");
    parts::figure(ui, "Points each month", &ledger.research);
    if ledger.research.total == 0 {
        ui.caption("Give a mage in a laboratory the order to research.");
    }
    if research_queue.is_empty() {
        ui.caption("Press + beside a school. With an empty queue, your mages study whichever is furthest behind.");
    }
    let mut changed = research_queue.clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (place, lesson) in ledger.lessons.iter().enumerate() {
            let buttons = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if ui
                    .row_button("×", !research_queue.is_empty())
                    .on_hover_text("Remove")
                    .clicked()
                {
                    changed.remove(place);
                }
                if ui
                    .row_button("↑", place > 0)
                    .on_hover_text("Sooner")
                    .clicked()
                {
                    changed.swap(place, place - 1);
                }
            };
            let name = format!("{} {}", lesson.school, lesson.level);
            let detail = format!("{} points · {}", lesson.points_left, due(lesson));
            ui.horizontal(|ui| ui.split(buttons, |ui| parts::two_lines(ui, name, &detail)));
            let done = 1.0
                - lesson.points_left as f32
                    / economy::research_cost(board.view, lesson.level) as f32;
            ui.meter(vec2(ui.available_width(), 4.0), done, ui.palette().accent);
        }
    });
    if changed != *research_queue {
        board.realm_command(RealmCommand::ResearchQueue(changed));
    }
}
