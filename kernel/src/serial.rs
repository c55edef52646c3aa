//! The console's line on COM1. A port that is missing or stuck never holds the game up.
//!
//! The port may have a mouse instead. So while the game starts it listens as for one, and the
//! console's first use of it settles which it is.

use core::{
    fmt,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use sector0_drivers::{
    ports::Hardware,
    serial::{Line, Port, Transmitter},
    serial_mouse,
};
use sector0_platform::Serial;

use crate::{interrupts, resident::mailbox, uart};

/// A mouse starts its id some 14 ms after it gets power. This is 100 ms, which is less than all but
/// the fastest PCs take to start the game.
const ID_TICKS: u32 = 14;

static HAS_MOUSE: AtomicBool = AtomicBool::new(false);
static HAS_UART: AtomicBool = AtomicBool::new(false);
static IS_GIVEN_UP: AtomicBool = AtomicBool::new(false);

/// Whether a null modem could have the port.
pub fn is_com1_free() -> bool {
    HAS_UART.load(Relaxed) && !has_mouse()
}

/// The console never takes it back, since what comes from another player must not be obeyed.
pub fn give_up_com1() {
    Port::Com1.flush(&mut Hardware);
    if IS_GIVEN_UP.swap(true, Relaxed) {
        // The last game has closed it.
        uart::open(Port::Com1, Line::CONSOLE);
    }
}

/// Whether the console has found a mouse on its port, and left that alone.
pub fn has_mouse() -> bool {
    HAS_MOUSE.load(Relaxed)
}

pub enum Com1 {
    /// A mouse has until this tick to send its id.
    Listening(u32),
    Console(Transmitter),
    /// There is a mouse, or no UART.
    Unusable,
}

impl Com1 {
    /// Interrupts must have been started.
    pub fn start() -> Self {
        HAS_UART.store(uart::open(Port::Com1, Line::MOUSE), Relaxed);
        match HAS_UART.load(Relaxed) {
            true => Self::Listening(mailbox().ticks.load(Relaxed) + ID_TICKS),
            false => Self::Unusable,
        }
    }

    /// For last words, in whatever state the port was left.
    pub fn open() -> Self {
        match !has_mouse() && uart::open(Port::Com1, Line::CONSOLE) {
            true => Self::Console(Transmitter::new(Port::Com1)),
            false => Self::Unusable,
        }
    }

    fn console(&mut self) -> Option<&mut Transmitter> {
        match self {
            _ if IS_GIVEN_UP.load(Relaxed) => None,
            Self::Console(transmitter) => Some(transmitter),
            Self::Unusable => None,
            &mut Self::Listening(until) => {
                *self = Self::settle(until);
                self.console()
            }
        }
    }

    #[cold]
    fn settle(until: u32) -> Self {
        while mailbox().ticks.load(Relaxed) < until {
            interrupts::wait();
        }
        if serial_mouse::has_id(uart::received(Port::Com1)) {
            HAS_MOUSE.store(true, Relaxed);
            return Self::Unusable;
        }
        uart::set_line(Port::Com1, Line::CONSOLE);
        Self::Console(Transmitter::new(Port::Com1))
    }
}

impl Serial for Com1 {
    fn read(&mut self) -> Option<u8> {
        self.console()?;
        uart::next_byte(Port::Com1)
    }

    fn write(&mut self, bytes: &[u8]) {
        if let Some(transmitter) = self.console() {
            transmitter.send(&mut Hardware, bytes);
        }
    }
}

impl fmt::Write for Com1 {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}
