//! A fight that is over: who won, what it cost, and the way to see it again.

use std::cmp::Reverse;

use bevy::prelude::{Command as _, World};
use bevy_egui::egui::{Color32, Label, RichText, ScrollArea, Sense, Ui, vec2};

use super::{Session, duel, report_row, resume};
use crate::battle::Side;
use crate::campaign::rules::military;
use crate::campaign::state::{
    Campaign, DiceRound, Engagement, FightDetails, FightId, FightRecord, FighterRole, ProvinceId,
    RealmId, SideLosses, UnitLosses,
};
use crate::campaign::text;
use crate::client::battle::{Watch, side_colour};
use crate::client::campaign::board::parts;
use crate::client::campaign::{main_button, narrow_page};
use crate::client::prelude::*;
use crate::client::war::dice::Throw;
use crate::text::{Label as _, joined};
use crate::war::{Mode, Role, Sides};

pub const PAGE_WIDTH: f32 = 960.0;
const FIGURE_WIDTH: f32 = 46.0;
const ROW_HEIGHT: f32 = 26.0;
const DICE_HEIGHT: f32 = 130.0;

pub struct FightPage {
    fight: FightId,
    /// The round of dice on show, and the time at which it was thrown.
    round: usize,
    thrown: Option<f64>,
}

pub fn title(game: &Campaign, engagement: Engagement, province: ProvinceId) -> String {
    format!(
        "{} {}",
        engagement.title(),
        text::engagement_place(game, engagement, province)
    )
}

impl FightPage {
    pub fn new(fight: FightId) -> Self {
        Self {
            fight,
            round: 0,
            thrown: None,
        }
    }

    /// For a fight that has just been settled: a battle is watched before its result is told.
    pub fn present(&self, game: &Campaign, shell: &mut Shell) {
        match game.record(self.fight) {
            Some(
                record @ FightRecord {
                    account: FightDetails::Battle { .. },
                    ..
                },
            ) => replay(record, shell),
            Some(FightRecord {
                account: FightDetails::Dice(_),
                ..
            }) => shell.play(Sound::Dice),
            _ => {}
        }
    }

    /// As a whole screen. Returns whether the players have seen enough.
    pub fn show_alone(&mut self, ui: &mut Ui, shell: &mut Shell, game: &Campaign) -> bool {
        narrow_page(ui, PAGE_WIDTH, |ui| {
            let is_done = widgets::footer(ui, |ui| {
                main_button(ui, "go-on", "Go on with the month", true)
            });
            self.show(ui, shell, game);
            is_done
        })
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, game: &Campaign) {
        let Some(record) = game.record(self.fight) else {
            return;
        };
        ui.set_side_colours(Some(colours(
            Side::ARMIES.map(|side| record.side_losses(side)),
        )));
        let victors = record.side_losses(record.winner);
        let again = |ui: &mut Ui| {
            let label = match record.account {
                FightDetails::Battle { .. } => "Watch the battle",
                FightDetails::Duel { .. } => "Replay the duel",
                FightDetails::Dice(_) => return,
            };
            if ui
                .add(egui::Button::new(label).min_size(vec2(140.0, 34.0)))
                .named("watch")
                .clicked()
            {
                replay(record, shell);
            }
        };
        ui.horizontal(|ui| {
            ui.set_height(48.0);
            ui.split(again, |ui| {
                let ours = game.viewer().and_then(|viewer| record.side_of(viewer));
                let (has_won, palette) =
                    (ours.is_none_or(|side| side == record.winner), ui.palette());
                let (words, colour) = match has_won {
                    true => ("Victory for", side_colour(&palette, record.winner)),
                    false => ("Defeated by", palette.bad),
                };
                report_row::verdict_icon(has_won).show(ui, 46.0, colour);
                let verdict = RichText::new(format!("{words} {}", victors.name));
                let place = title(game, record.engagement, record.province);
                parts::two_lines(ui, verdict.font(widgets::serif(26.0)), &place);
            });
        });
        let scroll = ScrollArea::vertical().id_salt(self.fight.0);
        scroll.auto_shrink(false).show(ui, |ui| {
            match &record.account {
                FightDetails::Dice(rounds) => self.dice(ui, shell, rounds),
                FightDetails::Duel { outcome, .. } => _ = ui.label(outcome.to_string()),
                FightDetails::Battle { .. } => {}
            }
            ui.spacing_mut().item_spacing.x = 28.0;
            ui.columns(2, |columns| {
                for (ui, side) in columns.iter_mut().zip(Side::ARMIES) {
                    losses(ui, game, record.side_losses(side), side);
                }
            });
        });
        ui.set_side_colours(None);
    }

