//! Packets as bytes. Headers and terms have postcard's encoding.
//!
//! ```text
//!   | header | the terms of an offer, or the inputs of a player | CRC-32 of all that: 4 |
//! ```
//!
//! `Query` and `Offer` keep their layout in every release, so that each can name the other.

use core::fmt;

use sector0_game::MAX_PLAYERS;
use sector0_level::CRC_32;
use serde::{Deserialize, Serialize};

use crate::link::{Address, Link, MAX_PACKET_BYTES, Packet};

/// It goes up whenever the packets or the simulation change within a release's number.
const PROTOCOL: u16 = 1;
/// The most that are read at one turn of the main loop. Any flood beyond them is lost in the link.
const MAX_PACKETS_PER_POLL: usize = 24;
const MAX_HEADER_BYTES: usize = 48;
const CRC_BYTES: usize = 4;
/// What a query starts with, so that it is taken for no serial mouse's id.
pub(crate) const MARK: [u8; 2] = *b"S0";

/// A release, and its protocol. Only equal ones play together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version(pub [u16; 4]);

impl Version {
    /// That of this program.
    pub const OWN: Self = {
        const fn number(digits: &str) -> u16 {
            match u16::from_str_radix(digits, 10) {
                Ok(number) => number,
                Err(_) => panic!("a part of the version is no number"),
            }
        }
        let major = number(env!("CARGO_PKG_VERSION_MAJOR"));
        let minor = number(env!("CARGO_PKG_VERSION_MINOR"));
        Self([major, minor, number(env!("CARGO_PKG_VERSION_PATCH")), PROTOCOL])
    };
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch, protocol] = self.0;
        write!(out, "{major}.{minor}.{patch} (protocol {protocol})")
    }
}

/// Tells one game from another, and from its own stale packets of an earlier one.
pub(crate) type GameId = [u8; 4];

/// The checksum of a world, after so many tics of the game.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Check {
    pub tic: u32,
    pub sum: [u8; 4],
}

/// Who plays where.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Seating {
    pub host_seat: u8,
    /// None for the host's seat, and for an empty one.
    pub guests: [Option<Address>; MAX_PLAYERS],
}

/// What a machine in play tells another.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Status {
    /// A bit for each seat that the sender takes no more inputs from. Its own means that it leaves.
    pub dropped: u8,
    /// How many inputs it has of each seat.
    pub counts: [u32; MAX_PLAYERS],
    pub check: Option<Check>,
    /// It has found that the worlds differ, and has stopped.
    pub is_out_of_step: bool,
    /// The seat whose inputs follow, and the number of the first.
    pub seat: u8,
    pub first: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Header {
    /// Is anybody hosting?
    Query([u8; 2]),
    /// The answer, also to `Join` until the start. The terms follow.
    Offer {
        game: GameId,
        version: Version,
        joined: u8,
        wanted: u8,
    },
    /// Asks for a seat, or keeps it. It may name the one that it had in a saved game.
    Join {
        game: GameId,
        seat: Option<u8>,
    },
    /// Gives a seat up before the start.
    Cancel {
        game: GameId,
    },
    /// Play begins, with the receiver in this seat.
    Start {
        game: GameId,
        seat: u8,
        seating: Seating,
    },
    Play {
        game: GameId,
        status: Status,
    },
}

/// Sends a header alone.
pub(crate) fn send(link: &mut dyn Link, to: Address, header: &Header) {
    send_with(link, to, header, &mut core::iter::empty());
}

/// Sends a header, and as many whole pieces of a body as fit.
pub(crate) fn send_with(
    link: &mut dyn Link,
    to: Address,
    header: &Header,
    body: &mut dyn Iterator<Item = &[u8]>,
) {
    let mut packet = Packet::new();
    let written = postcard::to_slice(header, &mut [0; MAX_HEADER_BYTES])
        .map(|it| packet.extend_from_slice(it));
    debug_assert!(written.is_ok());
    for piece in body {
        if packet.len() + piece.len() + CRC_BYTES > MAX_PACKET_BYTES {
            break;
        }
        _ = packet.extend_from_slice(piece);
    }
    _ = packet.extend_from_slice(&CRC_32.checksum(&packet).to_le_bytes());
    link.send(to, &packet);
}

/// What acts on a packet: its sender, its header and the rest. It is lent the link for an answer.
pub(crate) type Reader<'a> = &'a mut dyn FnMut(&mut dyn Link, Address, Header, &[u8]);

/// Polls a link, and passes on the packets that are whole.
pub(crate) fn receive(link: &mut dyn Link, now_millis: u64, read: Reader<'_>) {
    link.poll(now_millis);
    let mut packet = Packet::new();
    for _ in 0..MAX_PACKETS_PER_POLL {
        packet.clear();
        let Some(from) = link.receive(&mut packet) else { break };
        if let Some((header, rest)) = open(&packet) {
            read(link, from, header, rest);
        }
    }
}

fn open(packet: &[u8]) -> Option<(Header, &[u8])> {
    let (body, sum) = packet.split_last_chunk()?;
    (CRC_32.checksum(body) == u32::from_le_bytes(*sum)).then_some(())?;
    postcard::take_from_bytes(body).ok()
}
