//! The army builder.

mod shelf;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Color32, Layout, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::browser::{BROWSER_WIDTH, Browser, Stock, at_tier};
use super::placing::{self, Bench, Gesture, Placing};
use crate::chess::{Analysis, Army, ArmyFault, BUDGET, Class, Kind, Level, Side, Square};
use crate::client::chess::board::{Board, paint_unit};
use crate::client::chess::card::Card;
use crate::client::chess::{ChessScreen, Units, enter, layout, setup};
use crate::client::history::History;
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::files::{Document, OwnFile};
use shelf::Shelf;

/// The army's two, and two more to show where the selected unit reaches.
const RANKS_SHOWN: f32 = 4.0;
const LARGEST_SQUARE: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 6,
        label: "Army builder",
        hint: "Spend 100 points on sixteen units",
        start: |world| begin(world, first_army()),
    });
    app.add_opener(|source, world| {
        (source.kind() == Some(Army::KIND))
            .then(|| Army::parse(source).map(|army| begin(world, army)))
    });
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Builder)),
    );
}

#[derive(Resource)]
struct Builder {
    army: Army,
    /// The saved army that Save replaces.
    file: Option<OwnFile>,
    history: History<Army>,
    browser: Browser,
    placing: Placing,
    shelf: Option<Shelf>,
    /// Why the last unit could not go where it was put.
    refusal: Option<String>,
    /// Then leaving goes back there, and not to the menu.
    came_from_setup: bool,
    is_going_back: bool,
}

/// Opens the builder from a match's set-up.
pub fn build_an_army(world: &mut World) {
    begin(world, first_army());
    world.resource_mut::<Builder>().came_from_setup = true;
}

fn first_army() -> Army {
    Army {
        name: "My army".to_owned(),
        about: String::new(),
        ..Army::orthodox()
    }
}

fn begin(world: &mut World, army: Army) {
    let browser = Browser::new(Stock::Recruits, &Units::of(world));
    let history = History::new(&army);
    world.insert_resource(Builder {
        army,
        file: None,
        history,
        browser,
        placing: default(),
        shelf: None,
        refusal: None,
        came_from_setup: false,
        is_going_back: false,
    });
    enter(world, ChessScreen::Builder);
}

