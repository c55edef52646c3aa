//! Spurious interrupts.
//!
//! When a request vanishes before the CPU answers it, a controller reports its last line (IRQ 7 or
//! 15) without marking it in service. Acknowledging that would end some other interrupt.

use crate::ports::Ports;

/// The line by which the second controller reaches the first.
pub const CASCADE_IRQ: u8 = 2;

/// The IRQ to acknowledge when the CPU was sent `irq`, if any.
pub fn irq_in_service(ports: &mut impl Ports, irq: u8) -> Option<u8> {
    const READ_IN_SERVICE: u8 = 0x0B;
    const READ_REQUESTS: u8 = 0x0A;
    let (command_port, if_spurious) = match irq {
        7 => (0x20, None),
        // The first controller did see a request, from the second.
        15 => (0xA0, Some(CASCADE_IRQ)),
        _ => return Some(irq),
    };
    ports.write(command_port, READ_IN_SERVICE);
    let is_real = ports.read(command_port) & 0x80 != 0;
    ports.write(command_port, READ_REQUESTS);
    if is_real { Some(irq) } else { if_spurious }
}
