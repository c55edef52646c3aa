//! The VGA card: finding it, setting mode 13h, and its DAC of six bits to a colour.

use sector0_handover::Registers;

use crate::{
    bios::Bios,
    ports::{Ports, wait_until},
};

const DAC_INDEX_PORT: u16 = 0x3C8;
const DAC_DATA_PORT: u16 = 0x3C9;
const STATUS_PORT: u16 = 0x3DA;
const IN_RETRACE: u8 = 0x08;

/// Whether the BIOS knows of a card with mode 13h. Trying the mode is no test: a CGA's BIOS takes
/// any number, reports it back, and leaves a screen on which no message can be read.
pub fn is_present(bios: &mut impl Bios) -> bool {
    let answer = video(bios, 0x1A00);
    let [active, other, ..] = answer.ebx.to_le_bytes();
    let is_vga_or_mcga = |display| matches!(display, 0x07 | 0x08 | 0x0A..=0x0C);
    answer.eax & 0xFF == 0x1A && (is_vga_or_mcga(active) || is_vga_or_mcga(other))
}

/// Sets mode 13h, and says whether the BIOS took it.
pub fn set_mode_13h(bios: &mut impl Bios) -> bool {
    video(bios, 0x0013);
    video(bios, 0x0F00).eax & 0x7F == 0x13
}

fn video(bios: &mut impl Bios, eax: u32) -> Registers {
    bios.call(0x10, Registers { eax, ..Registers::default() })
}

pub(crate) fn is_in_retrace(ports: &mut impl Ports) -> bool {
    ports.read(STATUS_PORT) & IN_RETRACE != 0
}

/// Sets the first colours of the palette. Old cards show snow if that is done while they draw, so
/// it waits for a retrace to begin: one that is under way may be nearly over.
pub fn set_colours(ports: &mut impl Ports, colours: &[[u8; 3]]) {
    for wanted in [false, true] {
        wait_until(|| is_in_retrace(ports) == wanted);
    }
    set_colours_now(ports, colours);
}

/// The same with no wait.
pub fn set_colours_now(ports: &mut impl Ports, colours: &[[u8; 3]]) {
    ports.write(DAC_INDEX_PORT, 0);
    for level in colours.as_flattened() {
        ports.write(DAC_DATA_PORT, level >> 2);
    }
}
