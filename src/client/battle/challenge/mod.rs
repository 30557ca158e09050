//! The challenges' screens: the list, then the workbench, the battles, the viewer and the result.

mod brief;
mod list;
mod parts;
mod result;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use serde_json::json;

use super::editor::{Workbench, sentence};
use super::{BattleScreen, Content, Watch};
use crate::battle::challenge::{self, Attempt, Challenge, Defeat, KeptArmies};
use crate::battle::workshop::Draft;
use crate::battle::{Army, Playback, Setup};
use crate::client::prelude::*;
use crate::client::profile;
use crate::files::{Document, LevelInfo, LoadError, SaveKey, Source};
use brief::BriefPanel;
use result::{Fought, NextStep};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(list::plugin);
    app.add_opener(open);
    app.add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
        commands.remove_resource::<ChallengeScreen>()
    });
    app.add_systems(
        EguiPrimaryContextPass,
        (
            begin.run_if(resource_exists::<Opened>),
            show.run_if(resource_exists::<ChallengeScreen>),
        )
            .chain()
            .in_set(Pass::Screen)
            .run_if(in_state(BattleScreen::Challenge)),
    );
}

/// A challenge that has been read, and is waiting for its screen.
#[derive(Resource)]
struct Opened {
    /// The name of its file, by which its stars and its army are kept.
    id: String,
    challenge: Arc<Challenge>,
    solution: Setup,
}

#[derive(Resource)]
struct ChallengeScreen {
    id: String,
    challenge: Arc<Challenge>,
    bench: Workbench,
    brief: BriefPanel,
    phase: Phase,
    /// The most stars that the player has earned here.
    best: u8,
    /// What the result offers after a win.
    following: Option<LevelInfo>,
    armies: KeptArmies,
    save_key: SaveKey,
    /// The army as it was last handed over to be saved.
    kept: Army,
}

enum Phase {
    Deploying,
    Fighting(Job<Option<Fought>>),
    Result(Box<Fought>),
}

fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    if source.kind()? != Challenge::KIND {
        return None;
    }
    let roster = Content::of(world)?;
    let opened = Challenge::open(source, &roster, world.resource());
    Some(opened.map(|(challenge, solution)| {
        let stem = Path::new(&source.name).file_stem().unwrap_or_default();
        world.insert_resource(Opened {
            id: stem.to_string_lossy().into_owned(),
            challenge: Arc::new(challenge),
            solution,
        });
        BattleScreen::Challenge.enter(world);
    }))
}

fn begin(mut shell: Shell, opened: Res<Opened>) {
    let Opened {
        id,
        challenge,
        solution,
    } = &*opened;
    let profiles = profile::load(&mut shell);
    let (player, mut notices) = (profiles.current(), Vec::new());
    let armies = KeptArmies::of(&player.name, &shell.home);
    let army = armies.load(id, &mut notices);
    shell.announce(&notices);
    let level = challenge.battle_with(&army.unwrap_or_else(|| challenge.starting_army()));
    let kept = level.attacker.clone();
    let draft = Draft::new(level, Arc::new(solution.roster.clone()));
    shell.commands.remove_resource::<Opened>();
    shell.commands.insert_resource(ChallengeScreen {
        id: id.clone(),
        challenge: challenge.clone(),
        bench: Workbench::for_challenge(draft, challenge.clone()),
        brief: BriefPanel::default(),
        phase: Phase::Deploying,
        best: player.stars(id),
        following: None,
        armies,
        save_key: SaveKey::new(),
        kept,
    });
    shell.context().request_repaint();
}

fn show(mut shell: Shell, mut screen: ResMut<ChallengeScreen>) {
    match screen.phase {
        Phase::Deploying => screen.deploy(&mut shell),
        Phase::Fighting(_) => screen.wait(&mut shell),
        Phase::Result(_) => screen.show_result(&mut shell),
    }
    report::state(&shell.context(), "challenge", || {
        let (phase, attempt) = match &screen.phase {
            Phase::Deploying => ("deploying", None),
            Phase::Fighting(_) => ("fighting", None),
            Phase::Result(fought) => ("result", Some(&fought.attempt)),
        };
        json!({"id": screen.id, "phase": phase, "best": screen.best, "attempt": attempt})
    });
}

impl ChallengeScreen {
    fn subtitle(&self) -> String {
        format!("Challenge · {}", self.challenge.name)
    }

