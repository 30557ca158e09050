//! Makes every sound from a few kinds of voice, so that the game ships no recordings.

use std::collections::HashMap;

use bevy::prelude::{Asset, TypePath};
use fundsp::prelude32::{
    AudioUnit, Wave, bandpass_hz, brown, lfo, lowpass_hz, lowpass_q, noise, pass, sine, sine_hz,
    soft_saw_hz,
};
use serde::{Deserialize, Serialize};

use super::Sound;
use crate::files::Document;

const SAMPLE_RATE: u32 = 32_000;

#[derive(Asset, TypePath, Serialize, Deserialize)]
#[serde(rename = "Sounds", deny_unknown_fields)]
pub struct Recipes {
    #[serde(rename = "version")]
    _version: u32,
    sounds: HashMap<Sound, Vec<Note>>,
}

impl Document for Recipes {
    const KIND: &'static str = "Sounds";
}

/// Times are in seconds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    voice: Voice,
    #[serde(default)]
    start: f32,
    #[serde(default)]
    swell: f32,
    length: f32,
    /// The peak, where 1 is as loud as can be.
    level: f32,
}

/// Pitches are in hertz.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Voice {
    Glide(f32, f32),
    Bell(f32),
    Brass(f32),
    Hiss(f32),
    Rumble(f32),
}

impl Recipes {
    pub const PATH: &str = "assets/sounds.ron";

    /// Each sound as a WAV file.
    pub fn render(&self) -> Vec<(Sound, Vec<u8>)> {
        self.sounds
            .iter()
            .map(|(&sound, notes)| (sound, wav(&mix(notes))))
            .collect()
    }
}

fn mix(notes: &[Note]) -> Vec<f32> {
    let mut mixed = Vec::new();
    for note in notes {
        let (start, samples) = ((note.start * SAMPLE_RATE as f32) as usize, note.render());
        mixed.resize(mixed.len().max(start + samples.len()), 0.0);
        for (sum, sample) in mixed[start..].iter_mut().zip(samples) {
            *sum += sample;
        }
    }
    mixed
}

impl Note {
    fn render(&self) -> Vec<f32> {
        /// Any shorter, and the start of a note is heard as a click.
        const MIN_SWELL: f32 = 0.002;
        let (swell, length) = (self.swell.max(MIN_SWELL), self.length);
        let mut tone: Box<dyn AudioUnit> = match self.voice {
            Voice::Glide(from, to) => {
                Box::new(lfo(move |time| from * (to / from).powf(time / length)) >> sine())
            }
            // The overtones of a struck bar.
            Voice::Bell(pitch) => Box::new(
                sine_hz(pitch) + sine_hz(pitch * 2.76) * 0.35 + sine_hz(pitch * 5.4) * 0.12,
            ),
            Voice::Brass(pitch) => Box::new(
                (soft_saw_hz(pitch) + soft_saw_hz(pitch * 1.004)) >> lowpass_hz(pitch * 5.0, 1.0),
            ),
            Voice::Hiss(pitch) => Box::new(noise() >> bandpass_hz(pitch, 1.5)),
            Voice::Rumble(pitch) => Box::new(noise() >> lowpass_hz(pitch, 0.8)),
        };
        let mut wave = Wave::render(SAMPLE_RATE.into(), length.into(), tone.as_mut());
        for (index, sample) in wave.channel_mut(0).iter_mut().enumerate() {
            let time = index as f32 / SAMPLE_RATE as f32;
            *sample *= (time / swell).min(((length - time) / (length - swell)).powi(3));
        }
        wave.normalize();
        wave.amplify(self.level);
        wave.remove_channel(0)
    }
}

/// Wind over a low drone, as a WAV file that loops without a seam.
pub fn ambience() -> Vec<u8> {
    const SECONDS: usize = 24;
    const OVERLAP: usize = SAMPLE_RATE as usize * 2;
    let gusts = lfo(|time| 330.0 + 150.0 * (time * 0.52).sin() + 80.0 * (time * 1.31).sin());
    let wind = brown() >> (pass() | gusts) >> lowpass_q(1.6);
    let drone = (sine_hz(73.5) + sine_hz(110.0) * 0.6 + sine_hz(110.5) * 0.4) * 0.05;
    let mut wave = Wave::render(SAMPLE_RATE.into(), SECONDS as f64, &mut (wind + drone));
    wave.normalize();
    wave.amplify(0.6);
    let mut samples = wave.remove_channel(0);
    let tail = samples.split_off(samples.len() - OVERLAP);
    for (index, (head, tail)) in samples.iter_mut().zip(tail).enumerate() {
        let share = index as f32 / OVERLAP as f32;
        *head = *head * share.sqrt() + tail * (1.0 - share).sqrt();
    }
    wav(&samples)
}

/// Mono, 16 bits. fundsp's own writer comes only with a whole library of decoders.
fn wav(samples: &[f32]) -> Vec<u8> {
    let size = samples.len() as u32 * 2;
    let format = [16, 0x0001_0001, SAMPLE_RATE, SAMPLE_RATE * 2, 0x0010_0002].map(u32::to_le_bytes);
    let mut file = [
        b"RIFF",
        &(size + 36).to_le_bytes()[..],
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &size.to_le_bytes(),
    ]
    .concat();
    file.extend(
        samples
            .iter()
            .flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes()),
    );
    file
}

#[cfg(test)]
mod tests {
    use bevy::audio::{AudioSource, Decodable};
    use strum::IntoEnumIterator;

    use super::*;
    use crate::files::built_in;

    #[test]
    fn every_sound_is_audible_ends_in_silence_and_never_clips() {
        let recipes = Recipes::parse(&built_in(Recipes::PATH).unwrap()).unwrap();
        let rendered: HashMap<_, _> = recipes.render().into_iter().collect();
        for sound in Sound::iter() {
            let source = AudioSource {
                bytes: rendered[&sound].clone().into(),
            };
            let samples: Vec<f32> = source.decoder().collect();
            let peak = samples
                .iter()
                .fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
            assert!((0.1..0.99).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(
                samples.last().unwrap().abs() < 0.01,
                "{sound:?} ends in a click"
            );
        }
    }
}
