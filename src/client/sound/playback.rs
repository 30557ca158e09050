//! Plays effects and the ambience at the player's volumes.

use std::collections::HashMap;
use std::env;
use std::path::Path;
use std::time::{Duration, Instant};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::audio::Volume;
use bevy::prelude::*;
use bevy_asset_loader::prelude::*;

use super::Sound;
use super::synth::{self, Recipes};
use crate::client::Screen;
use crate::client::look::{embed, read_source};
use crate::client::settings::Settings;
use crate::client::shell::{Job, Shell};
use crate::files::{Document, built_in};

/// A battle asks for hundreds of blows a second, and they would merge into a roar.
const MIN_REPEAT_GAP: Duration = Duration::from_millis(70);
const MAX_AT_ONCE: usize = 12;

pub(super) fn plugin(app: &mut App) {
    embed(app, built_in(Recipes::PATH), "sounds");
    app.init_asset::<Effects>()
        .register_asset_loader(EffectsLoader);
    app.configure_loading_state(
        LoadingStateConfig::new(Screen::Loading).load_collection::<SoundAssets>(),
    );
    app.add_systems(OnExit(Screen::Loading), |mut commands: Commands| {
        commands.insert_resource(AmbienceJob(Job::spawn(|_| synth::ambience())));
    });
    app.add_systems(
        Update,
        (
            start_ambience.run_if(resource_exists::<AmbienceJob>),
            play_effects.run_if(resource_exists::<SoundAssets>),
            set_ambience_volume,
        ),
    );
}

pub(super) fn may_have_device() -> bool {
    let runtime = env::var_os("XDG_RUNTIME_DIR").unwrap_or_default();
    let servers = ["pulse", "pipewire-0"].map(|name| Path::new(&runtime).join(name));
    !cfg!(target_os = "linux")
        || Path::new("/dev/snd").exists()
        || servers.iter().any(|server| server.exists())
        || ["PULSE_SERVER", "ALSA_CONFIG_PATH"]
            .iter()
            .any(|name| env::var_os(name).is_some())
}

#[derive(AssetCollection, Resource)]
struct SoundAssets {
    #[asset(path = "embedded://assets/sounds.ron.sounds")]
    effects: Handle<Effects>,
}

#[derive(Asset, TypePath)]
struct Effects(HashMap<Sound, Handle<AudioSource>>);

/// Synthesises every recipe of a file.
#[derive(TypePath)]
struct EffectsLoader;

impl AssetLoader for EffectsLoader {
    type Asset = Effects;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Effects> {
        let recipes = Recipes::parse(&read_source(reader, context).await?)?;
        let add = |(sound, wav): (Sound, Vec<u8>)| {
            let source = AudioSource { bytes: wav.into() };
            (
                sound,
                context.add_labeled_asset(format!("{sound:?}"), source),
            )
        };
        Ok(Effects(recipes.render().into_iter().map(add).collect()))
    }

    fn extensions(&self) -> &[&str] {
        &["sounds"]
    }
}

/// The ambience is longer than all the effects together, so the menu does not wait for it.
#[derive(Resource)]
struct AmbienceJob(Job<Vec<u8>>);

#[derive(Component)]
struct Ambience;

fn start_ambience(
    mut shell: Shell,
    mut job: ResMut<AmbienceJob>,
    mut sources: ResMut<Assets<AudioSource>>,
) -> Result {
    let Some(wav) = job.0.poll(&shell.context()) else {
        return Ok(());
    };
    shell.commands.remove_resource::<AmbienceJob>();
    let player = AudioPlayer(sources.add(AudioSource { bytes: wav?.into() }));
    shell
        .commands
        .spawn((Ambience, player, PlaybackSettings::LOOP.paused()));
    Ok(())
}

fn play_effects(
    mut commands: Commands,
    mut requests: MessageReader<Sound>,
    assets: Res<SoundAssets>,
    loaded: Res<Assets<Effects>>,
    settings: Res<Settings>,
    players: Query<Option<&AudioSink>, (With<AudioPlayer>, Without<Ambience>)>,
    mut last_played: Local<HashMap<Sound, Instant>>,
) {
    let Some(effects) = loaded.get(&assets.effects) else {
        return;
    };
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
