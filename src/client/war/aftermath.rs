//! The aftermath of a victory, on the Campaign page: survivors, prisoners and places taken.

use serde::{Deserialize, Serialize};

use super::page::*;
use crate::war::gm::{Beaten, Currency, Fate, Occupation};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Aftermath {
    fate: Fate,
    momentous: bool,
    place: String,
    occupation: Occupation,
    weighty: bool,
}

impl Aftermath {
    pub fn is_half_filled(&self) -> bool {
        !self.place.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let war = desk.war();
        ui.part("Aftermath");
        match war.campaign.beaten.first() {
            Some(beaten) => {
                _ = widgets::inset(ui)
                    .fill(ui.palette().tinted(ui.palette().dim))
                    .show(ui, |ui| self.decide(ui, desk, beaten))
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
                desk.order("Let survivors go", |war, _| war.release(place));
            }
        }
        self.places(ui, desk);
    }

    fn decide(&mut self, ui: &mut Ui, desk: &mut Desk, beaten: &Beaten) {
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
                        desk.order("Roll for survivors", |war, dice| {
                            war.roll_survivors(0, tended, dice)
                        });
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
                    desk.order("Decide the survivors' fate", |war, _| {
                        war.decide_fate(0, self.fate, currency, self.momentous)
                    });
                }
            }
        });
    }

    fn places(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.part("Places taken");
        for (name, occupation) in &desk.war().campaign.places {
            ui.fact(name, occupation.label());
        }
        ui.row_from_right(|ui| {
            if ui.button("Take it").clicked() {
                let place = std::mem::take(&mut self.place);
                desk.order("Take a place", |war, _| {
                    war.take_place(&place, self.occupation, self.weighty)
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
