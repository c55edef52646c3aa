//! The PS/2 mouse: switching it on, and turning its packets into events.
//!
//! ```text
//! byte 0   overflow (2) | y sign | x sign | 1 | middle | right | left
//! byte 1   x
//! byte 2   y
//! byte 3   the wheel, if the mouse has answered the IntelliMouse handshake
//! ```
//!
//! A move has nine bits, of which the sign is the highest.
//!
//! Little marks where a packet starts, so one lost byte would garble all that follow. A packet that
//! no mouse would send shows that the stream is out of step. Bytes are then dropped one by one until
//! they make a slow move, whose signs repeat its top bits. A pause starts a new packet too.

use sector0_handover::{PortQueue, Reading};

use crate::{
    keyboard::{DATA_PORT, FROM_MOUSE, SOURCE, STATUS_PORT},
    pointer::{Pointer, low_nibble},
    ports::{Ports, wait_until},
};

/// A packet takes up to 5 ms to arrive, and a tick is 7.
const PAUSE_TICKS: u32 = 3;

// The flags of a packet's first byte.
const BUTTONS: u8 = 0x07;
const ALWAYS_SET: u8 = 0x08;
const X_SIGN: u8 = 0x10;
const Y_SIGN: u8 = 0x20;
const X_OVERFLOW: u8 = 0x40;
const Y_OVERFLOW: u8 = 0x80;

/// The most counts that a packet holds, in either direction.
const MAX_COUNTS: i16 = 255;

/// The move along one axis. Some mice send a zero with its sign set.
fn counts(low_bits: u8, is_negative: bool, has_overflowed: bool) -> i16 {
    match (is_negative, has_overflowed) {
        (false, true) => MAX_COUNTS,
        (true, true) => -MAX_COUNTS,
        (true, false) if low_bits != 0 => i16::from(low_bits) - 256,
        _ => low_bits.into(),
    }
}

/// Whether a mouse might send this. A small move to the left, if taken for the first byte, says
/// that both axes overflowed, and a mouse that says so has both counters at their limits.
fn is_plausible([flags, x, y]: [u8; 3]) -> bool {
    const BOTH: u8 = X_OVERFLOW | Y_OVERFLOW;
    let is_at_limit = |low_bits| matches!(low_bits, 0xFF | 0 | 1);
    flags & ALWAYS_SET != 0 && (flags & BOTH != BOTH || is_at_limit(x) && is_at_limit(y))
}

/// Whether this is a packet whose moves would fit in eight bits.
fn is_slow([flags, x, y]: [u8; 3]) -> bool {
    flags & !BUTTONS == ALWAYS_SET | ((x >> 7) * X_SIGN) | ((y >> 7) * Y_SIGN)
}

/// The kind of packet that a mouse sends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// Three bytes.
    #[default]
    Plain,
    /// Four bytes, from a mouse whose id is 3.
    Wheel,
    /// Four bytes, from a mouse whose id is 4. It is never asked for, but another system may have
    /// left the mouse so. The wheel has the low four bits, and two more buttons are above them.
    FiveButtons,
}

impl Protocol {
    /// The notches towards the user in a packet that ends with this byte, unless no packet does.
    fn notches(self, last: u8) -> Option<i8> {
        match self {
            Self::Plain => Some(0),
            // A first byte has bit 3 set, so it is seldom in this range.
            Self::Wheel => Some(last as i8).filter(|notches| (-7..=7).contains(notches)),
            Self::FiveButtons => (last < 0x40).then_some(low_nibble(last)),
        }
    }
}

/// The state of the mouse.
#[derive(Default)]
pub struct Mouse {
    protocol: Protocol,
    /// The latest bytes, the newest last.
    bytes: [u8; 4],
    length: usize,
    is_out_of_sync: bool,
    /// When the packet was first seen to be waiting for its next byte.
    waiting_since: Option<u32>,
    pub(crate) pointer: Pointer,
}

impl Mouse {
    pub(crate) fn new(protocol: Protocol) -> Self {
        Self { protocol, ..Self::default() }
    }

    /// Takes a byte. The events of the one before must have been taken.
    pub(crate) fn take(&mut self, byte: u8) {
        let [_, first, second, third] = self.bytes;
        self.bytes = [first, second, third, byte];
        let (size, packet @ [flags, x, y]) = match self.protocol {
            Protocol::Plain => (3, [second, third, byte]),
            _ => (4, [first, second, third]),
        };
        (self.length, self.waiting_since) = ((self.length + 1).min(size), None);
        if self.length < size {
            return;
        }
        let is_packet = if self.is_out_of_sync { is_slow } else { is_plausible };
        let notches = self.protocol.notches(byte).filter(|_| is_packet(packet));
        self.is_out_of_sync = notches.is_none();
        if let Some(notches) = notches {
            let right = counts(x, flags & X_SIGN != 0, flags & X_OVERFLOW != 0);
            let forward = counts(y, flags & Y_SIGN != 0, flags & Y_OVERFLOW != 0);
            self.pointer.move_by(right, forward);
            self.pointer.turn_wheel(notches);
            (self.length, self.pointer.buttons) = (0, flags & BUTTONS);
        }
    }

