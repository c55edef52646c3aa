//! What the world tells the player's ears and screen. It keeps no record of them.

use alloc::{rc::Rc, string::String};

use sector0_math::Point;
use sector0_wad::Name;

use crate::things::Sound;
use crate::{ActorId, World};

/// More in one tic are dropped.
pub(crate) const MAX_EVENTS: usize = 64;

/// Words for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// The name by which a DEHACKED lump gives its own words.
    pub key: String,
    /// The words for a game that gives none.
    pub plain: String,
}

/// Something that happened in a tic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A noise.
    Sound {
        /// Its lump's name, less `DS`.
        name: Name,
        /// None if it is the player's own, or is heard everywhere.
        from: Option<Point>,
    },
    /// A message.
    Say(Rc<Phrase>),
    /// The player has found a weapon.
    NewWeapon,
}

impl World {
    /// What happened in the last tic.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn emit(&mut self, event: Event) {
        if self.events.len() < MAX_EVENTS {
            self.events.push(event);
        }
    }

    pub(crate) fn make_sound(&mut self, maker: ActorId, sound: Sound) {
        let choices = sound.choices();
        // The tic chooses, so that a game's sounds have no say in its dice.
        if let Some(choice) = (self.tic as usize).checked_rem(choices.len()) {
            let from = (!self.is_player(maker)).then_some(self.actors[maker].at);
            self.emit(Event::Sound { name: choices[choice], from });
        }
    }
}
