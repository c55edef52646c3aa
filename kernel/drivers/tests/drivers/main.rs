//! The drivers against fake devices.

mod apm;
mod bios_keyboard;
mod block_io;
mod disk;
mod fake_cards;
mod fake_drive;
mod fake_mpu;
mod fat;
mod hda;
mod hid;
mod keyboard;
mod memory;
mod midi;
mod mouse;
mod ne2000;
mod other_drives;
mod pic;
mod power_cuts;
mod retrace;
mod scaler;
mod serial;
mod serial_mouse;
mod sound;
mod unchained;
mod vga;
mod volumes;
mod writing;

use sector0_drivers::bios::{Bios, Buffer};
use sector0_handover::Registers;

/// A BIOS whose services are a closure. `Err` is a status, returned with the carry flag set.
struct FakeBios<F>(F, Box<Buffer>);

trait Services: FnMut(u8, Registers, &mut Buffer) -> Result<Registers, u8> {}
impl<F: FnMut(u8, Registers, &mut Buffer) -> Result<Registers, u8>> Services for F {}

fn fake_bios<F: Services>(services: F) -> FakeBios<F> {
    FakeBios(services, Box::new([0; size_of::<Buffer>()]))
}

impl<F: Services> Bios for FakeBios<F> {
    fn call(&mut self, vector: u8, request: Registers) -> Registers {
        let refusal = |status| Registers { eax: u32::from(status) << 8, flags: 1, ..request };
        self.0(vector, request, &mut self.1).unwrap_or_else(refusal)
    }

    fn buffer(&mut self) -> &mut Buffer {
        &mut self.1
    }
}

/// Bytes that differ from sector to sector.
fn noise(length: usize) -> Vec<u8> {
    (0..length as u32).map(|at| (at.wrapping_mul(at ^ 0x9E37_79B9) >> 11) as u8).collect()
}
