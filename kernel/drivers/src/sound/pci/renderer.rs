//! Makes the card's samples from the engine's effects and the cues for the OPL.

use alloc::collections::VecDeque;

use sector0_opl::Opl;
use sector0_platform::{Chip, Format, MAX_FEED_BYTES, TICKS_PER_SECOND};

/// The one rate that every codec plays.
pub const RATE: u32 = 48_000;
/// What the engine mixes. Most effects are recorded at this rate or half of it.
pub const EFFECTS: Format = Format { rate: 22_050, is_stereo: true };

const SILENCE: u8 = 0x80;
/// An effect at its loudest takes half the range, which leaves the rest to the music.
const EFFECTS_GAIN: i32 = 128;
/// The frames of effects that are asked for at once.
const BATCH: usize = 32;

pub struct Renderer {
    /// For headphones, which are loud at full scale: 12 dB less.
    pub is_soft: bool,
    opl: Opl,
    /// Each tick with its register and value.
    cues: VecDeque<(u32, u8, u8)>,
    /// How many have been made.
    frames: u64,
    /// The last frame of the previous batch, and then this batch.
    effects: [[u8; 2]; 1 + BATCH],
    /// The place in `effects`, in [`RATE`]ths of a frame.
    phase: u32,
}

impl Renderer {
    pub fn new() -> Self {
        let cues = VecDeque::with_capacity(Chip::Opl.capacity());
        Self {
            is_soft: false,
            opl: Opl::new(RATE),
            cues,
            frames: 0,
            effects: [[SILENCE; 2]; _],
            phase: 0,
        }
    }

    pub fn now(&self) -> u32 {
        (self.frames * u64::from(TICKS_PER_SECOND) / u64::from(RATE)) as u32
    }

    pub fn cue(&mut self, tick: u32, register: u8, value: u8) -> bool {
        let has_room = self.cues.len() < Chip::Opl.capacity();
        self.cues.extend(has_room.then_some((tick, register, value)));
        has_room
    }

    pub fn hush(&mut self) {
        self.cues.clear();
        self.opl.hush();
    }

    /// Fills at most [`MAX_FEED_BYTES`], which last under half a tick, and says whether any is audible.
    pub fn render(&mut self, out: &mut [u8], mix: &mut dyn FnMut(&mut [u8]) -> bool) -> bool {
        let now = self.now();
        while let Some((_, register, value)) =
            self.cues.pop_front_if(|(tick, ..)| now.wrapping_sub(*tick) as i32 >= 0)
        {
            self.opl.write(register, value);
        }
        let frames = out.as_chunks_mut::<4>().0;
        let music = &mut [0; MAX_FEED_BYTES / 4][..frames.len()];
        self.opl.fill(music);
        self.frames += frames.len() as u64;
        let shift = if self.is_soft { 2 } else { 0 };
        for (frame, &music) in frames.iter_mut().zip(&*music) {
            let [left, right] = self
                .next_effect(mix)
                .map(|effect| (effect.saturating_add(music) >> shift).to_le_bytes());
            *frame = [left[0], left[1], right[0], right[1]];
        }
        frames.iter().any(|&frame| frame != [0; 4])
    }

    /// A point on the straight line between two frames of the effects.
    fn next_effect(&mut self, mix: &mut dyn FnMut(&mut [u8]) -> bool) -> [i16; 2] {
        self.phase += EFFECTS.rate;
        if self.phase >= BATCH as u32 * RATE {
            self.phase -= BATCH as u32 * RATE;
            self.effects[0] = self.effects[BATCH];
            let batch = self.effects[1..].as_flattened_mut();
            if !mix(batch) {
                batch.fill(SILENCE);
            }
        }
        let (index, part) = ((self.phase / RATE) as usize, (self.phase % RATE) as i32);
        [0, 1].map(|ear| {
            let [from, to] =
                [index, index + 1].map(|at| i32::from(self.effects[at][ear]) - i32::from(SILENCE));
            // The product has 8 + 7 + 16 bits.
            (from * EFFECTS_GAIN + (to - from) * EFFECTS_GAIN * part / RATE as i32) as i16
        })
    }
}
