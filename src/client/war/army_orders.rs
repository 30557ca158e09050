//! The campaign orders that one army can be given, for the rules that are switched on.

use serde::{Deserialize, Serialize};

use super::page::*;
use crate::war::gm::{Currency, GmRule, March, Reward};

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

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, id: &Id) {
        let war = desk.war();
        let Ok(army) = war.current(id) else { return };
        let uses = |rule| war.settings.uses(rule);
        if uses(GmRule::DoctrineCosts) && !war.is_enemy(army) {
            self.training(ui, desk, army);
        }
        if uses(GmRule::Exhaustion) || uses(GmRule::MeterTiers) {
            condition(ui, desk, army);
        }
        if uses(GmRule::Stages) {
            self.marching(ui, desk, army);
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
                        desk.order("Trade a medal", |war, _| war.trade_medal(id, reward));
                    }
                }
            });
        }
        if uses(GmRule::Split) {
            let (name, size, str) = &mut self.part;
            ui.part("Split");
            ui.text_field(name, "Name of the new army");
            ui.number("Size that it takes", size, 0..=army.size);
            ui.number("STR that it takes", str, 0..=army.str);
            if ui.button("Split it off").clicked()
                && let Some(news) =
                    desk.act("Split an army", |war, _| war.split(id, name, *size, *str))
            {
                desk.say(news);
                self.part = Default::default();
            }
        }
        if uses(GmRule::FallenCommanders) {
            ui.part("Fallen commander");
            ui.number("STR lost", &mut self.fallen, 0..=army.str);
            if ui.button("The commander falls").clicked() {
                desk.order("Lose a commander", |war, _| {
                    war.lose_commander(id, self.fallen)
                });
            }
        }
    }

    fn training(&mut self, ui: &mut Ui, desk: &mut Desk, army: &Army) {
        let war = desk.war();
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
        ui.menu(
            "doctrine to buy",
            ui.available_width(),
            &mut self.doctrine,
            open.iter().map(|&doctrine| (doctrine, doctrine.label())),
        );
        let training = Training::of(self.doctrine, self.element);
        if training.element.is_some() {
            ui.labelled("Element", |ui| {
                ui.term_menu("element to buy", 130.0, &mut self.element)
            });
        }
        ui.caption(format!(
            "{} Meters: {}.",
            self.doctrine.rules().about,
            gm::Meters {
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
                    desk.order("Buy a doctrine", |war, _| {
                        war.buy_doctrine(&army.id, training, currency)
                    });
                }
            }
        });
    }

    fn marching(&mut self, ui: &mut Ui, desk: &mut Desk, army: &Army) {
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
                desk.war().spaces(army, self.march)
            ))
            .clicked()
        {
            desk.order("March", |war, _| war.march(&army.id, self.march));
        }
    }
}

fn condition(ui: &mut Ui, desk: &mut Desk, army: &Army) {
    let (war, mut record) = (desk.war(), army.record);
    ui.part("Condition");
    if war.settings.uses(GmRule::MeterTiers) {
        ui.checkbox(&mut record.distant, "More than 2 spaces from friendly land");
    }
    if war.settings.uses(GmRule::Exhaustion) {
        ui.checkbox(&mut record.unpaid, "Unpaid")
            .on_hover_text("It gains a level of exhaustion each turn.");
        ui.number("Exhaustion", &mut record.exhaustion, 0..=u8::MAX);
        if ui
            .add_enabled(record.exhaustion > 0, Button::new("Rest for a move"))
            .clicked()
        {
            desk.order("Rest", |war, _| war.rest(&army.id));
        }
    }
    if record != army.record {
        desk.adjust("Change an army's condition", |war, _| {
            war.edit_army(&army.id, |army| army.record = record)
        });
    }
}