fn show(mut shell: Shell, mut builder: ResMut<Builder>, units: Res<Units>) {
    let builder = &mut *builder;
    let is_saved = builder.history.is_saved(&builder.army);
    let subtitle = if is_saved {
        "Chess · army builder"
    } else {
        "Chess · army builder · not saved"
    };
    let mut ui = shell.begin_with(subtitle, |ui| {
        builder.is_going_back |=
            builder.came_from_setup && ui.button("Back to the set-up").clicked();
        builder.history.buttons(ui, &mut builder.army)
    });
    if !is_saved {
        shell.guard("This army");
    }
    let faults = builder.army.faults(&units, BUDGET);
    report::state(
        &ui,
        "builder",
        || serde_json::json!({"units": builder.army.units, "cost": builder.army.cost(&units)}),
    );
    widgets::left_panel(&mut ui, "recruits", BROWSER_WIDTH, |ui| {
        builder.browser.show(ui, &units, Side::White)
    });
    widgets::right_panel(&mut ui, "recruit", layout::RECORD_WIDTH, |ui| {
        layout::footer(ui, |ui| {
            builder.file_buttons(ui, &mut shell, faults.is_empty())
        });
        builder.card(ui, &units);
    });
    widgets::centre(&mut ui, |ui| {
        builder.heading(ui, &units);
        builder.ranks(ui, &units, &faults);
        builder.tools(ui, &units);
        builder.verdict(ui, &faults);
    });
    builder.browse_shelf(&mut shell, &units);
    if builder.is_going_back {
        builder.go_back(&mut shell, is_saved);
    } else if builder.came_from_setup {
        builder.is_going_back = ui.pressed(Hotkey::Cancel);
    } else if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

impl Builder {
    fn go_back(&mut self, shell: &mut Shell, is_saved: bool) {
        let answer = is_saved.then_some(true).or_else(|| {
            let detail = "This army has not been saved.";
            widgets::confirm(&shell.context(), "Leave without saving?", detail, "Leave")
        });
        self.is_going_back = answer.is_none();
        if answer == Some(true) {
            shell.go(ChessScreen::Setup);
        }
    }

    fn heading(&mut self, ui: &mut Ui, units: &Units) {
        let (cost, palette) = (self.army.cost(units), ui.palette());
        widgets::card(ui).show(ui, |ui| {
            ui.text_field(&mut self.army.name, "The army’s name");
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), 28.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    let colour = if cost > BUDGET {
                        palette.bad
                    } else {
                        palette.accent
                    };
                    ui.label(
                        RichText::new(format!("{cost} / {BUDGET}"))
                            .font(widgets::bold(18.0))
                            .color(colour),
                    );
                    ui.meter(
                        vec2(ui.available_width(), 14.0),
                        cost as f32 / BUDGET as f32,
                        colour,
                    );
                },
            );
        });
        ui.add_space(8.0);
    }

    /// The near half of a board.
    fn ranks(&mut self, ui: &mut Ui, units: &Units, faults: &[ArmyFault]) {
        let cell = (ui.available_width() / 8.0).min(LARGEST_SQUARE).floor();
        let (shown, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), cell * RANKS_SHOWN),
            Sense::hover(),
        );
        let whole = Rect::from_min_max(
            shown.center_bottom() - vec2(4.0, 8.0) * cell,
            shown.center_bottom() + vec2(4.0 * cell, 0.0),
        );
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(shown));
        ui.set_clip_rect(shown);
        let board = Board::new(ui, whole, Side::White);
        board.painter.rect_filled(
            board.rect.with_max_y(board.rect.bottom() - 2.0 * cell),
            0,
            Color32::from_black_alpha(150),
        );

        let unit_on = |at| Some((self.army.units.get(&at)?.as_str(), Side::White));
        let bench = Bench {
            board: &board,
            ranks: 2,
            units,
            side: Side::White,
            unit_on: &unit_on,
        };
        if let Some(gesture) = self.placing.read(ui, &bench, &mut self.browser) {
            self.refusal = self.apply(gesture, units).err();
        }
        for (&at, name) in &self.army.units {
            match units.find(name) {
                Ok(kind) => paint_recruit(&board, at, kind),
                Err(_) => board.paint_unknown(at, Side::White),
            }
        }
        for at in faults.iter().filter_map(ArmyFault::square) {
            board.outline(at, ui.palette().bad);
        }
        self.paint_reach(&board, units);
    }

    fn paint_reach(&self, board: &Board, units: &Units) -> Option<()> {
        let from = self.placing.selected?;
        let position = Level::of_armies(&self.army, &Army::default())
            .position(units)
            .ok()?;
        for choice in Analysis::new(units, &position).ok()?.choices(from) {
            board.paint_target(&choice, &position, 1.0);
        }
        Some(())
    }

    fn apply(&mut self, gesture: Gesture, units: &Units) -> Result<(), String> {
        let check = |name: &str, at| match units.find(name) {
            Ok(kind) if !Army::fits(kind, at) => Err(ArmyFault::WrongRank {
                at,
                unit: name.to_owned(),
            }
            .to_string()),
            _ => Ok(()),
        };
        match gesture {
            Gesture::Remove(at) => _ = self.army.units.remove(&at),
            Gesture::Swap(from, to) => {
                self.army
                    .units
                    .get(&from)
                    .map_or(Ok(()), |name| check(name, to))?;
                placing::swap(&mut self.army.units, from, to);
            }
            Gesture::Place(name, at) => {
                check(&name, at)?;
                // An army has one King, so placing it again moves it.
                if units
                    .get(&name)
                    .is_some_and(|kind| kind.class == Class::King)
                {
                    self.army.units.retain(|_, placed| *placed != name);
                }
                self.army.units.insert(at, name);
            }
        }
        Ok(())
    }

    fn tools(&mut self, ui: &mut Ui, units: &Units) {
        ui.vertical_centered(|ui| match &self.refusal {
            Some(refusal) => ui.label(RichText::new(refusal).small().color(ui.palette().bad)),
            None => ui.caption(placing::instructions(&self.browser)),
        });
        ui.columns_const(|[random, fill, mirror, clear]| {
            let army = &mut self.army;
            if layout::wide_button(random, "Random army").clicked() {
                army.units = Army::default()
                    .well_filled(units, BUDGET, fresh_seed())
                    .units;
            }
            if layout::wide_button(fill, "Fill the gaps")
                .on_hover_text("At random, within the budget")
                .clicked()
            {
                army.units = army.well_filled(units, BUDGET, fresh_seed()).units;
            }
            if layout::wide_button(mirror, "Mirror").clicked() {
                army.units = army
                    .units
                    .iter()
                    .map(|(&at, name)| (placing::mirrored(at), name.clone()))
                    .collect();
            }
            if layout::wide_button(clear, "Clear")
                .on_hover_text("All but the King")
                .clicked()
            {
                army.units
                    .retain(|_, name| units.find(name).is_ok_and(|kind| kind.class == Class::King));
            }
        });
        ui.add_space(8.0);
    }

    fn verdict(&self, ui: &mut Ui, faults: &[ArmyFault]) {
        widgets::card(ui).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            ui.section(if faults.is_empty() { "Ready for a match" } else { "Still a draft" });
            ScrollArea::vertical().id_salt("faults").show(ui, |ui| {
                if faults.is_empty() {
                    ui.weak("Its cost is also its morale, so points left unspent are morale that you start without.");
                }
                let (gaps, others): (Vec<_>, Vec<_>) = faults.iter().partition(|fault| matches!(fault, ArmyFault::Empty(_)));
                for fault in others.into_iter().chain(gaps) {
                    ui.label(fault.to_string());
                }
            });
        });
    }

    fn card(&mut self, ui: &mut Ui, units: &Units) {
        let placed = self
            .placing
            .selected
            .and_then(|at| self.army.units.get_mut(&at));
        let browsed = self
            .browser
            .hovered
            .as_ref()
            .or(self.browser.chosen.as_ref());
        let Some(kind) = browsed
            .or(placed.as_deref())
            .and_then(|name| units.find(name).ok())
        else {
            ui.section("Raising an army");
            ui.weak("Eight minions stand in front. Seven champions and the King stand behind them, in any order.");
            ui.weak("Point at a unit to read its rules. Select one on the board to change its tier and to see where it can go.");
            return;
        };
        if let Some(name) = placed.filter(|_| browsed.is_none()) {
            let mut tier = kind.tier;
            let tiers = units.tiers(&kind.family).iter();
            let priced = tiers.map(|kind| {
                (
                    kind.tier,
                    format!("{}{}", kind.cost, "+".repeat(kind.tier.into())),
                )
            });
            ui.caption("Tier, by cost");
            if ui.choice(&mut tier, priced) {
                name.clone_from(&at_tier(units, kind, tier).name);
            }
        }
        ScrollArea::vertical()
            .id_salt("card")
            .auto_shrink(false)
            .show(ui, |ui| Card::of_kind(kind).show(ui));
    }

    fn file_buttons(&mut self, ui: &mut Ui, shell: &mut Shell, is_legal: bool) {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.columns_const(|[open, save, copy]| {
            if layout::wide_button(open, "Armies…")
                .on_hover_text(open.keys_of(Hotkey::Open))
                .clicked()
                || open.pressed(Hotkey::Open)
            {
                self.shelf = Some(Shelf::read(shell));
            }
            if layout::wide_button(save, "Save")
                .on_hover_text(save.keys_of(Hotkey::Save))
                .clicked()
                || save.pressed(Hotkey::Save)
            {
                self.save(shell);
            }
            if layout::wide_button(copy, "Duplicate")
                .on_hover_text("Saves a copy, and goes on with that")
                .clicked()
            {
                (self.file, self.army.name) = (None, format!("{} copy", self.army.name));
                self.save(shell);
            }
        });
        if layout::big_button(ui, "Play with this army", is_legal)
            && (self.history.is_saved(&self.army) || self.save(shell))
        {
            shell.commands.queue(setup::with_army(self.army.clone()));
        }
    }

    fn save(&mut self, shell: &mut Shell) -> bool {
        if self.army.name.trim().is_empty() {
            self.army.name = "My army".to_owned();
        }
        let stored = self.army.store(&shell.home, self.file.clone());
        let Some(file) = shell.or_warn(stored) else {
            return false;
        };
        self.file = Some(file);
        self.history.mark_saved(&self.army);
        shell.say(format!("{} is saved.", self.army.name));
        true
    }

    fn browse_shelf(&mut self, shell: &mut Shell, units: &Units) {
        let Some(shelf) = &mut self.shelf else { return };
        let would_lose_work = !self.history.is_saved(&self.army);
        match shelf.show(shell, units, would_lose_work) {
            shelf::Answer::Looking => return,
            shelf::Answer::Closed => {}
            shelf::Answer::Take(army, file) => {
                self.history = History::new(&army);
                (self.army, self.file) = (army, file.map(OwnFile::at));
            }
        }
        self.shelf = None;
    }
}

fn paint_recruit(board: &Board, at: Square, kind: &Kind) {
    let square = board.square(at);
    paint_unit(&board.painter, square, kind, Side::White);
    let (corner, palette) = (
        square.right_top() + vec2(-11.0, 11.0),
        board.painter.ctx().palette(),
    );
    board.painter.circle_filled(corner, 10.0, palette.panel);
    board.painter.text(
        corner,
        egui::Align2::CENTER_CENTER,
        kind.cost,
        widgets::bold(11.0),
        palette.accent,
    );
}
