//! One effect as it plays.

use alloc::rc::Rc;

use super::BLOCK;
use super::loops::{self, Table, WINDOW};
use crate::hearing::{Gains, Listener, Source};
use crate::sample::{SILENCE, Sample};

/// One sample to a frame.
const UNISON: u32 = 1 << 16;
/// A block at this stride stays within its window.
const MAX_STRIDE: u32 = UNISON * 15 / 8;

#[derive(Clone)]
pub(super) struct Voice {
    sample: Option<Rc<Sample>>,
    pub source: Source,
    place: usize,
    /// These two are in 65,536ths of a sample.
    fraction: u32,
    stride: u32,
    /// Those in `table`, unless they are nothing.
    gains: Gains,
    /// They have been worked out since it began, or was last muted.
    pub is_aimed: bool,
    table: Table,
}

impl Voice {
    pub fn new() -> Self {
        let (sample, source, is_aimed) = Default::default();
        let (gains, table) = ([0; 2], [0; _]);
        Self { sample, source, place: 0, fraction: 0, stride: 0, gains, is_aimed, table }
    }

    pub fn sample(&self) -> Option<&Rc<Sample>> {
        self.sample.as_ref()
    }

    pub fn sounds(&self, is_world_stopped: bool) -> bool {
        self.sample.is_some() && !(is_world_stopped && self.source.is_worldly)
    }

    /// In 16ths, rounded up.
    pub fn progress(&self) -> u32 {
        self.sample().map_or(0, |it| (self.place * 16).div_ceil(it.levels().len()) as u32)
    }

    /// The voice must have ended.
    pub fn begin(&mut self, sample: Rc<Sample>, source: Source, card_rate: u32) {
        self.stride = ((sample.rate() << 16) / card_rate).clamp(1, MAX_STRIDE);
        (self.sample, self.source, self.place, self.fraction) = (Some(sample), source, 0, 0);
    }

    pub fn end(&mut self, step: &mut [i32; 2]) {
        self.mute(step);
        self.sample = None;
    }

    pub fn mute(&mut self, step: &mut [i32; 2]) {
        self.set_gains([0; 2], step);
        self.is_aimed = false;
    }

    pub fn aim(&mut self, listener: &Listener, is_stereo: bool, step: &mut [i32; 2]) {
        let [left, right] = listener.gains(self.source.place);
        self.set_gains(if is_stereo { [left, right] } else { [left.max(right), 0] }, step);
        self.is_aimed = true;
    }

    /// Adds to `step` what would undo the jump in the wave.
    fn set_gains(&mut self, gains: Gains, step: &mut [i32; 2]) {
        if gains == self.gains {
            return;
        }
        let level = self.sample().and_then(|it| it.levels().get(self.place));
        let height = level.map_or(0, |&level| i32::from(level) - i32::from(SILENCE));
        for ear in 0..2 {
            step[ear] += height * (i32::from(self.gains[ear]) - i32::from(gains[ear]));
        }
        self.gains = gains;
        if gains != [0; 2] {
            loops::fill_table(&mut self.table, u32::from(gains[0]) | u32::from(gains[1]) << 16);
        }
    }

    /// Goes on by a block, even out of earshot.
    pub fn add_to(&mut self, sums: &mut [u32; BLOCK]) {
        let Some(sample) = &self.sample else { return };
        let rest = &sample.levels()[self.place..];
        if self.gains != [0; 2] {
            let mut padded;
            let window = match rest.first_chunk() {
                Some(window) => window,
                None => {
                    padded = [SILENCE; WINDOW];
                    padded[..rest.len()].copy_from_slice(rest);
                    &padded
                }
            };
            match self.stride {
                UNISON => loops::add_each(sums, window, &self.table),
                stride => loops::add_striding(
                    sums,
                    window,
                    &mut self.table,
                    (self.fraction >> 8) as u8,
                    ((stride + 128) >> 8) as u16,
                ),
            }
        }
        let moved = self.fraction + self.stride * BLOCK as u32;
        (self.place, self.fraction) = (self.place + (moved >> 16) as usize, moved & 0xFFFF);
        if (moved >> 16) as usize >= rest.len() {
            (self.sample, self.gains, self.is_aimed) = (None, [0; 2], false);
        }
    }
}
