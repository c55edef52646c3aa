//! Turns an effect's layers into a `DS` lump: at its loudness, centred, unclipped and small.

use libm::{sinf, tanhf};
use sector0_sound::{SILENCE, write_effect};

use super::Effect;
use super::layer::rms;
use crate::graphics::noise::ease;

/// Loudness is measured over a twentieth of a second.
const MOMENTS_PER_SECOND: usize = 20;
/// Peaks are bent from here on, so that they never pass the ceiling.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.95;
/// A tail is cut off where it has fallen to this share of the loudness.
const TAIL: f32 = 0.06;
const FADE_SECONDS: f32 = 0.012;
/// The values on each side of silence that a sample may take.
const STEPS: f32 = 24.0;

pub fn lump(effect: &Effect) -> Vec<u8> {
    let mut mix = Vec::new();
    for (seed, layer) in (u32::from(effect.name.as_bytes()[0]) * 16..).zip(&effect.layers) {
        layer.add_to(&mut mix, effect.rate.into(), seed);
    }
    let mut wave = levelled(&mix, effect);
    trim(&mut wave, effect);
    centre(&mut wave);
    write_effect(effect.rate, &Vec::from_iter(wave.into_iter().map(quantise)))
}

/// Limiting takes some of the gain back, so that is found in a few rounds.
fn levelled(mix: &[f32], effect: &Effect) -> Vec<f32> {
    let moment = (usize::from(effect.rate) / MOMENTS_PER_SECOND).min(mix.len());
    let (mut wave, mut gain) = (mix.to_vec(), 1.0);
    for _ in 0..4 {
        let loudest = wave.windows(moment).step_by(moment / 4).map(rms).fold(0.0, f32::max);
        gain *= effect.loudness / loudest;
        wave = mix.iter().map(|sample| limit(sample * gain)).collect();
    }
    wave
}

fn limit(sample: f32) -> f32 {
    let (over, room) = (sample.abs() - KNEE, CEILING - KNEE);
    if over > 0.0 { (KNEE + room * tanhf(over / room)).copysign(sample) } else { sample }
}

fn trim(wave: &mut Vec<f32>, effect: &Effect) {
    let last = wave.iter().rposition(|sample| sample.abs() > TAIL * effect.loudness);
    wave.truncate(last.map_or(0, |last| last + 1));
    let fade = FADE_SECONDS * f32::from(effect.rate);
    for (from_end, sample) in wave.iter_mut().rev().enumerate() {
        *sample *= ease(0.0, fade, from_end as f32);
    }
}

/// Takes the mean away as half a sine, which leaves the ends at zero.
fn centre(wave: &mut [f32]) {
    use std::f32::consts::PI;
    let length = wave.len() as f32;
    let height = wave.iter().sum::<f32>() / length * PI / 2.0;
    for (n, sample) in wave.iter_mut().enumerate() {
        *sample -= height * sinf(PI * n as f32 / length);
    }
}

/// Step `n` is at `n + n * n * spread`: 1 apart near silence, and further where the sound hides the
/// error. So few values deflate to under five bits each.
fn quantise(sample: f32) -> u8 {
    let spread = (127.0 * CEILING - STEPS) / (STEPS * STEPS);
    let step = ((1.0 + 4.0 * spread * 127.0 * sample.abs()).sqrt() - 1.0) / (2.0 * spread);
    let step = step.round().min(STEPS);
    (f32::from(SILENCE) + (step + step * step * spread).round().copysign(sample)) as u8
}
