//! The codex: every unit, with its tiers side by side and its rules as the engine reads them.

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};

use super::browser::{BROWSER_WIDTH, Browser, UnitRange};
use crate::chess::{Catalogue, Kind, Side};
use crate::client::chess::card::Card;
use crate::client::chess::{ChessScreen, Units, enter};
use crate::client::prelude::*;

const FIRST_PAGE: &str = "Phoenix";
/// The least that a unit's card needs.
const CARD_WIDTH: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 8,
        name: "chess-codex",
        label: "Codex",
        hint: "Every unit, with its moves and rules",
        start: |world| enter(world, ChessScreen::Codex),
    });
    app.add_systems(OnEnter(ChessScreen::Codex), open);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Codex)),
    );
}

#[derive(Resource)]
struct Codex(Browser);

fn open(mut commands: Commands, units: Res<Units>) {
    let mut browser = Browser::new(UnitRange::Everything, &units);
    browser.chosen = Some(FIRST_PAGE.to_owned());
    commands.insert_resource(Codex(browser));
}

fn show(mut shell: Shell, mut codex: ResMut<Codex>, units: Res<Units>) {
    let browser = &mut codex.0;
    let mut ui = shell.begin("Chess · codex");
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
    let open_page = browser.chosen.clone();
    widgets::left_panel(&mut ui, "codex", BROWSER_WIDTH, |ui| {
        browser.show(ui, &units, Side::White)
    });
    browser.chosen = browser.chosen.take().or(open_page);
    if let Some(kind) = browser.chosen.as_ref().and_then(|name| units.get(name)) {
        widgets::centre(&mut ui, |ui| {
            ScrollArea::vertical()
                .id_salt(&kind.family)
                .auto_shrink(false)
                .show(ui, |ui| page(ui, &units, kind));
        });
    }
}

/// A card for each tier, with the chosen one outlined.
fn page(ui: &mut Ui, units: &Catalogue, kind: &Kind) {
    ui.spacing_mut().item_spacing = egui::Vec2::splat(widgets::GAP.into());
    let tiers = units.tiers(&kind.family);
    let per_row = if ui.available_width() >= CARD_WIDTH * 4.0 {
        4
    } else {
        2
    };
    for row in tiers.chunks(per_row) {
        ui.columns(per_row, |columns| {
            for (ui, tier) in columns.iter_mut().zip(row) {
                let palette = ui.palette();
                let border = if tier.tier == kind.tier {
                    palette.accent
                } else {
                    palette.panel
                };
                widgets::card(ui)
                    .stroke((1.0, border))
                    .show(ui, |ui| tier_card(ui, tier));
            }
        });
    }
}

fn tier_card(ui: &mut Ui, kind: &Kind) {
    ui.spacing_mut().item_spacing = egui::vec2(8.0, 6.0);
    ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
        let card = Card::of_kind(kind);
        card.heading(ui);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
            if kind.custom {
                ui.chip("Your own", ui.palette().accent);
            }
            for tag in kind.tags() {
                ui.chip(tag.to_string(), ui.palette().sides[0]);
            }
        });
        card.diagram(ui);
        card.rules(ui, None);
    });
}
