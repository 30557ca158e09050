//! The set-up's form: the two seats, the clock, the aids and the handicap.

use bevy_egui::egui::{Align, Checkbox, ComboBox, DragValue, Grid, Layout, RichText, TextEdit, Ui};
use serde::{Deserialize, Serialize};

use crate::chess::profile::{MAX_NAME_LENGTH, Profiles};
use crate::chess::{BUDGET, MatchOptions, PerSide, Side, Strength, TimeControl, is_same_name};
use crate::client::chess::board::side_colour;
use crate::client::prelude::*;

const CLOCKS: [(u16, u16); 4] = [(3, 2), (5, 3), (10, 5), (30, 0)];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    #[serde(rename = "table")]
    options: MatchOptions,
    pub budgets: PerSide<u32>,
    chooses_unseen: bool,
    /// The options' own `rated` is for a game between two people.
    rates_computer_games: bool,
    /// Whether the game starts from a position that the player has made.
    #[serde(skip)]
    pub is_own_position: bool,
    /// The level that the computer last played at, for when it is seated again.
    strength: Strength,
}

impl Default for Terms {
    fn default() -> Self {
        let mut terms = Self {
            options: MatchOptions::default(),
            budgets: PerSide::from_fn(|_| BUDGET),
            chooses_unseen: true,
            rates_computer_games: true,
            is_own_position: false,
            strength: Strength::default(),
        };
        terms.seat_the_computer();
        terms
    }
}

impl Terms {
    /// One person plays the computer. A computer that is seated already stays.
    pub fn seat_the_computer(&mut self) {
        if self.options.lone_person().is_none() {
            self.options.computers = PerSide {
                white: None,
                black: Some(self.strength),
            };
        }
    }

    pub fn seat_two_people(&mut self) {
        self.options.computers = PerSide::default();
    }

    fn is_hot_seat(&self) -> bool {
        Side::BOTH
            .into_iter()
            .all(|side| self.options.is_person(side))
    }

    pub fn is_unseen(&self) -> bool {
        self.chooses_unseen && self.is_hot_seat()
    }

    pub fn options(&self) -> MatchOptions {
        let mut options = self.options.clone();
        options.rated = self.is_rated();
        options.aids.hints &= !options.rated;
        options
    }

    fn is_rated(&self) -> bool {
        match self.options.lone_person() {
            Some(_) => self.rates_computer_games && self.unfairness().is_none(),
            None => self.options.rated && self.is_hot_seat(),
        }
    }

    fn set_rated(&mut self, is_rated: bool) {
        match self.options.lone_person() {
            Some(_) => self.rates_computer_games = is_rated,
            None => self.options.rated = is_rated,
        }
    }

