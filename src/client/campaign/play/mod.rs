//! A game being played. The [`Session`] keeps the true game to itself, and shows one scene at a time.

mod archive;
mod duel;
mod fight_odds;
mod fight_prompt;
mod game_menu;
mod graphs;
mod map_replay;
mod month;
mod overview;
mod past;
mod record;
mod report_row;
mod reports;
mod throne_race;
mod turn;
mod turn_screen;

use std::collections::BTreeMap;
use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use serde_json::json;
use strum::IntoStaticStr;

use super::CampaignScreen;
use super::board::{Board, parts};
use crate::battle::Secrets;
use crate::campaign::rules::fights::SettleMethod;
use crate::campaign::save::{SAVES, Save};
use crate::campaign::state::{Campaign, Departure, FightRecord, RealmId};
use crate::campaign::{hot_seat, text};
use crate::client::prelude::*;
use crate::files::{Document, LoadError, Saver, Source};
use archive::Archive;
use fight_prompt::{Answer, FightPrompt};
use game_menu::MenuAction;
use month::{Month, Stop};
use overview::{Overview, OverviewAction, OverviewFocus};
use past::{MonthWanted, Past};
use record::FightPage;
use turn::Turn;
use turn_screen::TurnScreen;

pub(super) fn plugin(app: &mut App) {
    app.add_opener(open);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(CampaignScreen::Play).and_then(resource_exists::<Session>)),
    );
    // It outlives its screen, since battles and duels are shown on theirs.
    app.add_systems(OnEnter(Screen::Menu), |mut commands: Commands| {
        commands.remove_resource::<Session>()
    });
}

#[derive(Resource)]
struct Session {
    game: Campaign,
    scene: Scene,
    /// While it is up, nothing of the scene is drawn or heard.
    cover: Option<Cover>,
    /// Played when the scene is first seen.
    fanfare: Option<Sound>,
    /// Each human keeps a camera and a selection of their own.
    boards: BTreeMap<RealmId, Board>,
    focus: OverviewFocus,
    autosave: Autosave,
    archive: Archive,
    /// An earlier month, which is shown in place of the scene.
    past: Past,
    picker: FilePicker<MenuAction>,
    /// What the ruler at the screen is being asked to confirm.
    leaving: Option<Departure>,
}

#[derive(IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Scene {
    Turn(Box<TurnScreen>),
    Month(Month),
    /// The players choose how to settle a fight.
    #[strum(serialize = "parley")]
    FightPrompt(Box<FightPrompt>),
    /// How that fight went.
    Aftermath(FightPage),
    /// The end, or a game that no human is in.
    Overview(Box<Overview>),
}

struct Cover {
    names: String,
    task: String,
    realm: RealmId,
}

/// Goes to a new game.
pub fn begin(game: Campaign) -> impl FnOnce(&mut World) {
    move |world| {
        Session::start(world, game, Autosave::new(SAVES), Archive::default());
        let commit = world.resource_mut::<Session>().commit();
        commit(world);
    }
}

fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    (source.kind()? == Save::KIND).then(|| {
        let game = Save::open(source)?;
        let path = Path::new(&source.name);
        let autosave = Autosave::continuing(SAVES, path, world.resource());
        let archive = Archive::beside(path, &game);
        Session::start(world, game, autosave, archive);
        Ok(())
    })
}

/// The way back from a battle or a duel.
fn resume(world: &mut World) {
    CampaignScreen::Play.enter(world);
}

impl Session {
    fn start(world: &mut World, game: Campaign, autosave: Autosave, archive: Archive) {
        let mut session = Self {
            game,
            scene: Scene::Month(Month::default()),
            cover: None,
            fanfare: None,
            boards: BTreeMap::new(),
            focus: OverviewFocus::default(),
            autosave,
            archive,
            past: Past::default(),
            picker: FilePicker::default(),
            leaving: None,
        };
        session.go_on();
        world.insert_resource(session);
        resume(world);
    }

    /// Moves to whatever the game is waiting for.
    fn go_on(&mut self) {
        let game = &self.game;
        self.archive.note(game);
        (self.past, self.leaving) = (Past::default(), None);
        let turns = self.archive.turns(game.turn);
        self.scene = if hot_seat::can_advance(game) {
            Scene::Month(Month::resolve(game))
        } else if let Some(realm) = hot_seat::next_human(game) {
            self.cover = Cover::for_realms(game, &[realm], text::date(game));
            self.fanfare = Some(Sound::Horn);
            let turn_screen = TurnScreen::new(Turn::new(game, realm), turns);
            if let Some(board) = self.boards.get_mut(&realm) {
                board.open_month(turn_screen.view());
            }
            Scene::Turn(Box::new(turn_screen))
        } else {
            self.fanfare = overview::fanfare(game);
            Scene::Overview(Box::new(Overview::new(game, turns, &mut self.focus)))
        };
    }

