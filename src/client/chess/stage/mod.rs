//! A game on screen, as matches, puzzles and lessons share it: the board that takes moves and
//! plays their effects, the unit card on its left, and the record on its right.

mod arrows;
mod beat;
mod chronicle;
mod effects;
mod hand;
mod input;
mod insight;
mod inspector;
mod legend;
mod move_label;
mod move_list;
mod overlays;
mod plates;
mod playback;
#[cfg(test)]
mod tests;
mod timeline;
mod wording;

use bevy_egui::egui::{Rect, Ui, vec2};
use serde::Serialize;
use serde_json::json;

use super::board::Board;
use crate::chess::{Aids, Cause, Game, Move, PerSide, Score, Side, Square};
use crate::client::prelude::*;
use arrows::Arrows;
pub use hand::Control;
use hand::Hand;
use input::Grip;
use insight::Insight;
pub use move_label::MoveLabel;
pub use move_list::move_row;
pub use plates::Plate;
pub use playback::{Playback, latest};

/// The height of a player's name, morale and clock, with the gap to the board.
const PLATE_HEIGHT: f32 = 42.0;

/// What a hint or a review points out.
#[derive(Clone, Copy, Serialize)]
pub enum Advice {
    /// The unit to move, and no more.
    Unit(Square),
    Best(Move),
    /// One of the next best.
    RunnerUp(Move),
    /// The move that was played instead.
    Mistake(Move),
}

/// What a screen puts on the stage in one frame.
pub struct Scene<'a> {
    pub game: &'a Game,
    pub control: Control,
    pub aids: Aids,
    pub plates: PerSide<Plate>,
    pub advice: Vec<Advice>,
    /// From White's side. It is shown as a bar beside the board.
    pub evaluation: Option<Score>,
}

impl<'a> Scene<'a> {
    /// With every aid, no clocks and no names.
    pub fn new(game: &'a Game, control: Control) -> Self {
        let plates = PerSide::from_fn(|side| Plate {
            name: side.to_string(),
            clock: None,
        });
        Self {
            game,
            control,
            aids: Aids::default(),
            plates,
            advice: Vec::new(),
            evaluation: None,
        }
    }
}

pub struct Stage {
    pub playback: Playback,
    bottom: Side,
    shows_threats: bool,
    insight: Insight,
    /// What each side loses in every turn, as of the last position at rest.
    drains: PerSide<Vec<(Cause, i32)>>,
    hand: Hand,
    grip: Option<Grip>,
    /// A move that was dragged, and so needs no glide.
    dropped: Option<Move>,
    arrows: Arrows,
    hovered: Option<Square>,
    /// The keyboard's square, until the mouse takes over.
    cursor: Option<Square>,
    /// The square whose unit is on the card.
    inspected: Option<Square>,
    /// The turn to which the move list last scrolled.
    listed: Option<usize>,
}

impl Stage {
    pub fn new(game: &Game, bottom: Side) -> Self {
        Self {
            playback: Playback::new(game),
            bottom,
            shows_threats: false,
            insight: Insight::new(game, latest(game)),
            drains: PerSide::default(),
            hand: Hand::default(),
            grip: None,
            dropped: None,
            arrows: Arrows::default(),
            hovered: None,
            cursor: None,
            inspected: None,
            listed: None,
        }
    }

    /// Plays effects on, with their sounds. Call it first in each frame.
    pub fn update(&mut self, shell: &mut Shell, game: &Game) {
        let context = shell.context();
        let now = context.input(|input| input.time);
        for sound in self.playback.advance(game, now, &context.settings()) {
            shell.play(sound);
        }
        let played = game.turns()[self.playback.turn()].played.as_ref();
        if self
            .dropped
            .take_if(|dropped| played.is_some_and(|played| played.mv == *dropped))
            .is_some()
        {
            self.playback.skip_approach();
        }
        if self.playback.is_running() {
            context.request_repaint();
        }
        self.refresh(game);
        if self.playback.beat().is_none() {
            self.drains = PerSide::from_fn(|side| self.insight.analysis.drains(side).collect());
        }
    }

    /// Returns to the live position after the game was wound back.
    pub fn rewind(&mut self, game: &Game) {
        self.playback.jump(game, latest(game));
        self.hand = Hand::default();
        self.refresh(game);
    }

    /// Says on the board why a move was not played.
    pub fn object(&mut self, shell: &mut Shell, refused: Move, reason: impl ToString) {
        match refused {
            Move::Act { to, .. } => self.hand.object(to, reason),
            Move::Pass => shell.warn(reason.to_string()),
        }
        shell.play(Sound::Refuse);
    }

    /// The stage's buttons in the top bar.
    pub fn bar_buttons(&mut self, ui: &mut Ui, aids: Aids) {
        if ui.key_button("Flip", Hotkey::FlipBoard, true) {
            self.bottom = self.bottom.other();
        }
        if aids.threats {
            super::layout::switch(ui, "Threats", Hotkey::Threats, &mut self.shows_threats);
        }
    }

