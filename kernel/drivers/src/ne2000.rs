//! NE2000 network cards, on ISA or PCI: a DP8390 controller with 16 KB of its own memory.
//!
//! ```text
//!   page 0x40      0x46                                        0x80
//!        | to send | a ring of what has come: BOUNDARY ... CURRENT |
//! ```
//!
//! The CPU reaches that memory a word at a time, through one port. The card is polled and raises
//! no interrupt, since the ring holds some fifty of our packets.

use sector0_platform::{Ethernet, MAX_FRAME_BYTES};

use crate::ports::{WidePorts, wait_until};

/// Where jumpers usually put an ISA card. A Sound Blaster's ports are left alone.
const ISA_BASES: [u16; 6] = [0x300, 0x320, 0x340, 0x360, 0x280, 0x2C0];
/// The device and vendor numbers of PCI's clones: Realtek, Winbond (two), VIA, Compex, KTI and Holtek.
const PCI_IDS: [u32; 7] =
    [0x8029_10EC, 0x0940_1050, 0x5A5A_1050, 0x0926_1106, 0x1401_11F6, 0x3000_8E2E, 0x0058_12C3];

// The registers, as offsets from the first. These are on page 0.
const COMMAND: u16 = 0x00;
const RING_START: u16 = 0x01;
const RING_END: u16 = 0x02;
const BOUNDARY: u16 = 0x03;
const SEND_PAGE: u16 = 0x04;
const SEND_COUNT: u16 = 0x05;
const STATUS: u16 = 0x07;
const REMOTE_ADDRESS: u16 = 0x08;
const REMOTE_COUNT: u16 = 0x0A;
const RECEIVE_MODE: u16 = 0x0C;
const SEND_MODE: u16 = 0x0D;
const DATA_MODE: u16 = 0x0E;
const INTERRUPT_MASK: u16 = 0x0F;
const DATA: u16 = 0x10;
const RESET: u16 = 0x1F;
// And these on page 1.
const STATION: u16 = 0x01;
const CURRENT: u16 = 0x07;

// Commands.
const STOP: u8 = 0x21;
const RUN: u8 = 0x22;
const PAGE_1: u8 = 0x40;
const REMOTE_READ: u8 = 0x0A;
const REMOTE_WRITE: u8 = 0x12;
const SENDING: u8 = 0x04;

// Bits of the status.
const OVERFLOW: u8 = 0x10;
const REMOTE_DONE: u8 = 0x40;
const IS_RESET: u8 = 0x80;

const WORDS_AT_A_TIME: u8 = 0x49;
const TAKE_BROADCASTS: u8 = 0x04;
const TAKE_NOTHING: u8 = 0x20;
const LOOP_BACK: u8 = 0x02;

const FIRST_PAGE: u8 = 0x40;
const RING: core::ops::Range<u8> = 0x46..0x80;
/// Each frame in the ring starts with its status, the next one's page and its own length.
const HEADER_BYTES: usize = 4;
/// Frames that do not fit are passed over, but no more than this many at one call.
const MAX_SKIPPED: usize = 8;

/// A card that is running.
pub struct Ne2000<P: WidePorts> {
    ports: P,
    base: u16,
    address: [u8; 6],
    /// The page of the oldest frame that has not been taken.
    next: u8,
}

impl<P: WidePorts> Ne2000<P> {
    /// Starts the first card that there is.
    pub fn find(mut ports: P) -> Option<Self> {
        let on_pci = crate::pci::enable_ports(&mut ports, &PCI_IDS);
        let base =
            on_pci.into_iter().chain(ISA_BASES).find(|&base| is_controller(&mut ports, base))?;
        let mut card = Self { ports, base, address: [0; 6], next: 0 };
        let any = card.read(RESET);
        card.write(RESET, any);
        wait_until(|| card.read(STATUS) & IS_RESET != 0);
        card.set_up(TAKE_NOTHING, LOOP_BACK);
        // The address is in the first words of the card's memory, a byte to each.
        let mut words = [0; 12];
        card.read_memory(0, &mut words);
        card.address = core::array::from_fn(|place| words[2 * place]);
        card.set_up(TAKE_BROADCASTS, 0);
        Some(card)
    }

    /// Starts afresh, with an empty ring.
    fn set_up(&mut self, receive_mode: u8, send_mode: u8) {
        self.write(COMMAND, STOP);
        wait_until(|| self.read(STATUS) & IS_RESET != 0);
        self.write_all(&[
            (DATA_MODE, WORDS_AT_A_TIME),
            (REMOTE_COUNT, 0),
            (REMOTE_COUNT + 1, 0),
            (RECEIVE_MODE, receive_mode),
            (SEND_MODE, LOOP_BACK),
            (RING_START, RING.start),
            (RING_END, RING.end),
            (BOUNDARY, RING.start),
            (STATUS, 0xFF),
            (INTERRUPT_MASK, 0),
            (COMMAND, STOP | PAGE_1),
        ]);
        (STATION..).zip(self.address).for_each(|(register, byte)| self.write(register, byte));
        self.next = RING.start + 1;
        self.write_all(&[(CURRENT, self.next), (COMMAND, RUN), (SEND_MODE, send_mode)]);
    }

