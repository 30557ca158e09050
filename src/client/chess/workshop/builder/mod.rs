//! The army builder.

mod army_list;
mod saving;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Color32, Layout, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::browser::{BROWSER_WIDTH, Browser, UnitRange, at_tier};
use super::placing::{self, EditedBoard, Gesture, Placing};
use crate::chess::{
    Analysis, Army, ArmyProblem, BUDGET, Class, Kind, Level, Side, Square, readable,
};
use crate::client::chess::board::{Board, paint_unit};
use crate::client::chess::card::Card;
use crate::client::chess::setup::Choosing;
use crate::client::chess::{ChessScreen, Units, enter, layout};
use crate::client::history::History;
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::files::{Document, OwnFile};
use army_list::ArmyList;
use saving::{ArmyDraft, Request};

/// The army's two, and two more to show where the selected unit reaches.
const RANKS_SHOWN: f32 = 4.0;
const MAX_SQUARE_SIZE: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 7,
        name: "chess-builder",
        label: "Army builder",
        hint: "Spend 100 points on sixteen units",
        start: |world| begin(world, first_army(), Purpose::Alone),
    });
    app.add_opener(|source, world| {
        (source.kind() == Some(Army::KIND))
            .then(|| Army::parse(source).map(|army| begin(world, army, Purpose::Alone)))
    });
    app.add_recoverer(saving::EDITOR, saving::recover);
    app.add_systems(OnExit(ChessScreen::Builder), |mut commands: Commands| {
        commands.remove_resource::<Builder>()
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
    army_list: Option<ArmyList>,
    /// Why the last unit could not go where it was put.
    refusal: Option<String>,
    purpose: Purpose,
    draft: DraftKeeper<ArmyDraft>,
    request: Option<Request>,
    /// Its file was made in this visit to the builder.
    is_new: bool,
    is_sharing: bool,
    /// Nothing has been drawn yet.
    is_opening: bool,
    is_covered: bool,
    /// The player is leaving, and has saved or given up the army.
    is_done: bool,
}

/// Why the builder is open, which says where leaving goes.
enum Purpose {
    Alone,
    Setup,
    /// One player is choosing an army behind the cover.
    Unseen(Choosing),
}

/// Opens the builder from a match's set-up.
pub fn build_an_army(world: &mut World) {
    begin(world, first_army(), Purpose::Setup);
}

/// Opens the builder for the player who is choosing unseen.
pub fn build_unseen(choosing: Choosing) -> impl FnOnce(&mut World) {
    move |world| begin(world, first_army(), Purpose::Unseen(choosing))
}

fn first_army() -> Army {
    Army {
        name: "My army".to_owned(),
        about: String::new(),
        ..Army::orthodox()
    }
}

fn begin(world: &mut World, army: Army, purpose: Purpose) {
    let browser = Browser::new(UnitRange::Recruits, &Units::of(world));
    let history = History::new(&army);
    world.insert_resource(Builder {
        army,
        file: None,
        history,
        browser,
        placing: default(),
        army_list: None,
        refusal: None,
        purpose,
        draft: DraftKeeper::new(saving::EDITOR),
        request: None,
        is_new: false,
        is_sharing: false,
        is_opening: true,
        is_covered: false,
        is_done: false,
    });
    enter(world, ChessScreen::Builder);
}

fn show(mut shell: Shell, mut builder: ResMut<Builder>, units: Res<Units>) {
    let builder = &mut *builder;
    if std::mem::take(&mut builder.is_opening) {
        // A text field remembers what the last player typed in it.
        shell.wipe();
    }
    if let Some(choosing) = builder.unseen().filter(|_| builder.is_covered) {
        let mut ui = shell.begin("Chess · choosing armies");
        builder.is_covered = !choosing.hand_over(&mut ui);
        if !builder.is_covered {
            ui.request_repaint();
        }
        return builder.keep_draft(&mut shell);
    }
    let subtitle = if builder.is_saved() {
        "Chess · army builder"
    } else {
        "Chess · army builder · not saved"
    };
    let way_back = match builder.purpose {
        Purpose::Alone => None,
        Purpose::Setup => Some("Back to the set-up"),
        Purpose::Unseen(_) => Some("Back to the list"),
    };
    let mut ui = shell.begin_with(subtitle, |ui| {
        if way_back.is_some_and(|label| ui.button(label).named("back").clicked()) {
            builder.request = Some(Request::GoBack);
        }
        builder.history.buttons(ui, &mut builder.army)
    });
    let problems = builder.army.problems(&units, builder.budget());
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
            builder.file_buttons(ui, &mut shell, problems.is_empty())
        });
        builder.card(ui, &units);
    });
    widgets::centre(&mut ui, |ui| {
        builder.heading(ui, &units);
        builder.ranks(ui, &units, &problems);
        builder.tools(ui, &units);
        builder.verdict(ui, &problems);
    });
    builder.dialogs(&mut shell, &units);
    if ui.pressed(Hotkey::Cancel) {
        match way_back {
            Some(_) => builder.request = Some(Request::GoBack),
            None => shell.leave(),
        }
    }
    builder.keep_draft(&mut shell);
}

