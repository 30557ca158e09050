//! The list of battles and replays, with a look at the two armies before they fight.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, RichText, ScrollArea, Sense, Ui, vec2};

use super::field::preview;
use super::{AskOdds, BattleScreen, Content, Watch, card, edit, side_colour, viewer};
use crate::battle::{Level, Profile, Roster, Setup, Side};
use crate::client::prelude::*;
use crate::files::{LevelInfo, LevelMode, list_levels, open_level};
use crate::text::{Label, thousands, times};

/// The battle that a new player should see first.
const FIRST_LEVEL: &str = "ford";
const ARMIES_HEIGHT: f32 = 190.0;
const BUTTON: egui::Vec2 = vec2(130.0, 36.0);

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Battle,
        order: 1,
        name: "battle-levels",
        label: "Watch a battle",
        hint: "Choose a battle or a replay, watch it, or ask for its odds",
        start: |world| BattleScreen::Levels.enter(world),
    });
    app.add_systems(OnEnter(BattleScreen::Levels), list_battles);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(BattleScreen::Levels)),
    );
    app.init_resource::<BattleList>();
}

#[derive(Resource, Default)]
struct BattleList {
    levels: Vec<LevelInfo>,
    replays: Vec<PathBuf>,
    chosen: Option<String>,
    /// The chosen level, or what is wrong with it.
    preview: Option<Result<Arc<Setup>, String>>,
}

fn list_battles(mut shell: Shell, mut battles: ResMut<BattleList>) {
    let mut notices = Vec::new();
    battles.levels = battle_levels(&shell, &mut notices);
    battles.replays = shell.home.ron_files(viewer::REPLAY_FOLDER);
    battles.preview = None;
    shell.announce(&notices);
}

pub fn battle_levels(shell: &Shell, notices: &mut Vec<crate::files::Notice>) -> Vec<LevelInfo> {
    let mut levels = list_levels(&shell.home, notices);
    levels.retain(|level| level.mode == LevelMode::Battle);
    levels.sort_by_key(|level| (!level.built_in, level.name != FIRST_LEVEL));
    levels
}

/// A level by name or path, ready to fight.
pub fn load(shell: &mut Shell, content: &Content, level: &str) -> Result<Arc<Setup>, String> {
    let mut notices = Vec::new();
    let opened = open_level(&shell.home, level, &mut notices, |source| {
        Setup::open(source, content, &shell.home)
    });
    shell.announce(&notices);
    opened.map(Arc::new).map_err(|error| error.to_string())
}

fn show(
    mut shell: Shell,
    mut battles: ResMut<BattleList>,
    content: Res<Content>,
    mut picker: Local<FilePicker>,
) {
    let mut ui = shell.begin("Battle · choose a field");
    widgets::left_panel(&mut ui, "battles", 320.0, |ui| {
        ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            if ui.key_button("Open a level or replay…", Hotkey::Open, true) {
                picker.pick_file(
                    (),
                    "Open a battle or a replay",
                    &shell.home.data(viewer::REPLAY_FOLDER),
                );
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| list(ui, &mut battles, &mut shell));
            });
        });
    });
    let name = battles
        .chosen
        .get_or_insert_with(|| FIRST_LEVEL.to_owned())
        .clone();
    let preview = battles
        .preview
        .get_or_insert_with(|| load(&mut shell, &content, &name));
    widgets::centre(&mut ui, |ui| {
        widgets::card(ui).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            match preview {
                Ok(setup) => show_preview(ui, setup, &mut shell),
                Err(error) => {
                    ui.title("This battle cannot be fought");
                    ui.colored_label(ui.palette().bad, error.as_str());
                }
            }
        });
    });
    if let Some(((), path)) = picker.show(&ui) {
        shell.open(path.display());
    }
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

fn list(ui: &mut Ui, battles: &mut BattleList, shell: &mut Shell) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for (heading, built_in) in [("Battles", true), ("Your battles", false)] {
        let mut levels = battles
            .levels
            .iter()
            .filter(|level| level.built_in == built_in)
            .peekable();
        if levels.peek().is_some() {
            ui.section(heading);
        }
        for level in levels {
            let is_chosen = battles.chosen.as_ref() == Some(&level.name);
            let row = ui.list_row(is_chosen, |ui| {
                _ = ui.add(egui::Label::new(&level.title).truncate())
            });
            if row.double_clicked() {
                shell.open(&level.name);
            } else if row.clicked() {
                (battles.chosen, battles.preview) = (Some(level.name.clone()), None);
            }
        }
    }
    if !battles.replays.is_empty() {
        ui.section("Your replays");
    }
    for path in &battles.replays {
        let row = ui.list_row(false, |ui| {
            Icon("film-strip").show(ui, 18.0, ui.palette().dim);
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            ui.add(egui::Label::new(name).truncate());
        });
        if row.clicked() {
            shell.open(path.display());
        }
    }
}

