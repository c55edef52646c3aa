//! All that a player can ask of the world in one tic.

use serde::{Deserialize, Serialize};

/// What is held down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(u8);

bitflags::bitflags! {
    impl Buttons: u8 {
        /// Uses the line ahead, once for each press.
        const USE = 1;
        /// Fires, for as long as it is held.
        const FIRE = 1 << 1;
        /// Looks level again.
        const CENTRE = 1 << 2;
        /// Changes to the next weapon that can fire, once for each press.
        const NEXT_WEAPON = 1 << 3;
        /// Changes to the one before.
        const PREVIOUS_WEAPON = 1 << 4;
        /// Makes `forward` and `left` the way to go in this tic, in eighths of a unit, with no
        /// momentum. The use key reaches the door in the next cell.
        const STRIDE = 1 << 5;
        /// Fires by the weapon's `alt` sequence, for as long as it is held.
        const ALT_FIRE = 1 << 6;
        /// Runs the world backwards for as long as it is held, given the power.
        const REWIND = 1 << 7;
    }
}

/// One tic of input. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// The push ahead, in 32nds of a map unit per tic per tic.
    pub forward: i8,
    /// The push to the left, in the same units.
    pub left: i8,
    /// The turn to the left, in 65536ths of a circle.
    pub turn: i16,
    /// The rows to look up by.
    pub look: i8,
    /// What is held down.
    pub buttons: Buttons,
    /// The slot of the weapon wanted, or 0. Asking again after a 0 gives the slot's next weapon.
    pub slot: u8,
}

impl Command {
    /// Does nothing.
    pub const WAIT: Self =
        Self { forward: 0, left: 0, turn: 0, look: 0, buttons: Buttons::empty(), slot: 0 };
    /// Stands in each tic of a netgame for a player who is not there.
    pub const LEAVE: Self = Self { slot: u8::MAX, ..Self::WAIT };

    /// As replays and packets hold it.
    pub fn to_bytes(self) -> [u8; 7] {
        let (Self { forward, left, look, buttons, slot, .. }, [fine, coarse]) =
            (self, self.turn.to_le_bytes());
        [forward as u8, left as u8, fine, coarse, look as u8, buttons.bits(), slot]
    }

    /// The reverse.
    pub fn from_bytes([forward, left, fine, coarse, look, buttons, slot]: [u8; 7]) -> Self {
        let (turn, buttons) =
            (i16::from_le_bytes([fine, coarse]), Buttons::from_bits_retain(buttons));
        Self { forward: forward as i8, left: left as i8, turn, look: look as i8, buttons, slot }
    }
}
