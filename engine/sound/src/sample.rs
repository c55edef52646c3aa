//! Reading effects: samples for a card, and notes for the PC speaker.
//!
//! ```text
//!   DS  | 3 | rate | count |  16 of padding | samples ... | 16 of padding |
//!        u16  u16    u32    <------------- count unsigned bytes ---------->
//!
//!   DP  | 0 | count | a note for each 140th of a second ... |
//!        u16  u16
//! ```

use alloc::vec::Vec;

use sector0_platform::TICKS_PER_SECOND;

/// The longest lump that is read: 47 seconds at 22,050 Hz.
pub const MAX_LUMP_BYTES: usize = 1 << 20;
/// The sample at which the speaker is at rest.
pub const SILENCE: u8 = 128;

const HEADER_BYTES: usize = 8;
const PADDING: usize = 16;
const LEAST_RATE: u32 = 4000;
/// No sound is downsampled below this rate to save memory.
const MIN_DOWNSAMPLED_RATE: u32 = 7000;
/// This many samples at the end fade out, since a sound that ends away from rest would click.
const FADE: usize = 32;

/// What is wrong with an effect's lump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("it ends within its header")]
    NoHeader,
    #[error("it is not a sound in Doom's format")]
    Foreign,
    #[error("it is a WAV file: `sector0 image` converts those")]
    Wav,
    #[error("it is an Ogg or FLAC file, which cannot be played")]
    Compressed,
    #[error("its rate is {0} Hz, and the least is {LEAST_RATE}")]
    Rate(u32),
    #[error("it is cut short: it has {has} of its {claims} samples")]
    Short { has: u32, claims: u32 },
}

/// An effect, ready to play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    rate: u32,
    data: Vec<u8>,
}

impl Sample {
    /// Reads a lump in place. A rate well above `card_rate` is divided by a whole number, and so is
    /// that of a sound longer than `ample_bytes`, though not below 7,000 Hz. A few zeros or none,
    /// which games put in the place of a sound that they lack, are a sound of no length.
    pub fn read(mut lump: Vec<u8>, card_rate: u32, ample_bytes: usize) -> Result<Self, Error> {
        let Some(&[f0, f1, r0, r1, c0, c1, c2, c3]) = lump.first_chunk() else {
            let is_blank = lump.iter().all(|&byte| byte == 0);
            return is_blank.then(Self::default).ok_or(Error::NoHeader);
        };
        match &[f0, f1, r0, r1] {
            [3, 0, ..] => {}
            b"RIFF" => return Err(Error::Wav),
            b"OggS" | b"fLaC" => return Err(Error::Compressed),
            _ => return Err(Error::Foreign),
        }
        let rate = u32::from(u16::from_le_bytes([r0, r1]));
        if rate < LEAST_RATE {
            return Err(Error::Rate(rate));
        }
        let (has, claims) =
            ((lump.len() - HEADER_BYTES) as u32, u32::from_le_bytes([c0, c1, c2, c3]));
        if has < claims {
            return Err(Error::Short { has, claims });
        }
        let count = (claims as usize).saturating_sub(2 * PADDING);
        // A card's rate is seldom just the one asked for, so an eighth more is let pass.
        let mut divisor = rate.div_ceil(card_rate + card_rate / 8 + 1);
        while count / divisor as usize > ample_bytes && rate / (divisor + 1) >= MIN_DOWNSAMPLED_RATE
        {
            divisor += 1;
        }
        lump.drain(..lump.len().min(HEADER_BYTES + PADDING));
        if divisor > 1 {
            downsample(&mut lump[..count], divisor as usize);
        }
        lump.truncate(count / divisor as usize);
        lump.shrink_to_fit();
        for (to_go, level) in (0..FADE).zip(lump.iter_mut().rev()) {
            *level = ((usize::from(*level) * to_go + usize::from(SILENCE) * (FADE - to_go)) / FADE)
                as u8;
        }
        Ok(Self { rate: rate / divisor, data: lump })
    }

    /// Reads a lump for the PC speaker, whose samples are the numbers of notes.
    pub fn read_tones(mut lump: Vec<u8>) -> Result<Self, Error> {
        let (claims, has) = match lump[..] {
            [] => return Ok(Self::default()),
            [0, 0, low, high, ref notes @ ..] => (u16::from_le_bytes([low, high]), notes.len()),
            [_, _, _, _, ..] => return Err(Error::Foreign),
            _ => return Err(Error::NoHeader),
        };
        if has < claims.into() {
            return Err(Error::Short { has: has as u32, claims: claims.into() });
        }
        lump.drain(..lump.len() - has);
        lump.truncate(claims.into());
        lump.shrink_to_fit();
        Ok(Self { rate: TICKS_PER_SECOND, data: lump })
    }

    /// Samples to the second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// The samples. Those for a card rest at [`SILENCE`].
    pub fn data(&self) -> &[u8] {
        &self.data
    }
}

/// The lump of an effect for a card.
pub fn write_effect(rate: u16, samples: &[u8]) -> Vec<u8> {
    let (count, padding) = ((samples.len() + 2 * PADDING) as u32, [SILENCE; PADDING]);
    [&[3, 0][..], &rate.to_le_bytes(), &count.to_le_bytes(), &padding, samples, &padding].concat()
}

/// Averages each `run` of samples into one, at the front. Just dropping samples would alias.
fn downsample(data: &mut [u8], run: usize) {
    for index in 0..data.len() / run {
        let sum: usize = data[index * run..][..run].iter().map(|&level| usize::from(level)).sum();
        data[index] = ((sum + run / 2) / run) as u8;
    }
}
