//! What carries packets between machines.

use core::{fmt, net::Ipv4Addr};

use serde::{Deserialize, Serialize};

/// No packet is longer. It fits in one Ethernet frame.
pub const MAX_PACKET_BYTES: usize = 640;

/// A packet's bytes. Making one takes neither the heap nor the time to clear it.
pub type Packet = heapless::Vec<u8, MAX_PACKET_BYTES>;

/// A machine, by its IPv4 address. On a null modem every address means the other end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address(pub [u8; 4]);

impl Address {
    /// All the machines on the network.
    pub const EVERYONE: Self = Self([255; 4]);

    /// Whether it can be that of one machine.
    pub fn is_of_one(self) -> bool {
        matches!(self.0[0], 1..224)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ipv4Addr::from(self.0).fmt(out)
    }
}

/// It may lose, delay, repeat, reorder or damage any packet. No call waits.
pub trait Link {
    /// Does a bounded part of its own work. To be called at each turn of the main loop.
    fn poll(&mut self, now_millis: u64);

    /// This machine's address. None until packets can be sent.
    fn address(&self) -> Option<Address>;

    /// Moves the oldest packet into an empty one, and gives its sender.
    fn receive(&mut self, packet: &mut Packet) -> Option<Address>;

    /// Sends a packet, or drops it if the link is busy.
    fn send(&mut self, to: Address, packet: &[u8]);
}
