//! Putting units on a board and moving them about, by mouse or by keys.

use bevy_egui::egui::{
    DragAndDrop, LayerId, Order, PointerButton, Rect, Response, Sense, Ui, Vec2,
};

use super::browser::{Browser, DraggedUnit};
use crate::chess::{Catalogue, Offset, Side, Square, readable};
use crate::client::chess::board::{Board, SELECTED, paint_unit};
use crate::client::prelude::*;

const CURSOR_KEYS: [(Hotkey, Offset); 4] = [
    (Hotkey::CursorUp, Offset::new(0, 1)),
    (Hotkey::CursorDown, Offset::new(0, -1)),
    (Hotkey::CursorLeft, Offset::new(-1, 0)),
    (Hotkey::CursorRight, Offset::new(1, 0)),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    Place(String, Square),
    /// Whatever stands on the two squares changes places.
    Swap(Square, Square),
    Remove(Square),
}

#[derive(Default)]
pub struct Placing {
    pub selected: Option<Square>,
    /// Where the unit that is being dragged stands.
    lifted: Option<Square>,
}

/// The board as an editor holds it.
pub struct EditedBoard<'a> {
    pub board: &'a Board,
    /// Squares above this many ranks take no units.
    pub ranks: u8,
    pub units: &'a Catalogue,
    /// The side of the units that come from the browser.
    pub side: Side,
    pub unit_on: &'a dyn Fn(Square) -> Option<(&'a str, Side)>,
}

impl Placing {
    /// Call it before the pieces are painted. A unit chosen in `browser` is painted by clicks and drags.
    pub fn read(
        &mut self,
        ui: &mut Ui,
        bench: &EditedBoard,
        browser: &mut Browser,
    ) -> Option<Gesture> {
        let area = ui.interact(
            bench.board.rect.intersect(ui.clip_rect()),
            ui.id().with("bench"),
            Sense::CLICK | Sense::DRAG,
        );
        let gesture = self
            .by_mouse(ui, &area, bench, browser)
            .or_else(|| self.by_keys(ui, bench, browser));
        if let Some(Gesture::Place(_, at) | Gesture::Swap(_, at)) = gesture {
            self.selected = Some(at);
        }
        if let Some(selected) = self.selected {
            bench.board.tint(selected, SELECTED, 1.0);
        }
        self.paint_ghost(ui, bench);
        gesture
    }

    fn by_mouse(
        &mut self,
        ui: &Ui,
        area: &Response,
        bench: &EditedBoard,
        browser: &Browser,
    ) -> Option<Gesture> {
        let square_at = |point| {
            bench
                .board
                .square_at(point)
                .filter(|at| at.rank() < bench.ranks)
        };
        let pointed = ui.pointer_interact_pos().and_then(square_at);
        if let Some(carried) = area.dnd_release_payload::<DraggedUnit>() {
            return Some(Gesture::Place(carried.0.clone(), pointed?));
        }
        if area.secondary_clicked() || area.dragged_by(PointerButton::Secondary) {
            return pointed.map(Gesture::Remove);
        }
        if let Some(brush) = &browser.chosen {
            return (area.clicked() || area.dragged())
                .then_some(Gesture::Place(brush.clone(), pointed?));
        }
        if area.drag_started_by(PointerButton::Primary) {
            self.lifted = ui
                .input(|input| input.pointer.press_origin())
                .and_then(square_at);
        } else if area.drag_stopped() {
            return Some(Gesture::Swap(self.lifted.take()?, pointed?));
        } else if area.clicked() {
            self.selected = pointed;
        }
        None
    }

    fn by_keys(
        &mut self,
        ui: &mut Ui,
        bench: &EditedBoard,
        browser: &mut Browser,
    ) -> Option<Gesture> {
        if (browser.chosen.is_some() || self.selected.is_some())
            && ui.pressed(Hotkey::Cancel)
            && browser.chosen.take().is_none()
        {
            self.selected = None;
        }
        for (key, step) in CURSOR_KEYS {
            if ui.pressed(key) {
                // The tile that was chosen by keyboard would otherwise take the next Enter.
                ui.memory_mut(|memory| memory.stop_text_input());
                let next = self.selected.map_or(Square::new(0, 0), |at| at.step(step));
                self.selected = next.filter(|at| at.rank() < bench.ranks).or(self.selected);
            }
        }
        let at = self.selected?;
        if ui.pressed(Hotkey::Remove) {
            return Some(Gesture::Remove(at));
        }
        browser
            .chosen
            .clone()
            .filter(|_| ui.pressed(Hotkey::PickSquare))
            .map(|brush| Gesture::Place(brush, at))
    }

    fn paint_ghost(&self, ui: &Ui, bench: &EditedBoard) {
        let carried = DragAndDrop::payload::<DraggedUnit>(ui);
        let from_browser = carried
            .as_ref()
            .map(|carried| (carried.0.as_str(), bench.side));
        let held = from_browser.or_else(|| (bench.unit_on)(self.lifted?));
        if let (Some((name, side)), Some(pointer)) = (held, ui.pointer_interact_pos())
            && let Ok(kind) = bench.units.find(name)
        {
            let painter = ui.layer_painter(LayerId::new(Order::Tooltip, ui.id().with("ghost")));
            paint_unit(
                &painter,
                Rect::from_center_size(pointer, Vec2::splat(bench.board.cell())),
                kind,
                side,
            );
        }
    }
}

/// Exchanges what a map holds for two squares, either of which may be empty.
pub fn swap<T>(map: &mut std::collections::BTreeMap<Square, T>, first: Square, second: Square) {
    let moved = [(second, map.remove(&first)), (first, map.remove(&second))];
    map.extend(
        moved
            .into_iter()
            .filter_map(|(to, value)| Some((to, value?))),
    );
}

/// The square across the board's middle line between the d and e files.
pub fn mirrored(at: Square) -> Square {
    Square::new(7 - at.file(), at.rank()).unwrap_or(at)
}

/// What the mouse will do, in a line.
pub fn instructions(browser: &Browser) -> String {
    match &browser.chosen {
        Some(unit) => format!(
            "Click or drag over squares to place {}. Esc puts it down.",
            readable(unit)
        ),
        None => {
            "Drag units onto the board and between squares. Right-click removes one.".to_owned()
        }
    }
}
