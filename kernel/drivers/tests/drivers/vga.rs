use sector0_drivers::{bios::Buffer, ports::Ports, vga};
use sector0_handover::Registers;

use crate::fake_bios;

/// A card whose time passes by one with each access.
struct Card {
    now: u32,
    is_in_retrace: fn(u32) -> bool,
    /// The time, port and value of each write.
    writes: Vec<(u32, u16, u8)>,
}

impl Ports for Card {
    fn read(&mut self, _: u16) -> u8 {
        self.now += 1;
        u8::from((self.is_in_retrace)(self.now)) << 3
    }

    fn write(&mut self, port: u16, value: u8) {
        self.now += 1;
        self.writes.push((self.now, port, value));
    }
}

#[test]
fn the_whole_palette_changes_within_one_retrace() {
    let is_in_retrace = |time| time % 14_000 < 1000;
    for now in [0, 900, 5000] {
        let mut card = Card { now, is_in_retrace, writes: Vec::new() };
        vga::set_colours(&mut card, &[[255, 128, 0]; 256]);
        assert_eq!(card.writes.len(), 1 + 768);
        assert!(card.writes.iter().all(|&(time, ..)| is_in_retrace(time)), "from {now}");
    }
}

#[test]
fn a_stuck_retrace_bit_only_delays_the_palette() {
    for is_in_retrace in [|_| false, |_| true] {
        let mut card = Card { now: 0, is_in_retrace, writes: Vec::new() };
        vga::set_colours(&mut card, &[[255, 128, 0]]);
        let writes: Vec<_> = card.writes.iter().map(|&(_, port, value)| (port, value)).collect();
        assert_eq!(writes, [(0x3C8, 0), (0x3C9, 63), (0x3C9, 32), (0x3C9, 0)]);
    }
}

#[test]
fn only_vga_and_mcga_count() {
    let finds = |displays: Option<u32>| {
        vga::is_present(&mut fake_bios(|_, request: Registers, _: &mut Buffer| {
            // An older BIOS ignores the function.
            Ok(displays.map_or(request, |ebx| Registers { eax: 0x1A, ebx, ..request }))
        }))
    };
    let [cga, ega, vga, mcga, vga_beside_mda] = [0x02, 0x04, 0x08, 0x0C, 0x0801].map(Some);
    assert_eq!([None, cga, ega].map(finds), [false; 3]);
    assert_eq!([vga, mcga, vga_beside_mda].map(finds), [true; 3]);
}
