//! A fight with a human in it: the two armies, and the choice of battle, dice or chess.

use std::collections::VecDeque;

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::record::{self, LossTables};
use super::{Cover, duel};
use crate::battle::Side;
use crate::campaign::hot_seat::{self, Vote};
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::state::{Campaign, DuelSoFar, RealmId, SideLosses};
use crate::client::campaign::board::parts;
use crate::client::campaign::{main_button, narrow_page, side_button};
use crate::client::prelude::*;

const CHOICE_HEIGHT: f32 = 178.0;
const CONSENT_HEIGHT: f32 = 28.0;

pub struct FightPrompt {
    title: String,
    sides: [SideLosses; 2],
    humans: Vec<RealmId>,
    /// Who is at the screen, and who is to come after. Where somebody must not learn whose fight it
    /// is, every human comes alone and in order of seat, whether in it or not.
    calls: VecDeque<Vec<RealmId>>,
    votes: Vec<Vote>,
    /// The attacker's human and the defender's, if each side has one.
    duellists: Option<[String; 2]>,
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
        let [attacker, defender] = sides.each_ref().map(|side_losses| {
            let first = *hot_seat::humans_among(game, [side_losses]).first()?;
            Some(game[first].ruler.name()?.to_owned())
        });
        Some(Self {
            title: record::title(game, fight.engagement, fight.province),
            humans,
            calls,
            votes: Vec::new(),
            duellists: attacker.zip(defender).map(Into::into),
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

    /// A duel comes back by way of the chess screen.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, game: &Campaign) -> Option<Answer> {
        if let Some(unfinished) = self.unfinished.take() {
            self.play_duel(shell, &unfinished);
        }
        if (self.at_the_screen().iter()).any(|realm| self.humans.contains(realm)) {
            let vote = self.armies(ui, game)?;
            self.votes.push(vote);
        } else {
            nothing_to_decide(ui).then_some(())?;
        }
        if self.calls.len() > 1 {
            self.calls.pop_front();
            return Some(Answer::PassOn);
        }
        match Vote::count(&std::mem::take(&mut self.votes)) {
            Vote::Battle => Some(Answer::Settle(SettleMethod::Battle)),
            Vote::Dice => Some(Answer::Settle(SettleMethod::Dice)),
            Vote::Duel => {
                let (level, outcome) = (fights::duel_level(game)?, None);
                self.play_duel(shell, &DuelSoFar { level, outcome });
                None
            }
        }
    }

    fn armies(&mut self, ui: &mut Ui, game: &Campaign) -> Option<Vote> {
        ui.set_side_colours(Some(record::colours(self.sides.each_ref())));
        narrow_page(ui, record::PAGE_WIDTH, |ui| {
            let vote = widgets::footer(ui, |ui| self.choices(ui, game));
            ui.horizontal(|ui| {
                Icon("crossed-swords").show(ui, 40.0, ui.palette().accent);
                ui.label(RichText::new(&self.title).font(widgets::serif(30.0)));
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 32.0;
                ui.columns(2, |columns| {
                    for ((ui, side_losses), side) in
                        columns.iter_mut().zip(&self.sides).zip(Side::ARMIES)
                    {
                        record::army(ui, game, side_losses, side, LossTables::Before);
                    }
                });
            });
            vote
        })
    }

    fn choices(&mut self, ui: &mut Ui, game: &Campaign) -> Option<Vote> {
        ui.section("How shall it be settled?");
        if self.humans.len() > 1 {
            ui.caption("It is a battle unless every human in it agrees to something else.");
        }
        let height = CHOICE_HEIGHT + CONSENT_HEIGHT * self.at_the_screen().len() as f32;
        ui.columns_const(|[battle, dice, chess]| {
            let heading = (Icon("crossed-swords"), "Tactical battle");
            let about = "Every blow is fought out by your scripts and placement.";
            let battle = choice(battle, height, heading, about, |ui| {
                main_button(ui, "vote:Battle", "Fight the battle", true).then_some(Vote::Battle)
            });
            let heading = (Icon("rolling-dices"), "Dice");
            let about =
                "Each army becomes a pool of war-table dice. Strength counts, and scripts do not.";
            let dice = choice(dice, height, heading, about, |ui| {
                self.consent(ui, game, Vote::Dice, "Roll the dice", "dice")
            });
            let heading = (Icon("chess-knight"), "Chess duel");
            let about = "Each army becomes a chess army, and the attacker has White. Whoever does \
                not win loses at least what the battle would cost.";
            let duel = choice(chess, height, heading, about, |ui| {
                if self.duellists.is_some() {
                    return self.consent(ui, game, Vote::Duel, "Play the duel", "a duel");
                }
                side_button(ui, "Play the duel", false);
                ui.caption("Only between two humans.");
                None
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
        if let Some(names) = self.duellists.clone() {
            duel::play(shell, so_far, names, record::colours(self.sides.each_ref()));
        }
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

/// A box with a heading, and `controls` from its foot upwards.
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
        ui.with_layout(egui::Layout::bottom_up(egui::Align::Min), controls)
            .inner
    });
    shown.inner
}
