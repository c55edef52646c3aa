//! Address line 20, which a PC holds low at start-up so that memory wraps as an 8086's did.
//!
//! There are three ways to free it and no PC has all of them. They are tried from the safest down,
//! and each is judged by its effect alone.

use sector0_handover::Registers;

use crate::{
    bios::Bios,
    keyboard::{DATA_PORT, STATUS_PORT},
    ports::{Ports, wait_until},
};

const SYSTEM_CONTROL_PORT: u16 = 0x92;
const DELAY_PORT: u16 = 0x80;

/// Turns the line on, and says whether `is_on` agrees.
pub fn enable(bios: &mut impl Bios, ports: &mut impl Ports, is_on: impl Fn() -> bool) -> bool {
    if is_on() {
        return true;
    }
    bios.call(0x15, Registers { eax: 0x2401, ..Registers::default() });
    if is_on() {
        return true;
    }
    if ask_keyboard_controller(ports) && settles(ports, &is_on) {
        return true;
    }
    // Bit 1 is the line. Bit 0 would reset the CPU.
    let control = ports.read(SYSTEM_CONTROL_PORT);
    ports.write(SYSTEM_CONTROL_PORT, (control | 2) & !1);
    settles(ports, &is_on)
}

/// Sets the controller's output port. The empty command after it is for USB emulations of one.
fn ask_keyboard_controller(ports: &mut impl Ports) -> bool {
    const BUSY: u8 = 2;
    [(STATUS_PORT, 0xD1), (DATA_PORT, 0xDF), (STATUS_PORT, 0xFF)].into_iter().all(|(port, byte)| {
        let ready = wait_until(|| ports.read(STATUS_PORT) & BUSY == 0);
        if ready {
            ports.write(port, byte);
        }
        ready
    })
}

fn settles(ports: &mut impl Ports, is_on: impl Fn() -> bool) -> bool {
    wait_until(|| {
        ports.write(DELAY_PORT, 0);
        is_on()
    })
}
