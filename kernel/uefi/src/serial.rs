//! COM1, at 115200 8N1. It is polled, since the interrupts are the firmware's. Most laptops have none.

use core::fmt;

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

/// It holds nothing if there is no UART.
pub struct Com1(Option<Transmitter>);

impl Com1 {
    pub fn open() -> Self {
        Self(Self::find())
    }

    fn find() -> Option<Transmitter> {
        // `init` waits for an idle transmitter without a time limit, so look for one first.
        Port::Com1.flush(&mut Hardware).then_some(())?;
        // SAFETY: on a PC these ports are COM1 or nothing.
        let mut uart = unsafe { Uart16550::new_port(Port::Com1.base()) }.ok()?;
        let config = Config {
            baud_rate: BaudRate::Baud115200,
            interrupts: IER::empty(),
            check_cts_before_sending: false,
            ..Config::DEFAULT
        };
        uart.init(config).ok().map(|()| Transmitter::new(Port::Com1))
    }
}

impl Serial for Com1 {
    fn read(&mut self) -> Option<u8> {
        self.0.as_ref()?;
        Port::Com1.source().take(&mut Hardware).map(|reading| reading.data)
    }

    fn write(&mut self, bytes: &[u8]) {
        if let Some(transmitter) = &mut self.0 {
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
