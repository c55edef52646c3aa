//! The block of low memory that both real mode and the kernel can reach.

use core::sync::atomic::{AtomicBool, AtomicU16, AtomicU32, Ordering::Acquire, Ordering::Release};

use crate::Sound;

/// The block at [`address::RESIDENT`](crate::address::RESIDENT). The loader zeroes it first.
#[repr(C)]
pub struct Resident {
    /// What the loader found out. It does not change once the kernel runs.
    pub facts: Facts,
    /// The registers before and after a BIOS call.
    pub registers: Registers,
    /// What interrupts bring.
    pub mailbox: Mailbox,
    /// What they play.
    pub sound: Sound,
}

/// What the loader found out.
#[repr(C)]
pub struct Facts {
    /// The way of reading the disk that worked for the boot sector.
    pub drive: BootDrive,
    /// An `extern "C" fn(vector: u32)`, for the kernel's CPU mode, that calls the BIOS in real
    /// mode with [`Resident::registers`].
    pub bios_gate: u32,
    /// Whether there is a USB controller, and so perhaps a keyboard that only the BIOS can read.
    pub has_usb: bool,
    /// Where the kernel lies.
    pub kernel: Span,
    /// Memory that nothing uses, in rising order, then empty spans.
    pub free: [Span; 32],
}

/// How to reach the boot volume through the BIOS.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct BootDrive {
    /// The volume's first sector.
    pub volume_start: u32,
    /// Sectors to a track, or 0 if the drive takes plain sector numbers.
    pub track_sectors: u16,
    /// Tracks to a cylinder.
    pub heads: u16,
    /// The BIOS's number for the drive.
    pub number: u8,
}

/// A range of physical memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Span {
    /// The first address.
    pub start: u32,
    /// The address after the last.
    pub end: u32,
}

/// The registers that BIOS services use.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[expect(missing_docs, reason = "the fields are the CPU's registers")]
pub struct Registers {
    pub eax: u32,
    pub ebx: u32,
    pub ecx: u32,
    pub edx: u32,
    pub esi: u32,
    pub edi: u32,
    /// Both DS and ES. It is not read back.
    pub segment: u16,
    /// Read back only.
    pub flags: u16,
}

impl Registers {
    /// Whether the carry flag is set, which is how the BIOS says no.
    pub fn failed(&self) -> bool {
        self.flags & 1 != 0
    }
}

/// Filled by the kernel's interrupt handlers, and by their twins in the loader during a BIOS call.
/// So no tick, key or byte is lost while the disk is read.
#[repr(C)]
pub struct Mailbox {
    /// Timer interrupts so far.
    pub ticks: AtomicU32,
    /// Whether IRQ 12 is a mouse's, and so ours.
    pub has_mouse: AtomicBool,
    /// Whether IRQ 3 is COM2's, and so ours.
    pub is_com2_open: AtomicBool,
    /// Bytes from the keyboard controller: keys and the mouse.
    pub keyboard: PortQueue,
    /// Bytes from COM1 and from COM2.
    pub serial: [PortQueue; 2],
}

/// A byte from a device, with the status that announced it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The data port's value.
    pub data: u8,
    /// The status port's value just before.
    pub status: u8,
}

/// A ring of readings, with one writer and one reader.
#[repr(C)]
pub struct PortQueue {
    /// Readings ever put in. It wraps.
    pub written: AtomicU16,
    /// Readings ever taken out. It wraps.
    pub taken: AtomicU16,
    /// The data in the low byte, the status in the high.
    pub slots: [AtomicU16; Self::CAPACITY as usize],
}

impl PortQueue {
    /// The most readings that wait. A power of two, so that the counts may wrap.
    pub const CAPACITY: u16 = 1024;

    /// How many readings wait.
    #[expect(clippy::len_without_is_empty, reason = "`pop` tells that")]
    pub fn len(&self) -> u16 {
        self.written.load(Acquire).wrapping_sub(self.taken.load(Acquire))
    }

    /// Whether there is no room for another reading.
    pub fn is_full(&self) -> bool {
        self.len() == Self::CAPACITY
    }

    /// Adds readings until `next` has no more. When the ring is full, the rest stay in the device.
    pub fn fill(&self, mut next: impl FnMut() -> Option<Reading>) {
        while !self.is_full()
            && let Some(Reading { data, status }) = next()
        {
            let written = self.written.load(Acquire);
            self.slot(written).store(u16::from_le_bytes([data, status]), Release);
            self.written.store(written.wrapping_add(1), Release);
        }
    }

    /// Takes the oldest reading.
    pub fn pop(&self) -> Option<Reading> {
        let taken = self.taken.load(Acquire);
        (taken != self.written.load(Acquire)).then(|| {
            let reading = self.reading(taken);
            self.taken.store(taken.wrapping_add(1), Release);
            reading
        })
    }

    /// The readings that wait, which stay in the ring.
    pub fn iter(&self) -> impl Iterator<Item = Reading> {
        let taken = self.taken.load(Acquire);
        let count = self.written.load(Acquire).wrapping_sub(taken);
        (0..count).map(move |place| self.reading(taken.wrapping_add(place)))
    }

    fn reading(&self, count: u16) -> Reading {
        let [data, status] = self.slot(count).load(Acquire).to_le_bytes();
        Reading { data, status }
    }

    fn slot(&self, count: u16) -> &AtomicU16 {
        &self.slots[usize::from(count % Self::CAPACITY)]
    }
}

impl Default for PortQueue {
    fn default() -> Self {
        Self { written: 0.into(), taken: 0.into(), slots: core::array::from_fn(|_| 0.into()) }
    }
}
