//! The editor's forms: the level as a whole, and the selected square.

use bevy_egui::egui::Ui;

use crate::chess::{Catalogue, Level, Mark, MarkKind, Side, Square, UnitState, readable};
use crate::client::prelude::*;

const MAX_PLY: u32 = 999;
const MAX_TIMER: u8 = 60;
const MARKS: [MarkKind; 3] = [MarkKind::Thunder, MarkKind::Meteor, MarkKind::Butterfly];

pub fn of_level(ui: &mut Ui, level: &mut Level) {
    ui.section("The position");
    ui.text_field(&mut level.name, "Its name");
    let ply_before = level.ply;

    let label = format!("Ply ({} to move)", Side::on_ply(level.ply));
    ui.stepper(&label, &mut level.ply, 1..=MAX_PLY);
    for side in Side::BOTH {
        ui.stepper(
            &format!("{side}’s extra morale"),
            &mut level.bonus[side],
            -999..=999,
        );
    }
    // Marks keep their countdowns.
    for mark in &mut level.marks {
        mark.due = (mark.due + level.ply).saturating_sub(ply_before);
    }
    ui.horizontal(|ui| {
        ui.checkbox(&mut level.king_drain, "King drain")
            .on_hover_text("A side with no King loses 3 morale a turn.");
        ui.checkbox(&mut level.decay, "Decay")
            .on_hover_text("After 50 moves, each side loses 1 morale a turn.");
    });
}

/// A new mark belongs to `side`.
pub fn of_square(ui: &mut Ui, level: &mut Level, at: Square, units: &Catalogue, side: Side) {
    let name = level.white.get(&at).or(level.black.get(&at));
    ui.section(name.map_or(format!("Square {at}"), |name| {
        format!("{} on {at}", readable(name))
    }));
    let cost = name
        .and_then(|name| units.find(name).ok())
        .map(|kind| kind.cost);
    ui.caption("Timers are in plies: two make a turn.");

    if let Some(cost) = cost {
        unit_state(ui, level.states.entry(at).or_default(), cost);
        level
            .states
            .retain(|_, state| *state != UnitState::default());
    }
    for kind in MARKS {
        mark(
            ui,
            level,
            Mark {
                at,
                kind,
                due: 0,
                side,
                tier: 0,
            },
        );
    }
    for side in Side::BOTH {
        let squares = &mut level.death_squares[side];
        let mut is_marked = squares.contains(at);
        ui.checkbox(&mut is_marked, format!("{side}’s death square"));
        if is_marked {
            squares.insert(at)
        } else {
            squares.remove(at)
        }
    }
}

fn unit_state(ui: &mut Ui, state: &mut UnitState, cost: u16) {
    let mut value = state.value.unwrap_or(cost);
    ui.stepper("Value", &mut value, 0..=999);
    state.value = (value != cost).then_some(value);
    let timers = [
        ("Frozen", &mut state.frozen),
        ("Petrified", &mut state.petrified),
        ("Poisoned", &mut state.poisoned),
        ("Enchanted", &mut state.enchanted),
    ];
    for (label, timer) in timers {
        ui.stepper(label, timer, 0..=MAX_TIMER);
    }
}

/// The countdown of one kind of mark on a square, where 0 is no mark.
fn mark(ui: &mut Ui, level: &mut Level, blank: Mark) {
    let is_here = |mark: &Mark| (mark.at, mark.kind) == (blank.at, blank.kind);
    let placed = level.marks.iter().copied().find(is_here);
    let mut plies = placed.map_or(0, |mark| mark.due.saturating_sub(level.ply));
    if ui
        .stepper(
            &format!("{:?} falls in", blank.kind),
            &mut plies,
            0..=MAX_TIMER.into(),
        )
        .changed()
    {
        level.marks.retain(|mark| !is_here(mark));
        level.marks.extend((plies > 0).then(|| Mark {
            due: level.ply + plies,
            ..placed.unwrap_or(blank)
        }));
    }
}