    /// Why a game against the computer cannot be rated. Two people may agree on any terms.
    fn unfairness(&self) -> Option<&'static str> {
        let (handicap, budgets) = (self.options.handicap, self.budgets);
        self.options.lone_person()?;
        if handicap.white != handicap.black || budgets.white != budgets.black {
            Some("A game with a handicap is unrated.")
        } else {
            self.is_own_position
                .then_some("A game from your own position is unrated.")
        }
    }

    /// Why the match cannot start.
    pub fn problem(&self) -> Option<&'static str> {
        let PerSide { white, black } = &self.options.players;
        let is_unnamed =
            white.trim().is_empty() || black.trim().is_empty() || is_same_name(white, black);
        (self.is_rated() && self.is_hot_seat() && is_unnamed)
            .then_some("A rated game needs two different names.")
    }

    pub fn show(&mut self, ui: &mut Ui, profiles: &Profiles, has_armies: bool) {
        for side in Side::BOTH {
            widgets::inset(ui).show(ui, |ui| {
                ui.push_id(side, |ui| self.show_seat(ui, side, profiles))
            });
        }
        if self.is_hot_seat() || self.options.lone_person().is_some() {
            self.show_rating(ui, profiles, has_armies);
        }
        ui.add_space(6.0);
        ui.section("Clock");
        self.show_clock(ui);
        ui.add_space(6.0);
        ui.section("Aids");
        let mut has_hints = self.options().aids.hints;
        let (aids, mut wants_hints) = (&mut self.options.aids, None);
        ui.columns_const(|[left, right]| {
            left.checkbox(&mut aids.preview, "Preview")
                .on_hover_text("Pointing at a target lists all that would follow.");
            left.checkbox(&mut aids.threats, "Threats")
                .on_hover_text("An overlay of what the enemy can reach.");
            let hints = right.checkbox(&mut has_hints, "Hints").named("hints");
            wants_hints = hints.changed().then_some(has_hints);
            hints.on_hover_text(
                "The computer’s best move, and its evaluation. They make a game unrated.",
            );
            right
                .checkbox(&mut aids.undo, "Undo")
                .on_hover_text("Moves can be taken back.");
        });
        if let Some(hints) = wants_hints {
            self.options.aids.hints = hints;
            self.set_rated(false);
        }
        ui.add_space(6.0);
        ui.section("Handicap");
        self.show_handicap(ui, has_armies);
    }

    fn show_rating(&mut self, ui: &mut Ui, profiles: &Profiles, has_armies: bool) {
        let (mut is_rated, unfairness) = (self.is_rated(), self.unfairness());
        ui.horizontal(|ui| {
            let rated = ui.add_enabled(unfairness.is_none(), Checkbox::new(&mut is_rated, "Rated"));
            if rated.named("rated").changed() {
                self.set_rated(is_rated);
            }
            if has_armies && self.is_hot_seat() {
                ui.checkbox(&mut self.chooses_unseen, "Choose unseen")
                    .named("unseen")
                    .on_hover_text("Neither player sees the other’s army before the game.");
            }
        });
        ui.caption(match self.options.lone_person() {
            _ if !is_rated => unfairness
                .unwrap_or("The result changes no rating.")
                .to_owned(),
            None => "The result changes both ratings. Hints are off, and a takeback needs consent."
                .to_owned(),
            Some(side) => format!(
                "It counts for {}’s rating. A hint, the evaluation or an undo makes it unrated.",
                profiles.seated(&self.options.players[side])
            ),
        });
    }

    fn show_seat(&mut self, ui: &mut Ui, side: Side, profiles: &Profiles) {
        let MatchOptions {
            players, computers, ..
        } = &mut self.options;
        ui.horizontal(|ui| {
            let icon = if computers[side].is_some() {
                Icon("vintage-robot")
            } else {
                Icon("person")
            };
            icon.show(ui, 24.0, side_colour(&ui.palette(), side));
            ui.label(RichText::new(side.to_string()).font(widgets::serif(20.0)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let seated = computers[side].or(Some(self.strength));
                ui.choice(
                    format_args!("seat:{side:?}"),
                    &mut computers[side],
                    [(seated, "Computer"), (None, "Person")],
                );
            });
        });
        match &mut computers[side] {
            Some(strength) => {
                let levels = ComboBox::from_id_salt("strength")
                    .selected_text(strength.label())
                    .width(ui.available_width());
                let levels = levels.show_ui(ui, |ui| {
                    for level in Strength::ALL {
                        ui.selectable_value(strength, level, level.label())
                            .named(format_args!("strength:{level:?}"))
                            .on_hover_text(level.about());
                    }
                });
                levels.response.named("strength");
                ui.caption(strength.about());
                self.strength = *strength;
            }
            None => name_field(ui, &mut players[side], side, profiles),
        }
    }

    fn show_clock(&mut self, ui: &mut Ui) {
        let timed = CLOCKS.map(|(minutes, extra_seconds)| {
            (
                Some(TimeControl {
                    minutes,
                    extra_seconds,
                }),
                format!("{minutes}+{extra_seconds}"),
            )
        });
        ui.choice(
            "clock",
            &mut self.options.time,
            [(None, "None".to_owned())].into_iter().chain(timed),
        );
        if let Some(time) = &mut self.options.time {
            ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut time.minutes).range(1..=180).speed(0.2));
                ui.weak("minutes, and");
                ui.add(
                    DragValue::new(&mut time.extra_seconds)
                        .range(0..=180)
                        .speed(0.2),
                );
                ui.weak("seconds a move");
            });
        }
    }

    fn show_handicap(&mut self, ui: &mut Ui, has_armies: bool) {
        Grid::new("handicap").show(ui, |ui| {
            ui.weak("Extra morale");
            for side in Side::BOTH {
                ui.add(
                    DragValue::new(&mut self.options.handicap[side])
                        .range(0..=200)
                        .prefix(format!("{side} +")),
                );
            }
            ui.end_row();
            if has_armies {
                ui.weak("Budget");
                for side in Side::BOTH {
                    ui.add(
                        DragValue::new(&mut self.budgets[side])
                            .range(30..=300)
                            .prefix(format!("{side} ")),
                    );
                }
                ui.end_row();
            }
        });
    }
}

/// A name, typed or picked from the players who have a rating.
fn name_field(ui: &mut Ui, name: &mut String, side: Side, profiles: &Profiles) {
    ui.horizontal(|ui| {
        let hint = format!("{side}’s name");
        let room = ui.available_width() - 86.0;
        let field = TextEdit::singleline(name)
            .hint_text(hint)
            .char_limit(MAX_NAME_LENGTH)
            .margin(egui::Margin::symmetric(8, 5));
        ui.add(field.desired_width(room))
            .named(format_args!("player-name:{side:?}"));
        let rating = if name.trim().is_empty() {
            "Pick".to_owned()
        } else {
            profiles.rating(name).to_string()
        };
        ComboBox::from_id_salt("players")
            .selected_text(rating)
            .width(76.0)
            .show_ui(ui, |ui| {
                for player in profiles.players() {
                    ui.selectable_value(
                        name,
                        player.name.clone(),
                        format!(
                            "{} · {} · played {}",
                            player.name, player.rating, player.rated_games
                        ),
                    );
                }
            });
    });
}
