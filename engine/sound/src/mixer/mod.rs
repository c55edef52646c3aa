//! Eight voices, mixed a block at a time with no multiplication.
//!
//! ```text
//!   sample --> the voice's table --> | right | left | --+--> sums --> limiter --> card
//!              (level x each gain)    one 32-bit word   |             (a table, with
//!   sample --> the voice's table --> | right | left | --+              the volume in it)
//! ```
//!
//! One addition mixes both ears. Each half of a sum rests at its middle, and gains are small enough
//! that it can never carry into the other.
//!
//! A voice that starts, stops or changes its gain makes a step in the wave, which would click. So
//! the opposite step is added, and then shrinks to nothing.

mod loops;
mod voice;

use alloc::{boxed::Box, rc::Rc, vec, vec::Vec};

use crate::hearing::{self, FULL_GAIN, Listener, Source};
use crate::sample::{SILENCE, Sample};
use voice::Voice;

/// How many effects can sound at once.
pub const VOICES: usize = 8;
/// The top of the scale of volumes, whose foot is silence.
pub const FULL_VOLUME: u8 = 8;

/// Frames to a block: 6 ms at 22,050 Hz.
const BLOCK: usize = 128;
/// A half of a sum has this many bits below those that the card gets.
const FINE_BITS: u32 = 5;
const LEVELS: usize = 1 << (16 - FINE_BITS);
/// Both halves at rest, and rounding.
const REST: u32 = 0x8010_8010;
/// A step shrinks over so many frames.
const EASING_FRAMES: i32 = 64;
/// What the voices leave of a half's range.
const MAX_STEP: i32 = 0x7FC0 - VOICES as i32 * FULL_GAIN as i32 * 128;
/// One voice reaches this far from rest. Beyond it the limiter gives way slowly, and then clips.
const KNEE: i32 = 96;
/// Each volume in 32nds, which are about equal steps to the ear.
const VOLUMES: [u8; FULL_VOLUME as usize + 1] = [0, 3, 5, 7, 10, 14, 19, 25, 32];
/// The same sound from within so many units is taken to have the same source.
const SOURCE_WIDTH: i32 = 48;

/// Turns effects into what a card plays.
pub struct Mixer {
    rate: u32,
    channels: usize,
    is_world_stopped: bool,
    voices: Vec<Voice>,
    /// In each ear, what is yet to be eased away.
    step: [i32; 2],
    sums: Box<[u32; BLOCK]>,
    limiter: Box<[u8; LEVELS]>,
    /// The last block, of which the last `unread` bytes are yet to be given out.
    block: Box<[[u8; 2]; BLOCK]>,
    unread: usize,
    /// New gains mean a new table, so in each block just this voice follows the listener.
    turn: usize,
}

impl Mixer {
    /// For a card of this rate, at full volume.
    pub fn new(rate: u32, is_stereo: bool) -> Self {
        let mut mixer = Self {
            rate: rate.max(1),
            channels: 1 + usize::from(is_stereo),
            is_world_stopped: false,
            voices: vec![Voice::new(); VOICES],
            step: [0; 2],
            sums: Box::new([REST; BLOCK]),
            limiter: Box::new([SILENCE; LEVELS]),
            block: Box::new([[SILENCE; 2]; BLOCK]),
            unread: 0,
            turn: 0,
        };
        mixer.set_volume(FULL_VOLUME);
        mixer
    }

    /// From 0 to [`FULL_VOLUME`].
    pub fn set_volume(&mut self, volume: u8) {
        let scale = i32::from(VOLUMES[usize::from(volume.min(FULL_VOLUME))]);
        for (level, out) in (-(LEVELS as i32) / 2..).zip(self.limiter.iter_mut()) {
            let size = (level.abs() * scale + 16) >> 5;
            let size = size.min(KNEE + (size - KNEE) / 4).min(127);
            *out = (i32::from(SILENCE) + size * level.signum()) as u8;
        }
    }

    /// Holds the world's sounds where they are, or lets them go on.
    pub fn stop_world(&mut self, is_stopped: bool) {
        self.is_world_stopped = is_stopped;
    }