    fn deploy(&mut self, shell: &mut Shell) {
        let draft = &self.bench.draft;
        let refusals = self.challenge.refusals(draft.setup());
        let notes: Vec<_> = refusals
            .iter()
            .map(|refusal| sentence(&refusal.to_string()))
            .collect();
        let ready = match (notes.first(), draft.ready()) {
            (Some(note), _) => Err(note.clone()),
            (None, ready) => ready.map_err(|problem| sentence(&problem.cause)),
        };
        let (mut fights, mut leaves) = (false, false);
        let mut ui = shell.begin_with(&self.subtitle(), |ui| {
            ui.add_space(12.0);
            let fight = widgets::primary(ui, "Fight").min_size(egui::vec2(110.0, 0.0));
            let fight = ui.add_enabled(ready.is_ok(), fight).named("fight");
            let fight = fight
                .on_hover_text(ui.keys_of(Hotkey::StartBattle))
                .on_disabled_hover_text(ready.clone().err().unwrap_or_default());
            fights = fight.clicked() || ui.pressed(Hotkey::StartBattle);
            leaves = ui.button("All challenges").named("challenges").clicked();
        });
        let (brief, challenge) = (&mut self.brief, &self.challenge);
        self.bench
            .show_with(&mut ui, shell, &notes, |ui, bench, _| {
                brief.show(ui, challenge, bench)
            });
        self.keep_army(shell);
        match ready {
            Ok(setup) if fights => self.fight(setup),
            Err(why_not) if fights => shell.say(why_not),
            _ => {}
        }
        if leaves || ui.pressed(Hotkey::Cancel) {
            self.leave(shell);
        }
        if fights {
            ui.request_repaint();
        }
    }

    fn keep_army(&mut self, shell: &Shell) {
        if *self.bench.army() != self.kept {
            self.kept = self.bench.army().clone();
            let (armies, id) = (self.armies.clone(), self.id.clone());
            let level = self.bench.draft.level().clone();
            let write = move || armies.save(&id, &level);
            shell.saver.submit(self.save_key, Some("This army"), write);
        }
    }

    fn leave(&self, shell: &mut Shell) {
        shell
            .commands
            .insert_resource(list::Chosen(self.id.clone()));
        shell.go(BattleScreen::Challenges);
    }

    fn fight(&mut self, setup: Arc<Setup>) {
        let input = (self.challenge.clone(), setup);
        self.phase = Phase::Fighting(Job::spawn(input, |(challenge, setup), progress| {
            let attempt = Attempt::fight(&challenge, &setup, &|| progress.step())?;
            let defeat = (!attempt.is_won()).then(|| {
                let playback = Playback::record(setup.clone(), attempt.typical_seed);
                Defeat::of(&challenge.goal, &playback)
            });
            Some(Fought {
                setup,
                attempt,
                defeat,
            })
        }));
    }

    fn wait(&mut self, shell: &mut Shell) {
        let mut ui = shell.begin(&self.subtitle());
        let Phase::Fighting(job) = &mut self.phase else {
            return;
        };
        let is_called_off = result::progress(&mut ui, job.done()) || ui.pressed(Hotkey::Cancel);
        match job.poll(&ui) {
            Some(Ok(Some(fought))) => self.conclude(fought, shell),
            None if !is_called_off => {}
            _ => self.phase = Phase::Deploying,
        }
    }

    /// The stars are saved before the battle is shown, so that leaving it loses nothing.
    fn conclude(&mut self, fought: Fought, shell: &mut Shell) {
        let stars = fought.attempt.star_count();
        if stars > 0 {
            profile::record(shell, |player| player.record_stars(&self.id, stars));
            self.following = self.find_following(shell);
        }
        self.best = self.best.max(stars);
        watch(&fought, shell);
        self.phase = Phase::Result(Box::new(fought));
        shell.context().request_repaint();
    }

    /// The next one to play, looking onward from this one and then from the first.
    fn find_following(&self, shell: &mut Shell) -> Option<LevelInfo> {
        let mut others = challenge::list(&shell.home, &mut Vec::new());
        if let Some(place) = others.iter().position(|level| level.name == self.id) {
            others.rotate_left(place + 1);
            others.pop();
        }
        let profiles = profile::load(shell);
        challenge::next(&others, |id| profiles.current().stars(id)).cloned()
    }

    fn show_result(&mut self, shell: &mut Shell) {
        let mut ui = shell.begin(&self.subtitle());
        let Phase::Result(fought) = &self.phase else {
            return;
        };
        let following = self.following.as_ref().filter(|_| fought.attempt.is_won());
        let step = result::show(
            &mut ui,
            &self.challenge,
            fought,
            following,
            &mut self.brief.shows_hint,
        );
        match step.or(ui.pressed(Hotkey::Cancel).then_some(NextStep::TryAgain)) {
            Some(NextStep::TryAgain) => {
                self.bench.put_down();
                self.phase = Phase::Deploying;
                ui.request_repaint();
            }
            Some(NextStep::WatchAgain) => watch(fought, shell),
            Some(NextStep::Play(id)) => shell.open(id),
            Some(NextStep::List) => self.leave(shell),
            None => {}
        }
    }
}

fn watch(fought: &Fought, shell: &mut Shell) {
    let watch = Watch::new(fought.setup.clone()).seed(fought.attempt.typical_seed);
    shell.commands.queue(watch);
}
