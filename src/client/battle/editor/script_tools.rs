//! Copying, pasting and keeping scripts.

use bevy_egui::egui::{Button, Popup, PopupCloseBehavior, RichText, ScrollArea, Ui};

use super::Workbench;
use crate::battle::workshop::{SavedScripts, Script};
use crate::client::prelude::*;

const LIST_WIDTH: f32 = 300.0;
const LIST_HEIGHT: f32 = 260.0;
const MAX_NAME_LETTERS: usize = 60;

/// It ends with its workbench, so a duellist cannot paste what the other player copied.
#[derive(Default)]
pub struct ScriptTools {
    copied: Option<Script>,
    /// As the file was when the list was opened, or last changed.
    saved: SavedScripts,
    name: String,
}

/// `own` is the script that Copy and Save take. Returns one that is to be given to the selection.
pub fn show(
    ui: &mut Ui,
    bench: &mut Workbench,
    shell: &mut Shell,
    own: Option<&Script>,
) -> Option<Script> {
    let (tools, is_secret) = (&mut bench.scripts, bench.is_secret);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if own.is_some() && ui.key_button("Copy", Hotkey::CopyScript, true) {
            tools.copied = own.cloned();
            shell.say("Copied the script.");
        }
        let is_pasted = ui.key_button("Paste", Hotkey::PasteScript, tools.copied.is_some());
        let button = ui.button("Saved scripts…").named("saved-scripts");
        if button.clicked() {
            let mut notices = Vec::new();
            tools.saved = SavedScripts::store(&shell.home).load(&mut notices);
            shell.announce(&notices);
        }
        let popup = Popup::from_toggle_button_response(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let chosen = popup.width(LIST_WIDTH).gap(4.0).show(|ui| {
            ui.set_width(LIST_WIDTH);
            match own {
                Some(_) if is_secret => {
                    ui.caption("You cannot save a script now, as the other player could load it.");
                }
                Some(own) => tools.save_form(ui, shell, own),
                None => {}
            }
            tools.list(ui, shell)
        });
        let pasted = is_pasted.then(|| tools.copied.clone()).flatten();
        pasted.or(chosen.and_then(|chosen| chosen.inner))
    });
    row.inner
}

impl ScriptTools {
    fn save_form(&mut self, ui: &mut Ui, shell: &mut Shell, script: &Script) {
        let name: String = self.name.trim().chars().take(MAX_NAME_LETTERS).collect();
        let is_taken = self.saved.scripts.contains_key(&name);
        let is_asked = ui.row_from_right(|ui| {
            let face = Button::new(if is_taken { "Replace" } else { "Save" });
            let button = ui.add_enabled(!name.is_empty(), face).named("save-script");
            let field = ui.rest(|ui| ui.text_field(&mut self.name, "A name for this script"));
            let is_entered = field.named("script-name").lost_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // Replacing takes a click on the button that says so.
            button.clicked() || (is_entered && !name.is_empty() && !is_taken)
        });
        if is_asked
            && self.change(shell, |saved| {
                _ = saved.scripts.insert(name, script.clone())
            })
        {
            self.name.clear();
        }
        ui.separator();
    }

    fn list(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Script> {
        if self.saved.scripts.is_empty() {
            ui.caption("No script is saved yet.");
        }
        let (mut chosen, mut deleted) = (None, None);
        let area = ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT);
        area.max_height(LIST_HEIGHT).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (name, script) in &self.saved.scripts {
                let row = ui.list_row(false, |ui| {
                    let delete = |ui: &mut Ui| {
                        let button = ui.row_button("×", true).on_hover_text("Delete this script");
                        if button.named(format_args!("delete-script:{name}")).clicked() {
                            deleted = Some((name.clone(), script.clone()));
                        }
                    };
                    ui.split(delete, |ui| {
                        ui.vertical(|ui| {
                            ui.line(name);
                            ui.line(RichText::new(script.describe()).small().weak());
                        });
                    });
                });
                if row.named(format_args!("script:{name}")).clicked() {
                    chosen = Some(script.clone());
                }
            }
        });
        if let Some((name, script)) = deleted
            && self.change(shell, |saved| _ = saved.scripts.remove(&name))
        {
            self.copied = Some(script);
            shell.say(format!("Deleted “{name}”. Paste still has it."));
        }
        if chosen.is_some() {
            ui.close();
        }
        chosen
    }

    /// Returns whether the file was written.
    fn change(&mut self, shell: &mut Shell, change: impl FnOnce(&mut SavedScripts)) -> bool {
        let mut notices = Vec::new();
        let written = SavedScripts::store(&shell.home).update(&mut notices, change);
        shell.announce(&notices);
        shell
            .or_warn(written)
            .map(|saved| self.saved = saved)
            .is_some()
    }
}
