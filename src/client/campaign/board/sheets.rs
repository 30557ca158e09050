//! The dialogs that open over the board, one at a time.

use bevy_egui::egui::{self, Rect, Ui, UiBuilder, Vec2, vec2};

use super::aim::Aim;
use super::army::ArmySheet;
use super::desk::Desk;
use super::lists::Lists;
use super::realms::Embassy;
use super::{end_turn, mercenaries, parts, research};
use crate::battle::magic::School;
use crate::campaign::Order;
use crate::client::campaign::spell_book::Wish;
use crate::client::prelude::*;

pub enum Sheet {
    Army(ArmySheet),
    /// With the school whose levels are listed.
    Research(School),
    Realms(Embassy),
    Mercenaries,
    Lists(Lists),
    SpellBook,
    EndTurn,
}

impl Sheet {
    pub fn research() -> Self {
        Self::Research(School::Conjuration)
    }
}

pub fn show(context: &egui::Context, desk: &mut Desk) {
    let Some(mut sheet) = desk.focus.sheet.take() else {
        return;
    };
    let stays = match &mut sheet {
        Sheet::Army(army) => page(context, "Army set-up", vec2(1160.0, 570.0), |ui| {
            army.show(ui, desk)
        }),
        Sheet::Research(school) => page(context, "Research", vec2(1040.0, 520.0), |ui| {
            research::show(ui, desk, school)
        }),
        Sheet::Realms(embassy) => page(context, "Realms", vec2(820.0, 500.0), |ui| {
            embassy.show(ui, desk)
        }),
        Sheet::Mercenaries => page(context, "Mercenaries", vec2(680.0, 440.0), |ui| {
            mercenaries::show(ui, desk)
        }),
        Sheet::Lists(lists) => page(context, "Lists", vec2(1040.0, 540.0), |ui| {
            lists.show(ui, desk)
        }),
        Sheet::SpellBook => spell_book(context, desk),
        Sheet::EndTurn => end_turn::show(context, desk),
    };
    if stays {
        desk.focus.sheet = Some(sheet);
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

pub fn open_spell_book(desk: &mut Desk) {
    desk.focus
        .spell_book
        .open(desk.focus.commanders.first().copied());
    desk.focus.sheet = Some(Sheet::SpellBook);
}

fn spell_book(context: &egui::Context, desk: &mut Desk) -> bool {
    match desk.focus.spell_book.show(context, desk.view, desk.realm) {
        None => return true,
        Some(Wish::Close) => {}
        Some(Wish::Cast(mage, casting)) => {
            desk.go_to(mage);
            desk.order(vec![(mage, Order::Ritual(casting))]);
        }
        Some(Wish::Aim(mage, casting, range)) => {
            desk.go_to(mage);
            desk.focus.pick_target(Aim::Ritual(casting, range));
        }
    }
    false
}
