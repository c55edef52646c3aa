//! The ways to other players: a null modem on a port that is polled, and whatever network card the
//! firmware has a driver for.

use alloc::{borrow::ToOwned, boxed::Box, vec::Vec};
use core::time::Duration;

use sector0_drivers::{
    ports::Hardware,
    serial::{Line, Outgoing, Port},
};
use sector0_platform::{Ethernet, LinkError, Links, MAX_FRAME_BYTES, Serial, SerialLink};
use uefi::{
    Handle,
    boot::{self, ScopedProtocol},
    proto::network::snp::{NetworkState, ReceiveFlags, SimpleNetwork},
};

use crate::{controllers, serial};

pub struct Devices;

impl Links for Devices {
    fn open_serial(&mut self, baud: u32) -> Result<Box<dyn SerialLink>, LinkError> {
        let port = match () {
            () if serial::open(Port::Com2) => Port::Com2,
            () if serial::has_com1() => Port::Com1,
            () => return Err(LinkError::NoSerialPort),
        };
        let outgoing = Outgoing::new(port, &mut Hardware);
        Ok(Box::new(NullModem { port, line: Some(Line::link(baud)), outgoing }))
    }

    fn open_ethernet(&mut self) -> Result<Box<dyn Ethernet>, LinkError> {
        controllers::start_network_drivers();
        let handles = boot::find_handles::<SimpleNetwork>().unwrap_or_default();
        let mut cards = handles.into_iter().filter_map(Card::open);
        // A laptop may have a socket with no cable in it, and an adapter with one.
        let first = cards.next().ok_or(LinkError::NoFirmwareCard)?;
        let other = (!first.has_cable()).then(|| cards.find(Card::has_cable)).flatten();
        Ok(Box::new(other.unwrap_or(first)))
    }
}

struct NullModem {
    port: Port,
    /// It is set at the first use. By then the console has answered the command that opened the port.
    line: Option<Line>,
    outgoing: Outgoing,
}

impl NullModem {
    fn serve(&mut self) {
        if let Some(line) = self.line.take() {
            if self.port == Port::Com1 {
                serial::give_up_com1();
            }
            self.port.set_line(&mut Hardware, line);
        }
        self.outgoing.feed(&mut Hardware);
    }
}

impl Serial for NullModem {
    fn read(&mut self) -> Option<u8> {
        self.serve();
        self.port.source().take(&mut Hardware).map(|reading| reading.data)
    }

    fn write(&mut self, bytes: &[u8]) {
        self.outgoing.push(bytes);
        self.serve();
    }
}

impl SerialLink for NullModem {
    fn queued_bytes(&self) -> usize {
        self.outgoing.len()
    }
}

impl Drop for NullModem {
    fn drop(&mut self) {
        if self.line.is_none() {
            self.outgoing.finish(&mut Hardware);
        }
    }
}

struct Card {
    protocol: ScopedProtocol<SimpleNetwork>,
    /// The firmware reads the frame from here, until it hands the buffer back.
    outgoing: Vec<u8>,
    is_sending: bool,
}

impl Card {
    /// The firmware's own network drivers are stopped, since they would take frames that are ours.
    fn open(handle: Handle) -> Option<Self> {
        let mut protocol = boot::open_protocol_exclusive::<SimpleNetwork>(handle).ok()?;
        if protocol.mode().state == NetworkState::STOPPED {
            protocol.start().ok()?;
        }
        if protocol.mode().state == NetworkState::STARTED {
            protocol.initialize(0, 0).ok()?;
        }
        // A driver that has no filters takes these anyway.
        let ours = ReceiveFlags::UNICAST | ReceiveFlags::BROADCAST;
        _ = protocol.receive_filters(ours, ReceiveFlags::empty(), false, None);
        let is_ethernet = protocol.mode().hw_address_size == 6;
        let card =
            Self { protocol, outgoing: Vec::with_capacity(MAX_FRAME_BYTES), is_sending: false };
        is_ethernet.then_some(card)
    }

    fn has_cable(&self) -> bool {
        let mode = self.protocol.mode();
        mode.media_present.into() || !bool::from(mode.media_present_supported)
    }

    /// Waits up to 2 ms for the last frame to leave.
    fn is_ready(&mut self) -> bool {
        for _ in 0..40 {
            self.is_sending = self.is_sending
                && !matches!(self.protocol.get_recycled_transmit_buffer_status(), Ok(Some(_)));
            if !self.is_sending {
                break;
            }
            boot::stall(Duration::from_micros(50));
        }
        !self.is_sending
    }
}

impl Ethernet for Card {
    fn address(&self) -> [u8; 6] {
        core::array::from_fn(|place| self.protocol.mode().current_address.0[place])
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        // A frame that does not fit would stay at the head of the queue, so there is room for a
        // VLAN tag and a checksum too.
        let mut frame = [0; MAX_FRAME_BYTES + 22];
        let length = self.protocol.receive(&mut frame, None, None, None, None).ok()?;
        buffer.get_mut(..length)?.copy_from_slice(frame.get(..length)?);
        Some(length)
    }

    fn send(&mut self, frame: &[u8]) {
        if self.is_ready() {
            frame.clone_into(&mut self.outgoing);
            self.is_sending =
                self.protocol.transmit(0, &mut self.outgoing, None, None, None).is_ok();
        }
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        self.is_ready();
        _ = self.protocol.shutdown();
        _ = self.protocol.stop();
    }
}
