//! The dialogs that open over the board, one at a time.

use bevy_egui::egui::{self, Rect, Ui, UiBuilder, Vec2, vec2};

use super::aim::Aim;
use super::army::ArmySheet;
use super::context::BoardContext;
use super::end_turn::LastLook;
use super::forge::Forge;
use super::group::Refused;
use super::lists::Lists;
use super::realms::RealmsSheet;
use super::{mercenaries, parts, research};
use crate::battle::magic::School;
use crate::campaign::state::Order;
use crate::client::campaign::spell_book::SpellBookAction;
use crate::client::prelude::*;

pub enum Sheet {
    Army(ArmySheet),
    /// With the school whose levels are listed.
    Research(School),
    Realms(RealmsSheet),
    Mercenaries,
    Lists(Lists),
    SpellBook,
    Forge(Forge),
    EndTurn(LastLook),
}

impl Sheet {
    pub fn research() -> Self {
        Self::Research(School::Conjuration)
    }
}

pub fn show(context: &egui::Context, shell: &mut Shell, board: &mut BoardContext) {
    let Some(mut sheet) = board.focus.sheet.take() else {
        return;
    };
    let stays = match &mut sheet {
        Sheet::Army(army) => page(context, "Army set-up", vec2(1160.0, 570.0), |ui| {
            army.show(ui, shell, board)
        }),
        Sheet::Research(school) => page(context, "Research", vec2(1040.0, 520.0), |ui| {
            research::show(ui, board, school)
        }),
        Sheet::Realms(realms_sheet) => page(context, "Realms", vec2(820.0, 500.0), |ui| {
            realms_sheet.show(ui, board)
        }),
        Sheet::Mercenaries => page(context, "Mercenaries", vec2(680.0, 440.0), |ui| {
            mercenaries::show(ui, board)
        }),
        Sheet::Lists(lists) => page(context, "Lists", vec2(1160.0, 570.0), |ui| {
            lists.show(ui, shell, board)
        }),
        Sheet::SpellBook => spell_book(context, board),
        Sheet::Forge(forge) => page(context, "Forge an item", vec2(760.0, 540.0), |ui| {
            forge.show(ui, board)
        }),
        Sheet::EndTurn(last_look) => last_look.show(context, board),
    };
    if stays {
        board.focus.sheet = Some(sheet);
    } else if !matches!(sheet, Sheet::SpellBook | Sheet::Forge(_)) {
        // Those two close as they give their order, so its refusal has yet to be read.
        board.focus.refused = Refused::default();
    }
}

/// A dialog of a fixed size. Returns whether it stays open.
fn page(context: &egui::Context, title: &str, size: Vec2, content: impl FnOnce(&mut Ui)) -> bool {
    let shown = widgets::dialog(context, title, size.x, |ui| {
        parts::close_button(ui);
        let (area, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        content(&mut ui.new_child(UiBuilder::new().max_rect(area)));
    });
    shown.is_some()
}

/// Cuts what is left of `ui` into columns. The one with no width takes what the others leave.
pub fn columns<const N: usize>(ui: &mut Ui, widths: [Option<f32>; N]) -> [Ui; N] {
    const GAP: f32 = 22.0;
    let mut area = ui.available_rect_before_wrap();
    let rest = area.width() - widths.iter().flatten().sum::<f32>() - GAP * (N - 1) as f32;
    widths.map(|width| {
        let column = Rect::from_min_size(area.min, vec2(width.unwrap_or(rest), area.height()));
        area.min.x = column.right() + GAP;
        ui.new_child(
            UiBuilder::new()
                .max_rect(column)
                .id_salt(column.left() as i32),
        )
    })
}

/// Cuts what is left of `ui` into a body and a foot of this height, with a line between them.
pub fn over_foot(ui: &mut Ui, height: f32) -> [Ui; 2] {
    const GAP: f32 = 6.0;
    let area = ui.available_rect_before_wrap();
    let line = area.bottom() - height;
    ui.painter()
        .hline(area.x_range(), line, (1.0, ui.palette().line));
    [
        ("body", area.with_max_y(line - GAP)),
        ("foot", area.with_min_y(line + GAP)),
    ]
    .map(|(name, part)| ui.new_child(UiBuilder::new().max_rect(part).id_salt(name)))
}

pub fn open_spell_book(board: &mut BoardContext) {
    board
        .focus
        .spell_book
        .open(board.focus.commanders.first().copied());
    board.focus.sheet = Some(Sheet::SpellBook);
}

fn spell_book(context: &egui::Context, board: &mut BoardContext) -> bool {
    match board
        .focus
        .spell_book
        .show(context, board.view, board.realm)
    {
        None => return true,
        Some(SpellBookAction::Close) => {}
        Some(SpellBookAction::Cast(mage, casting)) => {
            board.go_to(mage);
            board.order(vec![(mage, Order::Ritual(casting))]);
        }
        Some(SpellBookAction::Aim(mage, casting, range)) => {
            board.go_to(mage);
            board.focus.pick_target(Aim::Ritual(casting, range));
        }
    }
    false
}
