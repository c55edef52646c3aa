//! From queued scan codes to presses, repeats and releases.
//!
//! Every byte is queued, so a tap counts however short it is. If bytes were lost, one of them may
//! have been a release: all keys are then released, and one that is still down repeats its way back.

use alloc::vec::Vec;

use pc_keyboard::{KeyState, ScancodeSet, ScancodeSet1};
use sector0_handover::{PortQueue, Reading};
use sector0_platform::{Event, Key};

use crate::ports::ByteSource;

/// The keyboard controller's data port.
pub const DATA_PORT: u16 = 0x60;
/// Its status and command port.
pub const STATUS_PORT: u16 = 0x64;
/// The bytes that it receives.
pub const SOURCE: ByteSource = ByteSource { status_port: STATUS_PORT, data_port: DATA_PORT };

const FROM_MOUSE: u8 = 0x20;
/// What a keyboard sends when its own buffer overflows.
const OVERRUN: [u8; 2] = [0x00, 0xFF];

/// The state of the keys.
#[derive(Default)]
pub struct Keyboard {
    decoder: ScancodeSet1,
    held: Vec<Key>,
    /// Pause is E1 1D 45, which ends as Num Lock does.
    in_pause: bool,
    /// The queue has been full, so bytes may be missing after those in it.
    overflowed: bool,
    releasing_all: bool,
}

impl Keyboard {
    /// Takes readings from `queue` until they make an event.
    pub fn next_event(&mut self, queue: &PortQueue) -> Option<Event> {
        self.overflowed |= queue.is_full();
        loop {
            if self.releasing_all {
                match self.held.pop() {
                    Some(key) => return Some(Event::Release(key)),
                    None => self.releasing_all = false,
                }
            }
            match queue.pop() {
                Some(Reading { status, .. }) if status & FROM_MOUSE != 0 => {}
                Some(Reading { data, .. }) if OVERRUN.contains(&data) => self.start_afresh(),
                Some(Reading { data, .. }) => {
                    if let Some(event) = self.decode(data) {
                        return Some(event);
                    }
                }
                None if core::mem::take(&mut self.overflowed) => self.start_afresh(),
                None => return None,
            }
        }
    }

    fn start_afresh(&mut self) {
        (self.decoder, self.in_pause, self.releasing_all) = (ScancodeSet1::new(), false, true);
    }

    fn decode(&mut self, byte: u8) -> Option<Event> {
        let event = self.decoder.advance_state(byte).ok()??;
        let in_pause = core::mem::replace(&mut self.in_pause, event.code == Key::RControl2);
        let key = match event.code {
            // Pause's prefix, and the false Shift that keyboards wrap round the grey keys.
            Key::RControl2 | Key::RAlt2 => return None,
            Key::NumpadLock if in_pause => Key::PauseBreak,
            key => key,
        };
        match (event.state, self.held.iter().position(|&held| held == key)) {
            (KeyState::Up, place) => place.map(|at| Event::Release(self.held.swap_remove(at))),
            (_, Some(_)) => Some(Event::Repeat(key)),
            (_, None) => {
                self.held.push(key);
                Some(Event::Press(key))
            }
        }
    }
}
