//! From a WAV to one of Doom's effects.

use anyhow::{Context, Result};
use hound::{SampleFormat, WavReader};
use sector0_sound::write_effect;

/// A higher rate is divided by a whole number. No card is driven faster than this.
const MAX_RATE: u32 = 24_000;

pub fn effect(wav: &[u8]) -> Result<Vec<u8>> {
    let reader = WavReader::new(wav).context("this WAV file is damaged or compressed")?;
    let spec = reader.spec();
    // Editors often claim more samples than they write.
    let levels: Vec<f32> = match spec.sample_format {
        SampleFormat::Float => reader.into_samples().map_while(Result::ok).collect(),
        SampleFormat::Int => {
            let full = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
            reader.into_samples::<i32>().map_while(|it| Some(it.ok()? as f32 / full)).collect()
        }
    };
    let divisor = spec.sample_rate.div_ceil(MAX_RATE).max(1);
    let mean = |run: &[f32]| run.iter().sum::<f32>() / run.len() as f32;
    let runs = levels.chunks(divisor as usize * usize::from(spec.channels));
    let samples = Vec::from_iter(runs.map(|run| (128.5 + 128.0 * mean(run)) as u8));
    Ok(write_effect((spec.sample_rate / divisor) as u16, &samples))
}
