//! The NE2000's driver, against a card made from the DP8390's data sheet.

use std::{cell::RefCell, rc::Rc};

use sector0_drivers::{
    ne2000::Ne2000,
    ports::{Ports, WidePorts},
};
use sector0_platform::{Ethernet, MAX_FRAME_BYTES};

const BASE: u16 = 0x340;
const ADDRESS: [u8; 6] = [2, 4, 6, 8, 10, 12];

struct Card {
    command: u8,
    /// As they were last written, on page 0 and on page 1.
    registers: [[u8; 16]; 2],
    status: u8,
    memory: Vec<u8>,
    sent: Vec<Vec<u8>>,
    /// It never finishes sending.
    is_stuck: bool,
    /// Writes to ports that are not the card's.
    stray_writes: Vec<u16>,
}

impl Card {
    fn pair(&self, register: usize) -> usize {
        usize::from(self.registers[0][register]) | usize::from(self.registers[0][register + 1]) << 8
    }

    /// Puts a frame in the ring, if the card is running and has room.
    fn deliver(&mut self, frame: &[u8]) {
        let ([_, start, end, boundary, ..], current) = (self.registers[0], self.registers[1][7]);
        let after = |page: u8| if page + 1 == end { start } else { page + 1 };
        let pages = Vec::from_iter(
            std::iter::successors(Some(current), |&it| Some(after(it)))
                .take((frame.len() + 4).div_ceil(256) + 1),
        );
        if self.command & 3 != 2 || pages[1..].contains(&boundary) {
            return self.status |= if self.command & 3 == 2 { 0x10 } else { 0 };
        }
        let (next, [low, high]) = (pages[pages.len() - 1], (frame.len() as u16 + 4).to_le_bytes());
        for (page, part) in pages.iter().zip([&[1, next, low, high], frame].concat().chunks(256)) {
            self.memory[usize::from(*page) << 8..][..part.len()].copy_from_slice(part);
        }
        self.registers[1][7] = next;
    }

    /// The place of the next word that the CPU moves.
    fn next_word(&mut self) -> usize {
        let (at, left) = (self.pair(8), self.pair(10).checked_sub(2).expect("a word too many"));
        let next = if at + 2 == usize::from(self.registers[0][2]) << 8 {
            usize::from(self.registers[0][1]) << 8
        } else {
            at + 2
        };
        self.registers[0][8..12].copy_from_slice(&[
            next as u8,
            (next >> 8) as u8,
            left as u8,
            (left >> 8) as u8,
        ]);
        self.status |= if left == 0 { 0x40 } else { 0 };
        at
    }
}

#[derive(Clone)]
struct Bus(Rc<RefCell<Card>>);

impl Ports for Bus {
    fn read(&mut self, port: u16) -> u8 {
        let card = self.0.borrow();
        match (port.wrapping_sub(BASE), card.command >> 6) {
            (0, _) => card.command,
            (7, 0) => card.status,
            (register @ 1..16, 1) => card.registers[1][usize::from(register)],
            _ => 0xFF,
        }
    }

    fn write(&mut self, port: u16, value: u8) {
        let card = &mut *self.0.borrow_mut();
        match (port.wrapping_sub(BASE), usize::from(card.command >> 6)) {
            (0, _) => {
                if value & 4 != 0 {
                    let frame =
                        &card.memory[usize::from(card.registers[0][4]) << 8..][..card.pair(5)];
                    card.sent.push(frame.into());
                }
                card.command =
                    value & !4 | if card.is_stuck { (value | card.command) & 4 } else { 0 };
                card.status |= (value & 1) << 7;
            }
            (7, 0) => card.status &= !value,
            (register @ 1..16, page) => card.registers[page][usize::from(register)] = value,
            (0x1F, _) => (card.command, card.status) = (0x21, 0x80),
            _ => card.stray_writes.push(port),
        }
    }
}

impl WidePorts for Bus {
    fn read_u16(&mut self, _: u16) -> u16 {
        let card = &mut *self.0.borrow_mut();
        let at = card.next_word();
        u16::from_le_bytes([card.memory[at], card.memory[at + 1]])
    }

    fn write_u16(&mut self, _: u16, value: u16) {
        let card = &mut *self.0.borrow_mut();
        let at = card.next_word();
        card.memory[at..at + 2].copy_from_slice(&value.to_le_bytes());
    }

    /// It has no PCI.
    fn read_u32(&mut self, _: u16) -> u32 {
        !0
    }

    fn write_u32(&mut self, _: u16, _: u32) {}
}

fn started() -> (Bus, Ne2000<Bus>) {
    let mut memory = vec![0; 0x8000];
    memory[..12].copy_from_slice(ADDRESS.map(|it| [it, it]).as_flattened());
    let (sent, stray_writes, registers) = Default::default();
    let card =
        Card { command: 0x21, registers, status: 0, memory, sent, is_stuck: false, stray_writes };
    let bus = Bus(Rc::new(RefCell::new(card)));
    (bus.clone(), Ne2000::find(bus).unwrap())
}

fn received(driver: &mut Ne2000<Bus>) -> Option<Vec<u8>> {
    let mut buffer = vec![0; MAX_FRAME_BYTES];
    driver.receive(&mut buffer).map(|length| buffer[..length].to_vec())
}

#[test]
fn frames_of_every_length_pass_both_ways_until_it_is_dropped() {
    let (bus, mut driver) = started();
    assert_eq!((driver.address(), &bus.0.borrow().registers[1][1..7]), (ADDRESS, &ADDRESS[..]));
    for length in (60..=MAX_FRAME_BYTES).step_by(7) {
        let frames = [crate::noise(length), crate::noise(length / 2 + 30)];
        frames.iter().for_each(|frame| bus.0.borrow_mut().deliver(frame));
        driver.send(&frames[0]);
        assert!(std::iter::from_fn(|| received(&mut driver)).eq(frames.clone()), "{length}");
        assert_eq!(bus.0.borrow_mut().sent.pop().as_ref(), Some(&frames[0]));
    }
    drop(driver);
    assert_eq!((bus.0.borrow().command & 3, &bus.0.borrow().stray_writes), (1, &vec![]));
}

#[test]
fn it_gets_over_a_flood_a_giant_a_broken_ring_and_a_dead_transmitter() {
    let (bus, mut driver) = started();
    let troubles: [fn(&mut Card); 3] = [
        |card| (0..100).for_each(|_| card.deliver(&[1; 300])),
        |card| card.deliver(&[1; 3000]),
        |card| {
            let start = usize::from(card.registers[1][7]) << 8;
            card.deliver(&[1; 60]);
            card.memory[start + 1] = 0xFF;
        },
    ];
    for trouble in troubles {
        trouble(&mut bus.0.borrow_mut());
        assert_eq!(received(&mut driver), None);
        bus.0.borrow_mut().deliver(&[2; 64]);
        assert_eq!(received(&mut driver), Some(vec![2; 64]));
    }
    bus.0.borrow_mut().is_stuck = true;
    (0..3).for_each(|_| driver.send(&[3; 60]));
    assert_eq!(bus.0.borrow().sent.len(), 1);
}
