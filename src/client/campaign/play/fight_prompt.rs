//! A fight with a human in it: the two armies, and the choice of battle, dice or chess.

use std::collections::VecDeque;

use bevy_egui::egui::{RichText, Ui};

use super::fight_odds::FightOdds;
use super::record;
use super::{Cover, duel};
use crate::battle::Side;
use crate::campaign::hot_seat::{self, Vote};
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::state::{Campaign, DuelSoFar, RealmId, SideLosses};
use crate::chess::MatchOptions;
use crate::client::campaign::board::parts;
use crate::client::campaign::{main_button, narrow_page, side_button};
use crate::client::prelude::*;

const PAGE_WIDTH: f32 = 1180.0;
const CHOICE_HEIGHT: f32 = 206.0;
const CONSENT_HEIGHT: f32 = 28.0;

pub struct FightPrompt {
    title: String,
    sides: [SideLosses; 2],
    humans: Vec<RealmId>,
    /// Who is at the screen, and who is to come after. Where somebody must not learn whose fight it
    /// is, every human comes alone and in order of seat, whether in it or not.
    calls: VecDeque<Vec<RealmId>>,
    votes: Vec<Vote>,
    /// Whether those at the screen want their vote to hold for the rest of the month.
    repeats: bool,
    standing_votes: Vec<(RealmId, Vote)>,
    odds: FightOdds,
    duellists: MatchOptions,
    /// All have voted for a duel, which begins as soon as its armies are ready.
    is_duel_agreed: bool,
    /// What each of those at the screen has agreed to.
    consents: Vec<(RealmId, Vote)>,
    /// A duel that the game was left in, until it is taken up again.
    unfinished: Option<Box<DuelSoFar>>,
}

pub enum Answer {
    /// The next human is to be called.
    PassOn,
    Settle(SettleMethod),
}

impl FightPrompt {
    pub fn new(game: &Campaign) -> Option<Self> {
        let (fight, sides) = (game.next_fight()?, fights::next_fight_sides(game)?);
        let humans = hot_seat::humans_among(game, &sides);
        let calls = if hot_seat::has_bystander(game, &humans) && fight.duel.is_none() {
            hot_seat::humans(game).map(|realm| vec![realm]).collect()
        } else {
            VecDeque::from([humans.clone()])
        };
        Some(Self {
            title: record::title(game, fight.engagement, fight.province),
            humans,
            calls,
            votes: Vec::new(),
            repeats: false,
            standing_votes: Vec::new(),
            odds: FightOdds::begin(game),
            duellists: duel::players(game, &sides),
            is_duel_agreed: false,
            consents: Vec::new(),
            unfinished: fight.duel.clone(),
            sides,
        })
    }

    fn at_the_screen(&self) -> &[RealmId] {
        self.calls.front().map_or(&[], Vec::as_slice)
    }

    pub(super) fn cover(&self, game: &Campaign) -> Option<Cover> {
        Cover::for_realms(game, self.at_the_screen(), "The month has paused".into())
    }

    /// The votes that are to hold for the rest of the month, once.
    pub fn take_standing_votes(&mut self) -> Vec<(RealmId, Vote)> {
        std::mem::take(&mut self.standing_votes)
    }

