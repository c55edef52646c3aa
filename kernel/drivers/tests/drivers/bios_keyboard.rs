use std::{cell::Cell, iter};

use sector0_drivers::{
    bios::Buffer,
    bios_keyboard::{has_usb, poll},
    strokes::{SHIFT, Strokes, key_of_character},
};
use sector0_handover::{KEYBOARD_POLL_VECTOR, Registers};
use sector0_platform::{
    Event::{self, Press, Release, Repeat},
    Key,
};

use crate::fake_bios;

const W: u32 = 0x1177;
const CONTROL: u32 = 0x04;

/// The events at a tick at which the BIOS has these keystrokes and shift flags.
fn events(keyboard: &mut Strokes, tick: u32, strokes: &[u32], flags: u32) -> Vec<Event> {
    let mut strokes = strokes.iter().copied();
    let mut bios = fake_bios(|vector, _, _: &mut Buffer| {
        assert_eq!(vector, KEYBOARD_POLL_VECTOR);
        Ok(Registers { eax: flags, ebx: strokes.next().unwrap_or(0), ..Registers::default() })
    });
    iter::from_fn(|| keyboard.next_event(|| poll(&mut bios), tick)).collect()
}

#[test]
fn usb_is_found_only_by_a_bios_that_says_so() {
    for class in [0x0C_0300, 0x0C_0310, 0x0C_0320, 0x0C_0330, 0x01_0601] {
        let mut bios =
            fake_bios(
                |_, ask: Registers, _: &mut Buffer| {
                    if ask.ecx == class { Ok(Registers::default()) } else { Err(0x86) }
                },
            );
        assert_eq!(has_usb(&mut bios), class >> 16 == 0x0C);
    }
    assert!(!has_usb(&mut fake_bios(|_, unchanged, _: &mut Buffer| Ok(unchanged))));
}

#[test]
fn a_key_is_down_while_it_repeats_even_through_a_slow_frame() {
    let keyboard = &mut Strokes::default();
    assert_eq!(events(keyboard, 1, &[W], 0), [Press(Key::W)]);
    assert_eq!(events(keyboard, 14, &[], 0), []);
    assert_eq!(events(keyboard, 60, &[W, W], 0), [Repeat(Key::W); 2]);
    assert_eq!(events(keyboard, 76, &[], 0), [Release(Key::W)]);
    assert_eq!(
        events(keyboard, 77, &[W, 0x73E0], CONTROL),
        [Press(Key::LControl), Press(Key::W), Release(Key::W), Press(Key::ArrowLeft)]
    );
    assert_eq!(
        events(keyboard, 200, &[], 0x21),
        [Press(Key::LShift), Release(Key::LControl), Release(Key::ArrowLeft)]
    );
}

#[test]
fn a_key_is_the_same_with_any_modifier() {
    for (key, strokes) in [
        (Key::ArrowUp, &[0x48E0, 0x8DE0, 0x9800][..]),
        (Key::Delete, &[0x53E0, 0x93E0, 0xA300]),
        (Key::Numpad4, &[0x4B00, 0x4B34, 0x7300]),
        (Key::F2, &[0x3C00, 0x5500, 0x5F00, 0x6900]),
        (Key::F12, &[0x8600, 0x8800, 0x8A00, 0x8C00]),
        (Key::Key1, &[0x0231, 0x0221, 0x7800]),
        (Key::NumpadEnter, &[0xE00D, 0xE00A]),
    ] {
        for &stroke in strokes {
            assert_eq!(events(&mut Strokes::default(), 1, &[stroke], 0), [Press(key)]);
        }
    }
}

#[test]
fn a_quiet_keyboard_costs_one_call_in_a_tick() {
    let calls = Cell::new(0);
    let mut bios = fake_bios(|_, ask, _: &mut Buffer| {
        calls.set(calls.get() + 1);
        Ok(ask)
    });
    let mut keyboard = Strokes::default();
    for tick in [1, 1, 1, 2, 2] {
        assert_eq!(keyboard.next_event(|| poll(&mut bios), tick), None);
    }
    assert_eq!(calls.get(), 2);
}

#[test]
fn every_character_has_its_key() {
    assert!((b' '..=b'~').all(|character| key_of_character(character).is_some()));
    for (plain, shifted, key) in [
        (b'1', b'!', Key::Key1),
        (b'w', b'W', Key::W),
        (b'`', b'~', Key::Oem8),
        (b'/', b'?', Key::Oem2),
    ] {
        assert_eq!([plain, shifted].map(key_of_character), [Some((key, 0)), Some((key, SHIFT))]);
    }
    assert_eq!(key_of_character(b' '), Some((Key::Spacebar, 0)));
    assert_eq!(key_of_character(0), None);
}
