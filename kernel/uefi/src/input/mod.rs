//! Keyboards and mice. The firmware's own input tells of no key's release, so its drivers are
//! stopped wherever ours can take their place, and it is left with the keyboards that remain.

mod ps2;
mod text;
mod usb;

use sector0_drivers::strokes::Strokes;
use sector0_platform::{Event, Input, TICKS_PER_SECOND};

use crate::clock;

struct Devices {
    usb: usb::Devices,
    ps2: Option<ps2::Controller>,
    text: Option<text::TextInput>,
    strokes: Strokes,
}

pub fn start() -> impl Input {
    Devices {
        usb: usb::Devices::start(),
        ps2: ps2::Controller::take(),
        text: text::TextInput::open(),
        strokes: Strokes::default(),
    }
}

impl Input for Devices {
    fn next_event(&mut self) -> Option<Event> {
        let tick = (clock::millis() * u64::from(TICKS_PER_SECOND) / 1000) as u32;
        self.usb.next_event(tick).or_else(|| self.ps2.as_mut()?.next_event(tick)).or_else(|| {
            let text = self.text.as_mut()?;
            self.strokes.next_event(|| text.poll(), tick)
        })
    }
}
