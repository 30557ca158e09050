//! A player's page: the list of players, and how far the current one has come in each mode.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Sense, Ui, vec2};

use super::records;
use crate::battle::challenge::{self, KeptArmies};
use crate::chess::conquest::Rules;
use crate::chess::profile::{MAX_NAME_LENGTH, NameRefusal, Profile, Profiles, RunEnding, Stars};
use crate::chess::{Lesson, Puzzle};
use crate::client::menu::{self, start_entry};
use crate::client::prelude::*;
use crate::files::LevelInfo;
use crate::text::counted;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Profile), |mut commands: Commands| {
        commands.remove_resource::<Page>();
    });
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen).run_if(in_state(Screen::Profile)),
    );
}

#[derive(Resource)]
struct Page {
    profiles: Profiles,
    lessons: Vec<Lesson>,
    puzzles: Vec<Puzzle>,
    challenges: Vec<LevelInfo>,
    naming: Option<Naming>,
}

/// A name that is being typed.
struct Naming {
    is_new_player: bool,
    name: String,
}

/// How far a player has come in one pursuit.
struct Pursuit {
    icon: Icon<'static>,
    title: &'static str,
    done: usize,
    all: usize,
    detail: String,
    /// The menu entry that leads to it.
    entry: &'static str,
}

fn show(mut shell: Shell, page: Option<ResMut<Page>>) {
    let mut ui = shell.begin("Profile");
    let Some(mut page) = page else {
        // What is wrong with a challenge or a puzzle is said when its list is shown.
        let page = Page {
            profiles: super::load(&mut shell),
            lessons: Lesson::all(),
            puzzles: Puzzle::all(&shell.home, &mut Vec::new()),
            challenges: challenge::list(&shell.home, &mut Vec::new()),
            naming: None,
        };
        shell.commands.insert_resource(page);
        return ui.request_repaint();
    };
    widgets::left_panel(&mut ui, "players", 250.0, |ui| page.players(ui, &mut shell));
    widgets::centre(&mut ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(12.0, 12.0);
            page.heading(ui, &mut shell);
            let pursuits = page.pursuits();
            ui.columns(pursuits.len(), |columns| {
                for (ui, pursuit) in columns.iter_mut().zip(pursuits) {
                    if pursuit.show(ui) {
                        shell
                            .commands
                            .queue(move |world: &mut World| start_entry(world, pursuit.entry));
                    }
                }
            });
            records::show(ui, page.profiles.current(), &page.challenges);
        });
    });
    page.ask_for_name(&mut shell);
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

impl Page {
    fn change(&mut self, shell: &mut Shell, change: impl FnOnce(&mut Profiles)) {
        if let Some(saved) = super::update(shell, change) {
            self.profiles = saved;
        }
    }

    fn kept_armies(&self, shell: &Shell) -> KeptArmies {
        KeptArmies::of(&self.profiles.current().name, &shell.home)
    }

