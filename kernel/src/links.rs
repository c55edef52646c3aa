//! The ways to other players: a null modem on either serial port, and an NE2000.

use alloc::boxed::Box;

use sector0_drivers::{
    ne2000::Ne2000,
    ports::Hardware,
    serial::{Line, Outgoing, Port},
};
use sector0_platform::{Ethernet, LinkError, Links, Serial, SerialLink};

use crate::{input, interrupts, serial, uart};

pub struct Devices;

impl Links for Devices {
    fn open_serial(&mut self, baud: u32) -> Result<Box<dyn SerialLink>, LinkError> {
        let line = Line::link(baud);
        let port = if input::give_up_com2() && open_com2(line) {
            Port::Com2
        } else if serial::is_com1_free() {
            Port::Com1
        } else {
            return Err(LinkError::NoSerialPort);
        };
        let outgoing = Box::new(Outgoing::new(port, &mut Hardware));
        Ok(Box::new(NullModem { port, line, outgoing, is_started: false }))
    }

    fn open_ethernet(&mut self) -> Result<Box<dyn Ethernet>, LinkError> {
        Ok(Box::new(Ne2000::find(Hardware).ok_or(LinkError::NoCard)?))
    }
}

fn open_com2(line: Line) -> bool {
    let is_open = interrupts::listen_to_com2(true) && uart::open(Port::Com2, line);
    interrupts::listen_to_com2(is_open)
}

struct NullModem {
    port: Port,
    line: Line,
    /// The interrupt handlers know where it is, so it does not move.
    outgoing: Box<Outgoing>,
    is_started: bool,
}

impl NullModem {
    /// It starts at its first use. By then the console has answered the command that opened it.
    fn port(&mut self) -> Port {
        if !core::mem::replace(&mut self.is_started, true) {
            if self.port == Port::Com1 {
                serial::give_up_com1();
                uart::set_line(Port::Com1, self.line);
            }
            // SAFETY: `drop` takes it back.
            unsafe { uart::set_outgoing(&*self.outgoing) };
        }
        self.port
    }
}

impl Serial for NullModem {
    fn read(&mut self) -> Option<u8> {
        uart::next_byte(self.port())
    }

    fn write(&mut self, bytes: &[u8]) {
        self.port();
        self.outgoing.push(bytes);
        uart::keep_sending();
    }
}

impl SerialLink for NullModem {
    fn queued_bytes(&self) -> usize {
        // An interrupt that came during a BIOS call has sent nothing, and no other will follow it.
        if !self.outgoing.is_empty() {
            uart::keep_sending();
        }
        self.outgoing.len()
    }
}

impl Drop for NullModem {
    fn drop(&mut self) {
        // SAFETY: null is no queue.
        unsafe { uart::set_outgoing(core::ptr::null()) };
        if self.is_started || self.port == Port::Com2 {
            self.outgoing.finish(&mut Hardware);
        }
        if self.port == Port::Com2 {
            interrupts::listen_to_com2(false);
        }
    }
}
