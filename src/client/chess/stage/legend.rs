//! The guide that is shown until a unit is pointed at: how to win, and what the board's marks mean.

use bevy_egui::egui::{Color32, Painter, Rect, Sense, Ui, Vec2};

use crate::chess::{Action, Aids, Side};
use crate::client::chess::board::{INK, Occupant, paint_death_square, paint_target_marker};
use crate::client::prelude::*;

const TARGETS: [(Action, Occupant, &str); 6] = [
    (Action::Move, Occupant::Nobody, "Move"),
    (Action::Teleport, Occupant::Nobody, "Move, over anything"),
    (Action::Attack, Occupant::Enemy, "Attack"),
    (
        Action::RangedDestroy,
        Occupant::Enemy,
        "Ranged: needs a clear line",
    ),
    (
        Action::MagicDestroy,
        Occupant::Enemy,
        "Magic: nothing blocks it",
    ),
    (
        Action::TeleportSwap,
        Occupant::Ally,
        "Swap, castle or other",
    ),
];

pub fn show(ui: &mut Ui, aids: Aids) {
    ui.title("How to win");
    ui.label("Bring the enemy’s morale to 0. It falls with every unit lost, and by 25 more with a King. There is no checkmate.");
    ui.weak("Point at any unit for its rules.");
    if aids.preview {
        ui.weak("Select one and point at a target to see all that would follow.");
    }
    ui.separator();
    ui.section("On the board");
    ui.spacing_mut().item_spacing.y = 3.0;
    for (action, occupant, meaning) in TARGETS {
        row(ui, meaning, |painter, square| {
            let colours = match occupant {
                Occupant::Nobody => None,
                Occupant::Ally => Some((Color32::WHITE, INK)),
                Occupant::Enemy => Some((INK, Color32::WHITE)),
            };
            if let Some((fill, outline)) = colours {
                Icon("chess-pawn").paint_outlined(painter, square.shrink(6.0), fill, outline);
            }
            paint_target_marker(painter, square, action, occupant, 1.0);
        });
    }
    row(ui, "White or Black lost a unit here", |painter, square| {
        for side in Side::BOTH {
            paint_death_square(painter, square, side);
        }
    });
    ui.add_space(10.0);
    ui.caption(format!("Press {} for the keys.", Hotkey::Keys.keys(ui)));
}

fn row(ui: &mut Ui, meaning: &str, paint: impl FnOnce(&Painter, Rect)) {
    ui.horizontal(|ui| {
        let (square, _) = ui.allocate_exact_size(Vec2::splat(36.0), Sense::hover());
        ui.painter()
            .rect_filled(square, 0, ui.palette().light_square);
        paint(ui.painter(), square);
        ui.label(meaning);
    });
}
