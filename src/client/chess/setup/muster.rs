//! Each side chooses its army in turn, behind a hand-over screen if they choose unseen.

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui, vec2};

use super::{Terms, launch};
use crate::chess::{Army, Catalogue, Level, PerSide, Side, Table};
use crate::client::chess::board::{Board, show_unit, side_colour};
use crate::client::chess::card::mascot;
use crate::client::chess::{ChessScreen, Units, layout};
use crate::client::prelude::*;
use crate::dice::fresh_seed;

/// The random army's place in the list.
const RANDOM: usize = 0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Muster)),
    );
}

#[derive(Resource)]
pub struct Muster {
    terms: Terms,
    /// A random army, and then the given one, the saved ones and the built-in ones.
    armies: Vec<Army>,
    /// Whether the second in the list is still waiting for the person who brought it.
    has_given: bool,
    chooser: Side,
    highlighted: usize,
    /// White's army, once it is Black's turn to choose.
    white: Army,
    is_covered: bool,
}

impl Muster {
    pub fn new(shell: &mut Shell, terms: &Terms, given: Option<Army>, units: &Catalogue) -> Self {
        let mut notices = Vec::new();
        let saved = Army::saved(&shell.home, &mut notices)
            .into_iter()
            .map(|saved| saved.army);
        let saved: Vec<_> = saved.filter(|army| Some(army) != given.as_ref()).collect();
        shell.announce(&notices);
        let mut muster = Self {
            terms: terms.clone(),
            has_given: given.is_some(),
            armies: [Army::default()]
                .into_iter()
                .chain(given)
                .chain(saved)
                .chain(Army::themed())
                .chain([Army::orthodox()])
                .collect(),
            chooser: Side::White,
            highlighted: RANDOM,
            white: Army::default(),
            is_covered: false,
        };
        muster.call(Side::White, units);
        muster
    }

    /// Starts a side's choice, with no trace of the other's.
    fn call(&mut self, side: Side, units: &Catalogue) {
        let takes_given = self.has_given && self.terms.table().is_person(side);
        self.has_given &= !takes_given;
        (self.chooser, self.is_covered) = (side, self.terms.is_unseen());
        self.highlighted = RANDOM + usize::from(takes_given);
        self.roll(units);
    }

    fn roll(&mut self, units: &Catalogue) {
        let army = Army::default().well_filled(units, self.budget(), fresh_seed());
        let about = "A legal army, drawn by lot.".to_owned();
        self.armies[RANDOM] = Army {
            name: "Random army".to_owned(),
            about,
            ..army
        };
    }

    fn budget(&self) -> u32 {
        self.terms.budgets[self.chooser]
    }

    /// The highlighted army in its place, facing White's if that is no secret.
    fn level(&self, shows_white: bool) -> Level {
        let mut armies = PerSide::<Army>::default();
        if shows_white {
            armies.white = self.white.clone();
        }
        armies[self.chooser] = self.armies[self.highlighted].clone();
        Level::of_armies(&armies.white, &armies.black)
    }

    fn list(&mut self, ui: &mut Ui, units: &Catalogue) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, army) in self.armies.iter().enumerate() {
            let is_legal = army.faults(units, self.budget()).is_empty();
            let icon = if index == RANDOM {
                Icon("rolling-dices")
            } else {
                mascot(army.units.values(), &army.about, units)
            };
            let detail = format!(
                "Cost {}{}",
                army.cost(units),
                if is_legal { "" } else { " · not legal here" }
            );
            let colour = if is_legal {
                ui.palette().text
            } else {
                ui.palette().dim
            };
            if layout::entry(
                ui,
                index == self.highlighted,
                (icon, colour),
                &army.name,
                &detail,
            )
            .clicked()
            {
                self.highlighted = index;
            }
        }
    }

    /// Returns whether the army was taken.
    fn details(&mut self, ui: &mut Ui, units: &Catalogue) -> bool {
        let faults = self.armies[self.highlighted].faults(units, self.budget());
        let is_taken = layout::footer(ui, |ui| {
            if self.highlighted == RANDOM && layout::wide_button(ui, "Draw another").clicked() {
                self.roll(units);
            }
            layout::main_button(ui, "Take this army", faults.is_empty())
        });
        let (army, palette) = (&self.armies[self.highlighted], ui.palette());
        let cost = army.cost(units);
        ui.fact("Cost", format!("{cost} of {}", self.budget()));
        let colour = if cost > self.budget() {
            palette.bad
        } else {
            side_colour(&palette, self.chooser)
        };
        ui.meter(
            vec2(ui.available_width(), 10.0),
            cost as f32 / self.budget() as f32,
            colour,
        );
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for fault in faults {
                ui.colored_label(palette.bad, fault.to_string());
            }
            roll_call(ui, army, self.chooser, units);
        });
        is_taken
    }
}

/// An army's units, the dearest first.
fn roll_call(ui: &mut Ui, army: &Army, side: Side, units: &Catalogue) {
    let mut kinds: Vec<_> = army
        .units
        .values()
        .filter_map(|name| units.get(name))
        .collect();
    kinds.sort_by_key(|kind| (std::cmp::Reverse(kind.cost), &kind.name));
    ui.spacing_mut().item_spacing.y = 2.0;
    for alike in kinds.chunk_by(|first, second| first.name == second.name) {
        ui.horizontal(|ui| {
            show_unit(ui, 26.0, alike[0], side);
            let count = if alike.len() > 1 {
                format!("{} × ", alike.len())
            } else {
                String::new()
            };
            ui.fact(&alike[0].name, format!("{count}{}", alike[0].cost));
        });
    }
}

fn show(mut shell: Shell, mut muster: ResMut<Muster>, units: Res<Units>) {
    let (table, side) = (muster.terms.table(), muster.chooser);
    let mut ui = shell.begin("Chess · choosing armies");
    if ui.pressed(Hotkey::Cancel) {
        shell.go(ChessScreen::Setup);
    }
    if muster.is_covered {
        let colour = side_colour(&ui.palette(), side);
        muster.is_covered = !widgets::hand_over(
            &mut ui,
            &table.name(side),
            "Choose your army while the other looks away.",
            colour,
        );
        return;
    }
    widgets::left_panel(&mut ui, "chess armies", layout::PANEL_WIDTH, |ui| {
        ui.section(format!("An army for {}", table.name(side)));
        ScrollArea::vertical()
            .id_salt(side)
            .auto_shrink(false)
            .show(ui, |ui| muster.list(ui, &units));
    });
    let is_taken = widgets::right_panel(&mut ui, "chess army", layout::RECORD_WIDTH, |ui| {
        muster.details(ui, &units)
    });
    widgets::centre(&mut ui, |ui| {
        let army = &muster.armies[muster.highlighted];
        layout::headline(ui, &army.name, &army.about);
        let mut level = muster.level(!muster.terms.is_unseen());
        // A unit whose file has gone is named among the faults, and the rest can still be shown.
        for army in [&mut level.white, &mut level.black] {
            army.retain(|_, name| units.find(name).is_ok());
        }
        if let Ok(position) = level.position(&units) {
            Board::show(ui, &position, &units, table.lone_person().unwrap_or(side));
        }
    });
    if is_taken && side == Side::White {
        muster.white = muster.armies[muster.highlighted].clone();
        muster.call(Side::Black, &units);
    } else if is_taken {
        launch(
            &mut shell,
            muster.level(true),
            Table {
                own_armies: true,
                ..table
            },
            &units,
        );
    }
}
