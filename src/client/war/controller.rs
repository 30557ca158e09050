//! The pages' one way to the open war, and the frame around them: the rail, undo and messages.

use std::fmt::Display;
use std::sync::Arc;

use bevy_egui::egui::{self, Align2, Button, Color32, Rect, Sense, Ui, Vec2, vec2};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::typing;
use super::unsaved::{FollowUp, PendingRemoval};
use crate::client::prelude::{
    Form, Hotkey, Icon, Look, Named, Shell, Sound, Widgets, report as probe, widgets,
};
use crate::client::widgets::sans;
use crate::files::storage;
use crate::text::joined;
use crate::war::{Command, Event, Id, OpenWar, Refusal, Role, SavedWars, War};

/// How often to look for another copy's changes, and to retry a failed save.
const REFRESH_SECONDS: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Page {
    #[serde(rename = "Room")]
    Overview,
    Battle,
    Armies,
    Factions,
    Campaign,
    History,
    Classes,
    Options,
    Files,
    Help,
}

const RAIL: [(Page, &str, Icon); 10] = [
    (Page::Overview, "War Room", Icon("treasure-map")),
    (Page::Battle, "Battle", Icon("crossed-swords")),
    (Page::Armies, "Armies", Icon("rally-the-troops")),
    (Page::Factions, "Factions", Icon("tattered-banner")),
    (Page::Campaign, "Campaign", Icon("laurel-crown")),
    (Page::History, "History", Icon("scroll-unfurled")),
    (Page::Classes, "Classes", Icon("swordman")),
    (Page::Options, "Options", Icon("cog")),
    (Page::Files, "Files", Icon("files")),
    (Page::Help, "Help", Icon("open-book")),
];

enum Message {
    News(String),
    Warning(String),
    Sound(Sound),
    /// The name of an army on the table takes the keyboard.
    Focus(Role, Id),
}

struct Question {
    title: String,
    detail: &'static str,
    verb: &'static str,
    request: Request,
}

/// What the GM is asked to confirm.
pub enum Request {
    Send(Box<Command>),
    DeleteWar,
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Send(Box::new(command))
    }
}

pub struct Controller {
    pub saves: SavedWars,
    pub page: Page,
    /// The army that the Armies page shows.
    pub selected: Option<Id>,
    pub removal: Option<PendingRemoval>,
    table: OpenWar,
    /// A copy that pages can hold on to while they ask for changes.
    war: Arc<War>,
    /// The table's revision that `war` was copied at.
    copied: Option<u64>,
    /// Rises with every change, also from one war to the next.
    version: u64,
    bookmarked: bool,
    refreshed: f64,
    question: Option<Question>,
    outbox: Vec<Message>,
}

impl Controller {
    pub fn new(saves: SavedWars, table: OpenWar, page: Page) -> Self {
        let war = Arc::new(table.war().clone());
        Self {
            saves,
            page,
            selected: None,
            removal: None,
            copied: Some(table.revision()),
            table,
            war,
            version: 0,
            bookmarked: false,
            refreshed: 0.0,
            question: None,
            outbox: Vec::new(),
        }
    }

    /// Shows a war as another copy of the game has left it.
    #[cfg(target_family = "wasm")]
    pub fn watch(&mut self, table: OpenWar) {
        (self.war, self.table) = (Arc::new(table.war().clone()), table);
        self.version += 1;
    }

