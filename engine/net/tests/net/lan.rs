//! Ethernet with no DHCP server. The tests in QEMU have one.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use fastrand::Rng;
use sector0_net::{Lan, Link, Packet, SILENCE_MILLIS};
use sector0_platform::Ethernet;

use crate::network::{TURN_MILLIS, Table};

/// What waits for each card.
type Hub = Rc<RefCell<[VecDeque<Vec<u8>>; 4]>>;

struct Card(Hub, usize);

impl Ethernet for Card {
    fn address(&self) -> [u8; 6] {
        [2, 0, 0, 0, 0, self.1 as u8]
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        let frame = self.0.borrow_mut()[self.1].pop_front()?;
        buffer[..frame.len()].copy_from_slice(&frame);
        Some(frame.len())
    }

    fn send(&mut self, frame: &[u8]) {
        assert!(frame.len() >= 60);
        let mut inboxes = self.0.borrow_mut();
        (0..4).filter(|&it| it != self.1).for_each(|it| inboxes[it].push_back(frame.into()));
    }
}

fn lan(hub: &Hub, card: usize) -> Lan {
    Lan::new(Box::new(Card(hub.clone(), card)), 0)
}

#[test]
fn four_find_each_other_and_three_go_on_when_the_host_is_unplugged() {
    let hub = Hub::default();
    let mut table = Table::seat((0..4).map(|card| Box::new(lan(&hub, card)) as _).collect());
    assert!(table.machines.iter().all(|it| it.link.address().unwrap().0.starts_with(&[169, 254])));
    table.run_for(70_000);
    assert!(table.machines[3].tics.len() > 66 * 35, "{}", table.machines[3].tics.len());
    table.machines[0].is_on = false;
    table.run_for(u64::from(SILENCE_MILLIS) + 1000);
    assert_eq!(table.assert_agreed(&[1, 2, 3]), [1, 2, 3]);
}

#[test]
fn an_address_that_is_in_use_is_passed_over() {
    /// Another card, whose address leads to the same first choice once it is changed back.
    struct Twin(Card);
    impl Ethernet for Twin {
        fn address(&self) -> [u8; 6] {
            [2, 0, 0, 0, 0, 0]
        }
        fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
            self.0.receive(buffer).inspect(|_| buffer[27] ^= 1)
        }
        fn send(&mut self, frame: &[u8]) {
            // This is the last byte of an ARP packet's sender.
            let mut frame = frame.to_vec();
            frame[27] ^= 1;
            self.0.send(&frame);
        }
    }
    let hub = Hub::default();
    let (mut first, mut second) =
        (lan(&hub, 0), Lan::new(Box::new(Twin(Card(hub.clone(), 1))), 4000));
    for now in (0..8000).step_by(TURN_MILLIS as usize) {
        first.poll(now);
        match now < 4000 {
            true => hub.borrow_mut()[1].clear(),
            false => second.poll(now),
        }
    }
    assert!(first.address().unwrap() != second.address().unwrap());
}

#[test]
fn no_frame_upsets_a_card_in_play() {
    let (hub, random) = (Hub::default(), &mut Rng::with_seed(1));
    let mut table = Table::seat((0..2).map(|card| Box::new(lan(&hub, card)) as _).collect());
    let mut newcomer = lan(&hub, 2);
    for _ in 0..6000 {
        table.run_for(TURN_MILLIS);
        // Nothing reads the last card, so it has every kind of frame that has been sent.
        let mut inboxes = hub.borrow_mut();
        let choice = random.usize(..inboxes[3].len());
        let mut frame = inboxes[3][if random.bool() { choice % 12 } else { choice }].clone();
        frame.resize(random.usize(1..2 * frame.len()), 0);
        let place = random.usize(..frame.len().min(44));
        frame[place] = random.u8(..);
        inboxes[2].push_back(frame.clone());
        // A forged ARP packet can cut any machine off, whatever runs on it.
        inboxes[0].extend((frame.get(13) != Some(&6)).then_some(frame));
        drop(inboxes);
        newcomer.poll(table.now_millis);
        while newcomer.receive(&mut Packet::new()).is_some() {}
    }
    assert!(table.assert_agreed(&[0, 1]) == [0, 1] && table.machines[0].tics.len() > 1000);
}