    fn dice(&mut self, ui: &mut Ui, shell: &mut Shell, rounds: &[DiceRound]) {
        ui.horizontal(|ui| {
            ui.label("Round");
            if ui.choice(
                "round",
                &mut self.round,
                (0..rounds.len()).map(|round| (round, (round + 1).to_string())),
            ) {
                self.thrown = None;
                shell.play(Sound::Dice);
            }
        });
        let Some(round) = rounds.get(self.round) else {
            return;
        };
        let now = ui.input(|input| input.time);
        let throw = Throw {
            dice: Sides::each(|role| round.sides[role].dice.as_slice()),
            pairs: &round.pairs,
            mode: if round.pairs.is_empty() {
                Mode::Quick
            } else {
                Mode::Compare
            },
        };
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), DICE_HEIGHT), Sense::hover());
        throw.paint(ui, rect, (now - *self.thrown.get_or_insert(now)) as f32);
        ui.columns(2, |columns| {
            for ((ui, role), row) in columns.iter_mut().zip(Role::BOTH).zip(["Above", "Below"]) {
                let side = &round.sides[role];
                let words = format!(
                    "{row}, {} rolled {}, and its size went from {} to {}",
                    side.name, side.pool, side.size, side.new_size
                );
                let tint = ui.palette().sides[role as usize];
                let words = Label::new(RichText::new(words).size(13.0).color(tint));
                ui.add(words.wrap());
                let (dice, notes): (Vec<_>, Vec<_>) =
                    side.lines.iter().partition(|line| line.dice != 0);
                let dice = dice
                    .iter()
                    .map(|line| format!("{}: {:+} dice", line.label, line.dice));
                ui.caption(joined(dice, " · "));
                notes.iter().for_each(|note| _ = ui.caption(&note.label));
            }
        });
        let last = rounds.last().into_iter();
        for effect in last.flat_map(|round| Role::BOTH.map(|role| &round.sides[role].effects)) {
            effect.iter().for_each(|words| _ = parts::note(ui, words));
        }
        ui.separator();
    }
}

fn replay(record: &FightRecord, shell: &mut Shell) {
    let colours = colours(Side::ARMIES.map(|side| record.side_losses(side)));
    match &record.account {
        FightDetails::Battle { .. } => {
            let fight = record.id;
            (shell.commands).queue(move |world: &mut World| watch(world, fight, colours));
        }
        FightDetails::Duel { level, outcome } => {
            let names = Side::ARMIES.map(|side| record.side_losses(side).name.clone());
            duel::replay(shell, level, *outcome, names, colours);
        }
        FightDetails::Dice(_) => {}
    }
}

/// Only the game itself can fight a battle again. The viewer is given what those at the screen saw.
fn watch(world: &mut World, fight: FightId, colours: RealmColours) {
    let Some(session) = world.get_resource::<Session>() else {
        return;
    };
    let game = session.past.game().unwrap_or(&session.game);
    if let Some(record) = game.record(fight)
        && let FightDetails::Battle { level, seed } = &record.account
    {
        let watch = Watch::new(military::battle_setup(game, level)).seed(*seed);
        let watch = watch.withholding(session.secrets_of(record));
        let watch = watch.saving_without(session.replay_secrets_of(record));
        watch.for_host(resume, colours).apply(world);
    }
}