    fn read(&mut self, register: u16) -> u8 {
        self.ports.read(self.base + register)
    }

    #[inline(never)]
    fn write(&mut self, register: u16, value: u8) {
        self.ports.write(self.base + register, value);
    }

    fn write_all(&mut self, writes: &[(u16, u8)]) {
        writes.iter().for_each(|&(register, value)| self.write(register, value));
    }

    fn write_pair(&mut self, register: u16, value: usize) {
        self.write(register, value as u8);
        self.write(register + 1, (value >> 8) as u8);
    }

    fn begin_transfer(&mut self, command: u8, address: usize, bytes: usize) {
        self.write(STATUS, REMOTE_DONE);
        self.write_pair(REMOTE_COUNT, bytes.next_multiple_of(2));
        self.write_pair(REMOTE_ADDRESS, address);
        self.write(COMMAND, command);
    }

    /// The card itself goes on from the end of the ring to its start.
    fn read_memory(&mut self, address: usize, bytes: &mut [u8]) {
        self.begin_transfer(REMOTE_READ, address, bytes.len());
        for pair in bytes.chunks_mut(2) {
            let word = self.ports.read_u16(self.base + DATA).to_le_bytes();
            pair.iter_mut().zip(word).for_each(|(byte, value)| *byte = value);
        }
    }

    /// The page that the card will fill next.
    fn current(&mut self) -> u8 {
        self.write(COMMAND, RUN | PAGE_1);
        let current = self.read(CURRENT);
        self.write(COMMAND, RUN);
        current
    }
}

/// Whether a DP8390 is there. Another device is written to only if it looks like one at rest.
fn is_controller(ports: &mut impl WidePorts, base: u16) -> bool {
    let before = ports.read(base + COMMAND);
    // It is never both stopped and running, as an empty port would seem to be.
    if before & 3 == 3 {
        return false;
    }
    ports.write(base + COMMAND, STOP | PAGE_1);
    let keeps = |value| {
        ports.write(base + STATION, value);
        ports.read(base + COMMAND) & 0xC1 == PAGE_1 | 1 && ports.read(base + STATION) == value
    };
    let is_one = [0xA5, 0x5A].into_iter().all(keeps);
    ports.write(base + COMMAND, if is_one { STOP } else { before });
    is_one
}

impl<P: WidePorts> Ethernet for Ne2000<P> {
    fn address(&self) -> [u8; 6] {
        self.address
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        for _ in 0..MAX_SKIPPED {
            let has_overflowed = self.read(STATUS) & OVERFLOW != 0;
            if !has_overflowed && self.current() == self.next {
                break;
            }
            let (start, mut header) = (usize::from(self.next) << 8, [0; HEADER_BYTES]);
            self.read_memory(start, &mut header);
            let [_, next, low, high] = header;
            let length = usize::from(u16::from_le_bytes([low, high])).wrapping_sub(HEADER_BYTES);
            if has_overflowed || !RING.contains(&next) {
                // What is in the ring is stale by now, or cannot be trusted.
                self.set_up(TAKE_BROADCASTS, 0);
                break;
            }
            let taken =
                buffer.get_mut(..length).map(|frame| self.read_memory(start + HEADER_BYTES, frame));
            self.next = next;
            self.write(BOUNDARY, if next == RING.start { RING.end } else { next } - 1);
            if taken.is_some() {
                return Some(length);
            }
        }
        None
    }

    fn send(&mut self, frame: &[u8]) {
        /// A frame of ours takes some 100 microseconds to leave, and a port about one to read.
        const MAX_LOOKS: usize = 2000;
        if frame.len() > MAX_FRAME_BYTES
            || !(0..MAX_LOOKS).any(|_| self.read(COMMAND) & SENDING == 0)
        {
            return;
        }
        self.begin_transfer(REMOTE_WRITE, usize::from(FIRST_PAGE) << 8, frame.len());
        for pair in frame.chunks(2) {
            self.ports
                .write_u16(self.base + DATA, u16::from_le_bytes([pair[0], pair[pair.len() - 1]]));
        }
        if (0..MAX_LOOKS).any(|_| self.read(STATUS) & REMOTE_DONE != 0) {
            self.write(SEND_PAGE, FIRST_PAGE);
            self.write_pair(SEND_COUNT, frame.len());
            self.write(COMMAND, RUN | SENDING);
        }
    }
}

impl<P: WidePorts> Drop for Ne2000<P> {
    fn drop(&mut self) {
        self.write(COMMAND, STOP);
    }
}