    /// A duel comes back by way of the chess screen.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, game: &Campaign) -> Option<Answer> {
        self.odds.poll(ui);
        if let Some(unfinished) = self.unfinished.take() {
            self.play_duel(shell, &unfinished);
        }
        if self.is_duel_agreed {
            self.await_duel(ui, shell, game);
            return None;
        }
        let mut voters = self.at_the_screen().to_vec();
        voters.retain(|realm| self.humans.contains(realm));
        if voters.is_empty() {
            nothing_to_decide(ui).then_some(())?;
        } else {
            let vote = self.armies(ui, game)?;
            self.votes.push(vote);
            if std::mem::take(&mut self.repeats) {
                (self.standing_votes).extend(voters.into_iter().map(|realm| (realm, vote)));
            }
        }
        if self.calls.len() > 1 {
            self.calls.pop_front();
            return Some(Answer::PassOn);
        }
        match Vote::count(&std::mem::take(&mut self.votes)) {
            Vote::Battle => Some(Answer::Settle(SettleMethod::Battle)),
            Vote::Dice => Some(Answer::Settle(SettleMethod::Dice)),
            Vote::Duel => {
                self.is_duel_agreed = true;
                ui.request_repaint();
                // The last to be called may be a bystander, who must not see the board.
                let last = std::mem::replace(&mut self.calls, [self.humans.clone()].into());
                (last != self.calls).then_some(Answer::PassOn)
            }
        }
    }

    fn await_duel(&mut self, ui: &mut Ui, shell: &mut Shell, game: &Campaign) {
        ui.add_enabled_ui(false, |ui| self.armies(ui, game));
        match self.odds.duel_level(ui, game) {
            None => {}
            Some(Some(level)) => {
                let outcome = None;
                self.play_duel(shell, &DuelSoFar { level, outcome });
                self.is_duel_agreed = false;
            }
            Some(None) => self.is_duel_agreed = false,
        }
    }

    fn armies(&mut self, ui: &mut Ui, game: &Campaign) -> Option<Vote> {
        ui.set_side_colours(Some(record::colours(self.sides.each_ref())));
        narrow_page(ui, PAGE_WIDTH, |ui| {
            let vote = widgets::footer(ui, |ui| self.choices(ui, game));
            ui.horizontal(|ui| {
                Icon("crossed-swords").show(ui, 40.0, ui.palette().accent);
                ui.label(RichText::new(&self.title).font(widgets::serif(30.0)));
            });
            ui.spacing_mut().item_spacing.x = 28.0;
            // Columns fill their parent, footer and all, so they get one that ends above it.
            let ui = &mut ui.new_child(egui::UiBuilder::new());
            ui.columns_const(|[attackers, defenders, pieces]| {
                for (ui, side) in [attackers, defenders].into_iter().zip(Side::ARMIES) {
                    record::muster(ui, game, &self.sides[side as usize], side);
                }
                self.odds.duel_armies(pieces, &self.sides);
            });
            vote
        })
    }

    fn choices(&mut self, ui: &mut Ui, game: &Campaign) -> Option<Vote> {
        let mut repeats = self.repeats;
        let repeat = |ui: &mut Ui| {
            ui.checkbox(&mut repeats, "The same for the rest of this month")
                .named("repeat-vote")
                .on_hover_text("For a battle or dice. A duel must be chosen each time.");
        };
        ui.horizontal(|ui| ui.split(repeat, |ui| _ = ui.section("How shall it be settled?")));
        self.repeats = repeats;
        let rule = match self.humans.len() {
            1 => "",
            _ => "It is a battle unless every human in it agrees to something else. ",
        };
        ui.caption(format!("{rule}{}", self.odds.caveat(&self.sides)));
        let consents = match self.at_the_screen().len() {
            1 => 0,
            several => several,
        };
        let height = CHOICE_HEIGHT + CONSENT_HEIGHT * consents as f32;
        ui.columns_const(|[battle, dice, chess]| {
            let heading = (Icon("crossed-swords"), "Tactical battle");
            let about = "Every blow is fought out by your scripts and placement.";
            let battle = choice(battle, height, heading, about, |ui| {
                self.odds.show(ui, Vote::Battle, &self.sides);
                let button = |ui: &mut Ui| main_button(ui, "vote:Battle", "Fight the battle", true);
                from_the_foot(ui, button).then_some(Vote::Battle)
            });
            let heading = (Icon("rolling-dices"), "Dice");
            let about = "War-table pools, made to win and lose as trial battles do.";
            let dice = choice(dice, height, heading, about, |ui| {
                self.odds.show(ui, Vote::Dice, &self.sides);
                from_the_foot(ui, |ui| {
                    self.consent(ui, game, Vote::Dice, "Roll the dice", "dice")
                })
            });
            let heading = (Icon("chess-knight"), "Chess duel");
            let about = match self.duellists.lone_person() {
                Some(own) => format!(
                    "You have {own} against the {}, to the end.",
                    self.duellists.name(own.other())
                ),
                None => "The attacker has White, and must win outright.".to_owned(),
            };
            let duel = choice(chess, height, heading, &about, |ui| {
                self.odds.show(ui, Vote::Duel, &self.sides);
                let label = match self.is_duel_agreed {
                    true => "Setting the board…",
                    false => "Play the duel",
                };
                from_the_foot(ui, |ui| self.consent(ui, game, Vote::Duel, label, "a duel"))
            });
            battle.or(dice).or(duel)
        })
    }

    /// A button that works once all who are at the screen have agreed.
    fn consent(
        &mut self,
        ui: &mut Ui,
        game: &Campaign,
        vote: Vote,
        label: &str,
        what: &str,
    ) -> Option<Vote> {
        let asked = match self.at_the_screen() {
            [_] => Vec::new(),
            several => several.to_vec(),
        };
        let is_agreed = (asked.iter()).all(|&realm| self.consents.contains(&(realm, vote)));
        let is_pressed = side_button(ui, label, is_agreed)
            .named(format_args!("vote:{vote:?}"))
            .clicked();
        ui.spacing_mut().item_spacing.y = 0.0;
        for realm in asked.into_iter().rev() {
            let name = game[realm].ruler.name().unwrap_or_default();
            let mut agrees = self.consents.contains(&(realm, vote));
            ui.checkbox(&mut agrees, format!("{name} agrees to {what}"))
                .named(format_args!("agree:{vote:?}:{}", realm.0));
            self.consents.retain(|&consent| consent != (realm, vote));
            self.consents.extend(agrees.then_some((realm, vote)));
        }
        is_pressed.then_some(vote)
    }

    fn play_duel(&self, shell: &mut Shell, so_far: &DuelSoFar) {
        let colours = record::colours(self.sides.each_ref());
        duel::play(shell, so_far, self.duellists.clone(), colours);
    }
}

/// For a human who is called only so that the others cannot tell. Returns whether they pass it on.
fn nothing_to_decide(ui: &mut Ui) -> bool {
    narrow_page(ui, record::PAGE_WIDTH, |ui| {
        let is_done = widgets::footer(ui, |ui| main_button(ui, "pass-on", "Pass it on", true));
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() / 3.0);
            Icon("hourglass").show(ui, 72.0, ui.palette().dim);
            ui.title("Nothing for you to decide");
            ui.weak("Everyone is called, so that nobody can tell whose question it is.");
        });
        is_done
    })
}

fn from_the_foot<R>(ui: &mut Ui, controls: impl FnOnce(&mut Ui) -> R) -> R {
    (ui.with_layout(egui::Layout::bottom_up(egui::Align::Min), controls)).inner
}

/// A box with a heading.
fn choice(
    ui: &mut Ui,
    height: f32,
    (icon, name): (Icon, &str),
    about: &str,
    controls: impl FnOnce(&mut Ui) -> Option<Vote>,
) -> Option<Vote> {
    let frame = widgets::inset(ui).fill(ui.palette().background);
    let shown = frame.show(ui, |ui| {
        ui.set_height(height - 20.0);
        ui.horizontal(|ui| {
            icon.show(ui, 32.0, ui.palette().text);
            ui.label(RichText::new(name).font(widgets::serif(22.0)));
        });
        ui.vertical(|ui| parts::note(ui, about));
        controls(ui)
    });
    shown.inner
}
