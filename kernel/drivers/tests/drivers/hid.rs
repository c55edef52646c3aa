use std::{collections::HashSet, iter};

use sector0_drivers::hid::{Device, Kind, Report};
use sector0_platform::{
    Button::{Left, Middle, Right},
    Event::{self, ButtonPress, ButtonRelease, Motion, Press, Release, Repeat, Wheel},
    Key,
};

const W: u8 = 0x1A;
const D: u8 = 0x07;

fn events(device: &mut Device, kind: Kind, tick: u32, reports: &[&[u8]]) -> Vec<Event> {
    let mut reports = reports.iter().filter_map(|bytes| Report::new(kind, bytes));
    iter::from_fn(|| device.next_event(|| reports.next(), tick)).collect()
}

fn keys(reports: &[&[u8]]) -> Vec<Event> {
    events(&mut Device::default(), Kind::Keyboard, 0, reports)
}

#[test]
fn keys_overlap_in_any_order_and_modifiers_come_first() {
    assert_eq!(
        keys(&[&[0x20, 0, W], &[0x20, 0, D, W, W], &[0, 0, 0, 0, 0, 0, 0, D, W]]),
        [Press(Key::RShift), Press(Key::W), Press(Key::D), Release(Key::RShift), Release(Key::W)]
    );
}

#[test]
fn usages_are_the_keys_of_the_hid_tables() {
    for (usage, key) in [
        (0x04, Key::A),
        (0x27, Key::Key0),
        (0x2C, Key::Spacebar),
        (0x35, Key::Oem8),
        (0x45, Key::F12),
        (0x52, Key::ArrowUp),
        (0x58, Key::NumpadEnter),
        (0x65, Key::Apps),
    ] {
        assert_eq!(keys(&[&[0, 0, usage]]), [Press(key)]);
    }
    let pressed = (0..=255).flat_map(|usage| keys(&[&[0, 0, usage]]));
    // The key left of Enter has two usages, one for each shape of Enter.
    assert_eq!(pressed.map(|it| format!("{it:?}")).collect::<HashSet<_>>().len(), 97);
}

#[test]
fn a_rollover_error_or_a_short_report_releases_no_key() {
    assert_eq!(
        keys(&[&[0, 0, W], &[1, 0, 1, 1, 1, 1, 1, 1], &[], &[0, 0], &[0, 0, W, D]]),
        [Press(Key::W), Press(Key::LControl), Release(Key::LControl), Press(Key::D)]
    );
}

#[test]
fn the_last_key_repeats_but_not_to_make_up_for_a_long_frame() {
    let mut device = Device::default();
    let mut at = |tick, reports: &[&[u8]]| events(&mut device, Kind::Keyboard, tick, reports);
    at(0, &[&[0, 0, W], &[0, 0, W, D]]);
    assert_eq!(at(69, &[]), []);
    assert_eq!(at(70, &[]), [Repeat(Key::D)]);
    assert_eq!(at(74, &[&[0, 0, D]]), [Release(Key::W)]);
    assert_eq!(at(500, &[]), [Repeat(Key::D)]);
    assert_eq!(at(900, &[&[0; 8]]), [Release(Key::D)]);
}

#[test]
fn a_mouse_moves_clicks_and_scrolls() {
    let reports: [&[u8]; 3] = [&[1, 5, 0x80], &[0x1E, 0, 0, 1], &[0x06, 0, 0, 0xFE, 9, 9]];
    assert_eq!(
        events(&mut Device::default(), Kind::Mouse, 0, &reports),
        [
            Motion { right: 5, forward: 128 },
            ButtonPress(Left),
            Wheel(1),
            ButtonRelease(Left),
            ButtonPress(Right),
            ButtonPress(Middle),
            Wheel(-2)
        ]
    );
}
