//! The whole war on the map, month by month, with what turned it.

use std::sync::Arc;

use bevy_egui::egui::{
    Label, Rect, RichText, ScrollArea, Sense, Slider, Ui, UiBuilder, pos2, vec2,
};

use crate::campaign::fog::View;
use crate::campaign::rules::world;
use crate::campaign::state::{Milestone, MilestoneKind, ProvinceId, RealmId};
use crate::campaign::text;
use crate::client::campaign::board::{Map, Marks, parts};
use crate::client::prelude::*;

/// How long a month is shown, and one in which something turned the war.
const MONTH_SECONDS: f64 = 0.35;
const MILESTONE_SECONDS: f64 = 1.4;
const NEWS_HEIGHT: f32 = 62.0;
/// How strongly a realm's colour covers its land.
const TINT: f32 = 0.5;

pub struct MapReplay {
    first: u32,
    last: u32,
    /// The land as the turn on show opened.
    shown: Arc<View>,
    milestones: Vec<Milestone>,
    is_playing: bool,
    /// When the turn on show came up, while it plays.
    since: Option<f64>,
    map: Map,
}

impl MapReplay {
    /// `None` for a game that has no history yet.
    pub fn new(game: &View, is_playing: bool) -> Option<Self> {
        let (chronicle, last) = (&game.chronicle, game.turn);
        let first = chronicle.first_turn().filter(|&first| first < last)?;
        let bloodiest = chronicle.bloodiest.iter().map(|(_, fight)| fight);
        let mut milestones: Vec<_> = bloodiest.chain(&*chronicle.milestones).cloned().collect();
        milestones.sort_by_key(|milestone| milestone.turn);
        Some(Self {
            first,
            last,
            shown: land_at(game, if is_playing { first } else { last }),
            milestones,
            is_playing,
            since: None,
            map: Map::default(),
        })
    }

    pub fn show(&mut self, ui: &mut Ui, game: &View) {
        let mut turn = self.shown.turn;
        widgets::footer(ui, |ui| {
            self.transport(ui, &mut turn);
            self.news(ui);
        });
        self.key(ui);
        let tint = |id: ProvinceId| {
            let owner = Some(self.shown[id].owner).filter(|&it| it != RealmId::INDEPENDENTS)?;
            Some((id, parts::realm_colour(ui, owner).gamma_multiply(TINT)))
        };
        let marks = Marks {
            tints: self.shown.province_ids().filter_map(tint).collect(),
            selected: self.latest().iter().rev().find_map(|it| it.province),
            ..Marks::default()
        };
        self.map.show(ui, &self.shown, &marks);
        if self.is_playing && turn == self.shown.turn {
            turn += u32::from(self.has_lingered(ui));
        }
        self.is_playing &= turn < self.last;
        let turn = turn.min(self.last);
        if turn != self.shown.turn {
            (self.shown, self.since) = (land_at(game, turn), None);
            ui.request_repaint();
        }
        report::state(
            ui,
            "replay",
            || serde_json::json!({"turn": turn, "playing": self.is_playing}),
        );
    }

    /// Those of the month that led to the turn on show.
    fn latest(&self) -> &[Milestone] {
        let before = |turn| self.milestones.partition_point(|it| it.turn < turn);
        &self.milestones[before(self.shown.turn - 1)..before(self.shown.turn)]
    }

    fn has_lingered(&mut self, ui: &Ui) -> bool {
        let now = ui.input(|input| input.time);
        let stay = if self.latest().is_empty() {
            MONTH_SECONDS
        } else {
            MILESTONE_SECONDS
        };
        let left = *self.since.get_or_insert(now) + stay - now;
        ui.request_repaint_after_secs(left.max(0.0) as f32);
        left <= 0.0
    }

