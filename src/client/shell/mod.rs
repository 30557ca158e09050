//! What surrounds every screen: the top bar, messages, opening files, leaving, and sleep.

pub mod autosave;
mod drafts;
mod job;
mod leaving;
mod opening;
mod pacing;
mod paste;
pub mod report;
mod toast_sender;
mod toasts;
mod trackpad;

use std::fmt::Display;
use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use bevy_egui::{EguiContext, PrimaryEguiContext};
use serde::Serialize;

use super::look::{Look, serif};
use super::settings::{Hotkey, SettingsPage};
use super::sound::Sound;
use super::widgets::{self, Widgets};
use crate::files::{Bookmark, Choices, Home, Notice, Saver};
pub use autosave::Autosave;
pub use drafts::{DraftKeeper, RecoverExt};
pub use leaving::Leave;
use leaving::{GuardedWork, Unsaved};
pub use opening::{Open, OpenExt};
use report::Named;
pub use toast_sender::ToastSender;
pub use toasts::Toast;

const TOP_BAR_HEIGHT: f32 = 44.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        toasts::plugin,
        toast_sender::plugin,
        autosave::plugin,
        drafts::plugin,
        paste::plugin,
        opening::plugin,
        leaving::plugin,
        pacing::plugin,
        trackpad::plugin,
        report::plugin,
    ));
}

/// A screen's way to the window and to the player.
#[derive(SystemParam)]
pub struct Shell<'w, 's> {
    pub home: Res<'w, Home>,
    pub saver: Res<'w, Saver>,
    pub choices: ResMut<'w, Choices>,
    pub commands: Commands<'w, 's>,
    context: Single<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
    unsaved: ResMut<'w, Unsaved>,
}

impl Shell<'_, '_> {
    pub fn context(&mut self) -> egui::Context {
        self.context.get_mut().clone()
    }

    /// Draws the top bar and returns the rest of the window.
    pub fn begin(&mut self, subtitle: &str) -> Ui {
        self.begin_with(subtitle, |_| {})
    }

    /// The same, with the screen's own buttons in the bar. They are added from right to left.
    pub fn begin_with(&mut self, subtitle: &str, buttons: impl FnOnce(&mut Ui)) -> Ui {
        let mut ui = widgets::whole_window(&self.context());
        let palette = ui.palette();
        let frame = egui::Frame::new()
            .fill(palette.panel)
            .inner_margin(egui::Margin::symmetric(16, 0));
        let bar = egui::Panel::top("top bar")
            .exact_size(TOP_BAR_HEIGHT)
            .frame(frame);
        bar.show_separator_line(false).show(&mut ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Menu").named("menu").clicked() {
                    self.commands.write_message(Leave::ToMenu);
                }
                if ui
                    .button("Settings")
                    .named("settings")
                    .on_hover_text(ui.keys_of(Hotkey::Settings))
                    .clicked()
                {
                    self.commands.insert_resource(SettingsPage::Settings);
                }
                buttons(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.label(
                        RichText::new("Omenfall")
                            .font(serif(26.0))
                            .color(palette.accent),
                    )
                    .named("title");
                    ui.add_space(20.0);
                    ui.add(egui::Label::new(RichText::new(subtitle).weak()).truncate());
                });
            });
        });
        ui
    }

    /// Goes to a mode, or to one of its screens if given a sub-state.
    pub fn go<S: bevy::state::state::FreelyMutableState>(&mut self, screen: S) {
        self.commands.set_state(screen);
    }

    /// Goes to the menu, asking first if there is unsaved work.
    pub fn leave(&mut self) {
        self.commands.write_message(Leave::ToMenu);
    }

    /// Opens a level by name, or any level, save or replay by path.
    pub fn open(&mut self, level: impl Display) {
        self.commands.write_message(Open(level.to_string()));
    }

    pub fn play(&mut self, sound: Sound) {
        self.commands.write_message(sound);
    }

    /// A passing message, such as that something was saved.
    pub fn say(&mut self, text: impl Display) {
        self.commands.write_message(Toast::news(text));
    }

    /// A message that stays until it is dismissed.
    pub fn warn(&mut self, text: impl Display) {
        self.commands.write_message(Toast::warning(text));
    }

    /// Forgets what could tell the next player about the last: messages, typing and scrolling.
    pub fn wipe(&mut self) {
        self.commands.queue(toasts::clear_news);
        self.context().data_mut(|data| {
            data.remove_by_type::<egui::text_edit::TextEditState>();
            data.remove_by_type::<egui::scroll_area::State>();
        });
    }

    pub fn announce(&mut self, notices: &[Notice]) {
        for notice in notices {
            self.commands.write_message(Toast::from(notice));
        }
    }

    /// The value of `result`, or `None` after showing its error.
    pub fn or_warn<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.warn(error)).ok()
    }

    /// Makes the menu's Continue button open this file.
    pub fn bookmark(&mut self, label: impl Display, file: &Path) {
        self.commands.write_message(Bookmark::new(label, file));
    }

    /// Keeps a choice for the next start. It costs little while the choice stays the same.
    pub fn remember(&mut self, name: &str, choice: &impl Serialize) {
        self.choices.set(name, choice, &self.saver);
    }

    /// Called in each frame in which leaving would lose `work`, such as "This army".
    ///
    /// Returns true, once, when the player has asked to save it and then leave.
    pub fn guard(&mut self, work: impl Display) -> bool {
        let (work, can_save) = (work.to_string(), true);
        self.unsaved.guarded = Some(GuardedWork { work, can_save });
        self.unsaved.is_save_asked
    }

    /// Whether going to another mode would lose work that a screen guards.
    pub fn has_unsaved_work(&self) -> bool {
        self.unsaved.was_guarded
    }

    /// Like `guard`, for work that has no file to go to. The player may keep its draft instead.
    pub fn guard_without_save(&mut self, work: impl Display) {
        let (work, can_save) = (work.to_string(), false);
        self.unsaved.guarded = Some(GuardedWork { work, can_save });
    }
}
