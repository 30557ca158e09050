//! The title menu. Each mode adds its own entries.

mod backdrop;
mod bookmark;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::settings::Sheet;
use super::shell::Leave;
use crate::client::prelude::*;
pub use crate::files::Bookmark;

const PAGE: egui::Vec2 = vec2(1232.0, 680.0);
const CARD_HEIGHT: f32 = 420.0;

struct ModeCard {
    mode: Screen,
    icon: Icon<'static>,
    title: &'static str,
    pitch: &'static str,
}

const CARDS: [ModeCard; 4] = [
    ModeCard {
        mode: Screen::Chess,
        icon: Icon("chess-knight"),
        title: "Chess",
        pitch: "Raise an army from 120 units and break the enemy’s morale. See all that a move will do before you make it.",
    },
    ModeCard {
        mode: Screen::Battle,
        icon: Icon("crossed-swords"),
        title: "Battle",
        pitch: "Place and script two armies, then watch them fight. Click any soldier for the rolls behind every wound.",
    },
    ModeCard {
        mode: Screen::War,
        icon: Icon("rolling-dices"),
        title: "War table",
        pitch: "Run a tabletop war with dice pools, weather and a history, and know the odds before anyone rolls.",
    },
    ModeCard {
        mode: Screen::Campaign,
        icon: Icon("stone-throne"),
        title: "Campaign",
        pitch: "Design a god and rule a realm. Give your orders in secret, and settle each fight by battle, dice or chess.",
    },
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MenuEntries>()
        .add_plugins(bookmark::plugin);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen).run_if(in_state(Screen::Menu)),
    );
}

/// A button on a mode's card.
#[derive(Clone, Copy)]
pub struct MenuEntry {
    pub mode: Screen,
    /// Lowest first. The first is the card's main button.
    pub order: u8,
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

fn show(
    mut shell: Shell,
    entries: Res<MenuEntries>,
    bookmark: Res<Bookmark>,
    mut picker: Local<FilePicker>,
) {
    let mut window = widgets::whole_window(&shell.context());
    backdrop::paint(window.painter(), window.max_rect());
    let page = Rect::from_center_size(window.max_rect().center(), PAGE);
    window.scope_builder(UiBuilder::new().max_rect(page), |ui| {
        masthead(ui);
        ui.spacing_mut().item_spacing.x = 16.0;
        ui.columns(CARDS.len(), |columns| {
            for (ui, card) in columns.iter_mut().zip(&CARDS) {
                if let Some(entry) = mode_card(ui, card, &entries.0) {
                    shell.commands.queue(entry.start);
                }
            }
        });
        ui.add_space(14.0);
        footer(ui, &mut shell, &bookmark, &mut picker);
    });
    if let Some(((), path)) = picker.show(&window) {
        shell.open(path.display());
    }
}

fn masthead(ui: &mut Ui) {
    ui.vertical_centered(|ui| {
        ui.add_space(20.0);
        ui.label(
            RichText::new("Omenfall")
                .font(widgets::serif(88.0))
                .color(ui.palette().accent),
        );
        ui.label(RichText::new("Every rule and every roll, explained").font(widgets::serif(21.0)));
        ui.add_space(34.0);
    });
}

fn mode_card(ui: &mut Ui, card: &ModeCard, entries: &[MenuEntry]) -> Option<MenuEntry> {
    let palette = ui.palette();
    let frame = widgets::card(ui)
        .inner_margin(20)
        .stroke((1.0, palette.line));
    let mut chosen = None;
    frame.show(ui, |ui| {
        ui.set_height(CARD_HEIGHT - 42.0);
        ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
        ui.vertical_centered(|ui| {
            card.icon.show(ui, 72.0, palette.text);
            ui.title(card.title);
            ui.weak(card.pitch);
        });
        ui.add_space(4.0);
        let mut button = |ui: &mut Ui, entry: &MenuEntry, button: Button, height: f32| {
            if ui
                .add_sized([ui.available_width(), height], button)
                .on_hover_text(entry.hint)
                .clicked()
            {
                chosen = Some(*entry);
            }
        };
        let entries: Vec<_> = entries
            .iter()
            .filter(|entry| entry.mode == card.mode)
            .collect();
        let Some((main, others)) = entries.split_first() else {
            return;
        };
        button(ui, main, widgets::primary(ui, main.label), 38.0);
        let per_row = if others.len() > 3 { 2 } else { 1 };
        for row in others.chunks(per_row) {
            ui.columns(row.len(), |columns| {
                for (ui, entry) in columns.iter_mut().zip(row) {
                    button(ui, entry, Button::new(entry.label), 30.0);
                }
            });
        }
    });
    chosen
}

fn footer(ui: &mut Ui, shell: &mut Shell, bookmark: &Bookmark, picker: &mut FilePicker) {
    ui.spacing_mut().item_spacing.x = 8.0;
    ui.spacing_mut().interact_size.y = 34.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Quit").clicked() {
                shell.commands.write_message(Leave::Quit);
            }
            for page in [Sheet::Credits, Sheet::Settings] {
                if ui.button(format!("{page:?}")).clicked() {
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
            if let Some((label, file)) = bookmark.place() {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if ui
                        .add(widgets::primary(ui, "Continue").min_size(vec2(140.0, 0.0)))
                        .clicked()
                    {
                        shell.open(file.display());
                    }
                    ui.add(egui::Label::new(label).truncate());
                });
            }
        });
    });
}
