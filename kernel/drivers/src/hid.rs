//! USB keyboards and mice, in the boot protocol of the HID class.
//!
//! ```text
//! keyboard   a bit for each modifier | reserved | the usages of up to six other keys that are down
//! mouse      a bit for each button   | x        | y | on most mice, the wheel
//! ```
//!
//! A report holds all that is down, so presses and releases are what differs from the one before, and
//! a report that is lost leaves no key stuck. A USB keyboard does not repeat, so that is done here.

use alloc::vec::Vec;

use sector0_platform::{Event, Key, Key::*};

use crate::pointer::Pointer;

/// Half a second and then 28 a second, much as on a PS/2 keyboard.
const REPEAT_DELAY_TICKS: u32 = 70;
const REPEAT_TICKS: u32 = 5;

/// In the order of their bits.
const MODIFIERS: [Key; 8] = [LControl, LShift, LAlt, LWin, RControl, RShift, RAltGr, RWin];
/// The usages below it, apart from 0, are errors. The usual one is that too many keys are down.
const FIRST_USAGE: u8 = 4;
/// By usage, from [`FIRST_USAGE`].
#[rustfmt::skip]
const KEYS: [Key; 98] = [
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0,
    Return, Escape, Backspace, Tab, Spacebar, OemMinus, OemPlus, Oem4, Oem6, Oem7, Oem7,
    Oem1, Oem3, Oem8, OemComma, OemPeriod, Oem2, CapsLock,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, PrintScreen, ScrollLock, PauseBreak,
    Insert, Home, PageUp, Delete, End, PageDown, ArrowRight, ArrowLeft, ArrowDown, ArrowUp,
    NumpadLock, NumpadDivide, NumpadMultiply, NumpadSubtract, NumpadAdd, NumpadEnter,
    Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, Numpad0,
    NumpadPeriod, Oem5, Apps,
];

/// What sends a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Kind {
    Keyboard,
    Mouse,
}

/// One report from a device.
#[derive(Clone, Copy, Debug)]
pub struct Report(Kind, [u8; 8]);

impl Report {
    /// None if it is too short to mean anything. Bytes beyond the eighth are the maker's own.
    pub fn new(kind: Kind, bytes: &[u8]) -> Option<Self> {
        let padded = core::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
        (bytes.len() >= 3).then_some(Self(kind, padded))
    }

    /// The report that nothing is down, which stands in for a device that is gone.
    pub fn at_rest(kind: Kind) -> Self {
        Self(kind, [0; 8])
    }
}

/// The state of one device.
#[derive(Default)]
pub struct Device {
    /// The keys that are down, and those that the events so far have said to be.
    down: Vec<Key>,
    reported: Vec<Key>,
    /// The last key pressed, and the tick of its next repeat.
    repeating: Option<(Key, u32)>,
    pointer: Pointer,
}

impl Device {
    /// Takes reports until they make an event. `tick` is the timer's count.
    pub fn next_event(
        &mut self,
        mut next_report: impl FnMut() -> Option<Report>,
        tick: u32,
    ) -> Option<Event> {
        loop {
            if let Some(event) = self.next_change(tick).or_else(|| self.pointer.next_event()) {
                return Some(event);
            }
            match next_report() {
                Some(Report(Kind::Keyboard, bytes)) => self.take_keys(bytes),
                Some(Report(Kind::Mouse, [buttons, x, y, wheel, ..])) => {
                    self.pointer.move_by((x as i8).into(), -i16::from(y as i8));
                    self.pointer.turn_wheel((wheel as i8).saturating_neg());
                    self.pointer.buttons = buttons;
                }
                // Only now, so that a release that waited through a long frame comes first.
                None => return self.next_repeat(tick),
            }
        }
    }

    fn take_keys(&mut self, [modifiers, _, usages @ ..]: [u8; 8]) {
        // With an error, the modifiers are still right, and the other keys are unknown.
        let is_error = usages.iter().any(|usage| (1..FIRST_USAGE).contains(usage));
        self.down.retain(|key| is_error && !MODIFIERS.contains(key));
        // The modifiers come first, so that one applies to a key in the same report.
        self.down.extend((0..8).filter(|bit| modifiers >> bit & 1 != 0).map(|bit| MODIFIERS[bit]));
        let key = |usage: u8| KEYS.get(usize::from(usage.checked_sub(FIRST_USAGE)?));
        self.down.extend(usages.into_iter().filter_map(key).filter(|_| !is_error));
    }

    fn next_change(&mut self, tick: u32) -> Option<Event> {
        if let Some(place) = self.reported.iter().position(|key| !self.down.contains(key)) {
            let key = self.reported.remove(place);
            self.repeating.take_if(|it| it.0 == key);
            return Some(Event::Release(key));
        }
        let key = *self.down.iter().find(|key| !self.reported.contains(key))?;
        self.reported.push(key);
        self.repeating = Some((key, tick.wrapping_add(REPEAT_DELAY_TICKS)));
        Some(Event::Press(key))
    }

    fn next_repeat(&mut self, tick: u32) -> Option<Event> {
        let (key, due) =
            self.repeating.as_mut().filter(|it| tick.wrapping_sub(it.1) as i32 >= 0)?;
        *due = tick.wrapping_add(REPEAT_TICKS);
        Some(Event::Repeat(*key))
    }
}
