//! Copying, pasting and keeping by name: commanders' scripts, and their formations.

use std::collections::BTreeMap;

use bevy_egui::egui::{Button, Popup, PopupCloseBehavior, RichText, ScrollArea, Ui};
use serde::Serialize;

use crate::battle::workshop::{SavedScripts, Script};
use crate::campaign::save::{PartyFormation, SavedFormations};
use crate::client::prelude::*;
use crate::files::{Document, Home, Store};

const LIST_WIDTH: f32 = 300.0;
const LIST_HEIGHT: f32 = 260.0;
const MAX_NAME_LETTERS: usize = 60;

/// Something that players keep by name, all in one file.
pub trait Preset: Clone {
    const NOUN: &'static str;
    type File: Document + Serialize + Default;

    fn store(home: &Home) -> Store<Self::File>;

    fn entries(file: &mut Self::File) -> &mut BTreeMap<String, Self>;

    fn summary(&self) -> String;
}

impl Preset for Script {
    const NOUN: &'static str = "script";
    type File = SavedScripts;

    fn store(home: &Home) -> Store<SavedScripts> {
        SavedScripts::store(home)
    }

    fn entries(file: &mut SavedScripts) -> &mut BTreeMap<String, Self> {
        &mut file.scripts
    }

    fn summary(&self) -> String {
        self.describe()
    }
}

impl Preset for PartyFormation {
    const NOUN: &'static str = "formation";
    type File = SavedFormations;

    fn store(home: &Home) -> Store<SavedFormations> {
        SavedFormations::store(home)
    }

    fn entries(file: &mut SavedFormations) -> &mut BTreeMap<String, Self> {
        &mut file.formations
    }

    fn summary(&self) -> String {
        self.describe()
    }
}

/// Who else could load what is saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Nobody,
    /// The player is warned.
    OtherRulers,
    /// Nothing can be saved.
    Duellist,
}

/// Each player has their own, so that none can paste what another copied.
pub struct Presets<T> {
    /// Those that copy and paste.
    keys: Option<[Hotkey; 2]>,
    copied: Option<T>,
    /// As the file was when the list was opened, or last changed.
    saved: BTreeMap<String, T>,
    name: String,
}

impl<T> Default for Presets<T> {
    fn default() -> Self {
        Self {
            keys: None,
            copied: None,
            saved: BTreeMap::new(),
            name: String::new(),
        }
    }
}

impl<T: Preset> Presets<T> {
    pub fn with_keys(copy: Hotkey, paste: Hotkey) -> Self {
        Self {
            keys: Some([copy, paste]),
            ..Self::default()
        }
    }

    /// `own` is what Copy and Save take. Returns one that is to be given to the selection.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        own: Option<&T>,
        audience: Audience,
    ) -> Option<T> {
        let noun = T::NOUN;
        let [copy, paste] = self.keys.map_or([None; 2], |keys| keys.map(Some));
        let fired = |ui: &mut Ui, verb: &str, key: Option<Hotkey>, is_enabled| match key {
            Some(key) => ui.key_button(verb, key, is_enabled),
            None => (ui.add_enabled(is_enabled, Button::new(verb)))
                .named(format_args!("{}-{noun}", verb.to_lowercase()))
                .clicked(),
        };
        let row = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if own.is_some() && fired(ui, "Copy", copy, true) {
                self.copied = own.cloned();
                shell.say(format!("Copied the {noun}."));
            }
            let is_pasted = fired(ui, "Paste", paste, self.copied.is_some());
            let button = ui
                .button(format!("Saved {noun}s…"))
                .named(format_args!("saved-{noun}s"));
            if button.clicked() {
                let mut notices = Vec::new();
                self.keep(T::store(&shell.home).load(&mut notices));
                shell.announce(&notices);
            }
            let popup = Popup::from_toggle_button_response(&button)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            let chosen = popup.width(LIST_WIDTH).gap(4.0).show(|ui| {
                ui.set_width(LIST_WIDTH);
                if let Some(own) = own {
                    self.save_form(ui, shell, own, audience);
                }
                self.list(ui, shell)
            });
            let pasted = is_pasted.then(|| self.copied.clone()).flatten();
            pasted.or(chosen.and_then(|chosen| chosen.inner))
        });
        row.inner
    }

    fn save_form(&mut self, ui: &mut Ui, shell: &mut Shell, own: &T, audience: Audience) {
        let noun = T::NOUN;
        match audience {
            Audience::Nobody => {}
            Audience::OtherRulers => _ = ui.caption("The other players can load what you save."),
            Audience::Duellist => {
                ui.caption(format!(
                    "You cannot save a {noun} now, as the other player could load it."
                ));
                return;
            }
        }
        let name: String = self.name.trim().chars().take(MAX_NAME_LETTERS).collect();
        let is_taken = self.saved.contains_key(&name);
        let is_asked = ui.row_from_right(|ui| {
            let face = Button::new(if is_taken { "Replace" } else { "Save" });
            let button = ui
                .add_enabled(!name.is_empty(), face)
                .named(format_args!("save-{noun}"));
            let hint = format!("A name for this {noun}");
            let field = ui.rest(|ui| ui.text_field(&mut self.name, &hint));
            let is_entered = field.named(format_args!("{noun}-name")).lost_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // Replacing takes a click on the button that says so.
            button.clicked() || (is_entered && !name.is_empty() && !is_taken)
        });
        if is_asked && self.change(shell, |saved| _ = saved.insert(name, own.clone())) {
            self.name.clear();
        }
        ui.separator();
    }

    fn list(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<T> {
        let noun = T::NOUN;
        if self.saved.is_empty() {
            ui.caption(format!("No {noun} is saved yet."));
        }
        let (mut chosen, mut deleted) = (None, None);
        let area = ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT);
        area.max_height(LIST_HEIGHT).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (name, preset) in &self.saved {
                let row = ui.list_row(false, |ui| {
                    let delete = |ui: &mut Ui| {
                        let button = ui
                            .row_button("×", true)
                            .on_hover_text(format!("Delete this {noun}"));
                        if button.named(format_args!("delete-{noun}:{name}")).clicked() {
                            deleted = Some((name.clone(), preset.clone()));
                        }
                    };
                    ui.split(delete, |ui| {
                        ui.vertical(|ui| {
                            ui.line(name);
                            ui.line(RichText::new(preset.summary()).small().weak());
                        });
                    });
                });
                if row.named(format_args!("{noun}:{name}")).clicked() {
                    chosen = Some(preset.clone());
                }
            }
        });
        if let Some((name, preset)) = deleted
            && self.change(shell, |saved| _ = saved.remove(&name))
        {
            self.copied = Some(preset);
            shell.say(format!("Deleted “{name}”. Paste still has it."));
        }
        if chosen.is_some() {
            ui.close();
        }
        chosen
    }

    /// Returns whether the file was written.
    fn change(&mut self, shell: &mut Shell, change: impl FnOnce(&mut BTreeMap<String, T>)) -> bool {
        let mut notices = Vec::new();
        let written = T::store(&shell.home).update(&mut notices, |file| change(T::entries(file)));
        shell.announce(&notices);
        shell.or_warn(written).map(|file| self.keep(file)).is_some()
    }

    fn keep(&mut self, mut file: T::File) {
        self.saved = std::mem::take(T::entries(&mut file));
    }
}