    /// The date, and how much land each realm had.
    fn key(&self, ui: &mut Ui) {
        let view = &self.shown;
        let realms = |ui: &mut Ui| {
            for realm in view.players().collect::<Vec<_>>().into_iter().rev() {
                let land = view.provinces.iter().filter(|it| it.owner == realm).count();
                let colour = parts::realm_colour(ui, realm);
                parts::amount(ui, parts::emblem(view, realm), colour, land)
                    .on_hover_text(format!("The provinces of {}", view[realm].nation));
            }
        };
        let date = format!("Turn {} · {}", view.turn, text::date(view));
        ui.horizontal(|ui| {
            ui.split(realms, |ui| {
                _ = ui.label(RichText::new(date).font(widgets::serif(18.0)))
            })
        });
    }

    fn transport(&mut self, ui: &mut Ui, turn: &mut u32) {
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let verb = if self.is_playing { "Pause" } else { "Play" };
            let play = ui.add(egui::Button::new(verb).min_size(vec2(66.0, 28.0)));
            if play.named("replay-play").clicked() {
                if *turn == self.last {
                    *turn = self.first;
                }
                (self.is_playing, self.since) = (!self.is_playing, None);
            }
            let before = *turn;
            let back = ui.add_enabled(before > self.first, egui::Button::new("‹"));
            let on = ui.add_enabled(before < self.last, egui::Button::new("›"));
            *turn -= u32::from(
                back.named("replay-back")
                    .on_hover_text("A month back")
                    .clicked(),
            );
            *turn += u32::from(on.named("replay-on").on_hover_text("A month on").clicked());
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = Slider::new(turn, self.first..=self.last).show_value(false);
            let line = ui.add(slider.trailing_fill(true)).named("replay-turn").rect;
            self.ticks(ui, line, turn);
            self.is_playing &= *turn == before;
        });
    }

    /// A mark above the slider for each milestone, which a click goes to.
    fn ticks(&self, ui: &mut Ui, slider: Rect, turn: &mut u32) {
        let line = slider.x_range().shrink(slider.height() / 2.5);
        for (place, milestone) in self.milestones.iter().enumerate() {
            let shown_on = (milestone.turn + 1).clamp(self.first, self.last);
            let share = (shown_on - self.first) as f32 / (self.last - self.first) as f32;
            let centre = pos2(line.min + share * line.span(), slider.top() - 3.0);
            let (mark, colour) = (
                Rect::from_center_size(centre, vec2(3.0, 9.0)),
                parts::realm_colour(ui, milestone.realm),
            );
            ui.painter().rect_filled(mark, 1, colour);
            let response = ui.interact(mark.expand(2.0), ui.id().with(place), Sense::CLICK);
            if response.on_hover_text(&milestone.text).clicked() {
                *turn = shown_on;
            }
        }
    }

    /// What has happened up to the turn on show, from the latest.
    fn news(&self, ui: &mut Ui) {
        let (area, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), NEWS_HEIGHT), Sense::hover());
        let mut ui = ui.new_child(UiBuilder::new().max_rect(area));
        let list = ScrollArea::vertical()
            .id_salt(self.shown.turn)
            .min_scrolled_height(0.0);
        list.auto_shrink(false).show(&mut ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 19.0;
            for milestone in self
                .milestones
                .iter()
                .rev()
                .filter(|it| it.turn < self.shown.turn)
            {
                let is_latest = milestone.turn + 1 == self.shown.turn;
                let words = RichText::new(format!("Turn {}: {}", milestone.turn, milestone.text))
                    .size(13.0);
                ui.horizontal(|ui| {
                    icon(milestone.kind).show(ui, 17.0, parts::realm_colour(ui, milestone.realm));
                    ui.add(Label::new(if is_latest { words } else { words.weak() }).wrap());
                });
            }
        });
    }
}

fn land_at(game: &View, turn: u32) -> Arc<View> {
    Arc::new(View::without_fog(world::map_at(game, turn)))
}

fn icon(kind: MilestoneKind) -> Icon<'static> {
    match kind {
        MilestoneKind::Throne => Icon("stone-throne"),
        MilestoneKind::Capital => Icon("castle"),
        MilestoneKind::Treaty => Icon("shaking-hands"),
        MilestoneKind::Betrayal => Icon("cloak-dagger"),
        MilestoneKind::Battle => Icon("crossed-swords"),
        MilestoneKind::Fall => Icon("tombstone"),
        MilestoneKind::Victory => Icon("laurel-crown"),
    }
}
