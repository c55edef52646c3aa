//! Opening either serial port, and the queue of what it receives.

use sector0_drivers::{
    ports::Hardware,
    serial::{Line, Port},
};
use sector0_handover::PortQueue;
use uart_16550::{
    Config, Uart16550,
    spec::registers::{FifoTriggerLevel, IER},
};

use crate::{arch, resident::mailbox};

/// Has a port interrupt for what it receives, and powers a mouse on it. False if there is no UART.
pub fn open(port: Port, line: Line) -> bool {
    let config = Config {
        interrupts: IER::DATA_READY,
        fifo_trigger_level: Some(FifoTriggerLevel::Four),
        check_cts_before_sending: false,
        ..Config::DEFAULT
    };
    // SAFETY: on a PC these ports are that UART or nothing.
    let Ok(mut uart) = (unsafe { Uart16550::new_port(port.base()) }) else { return false };
    // `init` waits for an idle transmitter without a time limit, so look for one first.
    let is_open = port.flush(&mut Hardware) && uart.init(config).is_ok();
    set_line(port, line);
    is_open
}

pub fn set_line(port: Port, line: Line) {
    arch::without_interrupts(|| port.set_line(&mut Hardware, line));
}

/// Queues what waits in the UART. Interrupts must be off.
pub fn drain(port: Port) {
    port.source().drain_into(&mut Hardware, &mailbox().serial[port as usize]);
}

/// All that has come and has not been taken.
pub fn received(port: Port) -> &'static PortQueue {
    arch::without_interrupts(|| drain(port));
    &mailbox().serial[port as usize]
}
