//! The keyboards and mice: on the 8042, behind the BIOS, and on a serial port. The 8042's keyboard
//! is left as the BIOS set it up: translated to scan code set 1, on IRQ 1.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sector0_drivers::{
    bios_keyboard,
    input::Decoder,
    keyboard::SOURCE,
    mouse,
    ports::Hardware,
    serial::{Line, Port},
    serial_mouse::{self, SerialMouse},
    strokes::Strokes,
};
use sector0_platform::{Event, Input};

use crate::resident::{facts, mailbox};
use crate::{arch, disk, interrupts, serial, uart};

/// A quarter of a second, for a mouse on COM2 to send its id. Nothing waits for it.
const ID_TICKS: u32 = 35;

static HAS_MOUSE_ON_COM2: AtomicBool = AtomicBool::new(false);
static IS_COM2_GIVEN_UP: AtomicBool = AtomicBool::new(false);

/// Ends any search on COM2, and says whether the port is free.
pub fn give_up_com2() -> bool {
    IS_COM2_GIVEN_UP.store(true, Relaxed);
    !HAS_MOUSE_ON_COM2.load(Relaxed)
}

/// The search for a serial mouse. It begins with the main loop, since by then the console has
/// looked at COM1, and it is known whether a sound card has COM2's IRQ.
enum Search {
    NotBegun,
    /// COM2 is open until this tick.
    Listening(u32),
    Found(Port, SerialMouse),
    Failed,
}

impl Search {
    fn next_event(&mut self, tick: u32) -> Option<Event> {
        let found = |port| Self::Found(port, SerialMouse::default());
        *self = match self {
            Self::Found(port, mouse) => return mouse.next_event(uart::received(*port)),
            Self::NotBegun if serial::has_mouse() => found(Port::Com1),
            _ if IS_COM2_GIVEN_UP.load(Relaxed) => Self::Failed,
            Self::NotBegun
                if interrupts::listen_to_com2(true) && uart::open(Port::Com2, Line::MOUSE) =>
            {
                Self::Listening(tick + ID_TICKS)
            }
            Self::Listening(until) if tick < *until => return None,
            Self::Listening(_) if serial_mouse::has_id(uart::received(Port::Com2)) => {
                HAS_MOUSE_ON_COM2.store(true, Relaxed);
                found(Port::Com2)
            }
            _ => {
                Port::Com2.close(&mut Hardware);
                interrupts::listen_to_com2(false);
                Self::Failed
            }
        };
        None
    }
}

pub struct Devices {
    ps2: Decoder,
    usb_keyboard: Option<Strokes>,
    serial_mouse: Search,
}

impl Devices {
    /// Interrupts must not have been started.
    pub fn start() -> Self {
        let protocol = mouse::start(&mut Hardware, &mailbox().keyboard);
        mailbox().has_mouse.store(protocol.is_some(), Relaxed);
        Self {
            ps2: Decoder::new(protocol.unwrap_or_default()),
            usb_keyboard: facts().has_usb.then(Strokes::default),
            serial_mouse: Search::NotBegun,
        }
    }
}

impl Input for Devices {
    fn next_event(&mut self) -> Option<Event> {
        let tick = mailbox().ticks.load(Relaxed);
        // This comes first, since it may add to the 8042's queue.
        if let Some(keyboard) = &mut self.usb_keyboard
            && let Some(event) =
                keyboard.next_event(|| bios_keyboard::poll(&mut disk::firmware()), tick)
        {
            return Some(event);
        }
        if !matches!(self.serial_mouse, Search::Failed)
            && let Some(event) = self.serial_mouse.next_event(tick)
        {
            return Some(event);
        }
        arch::without_interrupts(|| {
            SOURCE.drain_into(&mut Hardware, &mailbox().keyboard);
            self.ps2.next_event(&mailbox().keyboard, tick)
        })
    }
}
