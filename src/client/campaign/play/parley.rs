//! A fight with a human in it: the two armies, and the choice of battle, dice or chess.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::duel;
use super::record::{self, Tolls};
use crate::battle::Side;
use crate::campaign::war::{DuelSoFar, Method, Toll};
use crate::campaign::{Campaign, RealmId};
use crate::client::campaign::board::parts;
use crate::client::campaign::{main_button, narrow_page, side_button};
use crate::client::prelude::*;

const CHOICE_HEIGHT: f32 = 222.0;

pub struct Parley {
    title: String,
    tolls: [Toll; 2],
    humans: Vec<RealmId>,
    /// The attacker's human and the defender's, if each side has one.
    duellists: Option<[String; 2]>,
    consents: [bool; 2],
    /// A duel that the game was left in, until it is taken up again.
    unfinished: Option<Box<DuelSoFar>>,
}

impl Parley {
    pub fn new(game: &Campaign) -> Option<Self> {
        let (fight, tolls) = (game.next_fight()?, game.fight_tolls()?);
        let humans_of = |toll: &Toll| -> Vec<RealmId> {
            let realms = toll.realms.iter().copied();
            realms
                .filter(|&realm| game[realm].ruler.name().is_some())
                .collect()
        };
        let sides = tolls.each_ref().map(humans_of);
        let name = |humans: &Vec<RealmId>| Some(game[*humans.first()?].ruler.name()?.to_owned());
        let [attacker, defender] = sides.each_ref().map(name);
        Some(Self {
            title: record::title(game, fight.engagement, fight.province),
            humans: sides.concat(),
            duellists: attacker.zip(defender).map(Into::into),
            consents: [false; 2],
            unfinished: fight.duel.clone(),
            tolls,
        })
    }

    pub fn humans(&self) -> &[RealmId] {
        &self.humans
    }

    /// Returns the method once it is chosen. A duel comes back by way of the chess screen.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, game: &Campaign) -> Option<Method> {
        if let Some(unfinished) = self.unfinished.take() {
            self.play_duel(shell, &unfinished);
        }
        ui.wear(Some(record::colours(self.tolls.each_ref())));
        narrow_page(ui, record::PAGE_WIDTH, |ui| {
            let method = widgets::footer(ui, |ui| self.choices(ui, shell, game));
            ui.horizontal(|ui| {
                Icon("crossed-swords").show(ui, 40.0, ui.palette().accent);
                ui.label(RichText::new(&self.title).font(widgets::serif(30.0)));
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 32.0;
                ui.columns(2, |columns| {
                    for ((ui, toll), side) in columns.iter_mut().zip(&self.tolls).zip(Side::ARMIES)
                    {
                        record::army(ui, game, toll, side, Tolls::Before);
                    }
                });
            });
            method
        })
    }

    fn choices(&mut self, ui: &mut Ui, shell: &mut Shell, game: &Campaign) -> Option<Method> {
        ui.section("How shall it be settled?");
        ui.columns_const(|[battle, dice, chess]| {
            let about = "Every blow is fought out by your scripts and placement, and you watch it.";
            let is_battle = choice(
                battle,
                Icon("crossed-swords"),
                "Tactical battle",
                about,
                |ui| main_button(ui, "Fight the battle", true),
            );
            let about =
                "Each army becomes a pool of war-table dice. Strength counts, and scripts do not.";
            let is_dice = choice(dice, Icon("rolling-dices"), "Dice", about, |ui| {
                side_button(ui, "Roll the dice", true).clicked()
            });
            let about = "Each army becomes a chess army, in proportion. The attacker has White.";
            let is_duel = choice(chess, Icon("chess-knight"), "Chess duel", about, |ui| {
                self.consent(ui)
            });
            if is_duel && let Some(level) = game.duel_level() {
                let outcome = None;
                self.play_duel(shell, &DuelSoFar { level, outcome });
            }
            (is_battle.then_some(Method::Battle)).or(is_dice.then_some(Method::Dice))
        })
    }

    fn consent(&mut self, ui: &mut Ui) -> bool {
        let is_agreed = side_button(ui, "Play the duel", self.consents == [true; 2]).clicked();
        let Some(names) = &self.duellists else {
            ui.caption("Only between two humans.");
            return false;
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, consent) in names.iter().zip(&mut self.consents).rev() {
            ui.checkbox(consent, format!("{name} agrees"));
        }
        is_agreed
    }

    fn play_duel(&self, shell: &mut Shell, so_far: &DuelSoFar) {
        if let Some(names) = self.duellists.clone() {
            duel::play(shell, so_far, names, record::colours(self.tolls.each_ref()));
        }
    }
}

/// A box with a heading, and `controls` from its foot upwards.
fn choice(
    ui: &mut Ui,
    icon: Icon,
    name: &str,
    about: &str,
    controls: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let frame = widgets::inset(ui).fill(ui.palette().background);
    let shown = frame.show(ui, |ui| {
        ui.set_height(CHOICE_HEIGHT - 20.0);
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
