//! The small types that thing definitions, line types and play all share.

use alloc::string::String;

use core::ops::RangeInclusive;
use sector0_level::ThingFlags;
use serde::{Deserialize, Serialize};

/// How often the world moves.
pub const TICS_PER_SECOND: u32 = 35;

/// The way that a level was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Exit {
    Normal,
    Secret,
}

/// A message for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// The name by which a DEHACKED lump replaces it.
    pub key: String,
    /// The text, for a game that does not.
    pub plain: String,
}

/// The keys to locked doors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys(u8);

impl Keys {
    /// The card and the skull of blue, yellow and red.
    pub(crate) const COLOURS: [Self; 3] = [
        Self::BLUE_CARD.union(Self::BLUE_SKULL),
        Self::YELLOW_CARD.union(Self::YELLOW_SKULL),
        Self::RED_CARD.union(Self::RED_SKULL),
    ];
}

bitflags::bitflags! {
    impl Keys: u8 {
        /// The blue keycard.
        const BLUE_CARD = 1;
        /// The yellow keycard.
        const YELLOW_CARD = 1 << 1;
        /// The red keycard.
        const RED_CARD = 1 << 2;
        /// The blue skull key.
        const BLUE_SKULL = 1 << 3;
        /// The yellow skull key.
        const YELLOW_SKULL = 1 << 4;
        /// The red skull key.
        const RED_SKULL = 1 << 5;
    }
}

/// A power-up, which wears off or lasts to the end of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// Only a telefrag hurts.
    Invulnerable,
    /// The fist has ten times its strength.
    Berserk,
    /// Monsters aim badly.
    Invisible,
    /// Damaging floors do no harm, or little.
    Suit,
    /// The automap shows everything.
    Map,
    /// Everything is lit.
    Visor,
    /// Time can be run backwards. If it lasts, it is taken on to the next level.
    Rewind,
}

impl Power {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "invulnerable" => Self::Invulnerable,
            "berserk" => Self::Berserk,
            "invisible" => Self::Invisible,
            "suit" => Self::Suit,
            "map" => Self::Map,
            "visor" => Self::Visor,
            "rewind" => Self::Rewind,
            _ => return None,
        })
    }
}

/// How hard the game is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Skill {
    /// The fewest monsters, half the damage and twice the ammunition.
    Gentle = 1,
    /// The fewest monsters.
    Easy,
    /// The game as it is meant.
    #[default]
    Medium,
    /// The most monsters.
    Hard,
    /// The most monsters, which are fast and respawn, and twice the ammunition.
    Nightmare,
}

impl Skill {
    /// From 1 to 5.
    pub const ALL: [Self; 5] =
        [Self::Gentle, Self::Easy, Self::Medium, Self::Hard, Self::Nightmare];

    /// Whether a map's thing with these flags appears on this skill.
    pub(crate) fn has_things_with(self, flags: ThingFlags) -> bool {
        let wanted = match self {
            Self::Gentle | Self::Easy => ThingFlags::EASY,
            Self::Medium => ThingFlags::MEDIUM,
            Self::Hard | Self::Nightmare => ThingFlags::HARD,
        };
        flags.contains(wanted)
    }
}

/// The things that push and pull.
pub(crate) const POINT_PUSHERS: [u16; 2] = [5001, 5002];
/// The things that change the music. The first brings back the map's own tune.
pub const MUSIC_CHANGERS: RangeInclusive<u16> = 14_100..=14_164;