    /// Notes that no byte waits at this tick.
    pub(crate) fn note_idle(&mut self, tick: u32) {
        if tick.wrapping_sub(*self.waiting_since.get_or_insert(tick)) >= PAUSE_TICKS {
            (self.length, self.is_out_of_sync) = (0, false);
        }
    }

    /// Lets go of the buttons, since bytes were lost.
    pub(crate) fn resynchronise(&mut self) {
        (self.length, self.pointer.buttons, self.is_out_of_sync) = (0, 0, true);
    }
}

const READ_CONFIGURATION: u8 = 0x20;
const WRITE_CONFIGURATION: u8 = 0x60;
const DISABLE_MOUSE_PORT: u8 = 0xA7;
const ENABLE_MOUSE_PORT: u8 = 0xA8;
const DISABLE_KEYBOARD_PORT: u8 = 0xAD;
const ENABLE_KEYBOARD_PORT: u8 = 0xAE;
const SEND_TO_MOUSE: u8 = 0xD4;
const READ_ID: u8 = 0xF2;
const SET_SAMPLE_RATE: u8 = 0xF3;
/// These sample rates in a row switch a wheel on.
const WHEEL_HANDSHAKE: [u8; 3] = [200, 100, 80];
const USUAL_SAMPLE_RATE: u8 = 100;
const SET_DEFAULTS: u8 = 0xF6;
const START_REPORTING: u8 = 0xF4;
const ACKNOWLEDGE: u8 = 0xFA;
const MOUSE_IRQ_ON: u8 = 0x02;

/// Has the mouse report on IRQ 12, and returns its protocol if there is one. Interrupts must be off.
/// Keys that come meanwhile go to `queue`. The controller's configuration changes only once a mouse
/// has answered, since an AT's gives the same bits other meanings.
pub fn start(ports: &mut impl Ports, queue: &PortQueue) -> Option<Protocol> {
    let mut controller = Ps2Controller { ports, queue };
    if controller.ports.read(STATUS_PORT) == 0xFF {
        return None;
    }
    let protocol = controller.start_mouse();
    if protocol.is_none() {
        controller.send(STATUS_PORT, DISABLE_MOUSE_PORT);
    }
    controller.send(STATUS_PORT, ENABLE_KEYBOARD_PORT);
    protocol
}

struct Ps2Controller<'a, P> {
    ports: &'a mut P,
    queue: &'a PortQueue,
}

impl<P: Ports> Ps2Controller<'_, P> {
    fn start_mouse(&mut self) -> Option<Protocol> {
        self.send(STATUS_PORT, ENABLE_MOUSE_PORT)?;
        self.send_to_mouse(SET_DEFAULTS)?;
        let protocol = self.ask_for_wheel().unwrap_or_default();
        // The configuration byte arrives like a scan code, so the keyboard must be disabled.
        self.send(STATUS_PORT, DISABLE_KEYBOARD_PORT)?;
        self.wait_until_writable()?;
        SOURCE.drain_into(self.ports, self.queue);
        self.send(STATUS_PORT, READ_CONFIGURATION)?;
        let configuration = self.receive(|reading| reading.status & FROM_MOUSE == 0)?;
        self.send(STATUS_PORT, WRITE_CONFIGURATION)?;
        self.send(DATA_PORT, configuration | MOUSE_IRQ_ON)?;
        self.send_to_mouse(START_REPORTING).map(|()| protocol)
    }

    /// A mouse without a wheel takes the handshake as mere sample rates, or refuses it.
    fn ask_for_wheel(&mut self) -> Option<Protocol> {
        for rate in WHEEL_HANDSHAKE {
            self.set_sample_rate(rate)?;
        }
        self.send_to_mouse(READ_ID)?;
        let id = self.receive(|reading| reading.status & FROM_MOUSE != 0);
        self.set_sample_rate(USUAL_SAMPLE_RATE);
        Some(match id? {
            3 => Protocol::Wheel,
            4 => Protocol::FiveButtons,
            _ => Protocol::Plain,
        })
    }

    fn set_sample_rate(&mut self, rate: u8) -> Option<()> {
        self.send_to_mouse(SET_SAMPLE_RATE)?;
        self.send_to_mouse(rate)
    }

    fn send_to_mouse(&mut self, command: u8) -> Option<()> {
        self.send(STATUS_PORT, SEND_TO_MOUSE)?;
        self.send(DATA_PORT, command)?;
        self.receive(|Reading { status, data }| status & FROM_MOUSE != 0 && data == ACKNOWLEDGE)
            .map(drop)
    }

    fn wait_until_writable(&mut self) -> Option<()> {
        wait_until(|| self.ports.read(STATUS_PORT) & 2 == 0).then_some(())
    }

    fn send(&mut self, port: u16, byte: u8) -> Option<()> {
        self.wait_until_writable().map(|()| self.ports.write(port, byte))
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
