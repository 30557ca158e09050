//! Each side chooses its army in turn, behind a hand-over screen if they choose unseen.

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui, vec2};
use serde::{Deserialize, Serialize};

use super::{Choosing, launch};
use crate::chess::{Army, Catalogue, Level, MatchOptions, PerSide, Side, readable};
use crate::client::chess::board::{Board, show_unit, side_colour};
use crate::client::chess::card::mascot;
use crate::client::chess::{ChessScreen, Units, enter, layout, workshop};
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::files::Document;

/// The random army's place in the list.
const RANDOM: usize = 0;
/// The name under which drafts are stored.
const EDITOR: &str = "chess muster";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PickerDraftKeeper>();
    app.add_recoverer(EDITOR, |source, _, world| {
        begin(MusterDraft::parse(source)?.choosing, None)(world);
        Ok(())
    });
    // The menu offers only a draft that nobody holds.
    app.add_systems(
        OnExit(Screen::Chess),
        |mut keeper: ResMut<PickerDraftKeeper>| {
            *keeper = PickerDraftKeeper::default();
        },
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (show, keep_choice)
            .chain()
            .in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::ArmyPicker)),
    );
}

#[derive(Resource)]
struct ArmyPicker {
    choosing: Choosing,
    /// What the chooser can see: a random army, their own, the shared and the built-in ones.
    /// It is empty until they have lifted the cover.
    armies: Vec<Army>,
    /// An army that waits for the person who brought it.
    given: Option<Army>,
    highlighted: usize,
    is_covered: bool,
    is_going_back: bool,
    /// The game has begun, or the players have given up White's choice.
    is_done: bool,
}

/// White's unseen choice, while Black is choosing. It is recovered behind the cover.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MusterDraft {
    version: u32,
    choosing: Choosing,
}

impl Document for MusterDraft {
    const KIND: &'static str = "MusterDraft";
}

/// It outlives an [`ArmyPicker`], which is made afresh after each visit to the builder.
#[derive(Resource)]
struct PickerDraftKeeper(DraftKeeper<MusterDraft>);

impl Default for PickerDraftKeeper {
    fn default() -> Self {
        Self(DraftKeeper::new(EDITOR))
    }
}

fn keep_choice(
    mut shell: Shell,
    army_picker: Res<ArmyPicker>,
    mut keeper: ResMut<PickerDraftKeeper>,
) {
    let choosing = &army_picker.choosing;
    let is_at_risk = choosing.terms.is_unseen() && choosing.white.is_some() && !army_picker.is_done;
    let draft = is_at_risk.then(|| MusterDraft {
        version: MusterDraft::VERSION,
        choosing: choosing.clone(),
    });
    let about = "The army that White chose unseen";
    keeper.0.keep(&mut shell, about, draft.as_ref(), None);
}

pub(super) fn begin(choosing: Choosing, given: Option<Army>) -> impl FnOnce(&mut World) {
    move |world| {
        let is_covered = choosing.terms.is_unseen();
        resume(choosing, given)(world);
        world.resource_mut::<ArmyPicker>().is_covered = is_covered;
    }
}

/// Brings the player who is choosing back to their list, with the army that they have built.
pub fn resume(choosing: Choosing, given: Option<Army>) -> impl FnOnce(&mut World) {
    move |world| {
        world.insert_resource(ArmyPicker {
            choosing,
            armies: Vec::new(),
            given,
            highlighted: RANDOM,
            is_covered: false,
            is_going_back: false,
            is_done: false,
        });
        enter(world, ChessScreen::ArmyPicker);
    }
}

impl ArmyPicker {
    /// Makes the chooser's list, which holds no trace of the other's choice.
    fn read_armies(&mut self, shell: &mut Shell, units: &Catalogue) {
        let (terms, mut notices) = (&self.choosing.terms, Vec::new());
        let mut saved = Army::saved(&shell.home, &mut notices);
        shell.announce(&notices);
        if terms.is_unseen() {
            saved.splice(..0, self.choosing.own_armies(shell));
        }
        self.armies = [Army::default()]
            .into_iter()
            .chain(saved.into_iter().map(|saved| saved.army))
            .chain(Army::themed())
            .chain([Army::orthodox()])
            .collect();
        self.highlighted = RANDOM;
        let is_person = terms.options().is_person(self.choosing.side());
        if let Some(given) = self.given.take_if(|_| is_person) {
            self.armies.retain(|army| *army != given);
            self.highlighted = RANDOM + 1;
            self.armies.insert(self.highlighted, given);
        }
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
        self.choosing.budget()
    }

    /// The highlighted army in its place, facing White's if that is no secret.
    fn level(&self, shows_white: bool) -> Level {
        let mut armies = PerSide::<Army>::default();
        if shows_white {
            armies.white = self.choosing.white.clone().unwrap_or_default();
        }
        armies[self.choosing.side()] = self.armies[self.highlighted].clone();
        Level::of_armies(&armies.white, &armies.black)
    }

