//! Taking armies off the table, which asks first if their losses or changes would go with them.

use bevy_egui::egui::Context;

use super::controller::{Controller, Page};
use crate::client::prelude::{Form, Named, Widgets, widgets};
use crate::war::{Army, Command, Id, Role, Term, War};

/// A change to the table that waits for the GM's answer.
pub struct PendingRemoval {
    sides: Vec<Role>,
    command: Command,
    then: FollowUp,
}

/// What the screen does once the armies on the table have been replaced.
pub enum FollowUp {
    Nothing,
    /// Gives the keyboard to the name of this side's new army.
    FocusName(Role, Id),
    /// Opens the Battle page, or else asks for the other side's army.
    GoToBattle {
        role: Role,
        name: String,
    },
}

#[derive(Clone, Copy, Debug)]
enum Answer {
    Save,
    Discard,
    Cancel,
}

impl Controller {
    /// Sends a command that may take armies off the table, once nothing is lost unasked.
    pub fn replace_armies(&mut self, command: Command, then: FollowUp) {
        let sides = self.war().unsaved_sides(&command);
        let removal = PendingRemoval {
            sides,
            command,
            then,
        };
        if removal.sides.is_empty() {
            removal.carry_out(self);
        } else {
            self.removal = Some(removal);
        }
    }
}

impl PendingRemoval {
    fn carry_out(self, controller: &mut Controller) {
        controller.send(self.command);
        match self.then {
            FollowUp::Nothing => {}
            FollowUp::FocusName(role, army) => controller.focus_name(role, army),
            FollowUp::GoToBattle { role, name } => {
                match controller.war().battle.sides[role.other()].army {
                    Some(_) => controller.page = Page::Battle,
                    None => {
                        let other = role.other().id();
                        controller.say(format!("{name} is on the table. Now pick the {other}."));
                    }
                }
            }
        }
    }

    /// Returns itself until it is answered.
    pub fn ask(self, context: &Context, controller: &mut Controller) -> Option<Self> {
        let war = controller.war();
        let answer = widgets::dialog(context, "Save the changes first?", 420.0, |ui| {
            for army in self.sides.iter().filter_map(|&role| war.unsaved(role)) {
                ui.label(describe_unsaved(&war, army));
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
                controller.send(Command::WriteBack(self.sides.clone()))?;
                self.carry_out(controller);
            }
            Some(Answer::Discard) => self.carry_out(controller),
            Some(Answer::Cancel) => {}
        }
        None
    }
}

fn describe_unsaved(war: &War, army: &Army) -> String {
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
