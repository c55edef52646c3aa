//! COM1, at 115200 8N1. It is polled, since the interrupts are the firmware's. Most laptops have none.

use core::{
    fmt,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use sector0_drivers::{
    ports::Hardware,
    serial::{Port, Transmitter},
};
use sector0_platform::Serial;
use uart_16550::{BaudRate, Config, Uart16550, spec::registers::IER};
use uefi::{
    boot::{self, SearchType},
    proto::console::serial::Serial as SerialIo,
};

/// Stops the firmware's terminal, which would take the bytes that arrive.
pub fn take_from_firmware() {
    if let Ok(ports) = boot::locate_handle_buffer(SearchType::from_proto::<SerialIo>()) {
        ports.iter().for_each(|&port| _ = boot::disconnect_controller(port, None, None));
    }
}

static HAS_COM1: AtomicBool = AtomicBool::new(false);
static IS_GIVEN_UP: AtomicBool = AtomicBool::new(false);

/// Whether a null modem could have the console's port.
pub fn has_com1() -> bool {
    HAS_COM1.load(Relaxed)
}

/// The console never takes it back, since what comes from another player must not be obeyed.
pub fn give_up_com1() {
    IS_GIVEN_UP.store(true, Relaxed);
    open(Port::Com1);
}

/// Sets a port up at 115200 8N1, with no interrupts. False if there is no UART.
pub fn open(port: Port) -> bool {
    let config = Config {
        baud_rate: BaudRate::Baud115200,
        interrupts: IER::empty(),
        check_cts_before_sending: false,
        ..Config::DEFAULT
    };
    // SAFETY: on a PC these ports are that UART or nothing.
    let Ok(mut uart) = (unsafe { Uart16550::new_port(port.base()) }) else { return false };
    // `init` waits for an idle transmitter without a time limit, so look for one first.
    port.flush(&mut Hardware) && uart.init(config).is_ok()
}

/// It holds nothing if there is no UART.
pub struct Com1(Option<Transmitter>);

impl Com1 {
    pub fn open() -> Self {
        HAS_COM1.store(open(Port::Com1), Relaxed);
        Self(has_com1().then(|| Transmitter::new(Port::Com1)))
    }

    fn console(&mut self) -> Option<&mut Transmitter> {
        self.0.as_mut().filter(|_| !IS_GIVEN_UP.load(Relaxed))
    }
}

impl Serial for Com1 {
    fn read(&mut self) -> Option<u8> {
        self.console()?;
        Port::Com1.source().take(&mut Hardware).map(|reading| reading.data)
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
