//! The logic of the PC's devices, for the loader and the kernel.
//!
//! It reaches hardware through traits only, chiefly [`bios::Bios`] and [`ports::Ports`], so the
//! tests run it against fake devices that misbehave as real ones do. No wait is unbounded.
//!
//! ```text
//! files (the engine's view) -> fat -> cache -> block::BlockDevice <- int13 -> bios
//!   '-> drives (the other volumes) -> partitions               <- block_io (UEFI)
//! ```

#![no_std]

extern crate alloc;

pub mod apm;
pub mod bios;
pub mod bios_keyboard;
pub mod block;
pub mod block_io;
mod cache;
pub mod drives;
pub mod fat;
pub mod files;
pub mod hid;
pub mod input;
pub mod int13;
pub mod keyboard;
pub mod memory;
pub mod mouse;
pub mod ne2000;
pub mod partitions;
mod pci;
pub mod pic;
mod pointer;
pub mod ports;
pub mod retrace;
pub mod scaler;
pub mod serial;
pub mod serial_mouse;
pub mod sound;
pub mod strokes;
pub mod unchained;
pub mod usb_storage;
pub mod vga;

/// The little-endian number at `at`.
fn u16_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

/// The little-endian number at `at`.
fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from(u16_at(bytes, at)) | u32::from(u16_at(bytes, at + 2)) << 16
}
