//! Each army's chance to win, worked out again after every change while the player goes on editing.

use std::num::NonZeroUsize;
use std::sync::Arc;

use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};
use serde_json::json;

use crate::battle::odds::{Chance, Trial, WinCount};
use crate::battle::{Setup, Side};
use crate::client::battle::odds::usual_runs;
use crate::client::battle::side_colour;
use crate::client::prelude::*;
use crate::text::{counted, thousands};

/// Every version is fought on the same seeds, so an edit that changes nothing leaves the figure alone.
const FIRST_SEED: u64 = 1;
const TEXT_HEIGHT: f32 = 20.0;
const BAR_HEIGHT: f32 = 6.0;

#[derive(Default)]
pub struct LiveOdds {
    /// The battle that is being counted, and its wins so far.
    count: Option<(Arc<Setup>, WinCount)>,
    job: Option<Job<(), Side>>,
}

impl LiveOdds {
    /// Frees the cores for another screen. A count that was cut short starts again on the way back.
    pub fn pause(&mut self) {
        if self.job.take().is_some() {
            self.count = None;
        }
    }

    /// `ready` is the battle as it now stands, if it can be fought.
    pub fn show(&mut self, ui: &mut Ui, ready: Option<Arc<Setup>>) {
        self.follow(ui, ready.as_ref());
        let chances = self.count.as_ref().and_then(|(_, wins)| wins.so_far());
        let size = vec2(ui.available_width(), TEXT_HEIGHT + BAR_HEIGHT);
        let (rect, strip) = ui.allocate_exact_size(size, Sense::hover());
        let (line, bar) = rect.split_top_bottom_at_y(rect.top() + TEXT_HEIGHT);
        let runs = chances.map_or(0, |[attacker, defender]| attacker.count + defender.count);
        let caption = match (&ready, runs) {
            (None, _) => "The chance to win shows once the battle can be fought".to_owned(),
            (_, 0) => "Working out the chance to win…".to_owned(),
            _ => format!("to win, from {}", counted(runs, "battle")),
        };
        let (palette, painter) = (ui.palette(), ui.painter());
        let small = widgets::sans(13.0);
        painter.text(
            line.center(),
            Align2::CENTER_CENTER,
            caption,
            small,
            palette.dim,
        );
        painter.rect_filled(bar, 3, palette.line);
        if let Some((setup, chances)) = ready.zip(chances) {
            paint_chances(ui, line, bar, chances);
            strip.on_hover_ui(|ui| explain(ui, &setup, chances[0]));
        }
        report::state(
            ui,
            "live_odds",
            || json!({"running": self.job.is_some(), "runs": runs, "attacker": chances.map(|both| both[0])}),
        );
    }

    fn follow(&mut self, ui: &Ui, ready: Option<&Arc<Setup>>) {
        let counted = self.count.as_ref().map(|(setup, _)| setup);
        if counted.map(Arc::as_ptr) != ready.map(Arc::as_ptr) {
            self.count = None;
            self.job.iter().for_each(Job::stop);
        }
        if let Some(job) = &mut self.job {
            job.poll(ui);
            if let Some((_, wins)) = &mut self.count {
                job.updates().for_each(|winner| wins.add(winner));
            }
        }
        self.job.take_if(|job| !job.is_running());
        // A drag changes the battle on every frame, so a new count waits for the last one's threads.
        if let (Some(setup), None, None) = (ready, &self.count, &self.job) {
            self.start(setup.clone());
            ui.request_repaint();
        }
    }

    fn start(&mut self, setup: Arc<Setup>) {
        let spare_cores = NonZeroUsize::new(Trial::all_cores().get() - 1);
        let trial = Trial {
            first_seed: FIRST_SEED,
            runs: usual_runs(&setup),
            threads: spare_cores.unwrap_or(NonZeroUsize::MIN),
        };
        self.count = Some((setup.clone(), WinCount::default()));
        self.job = Some(Job::spawn((setup, trial), |(setup, trial), progress| {
            WinCount::gather(&setup, trial, &|| progress.goes_on(), |winner| {
                progress.send(winner)
            });
        }));
    }
}

/// Each army fills the bar from its own end: solidly as far as its chance is sure, and faintly to its share.
fn paint_chances(ui: &Ui, line: Rect, bar: Rect, chances: [Chance; 2]) {
    let (palette, painter) = (ui.palette(), ui.painter());
    let ends = [Align2::LEFT_CENTER, Align2::RIGHT_CENTER];
    for ((side, chance), end) in Side::ARMIES.into_iter().zip(chances).zip(ends) {
        let colour = side_colour(&palette, side);
        for (share, ink) in [
            (chance.share, colour.gamma_multiply(0.4)),
            (chance.low, colour),
        ] {
            let size = vec2(bar.width() * share as f32, bar.height());
            painter.rect_filled(end.align_size_within_rect(size, bar), 3, ink);
        }
        let figure = format!(
            "{:.0}% ({:.0} to {:.0})",
            chance.share * 100.0,
            (chance.low * 100.0).floor(),
            (chance.high * 100.0).ceil()
        );
        painter.text(
            end.pos_in_rect(&line),
            end,
            figure,
            widgets::sans(15.0),
            colour,
        );
    }
}

fn explain(ui: &mut Ui, setup: &Setup, attacker: Chance) {
    ui.label(format!(
        "{} has won {} of the battles so far. Its true chance is {}, 19 times in 20.",
        setup.army_name(Side::Attacker),
        attacker.percent(),
        attacker.interval()
    ));
    ui.caption(format!(
        "After each change the battle is fought {} times. Press Odds to see why it goes as it does.",
        thousands(usual_runs(setup))
    ));
}
