//! The war table's screens: a rail of pages over one open war, and a second window for the players.

mod aftermath;
mod armies;
mod army_orders;
mod battle;
mod campaign;
mod classes;
mod desk;
pub mod dice;
mod doctrines;
mod factions;
mod fields;
mod files;
mod help;
mod history;
mod import;
mod odds;
mod options;
mod players;
mod ranks;
mod report;
mod result;
mod room;
mod side;
mod sky;
mod surroundings;

use std::path::Path;

use bevy::prelude::*;

use crate::client::prelude::{
    EguiPrimaryContextPass, MenuEntry, MenuExt, OpenExt, Pass, Screen, Shell,
};
use crate::files::{Document, Home, LoadError, Source};
use crate::war::exchange::is_exchange_file;
use crate::war::{Shelf, Table, War};
use desk::{Desk, Page};

/// What every page needs.
mod page {
    pub use bevy_egui::egui::{
        self, Align, Align2, Button, Color32, Layout, Rect, RichText, ScrollArea, Sense, Stroke,
        Ui, Vec2, pos2, vec2,
    };

    pub use super::desk::{Desk, Page};
    pub use super::fields::{Fields, colour_of, relation_colour};
    pub use crate::client::prelude::{
        Hotkey, Icon, Look, Palette, Sound, Widgets, report as probe, widgets,
    };
    pub use crate::client::widgets::{bold, sans, serif};
    pub use crate::war::*;
}

pub(super) fn plugin(app: &mut App) {
    let entries: [(_, _, fn(&mut World)); 4] = [
        (
            "Open the war table",
            "Set two armies against each other and roll",
            |world| enter(world, Page::Battle),
        ),
        ("War Room", "How the war stands", |world| {
            enter(world, Page::Room)
        }),
        (
            "Armies",
            "Create and edit the armies of your war",
            |world| enter(world, Page::Armies),
        ),
        (
            "Wars and files",
            "Switch wars, import from Fantasy War Sim, or export",
            |world| enter(world, Page::Files),
        ),
    ];
    for (order, (label, hint, start)) in (0..).zip(entries) {
        app.add_menu_entry(MenuEntry {
            mode: Screen::War,
            order,
            label,
            hint,
            start,
        });
    }
    app.add_opener(open).add_plugins(players::plugin);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen).run_if(in_state(Screen::War)),
    );
    app.add_systems(OnExit(Screen::War), stop_fighting);
}

/// The open war, and what each page remembers while the GM is elsewhere.
#[derive(Resource)]
struct WarTable {
    desk: Desk,
    battle: battle::BattlePage,
    report: report::Report,
    room: room::Room,
    armies: armies::Armies,
    factions: factions::Factions,
    history: history::History,
    campaign: aftermath::Aftermath,
    classes: classes::ClassesPage,
    files: files::Files,
    help: help::Help,
    tray: dice::Tray,
}

fn enter(world: &mut World, page: Page) {
    if !world.contains_resource::<WarTable>() {
        let desk = Desk::new(Shelf::new(world.resource::<Home>()));
        world.insert_resource(WarTable {
            desk,
            battle: Default::default(),
            report: Default::default(),
            room: Default::default(),
            armies: Default::default(),
            factions: Default::default(),
            history: Default::default(),
            campaign: Default::default(),
            classes: Default::default(),
            files: Default::default(),
            help: Default::default(),
            tray: Default::default(),
        });
    }
    world.resource_mut::<WarTable>().desk.page = page;
    world.commands().set_state(Screen::War);
    world.flush();
}

/// One of the user's wars opens. Any other file of ours, a backup too, is offered as an import.
fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    let path = Path::new(&source.name);
    if source.kind() != Some(War::KIND) && !is_exchange_file(path) {
        return None;
    }
    if Shelf::new(world.resource::<Home>()).holds(path) {
        return Some(Table::open(path).map(|opened| {
            enter(world, Page::Battle);
            world.resource_mut::<WarTable>().desk.switch_to(opened);
        }));
    }
    enter(world, Page::Armies);
    let WarTable { desk, files, .. } = world.resource_mut::<WarTable>().into_inner();
    files.preview = Some(import::Preview::of_file(path, desk));
    Some(Ok(()))
}

fn stop_fighting(mut table: ResMut<WarTable>) {
    table.report.stop();
}

fn show(
    mut shell: Shell,
    table: ResMut<WarTable>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut players: ResMut<players::Wanted>,
) {
    let table = table.into_inner();
    table.desk.refresh(&shell.context());
    let war = table.desk.war();
    let subtitle = format!(
        "War table · {} · {}, turn {}",
        war.name, war.calendar.season, war.session.turn
    );
    let mut ui = shell.begin_with(&subtitle, |ui| {
        let label = if players.0 {
            "Close players' view"
        } else {
            "Players' view"
        };
        players.0 ^= ui
            .button(label)
            .on_hover_text("A second window that shows only what you reveal")
            .clicked();
        table.tray.show(ui, &mut table.desk);
        table.desk.undo_buttons(ui);
    });
    table.desk.trouble_banner(&mut ui);

    // A page is drawn once more as it is left, so that a field which loses focus can commit.
    let (ui, page, desk) = (&mut ui, table.desk.page, &mut table.desk);
    desk.rail(ui);
    match page {
        Page::Room => table.room.show(ui, desk),
        Page::Battle if table.report.is_open => table.report.show(ui, desk, &mut table.battle.odds),
        Page::Battle => table.battle.show(ui, desk, &mut table.report),
        Page::Armies => table.armies.show(ui, desk),
        Page::Factions => table.factions.show(ui, desk),
        Page::Campaign => campaign::show(ui, desk, &mut table.campaign),
        Page::History => table.history.show(ui, desk),
        Page::Classes => table.classes.show(ui, desk),
        Page::Options => options::show(ui, desk),
        Page::Files => table.files.show(ui, desk),
        Page::Help => table.help.show(ui, desk),
    }
    if desk.page != Page::Battle {
        table.report.close();
    }
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            table.files.preview = Some(import::Preview::of_file(path_buf, desk));
        }
    }
    table.files.overlays(ui, desk);
    desk.finish_frame(&mut shell);
}
