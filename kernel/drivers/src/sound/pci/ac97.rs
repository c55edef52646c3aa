//! Intel's AC'97 controller, which VirtualBox imitates.
//!
//! It plays a circle of 32 buffers, and stops after the one that is called the last. The ring is cut
//! into those buffers, and the last is kept a lap ahead.

use super::function::{DmaMemory, Function, RING_FRAMES, Space, Stream, Width::*};

const MIXER: Space = Space::Ports(0);
const MIXER_RESET: u32 = 0x00;
const MASTER_VOLUME: u32 = 0x02;
const HEADPHONE_VOLUME: u32 = 0x04;
const PCM_VOLUME: u32 = 0x18;

const BUS_MASTER: Space = Space::Ports(1);
const BUFFER_LIST: u32 = 0x10;
const CURRENT_BUFFER: u32 = 0x14;
const LAST_BUFFER: u32 = 0x15;
const SAMPLES_LEFT: u32 = 0x18;
const CONTROL: u32 = 0x1B;
const RUN: u32 = 1;
const RESET: u32 = 2;
const GLOBAL_CONTROL: u32 = 0x2C;
const OUT_OF_RESET: u32 = 2;
const GLOBAL_STATUS: u32 = 0x30;
const CODEC_READY: u32 = 0x100;

const BUFFERS: usize = 32;
const BUFFER_FRAMES: usize = RING_FRAMES / BUFFERS;

pub struct Ac97<F>(F);

impl<F: Function> Ac97<F> {
    /// A codec that has been reset plays 48,000 frames a second.
    pub fn start(mut card: F, memory: DmaMemory) -> Option<Self> {
        /// For both ears. The PCM's volume, unlike the others, goes on above it.
        const PCM_0_DB: u32 = 0x0808;
        card.write(BUS_MASTER, GLOBAL_CONTROL, Dword, OUT_OF_RESET);
        // A codec may take over half a second.
        (0..8).find_map(|_| {
            card.await_bits(BUS_MASTER, GLOBAL_STATUS, Dword, CODEC_READY, CODEC_READY)
        })?;
        for (register, value) in
            [(MIXER_RESET, 0), (MASTER_VOLUME, 0), (HEADPHONE_VOLUME, 0), (PCM_VOLUME, PCM_0_DB)]
        {
            card.write(MIXER, register, Word, value);
            card.stall(1000);
        }
        card.write(BUS_MASTER, CONTROL, Byte, 0);
        card.write(BUS_MASTER, CONTROL, Byte, RESET);
        card.await_bits(BUS_MASTER, CONTROL, Byte, RESET, 0)?;
        for buffer in 0..BUFFERS {
            let address_and_samples =
                [memory.address_of(buffer * BUFFER_FRAMES), 2 * BUFFER_FRAMES as u32];
            memory.store::<F>(RING_FRAMES + 2 * buffer, &address_and_samples);
        }
        card.write(BUS_MASTER, BUFFER_LIST, Dword, memory.address_of(RING_FRAMES));
        card.write(BUS_MASTER, LAST_BUFFER, Byte, BUFFERS as u32 - 1);
        card.write(BUS_MASTER, CONTROL, Byte, RUN);
        Some(Self(card))
    }
}

impl<F: Function> Stream for Ac97<F> {
    fn position(&mut self) -> usize {
        let card = &mut self.0;
        let before = card.read(BUS_MASTER, CURRENT_BUFFER, Byte) as usize % BUFFERS;
        let frames_left = card.read(BUS_MASTER, SAMPLES_LEFT, Word) as usize / 2;
        let current = card.read(BUS_MASTER, CURRENT_BUFFER, Byte) as usize % BUFFERS;
        card.write(BUS_MASTER, LAST_BUFFER, Byte, ((current + BUFFERS - 1) % BUFFERS) as u32);
        // If it has just gone on to another buffer, the count may be of either.
        let played = if current == before { BUFFER_FRAMES.saturating_sub(frames_left) } else { 0 };
        current * BUFFER_FRAMES + played
    }
}
