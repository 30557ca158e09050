//! The loading state, which reads the theme through `files` and then shows the menu.

use std::path::{Path, PathBuf};

use bevy::asset::io::Reader;
use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use bevy_asset_loader::prelude::*;

use crate::client::Screen;
use crate::client::shell::Toast;
use crate::files::{Home, LoadError, Notice, Theme};

pub(super) fn plugin(app: &mut App) {
    let home = app.world().resource::<Home>().clone();
    // The asset server needs a path to ask for. What lies behind it is for `files` to find.
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    registry.insert_asset(PathBuf::new(), Path::new("look.theme"), b"");
    app.init_asset::<ThemeAsset>()
        .register_asset_loader(ThemeLoader { home });
    app.insert_resource(ClearColor(Color::BLACK));
    app.add_loading_state(
        LoadingState::new(Screen::Loading)
            .continue_to_state(Screen::Menu)
            .load_collection::<LookAssets>(),
    );
    app.add_systems(OnExit(Screen::Loading), announce_notices);
}

#[derive(AssetCollection, Resource)]
pub(super) struct LookAssets {
    #[asset(path = "embedded://look.theme")]
    pub theme: Handle<ThemeAsset>,
}

/// A broken user file becomes a notice, because a failed asset would stall the loading state.
#[derive(Asset, TypePath)]
pub(super) struct ThemeAsset {
    pub theme: Theme,
    notices: Vec<Notice>,
}

#[derive(TypePath)]
struct ThemeLoader {
    home: Home,
}

impl AssetLoader for ThemeLoader {
    type Asset = ThemeAsset;
    type Settings = ();
    type Error = LoadError;

    async fn load(
        &self,
        _: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<ThemeAsset, LoadError> {
        let mut notices = Vec::new();
        let theme = Theme::load(&self.home, &mut notices)?;
        Ok(ThemeAsset { theme, notices })
    }

    fn extensions(&self) -> &[&str] {
        &["theme"]
    }
}

fn announce_notices(themes: Res<Assets<ThemeAsset>>, mut toasts: MessageWriter<Toast>) {
    toasts.write_batch(
        themes
            .iter()
            .flat_map(|(_, loaded)| &loaded.notices)
            .map(Toast::from),
    );
}