impl Builder {
    fn unseen(&self) -> Option<&Choosing> {
        match &self.purpose {
            Purpose::Unseen(choosing) => Some(choosing),
            Purpose::Alone | Purpose::Setup => None,
        }
    }

    fn budget(&self) -> u32 {
        self.unseen().map_or(BUDGET, Choosing::budget)
    }

    fn heading(&mut self, ui: &mut Ui, units: &Units) {
        let (cost, budget, palette) = (self.army.cost(units), self.budget(), ui.palette());
        widgets::card(ui).show(ui, |ui| {
            ui.text_field(&mut self.army.name, "The army’s name")
                .named("army-name");
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), 28.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    let colour = if cost > budget {
                        palette.bad
                    } else {
                        palette.accent
                    };
                    ui.label(
                        RichText::new(format!("{cost} / {budget}"))
                            .font(widgets::bold(18.0))
                            .color(colour),
                    );
                    ui.meter(
                        vec2(ui.available_width(), 14.0),
                        cost as f32 / budget as f32,
                        colour,
                    );
                },
            );
        });
        ui.add_space(8.0);
    }

    /// The near half of a board.
    fn ranks(&mut self, ui: &mut Ui, units: &Units, problems: &[ArmyProblem]) {
        let cell = (ui.available_width() / 8.0).min(MAX_SQUARE_SIZE).floor();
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
        let bench = EditedBoard {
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
        for at in problems.iter().filter_map(ArmyProblem::square) {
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
            Ok(kind) if !Army::fits(kind, at) => Err(ArmyProblem::WrongRank {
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
            Some(refusal) => ui.label(
                RichText::new(readable(refusal))
                    .small()
                    .color(ui.palette().bad),
            ),
            None => ui.caption(placing::instructions(&self.browser)),
        });
        ui.columns_const(|[random, fill, mirror, clear]| {
            let (budget, army) = (self.budget(), &mut self.army);
            if layout::wide_button(random, "Random army")
                .named("random-army")
                .clicked()
            {
                army.units = Army::default()
                    .well_filled(units, budget, fresh_seed())
                    .units;
            }
            if layout::wide_button(fill, "Fill the gaps")
                .on_hover_text("At random, within the budget")
                .clicked()
            {
                army.units = army.well_filled(units, budget, fresh_seed()).units;
            }
            if layout::wide_button(mirror, "Mirror").clicked() {
                army.units = army
                    .units
                    .iter()
                    .map(|(&at, name)| (placing::mirrored(at), name.clone()))
                    .collect();
            }
            if layout::wide_button(clear, "Clear")
                .named("clear")
                .on_hover_text("All but the King")
                .clicked()
            {
                army.units
                    .retain(|_, name| units.find(name).is_ok_and(|kind| kind.class == Class::King));
            }
        });
        ui.add_space(8.0);
    }

    fn verdict(&self, ui: &mut Ui, problems: &[ArmyProblem]) {
        widgets::card(ui).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            ui.section(if problems.is_empty() { "Ready for a match" } else { "Still a draft" });
            ScrollArea::vertical().id_salt("problems").show(ui, |ui| {
                if problems.is_empty() {
                    ui.weak("Its cost is also its morale, so points left unspent are morale that you start without.");
                }
                let (gaps, others): (Vec<_>, Vec<_>) = problems.iter().partition(|problem| matches!(problem, ArmyProblem::Empty(_)));
                for problem in others.into_iter().chain(gaps) {
                    ui.label(readable(&problem.to_string()));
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
            if ui.choice("unit-tier", &mut tier, priced) {
                name.clone_from(&at_tier(units, kind, tier).name);
            }
        }
        ScrollArea::vertical()
            .id_salt("card")
            .auto_shrink(false)
            .show(ui, |ui| Card::of_kind(kind).show(ui));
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
