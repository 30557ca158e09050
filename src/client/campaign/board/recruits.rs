//! Recruitment: what a province can raise, and its queue.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::context::BoardContext;
use super::{Request, parts, rally, sheets};
use crate::campaign::command::Command;
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::economy::{self, Price, RealmCommand};
use crate::campaign::rules::units;
use crate::campaign::state::{ProvinceId, Recruit};
use crate::client::prelude::*;
use crate::text::times;

/// How many a Shift-click orders.
const BATCH: usize = 5;
const QUEUE_HEIGHT: f32 = 164.0;

pub fn show(ui: &mut Ui, board: &mut BoardContext, id: ProvinceId) {
    let view = board.view;
    if view[id].holder() != board.realm {
        ui.caption("You can recruit only in your own provinces.");
        return;
    }
    ui.horizontal(|ui| {
        ui.caption("Each month");
        let budgets = [
            (Icon("anvil"), "Resources", economy::resources(view, id)),
            (
                Icon("person"),
                "Recruitment points",
                economy::recruitment_points(view, id),
            ),
            (
                Icon("knight-banner"),
                "Commander points",
                economy::commander_points(view, id),
            ),
            (
                Icon("candle-light"),
                "Sacred units",
                Sum::of(
                    TermLabel::DominionStrength,
                    economy::sacred_limit(view, board.realm),
                ),
            ),
        ];
        for (icon, name, sum) in budgets {
            parts::amount(ui, icon, ui.palette().dim, sum.total)
                .on_hover_ui(|ui| parts::sum(ui, name, &sum));
        }
    });
    let [mut above, mut foot] = sheets::over_foot(ui, QUEUE_HEIGHT);
    offers(&mut above, board, id);
    foot.spacing_mut().item_spacing.y = 2.0;
    rally::controls(&mut foot, board, id);
    queue(&mut foot, board, id);
}

fn offers(ui: &mut Ui, board: &mut BoardContext, id: ProvinceId) {
    let view = board.view;
    let as_commander = &mut board.focus.shops_for_commanders;
    ui.choice(
        "commanders",
        as_commander,
        [(false, "Troops"), (true, "Commanders")],
    );
    let mut offers = economy::recruitable(view, id);
    offers.retain(|(recruit, _)| recruit.as_commander == *as_commander);
    ScrollArea::vertical()
        .id_salt((id, *as_commander))
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if offers.is_empty() {
                ui.caption("None can be recruited here.");
            }
            for (recruit, verdict) in &offers {
                offer(ui, board, id, recruit, verdict);
            }
        });
}

fn offer(
    ui: &mut Ui,
    board: &mut BoardContext,
    id: ProvinceId,
    recruit: &Recruit,
    verdict: &Result<(), Refusal>,
) {
    let (view, kind, palette) = (board.view, &recruit.kind, ui.palette());
    let price = economy::recruit_price(view, recruit);
    let row = ui.list_row(false, |ui| {
        ui.set_opacity(if verdict.is_ok() { 1.0 } else { 0.5 });
        ui.spacing_mut().item_spacing.x = 5.0;
        parts::unit_figure(view, kind).show(ui, 36.0, board.colour);
        let costs = |ui: &mut Ui| {
            let points = if recruit.as_commander {
                Icon("knight-banner")
            } else {
                Icon("person")
            };
            parts::amount(ui, points, palette.dim, price.points.total);
            parts::amount(ui, Icon("anvil"), palette.dim, price.resources);
            parts::amount(ui, Icon("two-coins"), palette.accent, price.gold);
        };
        ui.split(costs, |ui| match view.rules[kind].unit.paths {
            paths if paths.is_empty() => _ = ui.add(egui::Label::new(&**kind).wrap()),
            paths => parts::name_over_paths(ui, kind, paths, ""),
        });
    });
    let rank = if recruit.as_commander {
        "commander"
    } else {
        "troop"
    };
    report::rect(ui, format_args!("recruit-{rank}:{kind}"), row.rect);
    parts::beside(&row, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| setup(ui, board, id, recruit, &price, verdict));
            ui.add_space(12.0);
            ui.vertical(|ui| {
                board.cards.show(
                    ui,
                    kind,
                    board.colour,
                    &format!("Click for one, or Shift-click for {BATCH}"),
                )
            });
        });
    });
    if row.clicked() {
        let count = if ui.input(|input| input.modifiers.shift) {
            BATCH
        } else {
            1
        };
        board.command(vec![
            Command::Realm(RealmCommand::Recruit(
                id,
                recruit.clone()
            ));
            count
        ]);
        board
            .requests
            .extend(verdict.is_ok().then_some(Request::Play(Sound::Move)));
    }
}

