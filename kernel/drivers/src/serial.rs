//! The serial ports, whose UARTs may be missing, have no FIFO, or never drain.

use sector0_handover::{PortQueue, Reading};
use sector0_platform::MAX_BAUD;

use crate::ports::{ByteSource, Ports, wait_until};

// The registers, as offsets from the first. The divisor takes the place of the first two on demand.
const INTERRUPT_ENABLE: u16 = 1;
const INTERRUPT_ID: u16 = 2;
const LINE_CONTROL: u16 = 3;
const MODEM_CONTROL: u16 = 4;
const LINE_STATUS: u16 = 5;

const ON_RECEIVING: u8 = 0x01;
const ON_ROOM: u8 = 0x02;
/// In the interrupt's id. A 16550 with no A sets only one of the bits, and its FIFO does not work.
const HAS_FIFO: u8 = 0xC0;
const FIFO_BYTES: usize = 16;
const SHOW_DIVISOR: u8 = 0x80;
const HAS_ROOM: u8 = 0x20;
const ALL_SENT: u8 = 0x40;

/// A line's speed and the size of its bytes. There is no parity, and one stop bit.
#[derive(Clone, Copy)]
pub struct Line {
    /// What 115,200 baud is divided by.
    divisor: u8,
    data_bits: u8,
}

impl Line {
    /// 115200 8N1.
    pub const CONSOLE: Self = Self { divisor: 1, data_bits: 8 };
    /// 1200 7N1.
    pub const MOUSE: Self = Self { divisor: 96, data_bits: 7 };

    /// 8N1 at this speed, or the next above it that a UART has.
    pub fn link(baud: u32) -> Self {
        Self { divisor: (MAX_BAUD / baud.max(1)).clamp(1, 255) as u8, data_bits: 8 }
    }
}

/// A serial port. Its number is its place in [`Mailbox::serial`](sector0_handover::Mailbox::serial).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Port {
    Com1,
    Com2,
}

impl Port {
    /// The first of its UART's registers.
    #[inline]
    pub const fn base(self) -> u16 {
        match self {
            Self::Com1 => 0x3F8,
            Self::Com2 => 0x2F8,
        }
    }

    /// The bytes that it receives.
    #[inline]
    pub const fn source(self) -> ByteSource {
        ByteSource { status_port: self.base() + LINE_STATUS, data_port: self.base() }
    }

    /// Changes the line, and keeps what has been received. Interrupts must be off.
    pub fn set_line(self, ports: &mut impl Ports, line: Line) {
        let size = line.data_bits - 5;
        for (register, value) in
            [(LINE_CONTROL, SHOW_DIVISOR), (0, line.divisor), (1, 0), (LINE_CONTROL, size)]
        {
            ports.write(self.base() + register, value);
        }
    }

    /// Lets go of its IRQ, and takes the power from a mouse.
    pub fn close(self, ports: &mut impl Ports) {
        ports.write(self.base() + INTERRUPT_ENABLE, 0);
        ports.write(self.base() + MODEM_CONTROL, 0);
    }

    /// Waits for the last byte to leave, and says whether it did.
    pub fn flush(self, ports: &mut impl Ports) -> bool {
        wait_until(|| ports.read(self.base() + LINE_STATUS) & ALL_SENT != 0)
    }
}

/// The sending half of a line.
pub struct Transmitter {
    port: Port,
    /// The last byte timed out, so the next ones do not wait.
    is_stuck: bool,
}

impl Transmitter {
    /// For a port whose line has been set.
    pub fn new(port: Port) -> Self {
        Self { port, is_stuck: false }
    }

    /// Sends one byte at a time, which suits a UART with no FIFO too. What the line will not take
    /// is dropped.
    pub fn send(&mut self, ports: &mut impl Ports, bytes: &[u8]) {
        // An emulator's line stalls whenever the program at its far end waits for the CPU.
        const MAX_WAITS: usize = 20;
        let base = self.port.base();
        for &byte in bytes {
            let mut has_room = || ports.read(base + LINE_STATUS) & HAS_ROOM != 0;
            let waits = if self.is_stuck { 0 } else { MAX_WAITS };
            self.is_stuck = !(has_room() || (0..waits).any(|_| wait_until(&mut has_room)));
            if !self.is_stuck {
                ports.write(base, byte);
            }
        }
    }
}

/// The sending half of a line that must not hold the game up: bytes wait here until the UART has
/// room. The main loop pushes, and an interrupt handler may feed.
pub struct Outgoing {
    /// Where they go.
    pub port: Port,
    /// How many bytes the UART takes when it has room.
    burst: usize,
    queue: PortQueue,
}

impl Outgoing {
    /// For a port that has been opened, with its FIFO if it has one.
    pub fn new(port: Port, ports: &mut impl Ports) -> Self {
        let has_fifo = ports.read(port.base() + INTERRUPT_ID) & HAS_FIFO == HAS_FIFO;
        Self { port, burst: if has_fifo { FIFO_BYTES } else { 1 }, queue: PortQueue::default() }
    }

    /// What there is no room for is dropped.
    pub fn push(&self, bytes: &[u8]) {
        let mut readings = bytes.iter().map(|&data| Reading { data, status: 0 });
        self.queue.fill(|| readings.next());
    }

    /// How many bytes wait.
    pub fn len(&self) -> usize {
        self.queue.len().into()
    }

    /// Whether none does.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Gives the UART what it has room for.
    pub fn feed(&self, ports: &mut impl Ports) {
        let base = self.port.base();
        if !self.is_empty() && ports.read(base + LINE_STATUS) & HAS_ROOM != 0 {
            let burst = core::iter::from_fn(|| self.queue.pop()).take(self.burst);
            burst.for_each(|reading| ports.write(base, reading.data));
        }
    }

    /// The same, and asks for an interrupt when it has room again, if more is waiting.
    pub fn feed_by_interrupts(&self, ports: &mut impl Ports) {
        // The PIC sees only edges. With the line let down, whatever is pending makes a new one.
        let register = self.port.base() + INTERRUPT_ENABLE;
        ports.write(register, 0);
        self.feed(ports);
        ports.write(register, if self.is_empty() { ON_RECEIVING } else { ON_RECEIVING | ON_ROOM });
    }

    /// Sends the rest, unless the line is stuck, and closes the port. Nothing else may be feeding.
    pub fn finish(&self, ports: &mut impl Ports) {
        while !self.is_empty() && self.port.flush(ports) {
            self.feed(ports);
        }
        self.port.flush(ports);
        self.port.close(ports);
    }
}
