//! A link over a serial port. Each packet is stuffed by COBS, so that it holds no zero, and has a
//! zero on either side. Noise or a lost byte therefore costs one packet.

use alloc::boxed::Box;

use sector0_platform::SerialLink;

use crate::link::{Address, Link, MAX_PACKET_BYTES, Packet};

const MAX_STUFFED_BYTES: usize = cobs::max_encoding_length(MAX_PACKET_BYTES);
/// While more than this waits to be sent, a new packet is dropped. So a slow line sends fewer,
/// each with more in it, and does not fall behind.
const MAX_QUEUED_BYTES: usize = 40;
/// What a port can have queued.
const MAX_BYTES_PER_POLL: usize = 1024;
/// Both ends go by this address, which is set aside for examples.
const ADDRESS: Address = Address([192, 0, 2, 1]);

/// A cable to one other machine.
pub struct NullModem {
    port: Box<dyn SerialLink>,
    incoming: [u8; MAX_STUFFED_BYTES],
    /// A packet between its two zeroes.
    outgoing: [u8; MAX_STUFFED_BYTES + 2],
    /// It goes on past the end of `incoming`, for a packet that is too long.
    length: usize,
    /// How many more bytes may be read before the next poll.
    allowance: usize,
}

impl NullModem {
    /// On a port that has been opened.
    pub fn new(port: Box<dyn SerialLink>) -> Self {
        Self { port, incoming: [0; _], outgoing: [0; _], length: 0, allowance: 0 }
    }
}

impl Link for NullModem {
    fn poll(&mut self, _: u64) {
        self.allowance = MAX_BYTES_PER_POLL;
    }

    fn address(&self) -> Option<Address> {
        Some(ADDRESS)
    }

    fn receive(&mut self, packet: &mut Packet) -> Option<Address> {
        loop {
            self.allowance = self.allowance.checked_sub(1)?;
            let byte = self.port.read()?;
            if byte != 0 {
                self.incoming.get_mut(self.length).into_iter().for_each(|it| *it = byte);
                self.length = self.length.saturating_add(1);
            } else if let Some(stuffed @ [_, ..]) =
                self.incoming.get_mut(..core::mem::take(&mut self.length))
                && let Ok(length) = cobs::decode_in_place(stuffed)
                && packet.extend_from_slice(&stuffed[..length]).is_ok()
            {
                return Some(ADDRESS);
            }
        }
    }

    fn send(&mut self, _: Address, packet: &[u8]) {
        let framed = &mut self.outgoing;
        if self.port.queued_bytes() <= MAX_QUEUED_BYTES
            && let Ok(length) = cobs::try_encode(packet, &mut framed[1..=MAX_STUFFED_BYTES])
        {
            framed[length + 1] = 0;
            self.port.write(&framed[..length + 2]);
        }
    }
}
