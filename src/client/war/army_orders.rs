//! The campaign orders that one army can be given, for the rules that are switched on.

use bevy_egui::egui::{Button, Ui};
use serde::{Deserialize, Serialize};

use super::controller::Controller;
use super::fields::Fields;
use crate::client::prelude::{Form, Menus, Widgets};
use crate::war::gm::{Currency, GmRule, March, Meters, Reward};
use crate::war::{Army, ArmyDoctrine, Command, Doctrine, Element, Id, Term};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OrdersForm {
    march: March,
    part: (String, u32, u32),
    fallen: u32,
    doctrine: Doctrine,
    element: Element,
}

impl OrdersForm {
    pub fn is_half_filled(&self) -> bool {
        self.part != Default::default()
    }

    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller, id: &Id) {
        let war = controller.war();
        let Ok(army) = war.current(id) else { return };
        let uses = |rule| war.settings.uses(rule);
        if uses(GmRule::DoctrineCosts) && !war.is_enemy(army) {
            self.training(ui, controller, army);
        }
        if uses(GmRule::Exhaustion) || uses(GmRule::MeterTiers) {
            condition(ui, controller, army);
        }
        if uses(GmRule::Stages) {
            self.marching(ui, controller, army);
        }
        if uses(GmRule::Medals) {
            ui.part("Medals");
            ui.fact(
                format!("{} victories", army.record.victories),
                format!("{} to trade", army.record.medals),
            );
            ui.horizontal_wrapped(|ui| {
                for &reward in Reward::ALL {
                    if ui
                        .add_enabled(army.record.medals > 0, Button::new(reward.label()))
                        .clicked()
                    {
                        controller.order(Command::TradeMedal {
                            army: id.clone(),
                            reward,
                        });
                    }
                }
            });
        }
        if uses(GmRule::Split) {
            let (name, size, str) = &mut self.part;
            ui.part("Split");
            ui.text_field(name, "Name of the new army");
            ui.stepper("Size that it takes", size, 0..=army.size);
            ui.stepper("STR that it takes", str, 0..=army.str);
            if ui.button("Split it off").clicked()
                && controller.order(Command::Split {
                    army: id.clone(),
                    name: name.clone(),
                    size: *size,
                    str: *str,
                })
            {
                self.part = Default::default();
            }
        }
        if uses(GmRule::FallenCommanders) {
            ui.part("Fallen commander");
            ui.stepper("STR lost", &mut self.fallen, 0..=army.str);
            if ui.button("The commander falls").clicked() {
                controller.order(Command::LoseCommander {
                    army: id.clone(),
                    str: self.fallen,
                });
            }
        }
    }

    fn training(&mut self, ui: &mut Ui, controller: &mut Controller, army: &Army) {
        let war = controller.war();
        let is_open = |doctrine: &Doctrine| {
            !army.has(*doctrine)
                && (war.settings.any_doctrine || war.classes.get(&army.class).may_take(*doctrine))
        };
        let open: Vec<_> = Doctrine::ALL.iter().copied().filter(is_open).collect();
        let Some(&first) = open.first() else { return };
        if !open.contains(&self.doctrine) {
            self.doctrine = first;
        }
        ui.part("Buy a doctrine");
        ui.select(
            "doctrine-to-buy",
            ui.available_width(),
            &mut self.doctrine,
            open.iter().map(|&doctrine| (doctrine, doctrine.label())),
        );
        let training = ArmyDoctrine::of(self.doctrine, self.element);
        if training.element.is_some() {
            ui.labelled("Element", |ui| {
                ui.term_menu("element-to-buy", 130.0, &mut self.element)
            });
        }
        ui.caption(format!(
            "{} Meters: {}.",
            self.doctrine.rules().about,
            Meters {
                cp: 0,
                ..self.doctrine.rules().cost
            }
            .describe()
        ));
        ui.horizontal(|ui| {
            for &currency in Currency::ALL {
                if ui
                    .button(format!(
                        "Pay {} {currency}",
                        war.doctrine_price(army, training, currency)
                    ))
                    .clicked()
                {
                    controller.order(Command::BuyDoctrine {
                        army: army.id.clone(),
                        training,
                        currency,
                    });
                }
            }
        });
    }

    fn marching(&mut self, ui: &mut Ui, controller: &mut Controller, army: &Army) {
        ui.part("March");
        ui.terms(&mut self.march.pace);
        ui.terms(&mut self.march.road);
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.march.difficult, "Difficult ground");
            ui.checkbox(&mut self.march.forced, "Forced");
        });
        if ui
            .button(format!(
                "March {} spaces",
                controller.war().spaces(army, self.march)
            ))
            .clicked()
        {
            controller.order(Command::March {
                army: army.id.clone(),
                march: self.march,
            });
        }
    }
}

fn condition(ui: &mut Ui, controller: &mut Controller, army: &Army) {
    let (war, mut record) = (controller.war(), army.record);
    ui.part("Condition");
    if war.settings.uses(GmRule::MeterTiers) {
        ui.checkbox(&mut record.distant, "More than 2 spaces from friendly land");
    }
    if war.settings.uses(GmRule::Exhaustion) {
        ui.checkbox(&mut record.unpaid, "Unpaid")
            .on_hover_text("It gains a level of exhaustion each turn.");
        ui.stepper("Exhaustion", &mut record.exhaustion, 0..=u8::MAX);
        if ui
            .add_enabled(record.exhaustion > 0, Button::new("Rest for a move"))
            .clicked()
        {
            controller.order(Command::Rest(army.id.clone()));
        }
    }
    if record != army.record {
        controller.send(Command::SetRecord {
            army: army.id.clone(),
            record,
        });
    }
}
