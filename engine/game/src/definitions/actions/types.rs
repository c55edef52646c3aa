//! What a line type and a sector type are.

use alloc::rc::Rc;

use sector0_wad::Name;

use super::effects::EffectId;
use crate::definitions::basics::{Exit, Keys, Phrase};

/// What sets a line off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// Crossing it, either way.
    Walk,
    /// Using its front. It works on the tagged sectors.
    Switch,
    /// Using its front. It works on the sector behind it.
    Door,
    /// Shooting it.
    Gun,
    /// Nothing: it works from the start.
    Always,
}

/// A line type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineType {
    /// What sets it off.
    pub trigger: Trigger,
    /// Whether it works more than once.
    pub repeats: bool,
    /// Whether the player sets it off.
    pub for_player: bool,
    /// Whether monsters do.
    pub for_monsters: bool,
    pub(crate) lock: Option<Lock>,
    pub(crate) effect: EffectId,
    pub(crate) second: Option<SecondEffect>,
}

/// What else a line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SecondEffect {
    And(EffectId),
    /// If the first does not work.
    Or(EffectId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    pub keys: Keys,
    pub needs: KeysNeeded,
    pub sound: Option<Name>,
    pub refusal: Rc<Phrase>,
}

/// How many of a lock's keys open it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeysNeeded {
    Any,
    EachColour,
    All,
}

/// A floor that kills a player at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deadly {
    /// But for one with a suit, or invulnerable.
    Unprotected,
    Always,
    /// Every player dies, and the level ends.
    Exits(Exit),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SectorType {
    /// Done to the sector when the level starts.
    pub effect: Option<EffectId>,
    pub hurts: u16,
    /// How many times in 256 the damage gets through a suit.
    pub leaks: u16,
    /// The health at which the level ends.
    pub ends_at: Option<u16>,
    pub is_secret: bool,
    /// Its type once its secret has been found.
    pub once_found: u16,
    pub deadly: Option<Deadly>,
    pub kills_monsters: bool,
    /// Whether the friction that a line gives it counts.
    pub has_friction: bool,
    /// The same for wind, currents and point pushers.
    pub has_pushers: bool,
}
