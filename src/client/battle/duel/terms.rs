//! Before a duel: who plays which nation, for how many points, and on what ground.

use bevy_egui::egui::{RichText, Ui, vec2};
use serde::{Deserialize, Serialize};

use crate::battle::workshop::{Duel, Player};
use crate::battle::{Roster, Side, Terrain};
use crate::client::battle::import::roster_menu;
use crate::client::battle::{page, side_colour};
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;
use crate::dice::fresh_seed;
use crate::files::Home;
use crate::text::Label;

const USUAL_BUDGETS: [(i64, &str); 3] = [(1500, "Skirmish"), (4000, "Battle"), (10_000, "War")];

#[derive(Serialize, Deserialize)]
pub struct Terms {
    seats: [PlayerTerms; 2],
    budget: i64,
    terrain: Terrain,
    /// The name of an imported roster to draw on.
    #[serde(default)]
    pub roster: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct PlayerTerms {
    name: String,
    nation: Option<String>,
    is_computer: bool,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            seats: Default::default(),
            budget: USUAL_BUDGETS[0].0,
            terrain: Terrain::Plain,
            roster: None,
        }
    }
}

impl Terms {
    /// Returns the duel once the players begin it.
    pub fn show(&mut self, ui: &mut Ui, roster: &Roster, home: &Home) -> Option<Duel> {
        page(ui, vec2(820.0, 580.0), |ui| {
            ui.title("A duel");
            ui.label(RichText::new("Each of you raises and scripts an army unseen. Then both watch, and change what you like before the next round. Two wins take the duel.").weak());
            ui.add_space(8.0);
            ui.columns(2, |columns| {
                for ((ui, seat), side) in columns.iter_mut().zip(&mut self.seats).zip(Side::ARMIES)
                {
                    let frame = widgets::card(ui).stroke((1.0, ui.palette().line));
                    frame.show(ui, |ui| ui.vertical(|ui| seat.show(ui, side, roster)));
                }
            });
            ui.add_space(8.0);
            self.budget_and_ground(ui);
            self.imported_roster(ui, roster, home);
            ui.add_space(8.0);
            let begin = ui.vertical_centered(|ui| {
                ui.add(widgets::primary(ui, "Begin the duel").min_size(vec2(200.0, 38.0)))
                    .named("start")
            });
            begin.inner.clicked().then(|| {
                let players = Side::ARMIES.map(|side| self.seats[side as usize].player(side));
                Duel::new(players, self.budget, self.terrain, fresh_seed(), roster)
                    .drawing_on(self.roster.clone())
            })
        })
    }

    fn imported_roster(&mut self, ui: &mut Ui, roster: &Roster, home: &Home) {
        ui.form_row("Nations", |ui| {
            let menu = ui.allocate_ui(vec2(200.0, 28.0), |ui| {
                roster_menu(ui, self.roster.as_deref(), home)
            });
            if let Some(chosen) = menu.inner {
                self.roster = chosen;
            }
            if roster.is_outdated_import() {
                ui.colored_label(ui.palette().bad, "Import this roster again")
                    .on_hover_text(Roster::OUTDATED_IMPORT);
            }
        });
    }

    fn budget_and_ground(&mut self, ui: &mut Ui) {
        ui.form_row("Budget", |ui| {
            ui.number(&mut self.budget, Duel::BUDGETS);
            ui.caption("points each");
            ui.choice("budget", &mut self.budget, USUAL_BUDGETS);
        });
        ui.form_row("Ground", |ui| {
            // Most nations cannot breathe under water.
            let dry = || {
                MenuItem::<Terrain>::variants()
                    .into_iter()
                    .filter(|choice| !choice.value.is_under_water())
                    .collect()
            };
            let menu = ui.allocate_ui(vec2(200.0, 28.0), |ui| {
                ui.drop_down("ground", &self.terrain.label(), dry)
            });
            self.terrain = menu.inner.unwrap_or(self.terrain);
        });
    }
}

impl PlayerTerms {
    fn usual_name(&self, side: Side) -> String {
        format!(
            "{} {}",
            if self.is_computer {
                "Computer"
            } else {
                "Player"
            },
            side as usize + 1
        )
    }

    fn player(&self, side: Side) -> Player {
        let name = Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| self.usual_name(side));
        Player::new(
            &name,
            self.nation.as_deref().unwrap_or_default(),
            self.is_computer,
        )
    }

    fn show(&mut self, ui: &mut Ui, side: Side, roster: &Roster) {
        ui.set_min_size(vec2(ui.available_width(), 212.0));
        let key = self
            .nation
            .take()
            .filter(|name| roster.nations.contains_key(name))
            .or_else(|| roster.nations.keys().nth(side as usize).cloned())
            .unwrap_or_default();
        let (nation, colour) = (roster.nations.get(&key), side_colour(&ui.palette(), side));
        ui.horizontal(|ui| {
            Icon(nation.map_or("", |nation| &nation.icon)).show(ui, 44.0, colour);
            ui.label(
                RichText::new(side.label())
                    .font(widgets::serif(24.0))
                    .color(colour),
            );
        });
        ui.form_row("Played by", |ui| {
            ui.choice(
                format_args!("computer:{side:?}"),
                &mut self.is_computer,
                [(false, "A person"), (true, "The computer")],
            )
        });
        let hint = self.usual_name(side);
        ui.form_row("Name", |ui| ui.text_field(&mut self.name, &hint));
        let nations = || {
            roster
                .nations
                .iter()
                .filter(|(_, nation)| !nation.commanders.is_empty())
                .map(|(name, nation)| MenuItem::new(name.clone(), name).with_help(&nation.about))
                .collect()
        };
        let chosen = ui.form_row("Nation", |ui| {
            ui.drop_down(format_args!("nation:{side:?}"), &key, nations)
        });
        ui.caption(nation.map_or("", |nation| &nation.about));
        self.nation = chosen.or(Some(key));
    }
}
