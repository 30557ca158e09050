//! The aftermath of a victory, on the Campaign page: survivors, prisoners and places taken.

use bevy_egui::egui::Ui;
use serde::{Deserialize, Serialize};

use super::controller::Controller;
use super::fields::Fields;
use crate::client::prelude::{Form, Look, Named, Widgets, widgets};
use crate::war::gm::{Beaten, Currency, Fate, Occupation};
use crate::war::{Command, Term};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AftermathForm {
    fate: Fate,
    momentous: bool,
    place: String,
    occupation: Occupation,
    weighty: bool,
}

impl AftermathForm {
    pub fn is_half_filled(&self) -> bool {
        !self.place.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        let war = controller.war();
        ui.part("Aftermath");
        match war.campaign.beaten.first() {
            Some(beaten) => {
                _ = widgets::inset(ui)
                    .fill(ui.palette().tinted(ui.palette().dim))
                    .show(ui, |ui| self.decide(ui, controller, beaten))
            }
            None => {
                _ = ui.caption("When an army is destroyed, its survivors wait here for your word.")
            }
        }
        for (place, group) in war.campaign.survivors.iter().enumerate() {
            let state = match group.fate {
                Fate::Capture => "held prisoner".into(),
                Fate::Convert => format!(
                    "joining at the start of turn {}",
                    war.session.turn.saturating_add(group.turns_left.into())
                ),
                Fate::Raze | Fate::Liberate => "on their way home".into(),
            };
            if ui.labelled(
                &format!("{} of {}, {state}", group.count, group.name),
                |ui| ui.button("Let go").clicked(),
            ) {
                controller.order(Command::ReleaseSurvivors(place));
            }
        }
        self.places(ui, controller);
    }

    fn decide(&mut self, ui: &mut Ui, controller: &mut Controller, beaten: &Beaten) {
        ui.set_width(ui.available_width());
        let Some(count) = beaten.survivors else {
            ui.label(format!(
                "{} is destroyed. Its survivors are one d{}.",
                beaten.name, beaten.size
            ));
            ui.horizontal(|ui| {
                for (tended, text) in [
                    (false, "Roll for survivors"),
                    (true, "Tend the wounded, then roll"),
                ] {
                    if ui
                        .button(text)
                        .named(format_args!("roll-survivors:{tended}"))
                        .clicked()
                    {
                        controller.order(Command::RollSurvivors { beaten: 0, tended });
                    }
                }
            });
            return;
        };
        ui.label(format!("{count} of {} survive.", beaten.name));
        ui.terms(&mut self.fate);
        ui.caption(match self.fate {
            Fate::Capture if beaten.by_enemy => "The enemy pays for their keep.",
            Fate::Convert => "They join the victor after one whole turn.",
            Fate::Capture => "Their keep falls due each turn: 2 gold for every 10, or 1 CP if there are more than 20.",
            Fate::Raze => "The victor also heals a level of exhaustion.",
            Fate::Liberate => "They reach home in two turns.",
        });
        if self.fate == Fate::Liberate && !beaten.by_enemy {
            ui.checkbox(&mut self.momentous, "It matters greatly");
        }
        ui.horizontal(|ui| {
            let currencies = if beaten.by_enemy {
                &[Currency::Gold]
            } else {
                Currency::ALL
            };
            for &currency in currencies {
                let text = match beaten.price(self.fate, currency, self.momentous) {
                    _ if beaten.by_enemy => "The enemy does so".into(),
                    0 => format!("Keep them with {currency}"),
                    price @ 1.. => format!("Pay {price} {currency}"),
                    price => format!("Gain {} {currency}", -price),
                };
                if ui
                    .primary_button(text)
                    .named(format_args!("decide-fate:{currency:?}"))
                    .clicked()
                {
                    controller.order(Command::DecideFate {
                        beaten: 0,
                        fate: self.fate,
                        currency,
                        momentous: self.momentous,
                    });
                }
            }
        });
    }

    fn places(&mut self, ui: &mut Ui, controller: &mut Controller) {
        ui.part("Places taken");
        for (name, occupation) in &controller.war().campaign.places {
            ui.fact(name, occupation.label());
        }
        ui.row_from_right(|ui| {
            if ui.button("Take it").clicked() {
                let place = std::mem::take(&mut self.place);
                controller.order(Command::TakePlace {
                    name: place,
                    occupation: self.occupation,
                    weighty: self.weighty,
                });
            }
            ui.term_menu("occupation", 110.0, &mut self.occupation);
            ui.rest(|ui| ui.text_field(&mut self.place, "Name of the place"));
        });
        match self.occupation {
            Occupation::Occupied => {}
            Occupation::Sacked => _ = ui.checkbox(&mut self.weighty, "It is a major place"),
            Occupation::Liberated => {
                _ = ui.checkbox(&mut self.weighty, "Freeing it serves the war's aim")
            }
        }
    }
}
