//! From keys to one [`Command`] for each tic.

use sector0_game::{Buttons, Command};
use sector0_platform::{Event, Key};

bitflags::bitflags! {
    /// What keys can mean in play.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Actions: u16 {
        const FORWARD = 1;
        const BACK = 1 << 1;
        const TURN_LEFT = 1 << 2;
        const TURN_RIGHT = 1 << 3;
        const STEP_LEFT = 1 << 4;
        const STEP_RIGHT = 1 << 5;
        /// Turning keys step sideways.
        const STRAFE = 1 << 6;
        const RUN = 1 << 7;
        const USE = 1 << 8;
    }
}

const BINDINGS: &[(Actions, &[Key])] = &[
    (Actions::FORWARD, &[Key::ArrowUp, Key::W, Key::Numpad8]),
    (Actions::BACK, &[Key::ArrowDown, Key::S, Key::Numpad2]),
    (Actions::TURN_LEFT, &[Key::ArrowLeft, Key::Numpad4]),
    (Actions::TURN_RIGHT, &[Key::ArrowRight, Key::Numpad6]),
    (Actions::STEP_LEFT, &[Key::A, Key::OemComma]),
    (Actions::STEP_RIGHT, &[Key::D, Key::OemPeriod]),
    (Actions::STRAFE, &[Key::LAlt, Key::RAltGr]),
    (Actions::RUN, &[Key::LShift, Key::RShift]),
    (Actions::USE, &[Key::Spacebar, Key::E]),
];

/// A command's values for a key that is down.
struct Gait {
    forward: i8,
    sideways: i8,
    turn: i16,
}

const WALK: Gait = Gait { forward: 25, sideways: 24, turn: 640 };
const RUN: Gait = Gait { forward: 50, sideways: 40, turn: 1280 };
/// A turn starts slowly, so that a tap can aim.
const AIM_TURN: i16 = 320;
const AIM_TICS: u8 = 5;

pub(crate) struct Controls {
    down: [bool; 256],
    /// Pressed since the last tic, though perhaps already let go.
    tapped: Actions,
    /// How long the turn has lasted: above zero to the left, and below to the right.
    turning_tics: i8,
}

impl Controls {
    pub fn new() -> Self {
        Self { down: [false; 256], tapped: Actions::empty(), turning_tics: 0 }
    }

    /// Follows every key, on every screen, so that none is left stuck down.
    pub fn note(&mut self, event: Event) {
        match event {
            Event::Press(key) => {
                self.down[key as usize] = true;
                self.tapped |= bound_to(|bound| bound == key);
            }
            Event::Release(key) => self.down[key as usize] = false,
            _ => {}
        }
    }

    pub fn is_shifted(&self) -> bool {
        self.down[Key::LShift as usize] || self.down[Key::RShift as usize]
    }

    pub fn forget_taps(&mut self) {
        self.tapped = Actions::empty();
    }

    /// The command for the next tic.
    pub fn command(&mut self) -> Command {
        let active = self.tapped | bound_to(|key| self.down[key as usize]);
        self.forget_taps();
        let axis = |plus, minus| i8::from(active.contains(plus)) - i8::from(active.contains(minus));
        let mut left = axis(Actions::STEP_LEFT, Actions::STEP_RIGHT);
        let mut turn = axis(Actions::TURN_LEFT, Actions::TURN_RIGHT);
        if active.contains(Actions::STRAFE) {
            (left, turn) = ((left + turn).signum(), 0);
        }
        let goes_on = turn == self.turning_tics.signum();
        self.turning_tics = if goes_on { self.turning_tics.saturating_add(turn) } else { turn };
        let aims = self.turning_tics.unsigned_abs() <= AIM_TICS;
        let gait = if active.contains(Actions::RUN) { RUN } else { WALK };
        Command {
            forward: axis(Actions::FORWARD, Actions::BACK) * gait.forward,
            left: left * gait.sideways,
            turn: i16::from(turn) * if aims { AIM_TURN } else { gait.turn },
            buttons: if active.contains(Actions::USE) { Buttons::USE } else { Buttons::empty() },
            ..Command::WAIT
        }
    }
}

/// The actions of all the keys that pass a test.
fn bound_to(test: impl Fn(Key) -> bool) -> Actions {
    let bound = BINDINGS.iter().filter(|(_, keys)| keys.iter().copied().any(&test));
    bound.map(|&(action, _)| action).collect()
}
