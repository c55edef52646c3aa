//! Play over a serial line that is slow, and that loses and garbles bytes.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use fastrand::Rng;
use sector0_net::{Address, Link, NullModem, Packet};
use sector0_platform::{Serial, SerialLink};

use crate::network::{TURN_MILLIS, Table};

/// One direction: what waits to be sent, and what has arrived.
#[derive(Default)]
struct Wire {
    queued: VecDeque<u8>,
    arrived: VecDeque<u8>,
}

struct End {
    out: Rc<RefCell<Wire>>,
    back: Rc<RefCell<Wire>>,
}

impl Serial for End {
    fn read(&mut self) -> Option<u8> {
        self.back.borrow_mut().arrived.pop_front()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.out.borrow_mut().queued.extend(bytes);
    }
}

impl SerialLink for End {
    fn queued_bytes(&self) -> usize {
        self.out.borrow().queued.len()
    }
}

/// A null modem whose bytes move as it is polled. One in `spoiled` is lost or changed.
struct Cable {
    modem: NullModem,
    out: Rc<RefCell<Wire>>,
    baud: u64,
    spoiled: u32,
    random: Rng,
}

impl Link for Cable {
    fn poll(&mut self, now_millis: u64) {
        let Wire { queued, arrived } = &mut *self.out.borrow_mut();
        let count = queued.len().min((self.baud * TURN_MILLIS / 10_000) as usize);
        arrived.extend(queued.drain(..count).filter_map(|byte| {
            match self.random.u32(..2 * self.spoiled) {
                0 => None,
                1 => Some(self.random.u8(..)),
                _ => Some(byte),
            }
        }));
        self.modem.poll(now_millis);
    }

    fn address(&self) -> Option<Address> {
        self.modem.address()
    }

    fn receive(&mut self, packet: &mut Packet) -> Option<Address> {
        self.modem.receive(packet)
    }

    fn send(&mut self, to: Address, packet: &[u8]) {
        self.modem.send(to, packet);
    }
}

#[test]
fn two_play_at_nearly_full_speed_on_a_noisy_line_and_on_the_slowest() {
    for (baud, spoiled) in [(115_200, 300), (19_200, 100_000)] {
        let wires: [Rc<RefCell<Wire>>; 2] = Default::default();
        // A terminal's banner, and more bytes than any packet has.
        wires[0].borrow_mut().arrived.extend(b"ready\r\n".repeat(500));
        let link = |seed: usize| {
            let (out, back) = (wires[seed].clone(), wires[1 - seed].clone());
            let modem = NullModem::new(Box::new(End { out: out.clone(), back }));
            Box::new(Cable { modem, out, baud, spoiled, random: Rng::with_seed(seed as u64) }) as _
        };
        let mut table = Table::seat(vec![link(0), link(1)]);
        table.run_for(30_000);
        let played = table.machines[0].tics.len();
        assert!(
            table.assert_agreed(&[0, 1]) == [0, 1] && played > 30 * 35 * 9 / 10,
            "{baud}: {played}"
        );
    }
}
