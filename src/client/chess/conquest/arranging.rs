//! Arranging the army, on the board of the selected fight.

use bevy_egui::egui::{Id, LayerId, Order, Rect, ScrollArea, Sense, Ui, Vec2};

use super::{RunScreen, parts};
use crate::chess::conquest::{Command, PLAYER};
use crate::chess::{Army, Catalogue, Kind, Square, readable};
use crate::client::chess::board::{Board, SELECTED, paint_unit};
use crate::client::chess::card::Card;
use crate::client::chess::layout;
use crate::client::prelude::*;

/// Where the unit that is being dragged came from.
#[derive(Clone, Copy)]
enum Dragged {
    Placed(Square),
    Reserve(usize),
}

impl RunScreen {
    pub(super) fn show_arranging(&mut self, ui: &mut Ui) -> Option<Command> {
        if ui.pressed(Hotkey::Cancel) {
            self.is_arranging = self.held.take().is_some();
        }
        let from_panel = widgets::right_panel(ui, "conquest reserve", layout::RECORD_WIDTH, |ui| {
            let command = layout::footer(ui, |ui| self.arranging_buttons(ui));
            ui.title("Your army");
            parts::budget(ui, ui.available_width(), &self.run);
            ui.add_space(8.0);
            ui.section("Reserve");
            command.or(ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.reserve(ui))
                .inner)
        });
        widgets::left_panel(ui, "conquest unit", layout::PANEL_WIDTH, |ui| {
            let king = || {
                self.run
                    .army
                    .placed
                    .values()
                    .find_map(|unit| parts::kind_of(unit))
            };
            let kind = ui
                .data(|data| data.get_temp::<Kind>(inspected()))
                .or_else(king);
            if let Some(kind) = kind {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| Card::of_kind(&kind).show(ui));
            }
        });
        let on_board = widgets::centre(ui, |ui| self.board(ui));
        self.paint_dragged(ui);
        from_panel.or(on_board)
    }

    fn arranging_buttons(&mut self, ui: &mut Ui) -> Option<Command> {
        let withdraws = ui.add_enabled_ui(self.held.is_some(), |ui| {
            layout::wide_button(ui, "Send to reserve")
                .named("withdraw")
                .clicked()
        });
        let withdraws = withdraws.inner || ui.pressed(Hotkey::Remove);
        let arranges = layout::wide_button(ui, "Arrange it for me")
            .named("arrange-all")
            .clicked();
        self.is_arranging &= !layout::big_button(ui, "done", "Back to the road", true);
        let withdrawal = self.held.filter(|_| withdraws).map(Command::Withdraw);
        withdrawal.or(arranges.then_some(Command::Arrange))
    }

    fn reserve(&self, ui: &mut Ui) -> Option<Command> {
        let (army, mut command) = (&self.run.army, None);
        ui.caption(match army.reserve.is_empty() {
            true => "Nobody is waiting. Units for which your ranks or your budget have no room wait here.",
            false => "Click a unit to field it, or drag it onto the one that it should replace.",
        });
        for (reserve, kind) in army
            .reserve
            .iter()
            .filter_map(|it| parts::kind_of(it))
            .enumerate()
        {
            let (face, detail) = (
                (Icon(&kind.icon), ui.palette().text),
                format!("{} · cost {}", kind.class, kind.cost),
            );
            let row = layout::entry(ui, false, face, &readable(&kind.name), &detail)
                .interact(Sense::drag())
                .named(format_args!("reserve:{reserve}"));
            row.dnd_set_drag_payload(Dragged::Reserve(reserve));
            if row.clicked() {
                let rank = || Army::squares().find(|&at| Army::fits(&kind, at));
                let at = self.held.or(army.free_square(&kind.name)).or_else(rank);
                command = at.map(|at| Command::Deploy { reserve, at });
            }
            if row.hovered() || row.has_focus() {
                inspect(ui, &kind);
            }
        }
        command
    }

    fn board(&mut self, ui: &mut Ui) -> Option<Command> {
        let (catalogue, place) = (Catalogue::built_in(), self.place());
        let help = "Drag your units, or click one and then its new square. Right-click sends one to reserve.";
        layout::headline(ui, &format!("Against {}", place.opponent.name), help);
        let position = self.run.level_at(place).position(&catalogue).ok()?;
        let board = Board::new(ui, ui.available_rect_before_wrap(), PLAYER);
        if let Some(held) = self.held {
            board.tint(held, SELECTED, 1.0);
        }
        board.paint_position(&position, &catalogue);
        let pointed = ui
            .pointer_hover_pos()
            .and_then(|point| board.square_at(point));
        if let Some(kind) = pointed.and_then(|at| catalogue.get(&position.piece(at)?.kind)) {
            inspect(ui, kind);
        }
        let commands = Army::squares().filter_map(|at| self.square(ui, &board, at));
        commands.last()
    }

    fn square(&mut self, ui: &Ui, board: &Board, at: Square) -> Option<Command> {
        let response = ui.interact(
            board.square(at),
            Id::new(("army", at)),
            Sense::click_and_drag(),
        );
        widgets::focus_ring(ui, &response);
        let is_occupied = self.run.army.placed.contains_key(&at);
        if is_occupied {
            response.dnd_set_drag_payload(Dragged::Placed(at));
        }
        if let Some(dragged) = response.dnd_release_payload::<Dragged>() {
            return Some(match *dragged {
                Dragged::Placed(from) => Command::Swap(from, at),
                Dragged::Reserve(reserve) => Command::Deploy { reserve, at },
            });
        }
        if response.secondary_clicked() && is_occupied {
            return Some(Command::Withdraw(at));
        }
        if !response.clicked() {
            return None;
        }
        ui.request_repaint();
        match self.held.take() {
            Some(from) => return (from != at).then_some(Command::Swap(from, at)),
            None => self.held = is_occupied.then_some(at),
        }
        None
    }

    fn paint_dragged(&self, ui: &Ui) {
        let army = &self.run.army;
        let unit = egui::DragAndDrop::payload::<Dragged>(ui).and_then(|dragged| match *dragged {
            Dragged::Placed(at) => army.placed.get(&at),
            Dragged::Reserve(index) => army.reserve.get(index),
        });
        if let Some((kind, pointer)) = unit
            .and_then(|it| parts::kind_of(it))
            .zip(ui.pointer_interact_pos())
        {
            let painter = ui.layer_painter(LayerId::new(Order::Tooltip, Id::new("dragged unit")));
            paint_unit(
                &painter,
                Rect::from_center_size(pointer, Vec2::splat(68.0)),
                &kind,
                PLAYER,
            );
        }
    }
}

/// Under this, egui remembers the unit that was last pointed at.
fn inspected() -> Id {
    Id::new("inspected unit")
}

fn inspect(ui: &Ui, kind: &Kind) {
    if ui.data(|data| data.get_temp::<Kind>(inspected())).as_ref() != Some(kind) {
        ui.data_mut(|data| data.insert_temp(inspected(), kind.clone()));
        ui.request_repaint();
    }
}
