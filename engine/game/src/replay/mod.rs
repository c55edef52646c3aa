//! Recorded play: how each map was entered, and the commands given there.
//!
//! The world is deterministic, so that is enough to play it all again. Digests along the way
//! tell when it has not been: when the map, the rules or the engine have changed.
//!
//! A command is seven bytes, and most are like the one before. Each run of equal commands is
//!
//! ```text
//!   | bits 0 to 6: which bytes change; bit 7: it repeats | those bytes | how many more times |
//! ```

mod course;

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use sector0_level::Compatibility;
use sector0_memory::CheckedReserve;

use crate::command::{Buttons, Command};
use crate::envelope::{Envelope, Error};
use crate::world::{Setup, World};
pub use course::digest;

/// What a replay's file is wrapped in.
pub const ENVELOPE: Envelope = Envelope { noun: "replay", mark: *b"S0RP", version: 2 };
/// The tics from one digest to the next.
pub const CHECK_TICS: u32 = 128;

const REPEATS: u8 = 1 << 7;

/// Play through one map or several.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    /// The names of the files that were loaded, without the built-in game.
    #[serde(deserialize_with = "crate::envelope::list")]
    pub files: Vec<String>,
    /// One for each time that a map was entered.
    #[serde(deserialize_with = "crate::envelope::list")]
    pub legs: Vec<Leg>,
}

/// What a file holds.
#[derive(Serialize, Deserialize)]
struct Contents<R> {
    replay: R,
    /// The [`Setup::compatibility`] of every leg.
    #[serde(
        deserialize_with = "crate::envelope::or_none",
        skip_serializing_if = "Option::is_none"
    )]
    compatibility: Option<Compatibility>,
}

impl Replay {
    /// Its file, which has version 1 if it was read from such a file.
    #[cold]
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let is_version_1 = self.legs.iter().any(|leg| leg.setup.lacks_quirks);
        let compatibility = self.legs.first().and_then(|leg| leg.setup.compatibility);
        let version = if is_version_1 { 1 } else { ENVELOPE.version };
        Envelope { version, ..ENVELOPE }.seal(&Contents { replay: self, compatibility })
    }

    /// Reads a file. Version 1 has the same layout, but was played without Doom's quirks.
    #[cold]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let Contents::<Self> { mut replay, compatibility } = ENVELOPE.open(bytes)?;
        let is_version_1 = bytes[ENVELOPE.mark.len()] == 1;
        for Leg { setup, .. } in &mut replay.legs {
            (setup.lacks_quirks, setup.compatibility) = (is_version_1, compatibility);
        }
        Ok(replay)
    }
}

/// Play from the start of a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leg {
    /// The map's name.
    pub map: String,
    /// How it was entered.
    pub setup: Setup,
    tics: u32,
    #[serde(deserialize_with = "crate::envelope::list")]
    runs: Vec<u8>,
    /// The world's [`digest`], after every [`CHECK_TICS`] and after the last tic.
    #[serde(deserialize_with = "crate::envelope::list")]
    digests: Vec<[u8; 4]>,
}

impl Leg {
    /// How long it is.
    pub fn tics(&self) -> u32 {
        self.tics
    }

    /// Starts to give out its commands.
    pub fn play(self) -> Playback {
        Playback { leg: self, tic: 0, read: 0, command: [0; 7], repeats: 0 }
    }
}

fn pack(Command { forward, left, turn, look, buttons, slot }: Command) -> [u8; 7] {
    let [fine, coarse] = turn.to_le_bytes();
    [forward as u8, left as u8, fine, coarse, look as u8, buttons.bits(), slot]
}

fn unpack([forward, left, fine, coarse, look, buttons, slot]: [u8; 7]) -> Command {
    let (turn, buttons) = (i16::from_le_bytes([fine, coarse]), Buttons::from_bits_retain(buttons));
    Command { forward: forward as i8, left: left as i8, turn, look: look as i8, buttons, slot }
}

/// Writes a [`Leg`].
#[derive(Clone, Debug)]
pub struct Recorder {
    leg: Leg,
    /// The last run's command, and where that run starts.
    command: [u8; 7],
    run: usize,
}

impl Recorder {
    /// For a world that has just been made from this map and setup.
    pub fn new(map: &str, setup: Setup) -> Self {
        Self { leg: Leg { map: map.into(), setup, ..Leg::default() }, command: [0; 7], run: 0 }
    }

    /// Notes a command, and the world after its tic.
    pub fn note(&mut self, command: Command, world: &World) -> Result<(), Error> {
        let (Leg { runs, digests, tics, .. }, command) = (&mut self.leg, pack(command));
        runs.checked_reserve(8).and(digests.checked_reserve(2))?;
        match &mut runs[self.run..] {
            [head, ..] if command == self.command && *head < REPEATS => {
                *head |= REPEATS;
                runs.push(1);
            }
            [_, .., repeats] if command == self.command && *repeats < u8::MAX => *repeats += 1,
            _ => {
                self.run = runs.len();
                runs.push(0);
                for place in (0..7).filter(|&place| command[place] != self.command[place]) {
                    runs[self.run] |= 1 << place;
                    runs.push(command[place]);
                }
            }
        }
        (self.command, *tics) = (command, *tics + 1);
        if tics.is_multiple_of(CHECK_TICS) {
            digests.push(digest(world).to_le_bytes());
        }
        Ok(())
    }

    /// Ends with the world as the last command left it.
    pub fn finish(mut self, world: &World) -> Leg {
        if !self.leg.tics.is_multiple_of(CHECK_TICS) {
            self.leg.digests.push(digest(world).to_le_bytes());
        }
        self.leg
    }
}

/// The world is not what it was when the replay was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it fell out of step by tic {0}: the map or the rules have changed")]
pub struct OutOfStep(pub u32);

/// The commands of a [`Leg`], in order.
#[derive(Clone, Debug)]
pub struct Playback {
    leg: Leg,
    tic: u32,
    read: usize,
    command: [u8; 7],
    repeats: u8,
}

impl Playback {
    /// Compares the world, after the tic of the last command given out, with the recorded one.
    /// The commands go on whatever the answer.
    pub fn check(&self, world: &World) -> Result<(), OutOfStep> {
        let is_due = self.tic.is_multiple_of(CHECK_TICS) || self.tic == self.leg.tics;
        let Some(place) = self.tic.checked_sub(1).filter(|_| is_due) else { return Ok(()) };
        let recorded = self.leg.digests.get((place / CHECK_TICS) as usize);
        let agrees =
            recorded.is_some_and(|&bytes| course::matches(u32::from_le_bytes(bytes), world));
        if agrees { Ok(()) } else { Err(OutOfStep(self.tic)) }
    }

    /// Plays all that is left, or up to the first difference.
    pub fn run(&mut self, world: &mut World) -> Result<(), OutOfStep> {
        while let Some(command) = self.next() {
            world.tick(command);
            self.check(world)?;
        }
        Ok(())
    }
}

impl Iterator for Playback {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        if self.tic == self.leg.tics {
            return None;
        }
        if self.repeats > 0 {
            self.repeats -= 1;
        } else {
            let mut byte = || self.leg.runs.get(self.read).copied().inspect(|_| self.read += 1);
            let head = byte()?;
            for place in (0..7).filter(|place| head >> place & 1 != 0) {
                self.command[place] = byte()?;
            }
            self.repeats = if head < REPEATS { 0 } else { byte()? };
        }
        self.tic += 1;
        Some(unpack(self.command))
    }
}
