//! Plays effects and the ambience at the player's volumes.

use std::collections::HashMap;
use std::env;
use std::path::Path;
use std::time::Duration;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::audio::Volume;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_asset_loader::prelude::*;
use serde::{Deserialize, Serialize};

use super::Sound;
use super::synth::{self, Recipes};
use crate::client::Screen;
use crate::client::look::{embed, read_source};
use crate::client::settings::Settings;
use crate::client::shell::Shell;
use crate::files::{Document, built_in, storage};
use crate::jobs::message::Bytes;
use crate::jobs::{Job, Progress};

/// A battle asks for hundreds of blows a second, and they would merge into a roar.
const MIN_REPEAT_GAP: Duration = Duration::from_millis(70);
const MAX_AT_ONCE: usize = 12;

pub(super) fn plugin(app: &mut App) {
    embed(app, built_in(Recipes::PATH), "sounds");
    app.init_asset::<Recipes>()
        .register_asset_loader(RecipesLoader);
    app.configure_loading_state(
        LoadingStateConfig::new(Screen::Loading).load_collection::<SoundAssets>(),
    );
    app.add_systems(OnExit(Screen::Loading), start_synthesis);
    app.add_systems(
        Update,
        (
            finish_synthesis.run_if(resource_exists::<Synthesis>),
            play_effects.run_if(resource_exists::<Effects>),
            set_ambience_volume,
        ),
    );
}

pub(super) fn may_have_device() -> bool {
    let runtime = env::var_os("XDG_RUNTIME_DIR").unwrap_or_default();
    let servers = ["pulse", "pipewire-0"].map(|name| Path::new(&runtime).join(name));
    !cfg!(target_os = "linux")
        || storage::exists(Path::new("/dev/snd"))
        || servers.iter().any(|server| storage::exists(server))
        || ["PULSE_SERVER", "ALSA_CONFIG_PATH"]
            .iter()
            .any(|name| env::var_os(name).is_some())
}

#[derive(AssetCollection, Resource)]
struct SoundAssets {
    #[asset(path = "embedded://assets/sounds.ron.sounds")]
    recipes: Handle<Recipes>,
}

#[derive(TypePath)]
struct RecipesLoader;

impl AssetLoader for RecipesLoader {
    type Asset = Recipes;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Recipes> {
        Ok(Recipes::parse(&read_source(reader, context).await?)?)
    }

    fn extensions(&self) -> &[&str] {
        &["sounds"]
    }
}

/// WAV files.
#[derive(Serialize, Deserialize)]
struct Rendered {
    effects: Vec<(Sound, Bytes)>,
    ambience: Bytes,
}

/// Making the sounds takes longer than all the rest of the start, so the menu does not wait for it.
#[derive(Resource)]
struct Synthesis(Job<Rendered>);

#[derive(Resource)]
struct Effects(HashMap<Sound, Handle<AudioSource>>);

#[derive(Component)]
struct Ambience;

fn start_synthesis(
    mut commands: Commands,
    assets: Res<SoundAssets>,
    mut loaded: ResMut<Assets<Recipes>>,
) {
    if let Some(recipes) = loaded.remove(&assets.recipes) {
        commands.insert_resource(Synthesis(Job::spawn(recipes, render)));
    }
}

fn render(recipes: Recipes, _: &Progress) -> Rendered {
    let effects = recipes.render().into_iter();
    Rendered {
        effects: effects.map(|(sound, wav)| (sound, Bytes(wav))).collect(),
        ambience: Bytes(synth::ambience()),
    }
}

fn finish_synthesis(
    mut shell: Shell,
    mut synthesis: ResMut<Synthesis>,
    mut sources: ResMut<Assets<AudioSource>>,
) -> Result {
    let Some(rendered) = synthesis.0.poll(&shell.context()) else {
        return Ok(());
    };
    shell.commands.remove_resource::<Synthesis>();
    let Rendered { effects, ambience } = rendered?;
    let mut add = |Bytes(wav)| sources.add(AudioSource { bytes: wav.into() });
    shell.commands.spawn((
        Ambience,
        AudioPlayer(add(ambience)),
        PlaybackSettings::LOOP.paused(),
    ));
    let effects = effects.into_iter().map(|(sound, wav)| (sound, add(wav)));
    shell.commands.insert_resource(Effects(effects.collect()));
    Ok(())
}

fn play_effects(
    mut commands: Commands,
    mut requests: MessageReader<Sound>,
    effects: Res<Effects>,
    settings: Res<Settings>,
    players: Query<Option<&AudioSink>, (With<AudioPlayer>, Without<Ambience>)>,
    mut last_played: Local<HashMap<Sound, Instant>>,
) {
    // With no device a player never gets a sink, so counting those too keeps them from piling up.
    let mut playing = players
        .iter()
        .filter(|sink| sink.is_none_or(|sink| !sink.empty()))
        .count();
    for sound in requests.read() {
        let is_too_soon = last_played
            .get(sound)
            .is_some_and(|last| last.elapsed() < MIN_REPEAT_GAP);
        if let Some(source) = effects
            .0
            .get(sound)
            .filter(|_| !is_too_soon && playing < MAX_AT_ONCE)
        {
            let playback =
                PlaybackSettings::DESPAWN.with_volume(volume(settings.effects_volume_percent));
            commands.spawn((AudioPlayer(source.clone()), playback));
            last_played.insert(*sound, Instant::now());
            playing += 1;
        }
    }
}

fn set_ambience_volume(mut sink: Single<&mut AudioSink, With<Ambience>>, settings: Res<Settings>) {
    sink.set_volume(volume(settings.ambience_volume_percent));
    if settings.ambience_volume_percent == 0 {
        sink.pause()
    } else {
        sink.play()
    }
}

/// Squared, because the ear hears ratios and a linear slider would do all its work at one end.
fn volume(percent: u16) -> Volume {
    Volume::Linear((f32::from(percent.min(100)) / 100.0).powi(2))
}
