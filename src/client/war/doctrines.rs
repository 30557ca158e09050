//! Picking an army's doctrines.

use bevy_egui::egui::Ui;

use super::fields::Fields;
use crate::client::prelude::{Form, Look, Widgets};
use crate::war::{Army, ArmyDoctrine, Doctrine, Element, Term, War};

/// Lists the doctrines that the army has or may take.
pub fn show(ui: &mut Ui, war: &War, army: &mut Army) {
    ui.part("Doctrines");
    let class = war.classes.get(&army.class);
    for &doctrine in Doctrine::ALL {
        let (mut has, eligible) = (army.has(doctrine), class.may_take(doctrine));
        if !(has || eligible || war.settings.any_doctrine) {
            continue;
        }
        ui.horizontal(|ui| {
            if ui
                .checkbox(&mut has, doctrine.label())
                .on_hover_text(&doctrine.rules().about)
                .changed()
            {
                army.doctrines
                    .retain(|training| training.doctrine != doctrine);
                army.doctrines
                    .extend(has.then(|| ArmyDoctrine::of(doctrine, Element::Fire)));
            }
            if has && !eligible {
                ui.chip("Unusual", ui.palette().magic)
                    .on_hover_text("Its class cannot usually take this. It works in full.");
            }
        });
        let training = army
            .doctrines
            .iter_mut()
            .find(|training| training.doctrine == doctrine);
        if let Some(element) = training.and_then(|training| training.element.as_mut()) {
            ui.labelled("Element", |ui| ui.term_menu("element", 130.0, element));
        }
    }
}
