//! What a player can foresee of a line or a floor, for programs that plan a way through a level.

use super::effects::{Effect, Surface};
use super::table::Actions;
use super::types::{KeysNeeded, LineType};
use crate::definitions::basics::Keys;

/// What a line does to the ways through a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It raises a ceiling.
    Opens,
    /// It lowers a floor, which comes back.
    Lifts,
    /// It moves a floor in some other way.
    Moves,
    /// It leads to a thing of this type.
    Teleports(u16),
    /// It ends the level.
    Exits,
    /// It opens no way.
    Other,
}

impl Actions {
    /// What comes of setting a line off.
    pub fn outcome(&self, line: &LineType) -> Outcome {
        let Some(effect) = self.effect_of(line.effect) else { return Outcome::Other };
        match effect {
            Effect::Move(it) if it.surface == Surface::Ceiling && it.rises => Outcome::Opens,
            Effect::Move(it) if it.surface == Surface::Ceiling => Outcome::Other,
            Effect::Move(it) if !it.rises && it.back.is_some() => Outcome::Lifts,
            Effect::Move(_) => Outcome::Moves,
            Effect::Teleport(kind) | Effect::SilentTeleport(kind) => Outcome::Teleports(kind),
            Effect::Exit(_) => Outcome::Exits,
            _ => Outcome::Other,
        }
    }

    /// Whether it hurts to stand in a sector of that type.
    pub fn harms(&self, effect: u16) -> bool {
        self.sector(effect).is_some_and(|it| it.hurts > 0 || it.deadly.is_some())
    }
}

impl LineType {
    /// Whether these keys are enough.
    pub fn opens_with(&self, keys: Keys) -> bool {
        self.lock.as_ref().is_none_or(|lock| match lock.needs {
            KeysNeeded::Any => keys.intersects(lock.keys),
            KeysNeeded::EachColour => Keys::COLOURS.iter().all(|&colour| {
                !lock.keys.intersects(colour) || keys.intersects(colour & lock.keys)
            }),
            KeysNeeded::All => keys.contains(lock.keys),
        })
    }
}
