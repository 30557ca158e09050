//! The computer's orders and the month itself, worked out on a copy of the game off the frame thread.

use bevy_egui::egui::{RichText, Ui, vec2};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::state::{Campaign, FightId, Phase, Ruler, Stage, Whole};
use crate::campaign::turn::{self, Progress};
use crate::campaign::{ai, hot_seat, text};
use crate::client::prelude::*;
use crate::jobs;

#[derive(Default)]
pub struct Month {
    /// `None` if the rules broke down.
    job: Option<Job<(Whole, Stop)>>,
}

/// Why the work has come back to the players.
#[derive(Serialize, Deserialize)]
pub enum Stop {
    MonthEnded,
    /// They are to choose how the next fight is settled.
    Question,
    Settled(FightId),
}

impl Month {
    pub fn resolve(game: &Campaign) -> Self {
        Self::work_on(game, None)
    }

    /// Settles the fight that is waiting, and goes no further.
    pub fn settle(game: &Campaign, method: SettleMethod) -> Self {
        Self::work_on(game, Some(method))
    }

    fn work_on(game: &Campaign, method: Option<SettleMethod>) -> Self {
        let input = (Whole(game.clone()), method);
        let job = Job::spawn(input, |(Whole(mut game), method), progress| {
            progress.set_done(steps_done(&game));
            let settled = method.and_then(|method| {
                fights::settle(&mut game, method);
                Some(Stop::Settled(game.military.records.last()?.id))
            });
            let stop = settled.unwrap_or_else(|| resolve(&mut game, progress));
            (Whole(game), stop)
        });
        Self { job: Some(job) }
    }

    /// Returns the game as the work left it, once.
    pub fn show(&mut self, ui: &mut Ui, game: &Campaign) -> Option<(Campaign, Stop)> {
        let palette = ui.palette();
        let rulers = game.players().count() as u64;
        ui.vertical_centered(|ui| {
            ui.add_space((ui.available_height() - 260.0).max(0.0) / 2.0);
            let Some(job) = &self.job else {
                Icon("hazard-sign").show(ui, 96.0, palette.bad);
                ui.title("The month could not be resolved");
                ui.weak("This is a fault in Omenfall. The game is saved as it stood before.");
                return;
            };
            Icon("hourglass").show(ui, 96.0, palette.accent);
            ui.label(RichText::new(text::date(game)).font(widgets::serif(32.0)));
            let is_ordering = job.done() < rulers;
            ui.weak(if is_ordering {
                "The rulers give their orders"
            } else {
                "The month passes"
            });
            ui.add_space(8.0);
            let share = job.done() as f32 / (rulers as usize + Phase::VARIANTS.len()) as f32;
            ui.meter(vec2(320.0, 8.0), share, palette.accent);
        });
        let result = self.job.as_mut()?.poll(ui)?;
        self.job = None;
        result.ok().map(|(Whole(game), stop)| (game, stop))
    }
}

/// The rulers who are ready, and then the phases that have run.
fn steps_done(game: &Campaign) -> u64 {
    let steps = match game.stage {
        Stage::Orders => game.players().filter(|&realm| game[realm].is_ready).count(),
        Stage::After(phase) => game.players().count() + phase as usize + 1,
    };
    steps as u64
}

fn resolve(game: &mut Campaign, progress: &jobs::Progress) -> Stop {
    let note = |game: &Campaign| progress.set_done(steps_done(game));
    for realm in game.players() {
        let is_computer = matches!(game[realm].ruler, Ruler::Computer(_));
        if game.stage == Stage::Orders && is_computer && !game[realm].is_ready {
            ai::play_realm(game, realm);
            note(game);
        }
    }
    while turn::advance(game) == Progress::Fight {
        note(game);
        // A job that was told to stop has nobody waiting for its answer.
        match hot_seat::agreed_method(game).filter(|_| progress.goes_on()) {
            Some(method) => fights::settle(game, method),
            None => return Stop::Question,
        }
    }
    Stop::MonthEnded
}
