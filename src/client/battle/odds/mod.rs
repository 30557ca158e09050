//! The odds screen: many runs of one battle, against another version, or over a squad's sizes.

mod answer;
mod causes;
mod controls;
mod results;
mod sweep;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};
use serde_json::json;

use super::{BattleScreen, Content, levels};
use crate::battle::odds::{Odds, SquadNumber, SquadSizes, Stopping, Sweep, Trial, Unmodelled};
use crate::battle::{Setup, Side};
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::files::{LevelInfo, SaveError, file_stem};
use answer::{Answer, ComparedOdds, OtherVersion, Request, SummedOdds};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(BattleScreen::Odds)),
    );
    app.add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
        commands.remove_resource::<OddsScreen>()
    });
}

/// How many runs the screen starts with: fewer for a large battle, so that an answer comes in time.
pub fn usual_runs(setup: &Setup) -> u32 {
    match setup.deployment.units.len() {
        ..1000 => 1000,
        1000..10_000 => 100,
        _ => 10,
    }
}

/// Opens the odds screen on a battle and starts the runs.
pub struct AskOdds(pub Arc<Setup>);

impl Command for AskOdds {
    type Out = ();

    fn apply(self, world: &mut World) {
        let back = match BattleScreen::in_view(world) {
            Some(screen @ BattleScreen::Editor) => screen,
            _ => BattleScreen::Levels,
        };
        let screen = match world.remove_resource::<OddsScreen>() {
            Some(same) if same.setup.level == self.0.level => same,
            before => OddsScreen::new(self.0, before, back),
        };
        world.insert_resource(screen);
        BattleScreen::Odds.enter(world);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    Odds,
    Compare,
    Sweep,
}

#[derive(Resource)]
struct OddsScreen {
    setup: Arc<Setup>,
    unmodelled: Unmodelled,
    back: BattleScreen,
    question: Question,
    seed: u64,
    runs: u32,
    /// When a comparison ends.
    stopping: Stopping,
    /// Earlier versions that were asked about, the latest first.
    earlier: Vec<OtherVersion>,
    levels: Option<Vec<LevelInfo>>,
    rival: Option<OtherVersion>,
    squad: Option<(SquadNumber, SquadSizes)>,
    /// The share of wins, in percent, that a sweep counts as enough.
    target: u8,
    /// The work in hand, and the most runs that it may take.
    job: Option<(Job<Answer>, u64)>,
    summed: Option<Box<SummedOdds>>,
    compared: Option<Box<ComparedOdds>>,
    sweep: Option<Sweep>,
}

impl OddsScreen {
    const MAX_EARLIER: usize = 8;

    fn new(setup: Arc<Setup>, before: Option<Self>, back: BattleScreen) -> Self {
        let seed = before
            .as_ref()
            .map_or_else(fresh_seed, |before| before.seed);
        let mut earlier = before.map(Self::into_earlier).unwrap_or_default();
        earlier.truncate(Self::MAX_EARLIER);
        let first_squad = SquadNumber::all(&setup.level).next();
        let mut screen = Self {
            unmodelled: setup.unmodelled().into_iter().collect(),
            back,
            question: Question::Odds,
            seed,
            runs: usual_runs(&setup),
            stopping: Stopping::Sequential,
            rival: earlier.first().cloned(),
            earlier,
            levels: None,
            squad: first_squad.map(|(number, squad)| (number, SquadSizes::around(squad.count))),
            target: 90,
            job: None,
            summed: None,
            compared: None,
            sweep: None,
            setup,
        };
        screen.start();
        screen
    }

    fn into_earlier(mut self) -> Vec<OtherVersion> {
        let [attackers, defenders] = Side::ARMIES.map(|side| self.setup.deployment.count(side));
        let name = format!(
            "Earlier: {}, {attackers} against {defenders}",
            levels::title(&self.setup.level)
        );
        self.earlier.insert(
            0,
            OtherVersion {
                name,
                setup: self.setup,
            },
        );
        self.earlier
    }

    fn start(&mut self) {
        let trial = Trial {
            first_seed: self.seed,
            runs: self.runs,
            threads: Trial::all_cores(),
        };
        let runs = u64::from(trial.runs);
        let (request, max_runs) = match (self.question, self.rival.clone(), self.squad) {
            (Question::Odds, ..) => (Request::Odds, runs),
            (Question::Compare, Some(rival), _) => (
                Request::Compare(rival, self.stopping),
                self.stopping.max_runs(trial.runs).into(),
            ),
            (Question::Sweep, _, Some((squad, counts))) => {
                let counts = counts.list().unwrap_or_default();
                let max_runs = counts.len() as u64 * runs;
                (Request::Sweep(squad, counts), max_runs)
            }
            _ => return,
        };
        let input = (request, self.setup.clone(), trial);
        let job = Job::spawn(input, |(request, setup, trial), progress| {
            request.answer(&setup, trial, &|| progress.step())
        });
        self.job = Some((job, max_runs));
    }