    pub fn war(&self) -> Arc<War> {
        Arc::clone(&self.war)
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn table(&self) -> &OpenWar {
        &self.table
    }

    fn with_table<T>(&mut self, work: impl FnOnce(&mut OpenWar) -> T) -> T {
        let result = work(&mut self.table);
        if self.copied.replace(self.table.revision()) != self.copied {
            self.war = Arc::new(self.table.war().clone());
            self.version += 1;
        }
        result
    }

    pub fn switch_to(&mut self, mut other: OpenWar) {
        let is_open = other.path() == self.table.path() && storage::exists(other.path());
        if !is_open && self.table.save_error().is_some() {
            return self.warn("This war is not saved yet, so it stays open. Export it, or mend what stops the saving.");
        }
        if let Err(error) = self.saves.remember(&other) {
            self.warn(error);
        }
        if is_open {
            return;
        }
        other.start_session();
        (self.copied, self.selected, self.bookmarked) = (None, None, false);
        self.with_table(|table| *table = other);
    }

    /// One step that Undo can take back.
    pub fn try_send(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        self.with_table(|table| table.send(command))
    }

    /// The same, but a refusal is shown, and gives `None`.
    pub fn send(&mut self, command: Command) -> Option<Vec<Event>> {
        self.try_send(command)
            .map_err(|refusal| self.refuse(refusal))
            .ok()
    }

    /// Sends a command and shows what came of it. Says whether it was taken.
    pub fn order(&mut self, command: Command) -> bool {
        let events = self.send(command);
        events
            .map(|events| self.say(joined(&events, "\n")))
            .is_some()
    }

    pub fn ask(
        &mut self,
        title: impl Into<String>,
        detail: &'static str,
        verb: &'static str,
        request: impl Into<Request>,
    ) {
        self.question = Some(Question {
            title: title.into(),
            detail,
            verb,
            request: request.into(),
        });
    }

    fn grant(&mut self, request: Request) {
        match request {
            Request::DeleteWar => self.delete_war(),
            Request::Send(command) => match *command {
                command @ (Command::Wipe | Command::ClearHistory) => match self.try_send(command) {
                    Ok(events) => self.say(joined(&events, "\n")),
                    Err(refusal) => self.warn(refusal),
                },
                command => self.replace_armies(command, FollowUp::Nothing),
            },
        }
    }

    fn delete_war(&mut self) {
        match self.saves.delete(&self.table) {
            Ok(backup) => {
                self.say(Event::BackedUp(backup));
                self.switch_to(self.saves.open_any());
            }
            Err(error) => self.warn(error),
        }
    }

    pub fn focus_name(&mut self, role: Role, army: Id) {
        self.outbox.push(Message::Focus(role, army));
    }

    pub fn say(&mut self, text: impl Display) {
        self.outbox.push(Message::News(text.to_string()));
    }

    pub fn warn(&mut self, text: impl Display) {
        self.outbox.push(Message::Warning(text.to_string()));
    }

    pub fn refuse(&mut self, reason: impl Display) {
        self.say(reason);
        self.play(Sound::Refuse);
    }

    pub fn play(&mut self, sound: Sound) {
        self.outbox.push(Message::Sound(sound));
    }

    pub fn refresh(&mut self, context: &egui::Context) {
        let now = context.input(|input| input.time);
        if now - self.refreshed >= REFRESH_SECONDS {
            self.refreshed = now;
            self.with_table(OpenWar::refresh);
        }
        if Hotkey::Save.take_press(context) {
            self.with_table(OpenWar::save);
            if self.table.save_error().is_none() {
                self.say("Saved. Every change is saved as you make it.");
            }
        }
    }

    /// For the top bar, which fills from the right.
    pub fn undo_buttons(&mut self, ui: &mut Ui) {
        let steps: [(_, _, _, fn(&mut OpenWar)); 2] = [
            (
                "Redo",
                Hotkey::Redo,
                self.table.next_redo().map(Command::to_string),
                OpenWar::redo,
            ),
            (
                "Undo",
                Hotkey::Undo,
                self.table.next_undo().map(Command::to_string),
                OpenWar::undo,
            ),
        ];
        for (text, key, label, travel) in steps {
            let hint = format!(
                "{}: {}",
                ui.keys_of(key),
                label.as_deref().unwrap_or_default()
            );
            let clicked = ui
                .add_enabled(label.is_some(), Button::new(text))
                .named_for(key)
                .on_hover_text(hint)
                .clicked();
            if let Some(label) = label.filter(|_| clicked || ui.pressed(key)) {
                self.with_table(travel);
                // The change may be on another page.
                self.say(format!("{text}: {label}"));
            }
        }
    }

    pub fn save_error_banner(&mut self, ui: &mut Ui) {
        let Some(error) = self.table.save_error().map(ToString::to_string) else {
            return;
        };
        let frame = egui::Frame::new()
            .fill(ui.palette().tinted(ui.palette().bad))
            .inner_margin(egui::Margin::symmetric(16, 4));
        egui::Panel::top("war trouble").frame(frame).show(ui, |ui| {
            ui.row_from_right(|ui| {
                if ui.button("Try again").clicked() {
                    self.with_table(OpenWar::save);
                }
                ui.rest(|ui| {
                    _ = ui.line(format!(
                        "Not saved, but nothing is lost while this window stays open. {error}"
                    ))
                });
            });
        });
    }

    pub fn rail(&mut self, ui: &mut Ui) {
        let palette = ui.palette();
        let frame = egui::Frame::new().fill(palette.panel).inner_margin(6);
        let rail = egui::Panel::left("war rail")
            .exact_size(80.0)
            .resizable(false)
            .show_separator_line(false);
        rail.frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (page, name, icon) in RAIL {
                let (rect, response) = ui.allocate_exact_size(vec2(68.0, 58.0), Sense::click());
                let (fill, ink) = match (self.page == page, response.hovered()) {
                    (true, _) => (palette.tinted(palette.accent), palette.accent),
                    (false, true) => (palette.raised, palette.text),
                    (false, false) => (Color32::TRANSPARENT, palette.dim),
                };
                ui.painter().rect_filled(rect, 8, fill);
                icon.paint(
                    ui.painter(),
                    Rect::from_center_size(rect.center() - vec2(0.0, 9.0), Vec2::splat(26.0)),
                    ink,
                );
                ui.painter().text(
                    rect.center() + vec2(0.0, 16.0),
                    Align2::CENTER_CENTER,
                    name,
                    sans(11.5),
                    ink,
                );
                widgets::focus_ring(ui, &response);
                probe::rect(ui, format!("page:{page:?}"), rect);
                if response
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
                {
                    self.page = page;
                }
            }
        });
    }

    /// Asks any pending question, and hands the frame's messages to the shell.
    pub fn finish_frame(&mut self, shell: &mut Shell) {
        let context = shell.context();
        if let Some(question) = self.question.take() {
            match widgets::confirm(&context, &question.title, question.detail, question.verb) {
                Some(true) => self.grant(question.request),
                Some(false) => {}
                None => self.question = Some(question),
            }
        }
        if let Some(removal) = self.removal.take() {
            self.removal = removal.ask(&context, self);
        }
        let news = self
            .table
            .take_outside_change()
            .map(|event| Message::Warning(event.to_string()));
        for message in self.outbox.drain(..).chain(news) {
            match message {
                Message::News(text) => shell.say(text),
                Message::Warning(text) => shell.warn(text),
                Message::Sound(sound) => shell.play(sound),
                Message::Focus(role, army) => typing::focus(&context, (role, &army)),
            }
        }
        if self.table.save_error().is_some() {
            if shell.guard("This war") {
                self.with_table(OpenWar::save);
            }
        } else if self.table.next_undo().is_some() && !std::mem::replace(&mut self.bookmarked, true)
        {
            shell.bookmark(format!("War table · {}", self.war.name), self.table.path());
        }
        probe::state(&context, "war", || {
            json!({
                "name": self.war.name,
                "armies": self.war.armies.len(),
                "rounds": self.war.history.len(),
                "sizes": Role::BOTH.map(|role| self.war.battle.sides[role].army.as_ref().map(|army| army.size)),
                "saved": self.table.save_error().is_none(),
            })
        });
    }
}

/// Something worked out from the war, kept until its key changes.
pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, make())).1
    }
}
