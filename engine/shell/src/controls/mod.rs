//! From keys and the mouse to one [`Command`] for each tic.

mod bindings;
mod triggers;

use core::mem::take;

use sector0_game::{Buttons, Command};
use sector0_platform::{Event, Key};

pub(crate) use bindings::{Action, Bindings};
pub(crate) use triggers::Trigger;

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
const LOOK_ROWS: i32 = 4;
/// 65536ths of a circle for a count of the mouse, at speed 1.
const MOUSE_TURN: i32 = 8;
/// The same angle as a row of the view, near its middle, so that looking is as quick as turning.
const TURN_PER_ROW: i32 = 64;
/// A quarter of a circle. More in one tic is dropped.
const MAX_MOUSE_TURN: i32 = 1 << 14;

const BUTTONS: &[(Action, Buttons)] = &[
    (Action::Use, Buttons::USE),
    (Action::Fire, Buttons::FIRE),
    (Action::AltFire, Buttons::ALT_FIRE),
    (Action::LookAhead, Buttons::CENTRE),
    (Action::NextWeapon, Buttons::NEXT_WEAPON),
    (Action::PreviousWeapon, Buttons::PREVIOUS_WEAPON),
    (Action::Rewind, Buttons::REWIND),
];

pub(crate) struct Controls {
    pub bindings: Bindings,
    /// From 1 to 9.
    pub mouse_speed: u8,
    pub mouse_looks: bool,
    /// The run key walks.
    pub always_runs: bool,
    down: [bool; Trigger::COUNT],
    /// A bit for each action pressed since the last tic, though perhaps already let go.
    tapped: u64,
    /// How long the turn has lasted: above zero to the left, and below to the right.
    turning_tics: i8,
    /// The mouse's motion that no command has carried yet, to the right and up, as angles.
    swing: [i32; 2],
}

impl Controls {
    pub fn new() -> Self {
        Self {
            bindings: Bindings::standard(),
            mouse_speed: 5,
            mouse_looks: false,
            always_runs: false,
            down: [false; Trigger::COUNT],
            tapped: 0,
            turning_tics: 0,
            swing: [0; 2],
        }
    }

    /// Follows every event, on every screen, so that no key is left stuck down. Gives what a press
    /// means in play.
    pub fn note(&mut self, event: Event) -> Option<Action> {
        if let Event::Motion { right, forward } = event {
            let counts = [right, if self.mouse_looks { forward } else { 0 }];
            for (swing, counts) in self.swing.iter_mut().zip(counts) {
                let angle = i32::from(counts) * i32::from(self.mouse_speed) * MOUSE_TURN;
                *swing = (*swing + angle).clamp(-MAX_MOUSE_TURN, MAX_MOUSE_TURN);
            }
        }
        let (trigger, is_down) = Trigger::of_event(event)?;
        self.down[trigger.index()] = is_down;
        let action = self.bindings.action(trigger).filter(|_| is_down)?;
        self.tapped |= bit(action);
        Some(action)
    }

    /// What a key means in play.
    pub fn action_of(&self, key: Key) -> Option<Action> {
        self.bindings.action(Trigger::of_key(key)?)
    }

    pub fn is_shifted(&self) -> bool {
        let shifts = [Key::LShift, Key::RShift].map(Trigger::of_key);
        shifts.iter().flatten().any(|shift| self.down[shift.index()])
    }

    pub fn forget_taps(&mut self) {
        (self.tapped, self.swing) = (0, [0; 2]);
    }

    /// The command for the next tic. A crawler takes no notice of the mouse's motion.
    pub fn command(&mut self, crawls: bool) -> Command {
        if crawls {
            self.swing = [0; 2];
        }
        let held = self.bindings.0.iter().filter(|(trigger, _)| self.down[trigger.index()]);
        let active = held.fold(take(&mut self.tapped), |all, &(_, action)| all | bit(action));
        let is_on = |action| active & bit(action) != 0;
        let axis = |plus, minus| i8::from(is_on(plus)) - i8::from(is_on(minus));
        let gait = if is_on(Action::Run) == self.always_runs { WALK } else { RUN };
        let mut left = axis(Action::StepLeft, Action::StepRight);
        let mut turn = axis(Action::TurnLeft, Action::TurnRight);
        let mut mouse_right = take(&mut self.swing[0]) as i16;
        if is_on(Action::Strafe) {
            left = (left + take(&mut turn) - take(&mut mouse_right).signum() as i8).signum();
        }
        let goes_on = turn == self.turning_tics.signum();
        self.turning_tics = if goes_on { self.turning_tics.saturating_add(turn) } else { turn };
        let aims = self.turning_tics.unsigned_abs() <= AIM_TICS;
        let key_rows = i32::from(axis(Action::LookUp, Action::LookDown)) * LOOK_ROWS;
        let rows = key_rows + self.swing[1] / TURN_PER_ROW;
        self.swing[1] %= TURN_PER_ROW;
        let slot = (1..=7).find(|slot| active & bit(Action::Weapon1) << (slot - 1) != 0);
        Command {
            forward: axis(Action::Forward, Action::Back) * gait.forward,
            left: left * gait.sideways,
            turn: i16::from(turn) * if aims { AIM_TURN } else { gait.turn } - mouse_right,
            look: rows.clamp(-127, 127) as i8,
            buttons: BUTTONS.iter().filter(|it| is_on(it.0)).map(|it| it.1).collect(),
            slot: slot.unwrap_or(0),
        }
    }
}

const _: () = assert!(Action::COUNT <= u64::BITS as usize);

fn bit(action: Action) -> u64 {
    1 << action as u32
}
