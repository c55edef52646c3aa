//! Making a replay.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use sector0_game::replay::{Leg, Recorder, Replay};
use sector0_game::{Command, Setup, World};
use sector0_platform::{DiskError, is_file_name};

use super::{Tape, file_name};
use crate::Shell;
use crate::screens::Screen;

pub(crate) struct Recording {
    name: String,
    replay: Replay,
    /// None between maps.
    recorder: Option<Recorder>,
}

impl Recording {
    pub fn begin_leg(&mut self, map: &str, setup: Setup, mut files: Vec<String>) {
        files.retain(|name| !self.replay.files.contains(name));
        self.replay.files.append(&mut files);
        self.recorder = Some(Recorder::new(map, setup));
    }

    pub fn end_leg(&mut self, world: &World) {
        self.replay.legs.extend(self.recorder.take().map(|recorder| recorder.finish(world)));
    }

    /// False if there is no memory for it.
    pub fn note(&mut self, command: Command, world: &World) -> bool {
        self.recorder.as_mut().is_none_or(|recorder| recorder.note(command, world).is_ok())
    }
}

impl Shell {
    /// Starts the map again, and records from there on.
    pub(crate) fn record(&mut self, name: &str) -> Result<(), String> {
        let name = file_name(name);
        if !is_file_name(&name) {
            return Err(format!("{name}: {}", DiskError::BadName));
        }
        if self.is_trial() {
            return Err("a trial of the editor's level cannot be recorded".into());
        }
        self.eject_tape();
        let map = self.session.as_ref().ok_or("no map is loaded")?.world.level().name.clone();
        self.tape = Tape::Recording(Recording { name, replay: Replay::default(), recorder: None });
        self.load_map(&map).inspect_err(|_| self.tape = Tape::Out)?;
        self.console.is_open = false;
        self.show(Screen::Playing);
        Ok(())
    }

    /// If the disk refuses, what has been recorded is kept for another try.
    pub(super) fn write_recording(&mut self) -> Result<String, String> {
        self.tape.leave(self.session.as_ref());
        let Tape::Recording(Recording { name, replay, .. }) = &self.tape else {
            return Ok(String::new());
        };
        let written = replay.to_bytes().map_err(|cause| cause.to_string()).and_then(|bytes| {
            self.machine.files.write(name, &bytes).map_err(|cause| cause.to_string())
        });
        written.map_err(|cause| format!("{name} was not saved: {cause}"))?;
        let tics: u32 = replay.legs.iter().map(Leg::tics).sum();
        self.tape = Tape::Out;
        Ok(format!("{tics} tics"))
    }
}
