//! The dialog that opens over any screen: settings, keys and credits.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Grid, Layout, RichText, Slider, Ui, vec2};

use super::hotkeys::KeyGroup;
use super::keys_page::KeysPage;
use super::{Hotkey, Settings};
use crate::client::host;
use crate::client::look::Look;
use crate::client::shell::Shell;
use crate::client::shell::report::Named;
use crate::client::sound::Sound;
use crate::client::widgets::{self, Widgets};
use crate::client::{Pass, Screen};

const SIZE: egui::Vec2 = vec2(600.0, 424.0);

const CREDITS: [(&str, &str); 4] = [
    (
        "Rules",
        "Omenfall follows the rules of Chess Evolved Online, Dominions 5 and Fantasy War Sim, as their \
         players have written them down. It is not affiliated with those games or their makers, and \
         holds none of their art, text or code.",
    ),
    (
        "Icons",
        "By Lorc, Delapouite, Skoll, Cathelineau, Caro Asercion, DarkZaitzev and sbed, from \
         game-icons.net, under CC BY 3.0. They are recoloured and outlined here.",
    ),
    (
        "Type",
        "Libertinus Serif, by the Libertinus Project Authors, and Noto Sans, by Google, under the SIL \
         Open Font License 1.1. Symbols come from the fonts that egui bundles.",
    ),
    (
        "Code",
        "Made with Bevy and egui. Omenfall is free software, under the MIT or Apache 2.0 licence.",
    ),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (answer_keys, show.run_if(resource_exists::<SettingsPage>))
            .chain()
            .in_set(Pass::Overlay),
    );
}

/// The open page. The dialog is closed when this resource is absent.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingsPage {
    Settings,
    Keys,
    Credits,
}

fn answer_keys(mut shell: Shell, mut settings: ResMut<Settings>) {
    let context = shell.context();
    if Hotkey::FullScreen.take_press(&context) {
        settings.full_screen ^= true;
    }
    for (hotkey, page) in [
        (Hotkey::Settings, SettingsPage::Settings),
        (Hotkey::Keys, SettingsPage::Keys),
    ] {
        if hotkey.take_press(&context) {
            shell.commands.insert_resource(page);
        }
    }
}

fn show(
    mut shell: Shell,
    mut shown: ResMut<SettingsPage>,
    mut settings: ResMut<Settings>,
    screen: Res<State<Screen>>,
    mut keys: Local<KeysPage>,
) {
    if shown.is_added() {
        *keys = KeysPage::default();
        keys.group = match screen.get() {
            Screen::Chess => KeyGroup::Chess,
            Screen::Battle => KeyGroup::Battle,
            Screen::War => KeyGroup::War,
            Screen::Campaign => KeyGroup::Campaign,
            Screen::Loading | Screen::Menu | Screen::Profile => KeyGroup::Everywhere,
        };
    }
    let mut edited = settings.clone();
    let stays_open = widgets::dialog(&shell.context(), "Omenfall", SIZE.x, |ui| {
        let pages = [
            SettingsPage::Settings,
            SettingsPage::Keys,
            SettingsPage::Credits,
        ];
        ui.choice(
            "sheet",
            &mut *shown,
            pages.map(|page| (page, format!("{page:?}"))),
        );
        ui.separator();
        ui.allocate_ui(SIZE, |ui| {
            ui.set_min_size(SIZE);
            match *shown {
                SettingsPage::Settings => options(ui, &mut edited, &mut shell),
                SettingsPage::Keys => keys.show(ui, &mut edited),
                SettingsPage::Credits => credits(ui),
            }
        });
        !footer(ui, &mut edited, &mut shell)
    });
    settings.set_if_neq(edited);
    if stays_open != Some(true) {
        shell.commands.remove_resource::<SettingsPage>();
    }
}

fn options(ui: &mut Ui, settings: &mut Settings, shell: &mut Shell) {
    let percents =
        |values: &'static [u16]| values.iter().map(|&value| (value, format!("{value}%")));
    Grid::new("options")
        .num_columns(2)
        .spacing([24.0, 8.0])
        .show(ui, |ui| {
            ui.label("UI scale");
            ui.choice(
                "ui-scale",
                &mut settings.ui_scale_percent,
                percents(&[75, 100, 125, 150, 175, 200]),
            );
            ui.end_row();
            ui.label("Animation speed");
            ui.choice(
                "animation-speed",
                &mut settings.animation_speed_percent,
                percents(&[50, 100, 150, 200, 400]),
            );
            ui.end_row();
            ui.label("Effects volume");
            if ui
                .add(Slider::new(&mut settings.effects_volume_percent, 0..=100).suffix("%"))
                .drag_stopped()
            {
                shell.play(Sound::Move);
            }
            ui.end_row();
            ui.label("Ambience volume");
            ui.add(Slider::new(&mut settings.ambience_volume_percent, 0..=100).suffix("%"));
            ui.end_row();
        });
    ui.separator();
    let switches = [
        (
            "full-screen",
            &mut settings.full_screen,
            "Full screen",
            format!("{} switches it too", Hotkey::FullScreen.keys(ui)),
        ),
        (
            "reduced-motion",
            &mut settings.reduced_motion,
            "Reduced motion",
            "Nothing glides, flashes, pulses or shakes".into(),
        ),
        (
            "colour-blind",
            &mut settings.colour_blind,
            "Colour-blind palette",
            "Blue, orange and yellow replace green, red and pink".into(),
        ),
        (
            "blood",
            &mut settings.blood,
            "Blood",
            "Wounds in battle stain the ground".into(),
        ),
        (
            "low-quality",
            &mut settings.low_quality,
            "Lower quality",
            "Plainer battles, for a machine with no graphics card".into(),
        ),
        (
            "hand-over",
            &mut settings.hand_over,
            "Hand-over screen",
            "Covers secret choices while players change seats".into(),
        ),
        (
            "confirm-moves",
            &mut settings.confirm_moves,
            "Confirm chess moves",
            "Takes a second click, unless time is short".into(),
        ),
    ];
    Grid::new("switches")
        .num_columns(2)
        .spacing([24.0, 6.0])
        .show(ui, |ui| {
            for (name, value, label, detail) in switches {
                ui.checkbox(value, label).named(name);
                ui.weak(detail);
                ui.end_row();
            }
        });
    ui.add_space(6.0);
    if ui.zoom_factor() < settings.ui_scale() - 0.01 {
        let fitted = ui.zoom_factor() * 100.0;
        let text =
            format!("This window has room for a UI scale of {fitted:.0}%. Enlarge it for more.");
        ui.label(RichText::new(text).color(ui.palette().accent));
    }
    if !cfg!(feature = "sound") {
        ui.caption(
            "This copy was built without sound. Install it with `--features sound` to hear it.",
        );
    }
}

fn credits(ui: &mut Ui) {
    for (heading, text) in CREDITS {
        ui.section(heading);
        ui.label(text);
        ui.add_space(8.0);
    }
}

/// Returns whether Done was pressed.
fn footer(ui: &mut Ui, settings: &mut Settings, shell: &mut Shell) -> bool {
    let row = ui.horizontal(|ui| {
        if ui.button("Reset to defaults").clicked() {
            *settings = Settings {
                window: settings.window,
                ..default()
            };
        }
        host::my_files_button(ui, shell);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.primary_button("Done").named("close").clicked()
        })
        .inner
    });
    row.inner
}
