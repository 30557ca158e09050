//! The title menu, over a battle. Each mode adds its own entries.

mod bookmark;
mod cards;
mod next_step;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{
    Align, Color32, Layout, Mesh, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2,
};

use super::battle::Backdrop;
use super::settings::SettingsPage;
use crate::client::host;
use crate::client::prelude::*;
use bookmark::Continuation;
pub use next_step::{forget_steps, next_step, next_step_button, steps};

const COLUMN_WIDTH: f32 = 470.0;
/// About what the title and the cards take. A taller window centres them.
const COLUMN_HEIGHT: f32 = 700.0;
const MARGIN: f32 = 24.0;
/// Tests that only pass through the menu set this, to spare a software renderer the battle.
const NO_BACKDROP: &str = "OMENFALL_NO_BACKDROP";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MenuEntries>()
        .add_plugins(bookmark::plugin);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen).run_if(in_state(Screen::Menu)),
    );
    if !host::has_switch(NO_BACKDROP) {
        app.add_systems(OnEnter(Screen::Menu), |mut commands: Commands| {
            commands.init_resource::<Backdrop>()
        });
        app.add_systems(OnExit(Screen::Menu), |mut commands: Commands| {
            commands.remove_resource::<Backdrop>()
        });
    }
}

/// A button on a mode's card.
#[derive(Clone, Copy)]
pub struct MenuEntry {
    pub mode: Screen,
    /// Lowest first.
    pub order: u8,
    /// For tests, which find the button as `menu:name`.
    pub name: &'static str,
    pub label: &'static str,
    pub hint: &'static str,
    pub start: fn(&mut World),
}

#[derive(Resource, Default)]
struct MenuEntries(Vec<MenuEntry>);

pub trait MenuExt {
    fn add_menu_entry(&mut self, entry: MenuEntry) -> &mut Self;
}

impl MenuExt for App {
    fn add_menu_entry(&mut self, entry: MenuEntry) -> &mut Self {
        let mut entries = self.world_mut().resource_mut::<MenuEntries>();
        entries.0.push(entry);
        entries.0.sort_by_key(|entry| entry.order);
        self
    }
}

/// Does what the menu's entry of this name does.
pub fn start_entry(world: &mut World, name: &str) {
    let mut entries = world.resource::<MenuEntries>().0.iter();
    if let Some(&MenuEntry { start, .. }) = entries.find(|entry| entry.name == name) {
        start(world);
    }
}

fn show(
    mut shell: Shell,
    entries: Res<MenuEntries>,
    saved: Option<Res<Continuation>>,
    mut backdrop: Option<ResMut<Backdrop>>,
    primary: Single<&Window, With<PrimaryWindow>>,
    mut picker: Local<FilePicker>,
) {
    let mut window = widgets::whole_window(&shell.context());
    let whole = window.max_rect();
    let (menu, clear) = whole.split_left_right_at_x(whole.left() + COLUMN_WIDTH + MARGIN);
    if let Some(backdrop) = &mut backdrop {
        backdrop.paint(&window, clear, primary.focused);
        shade(&window, menu);
    }
    let spare = (whole.height() - COLUMN_HEIGHT) / 2.0;
    let column = menu
        .with_min_x(whole.left() + MARGIN)
        .with_min_y(whole.top() + spare);
    window.scope_builder(UiBuilder::new().max_rect(column), |ui| {
        ScrollArea::vertical().show(ui, |ui| {
            masthead(ui);
            ui.spacing_mut().item_spacing.y = 8.0;
            cards::lead(ui, &mut shell, saved.as_deref());
            cards::modes(ui, &mut shell, &entries.0);
        });
    });
    let corner = UiBuilder::new().max_rect(
        clear
            .shrink2(vec2(MARGIN, 0.0))
            .with_max_y(whole.top() + 64.0),
    );
    window.scope_builder(corner.layout(Layout::right_to_left(Align::Center)), |ui| {
        ui.spacing_mut().interact_size.y = 32.0;
        corner_buttons(ui, &mut shell, &mut picker);
        if let Some((title, watch)) = backdrop.as_ref().and_then(|it| it.on_show()) {
            ui.add_space(16.0);
            if ui
                .button("Watch this battle")
                .named("watch-backdrop")
                .on_hover_text(title)
                .clicked()
            {
                shell.commands.queue(watch);
            }
        }
    });
    if let Some(((), path)) = picker.show(&window) {
        shell.open(path.display());
    }
}

/// Darkens the battle under the menu, so that the title can be read on any sky.
fn shade(ui: &Ui, menu: Rect) {
    let dark = |opacity| ui.palette().background.gamma_multiply(opacity);
    let stops = [
        (menu.left(), dark(0.9)),
        (menu.right() - 120.0, dark(0.7)),
        (menu.right() + 90.0, Color32::TRANSPARENT),
    ];
    let mut mesh = Mesh::default();
    for (x, colour) in stops {
        mesh.colored_vertex(egui::pos2(x, menu.top()), colour);
        mesh.colored_vertex(egui::pos2(x, menu.bottom()), colour);
    }
    for first in 0..mesh.vertices.len() as u32 - 2 {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    ui.painter().add(mesh);
}

fn masthead(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let title = RichText::new("Omenfall").font(widgets::serif(72.0));
    ui.label(title.color(ui.palette().accent)).named("title");
    ui.label(RichText::new("Every rule and every roll, explained").font(widgets::serif(20.0)));
    ui.add_space(16.0);
}

/// From right to left.
fn corner_buttons(ui: &mut Ui, shell: &mut Shell, picker: &mut FilePicker) {
    host::quit_button(ui, shell);
    for (page, name) in [
        (SettingsPage::Credits, "credits"),
        (SettingsPage::Settings, "settings"),
    ] {
        if ui.button(format!("{page:?}")).named(name).clicked() {
            shell.commands.insert_resource(page);
        }
    }
    if ui.key_button("Open…", Hotkey::Open, true) {
        picker.pick_file(
            (),
            "Open a level, save or replay",
            &shell.home.data("saves"),
        );
    }
    if ui.button("Profile").named("profile").clicked() {
        shell.go(Screen::Profile);
    }
}
