//! A tune of either format, as one stream of events in the order of their time.
//!
//! Each track knows the pulse at which its next event is due, and the earliest goes first. Pulses
//! become ticks by a division whose remainder is carried on, even round a loop, so that no event is
//! off by a whole tick however long the tune plays.

use alloc::vec::Vec;

use super::error::{MusicError, fault};
use super::event::{CHANNELS, Event};
use super::track::{TimeBase, Track, TrackEvent};
use super::{midi, mus};

const MAX_TICKS: u64 = 24 * 60 * 60 * 140;

/// Other formats that WADs hold, by a signature and its offset.
const OTHER_FORMATS: [(usize, &[u8], &str); 12] = [
    (0, b"OggS", "Ogg"),
    (0, b"fLaC", "FLAC"),
    (0, b"ID3", "MP3"),
    (0, b"\xff\xfb", "MP3"),
    (0, b"\xff\xf3", "MP3"),
    (8, b"WAVE", "WAV"),
    (8, b"RMID", "RMI"),
    (0, b"IMPM", "IT"),
    (0, b"Extended Module", "XM"),
    (44, b"SCRM", "S3M"),
    (1080, b"M.K.", "MOD"),
    (1081, b"CHN", "MOD"),
];

/// A MUS or MIDI lump that is known to be valid, and a position in it.
pub struct Song {
    lump: Vec<u8>,
    is_mus: bool,
    tracks: Vec<Track>,
    /// The track that gave the last event.
    current: usize,
    velocities: [u8; CHANNELS],
    first_time_base: TimeBase,
    time_base: TimeBase,
    pulse: u32,
    /// The time of the last event since the tune first began. It wraps.
    tick: u32,
    /// The part of a tick beyond that, out of `pace.pulses`.
    remainder: u32,
    length_ticks: u32,
}

impl Song {
    /// The size of the largest lump that is read.
    pub const MAX_BYTES: usize = 512 * 1024;

    /// How much of a lump [`Self::check_format`] needs.
    pub const MARK_BYTES: usize = 1084;

    /// Fails if a lump starts as a format does that is known by name only.
    pub fn check_format(start: &[u8]) -> Result<(), MusicError> {
        let has = |at: usize, mark| start.get(at..).is_some_and(|it| it.starts_with(mark));
        let other = OTHER_FORMATS.iter().find(|&&(at, mark, _)| has(at, mark));
        match other.filter(|_| !has(0, mus::MAGIC) && !has(0, midi::MAGIC)) {
            Some(&(.., name)) => Err(MusicError::Unsupported(name)),
            None => Ok(()),
        }
    }

    /// Checks every event of a lump, and keeps it.
    pub fn read(lump: Vec<u8>) -> Result<Self, MusicError> {
        let (is_mus, mut tracks) = (lump.starts_with(mus::MAGIC), Vec::new());
        let time_base = if is_mus {
            tracks.push(mus::score(&lump)?);
            mus::TIME_BASE
        } else if lump.starts_with(midi::MAGIC) {
            midi::tracks(&lump, &mut tracks)?
        } else {
            return Self::check_format(&lump)
                .and(fault(0, "neither MUS nor MIDI starts like this"));
        };
        if lump.len() > Self::MAX_BYTES {
            return fault(Self::MAX_BYTES, "a tune may take 512 KB at most");
        }
        let mut song = Self {
            lump,
            is_mus,
            tracks,
            current: 0,
            velocities: [0; CHANNELS],
            first_time_base: time_base,
            time_base,
            pulse: 0,
            tick: 0,
            remainder: 0,
            length_ticks: 0,
        };
        song.rewind()?;
        while song.step()? != Event::End {
            if u64::from(song.tick) > MAX_TICKS {
                return song.refuse_length();
            }
        }
        if song.tick == 0 {
            return fault(song.tracks[0].end, "the tune ends as soon as it starts");
        }
        (song.length_ticks, song.tick, song.remainder) = (song.tick, 0, 0);
        Ok(song)
    }

    /// How long it takes to play once, in whole ticks of 140 Hz.
    pub fn length_ticks(&self) -> u32 {
        self.length_ticks
    }

    /// The next event and its tick. After the end comes the beginning again.
    pub(super) fn next(&mut self) -> (u32, Event) {
        // `read` has decoded the whole song with no error.
        let event = self.step().unwrap_or(Event::End);
        (self.tick, event)
    }

    fn refuse_length<T>(&self) -> Result<T, MusicError> {
        fault(self.tracks[self.current].offset, "a tune may last 24 hours at most")
    }

    fn rewind(&mut self) -> Result<(), MusicError> {
        (self.current, self.pulse, self.time_base) = (0, 0, self.first_time_base);
        self.velocities = [127; CHANNELS];
        for track in &mut self.tracks {
            *track = Track::new(track.start, track.end);
            if !self.is_mus {
                track.read_delay(&self.lump)?;
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<Event, MusicError> {
        if self.tracks[self.current].due != self.pulse {
            let mut due = Track::OVER;
            for (index, track) in self.tracks.iter().enumerate() {
                if track.due < due {
                    (self.current, due) = (index, track.due);
                }
            }
            if due == Track::OVER {
                return self.rewind().map(|()| Event::End);
            }
            self.advance_to(due)?;
        }
        let track = &mut self.tracks[self.current];
        let read_event = if self.is_mus {
            mus::read_event(track, &self.lump, &mut self.velocities)?
        } else {
            midi::read_event(track, &self.lump)?
        };
        match read_event {
            TrackEvent::Event(Event::End) => track.due = Track::OVER,
            TrackEvent::Event(event) => return Ok(event),
            TrackEvent::Tempo(microseconds) if self.time_base.follows_tempo => {
                self.time_base.ticks = microseconds * midi::TICK_PARTS_PER_MICROSECOND;
            }
            TrackEvent::Tempo(_) => {}
        }
        Ok(Event::Other)
    }

    fn advance_to(&mut self, pulse: u32) -> Result<(), MusicError> {
        if pulse == self.pulse {
            return Ok(());
        }
        // 32 bits by 27.
        let parts = u64::from(pulse - self.pulse) * u64::from(self.time_base.ticks);
        let (parts, whole) = (parts + u64::from(self.remainder), u64::from(self.time_base.pulses));
        let ticks = parts / whole;
        if ticks > MAX_TICKS {
            return self.refuse_length();
        }
        self.tick = self.tick.wrapping_add(ticks as u32);
        (self.pulse, self.remainder) = (pulse, (parts - ticks * whole) as u32);
        Ok(())
    }
}
