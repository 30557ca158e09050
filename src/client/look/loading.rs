//! The loading state: the theme, the fonts and the figures' parts arrive as Bevy assets, off the frame
//! thread, and then the menu shows.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::asset::{AssetLoader, LoadContext, UntypedAssetLoadFailedEvent};
use bevy::prelude::*;
use bevy_asset_loader::prelude::*;
use bevy_egui::egui::FontData;

use crate::battle::look::{FigureLibrary, FiguresFile};
use crate::client::Screen;
use crate::client::shell::Toast;
use crate::files::{Document, Home, Notice, Source, Theme, built_in};

const FONTS: [(&str, &[u8]); 3] = [
    ("fonts/sans.ttf", notosans::REGULAR_TTF),
    ("fonts/bold.ttf", notosans::BOLD_TTF),
    (
        "fonts/serif.otf",
        include_bytes!("../../../assets/fonts/LibertinusSerif-Regular.otf"),
    ),
];

pub(super) fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    for (path, bytes) in FONTS {
        registry.insert_asset(PathBuf::new(), Path::new(path), bytes);
    }
    embed(app, built_in(Theme::PATH), "theme");
    embed(app, FigureLibrary::sources(), "figures");

    let home = app.world().resource::<Home>().clone();
    app.init_asset::<ThemeAsset>()
        .register_asset_loader(ThemeLoader { home });
    app.init_asset::<FontAsset>()
        .register_asset_loader(FontLoader);
    app.init_asset::<FiguresAsset>()
        .register_asset_loader(FiguresLoader);

    app.insert_resource(ClearColor(Color::BLACK));
    app.add_loading_state(
        LoadingState::new(Screen::Loading)
            .continue_to_state(Screen::Menu)
            .load_collection::<LookAssets>(),
    );
    app.add_systems(Update, exit_on_failure.run_if(in_state(Screen::Loading)));
    app.add_systems(OnExit(Screen::Loading), (announce_notices, install_figures));
}

#[derive(AssetCollection, Resource)]
pub(super) struct LookAssets {
    #[asset(path = "embedded://assets/theme.ron.theme")]
    pub theme: Handle<ThemeAsset>,
    #[asset(path = "embedded://fonts/sans.ttf")]
    pub sans: Handle<FontAsset>,
    #[asset(path = "embedded://fonts/bold.ttf")]
    pub bold: Handle<FontAsset>,
    #[asset(path = "embedded://fonts/serif.otf")]
    pub serif: Handle<FontAsset>,
    #[asset(path = "embedded://assets/figures", collection(typed))]
    figures: Vec<Handle<FiguresAsset>>,
}

/// Offers built-in files to the asset server. It picks a loader by extension, and ours are all RON,
/// so `kind` is added to each name: `embedded://assets/theme.ron.theme`.
pub fn embed(app: &App, files: impl IntoIterator<Item = Source>, kind: &str) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    for Source { name, text } in files {
        let path = format!("{name}.{kind}");
        registry.insert_asset(
            PathBuf::new(),
            Path::new(&path),
            text.into_owned().into_bytes(),
        );
    }
}

/// For a loader: the file that [`embed`] offered, under its own name.
pub async fn read_source(reader: &mut dyn Reader, context: &LoadContext<'_>) -> Result<Source> {
    // The same name on every system, whichever way its slashes lean.
    let name = context.path().path().with_extension("");
    let name = name.to_string_lossy().replace('\\', "/");
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await?;
    Ok(Source::new(name, String::from_utf8(bytes)?))
}

/// A broken user file becomes a notice, because a failed asset would end the game.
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
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ThemeAsset> {
        let mut theme = Theme::parse(&read_source(reader, context).await?)?;
        let mut notices = Vec::new();
        theme.merge_own(&self.home, &mut notices);
        Ok(ThemeAsset { theme, notices })
    }

    fn extensions(&self) -> &[&str] {
        &["theme"]
    }
}

#[derive(Asset, TypePath)]
pub(super) struct FontAsset(pub Arc<FontData>);

#[derive(TypePath)]
struct FontLoader;

impl AssetLoader for FontLoader {
    type Asset = FontAsset;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<FontAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(FontAsset(Arc::new(FontData::from_owned(bytes))))
    }

    fn extensions(&self) -> &[&str] {
        &["ttf", "otf"]
    }
}

#[derive(Asset, TypePath)]
struct FiguresAsset {
    name: String,
    file: FiguresFile,
}

#[derive(TypePath)]
struct FiguresLoader;

impl AssetLoader for FiguresLoader {
    type Asset = FiguresAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<FiguresAsset> {
        let source = read_source(reader, context).await?;
        Ok(FiguresAsset {
            file: FiguresFile::parse(&source)?,
            name: source.name,
        })
    }

    fn extensions(&self) -> &[&str] {
        &["figures"]
    }
}

/// The loading state would otherwise wait for ever.
fn exit_on_failure(
    mut failures: MessageReader<UntypedAssetLoadFailedEvent>,
    mut exit: MessageWriter<AppExit>,
) {
    for failure in failures.read() {
        error!("{}", failure.error);
        exit.write(AppExit::error());
    }
}

fn announce_notices(themes: Res<Assets<ThemeAsset>>, mut toasts: MessageWriter<Toast>) {
    let notices = themes.iter().flat_map(|(_, loaded)| &loaded.notices);
    toasts.write_batch(notices.map(Toast::from));
}

/// Figures are drawn on threads that have no `World`, so the parts leave it for the library.
fn install_figures(assets: Res<LookAssets>, mut files: ResMut<Assets<FiguresAsset>>) {
    let loaded = assets
        .figures
        .iter()
        .filter_map(|handle| files.remove(handle));
    FigureLibrary::install(loaded.map(|asset| (asset.name, asset.file)).collect());
}
