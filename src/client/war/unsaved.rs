//! Taking armies off the table, which asks first if their losses or changes would go with them.

use bevy_egui::egui::Context;

use super::desk::Desk;
use super::fields::Fields;
use crate::client::prelude::{Named, Widgets, widgets};
use crate::war::{Army, Id, Role, Term, War};

/// A change to the table that waits for the GM's answer.
pub struct Removal {
    sides: Vec<Role>,
    then: Box<dyn FnOnce(&mut Desk) + Send + Sync>,
}

#[derive(Clone, Copy, Debug)]
enum Answer {
    Save,
    Discard,
    Cancel,
}

impl Desk {
    /// Runs `then`, which takes the armies of `sides` off the table, once nothing is lost unasked.
    pub fn vacate(&mut self, sides: &[Role], then: impl FnOnce(&mut Self) + Send + Sync + 'static) {
        let (war, mut sides) = (self.war(), sides.to_vec());
        sides.retain(|&role| war.unsaved(role).is_some());
        if sides.is_empty() {
            return then(self);
        }
        let then = Box::new(then);
        self.removal = Some(Removal { sides, then });
    }

    /// Puts a saved army on one side, and then runs `after`.
    pub fn load(
        &mut self,
        role: Role,
        id: Id,
        after: impl FnOnce(&mut Self) + Send + Sync + 'static,
    ) {
        self.vacate(&self.war().displaced_by(role, &id), move |desk| {
            // It is looked up only now, because it may be the one that was just written back.
            desk.edit(&format!("Load the {}", role.id()), |war| {
                if let Some(army) = war.army(&id).cloned() {
                    war.battle.load(role, army);
                }
            });
            after(desk);
        });
    }
}

impl Removal {
    /// Returns itself until it is answered.
    pub fn ask(self, context: &Context, desk: &mut Desk) -> Option<Self> {
        let war = desk.war();
        let answer = widgets::dialog(context, "Save the changes first?", 420.0, |ui| {
            for army in self.sides.iter().filter_map(|&role| war.unsaved(role)) {
                ui.label(at_stake(&war, army));
            }
            ui.add_space(12.0);
            ui.row_from_right(|ui| {
                let buttons = [
                    (Answer::Save, ui.primary_button("Save")),
                    (Answer::Discard, ui.button("Discard")),
                    (Answer::Cancel, ui.button("Cancel")),
                ];
                let named = |(answer, button): (Answer, bevy_egui::egui::Response)| {
                    (answer, button.named(format_args!("answer:{answer:?}")))
                };
                let clicked = buttons
                    .map(named)
                    .into_iter()
                    .find(|(_, button)| button.clicked());
                clicked.map(|(answer, _)| answer)
            })
        });
        match answer.unwrap_or(Some(Answer::Cancel)) {
            None => return Some(self),
            Some(Answer::Save) => {
                desk.act("Save an army", |war, _| {
                    self.sides.iter().try_for_each(|&role| war.write_back(role))
                })?;
                (self.then)(desk);
            }
            Some(Answer::Discard) => (self.then)(desk),
            Some(Answer::Cancel) => {}
        }
        None
    }
}

fn at_stake(war: &War, army: &Army) -> String {
    let Army {
        name, size, str, ..
    } = army;
    match war.army(&army.id) {
        Some(saved) if saved.size != *size => format!(
            "{name} has size {size} on the table, but is saved with {}.",
            saved.size
        ),
        Some(saved) if saved.str != *str => format!(
            "{name} has STR {str} on the table, but is saved with {}.",
            saved.str
        ),
        Some(_) => format!("{name} has been changed on the table."),
        None if war.army_named(name).is_some() => {
            format!("{name} is only on the table. Saving it replaces the saved army of that name.")
        }
        None => format!("{name}, of size {size}, is only on the table."),
    }
}
