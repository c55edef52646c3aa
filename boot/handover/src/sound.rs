//! What interrupt handlers need to keep sound going, in either CPU mode.

use core::sync::atomic::Ordering::{Acquire, Release};
use core::sync::atomic::{AtomicBool, AtomicU8, AtomicU16, AtomicU32};

/// Part of the [`Resident`](crate::Resident) block. All zeros means that there are no cards.
#[derive(Default)]
#[repr(C)]
pub struct Sound {
    /// How often the patience has run out.
    pub stalls: AtomicU32,
    /// The ticks for which the chips play on without word from the engine.
    pub patience_ticks: AtomicU16,
    /// The Sound Blaster's first port, or 0 if none plays.
    pub card_port: AtomicU16,
    /// The real-mode segment of the ring that it plays.
    pub ring_segment: AtomicU16,
    /// The MPU-401's first port, or 0 if none plays.
    pub midi_port: AtomicU16,
    /// The bytes of a hush that it has yet to send. They come before its cues.
    pub midi_hush_left: AtomicU8,
    /// The Sound Blaster's IRQ, or 0.
    pub card_irq: AtomicU8,
    /// Its DMA channel.
    pub card_dma: AtomicU8,
    /// Whether that channel is opened only for a moment at each tick, for QEMU's sake.
    pub is_dma_pulsed: AtomicBool,
    /// Its interrupts since the ring was last fed, up to [`Self::STALE_BLOCKS`].
    pub blocks_unfed: AtomicU8,
    /// Whether there is an OPL chip.
    pub has_opl: AtomicBool,
    /// Writes to it: the register in the low byte, the value in the high.
    pub opl: CueQueue<{ Self::OPL_CUES }>,
    /// Divisors for the speaker.
    pub tones: CueQueue<{ Self::TONE_CUES }>,
    /// Bytes for the MPU-401.
    pub midi: CueQueue<{ Self::MIDI_CUES }>,
}

impl Sound {
    /// The most writes that wait for the OPL.
    pub const OPL_CUES: usize = 1024;
    /// The most tones that wait for the speaker.
    pub const TONE_CUES: usize = 256;
    /// The most bytes that wait for the MPU-401.
    pub const MIDI_CUES: usize = 512;
    /// A hush has five bytes for each channel.
    pub const MIDI_HUSH_BYTES: u8 = 5 * 16;
    /// How often one tick asks the MPU-401 for room. The cable takes about 10 bytes meanwhile.
    pub const MIDI_POLLS_PER_TICK: usize = 3000;
    /// The most cues that one tick takes from a queue. On the OPL they last 1.3 ms.
    pub const CUES_PER_TICK: usize = 32;
    /// The length of the ring of samples, and its alignment, which keeps it within a DMA page.
    pub const RING_BYTES: usize = 16 << 10;
    /// The card interrupts four times a lap. At this many unfed, the ring is wiped.
    pub const STALE_BLOCKS: u8 = 3;
}

/// A ring of timed words, with one writer and one reader. `N` is a power of two.
#[repr(C)]
pub struct CueQueue<const N: usize> {
    /// Cues ever put in. It wraps.
    pub written: AtomicU16,
    /// Cues ever taken out. It wraps.
    pub taken: AtomicU16,
    /// The word in the low half, and its tick, which wraps, in the high.
    pub slots: [AtomicU32; N],
}

impl<const N: usize> CueQueue<N> {
    /// Adds a cue if there is room, and says whether there was.
    pub fn push(&self, tick: u16, word: u16) -> bool {
        let written = self.written.load(Acquire);
        let has_room = usize::from(written.wrapping_sub(self.taken.load(Acquire))) < N;
        if has_room {
            self.slot(written).store(u32::from(tick) << 16 | u32::from(word), Release);
            self.written.store(written.wrapping_add(1), Release);
        }
        has_room
    }

    /// Whether there is a cue, and the oldest one's tick has come.
    pub fn is_due(&self, now: u16) -> bool {
        let taken = self.taken.load(Acquire);
        taken != self.written.load(Acquire)
            && now.wrapping_sub((self.slot(taken).load(Acquire) >> 16) as u16) as i16 >= 0
    }

    /// Takes the oldest cue, if it is due.
    pub fn pop_due(&self, now: u16) -> Option<u16> {
        self.is_due(now).then(|| {
            let taken = self.taken.load(Acquire);
            let cue = self.slot(taken).load(Acquire);
            self.taken.store(taken.wrapping_add(1), Release);
            cue as u16
        })
    }

    /// Drops every cue. This is the reader's to do.
    pub fn clear(&self) {
        self.taken.store(self.written.load(Acquire), Release);
    }

    fn slot(&self, count: u16) -> &AtomicU32 {
        &self.slots[usize::from(count) % N]
    }
}

impl<const N: usize> Default for CueQueue<N> {
    fn default() -> Self {
        Self { written: 0.into(), taken: 0.into(), slots: core::array::from_fn(|_| 0.into()) }
    }
}
