//! The dialogs that open, save and start a battle.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align, Context, Key, Layout, ScrollArea};

use super::Editor;
use crate::battle::Level;
use crate::battle::workshop::{Edit, LEVEL_FOLDER};
use crate::client::battle::Watch;
use crate::client::battle::levels::battle_levels;
use crate::client::prelude::*;
use crate::files::{
    Document, Home, LevelInfo, OwnFile, file_stem, list_levels, open_level, storage,
};

pub enum Dialog {
    Open(Vec<LevelInfo>),
    SaveAs(String),
    /// Asks before this level takes the place of unsaved work.
    Replace(Box<Level>, Option<PathBuf>),
    /// Asks before a battle that would be over at once.
    Leaderless,
}

impl Editor {
    pub(super) fn ask_to_open(&mut self, shell: &mut Shell) {
        let mut notices = Vec::new();
        let mut levels = battle_levels(shell, &mut notices);
        levels.sort_by_key(|level| level.built_in);
        shell.announce(&notices);
        self.dialog = Some(Dialog::Open(levels));
    }

    pub(super) fn ask_for_a_name(&mut self) {
        self.dialog = Some(Dialog::SaveAs(self.bench.draft.level().name.clone()));
    }

    /// A draft that cannot be fought yet is saved like any other.
    pub(super) fn save(&mut self, shell: &mut Shell) {
        let Some(file) = &mut self.file else {
            return self.ask_for_a_name();
        };
        if shell.or_warn(file.save(self.bench.draft.level())).is_some() {
            self.bench.draft.mark_saved();
            shell.say(format!("Saved as {}", file.path().display()));
        }
    }

    pub(super) fn show_dialogs(&mut self, context: &Context, shell: &mut Shell) {
        match self.dialog.take() {
            Some(Dialog::Open(levels)) => self.open_dialog(context, shell, levels),
            Some(Dialog::SaveAs(name)) => self.save_dialog(context, shell, name),
            Some(Dialog::Replace(level, file)) => {
                let detail = "The battle in the editor has not been saved.";
                match widgets::confirm(context, "Discard your changes?", detail, "Discard") {
                    Some(true) => self.start_on(*level, file),
                    Some(false) => {}
                    None => self.dialog = Some(Dialog::Replace(level, file)),
                }
            }
            Some(Dialog::Leaderless) => self.leaderless_dialog(context, shell),
            None => {}
        }
        if let Some(((), path)) = self.picker.show(context) {
            self.open(shell, &path.to_string_lossy());
        }
    }

    fn leaderless_dialog(&mut self, context: &Context, shell: &mut Shell) {
        #[derive(Clone, Copy, Debug)]
        enum Answer {
            Appoint,
            Fight,
            Cancel,
        }
        let answers = [
            ("Appoint leaders", Answer::Appoint),
            ("Fight anyway", Answer::Fight),
            ("Cancel", Answer::Cancel),
        ];
        let detail = "An army with no commander routs at once.";
        match widgets::ask(context, "Appoint leaders first?", detail, &answers) {
            None => return self.dialog = Some(Dialog::Leaderless),
            Some(Answer::Cancel) => return,
            Some(Answer::Fight) => {}
            Some(Answer::Appoint) => {
                for side in self.bench.leaderless() {
                    self.bench.appoint_leaders(side);
                }
            }
        }
        if let Ok(setup) = self.bench.draft.ready() {
            shell.commands.queue(Watch::new(setup));
        }
    }

    fn open_dialog(&mut self, context: &Context, shell: &mut Shell, levels: Vec<LevelInfo>) {
        let answer = widgets::dialog(context, "Open a battle", 420.0, |ui| {
            let mut chosen = None;
            ScrollArea::vertical()
                .min_scrolled_height(380.0)
                .max_height(380.0)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for level in &levels {
                        let row = ui.list_row(false, |ui| {
                            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                                ui.caption(if level.built_in {
                                    "built in"
                                } else {
                                    &level.name
                                });
                                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                                    ui.add(egui::Label::new(&level.title).truncate());
                                });
                            });
                        });
                        let row = row.named(format_args!("level:{}", level.name));
                        chosen = chosen.or(row.clicked().then_some(level));
                    }
                });
            (chosen, ui.button("Another file…").clicked())
        });
        match answer {
            Some((Some(level), _)) => self.open(shell, &level.name),
            Some((None, true)) => {
                self.picker
                    .pick_file((), "Open a battle", &shell.home.data(LEVEL_FOLDER))
            }
            Some((None, false)) => self.dialog = Some(Dialog::Open(levels)),
            None => {}
        }
    }

    fn open(&mut self, shell: &mut Shell, wanted: &str) {
        let mut notices = Vec::new();
        let opened = open_level(&shell.home, wanted, &mut notices, |source| {
            Ok((Level::parse(source)?, PathBuf::from(&source.name)))
        });
        shell.announce(&notices);
        if let Some((level, path)) = shell.or_warn(opened) {
            // Only the editor's own folder is written to without asking.
            let file = path
                .starts_with(shell.home.data(LEVEL_FOLDER))
                .then_some(path);
            self.offer(level, file);
        }
    }

    fn save_dialog(&mut self, context: &Context, shell: &mut Shell, mut name: String) {
        let answer = widgets::dialog(context, "Save the battle", 380.0, |ui| {
            let field = ui.text_field(&mut name, "A name for it");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.caption("It will be listed under “Your battles”.");
            ui.primary_button("Save battle")
                .named("save-battle")
                .clicked()
                || is_entered
        });
        match answer {
            Some(true) => {
                self.file = Some(OwnFile::at(free_path(&shell.home, &name)));
                let named = Level {
                    name: name.trim().to_owned(),
                    ..self.bench.draft.level().clone()
                };
                self.bench.apply(Edit::SetLevel(Box::new(named)));
                self.save(shell);
            }
            Some(false) => self.dialog = Some(Dialog::SaveAs(name)),
            None => {}
        }
    }
}

/// A file that replaces neither one of the player's levels nor a built-in one.
fn free_path(home: &Home, name: &str) -> PathBuf {
    let (levels, stem) = (list_levels(home, &mut Vec::new()), file_stem(name));
    let path = |stem: &str| home.data(Path::new(LEVEL_FOLDER).join(format!("{stem}.ron")));
    let is_free = |stem: &String| {
        !storage::exists(&path(stem))
            && levels
                .iter()
                .all(|level| !level.name.eq_ignore_ascii_case(stem))
    };
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let free = std::iter::once(stem.clone()).chain(numbered).find(is_free);
    path(&free.unwrap_or(stem))
}