    fn collect_answer(&mut self, context: &egui::Context) {
        let Some(answer) = self.job.as_mut().and_then(|(job, _)| job.poll(context)) else {
            return;
        };
        self.job = None;
        match answer {
            Ok(Answer::Odds(summed)) => {
                self.unmodelled.extend(summed.odds.unmodelled());
                self.summed = Some(summed);
            }
            Ok(Answer::Compare(compared)) => {
                self.unmodelled.extend(compared.this.odds.unmodelled());
                self.compared = Some(compared);
            }
            Ok(Answer::Sweep(sweep, unmodelled)) => {
                self.unmodelled.extend(unmodelled);
                self.sweep = Some(sweep);
            }
            Err(_) => {}
        }
    }

    fn is_answered(&self) -> bool {
        match self.question {
            Question::Odds => self.summed.is_some(),
            Question::Compare => self.compared.is_some(),
            Question::Sweep => self.sweep.is_some(),
        }
    }

    fn export(&self, path: &Path) -> Result<(), SaveError> {
        let name = levels::title(&self.setup.level);
        match (self.question, &self.summed, &self.compared, &self.sweep) {
            (Question::Odds, Some(summed), ..) => Odds::save_csv(&[(name, &summed.odds)], path),
            (Question::Compare, _, Some(compared), _) => Odds::save_csv(
                &[
                    (name, &compared.this.odds),
                    (&compared.rival.name, &compared.other.odds),
                ],
                path,
            ),
            (Question::Sweep, .., Some(sweep)) => sweep.save_csv(path),
            _ => Err(SaveError::new(path, "there are no results yet")),
        }
    }
}

enum FilePurpose {
    Export,
    OtherVersion,
}

fn show(
    mut shell: Shell,
    mut screen: ResMut<OddsScreen>,
    content: Res<Content>,
    mut picker: Local<FilePicker<FilePurpose>>,
) {
    let screen = &mut *screen;
    let title = levels::title(&screen.setup.level).to_owned();
    let (mut leave, mut export) = (false, false);
    let mut ui = shell.begin_with(&format!("Battle · odds · {title}"), |ui| {
        export = ui.key_button("Export CSV…", Hotkey::Save, screen.is_answered());
        leave = ui.key_button("Back", Hotkey::Cancel, true);
    });
    screen.collect_answer(&ui);
    widgets::left_panel(&mut ui, "question", 310.0, |ui| {
        controls::show(ui, screen, &mut shell, &content, &mut picker)
    });
    widgets::centre(&mut ui, |ui| {
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| answer(ui, screen, &mut shell));
    });
    if export {
        let suggested = shell.home.data(format!("{}-odds.csv", file_stem(&title)));
        picker.save_file(FilePurpose::Export, "Export the odds", &suggested);
    }
    match picker.show(&ui) {
        Some((FilePurpose::Export, path)) => match screen.export(&path) {
            Ok(()) => shell.say(format!("Exported to {}", path.display())),
            Err(error) => shell.warn(error),
        },
        Some((FilePurpose::OtherVersion, path)) => {
            controls::choose_rival(screen, &mut shell, &content, &path.display().to_string())
        }
        None => {}
    }
    if leave {
        screen.job.iter().for_each(|(job, _)| job.stop());
        shell.go(screen.back);
    }
    report::state(&ui, "odds", || {
        json!({
            "running": screen.job.is_some(),
            "odds": screen.summed.as_ref().map(|summed| &summed.summary),
            "comparison": screen.compared.as_ref().map(|compared| compared.comparison),
            "differences": screen.compared.as_ref().map(|compared| &compared.differences),
            "sweep": screen.sweep,
        })
    });
}

fn answer(ui: &mut Ui, screen: &OddsScreen, shell: &mut Shell) {
    match (
        screen.question,
        &screen.summed,
        &screen.compared,
        &screen.sweep,
    ) {
        (Question::Odds, Some(summed), ..) => results::odds(ui, &screen.setup, summed, shell),
        (Question::Compare, _, Some(compared), _) => {
            results::compared(ui, &screen.setup, compared, shell)
        }
        (Question::Sweep, .., Some(found)) => sweep::show(ui, found, screen.target),
        (question, ..) => {
            let (icon, invitation) = match question {
                _ if screen.job.is_some() => (Icon("hourglass"), "The armies are fighting…"),
                Question::Odds => (Icon("rolling-dices"), "Who would win?"),
                Question::Compare => (
                    Icon("scales"),
                    "Is the change an improvement, or only luck?",
                ),
                Question::Sweep => (Icon("progression"), "How many are enough?"),
            };
            ui.vertical_centered(|ui| {
                ui.add_space(200.0);
                icon.show(ui, 96.0, ui.palette().dim);
                ui.title(invitation);
            });
        }
    }
}
