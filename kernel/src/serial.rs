//! COM1, at 115200 8N1. A port that is missing or stuck never holds the game up.

use core::fmt;

use sector0_drivers::ports::{Hardware, Ports, wait_until};
use sector0_platform::Serial;
use uart_16550::{
    Config, Uart16550,
    backend::PioBackend,
    spec::registers::{FifoTriggerLevel, IER, LSR},
};

use crate::{
    arch,
    interrupts::{ByteSource, mailbox},
};

const BASE_PORT: u16 = 0x3F8;
pub const SOURCE: ByteSource = ByteSource { status_port: BASE_PORT + 5, data_port: BASE_PORT };

pub struct Com1 {
    uart: Option<Uart16550<PioBackend>>,
    /// The last byte timed out, so the next ones do not wait.
    is_stuck: bool,
}

impl Com1 {
    pub fn open() -> Self {
        Self { uart: Self::find(), is_stuck: false }
    }

    fn find() -> Option<Uart16550<PioBackend>> {
        // `init` waits for an idle transmitter without a time limit, so look for one first.
        let is_idle = || Hardware.read(SOURCE.status_port) & LSR::TRANSMITTER_EMPTY.bits() != 0;
        wait_until(is_idle).then_some(())?;
        // SAFETY: on a PC these ports are COM1 or nothing.
        let mut uart = unsafe { Uart16550::new_port(BASE_PORT) }.ok()?;
        let config = Config {
            baud_rate: uart_16550::BaudRate::Baud115200,
            interrupts: IER::DATA_READY,
            fifo_trigger_level: Some(FifoTriggerLevel::Four),
            check_cts_before_sending: false,
            ..Config::DEFAULT
        };
        uart.init(config).ok().map(|()| uart)
    }
}

impl Serial for Com1 {
    fn read(&mut self) -> Option<u8> {
        self.uart.as_ref()?;
        arch::without_interrupts(|| SOURCE.drain_into(&mailbox().serial));
        mailbox().serial.pop().map(|reading| reading.data)
    }

    /// Sends one byte at a time, which suits a UART with no FIFO too.
    fn write(&mut self, bytes: &[u8]) {
        // An emulator's line stalls whenever the program at its far end waits for the CPU.
        const PATIENCE: usize = 20;
        let Some(uart) = &mut self.uart else { return };
        for &byte in bytes {
            let mut send = || uart.try_send_byte(byte).is_ok();
            let waits = if self.is_stuck { 0 } else { PATIENCE };
            self.is_stuck = !(send() || (0..waits).any(|_| wait_until(&mut send)));
        }
    }
}

impl fmt::Write for Com1 {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}
