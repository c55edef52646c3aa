//! A link over Ethernet, by UDP. `smoltcp` does IP, ARP and DHCP.
//!
//! It asks for a lease and tries a link-local address at the same time, and then keeps to one of
//! them. A machine with a lease can still reach those without, and they it.

use alloc::{boxed::Box, vec, vec::Vec};
use core::net::Ipv4Addr;

use sector0_game::MAX_PLAYERS;
use sector0_platform::{Ethernet, MAX_FRAME_BYTES};
use smoltcp::iface::{Config, Interface, SocketHandle, SocketSet};
use smoltcp::phy::{self, DeviceCapabilities, Medium};
use smoltcp::socket::{dhcpv4, udp};
use smoltcp::time::{Duration, Instant};
use smoltcp::wire::{EthernetAddress, IpAddress, IpCidr, IpEndpoint};

use crate::link::{Address, Link, MAX_PACKET_BYTES, Packet};
use crate::link_local::Candidate;

/// The UDP port of every machine.
pub const PORT: u16 = 29_666;
/// How long a DHCP server has to answer.
const LEASE_MILLIS: u64 = 2500;
/// How often DHCP, the probes and any packet that waits for ARP are seen to.
const CHORES_MILLIS: u64 = 100;
const MAX_FRAMES_PER_POLL: usize = 16;
/// Ethernet pads a frame to this length.
const MIN_FRAME_BYTES: usize = 60;

/// A network card with an address.
pub struct Lan {
    card: Card,
    interface: Interface,
    sockets: SocketSet<'static>,
    /// It is dropped when a link-local address is taken.
    dhcp: Option<SocketHandle>,
    lease: Option<IpCidr>,
    candidate: Candidate,
    gives_up_at_millis: u64,
    address: Option<Ipv4Addr>,
    inbox: SocketHandle,
    /// A packet holds up those behind it until ARP has found its receiver, who may have gone. So
    /// each receiver has a socket. The one last used is first.
    outboxes: [(Address, SocketHandle); MAX_PLAYERS],
    now: Instant,
    next_chores_millis: u64,
}

impl Lan {
    /// On a card that has been opened.
    pub fn new(device: Box<dyn Ethernet>, now_millis: u64) -> Self {
        let (own, now) = (EthernetAddress(device.address()), instant(now_millis));
        let mut card =
            Card { device, incoming: vec![0; MAX_FRAME_BYTES], length: 0, outgoing: Vec::new() };
        let mut config = Config::new(own.into());
        config.random_seed = own.0.iter().fold(now_millis, |seed, &it| seed << 8 ^ u64::from(it));
        let interface = Interface::new(config, &mut card, now);
        let (mut sockets, mut dhcp) = (SocketSet::new(Vec::new()), dhcpv4::Socket::new());
        let mut retries = dhcp.get_retry_config();
        retries.discover_timeout = Duration::from_millis(LEASE_MILLIS / 3);
        dhcp.set_retry_config(retries);
        let mut socket =
            |incoming, outgoing| sockets.add(udp::Socket::new(queue(incoming), queue(outgoing)));
        // The first socket on a port gets what comes.
        let inbox = socket(MAX_FRAMES_PER_POLL, 0);
        let outboxes = [(); _].map(|()| (Address::EVERYONE, socket(0, 1)));
        Self {
            card,
            interface,
            dhcp: Some(sockets.add(dhcp)),
            sockets,
            lease: None,
            candidate: Candidate::new(own),
            gives_up_at_millis: now_millis + LEASE_MILLIS,
            address: None,
            inbox,
            outboxes,
            now,
            next_chores_millis: 0,
        }
    }

    fn take_frames(&mut self) {
        for _ in 0..MAX_FRAMES_PER_POLL {
            let Card { device, incoming, length, outgoing } = &mut self.card;
            let Some(received) = device.receive(incoming) else { break };
            *length = received.min(incoming.len());
            let frame = &incoming[..*length];
            if self.address.is_none() {
                self.candidate.watch(frame);
            } else if let Some(answer) =
                self.candidate.defend(frame, &|it| self.interface.has_ip_addr(it))
            {
                send_padded(&mut **device, outgoing, answer.len(), |it| {
                    it.copy_from_slice(&answer)
                });
            }
            self.interface.poll_ingress_single(self.now, &mut self.card, &mut self.sockets);
        }
    }

    fn find_address(&mut self, now_millis: u64) {
        // A lease that is lost in the middle of a game is kept to its end.
        if let Some(dhcp) = self.dhcp
            && let Some(dhcpv4::Event::Configured(config)) =
                self.sockets.get_mut::<dhcpv4::Socket<'_>>(dhcp).poll()
            && self.lease.is_none()
        {
            self.lease = Some(config.address.into());
            config.router.inspect(|&it| _ = self.interface.routes_mut().add_default_ipv4_route(it));
        }
        if self.address.is_some() {
            return;
        }
        if let Some(probe) = self.candidate.probe(now_millis) {
            let Card { device, outgoing, .. } = &mut self.card;
            send_padded(&mut **device, outgoing, probe.len(), |it| it.copy_from_slice(&probe));
        }
        if self.candidate.is_free(now_millis)
            && (self.lease.is_some() || now_millis >= self.gives_up_at_millis)
        {
            self.settle();
        }
    }

