//! Replays, which Doom calls demos: the command of every tic. `docs/play/saves.md` is the manual.

mod playback;
mod recording;
mod title;

use alloc::{format, string::String};

use sector0_game::{Command, Setup, World};

use crate::content::Content;
pub(crate) use playback::{ReplayOrigin, ReplayPlayer};
pub(crate) use recording::Recording;
pub(crate) use title::{ReplayFinder, title_replay};

/// What a replay's file name ends with.
const ENDING: &str = ".RPL";

#[derive(Default)]
pub(crate) enum ReplayState {
    #[default]
    Idle,
    Recording(Recording),
    Playing(ReplayPlayer),
}

impl ReplayState {
    pub fn is_playing(&self) -> bool {
        matches!(self, Self::Playing(_))
    }

    /// Whether the title screen's replay is playing, which is not the player's game.
    pub fn is_for_title(&self) -> bool {
        matches!(self, Self::Playing(player) if !matches!(player.origin, ReplayOrigin::File(_)))
    }

    /// To be called when a map has loaded.
    pub fn enter_map(&mut self, map: &str, setup: Setup, content: &Content) {
        if let Self::Recording(recording) = self {
            recording.begin_leg(map, setup, content.files_behind(map));
        }
    }

    /// To be called before a world is freed. A recording goes on, and a replay ends.
    pub fn leave_map(&mut self, world: Option<&World>) {
        match (&mut *self, world) {
            (Self::Recording(recording), Some(world)) => recording.end_leg(world),
            (Self::Playing(_), _) => *self = Self::Idle,
            _ => {}
        }
    }

    /// To be called when the world has run a tic. False if a recording has no memory for it.
    pub fn record(&mut self, commands: &[Command], world: &World) -> bool {
        match self {
            Self::Recording(recording) => recording.note(commands, world),
            _ => true,
        }
    }
}

/// Whether a file is a replay, by its name.
pub fn is_replay(name: &str) -> bool {
    name.to_ascii_uppercase().ends_with(ENDING)
}

/// The file that a name from the console means.
pub(crate) fn file_name(name: &str) -> String {
    if is_replay(name) { name.into() } else { format!("{name}{ENDING}") }
}
