//! What the cards' drivers need from the machine, and what they give in return.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The ring lasts 11 seconds, and is nearly all silence. Firmware holds back its timer while it waits
/// for a USB stick, so a shorter one would come round before it could be wiped.
pub const RING_FRAMES: usize = 512 << 10;

/// Where a register is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// The function's configuration.
    Config,
    /// The memory of its first base address register.
    Memory,
    /// The ports of the base address register with this index.
    Ports(u8),
}

/// The size of a register: 1, 2 or 4 bytes. Their numbers are those of UEFI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// 8 bits.
    Byte,
    /// 16 bits.
    Word,
    /// 32 bits.
    Dword,
}

/// A function of a PCI device.
pub trait Function {
    /// Reads a register. One that is not there gives all ones.
    fn read(&mut self, space: Space, offset: u32, width: Width) -> u32;

    /// Writes a register.
    fn write(&mut self, space: Space, offset: u32, width: Width, value: u32);

    /// Lets it answer and master the bus, and gives it zeroed memory for good.
    fn enable(&mut self) -> Option<DmaMemory>;

    /// Puts these words out of the processor's caches, since not every card looks there.
    fn flush(words: &[AtomicU32]);

    /// Lets time pass.
    fn stall(&mut self, micros: u32);

    /// Waits until the bits of a register under `mask` are `wanted`, for at most a tenth of a second.
    fn await_bits(
        &mut self,
        space: Space,
        offset: u32,
        width: Width,
        mask: u32,
        wanted: u32,
    ) -> Option<()> {
        for _ in 0..10_000 {
            if self.read(space, offset, width) & mask == wanted {
                return Some(());
            }
            self.stall(10);
        }
        None
    }
}

/// Memory that a card can reach: the ring of samples, and then a page for the card's own tables.
#[derive(Clone, Copy)]
pub struct DmaMemory {
    /// As the processor sees it.
    pub words: &'static [AtomicU32; Self::WORDS],
    /// Where the card sees it, at the start of a page.
    pub address: u32,
}

impl DmaMemory {
    /// Its length.
    pub const WORDS: usize = RING_FRAMES + 1024;

    pub(super) fn ring(self) -> &'static [AtomicU32] {
        &self.words[..RING_FRAMES]
    }

    pub(super) fn address_of(self, word: usize) -> u32 {
        self.address + 4 * word as u32
    }

    /// Writes words for the card to read.
    pub(super) fn store<F: Function>(self, at: usize, values: &[u32]) {
        let words = &self.words[at..][..values.len()];
        words.iter().zip(values).for_each(|(word, &value)| word.store(value, Relaxed));
        F::flush(words);
    }
}

/// A card that loops over the ring.
pub trait Stream {
    /// The frame that it has come to, or one shortly before. Asking keeps it going.
    fn position(&mut self) -> usize;

    /// Whether headphones are known to be plugged in.
    fn has_headphones(&self) -> bool {
        false
    }
}