    fn settle(&mut self) {
        let local = self.candidate.address();
        // With no router, every address is taken to be on the same cable.
        let local_network = IpCidr::new(local.into(), if self.lease.is_some() { 16 } else { 0 });
        let lease = self.lease;
        self.interface.update_ip_addrs(|all| {
            lease.into_iter().chain([local_network]).for_each(|it| _ = all.push(it))
        });
        if let Some(dhcp) = self.dhcp.take_if(|_| lease.is_none()) {
            self.sockets.remove(dhcp);
        }
        let IpAddress::Ipv4(address) = lease.unwrap_or(local_network).address();
        self.address = Some(address);
        _ = self.sockets.get_mut::<udp::Socket<'_>>(self.inbox).bind((address, PORT));
    }
}

impl Link for Lan {
    fn poll(&mut self, now_millis: u64) {
        self.now = instant(now_millis);
        self.take_frames();
        if now_millis >= self.next_chores_millis {
            self.next_chores_millis = now_millis + CHORES_MILLIS;
            self.interface.poll_egress(self.now, &mut self.card, &mut self.sockets);
            self.find_address(now_millis);
        }
    }

    fn address(&self) -> Option<Address> {
        self.address.map(|it| Address(it.octets()))
    }

    fn receive(&mut self, packet: &mut Packet) -> Option<Address> {
        let inbox = self.sockets.get_mut::<udp::Socket<'_>>(self.inbox);
        loop {
            let (bytes, sender) = inbox.recv().ok()?;
            let IpAddress::Ipv4(from) = sender.endpoint.addr;
            let from = Address(from.octets());
            if from.is_of_one() && packet.extend_from_slice(bytes).is_ok() {
                return Some(from);
            }
        }
    }

    fn send(&mut self, to: Address, packet: &[u8]) {
        let Some(own) = self.address else { return };
        let place = self.outboxes.iter().position(|it| it.0 == to).unwrap_or(MAX_PLAYERS - 1);
        self.outboxes[..=place].rotate_right(1);
        self.outboxes[0].0 = to;
        let outbox = self.sockets.get_mut::<udp::Socket<'_>>(self.outboxes[0].1);
        // This drops any packet that still waits.
        outbox.close();
        _ = outbox.bind((own, PORT));
        _ = outbox.send_slice(packet, IpEndpoint::new(Ipv4Addr::from(to.0).into(), PORT));
        self.interface.poll_egress(self.now, &mut self.card, &mut self.sockets);
    }
}

fn instant(millis: u64) -> Instant {
    Instant::from_millis(millis.cast_signed())
}

/// Room for so many usual packets, and for no less than one of the longest.
fn queue(packets: usize) -> udp::PacketBuffer<'static> {
    let bytes = if packets == 0 { 0 } else { MAX_PACKET_BYTES.max(128 * packets) };
    udp::PacketBuffer::new(vec![udp::PacketMetadata::EMPTY; packets], vec![0; bytes])
}

fn send_padded<R>(
    device: &mut dyn Ethernet,
    frame: &mut Vec<u8>,
    length: usize,
    fill: impl FnOnce(&mut [u8]) -> R,
) -> R {
    frame.clear();
    frame.resize(length.max(MIN_FRAME_BYTES), 0);
    let outcome = fill(&mut frame[..length]);
    device.send(frame);
    outcome
}

/// The card as `smoltcp` sees it.
struct Card {
    device: Box<dyn Ethernet>,
    /// Its first `length` bytes are a frame that has not been handed on yet.
    incoming: Vec<u8>,
    length: usize,
    outgoing: Vec<u8>,
}

struct Received<'a>(&'a [u8]);
struct Sender<'a>(&'a mut dyn Ethernet, &'a mut Vec<u8>);

impl phy::Device for Card {
    type RxToken<'a> = Received<'a>;
    type TxToken<'a> = Sender<'a>;

    fn receive(&mut self, _: Instant) -> Option<(Received<'_>, Sender<'_>)> {
        let frame = &self.incoming[..core::mem::take(&mut self.length)];
        (!frame.is_empty())
            .then_some((Received(frame), Sender(&mut *self.device, &mut self.outgoing)))
    }

    fn transmit(&mut self, _: Instant) -> Option<Sender<'_>> {
        Some(Sender(&mut *self.device, &mut self.outgoing))
    }

    fn capabilities(&self) -> DeviceCapabilities {
        let mut capabilities = DeviceCapabilities::default();
        (capabilities.medium, capabilities.max_transmission_unit) =
            (Medium::Ethernet, MAX_FRAME_BYTES);
        capabilities
    }
}

impl phy::RxToken for Received<'_> {
    fn consume<R, F: FnOnce(&[u8]) -> R>(self, read: F) -> R {
        read(self.0)
    }
}

impl phy::TxToken for Sender<'_> {
    fn consume<R, F: FnOnce(&mut [u8]) -> R>(self, length: usize, fill: F) -> R {
        send_padded(self.0, self.1, length, fill)
    }
}
