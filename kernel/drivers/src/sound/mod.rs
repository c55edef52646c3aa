//! The Sound Blaster, the OPL chip, the speaker and the MPU-401. [`pci`] has the cards of later PCs.
//!
//! ```text
//!   main loop --feed--> ring of samples --DMA--> Sound Blaster --IRQ--> clears a stale ring
//!             --cue---> three queues --timer interrupt--> OPL, speaker, MIDI; silences them on a stall
//! ```
//!
//! The main loop and the handlers share a [`Sound`] block in low memory. The handlers have twins in
//! `boot/loader/src/real_sound.s`, so nothing changes while the BIOS reads a disk.

mod blaster;
mod chips;
mod dma;
mod dsp;
mod mpu;
pub mod pci;
mod ring;
mod stream;

use core::sync::atomic::Ordering::Relaxed;

use sector0_handover::Sound;
use sector0_platform::{Audio, CardKind, Cards, Chip, Cue, TICKS_PER_SECOND, Wiring};

pub use chips::on_tick;
pub use stream::{Ring, on_card_irq};

use crate::ports::Ports;
use stream::DmaStream;

/// The timer silences the chips if the engine has not fed them for this long. It outlasts a slow
/// frame or a short read, but not a load.
pub const WATCHDOG_TICKS: u16 = TICKS_PER_SECOND as u16 / 2;

const _: () = assert!(Chip::Opl.capacity() == Sound::OPL_CUES);
const _: () = assert!(Chip::Speaker.capacity() == Sound::TONE_CUES);
const _: () = assert!(Chip::Midi.capacity() == Sound::MIDI_CUES);

/// What the driver needs from the PC besides its ports. Sets of IRQs have a bit for each.
pub trait Board: Ports {
    /// Timer interrupts so far.
    fn ticks(&self) -> u32;

    /// Sleeps until an interrupt.
    fn halt(&mut self);

    /// Unmasks these IRQs, and masks those that the last call gave.
    fn unmask_irqs(&mut self, irqs: u16);

    /// The unmasked IRQs that have fired since the last call.
    fn take_raised_irqs(&mut self) -> u16;

    /// The DMA ring, always the same one, and its physical address, which is below 1 MiB and
    /// aligned to its length. It sets [`Sound::ring_segment`]. None if there is no room for it.
    fn ring(&mut self) -> Option<(&'static Ring, u32)>;

    /// Whether this is QEMU. Asking may upset a real PC.
    fn is_qemu(&mut self) -> bool;

    /// Runs `work` with interrupts off.
    fn without_interrupts(&mut self, work: impl FnOnce(&mut Self));
}

/// The main loop's side of sound.
pub struct Driver<B> {
    board: B,
    shared: &'static Sound,
    stream: Option<DmaStream>,
}

impl<B: Board> Driver<B> {
    /// Touches no device yet. The board's handlers must call [`on_tick`] and [`on_card_irq`].
    pub fn new(board: B, shared: &'static Sound) -> Self {
        Self { board, shared, stream: None }
    }
}

impl<B: Board> Audio for Driver<B> {
    fn start(&mut self, wiring: Wiring) -> Cards {
        let Self { board, shared, stream } = self;
        board.unmask_irqs(0);
        board.without_interrupts(|board| {
            stop(board, shared);
            chips::start(board, shared);
        });
        let found = blaster::start(board, shared, wiring);
        let trouble = found.as_ref().err().copied();
        *stream = found.ok().flatten();
        let samples = stream.as_ref().map(DmaStream::format);
        Cards { kind: CardKind::Isa, samples, has_opl: shared.has_opl.load(Relaxed), trouble }
    }

    fn start_midi(&mut self, port: u16) -> bool {
        self.shared.midi_port.load(Relaxed) == port
            || mpu::start(&mut self.board, self.shared, port)
    }

    fn feed(&mut self, mix: &mut dyn FnMut(&mut [u8]) -> bool) {
        self.shared.patience_ticks.store(WATCHDOG_TICKS, Relaxed);
        if let Some(stream) = &mut self.stream {
            stream.feed(&mut self.board, self.shared, mix);
        }
    }

    fn now(&self) -> u32 {
        self.board.ticks()
    }

    fn cue(&mut self, tick: u32, cue: Cue) -> bool {
        // The queues keep 16 bits of a tick, which reach nearly four minutes either way.
        let now = self.now();
        let ticks_away = (tick.wrapping_sub(now) as i32).clamp(0, i16::MAX.into());
        let tick = (now as u16).wrapping_add(ticks_away as u16);
        // A note that is cued after a stall must be ended by the next.
        self.shared.patience_ticks.store(WATCHDOG_TICKS, Relaxed);
        match cue {
            Cue::Opl { .. } if !self.shared.has_opl.load(Relaxed) => true,
            Cue::Opl { register, value } => {
                self.shared.opl.push(tick, u16::from_le_bytes([register, value]))
            }
            Cue::Tone(divisor) => self.shared.tones.push(tick, divisor),
            Cue::Midi(byte) => self.shared.midi.push(tick, byte.into()),
        }
    }

    fn hush(&mut self, chip: Chip) {
        self.board.without_interrupts(|board| chips::hush(board, self.shared, chip));
    }

    fn stalls(&self) -> u32 {
        self.shared.stalls.load(Relaxed)
    }
}

/// Silences everything, whatever it was doing. Interrupts must be off.
pub fn stop(ports: &mut impl Ports, shared: &Sound) {
    chips::silence_chips(ports, shared);
    blaster::stop(ports, shared);
    mpu::stop(ports, shared);
}