fn setup(
    ui: &mut Ui,
    board: &BoardContext,
    id: ProvinceId,
    recruit: &Recruit,
    price: &Price,
    verdict: &Result<(), Refusal>,
) {
    let points = if recruit.as_commander {
        "Commander points"
    } else {
        "Recruitment points"
    };
    ui.set_width(250.0);
    ui.section("To recruit");
    ui.fact("Gold", price.gold.to_string());
    ui.fact(
        "Upkeep a year",
        economy::yearly_upkeep(board.view, board.realm, &recruit.kind).to_string(),
    );
    ui.fact("Resources", price.resources.to_string());
    parts::brief_sum(ui, points, &price.points);
    if recruit.as_commander {
        parts::brief_sum(ui, "Age", &units::start_age(board.view, &recruit.kind, id));
    }
    if let Err(refusal) = verdict {
        parts::refusal(ui, refusal);
    }
}

fn queue(ui: &mut Ui, board: &mut BoardContext, id: ProvinceId) {
    let (view, recruitment) = (board.view, &board.view[id].recruitment);
    ui.horizontal(|ui| {
        let controls = |ui: &mut Ui| {
            let mut repeats = recruitment.repeats;
            let repeat = ui.checkbox(&mut repeats, "Repeat").named("repeat");
            if repeat
                .on_hover_text("Order the same again each month, while the gold lasts.")
                .changed()
            {
                board.realm_command(RealmCommand::RepeatRecruitment(id, repeats));
            }
            if ui
                .row_button("Clear", !recruitment.queue.is_empty())
                .clicked()
            {
                let places = (0..recruitment.queue.len()).rev();
                board.command(places.map(|place| Command::Realm(RealmCommand::Dismiss(id, place))));
            }
        };
        ui.split(controls, |ui| _ = ui.section("Queue"));
    });
    if recruitment.queue.is_empty() {
        ui.caption("Click a unit to recruit it. It is paid for at once, and arrives when the province has found its resources and points.");
    }
    let entries: Vec<_> = recruitment
        .queue
        .iter()
        .zip(economy::recruitment_schedule(view, id))
        .collect();
    ScrollArea::vertical()
        .id_salt(("queue", id))
        .min_scrolled_height(0.0)
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 20.0;
            let mut end = 0;
            for run in entries.chunk_by(PartialEq::eq) {
                let (recruit, months) = run[0];
                end += run.len();
                let due = match months {
                    Some(1) => RichText::new("next month").weak(),
                    Some(months) => {
                        RichText::new(format!("in {months} months")).color(ui.palette().accent)
                    }
                    None => RichText::new("never, as things stand").color(ui.palette().bad),
                };
                let row = ui.list_row(false, |ui| {
                    parts::unit_figure(view, &recruit.kind).show(ui, 26.0, board.colour);
                    let name = egui::Label::new(times(run.len(), &recruit.kind)).truncate();
                    ui.split(|ui| _ = ui.label(due.small()), |ui| _ = ui.add(name));
                });
                if row
                    .named(format_args!("queued:{}", recruit.kind))
                    .on_hover_text("Click to dismiss one and take its gold back.")
                    .clicked()
                {
                    board.realm_command(RealmCommand::Dismiss(id, end - 1));
                }
            }
        });
}
