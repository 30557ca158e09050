//! What a realm learnt in one month, by topic, with the rolls and the places.

use std::sync::Arc;

use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};

use super::record::FightPage;
use super::report_row;
use crate::campaign::fog::View;
use crate::campaign::state::{ProvinceId, RealmId, Report, Tone, Topic};
use crate::campaign::text;
use crate::client::campaign::board::{Map, Marks, parts};
use crate::client::campaign::{main_button, page};
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;

const LIST_WIDTH: f32 = 470.0;

pub struct Reports {
    realm: RealmId,
    /// The realm's reports by their places in its list, in order of topic.
    order: Vec<usize>,
    /// A place in `order`.
    selected: usize,
    /// Whether the selected report has yet to be scrolled into view, at its full height.
    is_newly_selected: bool,
    /// The turns whose reports can be read, with the present one last.
    turns: Vec<u32>,
    fight: Option<FightPage>,
    map: Map,
}

pub enum Exit {
    Done,
    /// To the board, with this province in view.
    To(ProvinceId),
    /// To the reports that another turn opened with.
    Month(u32),
    /// From this earlier month, as a new game.
    PlayAgain,
}

impl Reports {
    pub fn new(view: &View, realm: RealmId, turns: Vec<u32>) -> Self {
        let reports = &view[realm].reports;
        let mut order: Vec<_> = (0..reports.len()).collect();
        order.sort_by_key(|&place| reports[place].topic);
        // The realm's own bad news comes before what all the world hears of, and a fort in danger first.
        let is_bad = |&row: &usize| {
            let Report { topic, glance, .. } = &reports[order[row]];
            *topic != Topic::Proclamation && glance.tone == Tone::Bad && !glance.headline.is_empty()
        };
        let worst = (0..order.len())
            .filter(is_bad)
            .min_by_key(|&row| reports[order[row]].topic != Topic::Siege);
        let mut page = Self {
            realm,
            order,
            selected: 0,
            is_newly_selected: false,
            turns,
            fight: None,
            map: Map::default(),
        };
        page.select(view, worst.unwrap_or(0));
        page
    }

