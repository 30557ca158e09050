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
mod draft;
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
mod typing;
mod unsaved;

use std::path::Path;

use bevy::prelude::*;

use crate::client::prelude::{
    EguiPrimaryContextPass, MenuEntry, MenuExt, OpenExt, Pass, Screen, Shell,
};
use crate::files::{Choices, Document, Home, LoadError, Source};
use crate::war::exchange::is_exchange_file;
use crate::war::{Shelf, Table, War};
use desk::{Desk, Page};
use draft::{Draft, Pages};
use typing::Typing;

/// What every page needs.
mod page {
    pub use bevy_egui::egui::{
        self, Align, Align2, Button, Color32, Layout, Rect, RichText, ScrollArea, Sense, Stroke,
        Ui, Vec2, pos2, vec2,
    };

    pub use super::desk::{Desk, Page};
    pub use super::fields::{Fields, colour_of, relation_colour};
    pub use crate::client::prelude::{
        Hotkey, Icon, Look, Named, Palette, Sound, Widgets, report as probe, widgets,
    };
    pub use crate::client::widgets::{bold, sans, serif};
    pub use crate::war::*;
}

pub(super) fn plugin(app: &mut App) {
    let entries: [(_, _, _, fn(&mut World)); 4] = [
        (
            "war-battle",
            "Open the war table",
            "Set two armies against each other and roll",
            |world| enter(world, Page::Battle),
        ),
        ("war-room", "War Room", "How the war stands", |world| {
            enter(world, Page::Room)
        }),
        (
            "war-armies",
            "Armies",
            "Create and edit the armies of your war",
            |world| enter(world, Page::Armies),
        ),
        (
            "war-files",
            "Wars and files",
            "Switch wars, import from Fantasy War Sim, or export",
            |world| enter(world, Page::Files),
        ),
    ];
    for (order, (name, label, hint, start)) in (0..).zip(entries) {
        app.add_menu_entry(MenuEntry {
            mode: Screen::War,
            order,
            name,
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

#[derive(Resource)]
struct WarTable {
    desk: Desk,
    pages: Pages,
    /// What was being typed when the game last ended, until there is a window to give it to.
    recovered: Option<Typing>,
}

impl WarTable {
    /// Opens the last war on `page`, or else where its work broke off.
    fn open(home: &Home, choices: &Choices, page: Page) -> Self {
        let shelf = Shelf::new(home);
        let opened = shelf.open_current();
        let error = opened.as_ref().err().cloned();
        let mut table = opened.unwrap_or_else(|_| shelf.open_any());
        let draft = Draft::unfinished(choices, &table);
        // A launch starts a session, but a battle that broke off goes on in its own.
        if !draft
            .as_ref()
            .is_some_and(|draft| draft.is_in_battle(&table))
        {
            table.start_session();
        }
        let mut desk = Desk::new(shelf, table, page);
        if let Some(error) = error {
            let name = desk.war().name.clone();
            desk.warn(format!(
                "{error}\nThe file was left as it is, and \"{name}\" is open. Files lists your wars."
            ));
        }
        let Some(mut draft) = draft else {
            return Self {
                desk,
                pages: Pages::default(),
                recovered: None,
            };
        };
        desk.page = draft.page;
        if draft.pages.report.is_open {
            draft.pages.report.review();
        }
        draft.pages.armies.resume(draft.selected.as_ref());
        desk.selected = draft.selected;
        desk.say("Your unfinished work is back.");
        Self {
            desk,
            pages: draft.pages,
            recovered: Some(draft.typing),
        }
    }
}

fn enter(world: &mut World, page: Page) {
    match world.get_resource_mut::<WarTable>() {
        Some(mut table) => table.desk.page = page,
        None => {
            let table = WarTable::open(world.resource::<Home>(), world.resource::<Choices>(), page);
            world.insert_resource(table);
        }
    }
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
    let WarTable { desk, pages, .. } = world.resource_mut::<WarTable>().into_inner();
    pages.files.preview = Some(import::Preview::of_file(path, desk));
    Some(Ok(()))
}

fn stop_fighting(mut table: ResMut<WarTable>) {
    table.pages.report.stop();
}

fn show(
    mut shell: Shell,
    table: ResMut<WarTable>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut players: ResMut<players::Wanted>,
) {
    let WarTable {
        desk,
        pages,
        recovered,
    } = table.into_inner();
    if let Some(recovered) = recovered.take() {
        Typing::with(&shell.context(), |typing| *typing = recovered);
    }
    desk.refresh(&shell.context());
    let war = desk.war();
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
        pages.tray.show(ui, desk);
        desk.undo_buttons(ui);
    });
    desk.trouble_banner(&mut ui);

    // A page is drawn once more as it is left, so that a field which loses focus can commit.
    let (ui, page) = (&mut ui, desk.page);
    desk.rail(ui);
    match page {
        Page::Room => pages.room.show(ui, desk),
        Page::Battle if pages.report.is_open => pages.report.show(ui, desk, &mut pages.battle.odds),
        Page::Battle => pages.battle.show(ui, desk, &mut pages.report),
        Page::Armies => pages.armies.show(ui, desk),
        Page::Factions => pages.factions.show(ui, desk),
        Page::Campaign => campaign::show(ui, desk, &mut pages.campaign),
        Page::History => pages.history.show(ui, desk),
        Page::Classes => pages.classes.show(ui, desk),
        Page::Options => options::show(ui, desk),
        Page::Files => pages.files.show(ui, desk),
        Page::Help => pages.help.show(ui, desk),
    }
    if desk.page != Page::Battle {
        pages.report.close();
    }
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            pages.files.preview = Some(import::Preview::of_file(path_buf, desk));
        }
    }
    pages.files.overlays(ui, desk);
    desk.finish_frame(&mut shell);
    Draft::keep(&mut shell, desk, pages);
}