    /// Fills what the right panel has left with the card, the board and the two plates.
    /// Returns the move that the player has made.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, scene: &Scene) -> Option<Move> {
        self.refresh(scene.game);
        self.inspector(ui, scene);
        self.show_board(ui, shell, scene)
    }

    /// The same, for a screen that has filled the left panel itself.
    pub fn show_board(&mut self, ui: &mut Ui, shell: &mut Shell, scene: &Scene) -> Option<Move> {
        self.refresh(scene.game);
        widgets::centre(ui, |ui| self.board(ui, shell, scene))
    }

    /// Whether the left panel has something to say: a selected unit's card, or the threats.
    pub fn needs_left_panel(&self) -> bool {
        self.hand.selected.is_some() || self.shows_threats
    }

    fn board(&mut self, ui: &mut Ui, shell: &mut Shell, scene: &Scene) -> Option<Move> {
        let room = ui
            .available_rect_before_wrap()
            .shrink2(vec2(0.0, PLATE_HEIGHT));
        let board = Board::new(ui, room, self.bottom);
        let (focus, selected, objected) = (
            self.focus(),
            self.hand.selected,
            self.hand.objection.as_ref().map(|objection| objection.at),
        );
        let chosen = self
            .read_pointer(ui, &board, scene)
            .or(self.read_keys(ui, scene));
        let chosen = chosen.or_else(|| self.due_premove(scene));
        if self
            .hand
            .objection
            .as_ref()
            .is_some_and(|objection| Some(objection.at) != objected)
        {
            shell.play(Sound::Refuse);
        }
        self.follow_focus(scene);
        if chosen.is_some() {
            // This picture is from before the move, and would show a dropped unit back at its start.
            ui.request_discard("a move was made");
        }
        if self.focus() != focus || self.hand.selected != selected || chosen.is_some() {
            // The panels were drawn before the board, and are now a frame behind.
            ui.request_repaint();
        }
        self.paint(ui, &board, scene);
        let strip =
            |top: f32| Rect::from_x_y_ranges(board.rect.x_range(), top..=top + PLATE_HEIGHT - 10.0);
        self.paint_plate(
            ui,
            strip(board.rect.top() - PLATE_HEIGHT),
            self.bottom.other(),
            scene,
        );
        self.paint_plate(ui, strip(board.rect.bottom() + 10.0), self.bottom, scene);
        if let Some(score) = scene.evaluation {
            plates::paint_evaluation(ui, &board, score);
        }
        self.report(ui, scene);
        chosen.or_else(|| self.offer_pass(ui, &board, scene))
    }

    /// Whether the player can act on the position in view right now.
    fn is_ready(&self, scene: &Scene) -> bool {
        matches!(self.control(scene), Control::Move { .. } | Control::Explore)
            && !self.playback.has_news(scene.game)
    }

    fn due_premove(&mut self, scene: &Scene) -> Option<Move> {
        self.is_ready(scene)
            .then(|| self.hand.release_premove(&self.insight))?
    }

    fn offer_pass(&self, ui: &mut Ui, board: &Board, scene: &Scene) -> Option<Move> {
        if !self.is_ready(scene) || self.insight.analysis.check(Move::Pass).is_err() {
            return None;
        }
        let label = format!(
            "{} has no legal action: pass",
            self.insight.position.to_move()
        );
        let button = ui.place(
            Rect::from_center_size(board.rect.center(), vec2(280.0, 40.0)),
            widgets::primary(ui, label),
        );
        (button.clicked() || ui.pressed(Hotkey::PickSquare)).then_some(Move::Pass)
    }

    /// The square that the keyboard or the mouse is on.
    fn focus(&self) -> Option<Square> {
        self.cursor.or(self.hovered)
    }

    /// Chooses the move to preview and the unit for the card.
    fn follow_focus(&mut self, scene: &Scene) {
        let ends = self.hand.selected.zip(self.hand.armed.or(self.focus()));
        let aimed = ends.filter(|&(from, to)| self.insight.analysis.explain(from, to).is_ok());
        let candidate = aimed.map(|(from, to)| Move::new(from, to));
        self.insight
            .try_out(candidate.filter(|_| scene.aids.preview));
        let pointed_at = self
            .focus()
            .filter(|&square| self.insight.position.piece(square).is_some());
        let pointed_at = pointed_at.filter(|_| self.insight.preview().is_none());
        self.inspected = pointed_at.or(self.hand.selected).or(self.inspected);
    }

    /// Keeps up with the position in view. The player keeps hold of a unit that has not moved.
    fn refresh(&mut self, game: &Game) {
        if self.insight.position == game.turns()[self.playback.turn()].after {
            return;
        }
        let old =
            std::mem::replace(&mut self.insight, Insight::new(game, self.playback.turn())).position;
        let new = &self.insight.position;
        let followed = |square: Option<Square>| {
            let id = old.piece(square?)?.id;
            Some(new.pieces.iter().find(|piece| piece.id == id)?.at)
        };
        self.inspected = followed(self.inspected);
        if followed(self.hand.selected) != self.hand.selected {
            (self.hand.selected, self.grip) = (None, None);
        }
        (self.hand.armed, self.hand.objection) = (None, None);
        self.arrows = Arrows::default();
    }

    fn report(&self, ui: &Ui, scene: &Scene) {
        report::state(ui, "chess", || {
            let (game, position) = (scene.game, scene.game.position());
            let pieces = position.pieces.iter().map(|piece| {
                (
                    piece.at.to_string(),
                    json!(format!("{} {}", piece.side, piece.kind)),
                )
            });
            json!({
                "ply": position.ply,
                "morale": position.morale,
                "result": game.outcome().map(|outcome| outcome.winner.map_or("draw", Side::key)),
                "pieces": pieces.collect::<serde_json::Map<_, _>>(),
                "moves": game.moves().collect::<Vec<_>>(),
                "viewed": self.playback.turn(),
                "at_rest": self.playback.beat().is_none() && !self.playback.has_news(game),
                "effect": self.playback.beat().map(|beat| json!({
                    "visual": beat.visual,
                    "moment": beat.timeline.moment(),
                    "seconds": beat.timeline.seconds(),
                    "morale": beat.morale(),
                })),
                "selected": self.hand.selected,
                "advice": scene.advice,
                "bottom": self.bottom.key(),
            })
        });
    }
}
