//! A keyboard of which the firmware tells only the keystrokes, and the state of Shift, Ctrl and Alt.
//!
//! A keystroke is a press or a repeat, and nothing says when the key comes up. So it counts as down
//! until its next repeat is overdue, or another key is struck:
//!
//! ```text
//! the finger    ####################################
//! keystrokes    |               | | | | | | | | | |
//! down          ####            ######################
//! ```
//!
//! The gap cannot be bridged, since until the first repeat a held key looks just like a tap.

use pc_keyboard::{ScancodeSet, ScancodeSet1};
use sector0_platform::{Event, Key};

/// A little over the 92 ms between repeats at a PC's slowest usual rate.
const HOLD_TICKS: u32 = 15;

/// The bit for Shift in a set of modifiers.
pub const SHIFT: u8 = 1;
/// The bit for Ctrl.
pub const CONTROL: u8 = 2;
/// The bit for Alt.
pub const ALT: u8 = 4;
const MODIFIER_KEYS: [Key; 3] = [Key::LShift, Key::LControl, Key::LAlt];

/// The state of such a keyboard.
#[derive(Default)]
pub struct Strokes {
    /// The keystroke that has not been made into an event yet.
    struck: Option<Key>,
    /// The key that counts as down, and the tick of its last keystroke.
    held: Option<(Key, u32)>,
    modifiers: u8,
    reported_modifiers: u8,
    /// The tick at which the firmware last had no keystroke.
    polled_at: u32,
}

impl Strokes {
    /// The next event. `poll` asks the firmware for a keystroke and the modifiers. It is called once in
    /// each `tick` of the timer, and again after each keystroke.
    pub fn next_event(
        &mut self,
        poll: impl FnOnce() -> (Option<Key>, u8),
        tick: u32,
    ) -> Option<Event> {
        // This comes before a key is let go, since a slow frame may have kept its repeat waiting.
        let is_settled = self.struck.is_none() && self.modifiers == self.reported_modifiers;
        if is_settled && self.polled_at != tick {
            (self.struck, self.modifiers) = poll();
            if self.struck.is_none() {
                self.polled_at = tick;
            }
        }
        let changed = (self.modifiers ^ self.reported_modifiers).trailing_zeros();
        if let Some(&key) = MODIFIER_KEYS.get(changed as usize) {
            self.reported_modifiers ^= 1 << changed;
            let is_down = self.modifiers >> changed & 1 != 0;
            return Some(if is_down { Event::Press(key) } else { Event::Release(key) });
        }
        let is_over = |&mut (key, since): &mut (Key, u32)| match self.struck {
            Some(struck) => struck != key,
            None => tick.wrapping_sub(since) > HOLD_TICKS,
        };
        if let Some((key, _)) = self.held.take_if(is_over) {
            return Some(Event::Release(key));
        }
        let key = self.struck.take()?;
        let was_held = self.held.replace((key, tick)).is_some();
        Some(if was_held { Event::Repeat(key) } else { Event::Press(key) })
    }
}

/// The key with this make code in scan code set 1. A grey key's follows an E0.
pub(crate) fn key_of_scan_code(code: u8, is_grey: bool) -> Option<Key> {
    let mut decoder = ScancodeSet1::new();
    if is_grey {
        decoder.advance_state(0xE0).ok()?;
    }
    Some(decoder.advance_state(code).ok()??.code)
}

/// The key that types a character on a US keyboard, and the modifiers that it needs for that.
pub fn key_of_character(character: u8) -> Option<(Key, u8)> {
    /// By scan code, from 1.
    const LEVELS: [(&[u8], u8); 2] = [
        (b"\x1B1234567890-=\x08\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0\0\0 ", 0),
        (b"\0!@#$%^&*()_+\0\0QWERTYUIOP{}\0\0ASDFGHJKL:\"~\0|ZXCVBNM<>?", SHIFT),
    ];
    LEVELS.into_iter().find_map(|(level, modifiers)| {
        let place = level.iter().position(|&it| it == character && it != 0)?;
        Some((key_of_scan_code(place as u8 + 1, false)?, modifiers))
    })
}
