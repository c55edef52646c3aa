//! Serial mice of the Microsoft kind, which draw their power from the port's DTR and RTS lines.
//!
//! When the power comes, such a mouse sends its id: `M`, then `3` if it is a Logitech one with three
//! buttons, or `Z` if it has a wheel. After that come packets of 7-bit bytes:
//!
//! ```text
//! byte 0   1 | left | right | top of y (2) | top of x (2)
//! byte 1   0 | the rest of x
//! byte 2   0 | the rest of y
//! byte 3   0 | middle | ...                   from `M3`, while that button is down and once after
//!          0 | 0 | middle | the wheel (4)     from `MZ`
//! ```
//!
//! Only a packet's first byte has bit 6 set, so a lost byte costs one packet. Plug and Play data may
//! follow the id. It should not have that bit, but QEMU's does, so it is skipped up to its end mark.

use sector0_handover::{PortQueue, Reading};
use sector0_platform::Event;

use crate::pointer::{Pointer, low_nibble};

const STARTS_PACKET: u8 = 0x40;
const BEGIN_PLUG_AND_PLAY: u8 = 0x08;
const END_PLUG_AND_PLAY: u8 = 0x09;
/// The bit of a UART's status that says that it had no room for some byte.
const OVERRUN: u8 = 0x02;
const MIDDLE: u8 = 0b100;

/// Whether the queue holds a mouse's id, and not a command that starts with `M`. It takes nothing out.
pub fn has_id(queue: &PortQueue) -> bool {
    // The power may come with a glitch.
    let mut bytes = queue.iter().map(|it| it.data).skip_while(|byte| !byte.is_ascii_graphic());
    bytes.next() == Some(b'M') && bytes.take(2).filter(u8::is_ascii_alphabetic).count() < 2
}

/// What the next byte is, unless it starts a packet.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Next {
    #[default]
    Id,
    RestOfId,
    PlugAndPlay,
    X,
    Y,
    Fourth,
    Nothing,
}

/// The state of a serial mouse.
#[derive(Default)]
pub struct SerialMouse {
    next: Next,
    /// The byte after the `M`.
    model: u8,
    first: u8,
    x: u8,
    pointer: Pointer,
}

impl SerialMouse {
    /// Takes readings from `queue`, which starts with the id, until they make an event.
    pub fn next_event(&mut self, queue: &PortQueue) -> Option<Event> {
        loop {
            if let Some(event) = self.pointer.next_event() {
                return Some(event);
            }
            let Reading { data, status } = queue.pop()?;
            if status & OVERRUN != 0 && self.next != Next::Id {
                // A release may be among what was lost.
                (self.next, self.pointer.buttons) = (Next::Nothing, 0);
            }
            self.next = self.take(data);
        }
    }

    fn take(&mut self, byte: u8) -> Next {
        match (self.next, byte) {
            (Next::Id, b'M') => Next::RestOfId,
            (Next::Id, _) => Next::Id,
            (Next::RestOfId, b'3' | b'Z') if self.model == 0 => {
                self.model = byte;
                Next::RestOfId
            }
            (Next::PlugAndPlay, END_PLUG_AND_PLAY) => Next::Nothing,
            (Next::RestOfId, BEGIN_PLUG_AND_PLAY) | (Next::PlugAndPlay, _) => Next::PlugAndPlay,
            _ if byte & STARTS_PACKET != 0 => {
                self.first = byte;
                Next::X
            }
            (Next::X, _) => {
                self.x = byte;
                Next::Y
            }
            (Next::Y, _) => {
                let Self { first, x, ref mut pointer, .. } = *self;
                let counts = |top: u8, rest: u8| i16::from((top << 6 | rest) as i8);
                pointer.move_by(counts(first, x), -counts(first >> 2, byte));
                pointer.buttons = pointer.buttons & MIDDLE | first >> 5 & 1 | first >> 3 & 2;
                Next::Fourth
            }
            (Next::Fourth, _) => {
                let (middle, notches) = match self.model {
                    b'3' => (byte >> 3, 0),
                    b'Z' => (byte >> 2, low_nibble(byte)),
                    _ => (0, 0),
                };
                self.pointer.buttons = self.pointer.buttons & !MIDDLE | middle & MIDDLE;
                self.pointer.turn_wheel(notches);
                Next::Nothing
            }
            _ => Next::Nothing,
        }
    }
}
