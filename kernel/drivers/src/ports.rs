//! I/O ports.

use sector0_handover::{PortQueue, Reading};

/// The PC's I/O space.
pub trait Ports {
    /// Reads a byte. A port with no device gives 0xFF.
    fn read(&mut self, port: u16) -> u8;

    /// Writes a byte.
    fn write(&mut self, port: u16, value: u8);
}

/// The same for devices with wider registers.
#[expect(missing_docs, reason = "the names say it")]
pub trait WidePorts: Ports {
    fn read_u16(&mut self, port: u16) -> u16;
    fn write_u16(&mut self, port: u16, value: u16);
    fn read_u32(&mut self, port: u16) -> u32;
    fn write_u32(&mut self, port: u16, value: u32);
}

/// Polls a device until it is `ready`, and says whether that happened. A port takes about a
/// microsecond to read on any PC, so this gives up after some 50 ms: three frames of video.
pub fn wait_until(mut ready: impl FnMut() -> bool) -> bool {
    (0..50_000).any(|_| ready())
}

/// Lets time pass by reading a port, which takes as long on a fast PC as on a slow one.
pub fn delay(ports: &mut impl Ports, port: u16, reads: u32) {
    (0..reads).for_each(|_| _ = ports.read(port));
}

/// A device that sets bit 0 of one port while a byte waits at another.
pub struct ByteSource {
    /// Bit 0 is set while a byte waits.
    pub status_port: u16,
    /// Reading it takes the byte.
    pub data_port: u16,
}

impl ByteSource {
    /// Queues what waits. Interrupts must be off, since a queue has one writer.
    ///
    /// Readers call this too. A device raises no new interrupt while it holds a byte, as it may
    /// at start-up or after the queue was full.
    pub fn drain_into(&self, ports: &mut impl Ports, queue: &PortQueue) {
        queue.fill(|| self.take(ports));
    }

    /// The same for a reader that polls, with no interrupts. A PS/2 device needs a millisecond to
    /// send each byte after the last was taken, so this stays for the rest of a packet.
    pub fn drain_burst_into(&self, ports: &mut impl Ports, queue: &PortQueue) {
        const MAX_BYTES: usize = 16;
        const READS_BETWEEN_BYTES: usize = 2000;
        let mut patience = (0..MAX_BYTES).map(|n| if n == 0 { 1 } else { READS_BETWEEN_BYTES });
        queue.fill(|| (0..patience.next()?).find_map(|_| self.take(ports)));
    }

    /// Takes the byte that waits, if one does.
    pub fn take(&self, ports: &mut impl Ports) -> Option<Reading> {
        const NO_DEVICE: u8 = 0xFF;
        let status = ports.read(self.status_port);
        let has_byte = status & 1 != 0 && status != NO_DEVICE;
        has_byte.then(|| Reading { status, data: ports.read(self.data_port) })
    }
}

/// The real ports. Outside ring 0 any use of them faults.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub struct Hardware;

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[allow(unsafe_code)]
impl Ports for Hardware {
    #[inline]
    fn read(&mut self, port: u16) -> u8 {
        let value;
        // SAFETY: the instruction touches no memory, and the only DMA that a driver starts reads
        // it.
        unsafe { core::arch::asm!("in al, dx", in("dx") port, out("al") value, options(nostack)) };
        value
    }

    #[inline]
    fn write(&mut self, port: u16, value: u8) {
        // SAFETY: as for `read`.
        unsafe { core::arch::asm!("out dx, al", in("dx") port, in("al") value, options(nostack)) };
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[allow(unsafe_code)]
impl WidePorts for Hardware {
    fn read_u16(&mut self, port: u16) -> u16 {
        let value;
        // SAFETY: as for `read`.
        unsafe { core::arch::asm!("in ax, dx", in("dx") port, out("ax") value, options(nostack)) };
        value
    }

    fn write_u16(&mut self, port: u16, value: u16) {
        // SAFETY: as for `read`.
        unsafe { core::arch::asm!("out dx, ax", in("dx") port, in("ax") value, options(nostack)) };
    }

    fn read_u32(&mut self, port: u16) -> u32 {
        let value;
        // SAFETY: as for `read`.
        unsafe {
            core::arch::asm!("in eax, dx", in("dx") port, out("eax") value, options(nostack))
        };
        value
    }

    fn write_u32(&mut self, port: u16, value: u32) {
        // SAFETY: as for `read`.
        unsafe {
            core::arch::asm!("out dx, eax", in("dx") port, in("eax") value, options(nostack))
        };
    }
}
