//! The Sound Blaster's ring of samples, which lasts 0.37 seconds.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use sector0_handover::Sound;
use sector0_platform::Format;

use super::{dma::DmaChannel, dsp::Dsp, ring::SampleRing};
use crate::ports::Ports;

/// The samples, four to a word.
pub type Ring = [AtomicU32; Sound::RING_BYTES / 4];

pub type UnsignedRing = SampleRing<0x8080_8080>;

/// A ring that is playing.
pub struct DmaStream {
    ring: UnsignedRing,
    channel: DmaChannel,
    format: Format,
}

impl DmaStream {
    /// The card has just begun on the first `bytes` of a silent ring.
    pub fn new(ring: &'static Ring, bytes: usize, channel: DmaChannel, format: Format) -> Self {
        Self { ring: SampleRing::new(&ring[..bytes / 4], bytes / 8), channel, format }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn feed(
        &mut self,
        ports: &mut impl Ports,
        shared: &Sound,
        mix: &mut dyn FnMut(&mut [u8]) -> bool,
    ) {
        if let Some(position) = self.channel.position(ports, self.ring.bytes()) {
            self.ring.feed(position / 4, &shared.blocks_unfed, mix, |_| ());
        }
    }
}

/// The handler of the card's IRQ.
pub fn on_card_irq(ports: &mut impl Ports, shared: &Sound, ring: &Ring) {
    Dsp(shared.card_port.load(Relaxed)).acknowledge(ports);
    UnsignedRing::on_quarter(ring, &shared.blocks_unfed);
}
