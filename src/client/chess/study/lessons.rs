//! The tutorial: its list of lessons, and the screen on which one is played.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui, vec2};

use super::{Hint, Tile, banner, begin, icon_of, shelf};
use crate::chess::profile::Profile;
use crate::chess::{Lesson, LessonSession, Move, Side};
use crate::client::chess::stage::{Control, Scene, Stage};
use crate::client::chess::{ChessScreen, Units, enter, layout};
use crate::client::prelude::*;
use crate::client::profile;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 2,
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

/// Starts a lesson, or goes back to the list after the last.
fn start(shell: &mut Shell, lessons: &[Lesson], index: usize, units: &Units) {
    let Some(session) = lessons
        .get(index)
        .and_then(|lesson| shell.or_warn(LessonSession::new(lesson, units)))
    else {
        return shell.go(ChessScreen::Lessons);
    };
    let (stage, told) = (
        Stage::new(session.game(), Side::White),
        (session.text().to_owned(), 0),
    );
    shell.commands.insert_resource(LessonScreen {
        index,
        session,
        stage,
        hint: Hint::default(),
        told,
    });
    shell.go(ChessScreen::Lesson);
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
    if let Some(picked) = shelf(&mut ui, "Tutorial", about, &Vec::from_iter(tiles), 420.0) {
        start(&mut shell, lessons, picked, &units);
    }
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

fn learn(
    mut shell: Shell,
    mut learning: ResMut<LessonScreen>,
    course: Res<LessonList>,
    units: Res<Units>,
) {
    let (learning, lessons) = (&mut *learning, &course.0);
    let lesson = &lessons[learning.index];
    learning.stage.update(&mut shell, learning.session.game());
    learning.tell(&mut shell);
    let subtitle = format!("Chess · lesson {} of {}", learning.index + 1, lessons.len());
    let (mut ui, goes_back) = begin(&mut shell, &mut learning.stage, &subtitle, "All lessons");
    let order = widgets::right_panel(&mut ui, "chess record", layout::RECORD_WIDTH, |ui| {
        learning.panel(ui, lesson)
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
        learning.play(&mut shell, lesson, chosen);
    }
    match order {
        Some(Order::Hint) => learning.hint.give(learning.session.hint()),
        Some(Order::Restart) => start(&mut shell, lessons, learning.index, &units),
        Some(Order::Next) => start(&mut shell, lessons, learning.index + 1, &units),
        None if goes_back => shell.go(ChessScreen::Lessons),
        None => {}
    }
}

impl LessonScreen {
    fn play(&mut self, shell: &mut Shell, lesson: &Lesson, chosen: Move) {
        match self.session.play(chosen) {
            Ok(()) => self.hint = Hint::default(),
            Err(misstep) => self.stage.object(shell, chosen, misstep),
        }
        if self.session.is_done() {
            profile::record(shell, |player| player.record_lesson(&lesson.id));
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

    fn panel(&mut self, ui: &mut Ui, lesson: &Lesson) -> Option<Order> {
        let (game, palette, (text, done)) = (self.session.game(), ui.palette(), &self.told);
        let (_, steps) = self.session.progress();
        let order = layout::footer(ui, |ui| {
            self.stage.scrubber(ui, game);
            let buttons = [
                (Order::Hint, "Hint", Hotkey::Hint, !self.session.is_done()),
                (Order::Restart, "Restart", Hotkey::Rematch, *done > 0),
            ];
            layout::key_buttons(ui, &buttons).or((*done == steps
                && layout::main_button(ui, "next-lesson", "Next lesson", true))
            .then_some(Order::Next))
        });
        ui.label(RichText::new(&lesson.name).font(widgets::serif(24.0)));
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
