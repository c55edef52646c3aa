//! What the sequencer plays on, and the cues that wait to be handed to the machine.

use alloc::vec::Vec;

use sector0_platform::{Audio, Chip, Cue};

use super::event::Event;

/// More than are made at once, even by a reset of the OPL followed by nine notes.
const MOST_CUES: usize = 256;

/// Turns a song's events into cues for one chip.
pub trait Output {
    fn chip(&self) -> Chip;

    /// The cues that the other calls have made.
    fn pending(&mut self) -> &mut Pending;

    /// Starts afresh on a chip that has just been hushed, and drops what is pending.
    fn reset(&mut self);

    /// After a reset, starts again the notes that were being sustained at `tick`, if it can.
    fn restore(&mut self, _tick: u32) {}

    /// Forgets a song.
    fn clear(&mut self) {
        self.clear_channels();
    }

    /// Forgets what a song has set, since it starts over.
    fn clear_channels(&mut self);

    /// From 0 to 127.
    fn set_volume(&mut self, volume: u8);

    /// Says whether the event must wait a tick, lest it end a note that has not been heard.
    fn play(&mut self, tick: u32, event: Event) -> bool;
}

pub struct Pending {
    cues: Vec<Cue>,
    sent: usize,
}

impl Pending {
    pub fn new() -> Self {
        Self { cues: Vec::with_capacity(MOST_CUES), sent: 0 }
    }

    pub fn push(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    pub fn clear(&mut self) {
        self.cues.clear();
        self.sent = 0;
    }

    /// Hands over as many as the machine's queue takes, and says whether that was all.
    pub fn send(&mut self, audio: &mut dyn Audio, tick: u32) -> bool {
        while let Some(&cue) = self.cues.get(self.sent) {
            if !audio.cue(tick, cue) {
                return false;
            }
            self.sent += 1;
        }
        self.clear();
        true
    }
}