    /// A command that has the game written in the background.
    fn save(&self) -> impl FnOnce(&mut World) + Send + use<> {
        let label = format!("Campaign: {}", text::caption(&self.game));
        (self.autosave).save(self.game.name.clone(), label, Save::of(&self.game))
    }

    /// The same, but written before the next frame, so that nobody can see how a step has turned
    /// out and then go back to before it.
    fn commit(&mut self) -> impl FnOnce(&mut World) + Send + use<> {
        let (save, keep_month) = (self.save(), self.archive.write(&self.autosave));
        move |world| {
            save(world);
            world.resource::<Saver>().flush();
            keep_month(world);
        }
    }

    /// Follows a step that cannot be undone.
    fn keep(&mut self, shell: &mut Shell) {
        shell.commands.queue(self.commit());
        shell.wipe();
        shell.context().request_repaint();
    }

    /// What those who are at the screen now must not learn from a fight.
    fn secrets_of(&self, record: &FightRecord) -> Secrets {
        match &self.scene {
            Scene::Overview(_) => Secrets::NONE,
            Scene::Turn(turn_screen) => record.secrets_from(&[turn_screen.realm()]),
            _ => record.secrets_from(&self.humans_in(record)),
        }
    }

    /// What must be kept from everyone who plays at this computer.
    fn replay_secrets_of(&self, record: &FightRecord) -> Secrets {
        match &self.scene {
            Scene::Overview(_) => Secrets::NONE,
            _ => record.secrets_from(&Vec::from_iter(hot_seat::humans(&self.game))),
        }
    }

    fn humans_in(&self, record: &FightRecord) -> Vec<RealmId> {
        hot_seat::humans_among(&self.game, [&record.attackers, &record.defenders])
    }

    /// Puts the question of how the next fight is settled.
    fn ask(&mut self) {
        let Some(fight_prompt) = FightPrompt::new(&self.game) else {
            return self.settle(SettleMethod::Battle);
        };
        self.cover = fight_prompt.cover(&self.game);
        self.fanfare = Some(Sound::Horn);
        self.scene = Scene::FightPrompt(Box::new(fight_prompt));
    }

    fn settle(&mut self, method: SettleMethod) {
        self.scene = Scene::Month(Month::settle(&self.game, method));
    }

    fn stop_at(&mut self, stop: Stop, shell: &mut Shell) {
        match stop {
            Stop::MonthEnded => self.go_on(),
            Stop::Question => self.ask(),
            Stop::Settled(fight) => {
                let humans = self.game.record(fight).map(|record| self.humans_in(record));
                if hot_seat::has_bystander(&self.game, &humans.unwrap_or_default()) {
                    // Each of its players learns how it went from their own reports.
                    self.go_on();
                } else {
                    let page = FightPage::new(fight);
                    page.present(&self.game, shell);
                    self.scene = Scene::Aftermath(page);
                }
            }
        }
        self.keep(shell);
    }

    fn carry_out_turn_actions(&mut self, shell: &mut Shell) {
        let Scene::Turn(screen) = &mut self.scene else {
            return;
        };
        let mut has_changed = false;
        for action in screen.take_actions() {
            match screen.turn.carry_out(&mut self.game, action) {
                Ok(()) => has_changed = true,
                Err(refusal) => turn_screen::refuse(shell, refusal),
            }
        }
        let realm = screen.realm();
        if self.game[realm].is_ready || !self.game.is_human(realm) {
            self.go_on();
            self.keep(shell);
        } else if has_changed {
            match self.archive.is_due() {
                true => shell.commands.queue(self.commit()),
                false => shell.commands.queue(self.save()),
            }
            shell.context().request_repaint();
        }
    }

    fn subtitle(&self) -> String {
        let game = &self.game;
        let whose = match &self.scene {
            Scene::Turn(turn_screen) if self.cover.is_none() => &game[turn_screen.realm()].nation,
            _ => "Campaign",
        };
        format!("{whose} · {} · turn {}", game.name, game.turn)
    }

    fn turn_to(&mut self, wanted: MonthWanted, shell: &mut Shell) {
        let has_fog = !matches!(self.scene, Scene::Overview(_));
        (self.past).turn_to(wanted, has_fog, &self.game, &self.archive, shell);
        shell.context().request_repaint();
    }

