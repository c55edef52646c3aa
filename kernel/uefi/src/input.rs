//! Keyboards and mice.

use sector0_platform::{Event, Input};

struct NoInput;

pub fn start() -> impl Input {
    NoInput
}

impl Input for NoInput {
    fn next_event(&mut self) -> Option<Event> {
        None
    }
}
