//! What the image builder, the loader and the kernel agree on.
//!
//! The assembly takes its addresses and offsets from here too. Every structure has the same
//! layout in 16-bit, 32-bit and 64-bit code.

#![no_std]
#![forbid(unsafe_code)]

pub mod overlay;
pub mod program;
mod resident;
mod sound;

pub use resident::{BootDrive, Facts, Mailbox, PortQueue, Reading, Registers, Resident, Span};
pub use sound::{CueQueue, Sound};

/// Bytes in a disk sector.
pub const SECTOR_BYTES: usize = 512;

/// The vector of IRQ 0 once the kernel runs. The other fifteen follow it, in real mode as well.
pub const FIRST_IRQ_VECTOR: u8 = 0x20;

/// The real-mode vector, next after the IRQs, at which the loader stops the floppy drive's motor.
pub const MOTOR_OFF_VECTOR: u8 = FIRST_IRQ_VECTOR + 16;

/// The vector after that, at which the loader has the BIOS read its keyboard. It gives the shift
/// flags in AL, and a keystroke or 0 in BX.
pub const KEYBOARD_POLL_VECTOR: u8 = MOTOR_OFF_VECTOR + 1;

/// Cycles of the timer chip to one interrupt: 140 a second, four to a game tic.
pub const TIMER_DIVISOR: u16 = 8523;

/// Physical addresses. The linker scripts repeat those of the programs.
pub mod address {
    /// The [`Resident`](crate::Resident) block.
    pub const RESIDENT: usize = 0x1000;
    /// The top of the stack that the BIOS runs on.
    pub const BIOS_STACK_TOP: usize = 0x7000;
    /// The boot sector, which the loader follows.
    pub const BOOT_SECTOR: usize = 0x7C00;
    /// The page that shows a stack overflow. The way to the BIOS ends below it,
    /// and the rest of the loader is not needed once the kernel runs.
    pub const STACK_GUARD: usize = 0x9000;
    /// The lowest byte of the kernel's stack.
    pub const STACK_BOTTOM: usize = 0xA000;
    /// The top of that stack.
    pub const STACK_TOP: usize = TRANSFER;
    /// The buffer of BIOS calls. It lies within one aligned 64 KiB page, as floppy DMA demands.
    pub const TRANSFER: usize = 0x2_0000;
    /// The length of that buffer. The memory after it goes to the 32-bit kernel.
    pub const TRANSFER_BYTES: usize = 0x8000;
    /// The long-mode stage.
    pub const LONG_MODE: usize = 0x3_0000;
    /// Seven pages of page tables.
    pub const PAGE_TABLES: usize = 0x3_1000;
    /// The end of those. Memory from here up goes to the 64-bit kernel.
    pub const PAGE_TABLES_END: usize = 0x3_8000;
    /// The top of the loader's stack, which starts at [`PAGE_TABLES_END`].
    pub const LOADER_STACK_TOP: usize = 0x6_0000;
    /// The end of the loader's heap, which starts at [`LOADER_STACK_TOP`].
    pub const LOADER_HEAP_END: usize = 0x8_0000;
    /// The pixels of mode 13h.
    pub const VIDEO: usize = 0xA_0000;
}

/// Selectors of the loader's descriptor table.
pub mod selector {
    /// Flat 32-bit code.
    pub const CODE_32: u16 = 0x08;
    /// Flat data.
    pub const DATA_32: u16 = 0x10;
    /// Code with the limits of real mode.
    pub const CODE_16: u16 = 0x18;
    /// Data with the limits of real mode.
    pub const DATA_16: u16 = 0x20;
    /// Long-mode code.
    pub const CODE_64: u16 = 0x28;
}

/// Offsets of what the image builder writes into the boot sector.
pub mod boot_sector {
    use core::ops::Range;

    /// The name of the program that formatted the disk.
    pub const MAKER: Range<usize> = 3..11;
    /// What our disks have there.
    pub const OUR_NAME: &[u8] = b"SECTOR0 ";
    /// The FAT12 or FAT16 header. The code starts later still, after where FAT32's would end.
    pub const FAT_HEADER: Range<usize> = 11..62;
    /// 16 bits: the loader's first sector, counted from the volume's.
    pub const LOADER_START: usize = 430;
    /// 16 bits: the volume's first sector. Images of every release have it here.
    pub const VOLUME_START: usize = 432;
    /// 16 bits: the sector after the loader's last.
    pub const LOADER_END: usize = 434;
    /// 16 bits: the loader's [`checksum`](crate::program::checksum).
    pub const LOADER_CHECKSUM: usize = 436;
    /// 8 bits: the drive to try if the BIOS names a wrong one.
    pub const USUAL_DRIVE: usize = 438;
}
