//! Recording play, and playing it back. `docs/saves.md` is the manual.
//!
//! The tape stands between the controls and the world: it notes each command, or gives its own.

mod playing;
mod recording;
mod title;

use alloc::{format, string::String};

use sector0_game::{Command, Setup};

use crate::Shell;
use crate::session::Session;
use playing::Playing;
use recording::Recording;
pub(crate) use title::Wait;

/// What a replay's file name ends with.
const ENDING: &str = ".RPL";

#[derive(Default)]
pub(crate) enum Tape {
    #[default]
    Out,
    Recording(Recording),
    Playing(Playing),
}

impl Tape {
    /// The session is about to go.
    pub fn leave(&mut self, session: Option<&Session>) {
        match (&mut *self, session) {
            (Self::Recording(recording), Some(session)) => recording.end_leg(&session.world),
            (Self::Playing(_), _) => *self = Self::Out,
            _ => {}
        }
    }
}

/// Whether a file is a replay, by its name.
pub fn is_replay(name: &str) -> bool {
    name.to_ascii_uppercase().ends_with(ENDING)
}

fn file_name(name: &str) -> String {
    if is_replay(name) { name.into() } else { format!("{name}{ENDING}") }
}

impl Shell {
    /// Ends the recording or the replay, and says what became of it.
    pub(crate) fn stop_tape(&mut self) -> Result<String, String> {
        match self.tape {
            Tape::Out => Err("nothing is being recorded or replayed".into()),
            Tape::Recording(_) => self.write_recording(),
            Tape::Playing(_) => {
                self.stop_playing();
                Ok(String::new())
            }
        }
    }

    /// For when the world is about to change other than by a command.
    pub(crate) fn eject_tape(&mut self) {
        if !matches!(self.tape, Tape::Out)
            && let Err(problem) = self.stop_tape()
        {
            self.tape = Tape::Out;
            self.warn(&problem);
        }
    }

    /// A map has just loaded.
    pub(crate) fn note_entering(&mut self, map: &str, setup: Setup) {
        if let (Tape::Recording(recording), Some(content)) = (&mut self.tape, &self.content) {
            recording.begin_leg(map, setup, content.files_behind(map));
        }
    }

    /// The world has just obeyed the player.
    pub(crate) fn note_command(&mut self, command: Command) {
        if let (Tape::Recording(recording), Some(session)) = (&mut self.tape, &self.session)
            && !recording.note(command, &session.world)
        {
            self.eject_tape();
            self.tell("The recording has ended: there is no room for more.".into());
        }
    }
}
