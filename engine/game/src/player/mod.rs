//! What a player has that other actors do not, and the table of players.
//!
//! ```text
//!   players   | 0: live | 1: echo | 2: echo | 3: -    |      or up to four who are live
//!                  |  ^        |
//!             body v  | player v
//!   actors    ... [ ] [ ] ... [ ] ...       a second actor of the same player is a voodoo doll
//! ```

pub(crate) mod cheating;
pub(crate) mod dolls;
mod inventory;
pub(crate) mod pickups;
pub(crate) mod starts;
mod table;
pub(crate) mod weapon;

use sector0_math::{Angle, Fixed};
use serde::{Deserialize, Serialize};

use crate::actor::{Actor, ActorId};
use crate::command::Command;
use crate::physics::EYE_HEIGHT;
pub use inventory::Inventory;
pub(crate) use table::{Echo, Players, Slot};
use weapon::Psprites;
pub use weapon::WeaponSprite;

/// The most rows that the view shears up or down.
pub const MAX_PITCH: i32 = 64;
/// The eye stays this far from floors and ceilings.
const EYE_MARGIN: Fixed = Fixed::int(4);

/// What the screen's tint and the status bar's face go by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feedback {
    /// Rises with damage to at most 100, and falls by one each tic.
    pub damage_count: u8,
    /// Rises by 6 with each pickup, and falls by one each tic.
    pub bonus_count: u8,
    /// The direction of the last attacker.
    pub hurt_from: Option<Angle>,
    /// For how long the trigger has been held.
    pub firing_tics: u16,
}

/// One player's state, apart from the body's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// The actor that this player's commands move. It has the health.
    pub body: ActorId,
    /// What the player carries.
    pub inventory: Inventory,
    pub(crate) psprites: Psprites,
    pub(crate) feedback: Feedback,
    pub(crate) last_command: Command,
    /// Tics until the player may move again, after a teleport.
    pub(crate) frozen_tics: u8,
    pub(crate) pitch: i8,
    /// How far the eye lags below its height, after a step up or a landing.
    pub(crate) dip: Fixed,
    /// How far walking has swung the eye up.
    pub(crate) bob: Fixed,
}

impl Player {
    pub(crate) fn new(body: ActorId, inventory: Inventory) -> Self {
        Self {
            body,
            inventory,
            psprites: Psprites::new(),
            feedback: Feedback::default(),
            last_command: Command::WAIT,
            frozen_tics: 0,
            pitch: 0,
            dip: Fixed::ZERO,
            bob: Fixed::ZERO,
        }
    }

    /// The rows by which the player looks up.
    pub(crate) fn pitch(&self) -> i32 {
        i32::from(self.pitch).clamp(-MAX_PITCH, MAX_PITCH)
    }

    pub(crate) fn eye_z(&self, body: &Actor) -> Fixed {
        let eye = body.z + EYE_HEIGHT + self.bob - self.dip;
        eye.min(body.opening.ceiling - EYE_MARGIN).max(body.z + EYE_MARGIN)
    }
}
