//! The boot volume, read through the BIOS, which knows floppy, IDE, SATA and USB alike.

use sector0_drivers::{
    bios::{Bios, Buffer, Gate},
    disk::{Drive, Error},
    fat::Volume,
    files::BootVolume,
};
use sector0_handover::{Registers, Resident, address};

use crate::interrupts;

/// The BIOS, lent the interrupts that it needs for the length of each call.
pub struct Firmware(Gate);

impl Bios for Firmware {
    fn call(&mut self, vector: u8, registers: Registers) -> Registers {
        interrupts::with_bios_irqs(|| self.0.call(vector, registers))
    }

    fn buffer(&mut self) -> &mut Buffer {
        self.0.buffer()
    }
}

pub fn mount() -> Result<BootVolume<Firmware>, Error> {
    // SAFETY: the loader filled in the facts, and nothing changes them.
    let facts = unsafe { &(*(address::RESIDENT as *const Resident)).facts };
    // SAFETY: the loader put the gate for this CPU mode there, and the kernel makes no other `Gate`.
    let gate = unsafe {
        Gate::new(core::mem::transmute::<usize, unsafe extern "C" fn(u32)>(
            facts.bios_gate as usize,
        ))
    };
    Volume::mount(Drive::new(Firmware(gate), facts.drive)).map(BootVolume::from)
}
