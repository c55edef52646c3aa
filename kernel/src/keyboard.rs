//! The PS/2 keyboard, left as the BIOS set it up: translated to scan code set 1, on IRQ 1.

use sector0_drivers::{
    keyboard::{Keyboard, SOURCE},
    ports::Hardware,
};
use sector0_platform::{Event, Input};

use crate::{arch, interrupts::mailbox};

#[derive(Default)]
pub struct Ps2(Keyboard);

impl Input for Ps2 {
    fn next_event(&mut self) -> Option<Event> {
        arch::without_interrupts(|| {
            SOURCE.drain_into(&mut Hardware, &mailbox().keyboard);
            self.0.next_event(&mailbox().keyboard)
        })
    }
}
