//! The road: the map, the player's army under it, and the selected opponent beside it.

use bevy_egui::egui::{Align, Align2, Layout, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::{RunScreen, fight, first_choice, map, parts};
use crate::chess::conquest::{Command, PLAYER, Reward, Rules, RunPhase};
use crate::client::chess::board::translucent;
use crate::client::chess::layout;
use crate::client::prelude::*;

const PANEL_WIDTH: f32 = 330.0;
const ARMY_HEIGHT: f32 = 96.0;
const RANKS_WIDTH: f32 = 304.0;

impl RunScreen {
    pub(super) fn show_road(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Command> {
        let command = widgets::right_panel(ui, "conquest opponent", PANEL_WIDTH, |ui| {
            let command = layout::footer(ui, |ui| self.fight_button(ui, shell));
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| self.describe_place(ui));
            command
        });
        widgets::centre(ui, |ui| {
            let size = ui.available_size() - vec2(0.0, ARMY_HEIGHT + f32::from(widgets::GAP));
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            if let Some(clicked) = map::show(ui, rect, &self.run, self.selected) {
                self.selected = clicked;
                ui.request_repaint();
            }
            let top = UiBuilder::new().max_rect(rect.shrink(10.0));
            self.region_tabs(&mut ui.new_child(top));
            self.paint_news(ui, rect);
            ui.add_space(f32::from(widgets::GAP) - ui.spacing().item_spacing.y);
            widgets::card(ui)
                .inner_margin(10)
                .show(ui, |ui| self.army_strip(ui));
        });
        command
    }

    fn region_tabs(&mut self, ui: &mut Ui) {
        let (road, here) = (&self.run.road, first_choice(&self.run));
        let mut region = road[self.selected.0].region;
        let names = (1..).zip(&Rules::built_in().regions);
        if ui.choice(
            "region",
            &mut region,
            names.map(|(number, it)| (number, &*it.name)),
        ) {
            let first = road.iter().position(|stage| stage.region == region);
            let elsewhere = first.filter(|_| road[here.0].region != region);
            self.selected = elsewhere.map_or(here, |stage| (stage, 0));
            ui.request_repaint();
        }
    }

    fn paint_news(&self, ui: &Ui, map: egui::Rect) {
        let lines: Vec<_> = self.news.iter().map(ToString::to_string).collect();
        let text = match lines.join(" ") {
            news if !news.is_empty() => news,
            _ if self.run.path.is_empty() => "Choose your first opponent.".to_owned(),
            _ => return,
        };
        let (painter, palette) = (ui.painter(), ui.palette());
        let words = painter.layout(text, widgets::sans(14.0), palette.text, map.width() * 0.42);
        let pill = Align2::RIGHT_TOP.anchor_size(
            map.right_top() + vec2(-10.0, 10.0),
            words.size() + vec2(22.0, 10.0),
        );
        painter.rect_filled(pill, 8, translucent(palette.background, 0.94));
        painter.galley(pill.min + vec2(11.0, 5.0), words, palette.text);
    }

    fn army_strip(&mut self, ui: &mut Ui) {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 20.0;
            parts::ranks(ui, RANKS_WIDTH, &self.run.army, PLAYER);
            ui.vertical(|ui| {
                ui.label(RichText::new(&self.run.starting_army).font(widgets::serif(22.0)));
                parts::budget(ui, 190.0, &self.run);
            });
            ui.with_layout(Layout::top_down(Align::Max), |ui| {
                let label = match self.run.army.reserve.len() {
                    0 => "Arrange the army".to_owned(),
                    waiting => format!("Arrange: {waiting} in reserve"),
                };
                ui.allocate_ui_with_layout(vec2(190.0, 76.0), Layout::top_down(Align::Min), |ui| {
                    parts::lives(ui, &self.run);
                    ui.add_space(6.0);
                    ui.add_enabled_ui(self.run.phase == RunPhase::Road, |ui| {
                        self.is_arranging |=
                            layout::wide_button(ui, &label).named("arrange").clicked();
                    });
                });
            });
        });
    }

    fn describe_place(&self, ui: &mut Ui) {
        let (place, stage) = (self.place(), &self.run.road[self.selected.0]);
        parts::introduce(ui, 104.0, place);
        ui.add_space(4.0);
        ui.section("What to fear");
        ui.label(&place.opponent.fear);
        parts::twist(ui, place);
        ui.add_space(4.0);
        ui.section("Their army");
        parts::ranks(ui, ui.available_width(), &place.army, PLAYER.other());
        let costs = (place.army.cost(), self.run.army.cost());
        ui.caption(format!(
            "Worth {}, against your {}. Point at a unit to read it.",
            costs.0, costs.1
        ));
        ui.add_space(4.0);
        ui.section("If you win");
        if self.selected.0 + 1 == self.run.road.len() {
            ui.label("The conquest is yours.");
            return;
        }
        let recruits = &place.opponent.recruits;
        ui.horizontal(|ui| {
            for kind in parts::kinds_of(recruits) {
                parts::unit_tile(ui, 44.0, &kind);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(Reward::Recruits(recruits.clone()).to_string());
                ui.caption(format!(
                    "or another reward, and {} more budget",
                    stage.raise_at(place)
                ));
            });
        });
    }

    fn fight_button(&self, ui: &mut Ui, shell: &mut Shell) -> Option<Command> {
        let (run, (stage, place)) = (&self.run, self.selected);
        if let Some(fought) = run.fight() {
            let label = format!("Go on against {}", fought.opponent.name);
            if layout::main_button(ui, "fight", &label, true) {
                shell.commands.queue(fight);
            }
            return None;
        }
        let obstacle = if run.path.get(stage) == Some(&place) {
            Some("You have won this fight.".to_owned())
        } else if stage > run.path.len() && run.can_reach(stage, place) {
            Some("This fight is further along the road.".to_owned())
        } else if stage != run.path.len() {
            Some("You have taken another road.".to_owned())
        } else {
            run.check_fight(place)
                .err()
                .map(|refusal| refusal.to_string())
        };
        if let Some(obstacle) = &obstacle {
            ui.caption(obstacle);
        }
        layout::main_button(ui, "fight", "Fight", obstacle.is_none())
            .then_some(Command::Fight(place))
    }
}
