//! Opening either serial port, the queue of what it receives, and that of what a null modem sends.

use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use sector0_drivers::{
    ports::Hardware,
    serial::{Line, Outgoing, Port},
};
use sector0_handover::PortQueue;
use uart_16550::{
    Config, Uart16550,
    spec::registers::{FifoTriggerLevel, IER},
};

use crate::{arch, resident::mailbox};

/// Null unless a null modem is open.
static OUTGOING: AtomicPtr<Outgoing> = AtomicPtr::new(core::ptr::null_mut());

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

/// The oldest byte that has come.
pub fn next_byte(port: Port) -> Option<u8> {
    let queued = mailbox().serial[port as usize].pop();
    queued.or_else(|| received(port).pop()).map(|reading| reading.data)
}

/// # Safety
/// A queue must stay where it is until it has been replaced.
pub unsafe fn set_outgoing(outgoing: *const Outgoing) {
    arch::without_interrupts(|| OUTGOING.store(outgoing.cast_mut(), Relaxed));
}

fn outgoing() -> Option<&'static Outgoing> {
    // SAFETY: the promise of whoever set it. No caller keeps the reference.
    unsafe { OUTGOING.load(Relaxed).as_ref() }
}

/// Starts the null modem's sending, which then goes on by interrupts.
pub fn keep_sending() {
    arch::without_interrupts(|| outgoing().inspect(|it| it.feed_by_interrupts(&mut Hardware)));
}

/// For a port's interrupt handler.
pub fn on_irq(port: Port) {
    drain(port);
    outgoing().filter(|it| it.port == port).inspect(|it| it.feed_by_interrupts(&mut Hardware));
}

/// For other handlers that take longer than a UART can hold its bytes.
pub fn drain_all() {
    drain(Port::Com1);
    outgoing().filter(|it| it.port == Port::Com2).inspect(|it| drain(it.port));
}