    fn list(&mut self, ui: &mut Ui, units: &Catalogue) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, army) in self.armies.iter().enumerate() {
            let is_legal = army.problems(units, self.budget()).is_empty();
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
            .named(format_args!("army:{}", army.name))
            .clicked()
            {
                self.highlighted = index;
            }
        }
    }

    /// Returns whether the army was taken.
    fn details(&mut self, ui: &mut Ui, units: &Catalogue) -> bool {
        let problems = self.armies[self.highlighted].problems(units, self.budget());
        let is_taken = layout::footer(ui, |ui| {
            if self.highlighted == RANDOM && layout::wide_button(ui, "Draw another").clicked() {
                self.roll(units);
            }
            layout::main_button(ui, "take-army", "Take this army", problems.is_empty())
        });
        let (army, palette) = (&self.armies[self.highlighted], ui.palette());
        let cost = army.cost(units);
        ui.fact("Cost", format!("{cost} of {}", self.budget()));
        let colour = if cost > self.budget() {
            palette.bad
        } else {
            side_colour(&palette, self.choosing.side())
        };
        ui.meter(
            vec2(ui.available_width(), 10.0),
            cost as f32 / self.budget() as f32,
            colour,
        );
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for problem in problems {
                ui.colored_label(palette.bad, readable(&problem.to_string()));
            }
            roll_call(ui, army, self.choosing.side(), units);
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
            ui.fact(
                readable(&alike[0].name),
                format!("{count}{}", alike[0].cost),
            );
        });
    }
}

fn show(mut shell: Shell, mut army_picker: ResMut<ArmyPicker>, units: Res<Units>) {
    let (terms, side) = (
        army_picker.choosing.terms.clone(),
        army_picker.choosing.side(),
    );
    let options = terms.options();
    let mut ui = shell.begin("Chess · choosing armies");
    army_picker.is_going_back |= ui.pressed(Hotkey::Cancel);
    if army_picker.is_going_back {
        let detail = format!(
            "{} has chosen, and would have to choose again.",
            options.name(Side::White)
        );
        let answer = (side == Side::White)
            .then_some(true)
            .or_else(|| widgets::confirm(&ui, "Back to the set-up?", &detail, "Go back"));
        army_picker.is_going_back = answer.is_none();
        if answer == Some(true) {
            army_picker.is_done = true;
            shell.go(ChessScreen::Setup);
        }
    }
    if army_picker.is_covered {
        army_picker.is_covered = !army_picker.choosing.hand_over(&mut ui);
        return;
    }
    if army_picker.armies.is_empty() {
        army_picker.read_armies(&mut shell, &units);
    }
    widgets::left_panel(&mut ui, "chess armies", layout::PANEL_WIDTH, |ui| {
        if terms.is_unseen()
            && layout::footer(ui, |ui| {
                layout::wide_button(ui, "Build an army")
                    .named("build-army")
                    .clicked()
            })
        {
            shell
                .commands
                .queue(workshop::build_unseen(army_picker.choosing.clone()));
        }
        ui.section(format!("An army for {}", options.name(side)));
        ScrollArea::vertical()
            .id_salt(side)
            .auto_shrink(false)
            .show(ui, |ui| army_picker.list(ui, &units));
    });
    let is_taken = widgets::right_panel(&mut ui, "chess army", layout::RECORD_WIDTH, |ui| {
        army_picker.details(ui, &units)
    });
    widgets::centre(&mut ui, |ui| {
        let army = &army_picker.armies[army_picker.highlighted];
        layout::headline(ui, &army.name, &army.about);
        let mut level = army_picker.level(!terms.is_unseen());
        // A unit whose file has gone is named among the problems, and the rest can still be shown.
        for army in [&mut level.white, &mut level.black] {
            army.retain(|_, name| units.find(name).is_ok());
        }
        if let Ok(position) = level.position(&units) {
            Board::show(ui, &position, &units, options.lone_person().unwrap_or(side));
        }
    });
    if is_taken && side == Side::White {
        army_picker.choosing.white = Some(army_picker.armies[army_picker.highlighted].clone());
        (army_picker.armies, army_picker.is_covered) = (Vec::new(), terms.is_unseen());
        shell.wipe();
        ui.request_repaint();
    } else if is_taken {
        army_picker.is_done = true;
        launch(
            &mut shell,
            army_picker.level(true),
            MatchOptions {
                own_armies: true,
                ..options
            },
            &units,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Source;

    #[test]
    fn a_stored_choice_opens_with_whites_army() {
        let text = include_str!("../../../../tests/fixtures/chess/muster-draft-1.ron");
        let draft = MusterDraft::parse(&Source::new("draft.ron", text)).unwrap();
        assert!(draft.choosing.terms.is_unseen());
        assert_eq!(draft.choosing.white.unwrap().name, "Dawn Guard");
    }
}
