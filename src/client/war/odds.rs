//! The live odds, worked out off the frame thread whenever the fight changes.

use bevy_egui::egui::{Align, Align2, Color32, Layout, Rect, RichText, Sense, Ui, vec2};

use crate::client::prelude::{Form, Job, Look, Widgets};
use crate::client::widgets::{bold, sans, serif};
use crate::war::odds::{Effort, Method, Odds};
use crate::war::{Fight, MAX_ROUNDS, Sides};

/// The answer is usually only a few milliseconds away.
const POLL_SECONDS: f32 = 0.005;
const BAR_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct LiveOdds {
    /// With the limit on rounds.
    asked: Option<(Fight, u32)>,
    job: Option<Job<Odds>>,
    known: Option<Odds>,
}

impl LiveOdds {
    /// The latest odds. During a drag, one job runs at a time and the fights in between are skipped.
    fn of(&mut self, ui: &Ui, fight: &Fight, limit: u32) -> Option<Odds> {
        if let Some(odds) = self.job.as_mut().and_then(|job| job.poll(ui)) {
            (self.known, self.job) = (odds.ok(), None);
        }
        let is_asked = |(asked, rounds): &(Fight, u32)| asked == fight && *rounds == limit;
        if self.job.is_none() && !self.asked.as_ref().is_some_and(is_asked) {
            let asked = self.asked.insert((fight.clone(), limit)).clone();
            self.job = Some(Job::spawn(asked, |(fight, limit), _| {
                Odds::within(limit, &fight, Effort::Live)
            }));
        }
        if self.job.is_some() {
            ui.request_repaint_after_secs(POLL_SECONDS);
        }
        self.known
    }

    /// `limit` is the number of rounds that Auto-battle is set to.
    pub fn show(&mut self, ui: &mut Ui, fight: &Fight, limit: Option<u32>, title: &str) {
        let odds = self.of(ui, fight, limit.unwrap_or(MAX_ROUNDS));
        let palette = ui.palette();
        let [attack, defence] = palette.sides;
        ui.spacing_mut().item_spacing.y = 3.0;

        let whole_battle = match limit {
            Some(rounds) => format!("An auto-battle of up to {rounds} rounds"),
            None => "An auto-battle".into(),
        };
        let Some(Odds { round, end }) = odds else {
            let state = if self.job.is_some() {
                "updating…"
            } else {
                "unknown"
            };
            blank(ui, title, state);
            ui.add_space(4.0);
            return blank(ui, &whole_battle, state);
        };
        let method = |method: Method| {
            if self.job.is_some() {
                "updating…".into()
            } else {
                method.to_string()
            }
        };
        heading(ui, title, method(round.method));
        shares(
            ui,
            round.method,
            &[
                (round.attacker_wins, attack, "Attacker wins"),
                (1.0 - round.attacker_wins, defence, "Defender holds"),
            ],
        );
        ends(
            ui,
            Sides::each(|role| format!("{role} loses {:.1}", round.loss[role])),
            "on average",
        );
        ui.add_space(4.0);
        heading(ui, &whole_battle, method(end.method));
        let endings = [
            (end.destroyed.defender, attack, "Attacker prevails"),
            (end.both, palette.bad, "Both fall"),
            (end.stalled, palette.dim, "Undecided"),
            (end.phenomenon, palette.magic, "Phenomenon"),
            (end.destroyed.attacker, defence, "Defender prevails"),
        ];
        shares(ui, end.method, &endings);
        ends(
            ui,
            Sides::each(|role| format!("{role} keeps {:.0}", end.size[role])),
            &format!("after {:.1} rounds", end.rounds),
        );
    }
}

/// Keeps the room of odds that are not known yet.
fn blank(ui: &mut Ui, title: &str, state: &str) {
    heading(ui, title, state.into());
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    ui.painter()
        .rect_filled(bar, 7, ui.palette().dim.gamma_multiply(0.2));
    ends(ui, Sides::each(|_| String::new()), "");
}

fn heading(ui: &mut Ui, title: &str, method: String) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 20.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.caption(method).on_hover_text(
                "An auto-battle's odds follow the weather as it changes. It stops undecided when a round is \
                 refused, an army runs or the limit is reached, and also when a phenomenon begins.",
            );
            ui.rest(|ui| {
                ui.label(
                    RichText::new(title)
                        .font(serif(18.0))
                        .color(ui.palette().accent),
                )
            });
        },
    );
}

/// A bar split by chances, each named as fully as its width allows.
fn shares(ui: &mut Ui, method: Method, parts: &[(f64, Color32, &str)]) {
    let (bar, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    let percent = |chance: f64| method.percent(chance);
    let (ink, mut left) = (ui.palette().background, bar.left());
    for &(chance, colour, name) in parts {
        let part = Rect::from_x_y_ranges(left..=left + bar.width() * chance as f32, bar.y_range());
        left = part.right();
        let painter = ui.painter().with_clip_rect(part.intersect(ui.clip_rect()));
        painter.rect_filled(bar, 7, colour);
        let texts = [format!("{name} {}", percent(chance)), percent(chance)]
            .map(|text| painter.layout_no_wrap(text, bold(12.5), ink));
        if let Some(text) = texts
            .into_iter()
            .find(|text| text.size().x + 8.0 < part.width())
        {
            painter.galley(part.center() - text.size() / 2.0, text, ink);
        }
    }
    response.on_hover_ui(|ui| {
        ui.set_width(200.0);
        parts
            .iter()
            .for_each(|&(chance, _, name)| _ = ui.fact(name, percent(chance)));
    });
}

fn ends(ui: &mut Ui, texts: Sides<String>, middle: &str) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let (painter, palette) = (ui.painter(), ui.palette());
    painter.text(
        row.left_center(),
        Align2::LEFT_CENTER,
        texts.attacker,
        sans(12.5),
        palette.text,
    );
    painter.text(
        row.center(),
        Align2::CENTER_CENTER,
        middle,
        sans(12.0),
        palette.dim,
    );
    painter.text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        texts.defender,
        sans(12.5),
        palette.text,
    );
}
