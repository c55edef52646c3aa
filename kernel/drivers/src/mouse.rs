//! The PS/2 mouse: switching it on, and turning its packets into events.
//!
//! ```text
//! byte 0   overflow (2) | y sign | x sign | 1 | middle | right | left
//! byte 1   x
//! byte 2   y
//! ```
//!
//! Nothing marks where a packet starts, so one lost byte would garble all that follow. Three bytes
//! count only if a hand could have made them: no overflow, and signs that fit a move of under 129
//! counts. Otherwise the first is dropped. A pause in mid-packet drops the part too.

use sector0_handover::{PortQueue, Reading};
use sector0_platform::{Button, Event};

use crate::{
    keyboard::{DATA_PORT, FROM_MOUSE, SOURCE, STATUS_PORT},
    ports::{Ports, wait_until},
};

/// A packet takes 4 ms to arrive, and a tick is 7.
const PAUSE_TICKS: u32 = 3;

/// The state of the mouse.
#[derive(Default)]
pub struct Mouse {
    packet: [u8; 3],
    length: usize,
    /// When the packet was first seen to be waiting for its next byte.
    waiting_since: Option<u32>,
    motion: Option<Event>,
    /// One bit for each button that is down, and for each that was reported to be.
    buttons: u8,
    reported: u8,
}

impl Mouse {
    /// Takes a byte. The events of the one before must have been taken.
    pub(crate) fn take(&mut self, byte: u8) {
        self.packet = [self.packet[1], self.packet[2], byte];
        (self.length, self.waiting_since) = ((self.length + 1).min(3), None);
        let [flags, x, y] = self.packet;
        if self.length == 3 && flags & 0xF8 == 0x08 | x >> 7 << 4 | y >> 7 << 5 {
            let [right, forward] = [x, y].map(|count| i16::from(count as i8));
            self.motion = (x | y != 0).then_some(Event::Motion { right, forward });
            (self.length, self.buttons) = (0, flags & 7);
        }
    }

    /// Notes that no byte waits at this tick.
    pub(crate) fn note_silence(&mut self, tick: u32) {
        if tick.wrapping_sub(*self.waiting_since.get_or_insert(tick)) >= PAUSE_TICKS {
            self.length = 0;
        }
    }

    /// Lets go of the buttons, since bytes were lost.
    pub(crate) fn start_afresh(&mut self) {
        (self.length, self.buttons) = (0, 0);
    }

    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.motion.take().or_else(|| {
            let number = (self.buttons ^ self.reported).trailing_zeros();
            let button = *Button::ALL.get(number as usize)?;
            self.reported ^= 1 << number;
            let is_down = self.buttons >> number & 1 != 0;
            Some(if is_down { Event::ButtonPress(button) } else { Event::ButtonRelease(button) })
        })
    }
}

const READ_SETTINGS: u8 = 0x20;
const WRITE_SETTINGS: u8 = 0x60;
const CLOSE_MOUSE_PORT: u8 = 0xA7;
const OPEN_MOUSE_PORT: u8 = 0xA8;
const CLOSE_KEYBOARD_PORT: u8 = 0xAD;
const OPEN_KEYBOARD_PORT: u8 = 0xAE;
const SEND_TO_MOUSE: u8 = 0xD4;
const SET_DEFAULTS: u8 = 0xF6;
const START_REPORTING: u8 = 0xF4;
const ACKNOWLEDGE: u8 = 0xFA;
const MOUSE_IRQ_ON: u8 = 0x02;

/// Has the mouse report on IRQ 12, and says whether there is one. Interrupts must be off. Keys that
/// come meanwhile go to `queue`. The controller's settings change only once a mouse has answered,
/// since an AT's give the same bits other meanings.
pub fn start(ports: &mut impl Ports, queue: &PortQueue) -> bool {
    let mut controller = Controller { ports, queue };
    if controller.ports.read(STATUS_PORT) == 0xFF {
        return false;
    }
    let is_on = controller.start_mouse().is_some();
    if !is_on {
        controller.send(STATUS_PORT, CLOSE_MOUSE_PORT);
    }
    controller.send(STATUS_PORT, OPEN_KEYBOARD_PORT);
    is_on
}

struct Controller<'a, P> {
    ports: &'a mut P,
    queue: &'a PortQueue,
}

impl<P: Ports> Controller<'_, P> {
    fn start_mouse(&mut self) -> Option<()> {
        self.send(STATUS_PORT, OPEN_MOUSE_PORT)?;
        self.tell_mouse(SET_DEFAULTS)?;
        // The settings come as a key would, so no key may come.
        self.send(STATUS_PORT, CLOSE_KEYBOARD_PORT)?;
        self.await_room()?;
        SOURCE.drain_into(self.ports, self.queue);
        self.send(STATUS_PORT, READ_SETTINGS)?;
        let settings = self.receive(|reading| reading.status & FROM_MOUSE == 0)?;
        self.send(STATUS_PORT, WRITE_SETTINGS)?;
        self.send(DATA_PORT, settings | MOUSE_IRQ_ON)?;
        self.tell_mouse(START_REPORTING)
    }

    fn tell_mouse(&mut self, command: u8) -> Option<()> {
        self.send(STATUS_PORT, SEND_TO_MOUSE)?;
        self.send(DATA_PORT, command)?;
        self.receive(|Reading { status, data }| status & FROM_MOUSE != 0 && data == ACKNOWLEDGE)
            .map(drop)
    }

    fn await_room(&mut self) -> Option<()> {
        wait_until(|| self.ports.read(STATUS_PORT) & 2 == 0).then_some(())
    }

    fn send(&mut self, port: u16, byte: u8) -> Option<()> {
        self.await_room().map(|()| self.ports.write(port, byte))
    }

    fn receive(&mut self, is_wanted: fn(Reading) -> bool) -> Option<u8> {
        let mut answer = None;
        wait_until(|| {
            match SOURCE.take(self.ports) {
                Some(reading) if is_wanted(reading) => answer = Some(reading.data),
                other => {
                    let mut key = other.filter(|reading| reading.status & FROM_MOUSE == 0);
                    self.queue.fill(|| key.take());
                }
            }
            answer.is_some()
        });
        answer
    }
}
