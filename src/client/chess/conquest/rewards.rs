//! The choice of a reward after a win: a card for each, with the rules of its units.

use bevy_egui::egui::{Align, Id, Label, Layout, RichText, ScrollArea, Ui, vec2};

use super::portrait::show_portrait;
use super::{RunScreen, parts};
use crate::chess::conquest::{Command, Event, PLAYER, Reward};
use crate::chess::readable;
use crate::client::chess::card::Card;
use crate::client::chess::layout;
use crate::client::prelude::*;

const MAX_WIDTH: f32 = 1300.0;
const MAX_CARD_HEIGHT: f32 = 640.0;

impl RunScreen {
    pub(super) fn show_rewards(&self, ui: &mut Ui, offer: &[Reward]) -> Option<Command> {
        widgets::centre(ui, |ui| {
            let spare = (ui.available_width() - MAX_WIDTH).max(0.0);
            let room = ui
                .available_rect_before_wrap()
                .shrink2(vec2(spare / 2.0, 0.0));
            let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(room));
            ui.spacing_mut().item_spacing = vec2(14.0, 12.0);
            self.victory_heading(ui);
            let (height, mut taken) = (ui.available_height().min(MAX_CARD_HEIGHT), None);
            ui.columns(offer.len(), |columns| {
                for (index, (ui, reward)) in columns.iter_mut().zip(offer).enumerate() {
                    let rect = ui
                        .available_rect_before_wrap()
                        .with_max_y(ui.cursor().top() + height);
                    ui.painter().rect_filled(rect, 10, ui.palette().panel);
                    let inside = egui::UiBuilder::new()
                        .id_salt(index)
                        .max_rect(rect.shrink(16.0));
                    let card = &mut ui.new_child(inside.layout(Layout::top_down(Align::Min)));
                    if self.reward_card(card, index, reward) {
                        taken = Some(Command::Take(index));
                    }
                }
            });
            taken
        })
    }

    fn victory_heading(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let beaten = self.run.beaten().last();
            if let Some(place) = beaten {
                show_portrait(ui, 72.0, &place.opponent.portrait);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let title = RichText::new("Choose your reward").font(widgets::serif(32.0));
                ui.label(title.color(ui.palette().accent));
                // There is no news in a run that has just been opened.
                let recalled = beaten.map(|place| format!("You beat {}.", place.opponent.name));
                ui.label(
                    self.news
                        .first()
                        .map(Event::to_string)
                        .or(recalled)
                        .unwrap_or_default(),
                );
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                parts::ranks(ui, 288.0, &self.run.army, PLAYER);
                ui.allocate_ui_with_layout(vec2(180.0, 40.0), Layout::top_down(Align::Min), |ui| {
                    parts::budget(ui, 180.0, &self.run);
                });
            });
        });
    }

    /// Returns whether the reward was taken.
    fn reward_card(&self, ui: &mut Ui, index: usize, reward: &Reward) -> bool {
        ui.spacing_mut().item_spacing = vec2(8.0, 6.0);
        let is_taken = layout::footer(ui, |ui| {
            self.consequences(ui, index, reward);
            layout::big_button(ui, &format!("take:{}", index + 1), "Take it", true)
        });
        let (origin, mut units) = match reward {
            Reward::Upgrade { from, to, .. } => (
                format!("Upgrade every {}", readable(from)),
                vec![to.clone(), from.clone()],
            ),
            Reward::Recruits(units) if index == 0 => {
                ("Recruits from the beaten army".to_owned(), units.clone())
            }
            Reward::Recruits(units) => {
                ("Recruits from the country around".to_owned(), units.clone())
            }
        };
        units.dedup();
        ui.horizontal(|ui| {
            let kinds = parts::kinds_of(&reward.units());
            for kind in &kinds {
                parts::unit_tile(ui, 54.0, kind);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.caption(origin);
                let size = if kinds.len() > 1 { 18.0 } else { 25.0 };
                ui.add(
                    Label::new(RichText::new(reward.to_string()).font(widgets::serif(size))).wrap(),
                );
            });
        });
        let tab = Id::new(("reward", self.run.path.len(), index));
        let mut shown: usize = ui.data(|data| data.get_temp(tab)).unwrap_or(0);
        if units.len() > 1 {
            ui.choice(
                "unit",
                &mut shown,
                units.iter().map(|unit| readable(unit)).enumerate(),
            );
            ui.data_mut(|data| data.insert_temp(tab, shown));
        }
        if let Some(kind) = units.get(shown).and_then(|unit| parts::kind_of(unit)) {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Card::of_kind(&kind).diagram(ui);
                Card::of_kind(&kind).rules(ui, None);
            });
        }
        is_taken
    }

    /// What taking it would do to the army, as the rules report on a copy of the run.
    fn consequences(&self, ui: &mut Ui, index: usize, reward: &Reward) {
        let mut after = self.run.clone();
        let events = after.apply(Command::Take(index)).unwrap_or_default();
        let left_out = events.iter().filter_map(|event| match event {
            Event::SentToReserve(unit) => Some(readable(unit)),
            _ => None,
        });
        let left_out = Vec::from_iter(left_out).join(" and ");
        if !left_out.is_empty() {
            ui.colored_label(
                ui.palette().accent,
                format!("{left_out} would wait in reserve."),
            );
        }
        let total = format!("Army {} of {}", after.army.cost(), after.budget);
        ui.fact(format!("Costs {}", reward.cost()), total);
    }
}
