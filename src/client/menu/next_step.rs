//! What a player might do next, as the menu and the result screens offer it.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Id, Ui};

use super::start_entry;
use crate::battle::challenge;
use crate::chess::conquest::Start;
use crate::chess::profile::Profile;
use crate::chess::{Lesson, Puzzle};
use crate::client::chess::start_lesson;
use crate::client::prelude::*;
use crate::client::profile;
use crate::client::shell::Open;
use crate::files::Home;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextStep {
    mode: Screen,
    pub icon: Icon<'static>,
    /// What its button says.
    pub label: &'static str,
    pub title: String,
    pub detail: String,
    destination: Destination,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Destination {
    /// By the name of a menu entry.
    Entry(&'static str),
    Level(String),
    Lesson(usize),
}

impl NextStep {
    pub fn is_conquest(&self) -> bool {
        self.destination == Destination::Entry("chess-conquest")
    }

    pub fn take(&self) -> impl FnOnce(&mut World) + use<> {
        let destination = self.destination.clone();
        move |world| match destination {
            Destination::Entry(name) => start_entry(world, name),
            Destination::Level(name) => _ = world.write_message(Open(name)),
            Destination::Lesson(index) => start_lesson(world, index),
        }
    }
}

/// The current player's steps, the most fitting first. There is always one.
pub fn steps(shell: &mut Shell) -> Arc<[NextStep]> {
    let context = shell.context();
    context
        .data(|data| data.get_temp(Id::NULL))
        .unwrap_or_else(|| {
            let profiles = profile::load(shell);
            let steps = Arc::<[NextStep]>::from(steps_for(profiles.current(), &shell.home));
            context.data_mut(|data| data.insert_temp(Id::NULL, Arc::clone(&steps)));
            steps
        })
}

/// Has the steps worked out afresh, because a profile may have changed.
pub fn forget_steps(context: &egui::Context) {
    context.data_mut(|data| data.remove::<Arc<[NextStep]>>(Id::NULL));
}

/// The first step in `mode`, or else the first of all.
pub fn next_step(shell: &mut Shell, mode: Screen) -> NextStep {
    let steps = steps(shell);
    let in_mode = steps.iter().find(|step| step.mode == mode);
    in_mode.unwrap_or(&steps[0]).clone()
}

/// A button across a panel that takes the next step. There is none while that would lose work.
pub fn next_step_button(ui: &mut Ui, shell: &mut Shell, mode: Screen) {
    if shell.has_unsaved_work() {
        return;
    }
    let step = next_step(shell, mode);
    let button = widgets::wide_button(ui, step.label).named("next-step");
    if button.on_hover_text(&step.title).clicked() {
        shell.commands.queue(step.take());
    }
}

fn steps_for(player: &Profile, home: &Home) -> Vec<NextStep> {
    let (lesson, conquest) = (lesson(player), conquest(player));
    let has_played =
        !player.runs.is_empty() || player.current_run.is_some() || player.rated_games > 0;
    // The tutorial leads until it is finished, or until the player has shown that they want to play.
    let (early_lesson, late_lesson) = if has_played {
        (None, lesson)
    } else {
        (lesson, None)
    };
    let rated_game = NextStep {
        mode: Screen::Chess,
        icon: Icon("vintage-robot"),
        label: "Play a rated game",
        title: "Play the computer".to_owned(),
        detail: format!("Your rating is {}.", player.rating),
        destination: Destination::Entry("chess-computer"),
    };
    let (challenge, puzzle) = (next_challenge(player, home), puzzle(player, home));
    let all = [
        early_lesson,
        conquest,
        challenge,
        puzzle,
        late_lesson,
        Some(rated_game),
    ];
    all.into_iter().flatten().collect()
}

fn lesson(player: &Profile) -> Option<NextStep> {
    let lessons = Lesson::all();
    let index = lessons.iter().position(|it| !player.has_lesson(&it.id))?;
    let (label, title, detail) = if lessons.iter().any(|it| player.has_lesson(&it.id)) {
        let detail = format!("Lesson {} of {} of the tutorial.", index + 1, lessons.len());
        ("Take the next lesson", lessons[index].name.clone(), detail)
    } else {
        let detail = "Short lessons on all that is not like ordinary chess.".to_owned();
        ("Start the tutorial", "Learn to play".to_owned(), detail)
    };
    Some(NextStep {
        mode: Screen::Chess,
        icon: Icon("graduate-cap"),
        label,
        title,
        detail,
        destination: Destination::Lesson(index),
    })
}

fn conquest(player: &Profile) -> Option<NextStep> {
    let today = Start::of_today().day;
    let (label, title, detail) = if player.current_run.is_some() {
        (
            "Go on with your conquest",
            "Your conquest",
            "Your army is waiting on the road.",
        )
    } else if player.runs.is_empty() {
        let detail = "Lead a small army down a road of twelve fights, and watch it grow.";
        ("Begin a conquest", "The conquest", detail)
    } else if player.runs.iter().all(|run| run.day != today) {
        let detail = "A new road every day, and the same one for everyone.";
        ("See the run of the day", "Run of the day", detail)
    } else {
        return None;
    };
    Some(NextStep {
        mode: Screen::Chess,
        icon: Icon("treasure-map"),
        label,
        title: title.to_owned(),
        detail: detail.to_owned(),
        destination: Destination::Entry("chess-conquest"),
    })
}

// What is wrong with a challenge or a puzzle is said when its list is shown.

fn next_challenge(player: &Profile, home: &Home) -> Option<NextStep> {
    let challenges = challenge::list(home, &mut Vec::new());
    let next = challenge::next(&challenges, |id| player.stars(id))?;
    let label = if player.stars(&next.name) > 0 {
        "Try for more stars"
    } else if challenges.iter().any(|it| player.stars(&it.name) > 0) {
        "Take the next challenge"
    } else {
        "Try a battle challenge"
    };
    Some(NextStep {
        mode: Screen::Battle,
        icon: Icon("round-star"),
        label,
        title: next.title.clone(),
        detail: "Beat a fixed enemy on a budget, for up to three stars.".to_owned(),
        destination: Destination::Level(next.name.clone()),
    })
}

fn puzzle(player: &Profile, home: &Home) -> Option<NextStep> {
    let puzzles = Puzzle::all(home, &mut Vec::new());
    let next = puzzles.iter().find(|it| player.puzzle(&it.id).is_none())?;
    Some(NextStep {
        mode: Screen::Chess,
        icon: Icon("puzzle"),
        label: "Solve a puzzle",
        title: next.name.clone(),
        detail: format!("A chess puzzle: win in {}.", next.length()),
        destination: Destination::Level(next.id.clone()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::profile::{RunEnding, RunRecord};

    #[test]
    fn the_tutorial_leads_to_the_conquest_and_todays_run_to_the_challenges() {
        let folder = tempfile::tempdir().unwrap();
        let first = |player: &Profile| steps_for(player, &Home::at(folder.path()))[0].label;
        let mut player = Profile::new("Ada");
        assert_eq!(first(&player), "Start the tutorial");
        player.record_lesson(&Lesson::all()[0].id);
        assert_eq!(first(&player), "Take the next lesson");
        for lesson in Lesson::all() {
            player.record_lesson(&lesson.id);
        }
        assert_eq!(first(&player), "Begin a conquest");
        player.current_run = Some(1);
        assert_eq!(first(&player), "Go on with your conquest");
        let run = |id, day| RunRecord {
            id,
            seed: 1,
            day,
            level: 1,
            army: String::new(),
            wins: 0,
            losses: 3,
            ending: RunEnding::Lost,
        };
        player.record_run(run(1, None));
        assert_eq!(first(&player), "See the run of the day");
        player.record_run(run(2, Start::of_today().day));
        assert_eq!(first(&player), "Try a battle challenge");
        player.record_stars("hedge-of-steel", 1);
        assert_eq!(first(&player), "Take the next challenge");
    }
}
