//! The screen on which a ruler gives orders: the map, with the realm above it, a province's
//! commanders below it, and the chosen province or commander beside it.
//!
//! It reads only that ruler's view, and changes nothing: it hands back [`Request`]s.

mod advice;
mod aim;
mod army;
mod attack_odds;
mod bar;
mod cards;
mod chart;
mod context;
mod end_turn;
mod forge;
mod group;
mod guide;
mod ledger;
mod lists;
mod map;
mod mercenaries;
mod orders;
pub mod parts;
mod presets;
mod province;
mod rally;
mod realms;
mod recruits;
mod research;
mod sheets;
mod strip;
mod treaties;

use std::sync::Arc;

use bevy_egui::egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};
use serde_json::json;

use crate::campaign::command::Command;
use crate::campaign::fog::View;
use crate::campaign::state::{ProvinceId, RealmId};
use crate::client::prelude::*;
use cards::Cards;
use context::{BoardContext, Focus, Tab};
use ledger::Ledger;
pub use map::{Map, Marks};

const PANEL_WIDTH: f32 = 344.0;
const BAR_HEIGHT: f32 = 54.0;
const STRIP_HEIGHT: f32 = 92.0;

/// One ruler's screen. It keeps that ruler's camera and selection from turn to turn.
pub struct Board {
    realm: RealmId,
    focus: Focus,
    map: Map,
    cards: Cards,
    ledger: Ledger,
}

pub enum Request {
    /// To be given in order, and undone as one.
    Commands(Vec<Command>),
    EndTurn,
    Reports,
    Play(Sound),
    /// Something that cannot be done, and why.
    Refuse(String),
}

impl Board {
    pub fn new(view: &Arc<View>, realm: RealmId) -> Self {
        let mut board = Self {
            realm,
            focus: Focus::default(),
            map: Map::default(),
            cards: Cards::new(view),
            ledger: Ledger::new(view, realm),
        };
        board.open_month(view);
        board
    }

    pub fn open_month(&mut self, view: &View) {
        (self.focus.sheet, self.focus.guide.current) = (None, None);
        let held = || {
            view.province_ids()
                .find(|&id| view[id].holder() == self.realm)
        };
        if let Some(home) = self
            .focus
            .province
            .or(view[self.realm].capital)
            .or_else(held)
        {
            self.look_at(home);
        }
    }

    pub fn look_at(&mut self, province: ProvinceId) {
        self.focus.pick_province(province);
        self.map.look_at(province);
    }

    /// Opens the page on which a rival is treated with.
    pub fn open_realm(&mut self, realm: RealmId) {
        self.focus.sheet = Some(sheets::Sheet::Realms(realms::RealmsSheet::of(realm)));
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, view: &Arc<View>) -> Vec<Request> {
        if !self.ledger.is_of(view) {
            self.ledger = Ledger::new(view, self.realm);
            self.focus.keep_to(view, self.realm);
        }
        let mut board = BoardContext {
            view,
            realm: self.realm,
            colour: parts::realm_colour(ui, self.realm),
            ledger: &self.ledger,
            cards: &self.cards,
            focus: &mut self.focus,
            map: &mut self.map,
            requests: Vec::new(),
        };
        let palette = ui.palette();
        let ground = |fill, across, down| {
            Frame::new()
                .fill(fill)
                .inner_margin(Margin::symmetric(across, down))
        };
        let fixed = |panel: Panel, size, frame| {
            panel
                .exact_size(size)
                .resizable(false)
                .show_separator_line(false)
                .frame(frame)
        };
        fixed(
            Panel::top("realm bar"),
            BAR_HEIGHT,
            ground(palette.background, 14, 0),
        )
        .show(ui, |ui| bar::show(ui, &mut board));
        fixed(
            Panel::right("board panel"),
            PANEL_WIDTH,
            ground(palette.panel, 14, 12),
        )
        .show(ui, |ui| panel(ui, &mut board));
        fixed(
            Panel::bottom("commanders"),
            STRIP_HEIGHT,
            ground(palette.background, 14, 5),
        )
        .show(ui, |ui| strip::show(ui, &mut board));
        CentralPanel::no_frame().show(ui, |ui| chart::show(ui, &mut board));
        sheets::show(ui, shell, &mut board);

        report::state(ui, "board", || summary(&board));
        board.requests
    }
}

fn panel(ui: &mut Ui, board: &mut BoardContext) {
    let Some(id) = board.focus.province else {
        ui.caption("Click a province to look at it.");
        return;
    };
    province::heading(ui, board, id);
    ui.columns(Tab::ALL.len(), |columns| {
        for (ui, (tab, name, key)) in columns.iter_mut().zip(Tab::ALL) {
            let face = match board.focus.tab == tab {
                true => widgets::primary(ui, name),
                false => egui::Button::new(name),
            };
            let button = ui
                .add_sized([ui.available_width(), 28.0], face)
                .named_for(key);
            if button.on_hover_text(ui.keys_of(key)).clicked() || ui.pressed(key) {
                board.open_tab(tab);
            }
        }
    });
    ui.add_space(2.0);
    let tab = board.focus.tab;
    let page =
        ScrollArea::vertical().id_salt((tab as u8, id, board.focus.commanders.first().copied()));
    match tab {
        Tab::Province => {
            _ = page
                .auto_shrink(false)
                .show(ui, |ui| province::show(ui, board, id))
        }
        Tab::Recruit => recruits::show(ui, board, id),
        Tab::Orders => {
            _ = page
                .auto_shrink(false)
                .show(ui, |ui| orders::show(ui, board))
        }
    }
}

/// For `--report`.
fn summary(board: &BoardContext) -> serde_json::Value {
    let (view, realm) = (board.view, &board.view[board.realm]);
    let commanders = view
        .commanders()
        .filter(|(_, one)| one.realm == board.realm);
    let commanders = commanders.map(|(id, one)| {
        json!({
            "id": id,
            "name": one.name,
            "kind": one.body.kind,
            "at": one.province(),
            "order": one.order,
            "script": one.script,
            "troops": one.troops().count(),
        })
    });
    let province = board.focus.province.map(|id| {
        let neighbours: Vec<_> = view[id].neighbours().collect();
        json!({"id": id, "neighbours": neighbours, "recruitment": view[id].recruitment})
    });
    let held = view
        .province_ids()
        .filter(|&id| view[id].holder() == board.realm);
    json!({
        "held": held.collect::<Vec<_>>(),
        "gold": realm.gold,
        "syllabus": realm.research_queue,
        "province": province,
        "chosen": board.focus.commanders,
        "lesson": board.focus.guide.current.map(|tip| tip.lesson),
        "commanders": commanders.collect::<Vec<_>>(),
    })
}