    fn show_scene(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.past.is_open(ui, shell) {
            if let Some(wanted) = self.past.show(ui, shell) {
                self.turn_to(wanted, shell);
            }
            return;
        }
        match &mut self.scene {
            Scene::Turn(turn_screen) => {
                let realm = turn_screen.realm();
                let board = self.boards.entry(realm);
                let board = board.or_insert_with(|| Board::new(turn_screen.view(), realm));
                turn_screen.show(ui, shell, board);
                if let Some(turn) = turn_screen.month_wanted.take() {
                    self.turn_to(MonthWanted { realm, turn }, shell);
                }
            }
            Scene::Month(month) => {
                if let Some((game, stop)) = month.show(ui, &self.game) {
                    self.game = game;
                    self.stop_at(stop, shell);
                }
            }
            Scene::FightPrompt(fight_prompt) => {
                let Some(answer) = fight_prompt.show(ui, shell, &self.game) else {
                    return;
                };
                for (realm, vote) in fight_prompt.take_standing_votes() {
                    hot_seat::repeat_vote(&mut self.game, realm, vote);
                }
                match answer {
                    Answer::PassOn => self.cover = fight_prompt.cover(&self.game),
                    Answer::Settle(method) => self.settle(method),
                }
                ui.request_repaint();
            }
            Scene::Aftermath(page) => {
                if page.show_alone(ui, shell, &self.game) {
                    self.go_on();
                    ui.request_repaint();
                }
            }
            Scene::Overview(overview) => match overview.show(ui, shell, &mut self.focus) {
                Some(OverviewAction::PlayMonth) => {
                    shell.commands.queue(self.commit());
                    self.scene = Scene::Month(Month::resolve(&self.game));
                    ui.request_repaint();
                }
                Some(OverviewAction::Month(wanted)) => self.turn_to(wanted, shell),
                Some(OverviewAction::Rule(realm)) => {
                    hot_seat::hand_to_human(&mut self.game, realm);
                    self.go_on();
                    self.keep(shell);
                }
                None => {}
            },
        }
    }
}

impl Cover {
    /// `None` if there is nobody else at the screen to keep a secret from.
    fn for_realms(game: &Campaign, realms: &[RealmId], task: String) -> Option<Self> {
        let name = |realm: RealmId| game[realm].ruler.name();
        let mut others = game.players().filter(|realm| !realms.contains(realm));
        others.any(|other| name(other).is_some()).then_some(())?;
        let names: Vec<_> = realms.iter().filter_map(|&realm| name(realm)).collect();
        let nations: Vec<_> = realms.iter().map(|&realm| &*game[realm].nation).collect();
        Some(Self {
            names: names.join(" and "),
            task: format!("{} · {task}", nations.join(" and ")),
            realm: *realms.first()?,
        })
    }
}

fn show(mut shell: Shell, mut session: ResMut<Session>) {
    let session = &mut *session;
    let is_open = session.cover.is_none() && !matches!(session.scene, Scene::Month(_));
    let mut action = None;
    let mut ui = shell.begin_with(&session.subtitle(), |ui| {
        if is_open {
            action = session.game_menu(ui);
            if let (Scene::Turn(turn_screen), None) = (&mut session.scene, session.past.game()) {
                turn_screen.bar_buttons(ui);
            }
        }
    });
    report::state(&ui, "campaign", || summary(session));
    if let Some(cover) = &session.cover {
        let colour = parts::realm_colour(&ui, cover.realm);
        if widgets::hand_over(&mut ui, &cover.names, &cover.task, colour) {
            session.cover = None;
            ui.request_repaint();
        }
        return;
    }
    if let Some(sound) = session.fanfare.take() {
        shell.play(sound);
    }
    session.show_scene(&mut ui, &mut shell);
    session.run_menu_action(action, &mut shell);
    session.carry_out_turn_actions(&mut shell);
}

/// For `--report`.
fn summary(session: &Session) -> serde_json::Value {
    let scene: &str = (&session.scene).into();
    let ruler = match &session.scene {
        Scene::Turn(turn_screen) => Some(&session.game[turn_screen.realm()].nation),
        _ => None,
    };
    json!({
        "scene": if session.cover.is_some() { "cover" } else { scene },
        "ruler": ruler,
        "turn": session.game.turn,
        "past": session.past.game().map(|past| past.turn),
        "fought": session.game.military.fought,
    })
}
