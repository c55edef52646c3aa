//! From the packets of any kind of mouse to events.

use sector0_platform::{Button, Event};

/// What a mouse has sent that has not been made into events yet.
#[derive(Default)]
pub(crate) struct Pointer {
    motion: Option<Event>,
    wheel: Option<Event>,
    /// A bit for each button that is down, in the order of [`Button::ALL`].
    pub buttons: u8,
    /// The same, as the events so far have told it.
    reported: u8,
}

impl Pointer {
    pub fn move_by(&mut self, right: i16, forward: i16) {
        self.motion = (right | forward != 0).then_some(Event::Motion { right, forward });
    }

    /// Every kind of mouse counts its wheel's notches towards the user.
    pub fn turn_wheel(&mut self, notches: i8) {
        self.wheel = (notches != 0).then_some(Event::Wheel(notches.saturating_neg()));
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.motion.take().or_else(|| self.wheel.take()).or_else(|| {
            let number = (self.buttons ^ self.reported).trailing_zeros();
            let button = *Button::ALL.get(number as usize)?;
            self.reported ^= 1 << number;
            let is_down = self.buttons >> number & 1 != 0;
            Some(if is_down { Event::ButtonPress(button) } else { Event::ButtonRelease(button) })
        })
    }
}

/// The signed number in the low four bits of a byte.
pub(crate) fn low_nibble(byte: u8) -> i8 {
    (byte << 4) as i8 >> 4
}
