//! Who holds the camera, and the wheel, drag and keys by which the player takes it.

use bevy_egui::egui::{Rect, Response, Ui, Vec2};
use serde::Serialize;

use crate::battle::Square;
use crate::client::battle::field::Viewport;
use crate::client::prelude::*;
use crate::client::widgets::ViewKeys;

const KEYS: ViewKeys = ViewKeys {
    left: Hotkey::PanLeft,
    right: Hotkey::PanRight,
    up: Hotkey::PanUp,
    down: Hotkey::PanDown,
    zoom_in: Hotkey::ZoomIn,
    zoom_out: Hotkey::ZoomOut,
};
/// How long the picture takes to reach the director's, or the whole field, in seconds.
const HAND_OVER: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mode {
    #[default]
    Director,
    WholeField,
    Player,
}

#[derive(Default)]
pub(super) struct Camera {
    mode: Mode,
    /// None until the first frame has measured the window.
    viewport: Option<Viewport>,
    /// The seconds that are left of a glide to whatever now leads it.
    gliding: f32,
}

impl Camera {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn viewport(&self) -> Option<Viewport> {
        self.viewport
    }

    pub fn hand_to(&mut self, mode: Mode) {
        self.mode = mode;
        self.glide();
    }

    /// Eases a change of goal that would otherwise be a jump.
    pub fn glide(&mut self) {
        self.gliding = HAND_OVER;
    }

    /// Takes the camera for the player, and brings a square into view.
    pub fn look_at(&mut self, square: Square) {
        self.mode = Mode::Player;
        if let Some(viewport) = self.viewport.as_mut().filter(|it| !it.shows(square)) {
            viewport.look_at(square);
        }
    }

    /// This frame's viewport on the field in `response`: `goal`, unless the player has the camera.
    pub fn aim(&mut self, ui: &mut Ui, response: &Response, goal: Viewport) -> Viewport {
        let seconds = ui.input(|input| input.stable_dt.min(0.1));
        let mut viewport = self.viewport.unwrap_or(goal);
        resize(&mut viewport, goal.view);
        if self.mode != Mode::Player {
            if self.gliding > seconds && !ui.settings().reduced_motion {
                // Twice the even share, so that it slows down as it arrives.
                viewport.approach(&goal, (2.0 * seconds / self.gliding).min(1.0));
                self.gliding -= seconds;
                ui.request_repaint();
            } else {
                (viewport, self.gliding) = (goal, 0.0);
            }
        }
        if viewport.steer(ui, response, &KEYS) {
            self.mode = Mode::Player;
        }
        *self.viewport.insert(viewport)
    }
}

/// Keeps the picture where it is as the side panel opens or shuts.
fn resize(viewport: &mut Viewport, view: Rect) {
    let shift = viewport.view.center().x - view.center().x;
    viewport.view = view;
    if shift != 0.0 {
        viewport.pan(Vec2::RIGHT * shift);
    }
}