    fn report<'a>(&self, view: &'a View, row: usize) -> Option<&'a Report> {
        view[self.realm].reports.get(*self.order.get(row)?)
    }

    fn select(&mut self, view: &View, row: usize) {
        (self.selected, self.is_newly_selected) = (row, true);
        let report = self.report(view, row);
        let fight = report.and_then(|report| view.record(report.fight?));
        self.fight = fight.map(|record| FightPage::new(record.id));
        match report.and_then(|report| report.province) {
            Some(province) => self.map.look_at(province),
            None => self.map.fit(),
        }
    }

    /// `way_on` names the button that leaves.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        view: &Arc<View>,
        way_on: &str,
    ) -> Option<Exit> {
        let mut exit = None;
        let is_past = self.turns.last() != Some(&view.turn);
        let leads_to_board = view.viewer().is_some() && !is_past;
        widgets::left_panel(ui, "reports", LIST_WIDTH, |ui| {
            widgets::footer(ui, |ui| {
                let again = "Play again from this month…";
                if is_past
                    && widgets::wide_button(ui, again)
                        .named("play-again")
                        .clicked()
                {
                    exit = Some(Exit::PlayAgain);
                }
                if main_button(ui, "leave-reports", way_on, true) {
                    exit = Some(Exit::Done);
                }
            });
            self.masthead(ui, view);
            let turn = |ui: &mut Ui| exit = exit.take().or(self.months(ui, view).map(Exit::Month));
            ui.horizontal(|ui| ui.split(turn, |ui| self.score(ui, view)));
            ui.separator();
            let list = ScrollArea::vertical().id_salt((self.realm, view.turn));
            list.auto_shrink(false).show(ui, |ui| self.list(ui, view));
        });
        let province = self
            .report(view, self.selected)
            .and_then(|report| report.province);
        page(ui, |ui| {
            if let Some(province) = province.filter(|_| leads_to_board) {
                let label = format!("Go to {}", view[province].name);
                if widgets::footer(ui, |ui| widgets::wide_button(ui, &label).clicked()) {
                    exit = Some(Exit::To(province));
                }
            }
            if let Some(fight) = &mut self.fight {
                return fight.show(ui, shell, view);
            }
            let marks = Marks {
                selected: province,
                ..Marks::default()
            };
            let clicked = self.map.show(ui, view, &marks).clicked;
            exit = exit
                .take()
                .or(clicked.filter(|_| leads_to_board).map(Exit::To));
        });
        // A fallen ruler who closes them leaves the war, which no stray key should do.
        let is_farewell = leads_to_board && view[self.realm].fell.is_some();
        let is_closed = !is_farewell && (ui.pressed(Hotkey::Cancel) || ui.pressed(Hotkey::Reports));
        exit.or(is_closed.then_some(Exit::Done))
    }

    fn masthead(&self, ui: &mut Ui, view: &View) {
        ui.horizontal(|ui| {
            parts::emblem(view, self.realm).show(ui, 46.0, parts::realm_colour(ui, self.realm));
            let realm = &view[self.realm];
            let title = match realm.fell {
                Some(_) => format!("{} has fallen", realm.nation),
                None => text::date(view),
            };
            let detail = format!("{}, under {}", realm.nation, realm.god.name);
            parts::two_lines(ui, RichText::new(title).font(widgets::serif(26.0)), &detail);
        });
    }

    /// The month's victories and defeats.
    fn score(&self, ui: &mut Ui, view: &View) {
        let records = view.military.records.iter();
        let results: Vec<_> =
            (records.filter_map(|it| Some(it.side_of(self.realm)? == it.winner))).collect();
        let palette = ui.palette();
        for (has_won, word, colour) in [(true, "won", palette.good), (false, "lost", palette.bad)] {
            if let count @ 1.. = results.iter().filter(|&&result| result == has_won).count() {
                parts::amount(
                    ui,
                    report_row::verdict_icon(has_won),
                    colour,
                    format!("{count} {word}"),
                );
            }
        }
    }

    /// From right to left. Returns the turn that is asked for.
    fn months(&self, ui: &mut Ui, view: &View) -> Option<u32> {
        let later = self.turns.iter().find(|&&turn| turn > view.turn);
        let earlier = self.turns.iter().rfind(|&&turn| turn < view.turn);
        let step = |ui: &mut Ui, name: &str, label: &str, turn: Option<&u32>| {
            let is_pressed = ui.row_button(label, turn.is_some()).named(name).clicked();
            turn.copied().filter(|_| is_pressed)
        };
        ui.spacing_mut().item_spacing.x = 4.0;
        let later = step(ui, "later-month", "Later ›", later);
        let all = || {
            let turns = self.turns.iter().rev();
            turns
                .map(|&turn| MenuItem::new(turn, format!("Turn {turn}")))
                .collect()
        };
        let chosen = ui.offer(&format!("Turn {}", view.turn), all);
        let earlier = step(ui, "earlier-month", "‹ Earlier", earlier);
        later.or(chosen).or(earlier)
    }

    fn list(&mut self, ui: &mut Ui, view: &View) {
        if view.turn == 1 {
            first_counsel(ui, view);
        } else if self.order.is_empty() {
            ui.weak("A quiet month. There is nothing to report.");
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        let (selected, mut topic) = (self.selected, None);
        for row in 0..self.order.len() {
            let Some(report) = self.report(view, row) else {
                break;
            };
            if topic.replace(report.topic) != Some(report.topic) {
                ui.add_space(6.0);
                ui.section(report_row::heading(report.topic).1);
            }
            let is_selected = row == selected;
            let name = match report.fight.and(report.province) {
                Some(province) => format!("fight:{}", province.0),
                None => format!("report:{row}"),
            };
            let line = ui
                .list_row(is_selected, |ui| report_row::show(ui, report, is_selected))
                .named(name);
            if is_selected && std::mem::take(&mut self.is_newly_selected) {
                line.scroll_to_me(None);
            }
            if line.clicked() || line.gained_focus() {
                self.select(view, row);
                ui.request_repaint();
            }
        }
    }
}

/// In place of the first month's reports.
fn first_counsel(ui: &mut Ui, view: &View) {
    let aim = match view.religion.thrones_to_win {
        0 => "Outlast every rival. A realm falls with its last candle or its last province."
            .to_owned(),
        levels => format!(
            "Claim thrones of {levels} levels in all, or outlast every rival. Take a throne's province, \
             then have your god, your prophet or a great priest claim it."
        ),
    };
    let counsel = [
        ("stone-throne", "To win", aim.as_str()),
        (
            "two-coins",
            "Recruit",
            "Your capital raises troops and commanders. Mages research, and priests spread your dominion.",
        ),
        (
            "footsteps",
            "March",
            "Independents hold the land round you. Choose a commander, point at a neighbour for the odds, and right-click to march.",
        ),
        (
            "hourglass",
            "End the turn",
            "All realms' orders are carried out together. The next reports say how they went.",
        ),
    ];
    for (icon, title, text) in counsel {
        ui.horizontal_top(|ui| {
            Icon(icon).show(ui, 30.0, ui.palette().dim);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.section(title);
                ui.add(Label::new(text).wrap());
            });
        });
        ui.add_space(6.0);
    }
}
