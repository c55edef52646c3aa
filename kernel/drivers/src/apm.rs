//! Switching off through the BIOS's Advanced Power Management, which PCs have had since 1993.

use sector0_handover::Registers;

use crate::bios::Bios;

const SYSTEM_SERVICE: u8 = 0x15;
const SIGNATURE: u16 = u16::from_be_bytes(*b"PM");
const THE_BIOS: u32 = 0;
const ALL_DEVICES: u32 = 1;

/// Cuts the power, and returns if the BIOS cannot.
pub fn switch_off(bios: &mut impl Bios) {
    let mut call = |function: u32, ebx, ecx| {
        let request = Registers { eax: 0x5300 | function, ebx, ecx, ..Registers::default() };
        bios.call(SYSTEM_SERVICE, request)
    };
    let found = call(0x00, THE_BIOS, 0);
    if found.failed() || found.ebx as u16 != SIGNATURE {
        return;
    }
    // Connect, ask for version 1.2 since 1.0 has no "off", enable, and set the state. BIOSes refuse
    // a step that is done already, so no answer is a reason to stop.
    call(0x01, THE_BIOS, 0);
    call(0x0E, THE_BIOS, 0x0102);
    call(0x08, ALL_DEVICES, 1);
    call(0x07, ALL_DEVICES, 3);
}
