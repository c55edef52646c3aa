//! Making a replay.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use sector0_game::replay::{Leg, Recorder, Replay};
use sector0_game::{Command, Setup, World};
use sector0_platform::{DiskError, Files, is_file_name};

use super::file_name;

pub(crate) struct Recording {
    name: String,
    replay: Replay,
    /// None between maps.
    recorder: Option<Recorder>,
}

impl Recording {
    /// Refuses a name that no file can have.
    pub fn new(name: &str) -> Result<Self, String> {
        let name = file_name(name);
        if !is_file_name(&name) {
            return Err(format!("{name}: {}", DiskError::BadName));
        }
        Ok(Self { name, replay: Replay::default(), recorder: None })
    }

    pub fn begin_leg(&mut self, map: &str, setup: Setup, files: Vec<String>) {
        self.begin(Recorder::new(map, setup), files);
    }

    /// The same in the middle of a netgame's map.
    pub fn begin_now(&mut self, world: &World, files: Vec<String>) -> Result<(), String> {
        let recorder = Recorder::from_now(world).map_err(|cause| format!("{}: {cause}", self.name));
        recorder.map(|recorder| self.begin(recorder, files))
    }

    fn begin(&mut self, recorder: Recorder, mut files: Vec<String>) {
        files.retain(|name| !self.replay.files.contains(name));
        self.replay.files.append(&mut files);
        self.recorder = Some(recorder);
    }

    pub fn end_leg(&mut self, world: &World) {
        self.replay.legs.extend(self.recorder.take().map(|recorder| recorder.finish(world)));
    }

    /// False if there is no memory for it.
    pub fn note(&mut self, commands: &[Command], world: &World) -> bool {
        self.recorder.as_mut().is_none_or(|recorder| recorder.note(commands, world).is_ok())
    }

    /// Gives its length in tics.
    pub fn write(&self, files: &mut dyn Files) -> Result<u32, String> {
        let Self { name, replay, .. } = self;
        let bytes = replay.to_bytes().map_err(|cause| cause.to_string());
        let written =
            bytes.and_then(|it| files.write(name, &it).map_err(|cause| cause.to_string()));
        written.map_err(|cause| format!("{name} was not saved: {cause}"))?;
        Ok(replay.legs.iter().map(Leg::tics).sum())
    }
}
