//! The A20 gate and the interrupt controllers.

use std::cell::Cell;

use sector0_drivers::{a20, bios::Buffer, pic, ports::Ports};

use crate::fake_bios;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    AlreadyOn,
    Bios,
    KeyboardController,
    Port92,
    None,
}

/// A board on which one way works. Unless that is the keyboard controller, it has none.
struct Board<'a> {
    way: Way,
    a20: &'a Cell<bool>,
    writes: Vec<(u16, u8)>,
}

impl Ports for Board<'_> {
    fn read(&mut self, port: u16) -> u8 {
        if (port, self.way) == (0x64, Way::KeyboardController) { 0 } else { 0xFF }
    }

    fn write(&mut self, port: u16, value: u8) {
        assert!(port != 0x92 || value & 1 == 0, "that resets the CPU");
        self.writes.push((port, value));
        match (self.way, &self.writes[..]) {
            (Way::KeyboardController, [.., (0x64, 0xD1), (0x60, bits)])
            | (Way::Port92, [.., (0x92, bits)]) => self.a20.set(bits & 2 != 0),
            _ => {}
        }
    }
}

#[test]
fn a20_comes_on_by_whichever_way_there_is() {
    for way in [Way::AlreadyOn, Way::Bios, Way::KeyboardController, Way::Port92, Way::None] {
        let a20 = Cell::new(way == Way::AlreadyOn);
        // It claims success whether or not it did anything.
        let mut bios = fake_bios(|_, request: sector0_handover::Registers, _: &mut Buffer| {
            a20.set(way == Way::Bios && request.eax == 0x2401);
            Ok(request)
        });
        let mut board = Board { way, a20: &a20, writes: Vec::new() };
        assert_eq!(a20::enable(&mut bios, &mut board, || a20.get()), way != Way::None, "{way:?}");
        let used_port_92 = board.writes.iter().any(|&(port, _)| port == 0x92);
        assert_eq!(used_port_92, matches!(way, Way::Port92 | Way::None), "{way:?}");
    }
}

/// Two controllers, with a bit for each IRQ in service.
struct Controllers {
    in_service: u16,
    last_write: (u16, u8),
}

impl Ports for Controllers {
    fn read(&mut self, port: u16) -> u8 {
        assert_eq!(self.last_write, (port, 0x0B));
        self.in_service.to_le_bytes()[usize::from(port == 0xA0)]
    }

    fn write(&mut self, port: u16, value: u8) {
        self.last_write = (port, value);
    }
}

#[test]
fn a_spurious_irq_is_not_acknowledged() {
    let served = |in_service, irq| {
        pic::irq_in_service(&mut Controllers { in_service, last_write: (0, 0) }, irq)
    };
    assert_eq!(
        [served(1 << 7, 7), served(1 << 15, 15), served(2, 1)],
        [Some(7), Some(15), Some(1)]
    );
    assert_eq!([served(1, 7), served(1 << 2, 15)], [None, Some(pic::CASCADE_IRQ)]);
}