fn show_preview(ui: &mut Ui, setup: &Arc<Setup>, shell: &mut Shell) {
    let level = &setup.level;
    ui.horizontal(|ui| {
        ui.title(title(level));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui
                .add(widgets::primary(ui, "Watch").min_size(BUTTON))
                .named("watch")
                .clicked()
            {
                if setup.roster.is_outdated_import() {
                    shell.warn(Roster::OUTDATED_IMPORT);
                }
                shell.commands.queue(Watch::new(setup.clone()));
            }
            if ui
                .add(egui::Button::new("Odds").min_size(BUTTON))
                .named("odds")
                .clicked()
            {
                shell.commands.queue(AskOdds(setup.clone()));
            }
            if ui.add(egui::Button::new("Edit").min_size(BUTTON)).clicked() {
                edit(shell, level);
            }
        });
    });
    ui.label(&level.about);
    ui.caption(setting(level).join(" · "));
    let size = vec2(ui.available_width(), ui.available_height() - ARMIES_HEIGHT);
    let (picture, _) = ui.allocate_exact_size(size, Sense::hover());
    preview::paint(&ui.painter_at(picture), setup);
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::ARMIES) {
            army(ui, setup, side);
        }
    });
}

pub fn title(level: &Level) -> &str {
    if level.name.is_empty() {
        "Unnamed battle"
    } else {
        &level.name
    }
}

/// The ground and the scales, in a few words each.
pub fn setting(level: &Level) -> Vec<String> {
    const OPPOSITES: [&str; 6] = ["turmoil", "sloth", "cold", "death", "misfortune", "drain"];
    let mut words = vec![level.terrain.label().to_lowercase()];
    words.extend(level.fort.then(|| "fort".to_owned()));
    for ((name, steps), opposite) in level.scales.named().into_iter().zip(OPPOSITES) {
        let name = if steps < 0 { opposite } else { name };
        words.extend((steps != 0).then(|| format!("{name} {}", steps.abs())));
    }
    words
}

fn army(ui: &mut Ui, setup: &Setup, side: Side) {
    let colour = side_colour(&ui.palette(), side);
    let count = setup.deployment.count(side);
    ui.horizontal(|ui| {
        ui.label(RichText::new(setup.army_name(side)).heading().color(colour));
        let (role, gold) = (
            side.label().to_lowercase(),
            thousands(setup.cost(side).gold),
        );
        ui.caption(format!("{role} · {} units · {gold} gold", thousands(count)));
    });
    units(ui, setup, side, 2);
}

/// How many a side has of each type, the most first, with its card on hover.
pub fn units(ui: &mut Ui, setup: &Setup, side: Side, per_line: usize) {
    let colour = side_colour(&ui.palette(), side);
    let deployment = &setup.deployment;
    let mut kinds = Vec::new();
    for unit in &deployment.units {
        if deployment.squads[unit.squad.0 as usize].party.side != side {
            continue;
        }
        match kinds.iter_mut().find(|(kind, _)| *kind == unit.kind) {
            Some((_, count)) => *count += 1_u32,
            None => kinds.push((unit.kind, 1)),
        }
    }
    kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    ScrollArea::vertical().id_salt(side).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        for line in kinds.chunks(per_line) {
            ui.columns(per_line, |columns| {
                for (ui, &(kind, count)) in columns.iter_mut().zip(line) {
                    let unit = &setup.units[kind];
                    let row = ui.horizontal(|ui| {
                        card::portrait(ui, setup, kind, 32.0, colour);
                        ui.add(egui::Label::new(times(thousands(count), &unit.name)).truncate());
                    });
                    row.response.on_hover_ui(|ui| {
                        ui.set_width(290.0);
                        card::show(
                            ui,
                            setup,
                            &Profile::of_type(setup, kind),
                            colour,
                            &format!("{} gold", unit.gold),
                        );
                    });
                }
            });
        }
    });
}
