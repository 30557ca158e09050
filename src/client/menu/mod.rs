//! The title menu, over a battle. Each mode adds its own entries.

mod bookmark;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::egui::{
    Align, Button, Color32, Label, Layout, Margin, Mesh, Rect, RichText, ScrollArea, Ui, UiBuilder,
    vec2,
};

use super::battle::Backdrop;
use super::settings::Sheet;
use super::shell::Leave;
use crate::client::prelude::*;
pub use crate::files::Bookmark;

const COLUMN_WIDTH: f32 = 470.0;
/// About what the title and the cards take. A taller window centres them.
const COLUMN_HEIGHT: f32 = 680.0;
const MARGIN: f32 = 24.0;
/// Tests that only pass through the menu set this, to spare a software renderer the battle.
const NO_BACKDROP: &str = "OMENFALL_NO_BACKDROP";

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
        pitch: "Raise an army from 120 units, and see all that a move will do.",
    },
    ModeCard {
        mode: Screen::Battle,
        icon: Icon("crossed-swords"),
        title: "Battle",
        pitch: "Script two armies and watch them fight. Every wound is explained.",
    },
    ModeCard {
        mode: Screen::War,
        icon: Icon("rolling-dices"),
        title: "War table",
        pitch: "Run a tabletop war, and know the odds before anyone rolls.",
    },
    ModeCard {
        mode: Screen::Campaign,
        icon: Icon("stone-throne"),
        title: "Campaign",
        pitch: "Design a god, rule a realm, and settle fights by battle, dice or chess.",
    },
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MenuEntries>()
        .add_plugins(bookmark::plugin);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen).run_if(in_state(Screen::Menu)),
    );
    if std::env::var_os(NO_BACKDROP).is_none() {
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
    /// Lowest first. The first is the card's main button.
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

fn show(
    mut shell: Shell,
    entries: Res<MenuEntries>,
    bookmark: Res<Bookmark>,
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
            continue_row(ui, &mut shell, &bookmark);
            for card in &CARDS {
                if let Some(entry) = mode_card(ui, card, &entries.0) {
                    shell.commands.queue(entry.start);
                }
            }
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

fn continue_row(ui: &mut Ui, shell: &mut Shell, bookmark: &Bookmark) {
    let Some((label, file)) = bookmark.place() else {
        return;
    };
    ui.horizontal(|ui| {
        if ui
            .add(widgets::primary(ui, "Continue").min_size(vec2(140.0, 36.0)))
            .named("continue")
            .clicked()
        {
            shell.open(file.display());
        }
        ui.add(Label::new(label).truncate());
    });
}

fn mode_card(ui: &mut Ui, card: &ModeCard, entries: &[MenuEntry]) -> Option<MenuEntry> {
    let palette = ui.palette();
    let frame = widgets::card(ui)
        .fill(palette.panel.gamma_multiply(0.94))
        .inner_margin(Margin::symmetric(14, 11))
        .stroke((1.0, palette.line));
    let mut entries = entries.iter().filter(|entry| entry.mode == card.mode);
    let mut chosen = None;
    let mut offer = |ui: &mut Ui, entry: &MenuEntry, button: Button| {
        let button = ui.add(button).named(format_args!("menu:{}", entry.name));
        if button.on_hover_text(entry.hint).clicked() {
            chosen = Some(*entry);
        }
    };
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
        ui.horizontal(|ui| {
            card.icon.show(ui, 32.0, palette.text);
            ui.title(card.title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if let Some(main) = entries.next() {
                    offer(
                        ui,
                        main,
                        widgets::primary(ui, main.label).min_size(vec2(170.0, 32.0)),
                    );
                }
            });
        });
        ui.label(RichText::new(card.pitch).size(13.0).weak());
        ui.add_space(2.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().interact_size.y = 26.0;
        ui.horizontal_wrapped(|ui| {
            for entry in entries {
                let button = Button::new(RichText::new(entry.label).size(13.0));
                offer(ui, entry, button.wrap_mode(egui::TextWrapMode::Extend));
            }
        });
    });
    chosen
}

/// From right to left.
fn corner_buttons(ui: &mut Ui, shell: &mut Shell, picker: &mut FilePicker) {
    if ui.button("Quit").clicked() {
        shell.commands.write_message(Leave::Quit);
    }
    for (page, name) in [(Sheet::Credits, "credits"), (Sheet::Settings, "settings")] {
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
}
