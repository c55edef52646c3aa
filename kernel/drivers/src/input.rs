//! The keyboard and the mouse, whose bytes share one controller and so one queue.

use sector0_handover::{PortQueue, Reading};
use sector0_platform::Event;

use crate::{
    keyboard::{FROM_MOUSE, Keyboard},
    mouse::{Mouse, Protocol},
};

/// Sorts the queued bytes by the status that came with each.
#[derive(Default)]
pub struct Decoder {
    keyboard: Keyboard,
    mouse: Mouse,
    /// The queue has been full, so bytes may be missing after those in it.
    overflowed: bool,
}

impl Decoder {
    /// For a mouse that sends this kind of packet.
    pub fn new(protocol: Protocol) -> Self {
        Self { mouse: Mouse::new(protocol), ..Self::default() }
    }

    /// Takes readings from `queue` until they make an event. `tick` is the timer's count.
    pub fn next_event(&mut self, queue: &PortQueue, tick: u32) -> Option<Event> {
        self.overflowed |= queue.is_full();
        loop {
            if let Some(event) =
                self.keyboard.next_release().or_else(|| self.mouse.pointer.next_event())
            {
                return Some(event);
            }
            match queue.pop() {
                Some(Reading { status, data }) if status & FROM_MOUSE != 0 => self.mouse.take(data),
                Some(Reading { data, .. }) => {
                    if let Some(event) = self.keyboard.decode(data) {
                        return Some(event);
                    }
                }
                None if core::mem::take(&mut self.overflowed) => {
                    self.keyboard.resynchronise();
                    self.mouse.resynchronise();
                }
                None => {
                    self.mouse.note_idle(tick);
                    return None;
                }
            }
        }
    }
}
