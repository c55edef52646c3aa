use sector0_drivers::{
    keyboard,
    ports::Ports,
    serial::{self, Transmitter},
};
use sector0_handover::PortQueue;

/// A UART with no FIFO, which is busy for some reads of its status after each byte.
#[derive(Default)]
struct Uart {
    reads_per_byte: u64,
    busy_for: u64,
    reads: u64,
    sent: Vec<u8>,
}

impl Ports for Uart {
    fn read(&mut self, _: u16) -> u8 {
        self.reads += 1;
        self.busy_for = self.busy_for.saturating_sub(1);
        if self.busy_for == 0 { 0x60 } else { 0 }
    }

    fn write(&mut self, port: u16, value: u8) {
        assert_eq!((port, self.busy_for), (0x3F8, 0), "that overwrites the byte before");
        self.sent.push(value);
        self.busy_for = self.reads_per_byte;
    }
}

struct EmptyBus;

impl Ports for EmptyBus {
    fn read(&mut self, _: u16) -> u8 {
        0xFF
    }

    fn write(&mut self, _: u16, _: u8) {}
}

#[test]
fn a_uart_without_a_fifo_loses_nothing() {
    let mut uart = Uart { reads_per_byte: 87, ..Uart::default() };
    let text = crate::noise(100);
    Transmitter::default().send(&mut uart, &text);
    assert!(serial::flush(&mut uart));
    assert_eq!(uart.sent, text);
}

#[test]
fn a_stuck_line_costs_one_wait_and_may_recover() {
    let mut uart = Uart { busy_for: u64::MAX, ..Uart::default() };
    let mut transmitter = Transmitter::default();
    assert!(!serial::flush(&mut uart));
    transmitter.send(&mut uart, b"x");
    uart.reads = 0;
    transmitter.send(&mut uart, &[b'x'; 500]);
    assert_eq!(uart.reads, 500);

    (uart.busy_for, uart.reads_per_byte) = (0, 87);
    transmitter.send(&mut uart, b"ok");
    assert_eq!(uart.sent, b"ok");
}

#[test]
fn a_missing_uart_or_8042_gives_no_bytes() {
    let queue = PortQueue::default();
    serial::SOURCE.drain_into(&mut EmptyBus, &queue);
    keyboard::SOURCE.drain_into(&mut EmptyBus, &queue);
    assert_eq!(queue.pop(), None);
}
