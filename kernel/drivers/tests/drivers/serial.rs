use sector0_drivers::{
    keyboard,
    ports::Ports,
    serial::{Line, Outgoing, Port, Transmitter},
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
    Transmitter::new(Port::Com1).send(&mut uart, &text);
    assert!(Port::Com1.flush(&mut uart));
    assert_eq!(uart.sent, text);
}

#[test]
fn a_stuck_line_costs_one_wait_and_may_recover() {
    let mut uart = Uart { busy_for: u64::MAX, ..Uart::default() };
    let mut transmitter = Transmitter::new(Port::Com1);
    assert!(!Port::Com1.flush(&mut uart));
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
    Port::Com1.source().drain_into(&mut EmptyBus, &queue);
    keyboard::SOURCE.drain_into(&mut EmptyBus, &queue);
    assert_eq!(queue.pop(), None);
}

#[test]
fn either_port_is_set_for_a_mouse_sent_to_and_closed() {
    struct Writes(Vec<(u16, u8)>);
    impl Ports for Writes {
        fn read(&mut self, _: u16) -> u8 {
            0x60
        }

        fn write(&mut self, port: u16, value: u8) {
            self.0.push((port, value));
        }
    }
    for (port, base) in [(Port::Com1, 0x3F8), (Port::Com2, 0x2F8)] {
        let mut writes = Writes(Vec::new());
        port.set_line(&mut writes, Line::MOUSE);
        Transmitter::new(port).send(&mut writes, b"x");
        port.close(&mut writes);
        let wanted = [(3, 0x80), (0, 96), (1, 0), (3, 2), (0, b'x'), (1, 0), (4, 0)];
        assert_eq!(writes.0, wanted.map(|(register, value)| (base + register, value)));
    }
}

/// A UART that is fed by its interrupts.
struct Interrupting {
    /// What its FIFO holds, or 1 if it has none.
    room: usize,
    held: Vec<u8>,
    wants_bytes: bool,
}

impl Ports for Interrupting {
    fn read(&mut self, port: u16) -> u8 {
        match port - 0x2F8 {
            2 => {
                if self.room > 1 {
                    0xC1
                } else {
                    0x01
                }
            }
            _ => {
                if self.held.is_empty() {
                    0x60
                } else {
                    0
                }
            }
        }
    }

    fn write(&mut self, port: u16, value: u8) {
        match port - 0x2F8 {
            0 => self.held.push(value),
            _ => self.wants_bytes = value & 2 != 0,
        }
        assert!(self.held.len() <= self.room, "that overwrites a byte");
    }
}

#[test]
fn a_null_modem_is_fed_what_its_uart_holds_at_each_interrupt() {
    for (room, interrupts) in [(1, 99), (16, 6)] {
        let mut uart = Interrupting { room, held: Vec::new(), wants_bytes: false };
        let (outgoing, text, mut sent) =
            (Outgoing::new(Port::Com2, &mut uart), crate::noise(100), Vec::new());
        outgoing.push(&text);
        (0..2).for_each(|_| outgoing.feed_by_interrupts(&mut uart));
        for _ in 0..interrupts {
            assert!(uart.wants_bytes);
            sent.append(&mut uart.held);
            outgoing.feed_by_interrupts(&mut uart);
        }
        assert_eq!(([sent, uart.held].concat(), uart.wants_bytes), (text, false));
    }
}
