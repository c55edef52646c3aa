//! Packets that no honest machine sends. Each has a right checksum, so that it reaches the reader.

use fastrand::Rng;
use sector0_game::Buttons;
use sector0_level::CRC_32;
use sector0_net::{Address, Guest, Host, Link, MAX_PACKET_BYTES};

use crate::network::{Faults, Network, Packet, Plug, TURN_MILLIS, Table, address, network, terms};

/// Changes a packet in a few places, and seals it again.
pub fn mutated(packet: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut body = packet[..packet.len() - 4].to_vec();
    for _ in 0..random.u8(1..4) {
        let place = random.usize(..=body.len());
        match random.u8(..5) {
            0 => body.truncate(place),
            1 => _ = body.splice(place..place, [0xFF, 0xFF, 0xFF, 0xFF, 0x0F]),
            2 => body.extend((0..random.usize(..MAX_PACKET_BYTES)).map(|_| random.u8(..3))),
            3 => body.get_mut(place).into_iter().for_each(|it| *it = random.u8(..)),
            _ => body.get_mut(place).into_iter().for_each(|it| *it ^= 1 << random.u8(..8)),
        }
    }
    body.truncate(MAX_PACKET_BYTES - 4);
    [&body[..], &CRC_32.checksum(&body).to_le_bytes()].concat()
}

/// Adds changed copies of the packets that are on their way.
fn add_forgeries(network: &Network, random: &mut Rng, is_target: impl Fn(&Packet) -> bool) {
    let all = &mut network.borrow_mut().in_flight;
    let forge = |it: &Packet| Packet { bytes: mutated(&it.bytes, random), ..*it };
    let forged = Vec::from_iter(
        all.iter().filter(|it| is_target(it) && it.bytes.len() > 4).take(6).map(forge),
    );
    all.splice(..0, forged);
}

#[test]
fn no_packet_in_play_gives_a_command_out_of_range() {
    let mut played = 0;
    for seed in 0..400 {
        let (network, random) = (
            network(Faults { millis: (8, 8), ..Faults::default() }, seed),
            &mut Rng::with_seed(seed),
        );
        let mut table = Table::over(&network, 2 + seed as u8 % 3);
        for turn in 0..120 {
            // Out of step is a right answer to a lie, and the reader is to be tried further anyway.
            _ = table.turn(&mut |_, _| 0);
            add_forgeries(&network, random, |_| turn > 20);
        }
        for input in table.machines.iter().flat_map(|it| it.tics.as_flattened()).flatten() {
            let command = input.command;
            assert!(
                command.forward.unsigned_abs() <= 50
                    && command.left.unsigned_abs() <= 40
                    && command.slot <= 7
            );
            assert!(
                !command.buttons.intersects(Buttons::STRIDE | Buttons::REWIND)
                    && *input == input.limited()
            );
            played += 1;
        }
    }
    assert!(played > 10_000, "{played}");
}

#[test]
fn no_packet_in_a_lobby_overfills_it_or_starts_a_game_that_cannot_run() {
    let mut starts = 0;
    for seed in 0..400 {
        let (network, random) = (network(Faults::default(), seed), &mut Rng::with_seed(seed));
        let [mut hosts_link, mut link] = [0, 1].map(|it| Plug::new(&network, it));
        let (mut host, mut guest) = (Host::new(1, terms(), 0, 3), Guest::new(Address::EVERYONE));
        for now in (0..40).map(|turn| turn * 100) {
            add_forgeries(&network, random, |_| true);
            host.poll(&mut hosts_link, now);
            if host.counts().0 > 1 {
                host.start(&mut hosts_link);
            }
            add_forgeries(&network, random, |_| true);
            if let Some((mut lockstep, _)) = guest.poll(&mut link, now) {
                assert!(
                    usize::from(lockstep.player().0) < lockstep.seats() && lockstep.seats() <= 4
                );
                lockstep.send(&mut link, now);
                starts += 1;
            }
            let offer = guest.offers().next().cloned();
            offer.into_iter().for_each(|offer| guest.join(offer, None));
            assert!(host.counts().0 <= 3 && guest.offers().count() <= 8);
        }
    }
    assert!(starts > 400, "{starts}");
}

#[test]
fn a_flood_gets_little_time_and_few_answers() {
    let network = network(Faults::default(), 0);
    let (mut link, mut host) = (Plug::new(&network, 0), Host::new(1, terms(), 0, 2));
    Guest::new(Address::EVERYONE).poll(&mut Plug::new(&network, 1), 0);
    let query = network.borrow_mut().in_flight.remove(0);
    let copy = |from| Packet { from: address(from), bytes: query.bytes.clone(), ..query };
    network.borrow_mut().in_flight.extend((1..=250).cycle().take(5000).map(copy));
    (0..100).for_each(|turn| host.poll(&mut link, turn * TURN_MILLIS));
    let wires = network.borrow();
    let unread = wires.in_flight.iter().filter(|it| Some(it.to) == link.address()).count();
    assert!(
        unread == 5000 - 100 * 24 && (2..=36).contains(&wires.sent),
        "{unread}, {}",
        wires.sent
    );
}
