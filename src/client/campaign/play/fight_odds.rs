//! What the fight screen tells of each way to settle a fight, worked out off the frame thread.

use bevy_egui::egui::{Label, RichText, Sense, Ui, vec2};

use crate::battle::Side;
use crate::campaign::hot_seat::Vote;
use crate::campaign::rules::fights::{self, FightForecast, Prospect, TRIAL_DUELS};
use crate::campaign::state::{Campaign, SideLosses, Whole};
use crate::chess::{self, Army, Catalogue};
use crate::client::battle::side_colour;
use crate::client::chess::show_army;
use crate::client::prelude::*;
use crate::jobs::{Message, Progress};
use crate::text::listed;

const BAR_HEIGHT: f32 = 8.0;
const MAX_SQUARE: f32 = 40.0;
/// What the captions over the duel's armies take.
const CAPTIONS_HEIGHT: f32 = 56.0;

pub struct FightOdds {
    forecast: Work<FightForecast>,
    /// How many trial duels White won. They begin once the forecast has the pieces.
    duel_wins: Option<Work<u32>>,
    /// The duel with its secrets, which is asked for only when it is to be played.
    duel: Option<Work<chess::Level>>,
}

enum Work<T> {
    Running(Job<Option<T>>),
    /// `None` if it broke down.
    Done(Option<T>),
}

impl<T: Message> Work<T> {
    fn begin<I: Message>(input: I, work: fn(I, &Progress) -> Option<T>) -> Self {
        Self::Running(Job::spawn(input, work))
    }

    fn poll(&mut self, context: &egui::Context) {
        if let Self::Running(job) = self
            && let Some(result) = job.poll(context)
        {
            *self = Self::Done(result.ok().flatten());
        }
    }

    fn result(&self) -> Option<&T> {
        match self {
            Self::Running(_) => None,
            Self::Done(result) => result.as_ref(),
        }
    }

    fn has_failed(&self) -> bool {
        matches!(self, Self::Done(None))
    }
}

impl FightOdds {
    pub fn begin(game: &Campaign) -> Self {
        Self {
            forecast: Work::begin(Whole(game.clone()), |Whole(game), progress| {
                FightForecast::of(&game, &|| progress.goes_on())
            }),
            duel_wins: None,
            duel: None,
        }
    }

    pub fn poll(&mut self, context: &egui::Context) {
        self.forecast.poll(context);
        if let Some(forecast) = self.forecast.result() {
            let begin = || {
                Work::begin(forecast.duel.clone(), |level, progress| {
                    fights::try_duel(&level, progress.stop_flag())
                })
            };
            self.duel_wins.get_or_insert_with(begin).poll(context);
        }
    }

    /// `None` until it is ready, and then `Some(None)` if it could not be made.
    pub fn duel_level(
        &mut self,
        context: &egui::Context,
        game: &Campaign,
    ) -> Option<Option<chess::Level>> {
        let begin = || {
            Work::begin(Whole(game.clone()), |Whole(game), progress| {
                fights::duel_level(&game, &|| progress.goes_on())
            })
        };
        self.duel.get_or_insert_with(begin).poll(context);
        let done = self.duel.take_if(|work| matches!(work, Work::Done(_)))?;
        Some(done.result().cloned())
    }

    /// What the odds leave out.
    pub fn caveat(&self, sides: &[SideLosses; 2]) -> String {
        let Some(forecast) = self.forecast.result() else {
            return String::new();
        };
        let mut secret = Side::ARMIES.to_vec();
        secret.retain(|&side| !forecast.secrets.shows_plans(side));
        let names = secret.iter().map(|&side| &sides[side as usize].name);
        format!(
            "The odds leave out the secret orders, research and bless of {}. A battle and dice count them.",
            listed(names)
        )
    }

    pub fn show(&self, ui: &mut Ui, method: Vote, sides: &[SideLosses; 2]) {
        let duel_wins = self.duel_wins.as_ref();
        let found = self.forecast.result().and_then(|forecast| {
            let dead = |prospect: Prospect| {
                let [attackers, defenders] = prospect.dead;
                format!("Likely dead: {attackers} attacking and {defenders} defending.")
            };
            let trials = forecast.table.trials().count();
            Some(match method {
                Vote::Battle => {
                    let basis = format!("From {trials} trial battles.");
                    (
                        forecast.battle.attacker_wins,
                        [dead(forecast.battle), basis],
                    )
                }
                Vote::Dice => {
                    let basis = format!("From dice pools fitted to {trials} trial battles.");
                    (forecast.dice.attacker_wins, [dead(forecast.dice), basis])
                }
                Vote::Duel => {
                    let cost = "Not to win costs at least what the battle would.".to_owned();
                    let basis = format!("From {TRIAL_DUELS} games between equal computers.");
                    (100 * duel_wins?.result()? / TRIAL_DUELS, [cost, basis])
                }
            })
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().interact_size.y = 18.0;
            if let Some((attacker_wins, notes)) = found {
                chances(ui, method, attacker_wins, sides);
                notes.into_iter().for_each(|note| _ = ui.caption(note));
            } else if self.forecast.has_failed() || duel_wins.is_some_and(Work::has_failed) {
                ui.caption("The odds could not be worked out.");
            } else {
                ui.caption("Working out the odds…");
            }
        });
    }

    /// The pieces that each side would have, in the room that is left.
    pub fn duel_armies(&self, ui: &mut Ui, sides: &[SideLosses; 2]) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(6.0);
        ui.label(RichText::new("As chess armies").heading());
        let Some(forecast) = self.forecast.result() else {
            ui.caption("Waiting for the trial battles…");
            return;
        };
        let room = ui.available_size() - vec2(0.0, CAPTIONS_HEIGHT);
        let square = (room / vec2(8.0, 4.0)).min_elem().clamp(16.0, MAX_SQUARE);
        let catalogue = Catalogue::built_in();
        for (colour, side) in chess::Side::BOTH.into_iter().zip(sides) {
            let army = Army::of(&forecast.duel, colour);
            let points = army.cost(&catalogue);
            ui.add_space(4.0);
            ui.caption(format!("{colour} · {} · {points} points", side.name))
                .named(format_args!("duel-army:{colour}"))
                .on_hover_text(
                    "A side that its secret plans make stronger starts with extra morale.",
                );
            show_army(ui, square.floor(), &army, colour, &catalogue);
        }
    }
}

/// Each side's chance, over a bar that they share.
fn chances(ui: &mut Ui, method: Vote, attacker_wins: u32, sides: &[SideLosses; 2]) {
    let colours = Side::ARMIES.map(|side| side_colour(&ui.palette(), side));
    let percents = [attacker_wins, 100 - attacker_wins];
    ui.columns(2, |columns| {
        let aligns = [egui::Align::Min, egui::Align::Max];
        for (n, ui) in columns.iter_mut().enumerate() {
            let words = RichText::new(format!("{}% {}", percents[n], sides[n].name));
            let words = Label::new(words.font(widgets::bold(14.0)).color(colours[n])).truncate();
            ui.with_layout(egui::Layout::top_down(aligns[n]), |ui| ui.add(words));
        }
    });
    let (bar, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    response.named(format_args!("odds:{method:?}"));
    let (left, right) = bar.split_left_right_at_fraction(attacker_wins as f32 / 100.0);
    for (part, colour) in [left, right].into_iter().zip(colours) {
        ui.painter().rect_filled(part, 2, colour);
    }
}
