//! The tutorial: its list of lessons, and the screen on which one is played.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui, vec2};

use super::{Hint, Tile, banner, begin, icon_of, next_step_button, tile_page};
use crate::chess::profile::Profile;
use crate::chess::{Lesson, LessonSession, Move, Side};
use crate::client::chess::stage::{Control, Scene, Stage};
use crate::client::chess::{ChessScreen, Units, enter, layout};
use crate::client::prelude::*;
use crate::client::profile;
use crate::client::shell::Toast;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 3,
        name: "chess-lessons",
        label: "Tutorial",
        hint: "Short lessons on what is not like ordinary chess",
        start: |world| enter(world, ChessScreen::Lessons),
    });
    app.add_systems(OnEnter(ChessScreen::Lessons), |mut commands: Commands| {
        commands.remove_resource::<LessonList>()
    });
    app.add_systems(
        EguiPrimaryContextPass,
        (
            choose.run_if(in_state(ChessScreen::Lessons)),
            learn.run_if(in_state(ChessScreen::Lesson)),
        )
            .in_set(Pass::Screen),
    );
}

#[derive(Resource)]
struct LessonList(Vec<Lesson>, Profile);

#[derive(Resource)]
struct LessonScreen {
    /// Its place in the course.
    index: usize,
    count: usize,
    lesson: Lesson,
    session: LessonSession,
    stage: Stage,
    hint: Hint,
    /// The text and the step on show, which wait for the effects to play.
    told: (String, usize),
}

#[derive(Clone, Copy)]
enum Order {
    Hint,
    Restart,
    Next,
}

/// Starts a lesson by its place in the course.
pub fn start_lesson(world: &mut World, index: usize) {
    let mut lessons = Lesson::all();
    let session = LessonSession::new(&lessons[index], &Units::of(world));
    match session {
        Ok(session) => {
            world.insert_resource(LessonScreen {
                index,
                count: lessons.len(),
                lesson: lessons.swap_remove(index),
                stage: Stage::new(session.game(), Side::White),
                told: (session.text().to_owned(), 0),
                hint: Hint::default(),
                session,
            });
            enter(world, ChessScreen::Lesson);
        }
        Err(error) => _ = world.write_message(Toast::warning(error)),
    }
}

fn start(shell: &mut Shell, index: usize) {
    shell
        .commands
        .queue(move |world: &mut World| start_lesson(world, index));
}

fn choose(mut shell: Shell, course: Option<Res<LessonList>>, units: Res<Units>) {
    let mut ui = shell.begin("Chess · tutorial");
    let Some(LessonList(lessons, player)) = course.as_deref() else {
        let course = LessonList(Lesson::all(), profile::load(&mut shell).current().clone());
        shell.commands.insert_resource(course);
        return ui.request_repaint();
    };
    let tiles = lessons.iter().map(|lesson| Tile {
        icon: icon_of(&lesson.position, &lesson.closing, &units),
        name: &lesson.name,
        details: vec![format!("{} moves to make", lesson.steps.len())],
        award: player
            .has_lesson(&lesson.id)
            .then_some((Icon("check-mark"), "Finished")),
    });
    let about = "You know how a Rook moves. These lessons teach the rest, in a minute or so each.";
    if let Some(picked) = tile_page(&mut ui, "Tutorial", about, &Vec::from_iter(tiles), 420.0) {
        start(&mut shell, picked);
    }
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

fn learn(mut shell: Shell, mut learning: ResMut<LessonScreen>) {
    let learning = &mut *learning;
    learning.stage.update(&mut shell, learning.session.game());
    learning.tell(&mut shell);
    let subtitle = format!(
        "Chess · lesson {} of {}",
        learning.index + 1,
        learning.count
    );
    let (mut ui, goes_back) = begin(&mut shell, &mut learning.stage, &subtitle, "All lessons");
    let order = widgets::right_panel(&mut ui, "chess record", layout::RECORD_WIDTH, |ui| {
        learning.panel(ui, &mut shell)
    });
    let control = if learning.session.is_done() {
        Control::Look
    } else {
        Control::Move { confirm: false }
    };
    let scene = Scene {
        advice: Vec::from_iter(learning.hint.0),
        ..Scene::new(learning.session.game(), control)
    };
    if let Some(chosen) = learning.stage.show(&mut ui, &mut shell, &scene) {
        learning.play(&mut shell, chosen);
    }
    match order {
        Some(Order::Hint) => learning.hint.give(learning.session.hint()),
        Some(Order::Restart) => start(&mut shell, learning.index),
        Some(Order::Next) => start(&mut shell, learning.index + 1),
        None if goes_back => shell.go(ChessScreen::Lessons),
        None => {}
    }
}

impl LessonScreen {
    fn play(&mut self, shell: &mut Shell, chosen: Move) {
        match self.session.play(chosen) {
            Ok(()) => self.hint = Hint::default(),
            Err(misstep) => self.stage.object(shell, chosen, misstep),
        }
        if self.session.is_done() {
            profile::record(shell, |player| player.record_lesson(&self.lesson.id));
        }
    }

    fn tell(&mut self, shell: &mut Shell) {
        let (done, _) = self.session.progress();
        if done != self.told.1 && !self.stage.playback.has_news(self.session.game()) {
            self.told = (self.session.text().to_owned(), done);
            if self.session.is_done() {
                shell.play(Sound::Victory);
            }
        }
    }

    fn panel(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Order> {
        let (game, palette, (text, done)) = (self.session.game(), ui.palette(), &self.told);
        let (_, steps) = self.session.progress();
        let order = layout::footer(ui, |ui| {
            self.stage.scrubber(ui, game);
            let buttons = [
                (Order::Hint, "Hint", Hotkey::Hint, !self.session.is_done()),
                (Order::Restart, "Restart", Hotkey::Rematch, *done > 0),
            ];
            let order = layout::key_buttons(ui, &buttons);
            if *done < steps {
                order
            } else if self.index + 1 < self.count {
                order
                    .or(layout::main_button(ui, "next", "Next lesson", true).then_some(Order::Next))
            } else {
                next_step_button(ui, shell);
                order
            }
        });
        ui.label(RichText::new(&self.lesson.name).font(widgets::serif(24.0)));
        ui.meter(
            vec2(ui.available_width(), 6.0),
            *done as f32 / steps as f32,
            palette.good,
        );
        if *done == steps {
            banner(ui, Icon("laurel-crown"), palette.good, "Well done", text);
        } else {
            banner(
                ui,
                Icon("graduate-cap"),
                palette.sides[0],
                &format!("Step {} of {steps}", done + 1),
                text,
            );
        }
        self.stage.chronicle(ui, game);
        order
    }
}
