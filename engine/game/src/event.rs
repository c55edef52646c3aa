//! What the world tells the player's ears and screen. It keeps no record of them.

use alloc::{rc::Rc, string::String, vec::Vec};

use sector0_math::Point;
use sector0_wad::Name;

use crate::things::{Flags, Sound};
use crate::{ActorId, Rules, World};

/// More in one tic are dropped.
pub(crate) const MAX_EVENTS: usize = 64;
/// Of more sounds than this in a level, the rest are not foreseen.
const MAX_LIKELY_SOUNDS: usize = 128;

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

    /// The sounds that this level can make, those of the player's weapons first.
    pub fn likely_sounds(&self) -> Vec<Name> {
        let mut names = Vec::new();
        let mut tell = |name| {
            if names.len() < MAX_LIKELY_SOUNDS && !names.contains(&name) {
                names.push(name);
            }
        };
        let Rules { types, actions, .. } = &*self.rules;
        let mut kinds = Vec::from_iter(types.fog);
        for actor in self.actors.iter().filter(|actor| !actor.is(Flags::GONE)) {
            kinds.extend((!kinds.contains(&actor.kind)).then_some(actor.kind));
        }
        self.weapons_owned().for_each(|kind| kinds.push(kind));
        types.sounds_of(kinds, &mut tell);
        actions.sounds(&mut tell);
        Rules::OWN_SOUNDS.iter().copied().for_each(tell);
        names
    }

    /// Empties [`Self::events`], as each tic does first.
    pub fn forget_events(&mut self) {
        self.events.clear();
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
            self.sound_of(if sound.is_loud { self.player.actor } else { maker }, choices[choice]);
        }
    }

    #[inline(never)]
    pub(crate) fn sound_of(&mut self, maker: ActorId, name: Name) {
        let from = (!self.is_player(maker)).then_some(self.actors[maker].at);
        self.emit(Event::Sound { name, from });
    }
}
