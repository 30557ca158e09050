//! The guide after the first turn: one lesson at a time, when it first matters.

mod lessons;

use bevy_egui::egui::{Align2, Area, Frame, Id, Margin, Order, Rect, RichText, Ui};
use strum::VariantArray;

use super::context::{BoardContext, Tab};
use super::parts;
use super::sheets::{self, Sheet};
use crate::campaign::state::{CommanderId, Lesson, ProvinceId};
use crate::client::prelude::*;
use crate::set::Set;

const WIDTH: f32 = 400.0;
/// How far the card keeps from the middle of the province that it is about.
const CLEARANCE: f32 = 30.0;

#[derive(Default)]
pub struct Guide {
    pub current: Option<Tip>,
    /// The save is told as the turn ends, so that reading a lesson is no step to undo.
    pub learnt: Set<Lesson>,
    /// Whether "Show me" was pressed, so that the lesson stays while commanders are in hand.
    is_followed: bool,
}

/// A lesson, with what makes it matter now.
#[derive(Clone, Copy)]
pub struct Tip {
    pub lesson: Lesson,
    example: Example,
}

#[derive(Clone, Copy)]
enum Example {
    Commander(CommanderId),
    Province(ProvinceId),
}

fn is_learnt(board: &BoardContext, lesson: Lesson) -> bool {
    board.focus.guide.learnt.has(lesson) || board.view[board.realm].lessons_learnt.has(lesson)
}

pub fn is_dismissed(board: &BoardContext) -> bool {
    Lesson::VARIANTS
        .iter()
        .all(|&lesson| is_learnt(board, lesson))
}

pub fn dismiss(board: &mut BoardContext) {
    board.focus.guide.learnt = Lesson::VARIANTS.iter().copied().collect();
}

/// A lesson stays until it is dismissed or stops mattering. Either way it has been learnt.
pub fn update(board: &mut BoardContext) {
    let tip = |board: &BoardContext, lesson| {
        let is_due = board.view.turn > 1 && !is_learnt(board, lesson);
        let example = is_due.then(|| lessons::example(board, lesson))??;
        Some(Tip { lesson, example })
    };
    if let Some(Tip { lesson, .. }) = board.focus.guide.current {
        if let Some(tip) = tip(board, lesson) {
            board.focus.guide.current = Some(tip);
            return;
        }
        board.focus.guide.learnt.insert(lesson);
    }
    let next = Lesson::VARIANTS
        .iter()
        .find_map(|&lesson| tip(board, lesson));
    (board.focus.guide.current, board.focus.guide.is_followed) = (next, false);
}

/// A card in a left corner of `area`. It gives way while the map is being aimed at.
pub fn show(ui: &mut Ui, board: &mut BoardContext, area: Rect) {
    let focus = &board.focus;
    let is_aiming = focus.aim.is_some() || !focus.rallying.is_empty();
    let Some(tip) = focus
        .guide
        .current
        .filter(|_| focus.guide.is_followed || !is_aiming)
    else {
        return;
    };
    let palette = ui.palette();
    let frame = Frame::new()
        .fill(palette.background)
        .stroke((1.0, palette.accent))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 8));
    let id = Id::new("guide");
    let corner = free_corner(ui, board, tip, id, area);
    let card = Area::new(id).order(Order::Middle).pivot(corner);
    card.fixed_pos(corner.pos_in_rect(&area))
        .show(ui.ctx(), |ui| {
            frame.show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 4.0;
                let (title, text) = lessons::words(board, tip);
                ui.label(
                    RichText::new(title)
                        .font(widgets::serif(18.0))
                        .color(palette.accent),
                );
                parts::note(ui, &text);
                ui.horizontal(|ui| buttons(ui, board, tip));
            });
        });
}

/// The lower corner, unless the card would hide its own example there.
fn free_corner(ui: &Ui, board: &BoardContext, tip: Tip, card: Id, area: Rect) -> Align2 {
    let province = match tip.example {
        Example::Commander(id) => board.view[id].province(),
        Example::Province(id) => Some(id),
    };
    let example = province.and_then(|id| board.map.place_of(id));
    let size = ui
        .memory(|memory| memory.area_rect(card))
        .map(|rect| rect.size());
    let would_hide = size.zip(example).is_some_and(|(size, example)| {
        let low = Align2::LEFT_BOTTOM.align_size_within_rect(size, area);
        low.expand(CLEARANCE).contains(example)
    });
    if would_hide {
        Align2::LEFT_TOP
    } else {
        Align2::LEFT_BOTTOM
    }
}

fn buttons(ui: &mut Ui, board: &mut BoardContext, tip: Tip) {
    if ui
        .row_button("Show me", true)
        .named("follow-lesson")
        .clicked()
    {
        board.focus.guide.is_followed = true;
        follow(board, tip);
    }
    if ui
        .row_button("Got it", true)
        .named("dismiss-lesson")
        .clicked()
    {
        board.focus.guide.learnt.insert(tip.lesson);
    }
    if ui
        .row_button("No more advice", true)
        .named("dismiss-guide")
        .clicked()
    {
        dismiss(board);
    }
}

fn follow(board: &mut BoardContext, tip: Tip) {
    match tip.example {
        Example::Commander(id) => board.go_to(id),
        Example::Province(id) => {
            board.go_to_province(id);
            board.open_tab(Tab::Province);
        }
    }
    match tip.lesson {
        Lesson::Rituals => sheets::open_spell_book(board),
        Lesson::GroupOrders => board.focus.sheet = Some(Sheet::Lists(Default::default())),
        Lesson::RallyPoints => board.open_tab(Tab::Recruit),
        _ => {}
    }
}
