//! Choosing an address in 169.254.0.0/16 that no other machine has, as RFC 3927 describes.

use core::net::Ipv4Addr;

use sector0_level::CRC_32;
use smoltcp::wire::{
    ArpOperation, ArpPacket, ArpRepr, EthernetAddress, EthernetFrame, EthernetProtocol,
    EthernetRepr,
};

const PROBES: u8 = 3;
const PROBE_MILLIS: u64 = 300;
/// After so many conflicts something claims every address, and the next is taken regardless.
const MAX_CONFLICTS: u8 = 10;
const PROBE_BYTES: usize = 42;

/// An address that is being tried.
pub(crate) struct Candidate {
    own: EthernetAddress,
    conflicts: u8,
    probes_sent: u8,
    next_millis: u64,
}

impl Candidate {
    pub fn new(own: EthernetAddress) -> Self {
        Self { own, conflicts: 0, probes_sent: 0, next_millis: 0 }
    }

    /// A card starts with the same one each time. The first and last 256 are reserved.
    pub fn address(&self) -> Ipv4Addr {
        let mut seed = [self.conflicts; 7];
        seed[..6].copy_from_slice(&self.own.0);
        let [high, low, ..] = CRC_32.checksum(&seed).to_le_bytes();
        Ipv4Addr::new(169, 254, 1 + high % 254, low)
    }

    /// Whether all the probes have gone unanswered.
    pub fn is_free(&self, now_millis: u64) -> bool {
        self.probes_sent == PROBES && now_millis >= self.next_millis
    }

    /// A frame that asks who has the address, if one is due.
    pub fn probe(&mut self, now_millis: u64) -> Option<[u8; PROBE_BYTES]> {
        (self.probes_sent < PROBES && now_millis >= self.next_millis).then_some(())?;
        (self.probes_sent, self.next_millis) = (self.probes_sent + 1, now_millis + PROBE_MILLIS);
        let (none, nobody) = (Ipv4Addr::UNSPECIFIED, EthernetAddress([0; 6]));
        Some(self.arp(ArpOperation::Request, none, nobody, self.address()))
    }

    fn arp(
        &self,
        operation: ArpOperation,
        source_protocol_addr: Ipv4Addr,
        target_hardware_addr: EthernetAddress,
        target_protocol_addr: Ipv4Addr,
    ) -> [u8; PROBE_BYTES] {
        let mut bytes = [0; PROBE_BYTES];
        let mut frame = EthernetFrame::new_unchecked(&mut bytes[..]);
        let (src_addr, dst_addr) = (self.own, EthernetAddress::BROADCAST);
        EthernetRepr { src_addr, dst_addr, ethertype: EthernetProtocol::Arp }.emit(&mut frame);
        let packet = ArpRepr::EthernetIpv4 {
            operation,
            source_hardware_addr: self.own,
            source_protocol_addr,
            target_hardware_addr,
            target_protocol_addr,
        };
        packet.emit(&mut ArpPacket::new_unchecked(frame.payload_mut()));
        bytes
    }

    /// Goes on to another address if a frame shows that some machine has or wants this one.
    pub fn watch(&mut self, frame: &[u8]) {
        let is_claimed = Arp::of(frame).is_some_and(|it| {
            it.card != self.own
                && if it.is_probe() { it.target } else { it.source } == self.address()
        });
        if is_claimed && self.conflicts < MAX_CONFLICTS {
            (self.conflicts, self.probes_sent) = (self.conflicts + 1, 0);
        }
    }

    /// The answer to a frame, if that is another machine's probe for an address of ours. `smoltcp`
    /// gives none, since a probe comes from no address.
    pub fn defend(
        &self,
        frame: &[u8],
        is_ours: &dyn Fn(Ipv4Addr) -> bool,
    ) -> Option<[u8; PROBE_BYTES]> {
        let probe = Arp::of(frame)
            .filter(|it| it.is_probe() && it.card != self.own && is_ours(it.target))?;
        Some(self.arp(ArpOperation::Reply, probe.target, probe.card, Ipv4Addr::UNSPECIFIED))
    }
}

/// What matters of an ARP packet.
struct Arp {
    card: EthernetAddress,
    source: Ipv4Addr,
    target: Ipv4Addr,
}

impl Arp {
    fn of(frame: &[u8]) -> Option<Self> {
        let frame = EthernetFrame::new_checked(frame).ok()?;
        (frame.ethertype() == EthernetProtocol::Arp).then_some(())?;
        match ArpRepr::parse(&ArpPacket::new_checked(frame.payload()).ok()?).ok()? {
            ArpRepr::EthernetIpv4 {
                source_hardware_addr: card,
                source_protocol_addr: source,
                target_protocol_addr: target,
                ..
            } => Some(Self { card, source, target }),
            _ => None,
        }
    }

    fn is_probe(&self) -> bool {
        self.source.is_unspecified()
    }
}
