//! Giving out a replay's commands, map by map, and noticing when play goes out of sync with it.

use alloc::string::{String, ToString};
use alloc::{vec, vec::Vec};
use core::mem::take;

use sector0_game::replay::{Leg, Playback};
use sector0_game::{Command, Setup, World};

pub(crate) struct ReplayPlayer {
    pub origin: ReplayOrigin,
    /// Of the map in play.
    playback: Option<Playback>,
    /// The maps still to come.
    legs: vec::IntoIter<Leg>,
    has_desynced: bool,
    is_desync_news: bool,
}

pub(crate) enum ReplayOrigin {
    /// The player asked for this one.
    File(String),
    /// The title's, from the game's own lump.
    Lump,
    /// The title's, from the engine. It is for one edition of a game, and stops if this is another.
    BuiltIn,
}

impl ReplayPlayer {
    pub fn new(legs: Vec<Leg>, origin: ReplayOrigin) -> Self {
        Self {
            origin,
            playback: None,
            legs: legs.into_iter(),
            has_desynced: false,
            is_desync_news: false,
        }
    }

    /// Goes on to the next map, which the caller has to load.
    pub fn next_map(&mut self) -> Option<(String, Setup)> {
        let leg = self.legs.next()?;
        let start = (leg.map.clone(), leg.setup.clone());
        self.playback = Some(leg.play());
        Some(start)
    }

    /// What that map has to be brought to before its first tic, if anything.
    pub fn snapshot(&self) -> Option<&[u8]> {
        self.playback.as_ref()?.leg().snapshot()
    }

    /// Each player's. None at the end of this map.
    pub fn next_commands(&mut self) -> Option<&[Command]> {
        let playback = self.playback.as_mut()?;
        playback.next().map(|_| playback.commands())
    }

    /// How the world differs from the recording, the first time that it does.
    pub fn find_desync(&mut self, world: &World) -> Option<String> {
        let cause = self.playback.as_mut().filter(|_| !self.has_desynced)?.check(world).err()?;
        self.has_desynced = true;
        self.is_desync_news = matches!(self.origin, ReplayOrigin::File(_));
        Some(cause.to_string())
    }

    /// Whether the player has yet to be told of a desync.
    pub fn take_desync_news(&mut self) -> bool {
        take(&mut self.is_desync_news)
    }
}