    /// Ends the sounds from some sources.
    pub fn cut(&mut self, is_ended: &dyn Fn(Source) -> bool) {
        for voice in self.voices.iter_mut().filter(|it| is_ended(it.source)) {
            voice.end(&mut self.step);
        }
    }

    /// How many voices are sounding.
    pub fn sounding(&self) -> usize {
        self.voices.iter().filter(|voice| voice.sounds(self.is_world_stopped)).count()
    }

    /// Starts a sound on the voice of the last from its source, or else on the voice that would be
    /// missed least. It is dropped if it cannot be heard, or would be missed less.
    pub fn play(&mut self, sample: &Rc<Sample>, source: Source, listener: &Listener) {
        let loudness = listener.loudness(source.place);
        if loudness == 0 || sample.levels().is_empty() {
            return;
        }
        let (mut least, mut chosen) = (source.worth(loudness, 0), None);
        for voice in &mut self.voices {
            let Some(own) = voice.sample() else {
                (least, chosen) = (0, Some(voice));
                continue;
            };
            let is_same = Rc::ptr_eq(own, sample);
            let takes_over = match (voice.source.place, source.place) {
                _ if source.is_distinct || source.is_worldly != voice.source.is_worldly => false,
                // A door that turns back, say. Two sounds of one moment are both meant.
                (Some(old), Some(new)) if !is_same => old == new && voice.progress() > 0,
                (Some(old), Some(new)) => hearing::length(hearing::apart(old, new)) < SOURCE_WIDTH,
                (old, new) => is_same && old == new,
            };
            if takes_over {
                chosen = Some(voice);
                break;
            }
            let own = match voice.sounds(self.is_world_stopped) {
                true => voice.source.worth(listener.loudness(voice.source.place), voice.progress()),
                false => 1,
            };
            if own <= least {
                (least, chosen) = (own, Some(voice));
            }
        }
        if let Some(voice) = chosen {
            voice.end(&mut self.step);
            voice.begin(sample.clone(), source, self.rate);
        }
    }

    /// Fills `out` with the next samples, left before right. If there is nothing to hear it writes
    /// nothing, and gives false.
    pub fn mix(&mut self, mut out: &mut [u8], listener: &Listener) -> bool {
        let (bytes, mut has_written) = (BLOCK * self.channels, false);
        while !out.is_empty() {
            if self.unread == 0 && !self.mix_block(listener) {
                if has_written {
                    out.fill(SILENCE);
                }
                break;
            }
            let (now, later) = out.split_at_mut(out.len().min(self.unread));
            now.copy_from_slice(&self.block.as_flattened()[bytes - self.unread..][..now.len()]);
            self.unread -= now.len();
            (out, has_written) = (later, true);
        }
        has_written
    }

    /// False if the block would be silent.
    fn mix_block(&mut self, listener: &Listener) -> bool {
        let mut is_busy = false;
        self.turn = (self.turn + 1) % VOICES;
        for (place, voice) in self.voices.iter_mut().enumerate() {
            if voice.sounds(self.is_world_stopped) {
                if place == self.turn || !voice.is_aimed {
                    voice.aim(listener, self.channels == 2, &mut self.step);
                }
                voice.add_to(&mut self.sums);
                is_busy = true;
            } else if voice.is_aimed {
                voice.mute(&mut self.step);
            }
        }
        if self.step != [0; 2] {
            self.ease();
        } else if !is_busy {
            return false;
        }
        match self.channels {
            2 => loops::limit_stereo(&mut self.sums, &self.limiter, &mut self.block),
            _ => loops::limit_mono(&mut self.sums, &self.limiter, self.block.as_flattened_mut()),
        }
        self.unread = BLOCK * self.channels;
        true
    }

    fn ease(&mut self) {
        let slope = |step: i32| step.clamp(-MAX_STEP, MAX_STEP) / EASING_FRAMES;
        let slope = (slope(self.step[0]) + (slope(self.step[1]) << 16)) as u32;
        let mut height = 0u32;
        for sum in self.sums[..EASING_FRAMES as usize].iter_mut().rev() {
            height = height.wrapping_add(slope);
            *sum = sum.wrapping_add(height);
        }
        self.step = [0; 2];
    }
}
