//! The war table's screens: a rail of pages over one open war, and a second window for the players.

mod aftermath;
mod armies;
mod army_orders;
mod battle;
mod campaign;
mod classes;
mod controller;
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
mod overview;
mod players;
#[cfg(target_family = "wasm")]
pub mod players_tab;
mod ranks;
mod report;
mod result;
mod side;
mod surroundings;
mod typing;
mod unsaved;
mod weather;

use std::path::Path;

use bevy::prelude::*;

use crate::client::prelude::{
    EguiPrimaryContextPass, MenuEntry, MenuExt, Named, OpenExt, Pass, Screen, Shell,
};
use crate::files::{Choices, Document, Home, LoadError, Source};
use crate::war::exchange::is_exchange_file;
use crate::war::{OpenWar, SavedWars, War};
use controller::{Controller, Page};
use draft::{Draft, Pages};
use typing::Typing;

pub(super) fn plugin(app: &mut App) {
    let entries: [(_, _, _, fn(&mut World)); 4] = [
        (
            "war-battle",
            "Open the war table",
            "Set two armies against each other and roll",
            |world| enter(world, Page::Battle),
        ),
        ("war-room", "War Room", "How the war stands", |world| {
            enter(world, Page::Overview)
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
    controller: Controller,
    pages: Pages,
    /// What was being typed when the game last ended, until there is a window to give it to.
    recovered: Option<Typing>,
}

impl WarTable {
    /// Opens the last war on `page`, or else where its work broke off.
    fn open(home: &Home, choices: &Choices, page: Page) -> Self {
        let saves = SavedWars::new(home);
        let opened = saves.open_current();
        let error = opened.as_ref().err().cloned();
        let mut table = opened.unwrap_or_else(|_| saves.open_any());
        let draft = Draft::unfinished(choices, &table);
        // A launch starts a session, but a battle that broke off goes on in its own.
        if !draft
            .as_ref()
            .is_some_and(|draft| draft.is_in_battle(&table))
        {
            table.start_session();
        }
        let mut controller = Controller::new(saves, table, page);
        if let Some(error) = error {
            let name = controller.war().name.clone();
            controller.warn(format!(
                "{error}\nThe file was left as it is, and \"{name}\" is open. Files lists your wars."
            ));
        }
        let Some(mut draft) = draft else {
            return Self {
                controller,
                pages: Pages::default(),
                recovered: None,
            };
        };
        controller.page = draft.page;
        if draft.pages.report.is_open {
            draft.pages.report.review();
        }
        draft.pages.armies.resume(draft.selected.as_ref());
        controller.selected = draft.selected;
        controller.say("Your unfinished work is back.");
        Self {
            controller,
            pages: draft.pages,
            recovered: Some(draft.typing),
        }
    }
}

fn enter(world: &mut World, page: Page) {
    match world.get_resource_mut::<WarTable>() {
        Some(mut table) => table.controller.page = page,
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
    if SavedWars::new(world.resource::<Home>()).holds(path) {
        return Some(OpenWar::open(path).map(|opened| {
            enter(world, Page::Battle);
            world
                .resource_mut::<WarTable>()
                .controller
                .switch_to(opened);
        }));
    }
    enter(world, Page::Armies);
    let WarTable {
        controller, pages, ..
    } = world.resource_mut::<WarTable>().into_inner();
    pages.files.preview = Some(import::Preview::of_file(path, controller));
    Some(Ok(()))
}

fn stop_fighting(mut table: ResMut<WarTable>) {
    table.pages.report.stop();
}

fn show(
    mut shell: Shell,
    table: ResMut<WarTable>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut players: ResMut<players::PlayersWindowOpen>,
) {
    let WarTable {
        controller,
        pages,
        recovered,
    } = table.into_inner();
    if let Some(recovered) = recovered.take() {
        Typing::with(&shell.context(), |typing| *typing = recovered);
    }
    controller.refresh(&shell.context());
    let war = controller.war();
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
            .named("players-view")
            .on_hover_text("A second window that shows only what you reveal")
            .clicked();
        pages.tray.show(ui, controller);
        controller.undo_buttons(ui);
    });
    controller.save_error_banner(&mut ui);

    // A page is drawn once more as it is left, so that a field which loses focus can commit.
    let (ui, page) = (&mut ui, controller.page);
    controller.rail(ui);
    match page {
        Page::Overview => pages.overview.show(ui, controller),
        Page::Battle if pages.report.is_open => {
            pages.report.show(ui, controller, &mut pages.battle.odds)
        }
        Page::Battle => pages.battle.show(ui, controller, &mut pages.report),
        Page::Armies => pages.armies.show(ui, controller),
        Page::Factions => pages.factions.show(ui, controller),
        Page::Campaign => campaign::show(ui, controller, &mut pages.campaign),
        Page::History => pages.history.show(ui, controller),
        Page::Classes => pages.classes.show(ui, controller),
        Page::Options => options::show(ui, controller),
        Page::Files => pages.files.show(ui, controller),
        Page::Help => pages.help.show(ui, controller),
    }
    if controller.page != Page::Battle {
        pages.report.close();
    }
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            pages.files.preview = Some(import::Preview::of_file(path_buf, controller));
        }
    }
    pages.files.overlays(ui, controller);
    controller.finish_frame(&mut shell);
    Draft::keep(&mut shell, controller, pages);
}
