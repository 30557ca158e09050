//! The shared look: colours, type and icons, loaded once and handed to egui.

mod atlas;
mod icon;
mod loading;
mod palette;
mod realms;
mod style;
// A page may not read the fonts of the system.
#[cfg(not(target_family = "wasm"))]
mod system_fonts;

use std::sync::Arc;

use bevy::asset::AssetEventSystems;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
    egui,
};

use super::Pass;
use super::settings::{OpenMenu, Settings};
pub use icon::Icon;
use loading::{FontAsset, LookAssets, ThemeAsset};
#[cfg(feature = "sound")]
pub use loading::{embed, read_source};
pub use palette::{Palette, to_bevy};
pub use realms::RealmColours;
pub use style::{bold, sans, serif};

/// Every screen is laid out to fit this many points. A smaller window shows it smaller.
const LAYOUT: egui::Vec2 = egui::vec2(1280.0, 720.0);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(loading::plugin);
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(system_fonts::plugin);
    // Otherwise a glyph or an icon that is new to its atlas is missing for a frame.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    );
    app.add_systems(Startup, spawn_camera);
    app.add_systems(
        PreUpdate,
        style_contexts.run_if(resource_exists::<LookAssets>),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (fit_zoom, reset_side_colours).in_set(Pass::Prepare),
    );
}

/// The theme and settings, from anywhere that has an egui context.
pub trait Look {
    fn palette(&self) -> Palette;
    fn settings(&self) -> Arc<Settings>;
    /// Gives the palette's sides two realms' colours, or the theme's, for the rest of this frame.
    fn set_side_colours(&self, realms: Option<RealmColours>);
}

impl Look for egui::Context {
    fn palette(&self) -> Palette {
        self.data(|data| data.get_temp(egui::Id::NULL))
            .unwrap_or_default()
    }

    fn settings(&self) -> Arc<Settings> {
        self.data(|data| data.get_temp(egui::Id::NULL))
            .unwrap_or_default()
    }

    fn set_side_colours(&self, realms: Option<RealmColours>) {
        let mut palette = self.palette();
        palette.sides = realms.map_or(palette.theme_sides, |realms| palette.sides_of(realms));
        self.data_mut(|data| data.insert_temp(egui::Id::NULL, palette));
    }
}

fn reset_side_colours(mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>) {
    context.get_mut().set_side_colours(None);
}

/// A camera with none of the passes that a flat picture can do without.
pub fn flat_camera() -> impl Bundle {
    (
        Camera2d,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    )
}

/// One camera draws the sprites and then egui on top.
fn spawn_camera(mut commands: Commands, mut egui: ResMut<EguiGlobalSettings>) {
    egui.auto_create_primary_context = false;
    commands.spawn((flat_camera(), PrimaryEguiContext));
}

/// Marks a context that has its fonts.
#[derive(Component)]
struct Styled;

fn style_contexts(
    mut commands: Commands,
    mut contexts: Query<(Entity, &mut EguiContext, Has<Styled>)>,
    mut clear: ResMut<ClearColor>,
    settings: Res<Settings>,
    assets: Res<LookAssets>,
    themes: Res<Assets<ThemeAsset>>,
    fonts: Res<Assets<FontAsset>>,
) {
    let faces = [&assets.sans, &assets.bold, &assets.serif].map(|font| fonts.get(font));
    let (Some(loaded), [Some(sans), Some(bold), Some(serif)]) = (themes.get(&assets.theme), faces)
    else {
        return;
    };
    for (entity, mut context, is_styled) in &mut contexts {
        let context = context.get_mut();
        if !is_styled {
            context.set_fonts(style::fonts([sans, bold, serif].map(|face| face.0.clone())));
            OpenMenu::watch_for(context);
            commands.entity(entity).insert(Styled);
        }
        if !is_styled || settings.is_changed() {
            let palette = Palette::new(&loaded.theme, settings.colour_blind);
            clear.0 = to_bevy(palette.background);
            style::apply(context, &palette, &settings);
            context.data_mut(|data| {
                data.insert_temp(egui::Id::NULL, palette);
                data.insert_temp(egui::Id::NULL, Arc::new(settings.clone()));
            });
        }
    }
}

/// Applies the UI scale, but only as far as leaves every screen the room that it is laid out for.
fn fit_zoom(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    settings: Res<Settings>,
) {
    let context = context.get_mut();
    let window = context.viewport_rect().size() * context.zoom_factor();
    let room = (window / LAYOUT).min_elem();
    let zoom = settings.ui_scale().min(room).max(0.25);
    // Rounding in the window's size would otherwise make the zoom creep.
    if (zoom - context.zoom_factor()).abs() > 0.005 {
        context.set_zoom_factor(zoom);
    }
}
