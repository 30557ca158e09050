//! The mouse and the keyboard on the board.

use bevy_egui::egui::{CursorIcon, Event, PointerButton, Pos2, Sense, Ui};

use super::{Arrows, Control, Hand, Scene, Stage};
use crate::chess::{Move, Offset, Square};
use crate::client::chess::board::Board;
use crate::client::prelude::*;

/// How far the pointer moves with the button down before a click becomes a drag.
const DRAG_POINTS: f32 = 3.0;

/// The button is down on a unit.
#[derive(Clone, Copy)]
pub struct Grip {
    pub square: Square,
    origin: Pos2,
    pub is_dragging: bool,
    /// Then letting go on the spot puts the unit down again.
    was_selected: bool,
}

impl Stage {
    pub(super) fn read_pointer(&mut self, ui: &Ui, board: &Board, scene: &Scene) -> Option<Move> {
        let response = ui.interact(
            board.rect,
            ui.id().with("board"),
            Sense::CLICK | Sense::DRAG,
        );
        let is_exposed = response.contains_pointer();
        let mut chosen = None;
        // In order, because a quick click's press and release come in one frame.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(at) => self.move_pointer(at, board, scene),
                Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers,
                } => {
                    let square = board.square_at(pos).filter(|_| is_exposed);
                    match (button, pressed, square) {
                        (PointerButton::Primary, true, Some(square)) => {
                            chosen = chosen.or(self.press(square, pos, scene))
                        }
                        (PointerButton::Primary, false, _) => {
                            chosen = chosen.or(self.release(square, scene))
                        }
                        (PointerButton::Secondary, true, Some(square)) => {
                            (self.hand, self.grip) = (Hand::default(), None);
                            self.arrows.begin(square, modifiers);
                        }
                        (PointerButton::Secondary, false, _) => self.arrows.finish(square),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        self.hovered = ui
            .pointer_latest_pos()
            .filter(|_| is_exposed)
            .and_then(|at| board.square_at(at));
        if self.dragged().is_some() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        } else if self
            .hovered
            .is_some_and(|square| self.control(scene).commands(square, &self.insight))
        {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        chosen
    }

    fn move_pointer(&mut self, at: Pos2, board: &Board, scene: &Scene) {
        if board.square_at(at) != self.hovered {
            self.cursor = None;
        }
        let control = self.control(scene);
        if let Some(grip) = &mut self.grip {
            grip.is_dragging |= at.distance(grip.origin) >= DRAG_POINTS
                && control.commands(grip.square, &self.insight);
        }
    }

    fn press(&mut self, square: Square, origin: Pos2, scene: &Scene) -> Option<Move> {
        let was_selected = self.hand.selected == Some(square);
        let chosen = if was_selected {
            None
        } else {
            self.pick(square, scene)
        };
        let is_held = self.hand.selected == Some(square);
        self.grip = is_held.then_some(Grip {
            square,
            origin,
            is_dragging: false,
            was_selected,
        });
        chosen
    }

    fn release(&mut self, square: Option<Square>, scene: &Scene) -> Option<Move> {
        let grip = self.grip.take()?;
        match square {
            Some(square) if square == grip.square && !grip.was_selected => None,
            Some(square) if square == grip.square => self.pick(square, scene),
            Some(square) if grip.is_dragging => {
                let chosen = self.pick(square, scene);
                self.dropped = chosen;
                // A bad drop goes back, and does not pick up whatever it landed on.
                self.hand.selected = self.hand.selected.filter(|&held| held == grip.square);
                chosen
            }
            _ => None,
        }
    }

    /// Effects never hold a player up: touching the board skips them.
    fn pick(&mut self, square: Square, scene: &Scene) -> Option<Move> {
        self.playback.skip(scene.game);
        self.refresh(scene.game);
        (self.arrows, self.dropped) = (Arrows::default(), None);
        self.hand.pick(square, &self.insight, self.control(scene))
    }

    pub(super) fn read_keys(&mut self, ui: &mut Ui, scene: &Scene) -> Option<Move> {
        if !self.hand.is_empty() && ui.pressed(Hotkey::Cancel) {
            (self.hand, self.grip) = (Hand::default(), None);
        }
        let before = self.cursor;
        let steps = [
            (Hotkey::CursorUp, Offset::new(0, 1)),
            (Hotkey::CursorDown, Offset::new(0, -1)),
            (Hotkey::CursorLeft, Offset::new(-1, 0)),
            (Hotkey::CursorRight, Offset::new(1, 0)),
        ];
        for (key, step) in steps {
            while ui.pressed(key) {
                let moved = self
                    .cursor
                    .map(|cursor| cursor.step(step.facing(self.bottom)).unwrap_or(cursor));
                self.cursor = moved.or(self.hand.selected).or_else(|| self.next_choice());
            }
        }
        while ui.pressed(Hotkey::NextChoice) {
            self.cursor = self.next_choice();
        }
        if self.cursor != before {
            // A button that was reached with Tab would otherwise take the next Enter.
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        let square = self.cursor.filter(|_| ui.pressed(Hotkey::PickSquare))?;
        self.pick(square, scene)
    }

    /// After the cursor: the next target of the selected unit, or else the next unit that can act.
    fn next_choice(&self) -> Option<Square> {
        let (analysis, position) = (&self.insight.analysis, &self.insight.position);
        let mut squares: Vec<_> = match self.hand.selected {
            Some(from) => analysis
                .choices(from)
                .iter()
                .map(|choice| choice.to)
                .collect(),
            None => {
                let movers = position
                    .pieces
                    .iter()
                    .filter(|piece| piece.side == position.to_move());
                movers
                    .map(|piece| piece.at)
                    .filter(|&at| !analysis.choices(at).is_empty())
                    .collect()
            }
        };
        squares.sort();
        let later = squares.iter().find(|&&square| Some(square) > self.cursor);
        Some(
            later
                .or(squares.first())
                .copied()
                .or(self.cursor)
                .unwrap_or_default(),
        )
    }

    /// A position from the past can only be looked at, unless the screen explores.
    pub(super) fn control(&self, scene: &Scene) -> Control {
        if self.playback.is_browsing() && scene.control != Control::Explore {
            Control::Look
        } else {
            scene.control
        }
    }

    /// The square of the unit that follows the pointer.
    pub(super) fn dragged(&self) -> Option<Square> {
        self.grip
            .filter(|grip| grip.is_dragging)
            .map(|grip| grip.square)
    }
}
