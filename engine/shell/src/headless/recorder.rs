//! Sound cards made of memory, which keep all that they are given to play.

use alloc::vec::Vec;

use sector0_platform::{Audio, Cards, Chip, Cue, MAX_FEED_BYTES, TICKS_PER_SECOND, Wiring};
use sector0_sound::SILENCE;

use super::Devices;

/// Where its Sound Blaster is.
const PORT: u16 = 0x220;
const IRQ: u8 = 5;
const DMA: u8 = 1;
/// Where its MPU-401 is.
const MIDI_PORT: u16 = 0x330;
/// The register with the key of the OPL's first voice, of nine.
const FIRST_KEY: u8 = 0xB0;

/// What a machine has played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    /// The Sound Blaster's stream, silence included.
    pub samples: Vec<u8>,
    /// Each with its tick. A hush is recorded as the cues that would do as much.
    pub cues: Vec<(u32, Cue)>,
}

pub(super) struct Recorder {
    fitted: Cards,
    found: Cards,
    bytes_fed: u64,
    recording: Recording,
}

impl Recorder {
    pub fn new(fitted: Cards) -> Self {
        Self { fitted, found: Cards::default(), bytes_fed: 0, recording: Recording::default() }
    }

    /// The cues that are not yet due stay behind.
    pub fn take(&mut self, millis: u64) -> Recording {
        let Recording { samples, cues } = core::mem::take(&mut self.recording);
        let (cues, later) = cues.into_iter().partition(|&(tick, _)| tick <= tick_at(millis));
        self.recording.cues = later;
        Recording { samples, cues }
    }
}

fn tick_at(millis: u64) -> u32 {
    (millis * u64::from(TICKS_PER_SECOND) / 1000) as u32
}

impl Audio for Devices {
    fn start(&mut self, Wiring { port, irq, dma, .. }: Wiring) -> Cards {
        let Some(recorder) = &mut self.0.borrow_mut().recorder else { return Cards::default() };
        let is_right = (port.unwrap_or(PORT), irq.unwrap_or(IRQ), dma.unwrap_or(DMA));
        let samples = recorder.fitted.samples.filter(|_| is_right == (PORT, IRQ, DMA));
        recorder.found = Cards { samples, ..recorder.fitted };
        recorder.found
    }

    fn start_midi(&mut self, port: u16) -> bool {
        self.0.borrow().recorder.is_some() && port == MIDI_PORT
    }

    fn feed(&mut self, mix: &mut dyn FnMut(&mut [u8]) -> bool) {
        let state = &mut *self.0.borrow_mut();
        let Some(recorder) = &mut state.recorder else { return };
        let Some(format) = recorder.found.samples else { return };
        let due = (state.millis * u64::from(format.rate) / 1000) << u32::from(format.is_stereo);
        while recorder.bytes_fed < due {
            let bytes = ((due - recorder.bytes_fed) as usize).next_multiple_of(4);
            let piece = &mut [SILENCE; MAX_FEED_BYTES][..bytes.min(MAX_FEED_BYTES)];
            mix(piece);
            recorder.recording.samples.extend_from_slice(piece);
            recorder.bytes_fed += piece.len() as u64;
        }
    }

    fn now(&self) -> u32 {
        tick_at(self.0.borrow().millis)
    }

    fn cue(&mut self, tick: u32, cue: Cue) -> bool {
        let tick = tick.max(self.now());
        self.0.borrow_mut().recorder.iter_mut().for_each(|it| it.recording.cues.push((tick, cue)));
        true
    }

    fn hush(&mut self, chip: Chip) {
        let now = self.now();
        let Some(recorder) = &mut self.0.borrow_mut().recorder else { return };
        let cues = &mut recorder.recording.cues;
        cues.retain(|&(tick, cue)| tick <= now || cue.chip() != chip);
        let key_off = |voice| (now, Cue::Opl { register: FIRST_KEY + voice, value: 0 });
        let notes_off = |channel: u8| [0xB0 | channel, 123, 0].map(|byte| (now, Cue::Midi(byte)));
        match chip {
            Chip::Speaker => cues.push((now, Cue::Tone(0))),
            Chip::Opl => cues.extend((0..9).map(key_off)),
            Chip::Midi => cues.extend((0..16).flat_map(notes_off)),
        }
    }

    fn stalls(&self) -> u32 {
        0
    }
}