    fn players(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::footer(ui, |ui| {
            for (name, label, is_new_player) in [
                ("rename", "Change this name…", false),
                ("add-player", "Add a player…", true),
            ] {
                if widgets::wide_button(ui, label).named(name).clicked() {
                    let name = if is_new_player {
                        ""
                    } else {
                        &self.profiles.current().name
                    };
                    self.naming = Some(Naming {
                        is_new_player,
                        name: name.to_owned(),
                    });
                }
            }
        });
        ui.section("Who is playing");
        let mut chosen = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for player in self.profiles.players() {
                let is_current = player.name == self.profiles.current().name;
                let (face, rating) = (
                    (Icon("person"), ui.palette().text),
                    format!("Rating {}", player.rating),
                );
                let row = widgets::entry(ui, is_current, face, &player.name, &rating);
                if row.named(format_args!("player:{}", player.name)).clicked() {
                    chosen = Some(player.name.clone());
                }
            }
        });
        if let Some(name) = chosen {
            self.change(shell, |profiles| profiles.switch_to(&name));
        }
    }

    fn heading(&self, ui: &mut Ui, shell: &mut Shell) {
        let (player, step) = (self.profiles.current(), menu::steps(shell)[0].clone());
        ui.horizontal(|ui| {
            ui.label(RichText::new(&player.name).font(widgets::serif(38.0)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let button = widgets::primary(ui, step.label).min_size(vec2(220.0, 36.0));
                if ui
                    .add(button)
                    .named("next-step")
                    .on_hover_text(&step.title)
                    .clicked()
                {
                    shell.commands.queue(step.take());
                }
            });
        });
    }

    fn pursuits(&self) -> [Pursuit; 4] {
        let player: &Profile = self.profiles.current();
        let stars = self
            .challenges
            .iter()
            .map(|it| usize::from(player.stars(&it.name)));
        let won = player
            .runs
            .iter()
            .filter(|run| run.ending == RunEnding::Won);
        let best = player.runs.iter().map(|run| run.wins).max().unwrap_or(0);
        [
            Pursuit {
                icon: Icon("treasure-map"),
                title: "Conquest",
                done: won.map(|run| run.level).max().unwrap_or(0).into(),
                all: Rules::built_in().levels.len(),
                detail: match player.runs.len() {
                    0 => "levels won".to_owned(),
                    runs => format!("levels won · {}, best {best}", counted(runs, "run")),
                },
                entry: "chess-conquest",
            },
            Pursuit {
                icon: Icon("round-star"),
                title: "Challenges",
                done: stars.sum(),
                all: self.challenges.len() * usize::from(Stars::MAX),
                detail: "stars".to_owned(),
                entry: "battle-challenges",
            },
            Pursuit {
                icon: Icon("puzzle"),
                title: "Puzzles",
                done: self
                    .puzzles
                    .iter()
                    .filter_map(|it| player.puzzle(&it.id))
                    .count(),
                all: self.puzzles.len(),
                detail: "solved".to_owned(),
                entry: "chess-puzzles",
            },
            Pursuit {
                icon: Icon("graduate-cap"),
                title: "Tutorial",
                done: self
                    .lessons
                    .iter()
                    .filter(|it| player.has_lesson(&it.id))
                    .count(),
                all: self.lessons.len(),
                detail: "lessons finished".to_owned(),
                entry: "chess-lessons",
            },
        ]
    }

    fn ask_for_name(&mut self, shell: &mut Shell) {
        let Some(mut naming) = self.naming.take() else {
            return;
        };
        let title = if naming.is_new_player {
            "Add a player"
        } else {
            "Change this name"
        };
        let answer = widgets::dialog(&shell.context(), title, 340.0, |ui| {
            let field = egui::TextEdit::singleline(&mut naming.name).char_limit(MAX_NAME_LENGTH);
            let field = ui.add(
                field
                    .hint_text("Name")
                    .margin(vec2(8.0, 5.0))
                    .desired_width(f32::INFINITY),
            );
            let is_entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            let checked = naming.apply(&mut self.profiles.clone());
            if let Err(refusal @ NameRefusal::Taken(_)) = &checked {
                ui.colored_label(ui.palette().bad, refusal.to_string());
            }
            widgets::big_button(ui, "save", "Save", checked.is_ok())
                || is_entered && checked.is_ok()
        });
        match answer {
            Some(false) => self.naming = Some(naming),
            Some(true) => {
                // Another open copy of the game may have taken the name since.
                let (mut applied, before) = (Ok(()), self.kept_armies(shell));
                self.change(shell, |profiles| applied = naming.apply(profiles));
                if shell.or_warn(applied).is_some() && !naming.is_new_player {
                    let moved = before.move_to(&self.kept_armies(shell));
                    shell.or_warn(moved);
                }
            }
            None => {}
        }
    }
}

impl Naming {
    fn apply(&self, profiles: &mut Profiles) -> Result<(), NameRefusal> {
        if !self.is_new_player {
            return profiles.rename_current(&self.name);
        }
        profiles.check_name(&self.name)?;
        profiles.switch_to(&self.name);
        Ok(())
    }
}

impl Pursuit {
    /// Returns whether it was clicked.
    fn show(&self, ui: &mut Ui) -> bool {
        let palette = ui.palette();
        let builder = egui::UiBuilder::new()
            .sense(Sense::click())
            .layout(Layout::top_down(Align::Min));
        let tile = ui.scope_builder(builder, |ui| {
            let fill = if ui.response().hovered() {
                palette.raised
            } else {
                palette.panel
            };
            widgets::card(ui)
                .fill(fill)
                .inner_margin(14)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing = vec2(8.0, 3.0);
                    ui.horizontal(|ui| {
                        self.icon.show(ui, 26.0, palette.accent);
                        ui.section(self.title);
                    });
                    ui.label(
                        RichText::new(format!("{} of {}", self.done, self.all))
                            .font(widgets::bold(24.0)),
                    );
                    ui.add(egui::Label::new(RichText::new(&self.detail).small().weak()).truncate());
                    let share = self.done as f32 / self.all.max(1) as f32;
                    let (track, _) =
                        ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
                    ui.painter().rect_filled(track, 3, palette.line);
                    ui.painter().rect_filled(
                        track.split_left_right_at_fraction(share.min(1.0)).0,
                        3,
                        palette.good,
                    );
                });
        });
        widgets::focus_ring(ui, &tile.response);
        tile.response
            .named(format_args!("pursuit:{}", self.entry))
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
    }
}
