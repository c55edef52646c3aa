//! What lines and sectors do.

use alloc::string::String;

use sector0_level::{Face, NoMemory, WallId};
use sector0_wad::Library;
use serde::{Deserialize, Serialize};

use crate::{ActorId, World};

/// A game's line and sector types.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Actions;

impl Actions {
    /// Those of Doom and Doom II.
    pub fn doom() -> Self {
        Self
    }

    pub(crate) fn load(_: &Library) -> Result<Self, String> {
        Ok(Self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Specials;

impl Specials {
    pub fn new() -> Self {
        Self
    }
}

impl World {
    pub(crate) fn start_specials(&mut self) -> Result<(), NoMemory> {
        Ok(())
    }
    pub(crate) fn tick_specials(&mut self) {}
    pub(crate) fn answers_use(&self, _: WallId, _: Face) -> bool {
        false
    }
    pub(crate) fn use_wall(&mut self, _: ActorId, _: WallId, _: Face) -> bool {
        false
    }
    pub(crate) fn cross_wall(&mut self, _: ActorId, _: WallId, _: Face) {}
    pub(crate) fn shoot_wall(&mut self, _: ActorId, _: WallId) {}
    pub(crate) fn boss_died(&mut self, _: u16) {}
}