/// Allies fight in the colour of the first of them.
pub fn colours(sides: [&SideLosses; 2]) -> RealmColours {
    RealmColours(sides.map(|side| side.realms.first().unwrap_or(&RealmId::INDEPENDENTS).0))
}

/// One side before a fight, as chips, so that an army of many kinds is seen whole.
pub fn muster(ui: &mut Ui, game: &Campaign, army: &SideLosses, side: Side) {
    let colour = side_heading(ui, army, side, &format!("{} strong", army.started()));
    let scroll = ScrollArea::vertical().id_salt(side.key());
    scroll.auto_shrink(false).show(ui, |ui| {
        for (service, kinds) in by_service(army) {
            ui.add_space(4.0);
            ui.caption(service);
            ui.chips(|ui| {
                for one in kinds {
                    parts::unit_chip(ui, game, &one.kind, one.started, colour);
                }
            });
        }
    });
}

/// One side after a fight, kind by kind.
fn losses(ui: &mut Ui, game: &Campaign, army: &SideLosses, side: Side) {
    let count = format!("{} of {} lost", army.dead(), army.started());
    let (colour, palette) = (side_heading(ui, army, side, &count), ui.palette());
    for (place, (service, kinds)) in by_service(army).into_iter().enumerate() {
        let names = ["Began", "Lost", "Fled"].map(|name| (name.to_owned(), palette.dim));
        ui.add_space(4.0);
        line(ui, if place == 0 { &names[..] } else { &[] }, |ui| {
            _ = ui.caption(service)
        });
        for one in kinds {
            let figure = |count: u32, colour| match count {
                0 => ("·".to_owned(), palette.dim),
                _ => (count.to_string(), colour),
            };
            let figures = [
                figure(one.started, palette.text),
                figure(one.dead, palette.bad),
                figure(one.fled, palette.text),
            ];
            line(ui, &figures, |ui| {
                parts::unit_figure(game, &one.kind).show(ui, ROW_HEIGHT, colour);
                ui.line(RichText::new(&*one.kind).size(13.0));
            });
        }
    }
}

/// Returns the side's colour.
fn side_heading(ui: &mut Ui, army: &SideLosses, side: Side, count: &str) -> Color32 {
    let colour = side_colour(&ui.palette(), side);
    ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.add_space(6.0);
    ui.line(RichText::new(&army.name).heading().color(colour));
    ui.caption(format!("{} · {count}", side.label()));
    colour
}

/// Under each heading, the kinds that lost most come first, and then the most numerous.
fn by_service(army: &SideLosses) -> Vec<(&'static str, Vec<&UnitLosses>)> {
    let mut kinds: Vec<_> = army.by_unit.iter().collect();
    kinds.sort_by_key(|one| (one.service, Reverse((one.dead, one.started))));
    let heading = |service| match service {
        FighterRole::Commander => "Commanders",
        FighterRole::Troop => "Troops",
        FighterRole::ProvinceDefence => "Province defence",
    };
    let groups = kinds.chunk_by(|one, other| one.service == other.service);
    groups
        .map(|group| (heading(group[0].service), group.to_vec()))
        .collect()
}

/// A name, and figures flush right.
fn line(ui: &mut Ui, figures: &[(String, Color32)], name: impl FnOnce(&mut Ui)) {
    let cells = |ui: &mut Ui| {
        for (figure, colour) in figures.iter().rev() {
            let (cell, _) =
                ui.allocate_exact_size(vec2(FIGURE_WIDTH - 6.0, ROW_HEIGHT), Sense::hover());
            let (anchor, font) = (egui::Align2::RIGHT_CENTER, widgets::sans(13.0));
            ui.painter()
                .text(cell.right_center(), anchor, figure, font, *colour);
        }
    };
    ui.horizontal(|ui| ui.split(cells, name));
}
