//! Recorded play: how each map was entered, and the commands given there.
//!
//! The world is deterministic, so that is enough to play it all again. Digests along the way
//! tell when it has not been: when the map, the rules or the engine have changed.

mod course;
mod runs;

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use sector0_level::Compatibility;
use sector0_memory::{CheckedReserve, collect};

use crate::actor::MAX_PLAYERS;
use crate::command::Command;
use crate::envelope::{Envelope, Error};
use crate::world::{NetgameSetup, Setup, World};
pub use course::digest;

/// What a replay's file is wrapped in.
pub const ENVELOPE: Envelope = Envelope { noun: "replay", mark: *b"S0RP", version: 2 };
/// The tics from one digest to the next.
pub const CHECK_TICS: u32 = 128;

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
struct Contents<R, Part> {
    replay: R,
    #[serde(
        deserialize_with = "crate::envelope::or_none",
        skip_serializing_if = "Option::is_none",
        bound(deserialize = "Part: Deserialize<'de>")
    )]
    extras: Option<Extras<Part>>,
}

/// What only some replays need.
#[derive(Serialize, Deserialize)]
struct Extras<Part> {
    /// The [`Setup::compatibility`] of every leg.
    compatibility: Option<Compatibility>,
    /// One for each leg.
    #[serde(
        deserialize_with = "crate::envelope::list",
        bound(deserialize = "Part: Deserialize<'de>")
    )]
    netgames: Vec<Option<Part>>,
}

/// What a leg of a netgame has besides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct NetgamePart {
    /// The commands of the players after the first.
    runs: [Bytes; MAX_PLAYERS - 1],
    /// The moment that the leg starts at. Empty at the start of the map.
    snapshot: Bytes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Bytes(#[serde(deserialize_with = "crate::envelope::list")] Vec<u8>);

impl Replay {
    /// Its file, which has version 1 if it was read from such a file.
    #[cold]
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let is_version_1 = self.legs.iter().any(|leg| leg.setup.lacks_quirks);
        let compatibility = self.legs.first().and_then(|leg| leg.setup.compatibility);
        let parts = self.legs.iter().map(|leg| Some((leg.setup.netgame.as_ref()?, &leg.netgame)));
        let netgames = collect(parts)?;
        let extras = Some(Extras { compatibility, netgames })
            .filter(|it| compatibility.is_some() || it.netgames.iter().any(Option::is_some));
        let version = if is_version_1 { 1 } else { ENVELOPE.version };
        Envelope { version, ..ENVELOPE }.seal(&Contents { replay: self, extras })
    }

    /// Reads a file. Version 1 has the same layout, but was played without Doom's quirks.
    #[cold]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let Contents::<Self, (NetgameSetup, NetgamePart)> { mut replay, extras } =
            ENVELOPE.open(bytes)?;
        let is_version_1 = bytes[ENVELOPE.mark.len()] == 1;
        let compatibility = extras.as_ref().and_then(|it| it.compatibility);
        let mut netgames = extras.map(|it| it.netgames).unwrap_or_default().into_iter();
        for leg in &mut replay.legs {
            (leg.setup.lacks_quirks, leg.setup.compatibility) = (is_version_1, compatibility);
            if let Some((setup, part)) = netgames.next().flatten() {
                (leg.setup.netgame, leg.netgame) = (Some(setup), part);
            }
        }
        Ok(replay)
    }
}

/// Play in one map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leg {
    /// The map's name.
    pub map: String,
    /// How it was entered.
    pub setup: Setup,
    tics: u32,
    /// The first player's commands.
    runs: Bytes,
    /// The world's [`digest`], after every [`CHECK_TICS`] and after the last tic.
    #[serde(deserialize_with = "crate::envelope::list")]
    digests: Vec<[u8; 4]>,
    #[serde(skip)]
    netgame: NetgamePart,
}

impl Leg {
    /// How long it is.
    pub fn tics(&self) -> u32 {
        self.tics
    }

    /// What has to be restored before its first tic, if it does not start with the map.
    pub fn snapshot(&self) -> Option<&[u8]> {
        Some(&self.netgame.snapshot.0[..]).filter(|it| !it.is_empty())
    }

    /// Starts to give out its commands.
    pub fn play(self) -> Playback {
        Playback { leg: self, tic: 0, readers: Default::default(), commands: Default::default() }
    }
}

/// Writes a [`Leg`].
#[derive(Clone, Debug)]
pub struct Recorder {
    leg: Leg,
    writers: [runs::Writer; MAX_PLAYERS],
}

impl Recorder {
    /// For a world that has just been made from this map and setup.
    pub fn new(map: &str, setup: Setup) -> Self {
        Self { leg: Leg { map: map.into(), setup, ..Leg::default() }, writers: Default::default() }
    }

    /// For a netgame that is under way.
    pub fn from_now(world: &World) -> Result<Self, Error> {
        let mut recorder = Self::new(&world.level().name, world.setup_for_snapshots());
        recorder.leg.netgame.snapshot = Bytes(world.snapshot()?);
        Ok(recorder)
    }

    /// Notes each player's command, and the world after their tic.
    pub fn note(&mut self, commands: &[Command], world: &World) -> Result<(), Error> {
        let Leg { runs, digests, tics, netgame, .. } = &mut self.leg;
        let [second, third, fourth] = &mut netgame.runs;
        let mut all = [runs, second, third, fourth];
        digests.checked_reserve(2)?;
        all.iter_mut()
            .take(commands.len())
            .try_for_each(|it| it.0.checked_reserve(runs::MAX_BYTES))?;
        for ((writer, runs), &command) in self.writers.iter_mut().zip(all).zip(commands) {
            writer.write(&mut runs.0, command);
        }
        *tics += 1;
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

/// The first player's commands in a [`Leg`], in order.
#[derive(Clone, Debug)]
pub struct Playback {
    leg: Leg,
    tic: u32,
    readers: [runs::Reader; MAX_PLAYERS],
    commands: [Command; MAX_PLAYERS],
}

impl Playback {
    /// What it plays.
    pub fn leg(&self) -> &Leg {
        &self.leg
    }

    /// Each player's, in the tic of the last command given out.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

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
        while self.next().is_some() {
            world.tick_players(self.commands());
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
        self.commands[0] = self.readers[0].read(&self.leg.runs.0)?;
        let others = self.leg.setup.netgame.as_ref().map_or(0, |it| it.others.len());
        for (runs, place) in self.leg.netgame.runs.iter().zip(1..=others) {
            self.commands[place] = self.readers[place].read(&runs.0)?;
        }
        self.tic += 1;
        Some(self.commands[0])
    }
}
