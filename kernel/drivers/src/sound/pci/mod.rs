//! The sound cards of later PCs, HDA and AC'97, which only play samples.
//!
//! ```text
//!   main loop --feed--> effects, 22,050 Hz --.
//!             --cue---> an OPL in software --+--> ring, 48,000 Hz --DMA--> card
//!                                                 ^ a timer wipes it when it is stale
//! ```
//!
//! Time is counted in the samples that have been made. So cues are exact, and when the engine stays
//! away the music waits for it. Neither card's interrupt is used.

mod ac97;
mod codec;
mod function;
mod hda;
mod renderer;

use alloc::boxed::Box;
use core::sync::atomic::{AtomicU8, AtomicU32};

use sector0_platform::{Audio, CardKind, Cards, Chip, Cue, Wiring};

pub use function::{DmaMemory, Function, Space, Width};

use super::ring::SampleRing;
use ac97::Ac97;
use function::{RING_FRAMES, Stream};
use hda::Hda;
use renderer::{EFFECTS, RATE, Renderer};

/// Each word is a frame: a signed left sample, and a right one.
type SignedRing = SampleRing<0>;

/// The furthest that is mixed ahead: 171 ms.
const LONGEST_LEAD_FRAMES: usize = 8 << 10;

/// How often [`on_timer`] must be called: four times for each lap of the ring.
pub const TIMER_MICROS: u64 = RING_FRAMES as u64 / 4 * 1_000_000 / RATE as u64;

/// The timer's job. `blocks_unfed` is what [`Driver::new`] was given.
pub fn on_timer<F: Function>(ring: &[AtomicU32], blocks_unfed: &AtomicU8) {
    if SignedRing::on_quarter(ring, blocks_unfed) {
        F::flush(ring);
    }
}

/// A card that is playing.
pub struct Driver {
    kind: CardKind,
    stream: Box<dyn Stream>,
    flush: fn(&[AtomicU32]),
    memory: DmaMemory,
    ring: SignedRing,
    blocks_unfed: &'static AtomicU8,
    renderer: Renderer,
}

impl Driver {
    /// Starts a PCI function, if it is a sound card that works and has an analogue output.
    pub fn new<F: Function + 'static>(
        mut function: F,
        blocks_unfed: &'static AtomicU8,
    ) -> Option<Self> {
        let kind = kind_of(&mut function)?;
        let memory = function.enable()?;
        let stream: Box<dyn Stream> = match kind {
            CardKind::Hda => Box::new(Hda::start(function, memory)?),
            _ => Box::new(Ac97::start(function, memory)?),
        };
        let ring = SignedRing::new(memory.ring(), LONGEST_LEAD_FRAMES);
        Some(Self {
            kind,
            stream,
            flush: F::flush,
            memory,
            ring,
            blocks_unfed,
            renderer: Renderer::new(),
        })
    }

    /// What [`on_timer`] works on.
    pub fn ring(&self) -> &'static [AtomicU32] {
        self.memory.ring()
    }
}

fn kind_of(function: &mut impl Function) -> Option<CardKind> {
    const INTEL: u32 = 0x8086;
    const AUDIO: u32 = 0x0401;
    const HD_AUDIO: u32 = 0x0403;
    let [identity, class, first_bar] =
        [0x00, 0x08, 0x10].map(|at| function.read(Space::Config, at, Width::Dword));
    match (identity & 0xFFFF, class >> 16, first_bar & 1 != 0) {
        // A laptop whose signal processor is switched on has the older class, but the same registers.
        (_, HD_AUDIO, false) | (INTEL, AUDIO, false) => Some(CardKind::Hda),
        (INTEL, AUDIO, true) => Some(CardKind::Ac97),
        _ => None,
    }
}

impl Audio for Driver {
    fn start(&mut self, _: Wiring) -> Cards {
        self.renderer.hush();
        Cards { kind: self.kind, samples: Some(EFFECTS), has_opl: true, trouble: None }
    }

    fn feed(&mut self, mix: &mut dyn FnMut(&mut [u8]) -> bool) {
        let position = self.stream.position() % RING_FRAMES;
        self.renderer.is_soft = self.stream.has_headphones();
        let render = &mut |frames: &mut [u8]| self.renderer.render(frames, mix);
        self.ring.feed(position, self.blocks_unfed, render, self.flush);
    }

    fn now(&self) -> u32 {
        self.renderer.now()
    }

    fn cue(&mut self, tick: u32, cue: Cue) -> bool {
        let Cue::Opl { register, value } = cue else { return true };
        self.renderer.cue(tick, register, value)
    }

    fn hush(&mut self, chip: Chip) {
        if chip == Chip::Opl {
            self.renderer.hush();
        }
    }

    fn stalls(&self) -> u32 {
        0
    }
}
